//! `array`: numbers of one C type, side by side. The rarer methods work on a list of the items.

use std::ops::Range;

use super::{Kind, NATIVE_IS_BIG, Scalar, character_bits, read_bits, wide, write_bits};
use crate::modules::itertools::{create, iterator, state};
use crate::native::comparisons;
use crate::prelude::*;
use crate::protocol::{Subscript, position};
use crate::types::containers::sequence::{insertion_point, repetitions};

const TYPE_CODES: &str = "bBuhHiIlLqQfd";

struct Array {
    scalar: Scalar,
    bytes: Buf<u8>,
}

impl Payload for Array {
    fn ty(&self) -> Ty {
        Ty::Array
    }

    fn trace(&self, _: &mut Tracer) {}

    fn size(&self) -> usize {
        self.bytes.size()
    }
}

impl Array {
    fn len(&self) -> usize {
        self.bytes.len() / self.scalar.size
    }

    fn span(&self, items: Range<usize>) -> Range<usize> {
        items.start * self.scalar.size..items.end * self.scalar.size
    }

    fn item(&self, index: usize) -> &[u8] {
        &self.bytes[self.span(index..index + 1)]
    }

    /// Replaces some items by one item, or by none.
    fn replace(&mut self, meter: &Meter, items: Range<usize>, bits: Option<u64>) -> Res<()> {
        let item = &mut [0; 8][..bits.map_or(0, |_| self.scalar.size)];
        write_bits(bits.unwrap_or(0), NATIVE_IS_BIG, item);
        self.bytes.splice(meter, self.span(items), item)
    }
}

type This = Handle<Array>;

pub const MODULE: &[Member] = &[
    Member::class("array", Ty::Array),
    Member::class("ArrayType", Ty::Array),
    getter!("typecodes", |_: &mut Vm| Ok(TYPE_CODES)),
];

pub const COMPARISONS: &[Member] = comparisons!(compare);

fn compare(vm: &mut Vm, op: CompareOp, this: This, other: Value) -> Res<Value> {
    let Some(other) = vm.heap.downcast(other) else { return Ok(Value::NotImplemented) };
    let (left, right) = (items(vm, this)?, items(vm, other)?);
    vm.compare(op, left, right)
}

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, typecode, initializer=, /)", new),
    getter!("typecode", |vm: &mut Vm, this: This| vm.heap.new_char(vm.heap.object(this).scalar.code)),
    getter!("itemsize", |vm: &mut Vm, this: This| Ok(vm.heap.object(this).scalar.size)),
    method!("__len__(self, /)", |vm: &mut Vm, this: This| Ok(vm.heap.object(this).len())),
    method!("__getitem__(self, key, /)", get_item),
    method!("__setitem__(self, key, value, /)", |vm: &mut Vm, this, key, value| assign(vm, this, key, Some(value))),
    method!("__delitem__(self, key, /)", |vm: &mut Vm, this, key| assign(vm, this, key, None)),
    method!("__iter__(self, /)", |vm: &mut Vm, array: This| vm.heap.new_object(ArrayIterator { array, index: 0 })),
    method!("__contains__(self, key, /)", |vm: &mut Vm, this, item| Ok(find(vm, this, item, 0..usize::MAX)?.is_some())),
    method!("__add__(self, value, /)", add),
    method!("__iadd__(self, value, /)", add_in_place),
    method!("__mul__(self, value, /)", repeated),
    method!("__rmul__(self, value, /)", repeated),
    method!("__imul__(self, value, /)", repeat_in_place),
    method!("__copy__(self, /)", |vm: &mut Vm, this| repeated(vm, this, Value::Int(1))),
    method!("__deepcopy__(self, memo, /)", |vm: &mut Vm, this, _: Value| repeated(vm, this, Value::Int(1))),
    method!("__bytes__(self, /)", to_bytes),
    method!("__repr__(self, /)", repr),
    method!("append(self, v, /)", |vm: &mut Vm, this, item| insert(vm, this, i64::MAX, item)),
    method!("byteswap(self, /)", |vm: &mut Vm, this| swap_bytes(vm, this, false)),
    method!("count(self, v, /)", |vm: &mut Vm, this: This, item: Value| {
        vm.fold(this.into(), 0usize, |vm, count, other| Ok(count + usize::from(vm.eq(other, item)?)))
    }),
    method!("extend(self, bb, /)", extend),
    method!("frombytes(self, buffer, /)", from_bytes),
    method!("fromlist(self, list, /)", from_list),
    method!("fromunicode(self, ustr, /)", |vm: &mut Vm, this, text: Str| {
        require_characters(&vm.heap, this, "fromunicode")?;
        extend(vm, this, text.into())
    }),
    method!("index(self, v, start=, stop=, /)", index),
    method!("insert(self, i, v, /)", insert),
    method!("pop(self, i=, /)", pop),
    method!("remove(self, v, /)", |vm: &mut Vm, this: This, item| match find(vm, this, item, 0..usize::MAX)? {
        Some(index) => assign(vm, this, Value::size(index), None),
        None => raise!(ValueError, "array.remove(x): x not in array"),
    }),
    method!("reverse(self, /)", |vm: &mut Vm, this| swap_bytes(vm, this, true)),
    method!("tobytes(self, /)", to_bytes),
    method!("tolist(self, /)", items),
    method!("tounicode(self, /)", to_text),
];

