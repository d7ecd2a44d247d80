//! The module `cmath`.

use stelp_python_numeric::Fault as Failure;
use stelp_python_numeric::complex::{Complex, functions};

use super::math::{CONSTANTS, tolerance};
use crate::prelude::*;

macro_rules! elementary {
    ($($name:ident)+) => {
        &[$(function!(concat!(stringify!($name), "(z, /)"), |_: &mut Vm, z: Complex| Ok(functions::$name(z)?))),+]
    };
}

pub const MEMBERS: Members = &[
    CONSTANTS,
    elementary!(acos acosh asin asinh atan atanh cos cosh exp log10 sin sinh sqrt tan tanh),
    &[
        getter!("infj", |_: &mut Vm| Ok(Complex::new(0.0, f64::INFINITY))),
        getter!("nanj", |_: &mut Vm| Ok(Complex::new(0.0, f64::NAN))),
        function!("log(z, base=, /)", log),
        function!("phase(z, /)", |_: &mut Vm, z: Complex| Ok(z.phase())),
        function!("polar(z, /)", |_: &mut Vm, z: Complex| Ok((z.checked_modulus().ok_or(Failure::RANGE)?, z.phase()))),
        function!("rect(r, phi, /)", |_: &mut Vm, size: f64, angle: f64| Ok(functions::rect(size, angle)?)),
        function!("isfinite(z, /)", |_: &mut Vm, z: Complex| Ok(z.is_finite())),
        function!("isinf(z, /)", |_: &mut Vm, z: Complex| Ok(z.is_infinite())),
        function!("isnan(z, /)", |_: &mut Vm, z: Complex| Ok(z.is_nan())),
        function!("isclose(a, b, *, rel_tol=, abs_tol=)", |_: &mut Vm, a: Complex, b: Complex, relative, absolute| {
            let allowed = tolerance(a.modulus().max(b.modulus()), relative, absolute)?;
            Ok(a == b || (a.is_finite() && b.is_finite() && (a - b).modulus() <= allowed))
        }),
    ],
];

fn log(_: &mut Vm, z: Complex, base: Option<Complex>) -> Res<Complex> {
    let natural = functions::log(z)?;
    let Some(base) = base else { return Ok(natural) };
    Ok(natural.checked_div(functions::log(base)?).ok_or(Failure::DOMAIN)?)
}
