//! How reports reach people and other programs. Whatever came from a program or a file is made printable before it
//! reaches a terminal.

pub mod sarif;
pub mod text;

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

use serde::Serialize;

/// What stands in JSON Lines for a report that there cannot be.
#[derive(Serialize)]
#[serde(tag = "status", rename = "bad-request")]
pub struct BadRequest {
    message: String,
}

impl BadRequest {
    pub fn new(error: &anyhow::Error) -> Self {
        Self { message: format!("{error:#}").chars().take(2_000).collect() }
    }
}

/// Writes one line of JSON, and flushes it.
pub fn json_line(value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    io::stdout().write_all(&line)
}

/// Writes a program's own text to stdout: as it is into a file or a pipe, and without control codes to a terminal.
pub fn untrusted(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let text: Cow<'_, str> = if stdout.is_terminal() { harmless(text).into() } else { text.into() };
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(text));
}

pub fn complain(error: &anyhow::Error) {
    note(&format!("error: {error:#}"));
}

fn harmless(text: &str) -> String {
    stelp::printable(&text.replace("\r\n", "\n"), &['\n', '\t'])
}
