use std::sync::{Barrier, Mutex, mpsc};

use stelp::{Attempt, Outcome, Reply, Request, Rule};

use crate::{GATHER, echo, rules, stdout, with_echo};

/// A tool that does not return until the sender is dropped.
fn hanging() -> (mpsc::Sender<()>, impl Fn(&Attempt) -> Reply + Send + Sync) {
    let (release, released) = mpsc::channel();
    let released = Mutex::new(released);
    (release, move |call: &Attempt| {
        if call.arguments["x"] == "hang" {
            released.lock().unwrap().recv().unwrap_err();
        }
        echo(call)
    })
}

#[test]
fn a_hung_callback_times_out_and_the_run_goes_on() {
    let (_release, tool) = hanging();
    let policy = with_echo("timeout_ms = 20\n[tools.slow]\nparameters.required = ['x']");
    let source = "try:\n    echo('hang')\nexcept ToolTimeout:\n    print(slow('next'))";
    let report = policy.run(Request::python(source), tool).unwrap();
    assert_eq!(stdout(&report), "next\n");
    assert_eq!(report.tool_calls[0].outcome, Outcome::Timeout);
}

#[test]
fn cancelling_does_not_wait_for_a_callback() {
    let (_release, tool) = hanging();
    let run = with_echo("timeout_ms = 600_000").start(Request::python("echo('hang')")).unwrap();
    let cancel = run.cancel_token();
    let report = run.finish(move |call: &Attempt| {
        cancel.cancel();
        tool(call)
    });
    assert_eq!((rules(&report), report.tool_calls[0].outcome), (vec![Rule::Cancelled], Outcome::Unknown));
}

#[test]
fn gathered_callbacks_run_side_by_side() {
    let both = Barrier::new(2);
    let meet = move |call: &Attempt| {
        both.wait();
        echo(call)
    };
    assert_eq!(stdout(&with_echo("async = true").run(Request::python(GATHER), meet).unwrap()).len(), 4);
}

#[test]
fn retries_reach_the_callback_and_a_panic_is_a_tool_error() {
    let flaky = |call: &Attempt| match call.attempt {
        1 => Reply::Error { message: "busy".into(), retryable: true },
        _ => panic!("a bug in the host"),
    };
    let report = with_echo("retries = 5\nbackoff_ms = 1").run(Request::python("echo(1)"), flaky).unwrap();
    assert_eq!((report.error.unwrap().kind.as_str(), report.tool_calls[0].attempts), ("ToolError", 2));
}

#[test]
fn many_calls_in_a_row_all_arrive() {
    let report = with_echo("").run(Request::python("print(sum(echo(n) for n in range(1000)))"), echo).unwrap();
    assert_eq!((stdout(&report), report.tool_calls.len()), ("499500\n", 1000));
}
