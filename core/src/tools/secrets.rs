//! Takes known secret texts out of values, wherever they turn up.

use serde_json::Value;

use super::Reply;

/// What stands in place of a secret.
pub const REDACTED: &str = "[redacted]";

#[doc(hidden)]
impl Reply {
    /// Replaces each of `secrets` wherever the reply holds it, so that a tool cannot echo its credentials.
    pub fn redact(&mut self, secrets: &[String]) {
        match self {
            Self::Value(value) => scrub(value, secrets),
            Self::Error { message, .. } | Self::Lost(message) | Self::Denied(message) => scrub_text(message, secrets),
            Self::Timeout => {}
        }
    }
}

/// Replaces each of `secrets` in all texts and keys of a value.
pub fn scrub(value: &mut Value, secrets: &[String]) {
    match value {
        _ if secrets.is_empty() => {}
        Value::String(text) => scrub_text(text, secrets),
        Value::Array(items) => items.iter_mut().for_each(|item| scrub(item, secrets)),
        Value::Object(fields) => {
            for (mut key, mut field) in std::mem::take(fields) {
                scrub_text(&mut key, secrets);
                scrub(&mut field, secrets);
                fields.insert(key, field);
            }
        }
        _ => {}
    }
}

fn scrub_text(text: &mut String, secrets: &[String]) {
    let mut found: Vec<&String> =
        secrets.iter().filter(|secret| !secret.is_empty() && text.contains(*secret)).collect();
    // A secret that is part of another must not break that one up first.
    found.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    for secret in found {
        *text = text.replace(secret, REDACTED);
    }
}
