use stelp::{Value, json};

use crate::Folder;

#[test]
fn text_underlines_the_fault_however_the_file_was_saved() {
    let expected = "--> a.py:2:8\n  |\n2 | import os\n  |        ^^\n";
    for source in
        ["x = 1\nimport os\n", "\u{feff}x = 1\r\nimport os\r\n", "x = 1\rimport os\r", "```python\nimport os\n```"]
    {
        Folder::with(&[("a.py", source)]).stelp("check a.py").expect(1, expected, "");
    }
}

#[test]
fn control_codes_in_a_program_do_not_reach_the_terminal() {
    let outcome = Folder::with(&[("a.py", "import os # \u{1b}]0;x\u{7} \u{9b}2J")])
        .command("check a.py")
        .env("CLICOLOR_FORCE", "1")
        .output();
    let text = String::from_utf8(outcome.unwrap().stdout).unwrap();
    assert!(!text.contains("\u{1b}]") && !text.contains(['\u{7}', '\u{9b}']), "{text:?}");
}

#[test]
fn folders_are_searched_in_order() {
    let folder =
        Folder::with(&[("p/b.py", "import os"), ("p/a/a.py", "1"), ("p/.venv/c.py", "("), ("p/notes.txt", "(")]);
    let outcome = folder.stelp("check p --format json");
    let seen: Vec<Value> = outcome.lines().iter().map(|report| json!([report["file"], report["status"]])).collect();
    assert_eq!((outcome.code, json!(seen)), (1, json!([["p/a/a.py", "allowed"], ["p/b.py", "blocked"]])));
    folder.stelp("check p --format feedback").expect(1, "p/b.py:\nThe code was refused", "");
}

#[test]
fn bad_input_is_named_and_the_rest_is_still_checked() {
    let folder = Folder::with(&[("good.py", "1"), ("what.txt", "1"), ("empty/notes.txt", "")]);
    folder.write("latin.py", b"'\xe9'");
    for (path, words) in [
        ("gone.py", "cannot read gone.py"),
        ("latin.py", "not UTF-8"),
        ("what.txt", "--language"),
        ("empty", "no program"),
    ] {
        folder.stelp(&format!("check {path} good.py")).expect(2, "1 allowed", words);
        let lines = folder.stelp(&format!("check {path} good.py --format json")).lines();
        assert_eq!(
            json!([lines[0]["file"], lines[0]["status"], lines[1]["status"]]),
            json!([path, "bad-request", "allowed"])
        );
        let log: Value = serde_json::from_str(&folder.stelp(&format!("check {path} --format sarif")).stdout).unwrap();
        let problem = &log["runs"][0]["invocations"][0]["toolExecutionNotifications"][0];
        assert_eq!(problem["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], path);
    }
    folder.pipe("check -", "print(").expect(1, "syntax-error", "");
    folder.pipe("check - --policy strict", "é".repeat(1 << 20)).expect(1, "input-limit", "");
}

#[test]
fn sarif_locates_each_violation() {
    let outcome = Folder::with(&[("my plan.py", "'😀'; import os")]).stelp("check . --format sarif");
    let run = serde_json::from_str::<Value>(&outcome.stdout).unwrap()["runs"][0].take();
    let result = &run["results"][0];
    assert_eq!(
        run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
        "import-not-allowed"
    );
    let region = json!({"startLine": 1, "startColumn": 13, "endLine": 1, "endColumn": 15});
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "my%20plan.py"}, "region": region})
    );
}

#[cfg(target_os = "linux")]
#[test]
fn sarif_locates_a_file_whose_name_is_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[("été #1/a.py", "1")]);
    std::fs::write(folder.0.path().join("été #1").join(std::ffi::OsStr::from_bytes(b"th\xe9.py")), "import os")
        .unwrap();
    folder.stelp("check . --format sarif").expect(1, r#""uri": "%C3%A9t%C3%A9%20%231/th%E9.py""#, "");
}

#[cfg(feature = "sql")]
#[test]
fn transpile_prints_only_what_is_allowed() {
    let folder = Folder::with(&[
        ("db/policy.toml", "[sql]\nddl_file = 'schema.sql'\nmax_rows = 5"),
        ("db/schema.sql", "CREATE TABLE t (a int);"),
    ]);
    folder.pipe("transpile - --language sql --policy db/policy.toml", "SELECT a FROM t").expect(0, "LIMIT 5", "");
    let refused = folder.pipe("transpile - --language sql --policy db/policy.toml", "SELECT b FROM t");
    assert_eq!((refused.code, refused.stdout.as_str()), (1, ""));
}
