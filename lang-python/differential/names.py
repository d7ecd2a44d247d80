"""Compare `dir()` of each built-in type and module, and of the classes in the modules, with CPython 3.12's.

Prints the public names that stelp lacks, those that it alone has, and the share that it covers.
"""

from __future__ import annotations

import argparse
import os
import sys
from functools import partial

from compare import answers
from engines import on_cpython, on_stelp

TYPES = """bool bytearray bytes complex dict float frozenset int list memoryview object property range set slice str tuple
type BaseException BaseExceptionGroup type({}.keys()) type({}.items()) type({}.values())"""
MODULES = """__future__ abc array asyncio base64 binascii bisect calendar cmath collections collections.abc contextlib
copy csv dataclasses datetime decimal difflib enum fractions functools hashlib heapq hmac html html.parser io itertools
json math numbers operator pprint queue random re secrets statistics string struct sys textwrap time typing unicodedata
urllib.parse uuid zoneinfo"""

PRELUDE = """
def public(owner):
    return [name for name in dir(owner) if not name.startswith("_")]

def of_module(module):
    names = []
    for name in getattr(module, "__all__", None) or public(module):
        member = getattr(module, name)
        if type(member) is not type(module):
            names.append(name)
        if isinstance(member, type) and not issubclass(member, BaseException):
            names += [f"{name}.{attribute}" for attribute in public(member)]
    return " ".join(names)
"""


def subjects() -> dict[str, str]:
    """Each subject, and a case that lists its names."""
    cases = {name: f"' '.join(public({name}))" for name in TYPES.split()}
    return cases | {name: f"import {name}\nof_module({name})" for name in MODULES.split()}


def outermost(names: set[str]) -> list[str]:
    """Leaves out the members of a class that is itself among the names."""
    return sorted(name for name in names if "." not in name or name.partition(".")[0] not in names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stelp", default=os.environ.get("STELP", "stelp"), help="the command (default: $STELP)")
    parser.add_argument("only", nargs="*", help="types or modules (default: all)")
    args = parser.parse_args()
    chosen = {name: case for name, case in subjects().items() if not args.only or name in args.only}
    cases, covered, total = list(chosen.values()), 0, 0
    theirs, ours = answers(on_cpython, PRELUDE, cases), answers(partial(on_stelp, args.stelp), PRELUDE, cases)
    for subject, their_answer, our_answer in zip(chosen, theirs, ours, strict=True):
        listed = our_answer.startswith("'")
        wanted, got = set(their_answer.strip("'").split()), set(our_answer.strip("'").split() if listed else ())
        covered, total = covered + len(wanted & got), total + len(wanted)
        print(f"{subject}: {len(wanted & got)}/{len(wanted)}{'' if listed else ', ' + our_answer}")
        for label, names in (("lacks", wanted - got), ("adds", got - wanted)):
            if names and listed:
                print(f"  {label}: {' '.join(outermost(names))}")
    print(f"{covered} of {total} names ({covered / total:.1%})")
    return 0


if __name__ == "__main__":
    sys.exit(main())
