//! The operators of `str`, `bytes` and `bytearray`.

use super::subject::Subject;
use crate::native::comparisons;
use crate::prelude::*;
use crate::protocol::{Stride, Subscript, position};

pub const MEMBERS: &[Member] = &[
    method!("__len__(self, /)", |vm: &mut Vm, this: Subject| Ok(this.length(&vm.heap))),
    method!("__iter__(self, /)", |vm: &mut Vm, this: Subject| vm.heap.plain_iter(this.value())),
    method!("__getitem__(self, key, /)", get_item),
    method!("__add__(self, value, /)", add),
    method!("__mul__(self, value, /)", multiply),
    method!("__rmul__(self, value, /)", multiply),
];

pub const COMPARISONS: &[Member] = comparisons!(compare);

/// What only the immutable two have.
pub const IMMUTABLE: &[Member] = &[
    method!("__hash__(self, /)", |vm: &mut Vm, this: Subject| vm.hash(this.value())),
    method!("__getnewargs__(self, /)", |vm: &mut Vm, this: Subject| vm.heap.tuple_of(&[this.value()])),
];

fn compare(vm: &mut Vm, op: CompareOp, this: Subject, other: Value) -> Res<Value> {
    let Some(other) = Subject::of(&vm.heap, other).filter(|other| other.is_text() == this.is_text()) else {
        return Ok(Value::NotImplemented);
    };
    Ok(vm.heap.plain_compare(op, this.value(), other.value())?.map_or(Value::NotImplemented, Value::bool))
}

/// The key of a subscript, or the type's own error.
pub(super) fn subscript(vm: &mut Vm, this: Subject, key: Value) -> Res<Subscript> {
    vm.subscript(key)?.ok_or_else(|| {
        let actual = vm.heap.type_name(key);
        match this {
            Subject::Str(_) => error!(TypeError, "string indices must be integers, not '{actual}'"),
            Subject::Bytes(_) => error!(TypeError, "byte indices must be integers or slices, not {actual}"),
            Subject::Array(_) => error!(TypeError, "bytearray indices must be integers or slices, not {actual}"),
        }
    })
}

/// Where an index is, or the type's own error.
pub(super) fn locate(heap: &Heap, this: Subject, index: i64) -> Res<usize> {
    position(index, this.length(heap)).ok_or_else(|| match this {
        Subject::Str(_) => error!(IndexError, "string index out of range"),
        Subject::Bytes(_) => error!(IndexError, "index out of range"),
        Subject::Array(_) => error!(IndexError, "bytearray index out of range"),
    })
}

fn get_item(vm: &mut Vm, this: Subject, key: Value) -> Res<Value> {
    let (key, heap) = (subscript(vm, this, key)?, &mut vm.heap);
    match (key, this) {
        (Subscript::Index(index), Subject::Str(string)) => Ok(heap.char_at(string, locate(heap, this, index)?)?.into()),
        (Subscript::Index(index), _) => Ok(Value::Int(this.view(heap).bytes[locate(heap, this, index)?].into())),
        (Subscript::Slice(bounds), _) => slice(heap, this, bounds.within(this.length(heap))),
    }
}

fn slice(heap: &mut Heap, this: Subject, stride: Stride) -> Res<Value> {
    if let Some(range) = stride.contiguous() {
        return this.part(heap, this.offset(heap, range.start)?..this.offset(heap, range.end)?);
    }
    let (view, meter) = (this.view(heap), &heap.meter);
    let selected = match view.text {
        _ if stride.count == 0 => Buf::new(),
        Some(text) if !view.narrow => {
            let (start, step) = (stride.start as usize, stride.step.unsigned_abs() as usize);
            let mut selected = this.builder(meter, stride.count)?;
            let keep = |character| meter.charge(1 + step.min(text.len()) / 8).and(selected.push_char(meter, character));
            if stride.step > 0 {
                text[this.offset(heap, start)?..].chars().step_by(step).take(stride.count).try_for_each(keep)?;
            } else {
                let backwards = text[..this.offset(heap, start + 1)?].chars().rev();
                backwards.step_by(step).take(stride.count).try_for_each(keep)?;
            }
            selected.bytes
        }
        _ if stride.step == -1 => {
            let mut reversed = Buf::copy_of(meter, &view.bytes[(stride.stop + 1) as usize..=stride.start as usize])?;
            reversed.reverse();
            reversed
        }
        _ => stride.select(meter, view.bytes)?,
    };
    this.with(heap, selected)
}

/// The right operand of `+` or `+=`.
pub(super) fn addend(vm: &mut Vm, this: Subject, other: Value) -> Res<Subject> {
    this.try_partner(vm, other)?.ok_or_else(|| match (this, vm.heap.type_name(other)) {
        (Subject::Str(_), actual) => error!(TypeError, "can only concatenate str (not \"{actual}\") to str"),
        (_, actual) => error!(TypeError, "can't concat {actual} to {}", vm.heap.type_name(this.value())),
    })
}

fn add(vm: &mut Vm, this: Subject, other: Value) -> Res<Value> {
    let (other, heap) = (addend(vm, this, other)?, &mut vm.heap);
    if let (Subject::Str(left), Subject::Str(right)) = (this, other) {
        return heap.concat(left, right).map(Value::Str);
    }
    let (left, right) = (this.view(heap), other.view(heap));
    let mut sum = this.builder(&heap.meter, left.len() + right.len())?;
    sum.push(&heap.meter, left.bytes)?;
    sum.push(&heap.meter, right.bytes)?;
    this.with(heap, sum.bytes)
}

/// The right operand of `*` or `*=`.
pub(super) fn repetitions(vm: &mut Vm, count: Value) -> Res<usize> {
    match vm.try_index(count)? {
        Some(Value::Int(count)) => Ok(usize::try_from(count.max(0)).unwrap_or(usize::MAX)),
        Some(_) => raise!(OverflowError, "cannot fit '{}' into an index-sized integer", vm.heap.type_name(count)),
        None => raise!(TypeError, "can't multiply sequence by non-int of type '{}'", vm.heap.type_name(count)),
    }
}

fn multiply(vm: &mut Vm, this: Subject, count: Value) -> Res<Value> {
    let (count, heap) = (repetitions(vm, count)?, &mut vm.heap);
    let repeated = match *this.view(heap).bytes {
        [byte] => Buf::filled(&heap.meter, byte, count)?,
        ref bytes => Buf::repeated(&heap.meter, bytes, count)?,
    };
    this.with(heap, repeated)
}
