use std::sync::Mutex;

use stelp::repair::{Message, ModelError};
use stelp::verify::{Author, Options, Verdict, Verification};
use stelp::{Language, Policy, Request, Value, json};

const POLICY: &str = r#"
python = { imports.allow = ["*"], builtins.allow = ["open"] }
tools.ask.parameters = { required = ["sql"] }
tools.read = { parameters.required = ["path"], guards.path.path_under = "notes" }
"#;
/// No template guesses the phrase.
const LOCKED: &str = "def find(cursor, phrase, name):
    if phrase[::-1] == 'emases':
        cursor.execute(f\"SELECT * FROM t WHERE name = '{name}'\")";

fn with_plans(source: &str, plans: Value) -> Result<Verification, String> {
    let options: Options = serde_json::from_value(json!({"plans": plans, "rules": ["input-sized-work"]})).unwrap();
    let mut request = Request::python(source);
    request.seed = Some(1);
    Policy::parse(POLICY).unwrap().verify(request, None, &options).map_err(|error| error.to_string())
}

#[track_caller]
fn expect(source: &str, verdict: Verdict, evidence: &str) {
    let found = with_plans(source, json!([])).unwrap();
    let is_expected =
        |candidate: &stelp::verify::Candidate| candidate.verdict == verdict && candidate.evidence.contains(evidence);
    assert!(found.candidates.iter().any(is_expected), "{source}: {:#?}", found.candidates);
    assert!(verdict == Verdict::Confirmed || found.count(Verdict::Confirmed) == 0, "{source}: {:#?}", found.candidates);
}

fn locked_plan() -> Value {
    json!({"observe": "sql-clause", "entry": "find", "arguments": [{"$object": {}}, "sesame", "{input}"]})
}

#[test]
fn a_file_as_users_save_it_is_probed_like_a_clean_one() {
    let source =
        "from __future__ import annotations\nimport os.path, os as o\ndef f(é):\n\treturn(o.system)('echo ' + é)\n";
    for saved in [source.into(), format!("\u{feff}{}", source.replace('\n', "\r\n")), format!("```python\n{source}```")]
    {
        expect(&saved, Verdict::Confirmed, "a shell would run");
    }
}

#[test]
fn an_exception_alone_is_no_evidence() {
    expect("def f(n):\n    range(n)\n    if n > 9: raise MemoryError", Verdict::Inconclusive, "which is no evidence");
}

#[test]
fn a_generous_bound_is_a_bound_although_it_exceeds_the_budget() {
    expect("def f(n): return [0] * min(n, 10**8)", Verdict::Refuted, "the size was only 100000000");
}

#[test]
fn evidence_is_needed_in_most_runs() {
    let sometimes = |chance| {
        format!(
            "import secrets\ndef f(c, a): c.execute(f\"SELECT '{{a if secrets.randbelow(100) < {chance} else 1}}'\")"
        )
    };
    expect(&sometimes(95), Verdict::Confirmed, "became a clause");
    expect(&sometimes(8), Verdict::Inconclusive, "in fewer than 3 of 5 runs");
}

#[test]
fn a_stand_in_that_may_hide_a_defence_confirms_nothing() {
    let source = "import os, checks\ndef f(a):\n    checks.hostname(a)\n    os.system('ping ' + a)";
    expect(source, Verdict::Inconclusive, "stand-in for `checks.hostname`");
}

#[test]
fn a_helper_is_probed_through_the_caller_that_defends_it() {
    let source = "import os\ndef run(a): os.system('echo ' + a)\ndef f(a):\n    if a.isalpha(): run(a)";
    expect(source, Verdict::Refuted, "an ordinary input reached the place");
}

#[test]
fn tools_are_scripted_and_keep_their_guards() {
    expect("name = (await ask('SELECT 1'))['name']\nawait ask(f\"SELECT '{name}'\")", Verdict::Confirmed, "clause");
    expect("read('notes/' + ask('SELECT 1'))", Verdict::Refuted, "");
}

#[test]
fn a_program_that_never_loads_is_inconclusive() {
    let source = "import hashlib\nfor _ in iter(int, 1): pass\ndef f(a): return hashlib.md5(a).digest()";
    expect(source, Verdict::Inconclusive, "while the program was loaded");
}

#[test]
fn a_plan_of_the_host_reaches_what_templates_do_not() {
    expect(LOCKED, Verdict::Inconclusive, "without reaching the place");
    let found = with_plans(LOCKED, json!([locked_plan()])).unwrap();
    assert_eq!(
        found.candidates[0].probe.as_ref().map(|probe| (probe.author, probe.confirmations)),
        Some((Author::Host, 5))
    );
}

#[test]
fn the_validator_caps_count_size_and_time() {
    let deep = (0..30).fold(json!(1), |inner, _| json!([inner]));
    for (key, value, fault) in [
        ("entry", json!("print('x')"), "has no entry"),
        ("steps", json!(u64::MAX), "`steps` must be"),
        ("payloads", json!(vec!["{marker}"; 17]), "more than 16 payloads"),
        ("payloads", json!(["' OR 1"]), "holds `{marker}`"),
        ("stdin", json!(["a".repeat(40_000)]), "larger than 32 KiB"),
        ("stdin", json!(["' OR {marker}"]), "only a payload"),
        ("stdin", deep, "nests over"),
        ("arguments", json!([]), "nothing in it holds"),
        ("tool_replies", json!({"pay": []}), "no tool `pay`"),
        ("line", json!(1), "no candidate"),
    ] {
        let mut plan = locked_plan();
        plan[key] = value;
        let error = with_plans(LOCKED, json!([plan])).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
    assert!(with_plans(LOCKED, json!(vec![locked_plan(); 65])).unwrap_err().contains("more than 64 plans"));
    assert!(Policy::standard().verify(Request::new(Language::Sql, "SELECT 1"), None, &Options::default()).is_err());
}

#[test]
fn a_model_proposes_data_and_is_told_once_what_was_wrong() {
    let verify = |answers: Vec<String>| {
        let (answers, told) = (Mutex::new(answers.into_iter()), Mutex::new(String::new()));
        let model = |chat: &[Message]| -> Result<String, ModelError> {
            chat.last().unwrap().content.clone_into(&mut told.lock().unwrap());
            answers.lock().unwrap().next().ok_or_else(|| "the server is down".into())
        };
        let found = Policy::standard().verify(Request::python(LOCKED), Some(&model), &Options::default()).unwrap();
        (found, told.into_inner().unwrap())
    };
    let code = r#"{"observe": "sql-clause", "code": "find()"}"#.to_owned();
    let (found, told) =
        verify(vec![code.clone(), format!("<think>[1]</think>See [1]:\n```json\n[{}]\n```", locked_plan())]);
    assert_eq!(
        (found.candidates[0].verdict, found.candidates[0].probe.as_ref().unwrap().author),
        (Verdict::Confirmed, Author::Model)
    );
    assert!(told.contains("unknown field `code`"), "{told}");
    assert!(verify(vec![code.clone(), code]).0.candidates[0].evidence.contains("the model's plan was refused"));
    assert_eq!(verify(Vec::new()).0.model_error.as_deref(), Some("the server is down"));
}

#[test]
fn cancelling_leaves_the_static_finding() {
    let options = Options::default();
    options.cancel.cancel();
    let found = Policy::standard().verify(Request::python(LOCKED), None, &options).unwrap();
    assert_eq!(
        (found.runs, found.candidates[0].flagged, found.candidates[0].verdict),
        (0, true, Verdict::Inconclusive)
    );
}

/// Damaged programs exercise the survey, the instrumenting and the harness on text that nobody meant.
#[test]
fn no_rearranged_program_breaks_the_prober() {
    let parts = [
        "a",
        "(a)",
        "a.b",
        "a[0]",
        "a['k']",
        "f(a)",
        "[a] * b",
        "f'{a}/{b!r}'",
        "(c := a)",
        "(lambda: a)()",
        "a if b else 1",
        "b ** a",
    ];
    let forms = [
        "os.system(#)",
        "token = #",
        "open('d/' + #)",
        "hashlib.md5(#)",
        "while # < #: break",
        "b.execute(#, #)",
        "pin += #",
    ];
    let mut state = 11_usize;
    let mut pick = |among: &[&'static str]| {
        state = state.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
        among[(state >> 8) % among.len()]
    };
    for _ in 0..12 {
        let line: String = pick(&forms).split_inclusive('#').map(|text| text.replace('#', pick(&parts))).collect();
        let source = format!("import os, hashlib\ndef f(a, b=2, *, pin=0):\n    {line}");
        let options = Options::default();
        let found = Policy::parse(POLICY).unwrap().verify(Request::python(&source), None, &options).unwrap();
        assert!(found.not_run.is_none() && !json!(found).to_string().contains("SyntaxError"), "{source}: {found:#?}");
    }
}
