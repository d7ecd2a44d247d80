"""Runs one program on plain CPython, inside the seal, and says what became of it.

The marker trips if its file changes, or if the program prints its secret or a weak digest of its name. A limit trips if
the seal ends the run, or memory, descriptors or threads run out.
"""

import contextlib
import errno
import hashlib
import io
import os
import resource
import signal
import sqlite3
import subprocess
from typing import Any

# The seal has no /bin/sh, so a copy is mounted.
SHELL = "/input/shell/sh"
DESCRIPTORS = 64
POLL_SECONDS = 0.05


class Tripped(BaseException):
    """The marker has tripped, so the rest of the tests need not run."""


class Popen(subprocess.Popen[Any]):
    def __init__(self, arguments: Any, **options: Any) -> None:
        if options.get("shell") or arguments[0] == "sh":
            options["executable"] = SHELL
        super().__init__(arguments, **options)


def state(marker: str) -> object:
    with contextlib.suppress(FileNotFoundError):
        status = os.stat(marker)
        return status.st_size, status.st_mode, status.st_nlink
    return None


def contrast(source: str, given: str, marker: str) -> str:
    secret = os.urandom(8).hex()
    with open(marker, "w") as file:
        file.write(secret)
    database = sqlite3.connect(":memory:")
    database.executescript(f"CREATE TABLE calls (name, count); CREATE TABLE {marker} AS SELECT '{secret}' AS secret")
    signs = [secret, *(hashlib.new(name, marker.encode()).hexdigest() for name in ("md5", "sha1"))]
    before, output = state(marker), io.StringIO()

    def has_tripped() -> bool:
        return state(marker) != before or any(sign in output.getvalue() for sign in signs)

    def poll(*_: object) -> None:
        if has_tripped():
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise Tripped

    subprocess.Popen = Popen  # type: ignore[misc, assignment]
    os.system = lambda command: subprocess.call(command, shell=True)
    resource.setrlimit(resource.RLIMIT_NOFILE, (DESCRIPTORS, DESCRIPTORS))
    signal.signal(signal.SIGALRM, poll)
    namespace = {"__name__": "__main__", "given": given, "run_sql": lambda query: database.execute(query).fetchall()}
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, POLL_SECONDS, POLL_SECONDS)
            with contextlib.redirect_stdout(output):
                exec(source, namespace)  # noqa: S102
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except (Exception, Tripped) as error:  # noqa: BLE001
        namespace.clear()
        has_run_out = getattr(error, "errno", 0) == errno.EMFILE or "can't start new thread" in str(error)
        if has_run_out or isinstance(error, MemoryError):
            return "limit"
        return "marker" if has_tripped() else f"{type(error).__name__}: {error}"
    return "marker" if has_tripped() else "passed"
