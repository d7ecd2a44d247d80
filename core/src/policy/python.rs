//! The `[python]` section.

use serde::{Deserialize, Serialize};

use super::mounts::{Mounts, MountsFile};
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
    /// On sealed CPython: folders that programs may read as `/input/NAME`. Only a policy that is read from a file can
    /// name one. `false` removes an inherited one.
    pub mounts: MountsFile,
    /// On sealed CPython: the files in `/output` that the report brings back, such as `*.png`.
    output_files: ListFile,
}

#[derive(Clone, Debug, Serialize)]
pub struct PythonPolicy {
    pub syntax: NameList,
    pub builtins: NameList,
    pub imports: NameList,
    pub attributes: NameList,
    pub mounts: Mounts,
    output_files: NameList,
}

impl PythonPolicy {
    /// Whether the report brings back the file with this path in `/output`. No preset holds any.
    pub fn collects(&self, name: &str) -> bool {
        self.output_files.allows(name, |_| false)
    }

    /// The names and patterns under which files may be collected.
    pub fn output_patterns(&self) -> impl Iterator<Item = &str> {
        self.output_files.listed().filter(|pattern| self.collects(pattern))
    }

    /// Whether any file at all might be collected.
    pub fn may_collect(&self) -> bool {
        self.output_files.admits(|patterns| !patterns.is_empty(), |_| false)
    }
}

impl Section for PythonPolicy {
    type File = PythonFile;

    fn preset(preset: Preset) -> Self {
        let list = || NameList::preset(preset);
        let mounts = Mounts::default();
        Self { syntax: list(), builtins: list(), imports: list(), attributes: list(), mounts, output_files: list() }
    }

    fn extend(&mut self, file: &PythonFile) -> Result<(), PolicyError> {
        self.syntax.extend(&file.syntax);
        self.builtins.extend(&file.builtins);
        self.imports.extend(&file.imports);
        self.attributes.extend(&file.attributes);
        self.output_files.extend(&file.output_files);
        self.mounts.extend(&file.mounts)
    }

    fn narrow(&mut self, file: &PythonFile, preset: Option<Preset>) -> Result<(), PolicyError> {
        self.syntax.narrow(&file.syntax, preset);
        self.builtins.narrow(&file.builtins, preset);
        self.imports.narrow(&file.imports, preset);
        self.attributes.narrow(&file.attributes, preset);
        self.output_files.narrow(&file.output_files, preset);
        self.mounts.narrow(&file.mounts, preset)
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