iterator!(ArrayIterator { array: This; index: usize });

pub const ITERATOR_MEMBERS: &[Member] = &[method!("__next__(self, /)", |vm: &mut Vm, this: Handle<ArrayIterator>| {
    let ArrayIterator { array, index } = *vm.heap.object(this);
    let item = get(&mut vm.heap, array, index)?;
    state(vm, this).index = item.map_or(usize::MAX, |_| index + 1);
    item.ok_or(Fault::Exhausted)
})];

fn new(vm: &mut Vm, class: Class, code: Value, initial: Option<Value>) -> Res<Value> {
    let Some(code) = character_bits(&vm.heap, code).and_then(|code| char::from_u32(code as u32)) else {
        raise!(TypeError, "array() argument 1 must be a unicode character, not {}", vm.heap.type_name(code));
    };
    let Some(scalar) = Scalar::of(code, true).filter(|_| TYPE_CODES.contains(code)) else {
        raise!(ValueError, "bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)");
    };
    let initial = initial.unwrap_or(Heap::EMPTY_TUPLE.into());
    let is_text = vm.heap.downcast::<Array>(initial).is_some_and(|other| vm.heap.object(other).scalar.code == 'u');
    let bytes = match vm.heap.payload(initial) {
        Value::Bytes(bytes) | Value::ByteArray(bytes) => {
            Buf::copy_of(vm.meter(), whole_items(&vm.heap, scalar, bytes)?)?
        }
        Value::Str(_) if code != 'u' => {
            raise!(TypeError, "cannot use a str to initialize an array with typecode '{code}'")
        }
        _ if is_text && code != 'u' => {
            raise!(TypeError, "cannot use a unicode array to initialize an array with typecode '{code}'")
        }
        _ => {
            let converted = convert(vm, scalar, initial)?;
            Buf::copy_of(vm.meter(), &vm.heap.object(converted).bytes)?
        }
    };
    create(vm, class, Array { scalar, bytes })
}

/// A new array of the items of `iterable`.
fn convert(vm: &mut Vm, scalar: Scalar, iterable: Value) -> Res<This> {
    let array = vm.once(|vm| vm.heap.new_object(Array { scalar, bytes: Buf::new() }))?;
    vm.for_each(iterable, |vm, item| insert(vm, array, i64::MAX, item)).map(|()| array)
}

fn bits_of(vm: &mut Vm, this: This, value: Value) -> Res<u64> {
    let scalar = vm.heap.object(this).scalar;
    match scalar.kind {
        Kind::Float => Ok(scalar.float_bits(vm.to_f64(value)?)),
        Kind::Character => {
            character_bits(&vm.heap, value).ok_or_else(|| error!(TypeError, "array item must be unicode character"))
        }
        Kind::Signed | Kind::Unsigned | Kind::Bool => {
            let int = vm.index(value)?;
            let number = wide(&vm.heap, int);
            if scalar.range().contains(&number) { Ok(number as u64) } else { Err(overflow(scalar.code, number)) }
        }
    }
}

