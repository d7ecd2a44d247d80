//! What a statement uses, for the report and for holding a rewritten statement against its original.

use std::collections::{BTreeMap, BTreeSet};

use sqlparser::ast::Ident;

use crate::schema::Schema;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TableId {
    /// Its index in the schema.
    Listed(usize),
    /// Its key, where there is no schema or it is a system table.
    Unlisted(String),
}

impl TableId {
    pub fn name<'s>(&'s self, schema: &'s Schema) -> &'s str {
        match self {
            Self::Listed(table) => &schema.tables[*table].name,
            Self::Unlisted(key) => key,
        }
    }

    /// Its name without a qualifier, as a statement would have it.
    pub fn ident(&self, schema: &Schema) -> Ident {
        Ident::with_quote('"', self.name(schema).rsplit('.').next().unwrap_or_default().replace('"', "\"\""))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Usage {
    pub statements: BTreeSet<&'static str>,
    pub functions: BTreeSet<String>,
    pub tables: BTreeSet<TableId>,
    pub writes: BTreeSet<TableId>,
    /// Table and column, with whether the use is certain or only possible.
    pub columns: BTreeMap<(usize, usize), bool>,
    /// How many times a table is named.
    pub references: usize,
}

impl Usage {
    /// Adds what a row filter uses.
    pub fn add_reads(&mut self, other: &Self) {
        self.functions.extend(other.functions.iter().cloned());
        self.tables.extend(other.tables.iter().cloned());
        self.columns.extend(&other.columns);
        self.references += other.references;
    }

    /// Whether this is what `original` and the filters `added` to it come to, and no more.
    pub fn is_explained_by(&self, original: &Self, added: &Self) -> bool {
        let both = [original, added];
        self.statements == original.statements
            && self.writes == original.writes
            && self.references == original.references + added.references
            && self.functions.iter().all(|name| both.iter().any(|usage| usage.functions.contains(name)))
            && self.tables.iter().all(|table| both.iter().any(|usage| usage.tables.contains(table)))
            && self.columns.keys().all(|column| both.iter().any(|usage| usage.columns.contains_key(column)))
    }

    /// The columns that are certainly used, as `table.column`.
    pub fn column_names(&self, schema: &Schema) -> Vec<String> {
        let certain = self.columns.iter().filter(|(_, certain)| **certain);
        certain
            .map(|(&(table, column), _)| {
                let table = &schema.tables[table];
                format!("{}.{}", table.name, table.columns[column])
            })
            .collect()
    }
}
