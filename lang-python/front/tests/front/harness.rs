//! Runs the front-end on a text, and words what it finds so that a test can compare it.

use stelp_core::{Deadline, Judge, Policy, Source, Violation};
use stelp_python_front::ast::Module;
use stelp_python_front::{Backend, Environment, Mode, ParseError, Python, check, parse};

/// Has `math` without `gamma`, `json`, `urllib.parse`, and every builtin but `memoryview`.
pub struct SmallBackend;

impl Backend for SmallBackend {
    fn has_module(&self, module: &str) -> bool {
        matches!(module, "json" | "math" | "urllib" | "urllib.parse")
    }

    fn has_member(&self, module: &str, member: &str) -> bool {
        !matches!((module, member), ("math", "gamma" | "no_such") | ("builtins", "memoryview") | ("urllib", _))
    }
}

pub fn read(source: &str) -> Result<Module, ParseError> {
    parse(source, Mode::Module, &|| false)
}

/// The program has one input, `given`.
pub fn violations(policy: &str, backend: Option<&dyn Backend>, source: &str) -> Vec<Violation> {
    let policy = Policy::parse(policy, &[&Python]).unwrap();
    let environment = Environment { mode: Mode::Module, variables: &["given"], backend };
    let checked = check(Judge::new(&policy, &Python), &Source::new(source), &environment, &Deadline::default());
    assert_eq!(checked.module.is_none(), checked.violations.iter().any(Violation::is_error), "{source}");
    checked.violations
}

/// Each case is a program and its findings, as `line rule subject` with commas between them.
#[track_caller]
pub fn expect_on(backend: Option<&dyn Backend>, policy: &str, cases: &[(&str, &str)]) {
    let word = |violation: Violation| {
        let subject = violation.subject.unwrap_or_default();
        format!("{} {} {subject}", violation.span.unwrap().line, violation.rule).trim_end().to_owned()
    };
    let mut wrong = Vec::new();
    for &(source, expected) in cases {
        let found = violations(policy, backend, source).into_iter().map(word).collect::<Vec<_>>().join(", ");
        if found != expected {
            wrong.push(format!("{source}\n    expected: {expected}\n       found: {found}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
pub fn expect(policy: &str, cases: &[(&str, &str)]) {
    expect_on(None, policy, cases);
}
