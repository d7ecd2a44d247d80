//! Words for a token that the grammar has no place for, chosen from what stands around it.

use crate::ast::{BinaryOp, CompareOp, Span};
use crate::error::{ParseError, ParseErrorKind};
use crate::lex::{Tok, Token};

/// The logical line of a fault, up to the token at fault.
struct Fault<'a> {
    source: &'a str,
    before: &'a [Token],
    found: Token,
    /// The index in `before` of the innermost bracket that is still open.
    bracket: Option<usize>,
}

#[cold]
pub(crate) fn unexpected(source: &str, tokens: &[Token], index: usize) -> Box<ParseError> {
    let is_layout = |token: &Token| matches!(token.kind, Tok::Indent | Tok::Dedent);
    let skipped = tokens.iter().skip(index).take_while(|token| is_layout(token)).count();
    let index = (index + skipped).min(tokens.len() - 1);
    let line_start = tokens[..index].iter().rposition(|token| token.kind == Tok::Newline || is_layout(token));
    let before = &tokens[line_start.map_or(0, |last| last + 1)..index];
    let mut depth = 0;
    let bracket = before.iter().rposition(|token| {
        depth += i32::from(token.kind.closes()) - i32::from(token.kind.opens());
        depth < 0
    });
    let fault = Fault { source, before, found: tokens[index], bracket };
    let (span, message) = fault.explain().unwrap_or_else(|| (fault.found.span, "invalid syntax".to_owned()));
    ParseErrorKind::Syntax.at(span, message)
}

impl Fault<'_> {
    fn explain(&self) -> Option<(Span, String)> {
        let (first, previous, found) = (*self.before.first()?, *self.before.last()?, self.found);
        let previous_text = &self.source[previous.span.range()];
        let two_operands = previous.kind.ends_operand()
            && (found.kind == Tok::Name || found.kind.is_constant() || found.kind.starts_string());
        if two_operands && matches!(previous_text, "print" | "exec") {
            let message =
                format!("Missing parentheses in call to '{previous_text}'. Did you mean {previous_text}(...)?");
            return Some((previous.span.to(found.span), message));
        }
        let inside = &self.before[self.bracket.map_or(0, |open| open + 1)..];
        let bracket = self.bracket.map(|open| self.before[open].kind);
        let in_header = bracket.is_none() && first.kind.starts_header() && count(inside, Tok::Colon) == 0;
        let message = match found.kind {
            _ if two_operands && bracket.is_some() => {
                return Some((previous.span.to(found.span), "invalid syntax. Perhaps you forgot a comma?".to_owned()));
            }
            Tok::ValueEnd if count(inside, Tok::Lambda) > 0 => {
                "f-string: lambda expressions are not allowed without parentheses"
            }
            Tok::Newline if in_header && (previous.kind.ends_operand() || self.before.len() == 1) => "expected ':'",
            _ if self.before.len() == 1 && matches!(first.kind, Tok::Else | Tok::Try | Tok::Finally) => "expected ':'",
            _ if first.kind == Tok::Def && self.before.len() == 2 => "expected '('",
            Tok::Equal if in_header && matches!(first.kind, Tok::If | Tok::Elif | Tok::While) => {
                "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"
            }
            Tok::Equal if bracket == Some(Tok::OpenParen) && previous.kind.ends_operand() => {
                "expression cannot contain assignment, perhaps you meant \"==\"?"
            }
            Tok::Comma | Tok::CloseParen if previous.kind == Tok::Equal && bracket.is_some() => {
                "expected argument value expression"
            }
            Tok::Comma | Tok::CloseBrace if previous.kind == Tok::Colon && bracket == Some(Tok::OpenBrace) => {
                "expression expected after dictionary key and ':'"
            }
            Tok::Comma if first.kind == Tok::Except && in_header => "multiple exception types must be parenthesized",
            Tok::Comma | Tok::For if bracket == Some(Tok::OpenParen) && self.mixes_generator(inside) => {
                "Generator expression must be parenthesized"
            }
            Tok::Compare(CompareOp::Greater) if previous_text == "<" => "invalid syntax. Did you mean '!='?",
            Tok::Operator(BinaryOp::BitAnd) if previous_text == "&" => "invalid syntax. Did you mean 'and'?",
            Tok::BAR if previous_text == "|" => "invalid syntax. Did you mean 'or'?",
            _ if previous.kind.ends_operand() && lacks_else(inside) => "expected 'else' after 'if' expression",
            _ => return None,
        };
        Some((found.span, message.to_owned()))
    }

    fn mixes_generator(&self, inside: &[Token]) -> bool {
        count(inside, if self.found.kind == Tok::For { Tok::Comma } else { Tok::For }) > 0
    }
}

fn lacks_else(inside: &[Token]) -> bool {
    let after_first = inside.get(1..).unwrap_or_default();
    count(after_first, Tok::If) > count(after_first, Tok::Else)
        && count(inside, Tok::For) + count(inside, Tok::Case) == 0
}

/// How often `kind` occurs outside any bracket.
fn count(tokens: &[Token], kind: Tok) -> usize {
    let mut depth = 0;
    let is_wanted = |token: &&Token| {
        depth += i32::from(token.kind.opens()) - i32::from(token.kind.closes());
        depth == 0 && token.kind == kind
    };
    tokens.iter().filter(is_wanted).count()
}
