//! The values of numbers and strings, and the parts of f-strings.

use super::Lowering;
use super::escape::{Flavour, decode};
use super::expression::unstarred;
use crate::ast::{Constant, Conversion, ExprKind, FStringPart, Span};
use crate::error::{Parsed, invalid};
use crate::lex::Tok;
use crate::outline::{Kind, Node, Nodes};

/// CPython's own limit, since converting decimal digits takes quadratic time.
const MAX_DECIMAL_DIGITS: usize = 4300;

/// The parts of an f-string so far, and the text after the last field.
#[derive(Default)]
struct Parts {
    done: Vec<FStringPart>,
    text: String,
}

impl Parts {
    fn end_text(&mut self) {
        if !self.text.is_empty() {
            self.done.push(FStringPart::Text(std::mem::take(&mut self.text)));
        }
    }

    fn finish(mut self) -> Vec<FStringPart> {
        self.end_text();
        self.done
    }
}

impl Lowering<'_> {
    pub(super) fn constant(&mut self) -> Parsed<Constant> {
        let (span, text) = (self.here(), &self.source[self.here().range()]);
        let constant = match self.peek() {
            Tok::None => Constant::None,
            Tok::True => Constant::Bool(true),
            Tok::False => Constant::Bool(false),
            Tok::Ellipsis => Constant::Ellipsis,
            Tok::Integer => integer(text, span)?,
            Tok::Float => Constant::Float(float(text, span)?),
            Tok::Imaginary => Constant::Imaginary(float(&text[..text.len() - 1], span)?),
            _ => return self.unexpected(),
        };
        self.at += 1;
        Ok(constant)
    }

    /// A run of neighbouring strings; `fields` has a node for each of their fields, nested ones too.
    pub(super) fn strings(&mut self, mut fields: Nodes) -> Parsed<ExprKind> {
        let (start, mut parts) = (self.here(), Parts::default());
        let (mut bytes, mut formatted) = (None, false);
        while self.peek().starts_string() {
            let (kind, span, literal) = (self.peek(), self.here(), self.bump());
            let (flavour, body) = Flavour::of_literal(literal, span);
            if *bytes.get_or_insert(flavour.bytes) != flavour.bytes {
                return invalid(self.since(start), "cannot mix bytes and nonbytes literals");
            }
            if kind == Tok::String {
                decode(self.source, body, flavour, &mut parts.text)?;
            } else {
                formatted = true;
                self.fstring_parts(&mut fields, flavour, &mut parts)?;
                self.expect(Tok::FStringEnd)?;
            }
        }
        Ok(match bytes {
            _ if formatted => ExprKind::FString(parts.finish()),
            Some(true) => ExprKind::Constant(Constant::Bytes(parts.text.chars().map(|byte| byte as u8).collect())),
            _ => ExprKind::Constant(Constant::Str(parts.text.into())),
        })
    }

    fn fstring_parts(&mut self, fields: &mut Nodes, flavour: Flavour, parts: &mut Parts) -> Parsed<()> {
        loop {
            match self.peek() {
                Tok::Text => {
                    decode(self.source, self.here(), flavour, &mut parts.text)?;
                    self.at += 1;
                }
                Tok::FieldOpen => self.field(fields.pop(), fields, flavour, parts)?,
                _ => return Ok(()),
            }
        }
    }

    fn field(&mut self, node: Node, fields: &mut Nodes, flavour: Flavour, parts: &mut Parts) -> Parsed<()> {
        let open = self.at;
        self.at += 1;
        let items = self.require(node, Kind::Parentheses)?.children;
        self.descend(1)?;
        let value = self.yield_or_tuple(items, Self::starrable).and_then(unstarred)?;
        self.expect(Tok::ValueEnd)?;
        let is_debug = self.eat(Tok::Debug);
        if is_debug {
            self.debug_text(open, &mut parts.text)?;
        }
        let conversion = match self.peek() {
            Tok::Conversion => Some(match self.bump() {
                "s" => Conversion::Str,
                "r" => Conversion::Repr,
                _ => Conversion::Ascii,
            }),
            Tok::FieldClose if is_debug => Some(Conversion::Repr),
            _ => None,
        };
        let spec = self.after(Tok::Spec, |this| {
            let mut spec = Parts::default();
            this.fstring_parts(fields, flavour, &mut spec).map(|()| spec.finish())
        })?;
        parts.end_text();
        parts.done.push(FStringPart::Field { value, conversion, spec });
        self.depth -= 1;
        self.expect(Tok::FieldClose)
    }

    /// What `{x = }` shows of itself: the text from the token at `open` to here, without comments.
    fn debug_text(&self, open: usize, text: &mut String) -> Parsed<()> {
        let verbatim = Flavour { raw: true, bytes: false };
        let tokens = &self.tokens[open..self.at];
        for (previous, token) in tokens.iter().zip(&tokens[1..]) {
            let blank_end = if token.kind == Tok::Debug { token.span.end } else { token.span.start };
            let mut blank = String::new();
            decode(self.source, Span { start: previous.span.end, end: blank_end }, verbatim, &mut blank)?;
            let lines: Vec<_> = blank.split('\n').filter_map(|line| line.split('#').next()).collect();
            text.push_str(&lines.join("\n"));
            decode(self.source, Span { start: blank_end, end: token.span.end }, verbatim, text)?;
        }
        Ok(())
    }
}

fn integer(text: &str, span: Span) -> Parsed<Constant> {
    if let Ok(small) = text.parse() {
        return Ok(Constant::Int(small));
    }
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'o' | b'O', ..] => (8, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let digits = digits.replace('_', "").to_ascii_lowercase();
    match i64::from_str_radix(&digits, radix) {
        Ok(small) => Ok(Constant::Int(small)),
        Err(_) if radix == 10 && digits.len() > MAX_DECIMAL_DIGITS => {
            let limit = format!("Exceeds the limit ({MAX_DECIMAL_DIGITS} digits) for integer string conversion");
            invalid(span, format!("{limit}: value has {} digits; use hexadecimal for huge literals", digits.len()))
        }
        Err(_) => Ok(Constant::BigInt { radix, digits: digits.into() }),
    }
}

fn float(text: &str, span: Span) -> Parsed<f64> {
    text.replace('_', "").parse().or_else(|_| invalid(span, "invalid decimal literal"))
}
