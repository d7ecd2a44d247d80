//! Lowers statements, and the switches and patterns that expressions share with them.

use super::declarations::class_kind;
use super::{Lower, Node, Read, Unreadable};
use crate::syntax::ast::{Block, Call, Case, Expr, Loop, Pattern, Stmt, StmtKind, Switch, Try};

type Lowered<'t> = Read<StmtKind<'t>>;

/// Whether an expression may stand alone as a statement.
pub(super) fn is_statement_expression(node: Node<'_>) -> bool {
    matches!(
        node.kind(),
        "assignment_expression" | "update_expression" | "method_invocation" | "object_creation_expression"
    )
}

impl<'t> Lower<'t> {
    pub(super) fn block(&mut self, node: Node<'_>) -> Read<Block<'t>> {
        let end_of_statements = self.tokens[node.last_token()].range.start;
        Ok(Block { statements: self.each(node, Self::statement)?, range: self.range(node), end_of_statements })
    }

    pub(super) fn statement(&mut self, node: Node<'_>) -> Read<Stmt<'t>> {
        // One call for all kinds keeps this frame, which every level of nesting pays for, small.
        let lower: fn(&mut Self, Node<'_>) -> Lowered<'t> = match node.kind() {
            "block" | ";" => |this, node| this.each(node, Self::statement).map(StmtKind::Block),
            "local_variable_declaration" => |this, node| this.boxed_variable(node).map(StmtKind::Local),
            "expression_statement" => |this, node| this.expression_statement(this.part(node, 0)?),
            "if_statement" => Self::if_statement,
            "while_statement" | "do_statement" | "for_statement" | "enhanced_for_statement" => Self::loop_statement,
            "switch_expression" => Self::expression_statement,
            "try_statement" | "try_with_resources_statement" => Self::try_statement,
            "labeled_statement" => |this, node| {
                let body = this.body(node.children().last().unwrap_or(node))?;
                Ok(StmtKind::Labeled(this.name(this.part(node, 0)?)?, Box::new(body)))
            },
            "synchronized_statement" => |this, node| {
                let lock = this.expression(this.part(node, 0)?)?;
                Ok(StmtKind::Synchronized(lock, this.each(this.part(node, 1)?, Self::statement)?))
            },
            "assert_statement" => |this, node| this.each(node, Self::expression).map(StmtKind::Assert),
            "break_statement" | "continue_statement" | "return_statement" | "throw_statement" => Self::jump,
            "explicit_constructor_invocation" => Self::delegation,
            _ => |this, node| {
                this.class(node, class_kind(node).ok_or_else(|| this.unexpected(node))?).map(StmtKind::Class)
            },
        };
        self.enter(node)?;
        let kind = lower(self, node)?;
        self.leave();
        Ok(Stmt { kind, range: self.range(node) })
    }

    /// A statement that is a branch or the body of a loop.
    fn body(&mut self, node: Node<'_>) -> Read<Stmt<'t>> {
        if node.kind() == "local_variable_declaration" || class_kind(node).is_some() {
            return Err(Unreadable::invalid(self.range(node), "a declaration needs braces around it here"));
        }
        self.statement(node)
    }

    fn expression_statement(&mut self, node: Node<'_>) -> Lowered<'t> {
        if node.kind() == "switch_expression" {
            return self.switch(node, false).map(StmtKind::Switch);
        }
        self.effect(node).map(StmtKind::Expression)
    }

    fn effect(&mut self, node: Node<'_>) -> Read<Expr<'t>> {
        if !is_statement_expression(node) {
            return Err(Unreadable::invalid(self.range(node), "this is a value, not a statement"));
        }
        self.expression(node)
    }

    fn jump(&mut self, node: Node<'_>) -> Lowered<'t> {
        let operand = node.parts().next();
        Ok(match self.word(node).text {
            "break" => StmtKind::Break(operand.map(|label| self.name(label)).transpose()?),
            "continue" => StmtKind::Continue(operand.map(|label| self.name(label)).transpose()?),
            "return" => StmtKind::Return(operand.map(|value| self.expression(value)).transpose()?),
            "yield" => StmtKind::Yield(self.expression(self.part(node, 0)?)?),
            _ => StmtKind::Throw(self.expression(self.part(node, 0)?)?),
        })
    }

    fn delegation(&mut self, node: Node<'_>) -> Lowered<'t> {
        let keyword = node.parts().filter(|part| matches!(part.kind(), "this" | "super")).last().unwrap_or(node);
        let outer = node.child(".").map(|_| self.boxed(self.part(node, 0)?)).transpose()?;
        let call = Call { name: self.word(keyword), ..self.call_arguments(node)? };
        Ok(StmtKind::Delegate { is_super: keyword.kind() == "super", outer, call: Box::new(call) })
    }

    fn if_statement(&mut self, mut node: Node<'_>) -> Lowered<'t> {
        let mut arms = Vec::new();
        loop {
            let condition = self.expression(self.part(node, 0)?)?;
            arms.push((condition, self.body(node.children().nth(2).unwrap_or(node))?));
            match node.children().nth(4) {
                Some(next) if next.kind() == "if_statement" => node = next,
                Some(last) => return Ok(StmtKind::If { arms, otherwise: Some(Box::new(self.body(last)?)) }),
                None => return Ok(StmtKind::If { arms, otherwise: None }),
            }
        }
    }

    fn loop_statement(&mut self, node: Node<'_>) -> Lowered<'t> {
        let body = if node.kind() == "do_statement" { node.children().nth(1) } else { node.children().last() };
        let body = self.body(body.unwrap_or(node))?;
        self.loop_around(node, body).map(StmtKind::Loop)
    }

    fn loop_around(&mut self, node: Node<'_>, body: Stmt<'t>) -> Read<Box<Loop<'t>>> {
        let keyword = self.word(node);
        let mut whole = Box::new(Loop { keyword, start: vec![], condition: None, updates: vec![], each: None, body });
        match node.kind() {
            "for_statement" => self.for_header(node, &mut whole)?,
            "enhanced_for_statement" => {
                let source = node.children().skip_while(|child| child.kind() != ":").nth(1).unwrap_or(node);
                whole.each = Some((self.variable(node)?, self.expression(source)?));
            }
            _ => whole.condition = Some(self.expression(node.child("parenthesized_expression").unwrap_or(node))?),
        }
        Ok(whole)
    }

    fn for_header(&mut self, node: Node<'_>, whole: &mut Loop<'t>) -> Read<()> {
        let mut semicolons = 0;
        for child in node.children().take_while(|child| child.kind() != ")") {
            match (child.kind(), semicolons) {
                (";", _) => semicolons += 1,
                ("local_variable_declaration", _) => {
                    whole.start.push(self.statement(child)?);
                    semicolons += 1;
                }
                _ if !child.is_part() => {}
                (_, 0) => {
                    whole
                        .start
                        .push(Stmt { kind: StmtKind::Expression(self.effect(child)?), range: self.range(child) });
                }
                (_, 1) => whole.condition = Some(self.expression(child)?),
                _ => whole.updates.push(self.effect(child)?),
            }
        }
        Ok(())
    }

    fn try_statement(&mut self, node: Node<'_>) -> Lowered<'t> {
        let mut whole = Box::<Try<'t>>::default();
        for part in node.parts() {
            match part.kind() {
                "resource_specification" => whole.resources = self.each(part, Self::resource)?,
                "block" => whole.body = self.each(part, Self::statement)?,
                "catch_clause" => {
                    whole.catches.push((self.variable(self.part(part, 0)?)?, self.block(self.part(part, 1)?)?));
                }
                "finally_clause" => whole.finally = Some(self.block(self.part(part, 0)?)?),
                _ => return Err(self.unexpected(part)),
            }
        }
        Ok(StmtKind::Try(whole))
    }

    fn resource(&mut self, node: Node<'_>) -> Read<Stmt<'t>> {
        let kind = match node.child("=") {
            Some(_) => StmtKind::Local(self.boxed_variable(node)?),
            None => StmtKind::Expression(self.expression(self.part(node, 0)?)?),
        };
        Ok(Stmt { kind, range: self.range(node) })
    }

    pub(super) fn switch(&mut self, node: Node<'_>, is_value: bool) -> Read<Box<Switch<'t>>> {
        self.enter(node)?;
        let selector = self.expression(self.part(node, 0)?)?;
        let mut switch = Box::new(Switch { keyword: self.token(node).range, selector, cases: Vec::new() });
        for group in self.part(node, 1)?.parts() {
            let mut is_rule = false;
            for child in group.children() {
                match (child.kind(), switch.cases.last_mut()) {
                    ("switch_label", _) if !is_rule => self.add_case(child, &mut switch.cases)?,
                    (":", _) => is_rule = self.word(child).text == "->",
                    (";", _) => {}
                    (_, Some(case)) if !is_rule => case.body.push(self.statement(child)?),
                    (_, Some(case)) if case.body.is_empty() => case.body.push(self.rule_body(child, is_value)?),
                    _ => return Err(self.unexpected(child)),
                }
            }
        }
        self.leave();
        Ok(switch)
    }

    fn rule_body(&mut self, node: Node<'_>, is_value: bool) -> Read<Stmt<'t>> {
        let value = match node.kind() {
            "expression_statement" if is_value => self.part(node, 0)?,
            "switch_expression" if is_value => node,
            "expression_statement" | "block" | "throw_statement" => return self.statement(node),
            _ => {
                return Err(Unreadable::invalid(self.range(node), "after `->`, this statement needs braces around it"));
            }
        };
        Ok(Stmt { kind: StmtKind::Yield(self.expression(value)?), range: self.range(node) })
    }

    fn add_case(&mut self, label: Node<'_>, cases: &mut Vec<Case<'t>>) -> Read<()> {
        let mut case = Case::default();
        for part in label.parts() {
            match part.kind() {
                "pattern" => case.pattern = Some(self.pattern(self.part(part, 0)?)?),
                "guard" => case.guard = Some(self.expression(self.part(part, 0)?)?),
                "identifier" if self.word(part).text == "default" => {}
                _ => case.constants.push(self.expression(part)?),
            }
        }
        cases.push(case);
        Ok(())
    }

    pub(super) fn pattern(&mut self, node: Node<'_>) -> Read<Pattern<'t>> {
        if node.kind() != "record_pattern" {
            return self.variable(node).map(Pattern::Type);
        }
        self.enter(node)?;
        let (record, parts) = (self.type_ref(self.part(node, 0)?)?, self.each(self.part(node, 1)?, Self::pattern)?);
        self.leave();
        Ok(Pattern::Record(record, parts, self.range(node)))
    }
}
