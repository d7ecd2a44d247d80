//! Facts about names: builtins, attributes, imports, tools, and names that nothing defines.

use stelp_core::{Candidates, Fact, List, Rule};

use super::variables::{Given, Variables};
use super::{Backend, Notes, tool_call};
use crate::ast::{
    Argument, ArgumentKind, Constant, Expr, ExprKind, Ident, Link, LinkKind, Pattern, PatternKind, Span, Stmt,
    StmtKind, Target, TargetKind, Try, Variable,
};
use crate::scopes::{ScopeId, ScopeKind};
use crate::visit::{self, Visitor};
use crate::vocabulary::{Members, is_builtin};

/// How many of the program's own names are tried as what an unknown one may have meant.
const MAX_CANDIDATES: usize = 1000;

pub(super) struct Uses<'u, 'n, 'p> {
    pub variables: &'u Variables<'u>,
    pub backend: Option<&'u dyn Backend>,
    pub notes: &'u mut Notes<'n, 'p>,
    /// In an annotation that is never evaluated, so that nothing in it needs to exist.
    pub unevaluated: bool,
    scope: ScopeId,
    /// In a `try` that catches `NameError` by name, or in the argument of `eval` or `exec`.
    expects_unknown: bool,
    /// The program can define globals that the text does not show.
    is_open: bool,
    /// By name, the builtins that have passed.
    passed: Vec<bool>,
}

pub(super) fn describe(
    variables: &Variables<'_>,
    backend: Option<&dyn Backend>,
    is_evaluated: bool,
    notes: &mut Notes<'_, '_>,
) {
    let module = variables.module;
    let defines_globals = |name: &str| module.names.find(name).is_some() && notes.judge().allows(List::Builtins, name);
    let is_open = defines_globals("exec") || defines_globals("globals");
    let passed = vec![false; module.names.count()];
    Uses {
        variables,
        backend,
        notes,
        unevaluated: false,
        scope: ScopeId::MODULE,
        expects_unknown: is_evaluated,
        is_open,
        passed,
    }
    .block(&module.body);
}

impl<'a> Visitor<'a> for Uses<'_, '_, '_> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        match &stmt.kind {
            _ if !self.notes.proceed() => {}
            StmtKind::Import(imports) => imports.iter().for_each(|import| self.import(import.module)),
            StmtKind::ImportFrom(import) => self.import_from(import),
            StmtKind::Try(attempt) => self.attempt(attempt),
            StmtKind::AugAssign { target, .. } => {
                if let TargetKind::Name(variable) = target.kind {
                    self.read(variable, &[]);
                }
                visit::walk_stmt(self, stmt);
            }
            StmtKind::AnnAssign(assign) if self.variables.module.scopes[self.scope].kind == ScopeKind::Function => {
                assign.value.iter().for_each(|value| self.expr(value));
                self.target(&assign.target);
                self.unevaluated_if(true, &assign.annotation);
            }
            _ => visit::walk_stmt(self, stmt),
        }
    }

    fn scope(&mut self, scope: ScopeId, inside: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.scope, scope);
        inside(self);
        self.scope = outer;
    }

    fn annotation(&mut self, annotation: &'a Expr) {
        self.unevaluated_if(self.variables.module.future_annotations, annotation);
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(variable) => self.read(*variable, &[]),
            ExprKind::Chain { base, links } => self.chain(base, links),
            _ => visit::walk_expr(self, expr),
        }
    }

    fn target(&mut self, target: &'a Target) {
        if let TargetKind::Attribute { object, name } = &target.kind {
            self.attribute(*name);
            if let ExprKind::Name(variable) = object.kind {
                self.module_members(variable, &[Link { kind: LinkKind::Attribute(*name), span: target.span }]);
            }
        }
        visit::walk_target(self, target);
    }

    fn pattern(&mut self, pattern: &'a Pattern) {
        if let PatternKind::Class { keywords, .. } = &pattern.kind {
            keywords.iter().for_each(|(name, _)| self.attribute(*name));
        }
        visit::walk_pattern(self, pattern);
    }
}

