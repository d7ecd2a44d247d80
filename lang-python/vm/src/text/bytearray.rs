//! The methods that change a `bytearray`. Each makes its calls first, and only then looks at the length.

use super::bytes::{byte_value, collect, contents};
use super::search::first;
use super::sequence::{addend, locate, repetitions, subscript};
use super::subject::Subject;
use crate::prelude::*;
use crate::protocol::{SliceBounds, Subscript, position};

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, /, *args, **kwargs)", |vm: &mut Vm, class: Class| {
        let storage = vm.heap.new_bytes(Buf::new())?;
        vm.heap.wrap(class, Value::ByteArray(storage))
    }),
    method!("__init__(self, /, source=, encoding=, errors=)", init),
    method!("append(self, item, /)", append),
    method!("extend(self, iterable_of_ints, /)", extend),
    method!("insert(self, index, item, /)", insert),
    method!("pop(self, index=, /)", pop),
    method!("remove(self, value, /)", remove),
    method!("reverse(self, /)", reverse),
    method!("copy(self, /)", |vm: &mut Vm, this: Subject| this.unchanged(&mut vm.heap)),
    method!("clear(self, /)", |vm: &mut Vm, this: Bytes| replace_contents(&mut vm.heap, this, Buf::new())),
];

pub const OPERATORS: &[Member] = &[
    Member::constant("__hash__", Value::None),
    method!("__setitem__(self, key, value, /)", set_item),
    method!("__delitem__(self, key, /)", delete_item),
    method!("__iadd__(self, value, /)", add_in_place),
    method!("__imul__(self, value, /)", multiply_in_place),
];

fn replace_contents(heap: &mut Heap, this: Bytes, contents: Buf<u8>) -> Res<()> {
    *heap.bytes_mut(this).0 = contents;
    Ok(())
}

fn copy(heap: &Heap, bytes: Bytes) -> Res<Buf<u8>> {
    Buf::copy_of(&heap.meter, heap.bytes(bytes))
}

fn init(vm: &mut Vm, this: Bytes, source: Option<Value>, encoding: Option<Str>, errors: Option<Str>) -> Res<()> {
    let storage = contents(vm, Ty::ByteArray, source, encoding, errors)?;
    // A buffer of zeros is often huge, and nobody else has it.
    let is_new = matches!(source, Some(Value::Int(_)));
    let contents = if is_new { std::mem::take(vm.heap.bytes_mut(storage).0) } else { copy(&vm.heap, storage)? };
    replace_contents(&mut vm.heap, this, contents)
}

fn set_item(vm: &mut Vm, this: Bytes, key: Value, value: Value) -> Res<()> {
    match subscript(vm, Subject::Array(this), key)? {
        Subscript::Index(index) => {
            let byte = byte_value(vm, value)?;
            let position = locate(&vm.heap, Subject::Array(this), index)?;
            vm.heap.bytes_mut(this).0[position] = byte;
            Ok(())
        }
        Subscript::Slice(bounds) => {
            let is_number = vm.heap.special(value, name!("__float__")).is_some();
            if is_number || vm.heap.is_instance(value, Ty::Str) {
                raise!(TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)");
            }
            let source = contents(vm, Ty::ByteArray, Some(value), None, None)?;
            let source = copy(&vm.heap, source)?;
            assign_slice(&mut vm.heap, this, bounds, &source)
        }
    }
}

fn delete_item(vm: &mut Vm, this: Bytes, key: Value) -> Res<()> {
    match subscript(vm, Subject::Array(this), key)? {
        Subscript::Index(index) => {
            let position = locate(&vm.heap, Subject::Array(this), index)?;
            let (bytes, meter) = vm.heap.bytes_mut(this);
            bytes.remove(meter, position).map(drop)
        }
        Subscript::Slice(bounds) => assign_slice(&mut vm.heap, this, bounds, &[]),
    }
}

