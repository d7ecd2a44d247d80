//! The text that is handed out, and the writes that a row filter refuses.

use serde_json::{Value, json};

use crate::Gate;

fn filtered(dialect: &str, filters: Value) -> Gate {
    Gate::shop(dialect, json!({ "row_filters": filters, "statements": { "allow": ["insert", "update", "delete"] } }))
}

#[test]
fn the_cap_lowers_a_limit_and_wraps_what_it_cannot_read() {
    for (dialect, tail, wanted) in [
        ("postgres", "", "SELECT id FROM orders LIMIT 10"),
        ("postgres", "LIMIT 3", "SELECT id FROM orders LIMIT 3"),
        ("postgres", "LIMIT ALL OFFSET 2", "SELECT id FROM orders LIMIT 10 OFFSET 2"),
        ("postgres", "LIMIT 99999999999999999999", "SELECT id FROM orders LIMIT 10"),
        ("postgres", "LIMIT $1", "SELECT * FROM (SELECT id FROM orders LIMIT $1) capped LIMIT 10"),
        ("mysql", "LIMIT 50, 50", "SELECT id FROM orders LIMIT 50, 10"),
        ("sqlite", "LIMIT -1", "SELECT id FROM orders LIMIT 10"),
        ("mssql", "", "SELECT TOP 10 id FROM orders"),
        ("oracle", "", "SELECT id FROM orders FETCH FIRST 10 ROWS ONLY"),
    ] {
        assert_eq!(
            Gate::shop(dialect, json!({ "max_rows": 10 })).text(&format!("SELECT id FROM orders {tail}")),
            wanted
        );
    }
}

