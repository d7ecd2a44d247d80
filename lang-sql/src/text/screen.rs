//! Mends or refuses the tokens that sqlparser and the engine would read differently, and splits statements.
//!
//! Strings come out in a form that ends at the same quote whatever `standard_conforming_strings`, `ANSI_QUOTES` and
//! `NO_BACKSLASH_ESCAPES` are set to.

use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Location, Span, Token, TokenWithSpan, Whitespace, Word};
use stelp_core::Rule;
use stelp_core::policy::SqlDialect;

use super::{Comments, Fault, Offsets};
use crate::engine::{Engine, is_name_part};

/// Longer than any engine allows, but for SQLite, where a string in double quotes is tokenized as a name.
const LONGEST_NAME: usize = 4_096;
/// An operator of SQLite's that the parser lacks, and so is given as one token.
pub(crate) const NOT_GLOB: &str = "NOT GLOB";
const PLAINLY: &str = "write it with plain names, strings and spaces";

/// The tokens of each statement that has any.
pub(super) fn statements(
    engine: Engine,
    text: &Offsets<'_>,
    tokens: Vec<TokenWithSpan>,
    comments: Comments,
) -> Result<Vec<Vec<TokenWithSpan>>, Fault> {
    let unsure = |span, what: &str| Fault {
        rule: Rule::Unsupported,
        span,
        message: format!("stelp cannot be sure how the database reads {what}"),
        help: PLAINLY,
    };
    if text.text().contains('\0') {
        return Err(unsure(Span::new(Location::new(1, 1), Location::new(1, 2)), "a NUL character"));
    }
    if engine.is_mysql()
        && let Some(span) = executable_comment(text, &tokens)
    {
        return Err(Fault { help: "remove the comment", ..unsure(span, "a comment that MySQL executes") });
    }
    let mut screen = Screen { engine, text, kept: Vec::with_capacity(tokens.len()) };
    let (mut statements, is_ascii) = (Vec::new(), text.text().is_ascii());
    let mut tokens = tokens.into_iter();
    while let Some(mut whole) = tokens.next() {
        let span = whole.span;
        match &whole.token {
            Token::SemiColon => statements.push(std::mem::take(&mut screen.kept)),
            Token::Whitespace(space) => {
                let doubt = match space {
                    Whitespace::Space => (!is_ascii && !text.slice(span).is_ascii()).then_some("this kind of space"),
                    Whitespace::Tab | Whitespace::Newline => None,
                    _ if comments == Comments::Refused => Some("this comment"),
                    // To its author the comment ends there, and to this engine it swallows the lines that follow.
                    Whitespace::SingleLineComment { comment, .. } if comment.trim_end().contains('\r') => {
                        let what = "a carriage return in a comment";
                        return Err(Fault { help: "end each line with a line feed", ..unsure(span, what) });
                    }
                    Whitespace::SingleLineComment { comment, prefix } => {
                        let needs_space = engine.is_mysql() && prefix == "--";
                        (needs_space && comment.starts_with(|c: char| !c.is_ascii())).then_some("this comment")
                    }
                    Whitespace::MultiLineComment(_) => None,
                };
                doubt.map_or(Ok(()), |what| Err(unsure(span, what)))?;
                // Only some of these grammars look at spaces, and parsing is faster without them.
                if engine.is_unverified() && !screen.kept.is_empty() {
                    screen.kept.push(TokenWithSpan::new(Token::Whitespace(Whitespace::Space), span));
                }
            }
            _ => {
                let next = tokens.as_slice().first().filter(|next| next.span.start == span.end);
                let next = next.map_or(&Token::EOF, |next| &next.token);
                // A driver puts its parameter in before PostgreSQL could take `>?` for one operator.
                if let Some(comparison) = comparison_before_question(&whole.token).filter(|_| engine.is_postgres()) {
                    screen.kept.push(TokenWithSpan::new(comparison, span));
                    whole.token = Token::Question;
                }
                screen.mend(&mut whole.token, span, next).map_err(|what| unsure(span, what))?;
                screen.kept.push(whole);
            }
        }
    }
    statements.push(screen.kept);
    statements.retain(|tokens| !tokens.is_empty());
    Ok(statements)
}

/// The tokenizer replaces `/*! */` by its contents, so an opening that no string or comment encloses is one.
fn executable_comment(text: &Offsets<'_>, tokens: &[TokenWithSpan]) -> Option<Span> {
    let source = text.text();
    let mut openings = source.match_indices("/*").map(|(at, _)| at);
    openings.find_map(|at| {
        if !["!", "M!", "+"].iter().any(|mark| source[at + 2..].starts_with(mark)) {
            return None;
        }
        let before = tokens.partition_point(|token| text.range(token.span).start < at);
        let last = before.checked_sub(1).and_then(|last| tokens.get(last));
        let enclosed = last.is_some_and(|token| text.range(token.span).end > at);
        (!enclosed).then(|| tokens.get(before).or(last).map_or(Span::empty(), |token| token.span))
    })
}

