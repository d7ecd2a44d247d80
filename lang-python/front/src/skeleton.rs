//! The text that tree-sitter parses: the program's tokens, spelled so that its grammar reads them as CPython's does.
//!
//! tree-sitter-python misreads or refuses a number of valid programs. Rather than repair its trees, we keep from it
//! what it gets wrong. The lowering reads the real tokens beside the tree and checks each of them, so nothing that is
//! left out or respelled here can make an invalid program pass.
//!
//! | Tokens | Spelled | Because tree-sitter |
//! |---|---|---|
//! | any name, any literal | `a`, `0` | takes `print`, `type` and `match` for keywords, and has its own idea of strings |
//! | a name that starts a statement or follows `:` or `->` | `0` | has smaller grammars for targets and types |
//! | `f"{x} {y}"` | `[(a),(a),]` | takes `{x:=5}` for a walrus |
//! | `^`, `&` | `&`, `^` | has their precedence the wrong way round |
//! | prefix `*`, `await`, `x :=`, `as x`, a pattern's `x=` | nothing | binds them to the wrong operand |
//! | `as` in `with` | `,` | binds it to the wrong operand |
//! | `=`, `+=` and an annotation's `:` in a statement | `;` | refuses some targets and annotations |
//! | `with`, `match` | `with 0,`, `match 0,` | has two readings of a bracket after them |
//!
//! To save work, a run of plain data is spelled as one name too: see [`Folds`].

use crate::ast::BinaryOp;
use crate::error::Parsed;
use crate::folds::Folds;
use crate::lex::{Tok, Token};
use crate::stop::Stop;

/// tree-sitter's trees take hundreds of bytes a token, so a long program is parsed in parts of about this size.
const PART_BYTES: usize = 4096;

pub(crate) struct Skeleton {
    pub text: String,
    /// Where in `text` each token's spelling ends.
    pub token_ends: Vec<u32>,
    /// Where `text` divides into runs of whole top-level statements; the end of the text is not listed.
    pub cuts: Vec<usize>,
    pub folds: Folds,
}

/// What part of a logical line is being spelled.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Header,
    WithHeader,
    Pattern,
    AliasName,
    Statement,
}

/// The line itself, or a bracket that is open.
#[derive(Clone, Copy, Default)]
struct Group {
    /// How many lambdas still wait for their colon.
    lambdas: u32,
    /// The group is `OpenItems`, which has no spelling.
    unspelled: bool,
    /// Within a run of strings that is spelled as a list.
    in_fstring: bool,
    /// Its items are nodes side by side, as those of a display, a call or a subscript are.
    may_fold: bool,
}

struct Speller<'a> {
    source: &'a str,
    tokens: &'a mut [Token],
    text: String,
    cuts: Vec<usize>,
    folds: Folds,
    /// The tokens before this one have been spelled.
    folded_to: usize,
    place: Place,
    indent: usize,
    after_decorator: bool,
    group: Group,
    outer_groups: Vec<Group>,
}

/// Also marks each parenthesis that is an `OpenItems`.
pub(crate) fn spell(source: &str, tokens: &mut [Token], mut stop: Stop) -> Parsed<Skeleton> {
    let count = tokens.len();
    let mut token_ends = Vec::with_capacity(count);
    let mut speller = Speller {
        source,
        tokens,
        text: String::with_capacity(count * 2),
        cuts: Vec::new(),
        folds: Folds::default(),
        folded_to: 0,
        place: Place::Statement,
        indent: 0,
        after_decorator: false,
        group: Group::default(),
        outer_groups: Vec::new(),
    };
    for index in 0..count {
        stop.step()?;
        speller.token(index);
        token_ends.push(speller.text.len() as u32);
    }
    Ok(Skeleton { text: speller.text, token_ends, cuts: speller.cuts, folds: speller.folds })
}

impl<'a> Speller<'a> {
    fn kind(&self, index: usize) -> Tok {
        self.tokens.get(index).map_or(Tok::Newline, |token| token.kind)
    }

    fn token(&mut self, index: usize) {
        if index < self.folded_to {
            return;
        }
        let (previous, kind) = (self.kind(index.wrapping_sub(1)), self.kind(index));
        if self.group.may_fold
            && (previous == Tok::Comma || previous.opens())
            && let Some(end) = self.folds.fold(self.tokens, index, self.text.len())
        {
            self.text.push('a');
            self.folded_to = end;
            return;
        }
        match kind {
            Tok::Indent => self.indent += 1,
            Tok::Dedent => self.indent -= 1,
            Tok::End => {}
            _ => {
                if matches!(previous, Tok::Newline | Tok::Indent | Tok::Dedent) {
                    self.begin_line(kind);
                }
                let spelling = self.spelling(previous, index);
                self.write(spelling);
            }
        }
    }

    fn begin_line(&mut self, first: Tok) {
        if self.indent == 0 {
            let part = self.text.len() - self.cuts.last().unwrap_or(&0);
            if part > PART_BYTES && !self.after_decorator && !first.continues_statement() {
                self.cuts.push(self.text.len());
            }
            self.after_decorator = first == Tok::AT;
        }
        self.text.extend(std::iter::repeat_n(' ', self.indent));
        self.group = Group::default();
        self.place = match first {
            Tok::Case => Place::Pattern,
            _ if first.starts_header() => Place::Header,
            _ => Place::Statement,
        };
    }

    fn write(&mut self, spelling: &str) {
        if let (Some(last), Some(first)) = (self.text.bytes().last(), spelling.bytes().next())
            && last.is_ascii_alphanumeric()
            && (first.is_ascii_alphanumeric() || (last, first) == (b'0', b'.'))
        {
            self.text.push(' ');
        }
        self.text.push_str(spelling);
    }

