"""The class form of `json.dumps`. It turns what the native writer cannot take into plain data first."""

from __future__ import annotations

from _json import write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["JSONEncoder"]

_SCALARS = (str, int, float, type(None))


class JSONEncoder:
    item_separator = ", "
    key_separator = ": "

    def __init__(
        self,
        *,
        skipkeys: bool = False,
        ensure_ascii: bool = True,
        check_circular: bool = True,
        allow_nan: bool = True,
        sort_keys: bool = False,
        indent: int | str | None = None,
        separators: tuple[str, str] | None = None,
        default: Any = None,
    ) -> None:
        self.skipkeys, self.sort_keys, self.check_circular = skipkeys, sort_keys, check_circular
        self.ensure_ascii, self.allow_nan, self.indent = ensure_ascii, allow_nan, indent
        if separators is not None:
            self.item_separator, self.key_separator = separators
        elif indent is not None:
            self.item_separator = ","
        if default is not None:
            self.default = default  # type: ignore[method-assign]

    def default(self, o: Any) -> Any:
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        return "".join(self.iterencode(o, True))

    def iterencode(self, o: Any, _one_shot: bool = False) -> Iterator[str]:
        indent = self.indent if self.indent is None or isinstance(self.indent, str) else " " * self.indent
        style = indent, self.item_separator, self.key_separator, self.ensure_ascii, self.allow_nan
        return iter([write(o, *style, self.sort_keys) or write(_plain(self, o, set()), *style, False) or ""])


def _plain(encoder: JSONEncoder, value: Any, enclosing: set[int]) -> Any:
    """`value` as scalars, lists and dicts, with the keys in their final order."""
    if isinstance(value, _SCALARS):
        return value
    if id(value) in enclosing:
        raise ValueError("Circular reference detected")
    enclosing.add(id(value))
    plain: Any
    if isinstance(value, (list, tuple)):
        plain = [_plain(encoder, item, enclosing) for item in value]
    elif isinstance(value, dict):
        plain = {}
        for key, item in sorted(value.items()) if encoder.sort_keys else value.items():
            if isinstance(key, _SCALARS):
                plain[key] = _plain(encoder, item, enclosing)
            elif not encoder.skipkeys:
                kind = type(key).__dict__.get("__type_name__", type(key).__name__)
                raise TypeError(f"keys must be str, int, float, bool or None, not {kind}")
    else:
        plain = _plain(encoder, encoder.default(value), enclosing)
    enclosing.remove(id(value))
    return plain
