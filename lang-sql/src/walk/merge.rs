//! `MERGE`.

use sqlparser::ast::{
    Merge, MergeAction, MergeClause, MergeClauseKind, MergeInsertExpr, MergeInsertKind, MergeUpdateExpr,
    MergeUpdateKind,
};

use super::Walker;
use super::scope::{Level, Shape};
use crate::rewrite;

impl Walker<'_, '_> {
    pub(super) fn merge_into(&mut self, merge: &mut Merge) -> Shape {
        let Merge { merge_token, optimizer_hints, into: _, table, source, on, clauses, output } = merge;
        self.pass(merge_token.0.span);
        self.statement_kind("merge");
        self.only_in(self.engine.is_postgres(), "`MERGE`");
        self.refuse_if(!optimizer_hints.is_empty() || output.is_some(), "this clause");
        let (first, target) = (self.relations.len(), self.target(table));
        let sources = self.factor(source, &[]).relations;
        self.count_join();
        let both = [&[target], &sources[..]].concat();
        self.within(Level::of(&both), |walker| {
            walker.expr(on);
            rewrite::replace_with(on, |on| {
                let mut on = Some(on);
                walker.guard_write(target, &mut on);
                on.unwrap_or_else(|| rewrite::verbatim(String::new()))
            });
        });
        for MergeClause { when_token, clause_kind, predicate, action } in clauses {
            self.pass(when_token.0.span);
            let visible = match clause_kind {
                MergeClauseKind::Matched => &both[..],
                MergeClauseKind::NotMatched | MergeClauseKind::NotMatchedByTarget => &sources,
                MergeClauseKind::NotMatchedBySource => &both[..1],
            };
            self.within(Level::of(visible), |walker| {
                walker.exprs(&mut *predicate);
                if *clause_kind == MergeClauseKind::NotMatchedBySource {
                    walker.guard_write(target, predicate);
                }
                walker.merge_action(target, action);
            });
        }
        self.guard_factor(source, first);
        Shape::default()
    }

    fn merge_action(&mut self, target: usize, action: &mut MergeAction) {
        match action {
            MergeAction::Insert(MergeInsertExpr {
                columns,
                kind: MergeInsertKind::Values(values),
                insert_predicate: None,
                ..
            }) => {
                self.statement_kind("insert");
                self.values(values);
                let columns = self.inserted_columns(target, columns);
                values.rows.iter().for_each(|row| self.check_new_row(target, &columns, row.content.iter().map(Some)));
            }
            MergeAction::Update(MergeUpdateExpr {
                kind: MergeUpdateKind::Set(set),
                update_predicate: None,
                delete_predicate: None,
                ..
            }) => {
                self.statement_kind("update");
                self.assignments(set, &[target], None);
            }
            MergeAction::Delete { delete_token: _ } => drop(self.statement_kind("delete")),
            MergeAction::DoNothing { do_token: _, nothing_token: _ } => {}
            MergeAction::Insert(_) | MergeAction::Update(_) => self.unsupported("this action of `MERGE`"),
        }
    }
}
