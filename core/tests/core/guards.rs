use serde_json::{Value, json};

use crate::broker::broker;

fn passes(guard: &str, argument: impl Into<Value>) -> bool {
    let policy = format!("tools.t = {{ parameters.required = ['a'], guards.a = {{ {guard} }} }}");
    broker(&policy).call("t", vec![argument.into()], vec![]).is_ok()
}

#[test]
fn paths_stay_under_their_root() {
    let guard = "path_under = '/srv/data'";
    for path in ["/srv/data", "/srv/data/a..b.txt", "/srv/./data//x/", "/srv/data/..hidden"] {
        assert!(passes(guard, path), "{path}");
    }
    for path in [
        "",
        "/srv/database",
        "/srv/data/../x",
        "/srv/data/a\\..\\..",
        "srv/data/x",
        "//srv/data",
        "/srv/data/\0",
        "/srv\\data",
    ] {
        assert!(!passes(guard, path), "{path}");
    }
}

#[test]
fn a_relative_root_takes_only_plain_relative_paths() {
    assert!(passes("path_under = '.'", "notes/a.txt"));
    for path in ["/a", "\\a", "~/a", "C:a", "file:///a", "..", ".. /a", "$HOME/a"] {
        assert!(!passes("path_under = '.'", path), "{path}");
    }
}

#[test]
fn urls_go_to_listed_hosts() {
    let guard = "url_hosts = ['api.example.com', '*.example.org', 'example.net:8443']";
    for url in ["https://API.example.com:443/a?b=c@d", "http://a.b.example.org", "https://example.net:8443#x"] {
        assert!(passes(guard, url), "{url}");
    }
    for url in [
        "https://api.example.com@other.test/",
        "https://other.test\\.example.org/",
        "https://other.test#.example.org",
        "https://other.test%2f.example.org",
        "https://api.example.com.other.test",
        "https://api.example.com:22",
        "https://api.example.com/\r\nHost: other.test",
        "https://example.org",
        "https://example.net",
        "ftp://api.example.com",
        "api.example.com",
    ] {
        assert!(!passes(guard, url), "{url}");
    }
}

#[test]
fn a_default_port_may_be_spelled_out() {
    let guard = "url_hosts = ['example.com:443']";
    assert!(passes(guard, "https://example.com/") && passes(guard, "https://example.com:443/"));
    assert!(!passes(guard, "http://example.com/"));
}

#[test]
fn a_slip_that_would_guard_nothing_is_a_policy_error() {
    let open = "parameters = { properties.path = {}, additionalProperties = true, anyOf = [{ required = ['to'] }] }";
    let load = |guard: &str| crate::parse(&format!("[tools.t]\n{open}\nguards.{guard}"));
    assert!(load("to.url_hosts = ['*', 'a-*.example.com', 'example.com:*']").is_ok());
    for guard in ["pth.path_under = '/srv'", "to.url_hosts = ['10.0.0.*']", "to.url_hosts = ['example.com*']"] {
        assert!(load(guard).is_err(), "{guard}");
    }
}

#[test]
fn a_guard_covers_each_item_and_refuses_other_types() {
    let guard = "path_under = '/a'";
    assert!(passes(guard, json!(["/a/1", "/a/2"])));
    assert!(!passes(guard, json!(["/a/1", "/b"])) && !passes(guard, 3) && !passes(guard, json!({"path": "/b"})));
}

#[test]
fn code_is_refused_when_nothing_can_check_it() {
    assert!(!passes("language = 'sql'", "SELECT 1"));
}
