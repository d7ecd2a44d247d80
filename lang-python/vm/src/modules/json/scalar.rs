//! The strings and numbers of a JSON document. Positions are offsets in bytes.

use stelp_python_unicode::char_from_code_point;

use crate::prelude::*;

/// What is wrong with a document, and where.
pub type Flaw = (&'static str, usize);

/// How many bytes are scanned between charges.
const WINDOW: usize = 1 << 16;

/// The end of the run of bytes that starts at `at`.
#[inline]
pub fn skip(meter: &Meter, bytes: &[u8], mut at: usize, belongs: impl Fn(u8) -> bool) -> Res<usize> {
    loop {
        let length = bytes.get(at..).unwrap_or_default().iter().take(WINDOW).take_while(|&&byte| belongs(byte)).count();
        meter.charge(length / 16)?;
        at += length;
        if length < WINDOW {
            return Ok(at);
        }
    }
}

/// The string whose quote is at `quote`, and the position after it.
pub fn string(meter: &Meter, text: &str, quote: usize, is_strict: bool) -> Res<Result<(Text, usize), Flaw>> {
    let (bytes, mut at, mut out) = (text.as_bytes(), quote + 1, Text::new());
    loop {
        let end = skip(meter, bytes, at, |byte| byte != b'"' && byte != b'\\' && (byte >= b' ' || !is_strict))?;
        out.push_str(meter, &text[at..end])?;
        let escaped = match bytes[end..] {
            [] | [b'\\'] => return Ok(Err(("Unterminated string starting at", quote))),
            [b'"', ..] => return Ok(Ok((out, end + 1))),
            [b'\\', b'u', ..] => unicode_escape(bytes, end),
            [b'\\', letter, ..] => short_escape(letter).map(|c| (c, end + 2)).ok_or(("Invalid \\escape", end)),
            _ => Err(("Invalid control character at", end)),
        };
        match escaped {
            Ok((character, after)) => at = out.push(meter, character).map(|()| after)?,
            Err(flaw) => return Ok(Err(flaw)),
        }
        meter.charge(1)?;
    }
}

fn short_escape(letter: u8) -> Option<char> {
    Some(match letter {
        b'"' | b'\\' | b'/' => char::from(letter),
        b'b' => '\x08',
        b'f' => '\x0c',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        _ => return None,
    })
}

/// The `\uXXXX` at `at`, joined with the next if the two are a surrogate pair.
fn unicode_escape(bytes: &[u8], at: usize) -> Result<(char, usize), Flaw> {
    let invalid = |at: usize| ("Invalid \\uXXXX escape", at + 1);
    // CPython also wants some character after the digits.
    let unit = |at: usize| {
        let digits = bytes.get(at + 2..at + 7).ok_or(invalid(at))?[..4].iter();
        digits
            .map(|&digit| char::from(digit).to_digit(16))
            .try_fold(0, |sum, digit| Some(sum * 16 + digit?))
            .ok_or(invalid(at))
    };
    let (mut code, mut end) = (unit(at)?, at + 6);
    if (0xd800..0xdc00).contains(&code)
        && bytes[end..].starts_with(b"\\u")
        && let low @ 0xdc00..0xe000 = unit(end)?
    {
        (code, end) = (0x1_0000 + ((code - 0xd800) << 10) + (low - 0xdc00), end + 6);
    }
    char_from_code_point(code).map(|character| (character, end)).ok_or(invalid(at))
}

/// The end of the number at `start` if there is one, and whether it is a float.
pub fn number(meter: &Meter, bytes: &[u8], start: usize) -> Res<Option<(usize, bool)>> {
    let digits = |at| skip(meter, bytes, at, |byte| byte.is_ascii_digit());
    let first = start + usize::from(bytes.get(start) == Some(&b'-'));
    let whole = match bytes.get(first) {
        Some(b'0') => first + 1,
        Some(b'1'..=b'9') => digits(first)?,
        _ => return Ok(None),
    };
    let fraction = if let [b'.', b'0'..=b'9', ..] = bytes[whole..] { digits(whole + 1)? } else { whole };
    let end = match bytes[fraction..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(fraction + 2)?,
        _ => fraction,
    };
    Ok(Some((end, end > whole)))
}
