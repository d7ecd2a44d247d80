//! Tests of the interface from Rust. They are inside the crate because it has no `rlib` to link against.

mod cases;
mod panics;
mod runs;

use stelp::Value;

use crate::error::StelpError;
use crate::interface::{Tools, Writer};

impl<F: Fn(Value) -> Result<String, StelpError> + Send + Sync> Tools for F {
    fn call(&self, attempt: String) -> Result<String, StelpError> {
        self(parsed(&attempt))
    }
}

impl<F: Fn(String) + Send + Sync> Writer for F {
    fn write(&self, text: String) -> Result<(), StelpError> {
        self(text);
        Ok(())
    }
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}
