//! Decodes the inside of a string literal: escapes, and line breaks of any style as `\n`.

use stelp_python_unicode::char_from_code_point;

use crate::ast::Span;
use crate::error::{Parsed, invalid};

#[derive(Clone, Copy)]
pub(super) struct Flavour {
    pub raw: bool,
    /// Each character of the result then stands for one byte.
    pub bytes: bool,
}

impl Flavour {
    /// Reads the prefix of a literal, and gives the span between its quotes if it has both.
    pub fn of_literal(literal: &str, span: Span) -> (Flavour, Span) {
        let (prefix, quoted) = literal.split_at(literal.bytes().take_while(u8::is_ascii_alphabetic).count());
        let quote = if quoted.starts_with("\"\"\"") || quoted.starts_with("'''") { 3 } else { 1 };
        let flavour = Flavour { raw: prefix.contains(['r', 'R']), bytes: prefix.contains(['b', 'B']) };
        (flavour, Span { start: span.start + prefix.len() as u32 + quote, end: span.end - quote })
    }
}

pub(super) fn decode(source: &str, span: Span, flavour: Flavour, out: &mut String) -> Parsed<()> {
    let mut rest = &source[span.range()];
    if flavour.bytes && !rest.is_ascii() {
        return invalid(span, "bytes can only contain ASCII literal characters");
    }
    while let Some(at) = rest.bytes().position(|byte| byte == b'\r' || (byte == b'\\' && !flavour.raw)) {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        let start = span.end - rest.len() as u32;
        let (decoded, length) = match rest.as_bytes() {
            [b'\r', b'\n', ..] => (Some('\n'), 2),
            [b'\r', ..] => (Some('\n'), 1),
            _ => escape(rest, flavour, Span { start, end: span.end.min(start + 2) })?,
        };
        out.extend(decoded);
        rest = &rest[length..];
    }
    out.push_str(rest);
    Ok(())
}

/// What the escape at the start of `text` stands for, and its length.
fn escape(text: &str, flavour: Flavour, span: Span) -> Parsed<(Option<char>, usize)> {
    let simple = match text.as_bytes()[1..] {
        [b'\r', b'\n', ..] => return Ok((None, 3)),
        [b'\r' | b'\n', ..] => return Ok((None, 2)),
        [b'0'..=b'7', ..] => {
            let digits = text.bytes().skip(1).take(3).take_while(|digit| matches!(digit, b'0'..=b'7'));
            let (value, length) =
                digits.fold((0, 1), |(value, length), digit| (value * 8 + u32::from(digit - b'0'), length + 1));
            return Ok((char::from_u32(value), length));
        }
        [b'x', ..] => return hexadecimal(text, 2, "\\xXX", span),
        [b'u', ..] if !flavour.bytes => return hexadecimal(text, 4, "\\uXXXX", span),
        [b'U', ..] if !flavour.bytes => return hexadecimal(text, 8, "\\UXXXXXXXX", span),
        [b'N', ..] if !flavour.bytes => {
            return match text[2..].strip_prefix('{').and_then(|inside| inside.split_once('}')) {
                Some((name, _)) if !name.is_empty() => Ok((Some(named(name, span)?), name.len() + 4)),
                _ => undecodable(span, "malformed \\N character escape"),
            };
        }
        [same @ (b'\\' | b'\'' | b'"'), ..] => char::from(same),
        [b'a', ..] => '\x07',
        [b'b', ..] => '\x08',
        [b'f', ..] => '\x0c',
        [b'n', ..] => '\n',
        [b'r', ..] => '\r',
        [b't', ..] => '\t',
        [b'v', ..] => '\x0b',
        _ => return Ok((Some('\\'), 1)),
    };
    Ok((Some(simple), 2))
}

fn hexadecimal(text: &str, count: usize, form: &str, span: Span) -> Parsed<(Option<char>, usize)> {
    let digits = text.get(2..2 + count).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let Some(digits) = digits else { return undecodable(span, &format!("truncated {form} escape")) };
    match u32::from_str_radix(digits, 16).ok().and_then(char_from_code_point) {
        Some(decoded) => Ok((Some(decoded), 2 + count)),
        None => undecodable(span, "illegal Unicode character"),
    }
}

#[cfg(feature = "unicode-names")]
fn named(name: &str, span: Span) -> Parsed<char> {
    unicode_names2::character(name).map_or_else(|| undecodable(span, "unknown Unicode character name"), Ok)
}

#[cfg(not(feature = "unicode-names"))]
fn named(_name: &str, span: Span) -> Parsed<char> {
    let message = "this build has no table of character names for `\\N{...}`; write the character or its `\\u` escape";
    Err(crate::ParseErrorKind::Unsupported.at(span, message))
}

fn undecodable<T>(span: Span, reason: &str) -> Parsed<T> {
    invalid(span, format!("(unicode error) 'unicodeescape' codec can't decode bytes: {reason}"))
}
