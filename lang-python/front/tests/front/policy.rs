//! The static rules. Programs that are refused stand beside near twins that are allowed.

use stelp_core::{Deadline, Judge, Policy, Source};
use stelp_python_front::{Construct, Environment, Mode, Python, check};

use crate::harness::{SmallBackend, expect, expect_on, violations};

/// The manual's table of constructs gives an example of each.
#[test]
fn every_construct_is_documented_and_can_be_denied() {
    let manual = include_str!("../../../../docs/python-policy.md");
    for construct in Construct::ALL {
        let name = construct.name();
        let row = manual.lines().find_map(|line| line.strip_prefix(&format!("| `{name}` | `"))).expect(name);
        let example = row.split('`').next().unwrap().replace('⏎', "\n");
        let found = |policy: &str| violations(&format!("rules.unknown-name = 'off'\n{policy}"), None, &example);
        assert!(found("").is_empty(), "{example}");
        let denied = found(&format!("python.syntax.deny = ['{name}']"));
        assert_eq!(denied.first().and_then(|violation| violation.subject.as_deref()), Some(name), "{example}");
    }
}

#[test]
fn builtins_are_judged_unless_shadowed() {
    expect(
        "",
        &[
            ("map(eval, [])", "1 call-not-allowed eval"),
            ("f'{1:{ｖａｒｓ()}}'", "1 call-not-allowed vars"),
            ("def f(open=open): return open", "1 call-not-allowed open"),
            ("class A:\n    eval = 1\n    def m(self): eval", "3 call-not-allowed eval"),
            ("class A:\n    eval = eval", "2 call-not-allowed eval"),
            ("open = open", "1 call-not-allowed open"),
            ("[open for _ in 'a']\nopen = 1", "1 call-not-allowed open"),
            ("open: int\nopen('a')", "2 call-not-allowed open"),
            ("open = 1\ndel open\nopen('a')", "3 call-not-allowed open"),
            ("import builtins as b\nb.exec", "2 call-not-allowed exec"),
            ("from builtins import eval as e", "1 call-not-allowed eval"),
            ("from builtins import *\neval", "2 call-not-allowed eval"),
            ("__builtins__", "1 call-not-allowed __builtins__"),
            ("def f(): return eval(1)\ndef eval(x): return x", ""),
            ("for vars in 'a': print(vars)", ""),
            ("def f():\n    global open\n    open = 1\nf()\nopen", ""),
            ("class A:\n    open = 1\n    b = open", ""),
            ("from re import *\ncompile('a')", ""),
            ("sum = sum([1])\nToolError", ""),
        ],
    );
}

#[test]
fn attributes_are_judged_wherever_they_are_named() {
    expect(
        "",
        &[
            ("given.__globals__", "1 attribute-not-allowed __globals__"),
            ("given.a.__code__ = 1", "1 attribute-not-allowed __code__"),
            ("del given.__bases__", "1 attribute-not-allowed __bases__"),
            ("getattr(int, '__mro__')", "1 attribute-not-allowed __mro__"),
            ("match given:\n    case [type(__mro__=m)]: pass", "2 attribute-not-allowed __mro__"),
            ("given.__class__.__name__, given.__dict__, '__globals__'", ""),
        ],
    );
}

