//! Options that several commands share, and how they become a policy and a request.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stelp::audit::AuditLog;
use stelp::{Backend, Language, Policy, Request, Timestamp, Value};

const STDIN: &str = "-";
/// Holds the key of the model's endpoint, so tool servers do not inherit it.
#[cfg(any(feature = "mcp", feature = "repair"))]
pub const MODEL_KEY_VARIABLE: &str = "STELP_MODEL_KEY";

#[derive(clap::Args)]
pub struct PolicyOption {
    /// A TOML or JSON file, or a preset: standard (the default), strict or none
    #[arg(long, short, value_name = "POLICY")]
    policy: Option<PathBuf>,
}

impl PolicyOption {
    pub fn load(&self) -> Result<Policy> {
        self.policy.as_deref().map_or_else(|| Ok(Policy::standard()), policy_at)
    }
}

/// A preset by its name, or else the policy in a file.
pub fn policy_at(path: &Path) -> Result<Policy> {
    Ok(match path.to_str() {
        Some(preset @ ("standard" | "strict" | "none")) => Policy::parse(&format!("extends = \"{preset}\""))?,
        _ => Policy::load(path)?,
    })
}

/// A policy for commands that judge programs.
#[derive(clap::Args)]
pub struct AuditedPolicy {
    #[command(flatten)]
    policy: PolicyOption,
    /// Append every check, run and tool call to this log
    #[arg(long, value_name = "FILE")]
    audit: Option<PathBuf>,
}

impl AuditedPolicy {
    pub fn load(&self) -> Result<Policy> {
        let policy = self.policy.load()?;
        Ok(match self.log()? {
            Some(log) => policy.with_audit(log),
            None => policy,
        })
    }

    pub fn log(&self) -> Result<Option<AuditLog>> {
        let open = |path: &PathBuf| AuditLog::open(path).with_context(|| format!("cannot open {}", path.display()));
        self.audit.as_ref().map(open).transpose()
    }

    pub fn load_unlogged(&self) -> Result<Policy> {
        self.policy.load()
    }
}

pub fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.iter().map(|language| language.name()))
        .try_map(|name| serde_json::from_value::<Language>(name.into()))
}

#[derive(clap::Args)]
pub struct Inputs {
    /// A global variable in Python, or a value for row filters in SQL
    #[arg(long = "input", short, value_name = "NAME=JSON", value_parser = input)]
    pub inputs: Vec<(String, Value)>,
}

fn input(text: &str) -> Result<(String, Value)> {
    let (name, json) = text.split_once('=').context("expected NAME=JSON")?;
    let value = serde_json::from_str(json)
        .map_err(|error| anyhow!("the value is not JSON ({error}); text needs quotes, as in '{name}=\"tea\"'"))?;
    Ok((name.into(), value))
}

#[derive(clap::Args)]
pub struct BackendOption {
    /// What runs Python: stelp's own VM, or sealed CPython (the one in STELP_PYTHON) for real packages
    #[arg(long, default_value = "vm", value_parser = PossibleValuesParser::new(["vm", "cpython"])
        .try_map(|name| serde_json::from_value::<Backend>(name.into())))]
    pub backend: Backend,
}

#[derive(clap::Args)]
pub struct ProgramOptions {
    /// The language, if the file's extension does not tell; stdin is Python by default
    #[arg(long, short, value_parser = language_parser())]
    pub language: Option<Language>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    backend: BackendOption,
}

impl ProgramOptions {
    /// The request for the program in a file, or on stdin for `-`.
    pub fn request(&self, path: &Path, policy: &Policy) -> Result<Request> {
        let language = self.language.or_else(|| language_of(path)).or((path == STDIN).then_some(Language::Python));
        let limit = policy.limits().source_bytes();
        let bytes = read_at_most(path, limit + 1)?;
        let language =
            language.with_context(|| format!("cannot tell the language of {}: give --language", name(path)))?;
        // The check refuses a source that is over the limit, whatever it holds and wherever it was cut.
        let source = if bytes.len() > limit { String::from_utf8_lossy(&bytes).into() } else { utf8(bytes, path)? };
        let mut request = Request::new(language, source);
        request.inputs.extend(self.inputs.inputs.iter().cloned());
        request.backend = self.backend.backend;
        Ok(request)
    }
}

/// What a run is given beside its program and inputs.
#[derive(clap::Args)]
pub struct RunOptions {
    /// What the program reads from `input()`; by default stelp's own stdin, unless that is a terminal
    #[arg(long, value_name = "FILE")]
    stdin: Option<PathBuf>,
    /// Fix randomness
    #[arg(long)]
    seed: Option<u64>,
    /// Fix the clock, as in 2024-05-01T12:00:00Z
    #[arg(long, value_name = "TIME")]
    now: Option<Timestamp>,
    /// Report the global variables at the end
    #[arg(long)]
    variables: bool,
}

impl RunOptions {
    pub fn apply(&self, request: &mut Request, policy: &Policy) -> Result<()> {
        // A run gets all of its stdin at the start, so a pipe that stays open is not waited on for nothing.
        let may_read = request.source.contains("input") || request.source.contains("stdin");
        let piped = may_read && !std::io::IsTerminal::is_terminal(&std::io::stdin());
        if let Some(path) = self.stdin.as_deref().or(piped.then_some(Path::new(STDIN))) {
            request.stdin = read_data(path, policy.limits().memory_bytes())?;
        }
        (request.seed, request.now, request.variables) = (self.seed, self.now, self.variables);
        Ok(())
    }
}

pub fn language_of(path: &Path) -> Option<Language> {
    Language::ALL
        .iter()
        .copied()
        .find(|language| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(language.extension())))
}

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

/// The value in a JSON file.
pub fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    const LIMIT: usize = 64 << 20;
    serde_json::from_str(&read_data(path, LIMIT)?).with_context(|| format!("cannot read the JSON in {}", name(path)))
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
