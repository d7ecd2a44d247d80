//! Number literals (JLS 3.10.1 and 3.10.2): where one ends, whether it is well formed, and its type.

use super::ast::Primitive;

/// The length of what javac would try to read as one number at the start of `text`.
pub(super) fn length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let exponent = if matches!(bytes, [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let continues = |at: usize| match bytes[at] {
        b'+' | b'-' => at > 0 && bytes[at - 1].to_ascii_lowercase() == exponent,
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.'),
    };
    (0..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len())
}

/// The type of a literal, if it is well formed and in range.
pub(super) fn classify(literal: &str) -> Option<Primitive> {
    if literal.len() < 10 && !literal.starts_with('0') && literal.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Primitive::Int);
    }
    let lower = literal.to_ascii_lowercase();
    match lower.split_at_checked(2) {
        Some(("0x", rest)) if rest.contains('p') => floating(rest, 16, 'p'),
        Some(("0x", rest)) => integral(rest, 16),
        Some(("0b", rest)) => integral(rest, 2),
        _ if lower.contains(['.', 'e', 'f', 'd']) => floating(&lower, 10, 'e'),
        _ => integral(&lower, if lower.starts_with('0') { 8 } else { 10 }),
    }
}

fn integral(text: &str, radix: u32) -> Option<Primitive> {
    let (digits, kind, bits) = match text.strip_suffix('l') {
        Some(digits) => (digits, Primitive::Long, 64),
        None => (text, Primitive::Int, 32),
    };
    let value = u128::from_str_radix(&digits.replace('_', ""), radix).ok()?;
    let most = if radix == 10 { 1 << (bits - 1) } else { (1 << bits) - 1 };
    (are_digits(digits, radix) && value <= most).then_some(kind)
}

fn floating(text: &str, radix: u32, marker: char) -> Option<Primitive> {
    let kind = if text.ends_with('f') { Primitive::Float } else { Primitive::Double };
    let text = text.strip_suffix(['f', 'd']).unwrap_or(text);
    let (mantissa, exponent) = text.split_once(marker).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut parts = [whole, fraction].into_iter().filter(|part| !part.is_empty()).peekable();
    let well_formed = parts.peek().is_some()
        && parts.all(|part| are_digits(part, radix))
        && are_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent), 10);
    well_formed.then_some(kind)
}

fn are_digits(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.trim_matches('_') == text && text.chars().all(|c| c == '_' || c.is_digit(radix))
}
