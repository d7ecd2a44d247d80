//! Hashes of numbers. Equal numbers hash alike whatever their type: each is reduced modulo one prime.

use num_bigint::{BigInt, Sign};

use crate::complex::Complex;
use crate::float::decompose;

const BITS: i32 = 61;
const MODULUS: u64 = (1 << BITS) - 1;
const INFINITY: u64 = 314_159;
const IMAGINARY: i64 = 1_000_003;

fn reduce(wide: u128) -> u64 {
    (wide % u128::from(MODULUS)) as u64
}

/// CPython keeps -1 to mean an error.
fn avoid_error(hash: i64) -> i64 {
    if hash == -1 { -2 } else { hash }
}

fn signed(negative: bool, residue: u64) -> i64 {
    avoid_error(if negative { -(residue as i64) } else { residue as i64 })
}

#[inline]
pub fn of_int(value: i64) -> i64 {
    if (0..MODULUS as i64).contains(&value) { value } else { signed(value < 0, value.unsigned_abs() % MODULUS) }
}

pub fn of_big(value: &BigInt) -> i64 {
    let words = value.iter_u64_digits().rev();
    signed(value.sign() == Sign::Minus, words.fold(0, |high, word| reduce(u128::from(high) << 64 | u128::from(word))))
}

pub fn of_float(value: f64) -> i64 {
    if !value.is_finite() {
        return if value.is_nan() { 0 } else { signed(value < 0.0, INFINITY) };
    }
    let (mantissa, exponent) = decompose(value);
    signed(value < 0.0, reduce(u128::from(mantissa) << exponent.rem_euclid(BITS)))
}

pub fn of_complex(value: Complex) -> i64 {
    avoid_error(of_float(value.re).wrapping_add(of_float(value.im).wrapping_mul(IMAGINARY)))
}
