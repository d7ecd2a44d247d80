"""Times a full SQL check with rewrite against sqlglot's parse and qualify, on the Spider cases of the corpus.

    python bench/sql.py target/release/stelp ../shared/corpus/sql/spider.jsonl

Needs `sqlglot[c]`. Both have their schema loaded beforehand. A query's time is its best of several rounds, and the
figure is the median over the queries that sqlglot can qualify. stelp's time is the one that its report states.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import sqlglot
from sqlglot.optimizer.qualify import qualify
from sqlglot.schema import MappingSchema

Schema = dict[str, list[str]]

ROUNDS = 15
LARGE = 5_000


def peer_time(sql: str, schema: Any) -> float | None:
    """In microseconds, or None if sqlglot refuses the query."""
    times = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        try:
            qualify(sqlglot.parse_one(sql, read="sqlite"), schema=schema, dialect="sqlite")
        except sqlglot.errors.OptimizeError:
            return None
        times.append(time.perf_counter() - started)
    return min(times) * 1e6


def own_times(stelp: str, queries: list[str], schema: Schema, filtered: bool) -> list[float]:
    filters = {table: f'"{columns[0]}" <> :tenant' for table, columns in schema.items() if filtered}
    policy = {"sql": {"dialect": "sqlite", "schema": schema, "max_rows": 100, "row_filters": filters}}
    common = {"action": "check", "language": "sql", "inputs": {"tenant": "a"}}
    requests = "".join(json.dumps({**common, "source": sql}) + "\n" for sql in queries for _ in range(ROUNDS))
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(policy, file)
        file.flush()
        command = [stelp, "batch", "--jobs", "1", "--policy", file.name]
        replies = subprocess.run(command, input=requests, capture_output=True, text=True, check=True).stdout
    reports = [json.loads(line) for line in replies.splitlines()]
    if refused := [report for report in reports if report["status"] != "allowed"]:
        raise SystemExit(f"stelp refused a query: {refused[0]}")
    times = [report["usage"]["elapsed_us"] for report in reports]
    return [min(times[start : start + ROUNDS]) for start in range(0, len(times), ROUNDS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stelp", help="a release build of the stelp command")
    parser.add_argument("cases", type=Path, help="spider.jsonl")
    args = parser.parse_args()
    databases = defaultdict(list)
    for case in map(json.loads, args.cases.read_text(encoding="utf-8").splitlines()):
        if case["expect"]["status"] == "allowed":
            databases[json.dumps(case["policy"]["sql"]["schema"])].append(case["source"])

    times: dict[str, list[float]] = defaultdict(list)
    for text, queries in databases.items():
        schema: Schema = json.loads(text)
        typed = {table: dict.fromkeys(columns, "text") for table, columns in schema.items()}
        loaded = MappingSchema(typed, dialect="sqlite")
        timed = {sql: micros for sql in queries if (micros := peer_time(sql, loaded))}
        large = {f"filler_{n}": [f"c{c}" for c in range(12)] for n in range(LARGE - len(schema))} | schema
        times["sqlglot"] += timed.values()
        times["stelp, row cap"] += own_times(args.stelp, list(timed), schema, False)
        times["stelp, cap and a filter on every table"] += own_times(args.stelp, list(timed), schema, True)
        times[f"the same with {LARGE} tables"] += own_times(args.stelp, list(timed), large, True)

    peer = statistics.median(times["sqlglot"])
    print(f"{len(times['sqlglot'])} queries, sqlglot {sqlglot.__version__}")
    for name, values in times.items():
        print(f"{name:40} {statistics.median(values):6.0f} µs {peer / statistics.median(values):5.1f}x")


if __name__ == "__main__":
    main()
