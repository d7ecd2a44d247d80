//! Names every construct that a program uses. The matches are exhaustive, so a new kind of node must get a name.

use super::Notes;
use crate::ast::{
    Argument, ArgumentKind, Comprehension, ComprehensionKind, Expr, ExprKind, Link, LinkKind, Module, Pattern,
    PatternKind, Span, Stmt, StmtKind, Target, TargetKind, UnaryOp, Variable,
};
use crate::visit::{self, Binding, Visitor};
use crate::vocabulary::Construct;

struct Constructs<'c, 'n, 'p> {
    notes: &'c mut Notes<'n, 'p>,
    /// A bit for each construct that has passed, since the judge would say the same again.
    passed: u64,
}

const _: () = assert!(Construct::ALL.len() <= u64::BITS as usize);

pub(super) fn describe(module: &Module, notes: &mut Notes<'_, '_>) {
    Constructs { notes, passed: 0 }.block(&module.body);
}

/// The part of a statement to point at: all of a simple one, and the head of a compound one.
pub(super) fn head(stmt: &Stmt) -> Span {
    let keyword = |length: u32| Span { start: stmt.span.start, end: stmt.span.start + length };
    let last = match &stmt.kind {
        StmtKind::If { branches, .. } => branches.first().map(|first| first.test.span),
        StmtKind::While(repeat) => Some(repeat.test.span),
        StmtKind::For(each) => Some(each.iterable.span),
        StmtKind::With { items, .. } => items.first().map(|first| first.context.span),
        StmtKind::Match { subject, .. } => Some(subject.span),
        StmtKind::Try(_) => Some(keyword("try".len() as u32)),
        StmtKind::FunctionDef(function) => return function.name.span,
        StmtKind::ClassDef(class) => return class.name.span,
        _ => None,
    };
    last.map_or(stmt.span, |last| stmt.span.to(last))
}

