//! Comparisons that need none of a program's code. They give up on anything else, and on deeply nested data.

use std::cmp::Ordering;

use num_bigint::Sign;
use stelp_python_compiler::CompareOp;

use super::{Heap, Traits};
use crate::fault::Res;
use crate::value::Value;

/// How deep these functions recurse. Beyond it, comparing and hashing go through the VM's own stack.
pub(super) const PLAIN_DEPTH: usize = 12;

/// The discriminants are the bits that a [`CompareOp`] tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// A NaN is involved.
    Unordered = 0,
    Less = 1,
    Equal = 2,
    Greater = 4,
}

impl Order {
    #[inline(always)]
    pub fn satisfies(self, op: CompareOp) -> bool {
        self as u8 & op as u8 != 0 || (self == Order::Unordered && op == CompareOp::Ne)
    }

    #[inline(always)]
    pub fn of_floats(left: f64, right: f64) -> Self {
        left.partial_cmp(&right).map_or(Order::Unordered, Order::from)
    }

    pub fn reverse(self) -> Self {
        match self {
            Order::Less => Order::Greater,
            Order::Greater => Order::Less,
            same => same,
        }
    }
}

impl From<Ordering> for Order {
    #[inline(always)]
    fn from(ordering: Ordering) -> Self {
        match ordering {
            Ordering::Less => Order::Less,
            Ordering::Equal => Order::Equal,
            Ordering::Greater => Order::Greater,
        }
    }
}

/// Exact, also where the int has no float of its own.
pub fn order_int_float(int: i64, float: f64) -> Order {
    match Order::of_floats(int as f64, float) {
        Order::Equal => i128::from(int).cmp(&(float as i128)).into(),
        order => order,
    }
}

