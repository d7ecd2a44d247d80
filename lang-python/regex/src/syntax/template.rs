//! The replacement templates of `sub` and `expand`.

use super::cursor::{Cursor, Token, quoted};
use super::escapes::{Numbered, control_character};
use super::push_encoded;
use crate::{Error, ErrorKind, Regex, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// UTF-8, if the template is a `str`.
    Literal(Vec<u8>),
    Group(usize),
}

pub(crate) fn parse(template: Source, regex: &Regex) -> Result<Vec<Piece>, Error> {
    let mut cursor = Cursor::new(template)?;
    let (mut pieces, mut literal) = (Vec::new(), Vec::new());
    loop {
        let start = cursor.position;
        let item = match cursor.take()? {
            None => break,
            Some(Token::Plain(c)) => Numbered::Character(c),
            Some(Token::Escaped('g')) => Numbered::Group(bracketed_group(&mut cursor, regex)?),
            Some(Token::Escaped(digit @ '0'..='9')) => match cursor.numbered_escape(digit, start)? {
                Numbered::Group(group) => Numbered::Group(existing_group(&group.to_string(), start + 1, regex)?),
                character => character,
            },
            Some(Token::Escaped(c)) => Numbered::Character(match control_character(c) {
                Some(control) => control,
                None if c.is_ascii_alphabetic() => return Err(cursor.bad_escape(start)),
                None => {
                    literal.push(b'\\');
                    c
                }
            }),
        };
        match item {
            Numbered::Character(c) => push_encoded(c, cursor.is_text, &mut literal),
            Numbered::Group(group) => {
                pieces.extend((!literal.is_empty()).then(|| Piece::Literal(std::mem::take(&mut literal))));
                pieces.push(Piece::Group(group));
            }
        }
    }
    pieces.push(Piece::Literal(literal));
    Ok(pieces)
}

fn existing_group(digits: &str, position: usize, regex: &Regex) -> Result<usize, Error> {
    let group = digits.parse().ok().filter(|&group| group <= regex.groups());
    group.ok_or_else(|| Error::at(position, format!("invalid group reference {}", digits.trim_start_matches('0'))))
}

fn bracketed_group(cursor: &mut Cursor, regex: &Regex) -> Result<usize, Error> {
    if !cursor.eat('<')? {
        return Err(cursor.error_here("missing <"));
    }
    let position = cursor.position;
    let name = cursor.name('>', "group")?;
    if name.bytes().all(|byte| byte.is_ascii_digit()) {
        return existing_group(&name, position, regex);
    }
    cursor.require_identifier(&name, position)?;
    regex
        .group_named(&name)
        .ok_or_else(|| Error::new(ErrorKind::Index, format!("unknown group name {}", quoted(&name))))
}
