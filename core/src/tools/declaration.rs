//! The `[tools]` section: each tool as written, and as it is used after its schemas have been compiled.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use super::schema::Schema;
use super::{Guard, REDACTED};
use crate::policy::identifier_for;
use crate::{PolicyError, Preset};

const DEFAULT_TIMEOUT_MS: u64 = 30_000;
const DEFAULT_BACKOFF_MS: u64 = 100;

macro_rules! tool_file {
    ($($(#[$meta:meta])+ $name:ident: $type:ty,)+) => {
        /// A function of the host. A key that is left out is inherited.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, expecting = "a table that describes a tool")]
        pub struct ToolFile {
            $($(#[$meta])+ #[serde(skip_serializing_if = "Option::is_none")] pub $name: Option<$type>,)+
            /// Confines text arguments, by the parameter's name. Inherited guards stay in force.
            #[serde(skip_serializing)]
            pub guards: BTreeMap<String, Guard>,
            /// Names of fields, at any depth of arguments and results, that are kept out of reports and logs.
            #[serde(skip_serializing_if = "BTreeSet::is_empty")]
            pub secret: BTreeSet<String>,
        }

        impl ToolFile {
            fn over(&self, base: &Self) -> Self {
                Self {
                    $($name: self.$name.as_ref().or(base.$name.as_ref()).cloned(),)+
                    guards: self.guards.clone(),
                    secret: &base.secret | &self.secret,
                }
            }
        }
    };
}

tool_file! {
    /// What the tool does, for the model.
    description: String,
    /// A JSON Schema of the arguments, as one object. An argument that it does not list is refused unless it says otherwise.
    parameters: Value,
    /// A JSON Schema of the result.
    returns: Value,
    /// The order of positional arguments. By default `required`, and then the other properties as written.
    positional: Vec<String>,
    /// The name in programs. By default the tool's own, with `_` for whatever an identifier cannot hold.
    alias: String,
    /// How long one attempt may take. By default 30,000.
    timeout_ms: u64,
    /// Further attempts after an error that the host marks retryable. By default 0.
    retries: u32,
    /// Calling twice does no more than calling once. Only then is a time-out retried too.
    idempotent: bool,
    /// The wait before the first retry; it doubles each time, up to a minute. By default 100.
    backoff_ms: u64,
    /// Calls in one run, not counting retries.
    max_calls: u64,
    /// A call returns an awaitable, so that `asyncio.gather` has several out at once.
    #[serde(rename = "async")]
    is_async: bool,
    /// `false` removes a tool that was inherited, for good.
    enabled: bool,
}

/// A parameter that a tool's schema lists.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// The keyword in programs: `name`, or an alias if that is no identifier.
    pub identifier: String,
    pub required: bool,
}

/// A tool, ready for use.
#[derive(Clone, Debug, Serialize)]
pub struct Tool {
    /// The name in the policy, which the host sees.
    #[serde(skip)]
    pub name: String,
    /// The name in programs: `name`, or an alias if that is no identifier.
    #[serde(skip)]
    pub identifier: String,
    #[serde(skip)]
    pub is_async: bool,
    #[serde(flatten)]
    pub declared: ToolFile,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guards: Vec<(String, Guard)>,
    /// Those that may be positional come first, in their order.
    #[serde(skip)]
    pub parameters: Vec<Parameter>,
    /// How many of the parameters may be positional.
    #[serde(skip)]
    pub positional: usize,
    /// The schema may accept arguments beyond `parameters`.
    #[serde(skip)]
    pub is_open: bool,
    #[serde(skip)]
    pub(super) argument_schema: Option<Arc<Schema>>,
    #[serde(skip)]
    pub(super) result_schema: Option<Arc<Schema>>,
}

impl Tool {
    fn new(name: &str, declared: ToolFile, mut guards: Vec<(String, Guard)>) -> Result<Self, PolicyError> {
        let fault = |key, message: String| PolicyError::new(&["tools", name, key], format!("tool `{name}`: {message}"));
        let compile = |key, schema: Option<&Value>| {
            let compiled = schema.map(Schema::compile).transpose();
            compiled.map(|schema| schema.map(Arc::new)).map_err(|why| fault(key, format!("`{key}` is unusable: {why}")))
        };
        let identifier = declared.alias.clone().unwrap_or_else(|| identifier_for(name));
        if identifier != identifier_for(&identifier) {
            return Err(fault("alias", format!("`{identifier}` is not an identifier")));
        }
        let mut schema = declared.parameters.clone();
        let is_open = match &mut schema {
            None => false,
            Some(Value::Object(schema)) if schema.get("type").is_none_or(|kind| kind == "object") => close(schema),
            Some(_) => return Err(fault("parameters", "`parameters` must be a schema of type `object`".into())),
        };
        let argument_schema = compile("parameters", schema.as_ref())?;
        let parameters = parameters(&declared);
        guards.extend(declared.guards.clone());
        if let Some(why) = guards.iter().find_map(|(_, guard)| guard.fault()) {
            return Err(fault("guards", why));
        }
        if let Some(schema) = &schema {
            let listed = listed_names(schema);
            // An open schema may name a parameter anywhere, but a guard on one that it never names is a typo.
            let is_elsewhere = |name: &str| listed.is_empty() || schema.to_string().contains(&format!("\"{name}\""));
            let positional = declared.positional.iter().flatten().filter(|_| !is_open).map(|name| ("positional", name));
            let mut used = positional.chain(guards.iter().map(|(name, _)| ("guards", name)));
            let is_known = |name: &str| listed.contains(&name) || is_open && is_elsewhere(name);
            if let Some((key, unknown)) = used.find(|(_, name)| !is_known(name)) {
                return Err(fault(key, format!("`{unknown}` is not a parameter")).suggesting(unknown, &listed));
            }
        }
        Ok(Self {
            name: name.into(),
            identifier,
            is_async: declared.is_async == Some(true),
            guards,
            positional: declared.positional.as_ref().map_or(usize::MAX, Vec::len).min(parameters.len()),
            parameters,
            is_open,
            argument_schema,
            result_schema: compile("returns", declared.returns.as_ref())?,
            declared: ToolFile { guards: BTreeMap::new(), ..declared },
        })
    }

    pub fn timeout_ms(&self) -> u64 {
        self.declared.timeout_ms.unwrap_or(DEFAULT_TIMEOUT_MS)
    }

    pub fn is_idempotent(&self) -> bool {
        self.declared.idempotent == Some(true)
    }

    pub(super) fn retries(&self) -> u32 {
        self.declared.retries.unwrap_or(0)
    }

    /// The wait before an attempt, counted from 1.
    pub(super) fn delay_ms(&self, attempt: u32) -> u64 {
        const LONGEST_MS: u64 = 60_000;
        let first = self.declared.backoff_ms.unwrap_or(DEFAULT_BACKOFF_MS);
        let doubled = |retry| first.saturating_mul(2u64.saturating_pow(retry)).min(LONGEST_MS.max(first));
        attempt.checked_sub(2).map_or(0, doubled)
    }

    /// Replaces the value of every secret field among `fields`, at any depth, and hands each to `removed`.
    pub fn redact_fields(&self, fields: &mut Map<String, Value>, removed: &mut dyn FnMut(Value)) {
        for (key, field) in fields {
            if self.declared.secret.contains(key) {
                removed(std::mem::replace(field, REDACTED.into()));
            } else {
                self.redact(field, removed);
            }
        }
    }

    /// The same for any value.
    pub fn redact(&self, value: &mut Value, removed: &mut dyn FnMut(Value)) {
        match value {
            _ if self.declared.secret.is_empty() => {}
            Value::Array(items) => items.iter_mut().for_each(|item| self.redact(item, removed)),
            Value::Object(fields) => self.redact_fields(fields, removed),
            _ => {}
        }
    }

    /// An overlay's keys, lowered so that none of them allows more than this tool does.
    fn tightened(&self, overlay: &ToolFile) -> Result<ToolFile, PolicyError> {
        let mut rest = overlay.clone();
        let tight = ToolFile {
            timeout_ms: rest.timeout_ms.take().map(|ms| ms.min(self.timeout_ms())),
            retries: rest.retries.take().map(|retries| retries.min(self.retries())),
            max_calls: rest.max_calls.take().map(|calls| calls.min(self.declared.max_calls.unwrap_or(u64::MAX))),
            enabled: rest.enabled.take(),
            guards: std::mem::take(&mut rest.guards),
            ..ToolFile::default()
        };
        if rest.over(&self.declared) == self.declared {
            return Ok(tight);
        }
        Err(PolicyError::new(&["tools", &self.name], format!("an overlay cannot redefine the tool `{}`", self.name))
            .with_help("it may set `timeout_ms`, `retries`, `max_calls`, `guards` and `enabled`"))
    }
}

/// Makes a schema refuse what it does not list, unless it says otherwise. Returns whether arguments beyond its own
/// `properties` may still be valid.
fn close(schema: &mut Map<String, Value>) -> bool {
    const ELSEWHERE: [&str; 7] = ["patternProperties", "allOf", "anyOf", "oneOf", "$ref", "if", "dependentSchemas"];
    let lists_elsewhere = ELSEWHERE.iter().any(|&key| schema.contains_key(key));
    match schema.get("additionalProperties").or(schema.get("unevaluatedProperties")) {
        Some(others) => lists_elsewhere || others != false,
        None if lists_elsewhere => {
            // Older drafts would ignore the keyword.
            schema.shift_remove("$schema");
            schema.insert("unevaluatedProperties".into(), false.into());
            true
        }
        None => false,
    }
}

fn required_names(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn listed_names(schema: &Value) -> Vec<&str> {
    let properties = schema["properties"].as_object().into_iter().flat_map(Map::keys).map(String::as_str);
    required_names(schema).chain(properties).collect()
}

fn parameters(declared: &ToolFile) -> Vec<Parameter> {
    let schema = declared.parameters.as_ref().unwrap_or(&Value::Null);
    let mut parameters: Vec<Parameter> = Vec::new();
    for name in declared.positional.iter().flatten().map(String::as_str).chain(listed_names(schema)) {
        if parameters.iter().all(|parameter| parameter.name != name) {
            let required = required_names(schema).any(|required| required == name);
            parameters.push(Parameter { name: name.into(), identifier: identifier_for(name), required });
        }
    }
    parameters
}

/// The tools of a policy.
#[derive(Clone, Debug, Default)]
pub struct Tools {
    by_identifier: BTreeMap<String, Arc<Tool>>,
    removed: Vec<String>,
}

impl Serialize for Tools {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|tool| (&tool.name, tool)))
    }
}

impl Tools {
    /// The tool that programs know by this name.
    pub fn get(&self, identifier: &str) -> Option<&Tool> {
        self.shared(identifier).map(Arc::as_ref)
    }

    /// The tool that the host knows by this name.
    pub fn named(&self, name: &str) -> Option<&Tool> {
        self.get(name).filter(|tool| tool.name == name).or_else(|| self.iter().find(|tool| tool.name == name))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tool> {
        self.by_identifier.values().map(Arc::as_ref)
    }

    /// Whether any tool has a parameter that is guarded as code.
    pub fn take_code(&self) -> bool {
        self.iter().flat_map(|tool| &tool.guards).any(|(_, guard)| matches!(guard, Guard::Language(_)))
    }

    /// Fills in what the policy leaves unsaid about a tool that it names, from what the tool says of itself.
    pub fn complete(&mut self, name: &str, offered: &ToolFile) -> Result<(), PolicyError> {
        let Some(tool) = self.named(name) else { return Ok(()) };
        self.put(name, &tool.declared.over(offered))
    }

    pub(super) fn shared(&self, identifier: &str) -> Option<&Arc<Tool>> {
        self.by_identifier.get(identifier)
    }

    pub(crate) fn extend(&mut self, files: &BTreeMap<String, ToolFile>) -> Result<(), PolicyError> {
        // Removing a tool by a wrong name would leave it callable.
        let inherited: Vec<&str> = self.iter().map(|tool| tool.name.as_str()).collect();
        let removal = ToolFile { enabled: Some(false), ..ToolFile::default() };
        let is_unknown = |name: &String| !inherited.contains(&name.as_str()) && !self.removed.contains(name);
        if let Some((name, _)) = files.iter().find(|(name, file)| **file == removal && is_unknown(name))
            && !inherited.is_empty()
        {
            let message = format!("there is no tool `{name}` to remove");
            return Err(PolicyError::new(&["tools", name], message).suggesting(name, &inherited));
        }
        files.iter().try_for_each(|(name, file)| self.put(name, file))
    }

    pub(crate) fn narrow(
        &mut self,
        files: &BTreeMap<String, ToolFile>,
        preset: Option<Preset>,
    ) -> Result<(), PolicyError> {
        for (name, overlay) in files {
            match self.named(name) {
                Some(tool) => self.put(name, &tool.tightened(overlay)?)?,
                None if self.removed.contains(name) => {}
                None => {
                    let known: Vec<&str> = self.iter().map(|tool| tool.name.as_str()).collect();
                    let message = format!("an overlay cannot add the tool `{name}`");
                    return Err(PolicyError::new(&["tools", name], message).suggesting(name, &known));
                }
            }
        }
        if preset == Some(Preset::None) {
            self.by_identifier.retain(|_, tool| files.contains_key(&tool.name));
        }
        Ok(())
    }

    fn put(&mut self, name: &str, file: &ToolFile) -> Result<(), PolicyError> {
        let identifier = self.named(name).map(|tool| tool.identifier.clone());
        let inherited = identifier.and_then(|identifier| self.by_identifier.remove(&identifier));
        if file.enabled == Some(false) {
            self.removed.push(name.into());
        }
        if self.removed.iter().any(|removed| removed == name) {
            return Ok(());
        }
        let tool = match inherited {
            Some(base) => Tool::new(name, file.over(&base.declared), base.guards.clone())?,
            None => Tool::new(name, file.clone(), Vec::new())?,
        };
        match self.by_identifier.insert(tool.identifier.clone(), Arc::new(tool)) {
            None => Ok(()),
            Some(other) => {
                let message =
                    format!("the tools `{}` and `{name}` are both `{}` in a program", other.name, other.identifier);
                Err(PolicyError::new(&["tools", name], message).with_help("give one of them an `alias`"))
            }
        }
    }
}
