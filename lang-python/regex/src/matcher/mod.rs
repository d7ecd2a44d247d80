//! Searches a subject: finds the positions worth trying, and keeps the groups of the last match.

mod attempt;
mod subject;

use std::ops::Range;

use crate::Regex;
use crate::program::Start;
use attempt::{Attempt, Choice};
pub use subject::Subject;

/// Pays for a search. An error ends the search at once.
pub trait Budget {
    type Exhausted;

    /// Called for every few microseconds of work. A step is about two instructions, or eight bytes scanned.
    fn spend(&mut self, steps: u64) -> Result<(), Self::Exhausted>;

    /// Called before the matcher takes `bytes` more memory, which it holds until it is dropped.
    fn reserve(&mut self, bytes: usize) -> Result<(), Self::Exhausted>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// As `re.search`.
    None,
    /// As `re.match`.
    Start,
    /// As `re.fullmatch`.
    Both,
}

/// The value of a slot that holds nothing.
const UNSET: usize = usize::MAX;

/// The most bytes that are scanned between two calls of the budget.
const WINDOW: usize = 1 << 14;

/// The memory of a search, which may serve any number of them.
#[derive(Debug, Default)]
pub struct Matcher {
    slots: Vec<usize>,
    choices: Vec<Choice>,
    last_group_slot: usize,
}

impl Matcher {
    /// Looks for a match that starts at `from` or, without an anchor, after it. With `must_advance`, which follows an
    /// empty match, it may not end at `from`. To stop at Python's `endpos`, cut the subject.
    pub fn find<B: Budget>(
        &mut self,
        regex: &Regex,
        subject: Subject,
        from: usize,
        anchor: Anchor,
        must_advance: bool,
        budget: &mut B,
    ) -> Result<bool, B::Exhausted> {
        let program = &regex.program;
        if from > subject.bytes().len() {
            return Ok(false);
        }
        if program.slots > self.slots.capacity() {
            budget.reserve((program.slots - self.slots.capacity()) * size_of::<usize>())?;
            self.slots = Vec::with_capacity(program.slots);
        }
        self.slots.clear();
        self.slots.resize(program.slots, UNSET);
        self.choices.clear();
        self.last_group_slot = program.last_group_slot();
        let earliest_end =
            if anchor == Anchor::Both { subject.bytes().len() } else { from + usize::from(must_advance) };
        let mut attempt = Attempt {
            program,
            subject,
            slots: &mut self.slots,
            choices: &mut self.choices,
            earliest_end,
            budget,
            work: 2 + program.slots / 8,
        };
        let found = match (anchor, &program.start) {
            (Anchor::None, Start::Anywhere | Start::Prefix(_) | Start::Bytes(_)) => attempt.search(from)?,
            _ => attempt.run(from)?,
        };
        attempt.settle()?;
        Ok(found)
    }

    /// The bytes that a group of the last match covers; group 0 is all of it.
    pub fn group(&self, group: usize) -> Option<Range<usize>> {
        span(&self.slots, group)
    }

    /// The group that closed last.
    pub fn last_group(&self) -> Option<usize> {
        self.slots.get(self.last_group_slot).copied().filter(|&group| group != UNSET)
    }

    /// The bytes that this has reserved from its budgets.
    pub fn heap_size(&self) -> usize {
        self.slots.capacity() * size_of::<usize>() + self.choices.capacity() * size_of::<Choice>()
    }
}

fn span(slots: &[usize], group: usize) -> Option<Range<usize>> {
    let (start, end) = (*slots.get(2 * group)?, *slots.get(2 * group + 1)?);
    (start <= end && end != UNSET).then_some(start..end)
}

impl<B: Budget> Attempt<'_, B> {
    fn search(&mut self, mut at: usize) -> Result<bool, B::Exhausted> {
        while let Some(start) = self.next_candidate(at)? {
            if self.subject.is_boundary(start) && self.run(start)? {
                return Ok(true);
            }
            at = start + 1;
        }
        Ok(false)
    }

    fn next_candidate(&mut self, mut at: usize) -> Result<Option<usize>, B::Exhausted> {
        let bytes = self.subject.bytes();
        while let Some(rest) = bytes.get(at..) {
            let window = |length: usize| &rest[..rest.len().min(length)];
            let (found, overlap) = match &self.program.start {
                Start::Prefix(finder) => (finder.find(window(WINDOW + finder.needle().len())), finder.needle().len()),
                Start::Bytes(first) => (window(WINDOW).iter().position(|&byte| first.contains(byte)), 0),
                Start::Anywhere | Start::Beginning => return Ok(Some(at)),
            };
            self.scanned(found.unwrap_or(window(WINDOW).len()) + overlap)?;
            match found {
                Some(offset) => return Ok(Some(at + offset)),
                None => at += WINDOW,
            }
        }
        Ok(None)
    }
}
