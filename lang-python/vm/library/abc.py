"""Abstract base classes. The VM itself refuses to instantiate a class whose `__abstractmethods__` is not empty."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "ABC",
    "ABCMeta",
    "abstractclassmethod",
    "abstractmethod",
    "abstractproperty",
    "abstractstaticmethod",
    "get_cache_token",
    "update_abstractmethods",
]

# Every (abstract class, virtual subclass), and the answers worked out since the last one was added.
_registered: list[tuple[type, type]] = []
_answers: dict[tuple[type, type], bool] = {}


def abstractmethod(funcobj: Any) -> Any:
    funcobj.__isabstractmethod__ = True
    return funcobj


def abstractclassmethod(function: Any) -> Any:
    return classmethod(abstractmethod(function))


def abstractstaticmethod(function: Any) -> Any:
    return staticmethod(abstractmethod(function))


def abstractproperty(fget: Any, *accessors: Any) -> property:
    return property(abstractmethod(fget), *accessors)


def get_cache_token() -> int:
    return len(_registered)


def _is_abstract(member: Any) -> bool:
    if isinstance(member, property):
        return any(map(_is_abstract, (member.fget, member.fset, member.fdel)))
    if isinstance(member, (classmethod, staticmethod)):
        member = member.__func__
    return getattr(member, "__isabstractmethod__", False)


def _inherited(cls: type, name: str) -> Any:
    """Not by `getattr`, which would hold the names of the library's own abstract methods against the policy."""
    for base in cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name]
    return None


def update_abstractmethods(cls: Any) -> Any:
    if isinstance(cls, ABCMeta):
        own = cls.__dict__
        names = [name for name, member in own.items() if _is_abstract(member)]
        for base in cls.__bases__:
            for name in base.__dict__.get("__abstractmethods__", ()):
                if name not in own and _is_abstract(_inherited(cls, name)):
                    names.append(name)
        cls.__abstractmethods__ = frozenset(names)
    return cls


class ABCMeta(type):
    __abstractmethods__: frozenset[str]

    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **options: Any) -> Any:
        return update_abstractmethods(super().__new__(mcls, name, bases, namespace, **options))

    def register(cls, subclass: Any) -> Any:
        if not isinstance(subclass, type):
            raise TypeError("Can only register classes")
        if cls is not subclass and subclass in cls.__mro__:
            raise RuntimeError("Refusing to create an inheritance cycle")
        _registered.append((cls, subclass))
        _answers.clear()
        if hasattr(cls, "__match_kind__"):
            try:
                subclass.__match_kind__ = cls.__match_kind__  # type: ignore[attr-defined]
            except TypeError:
                pass  # `match` already knows the built-in types.
        return subclass

    def __instancecheck__(cls, instance: Any) -> bool:
        answer = _answers.get((cls, type(instance)))
        return type(cls).__subclasscheck__(cls, type(instance)) if answer is None else answer

    def __subclasscheck__(cls, subclass: type) -> bool:
        if not isinstance(subclass, type):
            raise TypeError("issubclass() arg 1 must be a class")
        answer = _answers.get((cls, subclass))
        if answer is None:
            answer = _answers[cls, subclass] = _decide(cls, subclass)
        return answer


def _decide(cls: type, subclass: type) -> bool:
    hook = getattr(cls, "__subclasshook__", None)
    verdict = NotImplemented if hook is None else hook(subclass)
    if verdict is not NotImplemented:
        return bool(verdict)
    return cls in subclass.__mro__ or any(
        cls in abstract.__mro__ and virtual is not cls and issubclass(subclass, virtual)
        for abstract, virtual in _registered
    )


class ABC(metaclass=ABCMeta):
    __slots__ = ()
