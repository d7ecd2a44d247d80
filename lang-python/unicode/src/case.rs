//! Case: Rust's own mappings, held back to Unicode 15.0, and the title case and folding that Rust lacks.
//! A mapping never takes more than three times the bytes of its character.

use crate::{Category, get_general_category, is_assigned, tables};

/// `str.islower`, of one character.
#[inline]
pub fn is_lower(c: char) -> bool {
    // Unicode 17 took U+0295 out of the lower-case letters.
    if c.is_ascii() { c.is_ascii_lowercase() } else { c == '\u{295}' || (c.is_lowercase() && is_assigned(c)) }
}

/// `str.isupper`, of one character.
#[inline]
pub fn is_upper(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_uppercase() } else { c.is_uppercase() && is_assigned(c) }
}

/// Whether this is a digraph in title case, such as `ǅ`.
#[inline]
pub fn is_title(c: char) -> bool {
    !c.is_ascii() && get_general_category(c) == Category::TitlecaseLetter
}

/// Whether the character has a case at all.
#[inline]
pub fn is_cased(c: char) -> bool {
    is_lower(c) || is_upper(c) || is_title(c)
}

/// Appends the upper case of `c`.
pub fn push_upper(c: char, out: &mut String) {
    push_mapped(c, c.to_uppercase(), out);
}

/// Appends the lower case of `c`; for a capital sigma see [`sigma_is_final`].
pub fn push_lower(c: char, out: &mut String) {
    push_mapped(c, c.to_lowercase(), out);
}

/// Appends the title case of `c`.
pub fn push_title(c: char, out: &mut String) {
    match exception(tables::TITLES, c) {
        Some(title) => out.push_str(title),
        None => push_upper(c, out),
    }
}

/// Appends the case folding of `c`.
pub fn push_folded(c: char, out: &mut String) {
    match exception(tables::FOLDS, c) {
        Some(folded) => out.push_str(folded),
        None => push_lower(c, out),
    }
}

/// Whether a `Σ` between these two texts ends a word, and so becomes `ς` in lower case.
pub fn sigma_is_final(before: &str, after: &str) -> bool {
    let counts = |c: &char| !is_case_ignorable(*c);
    before.chars().rev().find(counts).is_some_and(is_cased) && !after.chars().find(counts).is_some_and(is_cased)
}

fn is_case_ignorable(c: char) -> bool {
    const INSIDE_WORDS: &str =
        "'.:·\u{387}\u{55f}\u{5f4}‘’\u{2024}\u{2027}\u{fe13}\u{fe52}\u{fe55}\u{ff07}\u{ff0e}\u{ff1a}";
    matches!(crate::category(c), "Mn" | "Me" | "Cf" | "Lm" | "Sk") || INSIDE_WORDS.contains(c)
}

fn push_mapped(c: char, mapped: impl Iterator<Item = char> + Clone, out: &mut String) {
    // Nothing has changed for the Latin of European languages, nor for Russian.
    if matches!(c, '\0'..='\u{17f}' | '\u{400}'..='\u{45f}') || (is_assigned(c) && mapped.clone().all(is_assigned)) {
        out.extend(mapped);
    } else {
        out.push(c);
    }
}

fn exception(table: &[(u32, &'static str)], c: char) -> Option<&'static str> {
    table.binary_search_by_key(&u32::from(c), |entry| entry.0).ok().map(|index| table[index].1)
}
