//! Reads what the user names: a file, or stdin for `-`. Every read has a limit, and every error names the file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;

use crate::integers;

pub const STDIN: &str = "-";

/// A path as messages show it.
pub fn name(path: &Path) -> String {
    if path == STDIN { "<stdin>".into() } else { stelp::printable(&path.to_string_lossy(), &[]) }
}

/// The text of a file, or of stdin for `-`.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    let bytes = read_at_most(path, limit.saturating_add(1))?;
    if bytes.len() > limit {
        bail!("{} is larger than {} KiB", name(path), limit >> 10);
    }
    utf8(bytes, path)
}

/// The same without a byte order mark, which only a program keeps, for its byte offsets and its hash.
pub fn read_data(path: &Path, limit: usize) -> Result<String> {
    Ok(read_text(path, limit)?.trim_start_matches('\u{feff}').into())
}

/// A program. The check refuses one that is over the limit, whatever it holds and wherever it was cut.
pub fn read_source(path: &Path, limit: usize) -> Result<String> {
    let bytes = read_at_most(path, limit.saturating_add(1))?;
    if bytes.len() > limit { Ok(String::from_utf8_lossy(&bytes).into()) } else { utf8(bytes, path) }
}

/// The value in a JSON file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    const LIMIT: usize = 64 << 20;
    let text = read_data(path, LIMIT)?;
    let read = || -> Result<T> {
        let value = serde_json::from_str(&text)?;
        integers::ensure_exact(&text).map(|()| value)
    };
    read().with_context(|| format!("cannot read the JSON in {}", name(path)))
}

fn read_at_most(path: &Path, count: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read = |from: &mut dyn Read| from.take(count as u64).read_to_end(&mut bytes);
    let outcome =
        if path == STDIN { read(&mut std::io::stdin()) } else { File::open(path).and_then(|mut file| read(&mut file)) };
    outcome.with_context(|| format!("cannot read {}", name(path)))?;
    Ok(bytes)
}

fn utf8(bytes: Vec<u8>, path: &Path) -> Result<String> {
    String::from_utf8(bytes).with_context(|| format!("{} is not UTF-8 text; save it as UTF-8", name(path)))
}
