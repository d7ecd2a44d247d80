"""`typing.NamedTuple` and `typing.TypedDict`: classes whose annotations list their fields."""

from __future__ import annotations

import typing

from _generics import Generic, as_type
from _vm import caller_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"
__all__ = ["NamedTuple", "TypedDict", "is_typeddict"]

_RESERVED = ("__new__", "__init__", "__slots__", "_fields", "_field_defaults", "_make", "_replace", "_asdict")


def _typed_tuple(name: str, bases: tuple[type, ...], body: dict[str, Any]) -> type:
    from _namedtuple import members

    hints = body["__annotations__"] = {field: as_type(hint) for field, hint in body.get("__annotations__", {}).items()}
    defaults: dict[str, Any] = {}
    for field in hints:
        if field in body:
            defaults[field] = body.pop(field)
        elif defaults:
            plural = "s" * (len(defaults) > 1)
            raise TypeError(
                f"Non-default namedtuple field {field} cannot follow default field{plural} {', '.join(defaults)}"
            )
    for reserved in _RESERVED:
        if reserved in body:
            raise AttributeError("Cannot overwrite NamedTuple attribute " + reserved)
    if Generic in bases:
        body["__class_getitem__"] = Generic.__dict__["__class_getitem__"]
    return type(name, bases, members(name, list(hints), tuple(defaults.values())) | body)


class _NamedTupleType(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        if not bases:
            return super().__new__(cls, name, bases, body)
        if any(base is not NamedTuple and base is not Generic for base in bases):
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        return _typed_tuple(name, tuple(tuple if base is NamedTuple else base for base in bases), body)

    def __call__(cls, typename: str, fields: Any = (), /, **named: Any) -> Any:
        body = {"__annotations__": dict(fields, **named), "__module__": caller_module()}
        return _typed_tuple(typename, (tuple,), body)


class NamedTuple(metaclass=_NamedTupleType):
    pass


def _is_required(hint: Any, total: bool) -> bool:
    origin = typing.get_origin(hint)
    if origin is typing.Annotated:
        return _is_required(hint.__origin__, total)
    return origin is typing.Required or total and origin is not typing.NotRequired


class _TypedDictMeta(type):
    __required_keys__: frozenset[str]

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any], total: bool = True) -> Any:
        hints: dict[str, Any] = {}
        required: set[str] = set()
        for base in bases:
            if isinstance(base, _TypedDictMeta):
                hints |= base.__annotations__
                required |= base.__required_keys__
            elif base is not Generic:
                raise TypeError("cannot inherit from both a TypedDict type and a non-TypedDict base class")
        for key, hint in body.get("__annotations__", {}).items():
            hints[key] = as_type(hint)
            (required.add if _is_required(hint, total) else required.discard)(key)
        body |= {
            "__annotations__": hints,
            "__total__": total,
            "__required_keys__": frozenset(required),
            "__optional_keys__": frozenset(hints.keys() - required),
        }
        is_generic = any(Generic in base.__mro__ for base in bases)
        return super().__new__(cls, name, (Generic, dict) if is_generic else (dict,), body)

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        return _define_typed_dict(caller_module(), *args, **kwargs) if cls is TypedDict else dict(*args, **kwargs)

    def __subclasscheck__(cls, other: Any) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


class TypedDict(metaclass=_TypedDictMeta):
    pass


def _define_typed_dict(module: str, name: str, fields: Any = (), /, *, total: bool = True, **named: Any) -> type:
    return _TypedDictMeta(name, (), {"__annotations__": dict(fields, **named), "__module__": module}, total=total)


def is_typeddict(tp: Any) -> bool:
    return isinstance(tp, _TypedDictMeta) and tp is not TypedDict
