"""Run generated cases on CPython 3.12 and on stelp, and show where they disagree.

A topic is a file in topics/ with a function `case(rng: Random) -> str`, and optionally a `PRELUDE` of source that all
its cases may use. A case is an expression, or statements and then an expression on a last line of its own. What is
compared is that expression's repr, or the type and message of what was raised. The same seed gives the same cases.

CPython is $STELP_PYTHON, or else python3.12. Exits 0 when all cases agree.
"""

from __future__ import annotations

import argparse
import importlib
import os
import sys
import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from engines import Outcome, on_cpython, on_stelp

CASES_PER_PROGRAM = 500
TOPICS = sorted(path.stem for path in (Path(__file__).parent / "topics").glob("[!_]*.py"))

RUNNER = """
def _case(function):
    try:
        answer = repr(function())
    except Exception as error:
        answer = f"raises {type(error).__name__}: {error}"
    print(answer.encode("unicode_escape").decode())
"""


def program(prelude: str, cases: list[str]) -> str:
    """A program that prints one line for each case."""
    parts = [prelude, RUNNER]
    for case in cases:
        statements, _, expression = case.rstrip().rpartition("\n")
        parts.append("@_case\ndef _():\n" + textwrap.indent(f"{statements}\nreturn ({expression})", " "))
    return "\n".join(parts) + "\n"


def answers(engine: Callable[[str], Outcome], prelude: str, cases: list[str]) -> list[str]:
    """One answer for each case. A case that stops its whole program is found by halving, and answers with the cause."""
    outcome = engine(program(prelude, cases))
    if outcome.fault is None and len(outcome.lines) == len(cases):
        return outcome.lines
    if len(cases) == 1:
        return [f"stops the program: {outcome.fault or 'it prints'}"]
    if fault := engine(program(prelude, [])).fault:
        raise SystemExit(f"the prelude does not run: {fault}")
    middle = len(cases) // 2
    return answers(engine, prelude, cases[:middle]) + answers(engine, prelude, cases[middle:])


def disagreements(stelp: str, topic: str, count: int, seed: int) -> list[tuple[str, str, str]]:
    """Each case on which the two differ, with CPython's answer and stelp's; shortest first."""
    module, rng = importlib.import_module(f"topics.{topic}"), Random(f"{topic}/{seed}")
    prelude, found = getattr(module, "PRELUDE", ""), set()
    for start in range(0, count, CASES_PER_PROGRAM):
        cases = [module.case(rng) for _ in range(min(CASES_PER_PROGRAM, count - start))]
        wanted, got = answers(on_cpython, prelude, cases), answers(partial(on_stelp, stelp), prelude, cases)
        found |= {row for row in zip(cases, wanted, got, strict=True) if row[1] != row[2]}
    return sorted(found, key=lambda row: (len(row[0]), row))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stelp", default=os.environ.get("STELP", "stelp"), help="the command (default: $STELP)")
    parser.add_argument("--topic", action="append", choices=TOPICS, help="may be repeated (default: all)")
    parser.add_argument("--count", type=int, default=1000, help="cases for each topic")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=10, help="disagreements to print for each topic")
    args = parser.parse_args()
    topics, total = args.topic or TOPICS, 0
    for topic in topics:
        found = disagreements(args.stelp, topic, args.count, args.seed)
        for case, wanted, got in found[: args.show]:
            print(f"{textwrap.indent(case, '  ')}\n    CPython: {wanted[:400]}\n    stelp:   {got[:400]}")
        print(f"{topic}: {args.count} cases, {len(found)} disagree", flush=True)
        total += len(found)
    print(f"{len(topics) * args.count} cases, {total} disagree")
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main())
