use std::sync::mpsc;

use stelp::{Language, NoTools, Outcome, Overrides, Policy, Reply, Request, Rule, Status, json};

use crate::{GATHER, calls, done, echo, rules, stdout, with_echo};

#[test]
fn a_run_pauses_inside_a_lookup_a_sort_key_and_a_generator() {
    let source = "class Key:
    def __hash__(self): return 1
    def __eq__(self, other): return echo(True)
print({Key(): 'found'}[Key()], sorted([1, 2], key=lambda n: echo(-n)), any(echo(n) for n in range(9)))";
    let mut run = with_echo("").start(Request::python(source)).unwrap();
    for expected in [json!(true), json!(-1), json!(-2), json!(0), json!(1)] {
        let attempt = calls(&mut run).remove(0);
        assert_eq!(attempt.arguments["x"], expected);
        assert!(calls(&mut run).is_empty());
        run.reply(attempt.call_id, echo(&attempt)).unwrap();
    }
    let report = done(&mut run);
    assert_eq!(stdout(&report), "found [2, 1] True\n");
    assert_eq!(done(&mut run), report);
    assert!(run.reply(0, Reply::Timeout).is_err());
}

#[test]
fn async_calls_are_out_at_once_and_answered_in_any_order() {
    let mut run = with_echo("async = true").start(Request::python(GATHER)).unwrap();
    let attempts = calls(&mut run);
    assert_eq!(attempts.len(), 2);
    run.reply(attempts[1].call_id, echo(&attempts[1])).unwrap();
    assert!(calls(&mut run).is_empty());
    run.reply(attempts[0].call_id, echo(&attempts[0])).unwrap();
    assert_eq!(stdout(&done(&mut run)), "b\na\n");
}

#[test]
fn a_refused_program_calls_nothing() {
    let report = done(&mut with_echo("").start(Request::python("echo(1)\nimport os\nehco(2)")).unwrap());
    assert_eq!((report.status, rules(&report)), (Status::Blocked, vec![Rule::ImportNotAllowed, Rule::UnknownName]));
    assert!(report.tool_calls.is_empty() && report.feedback.contains("did you mean `echo`?"));
}

#[test]
fn a_guard_judges_the_real_value_and_cannot_be_caught() {
    let source = "echo('/data/a')\ntry:\n    echo('/data/' + '.' * 2)\nfinally:\n    print('no')";
    let report = with_echo("guards.x.path_under = '/data'").run(Request::python(source), echo).unwrap();
    assert_eq!((report.status, rules(&report)), (Status::Halted, vec![Rule::ToolArgumentsInvalid]));
    assert_eq!((report.tool_calls.len(), report.violations[0].span.unwrap().line), (1, 3));
    assert_eq!(report.stdout.unwrap(), "");
}

#[test]
fn cancelling_a_paused_run_keeps_its_output_and_calls() {
    let mut run = with_echo("").start(Request::python("print('a')\necho(1)")).unwrap();
    calls(&mut run);
    run.cancel_token().cancel();
    let report = done(&mut run);
    assert_eq!((report.status, rules(&report)), (Status::Halted, vec![Rule::Cancelled]));
    assert_eq!((report.stdout.unwrap().as_str(), report.tool_calls[0].outcome), ("a\n", Outcome::Unknown));
}

#[test]
fn output_arrives_while_the_program_works_and_another_thread_can_stop_it() {
    let policy = Policy::parse("limits = { steps = 1_000_000_000_000, timeout_ms = 600_000 }").unwrap();
    let (sender, printed) = mpsc::channel();
    let run = policy.start(Request::python("print('up')\nn = 1\nwhile n:\n    pass")).unwrap();
    let run = run.on_output(move |text| drop(sender.send(text.to_owned())));
    let cancel = run.cancel_token();
    let worker = std::thread::spawn(|| run.finish(NoTools));
    assert!(printed.recv().unwrap().starts_with("up"));
    cancel.cancel();
    assert_eq!(rules(&worker.join().unwrap()), [Rule::Cancelled]);
}

