//! Evaluates the constant expressions that rules ask about: the condition of a loop, and the name of an algorithm.

use super::Resolver;
use super::names::Variable;
use crate::syntax::ast::{Expr, ExprKind, Link};
use crate::types::{Constant, Primitive};

/// No name of an algorithm is longer, and a text that doubles line by line must not be followed.
const MAX_JOINED_BYTES: usize = 32;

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
    pub(super) fn constant(&mut self, expr: &Expr<'a>) -> Option<Constant> {
        match &expr.kind {
            ExprKind::Unary("!", operand) => match self.constant(operand)? {
                Constant::Boolean(value) => Some(Constant::Boolean(!value)),
                _ => None,
            },
            ExprKind::Binary(first, rest) => {
                let mut value = self.constant(first);
                for (operator, operand) in rest {
                    value = match (value, *operator, self.constant(operand)) {
                        (Some(Constant::Text(a)), "+", Some(Constant::Text(b))) => {
                            (a.len() + b.len() <= MAX_JOINED_BYTES).then(|| Constant::Text([a, b].concat().into()))
                        }
                        (left, _, right) => apply(left, operator, right).map(Constant::Boolean),
                    };
                }
                value
            }
            ExprKind::Chain(None, links) => match links[..] {
                [Link::Name(name)] => match self.find_variable(name.text, 0)? {
                    Variable::Local(local) => local.constant,
                    Variable::Fields(fields) => fields.first()?.member.constant.clone(),
                },
                [Link::Name(class), Link::Name(field)] if self.find_variable(class.text, 0).is_none() => {
                    let class = self.find_type(class)?;
                    self.world.field(&class, field.text)?.member.constant.clone()
                }
                _ => None,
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
