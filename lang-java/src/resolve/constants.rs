//! Evaluates the constant expressions that rules ask about: the condition of a loop, and the name of an algorithm.

use super::Resolver;
use super::names::Variable;
use crate::syntax::ast::{Expr, ExprKind, Link};
use crate::types::Constant::{Boolean, Integer, Text};
use crate::types::{Constant, Primitive};

/// No name of an algorithm is longer, and a text that doubles line by line must not be followed.
const MAX_JOINED_BYTES: usize = 32;

impl<'a> Resolver<'a, '_> {
    pub(super) fn constant(&mut self, expr: &Expr<'a>) -> Option<Constant> {
        evaluate(expr, &mut |links| match *links {
            [Link::Name(name)] => match self.find_variable(name.text, 0)? {
                Variable::Local(local) => local.constant,
                Variable::Fields(fields) => fields.first()?.member.constant.clone(),
            },
            [Link::Name(class), Link::Name(field)] if self.find_variable(class.text, 0).is_none() => {
                let class = self.find_type(class)?;
                self.world.field(&class, field.text)?.member.constant.clone()
            }
            _ => None,
        })
    }
}

/// The value of an expression, if it is certain. `variable` gives that of a name.
pub(super) fn evaluate<'a>(
    expr: &Expr<'a>,
    variable: &mut dyn FnMut(&[Link<'a>]) -> Option<Constant>,
) -> Option<Constant> {
    match &expr.kind {
        ExprKind::Literal(Primitive::Boolean, text) => Some(Boolean(*text == "true")),
        ExprKind::Literal(Primitive::Int | Primitive::Long, text) => {
            let digits = text.trim_end_matches(['l', 'L']).replace('_', "");
            digits.parse().ok().filter(|_| digits == "0" || !digits.starts_with('0')).map(Integer)
        }
        ExprKind::Text(text) => Some(Text(text.trim_matches('"').into())),
        ExprKind::Unary(operator, operand) => match (*operator, evaluate(operand, variable)?) {
            ("!", Boolean(value)) => Some(Boolean(!value)),
            ("-", Integer(value)) => value.checked_neg().map(Integer),
            ("+", Integer(value)) => Some(Integer(value)),
            _ => None,
        },
        ExprKind::Binary(first, rest) => {
            let first = evaluate(first, variable);
            rest.iter().fold(first, |left, (operator, right)| apply(left, operator, evaluate(right, variable)))
        }
        ExprKind::Chain(None, links) => variable(links),
        _ => None,
    }
}

fn apply(left: Option<Constant>, operator: &str, right: Option<Constant>) -> Option<Constant> {
    match (left, operator, right) {
        (Some(Boolean(true)), "||" | "|", _) | (_, "||" | "|", Some(Boolean(true))) => Some(Boolean(true)),
        (Some(Boolean(a)), "&&" | "&" | "||" | "|", Some(Boolean(b))) => Some(Boolean(a && b)),
        (Some(Boolean(a)), "==" | "!=" | "^", Some(Boolean(b))) => Some(Boolean((a == b) == (operator == "=="))),
        (Some(Integer(a)), _, Some(Integer(b))) => calculate(a, operator, b),
        (Some(Text(a)), "+", Some(Text(b))) => {
            (a.len() + b.len() <= MAX_JOINED_BYTES).then(|| Text([a, b].concat().into()))
        }
        _ => None,
    }
}

/// A variable with such a value may be a `long` or a `double`, so there is a result only if it is the same for all.
fn calculate(a: i32, operator: &str, b: i32) -> Option<Constant> {
    match operator {
        "==" | "!=" => Some(Boolean((a == b) == (operator == "=="))),
        "<" | ">=" => Some(Boolean((a < b) == (operator == "<"))),
        ">" | "<=" => Some(Boolean((a > b) == (operator == ">"))),
        "+" => a.checked_add(b).map(Integer),
        "-" => a.checked_sub(b).map(Integer),
        "*" => a.checked_mul(b).map(Integer),
        "/" if a.checked_rem(b) == Some(0) => a.checked_div(b).map(Integer),
        "%" => a.checked_rem(b).map(Integer),
        _ => None,
    }
}
