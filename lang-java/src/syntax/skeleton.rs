//! The text that tree-sitter is given: one piece per token, with every name as `x` and every literal as `0`.
//!
//! Where tree-sitter-java would refuse valid Java or read it differently from javac, the piece is respelled so that only
//! javac's reading is left. Lowering looks at the real tokens, so nothing is lost:
//!
//! | Written | Given | Otherwise |
//! |---|---|---|
//! | `(a.b) - 1` | `(+x.x) - 0` | read as a cast |
//! | `case A -> b -> c;` | `case x: x -> x;` | `A -> b` read as a lambda |
//! | `case final A.B(int c)` | `case x.x<>(int x)` | refused |
//! | `A.super::b` | `x.this::x` | refused |
//! | `yield (a);` | `throw (x);` | read as a call |
//!
//! To save work, [`folds`] are left out as well: `a.b.c(1, -2, d(e))` is given as `x()`, and `= {1, 2}` as `={}`.

use stelp_core::Rule;

use super::{MAX_NESTING, Read, Token, TokenKind, Unreadable, folds};

pub(super) struct Skeleton {
    pub text: String,
    /// For each byte of `text`, the index of the token that it stands for.
    pub token_at: Vec<u32>,
    pub folded: folds::Lists,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Code,
    /// After `case`, or after a `default` that starts a rule.
    Label,
    /// After `when`, inside this many conditional operators.
    Guard(u32),
    /// Between the parentheses of a record pattern.
    Components,
}

/// What is known of the text directly inside one pair of brackets.
#[derive(Clone, Copy, Default)]
struct Level {
    opener: usize,
    place: Place,
    /// After `instanceof`, while only a type has followed: how many `<` are open.
    tested_type: Option<usize>,
    /// How many `<` could still turn out to open type arguments. tree-sitter keeps both readings of each in memory.
    open_angles: usize,
}

struct Writer<'t> {
    tokens: &'t [Token<'t>],
    skeleton: Skeleton,
    level: Level,
    outer: Vec<Level>,
    /// The token to write next.
    next: usize,
}

impl Skeleton {
    pub fn of(tokens: &[Token<'_>]) -> Read<Self> {
        let room = tokens.len() * 3;
        let skeleton = Self {
            text: String::with_capacity(room),
            token_at: Vec::with_capacity(room),
            folded: folds::Lists::default(),
        };
        let mut writer = Writer { tokens, skeleton, level: Level::default(), outer: Vec::new(), next: 0 };
        while writer.next < tokens.len() {
            writer.next += 1;
            writer.token(writer.next - 1)?;
        }
        match tokens.get(writer.level.opener).filter(|_| !writer.outer.is_empty()) {
            Some(open) => Err(Unreadable::invalid(open.range, format!("this `{}` is never closed", open.text))),
            None => Ok(writer.skeleton),
        }
    }
}

impl<'t> Writer<'t> {
    fn text(&self, at: usize) -> &'t str {
        self.tokens.get(at).map_or("", |token| &token.text)
    }

