//! Queries: `WITH`, set operations, `VALUES`, `ORDER BY` and `LIMIT`.

use sqlparser::ast::{
    self, Expr, Fetch, Ident, LimitClause, OrderBy, OrderByExpr, OrderByKind, OrderBySort, Query, SelectItem, SetExpr,
    SetOperator, SetQuantifier, Values, With,
};
use sqlparser::tokenizer::Span;
use stelp_core::policy::SqlDialect;

use super::Walker;
use super::scope::{Cte, Level, Origin, Relation, Shape, rename};
use crate::rewrite;
use crate::schema::Field;
use crate::vocabulary::Construct;

const MOST_CTES: usize = 1_000;
const SPARE_CTE_NAME: &str = "stelp_cte_";

/// What a query's surroundings ask of its body.
#[derive(Default)]
pub(super) struct Context<'q> {
    /// The body's own `ORDER BY`, and those outside the brackets around it, which the engines merge into it.
    pub orders: Vec<&'q mut OrderBy>,
    /// Whether `orders` holds one from outside brackets.
    pub bracketed: bool,
    /// The CTE whose columns are those of this body's first arm.
    anchor_of: Option<usize>,
}

pub(super) fn is_write(body: &SetExpr) -> bool {
    matches!(body, SetExpr::Insert(_) | SetExpr::Update(_) | SetExpr::Delete(_) | SetExpr::Merge(_))
}

impl Walker<'_, '_> {
    pub(super) fn query(&mut self, query: &mut Query) -> Shape {
        self.query_in(query, Context::default())
    }

    pub(super) fn subquery(&mut self, query: &mut Query) -> Shape {
        self.pass(first_select(&query.body).map_or(Span::empty(), |select| select.select_token.0.span));
        self.construct(Construct::Subquery);
        self.query(query)
    }

