"""A multi-tenant SQL gateway over SQLite: `gateway.py TENANT` answers the queries on stdin, one a line.

stelp vets and rewrites each query. The database adds what a static check cannot: it is read-only, and has a time-out.
"""

from __future__ import annotations

import json
import os
import sqlite3
import subprocess
import sys
import time
from pathlib import Path
from typing import IO, Any

HERE = Path(__file__).parent
TIMEOUT_SECONDS = 2


class Gateway:
    def __init__(self, requests: IO[str], reports: IO[str]) -> None:
        self.requests, self.reports = requests, reports
        self.database = sqlite3.connect(":memory:")
        self.database.executescript((HERE / "schema.sql").read_text(encoding="utf-8"))
        self.database.execute("PRAGMA query_only = ON")

    def answer(self, tenant: str, sql: str) -> str:
        """What to tell the model. `tenant` comes from the caller's login, never from the model."""
        request = {"action": "check", "language": "sql", "source": sql, "inputs": {"tenant": tenant}}
        print(json.dumps(request), file=self.requests, flush=True)
        report: dict[str, Any] = json.loads(self.reports.readline())
        if report["status"] != "allowed":
            return str(report.get("feedback") or report["message"])
        deadline = time.monotonic() + TIMEOUT_SECONDS
        self.database.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
        try:
            # Never `sql` itself: only the rewritten text has the filters and the cap.
            return json.dumps(self.database.execute(report["sql"]["text"]).fetchall())
        except sqlite3.Error as error:
            return f"The database refused the query: {error}"


def main() -> None:
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    command = [os.environ.get("STELP", "stelp"), "batch", "--policy", str(HERE / "policy.toml")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as stelp:
        assert stelp.stdin and stelp.stdout
        gateway = Gateway(stelp.stdin, stelp.stdout)
        for sql in filter(None, map(str.strip, sys.stdin)):
            print(f"> {sql}\n{gateway.answer(sys.argv[1], sql)}\n")


if __name__ == "__main__":
    main()
