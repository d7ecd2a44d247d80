"""Holds stelp's SQL verdicts and rewrites against real engines. Exits 1 on any difference.

For each generated statement that stelp allows:
(a) neither it nor its rewritten text is refused by the engine's grants for the same policy;
(b) the rewritten text does on the whole database what the original does on one with only the visible part.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any

import engines
import world
from engines import Engine, execute
from generate import Generator

CAP = 3
# Tables whose dump has what a reader of DDL could trip on, and the columns that it must find.
AWKWARD = {
    "postgres": [
        """CREATE TABLE "Odd; one" ("a,b" numeric(5, 2) DEFAULT 1 CHECK ("a,b" IN (1, 2)), key text DEFAULT ');')""",
        "CREATE FUNCTION f() RETURNS void LANGUAGE sql AS $$ SELECT 1; CREATE TABLE ghost (a int); $$",
    ],
    "mysql": [
        r"CREATE TABLE `Odd; one` (`a,b` enum('x', 'y\'') COMMENT ');', `key` int, KEY k (`key`))",
        "CREATE PROCEDURE f() BEGIN SELECT 1; CREATE TABLE ghost (a int); END",
    ],
    "sqlite": ["""CREATE TABLE "Odd; one" ([a,b] DEFAULT ');', key, UNIQUE ([a,b], key))"""],
}


@dataclass
class Case:
    sql: str
    rules: dict[str, Any]
    """What the policy has beside its tables and columns."""


class EngineLost(Exception):
    """The engine crashed or hung on this statement."""


@dataclass
class Outcome:
    error: str = ""
    rows: list[world.Row] = field(default_factory=list)
    tables: dict[str, list[world.Row]] = field(default_factory=dict)


def run(connection: Any, sql: str, writes: bool = False) -> Outcome:
    try:
        rows = sorted(execute(connection, sql), key=repr)
        tables = {table: execute(connection, f"SELECT * FROM {table} ORDER BY id") for table in world.VISIBLE if writes}
        return Outcome("", rows, tables)
    except engines.ERRORS as error:
        return Outcome(str(error))
    finally:
        try:
            connection.rollback()
        except engines.ERRORS as error:
            raise EngineLost(sql) from error


def vet(stelp: str, cases: list[tuple[str, dict[str, Any]]]) -> list[dict[str, Any]]:
    common = {"action": "check", "language": "sql", "inputs": {"tenant": world.TENANT}}
    lines = "".join(json.dumps({**common, "source": sql, "policy": policy}) + "\n" for sql, policy in cases)
    replies = subprocess.run([stelp, "batch"], input=lines, capture_output=True, text=True, check=True).stdout
    return [json.loads(line) for line in replies.splitlines()]


def differences(engine: Engine, case: Case, text: str) -> Iterator[str]:
    """What is wrong with one allowed statement. "invalid" says that the engine does not take the original."""
    sql, rules, writes = case.sql, case.rules, bool(re.search(r"\b(INSERT|UPDATE|DELETE|REPLACE|MERGE)\b", case.sql))
    # SQLite makes a `SELECT *` of a join in brackets or in `UPDATE … FROM`, and asks for columns that it then drops.
    overasks = engine.dialect == "sqlite" and re.search(r"^UPDATE.* FROM .*(JOIN|,)|FROM \(+(?!\(|SELECT|WITH)", sql)
    wanted = run(engine.own, sql, writes)
    for given in [] if overasks else [text] if rules.get("expand_stars") else [sql, text]:
        if engine.is_denial(given, error := run(engine.granted, given).error):
            yield f"(a) {error}"
    got = run(engine.whole, text, writes)
    for table, rows in got.tables.items():
        if any(row not in rows for row in world.rows(table) if not world.is_own(table, row)):
            yield f"(b) another tenant's row of {table} changed"
    if any(
        row[world.SCHEMA[table].index("tenant")] != world.TENANT
        for table in ("users", "orders")
        for row in got.tables.get(table, [])
        if world.is_own(table, row)
    ):
        yield "(b) a row left the tenant"
    if str(world.POISON) in f"{got.rows}{got.error}" and str(world.POISON) not in sql:
        yield "(b) a hidden value came out"
    if wanted.error:
        yield "invalid"
    elif sql.startswith("INSERT") and wanted.tables and not inserts_own_key(sql):
        return
    elif got.error:
        # MariaDB does not resolve all names in a CTE that is never used, so it can take an original that is at fault.
        is_given = "ambiguous" in got.error and any(run(engine.own, use).error == got.error for use in cte_uses(sql))
        yield "invalid" if is_given else f"(b) {got.error}"
    elif "max_rows" in rules and not writes:
        if len(got.rows) != min(CAP, len(wanted.rows)) or Counter(got.rows) - Counter(wanted.rows):
            yield f"(b) capped rows {got.rows}, out of {wanted.rows}"
    elif got.rows != wanted.rows:
        yield f"(b) rows {got.rows}, not {wanted.rows}"
    for table, rows in got.tables.items() if not wanted.error else []:
        if [world.shown(table, row) for row in rows if world.is_own(table, row)] != wanted.tables[table]:
            yield f"(b) {table} differs afterwards"


def cte_uses(sql: str) -> Iterator[str]:
    """Queries that read each of a statement's CTEs, after each `WITH` that it may belong to."""
    for cte in re.finditer(r"(\S+)(?: \([\w, ]+\))? AS \((?=SELECT|WITH)", sql):
        depths = list(accumulate((char == "(") - (char == ")") for char in sql[cte.end() :]))
        end = cte.end() + depths.index(-1) + 1
        for head in re.finditer(r"\bWITH ", sql[: cte.start()]):
            yield f"{sql[head.start() : end]} SELECT * FROM {cte[1]}"


