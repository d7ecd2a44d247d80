//! What is allowed and what is refused, by each dialect's rules.

use serde_json::json;

use crate::Gate;

#[test]
fn every_engine_refuses_each_way_to_a_hidden_name() {
    for dialect in ["postgres", "mysql", "sqlite", "duckdb", "snowflake", "bigquery", "mssql", "generic"] {
        Gate::shop(dialect, json!({})).expect(
            "allowed: SELECT u.name, count(*) AS n FROM users u JOIN orders o ON o.id = u.id GROUP BY u.name ORDER BY n
            allowed: WITH c AS (SELECT id FROM users) SELECT * FROM c
            allowed: SELECT name AS hid FROM users ORDER BY hid
            allowed: SELECT CAST(total AS int), CASE WHEN id IN (1, 2) THEN 'a' END FROM orders WHERE tenant LIKE 'a%'
            column-not-allowed: SELECT * FROM users
            column-not-allowed: SELECT HID FROM users
            column-not-allowed: SELECT name AS hid FROM users WHERE hid = 'a'
            column-not-allowed: SELECT name AS hid FROM users ORDER BY lower(hid)
            column-not-allowed: SELECT (SELECT hid FROM orders) FROM users
            column-not-allowed: SELECT rank() OVER (ORDER BY hid) FROM users
            column-not-allowed: SELECT 1 FROM users JOIN (SELECT 'a' AS hid) z USING (hid)
            column-not-allowed: SELECT 1 FROM users NATURAL JOIN (SELECT 'a' AS hid) z
            column-not-allowed: SELECT 1 FROM users NATURAL JOIN (SELECT 'hid') z
            table-not-allowed: SELECT 1 FROM orders WHERE id IN (SELECT token FROM secrets)
            unknown-name: SELECT x.id FROM orders
            call-not-allowed: SELECT sleep(1)
            call-not-allowed: SELECT mine.lower(name) FROM users
            statement-not-allowed: DROP TABLE orders
            statement-not-allowed: SELECT id INTO copy FROM orders
            multiple-statements: SELECT 1; SELECT 2
            syntax-error: SELECT id FROM
            syntax-error: SELECT 1 AS a END, token FROM secrets
            syntax-error: ; -- nothing",
        );
    }
}

#[test]
fn postgres() {
    Gate::shop("postgres", json!({})).expect(
        r#"allowed: SELECT e.value, k FROM orders o, jsonb_array_elements(tenant::jsonb) e, jsonb_object_keys(e) k
        allowed: SELECT d::date, count(o.id) FROM generate_series(now(), now(), INTERVAL '1 day') d, orders o GROUP BY d
        allowed: SELECT id AS a, total AS b FROM orders GROUP BY (a, b) ORDER BY (a)
        allowed: SELECT t.count FROM (SELECT count(*) FROM orders) t
        allowed: SELECT (o).total, o.tenant[1], ARRAY(SELECT 1), ROW(1, 2), id ISNULL FROM orders o
        allowed: SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY total) FILTER (WHERE id > 1) FROM orders
        allowed: SELECT DISTINCT ON (tenant) tenant, total FROM orders ORDER BY tenant, total DESC NULLS LAST
        allowed: SELECT tenant, grouping(tenant) FROM orders GROUP BY ROLLUP (tenant)
        allowed: WITH RECURSIVE t AS (SELECT * FROM orders UNION SELECT o.* FROM orders o JOIN t USING (id)) TABLE t
        allowed: SELECT pg_catalog.lower(name) FROM users WHERE name ILIKE ANY (ARRAY['a%']) AND id = ANY ($1)
        column-not-allowed: SELECT u FROM users u
        column-not-allowed: SELECT c FROM users u (a, b, c)
        column-not-allowed: SELECT (SELECT hid FROM (SELECT (o.*) AS hid FROM orders o) z) FROM users
        unknown-name: SELECT g.pg_sleep FROM generate_series(1, 2) g
        unknown-name: SELECT (SELECT xmin FROM orders) FROM (SELECT 1 AS xmin) z
        unknown-name: SELECT id FROM "Orders"
        call-not-allowed: SELECT (1).pg_sleep
        call-not-allowed: SELECT "LOWER"('a')
        call-not-allowed: SELECT public.lower('a')
        call-not-allowed: SELECT 'secrets'::regclass
        call-not-allowed: SELECT * FROM current_user
        syntax-not-allowed: SELECT id FROM orders FOR UPDATE
        unsupported: SELECT NULL::users
        unsupported: SELECT 1 FROM items i, LATERAL (SELECT 1 FROM (unnest(ARRAY[i]) CROSS JOIN users) j (a, b, c, d, e)) z
        unsupported: SELECT U&"h\0069d" FROM users
        unsupported: SELECT 1 OPERATOR(mine.+) 1"#,
    );
}