impl<'u> Uses<'u, '_, '_> {
    pub(super) fn text(&self, ident: Ident) -> &'u str {
        &self.variables.module.names[ident.name]
    }

    fn unevaluated_if(&mut self, unevaluated: bool, annotation: &Expr) {
        let outer = std::mem::replace(&mut self.unevaluated, unevaluated);
        self.expr(annotation);
        self.unevaluated = outer;
    }

    fn attempt(&mut self, attempt: &Try) {
        let is_name_error =
            |class: &Expr| matches!(class.kind, ExprKind::Name(name) if self.variables.text(name) == "NameError");
        let catches = |class: &Expr| match &class.kind {
            ExprKind::Tuple(classes) => classes.iter().any(is_name_error),
            _ => is_name_error(class),
        };
        let outer = self.expects_unknown;
        self.expects_unknown |= attempt.handlers.iter().any(|handler| handler.class.as_ref().is_some_and(catches));
        self.block(&attempt.body);
        self.expects_unknown = outer;
        visit::walk_try_clauses(self, attempt);
    }

    pub(super) fn attribute(&mut self, name: Ident) {
        self.notes.uses(name.span, List::Attributes, self.text(name));
    }

    fn chain(&mut self, base: &Expr, links: &[Link]) {
        match base.kind {
            ExprKind::Name(variable) => self.read(variable, links),
            _ => self.expr(base),
        }
        for link in links {
            match &link.kind {
                LinkKind::Attribute(name) => self.attribute(*name),
                other => visit::walk_link(self, other),
            }
        }
    }

    /// A variable is read, and then `links` are applied to it.
    fn read(&mut self, variable: Variable, links: &[Link]) {
        self.module_members(variable, links);
        let Some(global) = self.variables.unshadowed(variable) else { return };
        let name = self.variables.text(variable);
        let call = match links.first() {
            Some(Link { kind: LinkKind::Call(arguments), span }) => Some((arguments.as_slice(), *span)),
            _ => None,
        };
        match (global.given, call) {
            (Given::Tool, Some((arguments, span))) if global.bound_after.is_none() => {
                let arguments = &tool_call::literals(arguments, &self.variables.module.names);
                self.notes.note(span, Fact::ToolCall { tool: name, arguments });
            }
            (Given::Tool | Given::Input, _) => {}
            _ if self.star_member(variable, links) => {}
            _ if self.builtin(variable) => {
                if let ("getattr" | "setattr" | "delattr" | "hasattr", Some((arguments, _))) = (name, call) {
                    self.literal_attribute(arguments);
                }
            }
            _ if global.bound_after.is_some() || self.variables.facts(variable).bound_after.is_some() => {}
            _ => self.unknown(variable, links),
        }
    }

    /// Says whether the name is a builtin's.
    fn builtin(&mut self, variable: Variable) -> bool {
        let name = self.variables.module.scopes[variable.symbol].name;
        if self.passed[name.index()] {
            return true;
        }
        let text = self.variables.text(variable);
        let found = is_builtin(text);
        self.passed[name.index()] = found && self.builtin_named(text, variable.span) && !self.unevaluated;
        found
    }

    /// Says whether it passes.
    pub(super) fn builtin_named(&mut self, name: &str, span: Span) -> bool {
        self.notes.uses(span, List::Builtins, name)
            && (self.backend.is_none_or(|backend| backend.has_member("builtins", name))
                || self.lacking(span, "the builtin", name))
    }

    fn literal_attribute(&mut self, arguments: &[Argument]) {
        if let [Argument { kind: ArgumentKind::Positional, .. }, Argument { kind: ArgumentKind::Positional, value }, ..] =
            arguments
            && let ExprKind::Constant(Constant::Str(name)) = &value.kind
        {
            self.notes.uses(value.span, List::Attributes, name);
        }
    }

    /// What to write in place of an unknown name, if the slip is a common one.
    fn remedy(&self, name: &str, links: &[Link]) -> Option<String> {
        let judge = self.notes.judge();
        match links.first().map(|link| &link.kind) {
            _ if Members::of(name).is_some()
                && judge.allows(List::Imports, name)
                && judge.allows(List::Syntax, "import") =>
            {
                Some(format!("add `import {name}` first"))
            }
            Some(LinkKind::Attribute(tool)) if judge.policy().tools.get(self.text(*tool)).is_some() => {
                Some(format!("call the tool `{}` by its name alone", self.text(*tool)))
            }
            _ => (name == "null").then(|| "write `None`".to_owned()),
        }
    }

    fn unknown(&mut self, variable: Variable, links: &[Link]) {
        let (variables, judge) = (self.variables, self.notes.judge());
        let (scopes, names) = (&variables.module.scopes, &variables.module.names);
        let (name, scope) = (variables.text(variable), self.scope);
        let is_implicit = match name {
            "__name__" | "__doc__" | "__debug__" | "__annotations__" => true,
            "__module__" | "__qualname__" | "__type_params__" => scopes[scope].kind == ScopeKind::Class,
            _ => false,
        };
        if is_implicit || self.unevaluated || self.expects_unknown || self.is_open {
            return;
        }
        if let Some(help) = &self.remedy(name, links) {
            let message = &format!("unknown name `{name}`");
            self.notes.note(variable.span, Fact::Found { rule: Rule::UnknownName, subject: name, message, help });
            return;
        }
        let candidates = || {
            let locals = scopes.outward(scope).flat_map(|outer| &scopes[outer].locals).map(|&local| &scopes[local]);
            let globals = scopes.symbols().iter().filter(|symbol| symbol.is_bound && symbol.scope == ScopeId::MODULE);
            let own = locals
                .chain(globals)
                .map(|symbol| &names[symbol.name])
                .chain(variables.inputs.iter().copied())
                .take(MAX_CANDIDATES);
            own.map(str::to_owned).chain(judge.allowed_names(List::Builtins)).collect()
        };
        self.notes.note(variable.span, Fact::UnknownName { kind: "name", name, candidates: Candidates(&candidates) });
    }
}
