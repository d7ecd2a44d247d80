//! The text that is searched, and the questions that instructions ask of it. Positions are offsets in bytes.

use crate::case::Case;
use crate::class::{Class, Property};
use crate::syntax::Assertion;

#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    bytes: &'a [u8],
    /// The same, if some characters may take several bytes.
    wide: Option<&'a str>,
}

impl<'a> Subject<'a> {
    /// For `bytes`, or for a `str` that is all ASCII.
    pub fn narrow(bytes: &'a [u8]) -> Self {
        Subject { bytes, wide: None }
    }

    pub fn wide(text: &'a str) -> Self {
        Subject { bytes: text.as_bytes(), wide: Some(text) }
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The character at `at`, and the position after it.
    #[inline]
    pub(super) fn next(&self, at: usize) -> Option<(char, usize)> {
        let byte = *self.bytes.get(at)?;
        match self.wide {
            Some(text) if !byte.is_ascii() => text.get(at..)?.chars().next().map(|c| (c, at + c.len_utf8())),
            _ => Some((char::from(byte), at + 1)),
        }
    }

    #[inline]
    pub(super) fn is_boundary(&self, at: usize) -> bool {
        self.wide.is_none_or(|text| text.is_char_boundary(at))
    }

    /// The position of the character before `at`.
    #[inline]
    pub(super) fn previous(&self, at: usize) -> Option<usize> {
        (0..at).rev().find(|&before| self.is_boundary(before))
    }

    pub(super) fn back(&self, at: usize, count: usize) -> Option<usize> {
        match self.wide {
            None => at.checked_sub(count),
            Some(_) => (0..count).try_fold(at, |at, _| self.previous(at)),
        }
    }

    /// The position after the character at `at`, if that is in `class`.
    #[inline]
    pub(super) fn member(&self, class: &Class, at: usize) -> Option<usize> {
        let byte = *self.bytes.get(at)?;
        if byte.is_ascii() {
            return class.ascii.contains(byte).then_some(at + 1);
        }
        self.next(at).filter(|&(c, _)| class.contains(c)).map(|(_, after)| after)
    }

    /// Passes over at most `limit` members of `class`, and gives the new position and how many they were.
    #[inline]
    pub(super) fn members(&self, class: &Class, mut at: usize, limit: usize) -> (usize, usize) {
        let mut count = 0;
        loop {
            let rest = &self.bytes[at..];
            let window = &rest[..rest.len().min(limit - count)];
            let length = window.iter().position(|&byte| !class.ascii.contains(byte)).unwrap_or(window.len());
            (at, count) = (at + length, count + length);
            match window.get(length).filter(|byte| !byte.is_ascii()).and_then(|_| self.member(class, at)) {
                Some(after) => (at, count) = (after, count + 1),
                None => return (at, count),
            }
        }
    }

    /// The position after a repetition of `earlier` that starts at `at`.
    pub(super) fn repeated(&self, earlier: std::ops::Range<usize>, mut at: usize, case: Case) -> Option<usize> {
        if case == Case::Exact {
            return self.bytes[at..].starts_with(&self.bytes[earlier.clone()]).then_some(at + earlier.len());
        }
        let mut from = earlier.start;
        while from < earlier.end {
            let (wanted, found) = (self.next(from)?, self.next(at)?);
            if case.lower(wanted.0) != case.lower(found.0) {
                return None;
            }
            (from, at) = (wanted.1, found.1);
        }
        Some(at)
    }

    #[inline]
    pub(super) fn holds(&self, assertion: Assertion, at: usize) -> bool {
        let bytes = self.bytes;
        match assertion {
            Assertion::Start => at == 0,
            Assertion::End => at == bytes.len(),
            Assertion::LineStart => at == 0 || bytes[at - 1] == b'\n',
            Assertion::LineEnd => matches!(bytes[at..], [] | [b'\n', ..]),
            Assertion::LastLineEnd => matches!(bytes[at..], [] | [b'\n']),
            Assertion::Boundary { expected, is_unicode } => {
                let is_word = |at| self.next(at).is_some_and(|(c, _)| Property::Word.holds(c, is_unicode));
                // Python 3.12 finds neither `\b` nor `\B` in an empty string.
                !bytes.is_empty() && (self.previous(at).is_some_and(is_word) != is_word(at)) == expected
            }
        }
    }
}
