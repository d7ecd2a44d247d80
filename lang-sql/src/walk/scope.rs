//! What names can refer to: relations with their fields, grouped in one level for each query.

use std::borrow::Cow;

use sqlparser::ast::{Ident, TableAlias};
use sqlparser::tokenizer::Location;
use stelp_core::policy::SqlDialect;

use super::Walker;
use super::star::Slot;
use crate::schema::Field;
use crate::usage::TableId;

/// The columns that a query gives.
#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    pub fields: Vec<Field>,
    /// There may be further columns, of any name.
    pub open: bool,
}

impl Shape {
    pub fn unknown() -> Self {
        Self { fields: Vec::new(), open: true }
    }
}

/// One item of a `FROM`, or the target of a write.
#[derive(Debug, Default)]
pub(super) struct Relation<'a> {
    pub name: Option<Ident>,
    /// The key of `name`.
    pub key: String,
    /// For a table without an alias, the key of the schema with which its columns may be qualified too.
    pub namespace: Option<String>,
    pub fields: Cow<'a, [Field]>,
    pub open: bool,
    /// It may refer to other items of its `FROM`.
    pub lateral: bool,
    pub origin: Origin,
}

#[derive(Debug, Default)]
pub(super) enum Origin {
    /// A query, whose own uses have been judged already.
    #[default]
    Query,
    Function,
    Table(TableUse),
    /// A join under one name. For each field, the relation and field behind it.
    Join(Vec<(usize, usize)>),
}

#[derive(Debug)]
pub(super) struct TableUse {
    pub id: TableId,
    /// Where its name starts, by which its node is found again.
    pub at: Location,
    /// The fields in use, if it has a row filter.
    pub used: Option<Vec<bool>>,
    /// Conditions of the query that its filtering subquery may apply too: a field, and what follows it.
    pub narrowing: Vec<(usize, String)>,
    pub written: bool,
    /// It has been replaced by a filtering subquery.
    pub guarded: bool,
}

impl Relation<'_> {
    pub fn of(shape: Shape, origin: Origin) -> Self {
        Self { fields: shape.fields.into(), open: shape.open, origin, ..Self::default() }
    }

    /// Its index in the schema, if it is one of the schema's tables.
    pub fn table(&self) -> Option<usize> {
        match self.origin {
            Origin::Table(TableUse { id: TableId::Listed(table), .. }) => Some(table),
            _ => None,
        }
    }

    pub fn is_filtered(&self) -> bool {
        matches!(self.origin, Origin::Table(TableUse { used: Some(_), .. }))
    }
}

/// The names that one query brings into scope.
#[derive(Debug, Default)]
pub(super) struct Level {
    pub relations: Vec<usize>,
    /// Keys of the select list's aliases, while the clause being walked can see them.
    pub aliases: Vec<String>,
    /// The engine may not see this level from here, so a match in it does not end the search.
    pub porous: bool,
}

impl Level {
    pub fn of(relations: &[usize]) -> Self {
        Self { relations: relations.to_vec(), ..Self::default() }
    }
}

#[derive(Debug)]
pub(super) struct Cte {
    pub name: Ident,
    pub key: String,
    /// The name that it has been given in the rewritten text, if another.
    pub renamed: Option<Ident>,
    /// The names in brackets after its own.
    pub columns: Vec<Field>,
    /// `None` while a reference cannot be resolved with certainty.
    pub shape: Option<Shape>,
    /// Its own query is being walked, so a reference to it is recursive.
    pub active: bool,
}

/// Gives the first of `fields` new names. `open` says that there may be others among them.
pub(super) fn rename(fields: &mut Vec<Field>, names: &[Field], open: bool) {
    // Which columns keep their names depends on how many come before them.
    if !names.is_empty() && (open || fields.iter().any(|field| !field.sure)) {
        fields.iter_mut().for_each(|field| field.sure = false);
    }
    fields.splice(..names.len().min(fields.len()), names.iter().cloned());
}

impl<'a> Walker<'a, '_> {
    /// Adds a relation under its alias, or else under `name`.
    pub(super) fn add_relation(
        &mut self,
        mut relation: Relation<'a>,
        name: Option<&Ident>,
        alias: &mut Option<TableAlias>,
    ) -> usize {
        if let Some(alias) = alias {
            // With `AS`, a keyword that sqlparser took for an alias is an error and not a clause that nobody vetted.
            alias.explicit |= !self.engine.is_unverified();
            let names = self.column_aliases(alias);
            if !names.is_empty() {
                // Behind these fields are a table's columns, so each name must land on the right one.
                let is_exact = !relation.open && relation.fields.iter().all(|field| field.sure);
                let lines_up = match relation.origin {
                    Origin::Query | Origin::Function => true,
                    Origin::Table(_) => relation.open || names.len() <= relation.fields.len(),
                    Origin::Join(_) => is_exact && names.len() <= relation.fields.len(),
                };
                if !lines_up {
                    self.unsupported("this list of column aliases");
                } else {
                    rename(relation.fields.to_mut(), &names, relation.open);
                }
            }
            relation.namespace = None;
        }
        relation.name = alias.as_ref().map(|alias| &alias.name).or(name).cloned();
        relation.key = relation.name.as_ref().map(|name| self.engine.table_key(name).into()).unwrap_or_default();
        self.spend(match &relation.fields {
            Cow::Borrowed(fields) => fields.len() * size_of::<Slot>(),
            Cow::Owned(fields) => fields.iter().map(Field::bytes).sum(),
        });
        self.relations.push(relation);
        self.relations.len() - 1
    }

    pub(super) fn alias(&self, name: Ident) -> TableAlias {
        TableAlias { explicit: self.engine.0 != SqlDialect::Oracle, name, columns: Vec::new(), at: None }
    }

    pub(super) fn column_aliases(&mut self, alias: &TableAlias) -> Vec<Field> {
        let TableAlias { explicit: _, name, columns, at } = alias;
        self.refuse_if(at.is_some(), "`AT` after an alias");
        self.check_alias(name);
        let field = |column: &sqlparser::ast::TableAliasColumnDef| {
            column.data_type.iter().for_each(|data_type| self.data_type(data_type));
            self.check_alias(&column.name);
            Field::named(self.engine, &column.name)
        };
        columns.iter().map(field).collect()
    }

    /// MySQL unescapes and trims a string that serves as a name, which could turn it into another column's.
    pub(super) fn check_alias(&mut self, name: &Ident) {
        let is_odd = name.value.contains('\\') || name.value.starts_with(|c: char| c.is_whitespace() || c.is_control());
        self.refuse_if(name.quote_style == Some('\'') && is_odd, "this string as a name");
    }

    /// Says whether the innermost level is porous, and returns whether it was.
    pub(super) fn make_porous(&mut self, porous: bool) -> bool {
        self.levels.last_mut().is_some_and(|level| std::mem::replace(&mut level.porous, porous))
    }

    /// Walks something with one more level in scope.
    pub(super) fn within<T>(&mut self, level: Level, walk: impl FnOnce(&mut Self) -> T) -> T {
        self.spend(level.relations.len());
        self.levels.push(level);
        let result = walk(self);
        self.levels.pop();
        result
    }
}
