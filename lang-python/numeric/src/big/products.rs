//! Multiplication and division. Operands too long for one piece are halved, which recurses only logarithmically deep.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::{pass, words};
use crate::{Fault, Meter, Result};

/// The most word operations that one uninterrupted piece may take.
pub(super) const PIECE: u64 = 1 << 20;

/// The word operations in a product. The factor for long operands follows Karatsuba's over the sizes of a piece.
pub(super) fn product_cost(a: u64, b: u64) -> u64 {
    let shorter = a.min(b);
    a.max(b).saturating_mul(shorter.min(8 * shorter.isqrt()))
}

/// The bits from `at` up, and those below.
fn split(number: &BigUint, at: u64) -> (BigUint, BigUint) {
    (number >> at, number & ((BigUint::one() << at) - 1u8))
}

pub fn multiply(meter: &mut dyn Meter, a: &BigUint, b: &BigUint) -> Result<BigUint> {
    let (long, short) = if a.bits() < b.bits() { (b, a) } else { (a, b) };
    let (cost, size) = (product_cost(words(long), words(short)), words(long) + words(short));
    if cost <= PIECE || words(short) <= 2 {
        meter.allow(cost, 8 * size)?;
        return Ok(long * short);
    }
    // The halves, the partial products and the sum exist at once.
    pass(meter, 5 * size)?;
    let at = words(long) / 2 * 64;
    let (long_high, long_low) = split(long, at);
    if short.bits() <= at {
        return Ok((multiply(meter, &long_high, short)? << at) + multiply(meter, &long_low, short)?);
    }
    let (short_high, short_low) = split(short, at);
    let high = multiply(meter, &long_high, &short_high)?;
    let low = multiply(meter, &long_low, &short_low)?;
    let middle = multiply(meter, &(long_high + long_low), &(short_high + short_low))? - &high - &low;
    Ok((((high << at) + middle) << at) + low)
}

/// The quotient and the remainder.
pub fn divide(meter: &mut dyn Meter, a: &BigUint, b: &BigUint) -> Result<(BigUint, BigUint)> {
    if b.is_zero() {
        return Err(Fault::ZeroDivision("integer division or modulo by zero"));
    }
    let quotient_bits = a.bits().saturating_sub(b.bits());
    let quotient_words = quotient_bits / 64 + 1;
    // Each word of the quotient takes a hardware division, which is slow.
    let cost = 2 * product_cost(quotient_words, words(b)) + 8 * quotient_words;
    if cost <= PIECE || quotient_words <= 2 {
        meter.allow(cost, 24 * words(a))?;
        return Ok(a.div_rem(b));
    }
    pass(meter, 5 * words(a))?;
    if b.bits() > quotient_bits + 128 {
        // So short a quotient is found from the leading bits alone, and is then at most one too large.
        let dropped = b.bits() - quotient_bits - 64;
        let (quotient, _) = divide(meter, &(a >> dropped), &(b >> dropped))?;
        let product = multiply(meter, &quotient, b)?;
        return Ok(if product > *a { (quotient - 1u8, a + b - product) } else { (quotient, a - product) });
    }
    let at = quotient_bits / 2;
    let (high, low) = split(a, at);
    let (upper, carried) = divide(meter, &high, b)?;
    let (lower, rest) = divide(meter, &(carried << at | low), b)?;
    Ok((upper << at | lower, rest))
}
