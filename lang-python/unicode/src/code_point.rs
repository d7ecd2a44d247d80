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

#[test]
fn every_code_point_outside_the_stand_ins_round_trips() {
    for code_point in (0..=0x10_FFFF).filter(|code_point| !(0xD_D800..=0xD_DFFF).contains(code_point)) {
        assert_eq!(char_from_code_point(code_point).map(code_point_of), Some(code_point));
    }
    assert_eq!(char_from_code_point(0x11_0000), None);
}
