"""Compares the probes' stand-ins for `os.path`, `pathlib` and `shlex` with CPython's own, on seeded texts."""

import importlib
import pathlib
import posixpath
import random
import shlex
import sys
from collections.abc import Callable
from typing import Any

sys.path.insert(0, str(pathlib.Path(__file__).parents[2] / "bindings/rust/src/verify"))
sys.dont_write_bytecode = True
paths, modules = importlib.import_module("harness.paths"), importlib.import_module("harness.modules")

# Each is given `os.path`, `Path`, `shlex` and two texts.
CASES = """
p.normpath(a); p.join(a, b); p.split(a); p.splitext(a); p.commonprefix([a, b]); p.commonpath([a, b])
p.abspath('/' + a); p.relpath('/' + a, '/' + b); str(P(a, b)); P(a).parts; str(P(a).parent); P(a).name
(P(a).stem, P(a).suffix); list(map(str, P(a).parents)); P(a, b).is_relative_to(a); str(P(a, b).relative_to(a))
P(a) == P(b); str(P(a).with_suffix('.x')); s.quote(a); s.split(a); s.join([a, b])
"""
PIECES = ["/", "/", "..", ".", "a", "b", ".txt", " ", "'", '"', "\\", ";", "é"]


def outcome(case: Callable[..., Any], *arguments: object) -> object:
    try:
        return case(*arguments)
    except ValueError:
        return ValueError


def main() -> None:
    draw = random.Random(1)
    for text in CASES.strip().replace("\n", "; ").split("; "):
        case = eval(f"lambda p, P, s, a, b: {text}")
        for _ in range(2_000):
            a, b = ("".join(draw.choices(PIECES, k=draw.randrange(7))) for _ in range(2))
            expected = outcome(case, posixpath, pathlib.PurePosixPath, shlex, a, b)
            if (found := outcome(case, paths, paths.Path, modules.load("shlex"), a, b)) != expected:
                sys.exit(f"{text} with a = {a!r} and b = {b!r} is {found!r}, and in CPython {expected!r}")


if __name__ == "__main__":
    main()
