//! The `[java]` section.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{List, ListFile, NameList, PolicyError, Preset, Section};

/// What a Java program may use.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct JavaFile {
    /// Constructs, such as `while` and `lambda`.
    syntax: ListFile,
    /// Qualified names of types. Allowing a type allows its members.
    types: ListFile,
    /// Methods and fields, as `Type.name`, `Type.new` or `Type.name(parameter,types)`. Denying one denies its overrides.
    members: ListFile,
    /// The host's own API, which is allowed: Java source files, in which methods need no body.
    declare: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct JavaPolicy {
    pub syntax: NameList,
    pub types: NameList,
    /// Under every preset, this inherits the members of the allowed types.
    pub members: NameList,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub declare: Vec<String>,
    /// The types that an `allow` names exactly. They bring even the members that presets leave out.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) whole_types: BTreeSet<String>,
    /// What overlays alone say of types. It also binds the types that are allowed without being in `types`.
    #[serde(skip)]
    pub(crate) overlaid_types: NameList,
}

impl Section for JavaPolicy {
    type File = JavaFile;

    fn preset(preset: Preset) -> Self {
        Self {
            syntax: NameList::preset(preset),
            types: NameList::preset(preset),
            members: NameList::preset(Preset::Standard),
            declare: Vec::new(),
            whole_types: BTreeSet::new(),
            overlaid_types: {
                let mut all = NameList::preset(Preset::None);
                all.extend(&ListFile { allow: vec!["*".into()], ..ListFile::default() });
                all
            },
        }
    }

    fn extend(&mut self, file: &JavaFile) -> Result<(), PolicyError> {
        self.syntax.extend(&file.syntax);
        self.types.extend(&file.types);
        self.members.extend(&file.members);
        if file.types.only.is_some() {
            self.whole_types.clear();
        }
        self.whole_types.extend(file.types.allow.iter().filter(|name| !name.contains('*')).cloned());
        for declaration in &file.declare {
            if !self.declare.contains(declaration) {
                self.declare.push(declaration.clone());
            }
        }
        Ok(())
    }

    fn narrow(&mut self, file: &JavaFile, preset: Option<Preset>) -> Result<(), PolicyError> {
        if !file.declare.iter().all(|declaration| self.declare.contains(declaration)) {
            return Err(PolicyError::new(&["java", "declare"], "an overlay cannot add to `java.declare`")
                .with_help("declare it in the policy that is narrowed"));
        }
        self.syntax.narrow(&file.syntax, preset);
        self.types.narrow(&file.types, preset);
        self.overlaid_types.narrow(&file.types, preset);
        self.members.narrow(&file.members, preset.map(|_| Preset::Standard));
        if preset.is_some() || file.types.only.is_some() {
            self.whole_types.retain(|name| file.types.allow.contains(name));
        }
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
