//! `UPDATE` and `DELETE`, and what all writes share: a target, assignments and `RETURNING`.

use sqlparser::ast::{
    Assignment, AssignmentTarget, Delete, Expr, FromTable, Ident, ObjectName, OrderByExpr, SelectItem,
    SqliteOnConflict, Statement, TableFactor, TableWithJoins, Update, UpdateTableFromKind,
};
use stelp_core::{Fact, List, SqlFact};

use super::Walker;
use super::names::Found;
use super::scope::{Level, Origin, Relation, Shape};
use super::star::Joined;
use crate::rewrite::Assigned;
use crate::vocabulary::Construct;

/// The clauses with which `UPDATE` and `DELETE` pick their rows.
struct Rows<'q> {
    selection: &'q mut Option<Expr>,
    order_by: &'q mut Vec<OrderByExpr>,
    limit: &'q mut Option<Expr>,
}

impl Walker<'_, '_> {
    /// Returns the columns of its `RETURNING`.
    pub(super) fn write(&mut self, statement: &mut Statement) -> Shape {
        match statement {
            Statement::Insert(insert) => self.insert(insert),
            Statement::Update(update) => self.update(update),
            Statement::Delete(delete) => self.delete(delete),
            Statement::Merge(merge) => self.merge_into(merge),
            _ => {
                self.unsupported("this kind of statement");
                Shape::unknown()
            }
        }
    }

    fn update(&mut self, update: &mut Update) -> Shape {
        let Update {
            update_token,
            optimizer_hints,
            table,
            on_cluster,
            assignments,
            from,
            selection,
            returning,
            output,
            or,
            order_by,
            limit,
            settings,
        } = update;
        self.pass(update_token.0.span);
        self.statement_kind("update");
        self.refuse_if(
            !optimizer_hints.is_empty() || on_cluster.is_some() || output.is_some() || settings.is_some(),
            "this clause",
        );
        let others = match from {
            Some(UpdateTableFromKind::AfterSet(others) | UpdateTableFromKind::BeforeSet(others)) => &mut others[..],
            None => &mut [],
        };
        let (first, table) = (self.relations.len(), std::slice::from_mut(table));
        let (joined, mut targets) = self.targets_and_others(table, others);
        self.within(Level::of(&joined.relations), |walker| {
            walker.late_conditions(others);
            let candidates = if targets.is_empty() { &joined.relations } else { &targets };
            targets = walker.assignments(assignments, candidates, None);
            targets.iter().for_each(|&target| walker.on_conflict(target, or));
            walker.pick_rows(&targets, &joined, Rows { selection, order_by, limit });
        });
        let shape = self.returning(returning, &joined);
        self.guard_reads(table, first);
        self.guard_reads(others, first);
        shape
    }

    fn delete(&mut self, delete: &mut Delete) -> Shape {
        let Delete {
            delete_token,
            optimizer_hints,
            tables,
            from,
            on_cluster,
            using,
            selection,
            returning,
            output,
            order_by,
            limit,
            settings,
        } = delete;
        self.pass(delete_token.0.span);
        self.statement_kind("delete");
        self.refuse_if(
            !optimizer_hints.is_empty() || on_cluster.is_some() || output.is_some() || settings.is_some(),
            "this clause",
        );
        let (FromTable::WithFromKeyword(from) | FromTable::WithoutKeyword(from)) = from;
        if using.is_some() && (self.engine.is_mysql() || self.engine.is_sqlite()) {
            self.unsupported_but("`DELETE … USING` in this dialect", "use a subquery in `WHERE`");
        }
        let (first, others) = (self.relations.len(), using.as_deref_mut().unwrap_or_default());
        let (joined, mut targets) = self.targets_and_others(from, others);
        self.within(Level::of(&joined.relations), |walker| {
            walker.only_in(tables.is_empty() || walker.engine.is_mysql(), "tables between `DELETE` and `FROM`");
            for name in tables.iter() {
                let parts = walker.idents(name);
                let called = walker.relations_called(&parts);
                if called.is_empty() {
                    walker.unknown_qualifier(&parts);
                }
                called.into_iter().for_each(|target| walker.add_target(target, &mut targets));
            }
            walker.refuse_if(tables.is_empty() && targets.is_empty(), "`DELETE` from a join");
            walker.pick_rows(&targets, &joined, Rows { selection, order_by, limit });
        });
        let shape = self.returning(returning, &joined);
        self.guard_reads(from, first);
        self.guard_reads(others, first);
        shape
    }

