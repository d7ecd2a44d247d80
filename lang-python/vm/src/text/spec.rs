//! The format specification mini-language: `[[fill]align][sign][z][#][0][width][grouping][.precision][kind]`.

use stelp_python_unicode::{code_point_of, decimal_value};

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    Center,
    AfterSign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
    Space,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    /// A `0` before the width is already this, and for a number also [`Align::AfterSign`].
    pub fill: char,
    pub align: Option<Align>,
    pub sign: Option<Sign>,
    pub no_negative_zero: bool,
    pub alternate: bool,
    pub width: usize,
    /// `,` or `_`, known to suit `kind`.
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub kind: Option<char>,
}

impl Spec {
    pub const EMPTY: Spec = Spec {
        fill: ' ',
        align: None,
        sign: None,
        no_negative_zero: false,
        alternate: false,
        width: 0,
        grouping: None,
        precision: None,
        kind: None,
    };

    /// Reads the spec for formatting `value`, a string or a number.
    pub fn parse(heap: &Heap, spec: Str, value: Value) -> Res<Spec> {
        Spec::read(heap, heap.str(spec), value)
    }

    /// The same, for a spec that is part of a longer text.
    pub fn read(heap: &Heap, text: &str, value: Value) -> Res<Spec> {
        heap.meter.charge(text.len() / 8)?;
        let is_text = matches!(heap.payload(value), Value::Str(_));
        let (mut rest, mut spec) = (text, Spec::EMPTY);
        let has_fill = spec.read_alignment(&mut rest);
        spec.sign = take(&mut rest, |c| match c {
            '+' => Some(Sign::Plus),
            '-' => Some(Sign::Minus),
            ' ' => Some(Sign::Space),
            _ => None,
        });
        (spec.no_negative_zero, spec.alternate) = (skip(&mut rest, 'z'), skip(&mut rest, '#'));
        if !has_fill && skip(&mut rest, '0') {
            spec.fill = '0';
            spec.align = spec.align.or((!is_text).then_some(Align::AfterSign));
        }
        spec.width = read_number(&mut rest)?.unwrap_or(0);
        spec.grouping = take(&mut rest, |c| matches!(c, ',' | '_').then_some(c));
        if spec.grouping.is_some_and(|mark| rest.starts_with(if mark == ',' { '_' } else { ',' })) {
            raise!(ValueError, "Cannot specify both ',' and '_'.");
        }
        if skip(&mut rest, '.') {
            let missing = || error!(ValueError, "Format specifier missing precision");
            spec.precision = Some(read_number(&mut rest)?.ok_or_else(missing)?);
        }
        spec.kind = take(&mut rest, Some);
        if !rest.is_empty() {
            heap.meter.reserve(text.len())?;
            raise!(ValueError, "Invalid format specifier '{text}' for object of type '{}'", heap.type_name(value));
        }
        match (spec.grouping, spec.kind.or(is_text.then_some('s'))) {
            (None, _) | (_, None | Some('d' | 'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%')) => Ok(spec),
            (Some('_'), Some('b' | 'o' | 'x' | 'X')) => Ok(spec),
            (Some(mark), Some(kind)) => raise!(ValueError, "Cannot specify '{mark}' with '{}'.", shown(kind)),
        }
    }

    /// Says whether there was a fill character.
    fn read_alignment(&mut self, rest: &mut &str) -> bool {
        let alignment = |c| match c {
            '<' => Some(Align::Left),
            '>' => Some(Align::Right),
            '^' => Some(Align::Center),
            '=' => Some(Align::AfterSign),
            _ => None,
        };
        let has_fill = rest.chars().nth(1).and_then(alignment).is_some();
        if has_fill {
            self.fill = take(rest, Some).unwrap_or(' ');
        }
        self.align = take(rest, alignment);
        has_fill
    }

    /// The error for a `kind` that the value's type does not have.
    #[cold]
    pub fn unknown_kind(&self, heap: &Heap, value: Value) -> Fault {
        let kind = shown(self.kind.unwrap_or_default());
        error!(ValueError, "Unknown format code '{kind}' for object of type '{}'", heap.type_name(value))
    }

    /// How much fill goes before and after a text of `length` characters. [`Align::AfterSign`] counts as before.
    pub fn padding(&self, length: usize, default: Align) -> (usize, usize) {
        let spare = self.width.saturating_sub(length);
        match self.align.unwrap_or(default) {
            Align::Left => (0, spare),
            Align::Right | Align::AfterSign => (spare, 0),
            Align::Center => (spare / 2, spare - spare / 2),
        }
    }
}

fn shown(kind: char) -> String {
    if matches!(kind, '!'..='\x7f') { kind.into() } else { format!("\\x{:x}", code_point_of(kind)) }
}

/// Consumes the first character if `read` makes something of it.
#[inline]
fn take<T>(rest: &mut &str, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
    let mut characters = rest.chars();
    let result = read(characters.next()?)?;
    *rest = characters.as_str();
    Some(result)
}

#[inline]
fn skip(rest: &mut &str, wanted: char) -> bool {
    take(rest, |c| (c == wanted).then_some(())).is_some()
}

/// Consumes decimal digits of any script.
pub(super) fn read_number(rest: &mut &str) -> Res<Option<usize>> {
    let mut number = None::<isize>;
    while let Some(digit) = take(rest, decimal_value) {
        number = number.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add(digit as isize));
        if number.is_none() {
            raise!(ValueError, "Too many decimal digits in format string");
        }
    }
    Ok(number.map(isize::unsigned_abs))
}
