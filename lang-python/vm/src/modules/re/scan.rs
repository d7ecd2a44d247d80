//! Going through a string from match to match: `search`, `finditer`, `findall` and `split`.

use std::ops::Range;

use stelp_python_regex::{Anchor, Budget, Matcher, Subject};

use super::found::{self, Match};
use super::pattern::Pattern;
use super::{content, is_text};
use crate::modules::itertools::state;
use crate::prelude::*;

impl Budget for &Meter {
    type Exhausted = Fault;

    fn spend(&mut self, steps: u64) -> Res<()> {
        self.charge(steps as usize)
    }

    fn reserve(&mut self, bytes: usize) -> Res<()> {
        Meter::reserve(self, bytes)
    }
}

/// A search in progress. Positions are offsets in bytes.
#[derive(Clone, Copy)]
pub(super) struct Scanner {
    pub pattern: Handle<Pattern>,
    pub string: Value,
    pub start: usize,
    pub end: usize,
    /// Where the next search starts; past any end once there are no more matches.
    next: usize,
    after_empty_match: bool,
}

impl Payload for Scanner {
    fn ty(&self) -> Ty {
        Ty::RegexScanner
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.pattern.into(), self.string]);
    }
}

pub const MEMBERS: &[Member] =
    &[method!("__next__(self, /)", |vm: &mut Vm, this| next_match(vm, this)?.ok_or(Fault::Exhausted))];

impl Scanner {
    /// `start` and `end` are Python's `pos` and `endpos`.
    pub fn new(vm: &Vm, pattern: Handle<Pattern>, string: Value, start: Option<i64>, end: Option<i64>) -> Res<Self> {
        let heap = &vm.heap;
        let payload = heap.payload(string);
        match (payload, is_text(heap, heap.object(pattern).source)) {
            (Value::Str(_), true) | (Value::Bytes(_) | Value::ByteArray(_), false) => {}
            (Value::Str(_), _) => raise!(TypeError, "cannot use a bytes pattern on a string-like object"),
            (Value::Bytes(_) | Value::ByteArray(_), _) => {
                raise!(TypeError, "cannot use a string pattern on a bytes-like object")
            }
            _ => raise!(TypeError, "expected string or bytes-like object, got '{}'", heap.type_name(string)),
        }
        let offset = |index: i64| match (payload, usize::try_from(index.max(0)).unwrap_or(usize::MAX)) {
            (Value::Str(text), index) => heap.byte_offset(text, index.min(heap.str_len(text))),
            (_, index) => Ok(index.min(content(heap, string).len())),
        };
        let (start, end) = (offset(start.unwrap_or(0))?, offset(end.unwrap_or(i64::MAX))?);
        Ok(Scanner { pattern, string, start, end, next: start, after_empty_match: false })
    }

    /// Finds the next match, whose groups are then in `matcher`, and gives its range.
    pub fn advance(&mut self, heap: &Heap, matcher: &mut Matcher, anchor: Anchor) -> Res<Option<Range<usize>>> {
        let subject = match heap.payload(self.string) {
            Value::Str(text) if !heap.is_ascii(text) => Subject::wide(&heap.str(text)[..self.end]),
            _ => Subject::narrow(clamped(content(heap, self.string), 0..self.end)),
        };
        let regex = &heap.object(self.pattern).regex;
        let is_found = matcher.find(regex, subject, self.next, anchor, self.after_empty_match, &mut &heap.meter)?;
        let found = matcher.group(0).filter(|_| is_found);
        (self.next, self.after_empty_match) = found.as_ref().map_or((usize::MAX, false), |it| (it.end, it.is_empty()));
        Ok(found)
    }

