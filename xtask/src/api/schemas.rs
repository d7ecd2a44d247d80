//! The JSON Schemas: a line for each type that a place may have, each value of an enumeration, and each set of required
//! keys. Descriptions are no promise, and a named type is listed once, however many schemas hold it.

use heck::ToUpperCamelCase;
use stelp::Value;

use super::Lines;

pub fn lines() -> Lines {
    let mut lines = Lines::new();
    for (name, schema) in stelp::schemas::all() {
        // A format that another one holds has the same name in both.
        describe(&name.to_upper_camel_case(), &schema, &mut lines);
        for (name, definition) in entries(&schema["$defs"]) {
            describe(name, definition, &mut lines);
        }
    }
    lines
}

fn describe(place: &str, schema: &Value, lines: &mut Lines) {
    // The alternatives of a tagged union are told apart by their tag.
    let tag = entries(&schema["properties"]).find_map(|(_, property)| property["const"].as_str());
    let place = tag.map_or_else(|| place.to_owned(), |tag| format!("{place}({tag})"));
    for (keyword, value) in entries(schema) {
        match keyword.as_str() {
            "$defs" | "$schema" | "title" | "description" => {}
            "properties" => {
                for (key, property) in entries(value) {
                    lines.insert(format!("{place} has {key}"));
                    describe(&format!("{place}.{key}"), property, lines);
                }
            }
            "items" | "additionalProperties" => describe(&format!("{place}[]"), value, lines),
            "anyOf" | "oneOf" => members(value).for_each(|alternative| describe(&place, alternative, lines)),
            "type" | "enum" | "const" | "$ref" => {
                let text = |member: &Value| member.to_string().replace("#/$defs/", "");
                let verb = if matches!(keyword.as_str(), "enum" | "const") { "may equal" } else { "may be" };
                lines.extend(members(value).map(|member| format!("{place} {verb} {}", text(member))));
            }
            _ => drop(lines.insert(format!("{place} {keyword} {value}"))),
        }
    }
    // Stated even if nothing is required, so that a first required key loses the line.
    if schema["properties"].is_object() && schema["required"].is_null() {
        lines.insert(format!("{place} required []"));
    }
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The items of an array, or any other value alone.
fn members(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter()
}

#[test]
fn only_a_compatible_change_keeps_every_line() {
    use stelp::json;
    let lines = |schema| {
        let mut lines = Lines::new();
        describe("T", &schema, &mut lines);
        lines
    };
    let promised = lines(json!({"properties": {"a": {"type": "string", "enum": ["x"]}}}));
    let keeps = |schema| lines(schema).is_superset(&promised);
    assert!(keeps(json!({"properties": {"a": {"type": ["string", "null"], "enum": ["x", "y"]}, "b": true}})));
    assert!(!keeps(json!({"properties": {"b": {"type": "string", "enum": ["x"]}}})));
    assert!(!keeps(json!({"properties": {"a": {"type": "integer", "enum": ["x"]}}})));
    assert!(!keeps(json!({"properties": {"a": {"type": "string", "enum": ["y"]}}})));
    assert!(!keeps(json!({"properties": {"a": {"type": "string", "enum": ["x"]}}, "required": ["a"]})));
}
