//! The broker carries one run's tool calls to the host and back: checks, quotas, retries and the record of it all.
//!
//! It is plain data, with no thread, timer or clock; the host does the waiting. A call that it refuses never reaches
//! the host or the report.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::{Arguments, Attempt, CallId, Outcome, Reply, Tool, ToolCall, Vetter};
use crate::wording::clip;
use crate::{Policy, Rule, Stop, Violation, json};

const MESSAGE_BYTES: usize = 8 << 10;
/// The report keeps this many calls, this much of one call's arguments, and this much of all arguments together.
const RECORDED_CALLS: CallId = 10_000;
const RECORDED_BYTES_PER_CALL: usize = 64 << 10;
const RECORDED_BYTES: usize = 2 << 20;

/// The exception that a call raises in the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
}

/// `ToolError`, `ToolTimeout` or `ToolDenied`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    Error,
    Timeout,
    Denied,
}

/// The host replied to a call that has no attempt out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotWaiting(pub CallId);

impl fmt::Display for NotWaiting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "call {} is not waiting for a reply", self.0)
    }
}

impl std::error::Error for NotWaiting {}

struct OpenCall {
    tool: Arc<Tool>,
    arguments: Arguments,
    attempts: u32,
    is_out: bool,
}

/// The tool calls of one run.
pub struct Broker {
    policy: Arc<Policy>,
    vetter: Option<Arc<dyn Vetter>>,
    made: u64,
    /// Counted only for tools with a `max_calls`.
    made_by_tool: BTreeMap<String, u64>,
    open: BTreeMap<CallId, OpenCall>,
    due: Vec<CallId>,
    settled: Vec<(CallId, Result<Value, Failure>)>,
    records: Vec<(CallId, ToolCall)>,
    recorded_bytes: usize,
}

impl Broker {
    /// Allocates nothing. Without a vetter, an argument that is guarded as code is refused.
    pub fn new(policy: Arc<Policy>, vetter: Option<Arc<dyn Vetter>>) -> Self {
        let (made_by_tool, open) = (BTreeMap::new(), BTreeMap::new());
        let (due, settled, records) = (Vec::new(), Vec::new(), Vec::new());
        Self { policy, vetter, made: 0, made_by_tool, open, due, settled, records, recorded_bytes: 0 }
    }

    /// The program calls the tool that it knows as `identifier`, with values no deeper than [`json::MAX_DEPTH`].
    /// A violation, which has no place yet, halts the run.
    pub fn call(
        &mut self,
        identifier: &str,
        positional: Vec<Value>,
        keywords: Vec<(String, Value)>,
    ) -> Result<CallId, Box<Violation>> {
        let unknown = || Box::new(Violation::new(Rule::UnknownName, format!("unknown tool `{identifier}`")));
        let tool = Arc::clone(self.policy.tools.shared(identifier).ok_or_else(unknown)?);
        let arguments = tool.check(positional, keywords, self.vetter.as_deref())?;
        self.count(&tool)?;
        let id = self.made - 1;
        self.open.insert(id, OpenCall { tool, arguments, attempts: 0, is_out: false });
        self.due.push(id);
        Ok(id)
    }

    /// The attempts that the host has not been given yet. Each is handed out once.
    pub fn take_due(&mut self) -> Vec<Attempt> {
        let hand_out = |call_id| {
            let call = self.open.get_mut(&call_id)?;
            (call.attempts, call.is_out) = (call.attempts.saturating_add(1), true);
            Some(Attempt {
                call_id,
                tool: call.tool.name.clone(),
                arguments: call.arguments.clone(),
                attempt: call.attempts,
                delay_ms: call.tool.delay_ms(call.attempts),
                timeout_ms: call.tool.timeout_ms(),
            })
        };
        self.due.drain(..).filter_map(hand_out).collect()
    }

    /// Takes the host's answer to an attempt: the call is then either settled, or due again.
    pub fn reply(&mut self, id: CallId, reply: Reply) -> Result<(), NotWaiting> {
        let call = self.open.get_mut(&id).filter(|call| call.is_out).ok_or(NotWaiting(id))?;
        let worth_retrying = match reply {
            Reply::Error { retryable, .. } => retryable,
            Reply::Timeout | Reply::Lost(_) => call.tool.is_idempotent(),
            Reply::Value(_) | Reply::Denied(_) => false,
        };
        if worth_retrying && call.attempts <= call.tool.retries() {
            call.is_out = false;
            self.due.push(id);
        } else if let Some(call) = self.open.remove(&id) {
            let is_refusal = matches!(reply, Reply::Error { .. } | Reply::Denied(_));
            let result = result(&call.tool, reply);
            let outcome = result.as_ref().err().map_or(Outcome::Ok, |failure| match failure.kind {
                FailureKind::Error => Outcome::Error,
                FailureKind::Timeout => Outcome::Timeout,
                FailureKind::Denied => Outcome::Denied,
            });
            self.record(id, call, outcome, result.is_err() && !is_refusal);
            self.settled.push((id, result));
        }
        Ok(())
    }

