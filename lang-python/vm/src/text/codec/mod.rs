//! Turning text into bytes and back: the Unicode encodings, ASCII, Latin-1, Windows-1252 and `unicode_escape`, under
//! each of Python's error handlers.

mod decoder;
mod encoder;
pub mod error;

pub use decoder::decode;
pub use encoder::encode;

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Little,
    Big,
    /// A byte order mark says which. It is little-endian when writing, and when there is none to read.
    Marked,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Codec {
    Utf8,
    /// With a byte order mark.
    Utf8Signed,
    Utf16(Order),
    Utf32(Order),
    Ascii,
    Latin1,
    Windows1252,
    Escapes,
}

/// Windows-1252 is Latin-1 but for the bytes from 0x80 to 0x9F, of which five stand for nothing.
const WINDOWS_1252: [char; 32] = [
    '€', '\0', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\0', 'Ž', '\0', '\0', '‘', '’', '“', '”', '•',
    '–', '—', '˜', '™', 'š', '›', 'œ', '\0', 'ž', 'Ÿ',
];
const BYTE_ORDER_MARK: u32 = 0xFEFF;
/// `surrogateescape` keeps a byte as the surrogate that is this much more.
const ESCAPED_BYTES: u32 = 0xDC00;

impl Codec {
    fn named(heap: &Heap, name: Option<Str>) -> Res<Codec> {
        const LONGEST_NAME: usize = 32;
        let name = name.map_or("utf-8", |name| heap.str(name));
        if name == "utf-8" {
            return Ok(Codec::Utf8);
        }
        let letters = name.bytes().take(LONGEST_NAME).filter(|byte| !b"-_ ".contains(byte));
        let key: smallvec::SmallVec<[u8; LONGEST_NAME]> = letters.map(|byte| byte.to_ascii_lowercase()).collect();
        Ok(match &*key {
            b"utf8" | b"u8" | b"utf" | b"cp65001" => Codec::Utf8,
            b"utf8sig" => Codec::Utf8Signed,
            b"utf16" | b"u16" => Codec::Utf16(Order::Marked),
            b"utf16le" => Codec::Utf16(Order::Little),
            b"utf16be" => Codec::Utf16(Order::Big),
            b"utf32" | b"u32" => Codec::Utf32(Order::Marked),
            b"utf32le" => Codec::Utf32(Order::Little),
            b"utf32be" => Codec::Utf32(Order::Big),
            b"ascii" | b"usascii" | b"us" | b"646" => Codec::Ascii,
            b"latin1" | b"latin" | b"l1" | b"iso88591" | b"8859" | b"cp819" => Codec::Latin1,
            b"cp1252" | b"windows1252" | b"1252" => Codec::Windows1252,
            b"unicodeescape" => Codec::Escapes,
            _ => {
                heap.meter.reserve(name.len())?;
                raise!(LookupError, "unknown encoding: {name}")
            }
        })
    }

    /// What its errors call it.
    fn title(self) -> &'static str {
        match self {
            Codec::Utf8 | Codec::Utf8Signed => "utf-8",
            Codec::Utf16(order) => ["utf-16-le", "utf-16-be", "utf-16"][order as usize],
            Codec::Utf32(order) => ["utf-32-le", "utf-32-be", "utf-32"][order as usize],
            Codec::Ascii => "ascii",
            Codec::Latin1 => "latin-1",
            Codec::Windows1252 => "charmap",
            Codec::Escapes => "unicodeescape",
        }
    }

    /// Why it has no byte for a character, or no character for a byte.
    fn gap(self) -> &'static str {
        match self {
            Codec::Ascii => "ordinal not in range(128)",
            Codec::Latin1 => "ordinal not in range(256)",
            Codec::Windows1252 => "character maps to <undefined>",
            _ => "surrogates not allowed",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Handler {
    Strict,
    Ignore,
    Replace,
    Backslash,
    XmlReference,
    Name,
    SurrogateEscape,
    SurrogatePass,
}

impl Handler {
    /// A wrong name is noticed only when there is something to handle.
    fn named(heap: &Heap, name: Option<Str>) -> Res<Handler> {
        Ok(match name.map_or("strict", |name| heap.str(name)) {
            "strict" => Handler::Strict,
            "ignore" => Handler::Ignore,
            "replace" => Handler::Replace,
            "backslashreplace" => Handler::Backslash,
            "xmlcharrefreplace" => Handler::XmlReference,
            "namereplace" => Handler::Name,
            "surrogateescape" => Handler::SurrogateEscape,
            "surrogatepass" => Handler::SurrogatePass,
            name => {
                heap.meter.reserve(name.len())?;
                raise!(LookupError, "unknown error handler name '{name}'")
            }
        })
    }
}
