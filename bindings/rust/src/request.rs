//! A request: one program, and all that it is given. It is plain data, the same in every binding.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Map, Value};
use stelp_core::{Language, json, wording};

/// One program, and all that it is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(title = "stelp request"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Python, unless it says otherwise.
    #[serde(default)]
    pub language: Language,
    /// The program. One Markdown code block is read as the code inside.
    pub source: String,
    /// Global variables in Python; the values for row filters in SQL.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub inputs: Map<String, Value>,
    /// What `input()` and `sys.stdin` read.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stdin: String,
    /// Fixes randomness.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Fixes the clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub now: Option<Timestamp>,
    /// What runs Python.
    #[serde(default)]
    pub backend: Backend,
    /// Asks for the global variables at the end, in the report and the feedback.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub variables: bool,
}

impl Request {
    /// A program with no inputs.
    pub fn new(language: Language, source: impl Into<String>) -> Self {
        Self { language, source: source.into(), ..Self::default() }
    }

    /// A Python program with no inputs.
    pub fn python(source: impl Into<String>) -> Self {
        Self::new(Language::Python, source)
    }

    /// Adds an input.
    #[must_use]
    pub fn input(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.inputs.insert(name.into(), value.into());
        self
    }

    pub(crate) fn validate(&self) -> Result<(), RequestError> {
        match self.inputs.iter().find(|(_, value)| !json::nests_within(value, json::MAX_DEPTH)) {
            Some((name, _)) => {
                Err(RequestError::new(format!("the input `{name}` nests over {} deep", json::MAX_DEPTH)))
            }
            None => Ok(()),
        }
    }
}

/// What runs Python.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Backend {
    /// stelp's own VM.
    #[default]
    Vm,
    /// CPython in a seal, on Linux. The check does not mind a module that the VM lacks.
    Cpython,
}

/// An instant: RFC 3339 text (UTC if it has no offset), or seconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "Written"))]
pub struct Timestamp(jiff::Timestamp);

/// An instant: RFC 3339 text (UTC if it has no offset), or seconds since 1970.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Timestamp"))]
#[serde(untagged, expecting = "expected a time such as \"2024-05-01T12:00:00Z\", or seconds since 1970")]
enum Written {
    Text(String),
    Seconds(f64),
}

impl Timestamp {
    pub(crate) fn now() -> Self {
        Self(jiff::Timestamp::now())
    }

    pub(crate) fn unix_nanos(self) -> i128 {
        self.0.as_nanosecond()
    }

    fn from_seconds(seconds: f64) -> Result<Self, jiff::Error> {
        jiff::Timestamp::from_duration(jiff::SignedDuration::try_from_secs_f64(seconds)?).map(Self)
    }
}

impl FromStr for Timestamp {
    type Err = RequestError;

    fn from_str(text: &str) -> Result<Self, RequestError> {
        let in_utc = || jiff::tz::Offset::UTC.to_timestamp(text.parse().ok()?).ok();
        let seconds = || Self::from_seconds(text.parse().ok()?).ok();
        seconds().or_else(|| text.parse().ok().or_else(in_utc).map(Self)).ok_or_else(|| {
            RequestError::new(format!(
                "`{text}` is not a time; write it as 2024-05-01T12:00:00Z, or as seconds since 1970"
            ))
        })
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Written::deserialize(deserializer)? {
            Written::Text(text) => text.parse().map_err(de::Error::custom),
            Written::Seconds(seconds) => Self::from_seconds(seconds).map_err(de::Error::custom),
        }
    }
}

/// The host asked for something that cannot be done. It says nothing about the program, and is not for the model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RequestError(String);

impl RequestError {
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self(wording::inline(message.as_ref(), 1_000))
    }
}

impl fmt::Display for RequestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RequestError {}
