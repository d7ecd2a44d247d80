//! One `SELECT`: its clauses, each with the names that the engine lets it see.

use std::ops::Range;

use sqlparser::ast::{
    AccessExpr, Distinct, Expr, GroupByExpr, GroupByWithModifier, Ident, NamedWindowDefinition, NamedWindowExpr,
    Select, SelectFlavor, SelectItem, Top, TopQuantity,
};

use super::Walker;
use super::grouping::Uses;
use super::names::Found;
use super::query::Context;
use super::scope::{Level, Shape};
use super::star::Slot;
use crate::schema::Field;
use crate::vocabulary::Construct;

/// More than any engine allows in a select list.
const MOST_COLUMNS: usize = 10_000;

impl Walker<'_, '_> {
    pub(super) fn select(&mut self, select: &mut Select, context: &mut Context<'_>) -> Shape {
        self.pass(select.select_token.0.span);
        self.refuse_foreign_clauses(select);
        let first_relation = self.relations.len();
        let joined = self.from(&mut select.from);
        let shape = self.within(Level::of(&joined.relations), |walker| walker.clauses(select, &joined.slots, context));
        self.guard_reads(&mut select.from, first_relation);
        shape
    }

    fn refuse_foreign_clauses(&mut self, select: &Select) {
        let Select {
            optimizer_hints,
            select_modifiers,
            exclude,
            into,
            lateral_views,
            prewhere,
            connect_by,
            cluster_by,
            distribute_by,
            sort_by,
            value_table_mode,
            flavor,
            // These are walked.
            distinct: _,
            top: _,
            projection: _,
            from: _,
            selection: _,
            group_by: _,
            having: _,
            named_window: _,
            qualify: _,
            // These are spelling.
            select_token: _,
            top_before_distinct: _,
            window_before_qualify: _,
        } = select;
        if into.is_some() {
            self.other_statement("create");
        }
        self.refuse_if(!optimizer_hints.is_empty(), "an optimizer hint");
        self.only_in(select_modifiers.is_none() || self.engine.is_mysql(), "this modifier");
        self.refuse_if(exclude.is_some(), "`EXCLUDE` after the select list");
        self.refuse_if(!lateral_views.is_empty(), "`LATERAL VIEW`");
        self.refuse_if(prewhere.is_some(), "`PREWHERE`");
        self.refuse_if(!connect_by.is_empty(), "`CONNECT BY`");
        self.refuse_if(
            cluster_by.len() + distribute_by.len() + sort_by.len() > 0,
            "`CLUSTER`, `DISTRIBUTE` or `SORT BY`",
        );
        self.refuse_if(value_table_mode.is_some(), "`SELECT AS`");
        self.refuse_if(*flavor == SelectFlavor::FromFirstNoSelect, "`FROM` without `SELECT`");
    }

    fn clauses(&mut self, select: &mut Select, slots: &[Slot], context: &mut Context<'_>) -> Shape {
        let engine = self.engine;
        let aliases = |projection: &[SelectItem]| {
            let alias = |item: &SelectItem| match item {
                SelectItem::ExprWithAlias { alias, .. } => Some(engine.column_key(alias).into_owned()),
                _ => None,
            };
            projection.iter().filter_map(alias).collect()
        };
        if engine.is_unverified() {
            self.show_aliases(aliases(&select.projection));
        }
        let (shape, items) = self.projection(&mut select.projection, slots);
        if engine.is_sqlite() {
            self.show_aliases(aliases(&select.projection));
        }
        self.late_conditions(&mut select.from);
        self.exprs(&mut select.selection);
        select.selection.iter().for_each(|condition| self.narrow_reads(condition, slots));
        if engine.is_mysql() {
            self.show_aliases(aliases(&select.projection));
        }
        let before_grouping = self.filtered_uses.len();
        self.group_by(&mut select.group_by, &shape.fields);

        let after_grouping = self.filtered_uses.len();
        // MySQL's `HAVING` sees only the columns that are selected or grouped, and looks further out for the rest.
        self.make_porous(engine.is_mysql());
        if let Some(having) = &mut select.having {
            self.expr(having);
            self.construct(Construct::Having);
        }
        for NamedWindowDefinition(name, window) in &mut select.named_window {
            self.pass(name.span);
            self.construct(Construct::Window);
            match window {
                NamedWindowExpr::NamedWindow(_) => {}
                NamedWindowExpr::WindowSpec(window) => self.window(window),
            }
        }
        self.only_in(select.qualify.is_none(), "`QUALIFY`");
        self.exprs(&mut select.qualify);
        self.distinct_and_top(&mut select.distinct, &mut select.top, &shape.fields);
        self.make_porous(engine.is_mysql() || context.bracketed && !engine.is_postgres());
        self.orders(context, &shape);
        let (group_by, later) = (before_grouping..after_grouping, after_grouping..self.filtered_uses.len());
        self.group_by_dependents(select, &shape, Uses { items, group_by, later });
        shape
    }

    fn show_aliases(&mut self, aliases: Vec<String>) {
        if let Some(level) = self.levels.last_mut() {
            level.aliases = aliases;
        }
    }

    fn distinct_and_top(&mut self, distinct: &mut Option<Distinct>, top: &mut Option<Top>, result: &[Field]) {
        if matches!(distinct, Some(Distinct::Distinct | Distinct::On(_))) {
            self.construct(Construct::Distinct);
        }
        if let Some(Distinct::On(keys)) = distinct {
            keys.iter_mut().for_each(|key| self.result_or_expr(key, result));
        }
        if let Some(Top { with_ties: _, percent: _, quantity }) = top {
            self.only_in(false, "`TOP`");
            self.construct(Construct::Limit);
            match quantity {
                Some(TopQuantity::Expr(count)) => self.expr(count),
                Some(TopQuantity::Constant(_)) | None => {}
            }
        }
    }

