//! The `[sql]` section.

use serde::{Deserialize, Serialize};

use super::{List, ListFile, NameList, PolicyError, Preset, Section};

/// What a SQL program may use.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SqlFile {
    /// Kinds of statement.
    statements: ListFile,
    /// Constructs, such as `join`.
    syntax: ListFile,
    /// Tables that may be read.
    tables: ListFile,
    /// Tables that may be changed.
    writable_tables: ListFile,
    /// Columns, as `table.column`.
    columns: ListFile,
    /// Functions.
    functions: ListFile,
}

#[derive(Clone, Debug, Serialize)]
pub struct SqlPolicy {
    pub statements: NameList,
    pub syntax: NameList,
    pub tables: NameList,
    pub writable_tables: NameList,
    pub columns: NameList,
    pub functions: NameList,
}

impl Section for SqlPolicy {
    type File = SqlFile;

    fn preset(preset: Preset) -> Self {
        let list = || NameList::preset(preset);
        Self {
            statements: list(),
            syntax: list(),
            tables: list(),
            writable_tables: list(),
            columns: list(),
            functions: list(),
        }
    }

    fn extend(&mut self, file: &SqlFile) -> Result<(), PolicyError> {
        self.statements.extend(&file.statements);
        self.syntax.extend(&file.syntax);
        self.tables.extend(&file.tables);
        self.writable_tables.extend(&file.writable_tables);
        self.columns.extend(&file.columns);
        self.functions.extend(&file.functions);
        Ok(())
    }

    fn narrow(&mut self, file: &SqlFile, preset: Option<Preset>) -> Result<(), PolicyError> {
        self.statements.narrow(&file.statements, preset);
        self.syntax.narrow(&file.syntax, preset);
        self.tables.narrow(&file.tables, preset);
        self.writable_tables.narrow(&file.writable_tables, preset);
        self.columns.narrow(&file.columns, preset);
        self.functions.narrow(&file.functions, preset);
        Ok(())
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
