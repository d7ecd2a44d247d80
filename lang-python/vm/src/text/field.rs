//! The grammar of `str.format`: literal text, and fields of the form `{name.attribute[key]!conversion:spec}`.
//! Everything is a range of bytes in the format string.

use std::ops::Range;

use super::spec::read_number;
use super::subject::View;
use crate::prelude::*;

pub struct Field {
    pub name: Range<usize>,
    pub conversion: Option<char>,
    pub spec: Range<usize>,
}

/// Some literal text, and the field after it if there is one.
pub struct Piece {
    pub literal: Range<usize>,
    pub field: Option<Field>,
    pub end: usize,
}

/// One `.attribute` or `[key]` of a field's name.
pub struct Accessor {
    pub is_attribute: bool,
    pub name: Range<usize>,
    pub end: usize,
}

/// Where the first of some ASCII marks is, and which it is.
#[inline]
fn next_mark<const N: usize>(
    meter: &Meter,
    text: View,
    within: Range<usize>,
    marks: [char; N],
) -> Res<Option<(usize, u8)>> {
    let found = View::of_bytes(text.bytes).find(meter, within, |character| marks.contains(&character))?;
    Ok(found.map(|found| (found.start, text.bytes[found.start])))
}

/// The piece with which a range starts.
pub fn piece(meter: &Meter, text: View, within: Range<usize>) -> Res<Piece> {
    let Range { start, end } = within;
    let Some((at, brace)) = next_mark(meter, text, start..end, ['{', '}'])? else {
        return Ok(Piece { literal: start..end, field: None, end });
    };
    match text.bytes[..end].get(at + 1) {
        Some(&next) if next == brace => Ok(Piece { literal: start..at + 1, field: None, end: at + 2 }),
        Some(_) if brace == b'{' => {
            let field = field(meter, text, at + 1..end)?;
            Ok(Piece { literal: start..at, end: field.spec.end + 1, field: Some(field) })
        }
        _ => raise!(ValueError, "Single '{}' encountered in format string", char::from(brace)),
    }
}

/// The field with which a range starts. Its spec, even an empty one, ends at the closing brace.
fn field(meter: &Meter, text: View, Range { start, end }: Range<usize>) -> Res<Field> {
    let mut from = start;
    let (mut at, mut mark) = loop {
        meter.charge(1)?;
        match next_mark(meter, text, from..end, ['{', '}', '[', '!', ':'])? {
            Some((_, b'{')) => raise!(ValueError, "unexpected '{{' in field name"),
            Some((at, b'[')) => from = next_mark(meter, text, at..end, [']'])?.map_or(end, |(close, _)| close),
            Some(found) => break found,
            None => raise!(ValueError, "expected '}}' before end of string"),
        }
    };
    let (name, mut conversion) = (start..at, None);
    if mark == b'!' {
        let Some((letter, next)) = text.char_at(at + 1).filter(|_| at + 1 < end) else {
            raise!(ValueError, "end of string while looking for conversion specifier");
        };
        (conversion, at, mark) = (Some(letter), next, text.bytes[..end].get(next).copied().unwrap_or(b':'));
    }
    match mark {
        b'}' => Ok(Field { name, conversion, spec: at..at }),
        b':' => Ok(Field { name, conversion, spec: at + 1..closing_brace(meter, text, at..end)? }),
        _ => raise!(ValueError, "expected ':' after conversion specifier"),
    }
}

fn closing_brace(meter: &Meter, text: View, within: Range<usize>) -> Res<usize> {
    let mut depth = 1_usize;
    let closes = |character| {
        depth = depth + usize::from(character == '{') - usize::from(character == '}');
        depth == 0
    };
    let found = View::of_bytes(text.bytes).find(meter, within, closes)?;
    Ok(found.ok_or_else(|| error!(ValueError, "unmatched '{{' in format spec"))?.start)
}

/// Where the first part of a name ends.
pub fn part_end(meter: &Meter, text: View, within: Range<usize>) -> Res<usize> {
    Ok(next_mark(meter, text, within.clone(), ['.', '['])?.map_or(within.end, |(at, _)| at))
}

/// The accessor with which a range starts.
pub fn accessor(meter: &Meter, text: View, Range { start, end }: Range<usize>) -> Res<Accessor> {
    let (is_attribute, stop) = match text.bytes[start] {
        b'.' => (true, part_end(meter, text, start + 1..end)?),
        b'[' => match next_mark(meter, text, start..end, [']'])? {
            Some((close, _)) => (false, close),
            None => raise!(ValueError, "Missing ']' in format string"),
        },
        _ => raise!(ValueError, "Only '.' or '[' may follow ']' in format field specifier"),
    };
    if stop == start + 1 {
        raise!(ValueError, "Empty attribute in format string");
    }
    Ok(Accessor { is_attribute, name: start + 1..stop, end: stop + usize::from(!is_attribute) })
}

/// The number that a part of a name is, if it is one.
pub fn number(mut part: &str) -> Res<Option<usize>> {
    Ok(read_number(&mut part)?.filter(|_| part.is_empty()))
}

/// A part of a name as the key that it stands for: a number if it can be one.
pub fn key(heap: &mut Heap, template: Str, part: Range<usize>) -> Res<Value> {
    match number(&heap.str(template)[part.clone()])? {
        Some(number) => Ok(Value::size(number)),
        None => heap.substring(template, part).map(Value::Str),
    }
}
