//! The lexical pre-pass: source text to tokens, by CPython's rules.
//!
//! Faults of characters, numbers, quotes, brackets and indentation are all found here, in one pass without recursion.
//! Brackets in the result are balanced, every logical line ends with `Newline`, and the last token is `End`.

mod line;
mod number;
mod string;
mod token;

pub(crate) use token::{Tok, Token};

use crate::ast::Span;
use crate::error::{Parsed, invalid, line_of, too_deep};
use crate::stop::Stop;
use crate::{MAX_NESTING, Mode};
use line::Level;
use string::Quote;

/// Something that has begun and must end.
#[derive(Clone, Copy)]
enum Open {
    Bracket(u8),
    /// The text of an f-string.
    FString(Quote),
    /// The expression of a field.
    Field(Quote),
    /// The format specifier of a field.
    Spec(Quote),
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    tokens: Vec<Token>,
    /// Innermost last, each with where it began.
    open: Vec<(Open, Span)>,
    /// The blocks around the current line.
    levels: Vec<Level>,
    /// The index of the current logical line's first token.
    line_start: usize,
}

pub(crate) fn tokenize(source: &str, mode: Mode, mut stop: Stop) -> Parsed<Vec<Token>> {
    let tokens = Vec::with_capacity((source.len() / 3 + 4).min(4096));
    let mut lexer = Lexer { source, at: 0, tokens, open: Vec::new(), levels: Vec::new(), line_start: 0 };
    if let Some(at) = source.find('\0') {
        return invalid(span(at, at + 1), "source code cannot contain null bytes");
    }
    if source.starts_with('\u{feff}') {
        lexer.at = '\u{feff}'.len_utf8();
    }
    if mode == Mode::Expression {
        lexer.skip_while(|byte| matches!(byte, b' ' | b'\t'));
    }
    lexer.begin_line()?;
    while let Some(byte) = lexer.peek() {
        stop.step()?;
        match lexer.open.last() {
            Some(&(Open::FString(quote) | Open::Spec(quote), _)) => lexer.fstring_text(quote)?,
            _ => lexer.token(byte)?,
        }
    }
    lexer.finish()
}

