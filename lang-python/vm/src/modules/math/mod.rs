//! The module `math`: its constants and its functions of one or two floats.

mod integers;
mod vectors;

use std::f64::consts;

use num_traits::Signed;
use stelp_python_numeric::float::functions::{self, checked};
use stelp_python_numeric::{Fault as Failure, big};

use crate::prelude::*;

pub const MEMBERS: Members = &[CONSTANTS, TOTAL, PARTIAL, OTHERS, integers::MEMBERS, vectors::MEMBERS];

/// Shared with `cmath`.
pub(super) const CONSTANTS: &[Member] = &[
    Member::constant("e", Value::float(consts::E)),
    Member::constant("pi", Value::float(consts::PI)),
    Member::constant("tau", Value::float(consts::TAU)),
    Member::constant("inf", Value::float(f64::INFINITY)),
    Member::constant("nan", Value::float(f64::NAN)),
];

/// Functions of one float that cannot fail.
macro_rules! total {
    ($($name:literal $function:path;)+) => {
        &[$(function!(concat!($name, "(x, /)"), |_: &mut Vm, x: f64| Ok($function(x)))),+]
    };
}

const TOTAL: &[Member] = total! {
    "asinh" functions::asinh;
    "atan" f64::atan;
    "cbrt" f64::cbrt;
    "degrees" f64::to_degrees;
    "erf" libm::erf;
    "erfc" libm::erfc;
    "fabs" f64::abs;
    "frexp" frexp;
    "isfinite" f64::is_finite;
    "isinf" f64::is_infinite;
    "isnan" f64::is_nan;
    "modf" libm::modf;
    "radians" f64::to_radians;
    "tanh" f64::tanh;
    "ulp" functions::unit_in_last_place;
};

/// Functions of one float, each with the error that an infinite result stands for.
macro_rules! partial {
    ($($name:literal $function:path, $infinite:ident;)+) => {
        &[$(function!(concat!($name, "(x, /)"), |_: &mut Vm, x: f64| Ok(checked(&[x], $function(x), Failure::$infinite)?))),+]
    };
}

const PARTIAL: &[Member] = partial! {
    "acos" f64::acos, DOMAIN;
    "acosh" functions::acosh, DOMAIN;
    "asin" f64::asin, DOMAIN;
    "atanh" functions::atanh, DOMAIN;
    "cos" f64::cos, DOMAIN;
    "cosh" f64::cosh, RANGE;
    "exp" f64::exp, RANGE;
    "exp2" f64::exp2, RANGE;
    "expm1" f64::exp_m1, RANGE;
    "log1p" f64::ln_1p, DOMAIN;
    "sin" f64::sin, DOMAIN;
    "sinh" f64::sinh, RANGE;
    "sqrt" f64::sqrt, DOMAIN;
    "tan" f64::tan, DOMAIN;
};

const OTHERS: &[Member] = &[
    function!("gamma(x, /)", |_: &mut Vm, x: f64| Ok(functions::gamma(x)?)),
    function!("lgamma(x, /)", |_: &mut Vm, x: f64| Ok(functions::log_gamma(x)?)),
    function!("log(x, base=, /)", log),
    function!("log2(x, /)", |vm: &mut Vm, x: Value| logarithm(vm, x, f64::log2)),
    function!("log10(x, /)", |vm: &mut Vm, x: Value| logarithm(vm, x, f64::log10)),
    function!("floor(x, /)", |vm: &mut Vm, x: Value| to_whole(vm, x, name!("__floor__"), f64::floor)),
    function!("ceil(x, /)", |vm: &mut Vm, x: Value| to_whole(vm, x, name!("__ceil__"), f64::ceil)),
    function!("trunc(x, /)", |vm: &mut Vm, x: Value| {
        vm.call_special(x, name!("__trunc__"), &[])?
            .ok_or_else(|| error!(TypeError, "type {} doesn't define __trunc__ method", vm.heap.type_name(x)))
    }),
    function!("atan2(y, x, /)", |_: &mut Vm, y: f64, x: f64| Ok(y.atan2(x))),
    function!("copysign(x, y, /)", |_: &mut Vm, x: f64, y: f64| Ok(x.copysign(y))),
    function!("fmod(x, y, /)", |_: &mut Vm, x: f64, y: f64| Ok(checked(&[x, y], x % y, Failure::DOMAIN)?)),
    function!("remainder(x, y, /)", |_: &mut Vm, x: f64, y: f64| {
        Ok(checked(&[x, y], libm::remainder(x, y), Failure::DOMAIN)?)
    }),
    function!("pow(x, y, /)", |_: &mut Vm, x: f64, y: f64| {
        Ok(checked(&[x, y], x.powf(y), if x == 0.0 { Failure::DOMAIN } else { Failure::RANGE })?)
    }),
    function!("ldexp(x, i, /)", ldexp),
    function!("nextafter(x, y, /, *, steps=)", next_after),
    function!("isclose(a, b, *, rel_tol=, abs_tol=)", |_: &mut Vm, a: f64, b: f64, relative, absolute| {
        let allowed = tolerance(a.abs().max(b.abs()), relative, absolute)?;
        Ok(a == b || (a.is_finite() && b.is_finite() && (a - b).abs() <= allowed))
    }),
];

