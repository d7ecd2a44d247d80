//! What crosses the edge as JSON, in terms that any language has: records, and choices among names.
//!
//! It is read from the same JSON Schemas as are in `schemas`. A schema that it cannot express is an error.

use anyhow::{Context, Result, bail};
use schemars::SchemaGenerator;
use stelp::serde_json::Map;
use stelp::{Value, repair, verify};

/// The choices that will never grow. A binding must accept a name that it does not know in any other.
const CLOSED: &[&str] = &["Status", "Verdict"];

/// A probe plan and its parts stay plain JSON: hosts read plans from files, and pass on those that they get.
const UNTYPED: &[&str] = &["Plan", "Observation", "Reply"];

pub struct Model {
    pub records: Vec<Record>,
    pub choices: Vec<Choice>,
}

/// A JSON object. One that is received may have more fields than these.
pub struct Record {
    pub name: String,
    pub doc: String,
    /// The host makes it; otherwise the host receives it.
    pub sent: bool,
    pub fields: Vec<Field>,
}

pub struct Field {
    /// The key, in snake case.
    pub name: String,
    pub doc: String,
    pub shape: Shape,
    pub presence: Presence,
}

pub enum Presence {
    Required,
    /// It may be left out or null, and then there is none.
    Optional,
    /// If it is left out, it has this value. Lists, maps and records default to empty ones.
    Default(Value),
}

pub enum Shape {
    Text,
    Flag,
    /// Unsigned, of 32 bits.
    Int,
    /// Unsigned, of 64 bits.
    Long,
    /// An instant, as RFC 3339 text.
    Time,
    /// Any JSON value, null included.
    Json,
    List(Box<Shape>),
    /// With texts as its keys.
    Map(Box<Shape>),
    Record(String),
    Choice(String),
}

/// A text that is one of several names.
pub struct Choice {
    pub name: String,
    pub doc: String,
    pub closed: bool,
    pub cases: Vec<Case>,
}

pub struct Case {
    /// As it is written in JSON.
    pub name: String,
    pub doc: String,
}

impl Model {
    pub fn read() -> Result<Self> {
        let mut generator = SchemaGenerator::default();
        let sent = [
            generator.subschema_for::<stelp::Request>(),
            generator.subschema_for::<stelp::Overrides>(),
            generator.subschema_for::<stelp::ToolSpec>(),
            generator.subschema_for::<repair::Options>(),
            generator.subschema_for::<verify::Options>(),
        ];
        let sent: Vec<&str> = sent.iter().filter_map(|schema| referent(schema.as_value())).collect();
        generator.subschema_for::<stelp::Report>();
        generator.subschema_for::<stelp::Attempt>();
        generator.subschema_for::<repair::Repair>();
        generator.subschema_for::<repair::Message>();
        generator.subschema_for::<verify::Verification>();

        let (definitions, mut model) = (generator.definitions(), Self { records: Vec::new(), choices: Vec::new() });
        for (key, schema) in definitions {
            let (name, doc) = (key.clone(), doc(schema));
            match named_shape(key, schema) {
                Shape::Record(_) => {
                    let fields = fields(schema, definitions).with_context(|| format!("in `{key}`"))?;
                    model.records.push(Record { name, doc, sent: sent.contains(&key.as_str()), fields });
                }
                Shape::Choice(_) => {
                    let cases = cases(schema).with_context(|| format!("`{key}` is neither a record nor a choice"))?;
                    model.choices.push(Choice { name, doc, closed: CLOSED.contains(&key.as_str()), cases });
                }
                _ => {}
            }
        }
        Ok(model)
    }
}

fn fields(record: &Value, definitions: &Map<String, Value>) -> Result<Vec<Field>> {
    let field = |(name, schema): (&String, &Value)| {
        let (shape, nullable) = shape(schema, definitions).with_context(|| format!("in `{name}`"))?;
        let required = items(&record["required"]).iter().any(|required| required == name);
        let presence = match (&shape, schema.get("default")) {
            _ if nullable => Presence::Optional,
            _ if required => Presence::Required,
            (Shape::Json, _) => Presence::Optional,
            (Shape::List(_), _) => Presence::Default(Value::Array(Vec::new())),
            (Shape::Map(_) | Shape::Record(_), _) => Presence::Default(Value::Object(Map::new())),
            (_, Some(default)) => Presence::Default(default.clone()),
            // The schema omits a default that is not written out.
            (Shape::Text, None) => Presence::Default("".into()),
            (Shape::Flag, None) => Presence::Default(false.into()),
            _ => bail!("`{name}` is neither required nor nullable, and has no default"),
        };
        Ok(Field { name: name.clone(), doc: doc(schema), shape, presence })
    };
    record["properties"].as_object().into_iter().flatten().map(field).collect()
}

/// The shape, and whether null may stand in its place.
fn shape(schema: &Value, definitions: &Map<String, Value>) -> Result<(Shape, bool)> {
    if let Some(key) = referent(schema) {
        return Ok((named_shape(key, &definitions[key]), false));
    }
    let inner = |schema| shape(schema, definitions).map(|(shape, _)| shape);
    let (kind, nullable) = match (items(&schema["anyOf"]), items(&schema["type"])) {
        ([some, none], _) if none["type"] == "null" => return Ok((inner(some)?, true)),
        ([], [kind, none]) if none == "null" => (kind, true),
        ([], []) if schema.get("oneOf").is_none() => (&schema["type"], false),
        _ => bail!("no binding has a type for {schema}"),
    };
    let shape = match (kind.as_str(), schema["format"].as_str()) {
        (None, _) => Shape::Json,
        (Some("string"), _) => Shape::Text,
        (Some("boolean"), _) => Shape::Flag,
        (Some("integer"), Some("uint32")) => Shape::Int,
        (Some("integer"), Some("uint64")) => Shape::Long,
        (Some("array"), _) => Shape::List(Box::new(inner(&schema["items"])?)),
        (Some("object"), _) if schema.get("properties").is_none() => {
            Shape::Map(Box::new(inner(&schema["additionalProperties"])?))
        }
        _ => bail!("no binding has a type for {schema}"),
    };
    Ok((shape, nullable))
}

fn named_shape(key: &str, schema: &Value) -> Shape {
    match key {
        "Timestamp" => Shape::Time,
        _ if UNTYPED.contains(&key) => Shape::Json,
        _ if schema.get("properties").is_some() => Shape::Record(key.into()),
        _ => Shape::Choice(key.into()),
    }
}

fn cases(schema: &Value) -> Option<Vec<Case>> {
    let case = |name: &Value, doc| Some(Case { name: name.as_str()?.into(), doc });
    match (schema.get("const"), schema.get("enum"), schema.get("oneOf")) {
        (Some(name), ..) => Some(vec![case(name, doc(schema))?]),
        (_, Some(names), _) => items(names).iter().map(|name| case(name, String::new())).collect(),
        (.., Some(parts)) => {
            Some(items(parts).iter().map(cases).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
        }
        _ => None,
    }
}

fn referent(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/$defs/")
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The first paragraph on one line, with Rust's links as plain code. It is empty if there is none.
fn doc(schema: &Value) -> String {
    let first = schema["description"].as_str().and_then(|text| text.split("\n\n").next()).unwrap_or_default();
    first.replace('\n', " ").replace("[`", "`").replace("`]", "`").replace("::", ".")
}
