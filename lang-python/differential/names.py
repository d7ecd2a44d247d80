"""Compare `dir()` of each built-in type and module, and of the classes in the modules, with CPython 3.12's.

Writes the public names that stelp lacks, and the share that it has, to the file from which docs/python.md takes them.
"""

from __future__ import annotations

import argparse
import difflib
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from compare import answers
from engines import Outcome, on_cpython, on_stelp

MISSING = Path(__file__).parent.parent / "vm" / "differences" / "missing.md"
TYPES = """bool bytearray bytes complex dict float frozenset int list memoryview object property range set slice str tuple
type BaseException BaseExceptionGroup type({}.keys()) type({}.items()) type({}.values())"""
MODULES = """__future__ abc array asyncio base64 binascii bisect calendar cmath collections collections.abc contextlib
copy csv dataclasses datetime decimal difflib enum fractions functools hashlib heapq hmac html html.parser io itertools
json math numbers operator pprint queue random re secrets statistics string struct sys textwrap time typing unicodedata
urllib.parse uuid zoneinfo"""

# A class is listed as `Name`, as `Name.` to mark it as a class, and as `Name.method` for each method.
PRELUDE = """
def public(owner):
    return [name for name in dir(owner) if not name.startswith("_")]

def is_method(owner, name):
    # Data is left out: a class written in Python keeps it in its instances, where `dir` of the class does not look.
    return callable(getattr(owner, name, None))

def of_module(module):
    names = []
    for name in getattr(module, "__all__", None) or public(module):
        member = getattr(module, name)
        if type(member) is not type(module) and not name.startswith("_"):
            names.append(name)
        if isinstance(member, type) and not issubclass(member, BaseException):
            names.append(f"{name}.")
            names += [f"{name}.{attribute}" for attribute in public(member) if is_method(member, attribute)]
    return " ".join(names)
"""


def subjects() -> dict[str, str]:
    """Each subject, and a case that lists its names."""
    cases = {name: f"' '.join(public({name}))" for name in TYPES.split()}
    return cases | {name: f"import {name}\nof_module({name})" for name in MODULES.split()}


def outermost(names: set[str]) -> list[str]:
    """Leaves out the members of a class that is itself among the names."""
    return sorted(name for name in names if "." not in name or name.partition(".")[0] not in names)


def names_by(engine: Callable[[str], Outcome]) -> dict[str, set[str]]:
    found = dict(zip(subjects(), answers(engine, PRELUDE, list(subjects().values())), strict=True))
    if failures := [f"{subject}: {answer}" for subject, answer in found.items() if not answer.startswith("'")]:
        raise SystemExit("\n".join(failures))
    return {subject: set(answer.strip("'").split()) for subject, answer in found.items()}


def comparable(wanted: set[str], got: set[str]) -> set[str]:
    """Leaves out the methods of a class that stelp has as a function, since `dir` cannot see what that returns."""
    functions = got - {name.partition(".")[0] for name in got if "." in name}
    methods = {name for name in wanted if name.partition(".")[2] and name.partition(".")[0] not in functions}
    return methods | {name for name in wanted if "." not in name}


def page(wanted: dict[str, set[str]], got: dict[str, set[str]]) -> str:
    covered, total = sum(len(wanted[name] & got[name]) for name in wanted), sum(map(len, wanted.values()))
    lines = [
        f"The VM has {covered:,} of the {total:,} public names ({covered / total:.1%}) that CPython 3.12 has in these",
        "modules, as methods of their classes and in the built-in types, by",
        "`lang-python/differential/names.py`. It lacks these:",
        "",
        "| Type or module | Missing |",
        "|---|---|",
    ]
    for subject, names in wanted.items():
        if missing := outermost(names - got[subject]):
            lines.append(f"| `{subject}` | {', '.join(f'`{name}`' for name in missing)} |")
    return "\n".join(lines) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stelp", default=os.environ.get("STELP", "stelp"), help="the command (default: $STELP)")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the file is stale")
    args = parser.parse_args()
    wanted, got = names_by(on_cpython), names_by(partial(on_stelp, args.stelp))
    text = page({subject: comparable(wanted[subject], got[subject]) for subject in wanted}, got)
    if not args.check:
        MISSING.write_text(text)
    elif stale := list(difflib.unified_diff(MISSING.read_text().splitlines(), text.splitlines(), n=0, lineterm="")):
        raise SystemExit("\n".join([*stale, f"{MISSING} is stale; run {__file__} and `cargo xtask generate`"]))
    return 0


if __name__ == "__main__":
    sys.exit(main())
