//! Facts about the control flow of each function: how deep its loops nest, how complex it is, and loops that never end.

use stelp_core::Fact;

use super::Notes;
use super::constructs::head;
use crate::ast::{
    BoolOp, CompareOp, Comprehension, Constant, Expr, ExprKind, ForClause, Link, LinkKind, Module, Span, Stmt,
    StmtKind, UnaryOp,
};
use crate::scopes::{ScopeId, ScopeKind};
use crate::visit::{self, Visitor};

/// A program with one of these names can cancel a task at any `await`.
const CANCELLERS: [&str; 6] = ["TaskGroup", "cancel", "create_task", "ensure_future", "timeout", "wait_for"];

/// The module, a class body, a function or a lambda, as far as it has been read.
#[derive(Clone, Copy, Default)]
struct Flow {
    decisions: u32,
    depth: u32,
    /// How many ways out of all its loops there have been: `return`, `raise`, `yield` and the like.
    exits: u32,
    /// The innermost loop has a `break`.
    breaks: bool,
    /// An exception from here may be caught.
    in_try: bool,
}

struct Loops<'l, 'n, 'p> {
    module: &'l Module,
    notes: &'l mut Notes<'n, 'p>,
    flow: Flow,
    /// The name of the definition being visited.
    definition: Option<(ScopeId, &'l str, Span)>,
}

pub(super) fn describe(module: &Module, notes: &mut Notes<'_, '_>) {
    let mut loops = Loops { module, notes, flow: Flow::default(), definition: None };
    loops.block(&module.body);
    loops.complexity("<module>", module.body.first().map(head).unwrap_or_default());
}

impl<'l> Visitor<'l> for Loops<'l, '_, '_> {
    fn stmt(&mut self, stmt: &'l Stmt) {
        let outer_try = self.flow.in_try;
        match &stmt.kind {
            _ if !self.notes.proceed() => return,
            StmtKind::While(repeat) => {
                self.expr(&repeat.test);
                if !self.loop_body(stmt, &repeat.body) && truth(&repeat.test) == Some(true) && !outer_try {
                    self.notes.note(head(stmt), Fact::EndlessLoop);
                }
                return self.block(&repeat.orelse);
            }
            StmtKind::For(each) => {
                self.expr(&each.iterable);
                self.target(&each.target);
                self.loop_body(stmt, &each.body);
                return self.block(&each.orelse);
            }
            StmtKind::Try(attempt) => {
                self.flow.decisions += attempt.handlers.len() as u32;
                self.flow.in_try = true;
                self.block(&attempt.body);
                self.flow.in_try = outer_try;
                return visit::walk_try_clauses(self, attempt);
            }
            StmtKind::With { .. } => self.flow.in_try |= self.mentions("suppress"),
            StmtKind::Break => self.flow.breaks = true,
            StmtKind::Return(_) | StmtKind::Raise { .. } | StmtKind::Assert { .. } => self.flow.exits += 1,
            StmtKind::If { branches, .. } => self.flow.decisions += branches.len() as u32,
            StmtKind::Match { cases, .. } => self.flow.decisions += cases.len() as u32,
            StmtKind::FunctionDef(function) => {
                self.definition = Some((function.scope, &self.module.names[function.name.name], function.name.span));
            }
            StmtKind::ClassDef(class) => {
                self.definition = Some((class.scope, &self.module.names[class.name.name], class.name.span));
            }
            _ => {}
        }
        visit::walk_stmt(self, stmt);
        self.flow.in_try = outer_try;
    }

    fn expr(&mut self, expr: &'l Expr) {
        match &expr.kind {
            ExprKind::Comprehension(comprehension) => return self.comprehension(comprehension),
            ExprKind::Bool { operands, .. } => self.flow.decisions += operands.len() as u32 - 1,
            ExprKind::Conditional { arms, .. } => self.flow.decisions += arms.len() as u32,
            ExprKind::Yield(_) | ExprKind::YieldFrom(_) => self.flow.exits += 1,
            ExprKind::Await(_) => self.flow.exits += u32::from(CANCELLERS.iter().any(|name| self.mentions(name))),
            ExprKind::Chain { base, links } => self.flow.exits += u32::from(self.is_exit(base, links)),
            _ => {}
        }
        visit::walk_expr(self, expr);
    }

    fn scope(&mut self, scope: ScopeId, inside: impl FnOnce(&mut Self)) {
        let (name, span) = match (self.definition, &self.module.scopes[scope]) {
            (Some((defined, name, span)), _) if defined == scope => (name, span),
            (_, lambda) if lambda.kind == ScopeKind::Lambda => ("<lambda>", lambda.span),
            _ => return inside(self),
        };
        let outer = std::mem::take(&mut self.flow);
        inside(self);
        self.complexity(name, span);
        self.flow = outer;
    }
}