impl Constructs<'_, '_, '_> {
    fn note(&mut self, span: Span, construct: Construct) {
        let bit = 1 << construct as u64;
        if self.passed & bit == 0 && self.notes.construct(span, construct) {
            self.passed |= bit;
        }
    }

    /// Notes `general` if it applies, and gives `specific`.
    fn also(&mut self, span: Span, general: Construct, applies: bool, specific: Construct) -> Construct {
        if applies {
            self.note(span, general);
        }
        specific
    }

    fn statement(&mut self, stmt: &Stmt, span: Span) -> Option<Construct> {
        Some(match &stmt.kind {
            StmtKind::Expr(_) => return None,
            StmtKind::Assign { .. } => Construct::Assignment,
            StmtKind::AugAssign { .. } => {
                self.note(span, Construct::Arithmetic);
                self.also(span, Construct::Assignment, true, Construct::AugmentedAssignment)
            }
            StmtKind::AnnAssign(assign) => return assign.value.as_ref().and(Some(Construct::Assignment)),
            StmtKind::Delete(_) => Construct::Del,
            StmtKind::Pass => Construct::Pass,
            StmtKind::Break => Construct::Break,
            StmtKind::Continue => Construct::Continue,
            StmtKind::Return(_) => Construct::Return,
            StmtKind::Raise { .. } => Construct::Raise,
            StmtKind::Assert { .. } => Construct::Assert,
            StmtKind::Global(_) => Construct::Global,
            StmtKind::Nonlocal(_) => Construct::Nonlocal,
            StmtKind::Import(_) => Construct::Import,
            StmtKind::ImportFrom(from) => {
                self.also(span, Construct::StarImport, from.members.is_empty(), Construct::Import)
            }
            StmtKind::If { .. } => Construct::If,
            StmtKind::While(_) => Construct::While,
            StmtKind::For(each) => self.also(span, Construct::Async, each.is_async, Construct::For),
            StmtKind::With { is_async, .. } => self.also(span, Construct::Async, *is_async, Construct::With),
            StmtKind::Try(attempt) => self.also(span, Construct::ExceptStar, attempt.is_star, Construct::Try),
            StmtKind::Match { .. } => Construct::Match,
            StmtKind::FunctionDef(function) => {
                self.decorators(&function.decorators);
                self.also(span, Construct::Async, function.is_async, Construct::Function)
            }
            StmtKind::ClassDef(class) => {
                self.decorators(&class.decorators);
                self.arguments(&class.arguments);
                Construct::Class
            }
            StmtKind::TypeAlias(_) => Construct::TypeAlias,
        })
    }

    fn decorators(&mut self, decorators: &[Expr]) {
        decorators.iter().for_each(|decorator| self.note(decorator.span, Construct::Decorator));
    }

    fn arguments(&mut self, arguments: &[Argument]) {
        for argument in arguments {
            if matches!(argument.kind, ArgumentKind::Starred | ArgumentKind::DoubleStarred) {
                self.note(argument.value.span, Construct::Unpacking);
            }
        }
    }

    fn expression(&mut self, expr: &Expr) -> Option<Construct> {
        let span = expr.span;
        Some(match &expr.kind {
            ExprKind::Constant(_) | ExprKind::Name(_) => return None,
            ExprKind::FString(_) => Construct::FString,
            ExprKind::Tuple(_) => Construct::Tuple,
            ExprKind::List(_) => Construct::List,
            ExprKind::Set(_) => Construct::Set,
            ExprKind::Dict(items) => {
                self.also(span, Construct::Unpacking, items.iter().any(|item| item.key.is_none()), Construct::Dict)
            }
            ExprKind::Starred(_) => Construct::Unpacking,
            ExprKind::Slice { .. } => Construct::Slice,
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, span),
            ExprKind::Chain { links, .. } => {
                links.iter().for_each(|link| self.link(link));
                return None;
            }
            ExprKind::Unary { op: UnaryOp::Not, .. } | ExprKind::Bool { .. } => Construct::Boolean,
            // A negative number is a literal to any reader.
            ExprKind::Unary { op: UnaryOp::Negate, operand } if matches!(operand.kind, ExprKind::Constant(_)) => {
                return None;
            }
            ExprKind::Unary { .. } | ExprKind::Binary { .. } => Construct::Arithmetic,
            ExprKind::Compare { .. } => Construct::Comparison,
            ExprKind::Conditional { .. } => Construct::Conditional,
            ExprKind::Named { .. } => self.also(span, Construct::Assignment, true, Construct::Walrus),
            ExprKind::Lambda(_) => Construct::Lambda,
            ExprKind::Await(_) => self.also(span, Construct::Async, true, Construct::Await),
            ExprKind::Yield(_) | ExprKind::YieldFrom(_) => Construct::Yield,
        })
    }

    fn comprehension(&mut self, comprehension: &Comprehension, span: Span) -> Construct {
        if comprehension.kind == ComprehensionKind::Generator {
            self.note(span, Construct::GeneratorExpression);
        }
        let is_async = comprehension.clauses.iter().any(|clause| clause.is_async);
        self.also(span, Construct::Async, is_async, Construct::Comprehension)
    }

    fn link(&mut self, link: &Link) {
        match &link.kind {
            LinkKind::Attribute(_) => self.note(link.span, Construct::Attribute),
            LinkKind::Subscript(_) => self.note(link.span, Construct::Subscript),
            LinkKind::Call(arguments) => {
                self.note(link.span, Construct::Call);
                self.arguments(arguments);
            }
        }
    }
}

impl<'a> Visitor<'a> for Constructs<'_, '_, '_> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        let span = head(stmt);
        if let Some(construct) = self.statement(stmt, span) {
            self.note(span, construct);
        }
        if self.notes.proceed() {
            visit::walk_stmt(self, stmt);
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        if let Some(construct) = self.expression(expr) {
            self.note(expr.span, construct);
        }
        visit::walk_expr(self, expr);
    }

    fn annotation(&mut self, annotation: &'a Expr) {
        self.note(annotation.span, Construct::Annotation);
        self.expr(annotation);
    }

    fn target(&mut self, target: &'a Target) {
        match target.kind {
            TargetKind::Name(_) => {}
            TargetKind::Attribute { .. } => self.note(target.span, Construct::Attribute),
            TargetKind::Subscript { .. } => self.note(target.span, Construct::Subscript),
            TargetKind::Sequence(_) | TargetKind::Starred(_) => self.note(target.span, Construct::Unpacking),
        }
        visit::walk_target(self, target);
    }

    fn pattern(&mut self, pattern: &'a Pattern) {
        if matches!(&pattern.kind, PatternKind::Class { keywords, .. } if !keywords.is_empty()) {
            self.note(pattern.span, Construct::Attribute);
        }
        visit::walk_pattern(self, pattern);
    }

    fn bind(&mut self, variable: Variable, how: Binding) {
        if how == Binding::TypeParameter {
            self.note(variable.span, Construct::TypeParameter);
        }
    }
}
