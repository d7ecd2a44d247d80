//! The `[sql]` section.
//!
//! A `deny` is kept in lower case and ignores case, so that no spelling escapes it. What allows a table keeps its
//! case where the engine tells `Users` from `users`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{List, ListFile, NameList, PolicyError, Preset, Section};

/// The engine whose syntax and rules for names apply. PostgreSQL, MySQL and SQLite are verified against the engines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SqlDialect {
    #[default]
    #[serde(alias = "postgresql")]
    Postgres,
    #[serde(alias = "mariadb")]
    Mysql,
    Sqlite,
    Ansi,
    Bigquery,
    Clickhouse,
    Databricks,
    Duckdb,
    Generic,
    Hive,
    #[serde(alias = "sqlserver")]
    Mssql,
    Oracle,
    Redshift,
    Snowflake,
    Spark,
    Teradata,
}

impl SqlDialect {
    /// Whether two tables can differ in letter case alone.
    pub fn tables_have_case(self) -> bool {
        matches!(self, Self::Postgres | Self::Mysql | Self::Bigquery | Self::Clickhouse)
    }

    /// The length at which the engine silently cuts a name.
    pub fn cuts_names_at(self) -> Option<usize> {
        (self == Self::Postgres).then_some(63)
    }

    /// An entry of a list, or a name that is held against one, without the differences that the engine ignores.
    pub(crate) fn respell(self, kind: List, name: &str) -> String {
        let keeps_case = self.tables_have_case() && matches!(kind, List::Tables | List::WritableTables | List::Columns);
        let name = match name.rsplit_once('.') {
            _ if !keeps_case => name.to_lowercase(),
            Some((table, column)) if kind == List::Columns && self != Self::Postgres => {
                format!("{table}.{}", column.to_lowercase())
            }
            _ => name.into(),
        };
        match self.cuts_names_at().filter(|&bytes| name.len() > bytes && !name.contains('*')) {
            Some(bytes) => {
                name.split('.').map(|part| &part[..part.floor_char_boundary(bytes)]).collect::<Vec<_>>().join(".")
            }
            None => name,
        }
    }
}

/// What a SQL program may use.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SqlFile {
    /// The engine. The default is `postgres`.
    dialect: Option<SqlDialect>,
    /// Kinds of statement.
    statements: ListFile,
    /// Constructs, such as `join`.
    syntax: ListFile,
    /// Tables that may be used.
    tables: ListFile,
    /// Which of `tables` may be changed. It inherits them all.
    writable_tables: ListFile,
    /// Columns, as `table.column`.
    columns: ListFile,
    /// Functions.
    functions: ListFile,
    /// The schema (in MySQL, the database) in which the connection finds a table that is not qualified.
    default_schema: Option<String>,
    /// Every column of each table, in order, spelled as the engine's catalogue does.
    schema: BTreeMap<String, Vec<String>>,
    /// The schema as `pg_dump --schema-only`, `mysqldump --no-data` or SQLite's `.schema` writes it.
    pub ddl: Option<String>,
    /// The path of a file that holds `ddl`, if this policy is read from a file.
    pub ddl_file: Option<String>,
    /// For each table or pattern, the condition on the rows that may be read and written. `:name`
    /// is an input of the request.
    row_filters: BTreeMap<String, String>,
    /// The most rows that a query returns.
    max_rows: Option<u64>,
    /// The most joins in one statement.
    max_joins: Option<u64>,
    /// Replaces `*` with the allowed columns, instead of refusing it when it covers others.
    expand_stars: Option<bool>,
}

/// The `[sql]` section with all that it inherits.
#[derive(Clone, Debug, Serialize)]
pub struct SqlPolicy {
    pub dialect: SqlDialect,
    pub statements: NameList,
    pub syntax: NameList,
    pub tables: NameList,
    pub writable_tables: NameList,
    pub columns: NameList,
    pub functions: NameList,
    #[serde(skip_serializing_if = "Option::is_none")]
    default_schema: Option<String>,
    /// Shared, so that a policy for each tenant does not copy it.
    #[serde(serialize_with = "shared")]
    pub schema: Arc<SqlSchema>,
    /// All of a table's conditions hold.
    pub row_filters: Vec<RowFilter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_rows: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_joins: Option<u64>,
    pub expand_stars: bool,
    /// Whether some policy in the chain takes columns away, which only a schema can enforce.
    #[serde(skip)]
    restricts_columns: bool,
}

/// A condition on the rows of a table, or of the tables that a pattern matches.
#[derive(Clone, Debug, Serialize)]
pub struct RowFilter {
    pub table: String,
    pub condition: String,
    /// If an overlay brought it, the columns that the narrowed policy allows: whoever wrote it may not see the others.
    #[serde(skip)]
    pub(crate) readable: Option<Arc<NameList>>,
}

impl RowFilter {
    /// Whether it may use anything, as those of the host's own policies may.
    pub fn is_trusted(&self) -> bool {
        self.readable.is_none()
    }
}

/// The schema as written. A later definition of a table replaces an earlier one, and `tables` come last.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SqlSchema {
    pub ddl: Vec<String>,
    pub tables: BTreeMap<String, Vec<String>>,
}

fn shared<S: serde::Serializer>(schema: &Arc<SqlSchema>, serializer: S) -> Result<S::Ok, S::Error> {
    SqlSchema::serialize(schema, serializer)
}

impl SqlPolicy {
    pub fn has_schema(&self) -> bool {
        !self.schema.ddl.is_empty() || !self.schema.tables.is_empty()
    }

