"""With its guards taken out, the generated code has the tree of the original, as CPython reads the two."""

import ast
import contextlib
import importlib.util
import os
import random
import sysconfig
import warnings
from pathlib import Path

from conftest import ROOT

POLICY = """
python = { builtins.allow = ["*"], attributes.allow = ["*"], imports.allow = ["*"] }
limits = { complexity = 100000, loop_depth = 100 }
rules = { unknown-name = "off", endless-loop = "off" }
"""
TRICKY = r"""
(a + b) * c ** -d - (e - f) ** g ** (h ** i), (-a) ** b, not (a and b or c), (a if b else c) if d else e, (1).real
f"{a!r:>{w}.{p}} {{}} { {1: 2}[1] } {(lambda: 1)} {(y := 2)} {a=} {a:\t\"<5} \N{BULLET}\ud800\x00", b"\xff'\"", 1e999j
a[1:2, ::3], a[(1,)], a[()], a[*b], a[(x := 1)], [*a, *(b or c)], {**(a or b)}, f(*a or b, k=1, **c), 0xFFFFFFFFFFFFFFFFF
with ((a, b)), (c) as (d, e): (x): int = 1
def f(a, /, b=1, *, c: int = 2, **d): x = yield; return (yield from b), lambda *a, b=(yield): (b := 1)
match a, b:
    case (1 | -2 as x) | [x], {"k": C(p, q=[*_]), **rest} if x or y: pass
    case -1 + 2j | a.b | None: pass
"""


def guard(node):
    """The name of the guard that a node calls."""
    name = (
        ast.unparse(node.func)
        if isinstance(node, ast.Call) and isinstance(node.func, (ast.Name, ast.Attribute))
        else ""
    )
    return name.removeprefix("_stelp")[1:] if name.startswith("_stelp") and "(" not in name else None


class Plain(ast.NodeTransformer):
    """Takes out the guards, the imports that they stand for, and the mangling of private names."""

    def generic_visit(self, node):
        for field in ("id", "attr", "arg", "name", "rest"):
            if isinstance(name := getattr(node, field, None), str):
                setattr(node, field, name.rpartition("__")[2] or name)
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            node.names = [name.rpartition("__")[2] or name for name in node.names]
        return super().generic_visit(node)

    def visit_Import(self, node):
        return None

    visit_ImportFrom = visit_Import

    def visit_Assign(self, node):
        return None if guard(node.value) in ("module", "package", "member") else self.generic_visit(node)

    def visit_Expr(self, node):
        return None if guard(node.value) in ("step", "handle", "limit", "everything") else self.generic_visit(node)

    def visit_List(self, node):
        return self.generic_visit(node if isinstance(node.ctx, ast.Load) else ast.Tuple(node.elts, node.ctx))

    def visit_Constant(self, node):
        return ast.Constant(node.value)

    def visit_Attribute(self, node):
        return ast.Name("__import__", ast.Load()) if node.attr == "dynamic_import" else self.generic_visit(node)

    def visit_Call(self, node):
        match guard(node):
            case "loop" | "result":
                return self.visit(node.args[0])
            case "attribute":
                return self.visit(ast.Attribute(node.args[0], node.args[1].value, ast.Load()))
            case "step" | "positional":
                return None
        return self.generic_visit(node)

    def visit_BoolOp(self, node):
        values = self.generic_visit(node).values
        return node if len(values) > 1 else next(iter(values), None)

    def visit_FormattedValue(self, node):
        # How a spec is divided into texts does not matter.
        if spec := self.generic_visit(node).format_spec:
            parts = [
                getattr(part, "value", None) if ast.unparse(part)[:2] in ("{'", '{"') else part for part in spec.values
            ]
            texts = [part.value if isinstance(part, ast.Constant) else ast.dump(part) for part in parts]
            node.format_spec = ast.Constant("".join(map(str, texts)))
        return node


def tree(source):
    with warnings.catch_warnings(action="ignore"):
        return ast.dump(Plain().visit(ast.parse(source)), indent=1)


def compare(stelp, sources):
    """Returns how many were allowed."""
    reports = [(source, stelp.run(source, POLICY, action="transpile")) for source in sources]
    pairs = [(source, report["transpiled"]) for source, report in reports if report["status"] == "allowed"]
    for source, guarded in pairs:
        assert tree(guarded) == tree(source)
    return len(pairs)


def test_tricky_code(stelp):
    assert compare(stelp, [TRICKY]) == 1


def test_a_sample_of_the_standard_library(stelp):
    paths = random.Random(1).sample(sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")), 15)
    assert compare(stelp, [path.read_text() for path in paths]) >= 10


def test_generated_programs(stelp):
    spec = importlib.util.spec_from_file_location("programs", ROOT / "lang-python/front/differential/programs.py")
    spec.loader.exec_module(programs := importlib.util.module_from_spec(spec))
    rng, valid = random.Random(1), []
    for source in (programs.program(rng) for _ in range(int(os.environ.get("STELP_PROGRAMS", "1500")))):
        with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            ast.parse(source)
            valid.append(source)
    assert compare(stelp, valid) >= 300
