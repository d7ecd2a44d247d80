use stelp_core::{Fact, Findings, Judge, List, Rule, Severity, Source};

use crate::{Toy, allows, parse};

#[test]
fn a_listed_member_opens_its_module_and_nothing_else_in_it() {
    let policy = parse("python.imports.only = ['math', 'json.loads']").unwrap();
    for (name, allowed) in
        [("json", true), ("json.loads", true), ("json.dumps", false), ("math.pi", true), ("js", false)]
    {
        assert_eq!(allows(&policy, List::Imports, name), allowed, "{name}");
    }
    let refusal = Judge::new(&policy, &Toy).require(List::Imports, "os").unwrap_err();
    assert_eq!(refusal.help.unwrap(), "allowed modules: json.loads, math");
    assert_eq!(refusal.cwe, [829]);
}

#[test]
fn denying_a_module_denies_its_members() {
    let policy = parse("python.imports = { allow = ['json.loads'], deny = ['json'] }").unwrap();
    assert!(!allows(&policy, List::Imports, "json.loads"));
}

#[test]
fn the_policy_sets_the_level_of_an_advisory_rule() {
    for (level, severity) in [("block", Some(Severity::Error)), ("warn", Some(Severity::Warning)), ("off", None)] {
        let policy = parse(&format!("rules.endless-loop = '{level}'")).unwrap();
        assert_eq!(Judge::new(&policy, &Toy).judge(Fact::EndlessLoop).map(|found| found.severity), severity);
    }
}

#[test]
fn floods_hide_no_other_error() {
    let policy = parse("").unwrap();
    let mut findings = Findings::new(Judge::new(&policy, &Toy));
    for at in 0..5_000 {
        let subject = at.to_string();
        assert!(
            findings.note(at..at, Fact::Found { rule: Rule::WeakHash, subject: &subject, message: "weak", help: "" })
        );
        assert!(!findings.note(at..at, Fact::Uses(List::Builtins, "eval")));
    }
    findings.note(5_000..5_001, Fact::Uses(List::Imports, "os"));
    let violations = findings.finish(&Source::new(" ".repeat(5_001)));
    assert!(violations.len() < 200);
    assert_eq!(violations.last().unwrap().rule, Rule::ImportNotAllowed);
}
