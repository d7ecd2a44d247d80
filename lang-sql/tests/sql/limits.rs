//! No text overflows a small stack, and none that is malformed gets through.

use serde_json::json;

use crate::Gate;

#[cfg(test)]
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(512 << 10).spawn(test).unwrap().join().unwrap();
}

fn rewriting(dialect: &str) -> Gate {
    let statements = json!({ "allow": ["insert", "update", "delete", "explain"] });
    Gate::shop(
        dialect,
        json!({ "max_rows": 5, "row_filters": { "orders": "tenant = :tenant" }, "statements": statements }),
    )
}

/// A start, what repeats before the middle, the middle, and what repeats after it.
const NESTINGS: &[[&str; 4]] = &[
    ["SELECT ", "(", "1", ")"],
    ["SELECT ", "abs(", "1", ")"],
    ["SELECT ", "(SELECT ", "1", ")"],
    ["SELECT ", "NOT ", "1", ""],
    ["SELECT ", "- ", "1", ""],
    ["SELECT ", "INTERVAL ", "1", ""],
    ["SELECT ", "CASE WHEN 1 THEN ", "1", " END"],
    ["SELECT ", "CAST(", "1", " AS int)"],
    ["SELECT ", "POSITION(", "1", ")"],
    ["SELECT ", "a.trim(", "1", ")"],
    ["SELECT ", "sum(1) OVER (ORDER BY ", "1", ")"],
    ["SELECT ", "1 IN (SELECT ", "1", " FROM orders)"],
    ["SELECT ", "", "1", " + 1"],
    ["SELECT ", "", "1", " IS NULL"],
    ["SELECT ", "", "1", "::int"],
    ["SELECT ", "", "NULL::int", "[]"],
    ["SELECT ", "", "1, 2", " UNION SELECT 1, 2"],
    ["SELECT CAST(1 AS ", "ARRAY<", "int", "> "],
    ["SELECT 1 FROM ", "(SELECT 1 FROM ", "orders", ") z"],
    ["SELECT 1 FROM ", "((SELECT 1 FROM ", "orders", ") a JOIN items ON true)"],
    ["SELECT 1 FROM ", "(", "orders JOIN items ON true", ")"],
    ["SELECT 1 FROM ", "", "items", " JOIN items"],
    ["SELECT 1 FROM ", "", "items", " PIVOT (sum(a) FOR b IN (1))"],
    ["SELECT 1 FROM items MATCH_RECOGNIZE (PATTERN (", "(a | ", "a", ")"],
    ["SELECT 1 FROM items MATCH_RECOGNIZE (PATTERN (", "a | ", "a", ""],
    ["", "WITH c AS (", "SELECT 1", ") SELECT 1"],
    ["", "(", "SELECT 1", ")"],
    ["", "EXPLAIN ", "SELECT 1", ""],
    ["", "IF 1 THEN ", "SELECT 1", "; END IF"],
    ["", "WITH c AS (SELECT 1) INSERT INTO items ", "SELECT 1, 2", ""],
    ["DELETE FROM orders WHERE ", "", "id = 1", " AND id = 1"],
    ["INSERT INTO orders SELECT 1, 'a'", "", "", " UNION SELECT 1, 'a'"],
];

#[test]
fn nesting_up_to_the_limits_and_beyond_fits_a_small_stack() {
    on_a_small_stack(|| {
        for dialect in ["postgres", "generic"] {
            let gate = rewriting(dialect);
            for [start, before, middle, after] in NESTINGS {
                let text = |times| format!("{start}{}{middle}{}", before.repeat(times), after.repeat(times));
                let verdicts = [3, 48, 99, 250, 499, 2_400, 4_990, 6_000].map(|times| gate.verdict(&text(times)));
                assert!(!verdicts.contains(&"internal-error"), "{}", text(1));
                assert!(matches!(verdicts[7], "input-limit" | "syntax-error"), "{}: {verdicts:?}", text(1));
            }
        }
    });
}

#[test]
fn long_flat_statements_are_allowed() {
    let gate = rewriting("postgres");
    for (start, item, times, end) in [
        ("SELECT id FROM orders WHERE id IN (1", ", 1", 20_000, ")"),
        ("SELECT id FROM orders WHERE id = 1", " OR total = 1", 1_000, ""),
        ("SELECT 1", " UNION ALL SELECT id FROM orders", 200, ""),
        ("INSERT INTO orders VALUES (1, 'a', 1)", ", (1, 'a', 1)", 5_000, ""),
    ] {
        assert_eq!(gate.verdict(&format!("{start}{}{end}", item.repeat(times))), "allowed", "{start}");
    }
}

#[test]
fn stars_that_multiply_are_refused() {
    let doubling: String = (1..40).map(|n| format!(", c{n} AS (SELECT *, * FROM c{})", n - 1)).collect();
    assert_eq!(rewriting("postgres").verdict(&format!("WITH c0 AS (TABLE items){doubling} SELECT 1")), "input-limit");
}

#[test]
fn mangled_statements_never_lose_their_filter() {
    let words: Vec<&str> =
        "SELECT FROM WHERE JOIN ON USING NATURAL AS WITH UNION IN TABLE ORDER BY LIMIT ( ) ( ) , . * - \
        ' \" ` [ ] -- /* */ \\ ; : $1 ? @ 1 'a' id total orders orders items o é \u{a0}"
            .split(' ')
            .collect();
    let whole = "WITH c AS ( SELECT * FROM orders ) SELECT o . total , - 1 FROM orders o JOIN c USING ( id ) \
        WHERE id IN ( SELECT order_id FROM items , orders ) ORDER BY 1";
    let (mut random, mut allowed) = (fastrand::Rng::with_seed(7), 0);
    for dialect in ["postgres", "mysql", "sqlite"] {
        let gate = rewriting(dialect);
        for _ in 0..1_000 {
            let mut parts: Vec<&str> = whole.split(' ').collect();
            let at = random.usize(..parts.len() - 2);
            parts
                .splice(at..at + random.usize(..3), (0..random.usize(..3)).map(|_| words[random.usize(..words.len())]));
            let (sql, vetted) = (parts.join(" "), gate.vet(&parts.join(" ")));
            assert!(vetted.violations.iter().all(|violation| violation.rule.name() != "internal-error"), "{sql}");
            if let Some((report, text)) = vetted.sql.as_ref().and_then(|report| Some((report, report.text.as_ref()?))) {
                allowed += 1;
                assert_eq!(report.tables.contains(&"orders".into()), text.contains(" = 'a')"), "{sql}");
            }
        }
    }
    assert!(allowed > 300, "{allowed}");
}
