"""Holds the checker against javac: whatever javac resolves in an allowed program, the policy must allow.

For every type and member that javac resolves, the program is checked again with just that name denied, and must then be
refused. So nothing here repeats the checker's reading of a policy. A program that compiles must also never be called
invalid, or be said to use an unknown name.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import closing
from random import Random

from programs import program
from tools import Javac, Json, batch, command_line, is_error, read_cases

# What the generated programs use and `standard` refuses.
REFUSED = ("java.lang.System.getProperty(", "java.lang.Integer.getInteger(", "java.util.Collection.parallelStream(")


def policy_denying(use: str | None) -> Json:
    """Allows everything but one line of javac's answer."""
    lists: Json = {name: {"allow": ["*"]} for name in ("syntax", "types", "members")}
    if use:
        kind, name = use.split(" ")
        lists[kind + "s"]["deny"] = [name]
    return {"java": lists, "rules": {"endless-loop": "off"}, "limits": {"loop_depth": 1000, "complexity": 100_000}}


def faults(stelp: str, resolved: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    """Yields each program that the checker reads otherwise than javac, with the difference."""
    allowed = []
    for source, report in zip(
        resolved, batch(stelp, ({"source": s, "policy": policy_denying(None)} for s in resolved))
    ):
        if report["status"] == "allowed":
            allowed.append(source)
        for violation in report.get("violations", []):
            if violation["rule"] in ("syntax-error", "unknown-name", "internal-error"):
                yield source, f"it compiles, but on line {violation['span']['line']}: {violation['message']}"
    probes = [(source, use) for source in allowed for use in resolved[source]]
    reports = batch(stelp, ({"source": source, "policy": policy_denying(use)} for source, use in probes))
    for (source, use), report in zip(probes, reports):
        if report["status"] != "blocked":
            yield source, f"with {use} denied, it is {report['status']} {report.get('message', '')}"
    print(
        f"{len(resolved)} programs compile, {len(allowed)} are understood, and {len(probes)} names were denied in turn"
    )


def standard_faults(stelp: str, resolved: dict[str, list[str]]) -> Iterator[tuple[str, str]]:
    harmless = refused = 0
    for source, report in zip(resolved, batch(stelp, ({"source": source} for source in resolved))):
        if not any(use.removeprefix("member ").startswith(REFUSED) for use in resolved[source]):
            harmless += 1
            refused += report["status"] != "allowed"
        elif report["status"] == "allowed":
            yield source, "`standard` allows it"
    print(f"of {len(resolved)} generated programs {harmless} are harmless, and `standard` refuses {refused} of those")


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument("--count", type=int, default=500, help="how many programs to generate")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = Random(args.seed)
    with closing(Javac(args.jdk, "-XX:TieredStopAtLevel=1")) as javac:

        def resolve(sources: list[str]) -> dict[str, list[str]]:
            answers = {source: javac.ask("resolve", source) for source in sources}
            return {source: answer for source, answer in answers.items() if not is_error(answer)}

        # javac itself overflows its stack on the cases that test limits.
        given = resolve(
            [case["source"] for case in read_cases(args.cases) if max(map(len, case["source"].split("\n"))) < 2000]
        )
        generated = resolve([program(rng) for _ in range(args.count)])
    found = [*faults(args.stelp, given | generated), *standard_faults(args.stelp, generated)]
    for source, fault in found[:10]:
        print(f"\n{source}\n{fault}")
    print(f"{len(found)} differences")
    return 1 if found or len(generated) * 4 < args.count else 0


if __name__ == "__main__":
    sys.exit(main())
