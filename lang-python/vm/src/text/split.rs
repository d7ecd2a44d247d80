//! Taking a text apart: splitting, partitioning and stripping.

use std::ops::Range;

use stelp_python_unicode::is_line_break;

use super::search::occurrence;
use super::subject::{Subject, View};
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    method!("split(self, /, sep=, maxsplit=)", split::<false>),
    method!("rsplit(self, /, sep=, maxsplit=)", split::<true>),
    method!("splitlines(self, /, keepends=)", split_lines),
    method!("partition(self, sep, /)", partition::<false>),
    method!("rpartition(self, sep, /)", partition::<true>),
    method!("strip(self, chars=, /)", strip::<true, true>),
    method!("lstrip(self, chars=, /)", strip::<true, false>),
    method!("rstrip(self, chars=, /)", strip::<false, true>),
];

/// The parts of a text, made as they are found.
struct Parts {
    source: Subject,
    items: Buf<Value>,
}

impl Parts {
    #[inline]
    fn add(&mut self, heap: &mut Heap, range: Range<usize>) -> Res<()> {
        heap.meter.charge(1)?;
        let part = self.source.part(heap, range)?;
        self.items.push(&heap.meter, part)
    }
}

/// What comes before and after a cut, for one who reads forwards or backwards.
#[inline]
fn around<const BACKWARDS: bool>(whole: &Range<usize>, cut: Range<usize>) -> (Range<usize>, Range<usize>) {
    let (left, right) = (whole.start..cut.start, cut.end..whole.end);
    if BACKWARDS { (right, left) } else { (left, right) }
}

#[inline]
fn next<const BACKWARDS: bool>(
    meter: &Meter,
    text: View,
    within: Range<usize>,
    test: impl FnMut(char) -> bool,
) -> Res<Option<Range<usize>>> {
    if BACKWARDS { text.rfind(meter, within, test) } else { text.find(meter, within, test) }
}

/// The range without the characters at one of its ends that pass the test.
#[inline]
fn trimmed<const END: bool>(
    meter: &Meter,
    text: View,
    range: Range<usize>,
    test: impl Fn(char) -> bool,
) -> Res<Range<usize>> {
    Ok(match next::<END>(meter, text, range.clone(), |character| !test(character))? {
        Some(kept) if END => range.start..kept.end,
        Some(kept) => kept.start..range.end,
        None => 0..0,
    })
}

fn separator(vm: &mut Vm, this: Subject, value: Value, expected: &str) -> Res<Subject> {
    let separator =
        this.partner(vm, value, |heap| error!(TypeError, "must be {expected}, not {}", heap.type_name(value)))?;
    if separator.length(&vm.heap) == 0 {
        raise!(ValueError, "empty separator");
    }
    Ok(separator)
}

#[inline]
fn cut<const LAST: bool>(
    heap: &Heap,
    this: Subject,
    within: Range<usize>,
    separator: Subject,
) -> Res<Option<Range<usize>>> {
    let (start, separator) = (within.start, separator.view(heap).bytes);
    let found = occurrence::<LAST>(&heap.meter, &this.view(heap).bytes[within], separator)?;
    Ok(found.map(|at| start + at..start + at + separator.len()))
}

fn split<const BACKWARDS: bool>(vm: &mut Vm, this: Subject, sep: Nullable<Value>, most: Option<i64>) -> Res<List> {
    let sep = sep.0.map(|sep| separator(vm, this, sep, "str or None")).transpose()?;
    let (heap, most) = (&mut vm.heap, most.and_then(|most| usize::try_from(most).ok()));
    let (mut parts, mut rest) =
        (Parts { source: this, items: Buf::with_capacity(&heap.meter, 8)? }, this.view(heap).all());
    loop {
        let text = this.view(heap);
        if sep.is_none() {
            rest = trimmed::<BACKWARDS>(&heap.meter, text, rest, |character| text.is_space(character))?;
        }
        let found = match sep {
            _ if most == Some(parts.items.len()) => None,
            Some(sep) => cut::<BACKWARDS>(heap, this, rest.clone(), sep)?,
            None => next::<BACKWARDS>(&heap.meter, text, rest.clone(), |character| text.is_space(character))?,
        };
        let Some(found) = found else { break };
        let (part, remainder) = around::<BACKWARDS>(&rest, found);
        parts.add(heap, part)?;
        rest = remainder;
    }
    if sep.is_some() || !rest.is_empty() {
        parts.add(heap, rest)?;
    }
    if BACKWARDS {
        parts.items.reverse();
    }
    heap.new_list(parts.items)
}

