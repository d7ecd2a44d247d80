"""Tuples with named fields for the library's own results, without the cost of importing `collections`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__: list[str] = []


def _field(index: int) -> property:
    return property(lambda record: record[index])


def fields(count: int) -> list[Any]:
    """The properties for a record's fields. Its class assigns them, since `setattr` would be subject to the policy."""
    return [_field(index) for index in range(count)]


class Record(tuple):
    """A subclass names its `_fields`, and the `_label` that its repr starts with."""

    __slots__ = ()
    _fields: tuple[str, ...]
    _label: str

    def __new__(cls, *values: Any, **named: Any) -> Self:
        if named:
            values += tuple([named.pop(name) for name in cls._fields[len(values) :] if name in named])
        if named or len(values) != len(cls._fields):
            raise TypeError(f"{cls.__name__}() takes the arguments {', '.join(cls._fields)}")
        return tuple.__new__(cls, values)

    def __repr__(self) -> str:
        return f"{self._label}({', '.join([f'{name}={value!r}' for name, value in zip(self._fields, self)])})"

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self))

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**(self._asdict() | changes))
