//! Arithmetic operators: the commonest cases directly, and all others through special methods.

use crate::prelude::*;

struct Operator {
    symbol: &'static str,
    method: Name<'static>,
    reflected: Name<'static>,
    in_place: Name<'static>,
}

fn describe(op: BinaryOp) -> Operator {
    macro_rules! operator {
        ($symbol:literal, $stem:literal) => {
            Operator {
                symbol: $symbol,
                method: name!(concat!("__", $stem, "__")),
                reflected: name!(concat!("__r", $stem, "__")),
                in_place: name!(concat!("__i", $stem, "__")),
            }
        };
    }
    match op {
        BinaryOp::Add => operator!("+", "add"),
        BinaryOp::Sub => operator!("-", "sub"),
        BinaryOp::Mul => operator!("*", "mul"),
        BinaryOp::Div => operator!("/", "truediv"),
        BinaryOp::FloorDiv => operator!("//", "floordiv"),
        BinaryOp::Mod => operator!("%", "mod"),
        BinaryOp::Pow => operator!("**", "pow"),
        BinaryOp::MatMul => operator!("@", "matmul"),
        BinaryOp::And => operator!("&", "and"),
        BinaryOp::Or => operator!("|", "or"),
        BinaryOp::Xor => operator!("^", "xor"),
        BinaryOp::Shl => operator!("<<", "lshift"),
        BinaryOp::Shr => operator!(">>", "rshift"),
    }
}

/// Python's `//`, unless it divides by zero or overflows.
#[inline(always)]
pub fn floor_div(left: i64, right: i64) -> Option<i64> {
    let quotient = left.checked_div(right)?;
    Some(quotient - i64::from((left ^ right) < 0 && quotient * right != left))
}

/// Python's `%`, unless it divides by zero or overflows.
#[inline(always)]
pub fn modulo(left: i64, right: i64) -> Option<i64> {
    let remainder = left.checked_rem(right)?;
    Some(if remainder != 0 && (remainder ^ right) < 0 { remainder + right } else { remainder })
}

/// An operation on two small ints, unless its result is big or it raises.
#[inline(always)]
pub(crate) fn int_operation(op: BinaryOp, left: i64, right: i64) -> Option<Value> {
    const EXACT_IN_FLOAT: u64 = 1 << 53;
    Some(Value::Int(match op {
        BinaryOp::Add => left.checked_add(right)?,
        BinaryOp::Sub => left.checked_sub(right)?,
        BinaryOp::Mul => left.checked_mul(right)?,
        BinaryOp::FloorDiv => floor_div(left, right)?,
        BinaryOp::Mod => modulo(left, right)?,
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        BinaryOp::Shl if (0..64).contains(&right) && (left << right) >> right == left => left << right,
        BinaryOp::Shr if right >= 0 => left >> right.min(63),
        BinaryOp::Pow => left.checked_pow(u32::try_from(right).ok()?)?,
        BinaryOp::Div if right != 0 && left.unsigned_abs().max(right.unsigned_abs()) <= EXACT_IN_FLOAT => {
            return Some(Value::float(left as f64 / right as f64));
        }
        _ => return None,
    }))
}

/// An operation on small ints and floats, unless it is a rare one or raises.
#[inline(always)]
pub(crate) fn number_operation(op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    let (left, right) = match (left, right) {
        (Value::Int(left), Value::Int(right)) => return int_operation(op, left, right),
        (Value::Float(left), Value::Float(right)) => (left.get(), right.get()),
        (Value::Float(left), Value::Int(right)) => (left.get(), right as f64),
        (Value::Int(left), Value::Float(right)) => (left as f64, right.get()),
        _ => return None,
    };
    Some(Value::float(match op {
        BinaryOp::Add => left + right,
        BinaryOp::Sub => left - right,
        BinaryOp::Mul => left * right,
        BinaryOp::Div if right != 0.0 => left / right,
        BinaryOp::Pow if left != 0.0 => Some(left.powf(right)).filter(|power| power.is_finite())?,
        _ => return None,
    }))
}

