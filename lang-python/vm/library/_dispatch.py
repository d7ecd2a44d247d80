"""`functools.singledispatch`: a function with one implementation for each class of its first argument."""

from __future__ import annotations

import typing
from abc import get_cache_token
from functools import update_wrapper
from types import MappingProxyType

from _generics import UnionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "functools"
__all__ = ["singledispatch", "singledispatchmethod"]


def _classes_in(hint: Any) -> tuple[type, ...] | None:
    members = hint.__args__ if typing.get_origin(hint) in (typing.Union, UnionType) else (hint,)
    return members if all(isinstance(member, type) for member in members) else None


def _annotated_classes(function: Any) -> tuple[type, ...]:
    function = getattr(function, "__func__", function)
    if not getattr(function, "__annotations__", None):
        raise TypeError(
            f"Invalid first argument to `register()`: {function!r}. "
            "Use either `@register(some_class)` or plain `@register` on an annotated function."
        )
    name, hint = next(iter(typing.get_type_hints(function).items()))
    classes = _classes_in(hint)
    if classes is None:
        raise TypeError(f"Invalid annotation for {name!r}. {hint!r} is not a class.")
    return classes


def _nearest(cls: type, registered: list[type]) -> type:
    """The most specific class that `cls` belongs to; among unrelated ones, the first in its method order."""
    fitting = [base for base in registered if issubclass(cls, base)]
    best = [
        base
        for base in fitting
        if not any(other not in (base, object) and issubclass(other, base) for other in fitting)
    ]
    for base in cls.__mro__[:-1]:
        if base in best:
            return base
    best = [base for base in best if base is not object] or [object]
    if len(best) > 1:
        raise RuntimeError(f"Ambiguous dispatch: {best[0]} or {best[1]}")
    return best[0]


def singledispatch(func: Any) -> Any:
    registry: dict[type, Any] = {object: func}
    chosen: dict[tuple[type, object], Any] = {}

    def dispatch(cls: type) -> Any:
        key = cls, get_cache_token()
        if key not in chosen:
            chosen[key] = registry[cls if cls in registry else _nearest(cls, list(registry))]
        return chosen[key]

    def register(cls: Any, func: Any = None) -> Any:
        classes = _classes_in(cls)
        if classes is None:
            if func is not None:
                raise TypeError(f"Invalid first argument to `register()`. {cls!r} is not a class or union type.")
            classes, func = _annotated_classes(cls), cls
        elif func is None:
            return lambda decorated: register(cls, decorated)
        registry.update(dict.fromkeys(classes, func))
        chosen.clear()
        return func

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        if not args:
            raise TypeError(f"{getattr(func, '__name__', 'function')} requires at least 1 positional argument")
        return dispatch(type(args[0]))(*args, **kwargs)

    generic: Any = update_wrapper(wrapper, func)
    generic.dispatch, generic.register, generic.registry = dispatch, register, MappingProxyType(registry)
    return generic


class singledispatchmethod:
    def __init__(self, func: Any) -> None:
        self.func = func
        self.dispatcher = singledispatch(func)

    def register(self, cls: Any, method: Any = None) -> Any:
        return self.dispatcher.register(cls, method)

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        def method(*args: Any, **kwargs: Any) -> Any:
            return self.dispatcher.dispatch(type(args[0])).__get__(instance, owner)(*args, **kwargs)

        bound: Any = update_wrapper(method, self.func)
        bound.register = self.register
        return bound
