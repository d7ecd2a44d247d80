//! Expressions, targets and patterns as JSON.

use serde_json::{Value, json};
use stelp_python_front::ast::{
    Argument, ArgumentKind, Constant, Expr, ExprKind, FStringPart, LinkKind, Parameter, Pattern, PatternKind, Target,
    TargetKind,
};
use stelp_python_unicode::code_point_of;

use crate::{Dump, list, spanned, word};

/// ASCII as it is, and anything else as code points, since JSON cannot carry a lone surrogate.
fn text(text: &str) -> Value {
    if text.is_ascii() { text.into() } else { list(text.chars(), |c| code_point_of(c).into()) }
}

fn constant(constant: &Constant) -> Value {
    match constant {
        Constant::None => Value::Null,
        Constant::Ellipsis => json!(["Ellipsis"]),
        Constant::Bool(truth) => json!(["Bool", truth]),
        Constant::Int(value) => json!(["Int", value]),
        Constant::BigInt { radix, digits } => json!({"radix": radix, "digits": digits}),
        Constant::Float(value) => json!(["Float", value.to_bits()]),
        Constant::Imaginary(value) => json!(["Imaginary", value.to_bits()]),
        Constant::Str(value) => json!(["Str", text(value)]),
        Constant::Bytes(value) => json!(["Bytes", value]),
    }
}

impl Dump<'_> {
    pub fn exprs<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Value {
        list(exprs, |expr| self.expr(expr))
    }

    pub fn expr(&self, expr: &Expr) -> Value {
        let node = match &expr.kind {
            ExprKind::Constant(value) => constant(value),
            ExprKind::FString(parts) => json!(["FString", self.fstring(parts)]),
            ExprKind::Name(variable) => self.variable(*variable),
            ExprKind::Tuple(items) => json!(["Tuple", self.exprs(items)]),
            ExprKind::List(items) => json!(["List", self.exprs(items)]),
            ExprKind::Set(items) => json!(["Set", self.exprs(items)]),
            ExprKind::Dict(items) => {
                json!(["Dict", list(items, |item| self.exprs(item.key.iter().chain([&item.value])))])
            }
            ExprKind::Starred(value) => json!(["Starred", self.expr(value)]),
            ExprKind::Slice { lower, upper, step } => {
                json!(["Slice", list([lower, upper, step], |bound| self.exprs(bound.as_deref()))])
            }
            ExprKind::Comprehension(whole) => {
                let clauses = list(&whole.clauses, |clause| {
                    let (target, iterable) = (self.target(&clause.target), self.expr(&clause.iterable));
                    json!([clause.is_async, target, iterable, self.exprs(&clause.conditions)])
                });
                json!([word(whole.kind), self.exprs(whole.key.iter().chain([&whole.element])), clauses])
            }
            ExprKind::Chain { base, links } => {
                let mut node = self.expr(base);
                for link in links {
                    node = match &link.kind {
                        LinkKind::Attribute(name) => vec!["Attribute".into(), node, self.ident(*name)],
                        LinkKind::Call(arguments) => vec!["Call".into(), node, self.arguments(arguments)],
                        LinkKind::Subscript(index) => vec!["Subscript".into(), node, self.expr(index)],
                    }
                    .into();
                }
                return node;
            }
            ExprKind::Unary { op, operand } => json!([word(op), self.expr(operand)]),
            ExprKind::Binary { first, rest } => {
                return rest
                    .iter()
                    .fold(self.expr(first), |left, (op, right)| vec![word(op), left, self.expr(right)].into());
            }
            ExprKind::Bool { op, operands } => json!([word(op), self.exprs(operands)]),
            ExprKind::Compare { first, rest } => {
                json!(["Compare", self.expr(first), list(rest, |(op, right)| json!([word(op), self.expr(right)]))])
            }
            ExprKind::Conditional { arms, orelse } => {
                return arms.iter().rfold(self.expr(orelse), |orelse, arm| {
                    json!(["Conditional", self.expr(&arm.test), self.expr(&arm.value), orelse])
                });
            }
            ExprKind::Named { target, value } => json!(["Named", self.variable(*target), self.expr(value)]),
            ExprKind::Lambda(lambda) => json!(["Lambda", self.parameters(&lambda.parameters), self.expr(&lambda.body)]),
            ExprKind::Await(value) => json!(["Await", self.expr(value)]),
            ExprKind::Yield(value) => json!(["Yield", self.exprs(value.as_deref())]),
            ExprKind::YieldFrom(value) => json!(["YieldFrom", self.expr(value)]),
        };
        spanned(node, expr.span)
    }

    fn fstring(&self, parts: &[FStringPart]) -> Value {
        list(parts, |part| match part {
            FStringPart::Text(value) => text(value),
            FStringPart::Field { value, conversion, spec } => {
                json!([self.expr(value), conversion.map(word), self.fstring(spec.as_deref().unwrap_or_default())])
            }
        })
    }

    pub fn arguments(&self, arguments: &[Argument]) -> Value {
        list(arguments, |argument| match argument.kind {
            ArgumentKind::Keyword(name) => json!(["Keyword", self.ident(name), self.expr(&argument.value)]),
            kind => json!([word(kind), self.expr(&argument.value)]),
        })
    }

    pub fn parameters(&self, parameters: &[Parameter]) -> Value {
        list(parameters, |Parameter { kind, variable, annotation, default }| {
            json!([word(kind), self.variable(*variable), self.annotations(annotation), self.exprs(default)])
        })
    }

    /// CPython does not resolve the names in an annotation that it keeps as text, so then only its span is shown.
    pub fn annotations<'e>(&self, annotations: impl IntoIterator<Item = &'e Expr>) -> Value {
        list(annotations, |annotation| match self.0.future_annotations {
            true => spanned(Value::Null, annotation.span),
            false => self.expr(annotation),
        })
    }

    pub fn target(&self, target: &Target) -> Value {
        let node = match &target.kind {
            TargetKind::Name(variable) => self.variable(*variable),
            TargetKind::Attribute { object, name } => {
                return json!(["Attribute", self.expr(object), self.ident(*name)]);
            }
            TargetKind::Subscript { object, index } => {
                return json!(["Subscript", self.expr(object), self.expr(index)]);
            }
            TargetKind::Sequence(items) => json!(["Sequence", list(items, |item| self.target(item))]),
            TargetKind::Starred(inner) => json!(["Starred", self.target(inner)]),
        };
        spanned(node, target.span)
    }

    pub fn pattern(&self, pattern: &Pattern) -> Value {
        let patterns = |items: &[Pattern]| list(items, |item| self.pattern(item));
        let name = |name: &Option<_>| name.map(|name| self.variable(name));
        match &pattern.kind {
            PatternKind::Value(value) => json!(["Value", self.expr(value)]),
            PatternKind::As { pattern, name: target } => {
                json!(["As", list(pattern, |inner| self.pattern(inner)), name(target)])
            }
            PatternKind::Or(items) => json!(["Or", patterns(items)]),
            PatternKind::Sequence(items) => json!(["Sequence", patterns(items)]),
            PatternKind::Star(target) => json!(["Star", name(target)]),
            PatternKind::Mapping { entries, rest } => {
                json!([
                    "Mapping",
                    list(entries, |(key, value)| json!([self.expr(key), self.pattern(value)])),
                    name(rest)
                ])
            }
            PatternKind::Class { class, positional, keywords } => {
                let keywords = list(keywords, |(key, value)| json!([self.ident(*key), self.pattern(value)]));
                json!(["Class", self.expr(class), patterns(positional), keywords])
            }
        }
    }
}
