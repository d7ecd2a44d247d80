//! From text to syntax trees, with sqlparser kept within what it reads as the engines do, and within the stack.

mod depth;
mod offsets;
mod plain;
mod screen;

use sqlparser::ast::{Expr, Statement};
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError, ParserOptions};
use sqlparser::tokenizer::{Location, Span, Token, TokenWithSpan, Tokenizer};
use stelp_core::Rule;

pub(crate) use self::offsets::Offsets;
pub(crate) use self::screen::NOT_GLOB;
use crate::engine::Engine;
use crate::vocabulary::OTHER_STATEMENTS;

/// Why a text has no tree.
#[derive(Debug)]
pub(crate) struct Fault {
    pub rule: Rule,
    pub span: Span,
    pub message: String,
    pub help: &'static str,
}

impl Fault {
    fn syntax(message: &str, at: Location) -> Self {
        let span = Span::new(at, Location::new(at.line, at.column + 1));
        Self { rule: Rule::SyntaxError, span, message: message.replacen("Expected:", "expected", 1), help: "" }
    }
}

/// What one statement's tokens come to.
pub(crate) enum Parsed {
    Tree(Box<Statement>),
    /// A statement of this kind, which stelp cannot describe and so does not parse.
    Other(&'static str),
}

/// The tokens of one statement or expression. There is at least one, and none is a comment.
pub(crate) struct Tokens {
    engine: Engine,
    tokens: Vec<TokenWithSpan>,
}

/// Whether comments may occur. In text that we printed, one can only be two tokens that have run together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comments {
    Skipped,
    Refused,
}

/// All of a text's tokens, with escapes left as written.
pub(crate) fn tokenize(engine: Engine, text: &str) -> Result<Vec<TokenWithSpan>, Fault> {
    let mut tokens = Vec::with_capacity(text.len().min(4_096) / 2);
    let read = Tokenizer::new(engine.grammar(), text).with_unescape(false).tokenize_with_location_into_buf(&mut tokens);
    read.map(|()| tokens).map_err(|error| Fault::syntax(&error.message, error.location))
}

/// The first statement of a text, and those that follow it.
pub(crate) fn statements(
    engine: Engine,
    text: &Offsets<'_>,
    comments: Comments,
) -> Result<(Tokens, Vec<Tokens>), Fault> {
    let tokens = plain::tokens(engine, text.text()).map_or_else(|| tokenize(engine, text.text()), Ok)?;
    let statements = screen::statements(engine, text, tokens, comments)?;
    let mut statements = statements.into_iter().map(|tokens| Tokens { engine, tokens });
    let first = statements.next().ok_or_else(|| Fault::syntax("there is no statement", Location::new(1, 1)))?;
    Ok((first, statements.collect()))
}

impl Tokens {
    pub fn start(&self) -> Span {
        self.tokens.first().map_or(Span::empty(), |token| token.span)
    }

    /// Parses a statement and hands it to `work`, on a stack with room to walk, print and drop it.
    pub fn with_statement<T>(self, work: impl FnOnce(Parsed) -> T) -> Result<T, Fault> {
        let word = match self.tokens.first().map(|first| &first.token) {
            Some(Token::Word(word)) if word.quote_style.is_none() => Some(word),
            _ => None,
        };
        let is_other = |kind: &&&str| word.is_some_and(|word| word.value.eq_ignore_ascii_case(kind));
        if let Some(kind) = OTHER_STATEMENTS.iter().find(is_other) {
            return Ok(work(Parsed::Other(kind)));
        }
        let is_query = word.is_some_and(|word| matches!(word.keyword, Keyword::SELECT | Keyword::TABLE));
        let parse = |parser: &mut Parser<'_>| {
            if is_query { parser.parse_query().map(Statement::Query) } else { parser.parse_statement() }
        };
        self.with_tree(parse, |statement| work(Parsed::Tree(Box::new(statement))))
    }

    /// The same for an expression.
    pub fn with_expression<T>(self, work: impl FnOnce(Expr) -> T) -> Result<T, Fault> {
        self.with_tree(|parser| parser.parse_expr(), work)
    }

    fn with_tree<N, T>(
        self,
        parse: impl FnOnce(&mut Parser<'_>) -> Result<N, ParserError>,
        work: impl FnOnce(N) -> T,
    ) -> Result<T, Fault> {
        let stack = depth::stack_needed(&self.tokens)?;
        let (start, end) = (self.start(), self.tokens.last().map_or(Location::new(1, 1), |token| token.span.end));
        stacker::maybe_grow(stack, stack, || {
            let grammar = self.engine.grammar();
            let options = ParserOptions::new().with_unescape(false);
            let mut parser = Parser::new(grammar)
                .with_options(options.with_trailing_commas(grammar.supports_trailing_commas()))
                .with_recursion_limit(depth::RECURSION)
                .with_tokens_with_locations(self.tokens);
            let whole = parse(&mut parser).and_then(|tree| match parser.peek_token_ref() {
                TokenWithSpan { token: Token::EOF, .. } => Ok(tree),
                rest => parser.expected_ref("the end of the statement", rest),
            });
            whole.map(work).map_err(|error| match error {
                ParserError::RecursionLimitExceeded => depth::too_deep(start),
                ParserError::ParserError(message) | ParserError::TokenizerError(message) => {
                    let (message, at) = split_location(&message).unwrap_or((&message, end));
                    Fault::syntax(message, at)
                }
            })
        })
    }
}

/// sqlparser gives the place of an error only as the end of its message.
fn split_location(message: &str) -> Option<(&str, Location)> {
    let (message, place) = message.rsplit_once(" at Line: ")?;
    let (line, column) = place.split_once(", Column: ")?;
    Some((message, Location::new(line.parse().ok()?, column.parse().ok()?)))
}
