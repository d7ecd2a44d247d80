//! What front-ends and the VM tell the judge. A fact borrows its names, so stating one allocates nothing.

use crate::tools::StaticArguments;
use crate::{List, Rule};

/// Something true of a program, which the policy may or may not mind.
#[derive(Clone, Copy, Debug)]
pub enum Fact<'a> {
    /// A name that a list governs is used: a construct, a builtin, an attribute, a type, a table.
    /// For [`List::Imports`] it is a module or a member in full: `os.path`, `json.loads`.
    Uses(List, &'a str),
    /// The same for a thing with further names, such as a method and those that it overrides. Denying any of the
    /// names refuses it, and listing any admits it; presets are asked about `name` alone.
    UsesAliased { list: List, name: &'a str, aliases: &'a [&'a str] },
    /// Nothing defines `name`. `kind` is a noun for the message: "name", "type", "table". `candidates` gives the
    /// allowed names that may have been meant, and is called only if the fact is reported.
    UnknownName { kind: &'a str, name: &'a str, candidates: Candidates<'a> },
    /// A loop is the `depth`th around its body, within one function.
    LoopDepth(u32),
    /// A function has this cyclomatic complexity.
    Complexity { function: &'a str, score: u32 },
    /// A loop that nothing can leave.
    EndlessLoop,
    /// A tool is called directly, by the name that programs know it by.
    ToolCall { tool: &'a str, arguments: &'a StaticArguments },
    /// What only SQL has.
    Sql(super::SqlFact<'a>),
    /// What only Java has.
    Java(super::JavaFact<'a>),
    /// A limit was reached, or the host said stop.
    Stopped(Stop),
    /// What only the front-end can put into words: a syntax error, something unsupported, nesting too deep, a
    /// weakness. The policy still decides the level of an advisory rule. `subject` and `help` may be empty.
    Found { rule: Rule, subject: &'a str, message: &'a str, help: &'a str },
}

/// Names to suggest, made on demand.
#[derive(Clone, Copy)]
pub struct Candidates<'a>(pub &'a dyn Fn() -> Vec<String>);

impl std::fmt::Debug for Candidates<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Candidates")
    }
}

/// Why work stopped early. A program cannot catch any of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    SourceSize,
    Steps,
    Time,
    Memory,
    Stack,
    Output,
    ToolCalls,
    Cancelled,
}

impl Stop {
    pub fn rule(self) -> Rule {
        match self {
            Self::SourceSize => Rule::InputLimit,
            Self::Steps => Rule::StepLimit,
            Self::Time => Rule::TimeLimit,
            Self::Memory => Rule::MemoryLimit,
            Self::Stack => Rule::StackLimit,
            Self::Output => Rule::OutputLimit,
            Self::ToolCalls => Rule::ToolCallLimit,
            Self::Cancelled => Rule::Cancelled,
        }
    }
}

impl<'a> Fact<'a> {
    /// The rule that this fact breaks, if the policy minds it.
    pub(super) fn rule(&self) -> Rule {
        match *self {
            Self::Uses(list, _) | Self::UsesAliased { list, .. } => match list {
                List::Syntax => Rule::SyntaxNotAllowed,
                List::Imports => Rule::ImportNotAllowed,
                List::Attributes => Rule::AttributeNotAllowed,
                List::Types => Rule::TypeNotAllowed,
                List::Builtins | List::Members | List::Functions => Rule::CallNotAllowed,
                List::Statements => Rule::StatementNotAllowed,
                List::Tables | List::WritableTables => Rule::TableNotAllowed,
                List::Columns => Rule::ColumnNotAllowed,
            },
            Self::UnknownName { .. } => Rule::UnknownName,
            Self::LoopDepth(_) => Rule::LoopDepth,
            Self::Complexity { .. } => Rule::Complexity,
            Self::EndlessLoop => Rule::EndlessLoop,
            Self::ToolCall { .. } => Rule::ToolArgumentsInvalid,
            Self::Stopped(stop) => stop.rule(),
            Self::Java(fact) => fact.rule(),
            Self::Sql(fact) => fact.rule(),
            Self::Found { rule, .. } => rule,
        }
    }

    pub(super) fn subject(&self) -> &'a str {
        match *self {
            Self::Uses(_, name) | Self::UsesAliased { name, .. } | Self::UnknownName { name, .. } => name,
            Self::Complexity { function: subject, .. }
            | Self::ToolCall { tool: subject, .. }
            | Self::Found { subject, .. } => subject,
            Self::Java(fact) => fact.subject(),
            Self::Sql(fact) => fact.subject(),
            Self::LoopDepth(_) | Self::EndlessLoop | Self::Stopped(_) => "",
        }
    }
}
