//! Atoms: names, and whatever stands in brackets of its own.

use super::Lowering;
use crate::ast::{Comprehension, ComprehensionKind, DictItem, Expr, ExprKind, ForClause};
use crate::error::{Parsed, invalid};
use crate::lex::Tok;
use crate::outline::{Kind, Node, Nodes};
use crate::scopes::{ScopeId, ScopeKind};

impl Lowering<'_> {
    pub(super) fn atom(&mut self, node: Node) -> Parsed<ExprKind> {
        match (node.kind, self.peek()) {
            (Kind::Atom, Tok::Name) => self.variable().map(ExprKind::Name),
            (Kind::Atom | Kind::List, Tok::String | Tok::FStringStart) => self.strings(node.children),
            (Kind::Atom, _) => self.constant().map(ExprKind::Constant),
            (Kind::List, Tok::OpenBracket) => self.elements(node.children, Tok::CloseBracket).map(ExprKind::List),
            (Kind::Set, Tok::OpenBrace) => self.elements(node.children, Tok::CloseBrace).map(ExprKind::Set),
            (Kind::Dict, Tok::OpenBrace) => self.dict(node.children),
            (Kind::Comprehension, _) => self.comprehension(node.children),
            _ => self.unexpected(),
        }
    }

    fn elements(&mut self, nodes: Nodes, close: Tok) -> Parsed<Vec<Expr>> {
        self.at += 1;
        let (items, _) = self.separated(nodes, Self::element)?;
        self.expect(close)?;
        Ok(items)
    }

    pub(super) fn parenthesized(&mut self, node: Node) -> Parsed<Expr> {
        let start = self.here();
        self.descend(1)?;
        self.at += 1;
        let first = self.at;
        let mut inner = if node.children.is_empty() {
            Expr { kind: ExprKind::Tuple(Vec::new()), span: start }
        } else {
            self.yield_or_tuple(node.children, Self::element)?
        };
        self.depth -= 1;
        // The parentheses are part of a tuple unless it has its own.
        let is_bare = self.at == first || node.children.count() > 1 || self.tokens[self.at - 1].kind == Tok::Comma;
        self.expect(Tok::CloseParen)?;
        match inner.kind {
            ExprKind::Starred(_) => return invalid(inner.span, "cannot use starred expression here"),
            ExprKind::Tuple(_) if is_bare => inner.span = self.since(start),
            _ => {}
        }
        Ok(inner)
    }

    pub(super) fn yield_or_tuple(
        &mut self,
        mut nodes: Nodes,
        item: fn(&mut Self, Node) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        match nodes.next_if(Kind::Yield) {
            Some(node) => self.yield_expression(node),
            None => self.bare_tuple(nodes, item),
        }
    }

    fn dict(&mut self, nodes: Nodes) -> Parsed<ExprKind> {
        self.at += 1;
        let (items, _) = self.separated(nodes, Self::dict_item)?;
        self.expect(Tok::CloseBrace)?;
        Ok(ExprKind::Dict(items))
    }

    fn dict_item(&mut self, mut node: Node) -> Parsed<DictItem> {
        if node.kind == Kind::DoubleStarred {
            self.expect(Tok::DOUBLE_STAR)?;
            return Ok(DictItem { key: None, value: self.unpacked(node.first_child())? });
        }
        let key = Some(self.expression(node.children.pop())?);
        self.expect(Tok::Colon)?;
        Ok(DictItem { key, value: self.expression(node.children.pop())? })
    }

    fn comprehension(&mut self, mut nodes: Nodes) -> Parsed<ExprKind> {
        let (start, outer, body) = (self.here(), self.scope, nodes.pop());
        let (kind, scope_kind, close) = match (self.peek(), body.kind) {
            (Tok::OpenParen, _) => (ComprehensionKind::Generator, ScopeKind::GeneratorExpression, Tok::CloseParen),
            (Tok::OpenBracket, _) => (ComprehensionKind::List, ScopeKind::Comprehension, Tok::CloseBracket),
            (Tok::OpenBrace, Kind::Pair) => (ComprehensionKind::Dict, ScopeKind::Comprehension, Tok::CloseBrace),
            (Tok::OpenBrace, _) => (ComprehensionKind::Set, ScopeKind::Comprehension, Tok::CloseBrace),
            _ => return self.unexpected(),
        };
        self.at += 1;
        let scope = self.open_scope(scope_kind);
        let DictItem { key, value: element } = self.comprehension_body(body)?;
        let mut clauses = Vec::with_capacity(1);
        while let Some(clause) = nodes.next_if(Kind::ForClause) {
            clauses.push(self.for_clause(
                clause.children,
                &mut nodes,
                if clauses.is_empty() { outer } else { scope },
            )?);
        }
        self.expect(close)?;
        self.close_scope(start);
        Ok(ExprKind::Comprehension(Box::new(Comprehension { kind, key, element, clauses, scope })))
    }

    fn comprehension_body(&mut self, node: Node) -> Parsed<DictItem> {
        match node.kind {
            Kind::Pair => self.dict_item(node),
            _ if self.peek() == Tok::STAR => invalid(self.here(), "iterable unpacking cannot be used in comprehension"),
            _ => self.named(node).map(|value| DictItem { key: None, value }),
        }
    }

    /// Also takes the `if` clauses from the start of `siblings`.
    fn for_clause(&mut self, mut parts: Nodes, siblings: &mut Nodes, iterable_scope: ScopeId) -> Parsed<ForClause> {
        let is_async = self.eat(Tok::Async);
        let target = self.loop_target(parts.pop())?;
        let iterable = self.in_scope(iterable_scope, |this| this.disjunction(parts.pop()))?;
        let mut conditions = Vec::new();
        while let Some(condition) = siblings.next_if(Kind::IfClause) {
            self.expect(Tok::If)?;
            conditions.push(self.disjunction(condition.first_child())?);
        }
        Ok(ForClause { is_async, target, iterable, conditions })
    }
}
