//! What `str` does not share with `bytes`, and the built-in functions on characters.

use stelp_python_unicode::{char_from_code_point, code_point_of};

use super::spec::{Align, Sign, Spec};
use super::subject::Subject;
use super::{codec, quote, template};
use crate::heap::{Search, hash_int};
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, /, object=, encoding=, errors=)", new),
    method!("__repr__(self, /)", quote::repr),
    method!("__str__(self, /)", |_: &mut Vm, this: Str| Ok(this)),
    method!("__format__(self, format_spec, /)", format),
    method!("encode(self, /, encoding=, errors=)", codec::encode),
    method!("format(self, /, *args, **kwargs)", template::format),
    method!("format_map(self, mapping, /)", template::format_map),
    method!("translate(self, table, /)", translate),
    function!("maketrans(x, y=, z=, /)", make_table),
];

pub const BUILTINS: &[Member] = &[
    Member::class("str", Ty::Str),
    Member::class("bytes", Ty::Bytes),
    Member::class("bytearray", Ty::ByteArray),
    getter!("memoryview", |vm: &mut Vm| vm.library_member("_memoryview", "memoryview")),
    function!("chr(i, /)", chr),
    function!("ord(c, /)", ord),
    function!("ascii(obj, /)", Vm::ascii),
    function!("format(value, format_spec=, /)", |vm: &mut Vm, value: Value, spec: Option<Str>| {
        let spec = spec.map_or_else(|| vm.heap.new_str(""), Ok)?;
        vm.format(value, spec)
    }),
];

fn new(vm: &mut Vm, class: Class, object: Option<Value>, encoding: Option<Str>, errors: Option<Str>) -> Res<Value> {
    let text = match object {
        None => vm.heap.new_str("")?,
        Some(object) if encoding.is_none() && errors.is_none() => vm.to_str(object)?,
        Some(object) => match (vm.try_bytes_like(object)?, vm.heap.payload(object)) {
            (Some(bytes), _) => codec::decode(vm, bytes, encoding, errors)?,
            (None, Value::Str(_)) => raise!(TypeError, "decoding str is not supported"),
            _ => raise!(TypeError, "decoding to str: need a bytes-like object, {} found", vm.heap.type_name(object)),
        },
    };
    vm.heap.wrap(class, text)
}

/// The character with this number, if there is one.
pub(super) fn character(number: i64) -> Option<char> {
    u32::try_from(number).ok().and_then(char_from_code_point)
}

fn chr(vm: &mut Vm, number: Value) -> Res<Str> {
    let Ok(number) = i32::try_from(vm.to_clamped(number)?) else {
        raise!(OverflowError, "Python int too large to convert to C int");
    };
    vm.heap.new_char(character(number.into()).ok_or_else(|| error!(ValueError, "chr() arg not in range(0x110000)"))?)
}

fn ord(vm: &mut Vm, value: Value) -> Res<i64> {
    let Some(text) = Subject::of(&vm.heap, value) else {
        raise!(TypeError, "ord() expected string of length 1, but {} found", vm.heap.type_name(value));
    };
    match (text.length(&vm.heap), text.view(&vm.heap).char_at(0)) {
        (1, Some((character, _))) => Ok(code_point_of(character).into()),
        (length, _) => raise!(TypeError, "ord() expected a character, but string of length {length} found"),
    }
}

fn format(vm: &mut Vm, this: Value, spec: Str) -> Res<Str> {
    if vm.heap.str(spec).is_empty() {
        return vm.to_str(this);
    }
    let mut formatted = Text::new();
    push_formatted(&vm.heap, this, &Spec::parse(&vm.heap, spec, this)?, &mut formatted)?;
    vm.heap.new_text(formatted)
}

/// Appends a string as a spec lays it out.
pub(super) fn push_formatted(heap: &Heap, value: Value, spec: &Spec, out: &mut Text) -> Res<()> {
    let (Value::Str(text), None | Some('s')) = (heap.payload(value), spec.kind) else {
        return Err(spec.unknown_kind(heap, value));
    };
    let refused = [
        (spec.sign == Some(Sign::Space), "Space"),
        (spec.sign.is_some(), "Sign"),
        (spec.no_negative_zero, "Negative zero coercion (z)"),
        (spec.alternate, "Alternate form (#)"),
        (spec.align == Some(Align::AfterSign), "'=' alignment"),
    ];
    if let Some((_, option)) = refused.iter().find(|(given, _)| *given) {
        raise!(ValueError, "{option} not allowed in string format specifier");
    }
    let length = heap.str_len(text).min(spec.precision.unwrap_or(usize::MAX));
    let (before, after) = spec.padding(length, Align::Left);
    out.fill(&heap.meter, spec.fill, before)?;
    out.push_str(&heap.meter, &heap.str(text)[..heap.byte_offset(text, length)?])?;
    out.fill(&heap.meter, spec.fill, after)
}

