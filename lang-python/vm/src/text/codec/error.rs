//! `UnicodeEncodeError`, `UnicodeDecodeError` and `UnicodeTranslateError`, whose attributes are read from their `args`.

use std::ops::Range;

use stelp_python_unicode::code_point_of;

use crate::heap::ExceptionField;
use crate::prelude::*;
use crate::text::quote::push_numeric_escape;
use crate::text::subject::Subject;

pub const MEMBERS: &[Member] = &[
    method!("__init__(self, /, *args)", init),
    method!("__str__(self, /)", message),
    getter!("encoding", |vm: &mut Vm, this: Instance| Ok(fields(&vm.heap, this)[0])),
    getter!("object", |vm: &mut Vm, this: Instance| Ok(fields(&vm.heap, this)[1])),
    getter!("start", |vm: &mut Vm, this: Instance| Ok(fields(&vm.heap, this)[2])),
    getter!("end", |vm: &mut Vm, this: Instance| Ok(fields(&vm.heap, this)[3])),
    getter!("reason", |vm: &mut Vm, this: Instance| Ok(fields(&vm.heap, this)[4])),
];

/// The error for a range of a `str` that cannot be encoded, or of a `bytes` that cannot be decoded.
#[cold]
pub(super) fn new(vm: &mut Vm, codec: &str, object: Value, range: Range<usize>, reason: &str) -> Fault {
    let class = if matches!(object, Value::Str(_)) { Ty::UnicodeEncodeError } else { Ty::UnicodeDecodeError };
    match (vm.heap.new_str(codec), vm.heap.new_str(reason)) {
        (Ok(codec), Ok(reason)) => vm
            .exception(class, &[codec.into(), object, Value::size(range.start), Value::size(range.end), reason.into()]),
        (Err(fault), _) | (_, Err(fault)) => fault,
    }
}

fn init(vm: &mut Vm, this: Instance, args: Tuple) -> Res<()> {
    let wanted = if vm.heap.is_instance(this.into(), Ty::UnicodeTranslateError) { 4 } else { 5 };
    match vm.heap.tuple(args).len() {
        given if given != wanted => raise!(TypeError, "function takes exactly {wanted} arguments ({given} given)"),
        _ => vm.heap.set_exception_field(this, ExceptionField::Args, args.into()),
    }
    Ok(())
}

/// Encoding, object, start, end and reason. They count from the last, since a translation has no encoding.
fn fields(heap: &Heap, this: Instance) -> [Value; 5] {
    let mut fields = [Value::None; 5];
    fields.iter_mut().rev().zip(heap.exception_args(this).iter().rev()).for_each(|(field, &given)| *field = given);
    fields
}

fn message(vm: &mut Vm, this: Instance) -> Res<Text> {
    let ([encoding, object, start, end, reason], mut text) = (fields(&vm.heap, this), Text::new());
    let (Some(object), Some(start), Some(end)) = (Subject::of(&vm.heap, object), start.small_int(), end.small_int())
    else {
        return Ok(text);
    };
    let (codec, reason, heap, meter) = (vm.to_str(encoding)?, vm.to_str(reason)?, &vm.heap, vm.meter());
    if !encoding.is_none() {
        ["'", heap.str(codec), "' codec "].iter().try_for_each(|part| text.push_str(meter, part))?;
    }
    let (verb, noun) = match object {
        Subject::Str(_) => (if encoding.is_none() { "translate" } else { "encode" }, "character"),
        _ => ("decode", "byte"),
    };
    text.push_str(meter, &format!("can't {verb} {noun}"))?;
    let index = usize::try_from(start).ok().filter(|&index| index < object.length(heap) && end == start + 1);
    let offset = index.map(|index| object.offset(heap, index)).transpose()?;
    match offset.and_then(|offset| object.view(heap).char_at(offset)) {
        Some((character, _)) if object.is_text() => {
            text.push_str(meter, " '")?;
            push_numeric_escape(meter, code_point_of(character), &mut text)?;
            text.push_str(meter, &format!("' in position {start}: "))?;
        }
        Some((byte, _)) => text.push_str(meter, &format!(" {:#04x} in position {start}: ", u32::from(byte)))?,
        None => text.push_str(meter, &format!("s in position {start}-{}: ", end.saturating_sub(1)))?,
    }
    text.push_str(meter, heap.str(reason))?;
    Ok(text)
}
