//! What stops work from outside: the clock, and the host.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::Stop;

/// Asks a check or a run to stop, from any thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the work at its next look at the token. It cannot be undone.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The time left for working, and the host's token. The default never expires.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    at: Option<Instant>,
    cancel: Option<CancelToken>,
}

impl Deadline {
    pub fn after(time: Duration, cancel: Option<CancelToken>) -> Self {
        Self::since(Instant::now(), time, cancel)
    }

    pub fn since(start: Instant, time: Duration, cancel: Option<CancelToken>) -> Self {
        Self { at: start.checked_add(time), cancel }
    }

    /// Reads the clock, so call it every few thousand units of work rather than at each.
    pub fn check(&self) -> Result<(), Stop> {
        if self.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.at.is_some_and(|at| Instant::now() >= at) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
    }
}