    /// All relations of a write, and its target, unless that is one of MySQL's joins and remains to be picked.
    fn targets_and_others(
        &mut self,
        table: &mut [TableWithJoins],
        others: &mut [TableWithJoins],
    ) -> (Joined, Vec<usize>) {
        let (mut joined, targets) = match table {
            [TableWithJoins { relation: relation @ TableFactor::Table { .. }, joins }] if joins.is_empty() => {
                let target = self.target(relation);
                (self.alone(target), vec![target])
            }
            _ => {
                self.refuse_if(!self.engine.is_mysql(), "a write to a join");
                (self.from(table), Vec::new())
            }
        };
        if !others.is_empty() {
            // The other tables cannot see the target, so they are a `FROM` of their own.
            joined.append(self.from(others));
            self.count_join();
        }
        (joined, targets)
    }

    /// The table that a write names. A CTE of that name does not hide it.
    pub(super) fn target(&mut self, factor: &mut TableFactor) -> usize {
        self.table_options(factor);
        let (parts, alias) = match factor {
            TableFactor::Table { name, alias, args: None, .. } => (self.idents(name), alias),
            _ => {
                self.unsupported("a write to anything but a table");
                (Vec::new(), &mut None)
            }
        };
        self.refuse_if(alias.as_ref().is_some_and(|alias| !alias.columns.is_empty()), "column aliases here");
        if let ([name], false) = (&parts[..], self.engine.is_postgres() || self.engine.is_sqlite()) {
            let is_cte = self.cte_like(&self.engine.table_key(name)).is_some();
            self.refuse_if(is_cte, "a write to a CTE");
        }
        let target = self.table(&parts, alias);
        if matches!(self.relations[target].origin, Origin::Table(_)) {
            self.add_target(target, &mut Vec::new());
        }
        target
    }

    /// Tells the judge that a relation is changed, and adds it to `targets`.
    fn add_target(&mut self, relation: usize, targets: &mut Vec<usize>) {
        if targets.contains(&relation) {
            return;
        }
        targets.push(relation);
        let Origin::Table(table) = &mut self.relations[relation].origin else {
            // A table that is refused or unknown has been reported already.
            return self.refuse_if(!self.findings.has_errors(), "a write to anything but a table");
        };
        let id = table.id.clone();
        if !std::mem::replace(&mut table.written, true) && self.is_vetting() {
            self.names_table(List::WritableTables, id.name(self.schema), Some(&id));
        }
        self.usage.writes.insert(id);
    }

    fn pick_rows(&mut self, targets: &[usize], joined: &Joined, Rows { selection, order_by, limit }: Rows<'_>) {
        if let (None, Some(name)) =
            (&selection, targets.first().and_then(|&target| self.relations[target].name.clone()))
        {
            self.pass(name.span);
            self.judged(Fact::Sql(SqlFact::UnfilteredWrite { table: &name.value }));
        }
        self.exprs(&mut *selection);
        self.order_keys(order_by, &[]);
        self.exprs(limit);
        for &target in targets {
            // MySQL would try the join's conditions on the rows that the filter leaves out.
            if self.engine.is_mysql() && joined.relations.len() > 1 && self.relations[target].is_filtered() {
                self.unsupported_but("a join in a write to this table", "use a subquery in `WHERE`");
            }
            self.guard_write(target, selection);
        }
    }