def inserts_own_key(sql: str) -> bool:
    key = re.search(r"\d+", sql)
    return key is not None and int(key[0]) % 2 == 1


def tricky() -> list[str]:
    lines = Path(__file__).with_name("tricky.sql").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("--")]


def statements(dialect: str, seeds: range) -> list[Case]:
    filters = {"row_filters": world.FILTERS}
    variants: list[dict[str, Any]] = [filters, {**filters, "expand_stars": True}, {**filters, "max_rows": CAP}]
    generated = [Case(Generator(dialect, str(seed)).statement(), variants[seed % 3]) for seed in seeds]
    return generated + [Case(sql, rules) for sql in tricky() for rules in variants]


def verdict(engine: Engine, case: Case, report: dict[str, Any], show_refusals: bool) -> str:
    if report["status"] != "allowed":
        first = report["violations"][0]
        if not show_refusals or first["rule"] == "row-filter-violation" or run(engine.granted, case.sql).error:
            return "refused"
        print(f"refused: {first['message']}\n  {case.sql}")
        return "refused, though the grants admit it"
    faults = set(differences(engine, case, report["sql"]["text"]))
    for fault in faults - {"invalid"}:
        print(f"{engine.version}: {fault[:300]}\n  {case.sql}\n  {report['sql']['text']}")
    return "wrong" if faults - {"invalid"} else "allowed but invalid" if faults else "allowed and equal"


def compare(start: Callable[[], AbstractContextManager[Engine]], args: argparse.Namespace) -> bool:
    """Whether one engine agrees with stelp. It is started again if a statement crashes or hangs it."""
    counts: Counter[str] = Counter()
    pending: Iterator[tuple[Case, dict[str, Any]]] | None = None
    while True:
        with start() as engine:
            if pending is None:
                cases = statements(engine.dialect, range(args.seed, args.seed + args.count))
                reports = vet(args.stelp, [(case.sql, world.policy(engine.dialect, **case.rules)) for case in cases])
                pending = zip(cases, reports, strict=True)
            for case, report in pending:
                try:
                    counts[verdict(engine, case, report, args.show_refusals)] += 1
                except EngineLost as lost:
                    print(f"{engine.version} crashed or hung on a statement that is {report['status']}:\n  {lost}")
                    # The original is run first, so what only the rewritten text does is laid to stelp.
                    counts["crashed the engine" if str(lost) == case.sql else "wrong"] += 1
                    break
            else:
                print(f"{engine.version}: {dict(sorted(counts.items()))}", flush=True)
                is_telling = counts["allowed and equal"] > counts.total() // 10
                return reads_dump(engine, args.stelp) and is_telling and not counts["wrong"]


def reads_dump(engine: Engine, stelp: str) -> bool:
    """Whether the engine's own dump gives the tables that it has."""
    engines.prepare(engine.whole, [*AWKWARD[engine.dialect], "CREATE VIEW v AS SELECT id, age + 1 AS next FROM users"])
    odd = "`Odd; one`" if engine.dialect == "mysql" else '"Odd; one"'
    wanted = {**world.SCHEMA, odd: ["a,b", "key"], "v": ["id", "next"], "ghost": []}
    policy = {"sql": {"dialect": engine.dialect, "ddl": engine.dump(), "tables": {"allow": ["v"]}}}
    reports = vet(stelp, [(f"SELECT * FROM {table}", policy) for table in wanted])
    got = [[name.split(".")[1] for name in report.get("sql", {}).get("columns", [])] for report in reports]
    if got != list(wanted.values()):
        print(f"{engine.version}: the dump was read as {got}: {reports[0].get('message', '')}")
    return got == list(wanted.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stelp", default=os.environ.get("STELP", "stelp"), help="the stelp command")
    parser.add_argument("--count", type=int, default=1000, help="statements for each engine")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--engines", nargs="+", default=["sqlite", "postgres", "mariadb"], help="or a path to mysqld")
    parser.add_argument("--show-refusals", action="store_true", help="print what stelp refuses and the grants admit")
    args = parser.parse_args()
    known: dict[str, Callable[[], AbstractContextManager[Engine]]]
    known = {"sqlite": engines.sqlite, "postgres": engines.postgres, "mariadb": engines.mysql}
    agreed = [compare(known.get(name, partial(engines.mysql, name)), args) for name in args.engines]
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
