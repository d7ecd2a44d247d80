//! Bytes to text.

use stelp_python_unicode::char_from_code_point;

use super::{BYTE_ORDER_MARK, Codec, ESCAPED_BYTES, Handler, Order, WINDOWS_1252, error};
use crate::prelude::*;
use crate::text::names::character_named;
use crate::text::quote::push_numeric_escape;
use crate::text::search::first;

/// How many bytes of UTF-8 are checked between two charges.
const WINDOW: usize = 1 << 16;

/// What some bytes start with.
enum Unit {
    /// A code point, and how many bytes it takes.
    Code(u32, usize),
    /// Bytes that stand for nothing.
    Empty(usize),
    /// How many bytes are wrong, and why.
    Wrong(usize, &'static str),
}

pub fn decode(vm: &mut Vm, source: Bytes, encoding: Option<Str>, errors: Option<Str>) -> Res<Str> {
    let (heap, meter, bytes) = (&vm.heap, vm.meter(), vm.heap.bytes(source));
    if bytes.is_empty() {
        return vm.heap.new_str("");
    }
    let named = Codec::named(heap, encoding)?;
    let (codec, mut at) = named.after_mark(bytes);
    // The errors of `utf-8-sig` speak of the bytes after its mark.
    let origin = if named == Codec::Utf8Signed { at } else { 0 };
    let mut text = Text::with_capacity(meter, bytes.len())?;
    while at < bytes.len() {
        let run = codec.verbatim(&bytes[at..]);
        meter.charge(1 + run.len() / 32)?;
        text.push_str(meter, run)?;
        at += match codec.unit(meter, &bytes[at..], run)? {
            Unit::Empty(length) => length,
            Unit::Code(code, length) => push_code(meter, code, &mut text).map(|()| length)?,
            Unit::Wrong(length, reason) => match substitute(heap, codec, errors, &bytes[at..], length, &mut text)? {
                Some(length) => length,
                None => {
                    let object = vm.heap.new_bytes(Buf::copy_of(meter, &bytes[origin..])?)?;
                    return Err(error::new(
                        vm,
                        codec.title(),
                        object.into(),
                        at - origin..at - origin + length,
                        reason,
                    ));
                }
            },
        };
    }
    vm.heap.new_text(text)
}

fn push_code(meter: &Meter, code: u32, text: &mut Text) -> Res<()> {
    text.push(meter, char_from_code_point(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}

/// Appends what the handler puts in place of wrong bytes, and says how many that dealt with, if it could.
fn substitute(
    heap: &Heap,
    codec: Codec,
    errors: Option<Str>,
    rest: &[u8],
    length: usize,
    text: &mut Text,
) -> Res<Option<usize>> {
    let (meter, wrong) = (&heap.meter, &rest[..length]);
    meter.charge(length)?;
    Ok(Some(match Handler::named(heap, errors)? {
        Handler::Strict => return Ok(None),
        Handler::Ignore => length,
        Handler::Replace => text.push(meter, char::REPLACEMENT_CHARACTER).map(|()| length)?,
        Handler::Backslash => {
            wrong.iter().try_for_each(|&byte| push_numeric_escape(meter, byte.into(), text)).map(|()| length)?
        }
        Handler::SurrogateEscape => {
            let high = &wrong[..wrong.iter().take(4).take_while(|byte| !byte.is_ascii()).count()];
            high.iter().try_for_each(|&byte| push_code(meter, ESCAPED_BYTES + u32::from(byte), text))?;
            return Ok(Some(high.len()).filter(|&count| count > 0));
        }
        Handler::SurrogatePass => match codec.surrogate(rest) {
            Some((code, length)) => push_code(meter, code, text).map(|()| length)?,
            None => return Ok(None),
        },
        Handler::XmlReference | Handler::Name => {
            raise!(TypeError, "don't know how to handle UnicodeDecodeError in error callback")
        }
    }))
}

/// The number in the first `size` bytes.
fn number(order: Order, bytes: &[u8], size: usize) -> Option<u32> {
    let (bytes, add) = (bytes.get(..size)?.iter(), |number: u32, byte: &u8| number << 8 | u32::from(*byte));
    Some(if order == Order::Big { bytes.fold(0, add) } else { bytes.rfold(0, add) })
}

impl Codec {
    /// The codec that a byte order mark selects, and the length of the mark.
    fn after_mark(self, bytes: &[u8]) -> (Codec, usize) {
        let marked = |size| {
            let found = [Order::Little, Order::Big]
                .into_iter()
                .find(|&order| number(order, bytes, size) == Some(BYTE_ORDER_MARK));
            found.map_or((Order::Little, 0), |order| (order, size))
        };
        match self {
            Codec::Utf8Signed => (Codec::Utf8, if bytes.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 }),
            Codec::Utf16(Order::Marked) => (Codec::Utf16(marked(2).0), marked(2).1),
            Codec::Utf32(Order::Marked) => (Codec::Utf32(marked(4).0), marked(4).1),
            _ => (self, 0),
        }
    }

    /// As much from the start as already is the UTF-8 of its text.
    fn verbatim(self, bytes: &[u8]) -> &str {
        let window = &bytes[..bytes.len().min(WINDOW)];
        let length = match self {
            Codec::Utf8 => match str::from_utf8(window) {
                Ok(text) => return text,
                Err(error) => error.valid_up_to(),
            },
            Codec::Ascii | Codec::Latin1 | Codec::Windows1252 => {
                window.iter().take_while(|byte| byte.is_ascii()).count()
            }
            _ => 0,
        };
        str::from_utf8(&window[..length]).unwrap_or_default()
    }

    /// What the bytes start with, when `run` is what has been taken of them verbatim.
    fn unit(self, meter: &Meter, bytes: &[u8], run: &str) -> Res<Unit> {
        Ok(match (self, bytes[0]) {
            _ if !run.is_empty() => Unit::Empty(run.len()),
            (Codec::Utf8 | Codec::Utf8Signed, lead) => {
                let start = &bytes[..bytes.len().min(4)];
                match str::from_utf8(start).err().and_then(|error| error.error_len()) {
                    None => Unit::Wrong(start.len(), "unexpected end of data"),
                    Some(length) if matches!(lead, 0xC2..=0xF4) => Unit::Wrong(length, "invalid continuation byte"),
                    Some(length) => Unit::Wrong(length, "invalid start byte"),
                }
            }
            (Codec::Utf16(order), _) => utf16_unit(order, bytes),
            (Codec::Utf32(order), _) => match number(order, bytes, 4) {
                None => Unit::Wrong(bytes.len(), "truncated data"),
                Some(0xD800..0xE000) => Unit::Wrong(4, "code point in surrogate code point range(0xd800, 0xe000)"),
                Some(0x11_0000..) => Unit::Wrong(4, "code point not in range(0x110000)"),
                Some(code) => Unit::Code(code, 4),
            },
            (Codec::Ascii, _) => Unit::Wrong(1, self.gap()),
            (Codec::Windows1252, byte @ 0x80..0xA0) => match WINDOWS_1252[usize::from(byte - 0x80)] {
                '\0' => Unit::Wrong(1, self.gap()),
                character => Unit::Code(character.into(), 1),
            },
            (Codec::Escapes, b'\\') => escape_unit(meter, bytes)?,
            (Codec::Latin1 | Codec::Windows1252 | Codec::Escapes, byte) => Unit::Code(byte.into(), 1),
        })
    }

    /// The surrogate that the bytes start with, and how many it takes.
    fn surrogate(self, bytes: &[u8]) -> Option<(u32, usize)> {
        let (code, length) = match (self, bytes) {
            (Codec::Utf8, &[0xED, second @ 0xA0..0xC0, third @ 0x80..0xC0, ..]) => {
                (0xD000 | u32::from(second & 0x3F) << 6 | u32::from(third & 0x3F), 3)
            }
            (Codec::Utf16(order), _) => (number(order, bytes, 2)?, 2),
            (Codec::Utf32(order), _) => (number(order, bytes, 4)?, 4),
            _ => return None,
        };
        matches!(code, 0xD800..0xE000).then_some((code, length))
    }
}

fn utf16_unit(order: Order, bytes: &[u8]) -> Unit {
    match (number(order, bytes, 2), bytes.get(2..).and_then(|rest| number(order, rest, 2))) {
        (None, _) => Unit::Wrong(bytes.len(), "truncated data"),
        (Some(0xDC00..0xE000), _) => Unit::Wrong(2, "illegal encoding"),
        (Some(0xD800..0xDC00), None) => Unit::Wrong(bytes.len(), "unexpected end of data"),
        (Some(high @ 0xD800..0xDC00), Some(low @ 0xDC00..0xE000)) => {
            Unit::Code(0x1_0000 + ((high & 0x3FF) << 10 | low & 0x3FF), 4)
        }
        (Some(0xD800..0xDC00), _) => Unit::Wrong(2, "illegal UTF-16 surrogate"),
        (Some(code), _) => Unit::Code(code, 2),
    }
}

/// The escape that the bytes start with. One that Python does not know leaves its backslash.
fn escape_unit(meter: &Meter, bytes: &[u8]) -> Res<Unit> {
    let digits = |from: usize, most: usize, radix: u32| {
        let digits = bytes[from..].iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
        digits.fold((0, from), |(code, end), digit| (code * radix + digit, end + 1))
    };
    let hexadecimal = |count: usize, truncated| match digits(2, count, 16) {
        (_, end) if end < count + 2 => Unit::Wrong(end, truncated),
        (0x11_0000.., end) => Unit::Wrong(end, "illegal Unicode character"),
        (code, end) => Unit::Code(code, end),
    };
    Ok(match bytes.get(1) {
        None => Unit::Wrong(1, "\\ at end of string"),
        Some(b'\n') => Unit::Empty(2),
        Some(b'0'..=b'7') => Unit::Code(digits(1, 3, 8).0, digits(1, 3, 8).1),
        Some(b'x') => hexadecimal(2, "truncated \\xXX escape"),
        Some(b'u') => hexadecimal(4, "truncated \\uXXXX escape"),
        Some(b'U') => hexadecimal(8, "truncated \\UXXXXXXXX escape"),
        Some(b'N') => named_unit(meter, bytes)?,
        Some(letter) => match b"\\'\"abfnrtv".iter().position(|known| known == letter) {
            Some(index) => Unit::Code(b"\\'\"\x07\x08\x0c\n\r\t\x0b"[index].into(), 2),
            None => Unit::Code(b'\\'.into(), 1),
        },
    })
}

fn named_unit(meter: &Meter, bytes: &[u8]) -> Res<Unit> {
    const MALFORMED: &str = "malformed \\N character escape";
    let Some(rest) = bytes.strip_prefix(b"\\N{") else { return Ok(Unit::Wrong(2, MALFORMED)) };
    Ok(match first(meter, rest, b"}")? {
        None => Unit::Wrong(bytes.len(), MALFORMED),
        Some(0) => Unit::Wrong(3, MALFORMED),
        Some(length) => match str::from_utf8(&rest[..length]).ok().and_then(character_named) {
            Some(character) => Unit::Code(character.into(), length + 4),
            None => Unit::Wrong(length + 4, "unknown Unicode character name"),
        },
    })
}
