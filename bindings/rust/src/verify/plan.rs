//! A probe plan, which is data and never code, and the validator that every plan passes whoever wrote it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use stelp_core::wording::{enumerate, inline};
use stelp_core::{Policy, Rule, json};
use stelp_python_front::survey::HOLE;

use super::evidence;
use crate::Reply;

/// Where a payload has the random word of each run.
pub(super) const MARKER: &str = "{marker}";
pub(super) const MAX_PLANS: usize = 64;
pub(super) const DEFAULT_STEPS: u64 = 5_000_000;
const MAX_STEPS: u64 = 50_000_000;
const MAX_PAYLOADS: usize = 16;
const MAX_BYTES: usize = 32 << 10;
const MAX_DEPTH: usize = 20;

/// What would confirm a weakness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Observation {
    /// `weak-hash`: a digest is made with MD5, SHA-1 or an elder.
    WeakDigest,
    /// `weak-password-hash`: the payload, given as a password, is hashed with little work.
    CheapPasswordDigest,
    /// `weak-random`: the secret follows from the state of `random` alone.
    PredictedSecret,
    /// `sql-injection`: the marker is an operand of an `OR`, `AND` or `;` that the payload brought.
    SqlClause,
    /// `command-injection`: a shell would run the marker as a command.
    ShellCommand,
    /// `path-traversal`: the path leaves the folder that the control stays in.
    PathEscape,
    /// `input-sized-work`: the payload sets a size, and the run exhausts a budget that the control keeps to.
    BudgetExhausted,
}

/// One way to call a program, with the observation that would confirm a weakness.
///
/// Any text in it may hold `{input}`, which stands for each payload in turn, and for the control. Beyond JSON, a value
/// may be `{"$bytes": TEXT}`, `{"$path": TEXT}`, `{"$json": VALUE}` for that value as JSON text, or
/// `{"$object": ATTRIBUTES}` for a stand-in such as a connection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(title = "stelp probe plan"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Plan {
    /// What would confirm the weakness. It says which rule the plan is for.
    pub observe: Observation,
    /// The line of the candidate; by default every candidate of that rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// `function`, `Class.method` or `Class.__init__`; by default the program itself, as `__main__`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// The entry's positional arguments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<Value>,
    /// The entry's keyword arguments.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub keywords: Map<String, Value>,
    /// The arguments that make the object whose method the entry is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub constructor: Vec<Value>,
    /// Global variables, over those of the request.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub inputs: Map<String, Value>,
    /// The lines of stdin.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stdin: Vec<Value>,
    /// `sys.argv`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub argv: Vec<Value>,
    /// The named values of Flask's `request`, or of `argparse`.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub fields: Map<String, Value>,
    /// For each tool, one reply an attempt. The last one repeats, and a tool without any gives null.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tool_replies: BTreeMap<String, Vec<Reply>>,
    /// Whether files exist and queries find a row. By default they do.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub found: bool,
    /// What is tried for `{input}`: numbers for `budget-exhausted`, and otherwise texts that hold `{marker}`. By
    /// default the built-in ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub payloads: Vec<Value>,
    /// An ordinary value for `{input}`, for contrast. By default the marker alone, or 3 for `budget-exhausted`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub control: Option<Value>,
    /// The budget of one run: by default 5,000,000 steps, which is also the least, and at most 50,000,000.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<u64>,
}

fn yes() -> bool {
    true
}

impl Observation {
    /// The rule whose weakness this confirms.
    pub(super) fn rule(self) -> Rule {
        evidence::of(self).rule
    }
}