struct Screen<'s> {
    engine: Engine,
    text: &'s Offsets<'s>,
    kept: Vec<TokenWithSpan>,
}

impl Screen<'_> {
    /// Makes it the token to parse, or says what is doubtful about it. `next` is what touches it, if anything does.
    fn mend(&mut self, token: &mut Token, span: Span, next: &Token) -> Result<(), &'static str> {
        let engine = self.engine;
        let known_or_unverified = |known: bool| known || engine.is_unverified();
        let is_sound = match &*token {
            Token::Word(_) => return self.mend_word(token, span, next),
            Token::SingleQuotedString(raw) if raw.contains('\\') => {
                *token = self.mend_backslashes(raw);
                true
            }
            Token::DoubleQuotedString(raw) if engine.is_mysql() => {
                *token = Token::SingleQuotedString(requote(raw, '"'));
                true
            }
            Token::HexStringLiteral(digits) if self.text.slice(span).starts_with('0') => {
                // It would be printed as a blob. Nothing may stick to it, or the whole is a name or another number.
                let is_whole = !digits.is_empty() && !matches!(next, Token::Word(_) | Token::Number(..));
                *token = Token::Number(format!("0x{digits}"), false);
                return is_whole.then_some(()).ok_or("this number");
            }
            Token::Number(digits, long) => {
                let sticks = matches!(next, Token::Word(word) if word.quote_style.is_none());
                known_or_unverified(!long && !sticks && (engine.is_postgres() || !digits.contains('_')))
            }
            Token::HexStringLiteral(digits) => digits.bytes().all(|byte| byte.is_ascii_hexdigit()),
            Token::SingleQuotedByteStringLiteral(bits) => {
                known_or_unverified(!engine.is_sqlite() && bits.bytes().all(|byte| matches!(byte, b'0' | b'1')))
            }
            Token::NationalStringLiteral(raw) => !engine.is_sqlite() && !raw.contains('\\'),
            Token::DollarQuotedString(_) | Token::EscapedStringLiteral(_) | Token::UnicodeStringLiteral(_) => {
                known_or_unverified(engine.is_postgres())
            }
            Token::DoubleQuotedByteStringLiteral(_)
            | Token::TripleSingleQuotedString(_)
            | Token::TripleDoubleQuotedString(_)
            | Token::TripleSingleQuotedByteStringLiteral(_)
            | Token::TripleDoubleQuotedByteStringLiteral(_)
            | Token::SingleQuotedRawStringLiteral(_)
            | Token::DoubleQuotedRawStringLiteral(_)
            | Token::TripleSingleQuotedRawStringLiteral(_)
            | Token::TripleDoubleQuotedRawStringLiteral(_)
            | Token::QuoteDelimitedStringLiteral(_)
            | Token::NationalQuoteDelimitedStringLiteral(_)
            | Token::LBrace => engine.is_unverified(),
            Token::CustomBinaryOperator(text) => !["--", "/*", "`"].iter().any(|mark| text.contains(mark)),
            // JDBC's placeholder. PostgreSQL's own `?` needs an operand on its left.
            Token::Question
                if engine.is_postgres() && self.kept.last().is_some_and(|last| awaits_operand(&last.token)) =>
            {
                *token = Token::Placeholder("?".into());
                !matches!(next, Token::Word(_) | Token::Number(..))
            }
            Token::Ampersand => {
                // `U&"h\0069d"` is one name to PostgreSQL.
                let is_u = |last: &TokenWithSpan| last.span.end == span.start && is_word(&last.token, "u");
                let quoted = matches!(next, Token::Word(word) if word.quote_style.is_some());
                !(quoted && self.kept.last().is_some_and(is_u))
            }
            _ => true,
        };
        if is_sound { Ok(()) } else { Err("this literal or operator") }
    }

    fn mend_word(&mut self, token: &mut Token, span: Span, next: &Token) -> Result<(), &'static str> {
        let (engine, last) = (self.engine, self.kept.iter().rfind(|t| !matches!(t.token, Token::Whitespace(_))));
        let Token::Word(Word { value, quote_style, keyword }) = token else { return Ok(()) };
        if value.len() > LONGEST_NAME {
            return Err("a name as long as this");
        }
        if let Some(quote) = quote_style {
            // MySQL trims an alias. Only some engines let a bracket be doubled, or a backslash escape.
            let is_trimmed = engine.is_mysql() && value.starts_with(|c: char| c.is_whitespace() || c.is_control());
            let is_doubtful = value.is_empty() && !engine.is_sqlite()
                || *quote == '[' && value.contains(']')
                || engine.is_unverified() && value.contains('\\');
            return if is_trimmed || is_doubtful { Err("this quoted name") } else { Ok(()) };
        }
        if !value.trim_start_matches('@').bytes().all(|byte| is_name_part(byte.into())) && engine.0 != SqlDialect::Mssql
        {
            return Err("this name");
        }
        match last.map(|last| &last.token) {
            // A name to every engine. As a keyword it would also make the parser backtrack exponentially.
            Some(Token::Period) => *keyword = Keyword::NoKeyword,
            Some(last) if is_word(last, "as") => {}
            Some(_) if value.eq_ignore_ascii_case("isnull") && (engine.is_postgres() || engine.is_sqlite()) => {
                self.kept.push(TokenWithSpan::new(Token::make_keyword("IS"), span));
                *token = Token::make_keyword("NULL");
            }
            Some(last)
                if engine.is_mysql()
                    && value.eq_ignore_ascii_case("mod")
                    && *next != Token::LParen
                    && ends_operand(last) =>
            {
                *token = Token::Mod
            }
            Some(last) if engine.is_sqlite() && is_word(last, "not") && value.eq_ignore_ascii_case("glob") => {
                if matches!(&self.kept[..], [.., before, _] if ends_operand(&before.token)) {
                    self.kept.pop();
                    *token = Token::CustomBinaryOperator(NOT_GLOB.into());
                }
            }
            Some(_) if engine.is_mysql() && value.strip_prefix("0b").is_some_and(is_binary) => {
                *token = Token::Number(std::mem::take(value), false);
            }
            _ => {}
        }
        Ok(())
    }

    fn mend_backslashes(&self, raw: &str) -> Token {
        if self.engine.is_mysql() {
            Token::SingleQuotedString(requote(raw, '\''))
        } else if self.engine.is_postgres() && (raw.ends_with('\\') || raw.contains("\\'")) {
            Token::EscapedStringLiteral(raw.replace("''", "'"))
        } else {
            Token::SingleQuotedString(raw.into())
        }
    }
}

