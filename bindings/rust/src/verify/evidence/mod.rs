//! What counts as evidence of each weakness. Each has one file, and one line in [`ALL`].

mod budget;
mod digest;
mod path;
mod secret;
mod shell;
mod sql;

use serde_json::Value;
use stelp_core::Rule;
use stelp_core::wording::clip;

use super::Observation;
use super::prober::Trace;
use super::trial::Trial;

pub(super) static ALL: [Evidence; 7] =
    [digest::WEAK, digest::CHEAP, secret::PREDICTED, sql::CLAUSE, shell::COMMAND, path::ESCAPE, budget::EXHAUSTED];

pub(super) struct Evidence {
    pub observation: Observation,
    pub rule: Rule,
    /// A plan must have a hole.
    pub needs_input: bool,
    /// The weakness is in what a hostile input does that an ordinary one does not.
    pub needs_control: bool,
    pub payloads: fn() -> Vec<Value>,
    /// Called only if the run reached the place.
    pub read: fn(&mut Trial<'_>) -> Reading,
}

/// What one run showed.
pub(super) enum Reading {
    Shown(String),
    Held(String),
    Nothing(String),
}

pub(super) fn of_rule(rule: Rule) -> Option<&'static Evidence> {
    ALL.iter().find(|evidence| evidence.rule == rule)
}

pub(super) fn of(observation: Observation) -> &'static Evidence {
    // They are in the order of the enum.
    &ALL[observation as usize]
}

fn list(payloads: &[&str]) -> Vec<Value> {
    payloads.iter().map(|&payload| payload.into()).collect()
}

/// The texts that the place was given.
fn texts(trace: &Trace) -> impl Iterator<Item = &str> {
    trace.sightings.iter().flat_map(|sighting| &sighting.values).filter_map(Value::as_str)
}

fn quoted(text: &str) -> String {
    format!("`{}`", clip(&text.split_whitespace().collect::<Vec<_>>().join(" "), 300))
}

#[test]
fn each_observation_has_its_own_evidence() {
    assert!(ALL.iter().all(|evidence| of(evidence.observation).observation == evidence.observation));
}
