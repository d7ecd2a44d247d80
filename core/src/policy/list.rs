//! The one form of every list: (`only`, or else what was inherited) plus `allow`, minus every `deny`.
//!
//! A preset's contents stay with its language, so a list only remembers which preset it inherits. Narrowing adds a
//! layer, and a name must pass every layer, so an overlay cannot widen anything.

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, Serialize};

use super::Preset;

/// Which list of a language's section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    Syntax,
    Builtins,
    Imports,
    Attributes,
    Types,
    Members,
    Statements,
    Tables,
    WritableTables,
    Columns,
    Functions,
}

impl List {
    pub const ALL: &[Self] = &[
        Self::Syntax,
        Self::Builtins,
        Self::Imports,
        Self::Attributes,
        Self::Types,
        Self::Members,
        Self::Statements,
        Self::Tables,
        Self::WritableTables,
        Self::Columns,
        Self::Functions,
    ];

    /// The list's key in a policy.
    pub fn key(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Builtins => "builtins",
            Self::Imports => "imports",
            Self::Attributes => "attributes",
            Self::Types => "types",
            Self::Members => "members",
            Self::Statements => "statements",
            Self::Tables => "tables",
            Self::WritableTables => "writable_tables",
            Self::Columns => "columns",
            Self::Functions => "functions",
        }
    }
}

/// A list of names: (`only`, or else what was inherited) plus `allow`, minus `deny`. `*` matches any text.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ListFile"))]
#[serde(default, deny_unknown_fields, remote = "Self")]
pub struct ListFile {
    /// Replaces what is inherited.
    pub only: Option<Vec<String>>,
    /// Adds to what is inherited.
    pub allow: Vec<String>,
    /// Wins over `only` and `allow`, here and in every policy that extends this one.
    pub deny: Vec<String>,
}

impl<'de> Deserialize<'de> for ListFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(transparent)]
        struct Fields(#[serde(with = "ListFile")] ListFile);

        super::table::expecting("a table with `only`, `allow` or `deny`", deserializer).map(|Fields(list)| list)
    }
}

impl ListFile {
    /// The same list with every name respelled, for example in lower case.
    #[must_use]
    pub fn map(&self, respell: impl Fn(&str) -> String) -> Self {
        let all = |names: &Vec<String>| names.iter().map(|name| respell(name)).collect();
        Self { only: self.only.as_ref().map(all), allow: all(&self.allow), deny: all(&self.deny) }
    }
}

/// Names, of which some may hold `*`.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(into = "Vec<String>")]
pub struct Patterns {
    exact: BTreeSet<String>,
    wild: BTreeSet<String>,
}

impl Patterns {
    pub fn matches(&self, name: &str) -> bool {
        self.exact.contains(name) || self.wild.iter().any(|pattern| matches_pattern(pattern, name))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.exact.iter().chain(&self.wild).map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.exact.is_empty() && self.wild.is_empty()
    }

    fn add(&mut self, names: &[String]) {
        for name in names {
            (if name.contains('*') { &mut self.wild } else { &mut self.exact }).insert(name.clone());
        }
    }
}

impl From<Patterns> for Vec<String> {
    fn from(patterns: Patterns) -> Self {
        patterns.exact.into_iter().chain(patterns.wild).collect()
    }
}

/// Whether `name` fits `pattern`, in which `*` stands for any text, dots included.
pub fn matches_pattern(pattern: &str, name: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(head).and_then(|name| name.strip_suffix(tail));
    middle.split('*').fold(inner, |inner, part| Some(inner?.split_once(part)?.1)).is_some()
}

#[derive(Clone, Debug, Serialize)]
struct Layer {
    inherits: Preset,
    #[serde(skip_serializing_if = "Patterns::is_empty")]
    allow: Patterns,
}

impl Layer {
    fn new(inherits: Preset) -> Self {
        Self { inherits, allow: Patterns::default() }
    }

    fn extend(&mut self, file: &ListFile) {
        if let Some(only) = &file.only {
            *self = Self::new(Preset::None);
            self.allow.add(only);
        }
        self.allow.add(&file.allow);
    }
}

/// A list with everything that it extends and every overlay applied.
#[derive(Clone, Debug, Serialize)]
pub struct NameList {
    #[serde(flatten)]
    own: Layer,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    narrowed_to: Vec<Layer>,
    #[serde(skip_serializing_if = "Patterns::is_empty")]
    deny: Patterns,
}

impl NameList {
    pub fn preset(preset: Preset) -> Self {
        Self { own: Layer::new(preset), narrowed_to: Vec::new(), deny: Patterns::default() }
    }

    /// Applies the list of a policy that extends this one.
    pub fn extend(&mut self, file: &ListFile) {
        self.own.extend(file);
        self.deny.add(&file.deny);
    }

    /// Keeps only what an overlay allows too. `preset` is what the overlay extends, if it says.
    pub fn narrow(&mut self, file: &ListFile, preset: Option<Preset>) {
        if preset.is_some() || file.only.is_some() {
            let mut layer = Layer::new(preset.unwrap_or(Preset::None));
            layer.extend(file);
            self.narrowed_to.push(layer);
        }
        self.deny.add(&file.deny);
    }

    /// Whether one name is allowed. `in_preset` is never asked about [`Preset::None`].
    pub fn allows(&self, name: &str, in_preset: impl Fn(Preset) -> bool) -> bool {
        !self.deny.matches(name) && self.admits(|allow| allow.matches(name), in_preset)
    }

    /// The half of [`allows`](Self::allows) that ignores `deny`, for things with several names or with parents.
    pub fn admits(&self, listed: impl Fn(&Patterns) -> bool, in_preset: impl Fn(Preset) -> bool) -> bool {
        self.layers().all(|layer| layer.inherits != Preset::None && in_preset(layer.inherits) || listed(&layer.allow))
    }

    /// Whether it surely allows all that some preset other than [`Preset::None`] does.
    pub fn covers_a_preset(&self) -> bool {
        self.deny.is_empty() && self.layers().all(|layer| layer.inherits != Preset::None)
    }

    pub fn denied(&self) -> &Patterns {
        &self.deny
    }

    /// Every entry of an `only` or an `allow`; a `deny` or an overlay may still refuse it.
    pub fn listed(&self) -> impl Iterator<Item = &str> {
        self.layers().flat_map(|layer| layer.allow.iter())
    }

    fn layers(&self) -> impl Iterator<Item = &Layer> {
        std::iter::once(&self.own).chain(&self.narrowed_to)
    }
}
