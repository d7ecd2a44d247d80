use stelp::{Value, json};

use crate::Folder;

const WEAK: &str = "def find(cursor, name):\n    cursor.execute(f\"SELECT * FROM users WHERE name = '{name}'\")\n";
const MENDED: &str = "def find(cursor, name):\n    cursor.execute('SELECT * FROM users WHERE name = ?', (name,))\n";

#[test]
fn each_format_has_the_verdict_and_the_evidence() {
    let folder = Folder::with(&[("weak.py", WEAK), ("mended.py", MENDED)]);
    let text = folder.stelp("verify weak.py");
    text.expect(1, "confirmed[sql-injection]", "");
    text.expect(1, "became a clause of the query `SELECT * FROM users WHERE name = 'a' OR 'zq", "");
    folder.stelp("verify mended.py").expect(0, "0 confirmed, 1 refuted, 0 inconclusive", "");
    folder.stelp("verify mended.py --all").expect(0, "refuted[sql-injection]", "");
    let lines = folder.stelp("verify weak.py --format json").lines();
    let candidate = &lines[0]["candidates"][0];
    assert_eq!(
        (lines.len(), &candidate["verdict"], &candidate["probe"]["confirmations"]),
        (1, &json!("confirmed"), &json!(5))
    );
    let log: Value = serde_json::from_str(&folder.stelp("verify weak.py --format sarif").stdout).unwrap();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!(
        (results.len(), &results[0]["level"], &results[0]["properties"]["verdict"]),
        (1, &json!("error"), &json!("confirmed"))
    );
}

#[test]
fn a_folder_gives_the_share_of_clean_files_with_a_confirmed_weakness() {
    let files =
        [("a/weak.py", WEAK), ("a/mended.py", MENDED), ("a/sized.py", "def f(n): return [0] * n"), ("a/b.sql", "")];
    let folder = Folder::with(&files);
    folder.stelp("verify a").expect(1, "0 of 2 statically clean files (0.0%)", "");
    let lines = folder.stelp("verify a --rule input-sized-work --format json").lines();
    assert_eq!((lines.len(), &lines[3]["summary"]["share"]), (4, &json!(0.5)));
}

#[test]
fn a_program_that_cannot_be_run_keeps_its_finding() {
    let folder = Folder::with(&[("a.py", "import os\ndef f(a): os.system('echo ' + a)")]);
    let outcome = folder.stelp("verify a.py");
    for text in
        ["inconclusive[command-injection]", "the check refuses the program on line 1", "the static finding stands"]
    {
        outcome.expect(1, text, "");
    }
}

#[test]
fn a_reported_plan_repeats_its_probe_and_a_bad_one_is_misuse() {
    let folder = Folder::with(&[("weak.py", WEAK), ("code.json", r#"[{"observe": "sql-clause", "code": "1"}]"#)]);
    let probe = |arguments| folder.stelp(arguments).lines()[0]["candidates"][0]["probe"].clone();
    let first = probe("verify weak.py -f json");
    folder.write("plan.json", format!("\u{feff}{}", first["plan"]));
    let second = probe("verify weak.py -f json --plans plan.json");
    assert_eq!((&second["author"], &second["plan"]), (&json!("host"), &first["plan"]));
    folder.stelp("verify weak.py --plans code.json").expect(2, "", "unknown field `code`");
    folder.stelp("verify . --plans plan.json").expect(2, "", "plans are for one program");
    folder.stelp("verify weak.py --rule complexity").expect(2, "", "has no probe");
    folder.stelp("verify missing.py weak.py").expect(2, "1 confirmed", "cannot read missing.py");
}
