//! Floats as text, without sign or padding. Digits are correctly rounded at any precision.

use std::fmt::Write;

use super::{decompose, scaled};

/// No float has a digit other than zero further than this from its first digit, or from the point.
pub const MOST_DIGITS: usize = 1100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// The fewest digits that read back as the same float.
    Shortest,
    /// So many digits after the point.
    Fixed(usize),
    /// So many digits after the point, and an exponent.
    Scientific(usize),
    /// So many significant digits, with an exponent where the number is very large or small.
    General(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub notation: Notation,
    /// Keeps the point, and the trailing zeros of [`Notation::General`].
    pub alternate: bool,
    /// A whole number without an exponent ends in `.0`.
    pub point_zero: bool,
}

impl Style {
    pub const REPR: Self = Self { notation: Notation::Shortest, alternate: false, point_zero: true };
}

/// The significant digits of a decimal literal, and the power of ten that the first stands for.
fn significant(literal: &str) -> (String, i64) {
    let (mantissa, power) = literal.split_once('e').unwrap_or((literal, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole, fraction].concat();
    let zeros = all.len() - all.trim_start_matches('0').len();
    match all.trim_matches('0') {
        "" => ("0".to_owned(), 0),
        digits => (digits.to_owned(), power.parse().unwrap_or(0) + whole.len() as i64 - 1 - zeros as i64),
    }
}

fn push_zeros(out: &mut String, count: usize) {
    out.extend(std::iter::repeat_n('0', count));
}

/// Writes digits whose first stands for `10 ** power`, with at least `places` after the point.
fn push_positional(out: &mut String, digits: &str, power: i64, places: usize, keep_point: bool) {
    let whole_length = usize::try_from(power + 1).unwrap_or(0);
    let (whole, fraction) = digits.split_at(whole_length.min(digits.len()));
    out.push_str(whole);
    push_zeros(out, whole_length.max(1) - whole.len());
    let leading = usize::try_from(-power - 1).unwrap_or(0);
    if keep_point || places > 0 || !fraction.is_empty() {
        out.push('.');
    }
    push_zeros(out, leading);
    out.push_str(fraction);
    push_zeros(out, places.saturating_sub(leading + fraction.len()));
}

fn push_scientific(out: &mut String, digits: &str, power: i64, places: usize, keep_point: bool) {
    push_positional(out, digits, 0, places, keep_point);
    // Writing to a string cannot fail.
    let _ = write!(out, "e{power:+03}");
}

fn rounded_to(size: f64, length: usize) -> (String, i64) {
    significant(&format!("{size:.*e}", length.min(MOST_DIGITS) - 1))
}

/// About how many digits have to be worked out to write `value` with a precision: a measure of the cost.
pub fn digits_needed(value: f64, precision: usize) -> usize {
    let distance_from_one = if value.is_normal() { libm::ilogb(value).unsigned_abs() as usize / 3 } else { 0 };
    precision.min(MOST_DIGITS) + distance_from_one
}

/// Appends the size of `value`: at most the precision and about 330 more bytes.
pub fn push_magnitude(out: &mut String, value: f64, style: Style) {
    let size = value.abs();
    if !size.is_finite() {
        return out.push_str(if size.is_nan() { "nan" } else { "inf" });
    }
    let mut buffer = zmij::Buffer::new();
    let ((digits, power), length, scientific_from) = match style.notation {
        Notation::Shortest => {
            let literal = buffer.format_finite(size);
            if style.point_zero && (1e-4..1e15).contains(&size) {
                return out.push_str(literal);
            }
            (significant(literal), 1, 16)
        }
        Notation::Fixed(places) => {
            if let Some((nearest, _)) = scaled(size, places as i64) {
                let digits = (nearest as u64).to_string();
                return push_positional(out, &digits, digits.len() as i64 - 1 - places as i64, places, style.alternate);
            }
            let (digits, power) = significant(&format!("{size:.*}", places.min(MOST_DIGITS)));
            return push_positional(out, &digits, power, places, style.alternate);
        }
        Notation::Scientific(places) => {
            let (digits, power) = rounded_to(size, places + 1);
            return push_scientific(out, &digits, power, places, style.alternate);
        }
        Notation::General(length) => {
            let length = length.max(1);
            (rounded_to(size, length), if style.alternate { length } else { 1 }, length - usize::from(style.point_zero))
        }
    };
    if (-4..scientific_from as i64).contains(&power) {
        let places = usize::try_from(length as i64 - 1 - power).unwrap_or(0).max(usize::from(style.point_zero));
        push_positional(out, &digits, power, places, style.alternate);
    } else {
        push_scientific(out, &digits, power, length - 1, style.alternate);
    }
}

/// Whether Python writes a minus before the float, which it never does for a NaN.
pub fn shows_minus(value: f64) -> bool {
    value.is_sign_negative() && !value.is_nan()
}

pub fn push_signed(out: &mut String, value: f64, style: Style) {
    if shows_minus(value) {
        out.push('-');
    }
    push_magnitude(out, value, style);
}

pub fn repr(value: f64) -> String {
    let mut out = String::new();
    push_signed(&mut out, value, Style::REPR);
    out
}

/// What `float.hex` gives.
pub fn hexadecimal(value: f64) -> String {
    let sign = if shows_minus(value) { "-" } else { "" };
    match decompose(value) {
        _ if !value.is_finite() => repr(value),
        (0, _) => format!("{sign}0x0.0p+0"),
        (bits, exponent) => format!("{sign}0x{}.{:013x}p{:+}", bits >> 52, bits & ((1 << 52) - 1), exponent + 52),
    }
}
