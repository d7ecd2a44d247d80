//! Expressions made with operators, and which forms each position of the grammar admits.

use super::Lowering;
use crate::ast::{BoolOp, CompareOp, ConditionalArm, Expr, ExprKind, UnaryOp};
use crate::error::{Parsed, invalid};
use crate::lex::Tok;
use crate::outline::{Kind, Node, Nodes};

/// Follows first children for as long as `continues` holds, without recursion. Gives the node at the bottom, and
/// each node passed without that child, outermost first.
pub(super) fn left_spine(mut node: Node<'_>, continues: impl Fn(Kind) -> bool) -> (Node<'_>, Vec<Node<'_>>) {
    let mut passed = Vec::new();
    while continues(node.kind) {
        let first = node.children.pop();
        passed.push(node);
        node = first;
    }
    (node, passed)
}

impl Lowering<'_> {
    /// The grammar's `expression`: anything but a bare tuple, star, walrus or `yield`.
    pub(super) fn expression(&mut self, node: Node) -> Parsed<Expr> {
        if node.kind == Kind::Parentheses && self.peek() == Tok::OpenParen {
            return self.parenthesized(node);
        }
        let start = self.here();
        let levels = if matches!(node.kind, Kind::Comprehension | Kind::Lambda) { 2 } else { 1 };
        self.descend(levels)?;
        let kind = match node.kind {
            Kind::Unary | Kind::Not => self.unary(node),
            Kind::Binary => self.binary(node),
            Kind::Compare => self.comparison(node.children),
            Kind::Bool => self.boolean(node),
            Kind::Conditional => self.conditional(node),
            Kind::Lambda => self.lambda(node.children),
            _ if self.peek() == Tok::Await => self.awaited(node),
            Kind::Attribute | Kind::Call | Kind::Subscript => self.chain(node),
            _ => self.atom(node),
        }?;
        self.depth -= levels;
        Ok(Expr { kind, span: self.since(start) })
    }

    pub(super) fn boxed(&mut self, node: Node) -> Parsed<Box<Expr>> {
        self.expression(node).map(Box::new)
    }

    /// An expression that is neither a lambda nor a conditional.
    pub(super) fn disjunction(&mut self, node: Node) -> Parsed<Expr> {
        if matches!(node.kind, Kind::Lambda | Kind::Conditional) { self.unexpected() } else { self.expression(node) }
    }

    /// An expression, or `name := expression`.
    pub(super) fn named(&mut self, node: Node) -> Parsed<Expr> {
        if self.peek_at(1) == Tok::Walrus { self.walrus(node) } else { self.expression(node) }
    }

    fn walrus(&mut self, node: Node) -> Parsed<Expr> {
        let target = self.variable()?;
        self.expect(Tok::Walrus)?;
        let value = self.boxed(node)?;
        Ok(Expr { kind: ExprKind::Named { target, value }, span: self.since(target.span) })
    }

    /// An item of a display: `*a`, `a := b` or an expression.
    pub(super) fn element(&mut self, node: Node) -> Parsed<Expr> {
        if self.peek() == Tok::STAR { self.starrable(node) } else { self.named(node) }
    }

    /// `*a` or an expression.
    pub(super) fn starrable(&mut self, node: Node) -> Parsed<Expr> {
        if self.peek() == Tok::STAR { self.starred(node, Self::unpacked) } else { self.expression(node) }
    }

    pub(super) fn starred(&mut self, node: Node, operand: fn(&mut Self, Node) -> Parsed<Expr>) -> Parsed<Expr> {
        let start = self.here();
        self.expect(Tok::STAR)?;
        let kind = ExprKind::Starred(Box::new(operand(self, node)?));
        Ok(Expr { kind, span: self.since(start) })
    }

    /// What `*` or `**` may unpack in a display: nothing looser than `|`.
    pub(super) fn unpacked(&mut self, node: Node) -> Parsed<Expr> {
        if matches!(node.kind, Kind::Compare | Kind::Not | Kind::Bool) {
            self.unexpected()
        } else {
            self.disjunction(node)
        }
    }

    /// One value or a bare tuple, as after `return`; a lone star is left for the caller to judge.
    pub(super) fn expressions(&mut self, node: Node) -> Parsed<Expr> {
        match node.kind {
            Kind::Bare => self.bare_tuple(node.children, Self::starrable),
            _ => self.starrable(node),
        }
    }

    /// One value or a bare tuple, as after `return`.
    pub(super) fn value(&mut self, node: Node) -> Parsed<Expr> {
        self.expressions(node).and_then(unstarred)
    }

    /// The items as a tuple if there is a comma, or else the one item.
    pub(super) fn bare_tuple(&mut self, nodes: Nodes, item: fn(&mut Self, Node) -> Parsed<Expr>) -> Parsed<Expr> {
        let start = self.here();
        let mut rest = nodes;
        let mut items = match item(self, rest.pop())? {
            only if rest.is_empty() && self.peek() != Tok::Comma => return Ok(only),
            first => vec![first],
        };
        self.expect(Tok::Comma)?;
        items.append(&mut self.separated(rest, item)?.0);
        Ok(Expr { kind: ExprKind::Tuple(items), span: self.since(start) })
    }

    pub(super) fn yield_expression(&mut self, mut node: Node) -> Parsed<Expr> {
        let start = self.here();
        self.expect(Tok::Yield)?;
        self.descend(1)?;
        let kind = if self.eat(Tok::From) {
            ExprKind::YieldFrom(self.boxed(node.children.pop())?)
        } else {
            ExprKind::Yield(node.children.next().map(|value| self.value(value).map(Box::new)).transpose()?)
        };
        self.depth -= 1;
        Ok(Expr { kind, span: self.since(start) })
    }

    fn awaited(&mut self, node: Node) -> Parsed<ExprKind> {
        self.at += 1;
        if self.peek() == Tok::Await { self.unexpected() } else { self.boxed(node).map(ExprKind::Await) }
    }

    fn unary(&mut self, node: Node) -> Parsed<ExprKind> {
        let op = match (node.kind, self.peek()) {
            (Kind::Not, Tok::Not) => UnaryOp::Not,
            (Kind::Unary, Tok::MINUS) => UnaryOp::Negate,
            (Kind::Unary, Tok::PLUS) => UnaryOp::Plus,
            (Kind::Unary, Tok::Tilde) => UnaryOp::Invert,
            _ => return self.unexpected(),
        };
        self.at += 1;
        Ok(ExprKind::Unary { op, operand: Box::new(self.disjunction(node.first_child())?) })
    }

    fn binary(&mut self, node: Node) -> Parsed<ExprKind> {
        let (first, steps) = left_spine(node, |kind| kind == Kind::Binary);
        let first = self.boxed(first)?;
        let mut rest = Vec::with_capacity(steps.len());
        for step in steps.into_iter().rev() {
            let Tok::Operator(op) = self.peek() else { return self.unexpected() };
            self.at += 1;
            rest.push((op, self.expression(step.first_child())?));
        }
        Ok(ExprKind::Binary { first, rest })
    }

    fn comparison(&mut self, mut operands: Nodes) -> Parsed<ExprKind> {
        let first = self.boxed(operands.pop())?;
        let mut rest = Vec::with_capacity(operands.count());
        for operand in operands {
            let (op, length) = match (self.peek(), self.peek_at(1)) {
                (Tok::Compare(op), _) => (op, 1),
                (Tok::In, _) => (CompareOp::In, 1),
                (Tok::Not, Tok::In) => (CompareOp::NotIn, 2),
                (Tok::Is, Tok::Not) => (CompareOp::IsNot, 2),
                (Tok::Is, _) => (CompareOp::Is, 1),
                _ => return self.unexpected(),
            };
            self.at += length;
            rest.push((op, self.expression(operand)?));
        }
        Ok(ExprKind::Compare { first, rest })
    }

    /// The left spine of `a and b or c or d` has its `and`s first, and they form the first operand of the `or`s.
    fn boolean(&mut self, node: Node) -> Parsed<ExprKind> {
        let start = self.here();
        let (first, steps) = left_spine(node, |kind| kind == Kind::Bool);
        let mut operands = Vec::with_capacity(steps.len() + 1);
        operands.push(self.disjunction(first)?);
        let mut op = if self.peek() == Tok::And { BoolOp::And } else { BoolOp::Or };
        for step in steps.into_iter().rev() {
            if op == BoolOp::And && self.peek() == Tok::Or {
                let conjunction = Expr { kind: ExprKind::Bool { op, operands }, span: self.since(start) };
                (op, operands) = (BoolOp::Or, vec![conjunction]);
            }
            self.expect(if op == BoolOp::And { Tok::And } else { Tok::Or })?;
            operands.push(self.disjunction(step.first_child())?);
        }
        Ok(ExprKind::Bool { op, operands })
    }

    fn conditional(&mut self, mut node: Node) -> Parsed<ExprKind> {
        let mut arms = Vec::with_capacity(1);
        while node.kind == Kind::Conditional {
            let value = self.disjunction(node.children.pop())?;
            self.expect(Tok::If)?;
            arms.push(ConditionalArm { value, test: self.disjunction(node.children.pop())? });
            self.expect(Tok::Else)?;
            node = node.children.pop();
        }
        Ok(ExprKind::Conditional { arms, orelse: self.boxed(node)? })
    }
}

pub(super) fn unstarred(value: Expr) -> Parsed<Expr> {
    match value.kind {
        ExprKind::Starred(_) => invalid(value.span, "can't use starred expression here"),
        _ => Ok(value),
    }
}
