//! The model as Swift. A choice that may grow is a struct, so that no `switch` over it is exhaustive.

use heck::ToLowerCamelCase;
use stelp::Value;

use super::model::{Choice, Field, Model, Presence, Record, Shape};

const HEAD: &str = "\
// Generated from the JSON Schemas by `cargo xtask generate`.

import Foundation
";

pub fn file(model: &Model) -> String {
    let types = model.records.iter().map(|record| if record.sent { sent(record) } else { received(record) });
    types.chain(model.choices.iter().map(choice)).fold(HEAD.into(), |file, text| file + "\n" + &text)
}

fn received(Record { name, doc, fields, .. }: &Record) -> String {
    let read = |field: &Field| {
        let (key, property) = (&field.name, identifier(&field.name));
        let value = match (&field.presence, &field.shape) {
            // A JSON null is a value, which an absent field is not.
            (Presence::Optional, Shape::Json) => format!("json[\"{key}\"]"),
            (Presence::Default(value), _) => format!("try .init(reading: json[\"{key}\"] ?? {})", literal(value)),
            _ => format!("try .init(reading: json[\"{key}\"] ?? .null)"),
        };
        format!("        {property} = {value}\n")
    };
    let (doc, properties, reads) = (comment("", doc), properties("let", fields), lines(fields, read));
    format!(
        "{doc}public struct {name}: Sendable, Hashable, Received {{\n{properties}    \
         /// As stelp wrote it, with any fields that this version has no property for.\n    \
         public let json: JSON\n\n    \
         init(reading json: JSON) throws {{\n        self.json = json\n{reads}    }}\n}}\n"
    )
}

fn sent(Record { name, doc, fields, .. }: &Record) -> String {
    let mut parameters: Vec<_> = fields.iter().collect();
    parameters.sort_by_key(|field| !matches!(field.presence, Presence::Required));
    let parameter = |field: &&Field| {
        let (name, kind) = (identifier(&field.name), field_kind(field));
        match (&field.presence, &field.shape) {
            (Presence::Required, _) => format!("        _ {name}: {kind}"),
            (Presence::Optional, _) => format!("        {name}: {kind} = nil"),
            (Presence::Default(Value::String(case)), Shape::Choice(_)) => {
                format!("        {name}: {kind} = .{}", identifier(case))
            }
            (Presence::Default(value), _) => format!("        {name}: {kind} = {}", literal(value)),
        }
    };
    let parameters = parameters.iter().map(parameter).collect::<Vec<_>>().join(",\n");
    let assignments = lines(fields, |field| format!("        self.{0} = {0}\n", identifier(&field.name)));
    let entries = lines(fields, |field| format!("            \"{}\": {}.sent,\n", field.name, identifier(&field.name)));
    let (doc, properties) = (comment("", doc), properties("var", fields));
    format!(
        "{doc}public struct {name}: Sendable, Hashable, Sent {{\n{properties}\n    \
         public init(\n{parameters}\n    ) {{\n{assignments}    }}\n\n    \
         var sent: JSON {{\n        [\n{entries}        ]\n    }}\n}}\n"
    )
}

fn properties(keyword: &str, fields: &[Field]) -> String {
    lines(fields, |field| {
        let (doc, name) = (comment("    ", &field.doc), identifier(&field.name));
        format!("{doc}    public {keyword} {name}: {}\n", field_kind(field))
    })
}

fn field_kind(field: &Field) -> String {
    kind(&field.shape) + if matches!(field.presence, Presence::Optional) { "?" } else { "" }
}

fn kind(shape: &Shape) -> String {
    match shape {
        Shape::Text => "String".into(),
        Shape::Flag => "Bool".into(),
        Shape::Int => "Int".into(),
        Shape::Long => "UInt64".into(),
        Shape::Time => "Date".into(),
        Shape::Json => "JSON".into(),
        Shape::List(item) => format!("[{}]", kind(item)),
        Shape::Map(item) if matches!(**item, Shape::Json) => "JSON.Object".into(),
        Shape::Map(item) => format!("[String: {}]", kind(item)),
        Shape::Record(name) | Shape::Choice(name) => name.clone(),
    }
}

fn literal(default: &Value) -> String {
    if default.is_object() { "[:]".into() } else { default.to_string() }
}

fn choice(Choice { name, doc, closed, cases }: &Choice) -> String {
    let members = lines(cases, |case| {
        let (doc, member, id) = (comment("    ", &case.doc), identifier(&case.name), &case.name);
        match closed {
            true => format!("{doc}    case {member} = \"{id}\"\n"),
            false => format!("{doc}    public static let {member} = {name}(rawValue: \"{id}\")\n"),
        }
    });
    if *closed {
        return format!(
            "{}public enum {name}: String, Sendable, CaseIterable, Received {{\n{members}}}\n",
            comment("", doc)
        );
    }
    let doc = comment("", &format!("{doc} A later version may add to these."));
    format!(
        "{doc}public struct {name}: RawRepresentable, Sendable, Hashable, CustomStringConvertible, Received, Sent {{\n\
         {members}\n    public let rawValue: String\n    \
         public var description: String {{ rawValue }}\n\n    \
         public init(rawValue: String) {{\n        self.rawValue = rawValue\n    }}\n}}\n"
    )
}

fn identifier(name: &str) -> String {
    name.to_lower_camel_case()
}

fn lines<T>(items: &[T], line: impl Fn(&T) -> String) -> String {
    items.iter().map(line).collect()
}

fn comment(indent: &str, doc: &str) -> String {
    if doc.is_empty() { String::new() } else { format!("{indent}/// {doc}\n") }
}