    /// Walks a `SET` whose columns belong to some of `candidates`, and returns those.
    /// In an upsert, `excluded` is the row that was to be inserted.
    pub(super) fn assignments(
        &mut self,
        assignments: &mut [Assignment],
        candidates: &[usize],
        excluded: Option<usize>,
    ) -> Vec<usize> {
        let mut targets = Vec::new();
        let mut values = Vec::new();
        for Assignment { target, value } in assignments {
            match (&*target, &mut *value) {
                (AssignmentTarget::Tuple(_), Expr::Tuple(parts)) => {
                    parts.iter_mut().for_each(|part| self.assigned_value(part))
                }
                (_, value) => self.assigned_value(value),
            }
            let (names, parts): (&[ObjectName], &[Expr]) = match (&*target, &*value) {
                (AssignmentTarget::ColumnName(name), value) => {
                    (std::slice::from_ref(name), std::slice::from_ref(value))
                }
                (AssignmentTarget::Tuple(names), Expr::Tuple(parts)) if parts.len() == names.len() => (names, parts),
                (AssignmentTarget::Tuple(names), _) => (names, &[]),
            };
            for (place, name) in names.iter().enumerate() {
                let (owners, column) = self.assigned_column(name, candidates);
                // That row has been shown to meet the filter, so its value does, unless the filter ties it to others.
                let mut is_proven = |column| {
                    let filter =
                        self.relations[*candidates.first()?].table().and_then(|table| self.filter_of(table))?;
                    Some(filter.tests_alone(column) && self.plain_column(parts.get(place)?)? == (excluded?, column))
                };
                if let Some(column) = column
                    && is_proven(column) != Some(true)
                {
                    values.push((owners.clone(), column, parts.get(place)));
                }
                owners.into_iter().for_each(|owner| self.add_target(owner, &mut targets));
            }
        }
        if let [only] = candidates {
            self.add_target(*only, &mut targets);
        }
        for &target in &targets {
            let own = values.iter().filter(|(owners, ..)| owners.contains(&target));
            self.check_row(
                target,
                &Assigned { is_new: false, values: own.map(|&(_, column, value)| (column, value)).collect() },
            );
        }
        targets
    }

    /// The relations that may own a column that is written, and its number if it is known.
    pub(super) fn assigned_column(&mut self, name: &ObjectName, candidates: &[usize]) -> (Vec<usize>, Option<usize>) {
        let parts = self.idents(name);
        // To PostgreSQL, `a.b` is here a field of the column `a`.
        self.only_in(parts.len() == 1 || self.engine.is_mysql(), "a qualified name for a column that is written");
        let floor = std::mem::replace(&mut self.floor, self.levels.len());
        let owners = self.within(Level::of(candidates), |walker| match walker.column(&parts) {
            Found::Field(relation, column) => (vec![relation], Some(column)),
            Found::Plausible if parts.len() > 1 => (walker.relations_called(&parts[..parts.len() - 1]), None),
            Found::Plausible => (candidates.to_vec(), None),
            Found::NoColumn | Found::NoQualifier => (Vec::new(), None),
        });
        self.floor = floor;
        owners
    }

    /// SQLite's `OR …`.
    pub(super) fn on_conflict(&mut self, target: usize, or: &mut Option<SqliteOnConflict>) {
        self.only_in(or.is_none() || self.engine.is_sqlite(), "`OR` after the verb");
        match or {
            Some(SqliteOnConflict::Replace) => self.replaces(target),
            // The table itself may say `ON CONFLICT REPLACE`.
            None if self.engine.is_sqlite() && self.relations[target].is_filtered() => {
                *or = Some(SqliteOnConflict::Abort)
            }
            _ => {}
        }
    }

    /// A write that removes whichever rows are in its way.
    pub(super) fn replaces(&mut self, target: usize) {
        self.statement_kind("update");
        self.statement_kind("delete");
        self.escapes_filter(target, "use a plain `INSERT` or `UPDATE`");
    }

    /// `joined` starts with the target.
    pub(super) fn returning(&mut self, items: &mut Option<Vec<SelectItem>>, joined: &Joined) -> Shape {
        let (Some(items), Some(&target)) = (items, joined.relations.first()) else { return Shape::default() };
        self.construct(Construct::Returning);
        // SQLite sees the target alone, and by its table's name.
        let own = match &self.relations[target].origin {
            Origin::Table(table) if self.engine.is_sqlite() => {
                let twin = self.twin(target, &table.id.ident(self.schema));
                Some(self.alone(twin))
            }
            _ => None,
        };
        let joined = own.as_ref().unwrap_or(joined);
        self.within(Level::of(&joined.relations), |walker| walker.projection(items, &joined.slots).0)
    }

    /// The columns of a write's target under another name.
    pub(super) fn twin(&mut self, target: usize, name: &Ident) -> usize {
        let Relation { fields, open, .. } = &self.relations[target];
        let origin = Origin::Join((0..fields.len()).map(|field| (target, field)).collect());
        let twin = Relation { fields: fields.clone(), open: *open, origin, ..Relation::default() };
        self.add_relation(twin, Some(name), &mut None)
    }
}
