"""Values on their way to the host: as JSON, by the table in docs/tools.md, or as a short picture."""

import math
from collections import deque
from collections.abc import ItemsView, KeysView, Mapping, ValuesView
from itertools import islice
from typing import Any

from . import channel

MAX_DEPTH = 100
PICTURE_DEPTH = 6
BRACKETS: dict[type, tuple[str, str]] = {list: ("[", "]"), tuple: ("(", ")"), set: ("{", "}"), dict: ("{", "}")}


class Uncrossable(Exception):
    """Its text says what is wrong with an argument."""


class Oversized(Uncrossable):
    def __str__(self) -> str:
        return "contains itself, or is nested too deeply"


class Encoder:
    def __init__(self, room: int) -> None:
        self.room = room

    def plain(self, value: Any, depth: int = MAX_DEPTH) -> Any:
        self.room -= 2 + (str.__len__(value) if isinstance(value, str) else 0)
        if self.room < 0:
            raise Oversized
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            if str.isascii(value) or str.encode(value, errors="ignore").decode() == str.__str__(value):
                return str.__str__(value)
        elif isinstance(value, int):
            if -(1 << 63) <= int.__index__(value) < 1 << 64:
                return int.__index__(value)
        elif isinstance(value, float):
            if math.isfinite(value):
                return float.__float__(value)
        elif isinstance(value, (dict, Mapping)):
            return self.mapping(value, self.within(depth))
        elif isinstance(value, (list, tuple, set, frozenset, range, deque, KeysView, ValuesView, ItemsView)):
            inner = self.within(depth)
            return [self.plain(item, inner) for item in value]
        elif (simpler := simplified(value)) is not value:
            return self.plain(simpler, depth)
        raise Uncrossable(f"holds {picture(value, 80)}, which has no JSON form")

    def within(self, depth: int) -> int:
        if depth == 0:
            raise Oversized
        return depth - 1

    def mapping(self, value: Any, depth: int) -> dict[str, Any]:
        result = {}
        for key, item in value.items():
            plain = self.plain(key)
            name = plain if isinstance(plain, str) else channel.encode(plain)
            # `1` and `"1"` would become one key.
            if name in result:
                raise Uncrossable(f"has two keys that are both {picture(key, 80)} in JSON")
            if isinstance(plain, (list, dict)):
                raise Uncrossable(f"holds the key {picture(key, 80)}, which has no JSON form")
            result[name] = self.plain(item, depth)
        return result


def simplified(value: Any) -> Any:
    """What a library's object stands for. Types are known by name, so that nothing has to be imported."""
    kinds = {f"{base.__module__}.{base.__name__}" for base in type(value).__mro__}
    if "enum.Enum" in kinds:
        return value.value
    if "datetime.date" in kinds or "datetime.time" in kinds:
        return value.isoformat()
    if kinds & {"decimal.Decimal", "uuid.UUID", "numpy.datetime64"}:
        return str(value)
    if kinds & {"numpy.ndarray", "numpy.integer", "numpy.bool", "numpy.bool_", "numpy.float32", "numpy.float16"}:
        return value if value.dtype.kind in "mM" else value.tolist()
    if hasattr(type(value), "__dataclass_fields__"):
        from dataclasses import fields

        return {field.name: getattr(value, field.name) for field in fields(value)}
    return value


def picture(value: Any, room: int, depth: int = PICTURE_DEPTH) -> str:
    """Like `repr` for plain data, cut short after about `room` characters. It runs none of the program's code."""
    kind = type(value)
    if kind is str or kind is bytes:
        return repr(value[:room]) + "..." * (len(value) > room)
    if value is None or kind is bool or kind is float or (kind is int and value.bit_length() <= 2048):
        return repr(value)
    if not any(kind is container for container in BRACKETS):
        return f"<{type.__dict__['__name__'].__get__(kind)} object>"
    if depth == 0 or not value:
        return "..." if value else repr(value)
    parts = []
    for item in list(islice(value.items() if kind is dict else value, room + 1)):
        pieces = item if kind is dict else [item]
        parts.append(": ".join(picture(piece, room, depth - 1) for piece in pieces) if room > 0 else "...")
        if room <= 0:
            break
        room -= len(parts[-1]) + 2
    opening, closing = BRACKETS[kind]
    return opening + ", ".join(parts) + "," * (kind is tuple and len(value) == 1) + closing
