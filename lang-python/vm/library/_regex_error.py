"""The exception of the native module `re`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "re"


class error(Exception):
    def __init__(self, msg: str, pattern: Any = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        where = ""
        if pattern is not None and pos is not None:
            lines = pattern[:pos].split("\n" if isinstance(pattern, str) else b"\n")
            self.lineno, self.colno = len(lines), len(lines[-1]) + 1
            where = f" at position {pos}"
            if ("\n" if isinstance(pattern, str) else b"\n") in pattern:
                where += f" (line {self.lineno}, column {self.colno})"
        super().__init__(f"{msg}{where}" if where else msg)
