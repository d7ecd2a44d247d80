//! Splits code into tokens exactly where javac does (JLS 3), so that nothing it compiles passes as a comment or a string.

use std::borrow::Cow;
use std::ops::Range;

use stelp_core::{Rule, TextRange};
use unicode_general_category::{GeneralCategory as Category, get_general_category};

use super::ast::Primitive;
use super::escapes::Translated;
use super::{Read, Unreadable, number};

/// Longer ones come first.
const LONG_SYMBOLS: [&str; 25] = [
    ">>>=", ">>>", "<<=", ">>=", "...", "->", "::", "++", "--", "&&", "||", "==", "!=", "<=", ">=", "+=", "-=", "*=",
    "/=", "%=", "&=", "|=", "^=", "<<", ">>",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// Includes words such as `var` and `record`, which are keywords only in some places.
    Identifier,
    Keyword,
    Symbol,
    Literal(Primitive),
    Text,
    Null,
}

#[derive(Debug)]
pub(crate) struct Token<'s> {
    pub kind: TokenKind,
    /// Without Unicode escapes and, in a name, without the characters that javac ignores.
    pub text: Cow<'s, str>,
    pub range: TextRange,
    pub starts_line: bool,
}

pub(crate) fn tokenize(code: &str) -> Read<Vec<Token<'_>>> {
    let lexer = Lexer { code: Translated::new(code)? };
    // A Ctrl-Z may end a file.
    let text = lexer.code.text.strip_suffix('\x1a').unwrap_or(&lexer.code.text);
    let mut tokens = Vec::with_capacity(text.len() / 4);
    let (mut at, mut starts_line) = (0, true);
    while at < text.len() {
        let rest = &text[at..];
        at += match rest.as_bytes() {
            [b' ' | b'\t' | b'\x0c', ..] => 1,
            [b'\n' | b'\r', ..] => {
                starts_line = true;
                1
            }
            [b'/', b'/', ..] => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            [b'/', b'*', ..] => {
                rest[2..].find("*/").ok_or_else(|| lexer.invalid(at..at + 2, "this comment is never closed"))? + 4
            }
            _ => {
                let (kind, length) = lexer.token(rest, at)?;
                tokens.push(lexer.finish(kind, at..at + length, std::mem::take(&mut starts_line)));
                length
            }
        };
    }
    Ok(tokens)
}

struct Lexer<'s> {
    code: Translated<'s>,
}

impl<'s> Lexer<'s> {
    fn invalid(&self, range: Range<usize>, message: impl Into<String>) -> Box<Unreadable> {
        Unreadable::invalid(self.code.written(range), message)
    }