    fn is_name(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == TokenKind::Identifier)
    }

    fn write(&mut self, piece: &str, at: usize) {
        let Skeleton { text, token_at, .. } = &mut self.skeleton;
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let is_operator = |c: char| "<>=!&|+-*/%^:.".contains(c);
        let would_join = |alike: &dyn Fn(char) -> bool| text.ends_with(alike) && piece.starts_with(alike);
        if would_join(&|c| is_word(c)) || would_join(&is_operator) || text.ends_with('0') && piece == "." {
            text.push(' ');
        }
        text.push_str(piece);
        token_at.resize(text.len(), at as u32);
    }

    fn token(&mut self, at: usize) -> Read<()> {
        let tested_type = self.level.tested_type.take();
        let (text, before) = (self.text(at), at.wrapping_sub(1));
        self.level.tested_type = match (text, tested_type) {
            ("instanceof", _) => Some(0),
            ("<", Some(open)) => Some(open + 1),
            (">" | ">>" | ">>>", Some(open)) => open.checked_sub(text.len()),
            ("." | "final", _) | (_, Some(1..)) => tested_type,
            _ => tested_type.filter(|_| self.is_name(at) && !self.is_name(before)),
        };
        self.count_angles(at)?;
        let in_pattern = matches!(self.level.place, Place::Label | Place::Components) || tested_type.is_some();
        let piece = match self.tokens[at].kind {
            TokenKind::Literal(_) | TokenKind::Text | TokenKind::Null => "0",
            TokenKind::Identifier => self.contextual_keyword(at).unwrap_or("x"),
            TokenKind::Keyword => match text {
                "final" if in_pattern => return Ok(()),
                "super" if self.text(before) == "." && self.text(at + 1) == "::" => "this",
                "default" if self.level.place == Place::Label => "x",
                "case" | "default" if text == "case" || self.text(at + 1) == "->" => {
                    self.level.place = Place::Label;
                    text
                }
                _ => text,
            },
            TokenKind::Symbol => match text {
                "(" | "[" | "{" => return self.open(at, in_pattern),
                ")" | "]" | "}" => self.close(at)?,
                "-" if self.is_non_sealed(before) => return Ok(()),
                _ => self.operator(at),
            },
        };
        if !folds::joins_names(self.tokens, at) && !folds::joins_names(self.tokens, before) {
            self.write(piece, at);
        }
        Ok(())
    }

    fn count_angles(&mut self, at: usize) -> Read<()> {
        let (token, open) = (&self.tokens[at], self.level.open_angles);
        self.level.open_angles = match (token.kind, &*token.text) {
            (_, "<") if open >= MAX_NESTING => return Err(Unreadable::too_deep(token.range)),
            (_, "<") => open + 1,
            (_, ">" | ">>" | ">>>") => open.saturating_sub(token.text.len()),
            (TokenKind::Identifier | TokenKind::Keyword, _) | (_, "." | "," | "?" | "@" | "[") => open,
            _ => 0,
        };
        Ok(())
    }

    fn contextual_keyword(&mut self, at: usize) -> Option<&'static str> {
        let (before, next) = (at.wrapping_sub(1), self.text(at + 1));
        match self.text(at) {
            _ if next == "." || self.text(before) == "." => None,
            "record" if self.is_name(at + 1) && matches!(self.text(at + 2), "(" | "<") => Some("record"),
            "non" if self.is_non_sealed(at) => Some(""),
            "sealed" if self.is_sealed(at) => Some("sealed"),
            "permits" if self.is_name(at + 1) && self.level.place == Place::Code => Some("permits"),
            "when" if self.level.place == Place::Label && !matches!(next, "->" | ":" | "," | "when") => {
                let follows_pattern = self.is_name(before) || self.text(before) == ")";
                follows_pattern.then(|| {
                    self.level.place = Place::Guard(0);
                    "when"
                })
            }
            "yield" => {
                let starts_statement = matches!(self.text(before), "" | ";" | "{" | "}" | ":" | ")" | "else" | "do");
                let starts_value = self.tokens.get(at + 1).is_some_and(|token| token.kind != TokenKind::Symbol)
                    && next != "instanceof"
                    || matches!(next, "(" | "+" | "-" | "!" | "~")
                    || matches!(next, "++" | "--") && self.text(at + 2) != ";";
                (starts_statement && starts_value).then_some("throw")
            }
            _ => None,
        }
    }

    fn is_sealed(&self, at: usize) -> bool {
        let next = self.text(at + 1);
        self.text(at) == "sealed"
            && (matches!(next, "class" | "interface" | "@" | "abstract" | "static" | "strictfp")
                || matches!(next, "public" | "protected" | "private"))
    }

    fn is_non_sealed(&self, at: usize) -> bool {
        self.text(at) == "non" && self.text(at + 1) == "-" && self.is_sealed(at + 2)
    }

    fn operator(&mut self, at: usize) -> &'t str {
        let text = self.text(at);
        let is_wildcard = || matches!(self.text(at.wrapping_sub(1)), "<" | ",");
        self.level.place = match (text, self.level.place) {
            ("?", Place::Guard(open)) if !is_wildcard() => Place::Guard(open + 1),
            (":", Place::Guard(open @ 1..)) => Place::Guard(open - 1),
            (":" | "->", Place::Label | Place::Guard(0)) => {
                self.level.place = Place::Code;
                return ":";
            }
            _ => return text,
        };
        text
    }

    fn open(&mut self, at: usize, in_pattern: bool) -> Read<()> {
        if self.outer.len() >= MAX_NESTING {
            return Err(Unreadable::too_deep(self.tokens[at].range));
        }
        let (text, before) = (self.text(at), at.wrapping_sub(1));
        let follows_name = self.is_name(before);
        let is_record_pattern = text == "(" && in_pattern && (follows_name || self.text(before).starts_with('>'));
        if is_record_pattern && follows_name {
            self.write("<>", at);
        }
        self.write(text, at);
        let may_list_values = match text {
            "(" if follows_name => self.skeleton.text.ends_with("x("),
            "(" => !is_record_pattern && (self.text(before.wrapping_sub(1)), self.text(before)) == ("<", ">"),
            "{" => matches!(self.text(before), "]" | "=" | "{" | ","),
            _ => false,
        };
        if may_list_values && let Some(close) = self.skeleton.folded.fold(self.tokens, at) {
            self.next = close;
        } else if text == "(" && self.looks_like_cast(at) {
            self.write("+", at);
        }
        let place = if is_record_pattern { Place::Components } else { Place::Code };
        self.outer.push(std::mem::replace(&mut self.level, Level { opener: at, place, ..Level::default() }));
        Ok(())
    }

    /// Only a primitive type can be cast to before a sign, so a name in parentheses there is a value.
    fn looks_like_cast(&self, open: usize) -> bool {
        let last = folds::end_of_name(self.tokens, open + 1);
        self.is_name(last) && self.text(last + 1) == ")" && matches!(self.text(last + 2), "+" | "-" | "++" | "--")
    }

    fn close(&mut self, at: usize) -> Read<&'t str> {
        let (text, range) = (self.text(at), self.tokens[at].range);
        let Some(outer) = self.outer.pop() else {
            return Err(Unreadable::invalid(range, format!("this `{text}` closes nothing")));
        };
        let inner = std::mem::replace(&mut self.level, outer);
        let expected = match self.text(inner.opener) {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        if text != expected {
            return Err(Unreadable::invalid(range, format!("expected `{expected}` before this `{text}`")));
        }
        if text == ")" && self.is_assigned_to(inner.opener, at) {
            let (message, help) =
                ("the target of this assignment is in parentheses", "remove them, or compare with `==`");
            return Err(Unreadable::found(Rule::Unsupported, range, message, help));
        }
        Ok(text)
    }

    /// Whether these parentheses are those of `(a) = 1`, which javac takes and tree-sitter-java does not.
    fn is_assigned_to(&self, open: usize, close: usize) -> bool {
        let (before, next) = (open.wrapping_sub(1), self.text(close + 1));
        matches!(next, "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=" | ">>>=")
            && !self.is_name(before)
            && !matches!(self.text(before), "if" | "while" | "for" | "switch")
    }
}
