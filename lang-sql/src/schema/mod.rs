//! The policy's schema, indexed so that finding a table costs the same however many there are.

mod ddl;
mod field;

use std::collections::HashMap;
use std::sync::OnceLock;

use stelp_core::policy::{SqlPolicy, matches_pattern};
use stelp_core::{Judge, List, PolicyError, SqlName};

pub(crate) use self::field::Field;
use crate::engine::Engine;

/// A table as the policy gives it, with names as the catalogue spells them.
#[derive(Debug, Default)]
struct Definition {
    namespace: Option<String>,
    name: String,
    columns: Vec<String>,
    primary_key: Vec<String>,
    /// A view, a partition or the like: another way to a table's rows, which that table's rules do not cover.
    derived: bool,
}

#[derive(Debug)]
pub(crate) struct Table {
    /// As in reports: spelled as in the schema, and qualified unless it is in the default schema.
    pub name: String,
    pub columns: Vec<String>,
    pub fields: Vec<Field>,
    pub primary_key: Vec<usize>,
    /// It is no view, partition or the like.
    pub ordinary: bool,
    verdicts: OnceLock<Verdicts>,
}

/// What the judge has said of a table, so that it is asked once for each policy and not for each query.
#[derive(Debug)]
pub(crate) struct Verdicts {
    pub table: bool,
    pub columns: Vec<bool>,
}

impl Table {
    pub fn sql_name(&self) -> SqlName<'_> {
        SqlName::new(&self.name, Some(self.ordinary))
    }

    /// Calls `with` on a column's name for the judge.
    pub fn with_column<T>(&self, column: usize, with: impl FnOnce(SqlName<'_>) -> T) -> T {
        with(SqlName {
            name: &format!("{}.{}", self.name, self.columns[column]),
            ordinary: Some(true),
            ..self.sql_name()
        })
    }

    pub fn verdicts(&self, judge: &Judge<'_>) -> &Verdicts {
        self.verdicts.get_or_init(|| Verdicts {
            table: judge.allows_sql(List::Tables, self.sql_name()),
            columns: (0..self.columns.len())
                .map(|column| self.with_column(column, |name| judge.allows_sql(List::Columns, name)))
                .collect(),
        })
    }
}

#[derive(Debug)]
pub(crate) struct Schema {
    engine: Engine,
    /// The key of the default schema.
    pub home: Option<String>,
    /// Whether the policy has a schema at all.
    pub is_given: bool,
    pub tables: Vec<Table>,
    by_key: HashMap<String, usize>,
}

impl Schema {
    pub fn new(policy: &SqlPolicy) -> Result<Self, PolicyError> {
        let engine = Engine(policy.dialect);
        let home = policy.default_schema().map(|name| engine.stored_table_key(name).into_owned());
        let mut schema =
            Self { engine, home, is_given: policy.has_schema(), tables: Vec::new(), by_key: HashMap::new() };
        for text in &policy.schema.ddl {
            for definition in ddl::read(engine, text, schema.home.is_some())? {
                schema.add(definition);
            }
        }
        for (name, columns) in &policy.schema.tables {
            let (namespace, name) = name.rsplit_once('.').map_or((None, &**name), |(head, name)| (Some(head), name));
            schema.add(Definition {
                namespace: namespace.map(str::to_owned),
                name: name.into(),
                columns: columns.clone(),
                primary_key: columns.iter().take(1).cloned().collect(),
                derived: false,
            });
        }
        Ok(schema)
    }

    fn add(&mut self, Definition { namespace, name, columns, primary_key, derived }: Definition) {
        let engine = self.engine;
        let name = match namespace.filter(|namespace| !self.is_home(&engine.stored_table_key(namespace))) {
            Some(namespace) => format!("{namespace}.{name}"),
            None => name,
        };
        let fields: Vec<Field> = columns.iter().map(|column| Field::stored(engine, column)).collect();
        let position = |name: &String| fields.iter().position(|field| field.key == engine.stored_column_key(name));
        let primary_key = primary_key.iter().map(position).collect::<Option<_>>().unwrap_or_default();
        let key = engine.stored_table_key(&name).into_owned();
        let index = *self.by_key.entry(key).or_insert(self.tables.len());
        let table = Table { name, columns, fields, primary_key, ordinary: !derived, verdicts: OnceLock::new() };
        match self.tables.get_mut(index) {
            Some(earlier) => *earlier = table,
            None => self.tables.push(table),
        }
    }

    pub fn is_home(&self, namespace_key: &str) -> bool {
        self.home.as_deref() == Some(namespace_key)
    }

    /// The table with this key, which is qualified unless it is in the default schema.
    pub fn find(&self, key: &str) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    /// The table that a policy calls `name`.
    pub fn find_written(&self, name: &str) -> Option<usize> {
        let key = self.engine.stored_table_key(name);
        self.find(key.split_once('.').filter(|(namespace, _)| self.is_home(namespace)).map_or(&key, |(_, key)| key))
    }

    /// The tables that a name with `*` stands for. Like a `deny`, it ignores case.
    pub fn matching(&self, pattern: &str) -> Vec<usize> {
        let lower = pattern.to_lowercase();
        // Only a pattern with a dot meets the default schema's name, or else `p*` would match all of `public`.
        let home = self.home.as_ref().filter(|_| pattern.contains('.'));
        let matches = |name: &str| match home {
            Some(home) if !name.contains('.') => matches_pattern(&lower, &format!("{home}.{name}").to_lowercase()),
            _ => matches_pattern(&lower, &name.to_lowercase()),
        };
        let all = 0..if pattern.contains('*') { self.tables.len() } else { 0 };
        all.filter(|&table| matches(&self.tables[table].name)).collect()
    }

    /// The tables that the judge allows for `list`, with their names as a model should write them.
    pub fn allowed<'s>(&'s self, judge: Judge<'s>, list: List) -> impl Iterator<Item = (String, &'s Table)> {
        let is_allowed =
            move |table: &&Table| [List::Tables, list].iter().all(|&list| judge.allows_sql(list, table.sql_name()));
        self.tables.iter().filter(is_allowed).map(|table| {
            (table.name.split('.').map(|part| self.engine.suggest(part)).collect::<Vec<_>>().join("."), table)
        })
    }

    /// Has the judge look for a `deny` that names nothing.
    pub fn check_denials(&self, judge: &Judge<'_>) -> Result<(), PolicyError> {
        if !self.is_given {
            return Ok(());
        }
        let owned = |name: SqlName<'_>| (name.name.to_owned(), name.is_qualified);
        for list in [List::Tables, List::WritableTables] {
            judge.check_sql_denials(list, self.tables.iter().map(|table| owned(table.sql_name())))?;
        }
        let columns = self
            .tables
            .iter()
            .flat_map(|table| (0..table.columns.len()).map(move |column| table.with_column(column, owned)));
        judge.check_sql_denials(List::Columns, columns)
    }
}
