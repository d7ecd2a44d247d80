//! Which characters `re.IGNORECASE` takes for the same. Unlike `str.casefold`, it never turns one character into two.

use std::ops::RangeInclusive;

use stelp_python_unicode::is_assigned;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Exact,
    Ascii,
    Unicode,
}

/// The characters that are neither their own [`fold`] nor its [`upper`], such as the Kelvin sign.
#[rustfmt::skip]
pub(crate) const IRREGULAR: &[RangeInclusive<char>] = &[
    'µ'..='µ', 'İ'..='ı', 'ſ'..='ſ', 'ǅ'..='ǅ', 'ǈ'..='ǈ', 'ǋ'..='ǋ', 'ǲ'..='ǲ', '\u{345}'..='\u{345}', 'ς'..='ς',
    'ϐ'..='ϑ', 'ϕ'..='ϖ', 'ϰ'..='ϱ', 'ϴ'..='ϵ', '\u{1c80}'..='\u{1c88}', 'ẛ'..='ẛ', 'ẞ'..='ẞ', 'ᾈ'..='ᾏ', 'ᾘ'..='ᾟ',
    'ᾨ'..='ᾯ', 'ᾼ'..='ᾼ', '\u{1fbe}'..='\u{1fbe}', 'ῌ'..='ῌ', '\u{1fd3}'..='\u{1fd3}', '\u{1fe3}'..='\u{1fe3}',
    'ῼ'..='ῼ', '\u{2126}'..='\u{2126}', '\u{212a}'..='\u{212b}', 'ﬅ'..='ﬅ',
];

/// Rust's tables are newer than Python's, so a mapping counts only between characters that Python knows.
fn known(c: char, mapped: Option<char>) -> char {
    mapped.filter(|&mapped| mapped != c && is_assigned(c) && is_assigned(mapped)).unwrap_or(c)
}

fn lower(c: char) -> char {
    if c.is_ascii() { c.to_ascii_lowercase() } else { known(c, c.to_lowercase().next()) }
}

pub(crate) fn upper(c: char) -> char {
    if c.is_ascii() {
        return c.to_ascii_uppercase();
    }
    let mut mapped = c.to_uppercase();
    if mapped.len() == 1 { known(c, mapped.next()) } else { c }
}

/// The one character that stands for all the cases of `c`.
pub(crate) fn fold(c: char) -> char {
    match c {
        // These share an upper case of several characters.
        '\u{1fd3}' => '\u{390}',
        '\u{1fe3}' => '\u{3b0}',
        'ﬅ' => 'ﬆ',
        _ => lower(upper(lower(c))),
    }
}

impl Case {
    /// Whether `c` may match anything but itself.
    pub fn affects(self, c: char) -> bool {
        match self {
            Case::Exact => false,
            Case::Ascii => c.is_ascii_alphabetic(),
            Case::Unicode => lower(c) != c || c.to_uppercase().ne([c]),
        }
    }

    /// What a backreference compares, which is a little stricter than [`fold`].
    pub fn lower(self, c: char) -> char {
        match self {
            Case::Exact => c,
            Case::Ascii => c.to_ascii_lowercase(),
            Case::Unicode => lower(c),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_irregular_characters_are_all_listed() {
        let found = ('\0'..='\u{1ffff}').filter(|&c| c != fold(c) && c != upper(fold(c)));
        assert_eq!(found.collect::<Vec<_>>(), IRREGULAR.iter().cloned().flatten().collect::<Vec<_>>());
    }
}
