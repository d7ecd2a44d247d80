//! Runs a program from one position. A failed attempt undoes all that it did, so the next needs no reset.

use super::{Budget, Subject, UNSET, WINDOW, span};
use crate::class::Class;
use crate::program::{Guard, Op, Pc, Program, Slot};
use crate::syntax::{Count, Greed, UNBOUNDED};

/// Work is counted in instructions, and paid for in batches.
const WORK_PER_STEP: usize = 2;
const BYTES_PER_WORK: usize = 4;
const BATCH: usize = 1024;

/// What to do when a path fails.
#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    Resume {
        pc: Pc,
        at: usize,
    },
    /// Gives back the end of the greedy `Run` at `pc`, which stops at `at` and may shrink to `floor`.
    Shrink {
        pc: Pc,
        at: usize,
        floor: usize,
    },
    /// Extends the lazy `Run` at `pc`, which stops at `at` and may take `room` more characters.
    Grow {
        pc: Pc,
        at: usize,
        room: usize,
    },
    Restore {
        slot: Slot,
        value: usize,
    },
    Reopen {
        slot: Slot,
        value: usize,
        last_group: usize,
    },
}

pub(super) struct Attempt<'a, B> {
    pub program: &'a Program,
    pub subject: Subject<'a>,
    pub slots: &'a mut [usize],
    pub choices: &'a mut Vec<Choice>,
    pub earliest_end: usize,
    pub budget: &'a mut B,
    /// Not yet paid for.
    pub work: usize,
}

impl<'a, B: Budget> Attempt<'a, B> {
    pub fn settle(&mut self) -> Result<(), B::Exhausted> {
        self.budget.spend((std::mem::take(&mut self.work) / WORK_PER_STEP) as u64)
    }

    #[inline]
    fn worked(&mut self, work: usize) -> Result<(), B::Exhausted> {
        self.work += work;
        if self.work < BATCH { Ok(()) } else { self.settle() }
    }

    #[inline]
    pub fn scanned(&mut self, bytes: usize) -> Result<(), B::Exhausted> {
        self.worked(bytes / BYTES_PER_WORK)
    }

    #[inline]
    fn push(&mut self, choice: Choice) -> Result<(), B::Exhausted> {
        if self.choices.len() == self.choices.capacity() {
            self.make_room()?;
        }
        self.choices.push(choice);
        Ok(())
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), B::Exhausted> {
        let more = self.choices.capacity().max(16);
        self.budget.reserve(more * size_of::<Choice>())?;
        self.choices.reserve_exact(more);
        Ok(())
    }

    #[inline]
    fn set(&mut self, slot: Slot, value: usize) -> Result<(), B::Exhausted> {
        let value = std::mem::replace(&mut self.slots[slot as usize], value);
        self.push(Choice::Restore { slot, value })
    }

    #[inline]
    fn admits(&self, guard: Guard, at: usize) -> bool {
        let has = |guard: u32, byte: &u8| self.program.guards[guard as usize].contains(*byte);
        guard.is_none_or(|guard| self.subject.bytes().get(at).is_some_and(|byte| has(guard, byte)))
    }

