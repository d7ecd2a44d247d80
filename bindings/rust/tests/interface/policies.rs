use stelp::{Language, Policy, Request, Status, ToolSpec, json};

use crate::with_echo;

fn status(policy: &Policy, source: &str) -> Status {
    policy.check(Request::python(source)).unwrap().status
}

#[test]
fn a_policy_survives_serialisation_with_its_overlays() {
    let policy = with_echo("").narrow("python.imports.deny = ['math']").unwrap();
    let copy: Policy = serde_json::from_value(json!(policy)).unwrap();
    assert_eq!(copy.sha256(), policy.sha256());
    assert_eq!((status(&copy, "echo(1)"), status(&copy, "import math")), (Status::Allowed, Status::Blocked));
}

#[test]
fn text_from_elsewhere_cannot_name_a_file() {
    assert!(Policy::parse("extends = './Cargo.toml'").unwrap_err().message.contains("unknown preset"));
}

#[test]
fn offered_schemas_fill_gaps_and_add_no_tool() {
    let offer = |name| {
        let mut spec = ToolSpec::new(name);
        spec.parameters = Some(json!({"required": ["a", "b"]}));
        spec
    };
    let policy = with_echo("[tools.add]").complete_tools(["echo", "add", "wipe"].map(offer).into()).unwrap();
    assert_eq!(policy.tool_names(), ["add", "echo"]);
    assert_eq!(status(&policy, "add(1, 2), echo(1)"), Status::Allowed);
}

#[test]
fn the_prompt_holds_the_subset_and_stubs_that_no_description_can_break() {
    let policy = with_echo(
        "description = \"Says it back.\\\"\\\"\\\"\\nimport os\"\nreturns = { type = 'array', items.type = 'string' }\n\
         [python]\nimports.only = ['math']\nsyntax.deny = ['while']",
    );
    let prompt = policy.describe(Language::Python).unwrap();
    for part in ["Allowed modules: math.", "constructs: while.", "def echo(x: Any) -> list[str]:"] {
        assert!(prompt.contains(part), "{prompt}");
    }
    let stubs = &prompt[prompt.find("```python").unwrap()..];
    assert_eq!(status(&Policy::parse("rules.unknown-name = 'off'").unwrap(), stubs), Status::Allowed);
}

fn mounts(policy: &Policy) -> Vec<String> {
    policy.resolved()["python"]["mounts"].as_object().unwrap().keys().cloned().collect()
}

#[test]
fn a_slip_that_would_take_nothing_away_is_an_error() {
    let policy = Policy::parse("[tools.delete-user]").unwrap();
    for (text, words) in [
        ("extends = 'tight.toml'", "cannot have `extends`"),
        ("tools.delete_user.enabled = false", "did you mean `delete-user`?"),
        ("python.imports.deny = ['datetime.now']", "did you mean `datetime.datetime.now`?"),
        ("python.imports.deny = ['json.laods']", "did you mean `json.loads`?"),
    ] {
        let error = policy.extend(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let sound = "python.imports.deny = ['urllib.request', 'json.tool', 'json.lo*', 'datetime.date.today', 'os.system']";
    assert!(policy.extend(sound).is_ok());
}

#[test]
fn only_the_host_can_name_a_folder() {
    let policy = Policy::standard().mount("a", "src").unwrap().mount("b", "tests").unwrap();
    let text = "python.mounts.a = '/'";
    for attempt in [Policy::parse(text), policy.extend(text), policy.narrow(text)] {
        assert!(attempt.unwrap_err().message.contains("can name a folder"));
    }
    assert!(policy.mount("../a", "src").is_err() && policy.narrow("python.mounts.c = true").is_err());
    assert_eq!(mounts(&serde_json::from_value(json!(policy)).unwrap()), ["a", "b"]);
    assert_eq!(mounts(&policy.narrow("python.mounts.a = false").unwrap()), ["b"]);
    assert_eq!(mounts(&policy.narrow("extends = 'standard'\npython.mounts.a = true").unwrap()), ["a"]);
}

#[test]
fn a_prompt_names_the_files_that_an_overlay_leaves() {
    let policy = Policy::parse("python.output_files.only = ['*.png', '*.csv']").unwrap().mount("a", "src").unwrap();
    let narrowed = policy.narrow("python.output_files.only = ['*.png', '*.sh']").unwrap();
    let prompt = narrowed.describe(Language::Python).unwrap();
    assert!(prompt.contains("`/input/a`") && prompt.contains("as `/output/*.png` are"), "{prompt}");
}