    /// The kind and length of the token that starts `rest`.
    fn token(&self, rest: &str, at: usize) -> Read<(TokenKind, usize)> {
        Ok(match rest.as_bytes() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                let length = number::length(rest);
                let kind = number::classify(&rest[..length]).ok_or_else(|| {
                    self.invalid(at..at + length, "this number is malformed, or too large for its type")
                })?;
                (TokenKind::Literal(kind), length)
            }
            [b'"', b'"', b'"', ..] => {
                if !rest[3..].trim_start_matches([' ', '\t', '\x0c']).starts_with(['\n', '\r']) {
                    return Err(self.invalid(at..at + 3, "the text of a text block starts on the line after `\"\"\"`"));
                }
                (TokenKind::Text, self.quoted(rest, at, "\"\"\"")?.0)
            }
            [b'"', ..] => (TokenKind::Text, self.quoted(rest, at, "\"")?.0),
            [b'\'', ..] => match self.quoted(rest, at, "'")? {
                (length, 1) => (TokenKind::Literal(Primitive::Char), length),
                (length, _) => {
                    return Err(self.invalid(at..at + length, "single quotes hold one character; a string needs `\"`"));
                }
            },
            [b'(' | b')' | b'[' | b']' | b'{' | b'}' | b';' | b',' | b'?' | b'~' | b'@', ..] => (TokenKind::Symbol, 1),
            [b'<' | b'>' | b'.' | b'-' | b':' | b'+' | b'&' | b'|' | b'=' | b'!' | b'*' | b'/' | b'%' | b'^', ..] => {
                let may_be_long = rest.as_bytes().get(1).is_some_and(u8::is_ascii_punctuation);
                let long = may_be_long.then(|| LONG_SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol))).flatten();
                (TokenKind::Symbol, long.map_or(1, |symbol| symbol.len()))
            }
            _ if rest.starts_with(starts_name) => {
                (TokenKind::Identifier, rest.find(|c| !continues_name(c)).unwrap_or(rest.len()))
            }
            _ => {
                let c = rest.chars().next().unwrap_or_default();
                let message = format!("the character `{c}` (U+{:04X}) cannot be used here", u32::from(c));
                let is_irregular = c == '\x1a' || c > '\u{ffff}' && get_general_category(c) == Category::Format;
                let rule = if is_irregular { Rule::Unsupported } else { Rule::SyntaxError };
                return Err(Unreadable::found(rule, self.code.written(at..at + c.len_utf8()), message, ""));
            }
        })
    }

    /// The length of a quoted literal in bytes, and of its value in UTF-16 units.
    fn quoted(&self, literal: &str, at: usize, quote: &str) -> Read<(usize, usize)> {
        let is_block = quote.len() > 1;
        let (mut end, mut units) = (quote.len(), 0);
        while !literal[end..].starts_with(quote) {
            let Some(c) = literal[end..].chars().next().filter(|c| is_block || !matches!(c, '\n' | '\r')) else {
                return Err(self.invalid(at..at + quote.len(), "this quote is never closed"));
            };
            units += c.len_utf16();
            end += match literal.as_bytes()[end..] {
                [b'\\', b'0'..=b'3', b'0'..=b'7', b'0'..=b'7', ..] => 4,
                [b'\\', b'0'..=b'7', b'0'..=b'7', ..] => 3,
                [b'\\', b'0'..=b'7' | b'b' | b't' | b'n' | b'f' | b'r' | b's' | b'"' | b'\'' | b'\\', ..] => 2,
                [b'\\', b'\n' | b'\r', ..] if is_block => 2,
                [b'\\', ..] => {
                    return Err(self.invalid(at + end..at + end + 1, "unknown escape; a backslash is written `\\\\`"));
                }
                _ => c.len_utf8(),
            };
        }
        Ok((end + quote.len(), units))
    }

    fn finish(&self, mut kind: TokenKind, range: Range<usize>, starts_line: bool) -> Token<'s> {
        let mut text = self.code.slice(range.clone());
        if kind == TokenKind::Identifier {
            if text.contains(is_ignorable) {
                text = text.replace(is_ignorable, "").into();
            }
            kind = word_kind(&text);
        }
        Token { kind, text, range: self.code.written(range), starts_line }
    }
}

fn word_kind(word: &str) -> TokenKind {
    match word {
        "true" | "false" => TokenKind::Literal(Primitive::Boolean),
        "null" => TokenKind::Null,
        "abstract" | "assert" | "boolean" | "break" | "byte" | "case" | "catch" | "char" | "class" | "const"
        | "continue" | "default" | "do" | "double" | "else" | "enum" | "extends" | "final" | "finally" | "float"
        | "for" | "goto" | "if" | "implements" | "import" | "instanceof" | "int" | "interface" | "long" | "native"
        | "new" | "package" | "private" | "protected" | "public" | "return" | "short" | "static" | "strictfp"
        | "super" | "switch" | "synchronized" | "this" | "throw" | "throws" | "transient" | "try" | "void"
        | "volatile" | "while" | "_" => TokenKind::Keyword,
        _ => TokenKind::Identifier,
    }
}

fn starts_name(c: char) -> bool {
    use Category::*;
    if c.is_ascii() {
        return c.is_ascii_alphabetic() || matches!(c, '_' | '$');
    }
    matches!(
        get_general_category(c),
        UppercaseLetter
            | LowercaseLetter
            | TitlecaseLetter
            | ModifierLetter
            | OtherLetter
            | LetterNumber
            | CurrencySymbol
            | ConnectorPunctuation
    )
}

fn continues_name(c: char) -> bool {
    use Category::*;
    starts_name(c)
        || is_ignorable(c)
        || c.is_ascii_digit()
        || !c.is_ascii() && matches!(get_general_category(c), DecimalNumber | NonspacingMark | SpacingMark)
}

/// Whether javac drops `c` from a name. Ctrl-Z and format characters above U+FFFF are left out, and so refused:
/// javac does not treat them as the specification says.
fn is_ignorable(c: char) -> bool {
    matches!(c, '\0'..='\x08' | '\x0e'..='\x19' | '\x1b' | '\x7f'..='\u{9f}')
        || matches!(c, '\u{a0}'..='\u{ffff}') && get_general_category(c) == Category::Format
}
