//! `FROM`: joins and their operands, and what each part can see of the others.
//!
//! In PostgreSQL and MySQL an `ON` sees the operands of its own join. In SQLite it sees the whole `FROM`, and so do a
//! function's arguments, so there both are walked late, with the `WHERE`.

use sqlparser::ast::{
    BinaryOperator, Expr, FunctionArg, Ident, Join, JoinConstraint, JoinOperator, JsonTableColumn, ObjectName,
    TableAlias, TableFactor, TableFunctionArgs, TableWithJoins,
};
use stelp_core::{Fact, SqlFact};

use super::Walker;
use super::scope::{Level, Origin, Relation, Shape};
use super::star::Joined;
use crate::rewrite;
use crate::schema::Field;
use crate::vocabulary::{Construct, purity};

impl Walker<'_, '_> {
    pub(super) fn from(&mut self, items: &mut [TableWithJoins]) -> Joined {
        let mut all = Joined::default();
        for item in items {
            let follows = !all.relations.is_empty();
            let first = self.factor(&mut item.relation, &all.relations);
            if follows {
                self.count_join();
            }
            // To SQLite a comma is a join like any other, and to the others it binds less tightly.
            if self.engine.is_sqlite() {
                all.append(first);
                all = self.joins(all, &mut item.joins, &[]);
            } else {
                let joined = self.joins(first, &mut item.joins, &all.relations);
                all.append(joined);
            }
        }
        all
    }

    pub(super) fn count_join(&mut self) {
        self.joins += 1;
        self.construct(Construct::Join);
        self.judged(Fact::Sql(SqlFact::Join(self.joins)));
    }

    fn joins(&mut self, mut left: Joined, joins: &mut [Join], before: &[usize]) -> Joined {
        for Join { relation, global, join_operator } in joins {
            let right = self.factor(relation, &[before, &left.relations].concat());
            self.count_join();
            self.only_in(!*global, "`GLOBAL JOIN`");
            self.check_join_kind(join_operator);
            let keeps_right = matches!(join_operator, JoinOperator::Right(_) | JoinOperator::RightOuter(_));
            // MySQL swaps the operands, so that a lateral item on the left can see the right.
            let looks_right = keeps_right && left.relations.iter().any(|&relation| self.relations[relation].lateral);
            self.refuse_if(looks_right && self.engine.is_mysql(), "`RIGHT JOIN` after a lateral item");
            left = match constraint(join_operator) {
                Some(JoinConstraint::Using(names)) => self.join_using(left, right, names, keeps_right),
                Some(JoinConstraint::Natural) => self.join_naturally(left, right, keeps_right),
                constraint => {
                    left.append(right);
                    match constraint {
                        Some(JoinConstraint::On(_)) if self.engine.is_sqlite() => {}
                        Some(JoinConstraint::On(on)) => {
                            let before = if self.engine.is_unverified() { before } else { &[] };
                            let level = self.beside(&[before, &left.relations].concat());
                            self.within(level, |walker| walker.expr(on));
                        }
                        Some(JoinConstraint::UsingAlias(..)) => self.unsupported("an alias for `USING`"),
                        Some(JoinConstraint::None) => drop(self.construct(Construct::CrossJoin)),
                        Some(JoinConstraint::Using(_) | JoinConstraint::Natural) | None => {}
                    }
                    left
                }
            };
        }
        left
    }

    fn check_join_kind(&mut self, operator: &JoinOperator) {
        use JoinOperator as J;
        match operator {
            J::Join(_)
            | J::Inner(_)
            | J::Left(_)
            | J::LeftOuter(_)
            | J::Right(_)
            | J::RightOuter(_)
            | J::CrossJoin(_) => {}
            J::FullOuter(constraint) => {
                self.only_in(!self.engine.is_mysql(), "`FULL JOIN`");
                self.has_loose_full_join |= matches!(constraint, JoinConstraint::On(on) if !equates_columns(on));
            }
            J::StraightJoin(_) => self.only_in(self.engine.is_mysql(), "`STRAIGHT_JOIN`"),
            J::CrossApply | J::OuterApply => self.only_in(false, "`APPLY`"),
            J::Semi(_) | J::LeftSemi(_) | J::RightSemi(_) | J::Anti(_) | J::LeftAnti(_) | J::RightAnti(_) => {
                self.unsupported_but("a semi or anti join", "use `EXISTS`");
            }
            J::AsOf { .. } | J::ArrayJoin | J::LeftArrayJoin | J::InnerArrayJoin => {
                self.unsupported("this kind of join")
            }
        }
    }

