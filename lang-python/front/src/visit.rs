//! One walk over the tree, for every pass that reads it.
//!
//! A pass overrides the hooks that it cares about, and calls the matching `walk_` function to go on below. The walk
//! matches exhaustively, so a new kind of node cannot be overlooked. A value is visited before what it is assigned to.

use crate::ast::{
    Argument, ClassDef, Comprehension, Expr, ExprKind, FStringPart, ForClause, FunctionDef, Lazy, LinkKind, Parameter,
    Pattern, PatternKind, Stmt, StmtKind, Target, TargetKind, Try, TypeParams, Variable,
};
use crate::scopes::ScopeId;

/// How a variable gets its value. Assignments, loops, `with` and `del` come through [`Visitor::target`] first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Target,
    Walrus,
    Parameter,
    TypeParameter,
    Import,
    /// `def`, `class` or `type`.
    Definition,
    /// By a pattern.
    Capture,
    /// By an `except` clause.
    Exception,
}

pub trait Visitor<'a>: Sized {
    fn block(&mut self, body: &'a [Stmt]) {
        body.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        walk_stmt(self, stmt);
    }

    fn expr(&mut self, expr: &'a Expr) {
        walk_expr(self, expr);
    }

    fn annotation(&mut self, annotation: &'a Expr) {
        self.expr(annotation);
    }

    fn target(&mut self, target: &'a Target) {
        walk_target(self, target);
    }

    fn pattern(&mut self, pattern: &'a Pattern) {
        walk_pattern(self, pattern);
    }

    fn bind(&mut self, _variable: Variable, _how: Binding) {}

    /// `inside` visits what belongs to the scope.
    fn scope(&mut self, _scope: ScopeId, inside: impl FnOnce(&mut Self)) {
        inside(self);
    }
}

fn walk_all<'a>(visitor: &mut impl Visitor<'a>, exprs: impl IntoIterator<Item = &'a Expr>) {
    for expr in exprs {
        visitor.expr(expr);
    }
}

fn capture<'a>(visitor: &mut impl Visitor<'a>, name: Option<Variable>) {
    if let Some(name) = name {
        visitor.bind(name, Binding::Capture);
    }
}

pub fn walk_stmt<'a>(visitor: &mut impl Visitor<'a>, stmt: &'a Stmt) {
    match &stmt.kind {
        StmtKind::Expr(value) => visitor.expr(value),
        StmtKind::Assign { targets, value } => {
            visitor.expr(value);
            targets.iter().for_each(|target| visitor.target(target));
        }
        StmtKind::AugAssign { target, value, .. } => {
            visitor.expr(value);
            visitor.target(target);
        }
        StmtKind::AnnAssign(assign) => {
            walk_all(visitor, &assign.value);
            visitor.target(&assign.target);
            visitor.annotation(&assign.annotation);
        }
        StmtKind::Delete(targets) => targets.iter().for_each(|target| visitor.target(target)),
        StmtKind::Pass | StmtKind::Break | StmtKind::Continue | StmtKind::Global(_) | StmtKind::Nonlocal(_) => {}
        StmtKind::Return(value) => walk_all(visitor, value),
        StmtKind::Raise { exception, cause } => walk_all(visitor, exception.iter().chain(cause.as_deref())),
        StmtKind::Assert { test, message } => walk_all(visitor, [test].into_iter().chain(message.as_deref())),
        StmtKind::Import(imports) => imports.iter().for_each(|import| visitor.bind(import.target, Binding::Import)),
        StmtKind::ImportFrom(import) => {
            import.members.iter().for_each(|member| visitor.bind(member.target, Binding::Import));
        }
        StmtKind::If { branches, orelse } => {
            for branch in branches {
                visitor.expr(&branch.test);
                visitor.block(&branch.body);
            }
            visitor.block(orelse);
        }
        StmtKind::While(repeat) => {
            visitor.expr(&repeat.test);
            visitor.block(&repeat.body);
            visitor.block(&repeat.orelse);
        }
        StmtKind::For(each) => {
            visitor.expr(&each.iterable);
            visitor.target(&each.target);
            visitor.block(&each.body);
            visitor.block(&each.orelse);
        }
        StmtKind::With { items, body, .. } => {
            for item in items {
                visitor.expr(&item.context);
                item.target.iter().for_each(|target| visitor.target(target));
            }
            visitor.block(body);
        }
        StmtKind::Try(attempt) => {
            visitor.block(&attempt.body);
            walk_try_clauses(visitor, attempt);
        }
        StmtKind::Match { subject, cases } => {
            visitor.expr(subject);
            for case in cases {
                visitor.pattern(&case.pattern);
                walk_all(visitor, &case.guard);
                visitor.block(&case.body);
            }
        }
        StmtKind::FunctionDef(function) => walk_function(visitor, function),
        StmtKind::ClassDef(class) => walk_class(visitor, class),
        StmtKind::TypeAlias(alias) => {
            within_type_params(visitor, &alias.type_params, |visitor| walk_lazy(visitor, &alias.value));
            visitor.bind(alias.target, Binding::Definition);
        }
    }
}

