//! Runs of statements, and the simple statements.

use super::Lowering;
use super::expression::unstarred;
use super::target::{Action, describe, is_single};
use crate::ast::{AnnAssign, BinaryOp, Expr, ExprKind, Ident, Stmt, StmtKind};
use crate::error::{Parsed, invalid};
use crate::lex::Tok;
use crate::outline::{Kind, Node, Nodes};

impl Lowering<'_> {
    /// The colon that ends a header, and the statements that belong to it.
    pub(super) fn block(&mut self, node: Node) -> Parsed<Vec<Stmt>> {
        self.expect(Tok::Colon)?;
        let nodes = self.require(node, Kind::Block)?.children;
        if !self.eat(Tok::Newline) {
            return if nodes.is_empty() { self.unexpected() } else { self.statements(nodes, false) };
        }
        self.expect(Tok::Indent)?;
        let body = self.statements(nodes, true)?;
        self.expect(Tok::Dedent)?;
        Ok(body)
    }

    pub(super) fn statements(&mut self, mut nodes: Nodes, mut at_line_start: bool) -> Parsed<Vec<Stmt>> {
        let mut body = Vec::with_capacity(nodes.count());
        while let Some(node) = nodes.next() {
            let start = self.here();
            let is_compound = node.kind == Kind::Compound;
            let levels =
                if is_compound && !matches!(self.peek(), Tok::If | Tok::For | Tok::While | Tok::With) { 2 } else { 1 };
            self.descend(levels)?;
            let kind = match node.kind {
                Kind::Compound if at_line_start => self.compound(node.children),
                Kind::Expression => self.assignment(node, &mut nodes),
                Kind::Simple => self.simple(node.children),
                _ => self.unexpected(),
            }?;
            self.depth -= levels;
            body.push(Stmt { kind, span: self.since(start) });
            if !is_compound {
                let separated = self.eat(Tok::Semicolon);
                at_line_start = self.eat(Tok::Newline);
                if !separated && !at_line_start {
                    return self.unexpected();
                }
            }
        }
        Ok(body)
    }

    fn simple(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        let keyword = self.peek();
        self.at += 1;
        match keyword {
            Tok::Pass => Ok(StmtKind::Pass),
            Tok::Break => Ok(StmtKind::Break),
            Tok::Continue => Ok(StmtKind::Continue),
            Tok::Return => parts.next().map(|value| self.value(value)).transpose().map(StmtKind::Return),
            Tok::Raise => self.raise(parts),
            Tok::Assert => {
                let test = self.expression(parts.pop())?;
                Ok(StmtKind::Assert { test, message: self.after(Tok::Comma, |this| this.boxed(parts.pop()))? })
            }
            Tok::Del => self.delete(parts),
            Tok::Global => self.declared_names().map(StmtKind::Global),
            Tok::Nonlocal => self.declared_names().map(StmtKind::Nonlocal),
            Tok::Import => self.import(),
            Tok::From => self.import_from(),
            Tok::Type => self.type_alias(parts),
            _ => {
                self.at -= 1;
                self.unexpected()
            }
        }
    }

    fn raise(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        let Some(exception) = parts.next() else { return Ok(StmtKind::Raise { exception: None, cause: None }) };
        let exception = Some(self.expression(exception)?);
        Ok(StmtKind::Raise { exception, cause: self.after(Tok::From, |this| this.boxed(parts.pop()))? })
    }

    fn delete(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        let items = parts.next_if(Kind::Bare).map_or(parts, |list| list.children);
        let (targets, _) = self.separated(items, |this, item| {
            let target = this.starrable(item)?;
            this.target(target, Action::Delete)
        })?;
        Ok(StmtKind::Delete(targets))
    }

    fn declared_names(&mut self) -> Parsed<Vec<Ident>> {
        self.one_or_more(|this| this.ident().map(|name| this.mangle(name)))
    }

    /// Items that commas separate, with none after the last.
    pub(super) fn one_or_more<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(Tok::Comma) {
            self.stop.step()?;
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// An expression statement or any assignment. In the outline, each further side is a statement of `siblings`.
    fn assignment(&mut self, node: Node, siblings: &mut Nodes) -> Parsed<StmtKind> {
        let starts_with_name = self.peek() == Tok::Name;
        let mut value = self.side(node)?;
        match self.peek() {
            Tok::Colon => return self.annotated(value, starts_with_name, siblings),
            Tok::Augmented(op) => return self.augmented(value, op, siblings.pop()),
            Tok::Equal => {}
            _ => return unstarred(value).map(StmtKind::Expr),
        }
        let mut targets = Vec::with_capacity(1);
        while self.eat(Tok::Equal) {
            targets.push(self.target(value, Action::Assign)?);
            value = self.side(siblings.pop())?;
        }
        Ok(StmtKind::Assign { targets, value: unstarred(value)? })
    }

    fn side(&mut self, node: Node) -> Parsed<Expr> {
        let items = self.require(node, Kind::Expression)?.children;
        self.yield_or_tuple(items, Self::starrable)
    }

    fn augmented(&mut self, target: Expr, op: BinaryOp, value: Node) -> Parsed<StmtKind> {
        if !is_single(&target.kind) {
            let what = describe(&target.kind);
            return invalid(target.span, format!("'{what}' is an illegal expression for augmented assignment"));
        }
        self.at += 1;
        let target = Box::new(self.target(target, Action::Assign)?);
        Ok(StmtKind::AugAssign { target, op, value: self.side(value).and_then(unstarred)? })
    }

    fn annotated(&mut self, target: Expr, starts_with_name: bool, siblings: &mut Nodes) -> Parsed<StmtKind> {
        match &target.kind {
            kind @ (ExprKind::Tuple(_) | ExprKind::List(_)) => {
                return invalid(target.span, format!("only single target (not {}) can be annotated", describe(kind)));
            }
            kind if !is_single(kind) => return invalid(target.span, "illegal target for annotation"),
            _ => self.at += 1,
        }
        let simple = starts_with_name && matches!(target.kind, ExprKind::Name(_));
        let target = self.target(target, Action::Assign)?;
        let annotation = self.require(siblings.pop(), Kind::Expression)?.first_child();
        let annotation = self.expression(annotation)?;
        let value = self.after(Tok::Equal, |this| this.side(siblings.pop()).and_then(unstarred))?;
        Ok(StmtKind::AnnAssign(Box::new(AnnAssign { target, annotation, value, simple })))
    }
}
