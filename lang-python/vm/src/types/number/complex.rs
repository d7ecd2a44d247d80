//! `complex`.

use stelp_python_numeric::complex::Complex;

use super::{COMMON, parse, plain};
use crate::heap::{Order, hash_float};
use crate::native::{Outcome, Place};
use crate::native::{comparisons, operators};
use crate::prelude::*;

/// What the hash of the imaginary part is multiplied by.
const IMAGINARY_HASH: i64 = 1_000_003;

pub const MEMBERS: Members = &[
    COMMON,
    operators!(operate: "add" Add, "sub" Sub, "mul" Mul, "truediv" Div),
    comparisons!(compare: "eq" Eq, "ne" Ne),
    &[
        function!("__new__(cls, /, real=, imag=)", new),
        method!("__repr__(self, /)", |_: &mut Vm, this: Complex| Ok(this.repr())),
        method!("__hash__(self, /)", hash),
        method!("__pow__(self, value, mod=, /)", power),
        method!("__rpow__(self, value, mod=, /)", |vm: &mut Vm, this, other, modulus| power(vm, other, this, modulus)),
        method!("__neg__(self, /)", |_: &mut Vm, this: Complex| Ok(-this)),
        method!("__abs__(self, /)", |_: &mut Vm, this: Complex| {
            this.checked_modulus().ok_or_else(|| error!(OverflowError, "absolute value too large"))
        }),
        method!("__complex__(self, /)", plain),
        method!("__getnewargs__(self, /)", |_: &mut Vm, this: Complex| Ok((this.re, this.im))),
        method!("conjugate(self, /)", |_: &mut Vm, this: Complex| Ok(Complex::new(this.re, -this.im))),
        getter!("real", |_: &mut Vm, this: Complex| Ok(this.re)),
        getter!("imag", |_: &mut Vm, this: Complex| Ok(this.im)),
    ],
];

/// Takes whatever has `__complex__`, or is a real number.
impl Argument for Complex {
    fn convert(vm: &mut Vm, value: Value, _: Place) -> Res<Self> {
        match exact(&vm.heap, value) {
            Some(number) => Ok(number),
            None => by_method(vm, value)?.map_or_else(|| Ok(Complex::new(vm.to_f64(value)?, 0.0)), Ok),
        }
    }
}

impl Outcome for Complex {
    fn into_value(self, heap: &mut Heap) -> Res<Value> {
        heap.new_complex(self.re, self.im).map(Value::Complex)
    }
}

/// The number in a `complex` or an instance of a subclass.
pub(super) fn exact(heap: &Heap, value: Value) -> Option<Complex> {
    let Value::Complex(number) = heap.payload(value) else { return None };
    let (re, im) = heap.complex(number);
    Some(Complex::new(re, im))
}

fn by_method(vm: &mut Vm, value: Value) -> Res<Option<Complex>> {
    let Some(result) = vm.call_special(value, name!("__complex__"), &[])? else { return Ok(None) };
    match exact(&vm.heap, result) {
        None => raise!(TypeError, "__complex__ returned non-complex (type {})", vm.heap.type_name(result)),
        number => Ok(number),
    }
}

/// The parts of an argument of `complex()`. A real number has no imaginary part, which could turn a -0.0 into 0.0.
fn parts(vm: &mut Vm, value: Value, complex: Option<Complex>, demand: &str) -> Res<(f64, Option<f64>)> {
    if let Some(number) = complex {
        return Ok((number.re, Some(number.im)));
    }
    match vm.try_f64(value)? {
        Some(real) => Ok((real, None)),
        None => raise!(TypeError, "complex() {demand}, not '{}'", vm.heap.type_name(value)),
    }
}

fn new(vm: &mut Vm, class: Class, first: Option<Value>, second: Option<Value>) -> Res<Value> {
    let first = first.unwrap_or(Value::Int(0));
    let number = match (vm.heap.payload(first), second.map(|second| vm.heap.payload(second))) {
        (Value::Str(_), None) => parse::complex(vm, first)?,
        (Value::Str(_), Some(_)) => raise!(TypeError, "complex() can't take second arg if first is a string"),
        (_, Some(Value::Str(_))) => raise!(TypeError, "complex() second arg can't be a string"),
        _ => {
            let converted = by_method(vm, first)?;
            let (a, b) = parts(vm, first, converted, "first argument must be a string or a number")?;
            match second {
                None => Complex::new(a, b.unwrap_or(0.0)),
                Some(second) => {
                    let (c, d) = parts(vm, second, exact(&vm.heap, second), "second argument must be a number")?;
                    Complex::new(d.map_or(a, |d| a - d), b.map_or(c, |b| b + c))
                }
            }
        }
    };
    let number = number.into_value(&mut vm.heap)?;
    vm.heap.wrap(class, number)
}

fn hash(_: &mut Vm, this: Complex) -> Res<i64> {
    let hash = hash_float(this.re).wrapping_add(hash_float(this.im).wrapping_mul(IMAGINARY_HASH));
    Ok(if hash == -1 { -2 } else { hash })
}

fn compare(vm: &mut Vm, op: CompareOp, left: Value, right: Value) -> Res<Value> {
    let left = exact(&vm.heap, left).unwrap_or_default();
    let equal = match exact(&vm.heap, right) {
        Some(right) => Some(left == right),
        None => vm.heap.order_of_float(left.re, right).map(|order| order == Order::Equal && left.im == 0.0),
    };
    Ok(equal.map_or(Value::NotImplemented, |equal| Value::bool(equal == (op == CompareOp::Eq))))
}

fn operand(heap: &Heap, value: Value) -> Res<Option<Complex>> {
    Ok(exact(heap, value).or(heap.real_operand(value)?.map(|real| Complex::new(real, 0.0))))
}

/// An operator on built-in numbers of any class, as complex ones; `NotImplemented` for anything else.
pub fn operate(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res<Value> {
    let (Some(a), Some(b)) = (operand(&vm.heap, left)?, operand(&vm.heap, right)?) else {
        return Ok(Value::NotImplemented);
    };
    let result = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div => a.checked_div(b).ok_or_else(|| error!(ZeroDivisionError, "complex division by zero"))?,
        BinaryOp::Pow => a.power(b)?,
        _ => return Ok(Value::NotImplemented),
    };
    result.into_value(&mut vm.heap)
}

fn power(vm: &mut Vm, base: Value, exponent: Value, modulus: Nullable<Value>) -> Res<Value> {
    if modulus.0.is_some() {
        raise!(ValueError, "complex modulo");
    }
    operate(vm, BinaryOp::Pow, base, exponent)
}
