//! Numbers under a format spec: digits, sign, grouping and padding.

use num_traits::Signed;
use stelp_python_numeric::big;
use stelp_python_numeric::complex::Complex;
use stelp_python_numeric::float::text::{self, Notation, Style};
use stelp_python_unicode::char_from_code_point;

use super::{complex, parse};
use crate::prelude::*;
use crate::text::spec::{Align, Sign, Spec};

const DEFAULT_PRECISION: usize = 6;

/// A number's `__format__`.
pub(super) fn format_method(vm: &mut Vm, this: Value, spec: Str) -> Res<Str> {
    if vm.heap.str(spec).is_empty() {
        return vm.to_str(this);
    }
    let mut out = Text::new();
    format_number(&vm.heap, this, &Spec::parse(&vm.heap, spec, this)?, &mut out)?;
    vm.heap.new_text(out)
}

/// Appends a `bool`, `int`, `float` or `complex`, or an instance of a subclass, as a spec that is not empty has it.
pub fn format_number(heap: &Heap, value: Value, spec: &Spec, out: &mut Text) -> Res<()> {
    let is_int = heap.as_big(value).is_some();
    match (spec.kind, complex::exact(heap, value)) {
        (None | Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | 'n'), Some(number)) => format_complex(heap, number, spec, out),
        (None | Some('b' | 'c' | 'd' | 'n' | 'o' | 'x' | 'X'), None) if is_int => {
            if spec.precision.is_some() {
                raise!(ValueError, "Precision not allowed in integer format specifier");
            } else if spec.no_negative_zero {
                raise!(ValueError, "Negative zero coercion (z) not allowed in integer format specifier");
            }
            if spec.kind == Some('c') {
                format_character(heap, value, spec, out)
            } else {
                format_integer(heap, value, spec, out)
            }
        }
        (None | Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | 'n' | '%'), None) => {
            format_float(&heap.meter, heap.real_operand(value)?.unwrap_or(f64::NAN), true, spec, out)
        }
        _ => Err(spec.unknown_kind(heap, value)),
    }
}

/// A number taken apart, in the order in which it is written.
#[derive(Default)]
struct Pieces<'a> {
    negative: bool,
    prefix: &'a str,
    /// The digits that are grouped, and the fewest that there may be.
    whole: &'a str,
    fewest_digits: usize,
    rest: &'a str,
}

impl Pieces<'_> {
    fn write(&self, meter: &Meter, spec: &Spec, out: &mut Text) -> Res<()> {
        let sign = match (self.negative, spec.sign) {
            (true, _) => "-",
            (false, Some(Sign::Plus)) => "+",
            (false, Some(Sign::Space)) => " ",
            (false, None | Some(Sign::Minus)) => "",
        };
        let others = sign.len() + self.prefix.len() + if spec.width > 0 { self.rest.chars().count() } else { 0 };
        let group = if matches!(spec.kind, Some('b' | 'o' | 'x' | 'X')) { 4 } else { 3 };
        let mark = spec.grouping.filter(|_| !self.whole.is_empty());
        let after_sign = spec.align == Some(Align::AfterSign);
        let mut digits = self.whole.len().max(self.fewest_digits);
        if mark.is_some() && after_sign && spec.fill == '0' {
            // Zeros that pad are grouped like digits.
            let room = spec.width.saturating_sub(others);
            digits = digits.max(room - room.saturating_sub(1) / (group + 1));
        }
        let length = others + digits + if mark.is_some() { (digits - 1) / group } else { 0 };
        let (before, after) = spec.padding(length, Align::Right);
        out.reserve(meter, (before + after).saturating_mul(spec.fill.len_utf8()).saturating_add(length))?;
        out.fill(meter, spec.fill, if after_sign { 0 } else { before })?;
        out.push_str(meter, sign)?;
        out.push_str(meter, self.prefix)?;
        out.fill(meter, spec.fill, if after_sign { before } else { 0 })?;
        let zeros = digits - self.whole.len();
        if let Some(mark) = mark {
            for (index, digit) in std::iter::repeat_n('0', zeros).chain(self.whole.chars()).enumerate() {
                if index > 0 && (digits - index).is_multiple_of(group) {
                    meter.charge(1)?;
                    out.push(meter, mark)?;
                }
                out.push(meter, digit)?;
            }
        } else {
            out.fill(meter, '0', zeros)?;
            out.push_str(meter, self.whole)?;
        }
        out.push_str(meter, self.rest)?;
        out.fill(meter, spec.fill, after)
    }
}

