//! Statements. A call and a turn of a loop each take a step, and a handler first makes sure that the run goes on.

use stelp_core::List;
use stelp_python_front::Construct;
use stelp_python_front::ast::{
    AnnAssign, ClassDef, Constant, Expr, ExprKind, For, FunctionDef, Import, ImportFrom, Span, Stmt, StmtKind,
    TargetKind, Try, TypeParamKind, TypeParams, WithItem,
};

use super::expressions::operator;
use super::{Level, Purpose, STEP, Writer};

/// Stops a run that has been halted from going into a handler or a `finally`.
const HANDLE: &str = "_stelp.handle()";

/// Divides a body into its docstring, if it has one, and the rest.
fn docstring(body: &[Stmt]) -> (&[Stmt], &[Stmt]) {
    let is_text =
        |stmt: &Stmt| matches!(stmt.kind, StmtKind::Expr(Expr { kind: ExprKind::Constant(Constant::Str(_)), .. }));
    body.split_at(usize::from(body.first().is_some_and(is_text)))
}

/// `if n < 2: return n`. A step would cost half as much as such a call does, which neither loops nor calls on.
fn is_base_case(stmt: &Stmt) -> bool {
    fn is_plain(expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Name(_) => true,
            ExprKind::Unary { operand, .. } => is_plain(operand),
            ExprKind::Bool { operands, .. } => operands.iter().all(is_plain),
            ExprKind::Compare { first, rest } => is_plain(first) && rest.iter().all(|(_, other)| is_plain(other)),
            _ => false,
        }
    }
    let StmtKind::If { branches, orelse } = &stmt.kind else { return false };
    let returns = |stmt: &Stmt| matches!(&stmt.kind, StmtKind::Return(value) if value.iter().all(is_plain));
    branches.iter().all(|branch| is_plain(&branch.test) && branch.body.iter().all(returns)) && orelse.is_empty()
}

impl Writer<'_, '_> {
    pub(super) fn program(&mut self, purpose: Purpose) {
        let body = &self.module.body[..];
        if purpose != Purpose::Program {
            return self.statements(body);
        }
        let (body, result) = match body.split_last() {
            Some((Stmt { kind: StmtKind::Expr(value), span }, before)) => (before, Some((value, *span))),
            _ => (body, None),
        };
        // These two have their meaning only at the very top.
        let (text, rest) = docstring(body);
        let is_future = |stmt: &&Stmt| matches!(&stmt.kind, StmtKind::ImportFrom(import) if self.is_future(import));
        let (top, rest) = body.split_at(text.len() + rest.iter().take_while(is_future).count());
        self.statements(top);
        let limits = &self.judge.policy().limits;
        self.line(&format!("_stelp.limit(steps={}, stack_depth={})", limits.steps, limits.stack_depth));
        if !self.judge.allows(List::Syntax, Construct::Recursion.name()) {
            self.line("_stelp.refuse_recursion()");
        }
        self.statements(rest);
        if let Some((value, span)) = result {
            self.line_from(span, |writer| writer.through("_stelp.result", value));
        }
    }

    fn statements(&mut self, body: &[Stmt]) {
        body.iter().for_each(|stmt| self.statement(stmt));
    }

    pub(super) fn block(&mut self, guard: Option<&str>, body: &[Stmt]) {
        self.depth += 1;
        guard.iter().for_each(|guard| self.line(guard));
        self.statements(body);
        self.depth -= 1;
    }

    fn clause(&mut self, header: &str, guard: Option<&str>, body: &[Stmt]) {
        if !body.is_empty() {
            self.line(header);
            self.block(guard, body);
        }
    }

    /// `keyword expression:`
    fn header(&mut self, span: Span, keyword: &str, expr: &Expr) {
        self.line_from(span, |writer| {
            writer.after(keyword, expr);
            writer.put(":");
        });
    }

