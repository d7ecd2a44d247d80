//! Reads an audit log, and runs its programs again on their recorded replies. No tool is ever called.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead};

use serde_json::Value;

use super::record::VERSION;
use super::{Action, AuditLog, Event, Record, Series, Trail, sha256};
use crate::{Attempt, CallId, Policy, Reply, Report, Request, RequestError, Run, Session, Step};

/// The checks and runs of a log.
#[derive(Default)]
pub struct History {
    runs: Vec<LoggedRun>,
    damaged_lines: Vec<usize>,
    layers: HashMap<String, Value>,
    policies: HashMap<String, Policy>,
    sessions: HashMap<String, (Session, Series)>,
}

/// One check or run, as logged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoggedRun {
    /// The `run` of its records.
    pub id: String,
    /// The session that it was part of.
    pub session: Option<String>,
    /// Its request. If it was [`withheld`](Self::withheld), fill in the source, inputs and stdin before a replay.
    pub request: Request,
    /// The policy has secret fields, so the log holds only the hash of the source.
    pub withheld: bool,
    action: Action,
    policy_sha256: String,
    source_sha256: String,
    calls: VecDeque<Attempt>,
    replies: VecDeque<(u64, CallId, Reply)>,
    end: Option<Event>,
}

impl LoggedRun {
    /// Whether `source` is the program that was logged.
    pub fn is_of(&self, source: &str) -> bool {
        sha256(source.as_bytes()) == self.source_sha256
    }
}

/// What a replay gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The report of the replay.
    pub report: Report,
    /// The first way in which it departed from the log, if it did.
    pub difference: Option<String>,
    /// The log has the run's end. If not, the replay was cancelled where the log stops.
    pub complete: bool,
}