/// Appends an int in the base that the spec's kind names. A precision is the fewest digits, as in `%.3d`.
pub fn format_integer(heap: &Heap, value: Value, spec: &Spec, out: &mut Text) -> Res<()> {
    let (radix, prefix) = match spec.kind {
        Some('b') => (2, "0b"),
        Some('o') => (8, "0o"),
        Some('x') => (16, "0x"),
        Some('X') => (16, "0X"),
        _ => (10, ""),
    };
    let (number, mut buffer) = (heap.int(value), itoa::Buffer::new());
    let mut long;
    let whole = if let (Some(small), 10) = (heap.payload(value).small_int(), radix) {
        buffer.format(small.unsigned_abs())
    } else {
        let limited = |count| if radix == 10 { parse::check_digit_limit(heap, count, false) } else { Ok(()) };
        limited(number.bits() as usize / 4)?;
        long = heap.metered(|meter| big::to_digits(meter, number.magnitude(), radix))?;
        limited(long.len())?;
        if spec.kind == Some('X') {
            long.make_ascii_uppercase();
        }
        &long
    };
    let (prefix, fewest_digits) = (if spec.alternate { prefix } else { "" }, spec.precision.unwrap_or(0));
    Pieces { negative: number.is_negative(), prefix, whole, fewest_digits, rest: "" }.write(&heap.meter, spec, out)
}

fn format_character(heap: &Heap, value: Value, spec: &Spec, out: &mut Text) -> Res<()> {
    if spec.sign.is_some() {
        raise!(ValueError, "Sign not allowed with integer format specifier 'c'");
    } else if spec.alternate {
        raise!(ValueError, "Alternate form (#) not allowed with integer format specifier 'c'");
    }
    let Some(code) = heap.payload(value).small_int() else {
        raise!(OverflowError, "Python int too large to convert to C long");
    };
    let Some(character) = u32::try_from(code).ok().and_then(char_from_code_point) else {
        raise!(OverflowError, "%c arg not in range(0x110000)");
    };
    Pieces { rest: character.encode_utf8(&mut [0; 4]), ..Pieces::default() }.write(&heap.meter, spec, out)
}

/// `alone` is false for a part of a complex number, which never gains a `.0`.
fn format_float(meter: &Meter, number: f64, alone: bool, spec: &Spec, out: &mut Text) -> Res<()> {
    let precision = spec.precision.unwrap_or(DEFAULT_PRECISION);
    if i32::try_from(precision).is_err() {
        raise!(ValueError, "precision too big");
    }
    let notation = match spec.kind {
        Some('f' | 'F' | '%') => Notation::Fixed(precision),
        Some('e' | 'E') => Notation::Scientific(precision),
        None if spec.precision.is_none() => Notation::Shortest,
        _ => Notation::General(precision),
    };
    let number = if spec.kind == Some('%') { number * 100.0 } else { number };
    if spec.alternate || !matches!(notation, Notation::General(_)) {
        meter.reserve(precision)?;
    }
    meter.charge(text::digits_needed(number, precision) / 4)?;
    let mut body = String::new();
    let style = Style { notation, alternate: spec.alternate, point_zero: alone && spec.kind.is_none() };
    text::push_magnitude(&mut body, number, style);
    match spec.kind {
        Some('E' | 'F' | 'G') => body.make_ascii_uppercase(),
        Some('%') => body.push('%'),
        _ => {}
    }
    let is_unsigned_zero = spec.no_negative_zero && number.is_finite() && !body.contains(|c| matches!(c, '1'..='9'));
    let (whole, rest) = body.split_at(body.bytes().take_while(u8::is_ascii_digit).count());
    Pieces { negative: text::shows_minus(number) && !is_unsigned_zero, whole, rest, ..Pieces::default() }
        .write(meter, spec, out)
}

fn format_complex(heap: &Heap, number: Complex, spec: &Spec, out: &mut Text) -> Res<()> {
    if spec.fill == '0' {
        raise!(ValueError, "Zero padding is not allowed in complex format specifier");
    } else if spec.align == Some(Align::AfterSign) {
        raise!(ValueError, "'=' alignment flag is not allowed in complex format specifier");
    }
    let (meter, mut part, mut body) = (&heap.meter, Spec { width: 0, ..*spec }, Text::new());
    let parenthesised = spec.kind.is_none() && number.shows_real_part();
    body.push_str(meter, if parenthesised { "(" } else { "" })?;
    if spec.kind.is_some() || number.shows_real_part() {
        format_float(meter, number.re, false, &part, &mut body)?;
        part.sign = Some(Sign::Plus);
    }
    format_float(meter, number.im, false, &part, &mut body)?;
    body.push_str(meter, if parenthesised { "j)" } else { "j" })?;
    Pieces { rest: &body, ..Pieces::default() }.write(meter, &Spec { sign: None, ..*spec }, out)
}
