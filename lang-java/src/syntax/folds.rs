//! The runs of tokens that are too plain to need a parser: dotted names, and lists of names, literals and calls.
//!
//! They are much of a typical program, and tree-sitter's time and memory grow with the tokens that it reads. The skeleton
//! leaves them out, and the outline puts back the nodes that tree-sitter would have made of them.

use std::ops::Range;

use super::outline::Entry;
use super::{Token, TokenKind};

/// A list that turns out not to be plain is read again from within, so this bounds how often a token is read.
const MAX_DEPTH: usize = 5;
/// Each call of a chain moves the nodes of those before it.
const MAX_CHAIN: usize = 4;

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

/// The lists whose items are left out.
#[derive(Default)]
pub(super) struct Lists {
    /// Each opening bracket, in the order of the text, and which of `nodes` are its items.
    spans: Vec<(usize, Range<usize>)>,
    nodes: Vec<Entry>,
}

impl Lists {
    /// Folds the bracket at `open` if it holds plain items and nothing else, and gives the bracket that closes it.
    pub fn fold(&mut self, tokens: &[Token<'_>], open: usize) -> Option<usize> {
        let start = self.nodes.len();
        let close = Reader { tokens, nodes: &mut self.nodes }.items(open, 0).filter(|&close| close > open + 1);
        match close {
            Some(_) => self.spans.push((open, start..self.nodes.len())),
            None => self.nodes.truncate(start),
        }
        close
    }

    /// The nodes of what was left out after the bracket at `open`.
    pub fn items(&self, open: usize) -> Option<&[Entry]> {
        let found = self.spans.binary_search_by_key(&open, |(open, _)| *open).ok()?;
        Some(&self.nodes[self.spans[found].1.clone()])
    }
}

/// Each method takes the first token of what it reads, and gives the last.
struct Reader<'r> {
    tokens: &'r [Token<'r>],
    nodes: &'r mut Vec<Entry>,
}

impl Reader<'_> {
    fn text(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &token.text)
    }

    /// Makes the nodes from `start` on the children of a new one.
    fn wrap(&mut self, start: usize, kind: &'static str, first: usize, last: usize) -> usize {
        self.nodes.insert(start, Entry::new(kind, true, first..=last, self.nodes.len() - start));
        last
    }

    fn items(&mut self, open: usize, depth: usize) -> Option<usize> {
        let closer = if self.text(open) == "(" { ")" } else { "}" };
        let mut at = open + 1;
        if self.text(at) != closer {
            at = self.item(at, depth)? + 1;
            while self.text(at) == "," {
                at = self.item(at + 1, depth)? + 1;
            }
        }
        (self.text(at) == closer).then_some(at)
    }

    /// With at most one operator between two operands, so that precedence plays no part.
    fn item(&mut self, first: usize, depth: usize) -> Option<usize> {
        let start = self.nodes.len();
        let left = self.signed(first, depth)?;
        let between = self.text(left + 1);
        let Some(operator) = ["==", "!=", "+", "-", "*", "/", "%"].into_iter().find(|known| *known == between) else {
            return Some(left);
        };
        self.nodes.push(Entry::new(operator, false, left + 1..=left + 1, 0));
        self.signed(left + 2, depth).map(|last| self.wrap(start, "binary_expression", first, last))
    }

    fn signed(&mut self, first: usize, depth: usize) -> Option<usize> {
        let Some(sign) = ["-", "!"].into_iter().find(|sign| self.text(first) == *sign) else {
            return self.operand(first, depth);
        };
        let start = self.nodes.len();
        self.nodes.push(Entry::new(sign, false, first..=first, 0));
        self.operand(first + 1, depth).map(|last| self.wrap(start, "unary_expression", first, last))
    }

    fn operand(&mut self, first: usize, depth: usize) -> Option<usize> {
        let start = self.nodes.len();
        let mut last = match self.tokens.get(first)?.kind {
            TokenKind::Literal(_) | TokenKind::Text | TokenKind::Null => {
                return Some(self.wrap(start, "decimal_integer_literal", first, first));
            }
            TokenKind::Identifier => match self.name("identifier", first)? {
                last if self.text(last + 1) != "(" => return Some(last),
                last => {
                    self.arguments(last + 1, depth).map(|last| self.wrap(start, "method_invocation", first, last))?
                }
            },
            TokenKind::Keyword if self.text(first) == "new" => self.creation(first, depth)?,
            TokenKind::Keyword | TokenKind::Symbol => return None,
        };
        for _ in 0..MAX_CHAIN {
            if self.text(last + 1) != "." {
                break;
            }
            self.nodes.push(Entry::new(".", false, last + 1..=last + 1, 0));
            let name_end = self.name("identifier", last + 2)?;
            last =
                self.arguments(name_end + 1, depth).map(|last| self.wrap(start, "method_invocation", first, last))?;
        }
        Some(last)
    }

    fn name(&mut self, kind: &'static str, first: usize) -> Option<usize> {
        is_name(self.tokens, first).then(|| self.wrap(self.nodes.len(), kind, first, end_of_name(self.tokens, first)))
    }

    fn arguments(&mut self, open: usize, depth: usize) -> Option<usize> {
        if self.text(open) != "(" || depth == MAX_DEPTH {
            return None;
        }
        let start = self.nodes.len();
        self.items(open, depth + 1).map(|close| self.wrap(start, "argument_list", open, close))
    }

    /// `new A.B(…)` or `new A.B<>(…)`.
    fn creation(&mut self, first: usize, depth: usize) -> Option<usize> {
        let start = self.nodes.len();
        self.nodes.push(Entry::new("new", false, first..=first, 0));
        let mut last = self.name("type_identifier", first + 1)?;
        if (self.text(last + 1), self.text(last + 2)) == ("<", ">") {
            last = self.wrap(self.nodes.len(), "type_arguments", last + 1, last + 2);
            self.wrap(start + 1, "generic_type", first + 1, last);
        }
        self.arguments(last + 1, depth).map(|close| self.wrap(start, "object_creation_expression", first, close))
    }
}
