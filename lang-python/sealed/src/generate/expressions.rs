//! Expressions and targets, with brackets only where they are needed.

use stelp_core::List;
use stelp_python_front::ast::{
    Argument, ArgumentKind, BinaryOp, BoolOp, CompareOp, Comprehension, ComprehensionKind, Constant, Expr, ExprKind,
    ForClause, Link, LinkKind, Parameter, ParameterKind, Target, TargetKind, UnaryOp,
};
use stelp_python_front::link_places;

use super::{STEP, Writer};

/// Attributes that lead to other attributes by a computed name, or to a module. `runtime/attributes.py` has the same.
const REVIEWED: [&str; 8] =
    ["__delattr__", "__dict__", "__getattr__", "__getattribute__", "__self__", "__setattr__", "format", "format_map"];

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// `yield` and `:=`, which are always put in brackets.
    Loose,
    Test,
    Or,
    And,
    Not,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Term,
    Unary,
    Power,
    Await,
    /// A number, whose dot could be taken for an attribute's.
    Number,
    Atom,
}

/// An operator's text, its level, and the levels that its left and right operands need.
pub(super) fn operator(op: BinaryOp) -> (&'static str, Level, Level, Level) {
    let (text, level, right) = match op {
        BinaryOp::Power => return ("**", Level::Power, Level::Await, Level::Unary),
        BinaryOp::BitOr => ("|", Level::BitOr, Level::BitXor),
        BinaryOp::BitXor => ("^", Level::BitXor, Level::BitAnd),
        BinaryOp::BitAnd => ("&", Level::BitAnd, Level::Shift),
        BinaryOp::ShiftLeft => ("<<", Level::Shift, Level::Sum),
        BinaryOp::ShiftRight => (">>", Level::Shift, Level::Sum),
        BinaryOp::Add => ("+", Level::Sum, Level::Term),
        BinaryOp::Subtract => ("-", Level::Sum, Level::Term),
        BinaryOp::Multiply => ("*", Level::Term, Level::Unary),
        BinaryOp::MatrixMultiply => ("@", Level::Term, Level::Unary),
        BinaryOp::Divide => ("/", Level::Term, Level::Unary),
        BinaryOp::FloorDivide => ("//", Level::Term, Level::Unary),
        BinaryOp::Modulo => ("%", Level::Term, Level::Unary),
    };
    (text, level, level, right)
}

fn comparison(op: CompareOp) -> &'static str {
    match op {
        CompareOp::Equal => " == ",
        CompareOp::NotEqual => " != ",
        CompareOp::Less => " < ",
        CompareOp::LessEqual => " <= ",
        CompareOp::Greater => " > ",
        CompareOp::GreaterEqual => " >= ",
        CompareOp::Is => " is ",
        CompareOp::IsNot => " is not ",
        CompareOp::In => " in ",
        CompareOp::NotIn => " not in ",
    }
}

fn level_of(expr: &Expr) -> Level {
    match &expr.kind {
        ExprKind::Named { .. } | ExprKind::Yield(_) | ExprKind::YieldFrom(_) => Level::Loose,
        ExprKind::Conditional { .. } | ExprKind::Lambda(_) => Level::Test,
        ExprKind::Bool { op: BoolOp::Or, .. } => Level::Or,
        ExprKind::Bool { op: BoolOp::And, .. } => Level::And,
        ExprKind::Unary { op: UnaryOp::Not, .. } => Level::Not,
        ExprKind::Compare { .. } => Level::Compare,
        ExprKind::Binary { rest, .. } => rest.last().map_or(Level::Loose, |(op, _)| operator(*op).1),
        ExprKind::Unary { .. } => Level::Unary,
        ExprKind::Await(_) => Level::Await,
        ExprKind::Constant(Constant::Int(_) | Constant::BigInt { .. }) => Level::Number,
        ExprKind::Constant(_)
        | ExprKind::FString(_)
        | ExprKind::Name(_)
        | ExprKind::Tuple(_)
        | ExprKind::List(_)
        | ExprKind::Set(_)
        | ExprKind::Dict(_)
        | ExprKind::Starred(_)
        | ExprKind::Slice { .. }
        | ExprKind::Comprehension(_)
        | ExprKind::Chain { .. } => Level::Atom,
    }
}

impl Writer<'_, '_> {
    /// Writes an expression where one of at least `level` is needed.
    pub(super) fn expr(&mut self, expr: &Expr, level: Level) {
        let bracketed = level_of(expr) < level;
        self.put(if bracketed { "(" } else { "" });
        let start = self.here();
        self.bare(expr);
        self.mark(start, expr.span);
        self.put(if bracketed { ")" } else { "" });
    }

    /// Writes `before`, and then an expression.
    pub(super) fn after(&mut self, before: &str, expr: &Expr) {
        self.put(before);
        self.expr(expr, Level::Test);
    }

    /// Passes an expression through a guard.
    pub(super) fn through(&mut self, guard: &str, expr: &Expr) {
        let start = self.here();
        self.put(guard);
        self.after("(", expr);
        self.put(")");
        self.mark(start, expr.span);
    }

