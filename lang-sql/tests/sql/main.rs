//! Tests of the SQL front-end that need no database. `differential/` holds it against the real engines.

mod limits;
mod policy;
mod rewrites;
mod verdicts;

use serde_json::{Value, json};
use stelp_core::{Deadline, Policy, PolicyError, Source};
use stelp_sql::{BadInput, Catalogue, SqlVocabulary, Vetted};

/// A loaded policy.
struct Gate(Policy, Catalogue);

#[cfg(test)]
impl Gate {
    fn load(sql: &Value) -> Result<Self, PolicyError> {
        let policy = Policy::parse(&json!({ "sql": sql }).to_string(), &[&SqlVocabulary])?;
        Catalogue::new(&policy).map(|catalogue| Self(policy, catalogue))
    }

    /// A shop that hides `secrets` and `users.hid`, with the keys of `more` on top.
    fn shop(dialect: &str, more: Value) -> Self {
        let mut sql = json!({
            "dialect": dialect,
            "schema": {
                "users": ["id", "name", "hid"],
                "orders": ["id", "tenant", "total"],
                "items": ["order_id", "sku"],
                "secrets": ["token"],
            },
            "tables": { "deny": ["secrets"] },
            "columns": { "deny": ["users.hid"] },
        });
        sql.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        Self::load(&sql).unwrap()
    }

    fn vet_with(&self, sql: &str, inputs: &Value) -> Result<Vetted, BadInput> {
        self.1.check(&self.0, &Source::new(sql), inputs.as_object().unwrap(), &Deadline::default())
    }

    fn vet(&self, sql: &str) -> Vetted {
        self.vet_with(sql, &json!({ "tenant": "a" })).unwrap()
    }

    /// The first rule that is broken, or "allowed".
    fn verdict(&self, sql: &str) -> &'static str {
        let Vetted { violations, sql: report } = self.vet(sql);
        assert_eq!(violations.is_empty(), report.is_some_and(|report| report.text.is_some()), "{sql}");
        violations.first().map_or("allowed", |violation| violation.rule.name())
    }

    fn text(&self, sql: &str) -> String {
        let vetted = self.vet(sql);
        vetted.sql.and_then(|sql| sql.text).unwrap_or_else(|| panic!("{sql}: {:?}", vetted.violations))
    }

    /// Checks lines of the form `verdict: statement`.
    fn expect(&self, cases: &str) {
        let wrong: Vec<String> = (cases.lines().filter_map(|line| line.trim().split_once(": ")))
            .filter(|(wanted, sql)| self.verdict(sql) != *wanted)
            .map(|(wanted, sql)| format!("{sql}\n  wanted {wanted}: {:?}", self.vet(sql).violations.first()))
            .collect();
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}
