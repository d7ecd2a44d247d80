//! Turns sqlparser's lines and columns into byte offsets, in constant time.

use std::cell::OnceCell;
use std::ops::Range;

use sqlparser::tokenizer::{Location, Span};

/// A text, indexed when the first place in it is asked for.
pub(crate) struct Offsets<'t> {
    text: &'t str,
    index: OnceCell<Index>,
}

struct Index {
    /// How many characters come before each line.
    lines: Vec<usize>,
    /// The offset of each character, unless all are ASCII.
    characters: Option<Vec<usize>>,
}

impl<'t> Offsets<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, index: OnceCell::new() }
    }

    pub fn text(&self) -> &'t str {
        self.text
    }

    pub fn range(&self, span: Span) -> Range<usize> {
        let start = self.offset(span.start);
        start..self.offset(span.end).max(start)
    }

    pub fn slice(&self, span: Span) -> &'t str {
        &self.text[self.range(span)]
    }

    fn offset(&self, at: Location) -> usize {
        let index = self.index.get_or_init(|| {
            let breaks = self.text.chars().enumerate().filter(|&(_, c)| c == '\n').map(|(count, _)| count + 1);
            Index {
                lines: std::iter::once(0).chain(breaks).collect(),
                characters: (!self.text.is_ascii()).then(|| self.text.char_indices().map(|(at, _)| at).collect()),
            }
        });
        let before = index.lines.get(at.line.saturating_sub(1) as usize).copied().unwrap_or(self.text.len());
        let count = before + at.column.saturating_sub(1) as usize;
        match &index.characters {
            Some(offsets) => offsets.get(count).copied().unwrap_or(self.text.len()),
            None => count.min(self.text.len()),
        }
    }
}
