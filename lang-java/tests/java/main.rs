//! Tests that need no JDK. Those that hold the checker and the guards against javac are in `oracle/`.

#![cfg(test)]

mod cases;
mod limits;
mod policies;
mod transpile;

use stelp_core::{Deadline, Policy, Source, Violation};
use stelp_java::{Checker, JavaVocabulary};

fn policy(text: &str) -> Policy {
    Policy::parse(text, &[&JavaVocabulary]).unwrap()
}

fn check(policy: &Policy, code: &str) -> Vec<Violation> {
    Checker::new(policy).unwrap().check(policy, &Source::new(code), &Deadline::default())
}

fn rules(policy: &Policy, code: &str) -> Vec<&'static str> {
    check(policy, code).iter().map(|violation| violation.rule.name()).collect()
}
