//! The `[python]` section.

use serde::{Deserialize, Serialize};

use super::{List, ListFile, NameList, PolicyError, Preset, Section};

/// What a Python program may use.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PythonFile {
    /// Constructs, such as `while` and `class`.
    syntax: ListFile,
    /// Builtin functions, types and exceptions.
    builtins: ListFile,
    /// Modules, or single members of them, such as `json.loads`.
    imports: ListFile,
    /// Attribute names, of any object.
    attributes: ListFile,
}

#[derive(Clone, Debug, Serialize)]
pub struct PythonPolicy {
    pub syntax: NameList,
    pub builtins: NameList,
    pub imports: NameList,
    pub attributes: NameList,
}

impl Section for PythonPolicy {
    type File = PythonFile;

    fn preset(preset: Preset) -> Self {
        let list = || NameList::preset(preset);
        Self { syntax: list(), builtins: list(), imports: list(), attributes: list() }
    }

    fn extend(&mut self, file: &PythonFile) -> Result<(), PolicyError> {
        self.syntax.extend(&file.syntax);
        self.builtins.extend(&file.builtins);
        self.imports.extend(&file.imports);
        self.attributes.extend(&file.attributes);
        Ok(())
    }

    fn narrow(&mut self, file: &PythonFile, preset: Option<Preset>) -> Result<(), PolicyError> {
        self.syntax.narrow(&file.syntax, preset);
        self.builtins.narrow(&file.builtins, preset);
        self.imports.narrow(&file.imports, preset);
        self.attributes.narrow(&file.attributes, preset);
        Ok(())
    }

    fn list(&self, list: List) -> Option<&NameList> {
        match list {
            List::Syntax => Some(&self.syntax),
            List::Builtins => Some(&self.builtins),
            List::Imports => Some(&self.imports),
            List::Attributes => Some(&self.attributes),
            _ => None,
        }
    }
}

/// What a Python program calls a tool or a parameter: its name, or an alias if the name is no identifier.
pub(crate) fn identifier_for(name: &str) -> String {
    const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
        finally for from global if import in is lambda nonlocal not or pass raise return try while with yield";
    let mut identifier: String = name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    if identifier.chars().next().is_none_or(char::is_numeric) {
        identifier.insert(0, '_');
    } else if KEYWORDS.split(' ').any(|keyword| keyword == name) {
        identifier.push('_');
    }
    identifier
}
