use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use stelp::audit::{AuditLog, History, Replay};
use stelp::{Attempt, Policy, Reply, Request, Rule, Status, Value, json};

use crate::{GATHER, calls, done, echo, rules, with_echo};

/// A log in memory that refuses any record with the word `refuses` in it.
#[derive(Clone, Default)]
struct Memory {
    text: Arc<Mutex<String>>,
    refuses: Option<&'static str>,
}

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line = str::from_utf8(bytes).unwrap();
        if self.refuses.is_some_and(|word| line.contains(word)) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        *self.text.lock().unwrap() += line;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Memory {
    fn on(&self, policy: &Policy) -> Policy {
        policy.with_audit(AuditLog::new(self.clone()))
    }

    fn text(&self) -> String {
        self.text.lock().unwrap().clone()
    }

    fn events(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["event"].clone()).collect()
    }
}

fn replay_all(log: &str) -> Vec<Replay> {
    let mut history = History::read(log.as_bytes()).unwrap();
    let runs = history.runs().to_vec();
    runs.into_iter().map(|run| history.replay(run).unwrap()).collect()
}

#[test]
fn a_call_is_logged_before_it_is_made_and_a_torn_log_still_replays() {
    let log = Memory::default();
    let mut run = log.on(&with_echo("")).start(Request::python("print(echo(1))\necho(2)")).unwrap();
    calls(&mut run);
    assert_eq!(log.events(), ["policy", "start", "allowed", "call"]);
    run.reply(0, Reply::Value(7.into())).unwrap();
    calls(&mut run);
    let replay = replay_all(&(log.text() + "{\"version\":1,\"ti")).remove(0);
    assert_eq!((replay.complete, replay.difference, replay.report.stdout.unwrap()), (false, None, "7\n".into()));
}

#[test]
fn a_replay_reproduces_chance_the_clock_sessions_and_the_order_of_replies() {
    let log = Memory::default();
    let policy = log.on(&with_echo("async = true"));
    let session = policy.session();
    let mut reports =
        vec![session.run(Request::python("import random, time\nr = random.random(), time.time()"), echo).unwrap()];
    reports.push(session.run(Request::python("print(r)"), echo).unwrap());
    reports.push(policy.check(Request::python("import os")).unwrap());
    let mut run = policy.start(Request::python(GATHER)).unwrap();
    calls(&mut run).iter().rev().for_each(|attempt| run.reply(attempt.call_id, echo(attempt)).unwrap());
    reports.push(done(&mut run));
    let replays = replay_all(&log.text());
    assert_eq!(replays.len(), reports.len());
    for (replay, report) in replays.into_iter().zip(reports) {
        assert_eq!(
            (replay.difference, replay.report.status, replay.report.stdout),
            (None, report.status, report.stdout)
        );
    }
}

#[test]
fn a_replay_notices_an_altered_reply() {
    let log = Memory::default();
    log.on(&with_echo("")).run(Request::python("print(echo(123))"), echo).unwrap();
    assert!(replay_all(&log.text().replace("{\"value\":123}", "{\"value\":124}"))[0].difference.is_some());
}

#[test]
fn a_secret_stays_out_of_the_log_wherever_it_goes() {
    let log = Memory::default();
    let policy = with_echo("[tools.log_in]\nparameters.required = ['password']\nsecret = ['password', 'token']");
    let source = "print(echo('Bearer ' + log_in('hunter2')['token']))";
    let tools = |call: &Attempt| if call.tool == "echo" { echo(call) } else { Reply::Value(json!({"token": "t0k3n"})) };
    assert_eq!(log.on(&policy).run(Request::python(source), tools).unwrap().stdout.unwrap(), "Bearer t0k3n\n");
    assert!(!log.text().contains("hunter2") && !log.text().contains("t0k3n"), "{}", log.text());

    let mut history = History::read(log.text().as_bytes()).unwrap();
    let mut logged = history.runs()[0].clone();
    assert!(logged.withheld && history.replay(logged.clone()).is_err());
    logged.request.source = source.into();
    assert_eq!(history.replay(logged).unwrap().difference, None);
}

#[test]
fn what_cannot_be_logged_does_not_happen() {
    for (word, status) in [("\"start\"", Status::Blocked), ("\"call\"", Status::Halted)] {
        let log = Memory { refuses: Some(word), ..Memory::default() };
        let report = done(&mut log.on(&with_echo("")).start(Request::python("echo(1)")).unwrap());
        assert_eq!((report.status, rules(&report)), (status, vec![Rule::InternalError]));
    }
}
