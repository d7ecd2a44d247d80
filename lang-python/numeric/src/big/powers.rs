//! Powers and square roots.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::products::PIECE;
use super::{divide, floor_divide, multiply, pass, signed_multiply, words};
use crate::{Fault, Meter, Result};

/// Squares and multiplies from the highest bit of the exponent down.
fn raise<T>(one: T, base: &T, exponent: &BigUint, mut times: impl FnMut(&T, &T) -> Result<T>) -> Result<T> {
    (0..exponent.bits()).rev().try_fold(one, |result, bit| {
        let square = times(&result, &result)?;
        if exponent.bit(bit) { times(&square, base) } else { Ok(square) }
    })
}

pub fn power(meter: &mut dyn Meter, base: &BigUint, exponent: &BigUint) -> Result<BigUint> {
    if base.bits() <= 1 {
        return Ok(if exponent.is_zero() { BigUint::one() } else { base.clone() });
    }
    // A result that cannot fit is refused before any of it is worked out.
    let count = exponent.to_u64().unwrap_or(u64::MAX);
    pass(meter, (base.bits() - 1).saturating_mul(count) / 64)?;
    let twos = base.trailing_zeros().unwrap_or(0);
    let odd_part = raise(BigUint::one(), &(base >> twos), exponent, |a, b| multiply(meter, a, b))?;
    pass(meter, words(&odd_part) + twos.saturating_mul(count) / 64)?;
    Ok(odd_part << twos.saturating_mul(count))
}

fn inverse(meter: &mut dyn Meter, number: BigInt, modulus: &BigInt) -> Result<BigInt> {
    // Each pair is a remainder of Euclid's algorithm, and the multiple of `number` that it is congruent to.
    let (mut earlier, mut later) = ((modulus.clone(), BigInt::ZERO), (number, BigInt::one()));
    while !later.0.is_zero() {
        let (quotient, rest) = floor_divide(meter, &earlier.0, &later.0)?;
        let multiple = earlier.1 - signed_multiply(meter, &quotient, &later.1)?;
        (earlier, later) = (later, (rest, multiple));
    }
    if !earlier.0.is_one() {
        return Err(Fault::Value("base is not invertible for the given modulus"));
    }
    Ok(floor_divide(meter, &earlier.1, modulus)?.1)
}

/// `base` is below `modulus`.
fn reduced_power(meter: &mut dyn Meter, base: &BigUint, exponent: &BigUint, modulus: &BigUint) -> Result<BigUint> {
    let cost = (words(modulus) + 2).pow(2).saturating_mul(2 * exponent.bits());
    if cost > 4 * PIECE {
        return raise(BigUint::one(), base, exponent, |a, b| {
            let product = multiply(meter, a, b)?;
            Ok(divide(meter, &product, modulus)?.1)
        });
    }
    meter.allow(cost, 160 * words(modulus))?;
    Ok(match (base.to_u64(), modulus.to_u64()) {
        (Some(base), Some(modulus)) => {
            let times = |a: &u64, b: &u64| match a.checked_mul(*b) {
                Some(product) => Ok(product % modulus),
                None => Ok((u128::from(*a) * u128::from(*b) % u128::from(modulus)) as u64),
            };
            raise(1, &base, exponent, times)?.into()
        }
        _ if exponent.is_zero() => BigUint::one(),
        _ => base.modpow(exponent, modulus),
    })
}

/// Python's `pow` with three arguments.
pub fn modular_power(meter: &mut dyn Meter, base: &BigInt, exponent: &BigInt, modulus: &BigInt) -> Result<BigInt> {
    if modulus.is_zero() {
        return Err(Fault::Value("pow() 3rd argument cannot be 0"));
    }
    let size = modulus.abs();
    let mut base = floor_divide(meter, base, &size)?.1;
    if exponent.is_negative() {
        base = inverse(meter, base, &size)?;
    }
    let result = reduced_power(meter, base.magnitude(), exponent.magnitude(), size.magnitude())?;
    Ok(floor_divide(meter, &result.into(), modulus)?.1)
}

/// The largest number whose square is not above `number`.
pub fn square_root(meter: &mut dyn Meter, number: &BigUint) -> Result<BigUint> {
    if let Some(small) = number.to_u128() {
        return Ok(small.isqrt().into());
    }
    // The root of the upper half has half of the bits; one step of Newton's method leaves it at most one too large.
    let missing = (number.bits() - 1) / 4 - 1;
    let rough = square_root(meter, &(number >> (2 * missing)))?;
    let (quotient, _) = divide(meter, &(number >> (missing + 1)), &rough)?;
    let root = (rough << (missing - 1)) + quotient;
    Ok(if multiply(meter, &root, &root)? > *number { root - 1u8 } else { root })
}
