use stelp_core::policy::{MAX_POLICY_BYTES, PolicyFile, matches_pattern};
use stelp_core::{Level, List, Policy, Rule};

use crate::{NAMES, Toy, allows, parse};

fn extend(base: &str, text: &str) -> Policy {
    parse(base).unwrap().extend(&PolicyFile::parse(text).unwrap(), &[&Toy]).unwrap()
}

#[test]
fn toml_and_json_say_the_same() {
    let toml = parse("\u{feff}extends = 'strict'\r\n[limits]\r\nsteps = 1_000\r\n").unwrap();
    let json = parse(r#"{"extends": "strict", "limits": {"steps": 1000}}"#).unwrap();
    assert_eq!(serde_json::json!(toml), serde_json::json!(json));
    assert_eq!(serde_json::json!(parse("").unwrap()), serde_json::json!(**Policy::standard()));
}

#[test]
fn errors_have_a_line_and_a_suggestion() {
    for (text, line, help) in [
        ("version = 1\n[limitz]", 2, "`limits`"),
        ("[limits]\n\nstepz = 1", 3, "`steps`"),
        ("{\n\"python\": {\n\"syntax\": {\"denny\": []}}}", 3, "`deny`"),
        ("# whlie\n[python]\nsyntax = { deny = [\n'for',\n'whlie'] }", 5, "`while`"),
        ("\nextends = 'stritc'", 2, "`strict`"),
        ("[rules]\nweak-hsah = 'off'", 2, "`weak-hash`"),
        ("[rules]\nweak-hash = 'maybe'", 2, "off, warn, block"),
        ("[rules]\nimport-not-allowed = 'off'", 2, "endless-loop"),
        ("version = 2", 1, "version 1"),
        ("[tools.a]\nparameters = { required = ['path'] }\nguards.pth.path_under = '/a'", 3, "`path`"),
        ("[tools.a-b]\n[tools.a_b]", 2, "alias"),
    ] {
        let error = parse(text).unwrap_err();
        assert_eq!(error.line, Some(line), "{text}: {error}");
        assert!(error.help.as_ref().is_some_and(|given| given.contains(help)), "{text}: {error}");
    }
}

#[test]
fn hostile_texts_are_refused_on_a_small_stack() {
    let texts = [
        format!("tools.a.parameters = {}", "[".repeat(100_000)),
        format!("{} = 1", "a.".repeat(100_000) + "a"),
        r#"{"tools": {"a": {"parameters": "#.to_owned() + &"[".repeat(100_000),
        " ".repeat(MAX_POLICY_BYTES + 1),
        "tools.a.parameters = { type = 'objekt' }".into(),
        "tools.a.returns = { '$ref' = 'elsewhere.json' }".into(),
        "limits.steps = -1".into(),
    ];
    let refuse_all = move || texts.iter().all(|text| parse(text).is_err());
    assert!(std::thread::Builder::new().stack_size(512 << 10).spawn(refuse_all).unwrap().join().unwrap());
}

#[test]
fn an_array_is_not_taken_for_a_list_or_a_section() {
    for text in ["python.imports = []", r#"{"python": {"imports": ["math"]}}"#, "python = []", r#"{"limits": [1]}"#] {
        assert!(parse(text).unwrap_err().message.contains("expected a table"), "{text}");
    }
}

#[test]
fn a_deny_outlasts_every_later_allow() {
    let policy =
        extend("python.imports.deny = ['ma*']", "python.imports = { only = ['math'], allow = ['math', 'os'] }");
    assert!(!allows(&policy, List::Imports, "math"));
    assert!(allows(&policy, List::Imports, "os"));
    assert!(!allows(&policy, List::Imports, "json"));
}

#[test]
fn a_preset_leaves_out_and_never_denies() {
    let policy = parse("extends = 'strict'\npython.syntax.allow = ['while']").unwrap();
    assert!(allows(&policy, List::Syntax, "while"));
    assert_eq!(policy.rules.of(Rule::WeakHash), Level::Block);
    assert!(NAMES.iter().all(|entry| !allows(&parse("extends = 'none'").unwrap(), entry.0, entry.1)));
}

#[test]
fn stars_match_any_text() {
    for (pattern, name, fits) in [
        ("*", "", true),
        ("a*", "a.b.c", true),
        ("a*a", "a", false),
        ("*b*b*", "abab", true),
        ("*b*b*", "ab", false),
        ("a**c", "ac", true),
        ("a", "ab", false),
    ] {
        assert_eq!(matches_pattern(pattern, name), fits, "{pattern} {name}");
    }
}

#[test]
fn no_overlay_allows_what_its_base_does_not() {
    let lists = ["", "only = ['os']", "only = ['json.loads']", "allow = ['*']", "deny = ['json']", "only = []"];
    let presets = ["", "extends = 'standard'", "extends = 'strict'", "extends = 'none'"];
    let texts: Vec<String> = presets
        .iter()
        .flat_map(|preset| lists.map(|list| format!("{preset}\npython.imports = {{ {list} }}")))
        .collect();
    for base in texts.iter().map(|text| parse(text).unwrap()) {
        for overlay in &texts {
            let narrowed = base.narrow(overlay, &[&Toy]).unwrap();
            // An overlay that names no preset and no `only` restricts by its `deny` alone.
            let inherits_all = !overlay.contains("extends") && !overlay.contains("only");
            for name in ["math", "json", "json.loads", "json.dumps", "os", "os.path"] {
                let passes_overlay = match inherits_all {
                    true => !(overlay.contains("deny") && name.starts_with("json")),
                    false => allows(&parse(overlay).unwrap(), List::Imports, name),
                };
                let expected = allows(&base, List::Imports, name) && passes_overlay;
                assert_eq!(allows(&narrowed, List::Imports, name), expected, "{overlay}: {name}");
            }
        }
    }
}

#[test]
fn an_overlay_lifts_no_limit_rule_or_quota() {
    let base = parse("limits.steps = 10\n[tools.a]\nmax_calls = 2\n[tools.b]").unwrap();
    let overlay = "limits = { steps = 99, memory_mb = 1 }\nrules.endless-loop = 'off'\n\
        tools.a = { max_calls = 9, retries = 9 }\ntools.b.enabled = false";
    let narrowed = base.narrow(overlay, &[&Toy]).unwrap();
    assert_eq!((narrowed.limits.steps, narrowed.limits.memory_mb), (10, 1));
    assert_eq!(narrowed.rules.of(Rule::EndlessLoop), Level::Block);
    let tool = &narrowed.tools.get("a").unwrap().declared;
    assert_eq!((tool.max_calls, tool.retries), (Some(2), Some(0)));
    assert!(narrowed.tools.get("b").is_none());
    for widening in [
        "[tools.c]",
        "tools.a.secret = ['x']",
        "tools.a.idempotent = true",
        "tools.a.parameters = { additionalProperties = true }",
    ] {
        assert!(base.narrow(widening, &[&Toy]).is_err(), "{widening}");
    }
}

#[test]
fn tools_merge_by_key_and_a_removed_one_stays_removed() {
    let policy =
        extend("tools.a = { retries = 1, max_calls = 5 }\ntools.b.enabled = false", "tools.a.retries = 3\n[tools.b]");
    let tool = &policy.tools.get("a").unwrap().declared;
    assert_eq!((tool.retries, tool.max_calls), (Some(3), Some(5)));
    assert!(policy.tools.get("b").is_none());
}