#[test]
fn imports_are_judged_down_to_members() {
    expect(
        "",
        &[
            ("import math, os as json\njson.getcwd()", "1 import-not-allowed os"),
            ("try:\n    import numpy\nexcept ImportError:\n    pass", "2 import-not-allowed numpy"),
            ("from . import a", "1 import-not-allowed ."),
            ("import urllib.request", "1 import-not-allowed urllib.request"),
            ("from urllib import parse, request", "1 import-not-allowed urllib.request"),
            ("import urllib.parse\nurllib.parse.re", "2 import-not-allowed urllib.parse.re"),
            ("import random\nrandom._os", "2 import-not-allowed random._os"),
            ("import sys\nsys.stdout.write(sys.modules)", "2 import-not-allowed sys.modules"),
            ("from io import open", "1 import-not-allowed io.open"),
            ("from asyncio import *\nopen_connection", "2 import-not-allowed asyncio.open_connection"),
            ("from abc import *\nfrom typing import *\nabstractmethod", ""),
            ("import collections.abc as c, math as os\nc.Set, os.floor, os.__name__", ""),
        ],
    );
    expect(
        "python.imports.only = ['json.loads']",
        &[
            ("from json import loads, dumps", "1 import-not-allowed json.dumps"),
            ("def f(): j.dumps\nimport json as j", "1 import-not-allowed json.dumps"),
            ("import json\njson.dumps = 1", "2 import-not-allowed json.dumps"),
            ("from json import *\nloads\ndumps", "3 import-not-allowed json.dumps"),
            ("import json\njson = json.loads('{}')\njson.get('a')", ""),
            ("import json\ndef f(json): json.dumps", ""),
        ],
    );
    expect(
        "python.imports = { allow = ['os'], deny = ['os.system'] }",
        &[
            ("from os import *\ngetcwd()\nsystem", "3 import-not-allowed os.system"),
            ("from os import *\nopen", "2 call-not-allowed open"),
            ("from os import __builtins__", "1 attribute-not-allowed __builtins__"),
        ],
    );
}

#[test]
fn a_refused_member_is_refused_under_its_other_names() {
    let now = "2 import-not-allowed datetime.datetime.now";
    expect(
        "python.imports = { allow = ['os', 'pathlib'], deny = ['datetime.datetime.now', 'collections.deque', 'os.path.join', 'pathlib.Path.touch'] }",
        &[
            ("import datetime\ndatetime.datetime.now()", now),
            ("from datetime import datetime as d\nalias = d; alias.now()", now),
            ("from datetime import datetime as d\nd(2020, 1, 1).now()", now),
            ("from datetime import datetime as d\ngetattr(d, 'now')", now),
            ("import pathlib\npathlib.Path('a').touch", "2 import-not-allowed pathlib.Path.touch"),
            ("from typing import Deque, Counter", "1 import-not-allowed collections.deque"),
            ("import datetime\nnow = datetime.date.today()", ""),
            ("import os\nos.path.join, ''.join", "2 import-not-allowed os.path.join"),
        ],
    );
}

#[test]
fn what_the_backend_lacks_is_unsupported() {
    expect_on(
        Some(&SmallBackend),
        "python.imports.allow = ['tkinter']",
        &[
            ("import tkinter", "1 unsupported tkinter"),
            ("try:\n    import re\nexcept ImportError:\n    pass", "2 unsupported re"),
            ("from math import gamma", "1 unsupported math.gamma"),
            ("import math\nmath.gamma(1)", "2 unsupported math.gamma"),
            ("from math import *\ngamma(1)", "2 unsupported math.gamma"),
            ("memoryview(b'')", "1 unsupported memoryview"),
            ("import os", "1 import-not-allowed os"),
            ("import math\nmath.no_such", ""),
            ("from urllib import parse\nparse.quote", ""),
            ("def f():\n    a: memoryview", ""),
        ],
    );
}

#[test]
fn unknown_names_are_found() {
    expect(
        "tools.price = {}",
        &[
            ("print(totl)", "1 unknown-name totl"),
            ("def f(): a = 1\ndef g(): a", "2 unknown-name a"),
            ("class A:\n    a = 1\n    def m(self): a", "3 unknown-name a"),
            ("try: invented()\nexcept Exception: pass", "1 unknown-name invented"),
            ("def f(a: List): pass", "1 unknown-name List"),
            ("from __future__ import annotations\ndef f(a: List): pass", ""),
            ("try: unicode\nexcept (KeyError, NameError): pass", ""),
            ("def f(): return later\nlater = price(), given, __name__", ""),
        ],
    );
    for (source, help) in [
        ("total = 1\ntotl", "`total`"),
        ("prise()", "`price`"),
        ("lenn", "`len`"),
        ("math.pi", "import math"),
        ("tools.price()", "`price` by its name"),
        ("null", "`None`"),
    ] {
        let found = violations("tools.price = {}", None, source);
        assert!(format!("{:?}", found[0].help).contains(help), "{found:?}");
    }
    assert!(!format!("{:?}", violations("", None, "evall")[0].help).contains("eval`"));
}

