//! The names of SQL's statements, constructs and functions, and which of them the presets hold.

mod functions;

use stelp_core::policy::SqlDialect;
use stelp_core::{Language, List, Policy, Preset, Vocabulary};

pub(crate) use self::functions::{Purity, purity};

/// The statements that stelp can describe.
const STATEMENTS: [&str; 6] = ["select", "insert", "update", "delete", "merge", "explain"];

/// Statements known by their first word alone. A policy can name them, but they are never handed out.
pub(crate) const OTHER_STATEMENTS: &[&str] = &[
    "abort",
    "alter",
    "analyze",
    "attach",
    "begin",
    "call",
    "check",
    "checkpoint",
    "close",
    "cluster",
    "comment",
    "commit",
    "copy",
    "create",
    "deallocate",
    "declare",
    "describe",
    "detach",
    "discard",
    "do",
    "drop",
    "end",
    "exec",
    "execute",
    "export",
    "fetch",
    "flush",
    "grant",
    "handler",
    "import",
    "install",
    "kill",
    "listen",
    "load",
    "lock",
    "move",
    "notify",
    "optimize",
    "pragma",
    "prepare",
    "purge",
    "reassign",
    "refresh",
    "reindex",
    "release",
    "rename",
    "repair",
    "reset",
    "revoke",
    "rollback",
    "savepoint",
    "set",
    "show",
    "shutdown",
    "start",
    "truncate",
    "uninstall",
    "unlisten",
    "unload",
    "unlock",
    "use",
    "vacuum",
];

macro_rules! constructs {
    ($($variant:ident = $name:literal,)+) => {
        /// What `sql.syntax` governs.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Construct { $($variant,)+ }

        impl Construct {
            const NAMES: &[&str] = &[$($name),+];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

constructs! {
    Array = "array",
    Case = "case",
    Cast = "cast",
    CrossJoin = "cross_join",
    Cte = "cte",
    CustomOperator = "custom_operator",
    Distinct = "distinct",
    FullText = "full_text",
    GroupBy = "group_by",
    GroupingSets = "grouping_sets",
    Having = "having",
    Join = "join",
    Lambda = "lambda",
    Lateral = "lateral",
    Like = "like",
    Limit = "limit",
    Locking = "locking",
    OrderBy = "order_by",
    Placeholder = "placeholder",
    RecursiveCte = "recursive_cte",
    Regex = "regex",
    Returning = "returning",
    SetOperation = "set_operation",
    Star = "star",
    Subquery = "subquery",
    TableFunction = "table_function",
    TableSample = "table_sample",
    Upsert = "upsert",
    Values = "values",
    Variable = "variable",
    WholeRow = "whole_row",
    Window = "window",
}

/// SQL's names and presets.
#[derive(Clone, Copy, Debug)]
pub struct SqlVocabulary;

impl Vocabulary for SqlVocabulary {
    fn language(&self) -> Language {
        Language::Sql
    }

    fn names(&self, policy: &Policy, list: List) -> Vec<String> {
        let names: Vec<&str> = match list {
            List::Statements => STATEMENTS.iter().chain(OTHER_STATEMENTS).copied().collect(),
            List::Syntax => Construct::NAMES.to_vec(),
            List::Functions => functions::names(policy.sql.dialect).collect(),
            _ => Vec::new(),
        };
        names.into_iter().map(str::to_owned).collect()
    }

    fn in_preset(&self, policy: &Policy, list: List, preset: Preset, name: &str) -> bool {
        match list {
            List::Statements => name == "select",
            List::Syntax => match name {
                "locking" | "variable" => false,
                "recursive_cte" => preset == Preset::Standard,
                _ => true,
            },
            List::Tables => !is_system_table(policy.sql.dialect, name),
            List::WritableTables | List::Columns => true,
            List::Functions => purity(policy.sql.dialect, name).is_some(),
            _ => false,
        }
    }

    fn advice(&self, list: List, name: &str, allows: &dyn Fn(List, &str) -> bool) -> Option<String> {
        let (needs, advice) = match (list, name) {
            (List::Syntax, "join" | "cte") => ("subquery", "use a subquery instead"),
            (List::Syntax, "subquery") => ("join", "use a join instead"),
            (List::Syntax, "cross_join") => ("join", "use `JOIN … ON` with a condition"),
            (List::Syntax, "star" | "whole_row") => return Some("name the columns that you need".into()),
            (List::Syntax, "locking") => return Some("remove the `FOR` clause".into()),
            _ => return None,
        };
        allows(List::Syntax, needs).then(|| advice.into())
    }
}

/// Whether a table, qualified or not, belongs to the engine rather than to its user, or is really a file.
pub(crate) fn is_system_table(dialect: SqlDialect, name: &str) -> bool {
    use SqlDialect as D;
    let (prefixes, schemas): (&[&str], &[&str]) = match dialect {
        D::Postgres => (&["pg_"], &[]),
        D::Mysql => (&[], &["mysql", "performance_schema", "sys"]),
        D::Sqlite => (&["sqlite_", "pragma_"], &[]),
        D::Duckdb => (&["duckdb_", "pg_", "pragma_", "sqlite_"], &["system"]),
        D::Redshift => (&["pg_", "stl_", "stv_", "svcs_", "svl_", "svv_", "sys_"], &[]),
        D::Mssql => (&["sys"], &["master", "msdb", "tempdb"]),
        D::Oracle => (&["all_", "cdb_", "dba_", "gv$", "user_", "v$"], &["sys", "system"]),
        D::Snowflake => (&[], &["snowflake"]),
        D::Teradata => (&[], &["dbc"]),
        D::Ansi | D::Generic => (&["pg_", "sqlite_"], &["mysql", "performance_schema", "sys", "system"]),
        D::Bigquery => (&["__"], &[]),
        D::Clickhouse | D::Databricks | D::Hive | D::Spark => {
            (&[], &["sys", "system", "avro", "binaryfile", "csv", "delta", "json", "orc", "parquet", "text"])
        }
    };
    let name = name.to_ascii_lowercase();
    let (qualifier, table) = name.rsplit_once('.').unwrap_or(("", &name));
    let is_special = match dialect {
        D::Sqlite => matches!(table, "dbstat" | "bytecode" | "tables_used" | "fsdir" | "zipfile" | "completion"),
        D::Duckdb => {
            !qualifier.is_empty() && matches!(table, "csv" | "tsv" | "json" | "jsonl" | "parquet" | "gz" | "db")
        }
        _ => false,
    };
    is_special
        || qualifier.split('.').any(|part| part == "information_schema" || schemas.contains(&part))
        || name.split('.').any(|part| prefixes.iter().any(|prefix| part.starts_with(prefix)))
}
