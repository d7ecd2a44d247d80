use std::io::{BufRead, BufReader, Write};

use stelp::{Value, json};

use crate::Folder;

#[test]
fn answers_keep_the_order_of_the_requests() {
    let request = |id: u32| json!({"id": id, "action": "run", "source": format!("sum(range({}))", 3_000 / (id + 1))});
    let input: String = (0..200).map(|id| format!("{}\r\n", request(id))).collect();
    let answers = Folder::with(&[]).pipe("batch --jobs 4", format!("\u{feff}\r\n\u{feff}{input}\n")).lines();
    assert_eq!(answers.iter().map(|answer| answer["id"].clone()).collect::<Value>(), (0..200).collect::<Value>());
    assert!(answers.iter().all(|answer| answer["status"] == "completed"));
}

#[test]
fn each_answer_comes_before_the_next_request() {
    for jobs in [1, 3] {
        let mut child = Folder::with(&[]).command(&format!("batch --jobs {jobs}")).current_dir(".").spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        writeln!(stdin, r#"{{"source": "1"}}"#).unwrap();
        assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().contains("allowed"));
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_bad_request_is_answered_under_its_id_and_the_rest_go_on() {
    let huge = format!(r#""source": "{}"}}"#, " ".repeat(64 << 20));
    let cases: [(&[u8], &str); 11] = [
        (br#""source": "1", "inputs": {"a": [{"b": -9223372036854775809}]}}"#, "inputs: the integer"),
        (br#""source": "1", "tool_replies": {"a": [{"value": 18446744073709551616}]}}"#, "64 bits"),
        (br#""source": "1", "polcy": {}}"#, "polcy"),
        (br#""source": "1", "policy": {"limitz": {}}}"#, "`limits`"),
        (br#""source": "1", "action": "walk"}"#, "action"),
        (br#""source": "1", "now": "soon"}"#, "not a time"),
        (br#""source": "1", "tool_replies": {"a": [{}]}}"#, "one of `value`"),
        (br#""source": 1}"#, "source"),
        (br#""source": "1"#, "not a request"),
        (b"\"source\": \"\xff\"}", "not a request"),
        (huge.as_bytes(), "longer than 64 MiB"),
    ];
    let mut input: Vec<u8> =
        cases.iter().flat_map(|(rest, _)| [&br#"{"id": "x", "#[..], rest, b"\n"].concat()).collect();
    input.extend(br#"{"source": "1"}"#);
    let outcome = Folder::with(&[]).pipe("batch", input);
    let answers = outcome.lines();
    for ((_, words), answer) in cases.iter().zip(&answers) {
        assert_eq!((&answer["id"], &answer["status"]), (&json!("x"), &json!("bad-request")));
        assert!(answer["message"].as_str().unwrap().contains(words), "{answer}");
    }
    assert_eq!((outcome.code, &answers[cases.len()]["status"]), (0, &json!("allowed")));
}

#[test]
fn scripted_delays_take_no_real_time() {
    let request = json!({
        "action": "run", "source": "t(), t()",
        "policy": {"tools": {"t": {"retries": 1, "idempotent": true, "timeout_ms": 3_600_000}}},
        "tool_replies": {"t": [{"value": 1, "delay_ms": 3_600_001}, {"value": null, "delay_ms": 3_600_000}]},
    });
    let report = Folder::with(&[]).pipe("batch", request.to_string()).lines().remove(0);
    assert_eq!((&report["value"], &report["tool_calls"][0]["attempts"]), (&json!([null, null]), &json!(2)));
}