    /// Where a table that is not qualified lives, if that is known.
    pub fn default_schema(&self) -> Option<&str> {
        self.default_schema.as_deref().or(match self.dialect {
            SqlDialect::Postgres | SqlDialect::Redshift | SqlDialect::Snowflake => Some("public"),
            SqlDialect::Sqlite | SqlDialect::Duckdb => Some("main"),
            SqlDialect::Mssql => Some("dbo"),
            _ => None,
        })
    }

    /// Applies `change` to each list and its part of `file`, respelled for matching.
    fn change_lists(&mut self, file: &SqlFile, change: impl Fn(List, &mut NameList, &ListFile)) {
        let dialect = self.dialect;
        for (kind, list, written) in [
            (List::Statements, &mut self.statements, &file.statements),
            (List::Syntax, &mut self.syntax, &file.syntax),
            (List::Tables, &mut self.tables, &file.tables),
            (List::WritableTables, &mut self.writable_tables, &file.writable_tables),
            (List::Columns, &mut self.columns, &file.columns),
            (List::Functions, &mut self.functions, &file.functions),
        ] {
            let mut respelled = written.map(|name| dialect.respell(kind, name));
            respelled.deny.iter_mut().for_each(|name| *name = name.to_lowercase());
            change(kind, list, &respelled);
        }
    }

    /// What extending and narrowing do alike.
    fn add_restrictions(&mut self, file: &SqlFile, readable: Option<&Arc<NameList>>) -> Result<(), PolicyError> {
        if file.ddl_file.is_some() {
            return Err(PolicyError::new(
                &["sql", "ddl_file"],
                "`sql.ddl_file` needs a policy that is read from a file",
            )
            .with_help("give the text itself as `sql.ddl`"));
        }
        let filter = |(table, condition)| RowFilter { table, condition, readable: readable.cloned() };
        self.row_filters.extend(file.row_filters.clone().into_iter().map(filter));
        self.restricts_columns |= file.columns.only.is_some() || !file.columns.deny.is_empty();
        let needs_schema = [("columns", self.restricts_columns), ("row_filters", !self.row_filters.is_empty())];
        match needs_schema.into_iter().find(|&(_, needs)| needs && !self.has_schema()) {
            Some((key, _)) => Err(PolicyError::new(&["sql", key], format!("`sql.{key}` needs a schema"))
                .with_help("list the tables and their columns in `sql.schema`, or give their DDL as `sql.ddl`")),
            None => Ok(()),
        }
    }
}

impl Section for SqlPolicy {
    type File = SqlFile;

    fn preset(preset: Preset) -> Self {
        let list = || NameList::preset(preset);
        let strict = preset == Preset::Strict;
        Self {
            dialect: SqlDialect::default(),
            statements: list(),
            syntax: list(),
            tables: list(),
            // A change is judged by `tables` as well, which is how this list inherits that one under any preset.
            writable_tables: NameList::preset(Preset::Standard),
            columns: list(),
            functions: list(),
            default_schema: None,
            schema: Arc::default(),
            row_filters: Vec::new(),
            max_rows: strict.then_some(1_000),
            max_joins: strict.then_some(8),
            expand_stars: false,
            restricts_columns: false,
        }
    }

    fn extend(&mut self, file: &SqlFile) -> Result<(), PolicyError> {
        self.dialect = file.dialect.unwrap_or(self.dialect);
        self.change_lists(file, |_, list, written| list.extend(written));
        self.default_schema = file.default_schema.clone().or(self.default_schema.take());
        if file.ddl.is_some() || !file.schema.is_empty() {
            let schema = Arc::make_mut(&mut self.schema);
            schema.ddl.extend(file.ddl.clone());
            schema.tables.extend(file.schema.clone());
        }
        self.max_rows = file.max_rows.or(self.max_rows);
        self.max_joins = file.max_joins.or(self.max_joins);
        self.expand_stars = file.expand_stars.unwrap_or(self.expand_stars);
        self.add_restrictions(file, None)
    }

    fn narrow(&mut self, file: &SqlFile, preset: Option<Preset>) -> Result<(), PolicyError> {
        // These say what names mean, so changing one could put a name beyond the reach of a `deny`.
        let changes = [
            ("dialect", file.dialect.is_some_and(|dialect| dialect != self.dialect)),
            ("default_schema", file.default_schema.as_deref().is_some_and(|name| Some(name) != self.default_schema())),
            ("schema", file.schema.iter().any(|(table, columns)| self.schema.tables.get(table) != Some(columns))),
            ("ddl", file.ddl.as_ref().is_some_and(|ddl| !self.schema.ddl.contains(ddl))),
        ];
        if let Some((key, _)) = changes.into_iter().find(|&(_, changed)| changed) {
            return Err(PolicyError::new(&["sql", key], format!("an overlay cannot change `sql.{key}`"))
                .with_help("set it in the policy that is narrowed"));
        }
        let readable = Arc::new(self.columns.clone());
        self.change_lists(file, |kind, list, written| {
            list.narrow(written, preset.filter(|_| kind != List::WritableTables));
        });
        let base = Self::preset(preset.unwrap_or(Preset::Standard));
        self.max_rows = self.max_rows.into_iter().chain(file.max_rows.or(base.max_rows)).min();
        self.max_joins = self.max_joins.into_iter().chain(file.max_joins.or(base.max_joins)).min();
        self.expand_stars &= file.expand_stars.unwrap_or(true);
        self.add_restrictions(file, Some(&readable))
    }

    fn list(&self, list: List) -> Option<&NameList> {
        match list {
            List::Statements => Some(&self.statements),
            List::Syntax => Some(&self.syntax),
            List::Tables => Some(&self.tables),
            List::WritableTables => Some(&self.writable_tables),
            List::Columns => Some(&self.columns),
            List::Functions => Some(&self.functions),
            _ => None,
        }
    }
}
