//! Looking for a part of a text. A search is charged for as far as it gets, and is linear whatever it looks for.

use std::ops::Range;

use memchr::memmem;

use super::bytes::byte_value;
use super::subject::{Operand, Subject, View};
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    method!("find(self, sub, start=, end=, /)", find::<false>),
    method!("rfind(self, sub, start=, end=, /)", find::<true>),
    method!("index(self, sub, start=, end=, /)", index::<false>),
    method!("rindex(self, sub, start=, end=, /)", index::<true>),
    method!("count(self, sub, start=, end=, /)", count),
    method!("__contains__(self, key, /)", contains),
    method!("startswith(self, prefix, start=, end=, /)", has_affix::<false>),
    method!("endswith(self, suffix, start=, end=, /)", has_affix::<true>),
    method!("removeprefix(self, prefix, /)", remove_affix::<false>),
    method!("removesuffix(self, suffix, /)", remove_affix::<true>),
];

/// How many bytes are searched between two charges.
const WINDOW: usize = 1 << 18;
/// For a short needle, a few tries at its first byte within this distance are quicker than preparing a search.
const NEARBY: usize = 256;
const TRIES: usize = 8;

/// The offset of the first occurrence.
#[inline]
pub(super) fn first(meter: &Meter, haystack: &[u8], needle: &[u8]) -> Res<Option<usize>> {
    let Some(last_start) = haystack.len().checked_sub(needle.len()) else { return Ok(None) };
    let Some((&initial, others)) = needle.split_first() else { return Ok(Some(0)) };
    let (near, mut from) = (if needle.len() <= NEARBY { NEARBY.min(last_start + 1) } else { 0 }, 0);
    for _ in 0..TRIES {
        let Some(distance) = memchr::memchr(initial, &haystack[from..near]) else {
            from = near;
            break;
        };
        from += distance + 1;
        if others.is_empty() || haystack[from..].starts_with(others) {
            return Ok(Some(from - 1));
        }
    }
    if from > last_start { Ok(None) } else { first_from(meter, haystack, needle, from) }
}

fn first_from(meter: &Meter, haystack: &[u8], needle: &[u8], mut from: usize) -> Res<Option<usize>> {
    loop {
        let to = haystack.len().min(from + WINDOW + 2 * needle.len());
        meter.charge(needle.len() / 8)?;
        let found = match *needle {
            [byte] => memchr::memchr(byte, &haystack[from..to]),
            _ => memmem::find(&haystack[from..to], needle),
        };
        meter.charge_bytes(found.unwrap_or(to - from))?;
        if found.is_some() || to == haystack.len() {
            return Ok(found.map(|at| from + at));
        }
        from = to + 1 - needle.len();
    }
}

/// The offset of the last occurrence.
pub(super) fn last(meter: &Meter, haystack: &[u8], needle: &[u8]) -> Res<Option<usize>> {
    let mut to = haystack.len();
    loop {
        let from = to.saturating_sub(WINDOW + 2 * needle.len());
        meter.charge(needle.len() / 8)?;
        let found = match *needle {
            [byte] => memchr::memrchr(byte, &haystack[from..to]),
            _ => memmem::rfind(&haystack[from..to], needle),
        };
        meter.charge_bytes(to - from - found.unwrap_or(0))?;
        if found.is_some() || from == 0 {
            return Ok(found.map(|at| from + at));
        }
        to = from + needle.len() - 1;
    }
}

/// The offset of the first or the last occurrence.
#[inline]
pub(super) fn occurrence<const LAST: bool>(meter: &Meter, haystack: &[u8], needle: &[u8]) -> Res<Option<usize>> {
    if LAST { last(meter, haystack, needle) } else { first(meter, haystack, needle) }
}

/// The bytes that `start` and `end` arguments select; nothing if the start is past the end.
#[inline]
fn window(vm: &mut Vm, this: Subject, start: Value, end: Value) -> Res<Option<Range<usize>>> {
    if start.is_none() && end.is_none() {
        return Ok(Some(this.view(&vm.heap).all()));
    }
    let (start, end) = (vm.slice_index(start)?.unwrap_or(0), vm.slice_index(end)?.unwrap_or(i64::MAX));
    let length = this.length(&vm.heap) as i64;
    let [start, end] = [start, end.min(length)].map(|index| if index < 0 { (index + length).max(0) } else { index });
    if start > end {
        return Ok(None);
    }
    Ok(Some(this.offset(&vm.heap, start as usize)?..this.offset(&vm.heap, end as usize)?))
}

/// What is looked for: a part, or in binary data also a number.
#[inline]
fn sought(vm: &mut Vm, this: Subject, value: Value) -> Res<Option<Subject>> {
    if let part @ Some(_) = this.try_partner(vm, value)? {
        return Ok(part);
    } else if this.is_text() {
        return Ok(None);
    }
    let Some(number) = vm.try_index(value)? else { return Ok(None) };
    let byte = byte_value(vm, number)?;
    Ok(Some(Subject::Bytes(vm.heap.bytes_of(&[byte])?)))
}

