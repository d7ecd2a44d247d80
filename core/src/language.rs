//! What the core needs to know of a language: its name, its words, and what its presets hold.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{List, Policy, Preset};

/// A language that stelp checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Language {
    #[default]
    Python,
    Java,
    Sql,
}

impl Language {
    pub const ALL: &[Self] = &[Self::Python, Self::Java, Self::Sql];

    /// The name in requests, and of the policy's section.
    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::Java => "java",
            Self::Sql => "sql",
        }
    }

    /// The extension of a source file, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Python => "py",
            Self::Java | Self::Sql => self.name(),
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Python => "Python",
            Self::Java => "Java",
            Self::Sql => "SQL",
        })
    }
}

/// A language's names and presets. Each language crate has one, usually a unit struct.
pub trait Vocabulary: Sync {
    fn language(&self) -> Language;

    /// The names that `list` is known to govern, allowed or not. Used for messages, prompts and checking a policy,
    /// never while a clean program is judged.
    fn names(&self, policy: &Policy, list: List) -> Vec<String>;

    /// Whether [`names`](Self::names) is complete, so that any other name in a policy is a typo.
    fn is_closed(&self, list: List) -> bool {
        matches!(list, List::Syntax | List::Statements)
    }

    /// In a list that is not closed, the name that `entry` is plainly a slip for.
    fn mistaken_for(&self, _list: List, _entry: &str) -> Option<String> {
        None
    }

    /// Whether stelp runs programs itself. Only then can they call tools, or meet an unknown name safely at run time.
    fn is_run(&self) -> bool {
        false
    }

    /// Whether a preset allows `name`. Never asked about [`Preset::None`]. For [`List::Imports`] the name is a module
    /// or a member in full (`urllib.parse`, `json.loads`). This is on the hot path: a `matches!` is ideal.
    fn in_preset(&self, policy: &Policy, list: List, preset: Preset, name: &str) -> bool;

    /// What to do instead of using a refused name, where the language knows better than "one of the allowed ones".
    /// It must suggest only what `allows` accepts.
    fn advice(&self, _list: List, _name: &str, _allows: &dyn Fn(List, &str) -> bool) -> Option<String> {
        None
    }
}
