//! Walks expressions and gives their types, and follows pattern bindings through conditions (JLS 6.3.1).

use super::Resolver;
use super::flow::Target;
use super::scope::LocalKind;
use crate::syntax::ast::{Expr, ExprKind, Pattern, Switch, TypeRef};
use crate::types::{Expected, Primitive, Ty};

/// The variables that a condition binds, by its outcome.
#[derive(Default)]
pub(super) struct Bindings<'a> {
    pub when_true: Vec<(&'a str, Ty)>,
    pub when_false: Vec<(&'a str, Ty)>,
}

impl<'a> Bindings<'a> {
    /// The side on which the right operand of `&&` or `||` is evaluated.
    fn continuing(self, operator: &str) -> Vec<(&'a str, Ty)> {
        if operator == "&&" { self.when_true } else { self.when_false }
    }
}

impl<'a> Resolver<'a, '_> {
    /// The type of an expression whose value goes somewhere.
    pub(super) fn expression(&mut self, expr: &'a Expr<'a>, expected: &Expected) -> Ty {
        let ty = self.unkept(expr, expected);
        self.reach.hold(&ty);
        ty
    }

    /// The type of an expression whose value is dropped, or only selected from.
    pub(super) fn unkept(&mut self, expr: &'a Expr<'a>, expected: &Expected) -> Ty {
        if self.must_stop() {
            return Ty::Unknown;
        }
        match &expr.kind {
            ExprKind::Literal(primitive, _) => Ty::Primitive(*primitive),
            ExprKind::Text(_) => self.world.string(),
            ExprKind::Null => Ty::Null,
            ExprKind::Chain(head, links) => self.chain_value(head.as_deref(), links, expected),
            ExprKind::Type(written) => self.written_type(written),
            ExprKind::Unary("!", _) | ExprKind::InstanceOf(..) => {
                self.condition(expr);
                Ty::BOOLEAN
            }
            ExprKind::Unary(operator, operand) => self.unary(operator, operand),
            ExprKind::Binary(first, rest) => self.binary(first, rest).0,
            ExprKind::Assign(sides) => self.assignment(&sides[0], &sides[1]),
            ExprKind::Conditional(arms, last) => self.conditional(arms, last, expected),
            ExprKind::Cast(types, operand) => self.cast(types, operand),
            ExprKind::Lambda(_) | ExprKind::Reference(..) => self.function_for(expr, expected),
            ExprKind::NewArray(written, operands) => self.new_array(written, operands),
            ExprKind::Elements(elements) => self.elements(elements, expected),
            ExprKind::Switch(switch) => self.switch_value(switch, expected),
            ExprKind::Annotation(annotation) => {
                self.annotations(std::slice::from_ref(annotation));
                Ty::Unknown
            }
        }
    }

    pub(super) fn operands(&mut self, operands: &'a [Expr<'a>]) {
        for operand in operands {
            self.expression(operand, &Expected::UNKNOWN);
        }
    }

    pub(super) fn condition(&mut self, expr: &'a Expr<'a>) -> Bindings<'a> {
        match &expr.kind {
            ExprKind::Unary("!", operand) => {
                let Bindings { when_true, when_false } = self.condition(operand);
                Bindings { when_true: when_false, when_false: when_true }
            }
            ExprKind::Binary(first, rest) => self.binary(first, rest).1,
            ExprKind::InstanceOf(value, pattern) => {
                self.construct("instanceof", expr.range);
                let (ty, mut bindings) = (self.expression(value, &Expected::Nothing), Bindings::default());
                self.pattern(pattern, ty, &mut bindings.when_true);
                bindings
            }
            _ => {
                self.expression(expr, &Expected::Nothing);
                Bindings::default()
            }
        }
    }

    pub(super) fn pattern(&mut self, pattern: &'a Pattern<'a>, matched: Ty, bindings: &mut Vec<(&'a str, Ty)>) {
        match pattern {
            Pattern::Type(variable) => bindings.extend(self.binding(variable, matched)),
            Pattern::Record(written, parts, range) => {
                let record = self.written_type(written);
                for (index, part) in parts.iter().enumerate() {
                    let component = self.component(&record, index, *range);
                    self.pattern(part, component, bindings);
                }
            }
        }
    }

    fn unary(&mut self, operator: &str, operand: &'a Expr<'a>) -> Ty {
        let ty = self.expression(operand, &Expected::Nothing);
        if matches!(operator, "++" | "--") { ty } else { self.promoted(&ty, &Ty::INT) }
    }

    fn promoted(&self, left: &Ty, right: &Ty) -> Ty {
        match (self.world.unboxed(left), self.world.unboxed(right)) {
            (Some(Primitive::Boolean), _) | (_, Some(Primitive::Boolean)) => Ty::BOOLEAN,
            (Some(left), Some(right)) => Ty::Primitive(left.max(right).max(Primitive::Int)),
            _ => Ty::Unknown,
        }
    }

    /// The operators are in order of falling precedence, so any `&&` and `||` come last.
    fn binary(&mut self, first: &'a Expr<'a>, rest: &'a [(&'a str, Expr<'a>)]) -> (Ty, Bindings<'a>) {
        let (plain, logical) = rest.split_at(rest.iter().take_while(|(op, _)| !matches!(*op, "&&" | "||")).count());
        if plain.is_empty() {
            let bindings = self.condition(first);
            return (Ty::BOOLEAN, self.logical(bindings, logical));
        }
        let mut ty = self.expression(first, &Expected::Nothing);
        for (operator, operand) in plain {
            let right = self.expression(operand, &Expected::Nothing);
            ty = self.operation(&ty, operator, &right);
        }
        (if logical.is_empty() { ty } else { Ty::BOOLEAN }, self.logical(Bindings::default(), logical))
    }

    fn operation(&self, left: &Ty, operator: &str, right: &Ty) -> Ty {
        let string = self.world.string();
        match operator {
            "==" | "!=" | "<" | ">" | "<=" | ">=" => Ty::BOOLEAN,
            "+" if *left == string || *right == string => string,
            "<<" | ">>" | ">>>" => self.promoted(left, &Ty::INT),
            _ => self.promoted(left, right),
        }
    }

    fn logical(&mut self, mut bindings: Bindings<'a>, rest: &'a [(&'a str, Expr<'a>)]) -> Bindings<'a> {
        for run in rest.chunk_by(|(first, _), (second, _)| first == second) {
            let (operator, mark) = (run[0].0, self.scope.mark());
            let mut bound = bindings.continuing(operator);
            self.scope.bind(&bound, LocalKind::Bound);
            for (_, operand) in run {
                self.function.branches += 1;
                let more = self.condition(operand).continuing(operator);
                self.scope.bind(&more, LocalKind::Bound);
                bound.extend(more);
            }
            self.scope.restore(mark);
            bindings = Bindings::default();
            *(if operator == "&&" { &mut bindings.when_true } else { &mut bindings.when_false }) = bound;
        }
        bindings
    }

    fn assignment(&mut self, target: &'a Expr<'a>, value: &'a Expr<'a>) -> Ty {
        let ty = self.expression(target, &Expected::Nothing);
        self.expression(value, &Expected::Type(ty.clone()));
        ty
    }

    fn conditional(&mut self, arms: &'a [(Expr<'a>, Expr<'a>)], last: &'a Expr<'a>, expected: &Expected) -> Ty {
        let (outside, mut types) = (self.scope.mark(), Vec::new());
        for (condition, value) in arms {
            self.construct("conditional", condition.range);
            self.function.branches += 1;
            let (bindings, mark) = (self.condition(condition), self.scope.mark());
            self.scope.bind(&bindings.when_true, LocalKind::Bound);
            types.push(self.expression(value, expected));
            self.scope.restore(mark);
            self.scope.bind(&bindings.when_false, LocalKind::Bound);
        }
        types.push(self.expression(last, expected));
        self.scope.restore(outside);
        types.into_iter().reduce(Ty::either).unwrap_or_default()
    }

    fn cast(&mut self, types: &'a [TypeRef<'a>], operand: &'a Expr<'a>) -> Ty {
        self.construct("cast", operand.range);
        let ty = self.written_types(types).into_iter().reduce(Ty::either).unwrap_or_default();
        // A cast is a target for a function, but not for inference.
        self.expression(operand, &Expected::Type(if operand.is_function() { ty.clone() } else { Ty::Unknown }));
        ty
    }

    fn new_array(&mut self, written: &'a TypeRef<'a>, operands: &'a [Expr<'a>]) -> Ty {
        let ty = self.written_type(written);
        for operand in operands {
            self.expression(operand, &Expected::Type(ty.clone()));
        }
        ty
    }

    fn elements(&mut self, elements: &'a [Expr<'a>], expected: &Expected) -> Ty {
        let element = if let Expected::Type(Ty::Array(element)) = expected { Ty::clone(element) } else { Ty::Unknown };
        let expected = Expected::Type(element);
        for element in elements {
            self.expression(element, &expected);
        }
        Ty::Unknown
    }

    fn switch_value(&mut self, switch: &'a Switch<'a>, expected: &Expected) -> Ty {
        let target = if let Expected::Type(target) = expected { target.clone() } else { Ty::Unknown };
        let outer = std::mem::replace(&mut self.function.yielded, target);
        self.switch(switch, Target::SwitchValue);
        self.function.yielded = outer;
        Ty::Unknown
    }
}
