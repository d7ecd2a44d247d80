"""The guards judge what the VM judges, and the reports of the two backends agree."""

import pytest
from conftest import ROOT, outcome

POLICY = """
python.attributes.deny = ["secret"]
python.imports.deny = ["json.dumps", "math", "string.Template.substitute"]
python.builtins = { deny = ["sorted"], allow = ["eval", "exec", "compile", "vars", "__import__"] }
limits = { steps = 100000, stack_depth = 100, memory_mb = 32, output_kb = 16 }
tools.price.parameters = { required = ["item"] }
tools.slow = { parameters = { required = ["item"] }, async = true }
"""
SETUP = """import builtins, dataclasses, functools, json, operator, string, sys, typing
class Box: pass
box, name, member = Box(), 'sec' + 'ret', 'dum' + 'ps'
vars(box)[name] = 1
"""
REPLIES = {"price": [{"value": 3}], "slow": [{"value": 1, "delay_ms": 20}, {"error": "no", "delay_ms": 10}]}
HALTS = {
    "attribute-not-allowed": [
        "getattr(box, name, None)",
        "hasattr(box, name)",
        "setattr(box, name, 1)",
        "delattr(box, name)",
        "builtins.getattr(box, name)",
        "object.__getattribute__(box, name)",
        "box.__setattr__(name, 1)",
        "typing.List[int].__getattr__(name)",
        "getattr(box, '__getattr' + 'ibute__')(name)",
        "('{0.' + name + '}').format(box)",
        "('{0:{1.' + name + '}}').format(1, box)",
        "str.format('{0.' + name + '}', box)",
        "('{a.' + name + '}').format_map({'a': box})",
        "operator.methodcaller('format', box)('{0.' + name + '}')",
        "string.Formatter().format('{0.' + name + '}', box)",
        "import collections\ncollections.UserString('{0.' + name + '}').format(box)",
        "import collections\ncollections.UserString('{a.' + name + '}').format_map({'a': box})",
        "operator.attrgetter('__class__.' + name)(box)",
        "operator.methodcaller(name)(box)",
        "type(operator.attrgetter('real'))(name)(box)",
        "type(operator.methodcaller('copy'))(name)(box)",
        "functools.update_wrapper(Box(), box, assigned=[name])",
        "dataclasses.make_dataclass('A', [name])",
        "Box.__match_args__ = (name,)\nmatch box:\n    case Box(x): pass",
        (
            "class Name(str):\n    __hash__ = lambda _: hash('real')\n    __eq__ = lambda *_: True\n"
            "getattr(1, 'real'); getattr(box, Name(name))"
        ),
        "eval('box.' + name)",
        "exec('getattr(box, name)')",
    ],
    "import-not-allowed": [
        "getattr(json, member)",
        "(lambda module: module.dumps)(json)",
        "('{0.' + member + '}').format(json)",
        "setattr(json, member, 1)",
        "getattr(string.Template(''), 'subs' + 'titute')",
        "__import__('ma' + 'th')",
        "__import__('json').dumps",
        "exec('import os')",
        "exec(compile('from json import dumps', 'a', 'exec'), {})",
    ],
    "call-not-allowed": [
        "if not name: sorted = list\nsorted([])",
        "getattr(builtins, 'sor' + 'ted')",
        "eval('open')",
    ],
    "step-limit": [
        "n = 1\nwhile n: n += 1",
        "for _ in range(10 ** 9): pass",
        "[0 for _ in range(10 ** 9) if False]",
        "all(map(lambda _: 1, range(10 ** 9)))",
        "def f(n): return n and f(n - 1) + f(n - 1)\nf(60)",
        "eval('sum(0 for _ in range(10 ** 9))')",
    ],
    "stack-limit": [
        "def f(): f()\nf()",
        "sys.setrecursionlimit(10 ** 6)\ndef f(n): return n and f(n - 1)\nf(500)",
        "def f():\n    try: f()\n    except RecursionError: return\nf()",
    ],
    "memory-limit": ["'x' * 10 ** 9"],
    "tool-arguments-invalid": [
        "price(box)",
        "price(float('nan'))",
        "price(**{name: 1})",
        "a = []; a.append(a); price(a)",
    ],
}


def both(stelp, source, **fields):
    return [stelp.run(source, POLICY, backend=name, tool_replies=REPLIES, **fields) for name in ("vm", "cpython")]


@pytest.mark.parametrize(("rule", "road"), [(rule, road) for rule, roads in HALTS.items() for road in roads])
def test_both_halt_and_no_handler_runs(stelp, rule, road):
    body = road.replace("\n", "\n    ")
    source = f"{SETUP}try:\n    {body}\nexcept BaseException:\n    print('caught')\nfinally:\n    print('finally')"
    for report in both(stelp, source):
        assert (*outcome(report), report["stdout"]) == ("halted", rule, "")
        assert report["violations"][0]["span"]["line"] >= 6


