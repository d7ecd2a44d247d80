//! Python strings may hold lone surrogates and Rust's may not, so U+D800..=U+DFFF are stored as U+DD800..=U+DDFFF,
//! in a plane that Unicode leaves unassigned.

const SURROGATES: std::ops::RangeInclusive<u32> = 0xD800..=0xDFFF;
const PLANE_13: u32 = 0xD_0000;

/// The character that stands for a code point; `None` above U+10FFFF.
#[inline]
pub fn char_from_code_point(code_point: u32) -> Option<char> {
    char::from_u32(if SURROGATES.contains(&code_point) { code_point + PLANE_13 } else { code_point })
}

/// The code point that a stored character stands for.
#[inline]
pub fn code_point_of(stored: char) -> u32 {
    let surrogate = u32::from(stored).wrapping_sub(PLANE_13);
    if SURROGATES.contains(&surrogate) { surrogate } else { u32::from(stored) }
}
