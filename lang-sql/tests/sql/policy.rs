//! Loading the `[sql]` section: names, DDL, overlays, and what is a policy error.

use serde_json::json;
use stelp_sql::{Catalogue, SqlVocabulary};

use crate::Gate;

#[test]
fn a_typo_is_an_error_and_not_a_rule_that_protects_nothing() {
    for (key, value, wanted) in [
        ("tables", json!({ "deny": ["user"] }), "did you mean `users`?"),
        ("columns", json!({ "deny": ["hid"] }), "which the schema lacks"),
        ("columns", json!({ "deny": ["*.pass*"] }), "which the schema lacks"),
        ("row_filters", json!({ "user": "id = 1" }), "did you mean `users`?"),
        ("row_filters", json!({ "users": "idd = 1" }), "did you mean `id`?"),
        ("row_filters", json!({ "users": "id = 1) OR (1 = 1" }), "expected the end"),
        ("row_filters", json!({ "users": "id = $1" }), "name an input"),
        ("row_filters", json!({ "users": "id IN (SELECT id FROM other)" }), "`other`"),
        ("ddl", json!("CREATE TABLE t (a int); ALTER TABLE t RENAME a TO b"), "give a dump"),
        ("ddl", json!("CREATE TABLE t (a int, b int); ALTER TABLE t DROP a"), "give a dump"),
        ("ddl", json!("CREATE TABLE t (a int); ALTER TABLE t SET SCHEMA old"), "give a dump"),
        ("ddl", json!("CREATE TABLE t (a int,\nb\0 int)"), "line 2 has a NUL"),
        ("ddl", json!("SELECT 1"), "creates no table"),
        ("ddl", json!("CREATE TABLE t (a int"), "no closing bracket"),
    ] {
        let error = Gate::load(&json!({ "schema": { "users": ["id", "hid"] }, key: value })).err().unwrap();
        assert!(error.to_string().contains(wanted), "{error}");
    }
}

#[test]
fn names_may_be_qualified() {
    let sql = json!({
        "default_schema": "app",
        "schema": { "app.a": ["x", "y"], "b": ["x"], "old.a": ["x"], "old.b": ["x"], "Mixed": ["Case"] },
        "tables": { "deny": ["app.b", "old.a"] },
        "columns": { "deny": ["app.a.y"] },
    });
    Gate::load(&sql).unwrap().expect(
        r#"allowed: SELECT app.a.x, old.b.x, "Case" FROM app.a, old.b, "Mixed"
        table-not-allowed: SELECT x FROM b
        table-not-allowed: SELECT x FROM old.a
        column-not-allowed: SELECT y FROM a
        unknown-name: SELECT x FROM public.a"#,
    );
}

#[test]
fn a_dot_in_a_column_is_no_qualifier() {
    for denied in ["public.a.Tax*", "public.a.Tax No.", "a.Tax No."] {
        let schema = json!({ "a": ["x", "Tax Rate", "Tax No."] });
        Gate::load(&json!({ "dialect": "postgres", "schema": schema, "columns": { "deny": [denied] } }))
            .unwrap()
            .expect(
                r#"allowed: SELECT x FROM a
            column-not-allowed: SELECT "Tax No." FROM a"#,
            );
    }
}

#[test]
fn without_a_schema_no_qualifier_or_case_escapes_a_deny() {
    let sql = json!({ "dialect": "mysql", "tables": { "deny": ["Secrets", "shop.keys", "audit.*"] } });
    Gate::load(&sql).unwrap().expect(
        "allowed: SELECT anything FROM orders
        table-not-allowed: SELECT 1 FROM shop.SECRETS
        table-not-allowed: SELECT 1 FROM `keys`
        table-not-allowed: SELECT 1 FROM audit.log
        table-not-allowed: SELECT 1 FROM INFORMATION_SCHEMA.tables",
    );
    Gate::load(&json!({ "tables": { "only": ["orders"] } })).unwrap().expect(
        r#"allowed: SELECT 1 FROM public.ORDERS
        table-not-allowed: SELECT 1 FROM other.orders
        table-not-allowed: SELECT 1 FROM "Orders""#,
    );
}

#[test]
fn entries_match_whatever_the_engine_takes_for_the_same_name() {
    let columns = json!({ "only": ["T.Name", "T.İsim"], "deny": ["t.İsim"] });
    Gate::load(&json!({ "dialect": "mysql", "schema": { "T": ["name", "İsim"] }, "columns": columns }))
        .unwrap()
        .expect(
            "allowed: SELECT NAME FROM T
        column-not-allowed: SELECT isim FROM T",
        );
    let long = "a".repeat(70);
    let gate = Gate::load(&json!({ "tables": { "deny": [long] } })).unwrap();
    assert_eq!(gate.verdict(&format!("SELECT 1 FROM {long}b")), "table-not-allowed");
}