/// Appends what a table's entry stands for.
fn push_translation(heap: &Heap, entry: Value, out: &mut Text) -> Res<()> {
    match heap.payload(entry) {
        Value::None => Ok(()),
        Value::Str(text) => out.push_str(&heap.meter, heap.str(text)),
        number @ (Value::Int(_) | Value::Big(_) | Value::True | Value::False) => {
            let out_of_range = || error!(ValueError, "character mapping must be in range(0x110000)");
            out.push(&heap.meter, number.small_int().and_then(character).ok_or_else(out_of_range)?)
        }
        _ => raise!(TypeError, "character mapping must return integer, None or str"),
    }
}

/// The translation by a plain dict; nothing if looking up a key needs the program's code.
fn translate_plainly(heap: &Heap, this: Str, table: Dict) -> Res<Option<Text>> {
    let mut translated = Text::with_capacity(&heap.meter, heap.str(this).len())?;
    for character in heap.str(this).chars() {
        let code = code_point_of(character).into();
        heap.meter.charge(1)?;
        match heap.search_dict(table, hash_int(code), Value::Int(code))? {
            Search::Found(position) => push_translation(heap, heap.dict(table).entry(position).value, &mut translated)?,
            Search::Missing => translated.push(&heap.meter, character)?,
            Search::Unsure => return Ok(None),
        }
    }
    Ok(Some(translated))
}

fn translate(vm: &mut Vm, this: Str, table: Value) -> Res<Str> {
    let plain = vm.once(|vm| {
        let Value::Dict(table) = table else { return Ok(None) };
        translate_plainly(&vm.heap, this, table)?.map(|text| vm.heap.new_text(text)).transpose()
    })?;
    if let Some(translated) = plain {
        return Ok(translated);
    }
    let empty = vm.heap.new_str("")?;
    vm.fold(this.into(), empty, |vm, done, character| {
        let (code, mut next) = (Value::Int(ord(vm, character)?), Text::new());
        let entry = vm.catch(Ty::LookupError, |vm| vm.get_item(table, code))?;
        push_translation(&vm.heap, entry.unwrap_or(character), &mut next)?;
        let next = vm.heap.new_text(next)?;
        vm.heap.concat(done, next)
    })
}

fn make_table(vm: &mut Vm, from: Value, to: Option<Str>, removed: Option<Str>) -> Res<Dict> {
    let Some(to) = to else { return table_of_dict(vm, from) };
    let heap = &mut vm.heap;
    let Value::Str(from) = heap.payload(from) else {
        raise!(TypeError, "first maketrans argument must be a string if there is a second argument");
    };
    if heap.str_len(from) != heap.str_len(to) {
        raise!(ValueError, "the first two maketrans arguments must have equal length");
    }
    let code = |character| Value::Int(code_point_of(character).into());
    let replaced = heap.str(from).chars().zip(heap.str(to).chars().map(code));
    let removed = removed.map_or("", |removed| heap.str(removed)).chars().map(|character| (character, Value::None));
    let (entries, table) = (Buf::collect(&heap.meter, replaced.chain(removed))?, heap.new_dict()?);
    for &(key, value) in entries.iter() {
        let hash = hash_int(code_point_of(key).into());
        let position = if let Search::Found(at) = heap.search_dict(table, hash, code(key))? { Some(at) } else { None };
        heap.meter.charge(1)?;
        heap.store_entry(table, position, hash, code(key), value)?;
    }
    Ok(table)
}

fn table_of_dict(vm: &mut Vm, entries: Value) -> Res<Dict> {
    let Value::Dict(entries) = entries else {
        raise!(TypeError, "if you give only one argument to maketrans it must be a dict");
    };
    let table = vm.once(|vm| vm.heap.new_dict())?;
    vm.for_each(entries.into(), |vm, key| {
        let code = match vm.heap.payload(key) {
            Value::Str(text) if vm.heap.str_len(text) == 1 => Value::Int(ord(vm, key)?),
            Value::Str(_) => raise!(ValueError, "string keys in translate table must be of length 1"),
            Value::Int(_) | Value::Big(_) | Value::True | Value::False => key,
            _ => raise!(TypeError, "keys in translate table must be strings or integers"),
        };
        let value = vm.dict_get(entries, key)?.unwrap_or(Value::None);
        vm.dict_set(table, code, value)
    })?;
    Ok(table)
}
