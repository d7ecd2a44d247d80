//! Words for what the judge refuses: what is wrong, and what to do instead. Help names only what is allowed.

use super::{Fact, Judge, Stop};
use crate::wording::{clip, did_you_mean, enumerate};
use crate::{Limits, List, Severity, Violation};

const NAME_BYTES: usize = 200;

impl Judge<'_> {
    #[cold]
    pub(super) fn explain(&self, fact: &Fact<'_>, severity: Severity) -> Violation {
        let limits = &self.policy.limits;
        let subject = clip(fact.subject(), NAME_BYTES);
        let (message, help) = match *fact {
            Fact::Uses(list, name) | Fact::UsesAliased { list, name, .. } => {
                (refusal(list, &subject), self.instead_of(list, name))
            }
            Fact::UnknownName { kind, name, candidates } => {
                (format!("unknown {kind} `{subject}`"), self.meant(name, candidates.0()))
            }
            Fact::Java(fact) => self.explain_java(&fact, &subject),
            Fact::Sql(fact) => self.explain_sql(&fact, &subject),
            Fact::LoopDepth(depth) => (
                format!("loops are nested {depth} deep, and the limit is {}", limits.loop_depth),
                "flatten the loops, or look values up instead of searching for them".into(),
            ),
            Fact::Complexity { score, .. } => (
                format!("`{subject}` has a complexity of {score}, and the limit is {}", limits.complexity),
                "use fewer branches, or split it into smaller parts".into(),
            ),
            Fact::EndlessLoop => (
                "this loop never ends".into(),
                "give it a condition that becomes false, or loop a fixed number of times".into(),
            ),
            Fact::ToolCall { tool, arguments } => match self.misfit(tool, arguments) {
                Some(violation) => return *violation,
                None => (format!("the arguments of `{subject}` are not valid"), String::new()),
            },
            Fact::Stopped(stop) => return self.stopped(stop),
            Fact::Found { message, help, .. } => (message.into(), help.into()),
        };
        Violation { severity, ..Violation::new(fact.rule(), message).with_subject(&subject).with_help(help) }
    }

    fn meant(&self, name: &str, mut candidates: Vec<String>) -> String {
        let callable = self.policy.tools.iter().filter(|_| self.vocabulary.is_run());
        let tools: Vec<&str> = callable.map(|tool| tool.identifier.as_str()).collect();
        candidates.extend(tools.iter().map(|&tool| tool.to_owned()));
        match did_you_mean(name, candidates) {
            Some(suggestion) => suggestion,
            None if tools.is_empty() => "use only names that exist, or define it first".into(),
            None => format!("define it first, or use one of the tools: {}", enumerate(&tools)),
        }
    }

    pub(super) fn instead_of(&self, list: List, name: &str) -> String {
        if let Some(advice) = self.vocabulary.advice(list, name, &|list, name| self.allows(list, name)) {
            return advice;
        }
        let what = match list {
            List::Imports => "modules",
            List::Statements => "statements",
            List::Tables => "tables",
            List::WritableTables => "tables to change",
            _ => return "write the program without it".into(),
        };
        let names = self.allowed_names(list);
        if names.is_empty() {
            "write the program without it".into()
        } else {
            format!("allowed {what}: {}", enumerate(&names))
        }
    }
}

fn refusal(list: List, name: &str) -> String {
    let what = match list {
        List::Imports => "import of",
        List::Syntax => "the construct",
        List::Builtins => "the builtin",
        List::Attributes => "the attribute",
        List::Types => "the type",
        List::Members => "the member",
        List::Statements => "the statement",
        List::Tables => "the table",
        List::WritableTables => "changing the table",
        List::Columns => "the column",
        List::Functions => "the function",
    };
    format!("{what} `{name}` is not allowed")
}

impl Stop {
    /// The violation, without a place.
    #[cold]
    pub fn violation(self, limits: &Limits) -> Violation {
        const LESS_WORK: &str = "check that every loop ends, or use a faster algorithm";
        let (message, help) = match self {
            Self::SourceSize => {
                (format!("the source is larger than {} KiB", limits.source_kb), "write a shorter program")
            }
            Self::Steps => (format!("the program took more than {} steps", limits.steps), LESS_WORK),
            Self::Time => (format!("the program took more than {} ms", limits.timeout_ms), LESS_WORK),
            Self::Memory => {
                (format!("the program needed more than {} MiB of memory", limits.memory_mb), "keep less data at a time")
            }
            Self::Stack => (
                format!("calls are nested more than {} deep", limits.stack_depth),
                "check that the recursion ends, or use a loop",
            ),
            Self::Output => {
                (format!("the program printed more than {} KiB", limits.output_kb), "print a summary instead")
            }
            Self::ToolCalls => (
                format!("the program tried to make more than {} tool calls", limits.tool_calls),
                "make fewer calls, and keep results instead of asking again",
            ),
            Self::Cancelled => ("the host cancelled the program".into(), ""),
        };
        Violation::new(self.rule(), message).with_help(help)
    }
}