#[inline]
fn needle(vm: &mut Vm, this: Subject, value: Value) -> Res<Subject> {
    sought(vm, this, value)?.ok_or_else(|| match (this, vm.heap.type_name(value)) {
        (Subject::Str(_), actual) => error!(TypeError, "must be str, not {actual}"),
        (_, actual) => error!(TypeError, "argument should be integer or bytes-like object, not '{actual}'"),
    })
}

fn find<const LAST: bool>(vm: &mut Vm, this: Subject, part: Value, start: Value, end: Value) -> Res<i64> {
    let (part, window, heap) = (needle(vm, this, part)?, window(vm, this, start, end)?, &vm.heap);
    let Some(window) = window else { return Ok(-1) };
    match occurrence::<LAST>(&heap.meter, &this.view(heap).bytes[window.clone()], part.view(heap).bytes)? {
        Some(at) => Ok(this.index(heap, window.start + at)? as i64),
        None => Ok(-1),
    }
}

fn index<const LAST: bool>(vm: &mut Vm, this: Subject, part: Value, start: Value, end: Value) -> Res<i64> {
    match find::<LAST>(vm, this, part, start, end)? {
        -1 => raise!(ValueError, "{} not found", if this.is_text() { "substring" } else { "subsection" }),
        index => Ok(index),
    }
}

fn count(vm: &mut Vm, this: Subject, part: Value, start: Value, end: Value) -> Res<usize> {
    let (part, window, heap) = (needle(vm, this, part)?, window(vm, this, start, end)?, &vm.heap);
    let Some(window) = window else { return Ok(0) };
    let (mut rest, mut count) = (&this.view(heap).bytes[window.clone()], 0);
    match *part.view(heap).bytes {
        [] => count = this.index(heap, window.end)? - this.index(heap, window.start)? + 1,
        [byte] => {
            for piece in rest.chunks(WINDOW) {
                heap.meter.charge_bytes(piece.len())?;
                count += memchr::memchr_iter(byte, piece).count();
            }
        }
        ref part => {
            while let Some(at) = first(&heap.meter, rest, part)? {
                heap.meter.charge(1)?;
                (rest, count) = (&rest[at + part.len()..], count + 1);
            }
        }
    }
    Ok(count)
}

fn contains(vm: &mut Vm, this: Subject, value: Value) -> Res<bool> {
    let part = match sought(vm, this, value)? {
        Some(part) => part,
        None => this.partner(vm, value, |heap| {
            error!(TypeError, "'in <string>' requires string as left operand, not {}", heap.type_name(value))
        })?,
    };
    Ok(first(vm.meter(), this.view(&vm.heap).bytes, part.view(&vm.heap).bytes)?.is_some())
}

#[inline]
fn is_affix<const END: bool>(meter: &Meter, text: &[u8], affix: View) -> Res<bool> {
    meter.charge_bytes(affix.len().min(text.len()))?;
    Ok(if END { text.ends_with(affix.bytes) } else { text.starts_with(affix.bytes) })
}

fn has_affix<const END: bool>(vm: &mut Vm, this: Subject, affixes: Value, start: Value, end: Value) -> Res<bool> {
    let (method, window) = (if END { "endswith" } else { "startswith" }, window(vm, this, start, end)?);
    let test = |heap: &Heap, affix: Subject| {
        // Finding a bytes-like affix may have run code that shortened a bytearray.
        let text = window.clone().and_then(|window| this.view(heap).bytes.get(window));
        text.map_or(Ok(false), |text| is_affix::<END>(&heap.meter, text, affix.view(heap)))
    };
    if let tuple @ Value::Tuple(_) = vm.heap.payload(affixes) {
        return vm.any(tuple, |vm, item| {
            let affix = this.partner(vm, item, |heap| {
                error!(TypeError, "tuple for {method} must only contain str, not {}", heap.type_name(item))
            })?;
            test(&vm.heap, affix)
        });
    }
    let Some(affix) = this.try_partner(vm, affixes)? else {
        let (kind, actual) = (if this.is_text() { "str" } else { "bytes" }, vm.heap.type_name(affixes));
        raise!(TypeError, "{method} first arg must be {kind} or a tuple of {kind}, not {actual}");
    };
    test(&vm.heap, affix)
}

fn remove_affix<const END: bool>(vm: &mut Vm, this: Subject, affix: Operand) -> Res<Value> {
    let (affix, heap) = (affix.beside(vm, this)?, &mut vm.heap);
    let (text, affix) = (this.view(heap), affix.view(heap));
    let cut = if is_affix::<END>(&heap.meter, text.bytes, affix)? { affix.len() } else { 0 };
    this.part(heap, if END { 0..text.len() - cut } else { cut..text.len() })
}