/// Whether a word after this token is an operator, and not the start of an operand.
fn ends_operand(token: &Token) -> bool {
    use Keyword::{AND, BY, CASE, DISTINCT, ELSE, HAVING, IS, NOT, ON, OR, SELECT, THEN, WHEN, WHERE};
    match token {
        Token::Word(word) => {
            ![AND, BY, CASE, DISTINCT, ELSE, HAVING, IS, NOT, ON, OR, SELECT, THEN, WHEN, WHERE].contains(&word.keyword)
        }
        _ => matches!(token, Token::RParen | Token::Number(..) | Token::SingleQuotedString(_)),
    }
}

/// Whether an operand is due after this token, in PostgreSQL.
fn awaits_operand(token: &Token) -> bool {
    use Keyword::{BETWEEN, FOR, FROM, ILIKE, LIKE, LIMIT, OFFSET};
    match token {
        Token::Word(word) => {
            !ends_operand(token) || [BETWEEN, FOR, FROM, ILIKE, LIKE, LIMIT, OFFSET].contains(&word.keyword)
        }
        Token::RBracket
        | Token::Placeholder(_)
        | Token::DollarQuotedString(_)
        | Token::EscapedStringLiteral(_)
        | Token::UnicodeStringLiteral(_) => false,
        _ => !ends_operand(token),
    }
}

fn is_binary(digits: &str) -> bool {
    !digits.is_empty() && digits.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

fn is_word(token: &Token, text: &str) -> bool {
    matches!(token, Token::Word(word) if word.quote_style.is_none() && word.value.eq_ignore_ascii_case(text))
}

/// The inside of a MySQL string between `quote`s, for single quotes, with no backslash that escapes a quote.
fn requote(raw: &str, quote: char) -> String {
    let (mut out, mut chars) = (String::with_capacity(raw.len()), raw.chars());
    while let Some(c) = chars.next() {
        let escaped = if c == '\\' || c == quote { chars.next() } else { None };
        match (c, escaped) {
            ('\'', _) | ('\\', Some('\'')) => out.push_str("''"),
            ('\\', Some(escaped)) => out.extend([c, escaped]),
            _ => out.push(c),
        }
    }
    out
}

fn comparison_before_question(token: &Token) -> Option<Token> {
    let Token::CustomBinaryOperator(operator) = token else { return None };
    Some(match operator.strip_suffix('?')? {
        "<" => Token::Lt,
        "<=" => Token::LtEq,
        ">" => Token::Gt,
        ">=" => Token::GtEq,
        "<>" => Token::Neq,
        _ => return None,
    })
}
