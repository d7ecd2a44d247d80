//! Character properties and case mappings as Python 3.12 sees them.
//!
//! The answers are those of Unicode 15.0, whichever version Rust's own tables follow: a character assigned since then
//! has no properties and no case. Every function tries ASCII first.

mod case;
mod code_point;
mod tables;

pub use case::{
    is_cased, is_lower, is_title, is_upper, push_folded, push_lower, push_title, push_upper, sigma_is_final,
};
pub use code_point::{char_from_code_point, code_point_of};
use unicode_general_category::{GeneralCategory as Category, get_general_category};

/// The two-letter general category.
pub fn category(c: char) -> &'static str {
    match get_general_category(c) {
        Category::UppercaseLetter => "Lu",
        Category::LowercaseLetter => "Ll",
        Category::TitlecaseLetter => "Lt",
        Category::ModifierLetter => "Lm",
        Category::OtherLetter => "Lo",
        Category::NonspacingMark => "Mn",
        Category::SpacingMark => "Mc",
        Category::EnclosingMark => "Me",
        Category::DecimalNumber => "Nd",
        Category::LetterNumber => "Nl",
        Category::OtherNumber => "No",
        Category::ConnectorPunctuation => "Pc",
        Category::DashPunctuation => "Pd",
        Category::OpenPunctuation => "Ps",
        Category::ClosePunctuation => "Pe",
        Category::InitialPunctuation => "Pi",
        Category::FinalPunctuation => "Pf",
        Category::OtherPunctuation => "Po",
        Category::MathSymbol => "Sm",
        Category::CurrencySymbol => "Sc",
        Category::ModifierSymbol => "Sk",
        Category::OtherSymbol => "So",
        Category::SpaceSeparator => "Zs",
        Category::LineSeparator => "Zl",
        Category::ParagraphSeparator => "Zp",
        Category::Control => "Cc",
        Category::Format => "Cf",
        Category::Surrogate => "Cs",
        Category::PrivateUse => "Co",
        Category::Unassigned => "Cn",
    }
}

/// Whether Unicode 15.0 gives this code point a meaning.
pub fn is_assigned(c: char) -> bool {
    get_general_category(c) != Category::Unassigned
}

/// `str.isalpha`.
#[inline]
pub fn is_alpha(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphabetic() } else { category(c).starts_with('L') }
}

/// `str.isalnum`.
#[inline]
pub fn is_alnum(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphanumeric() } else { category(c).starts_with(['L', 'N']) }
}

/// Whether an identifier may start with this character.
pub fn starts_identifier(c: char) -> bool {
    c == '_' || (unicode_ident::is_xid_start(c) && is_assigned(c))
}

/// Whether an identifier may go on with this character.
pub fn continues_identifier(c: char) -> bool {
    // Unicode 15.1 let in the two joiners and the two katakana middle dots.
    let is_later = matches!(c, '\u{200c}' | '\u{200d}' | '\u{30fb}' | '\u{ff65}');
    unicode_ident::is_xid_continue(c) && is_assigned(c) && !is_later
}

/// `str.isspace`, which also counts the four information separators.
#[inline]
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

/// Whether `str.splitlines` ends a line at this character.
#[inline]
pub fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// `str.isprintable`: whether `repr` shows the character as itself.
#[inline]
pub fn is_printable(c: char) -> bool {
    if c.is_ascii() { !c.is_ascii_control() } else { !category(c).starts_with(['C', 'Z']) }
}

/// The value of a digit that `int()` accepts.
#[inline]
pub fn decimal_value(c: char) -> Option<u8> {
    if c.is_ascii() || get_general_category(c) == Category::DecimalNumber { digit_value(c) } else { None }
}

/// The value of a decimal digit, or of one like `²`.
#[inline]
pub fn digit_value(c: char) -> Option<u8> {
    if c.is_ascii() {
        return c.is_ascii_digit().then(|| c as u8 - b'0');
    }
    number(c).and_then(|(value, is_digit)| is_digit.then_some(value as u8))
}

/// The value of any numeral, such as `½` or `万`.
pub fn numeric_value(c: char) -> Option<f64> {
    number(c).map(|(value, _)| value)
}

fn number(c: char) -> Option<(f64, bool)> {
    let code = u32::from(c);
    let before = &tables::NUMBERS[..tables::NUMBERS.partition_point(|run| run.0 <= code)];
    let &(start, length, first, is_digit) = before.last()?;
    (code - start < u32::from(length)).then(|| (first + f64::from(code - start), is_digit))
}

/// The East Asian width class, such as `W` or `Na`.
pub fn east_asian_width(code_point: u32) -> &'static str {
    in_runs(tables::WIDTHS, tables::WIDTHS_VALUES, code_point)
}

/// The bidirectional class; empty for an unassigned code point.
pub fn bidirectional(code_point: u32) -> &'static str {
    in_runs(tables::DIRECTIONS, tables::DIRECTIONS_VALUES, code_point)
}

/// Whether the glyph is mirrored in right-to-left text.
pub fn is_mirrored(code_point: u32) -> bool {
    in_runs(tables::MIRRORED, tables::MIRRORED_VALUES, code_point)
}

fn in_runs<T: Copy>(runs: &[(u32, u8)], values: &[T], code_point: u32) -> T {
    // The first run starts at zero, so there always is one.
    let (_, index) = runs[runs.partition_point(|run| run.0 <= code_point) - 1];
    values[usize::from(index)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numerals_come_in_three_widening_kinds() {
        let kinds = |c| (decimal_value(c), digit_value(c), numeric_value(c));
        assert_eq!(kinds('٣'), (Some(3), Some(3), Some(3.0)));
        assert_eq!(kinds('²'), (None, Some(2), Some(2.0)));
        assert_eq!(kinds('½'), (None, None, Some(0.5)));
        assert_eq!(kinds('a'), (None, None, None));
    }

    #[test]
    fn characters_newer_than_unicode_15_have_no_case() {
        let mut upper = String::new();
        push_upper('\u{264}', &mut upper);
        assert_eq!(upper, "\u{264}");
        assert!(!is_alpha('\u{a7cb}') && !is_upper('\u{a7cb}'));
    }

    #[test]
    fn runs_cover_every_code_point() {
        assert_eq!((east_asian_width(0), east_asian_width('日'.into())), ("N", "W"));
        assert_eq!((bidirectional('א'.into()), bidirectional(0x10_ffff)), ("R", ""));
    }
}
