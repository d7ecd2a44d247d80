"""Names for built-in types, `SimpleNamespace`, and making a class by a call. Code objects and frames do not exist."""

# ruff: noqa: F822
from __future__ import annotations

import _vm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterator
    from typing import Any

__all__ = [
    "AsyncGeneratorType",
    "BuiltinFunctionType",
    "BuiltinMethodType",
    "CoroutineType",
    "EllipsisType",
    "FunctionType",
    "GeneratorType",
    "GenericAlias",
    "LambdaType",
    "MappingProxyType",
    "MethodType",
    "ModuleType",
    "NoneType",
    "NotImplementedType",
    "SimpleNamespace",
    "TracebackType",
    "UnionType",
    "new_class",
    "resolve_bases",
]

_being_shown: set[int] = set()


class SimpleNamespace:
    def __init__(self, /, **attributes: Any) -> None:
        self.__dict__.update(attributes)

    def __eq__(self, other: object) -> Any:
        return self.__dict__ == other.__dict__ if isinstance(other, SimpleNamespace) else NotImplemented

    def __repr__(self) -> str:
        title = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        if id(self) in _being_shown:
            return title + "(...)"
        _being_shown.add(id(self))
        try:
            return f"{title}({', '.join([f'{name}={value!r}' for name, value in self.__dict__.items()])})"
        finally:
            _being_shown.discard(id(self))


NoneType = type(None)
ModuleType = type(_vm)
EllipsisType = type(...)
NotImplementedType = type(NotImplemented)
FunctionType = LambdaType = type(lambda: None)
BuiltinFunctionType = BuiltinMethodType = type(len)
MethodType = type(SimpleNamespace().__repr__)
MappingProxyType = type(type.__dict__)
GeneratorType = type(item for item in "")


async def _coroutine() -> None:
    pass


async def _async_generator() -> AsyncIterator[None]:
    yield


def __getattr__(name: str) -> Any:
    if name in ("GenericAlias", "UnionType"):
        return _vm.member("_generics", name)
    if name == "AsyncGeneratorType":
        return type(_async_generator())
    if name == "CoroutineType":
        sample = _coroutine()
        sample.close()
        return type(sample)
    if name == "TracebackType":
        try:
            raise ValueError
        except ValueError as error:
            return type(error.__traceback__)
    raise AttributeError(f"module 'types' has no attribute {name!r}")


def resolve_bases(bases: tuple[Any, ...]) -> tuple[Any, ...]:
    resolved: list[Any] = []
    for base in bases:
        stands_in = not isinstance(base, type) and hasattr(base, "__mro_entries__")
        resolved += base.__mro_entries__(bases) if stands_in else (base,)
    return tuple(resolved)


def new_class(name: str, bases: tuple[Any, ...] = (), kwds: Any = None, exec_body: Any = None) -> Any:
    options = dict(kwds or ())
    resolved = resolve_bases(bases)
    metaclass = options.pop("metaclass", type)
    for base in resolved:
        if isinstance(metaclass, type) and issubclass(type(base), metaclass):
            metaclass = type(base)
    body = metaclass.__prepare__(name, resolved, **options) if hasattr(metaclass, "__prepare__") else {}
    if exec_body is not None:
        exec_body(body)
    if resolved != tuple(bases):
        body["__orig_bases__"] = bases
    return metaclass(name, resolved, body, **options)
