//! What `bytes` and `bytearray` share and `str` does not have, and the making of a `bytes`.

use super::subject::{Subject, View};
use super::{codec, hex, quote};
use crate::prelude::*;

/// For both types.
pub const BINARY: &[Member] = &[
    method!("__repr__(self, /)", quote::repr),
    method!("__str__(self, /)", quote::repr),
    method!("decode(self, /, encoding=, errors=)", codec::decode),
    method!("hex(self, /, sep=, bytes_per_sep=)", hex::encode),
    class_method!("fromhex(cls, string, /)", from_hex),
    method!("translate(self, table, /, delete=)", translate),
    function!("maketrans(frm, to, /)", make_table),
];

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, /, source=, encoding=, errors=)", new),
    method!("__bytes__(self, /)", |_: &mut Vm, this: Bytes| Ok(this)),
];

/// A number that has to be a byte.
pub(super) fn byte_value(vm: &mut Vm, value: Value) -> Res<u8> {
    u8::try_from(vm.to_clamped(value)?).map_err(|_| error!(ValueError, "byte must be in range(0, 256)"))
}

/// New storage with the numbers of an iterable. `noun` is what the error for one out of range calls them.
pub(super) fn collect(vm: &mut Vm, iterable: Value, noun: &str) -> Res<Bytes> {
    let bytes = vm.once(|vm| vm.heap.new_bytes(Buf::new()))?;
    vm.for_each(iterable, |vm, item| {
        let byte =
            u8::try_from(vm.to_clamped(item)?).map_err(|_| error!(ValueError, "{noun} must be in range(0, 256)"))?;
        let (bytes, meter) = vm.heap.bytes_mut(bytes);
        bytes.push(meter, byte)
    })?;
    Ok(bytes)
}

/// What the arguments of `bytes()` or `bytearray()` stand for. The storage may be the source's own.
pub(super) fn contents(
    vm: &mut Vm,
    ty: Ty,
    source: Option<Value>,
    encoding: Option<Str>,
    errors: Option<Str>,
) -> Res<Bytes> {
    let source = match (source.map(|source| vm.heap.payload(source)), encoding, errors) {
        (Some(Value::Str(text)), Some(_), _) => return codec::encode(vm, text, encoding, errors),
        (Some(Value::Str(_)), None, _) => raise!(TypeError, "string argument without an encoding"),
        (_, Some(_), _) => raise!(TypeError, "encoding without a string argument"),
        (_, _, Some(_)) => raise!(TypeError, "errors without a string argument"),
        _ => source.unwrap_or(Value::Int(0)),
    };
    if let Some(count) = vm.try_index(source)? {
        let Value::Int(count) = count else { raise!(OverflowError, "cannot fit 'int' into an index-sized integer") };
        let count = usize::try_from(count).map_err(|_| error!(ValueError, "negative count"))?;
        return vm.heap.new_bytes(Buf::filled(vm.meter(), 0, count)?);
    } else if let Some(bytes) = vm.try_bytes_like(source)? {
        return Ok(bytes);
    } else if !vm.is_iterable(source) {
        raise!(TypeError, "cannot convert '{}' object to {}", vm.heap.type_name(source), ty.name());
    }
    collect(vm, source, if ty == Ty::Bytes { "bytes" } else { "byte" })
}

/// What the value's `__bytes__` gives, if it has one.
pub(super) fn by_method(vm: &mut Vm, value: Value) -> Res<Option<Bytes>> {
    let Some(result) = vm.call_special(value, name!("__bytes__"), &[])? else { return Ok(None) };
    match vm.heap.payload(result) {
        Value::Bytes(bytes) => Ok(Some(bytes)),
        _ => raise!(TypeError, "__bytes__ returned non-bytes (type {})", vm.heap.type_name(result)),
    }
}

fn new(vm: &mut Vm, class: Class, source: Option<Value>, encoding: Option<Str>, errors: Option<Str>) -> Res<Value> {
    if let (Some(source), None, None) = (source, encoding, errors)
        && let Some(bytes) = by_method(vm, source)?
    {
        return vm.heap.wrap(class, bytes);
    }
    let bytes = contents(vm, Ty::Bytes, source, encoding, errors)?;
    // Only a bytearray or an object's `tobytes` gives storage that can still change.
    let shared = matches!(source, Some(Value::ByteArray(_) | Value::Instance(_)));
    let bytes = if shared { vm.heap.new_bytes(Buf::copy_of(vm.meter(), vm.heap.bytes(bytes))?)? } else { bytes };
    vm.heap.wrap(class, bytes)
}

fn from_hex(vm: &mut Vm, class: Class, text: Str) -> Res<Value> {
    let bytes = vm.heap.new_bytes(hex::decode(&vm.heap, text)?)?;
    vm.call(class.into(), &[bytes.into()])
}

fn translate(vm: &mut Vm, this: Subject, table: Nullable<Bytes>, delete: Option<Bytes>) -> Res<Value> {
    let (heap, meter, mut deleted) = (&vm.heap, vm.meter(), [false; 256]);
    let table = table.0.map(|table| heap.bytes(table));
    if table.is_some_and(|table| table.len() != 256) {
        raise!(ValueError, "translation table must be 256 characters long");
    }
    View::of_bytes(delete.map_or(&[], |delete| heap.bytes(delete))).for_each(meter, |_, byte| {
        deleted[byte as usize] = true;
        Ok(())
    })?;
    let mut translated = Buf::with_capacity(meter, this.length(heap))?;
    this.view(heap).for_each(meter, |_, byte| match table {
        _ if deleted[byte as usize] => Ok(()),
        Some(table) => translated.push(meter, table[byte as usize]),
        None => translated.push(meter, byte as u8),
    })?;
    this.with(&mut vm.heap, translated)
}

fn make_table(vm: &mut Vm, from: Bytes, to: Bytes) -> Res<Buf<u8>> {
    let (from, to) = (vm.heap.bytes(from), vm.heap.bytes(to));
    if from.len() != to.len() {
        raise!(ValueError, "maketrans arguments must have same length");
    }
    let mut table = Buf::copy_of(vm.meter(), &std::array::from_fn::<_, 256, _>(|byte| byte as u8))?;
    View::of_bytes(from).for_each(vm.meter(), |index, byte| {
        table[byte as usize] = to[index];
        Ok(())
    })?;
    Ok(table)
}
