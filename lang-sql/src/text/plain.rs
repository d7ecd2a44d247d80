//! A shortcut past sqlparser's tokenizer, which otherwise takes a quarter of a check.
//!
//! It knows only text that the verified engines all split alike: ASCII words, integers, quotes without escapes and the
//! common operators. It gives the same tokens without the spaces, and gives up on the whole text at anything else.

use std::sync::LazyLock;

use hashbrown::HashMap;
use sqlparser::keywords::{ALL_KEYWORDS, ALL_KEYWORDS_INDEX, Keyword};
use sqlparser::tokenizer::{Location, Span, Token, TokenWithSpan, Word};

use crate::engine::Engine;

pub(super) fn tokens(engine: Engine, text: &str) -> Option<Vec<TokenWithSpan>> {
    if engine.is_unverified() || !text.is_ascii() {
        return None;
    }
    let bytes = text.as_bytes();
    let mut tokens = Vec::with_capacity(text.len().min(4_096) / 3);
    let (mut start, mut line, mut line_start) = (0, 1, 0);
    while let Some(&first) = bytes.get(start) {
        let end_of =
            |from: usize, goes_on: fn(&u8) -> bool| from + bytes[from..].iter().take_while(|b| goes_on(b)).count();
        let is_at = |at: usize, among: &[u8]| bytes.get(at).is_none_or(|byte| among.contains(byte));
        let (token, end) = match first {
            b' ' | b'\t' | b'\n' => {
                start += 1;
                if first == b'\n' {
                    (line, line_start) = (line + 1, start);
                }
                continue;
            }
            b'a'..=b'z' | b'A'..=b'Z' => {
                let end = end_of(start, |byte| byte.is_ascii_alphanumeric() || *byte == b'_');
                // Directly before a quote, it may be a prefix.
                (is_at(end, b" \t\n(),.;=<>").then(|| word(&text[start..end]))?, end)
            }
            b'0'..=b'9' => {
                let end = end_of(start, u8::is_ascii_digit);
                (is_at(end, b" \t\n),;").then(|| Token::Number(text[start..end].into(), false))?, end)
            }
            b'\'' | b'"' | b'`' => {
                let close = end_of(start + 1, |byte| matches!(byte, b' '..=b'~') && !b"'\"`\\".contains(byte));
                if bytes.get(close) != Some(&first) || !is_at(close + 1, b" \t\n),.;") {
                    return None;
                }
                let inside = &text[start + 1..close];
                let token = match first {
                    b'\'' => Token::SingleQuotedString(inside.into()),
                    _ if (first == b'`') == engine.is_mysql() => Token::make_word(inside, Some(first.into())),
                    b'"' => Token::DoubleQuotedString(inside.into()),
                    _ => return None,
                };
                (token, close + 1)
            }
            b'(' => (Token::LParen, start + 1),
            b')' => (Token::RParen, start + 1),
            b',' => (Token::Comma, start + 1),
            b';' if text[start + 1..].trim().is_empty() => (Token::SemiColon, start + 1),
            b'.' if bytes.get(start + 1).is_some_and(|next| next.is_ascii_alphabetic() || b"\"`*".contains(next)) => {
                (Token::Period, start + 1)
            }
            _ => {
                let end = end_of(start, |byte| b"=<>!+-*/".contains(byte));
                (operator(&text[start..end])?, end)
            }
        };
        let at = |offset: usize| Location::new(line, (offset - line_start + 1) as u64);
        tokens.push(TokenWithSpan::new(token, Span::new(at(start), at(end))));
        start = end;
    }
    Some(tokens)
}

/// As `Token::make_word`, which searches a thousand keywords by halves.
fn word(text: &str) -> Token {
    static KEYWORDS: LazyLock<HashMap<&[u8], Keyword>> = LazyLock::new(|| {
        ALL_KEYWORDS.iter().map(|text| text.as_bytes()).zip(ALL_KEYWORDS_INDEX.iter().copied()).collect()
    });
    let keyword = [0; 64].get_mut(..text.len()).and_then(|upper| {
        upper.copy_from_slice(text.as_bytes());
        upper.make_ascii_uppercase();
        KEYWORDS.get(&*upper).copied()
    });
    Token::Word(Word { value: text.into(), quote_style: None, keyword: keyword.unwrap_or(Keyword::NoKeyword) })
}

fn operator(text: &str) -> Option<Token> {
    Some(match text {
        "=" => Token::Eq,
        "<>" | "!=" => Token::Neq,
        "<" => Token::Lt,
        "<=" => Token::LtEq,
        ">" => Token::Gt,
        ">=" => Token::GtEq,
        "+" => Token::Plus,
        "-" => Token::Minus,
        "*" => Token::Mul,
        "/" => Token::Div,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use stelp_core::policy::SqlDialect;

    use super::*;

    #[test]
    fn it_knows_every_keyword() {
        for keyword in ALL_KEYWORDS.iter().map(|keyword| keyword.to_lowercase()) {
            assert_eq!(word(&keyword), Token::make_word(&keyword, None));
        }
    }

    #[test]
    fn it_agrees_with_sqlparser_whenever_it_answers() {
        let pieces = [
            " ", " ", " ", " ", "\n", "\t", "select", "a_1", "e", "x", "N", "e1", "0", "12", "'s t'", "''", "\"q\"",
            "`r`", "'", "\\", "(", ")", ",", ".", ";", "=", "<", ">", "!", "+", "-", "*", "/", "_", "$", "&",
        ];
        let (mut random, mut answers) = (fastrand::Rng::with_seed(1), 0);
        for engine in [SqlDialect::Postgres, SqlDialect::Mysql, SqlDialect::Sqlite].map(Engine) {
            for _ in 0..30_000 {
                let text: String = (0..random.usize(1..7)).map(|_| pieces[random.usize(..pieces.len())]).collect();
                let Some(ours) = tokens(engine, &text) else { continue };
                let mut theirs = super::super::tokenize(engine, &text).unwrap();
                theirs.retain(|token| !matches!(token.token, Token::Whitespace(_)));
                assert_eq!(ours, theirs, "{engine:?} {text:?}");
                answers += 1;
            }
        }
        assert!(answers > 10_000, "{answers}");
    }
}
