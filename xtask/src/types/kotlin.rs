//! The model as Kotlin. No class has a public constructor that lists its fields, so a new field breaks no caller.

use heck::{ToLowerCamelCase, ToShoutySnakeCase, ToUpperCamelCase};
use stelp::Value;

use super::model::{Choice, Field, Model, Presence, Record, Shape};

const HEAD: &str = "\
// Generated from the JSON Schemas by `cargo xtask generate`.

package stelp

import java.time.Instant
";

pub fn file(model: &Model) -> String {
    let types = model.records.iter().map(record).chain(model.choices.iter().map(choice));
    types.fold(HEAD.into(), |file, text| file + "\n" + &text)
}

fn record(Record { name, doc, sent, fields }: &Record) -> String {
    let mut members: Vec<String> = fields.iter().map(property).collect();
    if *sent {
        let (required, others): (Vec<_>, Vec<_>) =
            fields.iter().partition(|field| matches!(field.presence, Presence::Required));
        let parameters: Vec<_> = required.iter().map(|field| parameter(field)).collect();
        let entries: Vec<_> = required.iter().map(|field| entry(field)).collect();
        let (parameters, entries) = (parameters.join(", "), entries.join(", "));
        members.push(format!("    public constructor({parameters}) : this(mapOf({entries}))\n"));
        members.extend(others.iter().map(|field| {
            let (method, parameter, entry) = (field.name.to_upper_camel_case(), parameter(field), entry(field));
            format!("    public fun with{method}({parameter}): {name} = {name}(json + ({entry}))\n")
        }));
    }
    let (doc, members) = (comment("", doc), members.join("\n"));
    format!(
        "{doc}public class {name} internal constructor(json: Map<String, Any?>) : JsonRecord(json) {{\n{members}}}\n"
    )
}

fn property(Field { name, doc, shape, presence }: &Field) -> String {
    let found = format!("json[\"{name}\"]");
    let (mark, value) = match (presence, shape) {
        (_, Shape::Json) => ("", found),
        (Presence::Required, _) => ("", read(shape, &found)),
        (Presence::Optional, _) => ("?", format!("{found}?.let {{ {} }}", read(shape, "it"))),
        (Presence::Default(value), _) => ("", read(shape, &format!("{found} ?: {}", literal(value)))),
    };
    format!("{}    public val {}: {}{mark} = {value}\n", comment("    ", doc), name.to_lower_camel_case(), kind(shape))
}

fn parameter(field: &Field) -> String {
    format!("{}: {}", field.name.to_lower_camel_case(), kind(&field.shape))
}

fn entry(field: &Field) -> String {
    let conversion = match &field.shape {
        Shape::Time | Shape::Choice(_) => ".toString()",
        Shape::Int => ".toLong()",
        Shape::List(item) if matches!(**item, Shape::Choice(_)) => ".map { it.toString() }",
        Shape::List(_) => ".toList()",
        Shape::Map(_) => ".toMap()",
        Shape::Record(_) => ".json",
        Shape::Text | Shape::Flag | Shape::Long | Shape::Json => "",
    };
    format!("\"{}\" to {}{conversion}", field.name, field.name.to_lower_camel_case())
}

fn kind(shape: &Shape) -> String {
    match shape {
        Shape::Text => "String".into(),
        Shape::Flag => "Boolean".into(),
        Shape::Int => "Int".into(),
        Shape::Long => "Long".into(),
        Shape::Time => "Instant".into(),
        Shape::Json => "Any?".into(),
        Shape::List(item) => format!("List<{}>", kind(item)),
        Shape::Map(item) => format!("Map<String, {}>", kind(item)),
        Shape::Record(name) | Shape::Choice(name) => name.clone(),
    }
}

/// An expression that gives `value` its type, by the functions of `Json.kt`.
fn read(shape: &Shape, value: &str) -> String {
    match shape {
        Shape::Text => format!("asText({value})"),
        Shape::Flag => format!("asFlag({value})"),
        Shape::Int => format!("asInt({value})"),
        Shape::Long => format!("asLong({value})"),
        Shape::Time => format!("Instant.parse(asText({value}))"),
        Shape::Json => value.into(),
        Shape::List(item) => format!("asList({value}).map {{ {} }}", read(item, "it")),
        Shape::Map(item) if matches!(**item, Shape::Json) => format!("asMap({value})"),
        Shape::Map(item) => format!("asMap({value}).mapValues {{ {} }}", read(item, "it.value")),
        Shape::Record(name) => format!("{name}(asMap({value}))"),
        Shape::Choice(name) => format!("{name}.of(asText({value}))"),
    }
}

fn literal(default: &Value) -> String {
    match default {
        Value::Array(_) => "emptyList<Any?>()".into(),
        Value::Object(_) => "emptyMap<String, Any?>()".into(),
        Value::Number(number) => format!("{number}L"),
        other => other.to_string(),
    }
}

fn choice(Choice { name, doc, closed, cases }: &Choice) -> String {
    let constants: Vec<_> = cases.iter().map(|case| case.name.to_shouty_snake_case()).collect();
    let each = |indent: &str, line: &dyn Fn(&str, &str) -> String| -> String {
        let pairs = cases.iter().zip(&constants);
        pairs
            .map(|(case, constant)| format!("{}{indent}{}\n", comment(indent, &case.doc), line(constant, &case.name)))
            .collect()
    };
    if *closed {
        let (doc, entries) = (comment("", doc), each("    ", &|constant, id| format!("{constant}(\"{id}\"),")));
        return format!(
            "{doc}public enum class {name}(private val id: String) {{\n{entries}    ;\n\n    \
             override fun toString(): String = id\n\n    \
             internal companion object {{\n        \
             fun of(id: String): {name} = entries.first {{ it.id == id }}\n    }}\n}}\n"
        );
    }
    let doc = comment("", &format!("{doc} A later version may add to these."));
    let fields =
        each("        ", &|constant, id| format!("@JvmField public val {constant}: {name} = {name}(\"{id}\")"));
    let arms: String = cases
        .iter()
        .zip(&constants)
        .map(|(case, constant)| format!("            \"{}\" -> {constant}\n", case.name))
        .collect();
    format!(
        "{doc}public class {name} private constructor(id: String) : Choice(id) {{\n    \
         public companion object {{\n{fields}\n        \
         /** The one that is written [id] in JSON. */\n        \
         @JvmStatic public fun of(id: String): {name} = when (id) {{\n{arms}            \
         else -> {name}(id)\n        }}\n    }}\n}}\n"
    )
}

fn comment(indent: &str, doc: &str) -> String {
    // Kotlin's comments nest.
    let doc = doc.replace("/*", "/&#42;").replace("*/", "&#42;/");
    if doc.is_empty() { doc } else { format!("{indent}/** {doc} */\n") }
}