/// A built-in sequence's `+` and `*` raise errors of their own, so they come after the other side's method.
fn is_sequence_method(op: BinaryOp, method: Option<Value>) -> bool {
    let is_sequence = |ty: Ty| ty.index().inherited(name!("__len__")).is_some();
    matches!(op, BinaryOp::Add | BinaryOp::Mul)
        && matches!(method, Some(Value::Native(native)) if native.owner().is_some_and(is_sequence))
}

impl Vm {
    /// `left + right` and the like.
    #[inline]
    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Res<Value> {
        self.operate(op, left, right, false)
    }

    /// `left += right` and the like.
    pub fn in_place(&mut self, op: BinaryOp, left: Value, right: Value) -> Res<Value> {
        self.operate(op, left, right, true)
    }

    pub(crate) fn operate(&mut self, op: BinaryOp, left: Value, right: Value, in_place: bool) -> Res<Value> {
        if let Some(result) = number_operation(op, left, right) {
            return Ok(result);
        } else if let (BinaryOp::Add, Value::Str(left), Value::Str(right)) = (op, left, right) {
            return self.heap.concat(left, right).map(Value::Str);
        } else if let Some(result) = crate::types::number::operate(self, op, left, right)? {
            return Ok(result);
        }
        let operator = describe(op);
        // Between these built-in types, nothing comes before the left one's plain method.
        let goes_first = match (left, right) {
            (Value::Str(_) | Value::Tuple(_), Value::Int(_) | Value::Float(_) | Value::Str(_) | Value::Tuple(_)) => {
                true
            }
            (Value::List(_), Value::Int(_)) | (Value::Set(_), Value::Set(_)) => !in_place,
            _ => false,
        };
        if goes_first && let Some(result) = self.attempt(self.heap.special(left, operator.method), left, right)? {
            return Ok(result);
        }
        let own = if in_place { self.recall_special(left, operator.in_place)? } else { None };
        // A built-in sequence changes itself only if the other side's own method declines, as its `+` and `*` wait.
        let waits = own.is_some()
            && matches!(right, Value::Instance(_))
            && !matches!(left, Value::Instance(_))
            && is_sequence_method(op, own);
        if !waits && let Some(result) = self.attempt(own, left, right)? {
            return Ok(result);
        }
        let (left_class, right_class) = (self.recall_class(left)?, self.recall_class(right)?);
        let method = if waits { own } else { self.recall_member(left_class, operator.method)? };
        let reflected =
            if left_class == right_class { None } else { self.recall_member(right_class, operator.reflected)? };
        let mut attempts = [(method, left, right), (reflected, right, left)];
        if reflected.is_some() && !is_sequence_method(op, reflected) {
            let overrides = right_class.builtin().is_none()
                && self.heap.is_subclass(right_class, left_class)
                && reflected != self.heap.lookup(left_class, operator.reflected);
            if overrides || is_sequence_method(op, method) {
                attempts.reverse();
            }
        }
        for (method, receiver, other) in attempts {
            if let Some(result) = self.attempt(method, receiver, other)? {
                return Ok(result);
            }
        }
        let suffix = match (in_place, op) {
            (true, _) => "=",
            (false, BinaryOp::Pow) => " or pow()",
            (false, _) => "",
        };
        let (symbol, left, right) = (operator.symbol, self.heap.type_name(left), self.heap.type_name(right));
        raise!(TypeError, "unsupported operand type(s) for {symbol}{suffix}: '{left}' and '{right}'")
    }

    fn attempt(&mut self, method: Option<Value>, receiver: Value, other: Value) -> Res<Option<Value>> {
        let Some(method) = method else { return Ok(None) };
        let result = self.call_member(method, receiver, Args::new(&[other]))?;
        Ok((result != Value::NotImplemented).then_some(result))
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Res<Value> {
        let (name, symbol) = match op {
            UnaryOp::Not => return self.truth(operand).map(|truth| Value::bool(!truth)),
            UnaryOp::Neg => (name!("__neg__"), '-'),
            UnaryOp::Pos => (name!("__pos__"), '+'),
            UnaryOp::Invert => (name!("__invert__"), '~'),
        };
        self.call_special(operand, name, &[])?
            .ok_or_else(|| error!(TypeError, "bad operand type for unary {symbol}: '{}'", self.heap.type_name(operand)))
    }
}