#[test]
fn ddl_gives_tables_but_views_and_partitions_must_be_allowed() {
    let ddl = "\u{feff}\\restrict key\r
        CREATE TABLE public.\"Log\" (id integer NOT NULL, at timestamp(3) DEFAULT now(), CONSTRAINT c CHECK (id > 0));\r
        CREATE TABLE public.part (id integer);
        CREATE TABLE public.child (more text) INHERITS (public.\"Log\");
        CREATE VIEW public.recent AS SELECT l.id, (l.id + 1) AS next FROM public.\"Log\" l;
        ALTER TABLE ONLY public.\"Log\" ATTACH PARTITION public.part DEFAULT;
        ALTER TABLE public.\"Log\" ADD COLUMN note text, ADD CONSTRAINT k PRIMARY KEY (id);";
    let tables = |allow: &[&str]| {
        let Gate(policy, catalogue) = Gate::load(&json!({ "ddl": ddl, "tables": { "allow": allow } })).unwrap();
        catalogue.tables(&policy)
    };
    assert_eq!(tables(&[]), [r#""Log"(id, at, note)"#]);
    assert_eq!(tables(&["*"])[1..], ["part(id)", "child(id, at, more)", "recent(id, next)"]);
}

#[test]
fn an_overlay_only_takes_away() {
    let Gate(base, _) = Gate::shop("postgres", json!({ "max_rows": 5, "row_filters": { "orders": "total > 0" } }));
    let overlay =
        "[sql]\nmax_rows = 50\nmax_joins = 1\ntables.allow = ['secrets']\nrow_filters.'public.orders' = 'id > 0'";
    let policy = base.narrow(overlay, &[&SqlVocabulary]).unwrap();
    let gate = Gate(policy.clone(), Catalogue::new(&policy).unwrap());
    let text = gate.text("SELECT 1 FROM orders");
    assert!(text.contains(r#"(orders."total" > 0) AND (orders."id" > 0)"#) && text.ends_with("LIMIT 5"), "{text}");
    gate.expect(
        "table-not-allowed: SELECT 1 FROM secrets
        allowed: SELECT 1 FROM users, items
        complexity: SELECT (SELECT 1 FROM users, items) FROM users, items",
    );
    for overlay in ["sql.dialect = 'mysql'", "sql.default_schema = 'x'", "sql.schema.more = ['a']"] {
        assert!(base.narrow(overlay, &[&SqlVocabulary]).is_err(), "{overlay}");
    }
}

#[test]
fn an_overlays_filter_learns_nothing_that_its_author_may_not_see() {
    let Gate(base, _) = Gate::shop("postgres", json!({}));
    let load = |condition: &str| {
        let sql = json!({ "columns": { "deny": ["users.name"] }, "row_filters": { "users": condition } });
        Catalogue::new(&base.narrow(&json!({ "sql": sql }).to_string(), &[&SqlVocabulary]).unwrap())
    };
    load("name = :who OR NOT (users.id BETWEEN -1 AND 5 AND id IN (1, 2) AND name IS NULL)").unwrap();
    for condition in [
        "hid > 'm'",
        "EXISTS (SELECT 1 FROM secrets)",
        "id IN (SELECT id FROM orders)",
        "name::int = 1",
        "1 / id = 1",
        "length(name) = 1",
        "current_user = 'a'",
    ] {
        assert!(load(condition).unwrap_err().message.contains("overlay"), "{condition}");
    }
    assert!(load("users IS NULL").is_err() && load("users.to_json IS NULL").is_err());
}

#[test]
fn a_pattern_filters_every_table_that_it_fits_and_leaves_none_open_by_oversight() {
    let load = |filters| {
        let schema = json!({ "a": ["tenant"], "old.B": ["tenant"], "lines": ["a"], "shared": ["x"], "hidden": ["x"] });
        Gate::load(&json!({ "schema": schema, "tables": { "deny": ["hidden"] }, "row_filters": filters }))
    };
    let filtered = |filters| {
        let gate = load(filters).unwrap();
        ["a", "old.\"B\"", "lines", "shared"]
            .map(|table| gate.text(&format!("SELECT 1 FROM {table}")).contains("WHERE"))
    };
    let own = "tenant = :tenant";
    assert_eq!(filtered(json!({ "*": own, "lines": "a = 1", "shared": "true" })), [true, true, true, false]);
    assert_eq!(
        filtered(json!({ "*": own, "a": "true", "lines": "TRUE", "shared": "true" })),
        [true, true, false, false]
    );
    assert_eq!(filtered(json!({ "old.b*": own })), [false, true, false, false]);
    assert_eq!(filtered(json!({ "*.a": own })), [true, false, false, false]);
    assert_eq!(filtered(json!({ "public.*": "1 = 1" })), [true, false, true, true]);
    for (filters, wanted) in [
        (json!({ "*": own }), "these tables lack: lines, shared"),
        (json!({ "*": own, "lines": "true" }), "these tables lack: shared"),
        (json!({ "old.*": "tenat = 1" }), "did you mean `tenant`?"),
        (json!({ "p*": own }), "which the schema lacks"),
        (json!({ "*": "tenant =" }), "is unusable"),
    ] {
        let error = load(filters).err().unwrap().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn views_are_read_in_each_shape_that_pg_dump_gives_them() {
    let ddl = "CREATE TABLE public.t (a integer, \"order\" integer, \"user\" text);
        COMMENT ON TABLE public.t IS 'Split at the\nDELIMITER of the file';
        CREATE VIEW public.arms AS (( SELECT t.a FROM public.t LIMIT 1) UNION SELECT 1 AS b) EXCEPT SELECT 2 AS c;
        CREATE MATERIALIZED VIEW public.stamp AS SELECT '2020-01-01'::timestamp with time zone AS at WITH NO DATA;";
    let Gate(policy, catalogue) = Gate::load(&json!({ "ddl": ddl, "tables": { "allow": ["*"] } })).unwrap();
    assert_eq!(catalogue.tables(&policy), [r#"t(a, "order", "user")"#, "arms(a)", "stamp(at)"]);
}

#[test]
fn a_table_that_is_made_to_inherit_must_be_allowed() {
    let ddl = "CREATE TABLE t (a int); CREATE TABLE child (a int); ALTER TABLE child INHERIT t, DROP CONSTRAINT c";
    Gate::load(&json!({ "ddl": ddl })).unwrap().expect(
        "allowed: SELECT a FROM t
        table-not-allowed: SELECT a FROM child",
    );
}
