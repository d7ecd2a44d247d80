//! Records what each scope binds, reads and declares, and refuses what is out of place: `return` outside a function,
//! a late `global`, `await` in a plain `def`. It also holds the tree to its nesting limit.

use super::{Role, ScopeId, ScopeKind, Scopes, SymbolId};
use crate::ast::{
    AnnAssign, Comprehension, Constant, Expr, ExprKind, ForClause, Ident, ImportFrom, Module, Pattern, Span, Stmt,
    StmtKind, Target, TargetKind, Try, Variable,
};
use crate::error::{Parsed, invalid, too_deep};
use crate::names::Names;
use crate::stop::Stop;
use crate::visit::{self, Binding, Visitor};
use crate::{MAX_NESTING, Mode};

const FUTURE_FEATURES: [&str; 9] = [
    "absolute_import",
    "annotations",
    "division",
    "generator_stop",
    "generators",
    "nested_scopes",
    "print_function",
    "unicode_literals",
    "with_statement",
];

const ASYNC_COMPREHENSION: &str = "asynchronous comprehension outside of an asynchronous function";
const LEAVES_EXCEPT_STAR: &str = "'break', 'continue' and 'return' cannot appear in an except* block";

/// What lies around the current node within its scope.
#[derive(Clone, Copy)]
struct Context {
    scope: ScopeId,
    in_loop: bool,
    /// In an `except*` block, and in no loop within it.
    directly_in_except_star: bool,
    in_except_star: bool,
    in_iteration_target: bool,
    /// In an annotation that is kept as text.
    in_postponed_annotation: bool,
    /// The first `return` with a value so far.
    returns_value: Option<Span>,
}

struct Binder<'a> {
    scopes: &'a mut Scopes,
    names: &'a Names,
    mode: Mode,
    stop: Stop<'a>,
    context: Context,
    depth: usize,
    /// In the iterable of a comprehension, however many scopes further in.
    in_iterable: bool,
    in_delete: bool,
    /// The latest annotation that is never evaluated, so that CPython compiles no code for it.
    unevaluated: Span,
    /// Where the `__future__` imports at the top of the module end.
    future_end: u32,
    future_annotations: bool,
    /// The first error; after it, nothing more is visited.
    outcome: Parsed<()>,
}

impl Context {
    fn of(scope: ScopeId) -> Context {
        Context {
            scope,
            in_loop: false,
            directly_in_except_star: false,
            in_except_star: false,
            in_iteration_target: false,
            in_postponed_annotation: false,
            returns_value: None,
        }
    }
}

pub(super) fn bind(module: &mut Module, mode: Mode, stop: Stop) -> Parsed<()> {
    let Module { body, names, scopes, future_annotations } = module;
    let is_docstring =
        |first: &Stmt| matches!(first.kind, StmtKind::Expr(Expr { kind: ExprKind::Constant(Constant::Str(_)), .. }));
    let preamble = body.iter().skip(usize::from(body.first().is_some_and(is_docstring)));
    let futures =
        preamble.take_while(|stmt| matches!(&stmt.kind, StmtKind::ImportFrom(from) if is_future(from, names)));
    let mut binder = Binder {
        scopes,
        names,
        mode,
        stop,
        context: Context::of(ScopeId::MODULE),
        depth: 0,
        in_iterable: false,
        in_delete: false,
        unevaluated: Span::default(),
        future_end: futures.last().map_or(0, |last| last.span.end),
        future_annotations: false,
        outcome: Ok(()),
    };
    binder.block(body);
    *future_annotations = binder.future_annotations;
    binder.outcome
}

fn is_future(import: &ImportFrom, names: &Names) -> bool {
    import.level == 0 && &names[import.module.name] == "__future__"
}

impl<'a> Visitor<'a> for Binder<'_> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        self.nested(stmt.span, |this| this.statement(stmt));
    }

    fn expr(&mut self, expr: &'a Expr) {
        self.nested(expr.span, |this| this.expression(expr));
    }

    fn annotation(&mut self, annotation: &'a Expr) {
        if self.future_annotations {
            (self.context.in_postponed_annotation, self.unevaluated) = (true, annotation.span);
        }
        self.expr(annotation);
        self.context.in_postponed_annotation = false;
    }

    fn target(&mut self, target: &'a Target) {
        self.nested(target.span, |this| visit::walk_target(this, target));
    }

    fn pattern(&mut self, pattern: &'a Pattern) {
        self.nested(pattern.span, |this| visit::walk_pattern(this, pattern));
    }

    fn bind(&mut self, variable: Variable, how: Binding) {
        let outcome = self.bind_variable(variable, how);
        self.record(outcome);
    }

    fn scope(&mut self, scope: ScopeId, inside: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.context, Context::of(scope));
        inside(self);
        if let (Some(at), true) =
            (self.context.returns_value, self.scopes[scope].is_generator && self.scopes[scope].is_coroutine)
        {
            self.fail(at, "'return' with value in async generator");
        }
        self.context = outer;
    }
}

