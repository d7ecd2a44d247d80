//! Big integers to and from floats and digits. Every float that comes out is correctly rounded.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use super::{divide, multiply, pass, power, words};
use crate::float::compose;
use crate::{Fault, Meter, Result};

/// Up to so many digits are converted in one piece.
const SHORT_DIGITS: usize = 5000;

/// The leading 64 bits, the last of them set if any bit was dropped, and how many were.
fn leading(number: &BigUint) -> (u64, u64) {
    let dropped = number.bits().saturating_sub(64);
    let inexact = number.trailing_zeros().is_some_and(|zeros| zeros < dropped);
    ((number >> dropped).to_u64().unwrap_or(u64::MAX) | u64::from(inexact), dropped)
}

pub fn to_float(number: &BigInt) -> Result<f64> {
    let too_large = Fault::Overflow("int too large to convert to float");
    if number.bits() > f64::MAX_EXP as u64 {
        return Err(too_large);
    }
    let (mantissa, exponent) = leading(number.magnitude());
    let size = compose(mantissa, exponent as i64);
    if size.is_infinite() { Err(too_large) } else { Ok(if number.is_negative() { -size } else { size }) }
}

/// A fraction from a half to one, and the power of two that it is multiplied by to give about `number`.
pub fn frexp(number: &BigUint) -> (f64, u64) {
    let (mantissa, dropped) = leading(number);
    let (fraction, exponent) = libm::frexp(mantissa as f64);
    (fraction, dropped + exponent as u64)
}

pub fn compare_to_float(number: &BigInt, float: f64) -> Option<Ordering> {
    match BigInt::from_f64(float) {
        Some(whole) => Some(number.cmp(&whole).then(0f64.partial_cmp(&float.fract())?)),
        None => 0f64.partial_cmp(&float),
    }
}

pub fn true_divide(meter: &mut dyn Meter, a: &BigInt, b: &BigInt) -> Result<f64> {
    if b.is_zero() {
        return Err(Fault::ZeroDivision("division by zero"));
    }
    // Scaled so that the quotient has 62 or 63 bits.
    let exponent = a.bits() as i64 - b.bits() as i64 - 62;
    pass(meter, 2 * words(a.magnitude()).max(words(b.magnitude())))?;
    let (quotient, rest) = divide(meter, &(a.magnitude() << (-exponent).max(0)), &(b.magnitude() << exponent.max(0)))?;
    match compose(leading(&quotient).0 | u64::from(!rest.is_zero()), exponent) {
        f64::INFINITY => Err(Fault::Overflow("integer division result too large for a float")),
        size => Ok(if a.is_negative() == b.is_negative() { size } else { -size }),
    }
}

/// Pays for the conversion of `count` digits, unless they are too many for one piece.
fn converts_in_one_piece(meter: &mut dyn Meter, count: usize, radix: u32) -> Result<bool> {
    let (is_short, count) = (count <= SHORT_DIGITS, count as u64);
    meter.allow(count + if is_short { (count / 16).pow(2) } else { 0 }, 2 * count)?;
    Ok(is_short || (radix.is_power_of_two() && count <= 1 << 20))
}

/// `digits` are values below `radix`, most significant first.
pub fn from_digits(meter: &mut dyn Meter, digits: &[u8], radix: u32) -> Result<BigUint> {
    if converts_in_one_piece(meter, digits.len(), radix)? {
        return BigUint::from_radix_be(digits, radix).ok_or(Fault::Value("digit out of range"));
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let mut high = from_digits(meter, high, radix)?;
    if radix.is_power_of_two() {
        high <<= low.len() as u64 * u64::from(radix.ilog2());
    } else {
        let scale = power(meter, &radix.into(), &low.len().into())?;
        high = multiply(meter, &high, &scale)?;
    }
    Ok(high + from_digits(meter, low, radix)?)
}

/// `radix` is ten or a power of two.
pub fn to_digits(meter: &mut dyn Meter, number: &BigUint, radix: u32) -> Result<String> {
    let most = (number.bits() / u64::from(radix.ilog2())) as usize + 1;
    if converts_in_one_piece(meter, most, radix)? {
        return Ok(number.to_str_radix(radix));
    }
    let count = most / 2;
    let (high, low) = if radix.is_power_of_two() {
        let at = count as u64 * u64::from(radix.ilog2());
        (number >> at, number - (number >> at << at))
    } else {
        let scale = power(meter, &radix.into(), &count.into())?;
        divide(meter, number, &scale)?
    };
    let (high, low) = (to_digits(meter, &high, radix)?, to_digits(meter, &low, radix)?);
    Ok([high, "0".repeat(count - low.len()), low].concat())
}
