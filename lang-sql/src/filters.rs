//! Reads a policy's row filters: finds the tables that each is for, and has the walker resolve it on them.
//!
//! A pattern fails closed: an allowed table that it matches is filtered by it or named by another entry, or else the
//! policy does not load. So a table that a migration adds is never open by oversight.
//!
//! An overlay's filter may be a tenant's own, and runs on all tenants' rows. So it can only compare columns that the
//! tenant may read: a subquery could tell of other rows, and so could the error of a function or a cast.

use std::collections::HashSet;

use sqlparser::ast::{BinaryOperator, Expr, InTarget, UnaryOperator};
use stelp_core::policy::RowFilter;
use stelp_core::{Deadline, Findings, Judge, PolicyError, Rule, Source, Violation};

use crate::engine::Engine;
use crate::rewrite::Filters;
use crate::schema::Schema;
use crate::text::{self, Comments, Fault, Offsets};
use crate::walk::{Purpose, Walker};

pub(crate) fn compile(schema: &Schema, judge: Judge<'_>) -> Result<Filters, PolicyError> {
    let entries = &judge.policy().sql.row_filters;
    let named = entries.iter().filter_map(|entry| schema.find_written(&entry.table)).collect();
    let mut compiler = Compiler { schema, judge, named, filters: Filters::default() };
    for entry in entries {
        match schema.find_written(&entry.table) {
            Some(table) => compiler.add(table, entry).map_err(|why| why.error(&entry.table))?,
            None => compiler.add_to_matching(entry)?,
        }
    }
    Ok(compiler.filters)
}

struct Compiler<'c> {
    schema: &'c Schema,
    judge: Judge<'c>,
    /// The tables that have an entry under their own name.
    named: HashSet<usize>,
    filters: Filters,
}

impl Compiler<'_> {
    fn add_to_matching(&mut self, entry: &RowFilter) -> Result<(), PolicyError> {
        let pattern = entry.table.as_str();
        let (schema, mut fits_any, mut misfit) = (self.schema, false, None);
        let mut left_open = Vec::new();
        for table in schema.matching(pattern) {
            match self.add(table, entry) {
                Ok(()) => fits_any = true,
                Err(why) if why.rule != Rule::UnknownName => return Err(why.error(pattern)),
                Err(why) => {
                    if !self.named.contains(&table) && schema.tables[table].verdicts(&self.judge).table {
                        left_open.push(&schema.tables[table].name);
                    }
                    misfit = Some(why);
                }
            }
        }
        if !fits_any {
            let names: Vec<&str> = schema.tables.iter().map(|table| table.name.as_str()).collect();
            let lacks = || error(pattern, format!("`sql.row_filters` names `{pattern}`, which the schema lacks"));
            return Err(misfit.map_or_else(|| lacks().suggesting(pattern, &names), |why| why.error(pattern)));
        }
        if left_open.is_empty() {
            return Ok(());
        }
        let tables = stelp_core::wording::enumerate(&left_open);
        Err(error(pattern, format!("the row filter of `{pattern}` needs a column that these tables lack: {tables}"))
            .with_help("give each a filter of its own, or \"true\" if all may see its rows, or deny it"))
    }

    fn add(&mut self, table: usize, entry: &RowFilter) -> Result<(), Unusable> {
        let condition = entry.condition.as_str();
        if condition.trim().eq_ignore_ascii_case("true") {
            return Ok(());
        }
        let (text, deadline, mut findings) = (Offsets::new(condition), Deadline::default(), Findings::new(self.judge));
        let engine = Engine(self.judge.policy().sql.dialect);
        let (tokens, rest) = text::statements(engine, &text, Comments::Skipped)?;
        if !rest.is_empty() {
            return Err(Unusable { rule: Rule::MultipleStatements, why: "it is more than one condition".into() });
        }
        tokens.with_expression(|mut expr: Expr| {
            let is_plain = only_compares(&expr);
            let mut walker = Walker::new(self.schema, &mut findings, &text, &deadline, Purpose::Filter);
            walker.row_filter(table, &mut expr);
            let Walker { usage, names_around_row, .. } = walker;
            if !(entry.is_trusted() || is_plain && usage.functions.is_empty()) {
                let why = "in an overlay it can only compare columns with constants and inputs";
                return Err(Unusable { rule: Rule::SyntaxNotAllowed, why: why.into() });
            }
            if !usage.statements.is_empty() {
                return Err(Unusable { rule: Rule::StatementNotAllowed, why: "it writes".into() });
            }
            if let Some(violation) = findings.finish(&Source::verbatim(condition)).into_iter().next() {
                return Err(violation.into());
            }
            for &(owner, column) in usage.columns.keys() {
                let owner = &self.schema.tables[owner];
                if !owner.with_column(column, |name| self.judge.allows_in_filter(entry, name)) {
                    let why = format!("an overlay cannot read the refused column `{}`", owner.columns[column]);
                    return Err(Unusable { rule: Rule::ColumnNotAllowed, why });
                }
            }
            self.filters.add(engine, table, &expr, &usage, names_around_row);
            Ok(())
        })?
    }
}

/// Whether a condition has nothing but columns, values, comparisons and logic.
fn only_compares(condition: &Expr) -> bool {
    use BinaryOperator::{And, Eq, Gt, GtEq, Lt, LtEq, NotEq, Or};
    let mut parts = vec![condition];
    while let Some(part) = parts.pop() {
        match part {
            Expr::Identifier(_) | Expr::CompoundIdentifier(_) | Expr::Value(_) => {}
            Expr::UnaryOp { op: UnaryOperator::Minus, expr } if matches!(**expr, Expr::Value(_)) => {}
            Expr::UnaryOp { op: UnaryOperator::Not, expr }
            | Expr::Nested(expr)
            | Expr::IsNull(expr)
            | Expr::IsNotNull(expr) => parts.push(expr),
            Expr::BinaryOp { left, op: And | Or | Eq | NotEq | Lt | LtEq | Gt | GtEq, right } => {
                parts.extend([&**left, right]);
            }
            Expr::Between { expr, negated: _, low, high } => parts.extend([&**expr, low, high]),
            Expr::In { expr, target: InTarget::List(list), .. } => parts.extend(list.iter().chain([&**expr])),
            _ => return false,
        }
    }
    true
}

/// Why a condition cannot filter a table.
struct Unusable {
    rule: Rule,
    why: String,
}

impl Unusable {
    fn error(self, entry: &str) -> PolicyError {
        error(entry, format!("the row filter of `{entry}` is unusable: {}", self.why))
    }
}

impl From<Fault> for Unusable {
    fn from(fault: Fault) -> Self {
        Self { rule: fault.rule, why: fault.message }
    }
}

impl From<Violation> for Unusable {
    fn from(Violation { rule, message, help, .. }: Violation) -> Self {
        Self { rule, why: Vec::from_iter([message].into_iter().chain(help)).join("; ") }
    }
}

fn error(entry: &str, message: String) -> PolicyError {
    PolicyError::new(&["sql", "row_filters", entry], message)
}
