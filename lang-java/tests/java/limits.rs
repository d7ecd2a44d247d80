//! No input overflows a small stack, and long or odd input gets an answer.

use std::thread;
use std::time::Duration;

use stelp_core::{Deadline, Policy, Rule, Source};
use stelp_java::{Checker, MAX_NESTING};

use crate::{policy, rules};

const PRELUDE: &str = "static <T> T f(T t) { return t; } record R(Object o) {} @interface A { A[] value(); } \
    static int n; static int[] a; static Object o; static boolean b;";

/// What comes before, what opens a level, the innermost part, what closes a level, and what comes after.
const NESTINGS: [[&str; 5]; 22] = [
    ["n = ", "(", "1", ")", ";"],
    ["n = ", "- ", "1", "", ";"],
    ["b = ", "!", "b", "", ";"],
    ["", "n = ", "1", "", ";"],
    ["n = ", "(int) ", "1", "", ";"],
    ["n = ", "a[", "1", "]", ";"],
    ["n = ", "f(", "1", ")", ";"],
    ["o = ", "new R(", "1", ")", ";"],
    ["n = ", "b ? ", "1", " : 2", ";"],
    ["o = ", "x -> ", "1", "", ";"],
    ["", "f(() -> ", "1", ")", ";"],
    ["", "f(() -> { ", "", "});", ""],
    ["n = ", "switch (n) { default -> ", "1", "; }", ";"],
    ["", "if (b) ", ";", "", ""],
    ["", "for (int i : a) ", ";", "", ""],
    ["", "try { ", "", "} finally {}", ""],
    ["", "class C { ", "", "}", ""],
    ["", "new Object() { void g() { ", "", "} };", ""],
    ["", "java.util.List<? extends ", "R", ">", " list;"],
    ["b = n", " < n", "", "", ";"],
    ["b = o instanceof ", "R(", "var x", ")", ";"],
    ["", "@A({", "", "})", " int x;"],
];

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn nesting_is_accepted_up_to_the_limit_and_refused_beyond_it() {
    on_small_stack(|| {
        let policy = policy("limits.loop_depth = 1000");
        for [before, open, core, close, after] in NESTINGS {
            let nest = |depth| format!("{PRELUDE} {before}{}{core}{}{after}", open.repeat(depth), close.repeat(depth));
            let is_refused = |depth| rules(&policy, &nest(depth)) == ["input-limit"];
            // The search ends by walking the deepest tree that is accepted.
            let deepest = Vec::from_iter(1..=MAX_NESTING).partition_point(|&depth| !is_refused(depth));
            assert!(deepest >= MAX_NESTING / 5, "{open}: {deepest}");
            assert_eq!(rules(&policy, &nest(deepest)), [""; 0], "{open}");
            assert!(is_refused(3000), "{open}");
        }
    });
}

#[test]
fn flat_chains_have_no_limit() {
    on_small_stack(|| {
        let policy = policy("limits.complexity = 100_000");
        let chains = [
            ["o = \"a\"", ".trim()", ";"],
            ["o = \"a\"", " + n", ";"],
            ["b = b", " && b", ";"],
            ["n = ", "b ? 1 : ", "2;"],
            ["", "if (b) n++; else ", ";"],
            ["class L { L l; } L l = null; o = l", ".l", ";"],
        ];
        for [start, link, end] in chains {
            assert_eq!(rules(&policy, &format!("{PRELUDE} {start}{}{end}", link.repeat(3000))), [""; 0], "{link}");
        }
    });
}

#[test]
fn hierarchies_that_are_cyclic_or_huge_get_an_answer() {
    on_small_stack(|| {
        let many = |line: &dyn Fn(usize) -> String| String::from_iter((0..1000).map(line));
        let standard = Policy::standard();
        assert!(
            rules(standard, &many(&|n| format!("class C{n} extends C{} {{}}", (n + 1) % 1000)))
                .contains(&"input-limit")
        );
        assert!(
            rules(standard, &many(&|n| format!("class C{n} extends C{}.X {{}}", (n + 1) % 1000)))
                .contains(&"input-limit")
        );
        assert!(rules(standard, &many(&|n| format!("void f(int p{n}) {{}}"))).contains(&"input-limit"));
        assert_eq!(rules(standard, "class A extends B {} class B extends A { int n = m; }"), ["unknown-name"]);
        assert_eq!(rules(standard, "<T extends U, U extends T> void f(T t) { t.wait(); }"), ["call-not-allowed"]);
        assert!(rules(standard, &format!("class A<{}T> {{}}", many(&|n| format!("T{n}, ")))).contains(&"input-limit"));
        let doubling = many(&|n| format!("var v{} = java.util.Map.of(v{n}, v{n});", n + 1));
        assert_eq!(rules(standard, &format!("var v0 = 1; {doubling} v1000.size();")), [""; 0]);
    });
}

#[test]
fn a_check_that_runs_out_of_time_refuses() {
    let (policy, source) = (Policy::standard(), Source::new("Math.abs(1);".repeat(1000)));
    let violations = Checker::new(policy).unwrap().check(policy, &source, &Deadline::after(Duration::ZERO, None));
    assert_eq!(Vec::from_iter(violations.iter().map(|violation| violation.rule)), [Rule::TimeLimit]);
}

/// Whatever a seeded edit does to a program, a refused call at its start is never lost.
#[test]
fn damage_never_makes_a_refused_program_allowed() {
    let program =
        include_str!("../../oracle/shapes/lambdas.java").replacen("class Main {", "class Main { { System.gc(); }@@", 1);
    let (start, rest) = program.split_once("@@").unwrap();
    let words = Vec::from_iter(rest.split_inclusive(|c: char| !c.is_alphanumeric()));
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for _ in 0..200 {
        let mut damaged = words.clone();
        damaged[below(words.len())] = words[below(words.len())];
        let code = start.to_owned() + &damaged.concat();
        let found = rules(Policy::standard(), &code);
        assert!(found.contains(&"call-not-allowed") || found == ["syntax-error"], "{found:?} for {code}");
    }
}
