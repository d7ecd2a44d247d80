//! Any text is checked and guarded on a 512 KiB stack, without a panic, a hang or an internal error. A guarded program
//! is still Java, on the same lines.

#![no_main]

use std::sync::LazyLock;

use stelp_core::{Deadline, Policy, Rule, Source};
use stelp_java::{Checker, JavaVocabulary};

const POLICY: &str = r#"
rules.endless-loop = "warn"
java.declare = ["package shop; public interface Cart<T> { java.util.List<T> items(); record Item(int n) {} }"]
"#;

static PREPARED: LazyLock<(Policy, Checker)> = LazyLock::new(|| {
    let policy = Policy::parse(POLICY, &[&JavaVocabulary]).unwrap();
    let checker = Checker::new(&policy).unwrap();
    (policy, checker)
});

fn examine(code: &str) {
    let (policy, checker) = &*PREPARED;
    let (violations, guarded) = checker.transpile(policy, &Source::verbatim(code), &Deadline::default());
    assert!(violations.iter().all(|violation| violation.rule != Rule::InternalError), "{violations:?}");
    let Some(guarded) = guarded else { return };
    assert_eq!(guarded.matches(['\n', '\r']).count(), code.matches(['\n', '\r']).count());
    let again = checker.check(policy, &Source::verbatim(&guarded), &Deadline::default());
    assert!(again.iter().all(|violation| violation.rule != Rule::SyntaxError), "{again:?} in {guarded}");
}

libfuzzer_sys::fuzz_target!(|code: &str| {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(512 << 10).spawn_scoped(scope, || examine(code)).unwrap();
    });
});
