//! A policy as written, in TOML or JSON, before anything is inherited.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::error::line_at;
use super::{JavaFile, Level, LimitsFile, PolicyError, Preset, PythonFile, SqlFile, slip};
use crate::Source;
use crate::tools::ToolFile;

/// The largest policy text that is read: room for a schema of tens of thousands of tables.
pub const MAX_POLICY_BYTES: usize = 16 << 20;
pub(super) const VERSION: u64 = 1;

/// Which part of each language a program may use, with which tools, and within which limits.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(title = "stelp policy"))]
#[serde(default, deny_unknown_fields, expecting = "a policy")]
pub struct PolicyFile {
    /// Lets an editor find this schema; otherwise ignored.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// The format's version, which also pins the contents of the presets. It is 1.
    version: Option<u64>,
    /// `standard` (the default), `strict`, `none`, or the path of another policy if this one is read from a file.
    pub extends: Option<String>,
    #[serde(deserialize_with = "super::table::table")]
    pub(super) limits: LimitsFile,
    /// Levels of advisory rules, by name.
    pub(super) rules: BTreeMap<String, Level>,
    #[serde(deserialize_with = "super::table::table")]
    pub python: PythonFile,
    #[serde(deserialize_with = "super::table::table")]
    pub(super) java: JavaFile,
    #[serde(deserialize_with = "super::table::table")]
    pub sql: SqlFile,
    /// The host's functions that a Python program may call, by name.
    pub(super) tools: BTreeMap<String, ToolFile>,
}

impl PolicyFile {
    /// Reads JSON if the text starts with `{`, and otherwise TOML.
    pub fn parse(text: &str) -> Result<Self, PolicyError> {
        if text.len() > MAX_POLICY_BYTES {
            return Err(PolicyError::new(&[], format!("the policy is larger than {} MiB", MAX_POLICY_BYTES >> 20)));
        }
        let text = text.trim_start_matches('\u{feff}');
        let is_json = text.trim_start().starts_with('{');
        let unreadable = |message: &str, line: Option<u32>, is_syntax: bool| {
            let error = PolicyError::from_serde(message, line);
            let slip = |line| slip::help(Source::verbatim(text).line(line)?, is_json);
            line.filter(|_| is_syntax).and_then(slip).iter().fold(error, PolicyError::with_help)
        };
        let file: Self = if is_json {
            serde_json::from_str(text).map_err(|error| {
                let message = error.to_string();
                let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
                unreadable(message, u32::try_from(error.line()).ok(), error.is_syntax())
            })?
        } else {
            toml::from_str(text).map_err(|error| {
                let is_syntax = toml::Deserializer::parse(text).is_err();
                unreadable(error.message(), error.span().map(|span| line_at(text, span.start)), is_syntax)
            })?
        };
        match file.version {
            None | Some(VERSION) => Ok(file),
            Some(other) => Err(PolicyError::new(&["version"], format!("unknown policy version {other}"))
                .with_help(format!("this release of stelp reads version {VERSION}"))
                .located_in(text)),
        }
    }

    /// The preset that `extends` names, if the key is there.
    pub fn preset(&self) -> Result<Option<Preset>, PolicyError> {
        let Some(name) = &self.extends else { return Ok(None) };
        Preset::from_name(name).map(Some).ok_or_else(|| {
            PolicyError::new(&["extends"], format!("unknown preset `{name}`"))
                .suggesting(name, &Preset::ALL.map(Preset::name))
        })
    }
}
