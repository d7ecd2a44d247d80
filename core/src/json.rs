//! Bounds on the JSON values that cross between a program and its host.

use serde_json::Value;

/// The deepest nesting of a value that crosses. Cloning, dropping and writing a [`Value`] all recurse, so whoever
/// builds one from a program's data stops here.
pub const MAX_DEPTH: usize = 100;

/// Whether no array or object lies more than `depth` deep. It recurses no further than that itself.
pub fn nests_within(value: &Value, depth: usize) -> bool {
    match value {
        Value::Array(items) => depth > 0 && items.iter().all(|item| nests_within(item, depth - 1)),
        Value::Object(fields) => depth > 0 && fields.values().all(|field| nests_within(field, depth - 1)),
        _ => true,
    }
}

/// About how long the value's text is.
pub fn size(value: &Value) -> usize {
    const SCALAR: usize = 8;
    match value {
        Value::String(text) => SCALAR + text.len(),
        Value::Array(items) => SCALAR + items.iter().map(size).sum::<usize>(),
        Value::Object(fields) => SCALAR + fields.iter().map(|(key, field)| key.len() + size(field)).sum::<usize>(),
        _ => SCALAR,
    }
}
