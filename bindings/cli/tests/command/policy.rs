use crate::Folder;

#[test]
fn extends_follows_paths_and_an_error_names_its_own_file() {
    let folder = Folder::with(&[
        ("team/policy.toml", "extends = '../base.json'\npython.imports.allow = ['math']"),
        ("base.json", r#"{"python": {"imports": {"deny": ["math"]}}}"#),
        ("circle.toml", "extends = 'circle.toml'"),
    ]);
    folder.pipe("check - --policy team/policy.toml", "import math").expect(1, "import-not-allowed", "");
    folder.write("base.json", "{\n\"limitz\": {}}");
    folder.stelp("policy show team/policy.toml").expect(
        2,
        "",
        "base.json: line 2: unknown key `limitz`; did you mean `limits`?",
    );
    folder.stelp("policy show circle.toml").expect(2, "", "circle");
    folder.stelp("policy show gone.toml").expect(2, "", "gone.toml: cannot read");
}

#[test]
fn the_starter_is_valid_with_and_without_its_examples_and_overwrites_nothing() {
    let folder = Folder::with(&[]);
    folder.stelp("policy init p.toml").expect(0, "", "");
    folder.stelp("policy show p.toml").expect(0, "\"timeout_ms\": 10000", "");
    folder.stelp("policy init p.toml").expect(2, "", "cannot create");
    let starter = folder.read("p.toml");
    let (head, examples) = starter.split_once("[python]").unwrap();
    folder.write("p.toml", format!("{head}[python]{}", examples.replace("\n# ", "\n")));
    folder.stelp("policy names p.toml").expect(0, "python.syntax\trefused\twhile\n", "");
    folder.stelp("prompt --policy p.toml").expect(0, "def search_flights(origin: str):", "");
}

#[test]
fn rules_and_completions_print() {
    let folder = Folder::with(&[]);
    folder.stelp("rule endless-loop").expect(0, "CWE-835", "");
    folder.stelp("rule endles-loop").expect(2, "", "endless-loop");
    folder.stelp("completions bash").expect(0, "--policy", "");
}
