//! Putting a text together: joining, replacing and padding.

use super::search::first;
use super::subject::{Operand, Subject};
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    method!("join(self, iterable, /)", join),
    method!("replace(self, old, new, count=, /)", replace),
    method!("ljust(self, width, fillchar=, /)", |vm: &mut Vm, this, width, fill| pad(vm, this, width, fill, |_| 0)),
    method!("rjust(self, width, fillchar=, /)", |vm: &mut Vm, this, width, fill| pad(vm, this, width, fill, |all| all)),
    method!("center(self, width, fillchar=, /)", center),
    method!("zfill(self, width, /)", zero_fill),
    method!("expandtabs(self, /, tabsize=)", expand_tabs),
];

fn join(vm: &mut Vm, this: Subject, iterable: Value) -> Res<Value> {
    let mut items = match iterable {
        Value::List(_) | Value::Tuple(_) => iterable,
        _ if vm.is_iterable(iterable) => vm.collect(iterable)?.into(),
        _ => raise!(TypeError, "can only join an iterable"),
    };
    if !this.is_text() {
        items = vm.map(items, |vm, item| Ok(vm.try_bytes_like(item)?.map_or(item, Value::Bytes)))?.into();
    }
    let heap = &vm.heap;
    let (items, separator, meter) = (heap.sequence(items).unwrap_or_default(), this.view(heap), &heap.meter);
    let bytes = |item| {
        Subject::of(heap, item).filter(|item| item.is_text() == this.is_text()).map(|item| item.view(heap).bytes)
    };
    let mut size = separator.len().saturating_mul(items.len().saturating_sub(1));
    meter.charge(items.len() / 2)?;
    for (index, &item) in items.iter().enumerate() {
        let Some(part) = bytes(item) else {
            let expected = if this.is_text() { "str instance" } else { "a bytes-like object" };
            raise!(TypeError, "sequence item {index}: expected {expected}, {} found", heap.type_name(item));
        };
        size = size.saturating_add(part.len());
    }
    let mut joined = this.builder(meter, size)?;
    for (index, &item) in items.iter().enumerate() {
        meter.charge(1)?;
        if index > 0 {
            joined.push(meter, separator.bytes)?;
        }
        joined.push(meter, bytes(item).unwrap_or_default())?;
    }
    this.with(&mut vm.heap, joined.bytes)
}

fn replace(vm: &mut Vm, this: Subject, old: Operand, new: Operand, most: Option<i64>) -> Res<Value> {
    let (old, new, heap) = (old.beside(vm, this)?, new.beside(vm, this)?, &vm.heap);
    let (text, old, new, meter) = (this.view(heap), old.view(heap), new.view(heap), &heap.meter);
    let mut left = most.and_then(|most| usize::try_from(most).ok()).unwrap_or(usize::MAX);
    let mut found = first(meter, text.bytes, old.bytes)?;
    if found.is_none() || left == 0 {
        return this.unchanged(&mut vm.heap);
    }
    if let (&[old], &[new], usize::MAX) = (old.bytes, new.bytes, left) {
        // One byte is one whole character, even in text that is not narrow.
        let replaced = text.map_bytes(meter, |byte, _| if byte == old { new } else { byte })?;
        return this.with(&mut vm.heap, replaced);
    }
    let (mut replaced, mut copied) = (this.builder(meter, text.len())?, 0);
    while let Some(at) = found.filter(|_| left > 0) {
        meter.charge(1)?;
        replaced.push(meter, &text.bytes[copied..at])?;
        replaced.push(meter, new.bytes)?;
        (copied, left) = (at + old.len(), left - 1);
        found = match old.len() {
            0 => text.char_at(at).map(|(_, next)| next),
            _ => first(meter, &text.bytes[copied..], old.bytes)?.map(|at| copied + at),
        };
    }
    replaced.push(meter, &text.bytes[copied..])?;
    this.with(&mut vm.heap, replaced.bytes)
}

fn fill_character(heap: &Heap, this: Subject, fill: Operand) -> Res<char> {
    let given = Subject::of(heap, fill.value).filter(|given| given.is_text() == this.is_text());
    match given.filter(|given| given.length(heap) == 1).and_then(|given| given.view(heap).char_at(0)) {
        Some((character, _)) => Ok(character),
        None if !this.is_text() => Err(fill.place.mismatch(heap, "a byte string of length 1", fill.value)),
        None if given.is_some() => raise!(TypeError, "The fill character must be exactly one character long"),
        None => raise!(TypeError, "The fill character must be a unicode character, not {}", heap.type_name(fill.value)),
    }
}

/// How many characters the text is short of the width.
fn shortfall(heap: &Heap, this: Subject, width: i64) -> usize {
    usize::try_from(width.max(0)).unwrap_or(usize::MAX).saturating_sub(this.length(heap))
}

/// `before` says how much of all the fill goes before the text.
fn pad(vm: &mut Vm, this: Subject, width: i64, fill: Option<Operand>, before: impl Fn(usize) -> usize) -> Res<Value> {
    let (heap, meter) = (&vm.heap, &vm.heap.meter);
    let fill = fill.map_or(Ok(' '), |fill| fill_character(heap, this, fill))?;
    let (text, spare) = (this.view(heap), shortfall(heap, this, width));
    let mut padded = this.builder(meter, text.len().saturating_add(spare))?;
    padded.fill(meter, fill, before(spare))?;
    padded.push(meter, text.bytes)?;
    padded.fill(meter, fill, spare - before(spare))?;
    this.with(&mut vm.heap, padded.bytes)
}

fn center(vm: &mut Vm, this: Subject, width: i64, fill: Option<Operand>) -> Res<Value> {
    // An odd character goes before the text if the width is odd, and otherwise after it.
    pad(vm, this, width, fill, |spare| (spare + usize::from(width % 2 == 1)) / 2)
}

fn zero_fill(vm: &mut Vm, this: Subject, width: i64) -> Res<Value> {
    let (heap, meter) = (&vm.heap, &vm.heap.meter);
    let (text, spare) = (this.view(heap), shortfall(heap, this, width));
    let sign = usize::from(matches!(text.bytes, [b'+' | b'-', ..]));
    let mut padded = this.builder(meter, text.len().saturating_add(spare))?;
    padded.push(meter, &text.bytes[..sign])?;
    padded.fill(meter, '0', spare)?;
    padded.push(meter, &text.bytes[sign..])?;
    this.with(&mut vm.heap, padded.bytes)
}

fn expand_tabs(vm: &mut Vm, this: Subject, size: Option<i64>) -> Res<Value> {
    let (text, meter) = (this.view(&vm.heap), vm.meter());
    let size = usize::try_from(size.unwrap_or(8).max(0)).unwrap_or(usize::MAX);
    if first(meter, text.bytes, b"\t")?.is_none() {
        return this.unchanged(&mut vm.heap);
    }
    let (mut expanded, mut column) = (this.builder(meter, text.len())?, 0_usize);
    text.for_each(meter, |_, character| {
        let past_stop = column;
        column = if matches!(character, '\t' | '\n' | '\r') { 0 } else { (column + 1).checked_rem(size).unwrap_or(0) };
        if character == '\t' {
            expanded.fill(meter, ' ', size - past_stop)
        } else {
            expanded.push_char(meter, character)
        }
    })?;
    this.with(&mut vm.heap, expanded.bytes)
}
