//! Backslash escapes and `[...]` sets.

use stelp_python_unicode::{char_from_code_point, code_point_of};

use super::cursor::{Cursor, Token, quoted};
use super::{Assertion, Node, Parser};
use crate::Error;
use crate::class::{Category, Class, Property};

pub(super) enum Numbered {
    Character(char),
    Group(usize),
}

/// What one item of a set stands for.
#[derive(Clone, Copy)]
enum Member {
    Character(char),
    Category(Category),
}

/// The escapes that patterns and templates share.
pub(super) fn control_character(letter: char) -> Option<char> {
    Some(match letter {
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        '\\' => '\\',
        _ => return None,
    })
}

impl Cursor {
    pub(super) fn bad_escape(&self, start: usize) -> Error {
        self.error(start, format!("bad escape {}", self.text_since(start)))
    }

    /// After `\` and the digit `first`: three octal digits, or any after a zero, are a character, and else a group.
    pub(super) fn numbered_escape(&mut self, first: char, start: usize) -> Result<Numbered, Error> {
        if first == '0' {
            self.digits(8, 2)?;
            return self.octal_since(start).map(Numbered::Character);
        }
        let digits = format!("{first}{}", self.digits(10, 1)?);
        if digits.len() == 2 && digits.chars().all(|digit| digit.is_digit(8)) && !self.digits(8, 1)?.is_empty() {
            return self.octal_since(start).map(Numbered::Character);
        }
        digits.parse().map(Numbered::Group).map_err(|_| self.bad_escape(start))
    }

    fn octal_since(&self, start: usize) -> Result<char, Error> {
        let digits = self.text_since(start + 1);
        let too_big = |_| Error::at(start, format!("octal escape value \\{digits} outside of range 0-0o377"));
        u8::from_str_radix(&digits, 8).map(char::from).map_err(too_big)
    }

    fn hexadecimal(&mut self, length: usize, start: usize) -> Result<char, Error> {
        let digits = self.digits(16, length)?;
        if digits.len() < length {
            return Err(Error::at(start, format!("incomplete escape {}", self.text_since(start))));
        }
        u32::from_str_radix(&digits, 16).ok().and_then(char_from_code_point).ok_or_else(|| self.bad_escape(start))
    }
}

impl Parser<'_> {
    /// The escape that starts at `start`, outside a set, whose `letter` has been read.
    pub(super) fn escape(&mut self, letter: char, start: usize) -> Result<Node, Error> {
        let is_unicode = self.is_unicode();
        Ok(match letter {
            'A' => Node::Assertion(Assertion::Start),
            'Z' => Node::Assertion(Assertion::End),
            'b' | 'B' => Node::Assertion(Assertion::Boundary { expected: letter == 'b', is_unicode }),
            '0'..='9' => match self.cursor.numbered_escape(letter, start)? {
                Numbered::Character(c) => self.literal(c),
                Numbered::Group(group) if group > self.widths.len() => {
                    return Err(Error::at(start + 1, format!("invalid group reference {group}")));
                }
                Numbered::Group(group) => self.backreference(group, start)?,
            },
            _ => match self.escaped_member(letter, start)? {
                Member::Character(c) => self.literal(c),
                Member::Category(category) => Class::new(Vec::new(), vec![category], false, self.case()).into(),
            },
        })
    }

    fn escaped_member(&mut self, letter: char, start: usize) -> Result<Member, Error> {
        let (negated, is_unicode) = (letter.is_ascii_uppercase(), self.is_unicode());
        let category = |property| Ok(Member::Category(Category { property, negated, is_unicode }));
        let character = match letter {
            'd' | 'D' => return category(Property::Digit),
            's' | 'S' => return category(Property::Space),
            'w' | 'W' => return category(Property::Word),
            'x' => self.cursor.hexadecimal(2, start)?,
            'u' if self.cursor.is_text => self.cursor.hexadecimal(4, start)?,
            'U' if self.cursor.is_text => self.cursor.hexadecimal(8, start)?,
            'N' if self.cursor.is_text => self.character_by_name(start)?,
            '0'..='7' => {
                self.cursor.digits(8, 2)?;
                self.cursor.octal_since(start)?
            }
            _ if !letter.is_ascii_alphanumeric() => letter,
            _ => control_character(letter).ok_or_else(|| self.cursor.bad_escape(start))?,
        };
        Ok(Member::Character(character))
    }

    fn character_by_name(&mut self, start: usize) -> Result<char, Error> {
        if !self.cursor.eat('{')? {
            return Err(self.cursor.error_here("missing {"));
        }
        let name = self.cursor.name('}', "character")?;
        (self.named_character)(&name)
            .ok_or_else(|| Error::at(start, format!("undefined character name {}", quoted(&name))))
    }

    /// The set whose `[` stands at `start` and has been read.
    pub(super) fn set(&mut self, start: usize) -> Result<Node, Error> {
        let negated = self.cursor.eat('^')?;
        let (mut ranges, mut categories) = (Vec::new(), Vec::new());
        while (ranges.is_empty() && categories.is_empty()) || !self.cursor.eat(']')? {
            let (token, low) = self.member(start)?;
            let has_dash = self.cursor.eat('-')?;
            if has_dash && self.cursor.peek() != Some(Token::Plain(']')) {
                ranges.push(self.range(token, low, start)?);
                continue;
            }
            match low {
                Member::Character(c) => ranges.push((code_point_of(c), code_point_of(c))),
                Member::Category(category) if categories.contains(&category) => {}
                Member::Category(category) => categories.push(category),
            }
            ranges.extend(has_dash.then_some(('-'.into(), '-'.into())));
        }
        Ok(Class::new(ranges, categories, negated, self.case()).into())
    }

    fn member(&mut self, set: usize) -> Result<(Token, Member), Error> {
        let start = self.cursor.position;
        match self.cursor.take()? {
            None => Err(Error::at(set, "unterminated character set")),
            Some(token @ Token::Plain(c)) => Ok((token, Member::Character(c))),
            Some(token @ Token::Escaped(letter)) => Ok((token, self.escaped_member(letter, start)?)),
        }
    }

    fn range(&mut self, first: Token, low: Member, set: usize) -> Result<(u32, u32), Error> {
        let (last, high) = self.member(set)?;
        match (low, high) {
            (Member::Character(low), Member::Character(high)) if code_point_of(low) <= code_point_of(high) => {
                Ok((code_point_of(low), code_point_of(high)))
            }
            _ => {
                let shown = format!("{first}-{last}");
                let position = self.cursor.position - shown.chars().count();
                Err(self.cursor.error(position, format!("bad character range {shown}")))
            }
        }
    }
}
