//! Text to bytes.

use stelp_python_unicode::code_point_of;

use super::{BYTE_ORDER_MARK, Codec, ESCAPED_BYTES, Handler, Order, WINDOWS_1252, error};
use crate::prelude::*;
use crate::text::names::name_of;
use crate::text::quote::{push_escaped, push_numeric_escape};
use crate::text::search::first;
use crate::text::subject::Subject;

/// In UTF-8, every character that stands for a surrogate starts with these bytes.
const SURROGATE_START: &[u8] = b"\xf3\x9d";

pub fn encode(vm: &mut Vm, text: Str, encoding: Option<Str>, errors: Option<Str>) -> Res<Bytes> {
    let (codec, heap, meter) = (Codec::named(&vm.heap, encoding)?, &vm.heap, vm.meter());
    let view = Subject::Str(text).view(heap);
    let is_verbatim = match codec {
        Codec::Utf8 => view.narrow || first(meter, view.bytes, SURROGATE_START)?.is_none(),
        Codec::Ascii | Codec::Latin1 | Codec::Windows1252 => view.narrow,
        _ => false,
    };
    if is_verbatim {
        return vm.heap.new_bytes(Buf::copy_of(meter, view.bytes)?);
    } else if codec == Codec::Escapes {
        let mut escaped = Text::new();
        push_escaped(meter, view, |character| character == '\\' || !matches!(character, ' '..='~'), &mut escaped)?;
        return vm.heap.bytes_of(escaped.as_bytes());
    }
    let mut encoder = Encoder { codec, meter, out: Buf::with_capacity(meter, view.len())? };
    if matches!(codec, Codec::Utf8Signed | Codec::Utf16(Order::Marked) | Codec::Utf32(Order::Marked)) {
        encoder.put(BYTE_ORDER_MARK)?;
    }
    let (mut codes, mut failing_since) = (heap.str(text).chars().map(code_point_of).enumerate(), 0);
    while let Some((start, code)) = codes.next() {
        meter.charge(1)?;
        if codec.can_encode(code) {
            encoder.put(code)?;
            failing_since = start + 1;
        } else if !encoder.substitute(code, Handler::named(heap, errors)?)? {
            // The error of a codec whose unit is the byte takes in the characters that follow and fail too.
            let mut end = start + 1;
            while codec.has_byte_units() && codes.next().is_some_and(|(_, code)| !codec.can_encode(code)) {
                meter.charge(1)?;
                end += 1;
            }
            // A codec with a table also counts those before it that the handler could deal with.
            let start = if codec == Codec::Windows1252 { failing_since } else { start };
            return Err(error::new(vm, codec.title(), text.into(), start..end, codec.gap()));
        }
    }
    let encoded = encoder.out;
    vm.heap.new_bytes(encoded)
}

impl Codec {
    fn has_byte_units(self) -> bool {
        !matches!(self, Codec::Utf16(_) | Codec::Utf32(_))
    }

    fn can_encode(self, code: u32) -> bool {
        match self {
            Codec::Ascii => code < 0x80,
            Codec::Latin1 => code < 0x100,
            Codec::Windows1252 => windows_1252_byte(code).is_some(),
            _ => char::from_u32(code).is_some(),
        }
    }
}

fn windows_1252_byte(code: u32) -> Option<u8> {
    match code {
        0..0x80 | 0xA0..0x100 => Some(code as u8),
        _ => WINDOWS_1252.iter().position(|&character| u32::from(character) == code).map(|index| 0x80 + index as u8),
    }
}

struct Encoder<'a> {
    codec: Codec,
    meter: &'a Meter,
    out: Buf<u8>,
}

impl Encoder<'_> {
    /// Appends a code point that the codec can encode, or for a Unicode encoding also a surrogate.
    fn put(&mut self, code: u32) -> Res<()> {
        match (self.codec, char::from_u32(code)) {
            (Codec::Utf8 | Codec::Utf8Signed, Some(character)) => {
                self.out.extend(self.meter, character.encode_utf8(&mut [0; 4]).as_bytes())
            }
            (Codec::Utf8 | Codec::Utf8Signed, None) => {
                self.out.extend(self.meter, &[0xED, 0x80 | (code >> 6) as u8 & 0x3F, 0x80 | code as u8 & 0x3F])
            }
            (Codec::Utf16(order), Some(character)) => {
                character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| self.put_unit(order, unit.to_le_bytes()))
            }
            (Codec::Utf16(order), None) => self.put_unit(order, (code as u16).to_le_bytes()),
            (Codec::Utf32(order), _) => self.put_unit(order, code.to_le_bytes()),
            (Codec::Windows1252, _) => self.out.push(self.meter, windows_1252_byte(code).unwrap_or_default()),
            (Codec::Ascii | Codec::Latin1 | Codec::Escapes, _) => self.out.push(self.meter, code as u8),
        }
    }

    fn put_unit<const N: usize>(&mut self, order: Order, mut little_endian: [u8; N]) -> Res<()> {
        if order == Order::Big {
            little_endian.reverse();
        }
        self.out.extend(self.meter, &little_endian)
    }

    /// Appends what the handler puts in place of a code point, and says whether it could.
    fn substitute(&mut self, code: u32, handler: Handler) -> Res<bool> {
        let (meter, mut text) = (self.meter, Text::new());
        let is_unicode = !matches!(self.codec, Codec::Ascii | Codec::Latin1 | Codec::Windows1252);
        match (handler, code.checked_sub(ESCAPED_BYTES)) {
            (Handler::Ignore, _) => {}
            (Handler::Replace, _) => text.push(meter, '?')?,
            (Handler::XmlReference, _) => text.push_str(meter, &format!("&#{code};"))?,
            (Handler::Backslash, _) => push_numeric_escape(meter, code, &mut text)?,
            (Handler::Name, _) => match char::from_u32(code).and_then(name_of) {
                Some(name) => text.push_str(meter, &format!("\\N{{{name}}}"))?,
                None => push_numeric_escape(meter, code, &mut text)?,
            },
            (Handler::SurrogatePass, _) if is_unicode => self.put(code)?,
            (Handler::SurrogateEscape, Some(byte @ 0x80..0x100)) if self.codec.has_byte_units() => {
                self.out.push(meter, byte as u8)?;
            }
            (Handler::Strict | Handler::SurrogatePass | Handler::SurrogateEscape, _) => return Ok(false),
        }
        meter.charge(text.len())?;
        text.bytes().try_for_each(|byte| self.put(byte.into())).map(|()| true)
    }
}