#[test]
fn a_prepared_program_runs_on_many_threads_with_other_inputs() {
    let prepared = Policy::standard().prepare(Request::python("n * 2").input("n", 0)).unwrap();
    std::thread::scope(|scope| {
        for n in 0..4 {
            let prepared = &prepared;
            scope.spawn(move || {
                assert_eq!(
                    prepared.run(Overrides::default().input("n", n), NoTools).unwrap().value,
                    Some(json!(n * 2))
                );
            });
        }
    });
    assert!(prepared.start(Overrides::default().input("m", 1)).is_err());
    let refused = Policy::standard().prepare(Request::python("import os")).unwrap();
    assert_eq!(refused.run(Overrides::default(), NoTools).unwrap().status, Status::Blocked);
}

#[test]
fn a_failure_has_its_line_and_on_request_the_variables() {
    let mut request = Request::python("```python\ntotal = 3\n{}['a']\n```");
    request.variables = true;
    let report = Policy::standard().run(request, NoTools).unwrap();
    assert_eq!(report.error.as_ref().unwrap().span.unwrap().line, 3);
    assert!(report.feedback.contains("Line 3: KeyError: 'a'") && report.feedback.contains("total = 3"));
}

#[test]
fn an_exception_has_a_weakness_where_one_fits() {
    for (source, cwe) in [("1 / 0", &[369][..]), ("[].sort().x", &[476]), ("{}[1]", &[])] {
        let report = Policy::standard().run(Request::python(source), NoTools).unwrap();
        assert!(report.feedback.contains("Help: "));
        assert_eq!(report.error.unwrap().cwe, cwe);
    }
}

#[test]
fn seed_and_clock_come_from_the_request() {
    let request =
        json!({"source": "import random, time\nrandom.random(), time.time()", "seed": 1, "now": "1970-01-02"});
    let value =
        || Policy::standard().run(serde_json::from_value(request.clone()).unwrap(), NoTools).unwrap().value.unwrap();
    assert_eq!(value(), value());
    assert_eq!(value()[1], json!(86_400.0));
}

#[test]
fn misuse_is_an_error_and_not_a_report() {
    let policy = Policy::standard();
    assert!(policy.start(Request::new(Language::Sql, "SELECT 1")).is_err());
    let deep = (0..200).fold(json!(1), |inner, _| json!([inner]));
    assert!(policy.check(Request::python("x").input("x", deep)).is_err());
}

#[cfg(feature = "sql")]
#[test]
fn sql_passed_to_a_tool_is_checked_and_filtered_by_the_host_s_inputs() {
    let policy = with_echo(
        "guards.x.language = 'sql'\n[sql]\nschema.orders = ['id', 'tenant']\nrow_filters.orders = 'tenant = :tenant'",
    );
    let run = |source: &str| policy.run(Request::python(source).input("tenant", 41), echo).unwrap();
    let sent = run("tenant = 42\nprint(echo('SELECT id FROM orders'))");
    let guarded = r#"(SELECT orders."id" FROM orders WHERE (orders."tenant" = 41) OFFSET 0) AS orders"#;
    assert_eq!(stdout(&sent), format!("SELECT id FROM {guarded}\n"));
    assert_eq!(run("echo('DELETE FROM orders')").status, Status::Blocked);
    let late = run("verb = 'DELETE'\necho(verb + ' FROM orders WHERE id = 1')");
    assert_eq!((late.status, rules(&late)), (Status::Halted, vec![Rule::StatementNotAllowed]));
    assert!(late.tool_calls.is_empty());
}

#[test]
fn feedback_names_a_forgotten_await_and_clashing_keys() {
    for (more, source, words) in [
        ("async = true", "echo({})['a']", "`await` it"),
        ("", "async def f(): ...\nf() + 1", "`await` it"),
        ("", "key = 1\necho({key: 'a', '1': 'b'})", "two keys that are both '1'"),
    ] {
        let report = with_echo(more).run(Request::python(source), echo).unwrap();
        assert!(report.feedback.contains(words), "{}", report.feedback);
    }
}
