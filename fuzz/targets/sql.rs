//! Any text is judged without a panic, on a 512 KiB stack, in any of these dialects. What is handed out uses nothing
//! that is hidden, and has the filter of a filtered table that it reads.

#![no_main]

use std::sync::LazyLock;

use serde_json::{Map, json};
use stelp_core::{Deadline, Policy, Rule, Source};
use stelp_sql::{Catalogue, SqlVocabulary};

static POLICIES: LazyLock<[(Policy, Catalogue); 6]> = LazyLock::new(|| {
    ["postgres", "mysql", "sqlite", "generic", "snowflake", "mssql"].map(|dialect| {
        let sql = json!({
            "dialect": dialect,
            "schema": {
                "users": ["id", "hid", "age"],
                "orders": ["id", "tenant", "total"],
                "items": ["id", "order_id", "qty"],
                "products": ["id", "price"],
                "secrets": ["token"],
            },
            "statements": { "allow": ["insert", "update", "delete", "merge", "explain"] },
            "tables": { "deny": ["secrets"] },
            "columns": { "deny": ["users.hid"] },
            "row_filters": { "orders": "tenant = :tenant", "items": "order_id IN (SELECT id FROM orders WHERE tenant = :tenant)" },
            "max_rows": 10,
            "expand_stars": dialect != "mysql",
        });
        let policy = Policy::parse(&json!({ "sql": sql }).to_string(), &[&SqlVocabulary]).unwrap();
        let catalogue = Catalogue::new(&policy).unwrap();
        (policy, catalogue)
    })
});

fn check(text: &str) {
    let (source, inputs) = (Source::new(text), Map::from_iter([("tenant".into(), json!(1))]));
    for (policy, catalogue) in POLICIES.iter() {
        let vetted = catalogue.check(policy, &source, &inputs, &Deadline::default()).unwrap();
        assert!(vetted.violations.iter().all(|violation| violation.rule != Rule::InternalError));
        let Some((sql, text)) = vetted.sql.as_ref().and_then(|sql| Some((sql, sql.text.as_ref()?))) else { continue };
        assert!(!sql.tables.contains(&"secrets".into()) && !sql.columns.contains(&"users.hid".into()));
        assert!(!sql.writes.is_empty() || !sql.tables.contains(&"orders".into()) || text.contains(" = 1)"));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(512 << 10).spawn_scoped(scope, || check(text)).unwrap();
    });
});
