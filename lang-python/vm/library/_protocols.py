"""`typing.Protocol`, which matches classes by their members, and the ready-made protocols."""

from __future__ import annotations

import typing
from abc import ABCMeta, abstractmethod

from _generics import Generic, TypeVar
from _vm import get_unjudged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"
__all__ = ["member"]

# What a class has without its author having declared it.
_BOOKKEEPING = (
    "__abstractmethods__ __annotations__ __class_getitem__ __dict__ __doc__ __init__ __match_kind__ __module__ "
    "__new__ __orig_bases__ __parameters__ __qualname__ __slots__ __subclasshook__ __type_params__ __weakref__ "
    "__abc_methods__ _is_protocol _is_runtime_protocol"
)


def _declared(protocol: type) -> set[str]:
    names: set[str] = set()
    for cls in protocol.__mro__:
        if cls not in (Protocol, Generic, object):
            names.update(cls.__dict__, cls.__dict__.get("__annotations__", ()))  # noqa: RUF063
    return names.difference(_BOOKKEEPING.split())


def _class_provides(cls: type, name: str) -> bool:
    for base in cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name] is not None or not name.startswith("__")
    return False


def _refuse_instance(self: Any, *args: Any, **kwargs: Any) -> None:
    """The `__init__` of a protocol, which a class that implements it passes through."""
    if type(self)._is_protocol:
        raise TypeError("Protocols cannot be instantiated")
    for cls in type(self).__mro__:
        initialise: Any = get_unjudged(cls, "__init__") if "__init__" in cls.__dict__ else _refuse_instance
        if initialise is not _refuse_instance and cls is not type(self):
            return initialise(self, *args, **kwargs)


class _ProtocolMeta(ABCMeta):
    _is_protocol: bool
    _is_runtime_protocol: bool

    def _members_to_check(cls) -> set[str]:
        if not cls._is_runtime_protocol:
            raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")
        return _declared(cls)

    def __instancecheck__(cls, instance: Any) -> bool:
        if ABCMeta.__subclasscheck__(cls, type(instance)):
            return True
        own = getattr(instance, "__dict__", ())
        return cls._is_protocol and all(
            name in own or _class_provides(type(instance), name) for name in cls._members_to_check()
        )

    def __subclasscheck__(cls, other: type) -> bool:
        if cls._is_protocol and cls is not other:
            names = cls._members_to_check()
            if not all(callable(getattr(cls, name, None)) for name in names):
                raise TypeError("Protocols with non-method members don't support issubclass()")
            if isinstance(other, type) and all(_class_provides(other, name) for name in names):
                return True
        return super().__subclasscheck__(other)


class Protocol(Generic, metaclass=_ProtocolMeta):
    __slots__ = ()
    _is_protocol = False
    _is_runtime_protocol = False
    _is_protocol_root: type

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._is_protocol = Protocol in cls.__bases__
        if cls._is_protocol and cls.__init__ is object.__init__:
            cls.__init__ = _refuse_instance  # type: ignore[method-assign]


Protocol._is_protocol_root = Protocol


def runtime_checkable(cls: Any) -> Any:
    if not getattr(cls, "_is_protocol", False):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    return cls


def _derive(name: str, base: Any, body: dict[str, Any]) -> Any:
    origin = getattr(base, "__origin__", base)
    return type(origin)(name, (origin,), body | {"__module__": "typing", "__slots__": (), "__orig_bases__": (base,)})


def member(name: str) -> Any:
    """Makes the member of `typing` with this name."""
    module: Any = typing
    if name == "IO":
        return _derive(name, Generic[module.AnyStr], {})
    if name.endswith("IO"):
        return _derive(name, module.IO[str if name == "TextIO" else bytes], {})
    if name.startswith("Supports"):
        method = f"__{name.removeprefix('Supports').lower()}__"
        base = module.Protocol[TypeVar("T", covariant=True)] if method in ("__abs__", "__round__") else Protocol
        return runtime_checkable(_derive(name, base, {method: abstractmethod(lambda self: None)}))
    return Protocol if name == "Protocol" else runtime_checkable
