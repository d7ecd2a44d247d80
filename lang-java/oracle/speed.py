"""Times `stelp batch` against a warm javac's parsing and attribution, on the same programs in one run.

Both sides get the same number of passes over the programs, and each program counts with its fastest time. stelp's time is
the report's own `usage.elapsed_us`, and javac's is taken inside the JVM, so neither includes a process or a pipe.
"""

from __future__ import annotations

from contextlib import closing
from statistics import median

from tools import Javac, batch, command_line, read_cases


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--passes", type=int, default=10)
    args = parser.parse_args()
    cases = [{"source": case["source"], "policy": case.get("policy", {})} for case in read_cases(args.cases)]
    with closing(Javac(args.jdk)) as javac:
        theirs = [int(javac.ask("time", case["source"])[0]) / 1000 for case in cases * args.passes]
    reports = batch(args.stelp, cases * args.passes)
    assert all(report["status"] == "allowed" for report in reports)
    ours = [report["usage"]["elapsed_us"] for report in reports]

    def typical(times: list[float]) -> float:
        return median(min(times[index :: len(cases)]) for index in range(len(cases)))

    print(f"median of {len(cases)} programs: javac {typical(theirs):.0f} µs, stelp {typical(ours):.0f} µs")
    print(f"stelp is {typical(theirs) / typical(ours):.0f} times as fast")


if __name__ == "__main__":
    main()