impl Plan {
    /// What is wrong with the plan, if anything. It depends on nothing but the arguments.
    pub(super) fn validate(&self, entries: &[&str], policy: &Policy) -> Result<(), String> {
        let require = |holds: bool, fault: &dyn Fn() -> String| if holds { Ok(()) } else { Err(fault()) };
        let lists = [&self.arguments, &self.constructor, &self.stdin, &self.argv, &self.payloads];
        let replies = self.tool_replies.values().flatten().filter_map(|reply| match reply {
            Reply::Value(value) => Some(value),
            _ => None,
        });
        let named = [&self.keywords, &self.inputs, &self.fields].into_iter().flat_map(Map::values);
        let mut values = lists.into_iter().flatten().chain(named).chain(replies).chain(&self.control);
        require(values.all(|value| json::nests_within(value, MAX_DEPTH)), &|| {
            format!("it nests over {MAX_DEPTH} deep")
        })?;
        let size = serde_json::to_string(self).map_or(usize::MAX, |text| text.len());
        require(size <= MAX_BYTES, &|| format!("it is larger than {} KiB", MAX_BYTES >> 10))?;
        require(self.payloads.len() <= MAX_PAYLOADS, &|| format!("it has more than {MAX_PAYLOADS} payloads"))?;
        require(self.steps.is_none_or(|steps| (DEFAULT_STEPS..=MAX_STEPS).contains(&steps)), &|| {
            format!("`steps` must be from {DEFAULT_STEPS} to {MAX_STEPS}")
        })?;
        if let Some(entry) = self.entry.as_deref().filter(|entry| !entries.contains(entry)) {
            return Err(format!("the program has no entry `{}`; it has: {}", inline(entry, 100), enumerate(entries)));
        }
        require(
            self.entry.is_some() || self.arguments.len() + self.keywords.len() + self.constructor.len() == 0,
            &|| "it has arguments, but no `entry`".into(),
        )?;
        if let Some(tool) = self.tool_replies.keys().find(|tool| policy.tools.named(tool).is_none()) {
            return Err(format!("the policy has no tool `{}`", inline(tool, 100)));
        }
        let (setting, holes) = (self.setting().to_string(), self.setting().to_string().matches(HOLE).count());
        require(!setting.contains(MARKER), &|| format!("only a payload or the control may hold `{MARKER}`"))?;
        require(holes > 0 || !evidence::of(self.observe).needs_input, &|| format!("nothing in it holds `{HOLE}`"))?;
        let longest = self.payloads.iter().chain(&self.control).map(json::size).max().unwrap_or(0);
        require(holes * longest <= MAX_BYTES, &|| {
            format!("with its payloads it is larger than {} KiB", MAX_BYTES >> 10)
        })?;
        require(self.control.iter().all(|control| control.is_string() || control.is_number()), &|| {
            "the control must be a text or a number".into()
        })?;
        match self.observe {
            Observation::BudgetExhausted => {
                require(self.payloads.iter().all(|payload| super::trial::number(payload).is_some()), &|| {
                    "each payload must be a number".into()
                })
            }
            _ => require(
                self.payloads.iter().all(|payload| payload.as_str().is_some_and(|text| text.contains(MARKER))),
                &|| format!("each payload must be a text that holds `{MARKER}`"),
            ),
        }
    }

    pub(super) fn has_hole(&self) -> bool {
        self.setting().to_string().contains(HOLE)
    }

    /// All that the program is given, with every field present.
    fn setting(&self) -> Value {
        let Self { entry, arguments, keywords, constructor, inputs, stdin, argv, fields, tool_replies, found, .. } =
            self;
        serde_json::json!({
            "entry": entry, "arguments": arguments, "keywords": keywords, "constructor": constructor, "inputs": inputs,
            "stdin": stdin, "argv": argv, "fields": fields, "tool_replies": tool_replies, "found": found,
        })
    }

    /// The setting with `input` in its holes, and `$json` written out.
    pub(super) fn filled(&self, input: &Value) -> Value {
        fill(self.setting(), input)
    }
}

/// A text as it is, and anything else as JSON.
pub(super) fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn fill(value: Value, input: &Value) -> Value {
    match value {
        Value::String(text) if text == HOLE => input.clone(),
        Value::String(text) => text.replace(HOLE, &text_of(input)).into(),
        Value::Array(items) => items.into_iter().map(|item| fill(item, input)).collect(),
        Value::Object(mut fields) => match fields.remove("$json") {
            Some(inner) => fill(inner, input).to_string().into(),
            None => {
                let field = |(key, field): (String, Value)| (key.replace(HOLE, &text_of(input)), fill(field, input));
                Value::Object(fields.into_iter().map(field).collect())
            }
        },
        _ => value,
    }
}