#[test]
fn mysql() {
    Gate::shop("mysql", json!({})).expect(
        r#"allowed: SELECT TIMESTAMPDIFF(DAY, now(), now()), DATE_ADD(now(), INTERVAL 1 DAY), id MOD 2 FROM orders
        allowed: SELECT GROUP_CONCAT(DISTINCT name ORDER BY name SEPARATOR ', '), IF(1, "a", 'b') FROM users
        allowed: SELECT j.x FROM orders, JSON_TABLE(tenant, '$[*]' COLUMNS (x int PATH '$')) j
        allowed: SELECT tenant, sum(total) s FROM orders GROUP BY tenant WITH ROLLUP HAVING s > ? LIMIT 1, 2
        allowed: SELECT CAST(total AS SIGNED), CONVERT(tenant, CHAR), tenant->>'$.a' FROM orders USE INDEX (i)
        column-not-allowed: SELECT (SELECT 1 FROM (SELECT 1 AS hid) z HAVING hid = 'a') FROM users
        column-not-allowed: SELECT (SELECT U.hid FROM users u) FROM (SELECT 1 AS hid) U
        unknown-name: SELECT id FROM ORDERS
        syntax-not-allowed: SELECT @a := 1
        unsupported: SELECT 1 /*M! , 2 */
        unsupported: SELECT /*+ SET_VAR(sql_mode = '') */ 1
        unsupported: SELECT text 'x' FROM users
        unsupported: SELECT `lower`('a')
        unsupported: WITH c AS (SELECT 1) SELECT (WITH d AS (SELECT * FROM c) SELECT * FROM d)"#,
    );
}

#[test]
fn sqlite() {
    Gate::shop("sqlite", json!({})).expect(
        r#"allowed: SELECT rowid, [total], strftime('%Y', 'now'), tenant GLOB 'a*' FROM orders WHERE tenant = "a" AND id = :id
        allowed: SELECT o.id FROM orders o UNION SELECT id FROM users ORDER BY o.id
        allowed: SELECT 1 FROM orders JOIN users ON sku = name JOIN items
        column-not-allowed: SELECT rowid FROM users
        column-not-allowed: SELECT (SELECT z.hid FROM users ORDER BY hid) FROM (SELECT 1 AS hid) z
        column-not-allowed: SELECT 1 FROM json_each(hid), users
        table-not-allowed: SELECT 'a' IN secrets
        table-not-allowed: SELECT * FROM sqlite_master
        call-not-allowed: SELECT * FROM pragma_table_info('users')
        unknown-name: SELECT (WITH c AS (SELECT hid) SELECT (SELECT * FROM c) FROM users) FROM (SELECT 1 AS hid)"#,
    );
    let shares_a_functions_name = json!({ "dialect": "sqlite", "tables": { "deny": ["log"] } });
    Gate::load(&shares_a_functions_name).unwrap().expect("table-not-allowed: SELECT * FROM log()");
}

#[test]
fn unverified_dialects_take_their_own_syntax() {
    for (dialect, cases) in [
        ("duckdb", "allowed: SELECT * EXCLUDE (id), list_transform([1], x -> x + id) FROM orders GROUP BY ALL"),
        ("snowflake", "allowed: SELECT DATEADD(day, 1, tenant:a.b) FROM orders QUALIFY rank() OVER (ORDER BY id) = 1"),
        ("snowflake", "unsupported: SELECT $3 FROM users"),
        ("snowflake", "column-not-allowed: SELECT object_construct(*) FROM users"),
        ("bigquery", "allowed: SELECT STRUCT(id AS a), tenant.x, DATE_TRUNC(total, MONTH) FROM orders"),
        ("mssql", "allowed: SELECT TOP 5 [id] FROM dbo.orders WITH (NOLOCK) CROSS APPLY (SELECT total AS t) z"),
    ] {
        Gate::shop(dialect, json!({})).expect(cases);
    }
}

