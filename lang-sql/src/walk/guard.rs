//! Puts row filters into a statement.
//!
//! A filter must hold before any of the statement's own expressions meets a row, since one that fails, such as a
//! cast, quotes the row's value in its error. So a table that is read gives way to a subquery that the planner may not
//! merge or push conditions into, and the conditions of a write are put under a `CASE`.

use sqlparser::ast::{Expr, Ident, TableFactor, TableWithJoins};
use stelp_core::Rule;
use stelp_core::policy::SqlDialect;

use super::scope::{Level, Origin, TableUse};
use super::{Purpose, Walker};
use crate::rewrite::{self, Assigned, Filter};
use crate::schema::Field;
use crate::usage::TableId;

/// The row's name inside a filtering subquery, where the filter uses the table's own name for something else.
const SPARE_NAME: &str = "stelp_row";

impl<'a> Walker<'a, '_> {
    pub(super) fn filter_of(&self, table: usize) -> Option<&'a Filter> {
        match self.purpose {
            Purpose::Vet(filters) => filters.of(table),
            Purpose::Filter | Purpose::Recheck => None,
        }
    }

    /// Walks a policy's filter on `table`.
    pub fn row_filter(&mut self, table: usize, condition: &mut Expr) {
        let name = TableId::Listed(table).ident(self.schema);
        let row = self.add_relation(self.table_relation(TableId::Listed(table), &name), Some(&name), &mut None);
        self.within(Level::of(&[row]), |walker| walker.expr(condition));
    }

    /// Replaces the filtered tables in a `FROM` whose query has been walked. Its relations start at `first`.
    pub(super) fn guard_reads(&mut self, items: &mut [TableWithJoins], first: usize) {
        if !matches!(self.purpose, Purpose::Vet(filters) if !filters.is_empty()) {
            return;
        }
        for TableWithJoins { relation, joins } in items {
            for factor in [relation].into_iter().chain(joins.iter_mut().map(|join| &mut join.relation)) {
                self.guard_factor(factor, first);
            }
        }
    }

    pub(super) fn guard_factor(&mut self, factor: &mut TableFactor, first: usize) {
        let name = match factor {
            TableFactor::NestedJoin { table_with_joins, .. } => {
                return self.guard_reads(std::slice::from_mut(table_with_joins), first);
            }
            TableFactor::Table { name, args: None, .. } => name.0.last().and_then(|part| part.as_ident()).cloned(),
            _ => None,
        };
        let Some(name) = name.filter(|_| self.spend(self.relations.len() - first)) else { return };
        let found = self.relations[first..].iter_mut().find_map(|relation| match &mut relation.origin {
            Origin::Table(TableUse {
                id: TableId::Listed(table),
                at,
                used: Some(used),
                narrowing,
                written: false,
                guarded,
            }) if *at == name.span.start => {
                *guarded = true;
                Some((*table, used.clone(), std::mem::take(narrowing), relation.fields.clone()))
            }
            _ => None,
        });
        let Some((table, used, narrowing, fields)) = found else { return };
        let Some(filter) = self.filter_of(table) else { return };
        let is_taken = filter.uses_name(&self.engine.table_key(&name));
        let row = if is_taken { SPARE_NAME.into() } else { Field::named(self.engine, &name).sql };
        // Only the columns in use, so that the database's own grants on columns are met too.
        let stored = &self.schema.tables[table].fields;
        let item = |at: usize| match (&stored[at].sql, &fields[at].sql) {
            (column, alias) if column == alias => format!("{row}.{column}"),
            (column, alias) => format!("{row}.{column} AS {alias}"),
        };
        let mut items: Vec<String> = (0..used.len()).filter(|&at| used[at]).map(item).collect();
        if items.is_empty() {
            items.push(format!("1 AS {SPARE_NAME}"));
        }

        let TableFactor::Table { alias, .. } = factor else { return };
        let inner_alias = is_taken.then(|| self.alias(Ident::new(SPARE_NAME)));
        let outer_name = std::mem::replace(alias, inner_alias).map_or(name, |alias| alias.name);
        let fence = match self.engine.0 {
            SqlDialect::Postgres => " OFFSET 0",
            SqlDialect::Mysql => " LIMIT 18446744073709551615",
            SqlDialect::Sqlite => " LIMIT -1 OFFSET 0",
            _ => "",
        };
        let mut condition = self.condition(filter, &row);
        condition.extend(narrowing.iter().map(|(column, rest)| format!(" AND {row}.{} {rest}", stored[*column].sql)));
        let subquery = format!("(SELECT {} FROM {factor} WHERE {condition}{fence})", items.join(", "));
        *factor = rewrite::table(Ident::new(subquery).into(), Some(self.alias(outer_name)));
    }

    /// Fails closed if some way of reading a filtered table has been overlooked.
    pub(super) fn check_all_guarded(&mut self) {
        let is_bare = |origin: &Origin| {
            matches!(origin, Origin::Table(TableUse { used: Some(_), written: false, guarded: false, .. }))
        };
        if !self.findings.has_errors() && self.relations.iter().any(|relation| is_bare(&relation.origin)) {
            self.found(Rule::InternalError, "stelp failed to apply a row filter", "");
        }
    }

    /// The text of a filter on the relation that is written `row`.
    fn condition(&mut self, filter: &Filter, row: &str) -> String {
        let Purpose::Vet(filters) = self.purpose else { return String::new() };
        self.added.add_reads(&filter.usage);
        let schema = self.schema;
        let text = filters.render(filter, &schema.tables[filter.table].fields, row, |table| {
            // One of the statement's CTEs would stand in for the table that the filter consults.
            self.cte_like(table).filter(|&cte| self.ctes[cte].renamed.is_none())?;
            if schema.home.is_none() {
                self.unsupported_but("a CTE of this name", "give the CTE another name");
            }
            schema.home.as_ref().map(|home| self.engine.quote(home))
        });
        self.spend(text.len() * rewrite::WORK_PER_BYTE);
        if self.stopped { String::new() } else { text }
    }

    /// The filter on the target of a write, if it has one.
    fn target_condition(&mut self, target: usize) -> Option<String> {
        let relation = &self.relations[target];
        let (filter, row) =
            (self.filter_of(relation.table()?)?, Field::named(self.engine, relation.name.as_ref()?).sql);
        let is_twin = |&other: &usize| other != target && self.relations[other].key.eq_ignore_ascii_case(&relation.key);
        if filter.uses_name(&relation.key)
            || self.levels.last().is_some_and(|level| level.relations.iter().any(is_twin))
        {
            self.unsupported_but("this name for the table that is changed", "give it another alias");
        }
        Some(self.condition(filter, &row))
    }

    /// Confines the condition of a write, which has been walked, to the target's own rows.
    pub(super) fn guard_write(&mut self, target: usize, condition: &mut Option<Expr>) {
        let Some(filter) = self.target_condition(target) else { return };
        // PostgreSQL can plan such a join only if the `WHERE` rules out one side's NULLs, which a `CASE` would hide.
        if self.has_loose_full_join && self.engine.is_postgres() {
            self.unsupported_but("this `FULL JOIN` in a write", "join on `=` of two columns, or use `LEFT JOIN`");
        }
        let mut terms = vec![filter];
        let splits = self.compares_safely() && self.is_stored(target);
        let parts = condition.as_ref().map(|whole| if splits { rewrite::conjuncts(whole) } else { vec![whole] });
        // Plain comparisons stay outside, where they can use an index. The order is kept for the sake of each `?`.
        let parts = Vec::from_iter(parts.into_iter().flatten().map(|part| (part, splits && self.cannot_fail(part))));
        for run in parts.chunk_by(|(_, first), (_, second)| first == second) {
            let text = run.iter().map(|(part, _)| part.to_string()).collect::<Vec<_>>().join(" AND ");
            terms.push(if run.iter().all(|&(_, is_plain)| is_plain) {
                text
            } else if self.engine.is_unverified() {
                format!("({text})")
            } else {
                format!("CASE WHEN {} THEN ({text}) END", self.target_condition(target).unwrap_or_default())
            });
        }
        *condition = Some(rewrite::verbatim(terms.join(" AND ")));
    }

    /// Refuses a write unless a row with these values is certain to meet its table's filter.
    pub(super) fn check_row(&mut self, target: usize, row: &Assigned<'_>) {
        let (Purpose::Vet(filters), Some(table)) = (self.purpose, self.relations[target].table()) else { return };
        let Some(column) = filters.of(table).and_then(|filter| filter.prove(filters, row).err()) else { return };
        let help = match column.filter(|&column| self.is_visible(target, column)) {
            Some(column) => {
                let name = self.engine.suggest(&self.schema.tables[table].columns[column]);
                let or = if row.is_new { "" } else { "leave it as it is, or " };
                format!(
                    "`{name}` is restricted: {or}give it as a literal, with the value that it has in the rows you can read"
                )
            }
            None => "this kind of write cannot be made on this table".into(),
        };
        self.escapes_filter(target, &help);
    }

    /// Refuses a write that no filter can confine, if its target has one.
    pub(super) fn escapes_filter(&mut self, target: usize, help: &str) {
        let relation = &self.relations[target];
        if let Some(table) = relation.table().filter(|_| relation.is_filtered()) {
            let name = &self.schema.tables[table].name;
            let message = format!("this write could reach beyond the rows of `{name}` that are allowed");
            self.note(stelp_core::Fact::Found {
                rule: Rule::RowFilterViolation,
                subject: name,
                message: &message,
                help,
            });
        }
    }
}
