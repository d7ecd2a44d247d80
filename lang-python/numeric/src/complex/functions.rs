//! The functions of `cmath`. Branch cuts follow Kahan's formulas (1987), and infinities and NaNs Annex G of C99.

use std::f64::consts::{E, FRAC_PI_2, LN_2, LN_10};

use super::Complex;
use crate::float::functions::asinh as real_asinh;
use crate::{Fault, Result};

/// Beyond this, a sum of two parts may overflow, and the asymptotic forms are exact.
const HUGE: f64 = f64::MAX / 4.0;
/// The logarithm of [`HUGE`], beyond which an exponential may overflow though its product with a cosine does not.
const HUGE_EXPONENT: f64 = 708.396_418_532_264_1;

impl Complex {
    fn is_moderate(self) -> bool {
        self.re.abs() <= HUGE && self.im.abs() <= HUGE
    }

    /// `ln |z|` for a number whose modulus may overflow, plus `doublings * ln 2`.
    fn huge_log(self, doublings: f64) -> f64 {
        (self.re / 2.0).hypot(self.im / 2.0).ln() + (1.0 + doublings) * LN_2
    }

    /// C99 leaves the sign of a zero open where it comes of a NaN, and CPython drops it.
    fn unsigned_beside_nan(self) -> Self {
        if self.re.is_nan() { Self::new(self.re, self.im.abs()) } else { self }
    }

    fn times_i(self) -> Self {
        Self::new(-self.im, self.re)
    }

    fn over_i(self) -> Self {
        Self::new(self.im, -self.re)
    }
}

fn root(z: Complex) -> Complex {
    if z.im.is_infinite() || z == Complex::ZERO {
        return Complex::new(z.im.abs(), z.im);
    }
    let (x, y) = (z.re.abs(), z.im.abs());
    let larger = if x.is_infinite() {
        x
    } else if x.max(y) < f64::MIN_POSITIVE {
        let (x, y) = (libm::ldexp(x, 53), libm::ldexp(y, 53));
        libm::ldexp((x + x.hypot(y)).sqrt(), -27)
    } else {
        2.0 * (x / 8.0 + (x / 8.0).hypot(y / 8.0)).sqrt()
    };
    let smaller = y / (2.0 * larger);
    let (re, im) = if z.re >= 0.0 { (larger, smaller) } else { (smaller, larger) };
    Complex::new(re, im.copysign(z.im))
}

pub fn sqrt(z: Complex) -> Result<Complex> {
    Ok(root(z))
}

pub fn log(z: Complex) -> Result<Complex> {
    let (larger, smaller) = (z.re.abs().max(z.im.abs()), z.re.abs().min(z.im.abs()));
    let size = if z == Complex::ZERO {
        return Err(Fault::DOMAIN);
    } else if !z.is_moderate() {
        z.huge_log(0.0)
    } else if larger < f64::MIN_POSITIVE {
        libm::ldexp(larger, 53).hypot(libm::ldexp(smaller, 53)).ln() - 53.0 * LN_2
    } else if (0.71..=1.73).contains(&z.modulus()) {
        ((larger - 1.0) * (larger + 1.0) + smaller * smaller).ln_1p() / 2.0
    } else {
        z.modulus().ln()
    };
    Ok(Complex::new(size, z.phase()))
}

pub fn log10(z: Complex) -> Result<Complex> {
    log(z).map(|natural| Complex::new(natural.re / LN_10, natural.im / LN_10))
}

/// `(along * cos angle, across * sin angle)`, where a zero stays zero beside an infinity or a NaN.
fn turned(along: f64, across: f64, angle: f64) -> Complex {
    let part = |size: f64, factor: f64| match (size, factor) {
        (_, 0.0) if !size.is_finite() => factor * if size < 0.0 { -1.0 } else { 1.0 },
        (0.0, _) if factor.is_nan() => 0.0,
        _ => size * factor,
    };
    let re = if along.is_infinite() && !angle.is_finite() { f64::INFINITY } else { part(along, angle.cos()) };
    Complex::new(re, part(across, angle.sin()))
}

pub fn rect(size: f64, angle: f64) -> Result<Complex> {
    if angle.is_infinite() && size.abs() > 0.0 {
        Err(Fault::DOMAIN)
    } else {
        Ok(turned(size, size, angle).unsigned_beside_nan())
    }
}

/// A function whose parts are `along(x) cos y` and `across(x) sin y`, both growing like an exponential.
fn exponential(z: Complex, along: fn(f64) -> f64, across: fn(f64) -> f64) -> Result<Complex> {
    if z.im.is_infinite() && along(z.re).abs() + f64::from(u8::from(z.re.is_finite())) > 0.0 {
        return Err(Fault::DOMAIN);
    }
    let result = if z.re.abs() > HUGE_EXPONENT && along(z.re).abs() > 1.0 {
        let nearer = z.re - z.re.signum();
        let reduced = turned(along(nearer), across(nearer), z.im);
        Complex::new(reduced.re * E, reduced.im * E)
    } else {
        turned(along(z.re), across(z.re), z.im)
    };
    match (z.re.is_finite(), z.im.is_nan()) {
        (true, false) if !result.is_finite() => Err(Fault::RANGE),
        (true, true) if z.re != 0.0 => Ok(Complex::new(f64::NAN, f64::NAN)),
        _ => Ok(result),
    }
}

