//! Runs of plain data within brackets, such as the `1, -2, [x, "y"]` of `f(1, -2, [x, "y"], z + 1)`.
//!
//! They are much of a typical program, and tree-sitter's time and memory grow with the tokens that it reads. So the
//! skeleton spells a run as one name, and the outline gets the run's nodes in that name's place.

use std::ops::Range;

use crate::lex::{Tok, Token};
use crate::outline::{Entry, Kind};

/// A list that turns out not to be plain is read again from within, so this bounds how often a token is read.
const MAX_DEPTH: usize = 3;

#[derive(Default)]
pub(crate) struct Folds {
    /// Where in the skeleton each run's name is, and which of `nodes` it stands for; in the order of the text.
    runs: Vec<(usize, Range<usize>)>,
    nodes: Vec<Entry>,
}

impl Folds {
    /// Folds the whole items from token `first` on into a name at `offset`, and gives the token after the last.
    pub fn fold(&mut self, tokens: &[Token], first: usize, offset: usize) -> Option<usize> {
        let start = self.nodes.len();
        let end = self.items(tokens, first, 0);
        if end <= first + 1 {
            self.nodes.truncate(start);
            return None;
        }
        self.runs.push((offset, start..self.nodes.len()));
        Some(end)
    }

    /// Each run's offset in the skeleton, and its nodes.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &[Entry])> {
        self.runs.iter().map(|(offset, nodes)| (*offset, &self.nodes[nodes.clone()]))
    }

    /// Takes items for as long as each is followed by a comma or a closing bracket. Gives the end of the last one.
    fn items(&mut self, tokens: &[Token], first: usize, depth: usize) -> usize {
        let (mut next, mut end) = (first, first);
        loop {
            let kept = self.nodes.len();
            match self.item(tokens, next, depth).map(|after| (after, kind(tokens, after))) {
                Some((after, Tok::Comma)) => (next, end) = (after + 1, after),
                Some((after, Tok::CloseParen | Tok::CloseBracket | Tok::CloseBrace)) => return after,
                _ => {
                    self.nodes.truncate(kept);
                    return end;
                }
            }
        }
    }

    fn item(&mut self, tokens: &[Token], at: usize, depth: usize) -> Option<usize> {
        let is_atom = |kind: Tok| matches!(kind, Tok::Name | Tok::String) || kind.is_constant();
        let (display, closer) = match kind(tokens, at) {
            Tok::OpenParen if depth < MAX_DEPTH => (Kind::Parentheses, Tok::CloseParen),
            Tok::OpenBracket if depth < MAX_DEPTH => (Kind::List, Tok::CloseBracket),
            Tok::MINUS if is_atom(kind(tokens, at + 1)) => {
                self.nodes.extend([Entry::new(Kind::Unary, 1), Entry::new(Kind::Atom, 0)]);
                return Some(at + 2);
            }
            first if is_atom(first) => {
                self.nodes.push(Entry::new(Kind::Atom, 0));
                return Some(at + 1);
            }
            _ => return None,
        };
        let parent = self.nodes.len();
        self.nodes.push(Entry::new(display, 0));
        let end = self.items(tokens, at + 1, depth + 1);
        let close = end + usize::from(end > at + 1 && kind(tokens, end) == Tok::Comma);
        self.nodes[parent] = Entry::new(display, self.nodes.len() - parent - 1);
        (kind(tokens, close) == closer).then_some(close + 1)
    }
}

fn kind(tokens: &[Token], at: usize) -> Tok {
    tokens.get(at).map_or(Tok::End, |token| token.kind)
}
