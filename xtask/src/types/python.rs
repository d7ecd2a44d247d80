//! The model as Python. What the host receives is a frozen dataclass, and what it sends is a method's keywords.

use stelp::Value;

use super::model::{Choice, Field, Model, Presence, Record, Shape};

const HEAD: &str = r#""""Requests and reports. Generated from the JSON Schemas by `cargo xtask generate`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypedDict

# fmt: off
"#;

/// Python makes tools of functions.
const UNUSED: &[&str] = &["ToolSpec"];

/// Received as a plain dict, which is what the clients of chat APIs take.
const DICTS: &[&str] = &["Message"];

pub fn file(model: &Model) -> String {
    let choices: String = model.choices.iter().map(choice).collect();
    let records = model.records.iter().filter(|record| !UNUSED.contains(&record.name.as_str()));
    records.fold(format!("{HEAD}{choices}"), |file, each| file + "\n\n" + &record(each))
}

fn choice(Choice { name, doc, closed, cases }: &Choice) -> String {
    let cases: String = cases.iter().map(|case| format!("    \"{}\",\n", case.name)).collect();
    let growth = if *closed { "" } else { " More may be added." };
    format!("\n{name} = Literal[\n{cases}]\n{}", docstring("", format!("{doc}{growth}").trim()))
}

fn record(Record { name, doc, sent, fields }: &Record) -> String {
    let doc = if doc.is_empty() { String::new() } else { docstring("    ", doc) + "\n" };
    let declare = |field: &Field| {
        let none = matches!(field.presence, Presence::Optional) && !matches!(field.shape, Shape::Json);
        let (kind, none) = (kind(&field.shape, *sent), if none { " | None" } else { "" });
        format!("    {}: {kind}{none}\n{}", field.name, docstring("    ", &field.doc))
    };
    if *sent {
        // What is required is a method's own parameter.
        let optional = fields.iter().filter(|field| !matches!(field.presence, Presence::Required));
        return format!("class {name}(TypedDict, total=False):\n{doc}{}", optional.map(declare).collect::<String>());
    }
    let members: String = fields.iter().map(declare).collect();
    if DICTS.contains(&name.as_str()) {
        return format!("class {name}(TypedDict):\n{doc}{members}");
    }
    let arguments: String = fields.iter().map(argument).collect();
    format!(
        "@dataclass(frozen=True, kw_only=True)\nclass {name}:\n{doc}{members}\n    @staticmethod\n    \
        def _read(json: dict[str, Any]) -> {name}:\n        record = object.__new__({name})\n        \
        vars(record).update(\n{arguments}        )\n        return record\n"
    )
}

/// A field's value, for the instance's dict: a frozen dataclass's own `__init__` makes a call for each field.
fn argument(Field { name, shape, presence, .. }: &Field) -> String {
    let value = match presence {
        Presence::Required => read(shape, &format!("json[\"{name}\"]")),
        Presence::Default(default) => read(shape, &format!("json.get(\"{name}\", {})", literal(default))),
        Presence::Optional => match read(shape, "found") {
            plain if plain == "found" => format!("json.get(\"{name}\")"),
            typed => format!("None if (found := json.get(\"{name}\")) is None else {typed}"),
        },
    };
    format!("            {name}={value},\n")
}

fn kind(shape: &Shape, sent: bool) -> String {
    match shape {
        Shape::Text => "str".into(),
        Shape::Flag => "bool".into(),
        Shape::Int | Shape::Long => "int".into(),
        Shape::Time if sent => "datetime | str | float".into(),
        Shape::Time => "str".into(),
        Shape::Json => "Any".into(),
        Shape::List(item) => format!("list[{}]", kind(item, sent)),
        Shape::Map(item) => format!("{}[str, {}]", if sent { "Mapping" } else { "dict" }, kind(item, sent)),
        Shape::Record(name) | Shape::Choice(name) => name.clone(),
    }
}

/// An expression that makes the records in `value`. All else is as `json` reads it.
fn read(shape: &Shape, value: &str) -> String {
    match shape {
        Shape::Record(name) => format!("{name}._read({value})"),
        Shape::List(item) if read(item, "each") != "each" => format!("[{} for each in {value}]", read(item, "each")),
        Shape::Map(item) if read(item, "each") != "each" => {
            format!("{{key: {} for key, each in {value}.items()}}", read(item, "each"))
        }
        _ => value.into(),
    }
}

fn literal(default: &Value) -> String {
    match default {
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        other => other.to_string(),
    }
}

fn docstring(indent: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{indent}\"\"{}\"\"\n", Value::from(text)) }
}