    fn statement(&mut self, stmt: &Stmt) {
        let (start, span) = (self.here(), stmt.span);
        match &stmt.kind {
            StmtKind::Expr(value) => self.line_from(span, |writer| writer.after("", value)),
            StmtKind::Assign { targets, value } => self.line_from(span, |writer| {
                writer.separated(targets, " = ", Self::target);
                writer.after(" = ", value);
            }),
            StmtKind::AugAssign { target, op, value } => self.line_from(span, |writer| {
                writer.target(target);
                writer.after(&format!(" {}= ", operator(*op).0), value);
            }),
            StmtKind::AnnAssign(assign) => self.line_from(span, |writer| writer.annotated(assign)),
            StmtKind::Delete(targets) => self.line_from(span, |writer| {
                writer.put("del ");
                writer.separated(targets, ", ", Self::target);
            }),
            StmtKind::Pass => self.line_from(span, |writer| writer.put("pass")),
            StmtKind::Break => self.line_from(span, |writer| writer.put("break")),
            StmtKind::Continue => self.line_from(span, |writer| writer.put("continue")),
            StmtKind::Return(value) => self.simple(span, "return", value.as_ref(), ("", None)),
            StmtKind::Raise { exception, cause } => {
                self.simple(span, "raise", exception.as_ref(), (" from ", cause.as_deref()));
            }
            StmtKind::Assert { test, message } => self.simple(span, "assert", Some(test), (", ", message.as_deref())),
            StmtKind::Global(names) | StmtKind::Nonlocal(names) => self.line_from(span, |writer| {
                writer.put(if matches!(stmt.kind, StmtKind::Global(_)) { "global " } else { "nonlocal " });
                writer.separated(names, ", ", |writer, name| writer.ident(*name));
            }),
            StmtKind::Import(imports) => {
                imports.iter().for_each(|import| self.line_from(span, |writer| writer.import(import)));
            }
            StmtKind::ImportFrom(import) => self.import_from(span, import),
            StmtKind::If { branches, orelse } => {
                for (index, branch) in branches.iter().enumerate() {
                    self.header(branch.test.span, if index == 0 { "if " } else { "elif " }, &branch.test);
                    self.block(None, &branch.body);
                }
                self.clause("else:", None, orelse);
            }
            StmtKind::While(repeat) => {
                self.header(span, "while ", &repeat.test);
                self.block(Some(STEP), &repeat.body);
                self.clause("else:", None, &repeat.orelse);
            }
            StmtKind::For(each) => self.each(span, each),
            StmtKind::With { is_async, items, body } => {
                self.line_from(span, |writer| writer.with(*is_async, items));
                self.block(None, body);
            }
            StmtKind::Try(attempt) => self.attempt(attempt),
            StmtKind::Match { subject, cases } => {
                self.header(span, "match ", subject);
                self.depth += 1;
                cases.iter().for_each(|case| self.case(case));
                self.depth -= 1;
            }
            StmtKind::FunctionDef(function) => self.function(function),
            StmtKind::ClassDef(class) => self.class(class),
            StmtKind::TypeAlias(alias) => self.line_from(span, |writer| {
                writer.put("type ");
                writer.ident(alias.name);
                writer.type_parameters(alias.type_params.as_ref());
                writer.after(" = ", &alias.value.value);
            }),
        }
        self.mark(start, span);
    }

    fn simple(&mut self, span: Span, keyword: &str, first: Option<&Expr>, (joint, second): (&str, Option<&Expr>)) {
        self.line_from(span, |writer| {
            writer.put(keyword);
            first.iter().for_each(|first| writer.after(" ", first));
            second.iter().for_each(|second| writer.after(joint, second));
        });
    }

    fn annotated(&mut self, AnnAssign { target, annotation, value, simple }: &AnnAssign) {
        let bracketed = !simple && matches!(target.kind, TargetKind::Name(_));
        self.put(if bracketed { "(" } else { "" });
        self.target(target);
        self.annotation(if bracketed { "): " } else { ": " }, annotation);
        value.iter().for_each(|value| self.after(" = ", value));
    }

    fn import(&mut self, Import { module, target, aliased }: &Import) {
        let name = self.text_of(*module);
        self.variable(*target);
        self.put(if *aliased || !name.contains('.') { " = _stelp.module(" } else { " = _stelp.package(" });
        self.string(name);
        self.put(")");
    }

    fn is_future(&self, import: &ImportFrom) -> bool {
        import.level == 0 && self.text_of(import.module) == "__future__"
    }

