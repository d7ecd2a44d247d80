//! Sets of characters: `[...]`, `.`, `\d`, or one letter whose case is ignored. ASCII is answered from a bitmap.

use stelp_python_unicode::{self as unicode, code_point_of};

use crate::case::{self, Case};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByteSet([u64; 4]);

impl ByteSet {
    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 6)] >> (byte & 63) & 1 != 0
    }

    pub fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte >> 6)] |= 1 << (byte & 63);
    }

    pub fn add_all(&mut self, other: &ByteSet) {
        self.0.iter_mut().zip(other.0).for_each(|(word, more)| *word |= more);
    }

    pub fn is_disjoint(&self, other: &ByteSet) -> bool {
        self.0.iter().zip(other.0).all(|(a, b)| a & b == 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Digit,
    Space,
    Word,
}

impl Property {
    #[inline]
    pub fn holds(self, c: char, is_unicode: bool) -> bool {
        match self {
            _ if !is_unicode && !c.is_ascii() => false,
            Property::Digit => unicode::decimal_value(c).is_some(),
            Property::Space if is_unicode => unicode::is_space(c),
            Property::Space => matches!(c, ' ' | '\t'..='\r'),
            Property::Word => c == '_' || unicode::is_alnum(c),
        }
    }
}

/// `\d`, `\s` or `\w`, or with `negated` their capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Category {
    pub property: Property,
    pub negated: bool,
    pub is_unicode: bool,
}

impl Category {
    fn ascii(self) -> u128 {
        let members = match self.property {
            Property::Digit => DIGITS,
            Property::Space => span(0x09, 0x0d) | span(if self.is_unicode { 0x1c } else { 0x20 }, 0x20),
            Property::Word => DIGITS | UPPER | LOWER | 1 << b'_',
        };
        if self.negated { !members } else { members }
    }
}

/// The ASCII characters from `first` to `last`, a bit for each.
const fn span(first: u32, last: u32) -> u128 {
    u128::MAX >> (127 - last) & u128::MAX << first
}

const DIGITS: u128 = span('0' as u32, '9' as u32);
const UPPER: u128 = span('A' as u32, 'Z' as u32);
const LOWER: u128 = UPPER << 32;

#[derive(Debug)]
pub(crate) struct Class {
    /// The ASCII members. It has no other byte, so a scan over it stops wherever decoding is needed.
    pub ascii: ByteSet,
    /// Inclusive ranges of code points, sorted and apart.
    ranges: Vec<(u32, u32)>,
    categories: Vec<Category>,
    negated: bool,
    case: Case,
}

impl Class {
    pub fn new(mut ranges: Vec<(u32, u32)>, categories: Vec<Category>, negated: bool, case: Case) -> Class {
        normalise(&mut ranges);
        if case == Case::Unicode && ranges.last().is_some_and(|&(_, highest)| highest > 127) {
            let irregular = case::IRREGULAR.iter().cloned().flatten().filter(|&c| in_ranges(&ranges, c));
            let folds: Vec<_> = irregular.map(|c| (case::fold(c).into(), case::fold(c).into())).collect();
            ranges.extend(folds);
            normalise(&mut ranges);
        }
        let listed = ranges.iter().take_while(|range| range.0 < 128).map(|&(first, last)| span(first, last.min(127)));
        let mut bits = listed.chain(categories.iter().map(|category| category.ascii())).fold(0, |a, b| a | b);
        if case != Case::Exact {
            bits |= (bits & UPPER) << 32 | (bits & LOWER) >> 32;
        }
        let bits = if negated { !bits } else { bits };
        Class { ascii: ByteSet([bits as u64, (bits >> 64) as u64, 0, 0]), ranges, categories, negated, case }
    }

    pub fn single(c: char, case: Case) -> Class {
        Class::new(vec![(code_point_of(c), code_point_of(c))], Vec::new(), false, case)
    }

    pub fn contains(&self, c: char) -> bool {
        let listed = |c| in_ranges(&self.ranges, c);
        let is_member = listed(c)
            || self.categories.iter().any(|it| it.property.holds(c, it.is_unicode) != it.negated)
            || match self.case {
                Case::Exact => false,
                Case::Unicode if !c.is_ascii() => listed(case::fold(c)) || listed(case::upper(case::fold(c))),
                Case::Ascii | Case::Unicode => listed(c.to_ascii_lowercase()) || listed(c.to_ascii_uppercase()),
            };
        is_member != self.negated
    }

    /// The bytes with which a member may start, in UTF-8 or as a byte.
    pub fn first_bytes(&self) -> ByteSet {
        let only_ascii = !self.negated
            && self.case != Case::Unicode
            && self.ranges.last().is_none_or(|&(_, highest)| highest < 128)
            && self.categories.iter().all(|category| !category.is_unicode && !category.negated);
        let high = if only_ascii { 0 } else { u64::MAX };
        ByteSet([self.ascii.0[0], self.ascii.0[1], high, high])
    }

    pub fn heap_size(&self) -> usize {
        self.ranges.capacity() * size_of::<(u32, u32)>() + self.categories.capacity() * size_of::<Category>()
    }
}

fn normalise(ranges: &mut Vec<(u32, u32)>) {
    ranges.sort_unstable();
    ranges.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1 + 1;
        if touches {
            kept.1 = kept.1.max(next.1);
        }
        touches
    });
}

fn in_ranges(ranges: &[(u32, u32)], c: char) -> bool {
    let code = code_point_of(c);
    ranges.get(ranges.partition_point(|&(_, last)| last < code)).is_some_and(|&(first, _)| first <= code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bitmap_agrees_with_the_definition() {
        for choice in 0..3 * 3 * 8 {
            let property = [Property::Digit, Property::Space, Property::Word][choice / 24];
            let case = [Case::Exact, Case::Ascii, Case::Unicode][choice / 8 % 3];
            let category = Category { property, negated: choice & 1 != 0, is_unicode: choice & 2 != 0 };
            let class =
                Class::new(vec![(88, 98), (126, 0x17f), (0x212a, 0x212a)], vec![category], choice & 4 != 0, case);
            assert!((0..128).all(|byte| class.ascii.contains(byte) == class.contains(byte.into())), "{class:?}");
        }
    }
}
