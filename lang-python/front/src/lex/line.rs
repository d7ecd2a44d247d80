//! Logical lines: their indentation, and the soft keywords that only a whole line can tell from names.

use std::cmp::Ordering;

use super::{Lexer, Tok, span};
use crate::MAX_NESTING;
use crate::error::{ParseErrorKind, Parsed, line_of, too_deep};

/// The indentation of a block.
#[derive(Clone, Copy, Default)]
pub(super) struct Level {
    /// With a tab stop every 8 columns.
    column: usize,
    /// With a tab as 1 column. Indentation must compare the same by both measures.
    narrow_column: usize,
    holds_cases: bool,
}

impl Lexer<'_> {
    pub(super) fn end_line(&mut self) {
        let in_match = self.level().holds_cases;
        if let [first, .., last] = &mut self.tokens[self.line_start..] {
            match &self.source[first.span.range()] {
                "match" if last.kind == Tok::Colon => first.kind = Tok::Match,
                "case" if in_match => first.kind = Tok::Case,
                _ => {}
            }
        }
        if self.tokens.len() > self.line_start {
            self.push(Tok::Newline, self.at);
        }
        self.skip_newline();
    }

    /// Moves to the next line that has a token, or to the end, and opens or closes blocks as its indentation says.
    pub(super) fn begin_line(&mut self) -> Parsed<()> {
        let mut level = self.measure()?;
        let header = self.pending_header();
        let indented = level.column > self.level().column;
        if indented {
            if level.narrow_column <= self.level().narrow_column {
                return self.inconsistent_tabs();
            }
            match self.tokens.get(self.line_start).map(|first| first.kind) {
                // A header without its colon is the fault to report, and the parser will.
                Some(first) if first.starts_header() => level.holds_cases = first == Tok::Match,
                _ if matches!(self.tokens[..], [.., last, _] if last.kind == Tok::Colon) => {}
                _ => return Err(ParseErrorKind::Indentation.at(self.here(), "unexpected indent")),
            }
            self.levels.push(level);
            if self.levels.len() >= MAX_NESTING {
                return too_deep(self.here());
            }
            self.push(Tok::Indent, self.at);
        } else {
            self.dedent(level)?;
            if let Some(header) = header {
                return self.missing_block(header);
            }
        }
        self.line_start = self.tokens.len();
        Ok(())
    }

    fn level(&self) -> Level {
        self.levels.last().copied().unwrap_or_default()
    }

    fn measure(&mut self) -> Parsed<Level> {
        let mut level = Level::default();
        // Indentation cannot be split by a backslash: the first one after any space ends it.
        let mut settled = None;
        loop {
            match self.peek() {
                Some(b' ') => (level.column, level.narrow_column) = (level.column + 1, level.narrow_column + 1),
                Some(b'\t') => {
                    (level.column, level.narrow_column) = (level.column / 8 * 8 + 8, level.narrow_column + 1)
                }
                Some(b'\x0c') => level = Level::default(),
                Some(b'\\') => {
                    settled = settled.or((level.column > 0).then_some(Level { narrow_column: level.column, ..level }));
                    self.continuation()?;
                    continue;
                }
                Some(b'#' | b'\r' | b'\n') => {
                    self.skip_comment();
                    self.skip_newline();
                    (level, settled) = (Level::default(), None);
                    continue;
                }
                Some(_) => return Ok(settled.unwrap_or(level)),
                None => return Ok(Level::default()),
            }
            self.at += 1;
        }
    }

    fn dedent(&mut self, level: Level) -> Parsed<()> {
        loop {
            match level.column.cmp(&self.level().column) {
                Ordering::Less => {
                    self.levels.pop();
                    self.push(Tok::Dedent, self.at);
                }
                Ordering::Equal if level.narrow_column == self.level().narrow_column => return Ok(()),
                Ordering::Equal => return self.inconsistent_tabs(),
                Ordering::Greater => {
                    let message = "unindent does not match any outer indentation level";
                    return Err(ParseErrorKind::Indentation.at(self.here(), message));
                }
            }
        }
    }

    fn inconsistent_tabs(&self) -> Parsed<()> {
        Err(ParseErrorKind::Tab.at(self.here(), "inconsistent use of tabs and spaces in indentation"))
    }

    /// If the line just ended still needs its block, the index of its keyword.
    fn pending_header(&self) -> Option<usize> {
        match self.tokens[self.line_start..] {
            [first, .., last, _] if first.kind.starts_header() && last.kind == Tok::Colon => {
                Some(self.line_start + usize::from(first.kind == Tok::Async))
            }
            _ => None,
        }
    }

    fn missing_block(&self, header: usize) -> Parsed<()> {
        let keyword = self.tokens[header];
        let what = match keyword.kind {
            Tok::Def => "function definition".to_owned(),
            Tok::Class => "class definition".to_owned(),
            _ => format!("'{}' statement", &self.source[keyword.span.range()]),
        };
        let line = line_of(self.source, keyword.span.start);
        let end = self.source.trim_end().len();
        let place = if self.peek().is_some() { self.here() } else { span(end, end) };
        Err(ParseErrorKind::Indentation.at(place, format!("expected an indented block after {what} on line {line}")))
    }
}