impl<'l> Loops<'l, '_, '_> {
    fn mentions(&self, name: &str) -> bool {
        self.module.names.find(name).is_some()
    }

    fn complexity(&mut self, function: &str, span: Span) {
        self.notes.note(span, Fact::Complexity { function, score: self.flow.decisions + 1 });
    }

    fn enter_loop(&mut self, span: Span) {
        self.flow.decisions += 1;
        self.flow.depth += 1;
        self.notes.note(span, Fact::LoopDepth(self.flow.depth));
    }

    /// Says whether anything in the body can leave the loop.
    fn loop_body(&mut self, stmt: &Stmt, body: &'l [Stmt]) -> bool {
        let outer = self.flow;
        self.enter_loop(head(stmt));
        self.flow.breaks = false;
        self.block(body);
        let can_leave = self.flow.breaks || self.flow.exits > outer.exits;
        (self.flow.breaks, self.flow.depth) = (outer.breaks, outer.depth);
        can_leave
    }

    fn comprehension(&mut self, comprehension: &'l Comprehension) {
        let depth = self.flow.depth;
        let target = |this: &mut Self, clause: &'l ForClause| {
            this.enter_loop(clause.target.span.to(clause.iterable.span));
            this.flow.decisions += clause.conditions.len() as u32;
            this.target(&clause.target);
        };
        visit::walk_comprehension_with(self, comprehension, |this, clause| this.expr(&clause.iterable), target);
        self.flow.depth = depth;
    }

    /// `exit()`, `quit()` and `sys.exit()` raise `SystemExit`.
    fn is_exit(&self, base: &Expr, links: &[Link]) -> bool {
        let name = match (&base.kind, links) {
            (ExprKind::Name(name), [Link { kind: LinkKind::Call(_), .. }]) => self.module.scopes[name.symbol].name,
            (_, [Link { kind: LinkKind::Attribute(name), .. }, Link { kind: LinkKind::Call(_), .. }]) => name.name,
            _ => return false,
        };
        matches!(&self.module.names[name], "exit" | "quit")
    }
}

/// The truth of a test that is the same every time.
fn truth(test: &Expr) -> Option<bool> {
    match &test.kind {
        ExprKind::Constant(constant) => Some(match constant {
            Constant::None => false,
            Constant::Ellipsis | Constant::BigInt { .. } => true,
            Constant::Bool(value) => *value,
            Constant::Int(value) => *value != 0,
            Constant::Float(value) | Constant::Imaginary(value) => *value != 0.0,
            Constant::Str(text) => !text.is_empty(),
            Constant::Bytes(bytes) => !bytes.is_empty(),
        }),
        ExprKind::List(items) | ExprKind::Tuple(items) => {
            items.iter().any(|item| matches!(item.kind, ExprKind::Constant(_))).then_some(true)
        }
        ExprKind::Unary { op: UnaryOp::Not, operand } => truth(operand).map(|value| !value),
        ExprKind::Unary { op: UnaryOp::Negate, operand } if matches!(operand.kind, ExprKind::Constant(_)) => {
            truth(operand)
        }
        ExprKind::Bool { op, operands } => {
            let decisive = *op == BoolOp::Or;
            let mut outcome = Some(!decisive);
            for operand in operands {
                match truth(operand) {
                    Some(value) if value == decisive => return Some(decisive),
                    Some(_) => {}
                    None => outcome = None,
                }
            }
            outcome
        }
        ExprKind::Compare { first, rest } => match (&first.kind, rest.as_slice()) {
            (
                ExprKind::Constant(Constant::Int(left)),
                [(op, Expr { kind: ExprKind::Constant(Constant::Int(right)), .. })],
            ) => compare(*left, *op, *right),
            _ => None,
        },
        _ => None,
    }
}

fn compare(left: i64, op: CompareOp, right: i64) -> Option<bool> {
    Some(match op {
        CompareOp::Equal => left == right,
        CompareOp::NotEqual => left != right,
        CompareOp::Less => left < right,
        CompareOp::LessEqual => left <= right,
        CompareOp::Greater => left > right,
        CompareOp::GreaterEqual => left >= right,
        CompareOp::Is | CompareOp::IsNot | CompareOp::In | CompareOp::NotIn => return None,
    })
}
