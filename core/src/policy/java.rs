//! The `[java]` section.

use serde::{Deserialize, Serialize};

use super::{List, ListFile, NameList, PolicyError, Preset, Section};

/// What a Java program may use.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct JavaFile {
    /// Constructs, such as `while` and `lambda`.
    syntax: ListFile,
    /// Qualified names of types.
    types: ListFile,
    /// Qualified names of methods and fields.
    members: ListFile,
}

#[derive(Clone, Debug, Serialize)]
pub struct JavaPolicy {
    pub syntax: NameList,
    pub types: NameList,
    pub members: NameList,
}

impl Section for JavaPolicy {
    type File = JavaFile;

    fn preset(preset: Preset) -> Self {
        let list = || NameList::preset(preset);
        Self { syntax: list(), types: list(), members: list() }
    }

    fn extend(&mut self, file: &JavaFile) -> Result<(), PolicyError> {
        self.syntax.extend(&file.syntax);
        self.types.extend(&file.types);
        self.members.extend(&file.members);
        Ok(())
    }

    fn narrow(&mut self, file: &JavaFile, preset: Option<Preset>) -> Result<(), PolicyError> {
        self.syntax.narrow(&file.syntax, preset);
        self.types.narrow(&file.types, preset);
        self.members.narrow(&file.members, preset);
        Ok(())
    }

    fn list(&self, list: List) -> Option<&NameList> {
        match list {
            List::Syntax => Some(&self.syntax),
            List::Types => Some(&self.types),
            List::Members => Some(&self.members),
            _ => None,
        }
    }
}