impl Heap {
    /// `left == right`, if that is certain without a method call. Identity does not count: a NaN is unequal to itself.
    #[inline]
    pub fn plain_eq(&self, left: Value, right: Value) -> Res<Option<bool>> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Ok(Some(left == right)),
            _ => self.eq_within(left, right, PLAIN_DEPTH),
        }
    }

    fn eq_within(&self, left: Value, right: Value, depth: usize) -> Res<Option<bool>> {
        let (Some(left), Some(right)) = (self.unless(left, Traits::EQ), self.unless(right, Traits::EQ)) else {
            return Ok(None);
        };
        let (left, right) = match (left, right) {
            (Value::Str(left), Value::Str(right)) => return Ok(Some(self.same_text(left, right))),
            (Value::Tuple(left), Value::Tuple(right)) => (self.tuple(left), self.tuple(right)),
            (Value::List(left), Value::List(right)) => (self.list(left), self.list(right)),
            _ => {
                return Ok(match self.order_scalars(left, right)? {
                    Some(order) => Some(order == Order::Equal),
                    None => family(left)
                        .zip(family(right))
                        .and_then(|(one, other)| (one != other || one == Family::Identity).then_some(left == right)),
                });
            }
        };
        if left.len() != right.len() {
            return Ok(Some(false));
        }
        Ok(self.first_difference(left, right, depth)?.map(|index| index == left.len()))
    }

    /// The index of the first items that differ, or else the shorter length.
    #[inline]
    fn first_difference(&self, left: &[Value], right: &[Value], depth: usize) -> Res<Option<usize>> {
        for (index, (&one, &other)) in left.iter().zip(right).enumerate() {
            self.meter.charge(1)?;
            let equal = match (one, other) {
                (Value::Int(one), Value::Int(other)) => Some(one == other),
                _ if one == other => Some(true),
                _ if depth == 0 => None,
                _ => self.eq_within(one, other, depth - 1)?,
            };
            if equal != Some(true) {
                return Ok(equal.map(|_| index));
            }
        }
        Ok(Some(left.len().min(right.len())))
    }

    /// How `left` stands to `right` under `<`, if that is certain without a method call and does not raise.
    #[inline]
    pub fn plain_order(&self, left: Value, right: Value) -> Res<Option<Order>> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Ok(Some(left.cmp(&right).into())),
            _ => self.order_within(left, right, PLAIN_DEPTH),
        }
    }

    fn order_within(&self, left: Value, right: Value, depth: usize) -> Res<Option<Order>> {
        let (Some(left), Some(right)) = (self.unless(left, Traits::ORDER), self.unless(right, Traits::ORDER)) else {
            return Ok(None);
        };
        let (left, right) = match (left, right) {
            (Value::Tuple(left), Value::Tuple(right)) if depth > 0 => (self.tuple(left), self.tuple(right)),
            (Value::List(left), Value::List(right)) if depth > 0 => (self.list(left), self.list(right)),
            _ => return self.order_scalars(left, right),
        };
        let Some(index) = self.first_difference(left, right, depth)? else { return Ok(None) };
        match (left.get(index), right.get(index)) {
            (Some(Value::Int(one)), Some(Value::Int(other))) => Ok(Some(one.cmp(other).into())),
            (Some(&one), Some(&other)) => self.order_within(one, other, depth - 1),
            _ => Ok(Some(left.len().cmp(&right.len()).into())),
        }
    }

    #[inline]
    fn order_scalars(&self, left: Value, right: Value) -> Res<Option<Order>> {
        let number = |value: Value| value.small_int().map_or(value, Value::Int);
        let by_sign = |big| if self.big(big).sign() == Sign::Minus { Order::Less } else { Order::Greater };
        let bytes = |left: &[u8], right: &[u8]| {
            self.meter.charge_bytes(left.len().min(right.len())).map(|()| Order::from(left.cmp(right)))
        };
        Ok(Some(match (number(left), number(right)) {
            (Value::Int(left), Value::Int(right)) => left.cmp(&right).into(),
            (Value::Float(left), Value::Float(right)) => Order::of_floats(left.get(), right.get()),
            (Value::Int(left), Value::Float(right)) => order_int_float(left, right.get()),
            (Value::Float(left), Value::Int(right)) => order_int_float(right, left.get()).reverse(),
            (Value::Str(left), Value::Str(right)) => bytes(self.str(left).as_bytes(), self.str(right).as_bytes())?,
            (Value::Bytes(left) | Value::ByteArray(left), Value::Bytes(right) | Value::ByteArray(right)) => {
                bytes(self.bytes(left), self.bytes(right))?
            }
            (Value::Big(left), Value::Int(_)) => by_sign(left),
            (Value::Int(_), Value::Big(right)) => by_sign(right).reverse(),
            (Value::Big(left), Value::Big(right)) => {
                self.meter.charge(self.big(left).iter_u64_digits().len() / 8)?;
                self.big(left).cmp(self.big(right)).into()
            }
            _ => return Ok(None),
        }))
    }

    /// The built-in value that stands for this one, unless its class overrides what is asked.
    #[inline(always)]
    fn unless(&self, value: Value, overrides: Traits) -> Option<Value> {
        match value {
            Value::Instance(_) | Value::Class(_) => {
                (!self.traits(self.class_of(value)).has(overrides)).then(|| self.payload(value))
            }
            _ => Some(value),
        }
    }
}

/// Values of different families are never equal.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Identity,
    Number,
    Str,
    Bytes,
    List,
    Tuple,
    Dict,
    Set,
}

fn family(value: Value) -> Option<Family> {
    Some(match value {
        Value::False | Value::True | Value::Int(_) | Value::Float(_) | Value::Big(_) | Value::Complex(_) => {
            Family::Number
        }
        Value::Str(_) => Family::Str,
        Value::Bytes(_) | Value::ByteArray(_) => Family::Bytes,
        Value::List(_) => Family::List,
        Value::Tuple(_) => Family::Tuple,
        Value::Dict(_) => Family::Dict,
        Value::Set(_) | Value::FrozenSet(_) => Family::Set,
        Value::Range(_) | Value::Slice(_) | Value::Method(_) | Value::Ext(_) => return None,
        _ => Family::Identity,
    })
}
