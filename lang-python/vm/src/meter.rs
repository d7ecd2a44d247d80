//! One run's account of steps, time and memory. Everything is charged before it is done.
//!
//! A step is roughly one loop iteration, call, or element visited by a builtin: 5 to 50 ns. Steps are handed out in
//! small portions of fuel, and the clock and the host's cancellation are looked at only between portions.

use std::cell::Cell;

pub use stelp_core::Stop as Limit;
use stelp_core::{Deadline, Limits};

use crate::fault::{Fault, Res};

const PORTION: u64 = 8_192;
/// How many bytes are copied, scanned or hashed for one step.
const BYTES_PER_STEP: usize = 64;
/// Allocations up to this size may overdraw the limit until the next collection, so that they all but never fail.
const SMALL_ALLOCATION: usize = 4_096;
const LEAST_BETWEEN_COLLECTIONS: usize = 1 << 20;
/// A heap may double between collections, and treble while it is smaller than this.
const SMALL_HEAP: usize = 16 << 20;

pub struct Meter {
    /// What is left of the current portion. The hot loop needs attention when it goes below zero.
    fuel: Cell<i64>,
    /// Steps handed out so far, `fuel` included.
    granted: Cell<u64>,
    next_poll: Cell<u64>,
    step_limit: u64,
    /// Bytes held: exact after a collection, and growing until the next.
    used: Cell<usize>,
    peak: Cell<usize>,
    memory_limit: usize,
    /// Bytes that may be allocated before a collection is wanted.
    credit: Cell<isize>,
    collect_constantly: bool,
    deadline: Deadline,
}

impl Meter {
    pub(crate) fn new(limits: &Limits) -> Self {
        let mut meter = Meter {
            fuel: Cell::new(0),
            granted: Cell::new(0),
            next_poll: Cell::new(0),
            step_limit: limits.steps,
            used: Cell::new(0),
            peak: Cell::new(0),
            memory_limit: usize::try_from(limits.memory_mb.saturating_mul(1 << 20))
                .map_or(isize::MAX as usize / 2, |bytes| bytes.min(isize::MAX as usize / 2)),
            credit: Cell::new(0),
            collect_constantly: false,
            deadline: Deadline::default(),
        };
        meter.settle(0);
        meter
    }

    /// Starts the account of steps afresh, for the next program.
    pub(crate) fn restart(&mut self, collect_constantly: bool) {
        let portion = PORTION.min(self.step_limit);
        self.collect_constantly = collect_constantly;
        self.fuel.set(portion as i64);
        self.granted.set(portion);
        self.next_poll.set(portion);
        self.peak.set(self.used.get());
        self.grant_credit();
    }

    pub(crate) fn set_deadline(&mut self, deadline: Deadline) {
        self.deadline = deadline;
    }

    pub(crate) fn deadline(&self) -> &Deadline {
        &self.deadline
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.fuel.get() < 0
    }

    /// Charges steps. Work that cannot be interrupted is charged whole before it starts.
    #[inline(always)]
    pub fn charge(&self, steps: usize) -> Res<()> {
        let fuel = self.fuel.get().saturating_sub_unsigned(steps as u64);
        self.fuel.set(fuel);
        if fuel < 0 { self.refuel() } else { Ok(()) }
    }

    /// Charges for one pass over this many bytes.
    #[inline(always)]
    pub fn charge_bytes(&self, bytes: usize) -> Res<()> {
        self.charge(bytes / BYTES_PER_STEP)
    }

    /// Charges steps for the hot loop, and says whether it has to stop for [`Meter::refuel`] and perhaps a collection.
    #[inline(always)]
    pub(crate) fn burn(&self, steps: u32) -> bool {
        let fuel = self.fuel.get() - i64::from(steps);
        self.fuel.set(fuel);
        fuel < 0
    }

    #[cold]
    pub(crate) fn refuel(&self) -> Res<()> {
        let steps = self.steps();
        if steps > self.step_limit {
            self.granted.set(self.step_limit);
            self.fuel.set(-1);
            return Err(Fault::Limit(Limit::Steps));
        }
        if steps >= self.next_poll.get() {
            self.poll()?;
            self.next_poll.set(steps + PORTION);
        }
        // An empty tank is how the hot loop learns that a collection is wanted.
        let portion = if self.wants_collection() { 0 } else { PORTION.min(self.step_limit - steps) };
        self.granted.set(steps + portion);
        self.fuel.set(portion as i64);
        Ok(())
    }

    /// Fails if the time is up or the host has cancelled.
    pub fn poll(&self) -> Res<()> {
        self.deadline.check().map_err(Fault::Limit)
    }

    pub fn steps(&self) -> u64 {
        self.granted.get().saturating_add_signed(self.fuel.get().saturating_neg())
    }

    /// Charges for memory that is about to be allocated, and for the steps to fill it. Nothing is ever given back:
    /// the next collection finds what is still held. So a temporary needs no more than this call.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Res<()> {
        if bytes > SMALL_ALLOCATION {
            self.ensure_room(bytes)?;
            self.charge_bytes(bytes)?;
        }
        self.overdraw(bytes)
    }

    /// Checks that this much would fit, without charging it: for work whose result is charged when it is stored.
    pub fn ensure_room(&self, bytes: usize) -> Res<()> {
        if bytes > self.memory_limit {
            Err(Fault::Limit(Limit::Memory))
        } else if bytes > SMALL_ALLOCATION && self.used.get() + bytes > self.memory_limit {
            Err(Fault::Full)
        } else {
            Ok(())
        }
    }

    /// Charges for memory that may come out of the slack above the limit.
    #[inline]
    pub(crate) fn overdraw(&self, bytes: usize) -> Res<()> {
        let used = self.used.get() + bytes;
        if used > self.memory_limit && used > self.memory_limit + self.slack() {
            return Err(Fault::Full);
        }
        self.used.set(used);
        self.press(bytes);
        Ok(())
    }

    pub(crate) fn slack(&self) -> usize {
        self.memory_limit / 8 + (1 << 19)
    }

    /// Brings the next collection nearer.
    #[inline(always)]
    pub(crate) fn press(&self, bytes: usize) {
        let credit = self.credit.get() - bytes as isize;
        self.credit.set(credit);
        if credit < 0 && self.fuel.get() > 0 {
            self.granted.set(self.steps());
            self.fuel.set(0);
        }
    }

    #[inline(always)]
    pub(crate) fn wants_collection(&self) -> bool {
        self.credit.get() < 0
    }

    /// Takes the result of a collection, and says whether it is within the limit.
    pub(crate) fn settle(&mut self, held: usize) -> bool {
        self.peak.set(self.peak_bytes());
        self.used.set(held);
        self.grant_credit();
        held <= self.memory_limit
    }

    fn grant_credit(&self) {
        let held = self.used.get();
        // Near the limit, go half-way to it, but not by so little that collecting is all that gets done.
        let room = (self.memory_limit.saturating_sub(held) / 2).max(self.memory_limit / 32);
        let credit = if self.collect_constantly {
            held / 64
        } else {
            (held + held.min(SMALL_HEAP)).max(LEAST_BETWEEN_COLLECTIONS).min(room)
        };
        self.credit.set(credit as isize);
    }

    pub(crate) fn peak_bytes(&self) -> usize {
        self.peak.get().max(self.used.get())
    }
}
