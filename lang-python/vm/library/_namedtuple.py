"""Tuples with named fields, for `collections.namedtuple` and `typing.NamedTuple`."""

from __future__ import annotations

from _collections import tuple_field

from _codegen import function, identifier, is_keyword
from _vm import caller_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "collections"
__all__ = ["members", "namedtuple"]


def _name_fault(name: str) -> str | None:
    if not name.isidentifier():
        return "Type names and field names must be valid identifiers"
    return "Type names and field names cannot be a keyword" if is_keyword(name) else None


def _field_fault(name: str, earlier: dict[str, None]) -> str | None:
    if name.startswith("_") and name.isidentifier():
        return "Field names cannot start with an underscore"
    return "Encountered duplicate field name" if name in earlier else _name_fault(name)


def _make(cls: Any, iterable: Iterable[Any]) -> Any:
    made = tuple.__new__(cls, iterable)
    if len(made) != len(cls._fields):
        raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(made)}")
    return made


def _replace(self: Any, /, **changes: Any) -> Any:
    values = [changes.pop(field, value) for field, value in zip(self._fields, self)]
    if changes:
        raise ValueError(f"Got unexpected field names: {list(changes)!r}")
    return self._make(values)


def _asdict(self: Any) -> dict[str, Any]:
    return dict(zip(self._fields, self))


def _repr(self: Any) -> str:
    return f"{type(self).__name__}({', '.join([f'{field}={value!r}' for field, value in zip(self._fields, self)])})"


def members(typename: str, names: list[str], defaults: tuple[Any, ...], rename: bool = False) -> dict[str, Any]:
    """The body of a named tuple's class."""
    if fault := _name_fault(typename):
        raise ValueError(f"{fault}: {typename!r}")
    accepted: dict[str, None] = {}
    for position, name in enumerate(names):
        fault = _field_fault(name, accepted)
        if fault and not rename:
            raise ValueError(f"{fault}: {name!r}")
        accepted[f"_{position}" if fault else identifier(name)] = None
    fields = tuple(accepted)
    if len(defaults) > len(fields):
        raise TypeError("Got more default values than field names")
    packed = "".join([field + ", " for field in fields])
    required = len(fields) - len(defaults)
    parameters = ["_cls", *fields[:required], *(field + "=None" for field in fields[required:])]
    new = function("__new__", parameters, [f"return _new(_cls, ({packed}))"], {"_new": tuple.__new__})
    new.__qualname__ = typename + ".__new__"
    new.__defaults__ = defaults or None
    return {
        "__doc__": f"{typename}({', '.join(fields)}{',' * (len(fields) == 1)})",
        "__slots__": (),
        "__new__": new,
        "__repr__": _repr,
        "__getnewargs__": lambda self: tuple(self),
        "__match_args__": fields,
        "_fields": fields,
        "_field_defaults": dict(zip(fields[required:], defaults)),
        "_make": classmethod(_make),
        "_replace": _replace,
        "_asdict": _asdict,
    } | {field: tuple_field(index) for index, field in enumerate(fields)}


def namedtuple(
    typename: str, field_names: Any, *, rename: bool = False, defaults: Any = None, module: str | None = None
) -> type:
    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    body = members(str(typename), list(map(str, field_names)), () if defaults is None else tuple(defaults), rename)
    return type(str(typename), (tuple,), body | {"__module__": module or caller_module()})
