//! Where a number ends, and whether it is well formed.

use super::{Lexer, Tok, is_word_byte, span};
use crate::error::{Parsed, invalid};

/// What may follow a number without a space, as in `1if x else 2`.
const ADJOINING_KEYWORDS: [&[u8]; 8] = [b"and", b"else", b"for", b"if", b"in", b"is", b"not", b"or"];

impl Lexer<'_> {
    pub(super) fn number(&mut self) -> Parsed<()> {
        let start = self.at;
        let (kind, name) = match self.rest() {
            [b'0', b'x' | b'X', ..] => self.prefixed(16, "hexadecimal")?,
            [b'0', b'o' | b'O', ..] => self.prefixed(8, "octal")?,
            [b'0', b'b' | b'B', ..] => self.prefixed(2, "binary")?,
            _ => self.decimal()?,
        };
        if self.peek().is_some_and(|next| next.is_ascii() && is_word_byte(next))
            && !ADJOINING_KEYWORDS.iter().any(|keyword| self.rest().starts_with(keyword))
        {
            return invalid(span(start, self.at + 1), format!("invalid {name} literal"));
        }
        self.push(kind, start);
        Ok(())
    }

    /// Steps over digits, each of which may have one underscore before it. Says whether there were any.
    fn digits(&mut self, radix: u32) -> bool {
        let start = self.at;
        loop {
            self.at += match *self.rest() {
                [digit, ..] if char::from(digit).is_digit(radix) => 1,
                [b'_', digit, ..] if char::from(digit).is_digit(radix) => 2,
                _ => return self.at > start,
            };
        }
    }

    fn prefixed(&mut self, radix: u32, name: &'static str) -> Parsed<(Tok, &'static str)> {
        let start = self.at;
        self.at += 2;
        match (self.digits(radix), self.peek()) {
            (_, Some(digit @ b'0'..=b'9')) => {
                invalid(self.here(), format!("invalid digit '{}' in {name} literal", char::from(digit)))
            }
            (false, _) => invalid(span(start, self.at), format!("invalid {name} literal")),
            (true, _) => Ok((Tok::Integer, name)),
        }
    }

    fn decimal(&mut self) -> Parsed<(Tok, &'static str)> {
        let start = self.at;
        self.digits(10);
        let integer_end = self.at;
        if self.peek() == Some(b'.') {
            self.at += 1;
            if self.peek() != Some(b'_') {
                self.digits(10);
            }
        }
        let exponent_mark = match self.rest() {
            [b'e' | b'E', b'0'..=b'9', ..] => 1,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
            _ => 0,
        };
        if exponent_mark > 0 {
            self.at += exponent_mark;
            self.digits(10);
        }
        if matches!(self.peek(), Some(b'j' | b'J')) {
            self.at += 1;
            return Ok((Tok::Imaginary, "imaginary"));
        }
        if self.at > integer_end {
            return Ok((Tok::Float, "decimal"));
        }
        let text = &self.source[start..self.at];
        if text.starts_with('0') && text.contains(|c| !matches!(c, '0' | '_')) {
            let message =
                "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers";
            return invalid(span(start, self.at), message);
        }
        Ok((Tok::Integer, "decimal"))
    }
}