/// All of a `try` statement after its body.
pub fn walk_try_clauses<'a>(visitor: &mut impl Visitor<'a>, attempt: &'a Try) {
    for handler in &attempt.handlers {
        walk_all(visitor, &handler.class);
        handler.name.iter().for_each(|&name| visitor.bind(name, Binding::Exception));
        visitor.block(&handler.body);
    }
    visitor.block(&attempt.orelse);
    visitor.block(&attempt.finally);
}

fn walk_function<'a>(visitor: &mut impl Visitor<'a>, function: &'a FunctionDef) {
    walk_all(visitor, &function.decorators);
    walk_defaults(visitor, &function.parameters);
    within_type_params(visitor, &function.type_params, |visitor| {
        let annotations = function.parameters.iter().filter_map(|parameter| parameter.annotation.as_ref());
        annotations.chain(&function.returns).for_each(|annotation| visitor.annotation(annotation));
        visitor.scope(function.scope, |visitor| {
            bind_parameters(visitor, &function.parameters);
            visitor.block(&function.body);
        });
    });
    visitor.bind(function.target, Binding::Definition);
}

fn walk_defaults<'a>(visitor: &mut impl Visitor<'a>, parameters: &'a [Parameter]) {
    walk_all(visitor, parameters.iter().filter_map(|parameter| parameter.default.as_ref()));
}

fn bind_parameters<'a>(visitor: &mut impl Visitor<'a>, parameters: &[Parameter]) {
    parameters.iter().for_each(|parameter| visitor.bind(parameter.variable, Binding::Parameter));
}

fn walk_class<'a>(visitor: &mut impl Visitor<'a>, class: &'a ClassDef) {
    walk_all(visitor, &class.decorators);
    within_type_params(visitor, &class.type_params, |visitor| {
        walk_arguments(visitor, &class.arguments);
        visitor.scope(class.scope, |visitor| visitor.block(&class.body));
    });
    visitor.bind(class.target, Binding::Definition);
}

fn within_type_params<'a, V: Visitor<'a>>(
    visitor: &mut V,
    params: &'a Option<TypeParams>,
    inside: impl FnOnce(&mut V),
) {
    let Some(TypeParams { params, scope }) = params else { return inside(visitor) };
    visitor.scope(*scope, |visitor| {
        for param in params {
            visitor.bind(param.target, Binding::TypeParameter);
            param.bound.iter().for_each(|bound| walk_lazy(visitor, bound));
        }
        inside(visitor);
    });
}

fn walk_lazy<'a>(visitor: &mut impl Visitor<'a>, lazy: &'a Lazy) {
    visitor.scope(lazy.scope, |visitor| visitor.expr(&lazy.value));
}

pub fn walk_target<'a>(visitor: &mut impl Visitor<'a>, target: &'a Target) {
    match &target.kind {
        TargetKind::Name(variable) => visitor.bind(*variable, Binding::Target),
        TargetKind::Attribute { object, .. } => visitor.expr(object),
        TargetKind::Subscript { object, index } => walk_all(visitor, [&**object, index]),
        TargetKind::Sequence(items) => items.iter().for_each(|item| visitor.target(item)),
        TargetKind::Starred(inner) => visitor.target(inner),
    }
}

pub fn walk_pattern<'a>(visitor: &mut impl Visitor<'a>, pattern: &'a Pattern) {
    match &pattern.kind {
        PatternKind::Value(value) => visitor.expr(value),
        PatternKind::As { pattern, name } => {
            pattern.iter().for_each(|pattern| visitor.pattern(pattern));
            capture(visitor, *name);
        }
        PatternKind::Or(items) | PatternKind::Sequence(items) => items.iter().for_each(|item| visitor.pattern(item)),
        PatternKind::Star(name) => capture(visitor, *name),
        PatternKind::Mapping { entries, rest } => {
            for (key, value) in entries {
                visitor.expr(key);
                visitor.pattern(value);
            }
            capture(visitor, *rest);
        }
        PatternKind::Class { class, positional, keywords } => {
            visitor.expr(class);
            positional.iter().for_each(|part| visitor.pattern(part));
            keywords.iter().for_each(|(_, part)| visitor.pattern(part));
        }
    }
}

