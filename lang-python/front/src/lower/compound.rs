//! Compound statements other than definitions.

use super::Lowering;
use super::expression::unstarred;
use super::target::Action;
use crate::ast::{Branch, For, Handler, MatchCase, Stmt, StmtKind, Try, While, WithItem};
use crate::error::{Parsed, invalid};
use crate::lex::Tok;
use crate::outline::{Kind, Nodes};

impl Lowering<'_> {
    pub(super) fn compound(&mut self, parts: Nodes) -> Parsed<StmtKind> {
        match self.peek_at(usize::from(self.peek() == Tok::Async)) {
            Tok::If => self.if_statement(parts),
            Tok::While => self.while_statement(parts),
            Tok::For => self.for_statement(parts),
            Tok::With => self.with_statement(parts),
            Tok::Try => self.try_statement(parts),
            Tok::Match => self.match_statement(parts),
            _ => self.definition(parts),
        }
    }

    /// If the next clause starts with `keyword`, consumes the keyword and gives the clause's parts.
    fn clause<'n>(&mut self, keyword: Tok, parts: &mut Nodes<'n>) -> Option<Nodes<'n>> {
        if self.peek() != keyword {
            return None;
        }
        let clause = parts.next_if(Kind::Clause)?;
        self.at += 1;
        Some(clause.children)
    }

    /// The body of an `else` or `finally` clause; empty if there is none.
    fn last_clause(&mut self, keyword: Tok, parts: &mut Nodes) -> Parsed<Vec<Stmt>> {
        self.clause(keyword, parts).map_or(Ok(Vec::new()), |mut clause| self.block(clause.pop()))
    }

    fn branch(&mut self, parts: &mut Nodes) -> Parsed<Branch> {
        Ok(Branch { test: self.named(parts.pop())?, body: self.block(parts.pop())? })
    }

    fn if_statement(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        self.expect(Tok::If)?;
        let mut branches = vec![self.branch(&mut parts)?];
        while let Some(mut clause) = self.clause(Tok::Elif, &mut parts) {
            branches.push(self.branch(&mut clause)?);
        }
        Ok(StmtKind::If { branches, orelse: self.last_clause(Tok::Else, &mut parts)? })
    }

    fn while_statement(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        self.expect(Tok::While)?;
        let Branch { test, body } = self.branch(&mut parts)?;
        Ok(StmtKind::While(Box::new(While { test, body, orelse: self.last_clause(Tok::Else, &mut parts)? })))
    }

    fn for_statement(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        Ok(StmtKind::For(Box::new(For {
            is_async: self.eat(Tok::Async),
            target: self.loop_target(parts.pop())?,
            iterable: self.value(parts.pop())?,
            body: self.block(parts.pop())?,
            orelse: self.last_clause(Tok::Else, &mut parts)?,
        })))
    }

    fn with_statement(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        let is_async = self.eat(Tok::Async);
        let items = self.with_items(parts.pop().children)?;
        Ok(StmtKind::With { is_async, items, body: self.block(parts.pop())? })
    }

    /// In the outline a placeholder comes first, and a target is an item of its own.
    fn with_items(&mut self, mut nodes: Nodes) -> Parsed<Vec<WithItem>> {
        self.expect(Tok::With)?;
        nodes.pop();
        let parenthesized = self.eat(Tok::OpenItems);
        let mut items = Vec::with_capacity(1);
        loop {
            let context = self.expression(nodes.pop().first_child())?;
            let target = self.after(Tok::As, |this| {
                let target = this.starrable(nodes.pop().first_child())?;
                this.target(target, Action::Assign)
            })?;
            items.push(WithItem { context, target });
            if !self.eat(Tok::Comma) || self.peek() == Tok::CloseParen {
                break;
            }
        }
        if parenthesized {
            self.expect(Tok::CloseParen)?;
        }
        Ok(items)
    }

    fn try_statement(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        self.expect(Tok::Try)?;
        let body = self.block(parts.pop())?;
        let is_star = self.peek() == Tok::Except && self.peek_at(1) == Tok::STAR;
        let mut handlers: Vec<Handler> = Vec::new();
        while let Some(clause) = self.clause(Tok::Except, &mut parts) {
            if let Some(Handler { class: None, span, .. }) = handlers.last() {
                return invalid(*span, "default 'except:' must be last");
            }
            handlers.push(self.handler(clause, is_star)?);
        }
        if handlers.is_empty() && self.peek() != Tok::Finally {
            return invalid(self.here(), "expected 'except' or 'finally' block");
        }
        let orelse = self.last_clause(Tok::Else, &mut parts)?;
        let finally = self.last_clause(Tok::Finally, &mut parts)?;
        Ok(StmtKind::Try(Box::new(Try { body, handlers, is_star, orelse, finally })))
    }

    fn handler(&mut self, mut parts: Nodes, is_star: bool) -> Parsed<Handler> {
        let start = self.tokens[self.at - 1].span;
        if self.eat(Tok::STAR) != is_star {
            return invalid(start, "cannot have both 'except' and 'except*' on the same 'try'");
        }
        let (class, name) = match parts.next_unless(Kind::Block) {
            Some(class) => (Some(self.expression(class)?), self.after(Tok::As, Self::variable)?),
            None if is_star => return invalid(self.here(), "expected one or more exception types"),
            None => (None, None),
        };
        Ok(Handler { class, name, body: self.block(parts.pop())?, span: self.since(start) })
    }

    /// In the outline a placeholder comes before the subject.
    fn match_statement(&mut self, mut parts: Nodes) -> Parsed<StmtKind> {
        self.expect(Tok::Match)?;
        parts.pop();
        let subject = self.bare_tuple(parts.split_before(&[Kind::Block]), Self::element).and_then(unstarred)?;
        for token in [Tok::Colon, Tok::Newline, Tok::Indent] {
            self.expect(token)?;
        }
        let (mut clauses, mut cases) = (parts.pop().children, Vec::new());
        while let Some(clause) = self.clause(Tok::Case, &mut clauses) {
            cases.push(self.case(clause, clauses.is_empty())?);
        }
        self.expect(Tok::Dedent)?;
        Ok(StmtKind::Match { subject, cases })
    }

    fn case(&mut self, mut parts: Nodes, is_last: bool) -> Parsed<MatchCase> {
        let patterns = parts.split_before(&[Kind::IfClause, Kind::Block]);
        let guard = parts.next_if(Kind::IfClause);
        let pattern = self.case_pattern(patterns, is_last || guard.is_some())?;
        let guard = guard.map(|guard| self.expect(Tok::If).and_then(|()| self.named(guard.first_child())));
        Ok(MatchCase { pattern, guard: guard.transpose()?, body: self.block(parts.pop())? })
    }
}
