//! What is put into a statement: the row cap, row filters, and the nodes that carry them.
//!
//! New text enters a tree as a name that prints as it is. Such a tree is only fit to be printed, and what is printed
//! is parsed and described again before it is handed out.

mod cap;
mod filter;
mod inputs;
mod proof;

use sqlparser::ast::helpers::attached_token::AttachedToken;
use sqlparser::ast::{
    BinaryOperator, Expr, GroupByExpr, Ident, ObjectName, Query, Select, SelectFlavor, SelectItem, SetExpr, TableAlias,
    TableFactor, TableWithJoins, Value, WildcardAdditionalOptions,
};
use sqlparser::tokenizer::Span;

pub(crate) use self::cap::cap_rows;
pub(crate) use self::filter::{Filter, Filters, Marker, Place};
pub use self::inputs::BadInput;
pub(crate) use self::inputs::BoundFilters;
pub(crate) use self::proof::Assigned;

/// What a byte of a filter's text counts as in the walker's work, which thereby bounds the size of the output.
pub(crate) const WORK_PER_BYTE: usize = 10;

pub(crate) fn verbatim(text: String) -> Expr {
    Expr::Identifier(Ident::new(text))
}

pub(crate) fn is_verbatim(expr: &Expr) -> bool {
    matches!(expr, Expr::Identifier(name) if name.span == Span::empty())
}

pub(crate) fn replace_with(expr: &mut Expr, change: impl FnOnce(Expr) -> Expr) {
    *expr = change(std::mem::replace(expr, Expr::value(Value::Null)));
}

/// The operands of a chain of `AND`, in order.
pub(crate) fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    operands(condition, &BinaryOperator::And)
}

fn operands<'e>(mut chain: &'e Expr, operator: &BinaryOperator) -> Vec<&'e Expr> {
    let mut operands = Vec::new();
    while let Expr::BinaryOp { left, op, right } = chain
        && op == operator
    {
        operands.push(&**right);
        chain = left;
    }
    operands.push(chain);
    operands.reverse();
    operands
}

pub(crate) fn table(name: ObjectName, alias: Option<TableAlias>) -> TableFactor {
    TableFactor::Table {
        name,
        alias,
        args: None,
        with_hints: Vec::new(),
        version: None,
        with_ordinality: false,
        partitions: Vec::new(),
        json_path: None,
        sample: None,
        index_directives: Vec::new(),
        inheritance: None,
    }
}

/// `SELECT * FROM name`.
pub(crate) fn select_all(name: ObjectName) -> SetExpr {
    SetExpr::Select(Box::new(Select {
        select_token: AttachedToken::empty(),
        projection: vec![SelectItem::Wildcard(WildcardAdditionalOptions::default())],
        from: vec![TableWithJoins { relation: table(name, None), joins: Vec::new() }],
        optimizer_hints: Vec::new(),
        distinct: None,
        select_modifiers: None,
        top: None,
        top_before_distinct: false,
        exclude: None,
        into: None,
        lateral_views: Vec::new(),
        prewhere: None,
        selection: None,
        connect_by: Vec::new(),
        group_by: GroupByExpr::Expressions(Vec::new(), Vec::new()),
        cluster_by: Vec::new(),
        distribute_by: Vec::new(),
        sort_by: Vec::new(),
        having: None,
        named_window: Vec::new(),
        qualify: None,
        window_before_qualify: false,
        value_table_mode: None,
        flavor: SelectFlavor::Standard,
    }))
}

pub(crate) fn query_of(body: SetExpr) -> Query {
    Query {
        with: None,
        body: Box::new(body),
        order_by: None,
        limit_clause: None,
        fetch: None,
        locks: Vec::new(),
        for_clause: None,
        settings: None,
        format_clause: None,
        pipe_operators: Vec::new(),
    }
}
