//! The host's callbacks, in the shapes that the `stelp` crate takes.

use std::io;

use stelp::repair::{Message, ModelError};
use stelp::{Attempt, NoTools, Reply};

use crate::interface::{Model, Tools, Writer};
use crate::json::{read, write};

pub struct HostTools(pub Option<Box<dyn Tools>>);

impl stelp::Tools for HostTools {
    fn call(&self, attempt: &Attempt) -> Reply {
        let Some(tools) = &self.0 else { return NoTools.call(attempt) };
        match write(attempt).and_then(|attempt| tools.call(attempt)) {
            // The tool has run, so a repair must not call it again.
            Ok(reply) => read("the tool's reply", &reply).unwrap_or_else(|error| Reply::Lost(error.to_string())),
            Err(error) => Reply::error(error.to_string()),
        }
    }
}

pub struct HostModel(pub Box<dyn Model>);

impl stelp::repair::Model for HostModel {
    fn complete(&self, messages: &[Message]) -> Result<String, ModelError> {
        Ok(self.0.complete(write(&messages)?)?)
    }
}

/// An audit log writes each record whole, so the bytes are always whole characters.
pub struct HostWriter(pub Box<dyn Writer>);

impl io::Write for HostWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(String::from_utf8_lossy(bytes).into_owned()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
