//! Python's operators on floats, and the exact conversions that they rest on.

pub mod functions;
pub mod sums;
pub mod text;

use crate::{Fault, Result};

const MANTISSA_BITS: i64 = 53;
const LOWEST_EXPONENT: i64 = -1074;

/// The size of a finite float as `mantissa * 2 ** exponent`.
pub fn decompose(value: f64) -> (u64, i32) {
    let (biased, fraction) = ((value.to_bits() >> 52 & 0x7ff) as i32, value.to_bits() & ((1 << 52) - 1));
    (fraction | u64::from(biased != 0) << 52, biased.max(1) - 1075)
}

/// The float nearest to `mantissa * 2 ** exponent`, rounded once even where it is subnormal.
pub fn compose(mantissa: u64, exponent: i64) -> f64 {
    let length = i64::from(u64::BITS - mantissa.leading_zeros());
    let excess = (length - MANTISSA_BITS).max(LOWEST_EXPONENT - exponent).clamp(0, 65);
    let kept = u128::from(mantissa) >> excess;
    let lost = u128::from(mantissa) - (kept << excess);
    let rounded = kept + u128::from(2 * lost + (kept & 1) > 1 << excess);
    libm::ldexp(rounded as f64, (exponent + excess).clamp(-4000, 4000) as i32)
}

/// Python's `divmod`, for a divisor that is not zero.
pub fn floor_divide(a: f64, b: f64) -> (f64, f64) {
    let rest = a % b;
    let wrong_side = rest != 0.0 && (rest < 0.0) != (b < 0.0);
    // A whole number but for the rounding of the division.
    let near = (a - rest) / b - f64::from(u8::from(wrong_side));
    let quotient = near.floor() + f64::from(u8::from(near - near.floor() > 0.5));
    (if near == 0.0 { 0f64.copysign(a / b) } else { quotient }, if wrong_side { rest + b } else { rest.copysign(b) })
}

/// The whole number nearest to `value * 10 ** places`, and that power of ten, where floats hold both exactly.
fn scaled(value: f64, places: i64) -> Option<(f64, f64)> {
    let scale = 10u64.checked_pow(u32::try_from(places).ok()?)? as f64;
    let product = value * scale;
    let nearest = product.round_ties_even();
    // Rounding the product can carry it onto a tie, but never across one.
    (product.abs() < 1e15 && (product - nearest).abs() != 0.5).then_some((nearest, scale))
}

/// Python's `round` with a number of places: the exact decimal value is rounded, and a tie goes to the even digit.
pub fn round(value: f64, places: i64) -> Result<f64> {
    if let Some((nearest, scale)) = scaled(value, places) {
        return Ok(nearest / scale);
    }
    if !value.is_finite() || places > -LOWEST_EXPONENT {
        return Ok(value);
    }
    let size = value.abs();
    let text = if let Ok(places) = usize::try_from(places) {
        format!("{size:.places$}")
    } else {
        let whole = format!("{:.0}", size.trunc());
        match usize::try_from(whole.len() as i64 + places) {
            Ok(kept @ 1..) => format!("{size:.*e}", kept - 1),
            Ok(0) if whole.trim_end_matches('0') > "5" || (whole.starts_with('5') && size.fract() > 0.0) => {
                format!("1e{}", whole.len())
            }
            _ => "0".to_owned(),
        }
    };
    let rounded = text.parse::<f64>().ok().filter(|rounded| rounded.is_finite());
    Ok(rounded.ok_or(Fault::Overflow("rounded value too large to represent"))?.copysign(value))
}