    fn group_by(&mut self, group_by: &mut GroupByExpr, result: &[Field]) {
        let modifiers = match group_by {
            GroupByExpr::Expressions(keys, modifiers) if keys.is_empty() && modifiers.is_empty() => return,
            GroupByExpr::Expressions(keys, modifiers) => {
                keys.iter_mut().for_each(|key| self.group_key(key, result));
                modifiers
            }
            GroupByExpr::All(modifiers) => {
                self.only_in(false, "`GROUP BY ALL`");
                modifiers
            }
        };
        self.construct(Construct::GroupBy);
        for modifier in modifiers {
            self.construct(Construct::GroupingSets);
            match modifier {
                GroupByWithModifier::GroupingSets(sets) => self.group_key(sets, result),
                GroupByWithModifier::Rollup | GroupByWithModifier::Cube | GroupByWithModifier::Totals => {}
            }
        }
    }

    /// A bare name is a table's column if there is one, and else a column of the result.
    fn group_key(&mut self, key: &mut Expr, result: &[Field]) {
        if let Expr::GroupingSets(sets) | Expr::Cube(sets) | Expr::Rollup(sets) = key {
            self.only_in(!self.engine.is_sqlite(), "grouping sets");
            self.construct(Construct::GroupingSets);
            return sets.iter_mut().flatten().for_each(|key| self.group_key(key, result));
        }
        if let (Expr::Tuple(keys), true) = (&mut *key, self.engine.is_postgres()) {
            return keys.iter_mut().for_each(|key| self.group_key(key, result));
        }
        self.unbracket(key);
        let is_only_result = self.result_field(key, result).is_some()
            && matches!(key, Expr::Identifier(name) if !matches!(self.search(std::slice::from_ref(name)), Found::Field(..)));
        if !is_only_result {
            self.expr(key);
        }
    }

    /// A select list, or that of `RETURNING`. `slots` are what `*` stands for.
    /// Also returns the part of `filtered_uses` that each item made.
    pub(super) fn projection(&mut self, items: &mut [SelectItem], slots: &[Slot]) -> (Shape, Vec<Range<usize>>) {
        let mut shape = Shape { fields: Vec::with_capacity(items.len()), open: false };
        let mut uses = Vec::with_capacity(items.len());
        for item in items {
            let (first_use, mut expansion) = (self.filtered_uses.len(), None);
            match item {
                SelectItem::UnnamedExpr(expr) => {
                    self.expr(expr);
                    shape.fields.push(Field { implied: true, ..self.implied_field(expr) });
                }
                SelectItem::ExprWithAlias { expr, alias } => {
                    self.expr(expr);
                    self.check_alias(alias);
                    shape.fields.push(self.aliased_field(expr, alias));
                }
                SelectItem::ExprWithAliases { .. } => self.unsupported("several aliases for one item"),
                SelectItem::Wildcard(options) => expansion = self.star(None, options, slots, &mut shape),
                SelectItem::QualifiedWildcard(of, options) => {
                    expansion = self.star(Some(of), options, slots, &mut shape);
                }
            }
            if let Some(list) = expansion {
                *item = SelectItem::UnnamedExpr(crate::rewrite::verbatim(list));
            }
            uses.push(first_use..self.filtered_uses.len());
            if shape.fields.len() > MOST_COLUMNS {
                self.too_large();
                return (Shape::unknown(), uses);
            }
        }
        (shape, uses)
    }

    /// PostgreSQL spreads `(t.*)` into its columns and ignores the alias.
    pub(super) fn aliased_field(&self, expr: &Expr, alias: &Ident) -> Field {
        if is_star(expr) { Field::default() } else { Field::named(self.engine, alias) }
    }

    /// The name that the engine gives an item without an alias.
    pub(super) fn implied_field(&self, expr: &Expr) -> Field {
        let engine = self.engine;
        let guess = |name: &str| Field::stored(engine, name).unsure();
        let of_column = |name| match Field::named(engine, name) {
            // SQLite may call it by the name of the key.
            field if matches!(&*field.key, "rowid" | "oid" | "_rowid_" | "_rowid") && !engine.is_postgres() => {
                field.unsure()
            }
            field => field,
        };
        match expr {
            Expr::Identifier(name) => of_column(name),
            Expr::CompoundIdentifier(parts) => parts.last().map(of_column).unwrap_or_default(),
            Expr::Nested(inner) if engine.is_postgres() => self.implied_field(inner),
            Expr::Nested(inner) => self.implied_field(inner).unsure(),
            Expr::Function(_) if engine.is_mysql() || engine.is_sqlite() => guess(&expr.to_string()),
            _ if !engine.is_postgres() => Field::default(),
            Expr::Function(call) => match call.name.0.last().and_then(|part| part.as_ident()) {
                Some(name) => Field::named(engine, name),
                None => Field::default(),
            },
            Expr::Cast { expr, .. } | Expr::Collate { expr, .. } => self.implied_field(expr),
            Expr::CompoundFieldAccess { root, access_chain }
                if matches!(access_chain[..], [AccessExpr::Subscript(_)]) =>
            {
                self.implied_field(root)
            }
            _ => super::call::special_form(expr).map(guess).unwrap_or_default(),
        }
    }
}

pub(super) fn is_star(expr: &Expr) -> bool {
    match expr {
        Expr::Nested(inner) => is_star(inner),
        _ => matches!(expr, Expr::QualifiedWildcard(..)),
    }
}
