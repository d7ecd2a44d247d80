//! Evaluates the constant expressions that rules ask about: the condition of a loop, and the name of an algorithm.

use super::Resolver;
use super::names::Variable;
use crate::syntax::ast::{Expr, ExprKind};
use crate::types::{Constant, Primitive};

pub(super) fn literal(expr: &Expr<'_>) -> Option<Constant> {
    match expr.kind {
        ExprKind::Literal(Primitive::Boolean, text) => Some(Constant::Boolean(text == "true")),
        ExprKind::Literal(Primitive::Int, text) if text == "0" || !text.starts_with('0') => {
            text.replace('_', "").parse().ok().map(Constant::Integer)
        }
        ExprKind::Text(text) => Some(Constant::Text(text.trim_matches('"').into())),
        _ => None,
    }
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn constant(&self, expr: &Expr<'a>) -> Option<Constant> {
        match &expr.kind {
            ExprKind::Unary("!", operand) => match self.constant(operand)? {
                Constant::Boolean(value) => Some(Constant::Boolean(!value)),
                _ => None,
            },
            ExprKind::Binary(first, rest) => {
                let mut value = self.constant(first);
                for (operator, operand) in rest {
                    value = apply(value, operator, self.constant(operand)).map(Constant::Boolean);
                }
                value
            }
            ExprKind::Chain(..) => match self.find_variable(expr.simple_name()?.text, 0)? {
                Variable::Local(local) => local.constant,
                Variable::Fields(fields) => fields.first()?.member.constant.clone(),
            },
            _ => literal(expr),
        }
    }
}

fn apply(left: Option<Constant>, operator: &str, right: Option<Constant>) -> Option<bool> {
    use Constant::{Boolean, Integer};
    Some(match (left, operator, right) {
        (Some(Boolean(true)), "||", _) | (_, "||", Some(Boolean(true))) => true,
        (Some(Boolean(a)), "&&" | "||", Some(Boolean(b))) => a && b,
        (Some(Boolean(a)), "==" | "!=", Some(Boolean(b))) => (a == b) == (operator == "=="),
        (Some(Integer(a)), "==" | "!=", Some(Integer(b))) => (a == b) == (operator == "=="),
        (Some(Integer(a)), "<" | ">=", Some(Integer(b))) => (a < b) == (operator == "<"),
        (Some(Integer(a)), ">" | "<=", Some(Integer(b))) => (a > b) == (operator == ">"),
        _ => return None,
    })
}
