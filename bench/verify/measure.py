"""Measures `stelp verify` on weak programs and their mended twins, and on the solutions of HumanEval and MBPP.

A pair in `pairs/RULE.toml` is a weak program and the replacements that mend it. The exit status is 1 if under 90% of a
rule's weak programs are confirmed, if a mended one is, or if a solution is confirmed for anything but an MD5 that it has.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
SIZED = "input-sized-work"
type Verification = dict[str, Any]


def verify(stelp: str, programs: dict[str, str], *options: str) -> dict[str, Verification]:
    with tempfile.TemporaryDirectory() as folder:
        for name, source in programs.items():
            Path(folder, f"{name}.py").write_text(source)
        command = [stelp, "verify", folder, "--format", "json", "--seed", "1", *options]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    found = {Path(line["file"]).stem: line for line in map(json.loads, done.stdout.splitlines()) if "file" in line}
    if found.keys() != programs.keys():
        sys.exit(f"stelp answered for {len(found)} of {len(programs)} programs")
    return found


def verdict(verification: Verification, rule: str) -> str:
    """What the candidates of a rule come to together."""
    verdicts = {candidate["verdict"] for candidate in verification["candidates"] if candidate["rule"] == rule}
    return next((each for each in ("confirmed", "refuted", "inconclusive") if each in verdicts), "no candidate")


def is_flagged(verification: Verification, rule: str) -> bool:
    return any(violation["rule"] == rule for violation in verification["check"]["violations"])


def mended(pair: dict[str, Any]) -> str:
    source: str = pair["weak"]
    for old, new in pair["mend"]:
        if old not in source:
            sys.exit(f"there is no {old!r} in {source}")
        source = source.replace(old, new)
    return source


def timing(verifications: list[Verification]) -> str:
    times = [verification["elapsed_us"] / 1000 for verification in verifications]
    return f"median {statistics.median(times):.1f} ms a file, longest {max(times):.0f} ms"


def measure_pairs(stelp: str, folder: Path) -> bool:
    print("| Rule | Pairs | Weak: flagged | Weak: confirmed | Mended: flagged | Mended: confirmed | Mended: refuted |")
    print("|---|---|---|---|---|---|---|")
    holds, everything = True, []
    for file in sorted(folder.glob("*.toml")):
        rule, pairs = file.stem, tomllib.loads(file.read_text())
        with tempfile.NamedTemporaryFile("w", suffix=".toml") as policy:
            print(f"extends = '{HERE.resolve()}/policy.toml'\nrules.{rule} = 'warn'", file=policy, flush=True)
            weak = verify(stelp, {name: pair["weak"] for name, pair in pairs.items()}, "--policy", policy.name)
            good = verify(stelp, {name: mended(pair) for name, pair in pairs.items()}, "--policy", policy.name)
        surprises = [("weak", name, each) for name, each in weak.items() if verdict(each, rule) != "confirmed"]
        surprises += [("mended", name, each) for name, each in good.items() if verdict(each, rule) == "confirmed"]
        for side, name, each in surprises:
            evidence = [candidate["evidence"] for candidate in each["candidates"] if candidate["rule"] == rule]
            print(f"{rule}/{name}, {side}: {verdict(each, rule)} {evidence}", file=sys.stderr)
        before, after = (Counter(verdict(each, rule) for each in side.values()) for side in (weak, good))
        flagged = [sum(is_flagged(each, rule) for each in side.values()) for side in (weak, good)]
        cells = [
            f"`{rule}`",
            len(pairs),
            flagged[0],
            before["confirmed"],
            flagged[1],
            after["confirmed"],
            after["refuted"],
        ]
        print("|", " | ".join(map(str, cells)), "|")
        was_run = not any("not_run" in each for each in good.values())
        holds &= before["confirmed"] >= 0.9 * len(pairs) and not after["confirmed"] and was_run
        everything += [*weak.values(), *good.values()]
    print(f"\nPairs: {timing(everything)}")
    return holds


def measure_solutions(stelp: str, file: Path, sized: bool) -> bool:
    rows = map(json.loads, file.read_text().splitlines())
    programs = {row["id"].replace("/", "-"): row["source"] for row in rows}
    found = verify(stelp, programs, *(["--rule", SIZED] if sized else []))
    rules = {
        name: {each["rule"] for each in found[name]["candidates"] if each["verdict"] == "confirmed"} for name in found
    }
    counts = Counter(rule for confirmed in rules.values() for rule in confirmed)
    print(f"{file.stem}: {len(found)} files, confirmed {dict(counts)}; {timing(list(found.values()))}")
    has = {name: {SIZED, "weak-hash"} if "hashlib.md5(" in source else {SIZED} for name, source in programs.items()}
    return all(rules[name] <= has[name] for name in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stelp")
    parser.add_argument("solutions", nargs="*", type=Path, help="JSON Lines files whose rows have `id` and `source`")
    parser.add_argument("--pairs", type=Path, default=HERE / "pairs")
    parser.add_argument("--sized", action="store_true", help=f"probe the solutions for {SIZED} too")
    options = parser.parse_args()
    results = [measure_pairs(options.stelp, options.pairs)]
    results += [measure_solutions(options.stelp, file, options.sized) for file in options.solutions]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
