//! `INSERT` and its upserts.

use sqlparser::ast::{
    AssignmentTarget, ConflictTarget, DoUpdate, Expr, GroupByExpr, Ident, Insert, InsertAliases, InsertOverriding,
    ObjectName, OnConflict, OnConflictAction, OnInsert, SelectItem, SetExpr, TableObject,
};

use super::Walker;
use super::scope::{Level, Shape};
use super::select::is_star;
use crate::rewrite::{self, Assigned};
use crate::vocabulary::Construct;

impl Walker<'_, '_> {
    pub(super) fn insert(&mut self, insert: &mut Insert) -> Shape {
        let Insert {
            insert_token,
            table,
            table_alias,
            columns,
            source,
            assignments,
            or,
            replace_into,
            overriding,
            on,
            insert_alias,
            returning,
            // These change nothing that is judged.
            ignore: _,
            into: _,
            priority: _,
            has_table_keyword,
            optimizer_hints,
            by_name,
            overwrite,
            partitioned,
            after_columns,
            output,
            settings,
            format_clause,
            multi_table_insert_type,
            multi_table_into_clauses,
            multi_table_when_clauses,
            multi_table_else_clause,
        } = insert;
        self.pass(insert_token.0.span);
        self.statement_kind("insert");
        let foreign = [
            *has_table_keyword || *by_name || *overwrite,
            !optimizer_hints.is_empty() || partitioned.is_some() || !after_columns.is_empty(),
            output.is_some() || settings.is_some() || format_clause.is_some(),
            multi_table_insert_type.is_some() || multi_table_else_clause.is_some(),
            !multi_table_into_clauses.is_empty() || !multi_table_when_clauses.is_empty(),
        ];
        let (TableObject::TableName(name), false) = (table, foreign.contains(&true)) else {
            self.unsupported("this kind of `INSERT`");
            return Shape::unknown();
        };
        let alias = table_alias.as_mut().map(|alias| {
            alias.explicit |= !self.engine.is_unverified();
            self.alias(alias.alias.clone())
        });
        let target = self.target(&mut rewrite::table(name.clone(), alias));
        self.on_conflict(target, or);
        if *replace_into {
            self.replaces(target);
        }
        if *overriding == Some(InsertOverriding::User) {
            self.escapes_filter(target, "leave out `OVERRIDING USER VALUE`");
        }
        if let Some(source) = source {
            let columns = self.inserted_columns(target, columns);
            self.query(source);
            if self.relations[target].is_filtered() {
                self.check_new_rows(target, &columns, &source.body);
            }
            self.refuse_if(!assignments.is_empty(), "both `SET` and rows");
        } else {
            // `DEFAULT VALUES`, or MySQL's `SET a = 1`.
            let mut numbers = Vec::new();
            for assignment in assignments.iter_mut() {
                self.within(Level::of(&[target]), |walker| walker.assigned_value(&mut assignment.value));
                match &assignment.target {
                    AssignmentTarget::ColumnName(name) => numbers.push(self.assigned_column(name, &[target]).1),
                    AssignmentTarget::Tuple(_) => self.unsupported("a list of columns in this `SET`"),
                }
            }
            self.refuse_if(!columns.is_empty(), "columns without rows");
            self.check_new_row(target, &numbers, assignments.iter().map(|assignment| Some(&assignment.value)));
        }
        if let Some(on) = on {
            self.upsert(target, on, insert_alias.as_ref());
        }
        let joined = self.alone(target);
        self.returning(returning, &joined)
    }

    /// The number of each column that is given a value.
    pub(super) fn inserted_columns(&mut self, target: usize, names: &[ObjectName]) -> Vec<Option<usize>> {
        if names.is_empty() {
            self.use_all(target, "INSERT without a list of columns", true);
            return (0..self.relations[target].fields.len()).map(Some).collect();
        }
        names.iter().map(|name| self.assigned_column(name, &[target]).1).collect()
    }

