//! The real functions of `math` that need more than a call: their errors, and those that the standard library lacks or
//! computes less closely than the C library.

use std::f64::consts::LN_2;

use crate::{Fault, Result};

/// Above this, adding one to a square changes nothing.
const LARGE: f64 = (1 << 28) as f64;

/// Turns a NaN or an infinity that the arguments do not account for into an error; `infinite` is the latter's.
#[inline]
pub fn checked(arguments: &[f64], result: f64, infinite: Fault) -> Result<f64> {
    if result.is_finite() {
        Ok(result)
    } else if result.is_nan() {
        if arguments.iter().any(|argument| argument.is_nan()) { Ok(result) } else { Err(Fault::DOMAIN) }
    } else if arguments.iter().all(|argument| argument.is_finite()) {
        Err(infinite)
    } else {
        Ok(result)
    }
}

pub fn asinh(x: f64) -> f64 {
    let size = x.abs();
    let result = if size > LARGE {
        size.ln() + LN_2
    } else if size > 2.0 {
        (2.0 * size + 1.0 / (size + (x * x + 1.0).sqrt())).ln()
    } else {
        (size + x * x / (1.0 + (x * x + 1.0).sqrt())).ln_1p()
    };
    result.copysign(x)
}

pub fn acosh(x: f64) -> f64 {
    let excess = x - 1.0;
    if x < 1.0 {
        f64::NAN
    } else if x >= LARGE {
        x.ln() + LN_2
    } else if x > 2.0 {
        (2.0 * x - 1.0 / (x + (x * x - 1.0).sqrt())).ln()
    } else {
        (excess + (2.0 * excess + excess * excess).sqrt()).ln_1p()
    }
}

pub fn atanh(x: f64) -> f64 {
    let (size, twice) = (x.abs(), 2.0 * x.abs());
    let ratio = if size < 0.5 { twice + twice * size / (1.0 - size) } else { twice / (1.0 - size) };
    (0.5 * ratio.ln_1p()).copysign(x)
}

fn is_pole_of_gamma(x: f64) -> bool {
    x <= 0.0 && x.fract() == 0.0
}

pub fn gamma(x: f64) -> Result<f64> {
    if is_pole_of_gamma(x) { Err(Fault::DOMAIN) } else { checked(&[x], libm::tgamma(x), Fault::RANGE) }
}

pub fn log_gamma(x: f64) -> Result<f64> {
    if is_pole_of_gamma(x) { Err(Fault::DOMAIN) } else { checked(&[x], libm::lgamma(x), Fault::RANGE) }
}

/// The gap from `x` to the next float away from zero, or for the largest float to the one before.
pub fn unit_in_last_place(x: f64) -> f64 {
    if x.is_finite() { super::compose(1, super::decompose(x).1.into()) } else { x.abs() }
}

/// The float that is `steps` floats from `x` in the direction of `target`, or `target` if that comes first.
pub fn step_towards(x: f64, target: f64, steps: u64) -> f64 {
    if steps == 0 || x.is_nan() {
        return x;
    }
    // Floats in order are consecutive integers, once the sign is taken apart.
    let rank = |value: f64| i128::from(value.abs().to_bits()) * if value < 0.0 { -1 } else { 1 };
    let gap = rank(target) - rank(x);
    if target.is_nan() || gap.abs() <= i128::from(steps) {
        return target;
    }
    let reached = rank(x) + gap.signum() * i128::from(steps);
    f64::from_bits(reached.unsigned_abs() as u64).copysign(if reached == 0 { x } else { reached as f64 })
}
