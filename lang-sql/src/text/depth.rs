//! Bounds, from the tokens alone, how deep a tree can be and how much stack it can take.
//!
//! sqlparser's own limit misses chains (`a + a + …`, `UNION`, `JOIN`, `[][]`), whose trees are parsed, printed and
//! dropped by recursion. Each level of a tree takes at least one keyword, operator or bracket, and but for set
//! operations no chain passes a comma; so counting those along the worst path gives a bound.

use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Span, Token, TokenWithSpan};
use stelp_core::Rule;

use super::Fault;

/// How deep sqlparser may call itself.
pub(super) const RECURSION: usize = 256;
const MOST_BRACKETS: usize = 100;
const MOST_LEVELS: usize = 5_000;
const MOST_JOINS: usize = 500;

/// Bytes of stack: for any statement, for a level at which the parser recurses, and for a link of a chain.
/// The `limits` tests drive each kind of nesting to its limit.
const FRAMES: (usize, usize, usize) =
    if cfg!(unoptimised) { (1 << 20, 256 << 10, 32 << 10) } else { (128 << 10, 32 << 10, 4 << 10) };

/// What has been counted between a pair of brackets.
#[derive(Default)]
struct Group {
    set_operations: usize,
    /// Since the last comma.
    links: usize,
    /// The deepest group since the last comma.
    inner: usize,
    deepest_item: usize,
}

impl Group {
    fn end_item(&mut self) {
        self.deepest_item = self.deepest_item.max(self.links + self.inner);
        (self.links, self.inner) = (0, 0);
    }

    fn levels(mut self) -> usize {
        self.end_item();
        self.set_operations + self.deepest_item
    }

    /// Goes on with the group around this one.
    fn close(&mut self, outer: Self) {
        let levels = std::mem::replace(self, outer).levels();
        self.inner = self.inner.max(levels);
    }
}

pub(super) fn stack_needed(tokens: &[TokenWithSpan]) -> Result<usize, Fault> {
    let (mut group, mut around) = (Group::default(), Vec::new());
    let (mut joins, mut brackets) = (0, 0);
    for TokenWithSpan { token, span } in tokens {
        match token {
            Token::LParen | Token::LBracket | Token::LBrace => {
                group.links += 1;
                around.push(std::mem::take(&mut group));
                brackets = brackets.max(around.len());
            }
            Token::RParen | Token::RBracket | Token::RBrace => {
                if let Some(outer) = around.pop() {
                    group.close(outer);
                }
            }
            Token::Comma => group.end_item(),
            Token::Word(word) => match word.keyword {
                Keyword::NoKeyword => {}
                Keyword::UNION | Keyword::INTERSECT | Keyword::EXCEPT | Keyword::MINUS => group.set_operations += 1,
                Keyword::JOIN | Keyword::STRAIGHT_JOIN => joins += 1,
                _ => group.links += 1,
            },
            Token::Number(..) | Token::SingleQuotedString(_) | Token::Period | Token::Whitespace(_) => {}
            _ => group.links += 1,
        }
        if brackets > MOST_BRACKETS || joins > MOST_JOINS {
            return Err(too_deep(*span));
        }
    }
    while let Some(outer) = around.pop() {
        group.close(outer);
    }
    let levels = group.levels();
    if levels > MOST_LEVELS {
        return Err(too_deep(tokens.first().map_or(Span::empty(), |token| token.span)));
    }
    let (base, call, link) = FRAMES;
    Ok(base + (levels.min(RECURSION + brackets) + joins) * call + levels * link)
}

pub(super) fn too_deep(span: Span) -> Fault {
    let message = format!(
        "the statement is nested too deep: the limits are {MOST_BRACKETS} brackets within each other, \
         {MOST_JOINS} joins, and about {MOST_LEVELS} operators and keywords in a row"
    );
    Fault { rule: Rule::InputLimit, span, message, help: "write a flatter query, with `IN (…)` for a long `OR`" }
}
