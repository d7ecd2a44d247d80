//! The text of guarded programs. `oracle/guards.py` compiles and runs them.

use stelp_core::{Deadline, Policy, Rule, Source, Violation};
use stelp_java::Checker;

use crate::policy;

fn transpile(policy: &Policy, code: &str) -> (Vec<Violation>, Option<String>) {
    Checker::new(policy).unwrap().transpile(policy, &Source::new(code), &Deadline::default())
}

fn guarded(code: &str) -> String {
    transpile(Policy::standard(), code).1.unwrap()
}

#[test]
fn lines_keep_their_numbers_however_the_file_is_saved() {
    let code = "class A {\n  void f(int n) {\n    while (n > 0)\n      n--;\n  }\n}\n";
    let line = |text: &str| text.lines().position(|line| line.contains("n--")).unwrap();
    for saved in [code.into(), code.replace('\n', "\r\n"), format!("\u{feff}{code}"), format!("\n```java\n{code}```")] {
        let text = guarded(&saved);
        assert_eq!(line(&text), line(&saved));
        assert!(text.contains("{A$StelpGuard.step();n--;}") && !text.contains(['`', '\u{feff}']), "{text}");
    }
}

#[test]
fn the_budgets_are_the_policys() {
    let policy = policy("limits = { steps = 12345, timeout_ms = 9223372036854775807, stack_depth = 77 }");
    let text = transpile(&policy, "class A {}").1.unwrap();
    assert!(["12345L", "9223372036854775807L", "77L"].iter().all(|budget| text.contains(budget)), "{text}");
}

#[test]
fn the_guard_cannot_be_named() {
    assert!(guarded("class A { int A$Stelp\\u0047uard; }").contains("class A$StelpGuard2 "));
    let (violations, text) = transpile(Policy::standard(), "class A { void f() { A$StelpGuard.reset(); } }");
    assert_eq!((violations[0].rule, text), (Rule::UnknownName, None));
}

#[test]
fn bare_code_gets_the_guard_before_it() {
    assert!(
        guarded("import java.util.*;\nfor (int i = 0; i < 1; i++);").starts_with("import java.util.*;\nfinal class ")
    );
}

#[test]
fn a_lambda_that_may_or_may_not_return_is_refused() {
    let code = "void f(Runnable r) {} void f(java.util.function.IntSupplier s) {} void g() { f(() -> Math.abs(1)); }";
    let (violations, text) = transpile(Policy::standard(), code);
    assert_eq!((violations[0].rule, text), (Rule::Unsupported, None));
}
