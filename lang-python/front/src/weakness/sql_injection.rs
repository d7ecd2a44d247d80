//! `sql-injection`: untrusted text is spliced into a query that a database method or a tool then gets.

use stelp_core::Rule;

use super::value::Traits;
use super::{Event, Watched, Weakness};

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::SqlInjection,
    is_trigger: |name| always_runs_sql(name) || may_run_sql(name),
    find,
    place,
    message: "gets SQL that is put together from untrusted text",
    help: "keep the SQL constant, with placeholders, and pass the values as parameters",
};

fn always_runs_sql(name: &str) -> bool {
    matches!(name, "executemany" | "executescript" | "read_sql" | "read_sql_query" | "exec_driver_sql")
}

/// Names that other things have too, so that the text must also look like SQL.
fn may_run_sql(name: &str) -> bool {
    matches!(
        name,
        "execute"
            | "fetch"
            | "fetch_all"
            | "fetch_one"
            | "fetchrow"
            | "fetchval"
            | "query"
            | "raw"
            | "run_query"
            | "run_sql"
            | "sql"
    )
}

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    let Event::Call(call) = event else { return None };
    let spliced_sql = Traits::SPLICED | Traits::SQL;
    let is_weak = if call.tool.is_some() {
        call.arguments.iter().any(|(_, argument)| argument.traits.has(spliced_sql))
    } else {
        (always_runs_sql(call.name) && call.first().has(Traits::SPLICED))
            || (may_run_sql(call.name) && call.first().has(spliced_sql))
    };
    is_weak.then_some(call.name)
}

fn place<'e>(event: &Event<'e, '_>) -> Option<Watched<'e>> {
    let Event::Call(call) = event else { return None };
    let operands = match call.tool {
        Some(_) if call.all().has(Traits::SQL) => (0..call.arguments.len()).collect(),
        Some(_) => call.tool_operands(|name| name.contains("sql")),
        None if always_runs_sql(call.name) || call.name == "execute" => vec![0],
        None if may_run_sql(call.name) && call.first().has(Traits::SQL) => vec![0],
        None => return None,
    };
    (!operands.is_empty() && !call.is_constant()).then_some((call.name, operands))
}
