//! What users may have stored, in `schemas/samples`, opens whole. A sample never changes; a new format adds a folder.

#![cfg(all(feature = "java", feature = "sql"))]

use stelp::audit::History;
use stelp::serde_json::from_str;
use stelp::{Policy, Report};

const POLICY: &str = include_str!("../../../../schemas/samples/v1/policy.toml");
const REPORTS: &str = include_str!("../../../../schemas/samples/v1/reports.jsonl");
const AUDIT: &str = include_str!("../../../../schemas/samples/v1/audit.jsonl");

#[test]
fn a_policy_and_its_log_give_the_verdicts_that_they_gave() {
    assert_eq!(Policy::parse(POLICY).unwrap().tool_names(), ["price"]);
    let mut history = History::read(AUDIT.as_bytes()).unwrap();
    let runs = history.runs().to_vec();
    assert_eq!((runs.len(), history.damaged_lines().len()), (REPORTS.lines().count(), 0));
    for (run, stored) in runs.into_iter().zip(REPORTS.lines()) {
        let (now, then) = (history.replay(run).unwrap().report, from_str::<Report>(stored).unwrap());
        assert_eq!((now.status, super::rules(&now), &now.value), (then.status, super::rules(&then), &then.value));
    }
}
