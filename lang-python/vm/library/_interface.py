"""The base of the abstract classes that go by a class's methods, in `collections.abc` and `contextlib`."""

from __future__ import annotations

from abc import ABCMeta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Interface"]


def _defines(cls: type, name: str) -> bool:
    for base in cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name] is not None
    return False


class Interface(metaclass=ABCMeta):
    """A class that lists `__abc_methods__` counts every class with those methods as its subclass."""

    __slots__ = ()

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        names = cls.__dict__.get("__abc_methods__")
        return True if names and all(_defines(other, name) for name in names) else NotImplemented

    def __class_getitem__(cls, item: Any) -> Any:
        inherited = getattr(super(), "__class_getitem__", None)
        if inherited is not None and cls.__dict__.get("__parameters__"):
            return inherited(item)
        from _generics import GenericAlias

        return GenericAlias(cls, item)
