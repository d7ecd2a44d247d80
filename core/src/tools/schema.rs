//! A compiled JSON Schema. References never leave the schema's own text.

use serde_json::Value;

/// Where a value departs from a schema. The message never quotes the value, which may be huge or secret.
pub(super) struct Mismatch {
    /// A JSON Pointer into the value.
    pub at: String,
    pub message: String,
}

#[cfg(feature = "tools")]
#[derive(Debug)]
pub(super) struct Schema(jsonschema::Validator);

#[cfg(feature = "tools")]
impl Schema {
    pub fn compile(schema: &Value) -> Result<Self, String> {
        // Compiling recurses, and must fit a small stack in a debug build.
        const DEPTH: usize = 24;
        if !crate::json::nests_within(schema, DEPTH) {
            return Err(format!("it nests more than {DEPTH} deep; move parts of it into `$defs`"));
        }
        jsonschema::validator_for(schema).map(Self).map_err(|error| format!("{error} at `{}`", error.instance_path()))
    }

    /// The first mismatch. Of a `partial` object, which lacks some fields, only the fields it has are judged.
    pub fn mismatch(&self, value: &Value, partial: bool) -> Option<Mismatch> {
        if self.0.is_valid(value) {
            return None;
        }
        let error = if partial {
            self.0.iter_errors(value).into_iter().find(|e| e.evaluation_path().as_str().starts_with("/properties/"))?
        } else {
            self.0.validate(value).err()?
        };
        Some(Mismatch { at: error.instance_path().to_string(), message: error.masked_with("the value").to_string() })
    }
}

#[cfg(not(feature = "tools"))]
#[derive(Debug)]
pub(super) enum Schema {}

#[cfg(not(feature = "tools"))]
impl Schema {
    pub fn compile(_: &Value) -> Result<Self, String> {
        Err("this build of stelp has no tool support".into())
    }

    pub fn mismatch(&self, _: &Value, _: bool) -> Option<Mismatch> {
        match *self {}
    }
}
