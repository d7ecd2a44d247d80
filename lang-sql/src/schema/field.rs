//! A column's name in the forms that resolving and rewriting need.

use sqlparser::ast::Ident;

use crate::engine::Engine;

/// A column of a relation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    /// Empty if the engine makes up a name that we cannot predict.
    pub key: String,
    /// How to write its name.
    pub sql: String,
    /// Whether the engine certainly calls it so. If not, a name that matches may still mean an outer column.
    pub sure: bool,
    /// It is an item of a select list without an alias.
    pub implied: bool,
}

impl Field {
    pub fn stored(engine: Engine, name: &str) -> Self {
        Self {
            key: engine.stored_column_key(name).into(),
            sql: engine.quote(name),
            sure: engine.folds_surely(name),
            implied: false,
        }
    }

    pub fn named(engine: Engine, name: &Ident) -> Self {
        // A string for a name may hold escapes.
        let sure = engine.folds_surely(&name.value) && !name.value.contains('\\');
        let sql = match name.quote_style {
            None => name.value.clone(),
            Some('\'') => engine.quote(&engine.spelling(name)),
            Some(_) => name.to_string(),
        };
        Self { key: engine.column_key(name).into(), sql, sure, implied: false }
    }

    pub fn unsure(self) -> Self {
        Self { sure: false, ..self }
    }

    /// What a copy counts as in the walker's work, which thereby bounds memory too.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.key.len() + self.sql.len()
    }
}
