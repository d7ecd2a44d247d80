//! What users may have stored, in `schemas/samples`, opens whole. A sample never changes; a new format adds a folder.

use stelp::audit::{History, Record};
use stelp::serde_json::{from_str, to_value};
use stelp::{Policy, Report, Value};

const POLICY: &str = include_str!("../../../../schemas/samples/v1/policy.toml");
const REPORTS: &str = include_str!("../../../../schemas/samples/v1/reports.jsonl");
const AUDIT: &str = include_str!("../../../../schemas/samples/v1/audit.jsonl");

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
fn reports_and_audit_records_lose_nothing() {
    opens_whole::<Report>(REPORTS);
    opens_whole::<Record>(AUDIT);
}

#[test]
#[cfg(all(feature = "java", feature = "sql"))]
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