/// CPython names the first C type on its way that the number does not fit.
#[cold]
fn overflow(code: char, number: i128) -> Fault {
    let ty = match code {
        'I' | 'L' if number < 0 => return error!(OverflowError, "can't convert negative value to unsigned int"),
        'Q' if number < 0 => return error!(OverflowError, "can't convert negative int to unsigned"),
        'q' | 'Q' => return error!(OverflowError, "int too big to convert"),
        'I' if u64::try_from(number).is_ok() => "unsigned int",
        'I' | 'L' => return error!(OverflowError, "Python int too large to convert to C unsigned long"),
        _ if i64::try_from(number).is_err() => {
            return error!(OverflowError, "Python int too large to convert to C long");
        }
        'B' => "unsigned byte integer",
        'b' if i16::try_from(number).is_ok() => "signed char",
        'b' | 'h' => "signed short integer",
        'H' if i32::try_from(number).is_ok() => "unsigned short",
        _ => "signed integer",
    };
    error!(OverflowError, "{ty} is {}", if number < 0 { "less than minimum" } else { "greater than maximum" })
}

fn get(heap: &mut Heap, this: This, index: usize) -> Res<Option<Value>> {
    let array = heap.object(this);
    let (scalar, bits) = (array.scalar, (index < array.len()).then(|| read_bits(array.item(index), NATIVE_IS_BIG)));
    bits.map(|bits| scalar.value(heap, bits)).transpose()
}

/// A new list of the items.
fn items(vm: &mut Vm, this: This) -> Res<Value> {
    vm.collect(this.into()).map(Value::List)
}

fn key(vm: &mut Vm, key: Value) -> Res<Subscript> {
    vm.subscript(key)?.ok_or_else(|| error!(TypeError, "array indices must be integers"))
}

fn get_item(vm: &mut Vm, this: This, subscript: Value) -> Res<Value> {
    let (subscript, array, meter) = (key(vm, subscript)?, vm.heap.object(this), &vm.heap.meter);
    let stride = match subscript {
        Subscript::Slice(bounds) => bounds.within(array.len()),
        Subscript::Index(index) => {
            let index = position(index, array.len()).unwrap_or(usize::MAX);
            return get(&mut vm.heap, this, index)?.ok_or_else(|| error!(IndexError, "array index out of range"));
        }
    };
    let bytes = match stride.contiguous() {
        Some(range) => Buf::copy_of(meter, &array.bytes[array.span(range)])?,
        None => Buf::collect(meter, stride.positions().flat_map(|index| array.item(index)).copied())?,
    };
    vm.heap.new_object(Array { scalar: array.scalar, bytes }).map(Value::from)
}

/// Assigns to an item or a slice, or without a `value` deletes it.
fn assign(vm: &mut Vm, this: This, subscript: Value, value: Option<Value>) -> Res<()> {
    let bounds = match key(vm, subscript)? {
        Subscript::Slice(bounds) => bounds,
        Subscript::Index(index) => {
            let place = |heap: &Heap| {
                position(index, heap.object(this).len())
                    .ok_or_else(|| error!(IndexError, "array assignment index out of range"))
            };
            place(&vm.heap)?;
            let (bits, index) = (value.map(|value| bits_of(vm, this, value)).transpose()?, place(&vm.heap)?);
            let (array, meter) = vm.heap.object_mut(this);
            return array.replace(meter, index..index + 1, bits);
        }
    };
    let other = value.map(|value| partner(&vm.heap, this, value, "assign", "array slice")).transpose()?;
    let new = Buf::copy_of(vm.meter(), other.map_or(&[], |other| &other.bytes))?;
    let (array, meter) = vm.heap.object_mut(this);
    let (stride, size) = (bounds.within(array.len()), array.scalar.size);
    if let Some(range) = stride.contiguous() {
        return array.bytes.splice(meter, array.span(range), &new);
    } else if !new.is_empty() && new.len() != stride.count * size {
        raise!(
            ValueError,
            "attempt to assign array of size {} to extended slice of size {}",
            new.len() / size,
            stride.count
        );
    }
    meter.charge(array.len())?;
    if new.is_empty() {
        let mut kept = Buf::filled(meter, true, array.len())?;
        stride.positions().for_each(|index| kept[index] = false);
        let mut offsets = 0..;
        array.bytes.retain(|_| offsets.next().is_some_and(|offset: usize| kept[offset / size]));
    }
    for (index, item) in stride.positions().zip(new.chunks(size)) {
        array.bytes[index * size..][..size].copy_from_slice(item);
    }
    Ok(())
}

