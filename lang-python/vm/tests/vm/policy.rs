//! What only shows at run time is judged then, by whatever road it is reached.

use stelp_core::{Rule, Status};

use crate::host::Host;

const POLICY: &str = r#"
python.attributes.deny = ["secret", "most_common"]
python.imports.deny = ["json.dumps", "math", "random.random"]
python.builtins.deny = ["sorted"]
"#;
const SETUP: &str = "
import copy, dataclasses, functools, json, operator, statistics, string, sys
class Box: pass
box, name, member = Box(), 'sec' + 'ret', 'dum' + 'ps'
";

#[test]
fn a_computed_name_is_refused_on_every_road() {
    for (road, rule) in [
        ("getattr(box, name, None)", Rule::AttributeNotAllowed),
        ("hasattr(box, name)", Rule::AttributeNotAllowed),
        ("setattr(box, name, 1)", Rule::AttributeNotAllowed),
        ("delattr(box, name)", Rule::AttributeNotAllowed),
        ("object.__getattribute__(box, name)", Rule::AttributeNotAllowed),
        ("object.__setattr__(box, name, 1)", Rule::AttributeNotAllowed),
        ("('{0.' + name + '}').format(box)", Rule::AttributeNotAllowed),
        ("('{a.' + name + '}').format_map({'a': box})", Rule::AttributeNotAllowed),
        ("string.Formatter().format('{0.' + name + '}', box)", Rule::AttributeNotAllowed),
        ("operator.attrgetter(name)(box)", Rule::AttributeNotAllowed),
        ("operator.methodcaller(name)(box)", Rule::AttributeNotAllowed),
        ("functools.update_wrapper(Box(), box, assigned=[name])", Rule::AttributeNotAllowed),
        ("dataclasses.make_dataclass('A', [name])", Rule::AttributeNotAllowed),
        ("Box.__match_args__ = (name,)\nmatch box:\n    case Box(x): pass", Rule::AttributeNotAllowed),
        ("getattr(json, member)", Rule::ImportNotAllowed),
        ("(lambda module: module.dumps)(json)", Rule::ImportNotAllowed),
        ("string.Formatter().format('{0.' + member + '}', json)", Rule::ImportNotAllowed),
        ("import random\nrandom.Random.uniform(random, 0, 1)", Rule::ImportNotAllowed),
        ("if not name: sorted = list\nsorted([])", Rule::CallNotAllowed),
        ("if not name: eval = int\neval('1')", Rule::CallNotAllowed),
    ] {
        let report = Host::new(POLICY).run(&format!("{SETUP}{road}"));
        assert!(matches!(report.status, Status::Halted | Status::Blocked), "{road}: {report:?}");
        assert_eq!(report.violations[0].rule, rule, "{road}");
    }
}

#[test]
fn a_weak_hash_that_is_blocked_is_refused_on_every_road() {
    let run = |road| {
        Host::new("rules.weak-hash = 'block'").run(&format!("import hashlib, hmac, uuid\nname = 'md' + '5'\n{road}"))
    };
    for road in ["hashlib.new(name)", "getattr(hashlib, name)()", "[hashlib.sha1][0]()", "hmac.digest(b'k', b'', name)"]
    {
        let report = run(road);
        assert_eq!((report.status, report.violations[0].rule), (Status::Halted, Rule::WeakHash), "{road}");
    }
    for road in ["hashlib.new(name, usedforsecurity=False)", "uuid.uuid5(uuid.NAMESPACE_DNS, name)"] {
        assert_eq!(run(road).status, Status::Completed, "{road}");
    }
}

#[test]
fn the_library_shows_nothing_but_its_exports() {
    for road in [
        "getattr(statistics, 'ma' + 'th')",
        "getattr(copy, 'TYPE_' + 'CHECKING')",
        "(lambda module: module.__dict__)(json)",
        "getattr(sys, 'mod' + 'ules')",
        "import collections\ncollections.Counter.__dict__['most_common']",
        "type.__dict__['__subcl' + 'asses__']",
    ] {
        let report = Host::new(POLICY).run(&format!("{SETUP}{road}"));
        assert_eq!(report.status, Status::Failed, "{road}: {report:?}");
    }
}

#[test]
fn a_hidden_module_cannot_be_imported_under_any_policy() {
    let report = Host::new("python = { imports.allow = ['*'], builtins.allow = ['*'] }").run("__import__('_v' + 'm')");
    assert_eq!(report.error.unwrap().kind, "ModuleNotFoundError");
}

#[test]
fn evaluated_text_is_checked_under_the_same_policy() {
    let host = Host::new("python.builtins.allow = ['eval', 'exec']");
    assert_eq!(host.run("def f(x): return eval('x + y')\ny = 2\nf(1)").value, Some(3.into()));
    for (text, rule) in [
        ("import os", Rule::ImportNotAllowed),
        ("globals()", Rule::CallNotAllowed),
        ("int.__mro__", Rule::AttributeNotAllowed),
    ] {
        let report = host.run(&format!("try:\n    exec({text:?})\nexcept BaseException:\n    pass"));
        assert_eq!((report.status, report.violations[0].rule), (Status::Halted, rule), "{text}");
    }
}
