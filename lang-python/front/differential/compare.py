"""Compares the front-end with the CPython 3.12 that runs this script.

Both must accept the same programs, with the same tree and spans, and look for each variable in the same place.
"""

import argparse
import json
import re
import subprocess
import sys
import sysconfig
import tokenize
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from programs import program
from reference import Reference

# Where CPython 3.12.1 departs from its own grammar or rules: how the disagreement reads, and what the source has.
CPYTHON_FAULTS = [
    ("refuses: illegal target for annotation", r"\)\s*[.\[(].*:"),  # (a).b: int
    ("refuses: can't use starred expression here", r"\[.*\*.*\][\s)]*:"),  # a[*b]: int
    ("accepts: nonlocal binding not allowed for type parameter", r"class \w+\["),  # if the class rebinds it
    ("the name at byte", r"\A(?=.*class \w+\[).*__p"),  # mangling around a generic class
]


def library(every: int) -> Iterator[tuple[str, str]]:
    paths = sorted(
        path for path in Path(sysconfig.get_path("stdlib")).rglob("*.py") if "site-packages" not in path.parts
    )
    for path in paths[::every]:
        # A few files exist to test that their encoding is refused.
        with suppress(SyntaxError, UnicodeDecodeError), tokenize.open(path) as file:
            yield str(path), file.read()


def generated(seed: int, count: int) -> Iterator[tuple[str, str]]:
    rng = Random(seed)
    for _ in range(count):
        source = program(rng)
        yield repr(source), source


def big_integer(fields: dict[str, Any]) -> Any:
    return ["Int", int(fields["digits"], fields["radix"])] if "radix" in fields else fields


def first_difference(ours: Any, theirs: Any) -> str:
    while isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        ours, theirs = next(pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1])
    return f"we have {ours!s:.200}, CPython has {theirs!s:.200}"


def verdict(source: str, ours: dict[str, Any], tally: Counter[str]) -> str | None:
    """What is wrong with our answer, if anything."""
    try:
        reference = Reference(source)
    except SystemError:
        tally["crashed CPython"] += 1
        return None
    except (SyntaxError, ValueError) as error:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
        if "error" not in ours:
            return f"we accept what CPython refuses: {message}"
        tally["refused"] += 1
        tally["refused on the same line"] += len((source.encode()[: ours["offset"]] + b".").splitlines()) == getattr(
            error, "lineno", 0
        )
        tally["refused in the same words"] += ours["error"] == message
        return None
    if "error" in ours:
        return f"we refuse what CPython accepts: {ours['error']} at byte {ours['offset']}"
    tally["accepted"] += 1
    if ours["tree"] != (tree := reference.tree()):
        return first_difference(ours["tree"], tree)
    places = reference.reads()
    for offset, place in ours["reads"]:
        # In a class, CPython looks for a `nonlocal` name in the namespace first, where no statement can put it.
        is_nonlocal = place == "free" and places.get(offset) == "class or free" and "nonlocal" in source
        if places.get(offset, place) != place and not is_nonlocal:
            return f"the name at byte {offset} is {place} to us and {places[offset]} to CPython"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", help="the built `tree` example")
    parser.add_argument("--library", type=int, metavar="N", help="compare every Nth file of the standard library")
    parser.add_argument("--count", type=int, default=10_000, help="or else this many generated programs")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    sys.setrecursionlimit(10_000)
    tally: Counter[str] = Counter()
    with subprocess.Popen([options.tree], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as front:
        assert front.stdin and front.stdout
        for label, source in library(options.library) if options.library else generated(options.seed, options.count):
            print(json.dumps(source), file=front.stdin, flush=True)
            fault = verdict(source, json.loads(front.stdout.readline(), object_hook=big_integer), tally)
            if fault and any(words in fault and re.search(sign, source, re.DOTALL) for words, sign in CPYTHON_FAULTS):
                tally["known faults of CPython"] += 1
            elif fault:
                tally["disagreements"] += 1
                print(f"{label}\n    {fault}")
    print(dict(tally))
    return 1 if tally["disagreements"] or not tally["accepted"] else 0


if __name__ == "__main__":
    sys.exit(main())