    pub(super) fn check_new_row<'e>(
        &mut self,
        target: usize,
        columns: &[Option<usize>],
        values: impl ExactSizeIterator<Item = Option<&'e Expr>>,
    ) {
        // With fewer values than columns, SQLite skips generated columns and the places shift.
        let lines_up = values.len() == columns.len() || self.engine.is_postgres();
        let known =
            columns.iter().zip(values).filter_map(|(column, value)| Some(((*column)?, value.filter(|_| lines_up))));
        let row = Assigned { is_new: true, values: known.collect() };
        if self.spend(1 + row.values.len()) {
            self.check_row(target, &row);
        }
    }

    fn check_new_rows(&mut self, target: usize, columns: &[Option<usize>], source: &SetExpr) {
        match source {
            SetExpr::Values(values) => {
                values.rows.iter().for_each(|row| self.check_new_row(target, columns, row.content.iter().map(Some)));
            }
            SetExpr::Query(query) => self.check_new_rows(target, columns, &query.body),
            SetExpr::SetOperation { left, right, set_quantifier, .. }
                if !set_quantifier.to_string().contains("NAME") =>
            {
                self.check_new_rows(target, columns, left);
                self.check_new_rows(target, columns, right);
            }
            SetExpr::Select(select) if keeps_constants(&select.group_by) => {
                // An item that gives several columns shifts those after it.
                let mut in_place = true;
                let values = select.projection.iter().map(|item| {
                    let value = match item {
                        SelectItem::UnnamedExpr(expr) | SelectItem::ExprWithAlias { expr, .. } => Some(expr),
                        _ => None,
                    };
                    in_place &= value.is_some_and(|value| !rewrite::is_verbatim(value) && !is_star(value));
                    value.filter(|_| in_place)
                });
                self.check_new_row(target, columns, values);
            }
            _ => self.check_new_row(target, columns, std::iter::empty()),
        }
    }

    fn upsert(&mut self, target: usize, on: &mut OnInsert, alias: Option<&InsertAliases>) {
        self.construct(Construct::Upsert);
        match on {
            OnInsert::DuplicateKeyUpdate(assignments) => {
                self.statement_kind("update");
                self.escapes_filter(target, "use a plain `INSERT` or `UPDATE`");
                let mut level = Level::of(&[target]);
                if let Some(InsertAliases { row_alias, col_aliases }) = alias {
                    self.refuse_if(col_aliases.as_ref().is_some_and(|names| !names.is_empty()), "column aliases here");
                    let name = self.idents(row_alias).pop();
                    level.relations.extend(name.map(|name| self.twin(target, &name)));
                }
                self.within(level, |walker| walker.assignments(assignments, &[target], None));
            }
            OnInsert::OnConflict(OnConflict { conflict_target, action }) => {
                match conflict_target {
                    Some(ConflictTarget::Columns { columns, predicate }) => {
                        self.within(Level::of(&[target]), |walker| {
                            for column in columns {
                                walker.column(std::slice::from_ref(column));
                            }
                            walker.exprs(predicate);
                        })
                    }
                    // Its columns are unknown, and a conflict tells whether a value is in them.
                    Some(ConflictTarget::OnConstraint(_)) => self.use_all(target, "ON CONSTRAINT", false),
                    None => {}
                }
                match action {
                    OnConflictAction::DoNothing => {}
                    OnConflictAction::DoUpdate(DoUpdate { assignments, selection }) => {
                        self.statement_kind("update");
                        let excluded = self.twin(target, &Ident::new("excluded"));
                        self.within(Level::of(&[target, excluded]), |walker| {
                            walker.assignments(assignments, &[target], Some(excluded));
                            walker.exprs(&mut *selection);
                            walker.guard_write(target, selection);
                        });
                    }
                }
            }
            _ => self.unsupported("this kind of upsert"),
        }
    }
}

/// A total row of `ROLLUP` and the like has NULL even for a constant.
fn keeps_constants(group_by: &GroupByExpr) -> bool {
    let makes_totals = |key: &Expr| matches!(key, Expr::GroupingSets(_) | Expr::Cube(_) | Expr::Rollup(_));
    matches!(group_by, GroupByExpr::Expressions(keys, modifiers) if modifiers.is_empty() && !keys.iter().any(makes_totals))
}
