//! Integers of any size. `num-bigint` does each piece of work; this module sizes the pieces and pays for them.

mod convert;
mod powers;
mod products;
mod theory;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{Signed, ToPrimitive, Zero};

pub use convert::{compare_to_float, frexp, from_digits, to_digits, to_float, true_divide};
pub use powers::{modular_power, power, square_root};
pub use products::{divide, multiply};
pub use theory::{falling_factorial, gcd, gcd_of_words};

use crate::{Fault, Meter, Result};

/// The machine words that a number takes; at least one.
pub fn words(number: &BigUint) -> u64 {
    number.bits() / 64 + 1
}

/// Pays for one pass over a number of `words`, into a new one.
pub fn pass(meter: &mut dyn Meter, words: u64) -> Result<()> {
    meter.allow(words, words.saturating_mul(8))
}

pub fn signed_multiply(meter: &mut dyn Meter, a: &BigInt, b: &BigInt) -> Result<BigInt> {
    Ok(BigInt::from_biguint(a.sign() * b.sign(), multiply(meter, a.magnitude(), b.magnitude())?))
}

/// Python's `divmod`: the quotient is rounded down, and the remainder has the divisor's sign.
pub fn floor_divide(meter: &mut dyn Meter, a: &BigInt, b: &BigInt) -> Result<(BigInt, BigInt)> {
    let (quotient, rest) = divide(meter, a.magnitude(), b.magnitude())?;
    let (quotient, rest) = (BigInt::from_biguint(a.sign() * b.sign(), quotient), BigInt::from_biguint(a.sign(), rest));
    Ok(if rest.is_zero() || a.sign() == b.sign() { (quotient, rest) } else { (quotient - 1, rest + b) })
}

/// Python's `//`. A quotient of one word is nearly always settled by the leading bits, without a pass over the rest.
pub fn floor_quotient(meter: &mut dyn Meter, a: &BigInt, b: &BigInt) -> Result<BigInt> {
    let dropped = a.bits().saturating_sub(127);
    if a.is_positive() && b.is_positive() && b.bits() > dropped + 64 && b.bits() <= a.bits() {
        meter.allow(16, 0)?;
        if let (Some(a), Some(b)) = ((a >> dropped).to_u128(), (b >> dropped).to_u128())
            && a / (b + 1) == (a + 1) / b
        {
            return Ok((a / b).into());
        }
    }
    Ok(floor_divide(meter, a, b)?.0)
}

fn shift_count(count: &BigInt) -> Result<Option<u64>> {
    if count.is_negative() { Err(Fault::Value("negative shift count")) } else { Ok(count.to_u64()) }
}

pub fn shift_left(meter: &mut dyn Meter, a: &BigInt, count: &BigInt) -> Result<BigInt> {
    let count = shift_count(count)?;
    if a.is_zero() {
        return Ok(BigInt::ZERO);
    }
    let count = count.ok_or(Fault::Overflow("too many digits in integer"))?;
    pass(meter, words(a.magnitude()) + count / 64)?;
    Ok(a << count)
}

pub fn shift_right(meter: &mut dyn Meter, a: &BigInt, count: &BigInt) -> Result<BigInt> {
    let count = shift_count(count)?.unwrap_or(u64::MAX).min(a.bits());
    // Rounding a negative number down looks at the bits that are dropped.
    pass(meter, words(a.magnitude()) - if a.is_negative() { 0 } else { count / 64 })?;
    Ok(a >> count)
}

/// The multiple of `10 ** places` nearest to `a`; of two, the even one.
pub fn round_to_tens(meter: &mut dyn Meter, a: &BigInt, places: u64) -> Result<BigInt> {
    if places > a.bits() {
        return Ok(BigInt::ZERO);
    }
    let unit = power(meter, &BigUint::from(10u8), &BigUint::from(places))?;
    let (quotient, rest) = divide(meter, a.magnitude(), &unit)?;
    let away = (rest << 1u8) + u8::from(quotient.bit(0)) > unit;
    let size = multiply(meter, &(quotient + u8::from(away)), &unit)?;
    Ok(BigInt::from_biguint(if a.is_negative() { Sign::Minus } else { Sign::Plus }, size))
}
