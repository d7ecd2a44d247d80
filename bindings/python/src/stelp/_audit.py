"""The audit log: hands its records to a function of the host's, and does its checks and runs again."""

import inspect
import json
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._errors import RequestError
from ._glue import native
from ._types import Report
from ._values import write

AuditLog = str | os.PathLike[str] | Callable[[dict[str, Any]], object]


class LogWriter:
    """A function in the shape of the native library's `Writer`."""

    def __init__(self, log: Callable[[dict[str, Any]], object]) -> None:
        self._log = log

    def write(self, line: str) -> None:
        try:
            # `with_audit` cannot see that a lambda or an object is async.
            if inspect.iscoroutine(unwritten := self._log(json.loads(line))):
                unwritten.close()
                raise TypeError("an audit log cannot be an async function")
        except BaseException as error:  # noqa: BLE001 - uniffi would take any but an `Exception` for a success.
            raise native.StelpError.Host(repr(error)) from None


@dataclass(frozen=True, slots=True, kw_only=True)
class ReplayedRun:
    """One check or run of a log, done again."""

    run: str
    """Its id in the log."""
    report: Report | None
    """The report of the replay, if there could be one."""
    difference: str | None
    """The first way in which it departed from the log, or why it cannot be replayed. None if it was reproduced."""
    complete: bool
    """The log has its end. If not, the replay was cancelled where the log stops."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Replay:
    """A whole log, done again."""

    runs: list[ReplayedRun]
    damaged_lines: list[int]
    """The numbers of the lines that could not be read."""


def replay(log: str | os.PathLike[str], *, withheld: Iterable[Mapping[str, Any]] = ()) -> Replay:
    """Replays the file `log` on its recorded replies; no tool is called.

    The log of a policy with secrets has no programs, so give each in `withheld`: its `source`, `inputs` and `stdin`.
    """
    text = Path(log).read_bytes().decode(errors="replace")
    result = json.loads(native.replay(text, write(list(withheld), "the withheld requests")))
    if result["damaged_lines"] and not result["runs"]:
        raise RequestError(f"{os.fspath(log)!r} holds no run; a log is JSON Lines in UTF-8")
    runs = [
        ReplayedRun(
            run=each["run"],
            report=Report._read(each["report"]) if "report" in each else None,
            difference=each.get("error") or each.get("difference"),
            complete=each.get("complete", False),
        )
        for each in result["runs"]
    ]
    return Replay(runs=runs, damaged_lines=result["damaged_lines"])
