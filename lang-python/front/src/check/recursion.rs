//! Finds functions that name themselves, directly or through others, or that call an argument which leads back to
//! them. Recursion that does not show in the text halts the run.

use stelp_core::List;

use super::Notes;
use super::variables::{Slot, Variables};
use crate::ast::{
    Argument, ArgumentKind, Expr, ExprKind, Link, LinkKind, Parameter, ParameterKind, Span, Stmt, StmtKind, Target,
    TargetKind, Variable,
};
use crate::scopes::{ScopeId, ScopeKind};
use crate::visit::{self, Visitor};
use crate::vocabulary::Construct;

struct Graph<'a> {
    variables: &'a Variables<'a>,
    /// For each variable that holds a function, the variables that its body names, and where. Then, for each one that
    /// is a parameter, what is passed for it: see [`Graph::passed`].
    edges: Vec<Vec<(Slot, Span)>>,
    /// The variable that each function's scope is bound to.
    owners: Vec<Option<Slot>>,
    /// The parameters of each variable that holds a function.
    parameters: Vec<&'a [Parameter]>,
    /// For each variable that is a parameter, its function.
    takers: Vec<Option<Slot>>,
    /// Each call of a variable.
    calls: Vec<(Slot, &'a [Argument])>,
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
    let mut graph = Graph {
        variables,
        edges: vec![Vec::new(); 2 * variables.count()],
        owners: vec![None; variables.module.scopes.scopes().len()],
        parameters: vec![&[]; variables.count()],
        takers: vec![None; variables.count()],
        calls: Vec::new(),
        function: None,
        class: None,
    };
    graph.block(&variables.module.body);
    graph.pass_arguments(notes);
    // A depth-first search; every cycle has an edge back to the current path.
    let mut marks = vec![Mark::New; graph.edges.len()];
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

impl<'a> Graph<'a> {
    /// The node of what is passed for a parameter. Only a call of the parameter leads there, and no other mention.
    fn passed(&self, parameter: Slot) -> Slot {
        self.variables.count() + parameter
    }

    fn define(&mut self, variable: Variable, scope: ScopeId, parameters: &'a [Parameter]) {
        let slot = self.variables.slot(variable);
        (self.owners[scope.index()], self.parameters[slot]) = (Some(slot), parameters);
        for parameter in parameters {
            self.takers[self.variables.slot(parameter.variable)] = Some(slot);
        }
    }

    fn pass_arguments(&mut self, notes: &mut Notes<'_, '_>) {
        let (variables, scopes) = (self.variables, &self.variables.module.scopes);
        for (callee, arguments) in std::mem::take(&mut self.calls) {
            for (position, Argument { kind, value }) in arguments.iter().enumerate() {
                let ExprKind::Name(argument) = value.kind else { continue };
                let parameters = self.parameters[callee];
                let parameter = match kind {
                    ArgumentKind::Positional => {
                        parameters.get(position).filter(|it| it.kind <= ParameterKind::Positional)
                    }
                    ArgumentKind::Keyword(keyword) => {
                        let is_named = |it: &&Parameter| scopes[it.variable.symbol].name == keyword.name;
                        parameters.iter().take_while(|_| notes.proceed()).find(is_named)
                    }
                    ArgumentKind::Starred | ArgumentKind::DoubleStarred => None,
                };
                if let Some(parameter) = parameter {
                    let (from, to) = (self.passed(variables.slot(parameter.variable)), variables.slot(argument));
                    let handed_on = self.passed(to);
                    self.edges[from].extend([(to, argument.span), (handed_on, argument.span)]);
                }
            }
        }
    }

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

impl<'a> Visitor<'a> for Graph<'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            StmtKind::FunctionDef(function) => self.define(function.target, function.scope, &function.parameters),
            StmtKind::Assign { targets, value: Expr { kind: ExprKind::Lambda(lambda), .. } } => {
                if let Some(Target { kind: TargetKind::Name(variable), .. }) = targets.first() {
                    self.define(*variable, lambda.scope, &lambda.parameters);
                }
            }
            _ => {}
        }
        visit::walk_stmt(self, stmt);
    }

    fn expr(&mut self, expr: &'a Expr) {
        if let ExprKind::Chain { base, links } = &expr.kind
            && let (ExprKind::Name(callee), Some(Link { kind: LinkKind::Call(arguments), .. })) =
                (&base.kind, links.first())
        {
            let slot = self.variables.slot(*callee);
            // An inner function, such as a decorator's wrapper, is made anew for each argument.
            if self.takers[slot] == self.function {
                self.edge(self.passed(slot), callee.span);
            }
            self.calls.push((slot, arguments));
        }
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
