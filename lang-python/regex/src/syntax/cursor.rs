//! Reads a pattern or a template one token at a time: a character, or a backslash and the character after it.

use std::fmt;

use crate::{Error, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Plain(char),
    Escaped(char),
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Token::Plain(c) => write!(f, "{c}"),
            Token::Escaped(c) => write!(f, "\\{c}"),
        }
    }
}

pub(super) struct Cursor {
    chars: Vec<char>,
    pub position: usize,
    /// The source is a `str`. The characters of `bytes` are those of Latin-1.
    pub is_text: bool,
}

impl Cursor {
    pub fn new(source: Source) -> Result<Cursor, Error> {
        let (chars, is_text) = match source {
            Source::Str(text) => (text.chars().collect(), true),
            Source::Bytes(bytes) => (bytes.iter().copied().map(char::from).collect(), false),
        };
        let cursor = Cursor { chars, position: 0, is_text };
        cursor.refuse_final_backslash()?;
        Ok(cursor)
    }

    /// Python reports this as soon as it comes next, ahead of any fault of the token before it.
    fn refuse_final_backslash(&self) -> Result<(), Error> {
        match self.chars[self.position..] {
            ['\\'] => Err(self.error_here("bad escape (end of pattern)")),
            _ => Ok(()),
        }
    }

    pub fn peek(&self) -> Option<Token> {
        match self.chars[self.position..] {
            [] => None,
            ['\\', c, ..] => Some(Token::Escaped(c)),
            [c, ..] => Some(Token::Plain(c)),
        }
    }

    pub fn take(&mut self) -> Result<Option<Token>, Error> {
        let token = self.peek();
        self.position += match token {
            None => 0,
            Some(Token::Plain(_)) => 1,
            Some(Token::Escaped(_)) => 2,
        };
        self.refuse_final_backslash()?;
        Ok(token)
    }

    pub fn eat(&mut self, c: char) -> Result<bool, Error> {
        Ok(self.peek() == Some(Token::Plain(c)) && self.take()?.is_some())
    }

    /// Takes at most `limit` digits.
    pub fn digits(&mut self, radix: u32, limit: usize) -> Result<String, Error> {
        let mut digits = String::new();
        while let Some(Token::Plain(digit)) = self.peek()
            && digit.is_digit(radix)
            && digits.len() < limit
        {
            digits.push(digit);
            self.take()?;
        }
        Ok(digits)
    }

    /// Takes the name of a group or character (`what`), and the `terminator` after it.
    pub fn name(&mut self, terminator: char, what: &str) -> Result<String, Error> {
        let start = self.position;
        loop {
            let end = self.position;
            match self.take()? {
                Some(token) if token != Token::Plain(terminator) => {}
                _ if end == start => return Err(Error::at(start, format!("missing {what} name"))),
                None => return Err(Error::at(start, format!("missing {terminator}, unterminated name"))),
                Some(_) => return Ok(self.chars[start..end].iter().collect()),
            }
        }
    }

    pub fn require_identifier(&self, name: &str, position: usize) -> Result<(), Error> {
        let mut chars = name.chars();
        let starts_well = chars.next().is_some_and(|c| c == '_' || unicode_ident::is_xid_start(c));
        if starts_well && chars.all(unicode_ident::is_xid_continue) && (self.is_text || name.is_ascii()) {
            return Ok(());
        }
        Err(self.error(position, format!("bad character in group name {}", quoted(name))))
    }

    pub fn text_since(&self, start: usize) -> String {
        self.chars[start..self.position].iter().collect()
    }

    /// An error whose message may quote the source, which for `bytes` is shown in ASCII.
    pub fn error(&self, position: usize, message: String) -> Error {
        let shown = |c: char| if self.is_text || c.is_ascii() { c.into() } else { format!("\\x{:02x}", u32::from(c)) };
        Error::at(position, message.chars().map(shown).collect::<String>())
    }

    pub fn error_here(&self, message: &str) -> Error {
        Error::at(self.position, message)
    }
}

/// `name` as Python's `repr` shows it.
pub(super) fn quoted(name: &str) -> String {
    let quote = if name.contains('\'') && !name.contains('"') { '"' } else { '\'' };
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' | '\\' => c.escape_default().to_string(),
        _ if c == quote => format!("\\{c}"),
        _ if c.is_control() => format!("\\x{:02x}", u32::from(c)),
        _ => c.into(),
    };
    format!("{quote}{}{quote}", name.chars().map(shown).collect::<String>())
}
