//! The arguments of a tool call, as far as they are literals.

use serde_json::{Number, Value};
use stelp_core::tools::StaticArguments;
use stelp_python_unicode::code_point_of;

use crate::ast::{Argument, ArgumentKind, Constant, Expr, ExprKind, UnaryOp};
use crate::names::Names;

pub(super) fn literals(arguments: &[Argument], names: &Names) -> StaticArguments {
    let mut call = StaticArguments::default();
    for Argument { kind, value } in arguments {
        match kind {
            // After `*args`, there is no telling which parameter gets it.
            ArgumentKind::Positional if call.open => {}
            ArgumentKind::Positional => call.positional.push(json(value)),
            ArgumentKind::Keyword(keyword) => call.keywords.push((names[keyword.name].to_owned(), json(value))),
            ArgumentKind::Starred | ArgumentKind::DoubleStarred => call.open = true,
        }
    }
    call
}

/// The value, if it is certain and plainly JSON. All else is converted, or refused, at the call.
pub(crate) fn json(expr: &Expr) -> Option<Value> {
    match &expr.kind {
        ExprKind::Constant(Constant::None) => Some(Value::Null),
        ExprKind::Constant(Constant::Bool(truth)) => Some((*truth).into()),
        ExprKind::Constant(Constant::Str(_)) => text(expr).map(Value::String),
        ExprKind::List(items) | ExprKind::Tuple(items) => items.iter().map(json).collect(),
        ExprKind::Dict(items) => {
            items.iter().map(|item| Some((text(item.key.as_ref()?)?, json(&item.value)?))).collect()
        }
        ExprKind::Unary { op: UnaryOp::Negate, operand } => number(operand, -1),
        _ => number(expr, 1),
    }
}

fn text(expr: &Expr) -> Option<String> {
    let ExprKind::Constant(Constant::Str(text)) = &expr.kind else { return None };
    text.chars().all(|c| code_point_of(c) == u32::from(c)).then(|| text.to_string())
}

fn number(expr: &Expr, sign: i8) -> Option<Value> {
    match expr.kind {
        ExprKind::Constant(Constant::Int(value)) => Some((value * i64::from(sign)).into()),
        ExprKind::Constant(Constant::Float(value)) => Number::from_f64(value * f64::from(sign)).map(Value::Number),
        _ => None,
    }
}
