//! From text to a tree: the tokens as javac sees them, tree-sitter's parse of their skeleton, and our own tree.
//!
//! tree-sitter never sees a comment, a literal, a name or an escape, so it cannot disagree with javac about them.

pub(crate) mod ast;
mod escapes;
mod folds;
mod lexer;
mod lower;
mod number;
mod outline;
mod skeleton;

use stelp_core::{Deadline, Fact, Findings, Rule, Stop, TextRange};

pub(crate) use self::lexer::{Token, TokenKind, tokenize};

/// How deep statements, expressions and types may nest. Chains of calls, of operators and of `else if` are flat.
pub const MAX_NESTING: usize = 100;

/// Why there is no tree.
#[derive(Debug)]
pub(crate) enum Unreadable {
    Found { rule: Rule, range: TextRange, message: String, help: &'static str },
    Stopped(Stop),
}

type Read<T> = Result<T, Box<Unreadable>>;

impl Unreadable {
    fn found(rule: Rule, range: impl Into<TextRange>, message: impl Into<String>, help: &'static str) -> Box<Self> {
        Box::new(Self::Found { rule, range: range.into(), message: message.into(), help })
    }

    fn invalid(range: impl Into<TextRange>, message: impl Into<String>) -> Box<Self> {
        Self::found(Rule::SyntaxError, range, message, "")
    }

    fn too_deep(range: TextRange) -> Box<Self> {
        let message = format!("the code is nested more than {MAX_NESTING} levels deep");
        Self::found(Rule::InputLimit, range, message, "move inner parts into variables or methods")
    }

    pub fn note(&self, findings: &mut Findings<'_>) {
        match self {
            Self::Found { rule, range, message, help } => {
                findings.note(*range, Fact::Found { rule: *rule, subject: "", message, help })
            }
            Self::Stopped(stop) => findings.note(TextRange::default(), Fact::Stopped(*stop)),
        };
    }
}

/// Parses a whole file, or bare methods and statements.
pub(crate) fn parse<'t>(tokens: &'t [Token<'t>], deadline: &Deadline) -> Read<ast::Unit<'t>> {
    let skeleton = skeleton::Skeleton::of(tokens)?;
    lower::unit(&outline::parse(&skeleton, tokens, deadline)?, tokens)
}
