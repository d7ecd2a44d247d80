//! Any text can be checked as Python without a panic, every place reported lies within it, and its style of line
//! break does not decide whether it is valid. What is valid compiles to sound bytecode.

#![no_main]

use std::sync::LazyLock;

use stelp_core::{Deadline, Judge, Policy, Rule, Source};
use stelp_python_compiler::{compile, verify};
use stelp_python_front::{Environment, Mode, Python, check, parse};

/// Every pass runs under this policy.
static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    let text = "rules.input-sized-work = 'warn'\npython.syntax.deny = ['recursion']\npython.imports.allow = ['os']\ntools.ask = {}";
    Policy::parse(text, &[&Python]).expect("the policy is valid")
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::verbatim(text);
    let environment = Environment { mode: Mode::Module, variables: &["given"], backend: None };
    for violation in check(Judge::new(&POLICY, &Python), &source, &environment, &Deadline::default()).violations {
        assert_ne!(violation.rule, Rule::InternalError);
        let span = violation.span.expect("a static violation has a place");
        assert!(text.get(span.start_byte as usize..span.end_byte as usize).is_some());
    }
    let mode = if text.len().is_multiple_of(4) { Mode::Expression } else { Mode::Module };
    let outcome = parse(text, mode, &|| false);
    assert!(outcome.as_ref().err().is_none_or(|error| text.get(error.span.range()).is_some()));
    if let Ok(module) = &outcome {
        let unit = compile(module, text, stelp_python_compiler::Mode::Program).expect("a short program compiles");
        verify(&unit).expect("compiled code keeps the rules");
    }
    if !text.contains('\r') {
        assert_eq!(outcome.is_ok(), parse(&text.replace('\n', "\r\n"), mode, &|| false).is_ok());
    }
});
