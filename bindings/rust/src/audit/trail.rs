//! Writes the records of one check or run, and keeps secrets out of them.
//!
//! A field that the policy marks secret is redacted, and so is its text wherever it turns up later in the same run or
//! session, as when a token from one tool goes into a header for the next.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
use stelp_core::json::{MAX_DEPTH, nests_within};
use stelp_core::tools::{REDACTED, scrub};

use super::record::VERSION;
use super::{Action, AuditLog, Event, Finding, Record, sha256};
use crate::check::{Submission, internal_error};
use crate::{Attempt, CallId, Policy, Reply, Report, Request, Timestamp, Violation};

/// Shorter texts would match all over the log, and so give themselves away.
const SHORTEST_TRACED_SECRET: usize = 4;

type Written = Result<(), Box<Violation>>;

/// What the programs of a session share in the log.
#[derive(Clone)]
pub(crate) struct Series {
    id: u64,
    secrets: Arc<Mutex<Vec<String>>>,
}

impl Series {
    pub fn new() -> Self {
        Self { id: random(), secrets: Arc::default() }
    }

    fn remember(&self, secret: Value) {
        match secret {
            Value::String(text) if text.len() >= SHORTEST_TRACED_SECRET && text != REDACTED => {
                let mut secrets = self.secrets();
                if !secrets.contains(&text) {
                    secrets.push(text);
                }
            }
            Value::Array(items) => items.into_iter().for_each(|item| self.remember(item)),
            Value::Object(fields) => fields.into_iter().for_each(|(_, field)| self.remember(field)),
            _ => {}
        }
    }

    fn secrets(&self) -> MutexGuard<'_, Vec<String>> {
        self.secrets.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn random() -> u64 {
    RandomState::new().hash_one(Timestamp::now().unix_nanos())
}

/// The records of one check or run.
pub(crate) struct Trail {
    log: AuditLog,
    policy: Policy,
    run: String,
    in_session: bool,
    series: Series,
    pauses: u64,
    /// The tool of each attempt that is out.
    out: HashMap<CallId, String>,
}

impl Trail {
    /// A trail, if the policy has a log.
    pub fn of(policy: &Policy, session: Option<&Series>) -> Option<Self> {
        let log = policy.audit.clone()?;
        Some(Self::new(log, policy, session))
    }

    pub(super) fn new(log: AuditLog, policy: &Policy, session: Option<&Series>) -> Self {
        let (run, series) = (format!("{:016x}", random()), session.cloned().unwrap_or_else(Series::new));
        Self { log, policy: policy.clone(), run, in_session: session.is_some(), series, pauses: 0, out: HashMap::new() }
    }

    /// Fixes randomness and the clock, without which a run could not be replayed.
    pub fn pin(request: &mut Request) {
        // Tools that read JSON numbers as doubles must not round it.
        request.seed.get_or_insert_with(|| random() >> 11);
        request.now.get_or_insert_with(Timestamp::now);
    }

    pub fn start(&mut self, action: Action, submission: &Submission) -> Written {
        self.introduce_policy()?;
        let source = submission.source.text();
        let withheld = self.policy.compiled.core.tools.iter().any(|tool| !tool.declared.secret.is_empty());
        let mut request = submission.request.clone();
        if withheld {
            (request.inputs, request.stdin) = Default::default();
        } else {
            request.source = source.into();
        }
        self.write(Event::Start {
            action,
            policy_sha256: self.policy.sha256().into(),
            source_sha256: sha256(source.as_bytes()),
            session: self.in_session.then(|| format!("{:016x}", self.series.id)),
            request,
            withheld,
        })
    }

    pub fn allowed(&mut self, check: &Report) -> Written {
        self.write(Event::Allowed { violations: findings(check) })
    }

    pub fn calls(&mut self, attempts: &[Attempt]) -> Written {
        self.pauses += 1;
        for attempt in attempts {
            self.out.insert(attempt.call_id, attempt.tool.clone());
            self.write(Event::Call(self.redacted(attempt.clone())))?;
        }
        Ok(())
    }

    pub(super) fn redacted(&self, mut attempt: Attempt) -> Attempt {
        if let Some(tool) = self.policy.compiled.core.tools.named(&attempt.tool) {
            tool.redact_fields(&mut attempt.arguments, &mut |secret| self.series.remember(secret));
        }
        attempt.arguments.values_mut().for_each(|argument| scrub(argument, &self.series.secrets()));
        attempt
    }

    /// The record of a reply, if the call is out.
    pub fn reply_entry(&mut self, call_id: CallId, reply: &Reply) -> Option<Event> {
        let tool = self.policy.compiled.core.tools.named(&self.out.remove(&call_id)?)?;
        let mut reply = match reply {
            Reply::Value(value) if !nests_within(value, MAX_DEPTH) => Reply::error("the result is nested too deep"),
            other => other.clone(),
        };
        if let Reply::Value(value) = &mut reply {
            tool.redact(value, &mut |secret| self.series.remember(secret));
        }
        reply.redact(&self.series.secrets());
        Some(Event::Reply { call_id, pause: self.pauses, reply })
    }

    pub fn end(&mut self, report: &Report) -> Written {
        self.write(self.ending(report))
    }

    pub(super) fn ending(&self, report: &Report) -> Event {
        let query = report.sql.as_ref().map(|sql| &sql.text);
        let mut result = json!([report.stdout, report.value, report.value_repr, query, report.transpiled]);
        scrub(&mut result, &self.series.secrets());
        Event::End {
            status: report.status,
            violations: findings(report),
            error: report.error.as_ref().map(|error| error.kind.clone()),
            result_sha256: sha256(result.to_string().as_bytes()),
            usage: report.usage,
        }
    }

    pub fn write(&self, event: Event) -> Written {
        self.log.sink().write(&self.record(event)).map_err(unwritable)
    }

    fn record(&self, event: Event) -> Record {
        Record { version: VERSION, time: Timestamp::now(), run: self.run.clone(), event }
    }

    fn introduce_policy(&self) -> Written {
        let (sha256, mut sink) = (self.policy.sha256(), self.log.sink());
        if !sink.policies.contains(sha256) {
            let event = Event::Policy { sha256: sha256.into(), layers: json!(self.policy) };
            sink.write(&self.record(event)).map_err(unwritable)?;
            sink.policies.insert(sha256.into());
        }
        Ok(())
    }
}

fn unwritable(error: std::io::Error) -> Box<Violation> {
    internal_error(&format!("the audit log cannot be written: {error}"))
}

fn findings(report: &Report) -> Vec<Finding> {
    let finding = |violation: &Violation| Finding {
        rule: violation.rule.name().into(),
        severity: violation.severity,
        line: violation.span.map(|span| span.line),
    };
    report.violations.iter().map(finding).collect()
}