    /// The result of one call, once, if it has settled.
    pub fn take_result(&mut self, id: CallId) -> Option<Result<Value, Failure>> {
        let index = self.settled.iter().position(|(settled, _)| *settled == id)?;
        Some(self.settled.remove(index).1)
    }

    /// The results that have not been taken, in the order in which they settled.
    pub fn take_settled(&mut self) -> Vec<(CallId, Result<Value, Failure>)> {
        std::mem::take(&mut self.settled)
    }

    pub fn has_settled(&self) -> bool {
        !self.settled.is_empty()
    }

    /// How many calls are due or out.
    pub fn pending(&self) -> usize {
        self.open.len()
    }

    /// Ends the run, and gives the report's `tool_calls`. A call that was never handed out is not among them.
    pub fn finish(&mut self) -> Vec<ToolCall> {
        for (id, call) in std::mem::take(&mut self.open).into_iter().filter(|(_, call)| call.attempts > 0) {
            self.record(id, call, Outcome::Unknown, true);
        }
        self.records.sort_by_key(|(id, _)| *id);
        std::mem::take(&mut self.records).into_iter().map(|(_, record)| record).collect()
    }

    fn count(&mut self, tool: &Tool) -> Result<(), Box<Violation>> {
        let over_all = || Stop::ToolCalls.violation(&self.policy.limits).with_subject(&tool.identifier);
        if self.made >= self.policy.limits.tool_calls {
            return Err(Box::new(over_all()));
        }
        if let Some(most) = tool.declared.max_calls {
            let made = self.made_by_tool.entry(tool.name.clone()).or_default();
            if *made >= most {
                let message = format!("`{}` was called more often than its limit of {most}", tool.identifier);
                return Err(Box::new(Violation { message, ..over_all() }));
            }
            *made += 1;
        }
        self.made += 1;
        Ok(())
    }

    fn record(&mut self, id: CallId, call: OpenCall, outcome: Outcome, in_doubt: bool) {
        if id >= RECORDED_CALLS {
            return;
        }
        let OpenCall { tool, mut arguments, attempts, .. } = call;
        tool.redact_fields(&mut arguments, &mut drop);
        let mut room = RECORDED_BYTES_PER_CALL.min(RECORDED_BYTES.saturating_sub(self.recorded_bytes));
        arguments.retain(|name, value| {
            let mut size = json::size(value);
            if size > room {
                *value = format!("[about {size} bytes]").into();
                size = json::size(value);
            }
            // A tool that takes any keyword can be given names of any length, and any number of them.
            let fits = name.len() <= room || tool.parameters.iter().any(|parameter| parameter.name == *name);
            if fits {
                room = room.saturating_sub(name.len() + size);
                self.recorded_bytes += name.len() + size;
            }
            fits
        });
        self.records.push((id, ToolCall { tool: tool.name.clone(), arguments, attempts, outcome, in_doubt }));
    }
}

fn result(tool: &Tool, reply: Reply) -> Result<Value, Failure> {
    let fail = |kind, message: &str| Err(Failure { kind, message: clip(message, MESSAGE_BYTES).into() });
    let unusable = |why| fail(FailureKind::Error, &format!("`{}` ran, but its result {why}", tool.identifier));
    match reply {
        Reply::Value(value) if !json::nests_within(&value, json::MAX_DEPTH) => {
            unusable(format!("is nested more than {} deep", json::MAX_DEPTH))
        }
        Reply::Value(value) => match tool.result_schema.as_ref().and_then(|schema| schema.mismatch(&value, false)) {
            Some(mismatch) => unusable(format!("does not fit its schema: result{}: {}", mismatch.at, mismatch.message)),
            None => Ok(value),
        },
        Reply::Error { message, .. } | Reply::Lost(message) => fail(FailureKind::Error, &message),
        Reply::Denied(reason) => fail(FailureKind::Denied, &reason),
        Reply::Timeout => {
            fail(FailureKind::Timeout, &format!("`{}` did not answer within {} ms", tool.identifier, tool.timeout_ms()))
        }
    }
}
