//! The report: all that became of one program. A part that does not apply is left out.

use std::collections::BTreeMap;
use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::tools::ToolCall;
use crate::{Language, Rule, Span, Violation};

const VERSION: u32 = 1;

/// What became of a program. The set is closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Not a program of its language; nothing ran.
    Invalid,
    /// Refused by the check; nothing ran.
    #[default]
    Blocked,
    /// Passed the check, perhaps with warnings.
    Allowed,
    /// Ran to its end.
    Completed,
    /// Raised an exception that it did not catch.
    Failed,
    /// Stopped by a limit, a run-time violation or the host.
    Halted,
}

impl Status {
    /// `allowed` or `completed`.
    pub fn is_success(self) -> bool {
        matches!(self, Self::Allowed | Self::Completed)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// All that became of one program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(title = "stelp report"))]
#[non_exhaustive]
pub struct Report {
    /// The format's version.
    pub version: u32,
    pub language: Language,
    pub status: Status,
    #[serde(default)]
    pub violations: Vec<Violation>,
    /// What the program printed, if it ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stdout: Option<String>,
    /// What the program wrote to `sys.stderr`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    /// The value of the last expression.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// The `repr` of that value, if it has no JSON form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value_repr: Option<String>,
    /// The exception that the program did not catch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<ProgramError>,
    /// The `repr` of each global variable at the end, if the request asked for them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<String, String>,
    /// The calls that reached the host, in the order in which the program made them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tool_calls: Vec<ToolCall>,
    /// The files that a program on sealed CPython left in `/output`, as far as the policy collects them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<OutputFile>,
    #[serde(default)]
    pub usage: Usage,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sql: Option<SqlReport>,
    /// From `transpile`, if the program is allowed: the text to execute or compile in its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub transpiled: Option<String>,
    /// For the model: what happened, on which line, and what to do instead.
    #[serde(default)]
    pub feedback: String,
}

#[doc(hidden)]
impl Report {
    pub fn new(language: Language, status: Status) -> Self {
        Self { version: VERSION, language, status, ..Self::default() }
    }

    /// The report of a check, whose status follows from its violations.
    pub fn checked(language: Language, violations: Vec<Violation>) -> Self {
        let status = if violations.iter().any(|violation| violation.rule == Rule::SyntaxError) {
            Status::Invalid
        } else if violations.iter().any(Violation::is_error) {
            Status::Blocked
        } else {
            Status::Allowed
        };
        Self { violations, ..Self::new(language, status) }
    }
}

/// An exception that the program did not catch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ProgramError {
    /// The name of the exception's class.
    #[serde(rename = "type")]
    pub kind: String,
    pub message: String,
    /// Where it was raised.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    /// Ids in the Common Weakness Enumeration.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cwe: Vec<u32>,
    /// What to do about it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The calls that led there, outermost first. The middle of a long one is left out.
    #[serde(default)]
    pub traceback: Vec<Frame>,
}

#[doc(hidden)]
impl ProgramError {
    /// Bounds the texts and the traceback, and takes the span from the innermost frame that has one.
    pub fn new(kind: &str, message: &str, mut traceback: Vec<Frame>) -> Self {
        const FRAMES_AT_EACH_END: usize = 16;
        let span = traceback.iter().rev().find_map(|frame| frame.span);
        if traceback.len() > 2 * FRAMES_AT_EACH_END {
            traceback.drain(FRAMES_AT_EACH_END..traceback.len() - FRAMES_AT_EACH_END);
        }
        let (kind, message) = (crate::wording::clip(kind, 200).into(), crate::wording::clip(message, 8 << 10).into());
        Self { kind, message, span, traceback, ..Self::default() }
    }
}

/// One call in a traceback.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Frame {
    pub function: String,
    /// Absent for code that is not in this program's text, such as an earlier program of a session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
}

#[doc(hidden)]
impl Frame {
    pub fn new(function: &str, span: Option<Span>) -> Self {
        Self { function: crate::wording::inline(function, 200), span }
    }
}

/// A file that a program made.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OutputFile {
    /// Its path in `/output`: relative, with `/` between its parts, none of which starts with a dot.
    pub name: String,
    /// Its bytes, which JSON has in Base64.
    #[serde(rename = "base64", serialize_with = "to_base64", deserialize_with = "from_base64")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub content: Vec<u8>,
}

fn to_base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn from_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// What checking and running cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Usage {
    pub steps: u64,
    pub peak_memory_bytes: u64,
    /// Time spent working, without waits for tools.
    pub elapsed_us: u64,
}

/// What a SQL statement uses, and what to execute.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct SqlReport {
    /// What the gateway must execute, with the row cap and the row filters applied. Present only when allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The real tables that the statement as given uses, spelled as in the schema.
    pub tables: Vec<String>,
    /// The real columns that it uses, as `table.column`.
    pub columns: Vec<String>,
    /// The tables that it changes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub writes: Vec<String>,
}

#[doc(hidden)]
impl SqlReport {
    pub fn new(text: Option<String>, tables: Vec<String>, columns: Vec<String>, writes: Vec<String>) -> Self {
        Self { text, tables, columns, writes }
    }
}
