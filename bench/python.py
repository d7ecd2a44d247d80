"""Measures stelp's Python VM, guards on, beside CPython and Monty in one run. Start it with `cargo xtask bench`.

Each engine times itself inside one long-lived process. The engines take turns, and a ratio is the median over the
pairs of neighbouring turns, so that a change in the machine's speed falls on both sides. Outputs are compared.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from engines import HERE, ONE_LINER, SHARED, Engine, completed, cpython_at, workload_groups
from tables import header, medians, row

IMPORTS = "import re, json, collections, dataclasses, typing"
TOOL_CALLS = 2000
MILLIONS = {
    "ints": "xs = [i + 1000 for i in range(10**6)]",
    "strings": "xs = [str(i) for i in range(10**6)]",
    "tuples": "xs = [(i, i + 1) for i in range(10**6)]",
    "instances": "class P:\n def __init__(s, x): s.x, s.y = x, x + 1\nxs = [P(i) for i in range(10**6)]",
}


def workloads(stelp: Engine, peers: list[Engine], paths: list[Path], turns: int) -> dict[str, float]:
    """Prints stelp's time over each peer's, and returns the ratios to the first peer."""
    header("Workload", "stelp, ms", *(f"over {peer.name}" for peer in peers))
    ratios: list[dict[str, float]] = [{} for _ in peers]
    for path in paths:
        source, own, pairs = path.read_text(), [], [list[float]() for _ in peers]
        for _ in range(turns):
            ours = completed(stelp.time(source))
            own.append(ours.seconds)
            for peer, found in zip(peers, pairs, strict=True):
                theirs = completed(peer.time(source)) if peer is peers[0] else peer.time(source)
                if theirs.stdout == ours.stdout:
                    found.append(ours.seconds / theirs.seconds)
                elif peer is peers[0]:
                    sys.exit(f"{path.name}: stelp printed {ours.stdout!r} and {peer.name} {theirs.stdout!r}")
        for table, found in zip(ratios, pairs, strict=True):
            if found:
                table[path.stem] = statistics.median(found)
        row(path.stem, statistics.median(own) * 1e3, *(table.get(path.stem, "cannot run it") for table in ratios))
    row("**geometric mean**", "", *(statistics.geometric_mean(table.values()) if table else "" for table in ratios))
    return ratios[0]


def latencies(stelp: Engine, cpython: Engine, turns: int) -> None:
    header("Work", "stelp, µs", f"over {cpython.name}'s `exec` of the one-liner")
    calls = f"for _ in range({TOOL_CALLS}): price('tea')"
    for title, source, how, repeat, share in [
        ("one-liner, source to report", ONE_LINER, "run", 2000, 1),
        ("prepared one-liner", ONE_LINER, "prepared", 2000, 1),
        ("tool call through `Run`", calls, "tools", 3, TOOL_CALLS),
        ("five imports in a fresh run", IMPORTS, "run", 100, 1),
    ]:
        pairs = [
            (completed(stelp.time(source, repeat, how)).seconds / share, cpython.time(ONE_LINER, 2000).seconds)
            for _ in range(turns)
        ]
        ours, _, ratio = medians(pairs)
        row(title, ours * 1e6, ratio)


def humaneval(stelp: Engine, cpython: Engine, cases: list[dict[str, Any]]) -> None:
    pairs = []
    # One task needs `eval`, and so a policy of its own.
    for case in (case for case in cases if "policy" not in case):
        source = case["source"]
        pairs.append(
            medians((completed(stelp.time(source)).seconds, cpython.time(source).seconds) for _ in range(5))[:2]
        )
    header("Work", "stelp, µs", f"over {cpython.name}'s `exec` of the task")
    ours, _, ratio = medians(pairs)
    row("median HumanEval task", ours * 1e6, ratio)


def memory(stelp: Engine, cpython: Engine) -> None:
    header("Peak resident memory", "stelp, KiB", f"over {cpython.name}")
    row("an idle session, after the one-liner", stelp.growth_kib(ONE_LINER, 5000, "session") / 5000, "")
    for name, source in MILLIONS.items():
        ours = stelp.growth_kib(source)
        row(f"a million {name}", ours, ours / cpython.growth_kib(source))


def growth(stelp: Engine, turns: int) -> None:
    header("Ten times the source (0.9 MB over 90 kB)", "time")
    piece = "def f{0}(xs):\n    return [x + {0} for x in xs if x % 2]\n\nv{0} = f{0}([1, 2, 3])\n"
    small, large = ("".join(map(piece.format, range(count))) for count in (1000, 10000))
    for how in ("check", "run"):
        pairs = [completed(stelp.time(large, 1, how)).seconds / stelp.time(small, 5, how).seconds for _ in range(turns)]
        row(how, statistics.median(pairs))


def batch(command: str, sources: list[str], turns: int) -> None:
    lines = "".join(json.dumps({"id": "a", "action": "run", "language": "python", "source": s}) + "\n" for s in sources)

    def seconds(jobs: int) -> float:
        started = time.perf_counter()
        subprocess.run(
            [command, "batch", f"--jobs={jobs}"], input=lines, text=True, stdout=subprocess.DEVNULL, check=True
        )
        return time.perf_counter() - started

    header("`stelp batch`", "throughput")
    row("`--jobs 2` over `--jobs 1`", statistics.median(seconds(1) / seconds(2) for _ in range(turns)))


def chart(ratios: dict[str, float], baseline: str, path: Path) -> None:
    left, scale, pitch = 120, 360, 20
    height = pitch * len(ratios) + 44
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {height}" font-family="sans-serif" font-size="12">'
    ]
    parts.append(f'<rect width="720" height="{height}" fill="white"/>')
    for index, (name, ratio) in enumerate(sorted(ratios.items(), key=lambda item: item[1])):
        y = 28 + pitch * index
        parts.append(f'<text x="{left - 8}" y="{y + 12}" text-anchor="end">{name}</text>')
        parts.append(f'<rect x="{left}" y="{y}" width="{ratio * scale:.0f}" height="15" fill="#3b6ea5"/>')
        parts.append(f'<text x="{left + ratio * scale + 5:.0f}" y="{y + 12}">{ratio:.2f}</text>')
    parts.append(f'<path d="M{left + scale} 22V{height - 10}" stroke="#888" stroke-dasharray="4"/>')
    parts.append(f'<text x="{left + scale}" y="16" text-anchor="middle">the time of {baseline}</text>')
    path.write_text("\n".join([*parts, "</svg>\n"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binaries", type=Path, required=True, help="the folder of `stelp` and `stelp-bench`")
    parser.add_argument("--peer", action="append", default=[], help="a further CPython")
    parser.add_argument("--monty", help="a Python that has pydantic-monty")
    parser.add_argument("--turns", type=int, default=7)
    parser.add_argument("--only", help="run just the workloads whose names contain this")
    parser.add_argument("--chart", type=Path, help="write the workloads' ratios there, as SVG")
    args = parser.parse_args()

    stelp, cpython = Engine("stelp", str(args.binaries / "stelp-bench")), cpython_at(sys.executable)
    peers = [cpython, *map(cpython_at, args.peer)]
    if args.monty:
        peers.append(Engine("Monty", args.monty, str(HERE / "peer.py"), "--monty"))
    ratios = {}
    for paths in workload_groups(args.only):
        ratios.update(workloads(stelp, peers, paths, args.turns))
    print(f"\nAll {len(ratios)} workloads over {cpython.name}: {statistics.geometric_mean(ratios.values()):.2f}")
    if args.chart:
        chart(ratios, cpython.name, args.chart)
    if args.only is not None:
        return
    latencies(stelp, cpython, args.turns)
    if (tasks := SHARED / "corpus/python/humaneval.jsonl").exists():
        humaneval(stelp, cpython, [json.loads(line) for line in tasks.read_text().splitlines()])
    memory(stelp, cpython)
    growth(stelp, args.turns)
    if (os.cpu_count() or 1) > 1:
        batch(str(args.binaries / "stelp"), [f"sum(i * i % {n + 2} for i in range(10000))" for n in range(1000)], 3)


if __name__ == "__main__":
    main()
