//! What verifying a program comes to.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Plan;
use crate::{Report, Violation};

/// What probes showed of a candidate. The set is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// At least 3 of 5 runs gave evidence particular to the weakness.
    Confirmed,
    /// A probe reached the place, and the defence held against every payload.
    Refuted,
    /// Neither. A static finding stands.
    Inconclusive,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Who wrote a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Author {
    /// It came with the options.
    Host,
    /// A built-in template.
    Template,
    /// The model.
    Model,
}

/// The probe that decided a verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Probe {
    /// Who wrote the plan.
    pub author: Author,
    /// Given back in the options, it repeats the probe. If it confirmed, it has only the payload that did.
    pub plan: Plan,
    /// How often one payload was run.
    pub runs: u32,
    /// How many of those runs gave evidence.
    pub confirmations: u32,
}

/// A place where a weakness could be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Candidate {
    /// The rule and the place, worded as if the weakness were there.
    #[serde(flatten)]
    pub weakness: Violation,
    /// The check reports it too.
    pub flagged: bool,
    /// What the probes showed.
    pub verdict: Verdict,
    /// What was seen, or why nothing could be.
    pub evidence: String,
    /// Absent if the verdict is `inconclusive`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<Probe>,
}

/// A program's check, and what probes showed of each candidate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(title = "stelp verification"))]
#[non_exhaustive]
pub struct Verification {
    /// The format's version.
    pub version: u32,
    /// The static check. A module that the VM lacks is no violation here, since probes have stand-ins.
    pub check: Report,
    /// In the order of the text.
    pub candidates: Vec<Candidate>,
    /// Why nothing was run, if so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub not_run: Option<String>,
    /// Why the model gave no answer, if it did not. It was not asked again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model_error: Option<String>,
    /// How often the program was run.
    pub runs: u32,
    /// The time that all of it took.
    pub elapsed_us: u64,
}

impl Verification {
    /// The check allows the program, and reports no weakness.
    pub fn is_statically_clean(&self) -> bool {
        self.check.status.is_success() && !self.candidates.iter().any(|candidate| candidate.flagged)
    }

    /// How many candidates have this verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.candidates.iter().filter(|candidate| candidate.verdict == verdict).count()
    }
}