    fn import_from(&mut self, span: Span, import: &ImportFrom) {
        let module = ".".repeat(import.level as usize) + self.text_of(import.module);
        if import.members.is_empty() {
            self.line_from(span, |writer| {
                writer.put("_stelp.everything(");
                writer.string(&module);
                writer.put(")");
            });
        }
        for member in &import.members {
            self.line_from(span, |writer| {
                if writer.is_future(import) {
                    writer.put("from __future__ import ");
                    writer.ident(member.name);
                    if member.aliased {
                        writer.put(" as ");
                        writer.variable(member.target);
                    }
                } else {
                    writer.variable(member.target);
                    writer.put(" = _stelp.member(");
                    writer
                        .separated(&[&*module, writer.text_of(member.name)], ", ", |writer, name| writer.string(name));
                    writer.put(")");
                }
            });
        }
    }

    fn each(&mut self, span: Span, For { is_async, target, iterable, body, orelse }: &For) {
        self.line_from(span, |writer| {
            writer.put(if *is_async { "async for " } else { "for " });
            writer.target(target);
            if *is_async {
                writer.after(" in ", iterable);
            } else {
                writer.counted(iterable);
            }
            writer.put(":");
        });
        self.block(is_async.then_some(STEP), body);
        self.clause("else:", None, orelse);
    }

    fn with(&mut self, is_async: bool, items: &[WithItem]) {
        self.put(if is_async { "async with " } else { "with " });
        self.separated(items, ", ", |writer, WithItem { context, target }| {
            // One pair of brackets would make it a list of items.
            if matches!(context.kind, ExprKind::Tuple(_)) {
                writer.through("", context);
            } else {
                writer.expr(context, Level::Test);
            }
            if let Some(target) = target {
                writer.put(" as ");
                writer.target(target);
            }
        });
        self.put(":");
    }

    fn attempt(&mut self, Try { body, handlers, is_star, orelse, finally }: &Try) {
        self.clause("try:", None, body);
        for handler in handlers {
            self.line_from(handler.span, |writer| {
                writer.put(if *is_star { "except*" } else { "except" });
                handler.class.iter().for_each(|class| writer.after(" ", class));
                if let Some(name) = handler.name {
                    writer.put(" as ");
                    writer.variable(name);
                }
                writer.put(":");
            });
            self.block(Some(HANDLE), &handler.body);
        }
        self.clause("else:", None, orelse);
        self.clause("finally:", Some(HANDLE), finally);
    }

    fn decorators(&mut self, decorators: &[Expr]) {
        decorators.iter().for_each(|decorator| self.line_from(decorator.span, |writer| writer.after("@", decorator)));
    }

    fn function(&mut self, function: &FunctionDef) {
        self.decorators(&function.decorators);
        self.line_from(function.name.span, |writer| {
            writer.put(if function.is_async { "async def " } else { "def " });
            writer.ident(function.name);
            writer.type_parameters(function.type_params.as_ref());
            writer.put("(");
            writer.parameters(&function.parameters);
            writer.put(")");
            function.returns.iter().for_each(|returns| writer.annotation(" -> ", returns));
            writer.put(":");
        });
        let (text, body) = docstring(&function.body);
        let (free, body) = function.body.split_at(text.len() + body.iter().take_while(|it| is_base_case(it)).count());
        self.block(None, free);
        self.block(Some(STEP), body);
    }

    fn class(&mut self, class: &ClassDef) {
        self.decorators(&class.decorators);
        self.line_from(class.name.span, |writer| {
            writer.put("class ");
            writer.ident(class.name);
            writer.type_parameters(class.type_params.as_ref());
            if !class.arguments.is_empty() {
                writer.arguments(&class.arguments);
            }
            writer.put(":");
        });
        self.block(None, &class.body);
    }

    fn type_parameters(&mut self, parameters: Option<&TypeParams>) {
        let Some(TypeParams { params, .. }) = parameters else { return };
        self.put("[");
        self.separated(params, ", ", |writer, parameter| {
            writer.put(match parameter.kind {
                TypeParamKind::TypeVar => "",
                TypeParamKind::TypeVarTuple => "*",
                TypeParamKind::ParamSpec => "**",
            });
            writer.ident(parameter.name);
            parameter.bound.iter().for_each(|bound| writer.after(": ", &bound.value));
        });
        self.put("]");
    }
}