@pytest.mark.parametrize(
    "road",
    [
        "print.__self__.open",
        "getattr(sys, 'mod' + 'ules')",
        "import random\ngetattr(random, '_' + 'os')",
        "type.__dict__['__subcl' + 'asses__']",
        "vars(json)['dumps']",
        "def f(a: 'box.secret'): pass\ntyping.get_type_hints(f)",
        "_stelp_step = None",
        "eval('[0 for _ in [1]]', {'_stelp_loop': iter})",
        "ｎｏｔ = 1",
    ],
)
def test_what_only_cpython_has_is_refused(stelp, road):
    report = stelp.run(SETUP + road, POLICY)
    assert report["status"] in ("blocked", "halted") or report["error"]["type"] == "KeyError", report


@pytest.mark.parametrize(
    "source",
    [
        "def inner(x):\n    return [\n        1 / x\n    ]\ndef outer():\n    return 'é', inner(\n0)\nouter()",
        "```python\r\nx = {}\r\nif x or (x\r\n  ['k'].real): pass\r\n```",
        "class A:\n    def f(self): raise ValueError('é')\nA().f().g()",
        "try:\n    raise MemoryError('mine')\nexcept MemoryError as error:\n    print(error)",
        "import sys\nprint('a', end=''); print('b', file=sys.stderr); sys.exit(0)",
        "exit(3)",
        "try:\n    eval('zz')\nexcept NameError as error:\n    print(error)",
        "x = ('a'\n  .upper()\n  .index('b')\n  .real)",
        "import operator\nget = operator.attrgetter('real')\n[get(2), repr(get), isinstance(get, operator.attrgetter)]",
        (
            "import datetime, decimal, enum, dataclasses\nclass E(enum.Enum): A = 1\n@dataclasses.dataclass\nclass P: x: int\n"
            "price([datetime.date(2024, 1, 2), decimal.Decimal('1.5'), E.A, P(1), {1: (2,)}, range(2), 0.1 + 0.2, 2 ** 63])"
        ),
        (
            "from __future__ import annotations\nimport dataclasses, typing as t\n@dataclasses.dataclass\nclass P:\n"
            "    n: t.ClassVar[int] = 0\n    i: dataclasses.InitVar[int] = 1\n    x: int = 2\nrepr(P(3))"
        ),
        "b'bytes', 2 ** 70",
        "x, y, _z = [1, (2,), {'a': None}], 'é' * 3, object()\ndef f(): pass",
        (
            "import asyncio\nfound = await asyncio.gather(slow('a'), slow('b'), price('c'), return_exceptions=True)\n"
            "[str(it) for it in found]"
        ),
        (
            "import asyncio\nasync def main():\n    async with asyncio.TaskGroup() as group:\n"
            "        task = group.create_task(slow('a'))\n    return task.result()\nasyncio.run(main())"
        ),
        (
            "import datetime, time\n[time.time(), str(datetime.datetime.now()), "
            "str(datetime.date.today()), time.strftime('%Y')]"
        ),
        "from json import *\nloads(input())",
        "def f(x): return eval('x + y')\ny = 2\nexec('z = f(1)')\neval('z + a', {'z': z, 'a': 1})",
        "try:\n    eval('1 +')\nexcept SyntaxError:\n    print('bad')",
        (
            "import contextlib, io, sys\nwith contextlib.redirect_stdout(io.StringIO()) as out:\n    sys.stdout.write('a')\n"
            "sys.stdout.write(out.getvalue() * 2)"
        ),
    ],
)
def test_the_reports_are_the_same(stelp, source):
    on_vm, sealed = both(stelp, source, stdin="[1]\n", seed=7, now="2024-05-01T12:00:00Z", variables="_z" in source)
    assert on_vm["status"] in ("completed", "failed")
    assert on_vm | {"usage": None} == sealed | {"usage": None}


@pytest.mark.parametrize("path", sorted((ROOT / "lang-python/vm/tests/programs").glob("*.py")), ids=lambda it: it.stem)
def test_the_programs_of_the_vm_pass(stelp, path):
    policy = """
    python = { builtins.allow = ["*"], attributes.allow = ["*"], imports.allow = ["*"] }
    limits = { timeout_ms = 60000, complexity = 10000 }
    rules = { unknown-name = "off", endless-loop = "off" }
    """
    report = stelp.run(path.read_text(), policy)
    assert report["status"] == "completed", report["feedback"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def f(n): return n and table[0](n - 1)\ntable = [f]\nf(1)", ("halted", "syntax-not-allowed")),
        ("def wrap(f): return lambda: f()\ninner = wrap(int)\nwrap(lambda: inner())()", ("completed", None)),
        ("def each(items): yield from items\nlist(each(each([1])))", ("completed", None)),
    ],
)
def test_recursion_is_refused_as_it_happens(stelp, source, expected):
    assert outcome(stelp.run(source, "extends = 'strict'")) == expected


def test_a_program_sees_its_own_line_numbers(stelp):
    source = "import warnings\ndef f():\n    warnings.warn('careful')" + "\n" * 100 + "f(); warnings.warn('again')"
    lines = stelp.run(source, 'python.imports.allow = ["warnings"]')["stderr"].splitlines()
    assert lines == ["<program>:3: UserWarning: careful", "<program>:103: UserWarning: again"]
