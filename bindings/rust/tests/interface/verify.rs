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
fn a_defence_that_needs_another_file_or_a_framework_is_not_overlooked() {
    let echo = "os.system(f'echo {a}')";
    for (stand_in, source) in [
        ("lib.MAX", "def f(n): return [0] * min(n, lib.MAX)"),
        ("lib.MAX", "def f(n):\n    if not n * 2 > lib.MAX: return [0] * n"),
        ("lib.abort", "def f(a):\n    if not a.isalnum(): lib.abort(400)\n    ECHO"),
        ("lib.BAD", "def f(a):\n    if not any(c in lib.BAD for c in a): ECHO"),
        ("lib.check", "class A:\n    def f(self, a):\n        self.a = a\n        lib.check(self)\n        ECHO"),
        ("lib.guarded", "@lib.guarded\ndef f(a): ECHO"),
        ("lib.app.route", "@lib.app.route('/<int:a>')\ndef f(a): ECHO"),
        ("lib.app.route", "@lib.app.route('/<a>')\ndef f(a): open('/srv/' + a)"),
        ("lib.option", "@lib.option('--a', type=int)\ndef f(a): ECHO"),
        ("lib.Query", "def f(n: int = lib.Query(1, le=100)): return [0] * n"),
        ("lib.Annotated[int, lib.Query(le=100)]", "def f(n: lib.Annotated[int, lib.Query(le=100)]): return [0] * n"),
        ("E", "import enum\nclass E(enum.Enum): A = 'a'\ndef f(e: E): os.system(f'echo {e.value}')"),
        ("shutil.which", "import shutil\ndef f(a):\n    if shutil.which(a): ECHO"),
        ("object.execute().fetchone", "def f(c, a):\n    if c.execute('SELECT ?', [a]).fetchone(): ECHO"),
        (
            "pydantic.BaseModel",
            "import pydantic\nclass Q(pydantic.BaseModel): id: int\ndef f(q: Q): os.system(f'echo {q.id}')",
        ),
        (
            "argparse",
            "import argparse\np = argparse.ArgumentParser()\np.add_argument('--a', '-b', type=int)\n\
             a = p.parse_args().a\nECHO",
        ),
        ("lib.slow_hash", "def f(password): lib.slow_hash(hashlib.sha256(password.encode()).digest())"),
        (
            "lib.ROUNDS",
            "def f(password):\n    d = password.encode()\n    for _ in range(lib.ROUNDS): d = hashlib.sha256(d).digest()",
        ),
        ("lib.nonce()", "def f():\n    token = f'{random.random()}{lib.nonce()}'"),
    ] {
        let source = format!("import hashlib, lib, os, random\n{}", source.replace("ECHO", echo));
        expect(&source, Verdict::Inconclusive, &format!("stand-in for `{stand_in}`"));
    }
}

#[test]
fn a_framework_that_lets_the_input_through_is_no_defence() {
    for source in [
        "@lib.app.route('/<a>')\n@lib.login_required\ndef f(a):\n    lib.start()\n    os.system('echo ' + a)",
        "@lib.app.route('/<path:a>')\ndef f(a): open('/srv/' + a)",
        "@lib.app.route('/<int:n>')\ndef f(n): return [0] * n",
        "import pydantic\nclass Q(pydantic.BaseModel): a: str | None\ndef f(q: Q): os.system(f'echo {q.a}')",
    ] {
        expect(&format!("import lib, os\n{source}"), Verdict::Confirmed, "the input");
    }
}

#[test]
fn a_defence_may_use_the_rarer_members_of_os() {
    for defence in [
        "if os.path.pardir in a.split('/'): return",
        "if not os.path.samefile(os.path.dirname('/srv/' + a), '/srv'): return",
        "if '..' in a: os._exit(1)",
    ] {
        expect(&format!("import os\ndef f(a):\n    {defence}\n    open('/srv/' + a)"), Verdict::Refuted, "");
    }
}

#[test]
fn only_sql_can_be_injected_into() {
    expect("def f(robot, a): robot.execute(f'greet {a}')", Verdict::Inconclusive, "is not SQL");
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
