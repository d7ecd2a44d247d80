//! Finds functions that name themselves, directly or through others. Recursion by way of a value that is passed
//! around does not show in the text, and is left to the limit on stack depth.

use stelp_core::List;

use super::Notes;
use super::variables::{Slot, Variables};
use crate::ast::{Expr, ExprKind, Link, LinkKind, Span, Stmt, StmtKind, Target, TargetKind};
use crate::scopes::{ScopeId, ScopeKind};
use crate::visit::{self, Visitor};
use crate::vocabulary::Construct;

struct Graph<'a> {
    variables: &'a Variables<'a>,
    /// For each variable that holds a function, the variables that its body names, and where.
    edges: Vec<Vec<(Slot, Span)>>,
    /// The variable that each function's scope is bound to.
    owners: Vec<Option<Slot>>,
    function: Option<Slot>,
    class: Option<ScopeId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    New,
    OnPath,
    Done,
}

pub(super) fn describe(variables: &Variables<'_>, notes: &mut Notes<'_, '_>) {
    if notes.judge().allows(List::Syntax, Construct::Recursion.name()) {
        return;
    }
    let (edges, owners) = (vec![Vec::new(); variables.count()], vec![None; variables.module.scopes.scopes().len()]);
    let mut graph = Graph { variables, edges, owners, function: None, class: None };
    graph.block(&variables.module.body);
    // A depth-first search; every cycle has an edge back to the current path.
    let mut marks = vec![Mark::New; variables.count()];
    let mut path: Vec<Slot> = Vec::new();
    for root in 0..variables.count() {
        path.push(root);
        while let Some(&slot) = path.last() {
            marks[slot] = Mark::OnPath;
            match graph.edges[slot].pop() {
                Some((next, _)) if marks[next] == Mark::New => path.push(next),
                Some((next, span)) if marks[next] == Mark::OnPath => _ = notes.construct(span, Construct::Recursion),
                Some(_) => {}
                None => {
                    marks[slot] = Mark::Done;
                    path.pop();
                }
            }
        }
    }
}

impl Graph<'_> {
    fn edge(&mut self, to: Slot, span: Span) {
        if let Some(from) = self.function {
            self.edges[from].push((to, span));
        }
    }

    /// The method that `self.name` or `cls.name` means.
    fn method(&self, base: &Expr, link: &Link) -> Option<Slot> {
        let (ExprKind::Name(receiver), LinkKind::Attribute(name)) = (&base.kind, &link.kind) else { return None };
        let symbol = self.variables.module.scopes.find(self.class?, name.name)?;
        matches!(self.variables.text(*receiver), "self" | "cls").then(|| self.variables.slot_of_owner(symbol))
    }
}

impl<'a> Visitor<'a> for Graph<'_> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::FunctionDef(function) => {
                self.owners[function.scope.index()] = Some(self.variables.slot(function.target))
            }
            StmtKind::Assign { targets, value: Expr { kind: ExprKind::Lambda(lambda), .. } } => {
                if let Some(Target { kind: TargetKind::Name(variable), .. }) = targets.first() {
                    self.owners[lambda.scope.index()] = Some(self.variables.slot(*variable));
                }
            }
            _ => {}
        }
        visit::walk_stmt(self, stmt);
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(variable) => self.edge(self.variables.slot(*variable), variable.span),
            // `f.calls` reads an attribute of the function, and does not run it.
            ExprKind::Chain { base, links }
                if matches!(
                    (&base.kind, links.first()),
                    (ExprKind::Name(_), Some(Link { kind: LinkKind::Attribute(_), .. }))
                ) =>
            {
                if let Some(method) = self.method(base, &links[0]) {
                    self.edge(method, links[0].span);
                }
                links.iter().for_each(|link| visit::walk_link(self, &link.kind));
            }
            _ => visit::walk_expr(self, expr),
        }
    }

    fn target(&mut self, target: &'a Target) {
        if !matches!(&target.kind, TargetKind::Attribute { object, .. } if matches!(object.kind, ExprKind::Name(_))) {
            visit::walk_target(self, target);
        }
    }

    fn scope(&mut self, scope: ScopeId, inside: impl FnOnce(&mut Self)) {
        let outer = (self.function, self.class);
        self.function = self.owners[scope.index()].or(self.function);
        if self.variables.module.scopes[scope].kind == ScopeKind::Class {
            self.class = Some(scope);
        }
        inside(self);
        (self.function, self.class) = outer;
    }
}
