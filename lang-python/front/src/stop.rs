//! Asks the caller whether to stop, often enough to stop within milliseconds and seldom enough to cost nothing.

use crate::error::{Parsed, interrupted};

const STEPS_BETWEEN_POLLS: u32 = 4096;

#[derive(Clone, Copy)]
pub(crate) struct Stop<'a> {
    should_stop: &'a dyn Fn() -> bool,
    steps: u32,
}

impl<'a> Stop<'a> {
    pub fn new(should_stop: &'a dyn Fn() -> bool) -> Self {
        Self { should_stop, steps: 0 }
    }

    /// Counts one small piece of work.
    #[inline]
    pub fn step(&mut self) -> Parsed<()> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_BETWEEN_POLLS) { self.poll() } else { Ok(()) }
    }

    pub fn poll(&self) -> Parsed<()> {
        if (self.should_stop)() { interrupted() } else { Ok(()) }
    }
}
