//! Answers each line of standard input, a source as a JSON string, with its tree or its error as a line of JSON.
//!
//! The tree has the form that `differential/reference.py` gives to CPython's, so that the two can be compared.

mod expression;
mod statement;

use std::io::{BufRead, Write};

use serde_json::{Value, json};
use stelp_python_front::ast::{Expr, ExprKind, Ident, Module, Span, Variable};
use stelp_python_front::scopes::{Access, Scopes};
use stelp_python_front::visit::{Visitor, walk_expr};
use stelp_python_front::{Mode, parse};

struct Dump<'a>(&'a Module);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut out = std::io::stdout().lock();
    for line in std::io::stdin().lock().lines() {
        let source: String = serde_json::from_str(&line?)?;
        let answer = match parse(&source, Mode::Module, &|| false) {
            Ok(module) => {
                let mut reads = Reads(&module.scopes, Vec::new());
                reads.block(&module.body);
                json!({"tree": Dump(&module).block(&module.body), "reads": reads.1})
            }
            Err(error) => {
                json!({"error": error.message, "kind": format!("{:?}", error.kind), "offset": error.span.start})
            }
        };
        out.write_all(format!("{answer}\n").as_bytes())?;
    }
    Ok(())
}

fn list<T>(items: impl IntoIterator<Item = T>, dump: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(dump).collect()
}

fn word(variant: impl std::fmt::Debug) -> Value {
    format!("{variant:?}").into()
}

fn spanned(node: Value, span: Span) -> Value {
    json!([span.start, span.end, node])
}

impl Dump<'_> {
    fn ident(&self, ident: Ident) -> Value {
        self.0.names[ident.name].into()
    }

    fn variable(&self, variable: Variable) -> Value {
        self.0.names[self.0.scopes[variable.symbol].name].into()
    }
}

/// The offset of each name that is read, and where its variable lives.
struct Reads<'a>(&'a Scopes, Vec<Value>);

impl Visitor<'_> for Reads<'_> {
    fn expr(&mut self, expr: &Expr) {
        if let ExprKind::Name(variable) = expr.kind {
            let place = match self.0.access(variable.symbol) {
                Access::Local(_) | Access::Cell(_) => "local",
                Access::Free(_) => "free",
                Access::Global => "global",
                Access::Class { fallback: None } | Access::EnclosingClass { fallback: None, .. } => "class",
                Access::Class { .. } | Access::EnclosingClass { .. } => "class or free",
            };
            self.1.push(json!([variable.span.start, place]));
        }
        walk_expr(self, expr);
    }
}
