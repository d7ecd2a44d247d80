//! `bindings/cases.jsonl`, which every binding replays, holds what the interface gives.

use std::sync::atomic::{AtomicUsize, Ordering};

use stelp::Value;

use super::parsed;
use crate::error::StelpError;
use crate::interface::Policy;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../cases.jsonl");

fn report(case: &Value) -> Result<String, StelpError> {
    let (policy, request) = (Policy::parse(case["policy"].as_str().unwrap().into())?, case["request"].to_string());
    // No case has two tools, so one count serves.
    let (replies, made) = (case["replies"].clone(), AtomicUsize::new(0));
    let tools = move |attempt: Value| {
        let replies = replies[attempt["tool"].as_str().unwrap()].as_array().unwrap();
        Ok(replies[made.fetch_add(1, Ordering::Relaxed).min(replies.len() - 1)].to_string())
    };
    match case["action"].as_str().unwrap() {
        "check" => policy.check(request),
        "transpile" => policy.transpile(request),
        _ => policy.run_with_tools(request, Box::new(tools)),
    }
}

fn answered(line: &str) -> Value {
    let mut case = parsed(line);
    let (key, expected) = match report(&case) {
        Ok(report) => {
            let mut report = parsed(&report);
            report.as_object_mut().unwrap().shift_remove("usage");
            ("report", report)
        }
        Err(StelpError::Policy { .. }) => ("error", "policy".into()),
        Err(StelpError::Request { .. }) => ("error", "request".into()),
        Err(other) => panic!("{other}"),
    };
    assert_eq!(case.get("error").is_some(), key == "error", "{}: {expected}", case["name"]);
    case[key] = expected;
    case
}

#[test]
fn the_shared_cases_are_current() {
    let text = std::fs::read_to_string(FILE).unwrap();
    if std::env::var_os("STELP_UPDATE_CASES").is_some() {
        // Some readers would end a line at U+2028.
        let lines = text.lines().map(|line| answered(line).to_string().replace('\u{2028}', "\\u2028") + "\n");
        return std::fs::write(FILE, lines.collect::<String>()).unwrap();
    }
    for line in text.lines() {
        assert_eq!(answered(line), parsed(line), "if the change is meant, run this test with STELP_UPDATE_CASES=1");
    }
}
