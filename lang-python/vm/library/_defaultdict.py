"""`collections.defaultdict`. Looking up a key, missing or not, is native."""

from __future__ import annotations

from _collections import Defaulting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "collections"
__all__ = ["defaultdict"]


class defaultdict(Defaulting):
    __type_name__ = "collections.defaultdict"
    __slots__ = ("default_factory",)

    def __init__(self, default_factory: Any = None, /, *args: Any, **named: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = default_factory
        if args or named:
            dict.__init__(self, *args, **named)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.default_factory,), None, None, iter(self.items())

    def copy(self) -> Any:
        return type(self)(self.default_factory, self)

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(self.default_factory, other).__ior__(self) if isinstance(other, dict) else NotImplemented
