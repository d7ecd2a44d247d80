//! What only shows at run time is judged then, by whatever road it is reached.

use stelp_core::{Rule, Status};

use crate::host::Host;

const POLICY: &str = r#"
python.attributes.deny = ["secret", "most_common", "__doc__"]
python.imports.deny = ["json.dumps", "math", "random.random", "fractions.Fraction.from_float", "collections.deque"]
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
        ("import fractions\ngetattr(fractions.Fraction(1), 'from_' + 'float')", Rule::ImportNotAllowed),
        ("import typing\ngetattr(typing, 'De' + 'que')", Rule::ImportNotAllowed),
        ("functools.wraps(Box, [name])(lambda: 0)", Rule::AttributeNotAllowed),
        ("for open in []: pass\nopen", Rule::CallNotAllowed),
        ("import builtins\ngetattr(builtins, 'op' + 'en')", Rule::CallNotAllowed),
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
        "import fractions\nfractions.Fraction.__dict__['from_float']",
        "string.Formatter().get_field('0.__dict__', [Box], {})[0]['__doc__']",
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
    assert_eq!(host.run("eval('zz')").error.unwrap().kind, "NameError");
    for (text, rule) in [
        ("import os", Rule::ImportNotAllowed),
        ("globals()", Rule::CallNotAllowed),
        ("int.__mro__", Rule::AttributeNotAllowed),
    ] {
        let report = host.run(&format!("try:\n    exec({text:?})\nexcept BaseException:\n    pass"));
        assert_eq!((report.status, report.violations[0].rule), (Status::Halted, rule), "{text}");
    }
}

#[test]
fn the_librarys_own_names_are_not_the_programs() {
    let source = "
from collections import UserList
from collections.abc import Sized
from contextlib import contextmanager
from copy import deepcopy
from csv import reader
from dataclasses import dataclass
from datetime import date
from enum import Flag, IntEnum
from functools import cache, total_ordering
from typing import final
@final
@dataclass(frozen=True, order=True)
class Point:
    x: int
    def __post_init__(self): pass
@total_ordering
class Least:
    def __lt__(self, other): return True
    def __len__(self): return 0
class Level(IntEnum): LOW = 1
class Mode(Flag): READ = 1
with contextmanager(cache(lambda: (yield)))(): pass
assert Point(1) < Point(2) and Least() <= Least() and isinstance(Least(), Sized) and isinstance([], Sized)
f'{Point(1)} {Level(1)} {Mode(1)} {UserList([1]) * 2} {next(reader([chr(97)]))} {deepcopy(date(2020, 1, 2))}'
";
    let report = Host::new("python.attributes.only = ['x']").run(source);
    assert_eq!(report.value, Some("Point(x=1) 1 Mode.READ [1, 1] ['a'] 2020-01-02".into()), "{report:?}");
}

#[test]
fn recursion_that_the_text_hides_halts_where_it_is_refused() {
    let host = Host::new("python.syntax.deny = ['recursion']");
    for road in [
        "def f(n): return n and table[0](n - 1)\ntable = [f]\nf(1)",
        "def f(n): return list(map(table[0], range(n)))\ntable = [f]\nf(1)",
        "def f(n):\n    if n: yield from table[0](n - 1)\ntable = [f]\nlist(f(1))",
        "class Node:\n    def __init__(self, n): self.next = n and Node(n - 1)\nNode(1)",
    ] {
        let report = host.run(road);
        let subject = report.violations.first().and_then(|violation| violation.subject.as_deref());
        assert_eq!((report.status, subject), (Status::Halted, Some("recursion")), "{road}");
    }
    for twin in [
        "def wrap(f): return lambda: f()\ninner = wrap(int)\nwrap(lambda: inner())()",
        "def each(items): yield from items\nlist(each(each([1])))",
        "import copy\ncopy.deepcopy([[[1]]])",
    ] {
        assert_eq!(host.run(twin).status, Status::Completed, "{twin}");
    }
}
