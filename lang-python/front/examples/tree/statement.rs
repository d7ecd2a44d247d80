//! Statements as JSON.

use serde_json::{Value, json};
use stelp_python_front::ast::{ClassDef, FunctionDef, Stmt, StmtKind, Try, TypeParams};

use crate::{Dump, list, word};

impl Dump<'_> {
    pub fn block(&self, body: &[Stmt]) -> Value {
        list(body, |stmt| self.stmt(stmt))
    }

    fn stmt(&self, stmt: &Stmt) -> Value {
        match &stmt.kind {
            StmtKind::Expr(value) => json!(["Expr", self.expr(value)]),
            StmtKind::Assign { targets, value } => {
                json!(["Assign", list(targets, |each| self.target(each)), self.expr(value)])
            }
            StmtKind::AugAssign { target, op, value } => {
                json!(["AugAssign", self.target(target), word(op), self.expr(value)])
            }
            StmtKind::AnnAssign(assign) => {
                let (target, annotation) = (self.target(&assign.target), self.annotations([&assign.annotation]));
                json!(["AnnAssign", target, annotation, self.exprs(&assign.value), assign.simple])
            }
            StmtKind::Delete(targets) => json!(["Delete", list(targets, |each| self.target(each))]),
            kind @ (StmtKind::Pass | StmtKind::Break | StmtKind::Continue) => word(kind),
            StmtKind::Return(value) => json!(["Return", self.exprs(value)]),
            StmtKind::Raise { exception, cause } => {
                json!(["Raise", self.exprs(exception.iter().chain(cause.as_deref()))])
            }
            StmtKind::Assert { test, message } => {
                json!(["Assert", self.exprs([test].into_iter().chain(message.as_deref()))])
            }
            StmtKind::Global(names) => json!(["Global", list(names, |name| self.ident(*name))]),
            StmtKind::Nonlocal(names) => json!(["Nonlocal", list(names, |name| self.ident(*name))]),
            StmtKind::Import(imports) => {
                json!([
                    "Import",
                    list(imports, |each| json!([self.ident(each.module), self.variable(each.target), each.aliased]))
                ])
            }
            StmtKind::ImportFrom(import) => {
                let members = list(&import.members, |each| {
                    json!([self.ident(each.name), self.variable(each.target), each.aliased])
                });
                json!(["ImportFrom", import.level, self.ident(import.module), members])
            }
            StmtKind::If { branches, orelse } => {
                let mut rest = self.block(orelse);
                for branch in branches.iter().rev() {
                    rest =
                        vec![Value::from(vec!["If".into(), self.expr(&branch.test), self.block(&branch.body), rest])]
                            .into();
                }
                rest[0].take()
            }
            StmtKind::While(repeat) => {
                json!(["While", self.expr(&repeat.test), self.block(&repeat.body), self.block(&repeat.orelse)])
            }
            StmtKind::For(each) => {
                let (target, iterable) = (self.target(&each.target), self.expr(&each.iterable));
                json!(["For", each.is_async, target, iterable, self.block(&each.body), self.block(&each.orelse)])
            }
            StmtKind::With { is_async, items, body } => {
                let items =
                    list(items, |item| json!([self.expr(&item.context), list(&item.target, |each| self.target(each))]));
                json!(["With", is_async, items, self.block(body)])
            }
            StmtKind::Try(attempt) => self.attempt(attempt),
            StmtKind::Match { subject, cases } => {
                let cases = list(cases, |case| {
                    json!([self.pattern(&case.pattern), self.exprs(&case.guard), self.block(&case.body)])
                });
                json!(["Match", self.expr(subject), cases])
            }
            StmtKind::FunctionDef(function) => self.function(function),
            StmtKind::ClassDef(class) => self.class(class),
            StmtKind::TypeAlias(alias) => {
                json!([
                    "TypeAlias",
                    self.variable(alias.target),
                    self.type_params(&alias.type_params),
                    self.expr(&alias.value.value)
                ])
            }
        }
    }

    fn attempt(&self, Try { body, handlers, is_star, orelse, finally }: &Try) -> Value {
        let handlers = list(handlers, |handler| {
            json!([self.exprs(&handler.class), handler.name.map(|name| self.variable(name)), self.block(&handler.body)])
        });
        json!(["Try", is_star, self.block(body), handlers, self.block(orelse), self.block(finally)])
    }

    fn function(&self, function: &FunctionDef) -> Value {
        let FunctionDef { name, target, is_async, decorators, type_params, parameters, returns, body, .. } = function;
        let head = [self.ident(*name), self.variable(*target), self.exprs(decorators), self.type_params(type_params)];
        json!(["Function", head, is_async, self.parameters(parameters), self.annotations(returns), self.block(body)])
    }

    fn class(&self, ClassDef { name, target, decorators, type_params, arguments, body, .. }: &ClassDef) -> Value {
        let head = [self.ident(*name), self.variable(*target), self.exprs(decorators), self.type_params(type_params)];
        json!(["Class", head, self.arguments(arguments), self.block(body)])
    }

    fn type_params(&self, params: &Option<TypeParams>) -> Value {
        list(params.iter().flat_map(|params| &params.params), |param| {
            json!([
                word(param.kind),
                self.variable(param.target),
                self.exprs(param.bound.iter().map(|bound| &bound.value))
            ])
        })
    }
}
