//! Reads a pattern into a tree in which all flags have been applied.

mod cursor;
mod escapes;
mod groups;
pub(crate) mod template;

use std::collections::BTreeMap;

use crate::case::Case;
use crate::class::Class;
use crate::error::Patience;
use crate::{Error, ErrorKind, Source, flags};
use cursor::{Cursor, Token};

pub(crate) type GroupNames = BTreeMap<String, usize>;

/// The `max` of a repeat that has none.
pub(crate) const UNBOUNDED: u32 = u32::MAX;

pub(crate) struct Tree {
    pub root: Node,
    pub groups: usize,
    pub names: GroupNames,
    pub flags: u32,
}

#[derive(Debug)]
pub(crate) enum Node {
    Literal(char),
    Class(Box<Class>),
    Assertion(Assertion),
    Sequence(Vec<Node>),
    Alternation(Vec<Node>),
    Capture {
        group: usize,
        body: Box<Node>,
    },
    /// `width` is that of one round.
    Repeat {
        count: Count,
        width: Width,
        body: Box<Node>,
    },
    Atomic(Box<Node>),
    Look {
        behind: bool,
        negated: bool,
        body: Box<Node>,
    },
    Backreference {
        group: usize,
        case: Case,
        width: Width,
    },
    /// The first branch applies if the group has matched.
    Conditional {
        group: usize,
        branches: Box<[Node; 2]>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assertion {
    Start,
    End,
    LineStart,
    LineEnd,
    /// `$` without `MULTILINE`: the end, or before a final newline.
    LastLineEnd,
    Boundary {
        expected: bool,
        is_unicode: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Count {
    pub min: u32,
    pub max: u32,
    pub greed: Greed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Greed {
    Greedy,
    Lazy,
    Possessive,
}

/// The fewest and the most characters that something can match. Both saturate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Width {
    pub min: u64,
    pub max: u64,
}

impl From<Class> for Node {
    fn from(class: Class) -> Node {
        Node::Class(Box::new(class))
    }
}

impl Node {
    pub fn width(&self) -> Width {
        let then = |a: Width, b: Width| Width { min: a.min.saturating_add(b.min), max: a.max.saturating_add(b.max) };
        let either = |a: Width, b: Width| Width { min: a.min.min(b.min), max: a.max.max(b.max) };
        match self {
            Node::Literal(_) | Node::Class(_) => Width { min: 1, max: 1 },
            Node::Assertion(_) | Node::Look { .. } => Width::default(),
            Node::Sequence(items) => items.iter().map(Node::width).fold(Width::default(), then),
            Node::Alternation(items) => items.iter().map(Node::width).reduce(either).unwrap_or_default(),
            Node::Conditional { branches, .. } => either(branches[0].width(), branches[1].width()),
            Node::Capture { body, .. } | Node::Atomic(body) => body.width(),
            Node::Backreference { width, .. } => *width,
            Node::Repeat { count, width, .. } => Width {
                min: width.min.saturating_mul(count.min.into()),
                max: width.max.saturating_mul(if count.max == UNBOUNDED { u64::MAX } else { count.max.into() }),
            },
        }
    }
}

/// Appends `c` as a subject holds it.
pub(crate) fn push_encoded(c: char, is_text: bool, out: &mut Vec<u8>) {
    if is_text {
        out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
    } else {
        out.push(c as u8);
    }
}

struct Parser<'a> {
    patience: &'a Patience<'a>,
    cursor: Cursor,
    flags: u32,
    depth: usize,
    /// For each group opened so far, its width once it is closed.
    widths: Vec<Option<Width>>,
    names: GroupNames,
    /// Within a lookbehind: how many groups came before it.
    lookbehind: Option<usize>,
    /// The group and position of each conditional, which may refer forwards.
    conditions: Vec<(usize, usize)>,
    named_character: fn(&str) -> Option<char>,
}

pub(crate) fn parse(
    pattern: Source,
    flags: u32,
    named_character: fn(&str) -> Option<char>,
    patience: &Patience,
) -> Result<Tree, Error> {
    let mut parser = Parser {
        patience,
        cursor: Cursor::new(pattern)?,
        flags,
        depth: 0,
        widths: Vec::new(),
        names: GroupNames::new(),
        lookbehind: None,
        conditions: Vec::new(),
        named_character,
    };
    let root = parser.alternation()?;
    let (flags, groups) = (parser.final_flags()?, parser.widths.len());
    if parser.cursor.peek().is_some() {
        return Err(parser.cursor.error_here("unbalanced parenthesis"));
    }
    if let Some((group, position)) = parser.conditions.into_iter().find(|&(group, _)| group > groups) {
        return Err(Error::at(position, format!("invalid group reference {group}")));
    }
    Ok(Tree { root, groups, names: parser.names, flags })
}

impl Parser<'_> {
    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    fn is_unicode(&self) -> bool {
        self.cursor.is_text && !self.has(flags::ASCII)
    }

    fn case(&self) -> Case {
        match (self.has(flags::IGNORECASE), self.is_unicode()) {
            (false, _) => Case::Exact,
            (true, false) => Case::Ascii,
            (true, true) => Case::Unicode,
        }
    }

    fn final_flags(&self) -> Result<u32, Error> {
        let fault =
            match (self.cursor.is_text, self.has(flags::ASCII), self.has(flags::LOCALE), self.has(flags::UNICODE)) {
                (true, _, true, _) => "cannot use LOCALE flag with a str pattern",
                (true, true, _, true) => "ASCII and UNICODE flags are incompatible",
                (false, _, _, true) => "cannot use UNICODE flag with a bytes pattern",
                (false, true, true, _) => "ASCII and LOCALE flags are incompatible",
                _ => return Ok(if self.is_unicode() { self.flags | flags::UNICODE } else { self.flags }),
            };
        Err(Error::new(ErrorKind::Value, fault))
    }

    fn alternation(&mut self) -> Result<Node, Error> {
        let mut alternatives = Vec::new();
        loop {
            let alternative = self.sequence(self.depth == 0 && alternatives.is_empty())?;
            let has_more = self.cursor.eat('|')?;
            if !has_more && alternatives.is_empty() {
                return Ok(alternative);
            }
            alternatives.push(alternative);
            if !has_more {
                return Ok(Node::Alternation(alternatives));
            }
        }
    }

    /// Reads up to a `|`, a `)` or the end. `is_first` says that this is where the pattern starts.
    fn sequence(&mut self, is_first: bool) -> Result<Node, Error> {
        let mut items = Vec::new();
        while !matches!(self.cursor.peek(), None | Some(Token::Plain('|' | ')'))) {
            self.patience.check()?;
            let start = self.cursor.position;
            if self.cursor.eat('(')? {
                items.extend(self.parenthesis(start, is_first && items.is_empty())?);
            } else {
                self.item(start, &mut items)?;
            }
        }
        Ok(Node::Sequence(items))
    }

    /// Reads anything but a group.
    fn item(&mut self, start: usize, items: &mut Vec<Node>) -> Result<(), Error> {
        let is_multiline = self.has(flags::MULTILINE);
        let node = match self.cursor.take()? {
            None => return Ok(()),
            Some(Token::Escaped(letter)) => self.escape(letter, start)?,
            Some(Token::Plain(c)) => match c {
                ' ' | '\t'..='\r' if self.has(flags::VERBOSE) => return Ok(()),
                '#' if self.has(flags::VERBOSE) => {
                    while self.cursor.take()?.is_some_and(|token| token != Token::Plain('\n')) {}
                    return Ok(());
                }
                '[' => self.set(start)?,
                '.' => {
                    let excluded = (!self.has(flags::DOTALL)).then_some(('\n'.into(), '\n'.into()));
                    Class::new(excluded.into_iter().collect(), Vec::new(), true, Case::Exact).into()
                }
                '^' => Node::Assertion(if is_multiline { Assertion::LineStart } else { Assertion::Start }),
                '$' => Node::Assertion(if is_multiline { Assertion::LineEnd } else { Assertion::LastLineEnd }),
                _ => match self.bounds(c)? {
                    Some((min, max)) => self.repeat(items.pop(), min, max, start)?,
                    None => self.literal(c),
                },
            },
        };
        items.push(node);
        Ok(())
    }

    fn literal(&self, c: char) -> Node {
        if self.case().affects(c) { Class::single(c, self.case()).into() } else { Node::Literal(c) }
    }

    /// The bounds of the repeat that `first` begins, if it begins one.
    fn bounds(&mut self, first: char) -> Result<Option<(u32, u32)>, Error> {
        match first {
            '*' => Ok(Some((0, UNBOUNDED))),
            '+' => Ok(Some((1, UNBOUNDED))),
            '?' => Ok(Some((0, 1))),
            '{' if self.cursor.peek() != Some(Token::Plain('}')) => self.braces(),
            _ => Ok(None),
        }
    }

    fn braces(&mut self) -> Result<Option<(u32, u32)>, Error> {
        let start = self.cursor.position;
        let low = self.cursor.digits(10, usize::MAX)?;
        let high = if self.cursor.eat(',')? { self.cursor.digits(10, usize::MAX)? } else { low.clone() };
        if !self.cursor.eat('}')? {
            self.cursor.position = start;
            return Ok(None);
        }
        let number = |digits: String, absent| match digits.parse() {
            _ if digits.is_empty() => Ok(absent),
            Ok(number) if number < UNBOUNDED => Ok(number),
            _ => Err(Error::new(ErrorKind::Overflow, "the repetition number is too large")),
        };
        let (min, max) = (number(low, 0)?, number(high, UNBOUNDED)?);
        if min <= max { Ok(Some((min, max))) } else { Err(Error::at(start, "min repeat greater than max repeat")) }
    }

    fn repeat(&mut self, body: Option<Node>, min: u32, max: u32, start: usize) -> Result<Node, Error> {
        let body = match body {
            None | Some(Node::Assertion(_)) => return Err(Error::at(start, "nothing to repeat")),
            Some(Node::Repeat { .. }) => return Err(Error::at(start, "multiple repeat")),
            Some(body) => Box::new(body),
        };
        let greed = if self.cursor.eat('?')? {
            Greed::Lazy
        } else if self.cursor.eat('+')? {
            Greed::Possessive
        } else {
            Greed::Greedy
        };
        Ok(Node::Repeat { count: Count { min, max, greed }, width: body.width(), body })
    }
}
