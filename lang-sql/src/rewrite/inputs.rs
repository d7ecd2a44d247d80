//! A request's inputs as SQL literals, and the filters filled with them.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Map, Value};
use stelp_core::policy::SqlDialect;

use super::filter::{Filter, Filters, Piece, Place};
use crate::engine::Engine;
use crate::schema::Field;

/// An input that a row filter needs is missing, or has no form in SQL.
#[derive(Debug)]
pub struct BadInput(String);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadInput {}

/// The filters, with a value for each of their inputs.
pub(crate) struct BoundFilters<'f> {
    filters: &'f Filters,
    /// One literal for a scalar, and any number for a list.
    literals: BTreeMap<&'f (String, Place), Vec<String>>,
}

impl<'f> BoundFilters<'f> {
    pub fn new(engine: Engine, filters: &'f Filters, inputs: &Map<String, Value>) -> Result<Self, BadInput> {
        let mut literals = BTreeMap::new();
        for input @ (name, place) in &filters.inputs {
            let fault = |why: &str| BadInput(format!("the input `{name}`, which a row filter needs, {why}"));
            let values = match inputs.get(name).ok_or_else(|| fault("is missing"))? {
                Value::Array(items) if *place != Place::Scalar => items.as_slice(),
                value => std::slice::from_ref(value),
            };
            let values: Result<_, _> = values.iter().map(|value| literal(engine, value).map_err(fault)).collect();
            literals.insert(input, values?);
        }
        Ok(Self { filters, literals })
    }

    pub fn is_empty(&self) -> bool {
        self.filters.by_table.is_empty()
    }

    pub fn of(&self, table: usize) -> Option<&'f Filter> {
        self.filters.by_table.get(&table)
    }

    pub(super) fn literals(&self, input: &(String, Place)) -> &[String] {
        self.literals.get(input).map_or(&[], Vec::as_slice)
    }

    /// A filter's text, in brackets. `qualifier` gives the schema to write before a table that the filter reads.
    pub fn render(
        &self,
        filter: &Filter,
        columns: &[Field],
        row: &str,
        mut qualifier: impl FnMut(&str) -> Option<String>,
    ) -> String {
        let mut text = String::new();
        for condition in &filter.conditions {
            text.push_str(if text.is_empty() { "(" } else { " AND (" });
            for piece in condition {
                match piece {
                    Piece::Text(piece) => text.push_str(piece),
                    Piece::Column(column) => text.extend([row, ".", &columns[*column].sql]),
                    Piece::Table(key) => text.extend(qualifier(key).iter().flat_map(|schema| [schema, "."])),
                    Piece::Input(input) => text.push_str(&match (self.literals(input), input.1) {
                        // Like an empty list, NULL has no member. Under `NOT IN` it admits nothing, which is safe.
                        ([], _) => "NULL".into(),
                        (literals, Place::Array) => format!("ARRAY[{}]", literals.join(", ")),
                        // After a minus, a sign would start a comment.
                        ([number], _) if number.starts_with('-') => format!("({number})"),
                        (literals, _) => literals.join(", "),
                    }),
                }
            }
            text.push(')');
        }
        text
    }
}

fn literal(engine: Engine, value: &Value) -> Result<String, &'static str> {
    Ok(match value {
        Value::Null => "NULL".into(),
        Value::Bool(truth) if engine.is_sqlite() || engine.0 == SqlDialect::Mssql => u8::from(*truth).to_string(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::String(text) if text.contains('\0') => return Err("holds a NUL character"),
        Value::String(text) if engine.is_unverified() && text.contains(['\\', '\'']) => {
            return Err("holds a quote or a backslash, which stelp escapes only for verified dialects");
        }
        Value::String(text) if text.contains('\\') && !engine.is_sqlite() => {
            let prefix = if engine.is_postgres() { "E" } else { "" };
            format!("{prefix}'{}'", text.replace('\\', "\\\\").replace('\'', "''"))
        }
        Value::String(text) => format!("'{}'", text.replace('\'', "''")),
        Value::Array(_) | Value::Object(_) => {
            return Err("must be a string, a number, a boolean or null, or in `IN (…)` a list of those");
        }
    })
}
