//! Any text is a policy or an error, without a panic; and a policy can be described, used and narrowed by itself.

#![no_main]

use stelp::{Language, Policy, Request, Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(policy) = Policy::parse(text) else { return };
    let _ = (policy.describe(Language::Python), policy.resolved(), policy.narrow(text));
    let report =
        policy.check(Request::python("import json\nprint(ask(json.loads('1').real))")).expect("a sound request");
    assert!(report.violations.iter().all(|violation| violation.rule != Rule::InternalError));
});
