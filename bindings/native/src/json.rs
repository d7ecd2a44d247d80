//! The JSON text that crosses the edge.

use serde::Serialize;
use serde::de::DeserializeOwned;
use stelp::{Language, Value};

use crate::error::StelpError;

/// A message may quote the host's text, which may be of any size.
const REASON_CHARACTERS: usize = 1_000;

/// `what` is the text's name in a message.
pub fn read<T: DeserializeOwned>(what: &str, text: &str) -> Result<T, StelpError> {
    serde_json::from_str(text.strip_prefix('\u{feff}').unwrap_or(text)).map_err(|error| unreadable(what, &error))
}

pub fn read_language(name: String) -> Result<Language, StelpError> {
    serde_json::from_value(Value::String(name)).map_err(|error| unreadable("the language", &error))
}

pub fn write(value: &impl Serialize) -> Result<String, StelpError> {
    serde_json::to_string(value).map_err(|error| StelpError::Internal { reason: error.to_string() })
}

fn unreadable(what: &str, error: &serde_json::Error) -> StelpError {
    let cause: String = error.to_string().chars().take(REASON_CHARACTERS).collect();
    StelpError::request(format!("cannot read {what}: {}", stelp::printable(&cause, &[])))
}
