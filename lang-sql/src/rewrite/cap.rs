//! The row cap. A query keeps its own limit if that is a number within the cap.
//!
//! The limit is set in place where it can be. Otherwise the query becomes a subquery, which costs MySQL an error if
//! two of its columns have one name.

use sqlparser::ast::{Expr, Fetch, Ident, LimitClause, Query, SetExpr, Top, TopQuantity, UnaryOperator, Value};
use stelp_core::policy::SqlDialect;

use super::{query_of, select_all, verbatim};
use crate::engine::Engine;

pub(crate) fn cap_rows(engine: Engine, query: &mut Query, most: u64) {
    let most = most.min(i64::MAX.unsigned_abs());
    if !cap_in_place(engine, query, most) {
        // A `WITH` stays outside, where one that writes must be.
        let with = query.with.take();
        *query = Query { with, ..query_of(select_all(Ident::new(format!("({query}) capped")).into())) };
        cap_in_place(engine, query, most);
    }
}

fn cap_in_place(engine: Engine, query: &mut Query, most: u64) -> bool {
    let cap = || verbatim(most.to_string());
    let Query { body, order_by, limit_clause, fetch, .. } = query;
    if let SetExpr::Query(inner) = &mut **body {
        // The engines disagree on what two limits around one pair of brackets mean.
        return order_by.is_none() && limit_clause.is_none() && fetch.is_none() && cap_in_place(engine, inner, most);
    }
    if let SetExpr::Select(select) = &mut **body
        && let Some(Top { with_ties, percent, quantity }) = &mut select.top
    {
        return match quantity {
            _ if *with_ties || *percent => false,
            Some(TopQuantity::Constant(count)) => {
                *count = most.min(*count);
                true
            }
            Some(TopQuantity::Expr(count)) => lower(count, most),
            None => false,
        };
    }
    match (limit_clause, fetch) {
        (
            Some(
                LimitClause::LimitOffset { limit: Some(count), .. }
                | LimitClause::OffsetCommaLimit { limit: count, .. },
            ),
            None,
        ) => lower(count, most),
        (None | Some(LimitClause::LimitOffset { limit: None, .. }), Some(Fetch { with_ties, percent, quantity })) => {
            !*with_ties && !*percent && quantity.as_mut().is_none_or(|count| lower(count, most))
        }
        (_, Some(_)) => false,
        (limit, fetch @ None) => {
            match (engine.0, &mut **body, limit) {
                (SqlDialect::Mssql | SqlDialect::Teradata, SetExpr::Select(select), None) => {
                    select.top =
                        Some(Top { with_ties: false, percent: false, quantity: Some(TopQuantity::Constant(most)) });
                }
                (SqlDialect::Mssql | SqlDialect::Teradata, _, None) => return false,
                (SqlDialect::Mssql | SqlDialect::Oracle | SqlDialect::Ansi, ..) => {
                    *fetch = Some(Fetch { with_ties: false, percent: false, quantity: Some(cap()) });
                }
                (_, body, _) if !engine.is_postgres() && ends_in_values(body) => return false,
                (_, _, Some(LimitClause::LimitOffset { limit, .. })) => *limit = Some(cap()),
                (_, _, limit) => {
                    *limit = Some(LimitClause::LimitOffset { limit: Some(cap()), offset: None, limit_by: Vec::new() });
                }
            }
            true
        }
    }
}

/// Brings a constant count within the cap. Returns whether it is one.
fn lower(count: &mut Expr, most: u64) -> bool {
    let is_whole =
        |expr: &Expr| matches!(expr, Expr::Value(_)) && expr.to_string().bytes().all(|byte| byte.is_ascii_digit());
    let exceeds = match &*count {
        _ if is_whole(count) => !count.to_string().parse::<u64>().is_ok_and(|count| count <= most),
        // These mean no limit.
        Expr::Value(value) if value.value == Value::Null => true,
        Expr::UnaryOp { op: UnaryOperator::Minus, expr } if is_whole(expr) && !expr.to_string().starts_with('0') => {
            true
        }
        _ => return false,
    };
    if exceeds {
        *count = verbatim(most.to_string());
    }
    true
}

/// SQLite has no `LIMIT` after `VALUES`.
fn ends_in_values(body: &SetExpr) -> bool {
    match body {
        SetExpr::SetOperation { right, .. } => ends_in_values(right),
        _ => matches!(body, SetExpr::Values(_)),
    }
}
