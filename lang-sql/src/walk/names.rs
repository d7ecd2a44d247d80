//! Finds the column that a name means, and tells the judge of it.
//!
//! The search goes outwards from the current query and ends only at a match that the engine is certain to make. So a
//! name that seems to mean something harmless cannot, to the engine, mean a refused column further out.

use sqlparser::ast::{Expr, Ident, Value};
use sqlparser::tokenizer::Span;
use stelp_core::{Candidates, Fact, List, SqlFact};

use super::scope::{Origin, Relation};
use super::{Purpose, Walker, written};
use crate::rewrite::Marker;
use crate::schema::Field;
use crate::vocabulary::Construct;

const MOST_CANDIDATES: usize = 2_000;
const MOST_FAULTS: usize = 500;
/// PostgreSQL's functions of a row, but for those whose names are likely for a column, such as `count`.
const ROW_FUNCTIONS: &[&str] = &[
    "array_agg",
    "hash_record",
    "json_agg",
    "json_build_array",
    "jsonb_agg",
    "jsonb_build_array",
    "pg_collation_for",
    "pg_column_compression",
    "pg_column_size",
    "pg_typeof",
    "quote_literal",
    "quote_nullable",
    "record_out",
    "record_send",
    "row_to_json",
    "to_json",
    "to_jsonb",
];

/// How a column is reached.
#[derive(Clone, Copy)]
pub(super) enum Reach<'w> {
    /// By this name.
    Named(&'w Ident),
    /// By something that does not name it, such as `*`.
    Covered(&'w str),
}

/// What a search came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    /// This field of this relation.
    Field(usize, usize),
    /// An alias, or perhaps a column of a relation whose columns are unknown.
    Plausible,
    /// The qualifier is known, if there is one, but the column is not.
    NoColumn,
    NoQualifier,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    No,
    /// Only where the engine ignores case, which for MySQL depends on its platform.
    Maybe,
    Yes,
}

impl Walker<'_, '_> {
    /// Resolves an `Identifier` or a `CompoundIdentifier`, and respells it where a rewrite needs that.
    pub(super) fn reference(&mut self, expr: &mut Expr) {
        let parts = match expr {
            Expr::Identifier(name) => std::slice::from_ref(&*name),
            Expr::CompoundIdentifier(parts) => parts.as_slice(),
            _ => return,
        };
        self.pass(Span::union_iter(parts.iter().map(|part| part.span)));
        if parts.first().is_some_and(|first| self.is_session_state(first, parts.len() == 1)) {
            return;
        }
        let (found, is_settled) = self.search_outwards(parts);
        let is_row = !is_settled && self.whole_row(parts);
        match (found, parts) {
            (Found::Field(0, column), _) if matches!(self.purpose, Purpose::Filter) => {
                let around = self.levels.iter().skip(1).flat_map(|level| &level.relations);
                self.names_around_row.extend(around.map(|&inner| self.relations[inner].key.to_lowercase()));
                *expr = Marker::Column(column).into_expr();
            }
            // The table gives way to a subquery, which has no schema.
            (Found::Field(relation, _), [.., _, table, column]) if self.relations[relation].is_filtered() => {
                *expr = Expr::CompoundIdentifier(vec![table.clone(), column.clone()]);
            }
            (Found::Field(..) | Found::Plausible, _) => {}
            _ if is_row => {}
            // SQLite would do the same, unless the table has such a column and the schema lacks it.
            (Found::NoColumn, [name])
                if self.engine.is_sqlite() && name.quote_style == Some('"') && self.is_vetting() =>
            {
                let text = self.engine.spelling(name).replace('\'', "''");
                *expr = Expr::value(Value::SingleQuotedString(text));
            }
            (found, _) => self.unresolved(parts, found),
        }
    }

    /// Resolves a name that can only be a column.
    pub(super) fn column(&mut self, parts: &[Ident]) -> Found {
        self.pass(Span::union_iter(parts.iter().map(|part| part.span)));
        let found = self.search(parts);
        if matches!(found, Found::NoColumn | Found::NoQualifier) {
            self.unknown_column(parts, found);
        }
        found
    }

    fn unresolved(&mut self, parts: &[Ident], found: Found) {
        // Elsewhere, `a.b` may be a field of the column `a`.
        let mut prefixes = (1..parts.len().min(5)).rev().filter(|_| found == Found::NoQualifier);
        let is_column = |found| matches!(found, Found::Field(..) | Found::Plausible);
        if !(self.engine.is_unverified() && prefixes.any(|end| is_column(self.search(&parts[..end])))) {
            self.unknown_column(parts, found);
        }
    }

    /// A relation's name as a value reaches all its columns.
    fn whole_row(&mut self, parts: &[Ident]) -> bool {
        let has_rows = !self.engine.is_mysql() && !self.engine.is_sqlite();
        let relations = if has_rows { self.relations_called(parts) } else { Vec::new() };
        for &relation in &relations {
            if !matches!(self.relations[relation].origin, Origin::Function) {
                self.construct(Construct::WholeRow);
            }
            self.use_all(relation, &written(parts), true);
        }
        !relations.is_empty()
    }

