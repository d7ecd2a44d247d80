//! serde reads an integer beyond 64 bits as the nearest float, and a program would compute on with that.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::value::RawValue;

/// No integer with fewer digits is too large.
const DIGITS: usize = 19;
/// Where serde itself stops.
const DEPTH: usize = 128;

/// Refuses JSON that holds such an integer.
pub fn ensure_exact(json: &str) -> Result<()> {
    search(json.trim(), DEPTH)
}

fn search(json: &str, depth: usize) -> Result<()> {
    if depth == 0 || json.as_bytes().split(|byte| !byte.is_ascii_digit()).all(|digits| digits.len() < DIGITS) {
        return Ok(());
    }
    let parts: Vec<&RawValue> = match json.as_bytes().first() {
        Some(b'[') => serde_json::from_str(json)?,
        Some(b'{') => serde_json::from_str::<BTreeMap<String, _>>(json)?.into_values().collect(),
        _ => {
            let is_integer = json.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
            let fits = json.parse::<i64>().is_ok() || json.parse::<u64>().is_ok();
            ensure!(fits || !is_integer, "the integer {json:.40} does not fit in 64 bits; pass it as text");
            Vec::new()
        }
    };
    parts.iter().try_for_each(|part| search(part.get(), depth - 1))
}
