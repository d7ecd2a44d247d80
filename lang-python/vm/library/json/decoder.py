"""The class form of `json.loads`, and its error."""

from __future__ import annotations

from _json import read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["JSONDecodeError", "JSONDecoder"]


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        line_start = doc.rfind("\n", 0, pos) + 1
        self.lineno, self.colno = 1 + doc.count("\n", 0, line_start), 1 + pos - line_start
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.msg, self.doc, self.pos)


class JSONDecoder:
    def __init__(
        self,
        *,
        object_hook: Any = None,
        parse_float: Any = None,
        parse_int: Any = None,
        parse_constant: Any = None,
        strict: bool = True,
        object_pairs_hook: Any = None,
    ) -> None:
        self.object_hook, self.object_pairs_hook, self.strict = object_hook, object_pairs_hook, strict
        self.parse_float, self.parse_int = parse_float or float, parse_int or int
        self.parse_constant = parse_constant or float
        self._hooks = object_hook, object_pairs_hook, self.parse_float, self.parse_int, self.parse_constant

    def decode(self, s: str) -> Any:
        return read(s, 0, True, self.strict, self._hooks)[0]

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        return read(s, idx, False, self.strict, self._hooks)
