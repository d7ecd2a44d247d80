//! Complex numbers with Python's operators.

pub mod functions;

use std::ops::{Add, Mul, Neg, Sub};

use crate::float::text::{Style, push_signed, shows_minus};
use crate::{Fault, Result};

/// Up to this whole exponent a power is found by multiplying, which is exact for small Gaussian integers.
const MULTIPLIED_UP_TO: f64 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Complex {
    pub re: f64,
    pub im: f64,
}

impl Complex {
    pub const ZERO: Self = Self::new(0.0, 0.0);
    pub const ONE: Self = Self::new(1.0, 0.0);

    pub const fn new(re: f64, im: f64) -> Self {
        Self { re, im }
    }

    pub fn is_finite(self) -> bool {
        self.re.is_finite() && self.im.is_finite()
    }

    pub fn is_infinite(self) -> bool {
        self.re.is_infinite() || self.im.is_infinite()
    }

    pub fn is_nan(self) -> bool {
        self.re.is_nan() || self.im.is_nan()
    }

    pub fn modulus(self) -> f64 {
        self.re.hypot(self.im)
    }

    pub fn phase(self) -> f64 {
        self.im.atan2(self.re)
    }

    /// The modulus, or `None` if it overflows.
    pub fn checked_modulus(self) -> Option<f64> {
        Some(self.modulus()).filter(|size| size.is_finite() || !self.is_finite())
    }

    /// Smith's method, which divides through by the larger part so that no square overflows. `None` for a zero divisor.
    pub fn checked_div(self, by: Self) -> Option<Self> {
        if by.re.abs() >= by.im.abs() {
            let slope = by.im / by.re;
            let scale = by.re + by.im * slope;
            (by.re != 0.0).then(|| Self::new((self.re + self.im * slope) / scale, (self.im - self.re * slope) / scale))
        } else {
            let slope = by.re / by.im;
            let scale = by.re * slope + by.im;
            Some(Self::new((self.re * slope + self.im) / scale, (self.im * slope - self.re) / scale))
        }
    }

    fn whole_power(self, count: u32) -> Self {
        let squares = std::iter::successors(Some(self), |&square| Some(square * square));
        let wanted = (0..u32::BITS - count.leading_zeros()).zip(squares).filter(|(bit, _)| count >> bit & 1 == 1);
        wanted.fold(Self::ONE, |product, (_, square)| product * square)
    }

    fn polar_power(self, exponent: Self) -> Option<Self> {
        if self == Self::ZERO {
            return (exponent.im == 0.0 && exponent.re.partial_cmp(&0.0).is_none_or(|sign| sign.is_ge()))
                .then_some(Self::ZERO);
        }
        let (mut size, mut angle) = (self.modulus().powf(exponent.re), self.phase() * exponent.re);
        if exponent.im != 0.0 {
            size /= (self.phase() * exponent.im).exp();
            angle += exponent.im * self.modulus().ln();
        }
        (!angle.is_infinite()).then(|| Self::new(size * angle.cos(), size * angle.sin()))
    }

    pub fn power(self, exponent: Self) -> Result<Self> {
        let result = if exponent.im == 0.0 && exponent.re.fract() == 0.0 && exponent.re.abs() <= MULTIPLIED_UP_TO {
            let product = self.whole_power(exponent.re.abs() as u32);
            if exponent.re > 0.0 { Some(product) } else { Self::ONE.checked_div(product) }
        } else {
            self.polar_power(exponent)
        };
        match result {
            None => Err(Fault::ZeroDivision("0.0 to a negative or complex power")),
            Some(result) if result.is_infinite() => Err(Fault::Overflow("complex exponentiation")),
            Some(result) => Ok(result),
        }
    }

    /// Whether `repr` shows the real part.
    pub fn shows_real_part(self) -> bool {
        self.re.to_bits() != 0
    }

    pub fn repr(self) -> String {
        let (style, mut out) = (Style { point_zero: false, ..Style::REPR }, String::new());
        if self.shows_real_part() {
            out.push('(');
            push_signed(&mut out, self.re, style);
            out.push_str(if shows_minus(self.im) { "" } else { "+" });
        }
        push_signed(&mut out, self.im, style);
        out + if self.shows_real_part() { "j)" } else { "j" }
    }
}

impl Add for Complex {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.re + other.re, self.im + other.im)
    }
}

impl Sub for Complex {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.re - other.re, self.im - other.im)
    }
}

impl Mul for Complex {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.re * other.re - self.im * other.im, self.re * other.im + self.im * other.re)
    }
}

impl Neg for Complex {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.re, -self.im)
    }
}
