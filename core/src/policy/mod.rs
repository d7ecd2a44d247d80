//! The policy: a [`PolicyFile`] as written, and the [`Policy`] that results from what it extends.
//!
//! Extending may allow more or less, but never lifts a `deny`. Narrowing only takes away.

mod error;
mod file;
mod java;
mod levels;
mod limits;
mod list;
mod mounts;
mod python;
mod slip;
mod sql;
mod table;

use std::sync::{Arc, LazyLock};

use serde::Serialize;

pub use self::error::PolicyError;
pub use self::file::{MAX_POLICY_BYTES, PolicyFile};
pub use self::java::*;
pub use self::levels::{Level, Levels};
pub use self::limits::{Limits, LimitsFile};
pub use self::list::{List, ListFile, NameList, Patterns, matches_pattern};
pub use self::mounts::{Mounts, MountsFile};
pub use self::python::*;
pub use self::sql::*;
use crate::tools::Tools;
use crate::{Language, Vocabulary};

/// A policy that is built in. What it allows of a language is up to that language's [`Vocabulary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// All ordinary pure computation, and nothing else.
    Standard,
    /// Enough for an action plan.
    Strict,
    /// Nothing.
    None,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::Standard, Self::Strict, Self::None];

    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Strict => "strict",
            Self::None => "none",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.name() == name)
    }
}

/// A language's part of a policy.
trait Section {
    /// The section as written.
    type File;

    fn preset(preset: Preset) -> Self;
    fn extend(&mut self, file: &Self::File) -> Result<(), PolicyError>;
    /// Must never allow what `self` did not. `preset` is what the overlay extends, if it says.
    fn narrow(&mut self, file: &Self::File, preset: Option<Preset>) -> Result<(), PolicyError>;
    fn list(&self, list: List) -> Option<&NameList>;
}

/// A policy with all that it inherits.
#[derive(Clone, Debug, Serialize)]
pub struct Policy {
    version: u64,
    pub limits: Limits,
    pub rules: Levels,
    pub python: PythonPolicy,
    pub java: JavaPolicy,
    pub sql: SqlPolicy,
    pub tools: Tools,
}

impl Policy {
    pub fn preset(preset: Preset) -> Self {
        Self {
            version: file::VERSION,
            limits: Limits::preset(preset),
            rules: Levels::preset(preset),
            python: Section::preset(preset),
            java: Section::preset(preset),
            sql: Section::preset(preset),
            tools: Tools::default(),
        }
    }

    /// The `standard` preset, built once.
    pub fn standard() -> &'static Arc<Self> {
        static STANDARD: LazyLock<Arc<Policy>> = LazyLock::new(|| Arc::new(Policy::preset(Preset::Standard)));
        &STANDARD
    }

    /// Reads a policy that extends a preset. Names are checked against the closed lists of `languages`.
    pub fn parse(text: &str, languages: &[&dyn Vocabulary]) -> Result<Self, PolicyError> {
        let file = PolicyFile::parse(text)?;
        let resolve = || Self::preset(file.preset()?.unwrap_or(Preset::Standard)).extend(&file, languages);
        resolve().map_err(|error| error.located_in(text))
    }

    /// The policy that `file` makes when it extends this one.
    pub fn extend(mut self, file: &PolicyFile, languages: &[&dyn Vocabulary]) -> Result<Self, PolicyError> {
        self.limits.extend(&file.limits);
        self.rules.extend(&file.rules)?;
        self.python.extend(&file.python)?;
        self.java.extend(&file.java)?;
        self.sql.extend(&file.sql)?;
        self.tools.extend(&file.tools)?;
        self.check_names(languages)
    }

    /// What both this policy and the overlay `text` allow.
    pub fn narrow(&self, text: &str, languages: &[&dyn Vocabulary]) -> Result<Self, PolicyError> {
        let file = PolicyFile::parse(text)?;
        let resolve = || {
            let (mut policy, preset) = (self.clone(), file.preset()?);
            policy.limits.narrow(&file.limits, preset);
            policy.rules.narrow(&file.rules, preset)?;
            policy.python.narrow(&file.python, preset)?;
            policy.java.narrow(&file.java, preset)?;
            policy.sql.narrow(&file.sql, preset)?;
            policy.tools.narrow(&file.tools, preset)?;
            policy.check_names(languages)
        };
        resolve().map_err(|error| error.located_in(text))
    }

    /// A list of a language, if the language has one of that kind.
    #[inline]
    pub fn list(&self, language: Language, list: List) -> Option<&NameList> {
        match language {
            Language::Python => self.python.list(list),
            Language::Java => self.java.list(list),
            Language::Sql => self.sql.list(list),
        }
    }

    /// In a closed vocabulary an entry that matches nothing is a typo, and a mistyped `deny` protects nothing.
    fn check_names(self, languages: &[&dyn Vocabulary]) -> Result<Self, PolicyError> {
        for vocabulary in languages {
            let language = vocabulary.language();
            for &kind in List::ALL {
                let Some(list) = self.list(language, kind) else { continue };
                let (section, key) = (language.name(), kind.key());
                let unknown = |typo| {
                    PolicyError::new(&[section, key, typo], format!("unknown name `{typo}` in `{section}.{key}`"))
                };
                let known = std::cell::LazyCell::new(|| vocabulary.names(&self, kind));
                let is_typo =
                    |entry: &&str| vocabulary.is_closed(kind) && !known.iter().any(|name| matches_pattern(entry, name));
                if let Some(typo) = list.listed().chain(list.denied().iter()).find(is_typo) {
                    return Err(unknown(typo).suggesting(typo, &known));
                }
                for entry in list.denied().iter() {
                    if let Some(meant) = vocabulary.mistaken_for(kind, entry) {
                        return Err(unknown(entry).with_help(format!("did you mean `{meant}`?")));
                    }
                }
            }
        }
        Ok(self)
    }
}
