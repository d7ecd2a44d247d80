//! The host's tools.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::{PolicyError, Preset};

pub type ToolFile = Value;

/// A call as far as it is known before the run. `None` stands for an argument that is not a literal.
#[derive(Clone, Debug, Default)]
pub struct StaticArguments {
    /// Those before the first `*args`.
    pub positional: Vec<Option<Value>>,
    pub keywords: Vec<(String, Option<Value>)>,
    /// There is a `*args` or a `**kwargs`, so no argument can be called missing.
    pub open: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Tool {
    /// The name in the policy, which the host sees.
    pub name: String,
    /// The name in programs: `name`, or an alias if that is no identifier.
    pub identifier: String,
    pub is_async: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Tools(Vec<Tool>);

impl Tools {
    /// The tool that programs know by this name.
    pub fn get(&self, identifier: &str) -> Option<&Tool> {
        self.iter().find(|tool| tool.identifier == identifier)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tool> {
        self.0.iter()
    }

    pub(crate) fn extend(&mut self, file: &BTreeMap<String, ToolFile>) -> Result<(), PolicyError> {
        self.0.extend(file.keys().map(|name| Tool { name: name.clone(), identifier: name.clone(), is_async: false }));
        Ok(())
    }

    pub(crate) fn narrow(&mut self, _: &BTreeMap<String, ToolFile>, _: Option<Preset>) -> Result<(), PolicyError> {
        Ok(())
    }
}
