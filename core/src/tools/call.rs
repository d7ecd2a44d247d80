//! The records of a tool call: what the host is asked, what it answers, and what the report keeps.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::signature::literal;
use crate::policy::identifier_for;

/// A call's arguments, by the names of the tool's parameters.
pub type Arguments = Map<String, Value>;

/// Numbers the calls of one run, from 0. It stays the same across a call's attempts.
pub type CallId = u64;

/// One attempt at a call, which the host must make and answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Attempt {
    pub call_id: CallId,
    /// The tool's name in the policy.
    pub tool: String,
    /// They fit the tool's schema and guards.
    pub arguments: Arguments,
    /// Counts from 1.
    pub attempt: u32,
    /// How long to wait before making it.
    pub delay_ms: u64,
    /// How long to wait for it, before replying with a time-out.
    pub timeout_ms: u64,
}

/// The host's answer to an attempt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reply {
    /// The tool's result.
    Value(Value),
    /// The tool failed. Unless it is retried, the program gets a `ToolError` with the message.
    Error {
        message: String,
        #[serde(default)]
        retryable: bool,
    },
    /// The tool did not answer in time. Unless it is retried, the program gets a `ToolTimeout`.
    Timeout,
    /// The tool went away before it answered, so the call may have taken effect. It is retried as a time-out is;
    /// otherwise the program gets a `ToolError` with the message.
    Lost(String),
    /// The host or its user said no. The program gets a `ToolDenied` with the reason.
    Denied(String),
}

impl Reply {
    /// An error that another attempt would not mend.
    pub fn error(message: impl Into<String>) -> Self {
        Self::Error { message: message.into(), retryable: false }
    }
}

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    Ok,
    Error,
    Timeout,
    Denied,
    /// The run ended first.
    Unknown,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A call that reached the host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ToolCall {
    pub tool: String,
    /// With secret fields redacted, and very large values cut short.
    pub arguments: Arguments,
    pub attempts: u32,
    pub outcome: Outcome,
    /// The program got no result, yet the call may have taken effect.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_doubt: bool,
}

/// As a program would write the call.
impl fmt::Display for ToolCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |(name, value): (&String, &Value)| format!("{}={}", identifier_for(name), literal(value));
        write!(f, "{}({})", identifier_for(&self.tool), self.arguments.iter().map(spell).collect::<Vec<_>>().join(", "))
    }
}