pub fn walk_expr<'a>(visitor: &mut impl Visitor<'a>, expr: &'a Expr) {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Name(_) => {}
        ExprKind::FString(parts) => walk_fstring(visitor, parts),
        ExprKind::Tuple(items) | ExprKind::List(items) | ExprKind::Set(items) => walk_all(visitor, items),
        ExprKind::Bool { operands, .. } => walk_all(visitor, operands),
        ExprKind::Dict(items) => {
            for item in items {
                walk_all(visitor, &item.key);
                visitor.expr(&item.value);
            }
        }
        ExprKind::Starred(operand)
        | ExprKind::Unary { operand, .. }
        | ExprKind::Await(operand)
        | ExprKind::YieldFrom(operand) => visitor.expr(operand),
        ExprKind::Yield(value) => walk_all(visitor, value.as_deref()),
        ExprKind::Slice { lower, upper, step } => {
            walk_all(visitor, [lower, upper, step].into_iter().filter_map(Option::as_deref));
        }
        ExprKind::Comprehension(comprehension) => walk_comprehension(visitor, comprehension),
        ExprKind::Chain { base, links } => {
            visitor.expr(base);
            links.iter().for_each(|link| walk_link(visitor, &link.kind));
        }
        ExprKind::Binary { first, rest } => {
            visitor.expr(first);
            rest.iter().for_each(|(_, operand)| visitor.expr(operand));
        }
        ExprKind::Compare { first, rest } => {
            visitor.expr(first);
            rest.iter().for_each(|(_, operand)| visitor.expr(operand));
        }
        ExprKind::Conditional { arms, orelse } => {
            arms.iter().for_each(|arm| walk_all(visitor, [&arm.test, &arm.value]));
            visitor.expr(orelse);
        }
        ExprKind::Named { target, value } => {
            visitor.expr(value);
            visitor.bind(*target, Binding::Walrus);
        }
        ExprKind::Lambda(lambda) => {
            walk_defaults(visitor, &lambda.parameters);
            visitor.scope(lambda.scope, |visitor| {
                bind_parameters(visitor, &lambda.parameters);
                visitor.expr(&lambda.body);
            });
        }
    }
}

pub fn walk_link<'a>(visitor: &mut impl Visitor<'a>, link: &'a LinkKind) {
    match link {
        LinkKind::Attribute(_) => {}
        LinkKind::Call(arguments) => walk_arguments(visitor, arguments),
        LinkKind::Subscript(index) => visitor.expr(index),
    }
}

fn walk_arguments<'a>(visitor: &mut impl Visitor<'a>, arguments: &'a [Argument]) {
    arguments.iter().for_each(|argument| visitor.expr(&argument.value));
}

fn walk_fstring<'a>(visitor: &mut impl Visitor<'a>, parts: &'a [FStringPart]) {
    for part in parts {
        if let FStringPart::Field { value, spec, .. } = part {
            visitor.expr(value);
            walk_fstring(visitor, spec.as_deref().unwrap_or_default());
        }
    }
}

fn walk_comprehension<'a>(visitor: &mut impl Visitor<'a>, comprehension: &'a Comprehension) {
    walk_comprehension_with(
        visitor,
        comprehension,
        |visitor, clause| visitor.expr(&clause.iterable),
        |visitor, clause| {
            visitor.target(&clause.target);
        },
    );
}

/// For a pass that has more to do at each clause: `iterable` and then `target` must visit those parts of it.
pub fn walk_comprehension_with<'a, V: Visitor<'a>>(
    visitor: &mut V,
    comprehension: &'a Comprehension,
    iterable: impl Fn(&mut V, &'a ForClause),
    target: impl Fn(&mut V, &'a ForClause),
) {
    comprehension.clauses.iter().take(1).for_each(|first| iterable(visitor, first));
    visitor.scope(comprehension.scope, |visitor| {
        for (index, clause) in comprehension.clauses.iter().enumerate() {
            if index > 0 {
                iterable(visitor, clause);
            }
            target(visitor, clause);
            walk_all(visitor, &clause.conditions);
        }
        walk_all(visitor, &comprehension.key);
        visitor.expr(&comprehension.element);
    });
}
