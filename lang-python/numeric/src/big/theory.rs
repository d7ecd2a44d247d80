//! Greatest common divisors and factorials.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};

use super::{divide, multiply, pass, words};
use crate::{Meter, Result};

/// So many leading bits keep the cofactors of Lehmer's method within a machine word.
const LEADING_BITS: u64 = 62;

pub fn gcd_of_words(a: u64, b: u64) -> u64 {
    // One division first, since the binary method is slow to close a wide gap.
    let (smaller, larger) = (a.min(b), a.max(b));
    larger.checked_rem(smaller).map_or(larger, |rest| num_integer::gcd(smaller, rest))
}

/// The steps of Euclid's algorithm that are certain from the leading bits of `a >= b`, as a matrix, if there are any.
fn certain_steps(a: &BigUint, b: &BigUint) -> Option<[[i64; 2]; 2]> {
    let dropped = a.bits().saturating_sub(LEADING_BITS);
    let (mut x, mut y) = ((a >> dropped).to_i64()?, (b >> dropped).to_i64()?);
    let (mut upper, mut lower) = ([1, 0], [0, 1]);
    while let Some(quotient) = (x + upper[0]).checked_div(y + lower[0])
        && Some(quotient) == (x + upper[1]).checked_div(y + lower[1])
    {
        (x, y) = (y, x - quotient * y);
        (upper, lower) = (lower, [upper[0] - quotient * lower[0], upper[1] - quotient * lower[1]]);
    }
    (upper[1] != 0).then_some([upper, lower])
}

pub fn gcd(meter: &mut dyn Meter, a: &BigUint, b: &BigUint) -> Result<BigUint> {
    pass(meter, words(a) + words(b))?;
    let (mut a, mut b) = (a.max(b).clone(), a.min(b).clone());
    while !b.is_zero() {
        if let (Some(a), Some(b)) = (a.to_u64(), b.to_u64()) {
            return Ok(gcd_of_words(a, b).into());
        }
        meter.allow(6 * words(&a) + 200, 48 * words(&a))?;
        (a, b) = if let Some(rows) = certain_steps(&a, &b) {
            let (a, b) = (BigInt::from(a), BigInt::from(b));
            rows.map(|[of_a, of_b]| (&a * of_a + &b * of_b).into_parts().1).into()
        } else {
            let rest = divide(meter, &a, &b)?.1;
            (b, rest)
        };
    }
    Ok(a)
}

/// The product of the `count` whole numbers from `top` down, which are all positive.
pub fn falling_factorial(meter: &mut dyn Meter, top: &BigUint, count: u64) -> Result<BigUint> {
    // Half of the factors are above half of `top`, so a result that cannot fit is refused at once.
    pass(meter, (count / 2).saturating_mul(top.bits().saturating_sub(2)) / 64 + words(top))?;
    if count <= 1 {
        return Ok(if count == 0 { BigUint::one() } else { top.clone() });
    }
    if let (Some(top), ..=32) = (top.to_u64(), count) {
        meter.allow(count * count, 0)?;
        return Ok((0..count).fold(BigUint::one(), |product, below| product * (top - below)));
    }
    let upper = falling_factorial(meter, top, count / 2)?;
    let lower = falling_factorial(meter, &(top - count / 2), count - count / 2)?;
    multiply(meter, &upper, &lower)
}
