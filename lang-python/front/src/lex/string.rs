//! Where strings end, and how f-strings divide into text and fields. Escapes are decoded later.

use super::{Lexer, Open, Tok, is_word_byte, span};
use crate::ast::Span;
use crate::error::{Parsed, invalid, line_of};

/// How many format specifiers of one f-string may lie around a field.
const MAX_SPEC_DEPTH: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Quote {
    mark: u8,
    /// 1 or 3.
    length: usize,
    raw: bool,
}

pub(super) fn is_prefix(word: &str) -> bool {
    ["f", "r", "b", "u", "rb", "br", "rf", "fr"].iter().any(|prefix| word.eq_ignore_ascii_case(prefix))
}

impl Lexer<'_> {
    /// Reads from an opening quote, whose prefix began at `start`.
    pub(super) fn string(&mut self, start: usize) -> Parsed<()> {
        let prefix = &self.source[start..self.at];
        let mark = self.rest()[0];
        let length = if self.rest().starts_with(&[mark; 3]) { 3 } else { 1 };
        let quote = Quote { mark, length, raw: prefix.contains(['r', 'R']) };
        self.at += length;
        let opening = span(start, self.at);
        if prefix.contains(['f', 'F']) {
            self.push(Tok::FStringStart, start);
            return self.begin(Open::FString(quote), opening);
        }
        loop {
            self.skip_while(|byte| byte != mark && !matches!(byte, b'\\' | b'\r' | b'\n'));
            match self.peek() {
                _ if self.at_closing(quote) => break,
                Some(b'\\') => self.skip_escape(),
                Some(byte) if length == 3 || byte == mark => self.at += 1,
                _ if matches!(self.open.last(), Some((Open::Field(outer), _)) if outer.mark == mark) => {
                    return invalid(opening, "f-string: expecting '}'");
                }
                _ => return self.unterminated(quote, opening, "string"),
            }
        }
        self.at += length;
        self.push(Tok::String, start);
        Ok(())
    }

    fn at_closing(&self, quote: Quote) -> bool {
        self.rest().starts_with(&[quote.mark; 3][..quote.length])
    }

    /// Steps over a backslash and, if that could otherwise end or escape something, over what follows it.
    fn skip_escape(&mut self) {
        self.at += 1;
        if !self.skip_newline() && matches!(self.peek(), Some(b'\\' | b'"' | b'\'')) {
            self.at += 1;
        }
    }

    pub(super) fn unterminated<T>(&self, quote: Quote, opening: Span, what: &str) -> Parsed<T> {
        let triple = if quote.length == 3 { "triple-quoted " } else { "" };
        let line = line_of(self.source, self.source[..self.at].trim_end_matches(['\r', '\n']).len() as u32);
        invalid(opening, format!("unterminated {triple}{what} literal (detected at line {line})"))
    }

    /// Reads a stretch of an f-string or of a format specifier, and what ends it.
    pub(super) fn fstring_text(&mut self, quote: Quote) -> Parsed<()> {
        let in_spec = matches!(self.open.last(), Some((Open::Spec(_), _)));
        let start = self.at;
        loop {
            match self.rest() {
                [b'\\', b'N', b'{', ..] if !quote.raw => {
                    self.skip_while(|byte| byte != quote.mark && !matches!(byte, b'}' | b'\r' | b'\n'));
                    self.at += usize::from(self.peek() == Some(b'}'));
                }
                [b'\\', ..] => self.skip_escape(),
                [] | [b'{' | b'}', ..] => break,
                [b'\r' | b'\n', ..] if quote.length == 1 => break,
                _ if self.at_closing(quote) => break,
                _ => self.at += 1,
            }
        }
        if !in_spec && matches!(self.rest(), [b'{', b'{', ..] | [b'}', b'}', ..]) {
            self.at += 1;
            self.push(Tok::Text, start);
            self.at += 1;
            return Ok(());
        }
        if self.at > start {
            self.push(Tok::Text, start);
        }
        match self.peek() {
            None => Ok(()),
            Some(b'{') => self.open_field(quote),
            Some(_) if in_spec => {
                // A line break ends the specifier of a single-quoted f-string; only the brace may follow.
                self.skip_blanks();
                self.close_field()
            }
            Some(b'}') => invalid(self.here(), "f-string: single '}' is not allowed"),
            Some(byte) => match self.open.pop() {
                Some((_, opening)) if byte != quote.mark => self.unterminated(quote, opening, "f-string"),
                _ => {
                    self.take(Tok::FStringEnd, quote.length);
                    Ok(())
                }
            },
        }
    }

    fn open_field(&mut self, quote: Quote) -> Parsed<()> {
        if self.open.iter().rev().take_while(|(open, _)| matches!(open, Open::Spec(_))).count() > MAX_SPEC_DEPTH {
            return invalid(self.here(), "f-string: expressions nested too deeply");
        }
        self.begin(Open::Field(quote), self.here())?;
        self.take(Tok::FieldOpen, 1);
        Ok(())
    }

    /// Whether a field's expression ends here, given that no bracket is open within it.
    pub(super) fn at_value_end(&self) -> bool {
        !matches!(self.rest(), [b'=' | b'!', b'=', ..]) && matches!(self.peek(), Some(b'}' | b':' | b'=' | b'!'))
    }

    /// Reads from the end of a field's expression to its closing brace or its format specifier.
    pub(super) fn end_value(&mut self, quote: Quote) -> Parsed<()> {
        if self.tokens.last().is_some_and(|last| last.kind == Tok::FieldOpen) {
            let found = char::from(self.rest()[0]);
            return invalid(self.here(), format!("f-string: valid expression required before '{found}'"));
        }
        self.push(Tok::ValueEnd, self.at);
        if self.peek() == Some(b'=') {
            let start = self.at;
            self.at += 1;
            self.skip_blanks();
            self.push(Tok::Debug, start);
        }
        if self.peek() == Some(b'!') {
            self.conversion()?;
        }
        if self.peek() != Some(b':') {
            return self.close_field();
        }
        if let Some((open, _)) = self.open.last_mut() {
            *open = Open::Spec(quote);
        }
        self.take(Tok::Spec, 1);
        Ok(())
    }

    fn conversion(&mut self) -> Parsed<()> {
        let mark = self.here();
        self.at += 1;
        let start = self.at;
        self.skip_while(is_word_byte);
        match &self.source[start..self.at] {
            "s" | "r" | "a" => self.push(Tok::Conversion, start),
            "" => return invalid(mark, "f-string: conversion type must come right after the exclamation mark"),
            other => {
                let message = format!("f-string: invalid conversion character {other:.20?}: expected 's', 'r', or 'a'");
                return invalid(span(start, self.at), message.replace('"', "'"));
            }
        }
        self.skip_blanks();
        Ok(())
    }

    /// Steps over space, line breaks and comments within a field.
    fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [b' ' | b'\t' | b'\x0c' | b'\r' | b'\n', ..] | [b'\\', b'\r' | b'\n', ..] => self.at += 1,
                [b'#', ..] => self.skip_comment(),
                _ => return,
            }
        }
    }

    fn close_field(&mut self) -> Parsed<()> {
        if self.peek() != Some(b'}') {
            return invalid(self.here(), "f-string: expecting '}'");
        }
        self.open.pop();
        self.take(Tok::FieldClose, 1);
        Ok(())
    }
}