fn split_lines(vm: &mut Vm, this: Subject, keep_ends: Option<bool>) -> Res<List> {
    let heap = &mut vm.heap;
    let (mut parts, mut rest) = (Parts { source: this, items: Buf::new() }, this.view(heap).all());
    let ends_line =
        |character| if this.is_text() { is_line_break(character) } else { matches!(character, '\n' | '\r') };
    while !rest.is_empty() {
        let text = this.view(heap);
        let mut end = text.find(&heap.meter, rest.clone(), ends_line)?.unwrap_or(rest.end..rest.end);
        end.end += usize::from(text.bytes[end.start..].starts_with(b"\r\n"));
        parts.add(heap, rest.start..if keep_ends == Some(true) { end.end } else { end.start })?;
        rest.start = end.end;
    }
    heap.new_list(parts.items)
}

fn partition<const LAST: bool>(vm: &mut Vm, this: Subject, sep: Value) -> Res<Tuple> {
    let (sep, heap) = (separator(vm, this, sep, "str")?, &mut vm.heap);
    let end = this.view(heap).len();
    let found = cut::<LAST>(heap, this, 0..end, sep)?.unwrap_or(if LAST { 0..0 } else { end..end });
    let parts = [this.part(heap, 0..found.start)?, this.part(heap, found.clone())?, this.part(heap, found.end..end)?];
    heap.tuple_of(&parts)
}

/// A bit for each character. Those of Latin-1 need no allocation.
#[derive(Default)]
struct CharacterSet {
    low: [u64; 4],
    high: Buf<u64>,
}

impl CharacterSet {
    fn of(meter: &Meter, members: View) -> Res<Self> {
        let mut set = CharacterSet::default();
        members.for_each(meter, |_, member| {
            let word = member as usize / 64;
            if word >= set.low.len().max(set.high.len()) {
                set.high.resize(meter, word + 1, 0)?;
            }
            *set.low.get_mut(word).unwrap_or_else(|| &mut set.high[word]) |= 1 << (member as usize % 64);
            Ok(())
        })?;
        Ok(set)
    }

    fn contains(&self, character: char) -> bool {
        let word = character as usize / 64;
        self.low.get(word).or(self.high.get(word)).is_some_and(|bits| bits >> (character as usize % 64) & 1 == 1)
    }
}

fn strip<const START: bool, const END: bool>(vm: &mut Vm, this: Subject, chars: Nullable<Value>) -> Res<Value> {
    let side = [(!END, "l"), (!START, "r")].iter().find(|(only, _)| *only).map_or("", |(_, side)| side);
    let complain = |_: &Heap| error!(TypeError, "{side}strip arg must be None or str");
    let (chars, heap) = (chars.0.map(|chars| this.partner(vm, chars, complain)).transpose()?, &mut vm.heap);
    let (text, set) =
        (this.view(heap), chars.map(|chars| CharacterSet::of(&heap.meter, chars.view(heap))).transpose()?);
    let unwanted = |character| set.as_ref().map_or_else(|| text.is_space(character), |set| set.contains(character));
    let kept = if START { trimmed::<false>(&heap.meter, text, text.all(), unwanted)? } else { text.all() };
    let kept = if END { trimmed::<true>(&heap.meter, text, kept, unwanted)? } else { kept };
    this.part(heap, kept)
}