    /// The iterable of a loop, each of whose items takes a step.
    pub(super) fn counted(&mut self, iterable: &Expr) {
        let start = self.here();
        self.after(" in _stelp_loop(", iterable);
        self.put(", _stelp_steps)");
        self.mark(start, iterable.span);
    }

    fn bare(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::FString(parts) => self.formatted(parts),
            ExprKind::Name(variable) => {
                // Under its own name CPython's C code finds it too, and that must not be judged.
                if self.name_of(*variable) == "__import__" && self.judge.allows(List::Builtins, "__import__") {
                    self.put("_stelp.dynamic_import");
                } else {
                    self.variable(*variable);
                }
            }
            ExprKind::Tuple(items) => self.display("(", items, if items.len() == 1 { ",)" } else { ")" }),
            ExprKind::List(items) => self.display("[", items, "]"),
            ExprKind::Set(items) => self.display("{", items, "}"),
            ExprKind::Dict(items) => {
                self.put("{");
                self.separated(items, ", ", |writer, item| match &item.key {
                    Some(key) => {
                        writer.expr(key, Level::Or);
                        writer.after(": ", &item.value);
                    }
                    None => writer.prefixed("**", &item.value, Level::BitOr),
                });
                self.put("}");
            }
            ExprKind::Starred(value) => self.prefixed("*", value, Level::BitOr),
            ExprKind::Slice { lower, upper, step } => {
                lower.iter().for_each(|lower| self.expr(lower, Level::Or));
                self.put(":");
                upper.iter().for_each(|upper| self.expr(upper, Level::Or));
                step.iter().for_each(|step| self.prefixed(":", step, Level::Or));
            }
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            ExprKind::Chain { base, links } => self.chain(base, links),
            ExprKind::Unary { op: UnaryOp::Not, operand } => self.prefixed("not ", operand, Level::Not),
            ExprKind::Unary { op: UnaryOp::Negate, operand } => self.prefixed("-", operand, Level::Unary),
            ExprKind::Unary { op: UnaryOp::Plus, operand } => self.prefixed("+", operand, Level::Unary),
            ExprKind::Unary { op: UnaryOp::Invert, operand } => self.prefixed("~", operand, Level::Unary),
            ExprKind::Binary { first, rest } => self.binary(first, rest),
            ExprKind::Bool { op, operands } => {
                let (word, level) = if *op == BoolOp::Or { (" or ", Level::And) } else { (" and ", Level::Not) };
                self.separated(operands, word, |writer, operand| writer.expr(operand, level));
            }
            ExprKind::Compare { first, rest } => {
                self.expr(first, Level::BitOr);
                rest.iter().for_each(|(op, operand)| self.prefixed(comparison(*op), operand, Level::BitOr));
            }
            ExprKind::Conditional { arms, orelse } => {
                for arm in arms {
                    self.expr(&arm.value, Level::Or);
                    self.prefixed(" if ", &arm.test, Level::Or);
                    self.put(" else ");
                }
                self.expr(orelse, Level::Test);
            }
            ExprKind::Named { target, value } => {
                self.variable(*target);
                self.after(" := ", value);
            }
            ExprKind::Lambda(lambda) => {
                self.put(if lambda.parameters.is_empty() { "lambda" } else { "lambda " });
                self.parameters(&lambda.parameters);
                self.put(": ");
                if self.guards {
                    self.put(STEP);
                    self.put(" and ");
                }
                self.expr(&lambda.body, if self.guards { Level::Not } else { Level::Test });
            }
            // The result of a tool that is not async may be awaited too.
            ExprKind::Await(value) if self.judge.policy().tools.iter().next().is_some() => {
                self.through("await _stelp.awaitable", value);
            }
            ExprKind::Await(value) => self.prefixed("await ", value, Level::Number),
            ExprKind::Yield(None) => self.put("yield"),
            ExprKind::Yield(Some(value)) => self.after("yield ", value),
            ExprKind::YieldFrom(value) => self.after("yield from ", value),
        }
    }

    fn prefixed(&mut self, prefix: &str, expr: &Expr, level: Level) {
        self.put(prefix);
        self.expr(expr, level);
    }

    fn display(&mut self, open: &str, items: &[Expr], close: &str) {
        self.put(open);
        self.separated(items, ", ", |writer, item| writer.expr(item, Level::Test));
        self.put(close);
    }

    /// The steps apply from left to right, so all that comes before a tighter operator goes in brackets.
    fn binary(&mut self, first: &Expr, rest: &[(BinaryOp, Expr)]) {
        let closes_before = |index: usize| index > 0 && operator(rest[index - 1].0).1 < operator(rest[index].0).2;
        self.put(&"(".repeat((0..rest.len()).filter(|&index| closes_before(index)).count()));
        self.expr(first, rest.first().map_or(Level::Atom, |(op, _)| operator(*op).2));
        for (index, (op, operand)) in rest.iter().enumerate() {
            let (text, _, _, right) = operator(*op);
            self.put(if closes_before(index) { ") " } else { " " });
            self.put(text);
            self.prefixed(" ", operand, right);
        }
    }

    fn chain(&mut self, base: &Expr, links: &[Link]) {
        // A template without a dot names no attribute.
        let is_harmless = matches!(&base.kind, ExprKind::Constant(Constant::Str(text)) if !text.contains('.'));
        let (guards, names) = (self.guards, &self.module.names);
        let is_reviewed = |index: usize| match links[index].kind {
            LinkKind::Attribute(name) if index == 0 && is_harmless && names[name.name].starts_with("format") => false,
            LinkKind::Attribute(name) => guards && REVIEWED.contains(&&names[name.name]),
            _ => false,
        };
        let start = self.here();
        self.put(&"_stelp.attribute(".repeat((0..links.len()).filter(|&index| is_reviewed(index)).count()));
        self.expr(base, Level::Atom);
        for (index, (link, place)) in links.iter().zip(link_places(links, self.source)).enumerate() {
            match &link.kind {
                LinkKind::Attribute(name) if is_reviewed(index) => self.put(&format!(", \"{}\")", &names[name.name])),
                LinkKind::Attribute(name) => {
                    self.put(".");
                    self.ident(*name);
                }
                LinkKind::Call(arguments) => self.arguments(arguments),
                LinkKind::Subscript(index) => self.subscript(index),
            }
            self.mark(start, place);
        }
    }

    fn subscript(&mut self, index: &Expr) {
        match &index.kind {
            ExprKind::Tuple(items) if !items.is_empty() => {
                self.display("[", items, if items.len() == 1 { ",]" } else { "]" });
            }
            _ => self.display("[", std::slice::from_ref(index), "]"),
        }
    }

    pub(super) fn arguments(&mut self, arguments: &[Argument]) {
        self.put("(");
        self.separated(arguments, ", ", |writer, Argument { kind, value }| match kind {
            ArgumentKind::Positional => writer.after("", value),
            ArgumentKind::Starred => writer.after("*", value),
            ArgumentKind::DoubleStarred => writer.after("**", value),
            ArgumentKind::Keyword(name) => {
                writer.ident(*name);
                writer.after("=", value);
            }
        });
        self.put(")");
    }

    pub(super) fn parameters(&mut self, parameters: &[Parameter]) {
        let mut previous = None;
        for Parameter { kind, variable, annotation, default } in parameters {
            self.put(match previous {
                None => "",
                Some(ParameterKind::PositionalOnly) if *kind != ParameterKind::PositionalOnly => ", /, ",
                Some(_) => ", ",
            });
            self.put(match kind {
                ParameterKind::VarPositional => "*",
                ParameterKind::VarKeyword => "**",
                ParameterKind::KeywordOnly if previous < Some(ParameterKind::VarPositional) => "*, ",
                _ => "",
            });
            self.variable(*variable);
            annotation.iter().for_each(|annotation| self.annotation(": ", annotation));
            default.iter().for_each(|default| self.after(if annotation.is_some() { " = " } else { "=" }, default));
            previous = Some(*kind);
        }
        self.put(if previous == Some(ParameterKind::PositionalOnly) { ", /" } else { "" });
    }

    pub(super) fn annotation(&mut self, before: &str, annotation: &Expr) {
        let outer = std::mem::replace(&mut self.guards, !self.module.future_annotations);
        self.after(before, annotation);
        self.guards = outer;
    }

    fn comprehension(&mut self, Comprehension { kind, key, element, clauses, .. }: &Comprehension) {
        let (open, close) = match kind {
            ComprehensionKind::List => ("[", "]"),
            ComprehensionKind::Set | ComprehensionKind::Dict => ("{", "}"),
            ComprehensionKind::Generator => ("(", ")"),
        };
        self.put(open);
        if let Some(key) = key {
            self.expr(key, Level::Or);
            self.put(": ");
        }
        self.expr(element, Level::Test);
        for ForClause { is_async, target, iterable, conditions } in clauses {
            self.put(if *is_async { " async for " } else { " for " });
            self.target(target);
            if self.guards && !is_async {
                self.counted(iterable);
            } else {
                self.prefixed(" in ", iterable, Level::Or);
            }
            if self.guards && *is_async {
                self.put(" if ");
                self.put(STEP);
            }
            conditions.iter().for_each(|condition| self.prefixed(" if ", condition, Level::Or));
        }
        self.put(close);
    }

    pub(super) fn target(&mut self, target: &Target) {
        let start = self.here();
        match &target.kind {
            TargetKind::Name(variable) => self.variable(*variable),
            TargetKind::Attribute { object, name } => {
                self.expr(object, Level::Atom);
                self.put(".");
                self.ident(*name);
            }
            TargetKind::Subscript { object, index } => {
                self.expr(object, Level::Atom);
                self.subscript(index);
            }
            TargetKind::Sequence(items) => {
                self.put("(");
                self.separated(items, ", ", Self::target);
                self.put(if items.len() == 1 { ",)" } else { ")" });
            }
            TargetKind::Starred(inner) => {
                self.put("*");
                self.target(inner);
            }
        }
        self.mark(start, target.span);
    }
}
