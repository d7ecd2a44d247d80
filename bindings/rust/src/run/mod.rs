//! A run, step by step. It has no thread or timer: it works inside `next`, and is plain data between calls.

mod callbacks;

use std::time::{Duration, Instant};

use serde::Serialize;
use stelp_core::tools::Broker;
use stelp_core::{CancelToken, Deadline, Report, Status, Stop, Violation};

pub use self::callbacks::{NoTools, Tools};
use crate::audit::{Action, Trail};
use crate::check::{Inspection, Submission, Verdict, conclude, internal_error, shielded};
use crate::languages::{Execution, Launch};
use crate::session::Lease;
use crate::{Attempt, CallId, NotWaiting, Policy, Reply, Request, RequestError};

pub(crate) type OutputSink = Box<dyn FnMut(&str) + Send>;

/// Where a run has got to.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(clippy::large_enum_variant, reason = "a step is matched at once, and a box would be in every host's way")]
pub enum Step {
    /// The program is over.
    Done(Report),
    /// The program waits for tools. These are the attempts not handed out before, so there may be none.
    Calls(Vec<Attempt>),
}

/// A program that is checked and run as the host calls [`next`](Self::next) and [`reply`](Self::reply).
///
/// Dropping a run that is not done cancels it.
pub struct Run {
    policy: Policy,
    submission: Submission,
    state: State,
    cancel: CancelToken,
    output: Option<OutputSink>,
    warnings: Vec<Violation>,
    worked: Duration,
    trail: Option<Trail>,
    lease: Option<Lease>,
}

enum State {
    /// With the verdict, if the program was prepared.
    Ready(Option<Box<Verdict>>),
    Running(Box<dyn Execution>),
    /// With the report, if the host may ask for it again.
    Done(Option<Box<Report>>),
}

impl Policy {
    /// A run that has done nothing yet: even the check is part of its first [`next`](Run::next).
    pub fn start(&self, request: Request) -> Result<Run, RequestError> {
        Ok(Run::new(self.clone(), self.runnable(request)?, None, None))
    }

    /// Checks a program and, if it is allowed, runs it to its end. See [`Run::finish`] for how tools are called.
    pub fn run(&self, request: Request, tools: impl Tools) -> Result<Report, RequestError> {
        Ok(self.start(request)?.finish(tools))
    }

    pub(crate) fn runnable(&self, request: Request) -> Result<Submission, RequestError> {
        self.compiled.language(request.language)?.0.can_run(&request)?;
        Submission::new(request)
    }
}

impl Run {
    pub(crate) fn new(policy: Policy, submission: Submission, verdict: Option<Verdict>, lease: Option<Lease>) -> Self {
        Self {
            trail: Trail::of(&policy, lease.as_ref().map(|lease| &lease.series)),
            policy,
            submission,
            state: State::Ready(verdict.map(Box::new)),
            cancel: CancelToken::new(),
            output: None,
            warnings: Vec::new(),
            worked: Duration::ZERO,
            lease,
        }
    }

    /// Has `sink` called with the program's output as it is printed. Set it before the first `next`.
    #[must_use]
    pub fn on_output(mut self, sink: impl FnMut(&str) + Send + 'static) -> Self {
        self.output = Some(Box::new(sink));
        self
    }

    /// Makes the run heed a token of the host's, in place of its own.
    #[must_use]
    pub fn cancelled_by(mut self, token: CancelToken) -> Self {
        self.cancel = token;
        self
    }

    /// Cancels this run from any thread, while it works or while it waits.
    pub fn cancel_token(&self) -> CancelToken {
        self.cancel.clone()
    }

    /// Works until the program is over or waits for tools. Once it is over, this gives the same report again.
    #[expect(clippy::should_implement_trait, reason = "it never runs dry, and needs replies between its steps")]
    pub fn next(&mut self) -> Step {
        let step = self.advance();
        if let Step::Done(report) = &step {
            self.state = State::Done(Some(Box::new(report.clone())));
        }
        step
    }

    /// Answers an attempt. Retries come out of the next [`next`](Self::next).
    pub fn reply(&mut self, call: CallId, reply: Reply) -> Result<(), NotWaiting> {
        let State::Running(execution) = &mut self.state else { return Err(NotWaiting(call)) };
        let entry = self.trail.as_mut().and_then(|trail| trail.reply_entry(call, &reply));
        let mut outcome = shielded(|| execution.reply(call, reply));
        if let (Ok(Ok(())), Some(trail), Some(entry)) = (&outcome, &mut self.trail, entry) {
            outcome = trail.write(entry).map(Ok);
        }
        outcome.unwrap_or_else(|violation| {
            let report = self.halt(*violation);
            self.state = State::Done(Some(Box::new(self.end(report))));
            Ok(())
        })
    }