    /// What SQLite resolves against the whole `FROM`, which must be the innermost level.
    pub(super) fn late_conditions(&mut self, items: &mut [TableWithJoins]) {
        if !self.engine.is_sqlite() {
            return;
        }
        for TableWithJoins { relation, joins } in items {
            self.late_factor(relation);
            for join in joins {
                self.late_factor(&mut join.relation);
                if let Some(JoinConstraint::On(on)) = constraint(&mut join.join_operator) {
                    self.expr(on);
                }
            }
        }
    }

    fn late_factor(&mut self, factor: &mut TableFactor) {
        match factor {
            TableFactor::Table { args: Some(TableFunctionArgs { args, .. }), .. } => self.arguments(args, ""),
            // Brackets make a subquery, which sees less, unless they come first.
            TableFactor::NestedJoin { table_with_joins, .. } => {
                let was_porous = self.make_porous(true);
                self.late_conditions(std::slice::from_mut(table_with_joins));
                self.make_porous(was_porous);
            }
            _ => {}
        }
    }

    /// `before` are the relations to its left, which a lateral item can see.
    pub(super) fn factor(&mut self, factor: &mut TableFactor, before: &[usize]) -> Joined {
        if !self.spend(1 + before.len()) {
            return Joined::default();
        }
        let engine = self.engine;
        let lateral = self.beside(before);
        let relation = match factor {
            TableFactor::Table { args: None, .. } => self.table_factor(factor),
            TableFactor::Table {
                name,
                alias,
                args: Some(TableFunctionArgs { args, settings }),
                with_ordinality,
                ..
            } => {
                self.refuse_if(settings.is_some(), "`SETTINGS`");
                let args = if engine.is_sqlite() { &mut [][..] } else { args };
                let relation = self.table_function(name, args, *with_ordinality, alias, lateral);
                self.table_options(factor);
                relation
            }
            TableFactor::Function { lateral: _, name, args, with_ordinality, alias } => {
                self.only_in(engine.is_postgres(), "`LATERAL` before a function");
                self.construct(Construct::Lateral);
                self.table_function(name, args, *with_ordinality, alias, lateral)
            }
            TableFactor::UNNEST { alias, array_exprs, with_offset, with_offset_alias: _, with_ordinality } => {
                self.only_in(engine.is_postgres() && !*with_offset, "this `UNNEST`");
                self.within(lateral, |walker| walker.exprs(array_exprs));
                self.table_function(&Ident::new("unnest").into(), &mut [], *with_ordinality, alias, Level::default())
            }
            TableFactor::JsonTable { json_expr, json_path: _, columns, alias } => {
                self.only_in(!engine.is_sqlite(), "`JSON_TABLE`");
                self.within(lateral, |walker| walker.expr(json_expr));
                self.construct(Construct::TableFunction);
                self.function_named("json_table");
                let fields = self.json_columns(columns);
                let relation = Relation::of(Shape { fields, open: false }, Origin::Function);
                self.add_relation(Relation { lateral: true, ..relation }, None, alias)
            }
            TableFactor::Derived { lateral: is_lateral, subquery, alias, sample } => {
                self.refuse_if(sample.is_some(), "a sample of a subquery");
                if *is_lateral {
                    self.only_in(!engine.is_sqlite(), "`LATERAL`");
                    self.construct(Construct::Lateral);
                }
                let level = if *is_lateral || engine.is_unverified() { lateral } else { Level::default() };
                let shape = self.within(level, |walker| walker.subquery(subquery));
                self.add_relation(Relation { lateral: *is_lateral, ..Relation::of(shape, Origin::Query) }, None, alias)
            }
            TableFactor::NestedJoin { table_with_joins, alias } => {
                let first = self.factor(&mut table_with_joins.relation, before);
                let joined = self.joins(first, &mut table_with_joins.joins, before);
                if alias.is_none() {
                    return joined;
                }
                self.refuse_if(!engine.is_postgres(), "an alias for a join");
                self.aliased_join(&joined, alias)
            }
            TableFactor::TableFunction { .. }
            | TableFactor::OpenJsonTable { .. }
            | TableFactor::Pivot { .. }
            | TableFactor::Unpivot { .. }
            | TableFactor::UnpivotExpr { .. }
            | TableFactor::MatchRecognize { .. }
            | TableFactor::XmlTable { .. }
            | TableFactor::SemanticView { .. } => {
                self.unsupported("this kind of table");
                self.add_relation(Relation::of(Shape::unknown(), Origin::Query), None, &mut None)
            }
        };
        self.alone(relation)
    }

    fn aliased_join(&mut self, joined: &Joined, alias: &mut Option<TableAlias>) -> usize {
        let fields = joined.slots.iter().map(|&slot| self.field_of(slot).clone()).collect();
        let open = joined.relations.iter().any(|&relation| self.relations[relation].open);
        let origin = Origin::Join(joined.slots.iter().map(|slot| (slot.relation, slot.field)).collect());
        self.add_relation(Relation::of(Shape { fields, open }, origin), None, alias)
    }

