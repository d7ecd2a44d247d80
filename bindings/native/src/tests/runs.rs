//! A run that is used from several threads, and from its own callbacks.

use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use stelp::{Value, json};

use super::parsed;
use crate::interface::{Policy, Run, replay};

const ECHO: &str = "[tools.echo]\nasync = true\nparameters = { type = 'object', properties = { x = {} } }";

fn start(source: &str) -> Arc<Run> {
    Policy::parse(ECHO.into()).unwrap().start(json!({"source": source}).to_string()).unwrap()
}

fn next(run: &Run) -> Value {
    parsed(&run.next().unwrap())
}

fn value(of: impl Into<Value>) -> String {
    json!({"value": of.into()}).to_string()
}

#[test]
fn a_reply_neither_waits_for_a_working_run_nor_is_missed_by_it() {
    let run = start("import asyncio\nasync def a():\n    print(await echo(1))\nawait asyncio.gather(a(), echo(2))");
    let ((printing, printed), (replying, replied)) = (mpsc::channel(), mpsc::channel::<()>());
    let replied = Mutex::new(replied);
    let hold = move |_: String| {
        let _ = printing.send(());
        let _ = replied.lock().unwrap().recv();
    };
    run.on_output(Box::new(hold)).unwrap();
    let calls = next(&run)["calls"].clone();
    let id_of = |x: u64| {
        let call = calls.as_array().unwrap().iter().find(|call| call["arguments"]["x"] == x);
        call.unwrap()["call_id"].as_u64().unwrap()
    };
    run.reply(id_of(1), value("one")).unwrap();
    thread::scope(|scope| {
        let working = scope.spawn(|| next(&run));
        printed.recv().unwrap();
        run.reply(id_of(2), value("two")).unwrap();
        drop(replying);
        assert_eq!(working.join().unwrap()["done"]["value"], json!([null, "two"]));
    });
}

#[test]
fn many_threads_may_answer_and_step_one_run() {
    let run = start("import asyncio\nawait asyncio.gather(*[echo(i) for i in range(16)])");
    let calls = next(&run)["calls"].clone();
    thread::scope(|scope| {
        for call in calls.as_array().unwrap() {
            let run = &run;
            scope.spawn(move || {
                run.resume(call["call_id"].as_u64().unwrap(), value(call["arguments"]["x"].clone())).unwrap()
            });
        }
    });
    assert_eq!(next(&run)["done"]["value"], json!((0..16).collect::<Vec<_>>()));
}

#[test]
fn a_bad_reply_leaves_the_call_open_and_a_second_one_is_refused() {
    let run = start("await echo(1)");
    assert!(run.reply(0, value(1)).is_err());
    next(&run);
    assert!(run.reply(0, r#"{"valu": 1}"#.into()).unwrap_err().to_string().contains("unknown variant `valu`"));
    assert!(run.finish(None).unwrap_err().to_string().contains("answer the attempts"));
    run.reply(0, value(5)).unwrap();
    assert!(run.reply(0, value(6)).is_err());
    let report = parsed(&run.finish(None).unwrap());
    assert_eq!(report["value"], 5);
    assert_eq!(next(&run)["done"], report);
}

#[test]
fn finish_goes_on_where_next_stopped() {
    let run = start("await echo(1) + await echo(2)");
    next(&run);
    run.reply(0, value(10)).unwrap();
    let tools = |attempt: Value| Ok(value(attempt["arguments"]["x"].clone()));
    assert_eq!(parsed(&run.finish(Some(Box::new(tools))).unwrap())["value"], 12);
}

#[test]
fn a_callback_that_steps_its_own_run_gets_an_error_and_no_deadlock() {
    for finishing in [false, true] {
        let (run, (sender, errors)) = (start("print(1)"), mpsc::channel());
        let same = Arc::downgrade(&run);
        let step = move |_: String| sender.send(same.upgrade().unwrap().next().is_err()).unwrap();
        run.on_output(Box::new(step)).unwrap();
        let ended = if finishing { run.finish(None) } else { run.next() };
        assert!(ended.unwrap().contains("completed") && errors.recv().unwrap());
    }
}

#[test]
fn a_released_run_logs_its_replies_and_its_end() {
    let (sender, lines) = mpsc::channel();
    let policy =
        Policy::parse(ECHO.into()).unwrap().with_audit(Box::new(move |line| sender.send(line).unwrap())).unwrap();
    let run = policy.start(json!({"source": "await echo(1)"}).to_string()).unwrap();
    next(&run);
    run.reply(0, value(1)).unwrap();
    drop(run);
    let events: Vec<Value> = lines.try_iter().map(|line| parsed(&line)["event"].clone()).collect();
    assert_eq!(events, ["policy", "start", "allowed", "call", "reply", "end"]);
}

#[test]
fn withheld_programs_are_replayed_with_their_requests_in_order() {
    let (sender, lines) = mpsc::channel();
    let policy = Policy::parse("[tools.log_in]\nsecret = ['token']".into()).unwrap();
    let policy = policy.with_audit(Box::new(move |line| sender.send(line).unwrap())).unwrap();
    let requests = [1, 2].map(|n| json!({"source": "n * 2", "inputs": {"n": n}}));
    requests.iter().for_each(|request| drop(policy.run(request.to_string()).unwrap()));
    let log: String = lines.try_iter().chain(["{\"torn".into()]).collect();

    let without = parsed(&replay(log.clone(), None).unwrap());
    assert!(without["runs"][0]["error"].as_str().unwrap().contains("withholds"));
    assert_eq!(without["damaged_lines"], json!([log.lines().count()]));
    let with = parsed(&replay(log, Some(json!(requests).to_string())).unwrap());
    for (run, value) in [(&with["runs"][0], 2), (&with["runs"][1], 4)] {
        assert_eq!((&run["report"]["value"], &run["difference"]), (&json!(value), &Value::Null));
    }
}
