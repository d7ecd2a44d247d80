//! Conditions that validate or bound a variable. Which branch is taken is not followed: a program that tests its
//! input at all is taken to act on the answer.

use super::flow::{Flow, root};
use super::propagation;
use super::value::Traits;
use crate::ast::{CompareOp, Constant, Expr, ExprKind, Link, LinkKind, Variable};
use crate::visit::{self, Visitor};

impl<'a> Flow<'a, '_, '_> {
    pub(super) fn condition(&mut self, test: &'a Expr) {
        self.value(test);
        self.validate(test);
    }

    fn validate(&mut self, test: &'a Expr) {
        let mut clear = |expr: &Expr, traits| root(expr).into_iter().for_each(|variable| self.clear(variable, traits));
        match &test.kind {
            ExprKind::Unary { operand, .. } => self.validate(operand),
            ExprKind::Bool { operands, .. } => operands.iter().for_each(|operand| self.validate(operand)),
            ExprKind::Compare { first, rest } => {
                let traits = match rest.first().map(|(op, _)| op) {
                    Some(CompareOp::In | CompareOp::NotIn) => Traits::INPUT | Traits::SPLICED,
                    Some(CompareOp::Less | CompareOp::LessEqual | CompareOp::Greater | CompareOp::GreaterEqual) => {
                        Traits::UNBOUNDED
                    }
                    _ => Traits::NONE,
                };
                let sides = || [&**first].into_iter().chain(rest.iter().map(|(_, side)| side));
                // `n < 0` sets no upper bound.
                if !(rest.len() == 1
                    && sides().any(|side| matches!(side.kind, ExprKind::Constant(Constant::Int(0..=2)))))
                {
                    sides().for_each(|side| clear(side, traits));
                }
                sides().for_each(|side| self.validate(side));
            }
            ExprKind::Chain { base, links } => self.validate_call(base, links),
            _ => {}
        }
    }

    fn validate_call(&mut self, base: &Expr, links: &'a [Link]) {
        let name = match (&base.kind, links) {
            (ExprKind::Name(function), [Link { kind: LinkKind::Call(_), .. }]) => self.variables.text(*function),
            (_, [.., Link { kind: LinkKind::Attribute(method), .. }, Link { kind: LinkKind::Call(_), .. }]) => {
                &self.variables.module.names[method.name]
            }
            _ => return,
        };
        if propagation::validates(name) {
            let mut tested = Mentions(mentions(base));
            links.iter().for_each(|link| visit::walk_link(&mut tested, &link.kind));
            tested.0.into_iter().for_each(|variable| self.clear(variable, Traits::UNTRUSTED | Traits::SPLICED));
        }
    }
}

/// The variables that an expression names.
pub(super) fn mentions(expr: &Expr) -> Vec<Variable> {
    let mut found = Mentions(Vec::new());
    found.expr(expr);
    found.0
}

struct Mentions(Vec<Variable>);

impl Visitor<'_> for Mentions {
    fn expr(&mut self, expr: &Expr) {
        match expr.kind {
            ExprKind::Name(variable) => self.0.push(variable),
            _ => visit::walk_expr(self, expr),
        }
    }
}
