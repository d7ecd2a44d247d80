//! Keeps `GROUP BY` on a primary key working when its table is filtered.
//!
//! PostgreSQL lets a query that groups by a table's key use the table's other columns, but a filtering subquery has no
//! key. So those columns are added to the `GROUP BY`. Only a query that would otherwise be an error is changed.

use std::collections::BTreeSet;
use std::ops::Range;

use sqlparser::ast::{Expr, GroupByExpr, Select, SelectItem};

use super::Walker;
use super::names::Found;
use super::scope::Shape;
use crate::rewrite;

/// Which parts of `Walker::filtered_uses` the clauses of one `SELECT` made.
pub(super) struct Uses {
    /// One for each item of the select list.
    pub items: Vec<Range<usize>>,
    pub group_by: Range<usize>,
    /// `HAVING`, `ORDER BY` and the like.
    pub later: Range<usize>,
}

impl Walker<'_, '_> {
    pub(super) fn group_by_dependents(&mut self, select: &mut Select, result: &Shape, uses: Uses) {
        let GroupByExpr::Expressions(keys, _) = &mut select.group_by else { return };
        if !self.engine.is_postgres() || keys.is_empty() || self.filtered_uses.is_empty() {
            return;
        }
        // A column that occurs in a key, even as `lower(name)`, may be used through it, and must not split its groups.
        let (mut in_keys, mut grouped) = (self.outside_aggregates(uses.group_by), BTreeSet::new());
        for mut key in keys.iter() {
            let place = match key {
                Expr::Value(number) => {
                    number.to_string().parse::<usize>().ok().and_then(|number| number.checked_sub(1))
                }
                Expr::Tuple(_) | Expr::GroupingSets(_) | Expr::Cube(_) | Expr::Rollup(_) => return,
                _ if self.plain_column(key).is_none() => self.result_field(key, &result.fields),
                _ => None,
            };
            if let Some(place) = place {
                let item = select.projection.get(place).filter(|_| select.projection.len() == result.fields.len());
                let Some(SelectItem::UnnamedExpr(expr) | SelectItem::ExprWithAlias { expr, .. }) = item else { return };
                in_keys.extend(self.outside_aggregates(uses.items.get(place).cloned().unwrap_or_default()));
                key = expr;
            }
            grouped.extend(self.plain_column(key));
        }
        let used: BTreeSet<_> =
            uses.items.into_iter().chain([uses.later]).flat_map(|part| self.outside_aggregates(part)).collect();
        for &(index, field) in used.difference(&in_keys) {
            let relation = &self.relations[index];
            let (Some(table), Some(name)) = (relation.table(), &relation.name) else { continue };
            let key = &self.schema.tables[table].primary_key;
            let is_here = self.levels.last().is_some_and(|level| level.relations.contains(&index));
            if is_here && !key.is_empty() && key.iter().all(|&column| grouped.contains(&(index, column))) {
                keys.push(rewrite::verbatim(format!("{name}.{}", relation.fields[field].sql)));
            }
        }
    }

    fn outside_aggregates(&mut self, part: Range<usize>) -> BTreeSet<(usize, usize)> {
        let part = if self.spend(part.len()) { part } else { 0..0 };
        let uses = self.filtered_uses[part].iter().filter(|(.., depth)| *depth == self.aggregate_depth);
        uses.map(|&(relation, field, _)| (relation, field)).collect()
    }

    pub(super) fn plain_column(&mut self, expr: &Expr) -> Option<(usize, usize)> {
        let parts = match expr {
            Expr::Identifier(name) => std::slice::from_ref(name),
            Expr::CompoundIdentifier(parts) => parts,
            _ => return None,
        };
        match self.search(parts) {
            Found::Field(relation, field) => Some((relation, field)),
            _ => None,
        }
    }
}