impl Binder<'_> {
    fn record(&mut self, outcome: Parsed<()>) {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
    }

    fn fail(&mut self, span: Span, message: impl Into<String>) {
        self.record(invalid(span, message));
    }

    fn nested(&mut self, span: Span, inside: impl FnOnce(&mut Self)) {
        self.depth += 1;
        let outcome = if self.depth > MAX_NESTING { too_deep(span) } else { self.stop.step() };
        self.record(outcome);
        if self.outcome.is_ok() {
            inside(self);
        }
        self.depth -= 1;
    }

    fn kind(&self) -> ScopeKind {
        self.scopes[self.context.scope].kind
    }

    fn name(&self, symbol: SymbolId) -> &str {
        &self.names[self.scopes[symbol].name]
    }

    fn statement(&mut self, stmt: &Stmt) {
        self.in_delete = matches!(stmt.kind, StmtKind::Delete(_));
        let outcome = self.check_statement(stmt);
        self.record(outcome);
        match &stmt.kind {
            StmtKind::While(repeat) => {
                self.expr(&repeat.test);
                self.loop_blocks(&repeat.body, &repeat.orelse);
            }
            StmtKind::For(each) => {
                self.target(&each.target);
                self.expr(&each.iterable);
                self.loop_blocks(&each.body, &each.orelse);
            }
            StmtKind::Try(attempt) if attempt.is_star => self.try_star(attempt),
            // `(x): int` neither binds nor reads `x`.
            StmtKind::AnnAssign(assign) if is_idle(assign) => self.annotation(&assign.annotation),
            _ => visit::walk_stmt(self, stmt),
        }
    }

    fn loop_blocks(&mut self, body: &[Stmt], orelse: &[Stmt]) {
        let outer = self.context;
        (self.context.in_loop, self.context.directly_in_except_star) = (true, false);
        self.block(body);
        self.context = Context { returns_value: self.context.returns_value, ..outer };
        self.block(orelse);
    }

    fn try_star(&mut self, attempt: &Try) {
        self.block(&attempt.body);
        let outer = self.context;
        (self.context.in_except_star, self.context.directly_in_except_star) = (true, true);
        for handler in &attempt.handlers {
            handler.class.iter().for_each(|class| self.expr(class));
            handler.name.iter().for_each(|&name| self.bind(name, Binding::Exception));
            self.block(&handler.body);
        }
        self.context = outer;
        self.block(&attempt.orelse);
        self.block(&attempt.finally);
    }

    fn check_statement(&mut self, stmt: &Stmt) -> Parsed<()> {
        let (span, context) = (stmt.span, self.context);
        match &stmt.kind {
            StmtKind::Break | StmtKind::Continue if context.directly_in_except_star => {
                invalid(span, LEAVES_EXCEPT_STAR)
            }
            StmtKind::Break if !context.in_loop => invalid(span, "'break' outside loop"),
            StmtKind::Continue if !context.in_loop => invalid(span, "'continue' not properly in loop"),
            StmtKind::Return(_) if self.kind() != ScopeKind::Function => invalid(span, "'return' outside function"),
            StmtKind::Return(_) if context.in_except_star => invalid(span, LEAVES_EXCEPT_STAR),
            StmtKind::Return(Some(_)) => {
                self.context.returns_value.get_or_insert(span);
                Ok(())
            }
            StmtKind::For(each) if each.is_async => self.suspend(span, "'async for' outside async function"),
            StmtKind::With { is_async: true, .. } => self.suspend(span, "'async with' outside async function"),
            StmtKind::Global(names) => names.iter().try_for_each(|&name| self.declare(name, "global")),
            StmtKind::Nonlocal(names) => names.iter().try_for_each(|&name| self.declare(name, "nonlocal")),
            StmtKind::ImportFrom(import) => self.import_from(import, span),
            StmtKind::AnnAssign(assign) => self.annotate(assign),
            StmtKind::FunctionDef(function) => {
                self.scopes.scope_mut(function.scope).is_coroutine = function.is_async;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn import_from(&mut self, import: &ImportFrom, span: Span) -> Parsed<()> {
        if import.members.is_empty() && self.kind() != ScopeKind::Module {
            return invalid(span, "import * only allowed at module level");
        }
        if !is_future(import, self.names) {
            return Ok(());
        }
        if span.end > self.future_end {
            return invalid(span, "from __future__ imports must occur at the beginning of the file");
        }
        if import.members.is_empty() {
            return invalid(span, "future feature * is not defined");
        }
        for member in &import.members {
            match &self.names[member.name.name] {
                "annotations" => self.future_annotations = true,
                "braces" => return invalid(member.name.span, "not a chance"),
                feature if FUTURE_FEATURES.contains(&feature) => {}
                feature => return invalid(member.name.span, format!("future feature {feature} is not defined")),
            }
        }
        Ok(())
    }

    fn annotate(&mut self, assign: &AnnAssign) -> Parsed<()> {
        let kind = self.kind();
        match kind {
            ScopeKind::Function => self.unevaluated = assign.annotation.span,
            _ => self.scopes.scope_mut(self.context.scope).has_annotations = true,
        }
        let (TargetKind::Name(variable), true) = (&assign.target.kind, assign.simple) else { return Ok(()) };
        let symbol = self.scopes.symbol_mut(variable.symbol);
        let declared = match symbol.nonlocal_at {
            Some(_) => "nonlocal",
            None if symbol.is_declared_global && kind != ScopeKind::Module => "global",
            None => {
                if symbol.role != Role::Parameter {
                    symbol.role = Role::Annotated;
                }
                return Ok(());
            }
        };
        invalid(variable.span, format!("annotated name '{}' can't be {declared}", self.name(variable.symbol)))
    }

    fn declare(&mut self, ident: Ident, keyword: &str) -> Parsed<()> {
        let is_global = keyword == "global";
        if !is_global && self.kind() == ScopeKind::Module {
            return invalid(ident.span, "nonlocal declaration not allowed at module level");
        }
        let (id, name) = (self.scopes.symbol(self.context.scope, ident.name), &self.names[ident.name]);
        let symbol = self.scopes.symbol_mut(id);
        let message = match symbol.role {
            Role::Parameter => format!("name '{name}' is parameter and {keyword}"),
            _ if symbol.is_read => format!("name '{name}' is used prior to {keyword} declaration"),
            Role::Annotated => format!("annotated name '{name}' can't be {keyword}"),
            role if symbol.is_bound && role != Role::Imported => {
                format!("name '{name}' is assigned to before {keyword} declaration")
            }
            _ => {
                symbol.is_declared_global |= is_global;
                symbol.nonlocal_at = symbol.nonlocal_at.or((!is_global).then_some(ident.span));
                if !symbol.is_declared_global || symbol.nonlocal_at.is_none() {
                    return Ok(());
                }
                format!("name '{name}' is nonlocal and global")
            }
        };
        invalid(ident.span, message)
    }

    fn bind_variable(&mut self, variable: Variable, how: Binding) -> Parsed<()> {
        let (span, name) = (variable.span, &self.names[self.scopes[variable.symbol].name]);
        if name == "__debug__" {
            return invalid(span, "cannot assign to __debug__");
        }
        if how == Binding::Walrus && self.context.in_iteration_target {
            return invalid(span, rebinds_in_loop(name));
        }
        if how == Binding::Walrus && self.kind().is_comprehension() {
            return self.bind_outside_comprehension(variable);
        }
        let symbol = self.scopes.symbol_mut(variable.symbol);
        symbol.role = match (how, symbol.role) {
            (Binding::Parameter, Role::Parameter) => {
                return invalid(span, format!("duplicate argument '{name}' in function definition"));
            }
            (Binding::TypeParameter, Role::TypeParameter) => {
                return invalid(span, format!("duplicate type parameter '{name}'"));
            }
            (Binding::Target, Role::Escaping) => return invalid(span, rebinds_in_loop(name)),
            (Binding::Parameter, _) => Role::Parameter,
            (Binding::TypeParameter, _) => Role::TypeParameter,
            (Binding::Target, _) if self.context.in_iteration_target => Role::Iteration,
            (Binding::Import, Role::Plain) if !symbol.is_bound => Role::Imported,
            (how, Role::Imported) if how != Binding::Import => Role::Plain,
            (_, role) => role,
        };
        symbol.is_bound = true;
        symbol.is_named_target |= how == Binding::Walrus;
        symbol.is_deleted |= how == Binding::Exception || (how == Binding::Target && self.in_delete);
        Ok(())
    }

    fn bind_outside_comprehension(&mut self, variable: Variable) -> Parsed<()> {
        let name = self.scopes[variable.symbol].name;
        let mut scope = self.context.scope;
        while self.scopes[scope].kind.is_comprehension() {
            if self.scopes.find(scope, name).is_some_and(|symbol| self.scopes[symbol].role == Role::Iteration) {
                let name = &self.names[name];
                let message = format!("assignment expression cannot rebind comprehension iteration variable '{name}'");
                return invalid(variable.span, message);
            }
            scope = self.scopes[scope].parent.unwrap_or(ScopeId::MODULE);
        }
        let place = match self.scopes[scope].kind {
            ScopeKind::Class => "in a class body",
            ScopeKind::TypeParams => "within the definition of a generic",
            ScopeKind::Lazy => "in a type alias or bound",
            _ => {
                self.scopes.symbol_mut(variable.symbol).role = Role::Escaping;
                let outer = self.scopes.symbol(scope, name);
                let outer = self.scopes.symbol_mut(outer);
                (outer.is_bound, outer.is_named_target) = (true, true);
                return Ok(());
            }
        };
        invalid(variable.span, format!("assignment expression within a comprehension cannot be used {place}"))
    }

    fn expression(&mut self, expr: &Expr) {
        let outcome = self.check_expression(expr);
        self.record(outcome);
        match &expr.kind {
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            _ => visit::walk_expr(self, expr),
        }
    }

    fn check_expression(&mut self, expr: &Expr) -> Parsed<()> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Name(variable) => {
                self.scopes.symbol_mut(variable.symbol).is_read |= !self.context.in_postponed_annotation;
                Ok(())
            }
            ExprKind::Named { .. } if self.in_iterable => {
                invalid(span, "assignment expression cannot be used in a comprehension iterable expression")
            }
            ExprKind::Named { .. } => self.outside_annotation(span, "named expression"),
            ExprKind::Await(_) => {
                self.outside_annotation(span, "await expression")?;
                self.suspend(
                    span,
                    match self.kind() {
                        ScopeKind::Module | ScopeKind::Class => "'await' outside function",
                        ScopeKind::Comprehension => ASYNC_COMPREHENSION,
                        _ => "'await' outside async function",
                    },
                )
            }
            ExprKind::Yield(_) => self.make_generator(span, false),
            ExprKind::YieldFrom(_) => self.make_generator(span, true),
            ExprKind::Lambda(_) | ExprKind::Comprehension(_)
                if self.scopes.visible_class(self.context.scope).is_some() =>
            {
                let what = if matches!(expr.kind, ExprKind::Lambda(_)) { "lambda" } else { "comprehension" };
                invalid(span, format!("Cannot use {what} in annotation scope within class scope"))
            }
            _ => Ok(()),
        }
    }

    fn outside_annotation(&self, span: Span, what: &str) -> Parsed<()> {
        let place = match self.kind() {
            _ if self.context.in_postponed_annotation => "an annotation",
            ScopeKind::TypeParams => "the definition of a generic",
            ScopeKind::Lazy => "a type alias or bound",
            _ => return Ok(()),
        };
        invalid(span, format!("{what} cannot be used within {place}"))
    }

    fn make_generator(&mut self, span: Span, delegates: bool) -> Parsed<()> {
        self.outside_annotation(span, "yield expression")?;
        let scope = self.scopes.scope_mut(self.context.scope);
        match scope.kind {
            ScopeKind::Function if delegates && scope.is_coroutine => {
                invalid(span, "'yield from' inside async function")
            }
            ScopeKind::Function | ScopeKind::Lambda => {
                scope.is_generator = true;
                Ok(())
            }
            ScopeKind::Comprehension => invalid(span, "'yield' inside comprehension"),
            ScopeKind::GeneratorExpression => invalid(span, "'yield' inside generator expression"),
            _ => invalid(span, "'yield' outside function"),
        }
    }

    /// The current frame awaits something, if it may.
    fn suspend(&mut self, span: Span, otherwise: &str) -> Parsed<()> {
        if self.unevaluated.range().contains(&span.range().start) {
            return Ok(());
        }
        let frame = self.scopes.scope_mut(self.scopes[self.context.scope].frame);
        frame.is_coroutine |= match frame.kind {
            ScopeKind::Module => self.mode == Mode::Module,
            kind => kind == ScopeKind::GeneratorExpression,
        };
        if frame.is_coroutine { Ok(()) } else { invalid(span, otherwise) }
    }

    fn comprehension(&mut self, comprehension: &Comprehension) {
        let depth = self.depth;
        let iterable = |this: &mut Self, clause: &ForClause| {
            let outer = std::mem::replace(&mut this.in_iterable, true);
            this.expr(&clause.iterable);
            this.in_iterable = outer;
        };
        let target = |this: &mut Self, clause: &ForClause| {
            if clause.is_async {
                let outcome = this.suspend(clause.target.span, ASYNC_COMPREHENSION);
                this.record(outcome);
            }
            // Each clause is a loop around the rest.
            this.depth += 1;
            this.context.in_iteration_target = true;
            this.target(&clause.target);
            this.context.in_iteration_target = false;
        };
        visit::walk_comprehension_with(self, comprehension, iterable, target);
        self.depth = depth;
    }
}

fn is_idle(assign: &AnnAssign) -> bool {
    !assign.simple && assign.value.is_none() && matches!(assign.target.kind, TargetKind::Name(_))
}

fn rebinds_in_loop(name: &str) -> String {
    format!("comprehension inner loop cannot rebind assignment expression target '{name}'")
}
