"""Shallow and deep copies. A class steers them with `__copy__`, `__deepcopy__`, `__reduce__` or `__getstate__`."""

from __future__ import annotations

from _collections import deque

from _vm import get_unjudged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__all__ = ["Error", "copy", "deepcopy"]

_ABSENT = object()
_UNCHANGING = {
    *(type(None), bool, int, float, complex, str, bytes, range, type, property),
    *(type(...), type(NotImplemented), type(len), type(lambda: None)),
}
_VALUE_TYPES: tuple[Any, ...] = (int, float, complex, bytes, tuple)


class Error(Exception):
    pass


def copy(x: Any) -> Any:
    cls = type(x)
    if cls in _UNCHANGING or cls in (tuple, frozenset, slice) or isinstance(x, type):
        return x
    if cls in (list, dict, set, bytearray):
        return x.copy()
    if hasattr(cls, "__copy__"):
        return cls.__copy__(x)
    return _rebuild(x, lambda part: part, {})


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    cls = type(x)
    if cls in _UNCHANGING:
        return x
    if memo is None:
        memo = {}
    twin: Any = memo.get(id(x), _ABSENT)
    if twin is not _ABSENT:
        return twin
    if cls is list:
        twin = memo[id(x)] = []
        for item in x:
            twin.append(item if type(item) in _UNCHANGING else deepcopy(item, memo))
    elif cls is dict:
        twin = memo[id(x)] = {}
        for key, item in x.items():
            twin[deepcopy(key, memo)] = item if type(item) in _UNCHANGING else deepcopy(item, memo)
    elif cls is tuple:
        items = [deepcopy(item, memo) for item in x]
        twin = memo.setdefault(id(x), x if all(new is old for new, old in zip(items, x)) else tuple(items))
    elif isinstance(x, type):
        return x
    elif hasattr(cls, "__deepcopy__"):
        twin = memo[id(x)] = x.__deepcopy__(memo)
    else:
        twin = _rebuild(x, lambda part: deepcopy(part, memo), memo)
    # Kept alive, so that its `id` is not given to another object.
    memo.setdefault(id(memo), []).append(x)
    return twin


def _own_method(x: Any, name: str) -> Any:
    """The bound method, unless it is only what every object has."""
    return get_unjudged(x, name) if any(name in cls.__dict__ for cls in type(x).__mro__[:-1]) else None


def _slot_names(cls: type) -> Iterator[str]:
    for base in cls.__mro__:
        names = base.__dict__.get("__slots__", ())
        for name in (names,) if isinstance(names, str) else names:
            if not name.startswith("__"):
                yield name
            elif not name.endswith("__"):
                yield f"_{base.__name__.lstrip('_')}{name}"


def default_state(x: Any) -> Any:
    """What `object.__getstate__` gives."""
    slots = {name: getattr(x, name) for name in _slot_names(type(x)) if hasattr(x, name)}
    attributes = getattr(x, "__dict__", None) or None
    return (attributes, slots) if slots else attributes


def _recipe(x: Any) -> Any:
    """How to make `x` again, in the form of `__reduce__`: a maker, its arguments, state, items and pairs."""
    cls: Any = type(x)
    if reduce := _own_method(x, "__reduce_ex__"):
        return reduce(4)
    if reduce := _own_method(x, "__reduce__"):
        return reduce()
    if cls is slice:
        return slice, (x.start, x.stop, x.step)
    if cls.__name__ == "method":
        return x.__func__.__get__, (x.__self__,)
    if isinstance(x, BaseException):
        return cls, x.args, x.__getstate__()
    if isinstance(x, (set, frozenset, bytearray)):
        return cls, (list(x),), x.__getstate__()
    if isinstance(x, deque):
        return cls, () if x.maxlen is None else ((), x.maxlen), x.__getstate__(), x
    if hasattr(cls, "__getnewargs__"):
        args = x.__getnewargs__()
    else:
        args = [base(x) for base in _VALUE_TYPES if isinstance(x, base)]
        args = [str.__str__(x)] if isinstance(x, str) else args
    if cls.__module__ == "builtins" and cls is not object:
        raise TypeError(f"cannot pickle {cls.__name__!r} object")
    return (
        cls.__new__,
        (cls, *args),
        x.__getstate__(),
        x if isinstance(x, list) else None,
        x.items() if isinstance(x, dict) else None,
    )


def _rebuild(x: Any, copied: Callable[[Any], Any], memo: dict[int, Any]) -> Any:
    recipe = _recipe(x)
    if isinstance(recipe, str):
        return x
    padded: list[Any] = [*recipe, None, None, None]
    make, args, state, items, pairs = padded[:5]
    twin = memo[id(x)] = make(*[copied(arg) for arg in args])
    if state is not None:
        _restore(twin, copied(state))
    for item in () if items is None else items:
        twin.append(copied(item))
    for key, item in () if pairs is None else pairs:
        twin[copied(key)] = copied(item)
    return twin


def _restore(twin: Any, state: Any) -> None:
    if hasattr(type(twin), "__setstate__"):
        twin.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    if attributes:
        twin.__dict__.update(attributes)
    for name, value in slots.items():
        object.__setattr__(twin, name, value)
