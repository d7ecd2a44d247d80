//! The built-in functions on numbers, and the names of the number types.

use crate::prelude::*;
use crate::text::spec::Spec;
use crate::types::number::{float, format_integer, int};

pub const MEMBERS: &[Member] = &[
    Member::class("bool", Ty::Bool),
    Member::class("int", Ty::Int),
    Member::class("float", Ty::Float),
    Member::class("complex", Ty::Complex),
    function!("abs(x, /)", abs),
    function!("round(number, ndigits=)", round),
    function!("pow(base, exp, mod=)", pow),
    function!("divmod(x, y, /)", divmod),
    function!("bin(number, /)", |vm: &mut Vm, number: Value| with_prefix(vm, number, 'b')),
    function!("oct(number, /)", |vm: &mut Vm, number: Value| with_prefix(vm, number, 'o')),
    function!("hex(number, /)", |vm: &mut Vm, number: Value| with_prefix(vm, number, 'x')),
];

pub fn abs(vm: &mut Vm, value: Value) -> Res<Value> {
    match value {
        Value::Int(number) if number != i64::MIN => Ok(Value::Int(number.abs())),
        Value::Float(number) => Ok(Value::float(number.get().abs())),
        _ => vm
            .call_special(value, name!("__abs__"), &[])?
            .ok_or_else(|| error!(TypeError, "bad operand type for abs(): '{}'", vm.heap.type_name(value))),
    }
}

fn round(vm: &mut Vm, value: Value, places: Nullable<Value>) -> Res<Value> {
    if let Value::Float(number) = value {
        return float::round(vm, number.get(), places);
    }
    vm.call_special(value, name!("__round__"), places.0.as_slice())?
        .ok_or_else(|| error!(TypeError, "type {} doesn't define __round__ method", vm.heap.type_name(value)))
}

/// Calls a method that may be missing or may decline.
fn attempt(vm: &mut Vm, receiver: Value, name: Name, values: &[Value]) -> Res<Option<Value>> {
    Ok(vm.call_special(receiver, name, values)?.filter(|&result| result != Value::NotImplemented))
}

fn pow(vm: &mut Vm, base: Value, exponent: Value, modulus: Nullable<Value>) -> Res<Value> {
    let Some(modulus) = modulus.0 else { return vm.binary(BinaryOp::Pow, base, exponent) };
    if let Some(result) = attempt(vm, base, name!("__pow__"), &[exponent, modulus])? {
        return Ok(result);
    }
    // There is no reflected form with a modulus, but the built-in numbers say why they take none.
    for operand in [exponent, modulus].map(|operand| vm.heap.payload(operand)) {
        if matches!(operand, Value::Float(_) | Value::Complex(_)) {
            attempt(vm, operand, name!("__pow__"), &[exponent, modulus])?;
        }
    }
    let [base, exponent, modulus] = [base, exponent, modulus].map(|operand| vm.heap.type_name(operand));
    raise!(TypeError, "unsupported operand type(s) for ** or pow(): '{base}', '{exponent}', '{modulus}'")
}

fn divmod(vm: &mut Vm, left: Value, right: Value) -> Res<Value> {
    if let (Value::Int(_), Value::Int(_)) = (left, right) {
        return int::divmod(vm, left, right);
    }
    let (left_class, right_class, reflected) = (vm.heap.class_of(left), vm.heap.class_of(right), name!("__rdivmod__"));
    let mut attempts = [(left, name!("__divmod__"), right), (right, reflected, left)];
    if vm.heap.is_subclass(right_class, left_class)
        && vm.heap.special(left, reflected) != vm.heap.special(right, reflected)
    {
        attempts.reverse();
    }
    for &(receiver, name, other) in &attempts[..if left_class == right_class { 1 } else { 2 }] {
        if let Some(result) = attempt(vm, receiver, name, &[other])? {
            return Ok(result);
        }
    }
    let (left, right) = (vm.heap.type_name(left), vm.heap.type_name(right));
    raise!(TypeError, "unsupported operand type(s) for divmod(): '{left}' and '{right}'")
}

fn with_prefix(vm: &mut Vm, value: Value, kind: char) -> Res<Text> {
    let (number, mut text) = (vm.index(value)?, Text::new());
    format_integer(&vm.heap, number, &Spec { kind: Some(kind), alternate: true, ..Spec::EMPTY }, &mut text)?;
    Ok(text)
}
