//! `int`, `bool`, `float` and `complex`. The arithmetic itself is in `stelp-python-numeric`; here it meets the heap.

pub mod complex;
pub mod float;
mod format;
pub mod int;
mod parse;

use std::borrow::Cow;

use num_bigint::BigInt;
use num_traits::FromPrimitive;
use stelp_core::{Rule, Violation};
use stelp_python_numeric::{self as numeric, big};

pub use format::{format_integer, format_number};
pub use parse::{DEFAULT_DIGIT_LIMIT, DIGIT_LIMIT_MEMBERS};

use crate::heap::{Order, order_int_float};
use crate::prelude::*;

/// How many operations on machine words make a step.
const OPERATIONS_PER_STEP: u64 = 16;

impl From<numeric::Fault> for Fault {
    #[cold]
    fn from(fault: numeric::Fault) -> Self {
        match fault {
            numeric::Fault::ZeroDivision(message) => Fault::new(Ty::ZeroDivisionError, message),
            numeric::Fault::Overflow(message) => Fault::new(Ty::OverflowError, message),
            numeric::Fault::Value(message) => Fault::new(Ty::ValueError, message),
            // Only `Heap::metered` has a meter to refuse with, and it reports the meter's own reason.
            numeric::Fault::Refused => Fault::Limit(crate::meter::Limit::Steps),
        }
    }
}

/// One pass over a big integer cannot be interrupted, and this much fresh memory takes about 10 ms to fill.
const MOST_MIB_AT_ONCE: u64 = 16;

struct Account<'a> {
    meter: &'a Meter,
    refusal: Option<Fault>,
}

impl numeric::Meter for Account<'_> {
    fn allow(&mut self, operations: u64, bytes: u64) -> numeric::Result<()> {
        let size = |count: u64| usize::try_from(count).unwrap_or(usize::MAX);
        let room = if bytes > MOST_MIB_AT_ONCE << 20 {
            let message = format!("one operation on integers needs more than {MOST_MIB_AT_ONCE} MiB");
            Err(Violation::new(Rule::MemoryLimit, message).with_help("work modulo some number").into())
        } else {
            self.meter.ensure_room(size(bytes))
        };
        self.refusal = room.and_then(|()| self.meter.charge(size(operations / OPERATIONS_PER_STEP + 1))).err();
        if self.refusal.is_some() { Err(numeric::Fault::Refused) } else { Ok(()) }
    }
}

impl Heap {
    /// Does work on big integers at the run's expense.
    pub fn metered<T>(&self, work: impl FnOnce(&mut dyn numeric::Meter) -> numeric::Result<T>) -> Res<T> {
        let mut account = Account { meter: &self.meter, refusal: None };
        work(&mut account).map_err(|fault| account.refusal.unwrap_or_else(|| fault.into()))
    }

    /// The number in an `int`, a `bool` or an instance of a subclass.
    #[inline]
    pub fn as_big(&self, value: Value) -> Option<Cow<'_, BigInt>> {
        match self.payload(value) {
            Value::Big(big) => Some(Cow::Borrowed(self.big(big))),
            other => other.small_int().map(|small| Cow::Owned(small.into())),
        }
    }

    /// The same, for a value that is known to be an int, such as a receiver or the result of [`Vm::index`].
    #[inline]
    pub fn int(&self, value: Value) -> Cow<'_, BigInt> {
        self.as_big(value).unwrap_or_default()
    }

    /// `int(number)`
    #[inline]
    pub fn truncate(&mut self, number: f64) -> Res<Value> {
        if number.abs() < i64::MAX as f64 {
            return Ok(Value::Int(number as i64));
        }
        match BigInt::from_f64(number) {
            Some(whole) => self.new_int(whole),
            None if number.is_nan() => raise!(ValueError, "cannot convert float NaN to integer"),
            None => raise!(OverflowError, "cannot convert float infinity to integer"),
        }
    }

    /// An int or a float, or an instance of a subclass, as a float. No method is asked.
    fn real_operand(&self, value: Value) -> Res<Option<f64>> {
        Ok(match self.payload(value) {
            Value::Float(number) => Some(number.get()),
            Value::Big(big) => Some(big::to_float(self.big(big))?),
            other => other.small_int().map(|small| small as f64),
        })
    }

    /// How a float stands to an int or a float, exactly.
    fn order_of_float(&self, left: f64, right: Value) -> Option<Order> {
        Some(match self.payload(right) {
            Value::Float(right) => Order::of_floats(left, right.get()),
            Value::Big(right) => {
                big::compare_to_float(self.big(right), left).map_or(Order::Unordered, |order| order.reverse().into())
            }
            other => order_int_float(other.small_int()?, left).reverse(),
        })
    }
}

/// An operator on numbers of the built-in types themselves, for which no method need be looked up.
pub(crate) fn operate(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res<Option<Value>> {
    let rank = |value| match value {
        Value::Int(_) | Value::Big(_) => 0,
        Value::Float(_) => 1,
        Value::Complex(_) => 2,
        _ => 3,
    };
    let result = match rank(left).max(rank(right)) {
        0 => int::operate(vm, op, left, right)?,
        1 => float::operate(vm, op, left, right)?,
        2 => complex::operate(vm, op, left, right)?,
        _ => Value::NotImplemented,
    };
    Ok((result != Value::NotImplemented).then_some(result))
}

fn verdict(order: Option<Order>, op: CompareOp) -> Value {
    order.map_or(Value::NotImplemented, |order| Value::bool(order.satisfies(op)))
}

/// The built-in number that a receiver is or wraps.
fn plain(vm: &mut Vm, this: Value) -> Res<Value> {
    let number = vm.heap.payload(this);
    Ok(number.small_int().map_or(number, Value::Int))
}

/// What all numbers have in common.
const COMMON: &[Member] = &[
    method!("__pos__(self, /)", plain),
    method!("__bool__(self, /)", |vm: &mut Vm, this: Value| vm.truth(vm.heap.payload(this))),
    method!("__format__(self, format_spec, /)", format::format_method),
];

/// What `int` and `float` have in common.
const REAL: &[Member] = &[
    method!("conjugate(self, /)", plain),
    getter!("real", plain),
    method!("__float__(self, /)", |vm: &mut Vm, this: Value| vm.heap.real_operand(this)),
    method!("__hash__(self, /)", |vm: &mut Vm, this: Value| vm.heap.plain_hash(vm.heap.payload(this))),
    method!("__getnewargs__(self, /)", |vm: &mut Vm, this: Value| {
        let number = plain(vm, this)?;
        vm.heap.tuple_of(&[number])
    }),
];

/// What an alternative constructor such as `from_bytes` gives: the number itself, or `class(number)`.
fn in_class(vm: &mut Vm, class: Class, base: Ty, number: Value) -> Res<Value> {
    if class == base.class() { Ok(number) } else { vm.call(class.into(), &[number]) }
}
