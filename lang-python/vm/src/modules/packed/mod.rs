//! Numbers as bytes: `struct`, `array`, and the C types that they share.

pub mod array;
pub mod layout;

use std::ops::RangeInclusive;

use stelp_python_unicode::{char_from_code_point, code_point_of};

use crate::prelude::*;

/// Whether the most significant byte comes first on this machine.
const NATIVE_IS_BIG: bool = cfg!(target_endian = "big");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Signed,
    Unsigned,
    Float,
    Bool,
    Character,
}

/// A C type. Its native sizes are those of 64-bit Linux on every host, so that a program means the same everywhere.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Scalar {
    code: char,
    kind: Kind,
    size: usize,
}

impl Scalar {
    fn of(code: char, is_native: bool) -> Option<Scalar> {
        let size = match code {
            'b' | 'B' | '?' => 1,
            'h' | 'H' | 'e' => 2,
            'i' | 'I' | 'f' | 'u' => 4,
            'l' | 'L' if !is_native => 4,
            'l' | 'L' | 'q' | 'Q' | 'd' => 8,
            'n' | 'N' | 'P' if is_native => 8,
            _ => return None,
        };
        let kind = match code {
            'e' | 'f' | 'd' => Kind::Float,
            '?' => Kind::Bool,
            'u' => Kind::Character,
            _ if code.is_ascii_lowercase() => Kind::Signed,
            _ => Kind::Unsigned,
        };
        Some(Scalar { code, kind, size })
    }

    fn range(self) -> RangeInclusive<i128> {
        let count = 1 << (8 * self.size);
        if self.kind == Kind::Signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }

    /// A number that is too great becomes infinite.
    fn float_bits(self, number: f64) -> u64 {
        // The VM tells NaNs apart by their payload, which must not show.
        let number = if number.is_nan() { f64::NAN.copysign(number) } else { number };
        match self.size {
            2 => half_bits(number),
            4 => (number as f32).to_bits().into(),
            _ => number.to_bits(),
        }
    }

    fn float(self, bits: u64) -> f64 {
        match self.size {
            2 => half_value(bits),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    #[inline]
    fn value(self, heap: &mut Heap, bits: u64) -> Res<Value> {
        let unused = 64 - 8 * self.size;
        Ok(match self.kind {
            Kind::Signed => Value::Int((bits << unused).cast_signed() >> unused),
            Kind::Unsigned => {
                return i64::try_from(bits).map_or_else(|_| heap.new_int(bits.into()), |it| Ok(Value::Int(it)));
            }
            Kind::Float => Value::float(self.float(bits)),
            Kind::Bool => Value::bool(bits != 0),
            Kind::Character => match char_from_code_point(bits as u32) {
                Some(character) => heap.new_char(character)?.into(),
                None => raise!(ValueError, "character U+{bits:x} is not in range [U+0000; U+10ffff]"),
            },
        })
    }
}

const HALF_SIGN: u64 = 0x8000;
const HALF_INFINITY: u64 = 0x7c00;

/// IEEE 754 binary16, rounded once: converting through `f32`, as the crates for it do, rounds twice.
fn half_bits(number: f64) -> u64 {
    let exponent = libm::ilogb(number).clamp(-14, 16);
    // A significand that rounds up to 2 carries into the exponent by itself.
    let significand = libm::scalbn(number.abs(), 10 - exponent).round_ties_even() as u64;
    let magnitude = significand.saturating_add(((exponent + 14) as u64) << 10).min(HALF_INFINITY);
    let sign = if number.is_sign_negative() { HALF_SIGN } else { 0 };
    sign | if number.is_nan() { HALF_INFINITY | 0x200 } else { magnitude }
}

fn half_value(bits: u64) -> f64 {
    let magnitude = match (bits >> 10 & 31, bits & 0x3ff) {
        (31, 0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (0, fraction) => libm::scalbn(fraction as f64, -24),
        (exponent, fraction) => libm::scalbn((fraction | 0x400) as f64, exponent as i32 - 25),
    };
    if bits & HALF_SIGN == 0 { magnitude } else { -magnitude }
}

fn character_bits(heap: &Heap, value: Value) -> Option<u64> {
    let Value::Str(text) = heap.payload(value) else { return None };
    heap.str(text).chars().next().filter(|_| heap.str_len(text) == 1).map(|character| code_point_of(character).into())
}

/// An int, which saturates far beyond any C type.
fn wide(heap: &Heap, int: Value) -> i128 {
    let Value::Big(big) = int else { return int.small_int().unwrap_or(0).into() };
    let big = heap.big(big);
    i128::try_from(big).unwrap_or(if big.sign() == num_bigint::Sign::Minus { i128::MIN } else { i128::MAX })
}

#[inline]
fn read_bits(bytes: &[u8], is_big: bool) -> u64 {
    let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
    if is_big { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) }
}

#[inline]
fn write_bits(bits: u64, is_big: bool, out: &mut [u8]) {
    out.copy_from_slice(&bits.to_le_bytes()[..out.len()]);
    if is_big {
        out.reverse();
    }
}