    /// Judges every column that the name may mean.
    pub(super) fn search(&mut self, parts: &[Ident]) -> Found {
        self.search_outwards(parts).0
    }

    /// Also returns whether the search ended at a certain match.
    fn search_outwards(&mut self, parts: &[Ident]) -> (Found, bool) {
        let Some((name, qualifier)) = parts.split_last() else { return (Found::Plausible, true) };
        let (key, folds_surely) = (self.engine.column_key(name), self.engine.folds_surely(&name.value));
        let mut found = if qualifier.is_empty() { Found::NoColumn } else { Found::NoQualifier };
        let mut certain = true;
        for level in (self.floor..self.levels.len()).rev() {
            let (mut settled, mut matched) = (false, false);
            for place in 0..self.levels[level].relations.len() {
                let relation = self.levels[level].relations[place];
                let fit = if qualifier.is_empty() { Fit::Yes } else { self.fit(&self.relations[relation], qualifier) };
                let width = if fit == Fit::No { 0 } else { self.relations[relation].fields.len() };
                if !self.spend(1 + width) {
                    return (Found::Plausible, true);
                }
                let mut has_it = false;
                for field in 0..width {
                    let candidate = &self.relations[relation].fields[field];
                    if candidate.key != key || key.is_empty() {
                        continue;
                    }
                    has_it = true;
                    if fit == Fit::Yes {
                        settled |= candidate.sure && folds_surely;
                        matched = true;
                        if !matches!(found, Found::Field(..)) {
                            found = Found::Field(relation, field);
                        }
                    }
                    self.use_field(relation, field, Reach::Named(name), certain && fit == Fit::Yes);
                }
                if fit == Fit::Yes && !has_it {
                    let plausible = self.may_have(relation, name, &key, !qualifier.is_empty());
                    if !matches!(found, Found::Field(..) | Found::Plausible) {
                        found = if plausible { Found::Plausible } else { Found::NoColumn };
                    }
                }
                // The others look further out for a relation of the same name that has the column.
                settled |= fit == Fit::Yes && !qualifier.is_empty() && self.engine.is_postgres();
            }
            let level = &self.levels[level];
            if settled && !level.porous {
                return (found, true);
            }
            let is_alias = qualifier.is_empty() && level.aliases.iter().any(|alias| *alias == key);
            if is_alias && found == Found::NoColumn {
                found = Found::Plausible;
            }
            certain &= !matched && !is_alias;
            self.spend(level.aliases.len());
        }
        (found, false)
    }

    /// Whether a relation may have a column that is not among its fields.
    fn may_have(&mut self, relation: usize, name: &Ident, key: &str, qualified: bool) -> bool {
        let (engine, open) = (self.engine, self.relations[relation].open);
        // Unless it is a column, `f.x` calls the function `x`.
        let may_call = open && qualified && engine.is_postgres();
        if may_call && matches!(self.relations[relation].origin, Origin::Function) {
            self.unsupported_but("a column of this function", "list its columns after its alias, as in `AS f (a, b)`");
        } else if may_call && ROW_FUNCTIONS.contains(&key) {
            self.construct(Construct::WholeRow);
            self.function_named(key);
        }
        if self.relations[relation].table().is_none() {
            return open;
        }
        let is_row_id =
            engine.is_sqlite() && matches!(key, "rowid" | "oid" | "_rowid_") || engine.is_mysql() && key == "_rowid";
        let is_system = engine.is_postgres() && matches!(key, "ctid" | "xmin" | "xmax" | "cmin" | "cmax" | "tableoid");
        if is_system || is_row_id && self.relations[relation].is_filtered() {
            self.unknown_column(std::slice::from_ref(name), Found::NoColumn);
        } else if is_row_id {
            // It is another name for the integer key, which may be any column.
            self.use_all(relation, &name.value, false);
        }
        is_system || is_row_id
    }

    fn fit(&self, relation: &Relation<'_>, qualifier: &[Ident]) -> Fit {
        let compare = |key: &str, name: &Ident| match self.engine.table_key(name) {
            other if key.is_empty() || other.is_empty() => Fit::No,
            other if other == key => Fit::Yes,
            other
                if !self.engine.is_postgres()
                    && self.engine.stored_column_key(&other) == self.engine.stored_column_key(key) =>
            {
                Fit::Maybe
            }
            _ => Fit::No,
        };
        match (qualifier, &relation.namespace) {
            ([table], _) => compare(&relation.key, table),
            ([namespace, table], Some(key)) if compare(key, namespace) == Fit::Yes => compare(&relation.key, table),
            // Engines differ in whether a schema may stand before an alias, and its name may be unknown to us.
            ([.., table], _) if !self.engine.is_postgres() && compare(&relation.key, table) != Fit::No => Fit::Maybe,
            _ => Fit::No,
        }
    }

