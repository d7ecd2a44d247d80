//! Reads the text that `int`, `float`, `float.fromhex` and `complex` accept, once it is ASCII and trimmed.

use crate::complex::Complex;
use crate::float::compose;
use crate::{Fault, Result};

/// The digits of an integer, most significant first.
#[derive(Debug, PartialEq, Eq)]
pub struct Digits {
    pub negative: bool,
    pub radix: u32,
    pub values: Vec<u8>,
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// `base` is from 2 to 36, or 0 for the base that a prefix names.
pub fn integer(text: &str, base: u32) -> Option<Digits> {
    let (negative, mut body) = split_sign(text);
    let prefixed = match body.as_bytes() {
        [b'0', b'x' | b'X', ..] => Some(16),
        [b'0', b'o' | b'O', ..] => Some(8),
        [b'0', b'b' | b'B', ..] => Some(2),
        _ => None,
    };
    let radix = if base == 0 { prefixed.unwrap_or(10) } else { base };
    if prefixed == Some(radix) {
        body = body[2..].strip_prefix('_').unwrap_or(&body[2..]);
    }
    let mut values = Vec::with_capacity(body.len());
    for group in body.split('_') {
        if group.is_empty() {
            return None;
        }
        for character in group.chars() {
            values.push(character.to_digit(radix)? as u8);
        }
    }
    let old_octal = base == 0 && radix == 10 && body.starts_with('0') && values.iter().any(|&digit| digit != 0);
    (!old_octal).then_some(Digits { negative, radix, values })
}

/// The text without its underscores, if each stands between two digits.
pub fn without_underscores(text: &str) -> Option<std::borrow::Cow<'_, str>> {
    if !text.contains('_') {
        return Some(text.into());
    }
    let is_digit = |character: char| character.is_ascii_digit();
    let mut underscores = text.match_indices('_');
    let sound = underscores.all(|(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit));
    sound.then(|| text.replace('_', "").into())
}

pub fn float(text: &str) -> Option<f64> {
    without_underscores(text)?.parse().ok()
}

/// Underscores are already gone.
pub fn complex(text: &str) -> Option<Complex> {
    let text = match text.strip_prefix('(') {
        Some(inner) => inner.strip_suffix(')')?.trim_ascii(),
        None => text,
    };
    let Some(text) = text.strip_suffix(['j', 'J']) else {
        return Some(Complex::new(text.parse().ok()?, 0.0));
    };
    let mut signs = text.rmatch_indices(['+', '-']).map(|(at, _)| at);
    let (re, im) = text.split_at(signs.find(|&at| !text[..at].ends_with(['e', 'E'])).unwrap_or(0));
    let im = match im {
        "" | "+" => 1.0,
        "-" => -1.0,
        _ => im.parse().ok()?,
    };
    Some(Complex::new(if re.is_empty() { 0.0 } else { re.parse().ok()? }, im))
}

fn saturating_decimal(text: &str) -> Option<i64> {
    let (negative, digits) = split_sign(text);
    let grow = |size: i64, digit: char| Some((size * 10 + i64::from(digit.to_digit(10)?)).min(1 << 50));
    let size = digits.chars().try_fold(0, grow).filter(|_| !digits.is_empty())?;
    Some(if negative { -size } else { size })
}

fn hexadecimal_magnitude(text: &str) -> Option<f64> {
    let text = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    let (digits, power) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (mut mantissa, mut exponent) = (0u64, saturating_decimal(power)? - 4 * fraction.len() as i64);
    for character in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(character.to_digit(16)?);
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    (whole.len() + fraction.len() > 0).then(|| compose(mantissa, exponent))
}

pub fn hexadecimal_float(text: &str) -> Result<f64> {
    let (negative, body) = split_sign(text);
    let size = match hexadecimal_magnitude(body) {
        Some(f64::INFINITY) => return Err(Fault::Overflow("hexadecimal value too large to represent as a float")),
        Some(size) => Some(size),
        None => body.parse().ok().filter(|_| body.starts_with(['i', 'I', 'n', 'N'])),
    };
    size.map(|size| if negative { -size } else { size })
        .ok_or(Fault::Value("invalid hexadecimal floating-point string"))
}