/// Assigning nothing deletes, whatever the step.
fn assign_slice(heap: &mut Heap, this: Bytes, bounds: SliceBounds, source: &[u8]) -> Res<()> {
    let (bytes, meter) = heap.bytes_mut(this);
    let stride = bounds.within(bytes.len());
    if let Some(range) = stride.contiguous() {
        return bytes.splice(meter, range, source);
    } else if source.is_empty() {
        meter.charge(bytes.len() / 8)?;
        let (lowest, step) =
            (stride.positions().next().min(stride.positions().next_back()), stride.step.unsigned_abs());
        let (mut doomed, mut index) =
            ((0..stride.count).map(|n| lowest.unwrap_or(0) + n * step as usize).peekable(), 0);
        bytes.retain(|_| {
            index += 1;
            doomed.next_if_eq(&(index - 1)).is_none()
        });
    } else if source.len() == stride.count {
        meter.charge(source.len() / 8)?;
        stride.positions().zip(source).for_each(|(position, &byte)| bytes[position] = byte);
    } else {
        raise!(
            ValueError,
            "attempt to assign bytes of size {} to extended slice of size {}",
            source.len(),
            stride.count
        );
    }
    Ok(())
}

pub(super) fn push_all(heap: &mut Heap, this: Bytes, more: Subject) -> Res<()> {
    let more = Buf::copy_of(&heap.meter, more.view(heap).bytes)?;
    let (bytes, meter) = heap.bytes_mut(this);
    bytes.extend(meter, &more)
}

fn add_in_place(vm: &mut Vm, this: Value, other: Value) -> Res<Value> {
    let storage = vm.bytes_like(this)?;
    let more = addend(vm, Subject::Array(storage), other)?;
    push_all(&mut vm.heap, storage, more).map(|()| this)
}

fn multiply_in_place(vm: &mut Vm, this: Value, count: Value) -> Res<Value> {
    let (storage, count) = (vm.bytes_like(this)?, repetitions(vm, count)?);
    let repeated = Buf::repeated(vm.meter(), vm.heap.bytes(storage), count)?;
    replace_contents(&mut vm.heap, storage, repeated).map(|()| this)
}

fn extend(vm: &mut Vm, this: Bytes, iterable: Value) -> Res<()> {
    let more = match vm.try_bytes_like(iterable)? {
        Some(more) => more,
        None if vm.is_iterable(iterable) => collect(vm, iterable, "byte")?,
        None => raise!(TypeError, "can't extend bytearray with {}", vm.heap.type_name(iterable)),
    };
    push_all(&mut vm.heap, this, Subject::Bytes(more))
}

fn append(vm: &mut Vm, this: Bytes, item: Value) -> Res<()> {
    let (byte, (bytes, meter)) = (byte_value(vm, item)?, vm.heap.bytes_mut(this));
    bytes.push(meter, byte)
}

fn insert(vm: &mut Vm, this: Bytes, index: i64, item: Value) -> Res<()> {
    let (byte, (bytes, meter)) = (byte_value(vm, item)?, vm.heap.bytes_mut(this));
    let position = position(index, bytes.len()).unwrap_or(if index < 0 { 0 } else { bytes.len() });
    bytes.insert(meter, position, byte)
}

fn pop(vm: &mut Vm, this: Bytes, index: Option<i64>) -> Res<i64> {
    let (bytes, meter) = vm.heap.bytes_mut(this);
    match position(index.unwrap_or(-1), bytes.len()) {
        Some(position) => bytes.remove(meter, position).map(i64::from),
        None if bytes.is_empty() => raise!(IndexError, "pop from empty bytearray"),
        None => raise!(IndexError, "pop index out of range"),
    }
}

fn remove(vm: &mut Vm, this: Bytes, value: Value) -> Res<()> {
    let (byte, (bytes, meter)) = (byte_value(vm, value)?, vm.heap.bytes_mut(this));
    let position = first(meter, bytes, &[byte])?.ok_or_else(|| error!(ValueError, "value not found in bytearray"))?;
    bytes.remove(meter, position).map(drop)
}

fn reverse(vm: &mut Vm, this: Bytes) -> Res<()> {
    let (bytes, meter) = vm.heap.bytes_mut(this);
    meter.charge_bytes(bytes.len())?;
    bytes.reverse();
    Ok(())
}
