//! A tool as the model sees it: a typed stub, for prompts and for the help of a refused call.

use serde_json::Value;

use super::{Parameter, Tool};
use crate::wording::inline;

/// How deep into a schema types are spelled out. It also ends a schema that refers to itself.
const TYPE_DEPTH: usize = 5;
/// Schemas visited for one type: references can make a short schema spell an exponentially long one.
const TYPE_PARTS: usize = 200;
const DESCRIPTION_BYTES: usize = 2_000;

impl Tool {
    /// `name(first: str, second: int = ...) -> list`.
    pub fn signature(&self) -> String {
        let root = self.declared.parameters.as_ref().unwrap_or(&Value::Null);
        let spell = |parameter: &Parameter| {
            let default = if parameter.required { "" } else { " = ..." };
            format!("{}: {}{default}", parameter.identifier, type_of(&root["properties"][&parameter.name], root))
        };
        let mut parts: Vec<String> = self.parameters.iter().map(spell).collect();
        if self.positional < parts.len() {
            parts.insert(self.positional, "*".into());
        }
        parts.extend(self.is_open.then(|| "**others".into()));
        let returns = self.declared.returns.as_ref().map(|schema| format!(" -> {}", type_of(schema, schema)));
        format!("{}({}){}", self.identifier, parts.join(", "), returns.unwrap_or_default())
    }

    /// The signature with a docstring. Descriptions may come from a server, so none can close the docstring.
    pub fn stub(&self) -> String {
        let root = self.declared.parameters.as_ref().unwrap_or(&Value::Null);
        let mut lines: Vec<String> =
            self.declared.description.iter().filter(|text| !text.trim().is_empty()).cloned().collect();
        for parameter in &self.parameters {
            let description = root["properties"][&parameter.name]["description"].as_str().map(str::to_owned);
            let guards = self.guards.iter().filter(|(name, _)| *name == parameter.name);
            let notes =
                description.into_iter().chain(guards.map(|(_, guard)| format!("Must be {}.", guard.expectation())));
            lines.extend(notes.map(|note| format!("{}: {note}", parameter.identifier)));
        }
        lines.extend(self.declared.max_calls.map(|most| format!("Calls allowed in one program: {most}.")));
        let tame = |line: &String| {
            let words: Vec<&str> = line.split_whitespace().collect();
            inline(&words.join(" "), DESCRIPTION_BYTES).replace('\\', "\\\\").replace('"', "\\\"").replace("```", "'''")
        };
        let body = match lines.iter().map(tame).collect::<Vec<_>>() {
            lines if lines.is_empty() => "...".into(),
            lines => format!("\"\"\"{}\"\"\"", lines.join("\n    ")),
        };
        format!("{}def {}:\n    {body}", if self.is_async { "async " } else { "" }, self.signature())
    }
}

fn type_of(schema: &Value, root: &Value) -> String {
    Speller { root, parts_left: TYPE_PARTS }.spell(schema, TYPE_DEPTH)
}

struct Speller<'s> {
    root: &'s Value,
    parts_left: usize,
}

impl Speller<'_> {
    fn spell(&mut self, schema: &Value, depth: usize) -> String {
        if depth == 0 || self.parts_left == 0 {
            return "Any".into();
        }
        self.parts_left -= 1;
        let constant = schema.get("const").map(std::slice::from_ref);
        if let Some(target) = schema["$ref"].as_str().and_then(|to| self.root.pointer(to.strip_prefix('#')?)) {
            self.spell(target, depth - 1)
        } else if let Some(values) = constant.or(schema["enum"].as_array().map(Vec::as_slice)) {
            format!("Literal[{}]", values.iter().map(literal).collect::<Vec<_>>().join(", "))
        } else if let Some(choices) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
            choices.iter().map(|choice| self.spell(choice, depth - 1)).collect::<Vec<_>>().join(" | ")
        } else {
            let kinds = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
            kinds.iter().map(|kind| self.spell_kind(kind, schema, depth - 1)).collect::<Vec<_>>().join(" | ")
        }
    }

    fn spell_kind(&mut self, kind: &Value, schema: &Value, depth: usize) -> String {
        match (kind.as_str(), schema["properties"].as_object()) {
            (Some("string"), _) => match &schema["format"] {
                format @ Value::String(_) => format!("Annotated[str, {format}]"),
                _ => "str".into(),
            },
            (Some("integer"), _) => "int".into(),
            (Some("number"), _) => "float".into(),
            (Some("boolean"), _) => "bool".into(),
            (Some("null"), _) => "None".into(),
            (Some("array"), _) => {
                schema.get("items").map_or("list".into(), |of| format!("list[{}]", self.spell(of, depth)))
            }
            (Some("object"), Some(fields)) if !fields.is_empty() => {
                let spell =
                    |(key, of): (&String, _)| format!("{}: {}", Value::from(key.as_str()), self.spell(of, depth));
                format!("{{{}}}", fields.iter().map(spell).collect::<Vec<_>>().join(", "))
            }
            (Some("object"), _) => match &schema["additionalProperties"] {
                of @ Value::Object(_) => format!("dict[str, {}]", self.spell(of, depth)),
                _ => "dict".into(),
            },
            _ => "Any".into(),
        }
    }
}

/// A JSON value as a program would write it.
pub(super) fn literal(value: &Value) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        other => other.to_string(),
    }
}
