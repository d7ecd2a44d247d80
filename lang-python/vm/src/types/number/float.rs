//! `float`.

use num_bigint::BigInt;
use stelp_python_numeric::float::{self, text};

use super::{COMMON, REAL, complex, in_class, parse, verdict};
use crate::native::{comparisons, operators};
use crate::prelude::*;

/// The number of the C library's error for a result out of range.
const RANGE_ERROR: i64 = 34;

pub const MEMBERS: Members = &[
    COMMON,
    REAL,
    operators!(operate: "add" Add, "sub" Sub, "mul" Mul, "truediv" Div, "floordiv" FloorDiv, "mod" Mod),
    comparisons!(compare),
    &[
        function!("__new__(cls, x=, /)", new),
        method!("__repr__(self, /)", |_: &mut Vm, this: f64| Ok(text::repr(this))),
        method!("__divmod__(self, value, /)", divmod),
        method!("__rdivmod__(self, value, /)", |vm: &mut Vm, this: Value, other: Value| divmod(vm, other, this)),
        method!("__pow__(self, value, mod=, /)", power),
        method!("__rpow__(self, value, mod=, /)", |vm: &mut Vm, this, other, modulus| power(vm, other, this, modulus)),
        method!("__neg__(self, /)", |_: &mut Vm, this: f64| Ok(-this)),
        method!("__abs__(self, /)", |_: &mut Vm, this: f64| Ok(this.abs())),
        method!("__int__(self, /)", |vm: &mut Vm, this: f64| vm.heap.truncate(this)),
        method!("__trunc__(self, /)", |vm: &mut Vm, this: f64| vm.heap.truncate(this)),
        method!("__floor__(self, /)", |vm: &mut Vm, this: f64| vm.heap.truncate(this.floor())),
        method!("__ceil__(self, /)", |vm: &mut Vm, this: f64| vm.heap.truncate(this.ceil())),
        method!("__round__(self, ndigits=, /)", round),
        getter!("imag", |_: &mut Vm| Ok(0.0)),
        method!("is_integer(self, /)", |_: &mut Vm, this: f64| Ok(this.fract() == 0.0)),
        method!("as_integer_ratio(self, /)", as_integer_ratio),
        method!("hex(self, /)", |_: &mut Vm, this: f64| Ok(text::hexadecimal(this))),
        class_method!("fromhex(cls, string, /)", |vm: &mut Vm, class: Class, text: Value| {
            let number = parse::hexadecimal_float(&vm.heap, text)?;
            in_class(vm, class, Ty::Float, Value::float(number))
        }),
    ],
];

fn new(vm: &mut Vm, class: Class, value: Option<Value>) -> Res<Value> {
    let number = value.map_or(Ok(0.0), |value| convert(vm, value))?;
    vm.heap.wrap(class, Value::float(number))
}

fn convert(vm: &mut Vm, value: Value) -> Res<f64> {
    // Unlike an argument that must be a real number, `float(x)` lets a subclass of `float` have its say.
    if matches!((value, vm.heap.payload(value)), (Value::Instance(_), Value::Float(_)))
        && let Some(result) = vm.call_special(value, name!("__float__"), &[])?
    {
        return vm.to_f64(result);
    }
    if !matches!(value, Value::Str(_))
        && let Some(number) = vm.try_f64(value)?
    {
        return Ok(number);
    }
    parse::float(vm, value)?.ok_or_else(|| {
        error!(TypeError, "float() argument must be a string or a real number, not '{}'", vm.heap.type_name(value))
    })
}

fn compare(vm: &mut Vm, op: CompareOp, left: Value, right: Value) -> Res<Value> {
    let left = vm.to_f64(left)?;
    Ok(verdict(vm.heap.order_of_float(left, right), op))
}

fn operands(heap: &Heap, left: Value, right: Value) -> Res<Option<(f64, f64)>> {
    Ok(heap.real_operand(left)?.zip(heap.real_operand(right)?))
}

/// An operator on ints and floats of any class, as floats; `NotImplemented` for anything else.
pub fn operate(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res<Value> {
    let Some((a, b)) = operands(&vm.heap, left, right)? else { return Ok(Value::NotImplemented) };
    Ok(Value::float(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div if b == 0.0 => raise!(ZeroDivisionError, "float division by zero"),
        BinaryOp::Div => a / b,
        BinaryOp::FloorDiv if b == 0.0 => raise!(ZeroDivisionError, "float floor division by zero"),
        BinaryOp::FloorDiv => float::floor_divide(a, b).0,
        BinaryOp::Mod if b == 0.0 => raise!(ZeroDivisionError, "float modulo"),
        BinaryOp::Mod => float::floor_divide(a, b).1,
        BinaryOp::Pow => match a.powf(b) {
            power if power.is_finite() || !a.is_finite() || !b.is_finite() => power,
            _ if a == 0.0 => raise!(ZeroDivisionError, "0.0 cannot be raised to a negative power"),
            power if power.is_nan() => return complex::operate(vm, op, left, right),
            _ => {
                let message = vm.heap.new_str("Numerical result out of range")?;
                return Err(vm.exception(Ty::OverflowError, &[Value::Int(RANGE_ERROR), message.into()]));
            }
        },
        _ => return Ok(Value::NotImplemented),
    }))
}

fn divmod(vm: &mut Vm, left: Value, right: Value) -> Res<Value> {
    let Some((a, b)) = operands(&vm.heap, left, right)? else { return Ok(Value::NotImplemented) };
    if b == 0.0 {
        raise!(ZeroDivisionError, "float divmod()");
    }
    let (quotient, rest) = float::floor_divide(a, b);
    vm.heap.pair(Value::float(quotient), Value::float(rest)).map(Value::Tuple)
}

fn power(vm: &mut Vm, base: Value, exponent: Value, modulus: Nullable<Value>) -> Res<Value> {
    if modulus.0.is_some() {
        raise!(TypeError, "pow() 3rd argument not allowed unless all arguments are integers");
    }
    operate(vm, BinaryOp::Pow, base, exponent)
}

pub fn round(vm: &mut Vm, this: f64, places: Nullable<Value>) -> Res<Value> {
    let Some(places) = places.0 else { return vm.heap.truncate(this.round_ties_even()) };
    let places = vm.to_clamped(places)?;
    vm.charge(text::digits_needed(this, places.clamp(0, text::MOST_DIGITS as i64) as usize) / 4)?;
    Ok(Value::float(float::round(this, places)?))
}

fn as_integer_ratio(vm: &mut Vm, this: f64) -> Res<(Value, Value)> {
    if this.is_nan() {
        raise!(ValueError, "cannot convert NaN to integer ratio");
    } else if this.is_infinite() {
        raise!(OverflowError, "cannot convert Infinity to integer ratio");
    } else if this.fract() == 0.0 {
        return Ok((vm.heap.truncate(this)?, Value::Int(1)));
    }
    let (mantissa, exponent) = float::decompose(this);
    let twos = mantissa.trailing_zeros();
    let numerator = (mantissa >> twos) as i64 * this.signum() as i64;
    Ok((Value::Int(numerator), vm.heap.new_int(BigInt::from(1) << (exponent.unsigned_abs() - twos))?))
}
