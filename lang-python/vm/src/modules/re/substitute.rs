//! `sub`, `subn` and `expand`, with a template or a function.

use std::ops::Range;

use stelp_python_regex::{Anchor, Matcher, Piece};

use super::found::Match;
use super::pattern::{as_source, fault};
use super::scan::{Scanner, allowed, clamped, iterate, next_match};
use super::{content, is_text, like, require_string};
use crate::prelude::*;

/// The new string, and how many matches were replaced.
pub(super) fn all(vm: &mut Vm, scanner: Scanner, with: Value, limit: Option<i64>) -> Res<(Value, usize)> {
    if vm.is_callable(with) { with_function(vm, scanner, with, limit) } else { with_template(vm, scanner, with, limit) }
}

fn template(vm: &mut Vm, scanner: Scanner, source: Value) -> Res<Vec<Piece>> {
    require_string(&vm.heap, source)?;
    match (is_text(&vm.heap, scanner.string), is_text(&vm.heap, source), vm.heap.type_name(source)) {
        (true, false, actual) => raise!(TypeError, "sequence item 0: expected str instance, {actual} found"),
        (false, true, actual) => raise!(TypeError, "sequence item 0: expected a bytes-like object, {actual} found"),
        _ => {}
    }
    let bytes = content(&vm.heap, source);
    if !bytes.contains(&b'\\') {
        return Ok(vec![Piece::Literal(Buf::copy_of(vm.meter(), bytes)?.into_vec())]);
    }
    vm.meter().reserve(bytes.len() * 2 * size_of::<Piece>())?;
    let pieces = vm.heap.object(scanner.pattern).regex.template(as_source(&vm.heap, source));
    pieces.map_err(|error| fault(vm, error, source))
}

fn fill(
    meter: &Meter,
    pieces: &[Piece],
    subject: &[u8],
    group: impl Fn(usize) -> Option<Range<usize>>,
    out: &mut Buf<u8>,
) -> Res<()> {
    meter.charge(pieces.len())?;
    pieces.iter().try_for_each(|piece| match piece {
        Piece::Literal(bytes) => out.extend(meter, bytes),
        Piece::Group(number) => out.extend(meter, clamped(subject, group(*number).unwrap_or_default())),
    })
}

pub(super) fn expand(vm: &mut Vm, this: Handle<Match>, source: Value) -> Res<Value> {
    let scanner = vm.heap.object(this).scanner;
    let (pieces, mut out) = (template(vm, scanner, source)?, Buf::new());
    let group = |number: usize| vm.heap.object(this).groups[number].clone();
    fill(vm.meter(), &pieces, content(&vm.heap, scanner.string), group, &mut out)?;
    like(&mut vm.heap, scanner.string, out)
}

fn with_template(vm: &mut Vm, mut scanner: Scanner, source: Value, limit: Option<i64>) -> Res<(Value, usize)> {
    let pieces = template(vm, scanner, source)?;
    let (subject, meter) = (content(&vm.heap, scanner.string), vm.meter());
    let (mut matcher, mut out, mut done, mut count) = (Matcher::default(), Buf::new(), 0, 0);
    while count < allowed(limit)
        && let Some(found) = scanner.advance(&vm.heap, &mut matcher, Anchor::None)?
    {
        out.extend(meter, &subject[done..found.start])?;
        fill(meter, &pieces, subject, |number| matcher.group(number), &mut out)?;
        (done, count) = (found.end, count + 1);
    }
    if count == 0 {
        return Ok((scanner.part(&mut vm.heap, Some(0..scanner.end), Value::None)?, 0));
    }
    out.extend(meter, &subject[done..])?;
    Ok((like(&mut vm.heap, scanner.string, out)?, count))
}

fn with_function(vm: &mut Vm, scanner: Scanner, function: Value, limit: Option<i64>) -> Res<(Value, usize)> {
    let (matches, parts) = vm.once(|vm| Ok((iterate(vm, scanner)?, vm.heap.new_list(Buf::new())?)))?;
    let add = |vm: &mut Vm, kept: Range<usize>, replacement: Value| {
        let kept = scanner.part(&mut vm.heap, Some(kept).filter(|kept| !kept.is_empty()), Value::None)?;
        let (parts, meter) = vm.heap.list_mut(parts);
        parts.reserve(meter, 2)?;
        [kept, replacement].into_iter().filter(|part| !part.is_none()).try_for_each(|part| parts.push(meter, part))
    };
    let count = vm.repeat((0, 0), |vm, (done, count): (usize, usize)| {
        let next = if count < allowed(limit) { vm.once(|vm| next_match(vm, matches))? } else { None };
        let Some(found) = next else { return add(vm, done..scanner.end, Value::None).map(|()| Break(count)) };
        let replacement = vm.call(function, &[found.into()])?;
        let range = vm.heap.object(found).groups[0].clone().unwrap_or_default();
        add(vm, done..range.start, replacement)?;
        Ok(Continue((range.end, count + 1)))
    })?;
    let empty = like(&mut vm.heap, scanner.string, Buf::new())?;
    Ok((vm.call_method(empty, "join", &[parts.into()])?, count))
}
