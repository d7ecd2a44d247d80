//! A session: programs that share their global variables, as the cells of a notebook do.

use std::sync::{Arc, Mutex, PoisonError};

use crate::audit::Series;
use crate::languages::Execution;
use crate::{Backend, Policy, Report, Request, RequestError, Run, Tools};

/// Keeps variables, functions and classes from one program to the next. Clones are the same session.
///
/// A program that is refused changes nothing. One that fails or is halted leaves what it had done by then. Each
/// program has the policy's limits to itself, but for memory, which counts all that the session holds.
#[derive(Clone)]
pub struct Session {
    policy: Policy,
    slot: Arc<Mutex<Slot>>,
    series: Series,
}

#[derive(Default)]
struct Slot {
    busy: bool,
    /// That of the programs which left `state`.
    backend: Backend,
    state: Option<Box<dyn Execution>>,
}

/// A run's hold on its session. Dropping it hands the state back.
pub(crate) struct Lease {
    slot: Arc<Mutex<Slot>>,
    pub state: Option<Box<dyn Execution>>,
    pub series: Series,
}

impl Policy {
    /// A new session, with no variables.
    pub fn session(&self) -> Session {
        Session { policy: self.clone(), slot: Arc::default(), series: Series::new() }
    }
}

impl Session {
    /// As [`Policy::start`]. A session runs one program at a time.
    pub fn start(&self, request: Request) -> Result<Run, RequestError> {
        let submission = self.policy.runnable(request)?;
        let mut slot = self.slot.lock().unwrap_or_else(PoisonError::into_inner);
        if slot.busy {
            return Err(RequestError::new("the session is still running another program"));
        } else if slot.state.is_some() && slot.backend != submission.request.backend {
            return Err(RequestError::new("the session's variables are on another backend"));
        }
        (slot.busy, slot.backend) = (true, submission.request.backend);
        let lease = Lease { slot: Arc::clone(&self.slot), state: slot.state.take(), series: self.series.clone() };
        Ok(Run::new(self.policy.clone(), submission, None, Some(lease)))
    }

    /// As [`Policy::run`].
    pub fn run(&self, request: Request, tools: impl Tools) -> Result<Report, RequestError> {
        Ok(self.start(request)?.finish(tools))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut slot = self.slot.lock().unwrap_or_else(PoisonError::into_inner);
        (slot.busy, slot.state) = (false, self.state.take());
    }
}
