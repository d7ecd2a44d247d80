//! The dispatch over statements, and the simple ones: `if`, `raise`, `assert` and imports.

use stelp_python_front::ast::{Branch, Expr, ExprKind, Import, ImportFrom, Stmt, StmtKind};

use super::Generator;
use super::calls::Operand;
use crate::{ConstantId, Instr, Intrinsic, fold};

impl Generator<'_> {
    pub(super) fn block(&mut self, statements: &[Stmt]) {
        let (mark, outer) = (self.asm.top, self.asm.span);
        for statement in statements {
            if self.asm.flow.is_none() {
                break;
            }
            self.asm.span = statement.span;
            self.statement(statement);
            self.asm.top = mark;
        }
        self.asm.span = outer;
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Constant(_), .. })
            | StmtKind::Pass
            | StmtKind::Global(_)
            | StmtKind::Nonlocal(_) => {}
            StmtKind::Expr(expr) => _ = self.operand(expr),
            StmtKind::Assign { targets, value } => self.assignment(targets, value),
            StmtKind::AugAssign { target, op, value } => self.augmented_assignment(target, *op, value),
            StmtKind::AnnAssign(assignment) => self.annotated_assignment(assignment),
            StmtKind::Delete(targets) => self.delete_targets(targets),
            StmtKind::Break => self.leave_iteration(true),
            StmtKind::Continue => self.leave_iteration(false),
            StmtKind::Return(value) => self.return_value(value.as_ref()),
            StmtKind::Raise { exception, cause } => self.raise(exception.as_ref(), cause.as_deref()),
            StmtKind::Assert { test, message } => self.assertion(test, message.as_deref()),
            StmtKind::Import(imports) => self.import(imports),
            StmtKind::ImportFrom(import) => self.import_from(import),
            StmtKind::If { branches, orelse } => self.if_statement(branches, orelse),
            StmtKind::While(statement) => self.while_loop(statement),
            StmtKind::For(statement) => self.for_loop(statement),
            StmtKind::With { is_async, items, body } => self.with(*is_async, items, body),
            StmtKind::Try(statement) => self.try_statement(statement),
            StmtKind::Match { subject, cases } => self.match_statement(subject, cases),
            StmtKind::FunctionDef(definition) => self.function_definition(definition),
            StmtKind::ClassDef(definition) => self.class_definition(definition),
            StmtKind::TypeAlias(alias) => self.type_alias(alias),
        }
    }

    pub(super) fn docstring(&mut self, body: &[Stmt]) -> Option<ConstantId> {
        match &body.first()?.kind {
            StmtKind::Expr(first) if self.is_program() => Some(self.pool.text(fold::text(first)?)),
            _ => None,
        }
    }

    fn if_statement(&mut self, branches: &[Branch], orelse: &[Stmt]) {
        let done = self.asm.label();
        for (index, Branch { test, body }) in branches.iter().enumerate() {
            if self.known_truth(test) == Some(false) {
                continue;
            }
            if let Some(target) = self.lone_forward_jump(body) {
                self.branch(test, true, target);
                continue;
            }
            let next = self.asm.label();
            self.branch(test, false, next);
            self.block(body);
            if index + 1 < branches.len() || !orelse.is_empty() {
                self.asm.jump(done);
            }
            self.asm.bind(next);
        }
        self.block(orelse);
        self.asm.bind(done);
    }

    fn raise(&mut self, exception: Option<&Expr>, cause: Option<&Expr>) {
        let Some(exception) = exception else { return self.asm.emit(Instr::RaiseHandled) };
        let src = self.operand(exception);
        let cause = cause.map(|cause| self.operand(cause));
        self.asm.emit(Instr::Raise { src, has_cause: cause.is_some(), cause: cause.unwrap_or(src) });
    }

    fn assertion(&mut self, test: &Expr, message: Option<&Expr>) {
        let holds = self.asm.label();
        self.branch(test, true, holds);
        let src = match message {
            Some(message) => self.push_intrinsic_call(Intrinsic::AssertionError, &[Operand::Value(message)]),
            None => self.push_intrinsic(Intrinsic::AssertionError),
        };
        self.asm.emit(Instr::Raise { src, has_cause: false, cause: src });
        self.asm.bind(holds);
    }

    fn import(&mut self, imports: &[Import]) {
        let mark = self.asm.top;
        for import in imports {
            let (dst, module) = (self.destination(import.target), self.pool.text(self.ident(import.module)));
            self.asm.emit(Instr::Import { dst, leaf: import.aliased, module });
            self.store(import.target, dst);
            self.asm.top = mark;
        }
    }

    fn import_from(&mut self, import: &ImportFrom) {
        let name = ".".repeat(import.level as usize) + self.ident(import.module);
        if name == "__future__" && !self.is_program() {
            return;
        }
        let (module, name) = (self.asm.push(), self.pool.text(&name));
        self.asm.emit(Instr::Import { dst: module, leaf: true, module: name });
        if import.members.is_empty() {
            self.push_intrinsic_call(Intrinsic::ImportStar, &[Operand::Register(module)]);
        }
        for member in &import.members {
            let (dst, name) = (self.destination(member.target), self.pool.text(self.ident(member.name)));
            self.asm.emit(Instr::ImportFrom { dst, module, name });
            self.store(member.target, dst);
            self.asm.top = module + 1;
        }
    }
}