fn span(start: usize, end: usize) -> Span {
    Span { start: start as u32, end: end as u32 }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.rest().first().copied()
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| wanted(byte)).count();
    }

    /// Steps over one line break of any style.
    fn skip_newline(&mut self) -> bool {
        self.at += match self.rest() {
            [b'\r', b'\n', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            _ => return false,
        };
        true
    }

    fn skip_comment(&mut self) {
        self.skip_while(|byte| !matches!(byte, b'\r' | b'\n'));
    }

    /// The character at the current position, or nothing at the end.
    fn here(&self) -> Span {
        span(self.at, self.source.ceil_char_boundary(self.at + 1))
    }

    /// Adds the token from `start` to the current position.
    fn push(&mut self, kind: Tok, start: usize) {
        self.tokens.push(Token { kind, span: span(start, self.at) });
    }

    /// Adds the token that starts at the current position.
    fn take(&mut self, kind: Tok, length: usize) {
        self.at += length;
        self.push(kind, self.at - length);
    }

    fn begin(&mut self, open: Open, at: Span) -> Parsed<()> {
        self.open.push((open, at));
        if self.open.len() > MAX_NESTING { too_deep(at) } else { Ok(()) }
    }

    fn token(&mut self, byte: u8) -> Parsed<()> {
        if let Some(&(Open::Field(quote), _)) = self.open.last()
            && self.at_value_end()
        {
            return self.end_value(quote);
        }
        match byte {
            b' ' | b'\t' | b'\x0c' => self.at += 1,
            b'#' => self.skip_comment(),
            b'\r' | b'\n' if self.open.is_empty() => {
                self.end_line();
                self.begin_line()?;
            }
            b'\r' | b'\n' => self.at += 1,
            b'\\' => self.continuation()?,
            b'"' | b'\'' => self.string(self.at)?,
            b'0'..=b'9' => self.number()?,
            b'.' if self.rest().get(1).is_some_and(u8::is_ascii_digit) => self.number()?,
            b'(' => self.open_bracket(Tok::OpenParen, byte)?,
            b'[' => self.open_bracket(Tok::OpenBracket, byte)?,
            b'{' => self.open_bracket(Tok::OpenBrace, byte)?,
            b')' => self.close_bracket(Tok::CloseParen, b'(', ')')?,
            b']' => self.close_bracket(Tok::CloseBracket, b'[', ']')?,
            b'}' => self.close_bracket(Tok::CloseBrace, b'{', '}')?,
            _ if is_word_byte(byte) => self.word()?,
            _ => match Tok::of_punctuation(self.rest()) {
                Some((kind, length)) => self.take(kind, length),
                None if byte.is_ascii_control() => return self.invalid_character(self.at, char::from(byte)),
                None => return invalid(self.here(), "invalid syntax"),
            },
        }
        Ok(())
    }

    fn continuation(&mut self) -> Parsed<()> {
        let backslash = self.here();
        self.at += 1;
        match (self.skip_newline(), self.peek()) {
            (_, None) => invalid(backslash, "unexpected EOF while parsing"),
            (false, _) => invalid(backslash, "unexpected character after line continuation character"),
            (true, _) => Ok(()),
        }
    }

    fn open_bracket(&mut self, kind: Tok, bracket: u8) -> Parsed<()> {
        self.begin(Open::Bracket(bracket), self.here())?;
        self.take(kind, 1);
        Ok(())
    }

    fn close_bracket(&mut self, kind: Tok, partner: u8, closing: char) -> Parsed<()> {
        let message = match self.open.pop() {
            Some((Open::Bracket(opening), _)) if opening == partner => {
                self.take(kind, 1);
                return Ok(());
            }
            Some((Open::Bracket(opening), at)) => {
                let (opening, line) = (char::from(opening), line_of(self.source, at.start));
                let elsewhere = line != line_of(self.source, self.at as u32);
                let place = if elsewhere { format!(" on line {line}") } else { String::new() };
                format!("closing parenthesis '{closing}' does not match opening parenthesis '{opening}'{place}")
            }
            Some(_) => format!("f-string: unmatched '{closing}'"),
            None => format!("unmatched '{closing}'"),
        };
        invalid(self.here(), message)
    }

    fn word(&mut self) -> Parsed<()> {
        let start = self.at;
        self.skip_while(is_word_byte);
        let word = &self.source[start..self.at];
        if matches!(self.peek(), Some(b'"' | b'\'')) && string::is_prefix(word) {
            return self.string(start);
        }
        if !word.is_ascii() {
            self.check_identifier(start, word)?;
        }
        let kind = Tok::of_word(word.as_bytes());
        // Two names in a row are valid nowhere but in `type X = ...`.
        if let (Tok::Name, Some(last)) = (kind, self.tokens.last_mut())
            && &self.source[last.span.range()] == "type"
        {
            last.kind = Tok::Type;
        }
        self.push(kind, start);
        Ok(())
    }

    fn check_identifier(&self, start: usize, word: &str) -> Parsed<()> {
        let fits = |offset, c| match offset {
            0 => c == '_' || unicode_ident::is_xid_start(c),
            // Unicode let the joiners into identifiers after the version that Python 3.12 follows.
            _ => unicode_ident::is_xid_continue(c) && !matches!(c, '\u{200c}' | '\u{200d}' | '\u{30fb}' | '\u{ff65}'),
        };
        match word.char_indices().find(|&(offset, c)| !fits(offset, c)) {
            Some((offset, c)) => self.invalid_character(start + offset, c),
            None => Ok(()),
        }
    }

    fn invalid_character(&self, at: usize, c: char) -> Parsed<()> {
        let (place, code) = (span(at, at + c.len_utf8()), u32::from(c));
        if c.escape_debug().len() == 1 {
            invalid(place, format!("invalid character '{c}' (U+{code:04X})"))
        } else {
            invalid(place, format!("invalid non-printable character U+{code:04X}"))
        }
    }

    fn finish(mut self) -> Parsed<Vec<Token>> {
        match self.open.last() {
            Some(&(Open::Bracket(bracket), at)) => {
                return invalid(at, format!("'{}' was never closed", char::from(bracket)));
            }
            Some(&(Open::FString(quote), at)) => return self.unterminated(quote, at, "f-string"),
            Some(&(Open::Field(_) | Open::Spec(_), at)) => return invalid(at, "f-string: expecting '}'"),
            None => {}
        }
        if self.tokens.len() > self.line_start {
            self.end_line();
            self.begin_line()?;
        }
        self.push(Tok::End, self.at);
        Ok(self.tokens)
    }
}