impl History {
    /// Reads a whole log. A line that is no record, as a killed process may leave one, is noted and skipped.
    pub fn read(log: impl BufRead) -> io::Result<Self> {
        let (mut history, mut places) = (Self::default(), HashMap::new());
        for (index, line) in log.split(b'\n').enumerate() {
            let line = line?;
            match serde_json::from_slice::<Record>(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line)) {
                Ok(record) if record.version == VERSION => history.add(record, &mut places),
                Ok(Record { version, .. }) => {
                    return Err(io::Error::other(format!("line {}: unknown audit log version {version}", index + 1)));
                }
                Err(_) if line.trim_ascii().is_empty() => {}
                Err(_) => history.damaged_lines.push(index + 1),
            }
        }
        Ok(history)
    }

    /// In the order in which they began.
    pub fn runs(&self) -> &[LoggedRun] {
        &self.runs
    }

    /// The numbers of the lines that could not be read.
    pub fn damaged_lines(&self) -> &[usize] {
        &self.damaged_lines
    }

    /// Does a logged check or run again. The programs of a session must be replayed in their order.
    pub fn replay(&mut self, mut logged: LoggedRun) -> Result<Replay, RequestError> {
        if !logged.is_of(&logged.request.source) {
            let fault = match (logged.withheld, logged.request.source.is_empty()) {
                (true, true) => "must be given: the log withholds it, as the policy has secrets",
                (true, false) => "that was given does not match the hash in the log",
                (false, _) => "does not match its hash: it was altered",
            };
            return Err(RequestError::new(format!("the source of run {} {fault}", logged.id)));
        }
        let policy = self.policy(&logged.policy_sha256)?;
        let session = logged
            .session
            .clone()
            .map(|id| self.sessions.entry(id).or_insert_with(|| (policy.session(), Series::new())).clone());
        // What the replay does is redacted as the log was, so that the two compare.
        let trail = Trail::new(AuditLog::new(io::sink()), &policy, session.as_ref().map(|(_, series)| series));
        let request = std::mem::take(&mut logged.request);
        let (report, difference) = match (logged.action, session) {
            (Action::Check, _) => (policy.check(request)?, None),
            (Action::Transpile, _) => (policy.transpile(request)?, None),
            (Action::Run, Some((session, _))) => drive(session.start(request)?, &mut logged, &trail),
            (Action::Run, None) => drive(policy.start(request)?, &mut logged, &trail),
        };
        let difference = difference.or_else(|| compare_ends(logged.end.as_ref()?, &trail.ending(&report)));
        Ok(Replay { report, difference, complete: logged.end.is_some() })
    }

    fn add(&mut self, record: Record, places: &mut HashMap<String, usize>) {
        let run = places.get(&record.run).map(|&place| &mut self.runs[place]);
        match (record.event, run) {
            (Event::Policy { sha256, layers }, _) => {
                self.layers.insert(sha256, layers);
            }
            (Event::Start { action, policy_sha256, source_sha256, session, request, withheld }, _) => {
                places.insert(record.run.clone(), self.runs.len());
                let (id, calls, replies) = (record.run, VecDeque::new(), VecDeque::new());
                let end = None;
                self.runs.push(LoggedRun {
                    id,
                    session,
                    request,
                    withheld,
                    action,
                    policy_sha256,
                    source_sha256,
                    calls,
                    replies,
                    end,
                });
            }
            (Event::Call(attempt), Some(run)) => run.calls.push_back(attempt),
            (Event::Reply { call_id, pause, reply }, Some(run)) => run.replies.push_back((pause, call_id, reply)),
            (end @ Event::End { .. }, Some(run)) => run.end = Some(end),
            _ => {}
        }
    }

    fn policy(&mut self, sha256: &str) -> Result<Policy, RequestError> {
        if let Some(policy) = self.policies.get(sha256) {
            return Ok(policy.clone());
        }
        let fault = |what: &str| RequestError::new(format!("the policy {sha256} {what}"));
        let layers = self.layers.get(sha256).ok_or_else(|| fault("is not in the log"))?;
        // Of the layers as logged: a later release may write the same policy with more fields.
        if super::sha256(layers.to_string().as_bytes()) != sha256 {
            return Err(fault("does not match its hash"));
        }
        let policy: Policy =
            serde_json::from_value(layers.clone()).map_err(|error| fault(&format!("is not valid: {error}")))?;
        self.policies.insert(sha256.into(), policy.clone());
        Ok(policy)
    }
}

fn drive(mut run: Run, logged: &mut LoggedRun, trail: &Trail) -> (Report, Option<String>) {
    let mut difference = None;
    loop {
        let attempts = match run.next() {
            Step::Calls(attempts) => attempts,
            Step::Done(report) => {
                let unmade = || Some(format!("the log has a further call of `{}`", logged.calls.front()?.tool));
                return (report, difference.or_else(unmade));
            }
        };
        let departs = |attempt: Attempt| match (logged.calls.pop_front(), trail.redacted(attempt)) {
            (Some(expected), made) if expected == made => None,
            (None, _) if logged.end.is_none() => None,
            (_, made) => Some(format!("call {} of `{}` is not the one in the log", made.call_id, made.tool)),
        };
        difference = attempts.into_iter().find_map(departs);
        let pause = logged.replies.front().map(|(pause, ..)| *pause).filter(|_| difference.is_none());
        while let Some((_, call, reply)) = logged.replies.pop_front_if(|(at, ..)| Some(*at) == pause) {
            if let Err(error) = run.reply(call, reply) {
                difference = Some(error.to_string());
            }
        }
        if pause.is_none() || difference.is_some() {
            run.cancel_token().cancel();
        }
    }
}

fn compare_ends(logged: &Event, replayed: &Event) -> Option<String> {
    let (logged, replayed) = (serde_json::json!(logged), serde_json::json!(replayed));
    let key =
        ["status", "violations", "error", "result_sha256"].into_iter().find(|key| logged[key] != replayed[key])?;
    Some(match key {
        "result_sha256" => "the output or the value is not the one in the log".into(),
        _ => format!("`{key}` is {}, but the log has {}", replayed[key], logged[key]),
    })
}