pub fn exp(z: Complex) -> Result<Complex> {
    exponential(z, f64::exp, f64::exp)
}

pub fn cosh(z: Complex) -> Result<Complex> {
    exponential(z, f64::cosh, f64::sinh).map(Complex::unsigned_beside_nan)
}

pub fn sinh(z: Complex) -> Result<Complex> {
    exponential(z, f64::sinh, f64::cosh)
}

pub fn tanh(z: Complex) -> Result<Complex> {
    if z.im.is_infinite() && z.re.is_finite() {
        return Err(Fault::DOMAIN);
    }
    if z.re.abs() > HUGE_EXPONENT && (z.im.is_finite() || z.re.is_infinite()) {
        let side = if z.im.is_finite() { z.im.sin() * z.im.cos() } else { 0.0 };
        return Ok(Complex::new(z.re.signum(), 0f64.copysign(side)));
    }
    let (along, across, secant) = (z.re.tanh(), z.im.tan(), 1.0 / z.re.cosh());
    let scale = 1.0 + (along * across) * (along * across);
    let im = if z.im == 0.0 { z.im } else { across / scale * secant * secant };
    Ok(Complex::new(along * (1.0 + across * across) / scale, im))
}

pub fn cos(z: Complex) -> Result<Complex> {
    cosh(z.times_i())
}

pub fn sin(z: Complex) -> Result<Complex> {
    sinh(z.times_i()).map(Complex::over_i)
}

pub fn tan(z: Complex) -> Result<Complex> {
    tanh(z.times_i()).map(Complex::over_i)
}

pub fn acos(z: Complex) -> Result<Complex> {
    if !z.is_moderate() {
        let angle = if z.re == 0.0 { FRAC_PI_2 } else { z.im.abs().atan2(z.re) };
        return Ok(Complex::new(angle, if z.im.is_nan() { z.huge_log(1.0) } else { z.huge_log(1.0).copysign(-z.im) }));
    }
    let (below, above) = (root(Complex::new(1.0 - z.re, -z.im)), root(Complex::new(1.0 + z.re, z.im)));
    Ok(Complex::new(2.0 * below.re.atan2(above.re), real_asinh(above.re * below.im - above.im * below.re)))
}

pub fn acosh(z: Complex) -> Result<Complex> {
    if !z.is_moderate() {
        return Ok(Complex::new(z.huge_log(1.0), z.phase()));
    }
    let (below, above) = (root(Complex::new(z.re - 1.0, z.im)), root(Complex::new(z.re + 1.0, z.im)));
    Ok(Complex::new(real_asinh(below.re * above.re + below.im * above.im), 2.0 * below.im.atan2(above.re)))
}

pub fn asinh(z: Complex) -> Result<Complex> {
    if !z.is_moderate() {
        let size = if z.re < 0.0 || z.re.to_bits() == (-0f64).to_bits() { -z.huge_log(1.0) } else { z.huge_log(1.0) };
        return Ok(Complex::new(size, if z.im == 0.0 { z.im } else { z.im.atan2(z.re.abs()) }));
    }
    let (first, second) = (root(Complex::new(1.0 + z.im, -z.re)), root(Complex::new(1.0 - z.im, z.re)));
    let size = real_asinh(first.re * second.im - second.re * first.im);
    Ok(Complex::new(size, z.im.atan2(first.re * second.re - first.im * second.im)))
}

pub fn atanh(z: Complex) -> Result<Complex> {
    if z.re < 0.0 {
        return atanh(-z).map(|mirrored| -mirrored);
    }
    let (x, y) = (z.re, z.im);
    let angle = if y.is_nan() { y } else { FRAC_PI_2.copysign(y) };
    if z.is_infinite() || (x == 0.0 && y.is_nan()) {
        return Ok(Complex::new(if x == 0.0 { x } else { 0.0 }, angle));
    }
    if !z.is_nan() && x.max(y.abs()) > HUGE.sqrt() {
        let half = (x / 2.0).hypot(y / 2.0);
        return Ok(Complex::new(x / 4.0 / half / half, angle));
    }
    if x == 1.0 && y.abs() < f64::MIN_POSITIVE.sqrt() {
        let near_pole = Complex::new(-(y.abs().sqrt() / 2f64.sqrt()).ln(), angle / 2.0);
        return if y == 0.0 { Err(Fault::DOMAIN) } else { Ok(near_pole) };
    }
    let size = (4.0 * x / ((1.0 - x) * (1.0 - x) + y * y)).ln_1p() / 4.0;
    Ok(Complex::new(size, (2.0 * y).atan2((1.0 - x) * (1.0 + x) - y * y) / 2.0))
}

pub fn asin(z: Complex) -> Result<Complex> {
    asinh(z.times_i()).map(Complex::over_i)
}

pub fn atan(z: Complex) -> Result<Complex> {
    atanh(z.times_i()).map(Complex::over_i)
}
