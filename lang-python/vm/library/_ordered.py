"""`collections.OrderedDict`. A dict is ordered already; this adds reordering, and equality that minds the order."""

from __future__ import annotations

from _collections import Reorderable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "collections"
__all__ = ["OrderedDict", "store_all"]

_being_shown: set[int] = set()


def store_all(target: Any, source: Any, named: dict[str, Any]) -> None:
    """`update`, by way of the target's own `__setitem__`."""
    for key, value in [(key, source[key]) for key in source.keys()] if hasattr(source, "keys") else source:  # noqa: SIM118
        target[key] = value
    for key, value in named.items():
        target[key] = value


class OrderedDict(Reorderable):
    __type_name__ = "collections.OrderedDict"

    def __init__(self, other: Any = (), /, **named: Any) -> None:
        OrderedDict.update(self, other, **named)

    def update(self, other: Any = (), /, **named: Any) -> None:  # type: ignore[override]
        if type(self) is OrderedDict:
            dict.update(self, other, **named)
        else:
            store_all(self, other, named)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def copy(self) -> Any:
        return type(self)(self)

    def __repr__(self) -> str:
        if id(self) in _being_shown:
            return "..."
        _being_shown.add(id(self))
        try:
            return f"{type(self).__name__}({dict(self.items()) or ''})"
        finally:
            _being_shown.discard(id(self))

    def __eq__(self, other: object) -> Any:
        same = dict.__eq__(self, other)
        return list(self) == list(other) if same is True and isinstance(other, OrderedDict) else same

    def __ne__(self, other: object) -> Any:
        return not self == other if isinstance(other, dict) else NotImplemented

    def __or__(self, other: Any) -> Any:
        return type(self)(self).__ior__(other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(other).__ior__(self) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:  # type: ignore[override]
        self.update(other)
        return self