    fn query_in<'q>(&mut self, query: &'q mut Query, mut context: Context<'q>) -> Shape {
        let Query {
            with,
            body,
            order_by,
            limit_clause,
            fetch,
            locks,
            for_clause,
            settings,
            format_clause,
            pipe_operators,
        } = query;
        let outer_ctes = self.ctes.len();
        if let Some(with) = with {
            self.with(with);
        }
        if let SetExpr::Query(inner) = &**body {
            // PostgreSQL lets the outer clauses see the inner CTEs, and MySQL does not.
            let has_clauses = order_by.is_some() || limit_clause.is_some() || fetch.is_some();
            self.refuse_if(has_clauses && opens_with_cte(inner), "`ORDER BY` or `LIMIT` after a `WITH` in brackets");
        }
        context.bracketed |= !context.orders.is_empty();
        context.orders.extend(order_by);
        let shape = self.body(body, context);
        self.limit(limit_clause, fetch);
        if !locks.is_empty() {
            self.construct(Construct::Locking);
        }
        self.refuse_if(for_clause.is_some() || format_clause.is_some(), "an output format");
        self.refuse_if(settings.is_some(), "`SETTINGS`");
        self.refuse_if(!pipe_operators.is_empty(), "pipe syntax");
        self.ctes.truncate(outer_ctes);
        shape
    }

    fn with(&mut self, with: &mut With) {
        let With { with_token, recursive, cte_tables } = with;
        self.pass(with_token.0.span);
        self.construct(Construct::Cte);
        if *recursive {
            self.construct(Construct::RecursiveCte);
        }
        if self.ctes.len() + cte_tables.len() > MOST_CTES {
            return self.too_large();
        }
        let (engine, first) = (self.engine, self.ctes.len());
        let all_at_once = *recursive || matches!(engine.0, SqlDialect::Sqlite | SqlDialect::Mssql | SqlDialect::Oracle);
        if all_at_once {
            for cte in cte_tables.iter_mut() {
                self.declare(cte);
            }
        }
        // The others resolve a CTE's outer columns where it is used, which may be many places.
        let floor = if engine.is_postgres() { self.floor } else { self.levels.len() };
        let floor = std::mem::replace(&mut self.floor, floor);
        let first_sibling = std::mem::replace(&mut self.first_sibling_cte, first);
        for (index, cte) in (first..).zip(cte_tables) {
            self.refuse_if(cte.from.is_some(), "`FROM` after a CTE");
            if all_at_once {
                (self.ctes[index].active, self.ctes[index].shape) = (true, None);
            }
            let anchor_of = all_at_once.then_some(index);
            let shape = self.query_in(&mut cte.query, Context { anchor_of, ..Context::default() });
            if !all_at_once {
                self.declare(cte);
            }
            self.define(index, shape);
            self.ctes[index].active = false;
        }
        (self.floor, self.first_sibling_cte) = (floor, first_sibling);
    }

    /// Puts a CTE in scope with what its text says of its columns, for the engines that let earlier ones refer to it.
    fn declare(&mut self, cte: &mut ast::Cte) {
        let ast::Cte { alias, query, from: _, materialized: _, closing_paren_token: _ } = cte;
        let columns = self.column_aliases(alias);
        let name = |item: &SelectItem| match item {
            SelectItem::UnnamedExpr(expr) => Some(self.implied_field(expr)),
            SelectItem::ExprWithAlias { expr, alias } => Some(self.aliased_field(expr, alias)),
            _ => None,
        };
        let listed = (!columns.is_empty()).then(Vec::new);
        let fields = first_select(&query.body).and_then(|select| select.projection.iter().map(name).collect());
        let looks_ahead = self.engine.is_postgres() || self.engine.is_sqlite();
        let (key, own_name) = (self.engine.table_key(&alias.name).into_owned(), alias.name.clone());
        let renamed = self.spare_cte_name(&key);
        alias.name = renamed.clone().unwrap_or_else(|| own_name.clone());
        self.ctes.push(Cte { name: own_name, key, renamed, columns, shape: None, active: false });
        if let Some(fields) = fields.or(listed).filter(|_| looks_ahead) {
            let fields: Vec<Field> = fields;
            self.define(
                self.ctes.len() - 1,
                Shape { fields: fields.into_iter().map(Field::unsure).collect(), open: false },
            );
        }
    }

    /// MariaDB mixes up a CTE and a table of the same name when `WITH` is nested, so there they get different names.
    fn spare_cte_name(&mut self, key: &str) -> Option<Ident> {
        if !self.engine.is_mysql() || !self.is_vetting() {
            return None;
        }
        let lower = key.to_lowercase();
        self.refuse_if(lower.starts_with(SPARE_CTE_NAME), "a CTE of this name");
        self.schema.find(key).or_else(|| self.schema.find(&lower))?;
        self.renamed_ctes += 1;
        Some(Ident::new(format!("{SPARE_CTE_NAME}{}", self.renamed_ctes)))
    }

    fn define(&mut self, cte: usize, mut shape: Shape) {
        let cte = &mut self.ctes[cte];
        rename(&mut shape.fields, &cte.columns, shape.open);
        cte.shape = Some(shape);
    }

    fn body(&mut self, body: &mut SetExpr, mut context: Context<'_>) -> Shape {
        if !self.spend(1) {
            return Shape::unknown();
        }
        let (anchor_of, first_relation) = (context.anchor_of, self.relations.len());
        let shape = match body {
            SetExpr::Select(select) => self.select(select, &mut context),
            SetExpr::Query(query) => return self.query_in(query, context),
            SetExpr::Table(table) => {
                self.only_in(!self.engine.is_sqlite(), "`TABLE`");
                let name =
                    [table.schema_name.take(), table.table_name.take()].into_iter().flatten().collect::<Vec<_>>();
                *body = rewrite::select_all(name.into());
                return self.body(body, context);
            }
            SetExpr::SetOperation { left, op, set_quantifier, right } => {
                let shape = self.body(left, Context { anchor_of, ..Context::default() });
                self.pass(first_select(right).map_or(Span::empty(), |select| select.select_token.0.span));
                self.construct(Construct::SetOperation);
                self.only_in(*op != SetOperator::Minus, "`MINUS`");
                let by_position =
                    matches!(set_quantifier, SetQuantifier::All | SetQuantifier::Distinct | SetQuantifier::None);
                self.only_in(by_position, "`BY NAME`");
                self.body(right, Context::default());
                self.order_result(&shape, first_relation, context);
                return Shape { open: shape.open || !by_position, ..shape };
            }
            SetExpr::Values(values) => {
                self.construct(Construct::Values);
                let shape = self.values(values);
                self.order_result(&shape, first_relation, context);
                shape
            }
            SetExpr::Insert(write) | SetExpr::Update(write) | SetExpr::Delete(write) | SetExpr::Merge(write) => {
                self.refuse_if(!context.orders.is_empty(), "`ORDER BY` here");
                self.write(write)
            }
        };
        if let Some(cte) = anchor_of {
            self.define(cte, shape.clone());
        }
        shape
    }

    pub(super) fn values(&mut self, values: &mut Values) -> Shape {
        let Values { explicit_row: _, value_keyword: _, rows } = values;
        let width = rows.first().map_or(0, |row| row.content.len());
        rows.iter_mut().flat_map(|row| &mut row.content).for_each(|value| self.assigned_value(value));
        let field = |number| match self.engine.0 {
            SqlDialect::Postgres => Field::stored(self.engine, &format!("column{number}")),
            SqlDialect::Sqlite | SqlDialect::Snowflake => {
                Field::stored(self.engine, &format!("column{number}")).unsure()
            }
            _ => Field::default(),
        };
        Shape { fields: (1..=width).map(field).collect(), open: false }
    }

    /// The `ORDER BY` of a set operation or `VALUES`, which sees the result alone.
    fn order_result(&mut self, shape: &Shape, first_relation: usize, mut context: Context<'_>) {
        if context.orders.is_empty() || self.stopped {
            return;
        }
        let mut level = Level::default();
        if self.engine.is_sqlite() {
            // Here a key may also repeat an item of any arm. SQLite refuses all else, so nothing new is read.
            let fields = self.relations[first_relation..].iter().map(|arm| (arm.name.clone(), arm.fields.to_vec()));
            for (name, fields) in fields.collect::<Vec<_>>() {
                let copy = Relation::of(Shape { fields, open: true }, Origin::Query);
                level.relations.push(self.add_relation(copy, name.as_ref(), &mut None));
            }
        }
        level.relations.push(self.add_relation(Relation::of(shape.clone(), Origin::Query), None, &mut None));
        level.porous = !self.engine.is_postgres();
        self.within(level, |walker| walker.orders(&mut context, shape));
    }

    pub(super) fn orders(&mut self, context: &mut Context<'_>, result: &Shape) {
        for OrderBy { kind, interpolate } in context.orders.iter_mut().map(|order| &mut **order) {
            self.refuse_if(interpolate.is_some(), "`INTERPOLATE`");
            match kind {
                OrderByKind::All(_) => self.only_in(false, "`ORDER BY ALL`"),
                OrderByKind::Expressions(keys) => self.order_keys(keys, &result.fields),
            }
            self.construct(Construct::OrderBy);
        }
    }

    pub(super) fn order_keys(&mut self, keys: &mut [OrderByExpr], result: &[Field]) {
        for OrderByExpr { expr, options, with_fill } in keys {
            self.refuse_if(with_fill.is_some(), "`WITH FILL`");
            self.refuse_if(matches!(options.sort, Some(OrderBySort::Using(_))), "`USING` in `ORDER BY`");
            self.result_or_expr(expr, result);
        }
    }

    /// A bare name of a result column means that column, even if a table has one of the same name.
    pub(super) fn result_or_expr(&mut self, expr: &mut Expr, result: &[Field]) {
        self.unbracket(expr);
        // To SQLite only an alias is a result column's name.
        let names_all = self.engine.is_postgres() || self.engine.is_mysql();
        let wins = |field: &Field| field.sure && (names_all || !field.implied);
        match (self.result_field(expr, result), &*expr) {
            (Some(field), Expr::Identifier(name)) if wins(&result[field]) && self.engine.folds_surely(&name.value) => {}
            (Some(_), Expr::Identifier(name)) => drop(self.search(std::slice::from_ref(name))),
            _ => self.expr(expr),
        }
    }

    /// PostgreSQL forgets brackets, so `(a)` is a bare name too.
    pub(super) fn unbracket(&self, key: &mut Expr) {
        if let Expr::Nested(inner) = key
            && let Expr::Identifier(name) = &**inner
            && self.engine.is_postgres()
        {
            *key = Expr::Identifier(name.clone());
        }
    }

    /// The result column that a bare name could mean.
    pub(super) fn result_field(&mut self, expr: &Expr, result: &[Field]) -> Option<usize> {
        let Expr::Identifier(name) = expr else { return None };
        self.pass(name.span);
        if !self.spend(result.len()) || self.is_session_state(name, true) {
            return None;
        }
        let key = self.engine.column_key(name);
        result.iter().position(|field| field.key == key && !key.is_empty())
    }

    fn limit(&mut self, limit: &mut Option<LimitClause>, fetch: &mut Option<Fetch>) {
        if limit.is_some() || fetch.is_some() {
            self.construct(Construct::Limit);
        }
        let mut as_printed = Vec::new();
        match limit {
            Some(LimitClause::LimitOffset { limit, offset, limit_by }) => {
                as_printed.extend(limit.iter_mut().chain(offset.iter_mut().map(|offset| &mut offset.value)));
                self.refuse_if(!limit_by.is_empty(), "`LIMIT BY`");
            }
            Some(LimitClause::OffsetCommaLimit { offset, limit }) => as_printed.extend([offset, limit]),
            None => {}
        }
        if let Some(Fetch { with_ties: _, percent: _, quantity }) = fetch {
            as_printed.extend(quantity);
        }
        // A `?` is bound by its position, so two of them must not change places.
        let questions = as_printed.into_iter().filter_map(|expr| {
            let before = self.question;
            self.expr(expr);
            self.question.filter(|_| self.question != before)
        });
        if !Vec::from_iter(questions).is_sorted() {
            self.unsupported_but("`?` in these clauses, in this order", "write `LIMIT ? OFFSET ?`");
        }
    }
}

fn opens_with_cte(query: &Query) -> bool {
    query.with.is_some() || matches!(&*query.body, SetExpr::Query(inner) if opens_with_cte(inner))
}

fn first_select(mut body: &SetExpr) -> Option<&ast::Select> {
    loop {
        body = match body {
            SetExpr::Select(select) => return Some(select),
            SetExpr::Query(query) => &query.body,
            SetExpr::SetOperation { left, .. } => left,
            _ => return None,
        }
    }
}
