"""Measures the sealed backend beside the CPython that runs this script, which is also the one that is sealed.

The two take turns, and a ratio is the median over the pairs of neighbouring turns. stelp's times are those of a client
of `stelp batch`, from request to report; plain CPython's workloads are timed inside one long-lived process.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

from engines import ONE_LINER, completed, cpython_at, workload_groups
from tables import header, medians, row

RUNS = 50
TOOL_CALLS = 1000


class Sealed:
    def __init__(self, command: str) -> None:
        environment = os.environ | {"STELP_PYTHON": sys.executable}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([command, "batch", "--jobs=1"], stdin=pipe, stdout=pipe, env=environment)

    def run(self, source: str, **fields: object) -> str:
        assert self.process.stdin and self.process.stdout
        request = {"action": "run", "backend": "cpython", "source": source, **fields}
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        report = json.loads(self.process.stdout.readline())
        if report["status"] != "completed":
            sys.exit(f"a benchmark did not complete: {report}")
        return str(report["stdout"])


def seconds(work: Callable[[], object], count: int = 1, pause: float = 0) -> float:
    """The mean time of the work, without the pause before each."""
    total = 0.0
    for _ in range(count):
        time.sleep(pause)
        started = time.perf_counter()
        work()
        total += time.perf_counter() - started
    return total / count


def python(code: str) -> Callable[[], object]:
    return lambda: subprocess.run([sys.executable, "-c", code], check=True)


def latencies(sealed: Sealed, turns: int) -> None:
    header("Work", "stelp, ms", "Peer", "Peer, ms", "Ratio")

    def compare(title: str, ours: Callable[[], float], code: str, count: int) -> None:
        ours()
        own, peer, ratio = medians((ours(), seconds(python(code), count)) for _ in range(turns))
        row(title, own * 1e3, f"`python -c '{code}'`", peer * 1e3, ratio)

    def one_liner() -> str:
        return sealed.run(ONE_LINER)

    compare("warm one-liner, 20 ms apart", lambda: seconds(one_liner, RUNS, 0.02), "pass", 10)
    compare("warm one-liner, back to back", lambda: seconds(one_liner, RUNS), "pass", 10)
    tools = {"policy": "tools.price.parameters.required = ['name']", "tool_replies": {"price": [{"value": 3}]}}
    calls = f"for _ in range({TOOL_CALLS}): price('tea')"
    compare(f"{TOOL_CALLS:,} tool calls", lambda: seconds(lambda: sealed.run(calls, **tools)), "pass", 10)
    if subprocess.run([sys.executable, "-c", "import pandas"], capture_output=True, check=False).returncode == 0:
        code, policy = "import pandas; int(pandas.Series([1, 2]).sum())", "python.imports.allow = ['pandas']"
        compare("warm, with pandas", lambda: seconds(lambda: sealed.run(code, policy=policy), 10, 0.05), code, 1)


def workloads(sealed: Sealed, turns: int, only: str | None) -> None:
    plain, ratios = cpython_at(sys.executable), []
    header("Workload", "stelp, ms", f"over {plain.name}")
    for path in (path for paths in workload_groups(only) for path in paths):
        source, pairs = path.read_text(), []
        for _ in range(turns):
            started = time.perf_counter()
            printed = sealed.run(source)
            ours, theirs = time.perf_counter() - started, completed(plain.time(source))
            if printed != theirs.stdout:
                sys.exit(f"{path.name}: stelp printed {printed!r} and {plain.name} {theirs.stdout!r}")
            pairs.append((ours, theirs.seconds))
        own, _, ratio = medians(pairs)
        ratios.append(ratio)
        row(path.stem, own * 1e3, ratio)
    row("**geometric mean**", "", statistics.geometric_mean(ratios))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stelp", help="the command, in a release build")
    parser.add_argument("--turns", type=int, default=7)
    parser.add_argument("--only", help="run just the workloads whose names contain this")
    args = parser.parse_args()
    sealed = Sealed(args.stelp)
    sealed.run(ONE_LINER)
    if args.only is None:
        latencies(sealed, args.turns)
    workloads(sealed, args.turns, args.only)


if __name__ == "__main__":
    main()
