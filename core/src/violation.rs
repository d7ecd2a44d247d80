//! One thing that is wrong with a program.

use serde::{Deserialize, Serialize};

use crate::wording::inline;
use crate::{Rule, Span};

const SUBJECT_BYTES: usize = 200;
const SENTENCE_BYTES: usize = 1_500;

/// Whether a violation stops the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// One thing that is wrong with a program: what, where, and what to do instead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Violation {
    pub rule: Rule,
    pub severity: Severity,
    /// The name or construct at fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// Ids in the Common Weakness Enumeration.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cwe: Vec<u32>,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
}

impl Violation {
    /// Whether it stops the program.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

#[doc(hidden)]
impl Violation {
    /// An error with no place yet. Its texts are kept to one bounded, printable line each.
    pub fn new(rule: Rule, message: impl AsRef<str>) -> Self {
        let message = inline(message.as_ref(), SENTENCE_BYTES);
        Self {
            rule,
            severity: Severity::Error,
            subject: None,
            cwe: rule.cwe().to_vec(),
            message,
            help: None,
            span: None,
        }
    }

    #[must_use]
    pub fn with_subject(mut self, subject: &str) -> Self {
        self.subject = (!subject.is_empty()).then(|| inline(subject, SUBJECT_BYTES));
        self
    }

    #[must_use]
    pub fn with_help(mut self, help: impl AsRef<str>) -> Self {
        self.help = Some(inline(help.as_ref(), SENTENCE_BYTES)).filter(|help| !help.is_empty());
        self
    }

    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }
}