#[test]
fn direct_tool_calls_are_judged() {
    expect(
        "tools.ping = {}",
        &[
            ("ping(1)", "1 tool-arguments-invalid ping"),
            ("[ping(host=h) for h in given]", "1 tool-arguments-invalid ping"),
            ("ping(*given)", ""),
            ("def f(ping): ping(1)", ""),
            ("def ping(a): pass\nping(1)", ""),
        ],
    );
}

#[test]
fn endless_loops_have_no_way_out() {
    expect(
        "",
        &[
            ("while True: pass", "1 endless-loop"),
            ("while not 0 or given: continue", "1 endless-loop"),
            ("while 1 == 1:\n    for a in given: break", "1 endless-loop"),
            ("while [0]: pass", "1 endless-loop"),
            ("while [*given]: pass", ""),
            ("while 1:\n    def f(): return", "1 endless-loop"),
            ("try: pass\nexcept OSError:\n    while 1: pass", "3 endless-loop"),
            ("while 1:\n    try: given()\n    except OSError: pass", "1 endless-loop"),
            ("while 1: await given()", "1 endless-loop"),
            ("while 1:\n    for a in given: pass\n    else: break", ""),
            ("def f():\n    while 1: yield", ""),
            ("import sys\nwhile 1: sys.exit()", ""),
            ("try:\n    while 1: next(given)\nexcept StopIteration: pass", ""),
            ("async def f():\n    while 1: await given.get()\ngiven.cancel()", ""),
            ("while given: pass", ""),
        ],
    );
}

#[test]
fn loop_depth_and_complexity_are_per_function() {
    expect(
        "limits = { loop_depth = 2, complexity = 4 }",
        &[
            ("for a in given:\n    [b for b in a for c in b]", "2 loop-depth"),
            ("for a in given:\n    [b for b in [c for c in a]]", ""),
            ("for a in given:\n    for b in a:\n        def f(): [c for c in b]", ""),
            ("def f(a):\n    if a and a: pass\n    elif a: return 1 if a else 2", "1 complexity f"),
            ("def f(a): a and a and a and a\ndef g(a): a or a or a or a", ""),
        ],
    );
}

#[test]
fn strict_refuses_recursion() {
    expect(
        "extends = 'strict'",
        &[
            ("def f(n): return f(n)", "1 syntax-not-allowed recursion"),
            ("def f(n): return map(g, n)\ndef g(n): return f(n)", "2 syntax-not-allowed recursion"),
            ("f = lambda n: f(n)", "1 syntax-not-allowed recursion"),
            ("def f(g, n): return g(g, n)\nf(f, 1)", "2 syntax-not-allowed recursion"),
            ("def f(g): h(call=g)\ndef h(call): call(call)\nf(f)", "3 syntax-not-allowed recursion"),
            ("def apply(g): g()\ndef a(): pass\ndef b(): apply(a)\napply(a); b()", ""),
            ("def log(g):\n def w(): return g()\n return w\ndef a(): pass\ndef b(): log(a)()\nlog(b)()", ""),
            ("def f(*items, g=len): g(items)\ndef a(): f()\nf(1, a)", ""),
            ("from typing import DefaultDict", ""),
            ("def keep(g): given.append(g)\ndef a(): keep(len)\nkeep(a)", ""),
            ("def f(f): return f()\ndef g(): return f(1), f(2), g.__name__", ""),
            ("import json, random", "1 import-not-allowed random"),
        ],
    );
    expect(
        "python.syntax.deny = ['recursion']",
        &[("class A:\n    def m(self): self.m()", "2 syntax-not-allowed recursion")],
    );
}

#[test]
fn top_level_await_needs_something_to_await() {
    let environment = Environment { mode: Mode::Module, variables: &[], backend: None };
    let is_allowed = |source: &str| {
        check(Judge::new(Policy::standard(), &Python), &Source::new(source), &environment, &Deadline::default())
            .module
            .is_some()
    };
    assert!(is_allowed("import asyncio\nawait asyncio.sleep(1)") && is_allowed("async def f(): pass\nawait f()"));
    assert!(!is_allowed("await print()"));
}
