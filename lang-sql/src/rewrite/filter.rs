//! Row filters as templates.
//!
//! A filter is parsed and walked like a query. The walker swaps its row's columns, its inputs and its tables for
//! markers, so the printed text falls into pieces that only need joining for each statement.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use sqlparser::ast::Expr;

use super::proof::Conjunct;
use super::verbatim;
use crate::engine::Engine;
use crate::usage::{TableId, Usage};

/// A place in a filter's tree to be filled later. It prints between two NULs, which no source may hold.
#[derive(Clone, Copy)]
pub(crate) enum Marker<'n> {
    /// A column of the filtered row.
    Column(usize),
    /// The place for a schema's name before the table with this key.
    Table(&'n str),
    Input(&'n str, Place),
}

/// Where an input stands, which decides whether it may be a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    Scalar,
    /// In `IN (…)`.
    List,
    /// In `ANY (…)` or `ALL (…)`.
    Array,
}

impl fmt::Display for Marker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Column(column) => write!(f, "\0c{column}\0"),
            Self::Table(key) => write!(f, "\0t{key}\0"),
            Self::Input(name, Place::Scalar) => write!(f, "\0s{name}\0"),
            Self::Input(name, Place::List) => write!(f, "\0l{name}\0"),
            Self::Input(name, Place::Array) => write!(f, "\0a{name}\0"),
        }
    }
}

impl Marker<'_> {
    pub fn into_expr(self) -> Expr {
        verbatim(self.to_string())
    }
}

#[derive(Debug)]
pub(super) enum Piece {
    Text(String),
    Column(usize),
    Table(String),
    Input((String, Place)),
}

/// An expression with markers, as text and holes.
pub(super) fn pieces(expr: &Expr) -> Vec<Piece> {
    let piece = |(place, text): (usize, &str)| match text.split_at_checked(1).filter(|_| place % 2 == 1) {
        Some(("c", column)) => column.parse().ok().map(Piece::Column),
        Some(("t", key)) => Some(Piece::Table(key.into())),
        Some(("l", name)) => Some(Piece::Input((name.into(), Place::List))),
        Some(("a", name)) => Some(Piece::Input((name.into(), Place::Array))),
        Some((_, name)) => Some(Piece::Input((name.into(), Place::Scalar))),
        None => (!text.is_empty()).then(|| Piece::Text(text.into())),
    };
    expr.to_string().split('\0').enumerate().filter_map(piece).collect()
}

/// All conditions on one table's rows.
#[derive(Debug, Default)]
pub(crate) struct Filter {
    pub table: usize,
    /// One template for each condition.
    pub(super) conditions: Vec<Vec<Piece>>,
    pub(super) conjuncts: Vec<Conjunct>,
    pub usage: Usage,
    /// In lower case, the names that would hide the row from a subquery of the filter.
    taken_names: BTreeSet<String>,
}

impl Filter {
    /// Whether the row cannot go by this name.
    pub fn uses_name(&self, key: &str) -> bool {
        !self.taken_names.is_empty() && self.taken_names.contains(&key.to_lowercase())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Filters {
    pub(super) by_table: HashMap<usize, Filter>,
    pub(super) inputs: BTreeSet<(String, Place)>,
}

impl Filters {
    /// Adds one condition on `table`, as the walker has left it.
    pub fn add(&mut self, engine: Engine, table: usize, condition: &Expr, usage: &Usage, names: BTreeSet<String>) {
        let filter = self.by_table.entry(table).or_insert_with(|| Filter { table, ..Filter::default() });
        let pieces = pieces(condition);
        for piece in &pieces {
            if let Piece::Input(input) = piece {
                self.inputs.insert(input.clone());
            }
        }
        filter.conditions.push(pieces);
        filter.conjuncts.extend(Conjunct::all_of(engine, condition));
        // A write can change what the condition's subquery finds in the table itself.
        if usage.tables.contains(&TableId::Listed(table)) {
            let own = usage.columns.keys().filter(|(owner, _)| *owner == table);
            filter.conjuncts.push(Conjunct::unprovable(own.map(|&(_, column)| column).collect()));
        }
        filter.usage.add_reads(usage);
        filter.taken_names.extend(names);
    }
}
