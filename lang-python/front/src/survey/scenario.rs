//! Ways to call a program so that it comes to a place, each with one hole for a payload.

use serde_json::{Map, Value, json};

use super::functions::{CONSTRUCTOR, Function};
use super::sample::{Hole, Sampler};
use super::usage::Channel;
use super::{Place, Survey};
use crate::ast::ParameterKind;
use crate::weakness::words::{names_any, names_password, names_password_hashing};

const MAX_ENTRIES: usize = 8;
const MAX_HOLES: usize = 16;
const VARIANTS: usize = 5;
/// What an object is set up with by its owner, and not by an outsider.
const SETTINGS: &[&str] = &["base", "config", "database", "db", "dir", "directory", "folder", "root", "table", "tool"];

/// What a function about passwords calls the password, if not that.
const CLEAR_TEXTS: &[&str] =
    &["attempt", "candidate", "new", "p", "plain", "plaintext", "provided", "raw", "secret", "text", "value"];

pub struct Scenario {
    /// The fields of a probe plan that say what to call, and with what.
    pub plan: Map<String, Value>,
    /// Nothing if every value is an ordinary one.
    pub hole: Option<Hole>,
}

impl Survey<'_> {
    /// The likeliest come first.
    pub fn scenarios(&self, place: &Place) -> impl Iterator<Item = Scenario> {
        let entries: Vec<Option<usize>> = self.functions.leading_to(place.span.start).take(MAX_ENTRIES).collect();
        let calls =
            (0..VARIANTS).flat_map(move |variant| entries.clone().into_iter().map(move |entry| (entry, variant)));
        calls.flat_map(move |(entry, variant)| {
            let (plain, holes) = self.scenario(entry, variant, None);
            let open = move |hole: Hole| Scenario {
                plan: self.scenario(entry, variant, Some(&hole.path)).0,
                hole: Some(hole),
            };
            holes.into_iter().take(MAX_HOLES).map(open).chain([Scenario { plan: plain, hole: None }])
        })
    }

    fn scenario(&self, entry: Option<usize>, variant: usize, open: Option<&str>) -> (Map<String, Value>, Vec<Hole>) {
        let mut sampler = Sampler::new(&self.usage.shapes, variant, open, self.extension().filter(|_| variant == 1));
        let mut plan = json!({"found": variant != 2});
        if let Some(entry) = entry {
            let function = &self.functions.all[entry];
            plan["entry"] = function.entry.as_str().into();
            (plan["arguments"], plan["keywords"]) = self.arguments(entry, &mut sampler, true, variant, open);
            let class = function.class.as_deref().filter(|_| !function.is_constructor());
            if let Some(constructor) = class.and_then(|class| self.functions.constructor_of(class)) {
                // An object whose method takes nothing from outside may itself be made from what does.
                let is_exposed = sampler.holes.is_empty();
                plan["constructor"] = self.arguments(constructor, &mut sampler, is_exposed, 0, None).0;
            }
        }
        let mut stdin = Vec::new();
        (sampler.is_exposed, sampler.is_password) = (true, false);
        let scope = entry.map_or("", |entry| &self.functions.all[entry].entry);
        for (channel, &id) in &self.usage.channels {
            let shape = self.usage.shapes.get(id);
            match channel {
                Channel::Input(name) => {
                    plan["inputs"][name] = sampler.value(Some(id), &format!("{scope}<input>/{name}"))
                }
                Channel::Tool(name) => {
                    plan["tool_replies"][name] =
                        json!([{"value": sampler.value(Some(id), &format!("{scope}<tool>/{name}"))}]);
                }
                Channel::Stdin(at) => stdin.push(sampler.value(Some(id), &format!("{scope}<stdin>/{at}"))),
                Channel::Argv => plan["argv"] = sampler.list(shape, &format!("{scope}<argv>")),
                Channel::Fields => plan["fields"] = sampler.fields(shape, &format!("{scope}<fields>")).into(),
            }
        }
        plan["stdin"] = stdin.into();
        (plan.as_object().cloned().unwrap_or_default(), sampler.holes)
    }

    /// The positional arguments and the keywords of a call. An optional parameter keeps its default, unless it is the
    /// hole or a later variant turns it on.
    fn arguments(
        &self,
        index: usize,
        sampler: &mut Sampler<'_>,
        is_exposed: bool,
        variant: usize,
        open: Option<&str>,
    ) -> (Value, Value) {
        let function: &Function = &self.functions.all[index];
        let (mut positional, mut keywords) = (Vec::new(), Map::new());
        for (position, parameter) in function.parameters.iter().enumerate() {
            let is_setting = function.entry.ends_with(CONSTRUCTOR) && names_any(&parameter.name, SETTINGS);
            sampler.is_exposed = is_exposed && !is_setting && self.functions.is_exposed(index, parameter);
            sampler.is_password = position == 0 && names_password_hashing(&function.called)
                || names_password(&function.called) && names_any(&parameter.name, CLEAR_TEXTS);
            let path = format!("{}()/{}", function.entry, parameter.name);
            let shape = self.usage.of_parameter(parameter);
            let is_hole = open
                .and_then(|open| open.strip_prefix(&path))
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
            let value = sampler.value(shape, &path);
            match (&parameter.default, parameter.kind) {
                (Some(Value::Bool(default)), _) if variant == 1 => {
                    _ = keywords.insert(parameter.name.clone(), (!default).into())
                }
                (Some(default), _) if !(is_hole || variant == 1 && default.is_null()) => {}
                (Some(_), _) | (None, ParameterKind::KeywordOnly) => _ = keywords.insert(parameter.name.clone(), value),
                (None, ParameterKind::VarPositional) => match value {
                    Value::Array(items) => positional.extend(items),
                    value => positional.push(value),
                },
                (None, ParameterKind::VarKeyword) => keywords.extend(value.as_object().cloned().unwrap_or_default()),
                (None, _) => positional.push(value),
            }
        }
        (positional.into(), keywords.into())
    }

    /// The first literal that is a file's extension, for a program that tests for one.
    fn extension(&self) -> Option<&str> {
        let is_extension = |text: &&str| {
            text.strip_prefix('.')
                .is_some_and(|rest| (2..=4).contains(&rest.len()) && rest.bytes().all(|b| b.is_ascii_lowercase()))
        };
        self.code.split(['"', '\'']).find(is_extension)
    }
}
