//! What a violation in the argument of `eval` or `exec` does to the program that evaluates it.

use stelp_core::{Rule, Violation};

/// Why the argument of `eval` or `exec` does not run.
pub enum Refusal {
    /// The message of a `SyntaxError`, which the program may catch.
    Syntax(String),
    /// It halts the run. It has no place, since one in the evaluated text would be taken for one in the program.
    Violation(Box<Violation>),
}

impl From<Violation> for Refusal {
    fn from(mut violation: Violation) -> Self {
        violation.span = None;
        match violation.rule {
            Rule::SyntaxError => Self::Syntax(violation.message),
            _ => Self::Violation(Box::new(violation)),
        }
    }
}
