//! A program's text, and places in it.
//!
//! Front-ends see only the code, without a byte order mark or a Markdown fence, and speak in [`TextRange`]s of it.
//! Reports speak in [`Span`]s of the text as given. Lines are not indexed until the first span is asked for.

use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

const BOM: char = '\u{feff}';
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Bytes of [`Source::code`]; the end is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextRange {
    pub start: u32,
    pub end: u32,
}

impl TextRange {
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }
}

impl From<Range<usize>> for TextRange {
    fn from(range: Range<usize>) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self::new(narrow(range.start), narrow(range.end))
    }
}

impl From<TextRange> for Range<usize> {
    fn from(range: TextRange) -> Self {
        range.start as usize..range.end as usize
    }
}

/// A place in the text as given. Lines and columns start at 1 and count Unicode characters; ends are exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Span {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    /// Offset of the first byte, in UTF-8.
    pub start_byte: u32,
    pub end_byte: u32,
}

/// A program's text as given, and the code inside it.
#[derive(Clone, Debug, Default)]
pub struct Source {
    text: String,
    code: Range<usize>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Text from outside: a byte order mark is skipped, and one Markdown code block is read as the code inside.
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        let start = bom_length(&text);
        let code = fenced(&text[start..]).map_or(start..text.len(), |inner| start + inner.start..start + inner.end);
        Self { text, code, line_starts: OnceLock::new() }
    }

    /// Text that is code from its first byte to its last, such as the argument of `eval`.
    pub fn verbatim(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { code: 0..text.len(), text, line_starts: OnceLock::new() }
    }

    /// The text as given.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What a front-end parses. Line ends are as given: LF, CRLF or CR.
    pub fn code(&self) -> &str {
        &self.text[self.code.clone()]
    }

    /// Where a range of the code lies in the text. A range that is out of bounds or splits a character is clamped.
    pub fn span(&self, range: TextRange) -> Span {
        let offset = |at: u32| self.code.start + self.code().floor_char_boundary(at as usize);
        let start = offset(range.start);
        let end = offset(range.end).max(start);
        let ((line, column), (end_line, end_column)) = (self.position(start), self.position(end));
        Span { line, column, end_line, end_column, start_byte: start as u32, end_byte: end as u32 }
    }

    /// The text of a line as numbered in a [`Span`], without its line end.
    pub fn line(&self, number: u32) -> Option<&str> {
        let start = *self.line_starts().get((number as usize).checked_sub(1)?)?;
        self.text[start..].split(LINE_ENDS).next()
    }

    fn position(&self, offset: usize) -> (u32, u32) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset).max(1);
        let column = self.text.get(starts[line - 1]..offset).map_or(0, |before| before.chars().count());
        (line as u32, column as u32 + 1)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line =
                |at: &usize| bytes[*at] == b'\n' || bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
            let later = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
            std::iter::once(bom_length(&self.text)).chain(later).collect()
        })
    }
}

fn bom_length(text: &str) -> usize {
    if text.starts_with(BOM) { BOM.len_utf8() } else { 0 }
}

/// The inside of `text`, if it opens and closes with a code fence. A block that is never closed is not one: a reply
/// that was cut off must not run.
fn fenced(text: &str) -> Option<Range<usize>> {
    let opening = text.trim_start();
    let mark = opening.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let after_marks = opening.trim_start_matches(mark);
    let width = opening.len() - after_marks.len();
    let (info, line_end) = after_marks.split_at(after_marks.find(LINE_ENDS)?);
    let start = text.len() - line_end.len() + if line_end.starts_with("\r\n") { 2 } else { 1 };
    let trimmed = text.trim_end();
    let end = trimmed.rfind(LINE_ENDS)? + 1;
    let closing = trimmed[end..].trim_start();
    let closed = closing.len() >= width && closing.chars().all(|c| c == mark);
    (width >= 3 && !info.contains(mark) && closed && start <= end).then_some(start..end)
}