    /// The relations of the innermost level that has any of this name.
    pub(super) fn relations_called(&mut self, name: &[Ident]) -> Vec<usize> {
        let mut called = Vec::new();
        for level in (self.floor..self.levels.len()).rev() {
            self.spend(self.levels[level].relations.len());
            let level = &self.levels[level];
            called.extend(
                level.relations.iter().filter(|&&relation| self.fit(&self.relations[relation], name) != Fit::No),
            );
            if !called.is_empty() {
                break;
            }
        }
        called
    }

    pub(super) fn use_all(&mut self, relation: usize, written: &str, certain: bool) {
        if relation == 0 && matches!(self.purpose, Purpose::Filter) {
            self.unsupported(&format!("`{written}` in a row filter"));
        }
        for field in 0..self.relations[relation].fields.len() {
            self.use_field(relation, field, Reach::Covered(written), certain);
        }
    }

    pub(super) fn use_field(&mut self, relation: usize, field: usize, reach: Reach<'_>, certain: bool) {
        if !self.spend(1) {
            return;
        }
        match &mut self.relations[relation].origin {
            Origin::Query | Origin::Function => return,
            Origin::Join(origins) => {
                let (relation, field) = origins[field];
                return self.use_field(relation, field, reach, certain);
            }
            Origin::Table(table) => {
                if let Some(used) = &mut table.used {
                    used[field] = true;
                    self.filtered_uses.push((relation, field, self.aggregate_depth));
                    self.spend(size_of::<(usize, usize, usize)>());
                }
            }
        }
        let Some(index) = self.relations[relation].table() else { return };
        *self.usage.columns.entry((index, field)).or_default() |= certain;
        if self.is_visible(relation, field) || !self.may_report() {
            return;
        }
        let candidates = match reach {
            Reach::Named(_) => self.columns_in_scope(),
            Reach::Covered(_) => self.visible_columns(relation).collect(),
        };
        let candidates = Candidates(&|| candidates.clone());
        self.schema.tables[index].with_column(field, |column| match reach {
            Reach::Named(name) => {
                let (written, meaning) = (&name.value, Some(column));
                self.note(Fact::Sql(SqlFact::Names { list: List::Columns, written, meaning, candidates }))
            }
            Reach::Covered(written) => self.note(Fact::Sql(SqlFact::Covers { written, column, candidates })),
        });
    }

    /// Whether the judge allows a field.
    pub(super) fn is_visible(&self, relation: usize, field: usize) -> bool {
        let relation = &self.relations[relation];
        match (&relation.origin, relation.table()) {
            (Origin::Join(origins), _) => self.is_visible(origins[field].0, origins[field].1),
            (_, Some(table)) if self.is_vetting() => self.schema.tables[table].verdicts(&self.judge).columns[field],
            _ => true,
        }
    }

    fn visible_columns(&self, relation: usize) -> impl Iterator<Item = String> {
        let Relation { fields, origin, .. } = &self.relations[relation];
        let is_stored = matches!(origin, Origin::Table(_));
        let visible =
            (0..fields.len()).filter(move |&field| !fields[field].key.is_empty() && self.is_visible(relation, field));
        visible.map(move |field| match &fields[field] {
            Field { key, .. } if is_stored => self.engine.suggest(key),
            Field { sql, .. } => sql.clone(),
        })
    }

    fn columns_in_scope(&self) -> Vec<String> {
        let relations = self.levels[self.floor..].iter().rev().flat_map(|level| &level.relations);
        let mut seen = std::collections::HashSet::new();
        let names = relations.flat_map(|&relation| self.visible_columns(relation));
        names.take(MOST_CANDIDATES).filter(|name| seen.insert(name.clone())).collect()
    }

    pub(super) fn unknown_column(&mut self, parts: &[Ident], found: Found) {
        let Some((name, qualifier)) = parts.split_last().filter(|_| self.may_report()) else { return };
        if found == Found::NoQualifier {
            return self.unknown_qualifier(qualifier);
        }
        let names = self.columns_in_scope();
        let (list, candidates) = (List::Columns, Candidates(&|| names.clone()));
        self.note(Fact::Sql(SqlFact::Names { list, written: &name.value, meaning: None, candidates }));
    }

    pub(super) fn unknown_qualifier(&mut self, qualifier: &[Ident]) {
        if !self.may_report() {
            return;
        }
        let relations = self.levels[self.floor..].iter().flat_map(|level| &level.relations);
        let names: Vec<String> =
            relations.filter_map(|&other| Some(self.relations[other].name.as_ref()?.to_string())).collect();

        let candidates = Candidates(&|| names.clone());
        self.note(Fact::UnknownName { kind: "table or alias", name: &written(qualifier), candidates });
    }

    /// Finding suggestions is costly, so they are not sought for more faults than a report holds.
    fn may_report(&mut self) -> bool {
        self.faults += 1;
        self.faults <= MOST_FAULTS || !self.findings.has_errors()
    }
}
