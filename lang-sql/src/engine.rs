//! How an engine spells and compares names.
//!
//! Names are compared by their *key*: the name as the engine would store it, in lower case where it ignores case.

use std::borrow::Cow;

use sqlparser::ast::Ident;
use sqlparser::dialect as grammar;
use stelp_core::policy::SqlDialect;

/// A dialect's rules for names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Engine(pub SqlDialect);

impl Engine {
    pub fn is_postgres(self) -> bool {
        self.0 == SqlDialect::Postgres
    }

    pub fn is_mysql(self) -> bool {
        self.0 == SqlDialect::Mysql
    }

    pub fn is_sqlite(self) -> bool {
        self.0 == SqlDialect::Sqlite
    }

    /// Whether the rules here were not held against the engine, so that doubt must be resolved the careful way.
    pub fn is_unverified(self) -> bool {
        !(self.is_postgres() || self.is_mysql() || self.is_sqlite())
    }

    pub fn grammar(self) -> &'static dyn grammar::Dialect {
        match self.0 {
            SqlDialect::Postgres => &grammar::PostgreSqlDialect {},
            SqlDialect::Mysql => &grammar::MySqlDialect {},
            SqlDialect::Sqlite => &grammar::SQLiteDialect {},
            SqlDialect::Ansi => &grammar::AnsiDialect {},
            SqlDialect::Bigquery => &grammar::BigQueryDialect {},
            SqlDialect::Clickhouse => &grammar::ClickHouseDialect {},
            SqlDialect::Databricks => &grammar::DatabricksDialect {},
            SqlDialect::Duckdb => &grammar::DuckDbDialect {},
            SqlDialect::Generic => &grammar::GenericDialect {},
            SqlDialect::Hive => &grammar::HiveDialect {},
            SqlDialect::Mssql => &grammar::MsSqlDialect {},
            SqlDialect::Oracle => &grammar::OracleDialect {},
            SqlDialect::Redshift => &grammar::RedshiftSqlDialect {},
            SqlDialect::Snowflake => &grammar::SnowflakeDialect {},
            SqlDialect::Spark => &grammar::SparkSqlDialect {},
            SqlDialect::Teradata => &grammar::TeradataDialect {},
        }
    }

    /// The name that an identifier gives a new table or column, as the catalogue would spell it.
    pub fn spelling(self, ident: &Ident) -> Cow<'_, str> {
        let name = match ident.quote_style {
            None if self.is_postgres() => ascii_lowercase(&ident.value),
            // The tokenizer is told to leave escapes alone, as its printer cannot restore them.
            Some(quote) if ident.value.contains(quote) => {
                ident.value.replace(&String::from_iter([quote, quote]), &String::from(quote)).into()
            }
            _ => Cow::Borrowed(ident.value.as_str()),
        };
        if let Some(bytes) = self.0.cuts_names_at().filter(|&bytes| name.len() > bytes) {
            return name[..name.floor_char_boundary(bytes)].to_owned().into();
        }
        name
    }

    /// The key of a column or a function that the catalogue spells so.
    pub fn stored_column_key(self, name: &str) -> Cow<'_, str> {
        if self.is_postgres() {
            name.into()
        } else if self.is_sqlite() || name.is_ascii() {
            ascii_lowercase(name)
        } else {
            name.chars().filter_map(|c| c.to_lowercase().next()).collect::<String>().into()
        }
    }

    /// The key of a table, a schema or a table's alias that the catalogue spells so.
    pub fn stored_table_key(self, name: &str) -> Cow<'_, str> {
        if self.0.tables_have_case() { name.into() } else { self.stored_column_key(name) }
    }

    pub fn column_key(self, ident: &Ident) -> Cow<'_, str> {
        match self.spelling(ident) {
            Cow::Borrowed(name) => self.stored_column_key(name),
            Cow::Owned(name) => self.stored_column_key(&name).into_owned().into(),
        }
    }

    pub fn table_key(self, ident: &Ident) -> Cow<'_, str> {
        if self.0.tables_have_case() { self.spelling(ident) } else { self.column_key(ident) }
    }

    /// Whether the engine is known to fold this name as its key does. Beyond ASCII, that varies with its version.
    pub fn folds_surely(self, name: &str) -> bool {
        self.is_postgres()
            || self.is_sqlite()
            || name.chars().all(|c| c.is_ascii() || !(c.is_lowercase() || c.is_uppercase()))
    }

    /// SQL for a name that the catalogue spells so.
    pub fn quote(self, name: &str) -> String {
        use SqlDialect::{Bigquery, Databricks, Hive, Mysql, Spark};
        // Some of these engines fold to upper case, where quotes around a schema in lower case would miss.
        if self.is_unverified() && is_plain(name) {
            return name.into();
        }
        let quote = if matches!(self.0, Mysql | Bigquery | Databricks | Hive | Spark) { "`" } else { "\"" };
        format!("{quote}{}{quote}", name.replace(quote, &quote.repeat(2)))
    }

    /// A name as a model should write it: quoted only if it must be.
    pub fn suggest(self, name: &str) -> String {
        let folds_away = self.is_postgres() && name.bytes().any(|byte| byte.is_ascii_uppercase());
        if is_plain(name) && !folds_away && !is_reserved(name) { name.into() } else { self.quote(name) }
    }
}

/// Whether some verified engine would take `name` for a keyword. Only words that are likely as names are known.
fn is_reserved(name: &str) -> bool {
    const WORDS: &str = "all analyze any array asc by case change check collation column condition constraint create \
        cross current_date current_role current_time current_timestamp current_user database default delete desc \
        distinct end fetch for foreign from full function grant group groups in index insert interval join key keys \
        lead left like limit lines lock match natural null offset on only option order out partition primary range \
        rank read references release right row rows schema select session_user set signal system table to \
        transaction trigger union unique update usage user values when where window with write";
    WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(name))
}

/// Whether `name` can be written without quotes, keywords aside.
fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_name_part)
}

pub(crate) fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$' || !c.is_ascii()
}

fn ascii_lowercase(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) { name.to_ascii_lowercase().into() } else { name.into() }
}
