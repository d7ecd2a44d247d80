//! stelp's SQL front-end: describes a statement to the judge, and rewrites it for a gateway to execute.
//!
//! What is handed out is never the text that came in. It is printed from the tree that was judged, with the row cap
//! and the row filters put in, and is then parsed and described again: it must use nothing that those do not explain.
//!
//! A module uses only those before it: `engine`, `vocabulary`, `text`, `schema`, `usage`, `rewrite`, `walk`, `filters`.

mod engine;
mod filters;
mod rewrite;
mod schema;
mod text;
mod usage;
mod vocabulary;
mod walk;

use std::collections::BTreeSet;

use serde_json::{Map, Value};
use stelp_core::{
    Deadline, Fact, Findings, Judge, List, Policy, PolicyError, Rule, Source, SqlReport, TextRange, Violation,
};

use self::engine::Engine;
pub use self::rewrite::BadInput;
use self::rewrite::{BoundFilters, Filters};
use self::schema::Schema;
use self::text::{Comments, Offsets};
use self::usage::{TableId, Usage};
pub use self::vocabulary::SqlVocabulary;
use self::walk::{Purpose, Walker};

/// After this many statements, the others of a text that is refused anyway are not looked at.
const MOST_STATEMENTS: usize = 10;

/// A policy's schema and row filters, made ready once. A check then costs the same whatever their size.
#[derive(Debug)]
pub struct Catalogue {
    engine: Engine,
    schema: Schema,
    filters: Filters,
}

/// The outcome of a check.
#[derive(Debug)]
pub struct Vetted {
    pub violations: Vec<Violation>,
    /// What the statement uses, if it could be read, and the text to execute, if no violation is an error.
    pub sql: Option<SqlReport>,
}

impl Catalogue {
    pub fn new(policy: &Policy) -> Result<Self, PolicyError> {
        let judge = Judge::new(policy, &SqlVocabulary);
        let schema = Schema::new(&policy.sql)?;
        schema.check_denials(&judge)?;
        let filters = filters::compile(&schema, judge)?;
        Ok(Self { engine: Engine(policy.sql.dialect), schema, filters })
    }

    /// Checks and rewrites one statement. `policy` is the one that this was made from.
    pub fn check(
        &self,
        policy: &Policy,
        source: &Source,
        inputs: &Map<String, Value>,
        deadline: &Deadline,
    ) -> Result<Vetted, BadInput> {
        let filters = BoundFilters::new(self.engine, &self.filters, inputs)?;
        let mut findings = Findings::new(Judge::new(policy, &SqlVocabulary));
        let (text, usage, added) = self.describe(source.code(), &mut findings, deadline, Purpose::Vet(&filters));
        let text = text.filter(|_| !findings.has_errors());
        let text = text.filter(|text| self.recheck(text, &usage, &added, &mut findings, deadline));
        let names =
            |tables: &BTreeSet<TableId>| tables.iter().map(|table| table.name(&self.schema).to_owned()).collect();
        let sql = (!usage.statements.is_empty()).then(|| {
            SqlReport::new(text, names(&usage.tables), usage.column_names(&self.schema), names(&usage.writes))
        });
        Ok(Vetted { violations: findings.finish(source), sql })
    }

    /// The allowed tables of the schema, each as `name(column, …)` with its allowed columns.
    pub fn tables(&self, policy: &Policy) -> Vec<String> {
        let judge = Judge::new(policy, &SqlVocabulary);
        let describe = |(name, table): (String, &schema::Table)| {
            let allowed = table.columns.iter().zip(&table.verdicts(&judge).columns).filter(|(_, allowed)| **allowed);
            format!("{name}({})", allowed.map(|(column, _)| self.engine.suggest(column)).collect::<Vec<_>>().join(", "))
        };
        self.schema.allowed(judge, List::Tables).map(describe).collect()
    }

    /// Walks a text. Returns it rewritten if it passes, what it uses, and what the rewrites add to that.
    fn describe(
        &self,
        code: &str,
        findings: &mut Findings<'_>,
        deadline: &Deadline,
        purpose: Purpose<'_>,
    ) -> (Option<String>, Usage, Usage) {
        let offsets = Offsets::new(code);
        let mut walker = Walker::new(&self.schema, findings, &offsets, deadline, purpose);
        let comments = if matches!(purpose, Purpose::Recheck) { Comments::Refused } else { Comments::Skipped };
        let walked = text::statements(self.engine, &offsets, comments).and_then(|(first, rest)| {
            if let Some(second) = rest.first() {
                walker.second_statement(second.start());
            }
            let start = first.start();
            let text = first.with_statement(|parsed| walker.whole(start, parsed))?;
            for other in rest.into_iter().take(MOST_STATEMENTS) {
                // Its faults are told too, but one that does not parse adds nothing: it is one too many as it is.
                let start = other.start();
                other.with_statement(|parsed| walker.whole(start, parsed)).ok();
            }
            Ok(text)
        });
        let text = walked.unwrap_or_else(|fault| {
            walker.fault(&fault);
            None
        });
        (text, walker.usage, walker.added)
    }

    /// Whether the rewritten `text` reads back as what was judged. If not, says so in `findings`.
    fn recheck(
        &self,
        text: &str,
        usage: &Usage,
        added: &Usage,
        findings: &mut Findings<'_>,
        deadline: &Deadline,
    ) -> bool {
        let mut again = Findings::new(findings.judge());
        let (_, reread, _) = self.describe(text, &mut again, deadline, Purpose::Recheck);
        let everywhere = TextRange::default();
        if let Err(stop) = deadline.check() {
            return findings.note(everywhere, Fact::Stopped(stop));
        }
        if !again.has_errors() && reread.is_explained_by(usage, added) {
            return true;
        }
        // Its faults are not passed on, as they could quote a row filter.
        let is_too_large = again.finish(&Source::verbatim(text)).iter().any(|fault| fault.rule == Rule::InputLimit);
        let (rule, message) = if is_too_large {
            (Rule::InputLimit, "the statement is too large or too deep to be rewritten")
        } else {
            (Rule::Unsupported, "stelp cannot be sure that the statement keeps its meaning when it is rewritten")
        };
        findings.note(everywhere, Fact::Found { rule, subject: "", message, help: "write it in a plainer way" })
    }
}
