//! Reads a policy's row filters: finds the tables that each is for, and has the walker resolve it on them.

use sqlparser::ast::Expr;
use stelp_core::{Deadline, Findings, Judge, PolicyError, Source};

use crate::engine::Engine;
use crate::rewrite::Filters;
use crate::schema::Schema;
use crate::text::{self, Comments, Offsets};
use crate::walk::{Purpose, Walker};

pub(crate) fn compile(schema: &Schema, judge: Judge<'_>) -> Result<Filters, PolicyError> {
    let mut filters = Filters::default();
    for (name, condition) in &judge.policy().sql.row_filters {
        let fault = |message: String| PolicyError::new(&["sql", "row_filters", name], message);
        let Some(table) = schema.find_written(name) else {
            let names: Vec<&str> = schema.tables.iter().map(|table| table.name.as_str()).collect();
            return Err(
                fault(format!("`sql.row_filters` names `{name}`, which the schema lacks")).suggesting(name, &names)
            );
        };
        add(&mut filters, schema, judge, table, condition)
            .map_err(|why| fault(format!("the row filter of `{name}` is unusable: {why}")))?;
    }
    Ok(filters)
}

fn add(filters: &mut Filters, schema: &Schema, judge: Judge<'_>, table: usize, condition: &str) -> Result<(), String> {
    let (text, deadline, mut findings) = (Offsets::new(condition), Deadline::default(), Findings::new(judge));
    let engine = Engine(judge.policy().sql.dialect);
    let (tokens, rest) = text::statements(engine, &text, Comments::Skipped).map_err(|fault| fault.message)?;
    if !rest.is_empty() {
        return Err("it is more than one condition".into());
    }
    let resolve = |mut expr: Expr| {
        let mut walker = Walker::new(schema, &mut findings, &text, &deadline, Purpose::Filter);
        walker.row_filter(table, &mut expr);
        let Walker { usage, names_around_row, .. } = walker;
        if !usage.statements.is_empty() {
            return Err("it writes".into());
        }
        if let Some(fault) = findings.finish(&Source::verbatim(condition)).into_iter().next() {
            return Err([Some(fault.message), fault.help].into_iter().flatten().collect::<Vec<_>>().join("; "));
        }
        filters.add(engine, table, &expr, &usage, names_around_row);
        Ok(())
    };
    tokens.with_expression(resolve).map_err(|fault| fault.message)?
}