    fn spelling(&mut self, previous: Tok, index: usize) -> &'a str {
        let (kind, next) = (self.kind(index), self.kind(index + 1));
        let as_written = &self.source[self.tokens[index].span.range()];
        let outermost = self.outer_groups.is_empty() && self.group.lambdas == 0;
        match kind {
            Tok::Name => self.name(previous, next),
            _ if kind.is_constant() => "0",
            Tok::String | Tok::FStringStart | Tok::FStringEnd => self.string(previous, index),
            _ if kind.opens() => {
                let unspelled = kind == Tok::OpenItems;
                let group = Group { unspelled, may_fold: self.may_fold(index), ..Group::default() };
                self.outer_groups.push(std::mem::replace(&mut self.group, group));
                if unspelled {
                    ""
                } else if kind == Tok::FieldOpen {
                    "("
                } else {
                    as_written
                }
            }
            _ if kind.closes() => {
                let closed = std::mem::replace(&mut self.group, self.outer_groups.pop().unwrap_or_default());
                if closed.unspelled {
                    ""
                } else if kind == Tok::ValueEnd {
                    "),"
                } else {
                    as_written
                }
            }
            Tok::Newline => "\n",
            Tok::Text | Tok::Debug | Tok::Conversion | Tok::Spec | Tok::FieldClose | Tok::Await => "",
            Tok::Walrus if previous == Tok::Name => "",
            Tok::STAR if !previous.ends_operand() && !ends_bare_star(next) => "",
            Tok::Operator(BinaryOp::BitXor) => "&",
            Tok::Operator(BinaryOp::BitAnd) => "^",
            Tok::As if self.place == Place::WithHeader => ",",
            Tok::As if next == Tok::Name => "",
            Tok::Equal if self.place == Place::Pattern && previous == Tok::Name => "",
            Tok::Colon | Tok::Equal | Tok::Augmented(_) if outermost && self.place == Place::Statement => ";",
            Tok::With => {
                self.place = Place::WithHeader;
                self.mark_items(index + 1);
                "with 0,"
            }
            Tok::Match => "match 0,",
            _ => {
                match kind {
                    Tok::Lambda => self.group.lambdas += 1,
                    Tok::Colon if !outermost => self.group.lambdas = self.group.lambdas.saturating_sub(1),
                    Tok::Colon => self.place = Place::Statement,
                    Tok::If if outermost && self.place == Place::Pattern => self.place = Place::Header,
                    Tok::Type => self.place = Place::AliasName,
                    Tok::Equal if outermost && self.place == Place::AliasName => {
                        self.place = Place::Statement;
                        // The space marks the name after it as the start of a type.
                        return "= ";
                    }
                    _ => {}
                }
                as_written
            }
        }
    }

    fn may_fold(&self, open: usize) -> bool {
        let before = |count| self.kind(open.wrapping_sub(count));
        let lists_types = self.kind(open) == Tok::OpenBracket && matches!(before(2), Tok::Def | Tok::Class);
        !matches!(self.kind(open), Tok::OpenItems | Tok::FieldOpen)
            && !matches!(self.place, Place::Pattern | Place::AliasName)
            && !lists_types
            && before(1) != Tok::Import
    }

    fn name(&self, previous: Tok, next: Tok) -> &'static str {
        let in_pattern = self.place == Place::Pattern;
        let is_alias = previous == Tok::As && self.place != Place::WithHeader;
        if is_alias || next == Tok::Walrus || (in_pattern && next == Tok::Equal) {
            return "";
        }
        let is_first =
            self.text.ends_with("->") || matches!(self.text.bytes().last(), None | Some(b'\n' | b' ' | b';' | b':'));
        if is_first && !in_pattern { "0" } else { "a" }
    }

    /// A run of neighbouring strings is one literal, or one list if an f-string is among them.
    fn string(&mut self, previous: Tok, index: usize) -> &'static str {
        let kind = self.kind(index);
        if kind.starts_string() && !previous.ends_string() {
            let after_plain = self.tokens[index..].iter().find(|token| token.kind != Tok::String);
            self.group.in_fstring = after_plain.is_some_and(|token| token.kind == Tok::FStringStart);
            return if self.group.in_fstring { "[" } else { "0" };
        }
        if self.group.in_fstring && kind.ends_string() && !self.kind(index + 1).starts_string() { "]" } else { "" }
    }

    /// A parenthesis after `with` groups items if it spans the header and holds nothing that only an expression can.
    fn mark_items(&mut self, open: usize) {
        if self.kind(open) != Tok::OpenParen || self.kind(open + 1) == Tok::CloseParen {
            return;
        }
        let (mut depth, mut lambdas) = (0, 0);
        for index in open..self.tokens.len() {
            match self.kind(index) {
                kind if kind.opens() => depth += 1,
                kind if kind.closes() && depth > 1 => depth -= 1,
                Tok::CloseParen if self.kind(index + 1) == Tok::Colon => break,
                Tok::CloseParen => return,
                Tok::Walrus | Tok::For | Tok::Yield | Tok::With if depth == 1 => return,
                Tok::Lambda if depth == 1 => lambdas += 1,
                Tok::Colon if depth == 1 => lambdas -= 1,
                Tok::STAR
                    if (depth, lambdas) == (1, 0) && matches!(self.kind(index - 1), Tok::OpenParen | Tok::Comma) =>
                {
                    return;
                }
                _ => {}
            }
        }
        self.tokens[open].kind = Tok::OpenItems;
    }
}

/// What follows the `*` of `def f(*, a)` or of `from a import *`.
fn ends_bare_star(next: Tok) -> bool {
    matches!(next, Tok::Comma | Tok::CloseParen | Tok::Colon | Tok::Semicolon | Tok::Newline)
}
