//! The patterns of `case` clauses.

use super::Lowering;
use crate::ast::{BinaryOp, Constant, Expr, ExprKind, Link, Pattern, PatternKind, Span, UnaryOp, Variable};
use crate::error::{Parsed, invalid};
use crate::lex::Tok;
use crate::outline::{Kind, Node, Nodes};

impl Lowering<'_> {
    pub(super) fn case_pattern(&mut self, nodes: Nodes, may_match_all: bool) -> Parsed<Pattern> {
        let start = self.here();
        let (items, any_comma) = self.separated(nodes, Self::sequence_item)?;
        let pattern = sequence_or_group(items, any_comma, self.since(start))?;
        super::pattern_rules::check(&pattern, may_match_all, &self.scopes, &self.names)?;
        Ok(pattern)
    }

    fn sequence_item(&mut self, node: Node) -> Parsed<Pattern> {
        let start = self.here();
        match self.after(Tok::STAR, Self::capture)? {
            Some(name) => Ok(Pattern { kind: PatternKind::Star(name), span: self.since(start) }),
            None => self.pattern(node),
        }
    }

    /// A name, or nothing for `_`.
    fn capture(&mut self) -> Parsed<Option<Variable>> {
        let name = self.ident()?;
        Ok((&self.source[name.span.range()] != "_").then(|| self.variable_of(name)))
    }

    fn named_capture(&mut self) -> Parsed<Variable> {
        let span = self.here();
        self.capture()?.map_or_else(|| invalid(span, "cannot use '_' as a target"), Ok)
    }

    /// Alternatives, with any `as` after them.
    fn pattern(&mut self, node: Node) -> Parsed<Pattern> {
        let start = self.here();
        self.descend(2)?;
        let mut alternatives = Vec::with_capacity(1);
        // The outline may nest alternatives in either direction.
        let mut pending = vec![self.require(node, Kind::Group)?.children];
        while let Some(mut siblings) = pending.pop() {
            let Some(next) = siblings.next() else { continue };
            pending.push(siblings);
            if next.kind == Kind::OrPattern {
                pending.push(next.children);
                continue;
            }
            if !alternatives.is_empty() {
                self.expect(Tok::BAR)?;
            }
            alternatives.push(self.closed_pattern(next)?);
        }
        self.depth -= 2;
        let pattern = match <[Pattern; 1]>::try_from(alternatives) {
            Ok([only]) => only,
            Err(several) => Pattern { kind: PatternKind::Or(several), span: self.since(start) },
        };
        Ok(match self.after(Tok::As, Self::named_capture)? {
            None => pattern,
            name => {
                Pattern { kind: PatternKind::As { pattern: Some(Box::new(pattern)), name }, span: self.since(start) }
            }
        })
    }

    fn closed_pattern(&mut self, node: Node) -> Parsed<Pattern> {
        let start = self.here();
        let kind = match (node.kind, self.peek()) {
            (Kind::Parentheses, Tok::OpenParen) => return self.bracketed_pattern(node.children, Tok::CloseParen),
            (Kind::List, Tok::OpenBracket) => return self.bracketed_pattern(node.children, Tok::CloseBracket),
            (Kind::Dict, Tok::OpenBrace) => self.mapping_pattern(node.children),
            // The wildcard starts no longer pattern.
            _ if &self.source[start.range()] == "_" => {
                self.capture().map(|name| PatternKind::As { pattern: None, name })
            }
            (Kind::ClassPattern, _) => self.class_pattern(node.children),
            (Kind::ValuePattern, Tok::Name) if self.peek_at(1) != Tok::Dot => {
                self.capture().map(|name| PatternKind::As { pattern: None, name })
            }
            _ => self.pattern_value(node).map(PatternKind::Value),
        }?;
        Ok(Pattern { kind, span: self.since(start) })
    }

    fn bracketed_pattern(&mut self, nodes: Nodes, close: Tok) -> Parsed<Pattern> {
        let start = self.here();
        self.at += 1;
        let (items, any_comma) = self.separated(nodes, Self::sequence_item)?;
        self.expect(close)?;
        sequence_or_group(items, any_comma || close == Tok::CloseBracket, self.since(start))
    }

    fn mapping_pattern(&mut self, mut nodes: Nodes) -> Parsed<PatternKind> {
        self.at += 1;
        let (mut entries, mut rest) = (Vec::new(), None);
        while let Some(key) = nodes.next() {
            if self.eat(Tok::DOUBLE_STAR) {
                rest = Some(self.named_capture()?);
            } else {
                let key = self.pattern_value(key)?;
                self.expect(Tok::Colon)?;
                entries.push((key, self.pattern(nodes.pop())?));
            }
            if !self.eat(Tok::Comma) || rest.is_some() {
                break;
            }
        }
        self.expect(Tok::CloseBrace)?;
        Ok(PatternKind::Mapping { entries, rest })
    }

    fn class_pattern(&mut self, mut nodes: Nodes) -> Parsed<PatternKind> {
        nodes.pop();
        let class = Box::new(self.dotted_value()?);
        self.expect(Tok::OpenParen)?;
        let (mut positional, mut keywords) = (Vec::new(), Vec::new());
        self.separated(nodes, |this, node| {
            if this.peek_at(1) == Tok::Equal {
                let name = this.ident()?;
                // CPython has by then read the underscore as one more positional wildcard.
                if &this.names[name.name] == "_" && keywords.is_empty() && !positional.is_empty() {
                    return this.unexpected();
                }
                this.check_assignable(name)?;
                this.at += 1;
                keywords.push((name, this.pattern(node)?));
            } else if keywords.is_empty() {
                positional.push(this.pattern(node)?);
            } else {
                return invalid(this.here(), "positional patterns follow keyword patterns");
            }
            Ok(())
        })?;
        self.expect(Tok::CloseParen)?;
        Ok(PatternKind::Class { class, positional, keywords })
    }

    /// A literal or a name with dots.
    fn pattern_value(&mut self, node: Node) -> Parsed<Expr> {
        let start = self.here();
        let kind = match (node.kind, self.peek()) {
            (Kind::ValuePattern, Tok::Name) if self.peek_at(1) == Tok::Dot => return self.dotted_value(),
            (Kind::Atom | Kind::ValuePattern, Tok::MINUS | Tok::Integer | Tok::Float | Tok::Imaginary) => {
                return self.number_pattern();
            }
            (Kind::Atom, Tok::String) => self.strings(Nodes::default())?,
            (Kind::Atom, _) => ExprKind::Constant(self.constant()?),
            (Kind::List, Tok::String | Tok::FStringStart) => {
                return invalid(start, "patterns may only match literals and attribute lookups");
            }
            _ => return self.unexpected(),
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    fn dotted_value(&mut self) -> Parsed<Expr> {
        let variable = self.variable()?;
        let base = Expr { kind: ExprKind::Name(variable), span: variable.span };
        let mut links = Vec::new();
        while self.peek() == Tok::Dot {
            links.push(Link { kind: self.attribute()?, span: self.since(base.span) });
        }
        if links.is_empty() {
            return Ok(base);
        }
        Ok(Expr { span: self.since(base.span), kind: ExprKind::Chain { base: Box::new(base), links } })
    }

    /// `1`, `-1`, `1 + 2j` and the like.
    fn number_pattern(&mut self) -> Parsed<Expr> {
        let start = self.here();
        let negative = self.eat(Tok::MINUS);
        let is_real = self.peek() != Tok::Imaginary;
        let mut first = self.number()?;
        if negative {
            let kind = ExprKind::Unary { op: UnaryOp::Negate, operand: Box::new(first) };
            first = Expr { kind, span: self.since(start) };
        }
        let Tok::Operator(op @ (BinaryOp::Add | BinaryOp::Subtract)) = self.peek() else { return Ok(first) };
        self.at += 1;
        match self.number()? {
            _ if !is_real => invalid(first.span, "real number required in complex literal"),
            second @ Expr { kind: ExprKind::Constant(Constant::Imaginary(_)), .. } => {
                let kind = ExprKind::Binary { first: Box::new(first), rest: vec![(op, second)] };
                Ok(Expr { kind, span: self.since(start) })
            }
            second => invalid(second.span, "imaginary number required in complex literal"),
        }
    }

    fn number(&mut self) -> Parsed<Expr> {
        if !matches!(self.peek(), Tok::Integer | Tok::Float | Tok::Imaginary) {
            return self.unexpected();
        }
        Ok(Expr { span: self.here(), kind: ExprKind::Constant(self.constant()?) })
    }
}

fn sequence_or_group(items: Vec<Pattern>, is_sequence: bool, span: Span) -> Parsed<Pattern> {
    let items = match <[Pattern; 1]>::try_from(items) {
        Ok([Pattern { kind: PatternKind::Star(_), span }]) if !is_sequence => return invalid(span, "invalid syntax"),
        Ok([only]) if !is_sequence => return Ok(only),
        Ok(only) => only.into(),
        Err(items) => items,
    };
    Ok(Pattern { kind: PatternKind::Sequence(items), span })
}
