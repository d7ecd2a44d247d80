//! All that starts with `(`: groups, lookaround, conditionals, comments and inline flags.

use super::cursor::{Token, quoted};
use super::{Node, Parser};
use crate::flags::{ASCII, DOTALL, IGNORECASE, LOCALE, MULTILINE, UNICODE, VERBOSE};
use crate::{Error, ErrorKind, MAX_NESTING};

/// The flags that say what a letter is, of which at most one applies.
const ALPHABETS: u32 = ASCII | LOCALE | UNICODE;

fn flag(token: Option<Token>) -> Option<u32> {
    let Token::Plain(letter) = token? else { return None };
    Some(match letter {
        'a' => ASCII,
        'i' => IGNORECASE,
        'L' => LOCALE,
        'm' => MULTILINE,
        's' => DOTALL,
        'u' => UNICODE,
        'x' => VERBOSE,
        _ => return None,
    })
}

impl Parser<'_> {
    /// What the `(` at `start` begins; nothing for a comment or for flags, which must come `at_start` of the pattern.
    pub(super) fn parenthesis(&mut self, start: usize, at_start: bool) -> Result<Option<Node>, Error> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(Error::new(ErrorKind::Recursion, "maximum recursion depth exceeded"));
        }
        let node = if !self.cursor.eat('?')? {
            self.capture(start).map(Some)
        } else if flag(self.cursor.peek()).is_some() || self.cursor.peek() == Some(Token::Plain('-')) {
            self.inline_flags(start, at_start)
        } else if self.cursor.eat('#')? {
            self.comment(start).map(|()| None)
        } else {
            self.extension(start).map(Some)
        };
        self.depth -= 1;
        node
    }

    fn extension(&mut self, start: usize) -> Result<Node, Error> {
        let kind = self.required_token()?;
        let detail = if matches!(kind, Token::Plain('P' | '<')) { Some(self.required_token()?) } else { None };
        match (kind, detail) {
            (Token::Plain(':'), _) => self.body(start).map(|body| Node::Sequence(vec![body])),
            (Token::Plain('>'), _) => self.body(start).map(|body| Node::Atomic(Box::new(body))),
            (Token::Plain('('), _) => self.conditional(start),
            (Token::Plain(sign @ ('=' | '!')), _) => self.lookaround(start, false, sign == '!'),
            (Token::Plain('<'), Some(Token::Plain(sign @ ('=' | '!')))) => self.lookaround(start, true, sign == '!'),
            (Token::Plain('P'), Some(Token::Plain('<'))) => self.name_next_group().and_then(|()| self.capture(start)),
            (Token::Plain('P'), Some(Token::Plain('='))) => self.named_backreference(),
            _ => Err(self.unknown_extension(start + 1)),
        }
    }

    fn unknown_extension(&self, position: usize) -> Error {
        self.cursor.error(position, format!("unknown extension {}", self.cursor.text_since(position)))
    }

    fn required_token(&mut self) -> Result<Token, Error> {
        self.cursor.take()?.ok_or_else(|| self.cursor.error_here("unexpected end of pattern"))
    }

    fn body(&mut self, start: usize) -> Result<Node, Error> {
        let body = self.alternation()?;
        self.close(start).map(|()| body)
    }

    fn close(&mut self, start: usize) -> Result<(), Error> {
        if self.cursor.eat(')')? { Ok(()) } else { Err(Error::at(start, "missing ), unterminated subpattern")) }
    }

    fn comment(&mut self, start: usize) -> Result<(), Error> {
        while !self.cursor.eat(')')? {
            self.cursor.take()?.ok_or_else(|| Error::at(start, "missing ), unterminated comment"))?;
        }
        Ok(())
    }

    fn capture(&mut self, start: usize) -> Result<Node, Error> {
        self.widths.push(None);
        let group = self.widths.len();
        let body = self.body(start)?;
        self.widths[group - 1] = Some(body.width());
        Ok(Node::Capture { group, body: Box::new(body) })
    }

    fn name_next_group(&mut self) -> Result<(), Error> {
        let (position, group) = (self.cursor.position, self.widths.len() + 1);
        let name = self.cursor.name('>', "group")?;
        self.cursor.require_identifier(&name, position)?;
        let shown = quoted(&name);
        self.names.insert(name, group).map_or(Ok(()), |earlier| {
            Err(Error::at(
                position,
                format!("redefinition of group name {shown} as group {group}; was group {earlier}"),
            ))
        })
    }

    fn group_named(&self, name: &str, position: usize) -> Result<usize, Error> {
        self.cursor.require_identifier(name, position)?;
        self.names.get(name).copied().ok_or_else(|| Error::at(position, format!("unknown group name {}", quoted(name))))
    }

    fn named_backreference(&mut self) -> Result<Node, Error> {
        let position = self.cursor.position;
        let name = self.cursor.name(')', "group")?;
        self.backreference(self.group_named(&name, position)?, position)
    }

    pub(super) fn backreference(&self, group: usize, position: usize) -> Result<Node, Error> {
        let width = self.closed_width(group, position)?;
        self.refuse_group_of_lookbehind(group)?;
        Ok(Node::Backreference { group, case: self.case(), width })
    }

    fn closed_width(&self, group: usize, position: usize) -> Result<super::Width, Error> {
        let width = self.widths.get(group - 1).copied().flatten();
        width.ok_or_else(|| Error::at(position, "cannot refer to an open group"))
    }

    fn refuse_group_of_lookbehind(&self, group: usize) -> Result<(), Error> {
        let Some(groups_before) = self.lookbehind else { return Ok(()) };
        self.closed_width(group, self.cursor.position)?;
        if group > groups_before {
            return Err(self.cursor.error_here("cannot refer to group defined in the same lookbehind subpattern"));
        }
        Ok(())
    }

    fn lookaround(&mut self, start: usize, behind: bool, negated: bool) -> Result<Node, Error> {
        let outer = self.lookbehind;
        self.lookbehind = outer.or(behind.then_some(self.widths.len()));
        let body = Box::new(self.body(start)?);
        self.lookbehind = outer;
        Ok(Node::Look { behind, negated, body })
    }

    fn conditional(&mut self, start: usize) -> Result<Node, Error> {
        let group = self.condition()?;
        let yes = self.sequence(false)?;
        let no = if self.cursor.eat('|')? { self.sequence(false)? } else { Node::Sequence(Vec::new()) };
        if self.cursor.peek() == Some(Token::Plain('|')) {
            return Err(self.cursor.error_here("conditional backref with more than two branches"));
        }
        self.close(start)?;
        Ok(Node::Conditional { group, branches: Box::new([yes, no]) })
    }

    fn condition(&mut self) -> Result<usize, Error> {
        let position = self.cursor.position;
        let name = self.cursor.name(')', "group")?;
        let group = if name.bytes().all(|byte| byte.is_ascii_digit()) {
            match name.parse::<u32>() {
                Ok(0) => return Err(Error::at(position, "bad group number")),
                Ok(group) => group as usize,
                Err(_) => return Err(Error::at(position, format!("invalid group reference {name}"))),
            }
        } else {
            self.group_named(&name, position)?
        };
        self.conditions.push((group, position));
        self.refuse_group_of_lookbehind(group).map(|()| group)
    }

    fn inline_flags(&mut self, start: usize, at_start: bool) -> Result<Option<Node>, Error> {
        let added = self.flags_turned_on()?;
        if self.cursor.eat(')')? {
            if !at_start {
                return Err(Error::at(start, "global flags not at the start of the expression"));
            }
            self.flags |= added;
            return Ok(None);
        }
        let removed = self.flags_turned_off(added)?;
        let outer = self.flags;
        let replaced = if added & ALPHABETS == 0 { 0 } else { ALPHABETS };
        self.flags = (outer & !replaced | added) & !removed;
        let body = self.body(start)?;
        self.flags = outer;
        Ok(Some(Node::Sequence(vec![body])))
    }

    /// Reads up to a `)`, `-` or `:`.
    fn flags_turned_on(&mut self) -> Result<u32, Error> {
        let mut added = 0;
        while !matches!(self.cursor.peek(), Some(Token::Plain(')' | '-' | ':'))) {
            let flag = self.flag("missing -, : or )")?;
            added |= flag;
            let fault = match flag {
                LOCALE if self.cursor.is_text => "cannot use 'L' flag with a str pattern",
                UNICODE if !self.cursor.is_text => "cannot use 'u' flag with a bytes pattern",
                _ if (added & ALPHABETS).count_ones() > 1 => "flags 'a', 'u' and 'L' are incompatible",
                _ => continue,
            };
            return Err(self.cursor.error_here(&format!("bad inline flags: {fault}")));
        }
        Ok(added)
    }

    /// Reads up to and including the `:`.
    fn flags_turned_off(&mut self, added: u32) -> Result<u32, Error> {
        let mut removed = 0;
        if self.cursor.eat('-')? {
            while removed == 0 || self.cursor.peek() != Some(Token::Plain(':')) {
                removed |= self.flag(if removed == 0 { "missing flag" } else { "missing :" })?;
                if removed & ALPHABETS != 0 {
                    return Err(self.cursor.error_here("bad inline flags: cannot turn off flags 'a', 'u' and 'L'"));
                }
            }
        }
        self.cursor.take()?;
        if added & removed != 0 {
            return Err(Error::at(self.cursor.position - 1, "bad inline flags: flag turned on and off"));
        }
        Ok(removed)
    }

    fn flag(&mut self, missing: &str) -> Result<u32, Error> {
        let position = self.cursor.position;
        let token = self.cursor.take()?;
        let is_letter = matches!(token, Some(Token::Plain(c)) if stelp_python_unicode::is_alpha(c));
        flag(token).ok_or_else(|| Error::at(position, if is_letter { "unknown flag" } else { missing }))
    }
}