    fn class(&self, class: u32) -> &'a Class {
        &self.program.classes[class as usize]
    }

    pub fn run(&mut self, start: usize) -> Result<bool, B::Exhausted> {
        let (program, subject, bytes) = (self.program, self.subject, self.subject.bytes());
        let (mut pc, mut at): (Pc, usize) = (0, start);
        loop {
            self.worked(1)?;
            let op = &program.ops[pc as usize];
            pc += 1;
            let moved = match *op {
                Op::Byte(byte) => (bytes.get(at) == Some(&byte)).then_some(at + 1),
                Op::Literal { start, end } => {
                    let literal = &program.literals[start as usize..end as usize];
                    self.work += literal.len() / 32;
                    bytes[at..].starts_with(literal).then_some(at + literal.len())
                }
                Op::Class(class) => subject.member(self.class(class), at),
                Op::Run { class, count, follow } => self.start_run(pc - 1, self.class(class), count, follow, at)?,
                Op::Assert(assertion) => subject.holds(assertion, at).then_some(at),
                Op::Open { group } => {
                    self.set(2 * group, at)?;
                    continue;
                }
                Op::Close { group } => {
                    let slot = 2 * group + 1;
                    let value = std::mem::replace(&mut self.slots[slot as usize], at);
                    let last_group = std::mem::replace(&mut self.slots[program.last_group_slot()], group as usize);
                    self.push(Choice::Reopen { slot, value, last_group })?;
                    continue;
                }
                Op::Backreference { group, case } => span(self.slots, group as usize).and_then(|earlier| {
                    self.work += earlier.len().min(bytes.len() - at) / BYTES_PER_WORK;
                    subject.repeated(earlier, at, case)
                }),
                Op::IfGroup { group, otherwise } => {
                    pc = if span(self.slots, group as usize).is_some() { pc } else { otherwise };
                    continue;
                }
                Op::Jump(to) => {
                    pc = to;
                    continue;
                }
                Op::Fork { other, guard } => {
                    if self.admits(guard, at) {
                        self.push(Choice::Resume { pc: other, at })?;
                    } else {
                        pc = other;
                    }
                    continue;
                }
                Op::Reset(slot) => {
                    self.set(slot, 0)?;
                    self.set(slot + 1, UNSET)?;
                    continue;
                }
                Op::Loop { slot, count, exit } => {
                    pc = self.choose_round(slot as usize, count, pc, exit, at)?;
                    continue;
                }
                Op::Round { slot, min } => {
                    let rounds = self.slots[slot as usize];
                    self.set(slot, rounds + 1)?;
                    if rounds >= min as usize {
                        self.set(slot + 1, at)?;
                    }
                    continue;
                }
                // Nothing backtracks into a finished atomic group or lookaround, so these slots need no restoring.
                Op::Mark(slot) => {
                    (self.slots[slot as usize], self.slots[slot as usize + 1]) = (self.choices.len(), at);
                    continue;
                }
                Op::Commit { slot, rewind } => {
                    self.commit(self.slots[slot as usize]);
                    Some(if rewind { self.slots[slot as usize + 1] } else { at })
                }
                Op::Refute(slot) => {
                    self.commit(self.slots[slot as usize]);
                    None
                }
                Op::Back(count) => {
                    self.work += at.min(count as usize) / BYTES_PER_WORK;
                    subject.back(at, count as usize)
                }
                Op::Match if at >= self.earliest_end => {
                    (self.slots[0], self.slots[1]) = (start, at);
                    return Ok(true);
                }
                Op::Match => None,
            };
            match moved {
                Some(after) => at = after,
                None => match self.backtrack()? {
                    Some(resumed) => (pc, at) = resumed,
                    None => return Ok(false),
                },
            }
        }
    }

    /// Where a counted loop goes on. An optional round that matched nothing is the last.
    fn choose_round(&mut self, slot: usize, count: Count, round: Pc, exit: Pc, at: usize) -> Result<Pc, B::Exhausted> {
        let (rounds, last_start) = (self.slots[slot], self.slots[slot + 1]);
        if rounds < count.min as usize {
            return Ok(round);
        }
        if (rounds >= count.max as usize && count.max != UNBOUNDED) || at == last_start {
            return Ok(exit);
        }
        let (first, second) = if count.greed == Greed::Lazy { (exit, round) } else { (round, exit) };
        self.push(Choice::Resume { pc: second, at })?;
        Ok(first)
    }

    /// Drops the choices above `height`, but keeps what undoes changes to slots.
    fn commit(&mut self, height: usize) {
        self.work += self.choices.len() - height;
        let mut kept = height;
        for index in height..self.choices.len() {
            if matches!(self.choices[index], Choice::Restore { .. } | Choice::Reopen { .. }) {
                self.choices[kept] = self.choices[index];
                kept += 1;
            }
        }
        self.choices.truncate(kept);
    }

    #[inline]
    fn take_members(&mut self, class: &Class, mut at: usize, limit: usize) -> Result<(usize, usize), B::Exhausted> {
        let mut total = 0;
        loop {
            let (after, count) = self.subject.members(class, at, (limit - total).min(WINDOW));
            // A character beyond ASCII is looked up in tables, which costs about an instruction for each byte.
            self.worked(count / BYTES_PER_WORK + (after - at - count))?;
            (at, total) = (after, total + count);
            if count < WINDOW {
                return Ok((at, total));
            }
        }
    }

    #[inline]
    fn start_run(
        &mut self,
        pc: Pc,
        class: &Class,
        count: Count,
        follow: Guard,
        at: usize,
    ) -> Result<Option<usize>, B::Exhausted> {
        let min = count.min as usize;
        let max = if count.max == UNBOUNDED { usize::MAX } else { count.max as usize };
        let (end, taken) = self.take_members(class, at, if count.greed == Greed::Lazy { min } else { max })?;
        match count.greed {
            _ if taken < min => Ok(None),
            Greed::Possessive => Ok(Some(end)),
            Greed::Lazy => self.grow(pc, class, follow, end, max - min),
            Greed::Greedy => {
                let floor = if end - at == taken { at + min } else { self.subject.members(class, at, min).0 };
                self.shrink(pc, follow, end, floor)
            }
        }
    }

    /// The longest form of a greedy run, ending at `at` or before, after which the rest could match.
    #[inline]
    fn shrink(&mut self, pc: Pc, follow: Guard, at: usize, floor: usize) -> Result<Option<usize>, B::Exhausted> {
        let mut end = at;
        while !(self.admits(follow, end) && self.subject.is_boundary(end)) {
            if end == floor {
                return Ok(None);
            }
            end -= 1;
            self.worked(usize::from(end.is_multiple_of(BYTES_PER_WORK)))?;
        }
        if end > floor {
            self.push(Choice::Shrink { pc, at: end, floor })?;
        }
        Ok(Some(end))
    }

    /// The shortest form of a lazy run, ending at `at` or after, after which the rest could match.
    #[inline]
    fn grow(
        &mut self,
        pc: Pc,
        class: &Class,
        follow: Guard,
        mut at: usize,
        mut room: usize,
    ) -> Result<Option<usize>, B::Exhausted> {
        while !self.admits(follow, at) {
            let Some(after) = self.subject.member(class, at).filter(|_| room > 0) else { return Ok(None) };
            (at, room) = (after, room - 1);
            self.worked(1)?;
        }
        if room > 0 {
            self.push(Choice::Grow { pc, at, room })?;
        }
        Ok(Some(at))
    }

    /// Takes the latest choice that is left, and gives its instruction and position.
    #[inline]
    fn backtrack(&mut self) -> Result<Option<(Pc, usize)>, B::Exhausted> {
        while let Some(choice) = self.choices.pop() {
            let (pc, end) = match choice {
                Choice::Resume { pc, at } => return Ok(Some((pc, at))),
                Choice::Restore { slot, value } => {
                    self.slots[slot as usize] = value;
                    continue;
                }
                Choice::Reopen { slot, value, last_group } => {
                    self.slots[slot as usize] = value;
                    self.slots[self.program.last_group_slot()] = last_group;
                    continue;
                }
                Choice::Shrink { pc, at, floor } => {
                    let Op::Run { follow, .. } = self.program.ops[pc as usize] else { continue };
                    (pc, self.shrink(pc, follow, at - 1, floor)?)
                }
                Choice::Grow { pc, at, room } => {
                    let Op::Run { class, follow, .. } = self.program.ops[pc as usize] else { continue };
                    let Some(after) = self.subject.member(self.class(class), at) else { continue };
                    (pc, self.grow(pc, self.class(class), follow, after, room - 1)?)
                }
            };
            if let Some(end) = end {
                return Ok(Some((pc + 1, end)));
            }
        }
        Ok(None)
    }
}