    /// [`next`](Self::next), for a caller that will not ask for the report twice.
    fn advance(&mut self) -> Step {
        if let State::Done(report) = &mut self.state {
            let lost = || Report::checked(self.submission.request.language, vec![*internal_error("the run is over")]);
            return Step::Done(report.take().map_or_else(lost, |report| *report));
        }
        let started = Instant::now();
        let step = self.work(started).unwrap_or_else(|violation| Step::Done(self.halt(*violation)));
        self.worked += started.elapsed();
        match step {
            Step::Done(report) => Step::Done(self.end(report)),
            calls => calls,
        }
    }

    fn work(&mut self, started: Instant) -> Result<Step, Box<Violation>> {
        if let State::Ready(verdict) = &mut self.state {
            let verdict = verdict.take();
            if let Some(refusal) = self.launch(verdict)? {
                return Ok(Step::Done(refusal));
            }
        }
        let State::Running(execution) = &mut self.state else { return Err(internal_error("nothing to run")) };
        let limits = self.policy.limits();
        if self.cancel.is_cancelled() {
            return Err(Box::new(Stop::Cancelled.violation(limits)));
        }
        let deadline =
            Deadline::since(started, limits.timeout().saturating_sub(self.worked), Some(self.cancel.clone()));
        let step = shielded(|| execution.resume(deadline))?;
        if let (Step::Calls(attempts), Some(trail)) = (&step, &mut self.trail) {
            trail.calls(attempts)?;
        }
        Ok(step)
    }

    /// Checks the program unless that is done, and starts it. Gives the report if it is refused.
    fn launch(&mut self, verdict: Option<Box<Verdict>>) -> Result<Option<Report>, Box<Violation>> {
        if let Some(trail) = &mut self.trail {
            Trail::pin(&mut self.submission.request);
            trail.start(Action::Run, &self.submission)?;
        }
        let compiled = &self.policy.compiled;
        let (report, program) = match verdict {
            Some(verdict) => *verdict,
            None => {
                let previous = self.lease.as_ref().and_then(|lease| lease.state.as_ref());
                let known = shielded(|| previous.map(|state| state.global_names()))?.unwrap_or_default();
                let how = Inspection { action: Action::Run, cancel: Some(self.cancel.clone()), known: &known };
                compiled.inspect(&self.submission, how).map_err(|error| internal_error(&error.to_string()))?
            }
        };
        let Some(program) = program else { return Ok(Some(report)) };
        self.trail.iter_mut().try_for_each(|trail| trail.allowed(&report))?;
        self.warnings = report.violations;
        let language = self.submission.request.language;
        let request = std::mem::replace(&mut self.submission.request, Request::new(language, ""));
        let launch = Launch {
            broker: Broker::new(compiled.core.clone(), compiled.vetter(&request.inputs)),
            request,
            output: self.output.take(),
            previous: self.lease.as_mut().and_then(|lease| lease.state.take()),
            in_session: self.lease.is_some(),
        };
        self.state = State::Running(shielded(|| program.start(launch))?);
        Ok(None)
    }

    /// Ends a run that nobody will answer.
    fn abandon(&mut self) -> Report {
        let report = self.halt(Stop::Cancelled.violation(self.policy.limits()));
        self.end(report)
    }

    /// The report of a run that is stopped from outside.
    fn halt(&mut self, violation: Violation) -> Report {
        let language = self.submission.request.language;
        let State::Running(execution) = &mut self.state else { return Report::checked(language, vec![violation]) };
        shielded(|| execution.halt(violation.clone())).unwrap_or_else(|second| {
            let mut report = Report::new(language, Status::Halted);
            report.violations = vec![violation, *second];
            report
        })
    }

    fn end(&mut self, mut report: Report) -> Report {
        let faulty = report.violations.iter().any(|violation| violation.rule == stelp_core::Rule::InternalError);
        // A check that the host cut short has not refused anything.
        if report.violations.iter().any(|violation| violation.rule == Stop::Cancelled.rule()) {
            report.status = Status::Halted;
        }
        report.violations.append(&mut self.warnings);
        conclude(&mut report, &self.submission.source, self.worked);
        if let Some(Err(mut unlogged)) = self.trail.as_mut().map(|trail| trail.end(&report)) {
            // What has run cannot be taken back, so the status stands.
            unlogged.severity = stelp_core::Severity::Warning;
            report.violations.push(*unlogged);
        }
        // After a fault of our own the variables cannot be trusted, so the session starts afresh.
        if let (State::Running(execution), Some(mut lease)) =
            (std::mem::replace(&mut self.state, State::Done(None)), self.lease.take())
        {
            lease.state = (!faulty).then_some(execution);
        }
        report
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        // Only a session or a log would notice.
        if matches!(self.state, State::Running(_)) && (self.lease.is_some() || self.trail.is_some()) {
            self.abandon();
        }
    }
}
