//! The clocks. Sleeping only moves them on, so it never blocks the host's thread.

use std::time::{Duration, SystemTime};

/// What a step counts as, so that the monotonic clock moves with the work and yet runs repeat exactly.
const NANOS_PER_STEP: u64 = 20;
/// A fixed wall clock moves in whole ticks, so a short program reads exactly the time that the host gave.
const NANOS_PER_TICK: u64 = 1_000_000;

#[derive(Default)]
pub(crate) struct Clock {
    /// The time at which the run starts, in nanoseconds since 1970, if the host has fixed it.
    pub fixed: Option<i128>,
    slept: u64,
    /// The monotonic time that is not this run's steps or sleep: waits for tools, and a session's earlier runs.
    elsewhere: u64,
}

impl Clock {
    /// Starts a session's next run.
    pub fn restart(&mut self, fixed: Option<i128>, steps: u64) {
        *self = Clock { fixed, slept: 0, elsewhere: self.monotonic(steps) };
    }

    pub fn now(&self, steps: u64) -> i128 {
        let start = match self.fixed {
            Some(start) => start + i128::from(steps.saturating_mul(NANOS_PER_STEP) / NANOS_PER_TICK * NANOS_PER_TICK),
            None => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as i128,
        };
        start + i128::from(self.slept)
    }

    pub fn monotonic(&self, steps: u64) -> u64 {
        steps.saturating_mul(NANOS_PER_STEP).saturating_add(self.slept).saturating_add(self.elsewhere)
    }

    pub fn sleep(&mut self, seconds: f64) {
        self.slept = self.slept.saturating_add((seconds * 1e9).ceil() as u64);
    }

    /// Counts a wait for tools, unless the host wants the run to repeat exactly.
    pub fn waited(&mut self, time: Duration) {
        if self.fixed.is_none() {
            self.elsewhere = self.elsewhere.saturating_add(time.as_nanos() as u64);
        }
    }
}
