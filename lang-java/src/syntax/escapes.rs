//! Unicode escapes, which javac translates before it looks for comments, strings or names (JLS 3.3).

use std::borrow::Cow;
use std::ops::Range;

use stelp_core::{Rule, TextRange};

use super::{Read, Unreadable};

/// The code with its Unicode escapes translated, and the way back to offsets in the code as written.
pub(super) struct Translated<'s> {
    pub text: Cow<'s, str>,
    /// The offset after each escape: in `text`, and as written.
    ends: Vec<(usize, usize)>,
}

impl<'s> Translated<'s> {
    pub fn new(code: &'s str) -> Read<Self> {
        let (mut text, mut ends) = (String::new(), Vec::new());
        let (mut copied, mut at) = (0, 0);
        while let Some(found) = code[at..].find('\\') {
            let first = at + found;
            at = code.len() - code[first..].trim_start_matches('\\').len();
            if !code[at..].starts_with('u') {
                continue;
            }
            if first == copied && text.ends_with('\\') {
                let message = "releases of javac disagree on an escape that follows `\\u005c`";
                return Err(Unreadable::found(Rule::Unsupported, first..at, message, "write the backslash itself"));
            }
            if (at - first).is_multiple_of(2) {
                continue;
            }
            let digits = code[at..].trim_start_matches('u');
            let unit = digits.get(..4).filter(|hex| hex.bytes().all(|digit| digit.is_ascii_hexdigit()));
            let Some(unit) = unit.and_then(|hex| u32::from_str_radix(hex, 16).ok()) else {
                let message = "`\\u` must be followed by four hexadecimal digits, even in a comment";
                return Err(Unreadable::invalid(at - 1..at + 1, message));
            };
            text.push_str(&code[copied..at - 1]);
            // Half a surrogate pair is harmless in a literal, and its stand-in is refused anywhere else.
            text.push(char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER));
            at = code.len() - digits.len() + 4;
            copied = at;
            ends.push((text.len(), at));
        }
        let text = if ends.is_empty() { code.into() } else { (text + &code[copied..]).into() };
        Ok(Self { text, ends })
    }

    /// Where a range of the translated text was written.
    pub fn written(&self, range: Range<usize>) -> TextRange {
        let offset = |at: usize| match self.ends[..self.ends.partition_point(|&(end, _)| end <= at)].last() {
            Some((end, written)) => written + (at - end),
            None => at,
        };
        (offset(range.start)..offset(range.end)).into()
    }

    pub fn slice(&self, range: Range<usize>) -> Cow<'s, str> {
        match &self.text {
            Cow::Borrowed(text) => text[range].into(),
            Cow::Owned(text) => text[range].to_owned().into(),
        }
    }
}