/// How far apart two numbers of this size may be and still be close.
pub(super) fn tolerance(size: f64, relative: Option<f64>, absolute: Option<f64>) -> Res<f64> {
    let (relative, absolute) = (relative.unwrap_or(1e-9), absolute.unwrap_or(0.0));
    if relative < 0.0 || absolute < 0.0 {
        raise!(ValueError, "tolerances must be non-negative");
    }
    Ok(absolute.max(relative * size))
}

fn frexp(x: f64) -> (f64, i64) {
    let (fraction, exponent) = libm::frexp(x);
    (fraction, exponent.into())
}

#[inline]
fn to_whole(vm: &mut Vm, value: Value, method: Name, round: fn(f64) -> f64) -> Res<Value> {
    if !matches!(value, Value::Float(_))
        && let Some(whole) = vm.call_special(value, method, &[])?
    {
        return Ok(whole);
    }
    let number = vm.to_f64(value)?;
    vm.heap.truncate(round(number))
}

/// An int too large for a float has a logarithm all the same.
#[inline]
fn logarithm(vm: &mut Vm, value: Value, log: fn(f64) -> f64) -> Res<f64> {
    if let Value::Big(number) = vm.heap.payload(value)
        && let number = vm.heap.big(number)
        && big::to_float(number).is_err()
    {
        vm.meter().charge_bytes(number.bits() as usize / 8)?;
        let (fraction, twos) = big::frexp(number.magnitude());
        return if number.is_negative() {
            Err(Failure::DOMAIN.into())
        } else {
            Ok(log(fraction) + log(2.0) * twos as f64)
        };
    }
    let x = vm.to_f64(value)?;
    Ok(checked(&[x], log(x), Failure::DOMAIN)?)
}

fn log(vm: &mut Vm, value: Value, base: Option<Value>) -> Res<Value> {
    let natural = Value::float(logarithm(vm, value, f64::ln)?);
    let Some(base) = base else { return Ok(natural) };
    let unit = Value::float(logarithm(vm, base, f64::ln)?);
    vm.binary(BinaryOp::Div, natural, unit)
}

fn ldexp(vm: &mut Vm, x: f64, twos: Value) -> Res<f64> {
    if vm.heap.as_big(twos).is_none() {
        raise!(TypeError, "Expected an int as second argument to ldexp.");
    }
    let twos = vm.to_clamped(twos)?.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    Ok(checked(&[x], libm::ldexp(x, twos), Failure::RANGE)?)
}

fn next_after(vm: &mut Vm, x: f64, target: f64, steps: Nullable<Value>) -> Res<f64> {
    let steps = vm.index(steps.0.unwrap_or(Value::Int(1)))?;
    let steps = vm.heap.int(steps);
    if steps.is_negative() {
        raise!(ValueError, "steps must be a non-negative integer");
    }
    Ok(functions::step_towards(x, target, u64::try_from(&*steps).unwrap_or(u64::MAX)))
}