    fn table_function(
        &mut self,
        name: &ObjectName,
        arguments: &mut [FunctionArg],
        ordinality: bool,
        alias: &mut Option<TableAlias>,
        lateral: Level,
    ) -> usize {
        let parts = self.idents(name);
        let function = self.function(&parts);
        self.check_not_a_table(&parts, &function);
        self.construct(Construct::TableFunction);
        self.within(lateral, |walker| walker.arguments(arguments, ""));
        let engine = self.engine;
        let columns: &[&str] = match function.trim_start_matches("jsonb_").trim_start_matches("json_") {
            "each" | "tree" if engine.is_sqlite() => {
                &["key", "value", "type", "atom", "id", "parent", "fullkey", "path"]
            }
            "generate_series" if engine.is_sqlite() => &["value"],
            "each" | "each_text" if engine.is_postgres() => &["key", "value"],
            "array_elements" | "array_elements_text" if engine.is_postgres() => &["value"],
            _ => &[],
        };
        let is_known = purity(engine.0, &function).is_some() && !engine.is_unverified();
        let mut fields: Vec<Field> =
            columns.iter().filter(|_| is_known).map(|name| Field::stored(engine, name)).collect();
        let has_list = alias.as_ref().is_some_and(|alias| !alias.columns.is_empty());
        let open = if engine.is_postgres() { !is_known && !has_list } else { fields.is_empty() };
        // One column called like the relation, unless the function turns out to return rows.
        let may_return_rows = engine.is_postgres() && fields.is_empty();
        if may_return_rows {
            let name = alias.as_ref().map(|alias| &alias.name).or(parts.last());
            fields.extend(name.map(|name| Field::named(engine, name)));
        }
        if ordinality {
            fields.push(Field::stored(engine, "ordinality").unsure());
        }
        let relation = self.add_relation(Relation::of(Shape { fields, open }, Origin::Function), parts.last(), alias);
        if may_return_rows {
            self.relations[relation].fields.to_mut().iter_mut().for_each(|field| field.sure = false);
        }
        relation
    }

    /// To SQLite `t()` is the table `t`, and to SQL Server so is `t (NOLOCK)`.
    fn check_not_a_table(&mut self, parts: &[Ident], function: &str) {
        let engine = self.engine;
        let is_listed = parts.last().is_some_and(|name| self.schema.find(&engine.table_key(name)).is_some());
        let is_function = engine.is_unverified()
            || engine.is_sqlite() && matches!(function, "json_each" | "json_tree" | "generate_series");
        if !engine.is_postgres() && (is_listed || !is_function) {
            let table = self.table(parts, &mut None);
            self.refuse_if(self.relations[table].table().is_some(), "arguments after a table");
        }
    }

    /// The level for an `ON` or a lateral item. Only PostgreSQL is certain to let it see all of `relations`.
    fn beside(&self, relations: &[usize]) -> Level {
        Level { porous: !self.engine.is_postgres(), ..Level::of(relations) }
    }

    fn json_columns(&mut self, columns: &[JsonTableColumn]) -> Vec<Field> {
        let fields = columns.iter().flat_map(|column| match column {
            JsonTableColumn::Named(column) => {
                self.data_type(&column.r#type);
                vec![Field::named(self.engine, &column.name)]
            }
            JsonTableColumn::ForOrdinality(name) => vec![Field::named(self.engine, name)],
            JsonTableColumn::Nested(nested) => self.json_columns(&nested.columns),
        });
        fields.collect()
    }
}

fn equates_columns(condition: &Expr) -> bool {
    let is_column = |operand: &Expr| matches!(operand, Expr::Identifier(_) | Expr::CompoundIdentifier(_));
    rewrite::conjuncts(condition).into_iter().any(|part| match part {
        Expr::Nested(inner) => equates_columns(inner),
        Expr::BinaryOp { left, op: BinaryOperator::Eq, right } => is_column(left) && is_column(right),
        _ => false,
    })
}

/// The constraint of a join that stelp supports, if it has one.
fn constraint(operator: &mut JoinOperator) -> Option<&mut JoinConstraint> {
    use JoinOperator as J;
    match operator {
        J::Join(constraint)
        | J::Inner(constraint)
        | J::Left(constraint)
        | J::LeftOuter(constraint)
        | J::Right(constraint)
        | J::RightOuter(constraint)
        | J::FullOuter(constraint)
        | J::CrossJoin(constraint)
        | J::StraightJoin(constraint) => Some(constraint),
        _ => None,
    }
}
