//! Finds the expressions whose value is known when compiling: literals, signed numbers, integer arithmetic that stays
//! within 64 bits and cannot fail, and tuples of these.

use num_bigint::BigInt;
use stelp_python_front::ast::{self, BinaryOp, Expr, ExprKind, UnaryOp};

use crate::pool::Pool;
use crate::{Constant, ConstantId};

/// How far folding looks into an expression. Every level of a tree asks anew, so this keeps the total linear; it is
/// also how deep constant tuples nest.
const DEPTH: u8 = 7;

pub(crate) fn int(expr: &Expr) -> Option<i64> {
    int_within(expr, DEPTH)
}

/// An integer that fits an instruction's immediate operand.
pub(crate) fn immediate<T: TryFrom<i64>>(expr: &Expr) -> Option<T> {
    T::try_from(int(expr)?).ok()
}

fn int_within(expr: &Expr, depth: u8) -> Option<i64> {
    match &expr.kind {
        ExprKind::Constant(ast::Constant::Int(value)) => Some(*value),
        ExprKind::Unary { op, operand } => {
            let value = int_within(operand, depth.checked_sub(1)?)?;
            match op {
                UnaryOp::Negate => value.checked_neg(),
                UnaryOp::Plus => Some(value),
                UnaryOp::Invert => Some(!value),
                UnaryOp::Not => None,
            }
        }
        ExprKind::Binary { first, rest } => {
            let depth = depth.checked_sub(1)?;
            rest.iter().try_fold(int_within(first, depth)?, |a, (op, b)| arithmetic(*op, a, int_within(b, depth)?))
        }
        _ => None,
    }
}

fn arithmetic(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Subtract => a.checked_sub(b),
        BinaryOp::Multiply => a.checked_mul(b),
        BinaryOp::FloorDivide => (b > 0).then(|| a.div_euclid(b)),
        BinaryOp::Modulo => (b > 0).then(|| a.rem_euclid(b)),
        BinaryOp::Power => a.checked_pow(b.try_into().ok()?),
        BinaryOp::ShiftLeft => a.checked_mul(2i64.checked_pow(b.try_into().ok()?)?),
        BinaryOp::ShiftRight => a.checked_shr(b.try_into().ok()?),
        BinaryOp::BitAnd => Some(a & b),
        BinaryOp::BitOr => Some(a | b),
        BinaryOp::BitXor => Some(a ^ b),
        BinaryOp::Divide | BinaryOp::MatrixMultiply => None,
    }
}

fn negative_float(expr: &Expr) -> Option<f64> {
    match &expr.kind {
        ExprKind::Unary { op: UnaryOp::Negate, operand } => match operand.kind {
            ExprKind::Constant(ast::Constant::Float(value)) => Some(-value),
            _ => None,
        },
        _ => None,
    }
}

/// The truth of a literal test, such as that of `while True`.
pub(crate) fn truth(expr: &Expr) -> Option<bool> {
    match &expr.kind {
        ExprKind::Constant(ast::Constant::None) => Some(false),
        ExprKind::Constant(ast::Constant::Bool(value)) => Some(*value),
        ExprKind::Constant(ast::Constant::Int(value)) => Some(*value != 0),
        _ => None,
    }
}

pub(crate) fn text(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Constant(ast::Constant::Str(text)) => Some(text),
        _ => None,
    }
}

fn is_constant(expr: &Expr, depth: u8) -> bool {
    match &expr.kind {
        ExprKind::Constant(_) => true,
        ExprKind::Tuple(items) => depth > 0 && items.iter().all(|item| is_constant(item, depth - 1)),
        _ => int(expr).is_some() || negative_float(expr).is_some(),
    }
}

impl Pool {
    /// The constant that `expr` folds to.
    pub fn fold(&mut self, expr: &Expr) -> Option<ConstantId> {
        let constant = match &expr.kind {
            ExprKind::Constant(literal) => match literal {
                ast::Constant::None => Constant::None,
                ast::Constant::Ellipsis => Constant::Ellipsis,
                ast::Constant::Bool(value) => Constant::Bool(*value),
                ast::Constant::Int(value) => Constant::Int(*value),
                ast::Constant::BigInt { radix, digits } => {
                    Constant::BigInt(BigInt::parse_bytes(digits.as_bytes(), *radix)?.to_signed_bytes_le())
                }
                ast::Constant::Float(value) => Constant::Float(*value),
                ast::Constant::Imaginary(value) => Constant::Imaginary(*value),
                ast::Constant::Str(text) => return Some(self.text(text)),
                ast::Constant::Bytes(bytes) => Constant::Bytes(bytes.to_vec()),
            },
            ExprKind::Tuple(items) => return self.fold_all(items, Constant::Tuple),
            _ => int(expr).map(Constant::Int).or_else(|| negative_float(expr).map(Constant::Float))?,
        };
        Some(self.constant(constant))
    }

    /// The constant `collection` of `items`, if they all fold.
    pub fn fold_all(&mut self, items: &[Expr], collection: fn(Vec<ConstantId>) -> Constant) -> Option<ConstantId> {
        if !items.iter().all(|item| is_constant(item, DEPTH)) {
            return None;
        }
        let items = items.iter().map(|item| self.fold(item)).collect::<Option<_>>()?;
        Some(self.constant(collection(items)))
    }
}
