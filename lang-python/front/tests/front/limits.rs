//! Deep programs are refused and long ones pass, on a small stack; and work stops when it is told to.

use std::cell::Cell;
use std::time::Duration;

use stelp_core::{CancelToken, Deadline, Judge, Policy, Rule, Source};
use stelp_python_front::{Environment, MAX_NESTING, Mode, ParseErrorKind, Python, check, parse};

use crate::harness::violations;

/// Every pass runs under this policy.
const THOROUGH: &str = "limits = { loop_depth = 1000, complexity = 100_000 }
    rules = { input-sized-work = 'warn' }
    python.syntax.deny = ['recursion']";

/// Of the 512 KiB that stelp may count on, a fifth is left for its caller.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(410 * 1024).spawn(test).unwrap().join().unwrap();
}

fn errors(source: &str) -> Vec<Rule> {
    violations(THOROUGH, None, source).iter().filter(|violation| violation.is_error()).map(|error| error.rule).collect()
}

/// Goes one level deeper at a time, and demands that the program is allowed until it is refused as too deep.
fn deepen(program: impl Fn(usize) -> String) {
    let depths: Vec<usize> = (1..=MAX_NESTING + 1).collect();
    let deepest = depths.partition_point(|&depth| errors(&program(depth)).is_empty());
    assert!((MAX_NESTING / 5..MAX_NESTING).contains(&deepest), "{deepest}: {}", program(2));
    assert_eq!(errors(&program(deepest + 1)), [Rule::InputLimit], "{}", program(2));
    assert_eq!(errors(&program(4 * MAX_NESTING)), [Rule::InputLimit], "{}", program(2));
}

#[test]
fn expressions_nest_up_to_the_limit() {
    on_small_stack(|| {
        for (open, close) in [
            ("(", ")"),
            ("[", "]"),
            ("(", ",)"),
            ("[*", "]"),
            ("{1: ", "}"),
            ("-", ""),
            ("-(", ")"),
            ("not ", ""),
            ("2 ** ", ""),
            ("(1 + ", ")"),
            ("(1 < ", ")"),
            ("(1 and ", " or 1)"),
            ("(1 if ", " else 1)"),
            ("(a := ", ")"),
            ("len(", ")"),
            ("len(*(", "))"),
            ("dict(a=", ")"),
            ("given[", ":, 1]"),
            ("lambda: ", ""),
            ("lambda a=", ": 1"),
            ("lambda a=(", "): 1"),
            ("[", " for a in given]"),
            ("(a for a in ", ")"),
            ("f'{", "}'"),
            ("f'{1:{", "}}'"),
            ("await (", ")"),
        ] {
            deepen(|depth| format!("x = {}given{}", open.repeat(depth), close.repeat(depth)));
        }
        deepen(|depth| format!("{}a{} = given", "[".repeat(depth), "]".repeat(depth)));
        deepen(|depth| format!("[1 {}]", "for a in given ".repeat(depth)));
        for (open, close) in [("[", "]"), ("(", ")"), ("{1: ", "}"), ("int(real=", ")"), ("(1 | ", ")")] {
            deepen(|depth| format!("match given:\n case {}1{}: pass", open.repeat(depth), close.repeat(depth)));
        }
    });
}

#[test]
fn statements_nest_up_to_the_limit() {
    on_small_stack(|| {
        for header in [
            "if given:",
            "if 1: pass\nelif 1:",
            "for a in given:",
            "while given:",
            "with given:",
            "try: pass\nexcept* OSError:",
            "def f[T](a):",
            "class C[T]:",
            "async def f():",
        ] {
            let line = |depth: usize| format!("\n{header}").replace('\n', &format!("\n{}", " ".repeat(depth)));
            deepen(|depth| (0..depth).map(line).collect::<String>() + " pass");
        }
    });
}

#[test]
fn long_flat_programs_pass() {
    on_small_stack(|| {
        for (head, piece, tail) in [
            ("x = 1", " + 1 - 2 * 3", ""),
            ("x = 1", " and 1 or 0", ""),
            ("x = 1", " < 2", ""),
            ("x = given", ".lower()[0]", ""),
            ("x = ", "1 if given else ", "0"),
            ("", "x = ", "1"),
            ("x = ", "f'{given}' 'a' ", ""),
            ("if given: pass\n", "elif given: pass\n", ""),
            ("match given:\n case 0", " | 1", ": pass"),
            ("", "# a comment\n\\\n\n", ""),
        ] {
            assert_eq!(errors(&format!("{head}{}{tail}", piece.repeat(3000))), [], "{piece}");
        }
    });
}

#[test]
fn huge_tokens_are_refused() {
    assert_eq!(errors(&format!("{} = 1", "a".repeat(1001))), [Rule::InputLimit]);
    assert_eq!(errors(&format!("import {}a", "a.".repeat(500))), [Rule::InputLimit]);
    assert_eq!(errors(&"9".repeat(4301)), [Rule::SyntaxError]);
    assert_eq!(errors(&format!("0x{}", "f".repeat(5000))), []);
}

#[test]
fn parsing_stops_at_any_poll_and_leaves_the_parser_usable() {
    let source = "x = [1, 2, f(3)]\n".repeat(500);
    let polls = Cell::new(0);
    let stop_at = |last| {
        polls.set(0);
        parse(&source, Mode::Module, &|| polls.replace(polls.get() + 1) == last)
    };
    assert!(stop_at(usize::MAX).is_ok());
    let total = polls.get();
    for last in [0, 1, total / 2, total - 1] {
        assert_eq!(stop_at(last).unwrap_err().kind, ParseErrorKind::Interrupted);
        assert_eq!(stop_at(usize::MAX).unwrap().body.len(), 500);
    }
}

#[test]
fn a_stopped_check_allows_nothing() {
    let cancelled = CancelToken::new();
    cancelled.cancel();
    let environment = Environment { mode: Mode::Module, variables: &[], backend: None };
    for (deadline, rule) in [
        (Deadline::after(Duration::ZERO, None), Rule::TimeLimit),
        (Deadline::after(Duration::MAX, Some(cancelled)), Rule::Cancelled),
    ] {
        let source = Source::new("x = 1\n".repeat(1000));
        let checked = check(Judge::new(Policy::standard(), &Python), &source, &environment, &deadline);
        assert!(checked.module.is_none());
        assert_eq!(checked.violations.iter().map(|violation| violation.rule).collect::<Vec<_>>(), [rule]);
    }
}