/// The other array of an operation, which must be of the same type.
fn partner<'a>(heap: &'a Heap, this: This, other: Value, verb: &str, to: &str) -> Res<&'a Array> {
    match heap.downcast::<Array>(other).map(|other| heap.object(other)) {
        Some(other) if other.scalar == heap.object(this).scalar => Ok(other),
        Some(_) => raise!(TypeError, "bad argument type for built-in operation"),
        None => raise!(TypeError, "can only {verb} array (not \"{}\") to {to}", heap.type_name(other)),
    }
}

fn add(vm: &mut Vm, this: This, other: Value) -> Res<This> {
    let (array, other) = (vm.heap.object(this), partner(&vm.heap, this, other, "append", "array")?);
    let mut bytes = Buf::copy_of(vm.meter(), &array.bytes)?;
    bytes.extend(vm.meter(), &other.bytes)?;
    vm.heap.new_object(Array { scalar: array.scalar, bytes })
}

fn add_in_place(vm: &mut Vm, this: Value, other: Value) -> Res<Value> {
    let (Some(array), Some(_)) = (vm.heap.downcast(this), vm.heap.downcast::<Array>(other)) else {
        raise!(TypeError, "can only extend array with array (not \"{}\")", vm.heap.type_name(other));
    };
    extend(vm, array, other).map(|()| this)
}

fn repeated(vm: &mut Vm, this: This, times: Value) -> Res<This> {
    let (times, array) = (repetitions(vm, times)?, vm.heap.object(this));
    vm.heap.new_object(Array { scalar: array.scalar, bytes: Buf::repeated(vm.meter(), &array.bytes, times)? })
}

fn repeat_in_place(vm: &mut Vm, this: Value, times: Value) -> Res<Value> {
    let times = repetitions(vm, times)?;
    if let Some(array) = vm.heap.downcast::<Array>(this) {
        let (array, meter) = vm.heap.object_mut(array);
        array.bytes = Buf::repeated(meter, &array.bytes, times)?;
    }
    Ok(this)
}

fn append_bytes(heap: &mut Heap, this: This, bytes: Buf<u8>) -> Res<()> {
    let (array, meter) = heap.object_mut(this);
    array.bytes.extend(meter, &bytes)
}

fn extend(vm: &mut Vm, this: This, iterable: Value) -> Res<()> {
    let Some(other) = vm.heap.downcast::<Array>(iterable).map(|other| vm.heap.object(other)) else {
        return vm.for_each(iterable, |vm, item| insert(vm, this, i64::MAX, item));
    };
    if other.scalar != vm.heap.object(this).scalar {
        raise!(TypeError, "can only extend with array of same kind");
    }
    let bytes = Buf::copy_of(vm.meter(), &other.bytes)?;
    append_bytes(&mut vm.heap, this, bytes)
}

fn whole_items(heap: &Heap, scalar: Scalar, bytes: Bytes) -> Res<&[u8]> {
    let bytes = Some(heap.bytes(bytes)).filter(|bytes| bytes.len().is_multiple_of(scalar.size));
    bytes.ok_or_else(|| error!(ValueError, "bytes length not a multiple of item size"))
}