#[test]
fn writes_need_every_kind_that_they_amount_to() {
    let more = json!({ "statements": { "allow": ["insert", "update"] }, "writable_tables": { "deny": ["items"] } });
    Gate::shop("mysql", more).expect(
        "allowed: INSERT INTO orders (id) VALUES (1) ON DUPLICATE KEY UPDATE total = VALUES(total) + 1
        allowed: UPDATE orders o JOIN items i ON i.order_id = o.id SET total = DEFAULT WHERE sku = 'a'
        table-not-allowed: UPDATE orders o JOIN items i ON i.order_id = o.id SET sku = 'a' WHERE id = 1
        column-not-allowed: INSERT INTO users VALUES (1, 'a', 'b')
        statement-not-allowed: REPLACE INTO orders (id) VALUES (1)
        unfiltered-write: UPDATE orders SET total = 0",
    );
}

#[test]
fn a_hidden_name_reads_like_one_that_does_not_exist() {
    let gate = Gate::shop("postgres", json!({}));
    for (sql, hidden) in [
        ("SELECT NAME FROM users", "hid"),
        ("SELECT u.NAME FROM users u, orders", "hid"),
        ("SELECT 1 FROM users JOIN orders USING (NAME)", "hid"),
        ("SELECT token, other FROM NAME", "secrets"),
        ("SELECT 1 FROM NAME z (a, b, c)", "secrets"),
    ] {
        let words = |name: &str| {
            let violations = gate.vet(&sql.replace("NAME", name)).violations;
            let mut words: Vec<_> =
                violations.iter().map(|v| (v.message.replace(name, "NAME"), v.help.clone())).collect();
            words.dedup();
            words
        };
        assert_eq!(words(hidden), words(if hidden == "hid" { "kid" } else { "regrets" }), "{sql}");
        assert!(!format!("{:?}", words(&format!("{hidden}x"))).contains(hidden), "{sql}");
    }
}

#[test]
fn the_report_has_what_is_used_and_where_the_fault_is() {
    let gate = Gate::shop("postgres", json!({ "statements": { "allow": ["update"] } }));
    let sql = gate.vet("UPDATE orders SET total = 1 FROM users WHERE name = 'a'").sql.unwrap();
    assert_eq!((sql.tables, sql.writes), (vec!["orders".into(), "users".into()], vec!["orders".to_owned()]));
    assert_eq!(sql.columns, ["orders.total", "users.name"]);

    let violation = gate.vet("\u{feff}SELECT 1,\r\n\t'é', nmae FROM users").violations.remove(0);
    let span = violation.span.unwrap();
    assert_eq!((span.line, span.column, span.end_column), (2, 7, 11));
    assert_eq!(violation.help.unwrap(), "did you mean `name`?");
}

#[test]
fn not_glob_is_an_operator_only_after_an_operand() {
    let gate = Gate::shop("sqlite", json!({}));
    let sql = "SELECT id FROM users WHERE name NOT GLOB 'a*' AND NOT glob('b*', name)";
    assert_eq!(gate.text(sql), sql);
    gate.expect("column-not-allowed: SELECT 1 FROM users WHERE name NOT GLOB hid");
    Gate::shop("sqlite", json!({ "syntax": { "deny": ["like"] } }))
        .expect("syntax-not-allowed: SELECT name NOT GLOB 'a' FROM users");
}

#[test]
fn a_call_written_as_a_column_is_judged_without_a_schema() {
    Gate::load(&json!({ "functions": { "deny": ["to_json"] } })).unwrap().expect(
        "allowed: SELECT u.name, u.count, to_json FROM users u
        call-not-allowed: SELECT u.to_json FROM users u
        call-not-allowed: SELECT z.pg_column_size FROM (SELECT * FROM users) z",
    );
}
