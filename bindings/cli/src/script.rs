//! Scripted tools, for dry runs: one reply an attempt, and the last one repeats.
//!
//! Delays pass on a virtual clock, so a scripted run is quick and always goes the same way.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Deserializer};
use stelp::{Attempt, Reply, Report, Run, Step, Tools, Value};

/// The replies of each tool, by the tool's name.
#[derive(Default, Deserialize)]
pub struct Script(HashMap<String, Lines>);

#[derive(Deserialize)]
#[serde(transparent)]
struct Lines {
    replies: Vec<Scripted>,
    #[serde(skip)]
    given: AtomicUsize,
}

#[derive(Deserialize)]
#[serde(try_from = "Written")]
struct Scripted {
    reply: Reply,
    delay_ms: u64,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    #[serde(deserialize_with = "even_null")]
    value: Option<Value>,
    error: Option<String>,
    denied: Option<String>,
    retryable: bool,
    delay_ms: u64,
}

fn even_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}

impl TryFrom<Written> for Scripted {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let reply = match (written.value, written.error, written.denied) {
            (Some(value), None, None) => Reply::Value(value),
            (None, Some(message), None) => Reply::Error { message, retryable: written.retryable },
            (None, None, Some(reason)) => Reply::Denied(reason),
            _ => return Err("a reply has one of `value`, `error` and `denied`"),
        };
        Ok(Self { reply, delay_ms: written.delay_ms })
    }
}

impl Script {
    /// Runs a program to its end.
    pub fn drive(&self, mut run: Run) -> Report {
        let (mut now, mut arrivals) = (0u64, BTreeMap::new());
        loop {
            match run.next() {
                Step::Done(report) => return report,
                Step::Calls(attempts) => arrivals.extend(attempts.iter().map(|attempt| {
                    let (took, reply) = self.answer(attempt);
                    ((now.saturating_add(attempt.delay_ms).saturating_add(took), attempt.call_id), reply)
                })),
            }
            let answered = arrivals.pop_first().is_some_and(|((at, call), reply)| {
                now = at;
                run.reply(call, reply).is_ok()
            });
            if !answered {
                run.cancel_token().cancel();
            }
        }
    }

    /// How long the attempt takes, and how it ends.
    fn answer(&self, attempt: &Attempt) -> (u64, Reply) {
        let scripted = self
            .0
            .get(&attempt.tool)
            .and_then(|lines| lines.replies.get(lines.given.fetch_add(1, Ordering::Relaxed)).or(lines.replies.last()));
        match scripted {
            Some(scripted) if scripted.delay_ms > attempt.timeout_ms => (attempt.timeout_ms, Reply::Timeout),
            Some(scripted) => (scripted.delay_ms, scripted.reply.clone()),
            None => (0, Reply::error(format!("no reply is scripted for the tool `{}`", attempt.tool))),
        }
    }
}

impl Tools for Script {
    fn call(&self, attempt: &Attempt) -> Reply {
        self.answer(attempt).1
    }
}
