//! Sums without rounding on the way, and the Euclidean norm that is built on the same error-free steps.

use crate::{Fault, Result};

/// The rounded sum, and what rounding took from it.
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let (larger, smaller) = if a.abs() < b.abs() { (b, a) } else { (a, b) };
    let sum = larger + smaller;
    (sum, smaller - (sum - larger))
}

/// A running sum held exactly, as an expansion in Shewchuk's sense: a few floats whose bits do not overlap.
#[derive(Debug, Default)]
pub struct ExactSum {
    /// Smallest first, and none zero.
    terms: Vec<f64>,
    infinities: f64,
    has_nan: bool,
}

impl ExactSum {
    pub fn add(&mut self, value: f64) -> Result<()> {
        if !value.is_finite() {
            self.has_nan |= value.is_nan();
            self.infinities += if value.is_nan() { 0.0 } else { value };
            self.terms.clear();
            return Ok(());
        }
        let mut carried = value;
        self.terms.retain_mut(|term| {
            (carried, *term) = two_sum(carried, *term);
            *term != 0.0
        });
        if carried != 0.0 {
            self.terms.push(carried);
        }
        if carried.is_finite() { Ok(()) } else { Err(Fault::Overflow("intermediate overflow in fsum")) }
    }

    /// The sum, correctly rounded.
    pub fn total(&self) -> Result<f64> {
        if self.infinities.is_nan() {
            return Err(Fault::Value("-inf + inf in fsum"));
        }
        if self.has_nan || self.infinities != 0.0 {
            return Ok(if self.has_nan { f64::NAN } else { self.infinities });
        }
        let (mut sum, mut lost) = (0.0, 0.0);
        let mut terms = self.terms.iter().rev();
        while lost == 0.0
            && let Some(&term) = terms.next()
        {
            (sum, lost) = two_sum(sum, term);
        }
        // What looked like a tie is none if the remaining terms lean the same way.
        let beyond_tie = terms.next().is_some_and(|next| (*next < 0.0) == (lost < 0.0));
        let (other_side, inexact) = two_sum(sum, 2.0 * lost);
        Ok(if beyond_tie && inexact == 0.0 { other_side } else { sum })
    }
}

/// A sum of products in three times a float's precision, after Ogita, Rump and Oishi (2005).
#[derive(Clone, Copy, Debug, Default)]
pub struct DotProduct {
    high: f64,
    middle: f64,
    low: f64,
}

impl DotProduct {
    /// The sum with one more product, unless that is not finite.
    pub fn with(self, a: f64, b: f64) -> Option<Self> {
        let (high, carried) = two_sum(self.high, a * b);
        let (middle, first_loss) = two_sum(self.middle, a.mul_add(b, -(a * b)));
        let (middle, second_loss) = two_sum(middle, carried);
        high.is_finite().then_some(Self { high, middle, low: self.low + first_loss + second_loss })
    }

    pub fn total(self) -> f64 {
        let (sum, lost) = two_sum(self.high, self.middle);
        self.low + lost + sum
    }
}

/// The length of a vector, without overflow on the way, and all but always correctly rounded.
pub fn norm(coordinates: &[f64]) -> f64 {
    let largest = coordinates.iter().fold(0.0, |largest: f64, value| largest.max(value.abs()));
    if largest.is_finite() && coordinates.iter().any(|value| value.is_nan()) {
        return f64::NAN;
    }
    if largest == 0.0 || largest.is_infinite() {
        return largest;
    }
    let exponent = libm::ilogb(largest);
    let (mut high, mut low) = (0.0, 0.0);
    for &coordinate in coordinates {
        let scaled = libm::ldexp(coordinate, -exponent);
        let (sum, lost) = two_sum(high, scaled * scaled);
        (high, low) = (sum, low + lost + scaled.mul_add(scaled, -(scaled * scaled)));
    }
    let root = (high + low).sqrt();
    libm::ldexp(root + (root.mul_add(-root, high) + low) / (2.0 * root), exponent)
}
