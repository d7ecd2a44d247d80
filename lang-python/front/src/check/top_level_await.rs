//! `await` outside a function is an extension of Python, for programs that have something to await.
//!
//! Without a tool, an input, an import or a definition nothing awaitable can exist, so CPython's error stands.

use stelp_core::{Fact, Rule};

use super::Notes;
use super::variables::Variables;
use crate::ast::{Expr, ExprKind, Span, Variable};
use crate::scopes::ScopeId;
use crate::visit::{self, Binding, Visitor};

#[derive(Default)]
struct Search {
    first_await: Option<Span>,
    has_source: bool,
}

/// Says whether the program is valid in this respect.
pub(super) fn describe(variables: &Variables<'_>, notes: &mut Notes<'_, '_>) -> bool {
    let is_given_something = !variables.inputs.is_empty() || notes.judge().policy().tools.iter().next().is_some();
    if !variables.module.scopes[ScopeId::MODULE].is_coroutine || is_given_something || !variables.stars.is_empty() {
        return true;
    }
    let mut search = Search::default();
    search.block(&variables.module.body);
    let Search { first_await: Some(span), has_source: false } = search else { return true };
    let (message, help) = ("'await' outside function", "remove it: nothing in this program can be awaited");
    notes.note(span, Fact::Found { rule: Rule::SyntaxError, subject: "", message, help })
}

impl Visitor<'_> for Search {
    fn expr(&mut self, expr: &Expr) {
        if let ExprKind::Await(_) = expr.kind {
            self.first_await.get_or_insert(expr.span);
        }
        visit::walk_expr(self, expr);
    }

    fn bind(&mut self, _variable: Variable, how: Binding) {
        self.has_source |= matches!(how, Binding::Import | Binding::Definition);
    }
}
