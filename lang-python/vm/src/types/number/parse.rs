//! Numbers from strings and bytes, and the limit on the digits of an int, which guards its quadratic conversions.

use std::borrow::Cow;

use num_bigint::{BigInt, Sign};
use stelp_python_numeric::complex::Complex;
use stelp_python_numeric::{big, literal};
use stelp_python_unicode::{decimal_value, is_space};

use crate::prelude::*;

pub const DEFAULT_DIGIT_LIMIT: usize = 4_300;
const LOWEST_DIGIT_LIMIT: i64 = 640;
/// How much of a bad literal an error shows, in characters.
const SHOWN_LENGTH: usize = 200;

/// Members of `sys`.
pub const DIGIT_LIMIT_MEMBERS: &[Member] = &[
    function!("get_int_max_str_digits()", |vm: &mut Vm| Ok(vm.heap.digit_limit)),
    function!("set_int_max_str_digits(maxdigits)", |vm: &mut Vm, limit: i64| {
        if limit != 0 && limit < LOWEST_DIGIT_LIMIT {
            raise!(ValueError, "maxdigits must be 0 or larger than {LOWEST_DIGIT_LIMIT}");
        }
        vm.heap.digit_limit = usize::try_from(limit).unwrap_or(0);
        Ok(())
    }),
];

/// `counted` is whether `count` is exact and may be shown.
pub(super) fn check_digit_limit(heap: &Heap, count: usize, counted: bool) -> Res<()> {
    let limit = heap.digit_limit;
    if limit == 0 || count <= limit {
        return Ok(());
    }
    let detail = if counted { format!(": value has {count} digits") } else { String::new() };
    raise!(
        ValueError,
        "Exceeds the limit ({limit} digits) for integer string conversion{detail}; \
         use sys.set_int_max_str_digits() to increase the limit"
    )
}

fn trim(text: &str) -> &str {
    text.trim_matches([' ', '\t', '\n', '\x0b', '\x0c', '\r'])
}

/// A string or bytes in ASCII, with the digits and spaces of other scripts translated; nothing for any other value.
fn ascii(heap: &Heap, value: Value) -> Res<Option<Cow<'_, str>>> {
    let (bytes, text) = match heap.payload(value) {
        Value::Str(text) => (heap.str(text).as_bytes(), Some(heap.str(text))),
        Value::Bytes(bytes) | Value::ByteArray(bytes) => (heap.bytes(bytes), None),
        _ => return Ok(None),
    };
    // The readers make up to two copies, and take a few nanoseconds a character.
    heap.meter.ensure_room(2 * bytes.len())?;
    heap.meter.charge(bytes.len() / 4)?;
    let translate = |character: char| match decimal_value(character) {
        Some(digit) => char::from(b'0' + digit),
        None if character.is_ascii() => character,
        None if is_space(character) => ' ',
        None => '?',
    };
    Ok(Some(match text {
        Some(text) if text.is_ascii() => text.into(),
        Some(text) => text.chars().map(translate).collect(),
        None => str::from_utf8(bytes).unwrap_or("?").into(),
    }))
}

/// The bytes of a memory view or an array, and any other value as it is.
fn readable(vm: &mut Vm, value: Value) -> Res<Value> {
    Ok(if matches!(value, Value::Str(_)) { value } else { vm.try_bytes_like(value)?.map_or(value, Value::Bytes) })
}

pub(super) fn int(vm: &mut Vm, value: Value, base: u32) -> Res<Option<Value>> {
    let value = readable(vm, value)?;
    let Some(text) = ascii(&vm.heap, value)? else { return Ok(None) };
    if base != 0
        && text.len() < LOWEST_DIGIT_LIMIT as usize
        && let Ok(small) = i64::from_str_radix(trim(&text), base)
    {
        return Ok(Some(Value::Int(small)));
    }
    let Some(digits) = literal::integer(trim(&text), base) else {
        let shown: String = vm.shown(value)?.chars().take(SHOWN_LENGTH).collect();
        raise!(ValueError, "invalid literal for int() with base {base}: {shown}");
    };
    if !digits.radix.is_power_of_two() {
        check_digit_limit(&vm.heap, digits.values.len(), true)?;
    }
    let size = vm.heap.metered(|meter| big::from_digits(meter, &digits.values, digits.radix))?;
    vm.heap.new_int(BigInt::from_biguint(if digits.negative { Sign::Minus } else { Sign::Plus }, size)).map(Some)
}

pub(super) fn float(vm: &mut Vm, value: Value) -> Res<Option<f64>> {
    let source = readable(vm, value)?;
    let Some(text) = ascii(&vm.heap, source)? else { return Ok(None) };
    let Some(number) = literal::float(trim(&text)) else {
        raise!(ValueError, "could not convert string to float: {}", vm.shown(value)?);
    };
    if !number.is_nan() {
        return Ok(Some(number));
    }
    // Floats are identical when their bits are, so each new NaN is marked with a count that never repeats in a run.
    vm.charge(1)?;
    Ok(Some(f64::from_bits(number.to_bits() | vm.meter().steps() & ((1 << 51) - 1))))
}

pub(super) fn complex(vm: &mut Vm, value: Value) -> Res<Complex> {
    let text = ascii(&vm.heap, value)?.unwrap_or_default();
    let Some(text) = literal::without_underscores(trim(&text)) else {
        raise!(ValueError, "could not convert string to complex: {}", vm.shown(value)?);
    };
    literal::complex(&text).ok_or_else(|| error!(ValueError, "complex() arg is a malformed string"))
}

pub(super) fn hexadecimal_float(heap: &Heap, value: Value) -> Res<f64> {
    let Value::Str(text) = heap.payload(value) else { raise!(TypeError, "bad argument type for built-in operation") };
    heap.meter.charge(heap.str(text).len() / 4)?;
    Ok(literal::hexadecimal_float(trim(heap.str(text)))?)
}