    /// A part of the string, or `absent` for a group that took no part.
    pub fn part(&self, heap: &mut Heap, range: Option<Range<usize>>, absent: Value) -> Res<Value> {
        match (range, heap.payload(self.string)) {
            (None, _) => Ok(absent),
            (Some(range), Value::Str(text)) => heap.substring(text, range).map(Value::Str),
            (Some(range), _) => {
                let bytes = Buf::copy_of(&heap.meter, clamped(content(heap, self.string), range))?;
                heap.new_bytes(bytes).map(Value::Bytes)
            }
        }
    }

    pub fn groups(&self, heap: &Heap) -> usize {
        heap.object(self.pattern).regex.groups()
    }

    fn push_part(&self, heap: &mut Heap, parts: &mut Buf<Value>, range: Option<Range<usize>>) -> Res<()> {
        heap.meter.charge(1)?;
        let part = self.part(heap, range, Value::None)?;
        parts.push(&heap.meter, part)
    }
}

/// What is left of a range: a `bytearray` may have shrunk since it was found.
pub(super) fn clamped(bytes: &[u8], range: Range<usize>) -> &[u8] {
    bytes.get(range.start..range.end.min(bytes.len())).unwrap_or_default()
}

/// How many matches a `count` or `maxsplit` allows.
pub(super) fn allowed(limit: Option<i64>) -> usize {
    limit.filter(|&limit| limit != 0).map_or(usize::MAX, |limit| usize::try_from(limit).unwrap_or(0))
}

fn find(heap: &mut Heap, scanner: &mut Scanner, anchor: Anchor) -> Res<Option<Handle<Match>>> {
    let mut matcher = Matcher::default();
    scanner.advance(heap, &mut matcher, anchor)?.map(|_| found::record(heap, *scanner, &matcher)).transpose()
}

pub(super) fn first(vm: &mut Vm, mut scanner: Scanner, anchor: Anchor) -> Res<Option<Handle<Match>>> {
    find(&mut vm.heap, &mut scanner, anchor)
}

pub(super) fn iterate(vm: &mut Vm, scanner: Scanner) -> Res<Handle<Scanner>> {
    vm.heap.new_object(scanner)
}

pub(super) fn next_match(vm: &mut Vm, this: Handle<Scanner>) -> Res<Option<Handle<Match>>> {
    let mut scanner = *vm.heap.object(this);
    let found = find(&mut vm.heap, &mut scanner, Anchor::None)?;
    *state(vm, this) = scanner;
    Ok(found)
}

pub(super) fn find_all(vm: &mut Vm, mut scanner: Scanner) -> Res<List> {
    let (heap, mut matcher, mut found) = (&mut vm.heap, Matcher::default(), Buf::new());
    let groups = scanner.groups(heap);
    while scanner.advance(heap, &mut matcher, Anchor::None)?.is_some() {
        let range = |group| matcher.group(group).or(Some(0..0));
        if groups <= 1 {
            scanner.push_part(heap, &mut found, range(groups))?;
            continue;
        }
        let mut parts = Buf::with_capacity(&heap.meter, groups)?;
        (1..=groups).try_for_each(|group| scanner.push_part(heap, &mut parts, range(group)))?;
        let parts = heap.new_tuple(parts)?;
        found.push(&heap.meter, parts.into())?;
    }
    heap.new_list(found)
}

pub(super) fn split(vm: &mut Vm, mut scanner: Scanner, limit: Option<i64>) -> Res<List> {
    let (heap, mut matcher, mut parts) = (&mut vm.heap, Matcher::default(), Buf::new());
    let mut done = 0;
    for _ in 0..allowed(limit) {
        let Some(separator) = scanner.advance(heap, &mut matcher, Anchor::None)? else { break };
        scanner.push_part(heap, &mut parts, Some(done..separator.start))?;
        (1..=scanner.groups(heap)).try_for_each(|group| scanner.push_part(heap, &mut parts, matcher.group(group)))?;
        done = separator.end;
    }
    scanner.push_part(heap, &mut parts, Some(done..scanner.end))?;
    heap.new_list(parts)
}
