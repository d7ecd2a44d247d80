//! `unicodedata`, for Unicode 15.0.

use stelp_python_unicode::{self as unicode, code_point_of};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use crate::native::{Outcome, Place};
use crate::prelude::*;
#[cfg(feature = "unicode-names")]
use crate::text::names;

pub const MEMBERS: &[Member] = &[
    getter!("unidata_version", |_: &mut Vm| Ok("15.0.0")),
    function!("category(chr, /)", |_: &mut Vm, Character(c)| {
        Ok(if code_point_of(c) == u32::from(c) { unicode::category(c) } else { "Cs" })
    }),
    function!("bidirectional(chr, /)", |_: &mut Vm, Character(c)| Ok(unicode::bidirectional(code_point_of(c)))),
    function!("east_asian_width(chr, /)", |_: &mut Vm, Character(c)| Ok(unicode::east_asian_width(code_point_of(c)))),
    function!("mirrored(chr, /)", |_: &mut Vm, Character(c)| Ok(i64::from(unicode::is_mirrored(code_point_of(c))))),
    function!("combining(chr, /)", |_: &mut Vm, Character(c)| {
        Ok(if unicode::is_assigned(c) { i64::from(canonical_combining_class(c)) } else { 0 })
    }),
    function!("decimal(chr, default=, /)", |vm: &mut Vm, Character(c), default| {
        or_default(vm, unicode::decimal_value(c).map(i64::from), default, "not a decimal")
    }),
    function!("digit(chr, default=, /)", |vm: &mut Vm, Character(c), default| {
        or_default(vm, unicode::digit_value(c).map(i64::from), default, "not a digit")
    }),
    function!("numeric(chr, default=, /)", |vm: &mut Vm, Character(c), default| {
        or_default(vm, unicode::numeric_value(c), default, "not a numeric character")
    }),
    function!("normalize(form, unistr, /)", normalize),
    function!("is_normalized(form, unistr, /)", |vm: &mut Vm, form, text| {
        normalize(vm, form, text).map(|normal| vm.heap.str(normal) == vm.heap.str(text))
    }),
    #[cfg(feature = "unicode-names")]
    function!("name(chr, default=, /)", |vm: &mut Vm, Character(c), default| {
        or_default(vm, names::name_of(c), default, "no such name")
    }),
    #[cfg(feature = "unicode-names")]
    function!("lookup(name, /)", |vm: &mut Vm, name: Str| match names::character_named(vm.heap.str(name)) {
        Some(character) => vm.heap.new_char(character),
        None => raise!(KeyError, "undefined character name '{:.256}'", vm.heap.str(name)),
    }),
];

/// The normaliser holds a whole run of combining marks, in this many bytes each, and sorts it without a pause.
const BYTES_PER_MARK: usize = 32;

/// A string of one character.
struct Character(char);

impl Argument for Character {
    fn convert(vm: &mut Vm, value: Value, place: Place) -> Res<Self> {
        let text = if let Value::Str(text) = vm.heap.payload(value) { vm.heap.str(text) } else { "" };
        text.parse().map(Character).map_err(|_| place.mismatch(&vm.heap, "a unicode character", value))
    }
}

fn or_default(vm: &mut Vm, found: Option<impl Outcome>, default: Option<Value>, complaint: &str) -> Res<Value> {
    match found {
        Some(found) => found.into_value(&mut vm.heap),
        None => default.ok_or_else(|| error!(ValueError, "{complaint}")),
    }
}

fn normalize(vm: &mut Vm, form: Str, text: Str) -> Res<Str> {
    let (form, source, meter) = (vm.heap.str(form), vm.heap.str(text), vm.meter());
    if !matches!(form, "NFC" | "NFD" | "NFKC" | "NFKD") && !source.is_empty() {
        raise!(ValueError, "invalid normalization form");
    } else if vm.heap.is_ascii(text) {
        return Ok(text);
    }
    let (mut normal, mut rest) = (Text::with_capacity(meter, source.len())?, source);
    while !rest.is_empty() {
        // The crate follows a later Unicode, so it is not shown the characters that are unassigned in this one.
        let (mut marks, mut end) = (0, rest.len());
        for (at, character) in rest.char_indices() {
            marks = if unicode::category(character).ends_with(['n', 'c', 'm']) { marks + 1 } else { 0 };
            meter.charge(1 + marks / 1_024)?;
            meter.ensure_room(marks * BYTES_PER_MARK)?;
            if !unicode::is_assigned(character) {
                end = at;
                break;
            }
        }
        let (known, mut after) = (&rest[..end], rest[end..].chars());
        let mut push = |character| meter.charge(1).and(normal.push(meter, character));
        match form {
            "NFC" => known.nfc().try_for_each(&mut push)?,
            "NFD" => known.nfd().try_for_each(&mut push)?,
            "NFKC" => known.nfkc().try_for_each(&mut push)?,
            _ => known.nfkd().try_for_each(&mut push)?,
        }
        after.next().map_or(Ok(()), push)?;
        rest = after.as_str();
    }
    vm.heap.new_text(normal)
}
