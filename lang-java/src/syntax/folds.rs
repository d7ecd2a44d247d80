//! The runs of tokens that are too plain to need a parser: dotted names, and lists of nothing but names and literals.
//!
//! They are much of a typical program, and tree-sitter's time and memory grow with the tokens that it reads. The skeleton
//! leaves them out and the outline puts them back; both find them here, so they cannot disagree.

use std::ops::RangeInclusive;

use super::{Token, TokenKind};

fn is_name(tokens: &[Token<'_>], at: usize) -> bool {
    tokens.get(at).is_some_and(|token| token.kind == TokenKind::Identifier)
}

/// Whether the token is a dot between two names.
pub(super) fn joins_names(tokens: &[Token<'_>], at: usize) -> bool {
    is_name(tokens, at.wrapping_sub(1)) && is_name(tokens, at + 1) && tokens[at].text == "."
}

/// The last token of the dotted name that starts at `first`; `first` itself if there is none.
pub(super) fn end_of_name(tokens: &[Token<'_>], first: usize) -> usize {
    let mut last = first;
    while joins_names(tokens, last + 1) {
        last += 2;
    }
    last
}

/// The dotted name or the literal that starts at `first`, perhaps with a minus before it.
fn item(tokens: &[Token<'_>], first: usize) -> Option<RangeInclusive<usize>> {
    let operand = first + usize::from(tokens.get(first)?.text == "-");
    let is_plain = !matches!(tokens.get(operand)?.kind, TokenKind::Keyword | TokenKind::Symbol);
    is_plain.then(|| first..=end_of_name(tokens, operand))
}

/// The plain items that follow the bracket at `open`, as long as commas separate them.
pub(super) fn items(tokens: &[Token<'_>], open: usize) -> impl Iterator<Item = RangeInclusive<usize>> {
    std::iter::successors(item(tokens, open + 1), |previous| {
        tokens.get(previous.end() + 1).filter(|next| next.text == ",").and_then(|_| item(tokens, previous.end() + 2))
    })
}

/// Whether the bracket at `open` holds plain items and nothing else.
pub(super) fn is_plain_list(tokens: &[Token<'_>], open: usize) -> bool {
    let after = items(tokens, open).last().and_then(|last| tokens.get(last.end() + 1));
    after.is_some_and(|token| matches!(&*token.text, ")" | "}"))
}
