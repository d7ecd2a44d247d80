//! Options that several commands share, and how they become a policy and a request.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stelp::audit::AuditLog;
use stelp::{Backend, Language, Policy, Request, Rule, Value};

use crate::files::{STDIN, name, read_source};
use crate::integers;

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
        let (policy, log) = self.load_apart()?;
        Ok(log.into_iter().fold(policy, |policy, log| policy.with_audit(log)))
    }

    /// For a command that gives the log to other policies too.
    pub fn load_apart(&self) -> Result<(Policy, Option<AuditLog>)> {
        let open = |path| AuditLog::open(path).with_context(|| format!("cannot open {}", name(path)));
        Ok((self.policy.load()?, self.audit.as_deref().map(open).transpose()?))
    }
}

pub fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.iter().map(|language| language.name()))
        .try_map(|name| serde_json::from_value::<Language>(name.into()))
}

pub fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::ALL.iter().map(|rule| rule.name()))
        .try_map(|name| Rule::from_name(&name).ok_or("not a rule"))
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
    integers::ensure_exact(json)?;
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
pub struct LanguageOption {
    /// The language, if the file's extension does not tell; stdin is Python by default
    #[arg(long, short, value_parser = language_parser())]
    language: Option<Language>,
}

impl LanguageOption {
    pub fn expected(&self) -> Expected {
        self.language.map_or(Expected::Any, Expected::Chosen)
    }
}

/// Which language a command takes its files to be in.
#[derive(Clone, Copy)]
pub enum Expected {
    /// That of the extension.
    Any,
    /// This one, whatever the extension.
    Chosen(Language),
    /// Python, unless the extension is another language's.
    Python,
}

impl Expected {
    /// Whether a file that was found in a folder is meant.
    pub fn includes(self, path: &Path) -> bool {
        by_extension(path).is_some_and(|found| match self {
            Self::Any => true,
            Self::Chosen(language) => found == language,
            Self::Python => found == Language::Python,
        })
    }

    fn language_of(self, path: &Path) -> Option<Language> {
        match self {
            Self::Chosen(language) => Some(language),
            Self::Any if path != STDIN => by_extension(path),
            Self::Any | Self::Python => by_extension(path).or(Some(Language::Python)),
        }
    }
}

fn by_extension(path: &Path) -> Option<Language> {
    let extension = path.extension()?;
    Language::ALL.iter().copied().find(|language| extension.eq_ignore_ascii_case(language.extension()))
}

#[derive(clap::Args)]
pub struct ProgramOptions {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    backend: BackendOption,
}

impl ProgramOptions {
    /// The request for the program in a file, or on stdin for `-`.
    pub fn request(&self, path: &Path, expected: Expected, policy: &Policy) -> Result<Request> {
        let source = read_source(path, policy.limits().source_bytes())?;
        let unknown = || format!("cannot tell the language of {}: give --language", name(path));
        let mut request = Request::new(expected.language_of(path).with_context(unknown)?, source);
        request.inputs.extend(self.inputs.inputs.iter().cloned());
        request.backend = self.backend.backend;
        Ok(request)
    }
}
