//! SQL: checked and rewritten in one step, since a gateway must never execute the text as it came.

use stelp_core::{Judge, Language, List, Report};
use stelp_sql::{Catalogue, SqlVocabulary};

use super::{Frontend, Job, Registration};
use crate::{RequestError, describe};

/// A prompt with more tables than this would drown the task.
const TABLES_IN_A_PROMPT: usize = 200;

pub(super) const LANGUAGE: Registration =
    Registration { vocabulary: &SqlVocabulary, build: |policy| Ok(Box::new(Sql(Catalogue::new(policy)?))) };

struct Sql(Catalogue);

impl Frontend for Sql {
    fn check(&self, job: &Job<'_>) -> Result<Report, RequestError> {
        let vetted = self.0.check(job.judge.policy(), job.source, &job.request.inputs, job.deadline);
        let vetted = vetted.map_err(|error| RequestError::new(error.to_string()))?;
        let mut report = Report::checked(Language::Sql, vetted.violations);
        report.sql = vetted.sql;
        Ok(report)
    }

    fn transpile(&self, job: &Job<'_>) -> Result<Report, RequestError> {
        let mut report = self.check(job)?;
        report.transpiled = report.sql.as_ref().and_then(|sql| sql.text.clone());
        Ok(report)
    }

    fn describe(&self, judge: Judge<'_>) -> Vec<String> {
        let sql = &judge.policy().sql;
        let mut lines = vec![
            format!("Send one statement, in the dialect of {:?}.", sql.dialect),
            describe::allowed(judge, List::Statements, "statements"),
            describe::allowed(judge, List::Functions, "functions"),
        ];
        lines.extend(describe::list(judge, List::Syntax, "constructs"));
        lines.extend(sql.max_joins.map(|most| format!("Use at most {most} joins.")));
        lines.extend(sql.max_rows.map(|most| format!("A query returns at most {most} rows.")));
        if !sql.row_filters.is_empty() {
            lines.push("Tables show only the rows that you may see, so add no condition for that.".into());
            if judge.allows(List::Statements, "insert") {
                lines.push("In an INSERT, give the columns that say whose row it is as literal values.".into());
            }
        }
        if sql.has_schema() {
            let tables = self.0.tables(judge.policy());
            lines.push("Name the columns that you need. There are no tables or columns but these:".into());
            let shown = tables.iter().take(TABLES_IN_A_PROMPT);
            lines.extend(shown.map(|table| stelp_core::wording::printable(table, &[])));
            let more = tables.len().saturating_sub(TABLES_IN_A_PROMPT);
            lines.extend((more > 0).then(|| format!("and {more} more tables.")));
        } else if !judge.allowed_names(List::Tables).is_empty() {
            lines.push(describe::allowed(judge, List::Tables, "tables"));
        }
        lines
    }
}
