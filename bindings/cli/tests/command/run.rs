use std::io::{BufRead, BufReader};

use crate::Folder;

#[test]
fn only_the_program_s_output_goes_to_stdout() {
    let folder = Folder::with(&[("a.py", "print(input() * n)\n{}['k']")]);
    let outcome = folder.pipe("run a.py --input n=2", "ab\n");
    outcome.expect(1, "", "KeyError: 'k'");
    assert_eq!(outcome.stdout, "abab\n");
    assert_eq!(folder.pipe("run - --format json", "6 * 7").lines()[0]["value"], 42);
    folder.stelp("run a.py --input n=two").expect(2, "", "quotes");
}

#[test]
fn a_file_is_python_unless_its_extension_says_otherwise() {
    let folder = Folder::with(&[("answer.md", "```python\nprint(1)\n```"), ("a.sql", "SELECT 1")]);
    folder.stelp("run answer.md").expect(0, "1\n", "");
    assert_eq!(folder.stelp("run a.sql").code, 2);
}

#[test]
fn an_integer_is_exact_or_refused() {
    let large = "18446744073709551616";
    let folder =
        Folder::with(&[("a.py", "print(n)"), ("replies.json", &format!(r#"{{"t": [{{"value": {large}}}]}}"#))]);
    folder.stelp(&format!("run a.py --input n={large}")).expect(2, "", "64 bits");
    folder.stelp("run a.py --tool-replies replies.json").expect(2, "", "64 bits");
    let fitting = folder.stelp(&format!(r#"run a.py --input n=[18446744073709551615,"{large}",{large}.0]"#));
    fitting.expect(0, &format!("[18446744073709551615, '{large}', 1.8446744073709552e+19]"), "");
}

#[test]
fn the_flight_plan_is_refused_before_it_books_and_its_repair_runs() {
    let folder = Folder::with(&[
        ("policy.toml", include_str!("../../../../examples/flights/policy.toml")),
        ("replies.json", include_str!("../../../../examples/flights/replies.json")),
        ("plan.py", include_str!("../../../../examples/flights/plan.py")),
        ("repaired.py", include_str!("../../../../examples/flights/repaired.py")),
    ]);
    let run = |plan| {
        folder.stelp(&format!("run {plan} --policy policy.toml --tool-replies replies.json --audit log -f feedback"))
    };
    let refused = run("plan.py");
    refused.expect(1, "", "Line 3: this loop never ends");
    refused.expect(1, "", "Line 5: unknown name `send_email`");
    assert!(!folder.read("log").contains("\"call\""));
    run("repaired.py").expect(0, "Booked B2 for 80 EUR: X9Q4\n", "");
    folder.stelp("replay log").expect(0, "Booked B2", "reproduced (completed)");
}

#[test]
fn a_killed_process_leaves_a_log_that_can_be_read_and_continued() {
    let folder = Folder::with(&[
        ("p.toml", "limits = { steps = 1_000_000_000_000, timeout_ms = 600_000 }\n[tools.pay]"),
        ("replies.json", r#"{"pay": [{"value": "paid"}]}"#),
        ("a.py", "print(pay())\nwhile pay: pass"),
    ]);
    let mut child = folder.command("run a.py --policy p.toml --tool-replies replies.json --audit log").spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "paid");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(folder.read("log").contains(r#""reply":{"value":"paid"}"#));

    folder.write("log", folder.read("log") + "{\"version\":1,");
    folder.pipe("run - --audit log", "print('later')").expect(0, "later", "");
    let last: stelp::Value = serde_json::from_str(folder.read("log").lines().last().unwrap()).unwrap();
    folder.stelp(&format!("replay log --run {}", last["run"].as_str().unwrap())).expect(0, "later", "skipped 1");
}