fn from_bytes(vm: &mut Vm, this: This, bytes: Bytes) -> Res<()> {
    let bytes = Buf::copy_of(vm.meter(), whole_items(&vm.heap, vm.heap.object(this).scalar, bytes)?)?;
    append_bytes(&mut vm.heap, this, bytes)
}

/// Unlike `extend`, it adds nothing if an item is refused.
fn from_list(vm: &mut Vm, this: This, list: Value) -> Res<()> {
    let list @ Value::List(_) = vm.heap.payload(list) else { raise!(TypeError, "arg must be list") };
    let converted = convert(vm, vm.heap.object(this).scalar, list)?;
    extend(vm, this, converted.into())
}

fn insert(vm: &mut Vm, this: This, index: i64, item: Value) -> Res<()> {
    let bits = bits_of(vm, this, item)?;
    let (array, meter) = vm.heap.object_mut(this);
    let index = insertion_point(index, array.len());
    array.replace(meter, index..index, Some(bits))
}

fn pop(vm: &mut Vm, this: This, index: Option<i64>) -> Res<Option<Value>> {
    let length @ 1.. = vm.heap.object(this).len() else { raise!(IndexError, "pop from empty array") };
    let Some(index) = position(index.unwrap_or(-1), length) else { raise!(IndexError, "pop index out of range") };
    let item = get(&mut vm.heap, this, index)?;
    let (array, meter) = vm.heap.object_mut(this);
    array.replace(meter, index..index + 1, None).map(|()| item)
}

fn find(vm: &mut Vm, this: This, wanted: Value, within: Range<usize>) -> Res<Option<usize>> {
    vm.repeat(within.start, |vm, index| {
        let Some(item) = get(&mut vm.heap, this, index)?.filter(|_| index < within.end) else { return Ok(Break(None)) };
        Ok(if vm.eq(item, wanted)? { Break(Some(index)) } else { Continue(index + 1) })
    })
}

fn index(vm: &mut Vm, this: This, wanted: Value, start: Option<i64>, stop: Option<i64>) -> Res<usize> {
    let [start, stop] =
        [start.unwrap_or(0), stop.unwrap_or(i64::MAX)].map(|it| insertion_point(it, vm.heap.object(this).len()));
    find(vm, this, wanted, start..stop)?.ok_or_else(|| error!(ValueError, "array.index(x): x not in array"))
}

/// Reverses each item's bytes. After reversing all bytes, that reverses the order of the items instead.
fn swap_bytes(vm: &mut Vm, this: This, reverse_all: bool) -> Res<()> {
    let (array, meter) = vm.heap.object_mut(this);
    meter.charge(array.len() / 2)?;
    if reverse_all {
        array.bytes.reverse();
    }
    array.bytes.chunks_mut(array.scalar.size).for_each(<[u8]>::reverse);
    Ok(())
}

fn to_bytes(vm: &mut Vm, this: This) -> Res<Bytes> {
    vm.heap.new_bytes(Buf::copy_of(vm.meter(), &vm.heap.object(this).bytes)?)
}

fn require_characters(heap: &Heap, this: This, method: &str) -> Res<()> {
    if heap.object(this).scalar.kind != Kind::Character {
        raise!(ValueError, "{method}() may only be called on unicode type arrays");
    }
    Ok(())
}

fn to_text(vm: &mut Vm, this: This) -> Res<Str> {
    require_characters(&vm.heap, this, "tounicode")?;
    let characters = vm.collect(this.into())?;
    vm.heap.join("", characters, "", "")
}

fn repr(vm: &mut Vm, object: Value) -> Res<String> {
    let Some(this) = vm.heap.downcast::<Array>(object) else { raise!(TypeError, "an array is required") };
    let (name, array) = (vm.heap.class_name(vm.heap.class_of(object)), vm.heap.object(this));
    let start = format!("{name}('{}'", array.scalar.code);
    let contents = match array.scalar.kind {
        _ if array.bytes.is_empty() => return Ok(start + ")"),
        Kind::Character => to_text(vm, this)?.into(),
        _ => items(vm, this)?,
    };
    Ok(format!("{start}, {})", vm.shown(contents)?))
}