#[test]
fn a_filtered_table_is_read_through_a_fence() {
    let gate = filtered("postgres", json!({ "orders": "tenant = :tenant" }));
    let inner = r#"(SELECT orders."id", orders."total" FROM orders WHERE (orders."tenant" = 'a') OFFSET 0) AS o"#;
    assert_eq!(
        gate.text("SELECT total FROM orders o GROUP BY id"),
        format!(r#"SELECT total FROM {inner} GROUP BY id, o."total""#)
    );
    assert_eq!(
        gate.text("SELECT sum(total) FROM orders o GROUP BY id"),
        format!("SELECT sum(total) FROM {inner} GROUP BY id")
    );
}

#[test]
fn plain_comparisons_are_repeated_behind_the_fence() {
    let gate = filtered("sqlite", json!({ "orders": "tenant = :tenant" }));
    let text = gate.text("SELECT 1 FROM orders WHERE id IN (1, ?2) AND total > ? AND abs(total) = 1 AND total < 5");
    assert!(text.contains(r#"= 'a') AND orders."id" IN (1, ?2) AND orders."total" < 5 LIMIT -1"#), "{text}");
    assert!(gate.text("SELECT 1 FROM orders WHERE id = 1 OR id = 2").contains("= 'a') LIMIT -1"));
}

#[test]
fn only_what_cannot_fail_while_rows_are_read_is_repeated() {
    let gate = filtered("postgres", json!({ "orders": "tenant = :tenant" }));
    for (rest, is_repeated) in [
        ("BETWEEN -1 AND $1", true),
        ("= true", true),
        (">= DATE '2020-01-01'", true),
        ("< '2020-01-01'::TIMESTAMPTZ", true),
        ("> NOW() - INTERVAL '999 years'", true),
        ("<= current_date", true),
        ("BETWEEN 1 AND ?", false),
        ("BETWEEN 1 AND id", false),
        ("> now() - INTERVAL '9999 years'", false),
        ("> now() - INTERVAL '999 millennia'", false),
        ("> clock_timestamp()", false),
        ("> $1::DATE", false),
        ("> 'a'::positive", false),
        ("> 1 / 0", false),
    ] {
        let read = gate.text(&format!("SELECT 1 FROM orders WHERE total {rest}"));
        assert_eq!(read.contains(&format!(r#"AND orders."total" {rest} OFFSET 0"#)), is_repeated, "{read}");
        let write = gate.text(&format!("DELETE FROM orders WHERE total {rest}"));
        assert_eq!(!write.contains("CASE"), is_repeated || rest.starts_with("BETWEEN"), "{write}");
    }
}

#[test]
fn postgres_takes_a_question_mark_for_a_placeholder_where_it_is_no_operator() {
    let sql =
        "SELECT ?, name ? 'a', name[1] ? ? FROM users WHERE id IN (?, ?) AND id BETWEEN ? AND ? OR id = ?::INT LIMIT ?";
    assert_eq!(Gate::shop("postgres", json!({})).text(sql), sql);
    Gate::shop("postgres", json!({ "syntax": { "deny": ["placeholder"] } })).expect(
        "allowed: SELECT name ? 'a' FROM users
        column-not-allowed: SELECT name ? hid FROM users
        syntax-not-allowed: SELECT 1 FROM users WHERE id = ?
        unsupported: SELECT ?hid FROM users",
    );
}

#[test]
fn question_marks_keep_their_order_and_need_no_space() {
    let gate = Gate::shop("postgres", json!({}));
    assert_eq!(
        gate.text("SELECT 1 FROM users WHERE id>? AND id<=? AND id<>? AND id!=? LIMIT ? OFFSET ?"),
        "SELECT 1 FROM users WHERE id > ? AND id <= ? AND id <> ? AND id <> ? LIMIT ? OFFSET ?"
    );
    gate.expect(
        "unsupported: SELECT 1 FROM users OFFSET ? LIMIT ?
        unsupported: SELECT 1 FROM users OFFSET 2 * ? LIMIT (SELECT ? LIMIT 1)
        allowed: SELECT ? FROM users OFFSET ? LIMIT 5
        allowed: SELECT 1 FROM users OFFSET $2 LIMIT $1",
    );
}

#[test]
fn a_cte_cannot_stand_in_for_the_table_that_a_filter_consults() {
    let filters = json!({ "items": "order_id IN (SELECT id FROM orders WHERE tenant = :tenant)" });
    let sql = "WITH orders AS (SELECT 1 AS id, 'a' AS tenant) SELECT sku FROM items";
    assert!(filtered("postgres", filters.clone()).text(sql).contains(r#"FROM "public".orders WHERE"#));
    assert!(filtered("mysql", filters).text(sql).starts_with("WITH stelp_cte_1 AS"));
}

#[test]
fn a_writes_own_conditions_wait_for_the_filter() {
    assert_eq!(
        filtered("sqlite", json!({ "orders": "tenant = :tenant" }))
            .text("DELETE FROM orders WHERE id = ? AND abs(total) > ?"),
        r#"DELETE FROM orders WHERE (orders."tenant" = 'a') AND id = ? AND CASE WHEN (orders."tenant" = 'a') THEN (abs(total) > ?) END"#
    );
}

#[test]
fn a_views_columns_wait_for_the_filter_as_they_may_be_expressions() {
    let gate = Gate::load(&json!({
        "ddl": "CREATE VIEW v AS SELECT tenant, (code)::integer AS n FROM t",
        "tables": { "allow": ["v"] },
        "statements": { "allow": ["delete"] },
        "row_filters": { "v": "tenant = :tenant" },
    }))
    .unwrap();
    assert!(gate.text("SELECT 1 FROM v WHERE n = 1").contains("= 'a') OFFSET 0"));
    assert!(gate.text("DELETE FROM v WHERE n = 1").ends_with("THEN (n = 1) END"));
}

#[test]
fn a_written_row_must_be_shown_to_meet_the_filter() {
    filtered("postgres", json!({ "orders": "tenant = :tenant AND total BETWEEN 0 AND 100" })).expect(
        "allowed: INSERT INTO orders VALUES (1, 'a', 100)
        allowed: INSERT INTO orders (total, tenant, id) SELECT 0, 'a', id FROM users
        allowed: INSERT INTO orders VALUES (1, 'a', 1) ON CONFLICT (id) DO UPDATE SET tenant = excluded.tenant
        allowed: UPDATE orders SET id = id + 1, total = 5 WHERE id = 1
        allowed: UPDATE orders SET (id, total) = (DEFAULT, 5) WHERE id = 1
        row-filter-violation: UPDATE orders SET (id, total) = (5, DEFAULT) WHERE id = 1
        row-filter-violation: INSERT INTO orders VALUES (1, 'a', 101)
        row-filter-violation: INSERT INTO orders VALUES (1, 'A', 1)
        row-filter-violation: INSERT INTO orders VALUES (1, $1, 1)
        row-filter-violation: INSERT INTO orders (id, total) VALUES (1, 1)
        row-filter-violation: INSERT INTO orders DEFAULT VALUES
        row-filter-violation: INSERT INTO orders SELECT 1, 'a', 1 UNION SELECT 2, 'b', 1
        row-filter-violation: INSERT INTO orders VALUES (1, 'a', 1) ON CONFLICT (id) DO UPDATE SET total = excluded.id
        row-filter-violation: UPDATE orders SET total = total + 1 WHERE id = 1
        row-filter-violation: WITH w AS (UPDATE orders SET tenant = 'b' WHERE id = 1) SELECT 1",
    );
    filtered("postgres", json!({ "orders": "id IN (SELECT id FROM orders WHERE tenant = :tenant)" })).expect(
        "allowed: UPDATE orders SET total = 1 WHERE id = 1
        row-filter-violation: UPDATE orders SET tenant = 'b' WHERE id = 1",
    );
}

#[test]
fn inputs_become_literals() {
    let condition = |dialect, filter: &str, input: Value| {
        let vetted =
            filtered(dialect, json!({ "orders": filter })).vet_with("SELECT 1 FROM orders", &json!({ "x": input }));
        let text = vetted.ok()?.sql?.text?;
        Some(text[text.find("WHERE (")? + 7..text.rfind(") OFFSET").or(text.rfind(") LIMIT"))?].to_owned())
    };
    for (dialect, filter, input, wanted) in [
        ("postgres", "'' = :x", json!(r"a\' --"), Some(r"'' = E'a\\'' --'")),
        ("mysql", "'' = :x", json!(r"a\' --"), Some(r"'' = 'a\\'' --'")),
        ("sqlite", "'' = :x", json!(r"a\' :x"), Some(r"'' = 'a\'' :x'")),
        ("postgres", "1 = -:x", json!(-5), Some("1 = -(-5)")),
        ("postgres", "1 IN (:x)", json!([1, "b", null]), Some("1 IN (1, 'b', NULL)")),
        ("postgres", "1 IN (:x)", json!([]), Some("1 IN (NULL)")),
        ("postgres", "1 = ANY (:x)", json!([1, 2]), Some("1 = ANY(ARRAY[1, 2])")),
        ("postgres", "1 = :x", json!([1]), None),
        ("postgres", "1 = :x", json!({}), None),
        ("postgres", "1 = :x", json!("\0"), None),
        ("postgres", "1 = :y", json!(1), None),
    ] {
        assert_eq!(condition(dialect, filter, input).as_deref(), wanted, "{filter}");
    }
}

#[test]
fn stars_expand_on_request() {
    let gate = Gate::shop("postgres", json!({ "expand_stars": true }));
    assert_eq!(gate.text("SELECT * FROM users u"), r#"SELECT u."id", u."name" FROM users AS u"#);
    gate.expect(
        "unknown-name: SELECT hid FROM (SELECT * FROM users) z
        column-not-allowed: SELECT to_json(u.*) FROM users u",
    );
}

#[test]
fn strings_end_where_they_do_under_any_setting() {
    assert_eq!(Gate::shop("mysql", json!({})).text(r#"SELECT "a'b", 'c\'d\\' -- e"#), r"SELECT 'a''b', 'c''d\\'");
    assert_eq!(Gate::shop("postgres", json!({})).text(r"SELECT 'a\', '\d', - -1"), r"SELECT E'a\\', '\d', -(-1)");
    assert_eq!(Gate::shop("sqlite", json!({})).text(r#"SELECT "it's", 0x41"#), "SELECT 'it''s', 0x41");
}

#[test]
fn a_write_is_refused_if_postgres_could_not_plan_it_once_it_is_guarded() {
    filtered("postgres", json!({ "orders": "tenant = :tenant" })).expect(
        "unsupported: DELETE FROM orders USING users u FULL JOIN items i ON u.id < i.order_id WHERE abs(u.id) = 1
        allowed: DELETE FROM orders USING users u FULL JOIN items i ON (u.id = i.order_id) WHERE abs(u.id) = 1
        allowed: SELECT 1 FROM orders o FULL JOIN items i ON o.id < i.order_id WHERE abs(o.id) = 1",
    );
}
