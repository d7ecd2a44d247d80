//! The lines of an audit log.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Attempt, CallId, Reply, Request, Severity, Status, Timestamp, Usage};

pub(super) const VERSION: u32 = 1;

/// One line of an audit log.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(title = "stelp audit record"))]
#[non_exhaustive]
pub struct Record {
    /// The format's version.
    pub version: u32,
    /// When it was written.
    pub time: Timestamp,
    /// Ties the records of one check or run together.
    pub run: String,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
}

/// What the host asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// Judge the program.
    Check,
    /// Judge and rewrite it.
    Transpile,
    /// Judge and run it.
    Run,
}

/// What a record tells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// A policy, before the first record that refers to it.
    #[non_exhaustive]
    Policy {
        /// The hash by which other records refer to it.
        sha256: String,
        /// The texts that it was made from.
        layers: Value,
    },
    /// A check or a run begins.
    #[non_exhaustive]
    Start {
        /// What the host asked for.
        action: Action,
        /// The hash of the policy.
        policy_sha256: String,
        /// The hash of the source as given.
        source_sha256: String,
        /// Ties the programs of one session together.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        session: Option<String>,
        /// The request; a run's always has `seed` and `now`.
        request: Request,
        /// The policy has secret fields, so the request's source, inputs and stdin are left empty.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        withheld: bool,
    },
    /// A program passed its check, and is about to run.
    #[non_exhaustive]
    Allowed {
        /// What the check warned of.
        #[serde(default)]
        violations: Vec<Finding>,
    },
    /// An attempt is about to be handed to the host.
    Call(Attempt),
    /// The host answered an attempt.
    #[non_exhaustive]
    Reply {
        /// The call that was answered.
        call_id: CallId,
        /// How often the program had paused by then. Replies with the same count reached it together.
        pause: u64,
        /// The answer.
        reply: Reply,
    },
    /// The verdict.
    #[non_exhaustive]
    End {
        /// The report's status.
        status: Status,
        /// The report's violations.
        #[serde(default)]
        violations: Vec<Finding>,
        /// The type of the uncaught exception.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        error: Option<String>,
        /// The hash of the output, the value and the rewritten text together.
        result_sha256: String,
        /// What it cost.
        usage: Usage,
    },
    /// An event of a later release.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}

/// A violation without its wording, which could quote a secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// The rule's name.
    pub rule: String,
    /// Whether it stopped the program.
    pub severity: Severity,
    /// The line in the source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_str, to_value};

    use super::Record;
    use crate::Report;

    /// Fields may have been added since.
    fn holds(read: &Value, stored: &Value) -> bool {
        match (read, stored) {
            (Value::Object(read), Value::Object(stored)) => {
                stored.iter().all(|(key, stored)| read.get(key).is_some_and(|read| holds(read, stored)))
            }
            (Value::Array(read), Value::Array(stored)) => {
                read.len() == stored.len() && read.iter().zip(stored).all(|(read, stored)| holds(read, stored))
            }
            _ => read == stored,
        }
    }

    fn opens_whole<T: serde::Serialize + serde::de::DeserializeOwned>(lines: &str) {
        for line in lines.lines() {
            let read = to_value(from_str::<T>(line).unwrap()).unwrap();
            assert!(holds(&read, &from_str(line).unwrap()), "{line}\nwas read as\n{read}");
        }
    }

    #[test]
    fn stored_reports_and_audit_records_lose_nothing() {
        opens_whole::<Report>(include_str!("../../../../schemas/samples/v1/reports.jsonl"));
        opens_whole::<Record>(include_str!("../../../../schemas/samples/v1/audit.jsonl"));
    }
}
