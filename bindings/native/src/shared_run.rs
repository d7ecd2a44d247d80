//! A run that any thread may step, answer or cancel. Only stepping waits for the program: a reply goes into a mailbox,
//! and a cancel sets a flag, so neither blocks a UI thread or an event loop.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use stelp::{CallId, CancelToken, NotWaiting, Reply, Report, Step, Tools};

use crate::error::StelpError;
use crate::shield::shield;

pub struct SharedRun {
    state: Mutex<State>,
    /// Never held while the program or a callback runs.
    mailbox: Mutex<Mailbox>,
    cancel: CancelToken,
}

enum State {
    Fresh(stelp::Run),
    Begun(stelp::Run),
    /// `finish` has taken the run.
    Finishing,
    Done(Report),
}

#[derive(Default)]
struct Mailbox {
    unanswered: HashSet<CallId>,
    replies: Vec<(CallId, Reply)>,
    /// The thread that holds `state`, whose callbacks would wait for it for ever.
    worker: Option<ThreadId>,
}

impl SharedRun {
    pub fn new(run: stelp::Run) -> Self {
        Self { cancel: run.cancel_token(), state: Mutex::new(State::Fresh(run)), mailbox: Mutex::default() }
    }

    pub fn on_output(&self, sink: impl FnMut(&str) + Send + 'static) -> Result<(), StelpError> {
        self.with_state(|state| match state {
            State::Fresh(run) => (State::Fresh(run.on_output(sink)), Ok(())),
            other => (other, Err(StelpError::request("the run has begun, so its output can no longer be streamed"))),
        })
    }

    pub fn next(&self) -> Result<Step, StelpError> {
        self.with_state(|state| match state {
            State::Fresh(mut run) | State::Begun(mut run) => match self.step(&mut run) {
                Step::Done(report) => (State::Done(report.clone()), Ok(Step::Done(report))),
                calls => (State::Begun(run), Ok(calls)),
            },
            State::Finishing => (State::Finishing, Err(finishing())),
            State::Done(report) => (State::Done(report.clone()), Ok(Step::Done(report))),
        })
    }

    pub fn reply(&self, call: CallId, reply: Reply) -> Result<(), StelpError> {
        let mut mailbox = lock(&self.mailbox);
        if !mailbox.unanswered.remove(&call) {
            return Err(StelpError::request(NotWaiting(call)));
        }
        mailbox.replies.push((call, reply));
        Ok(())
    }

    pub fn finish(&self, tools: impl Tools) -> Result<Report, StelpError> {
        // No lock is held while the tools run, as they may call this run from their own threads.
        let taken = self.with_state(|state| match state {
            State::Fresh(_) | State::Begun(_) if self.awaits_replies() => {
                (state, Err(StelpError::request("answer the attempts that `next` handed out before `finish`")))
            }
            State::Done(report) => (State::Done(report.clone()), Ok(State::Done(report))),
            other => (State::Finishing, Ok(other)),
        })?;
        match taken {
            State::Fresh(mut run) | State::Begun(mut run) => {
                self.deliver(&mut run);
                let report = run.finish(tools);
                *lock(&self.state) = State::Done(report.clone());
                Ok(report)
            }
            State::Finishing => Err(finishing()),
            State::Done(report) => Ok(report),
        }
    }

    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    fn awaits_replies(&self) -> bool {
        !self.cancel.is_cancelled() && !lock(&self.mailbox).unanswered.is_empty()
    }

    fn step(&self, run: &mut stelp::Run) -> Step {
        loop {
            self.deliver(run);
            let step = run.next();
            let mut mailbox = lock(&self.mailbox);
            match &step {
                // What the program waits for may have come while it worked.
                Step::Calls(attempts) if attempts.is_empty() && !mailbox.replies.is_empty() => continue,
                Step::Calls(attempts) => mailbox.unanswered.extend(attempts.iter().map(|attempt| attempt.call_id)),
                Step::Done(_) => mailbox.unanswered.clear(),
            }
            return step;
        }
    }

    fn deliver(&self, run: &mut stelp::Run) {
        let replies = std::mem::take(&mut lock(&self.mailbox).replies);
        for (call, reply) in replies {
            // The mailbox took only what was asked for, so a refusal means that the run has ended since.
            let _ = run.reply(call, reply);
        }
    }

    fn with_state<T>(&self, change: impl FnOnce(State) -> (State, Result<T, StelpError>)) -> Result<T, StelpError> {
        let this_thread = Some(thread::current().id());
        if lock(&self.mailbox).worker == this_thread {
            return Err(StelpError::request("a callback of a run may answer or cancel it, but not step it"));
        }
        let mut state = lock(&self.state);
        lock(&self.mailbox).worker = this_thread;
        let outcome;
        (*state, outcome) = change(std::mem::replace(&mut state, State::Finishing));
        lock(&self.mailbox).worker = None;
        outcome
    }
}

impl Drop for SharedRun {
    fn drop(&mut self) {
        // An audit log must get the replies that were given, and then the end.
        let _ = shield(|| {
            if let State::Begun(mut run) = std::mem::replace(&mut *lock(&self.state), State::Finishing) {
                self.deliver(&mut run);
            }
            Ok(())
        });
    }
}

fn finishing() -> StelpError {
    StelpError::request("another call of `finish` has the run")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
