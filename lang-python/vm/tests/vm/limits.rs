//! The limits halt a run whatever it does, and leave honest work alone. `docs/security.md` points to these.

use std::sync::Arc;

use stelp_core::{CancelToken, Deadline, Report, Rule, Status};
use stelp_python_vm::{Machine, Setup};

use crate::host::{Host, on_small_stack};

const SMALL: &str = "limits = { steps = 300_000, memory_mb = 4, stack_depth = 60, output_kb = 1 }";
const SPIN: &str = "for _ in range(10**15): pass";

fn rule_of(report: &Report) -> Option<Rule> {
    report.violations.first().filter(|_| report.status == Status::Halted).map(|violation| violation.rule)
}

#[test]
fn no_limit_can_be_caught_or_runs_a_finally() {
    for (work, rule) in [
        (SPIN, Rule::StepLimit),
        ("sum(iter(int, 1))", Rule::StepLimit),
        ("'a' * 10**8", Rule::MemoryLimit),
        ("xs = [[0] * 1000 for _ in range(10**6)]", Rule::MemoryLimit),
        ("(f := lambda: f())()", Rule::StackLimit),
        ("print('a' * 2000)", Rule::OutputLimit),
        ("getattr(int, '__mr' + 'o__')", Rule::AttributeNotAllowed),
    ] {
        let source = format!("print(1)\ntry:\n    {work}\nexcept BaseException:\n    print(2)\nfinally:\n    print(3)");
        let report = Host::new(SMALL).run(&source);
        assert_eq!(rule_of(&report), Some(rule), "{work}: {report:?}");
        assert_eq!(report.stdout.unwrap().trim_end_matches('a'), "1\n", "{work}");
        assert_eq!(report.violations[0].span.unwrap().line, 3, "{work}");
    }
}

#[test]
fn work_that_cannot_be_interrupted_has_a_size_limit() {
    for (source, rule) in
        [("2 << 10**9", Rule::MemoryLimit), ("import re\nre.compile('a' * 200_001)", Rule::InputLimit)]
    {
        assert_eq!(rule_of(&Host::new("").run(source)), Some(rule), "{source}");
    }
}

#[test]
fn garbage_does_not_count() {
    for source in [
        "for _ in range(5):\n    big = None\n    big = 'a' * 3_000_000",
        "for i in range(3000):\n    a = [i] * 200\n    a.append(a)",
        "sum(map(len, map(lambda n: 'a' * 2000, range(5000))))",
        "import itertools\nfor _ in itertools.product(range(400), repeat=2): pass",
        "for i in range(2000):\n    class A:\n        data = [i] * 200",
    ] {
        let report = Host::new("limits.memory_mb = 4").run(source);
        assert_eq!(report.status, Status::Completed, "{source}: {report:?}");
    }
}

#[test]
fn deep_data_never_overflows_the_native_stack() {
    let wrappers =
        ["[v]", "(v,)", "{1: v}", "frozenset([v])", "ValueError(v)", "map(str, [v])", "zip([v])", "slice(v)"];
    for wrap in wrappers {
        for work in ["repr(a)", "str(a)", "a == b", "a < b", "hash(a)", "isinstance(1, a)", "list(a)", "a"] {
            let source = format!(
                "wrap = lambda v: {wrap}\na = b = 1\nfor _ in range(600):\n    a, b = wrap(a), wrap(b)\n{work}"
            );
            let report = Host::new("limits.steps = 100_000").run(&source);
            assert!(!matches!(report.status, Status::Blocked | Status::Invalid), "{source}: {report:?}");
            assert_ne!(rule_of(&report), Some(Rule::InternalError), "{source}");
        }
    }
}

#[test]
fn appending_to_a_string_is_linear() {
    let steps =
        |count: u32| Host::new("").run(&format!("s = ''\nfor _ in range({count}): s += 'abcdefgh'")).usage.steps;
    assert!(steps(40_000) < 11 * steps(4_000));
}

#[test]
fn cancelling_stops_one_run_and_not_its_neighbour() {
    let (host, token) = (Host::new("limits.steps = 1_000_000_000_000_000"), CancelToken::new());
    let (started, has_started) = std::sync::mpsc::channel();
    let setup = Setup { output: Some(Box::new(move |_| started.send(()).unwrap_or(()))), ..host.setup() };
    let mut machine =
        Machine::new(Arc::clone(&host.policy), host.compile(&format!("print()\n{SPIN}"), &[]).unwrap(), setup);
    let deadline = Deadline::after(std::time::Duration::MAX, Some(token.clone()));
    let spinner = std::thread::spawn(move || machine.resume(deadline));
    has_started.recv().unwrap();
    assert_eq!(host.run("sum(range(1000))").value, Some(499_500.into()));
    token.cancel();
    assert_eq!(rule_of(&spinner.join().unwrap().unwrap()), Some(Rule::Cancelled));
}

#[test]
fn runs_repeat_exactly_on_one_thread_and_on_eight() {
    let source = "
import collections, dataclasses, json, random, re, time
@dataclasses.dataclass(frozen=True)
class Roll:
    eyes: int
rolls = collections.Counter(Roll(random.randint(1, 6)) for _ in range(300))
words = {re.sub('[aeiou]', '', word) for word in 'the same order every time'.split()}
print(json.dumps([list(words), [n for n in rolls.values()], time.perf_counter()]), object(), [[0] * 9999 for _ in range(20)][0][0])";
    let host = Host::new("");
    let outcome = || {
        let report = host.run(source);
        assert_eq!(report.status, Status::Completed, "{report:?}");
        (report.stdout, report.usage.steps, report.usage.peak_memory_bytes)
    };
    let alone = outcome();
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..8).map(|_| scope.spawn(outcome)).collect();
        threads.into_iter().for_each(|thread| assert_eq!(thread.join().unwrap(), alone));
    });
}

#[test]
fn a_session_goes_on_after_a_halt() {
    on_small_stack(|| {
        let host = Host::new(SMALL);
        let first =
            host.compile(&format!("def g():\n    yield 1\n    {SPIN}\nit = g()\nkept = 5\nlist(it)"), &[]).unwrap();
        let mut machine = Machine::new(Arc::clone(&host.policy), first, host.setup());
        assert_eq!(rule_of(&machine.resume(Deadline::default()).unwrap()), Some(Rule::StepLimit));
        let mut machine = machine.then(host.compile("[kept, list(it)]", &["kept", "it"]).unwrap(), host.setup());
        assert_eq!(machine.resume(Deadline::default()).unwrap().value, Some(serde_json::json!([5, []])));
    });
}
