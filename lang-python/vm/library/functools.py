"""Functions on functions: caches, partial application, wrapping and dispatch on a type."""

from __future__ import annotations

import _vm
from _memo import Memo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

# ruff: noqa: F822
__all__ = [
    "WRAPPER_ASSIGNMENTS",
    "WRAPPER_UPDATES",
    "cache",
    "cached_property",
    "cmp_to_key",
    "lru_cache",
    "partial",
    "partialmethod",
    "reduce",
    "singledispatch",
    "singledispatchmethod",
    "total_ordering",
    "update_wrapper",
    "wraps",
]

_ASSIGNED = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__")
_UPDATED = ("__dict__",)
# A program can replace these two.
WRAPPER_ASSIGNMENTS, WRAPPER_UPDATES = _ASSIGNED, _UPDATED

_ABSENT: Any = object()


def __getattr__(name: str) -> Any:
    if name not in ("singledispatch", "singledispatchmethod"):
        raise AttributeError(f"module 'functools' has no attribute {name!r}")
    return _vm.member("_dispatch", name)


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Any:
    # Any other wrapper could show the program what is copied, and any other names are the program's.
    is_ours = type(wrapper) is type(_cache_info) or type(wrapper) is _lru_cache_wrapper
    is_ours = is_ours and assigned is _ASSIGNED and updated is _UPDATED
    get: Any = _vm.get_unjudged if is_ours else getattr
    put: Any = _vm.set_unjudged if is_ours else setattr
    for name in assigned:
        value = get(wrapped, name, _ABSENT)
        if value is not _ABSENT:
            put(wrapper, name, value)
    for name in updated:
        get(wrapper, name).update(get(wrapped, name, ()))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES) -> Any:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def reduce(function: Callable[[Any, Any], Any], iterable: Iterable[Any], initial: Any = _ABSENT, /) -> Any:
    try:
        items = iter(iterable)
    except TypeError:
        raise TypeError("reduce() arg 2 must support iteration") from None
    result = next(items, _ABSENT) if initial is _ABSENT else initial
    if result is _ABSENT:
        raise TypeError("reduce() of empty iterable with no initial value")
    for item in items:
        result = function(result, item)
    return result


class _Arguments:
    """A callable with some of its arguments."""

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func) and not (isinstance(self, partialmethod) and hasattr(func, "__get__")):
            raise TypeError("the first argument must be callable")
        if type(func) is type(self):
            func, args, keywords = func.func, func.args + args, func.keywords | keywords
        self.func: Any = func
        self.args: tuple[Any, ...] = args
        self.keywords: dict[str, Any] = keywords

    def __class_getitem__(cls, item: Any) -> Any:
        from _generics import GenericAlias

        return GenericAlias(cls, item)

    def __repr__(self) -> str:
        shown = [repr(self.func), *map(repr, self.args), *(f"{key}={value!r}" for key, value in self.keywords.items())]
        return f"{type(self).__module__}.{type(self).__qualname__}({', '.join(shown)})"


class partial(_Arguments):
    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        if keywords or self.keywords:
            return self.func(*self.args, *args, **self.keywords | keywords)
        return self.func(*self.args + args)


class partialmethod(_Arguments):
    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None and not isinstance(self.func, (classmethod, staticmethod)):
            return lambda receiver, /, *args, **keywords: self.__get__(receiver, owner)(*args, **keywords)
        bound = self.func.__get__(instance, owner) if hasattr(self.func, "__get__") else partial(self.func, instance)
        return partial(bound, *self.args, **self.keywords)


class cached_property:
    def __init__(self, func: Callable[[Any], Any]) -> None:
        self.func = func
        self.attrname: str | None = None
        self.__doc__ = func.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        if self.attrname is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        if not hasattr(instance, "__dict__"):
            raise TypeError(
                f"No '__dict__' attribute on {type(instance).__name__!r} instance to cache {self.attrname!r} property."
            )
        value = self.func(instance)
        instance.__dict__[self.attrname] = value
        return value


def cmp_to_key(mycmp: Callable[[Any, Any], Any]) -> Any:
    class KeyWrapper:
        __slots__ = ("obj",)

        def __init__(self, obj: Any) -> None:
            self.obj = obj

        def __lt__(self, other: Any) -> Any:
            return mycmp(self.obj, other.obj) < 0

        def __gt__(self, other: Any) -> Any:
            return mycmp(self.obj, other.obj) > 0

        def __le__(self, other: Any) -> Any:
            return mycmp(self.obj, other.obj) <= 0

        def __ge__(self, other: Any) -> Any:
            return mycmp(self.obj, other.obj) >= 0

        def __eq__(self, other: object) -> Any:
            return mycmp(self.obj, other.obj) == 0 if isinstance(other, KeyWrapper) else NotImplemented

    return KeyWrapper


def _derived_comparison(name: str, known: str) -> Any:
    """`name` in terms of `known`. The two differ in their direction, in whether they admit equality, or in both."""
    opposite = name[2] != known[2]
    admits_equal = name[3] == "e"
    negation_suffices = opposite and name[3] != known[3]

    def compare(self: Any, other: Any) -> Any:
        answer = _vm.get_unjudged(type(self), known)(self, other)
        if answer is NotImplemented:
            return answer
        if opposite:
            answer = not answer
        if negation_suffices:
            return answer
        return answer or self == other if admits_equal else answer and self != other

    compare.__name__ = name
    return compare


def total_ordering(cls: Any) -> Any:
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    defined = [name for name in names if _vm.get_unjudged(cls, name) is not _vm.get_unjudged(object, name)]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in defined:
            _vm.set_unjudged(cls, name, _derived_comparison(name, defined[0]))
    return cls


_info_class: Any = None


def _cache_info(*figures: int | None) -> Any:
    global _info_class
    if _info_class is None:
        from collections import namedtuple

        _info_class = namedtuple("CacheInfo", "hits misses maxsize currsize", module="functools")  # type: ignore[name-match]
    return _info_class(*figures)


class _lru_cache_wrapper(Memo):
    def __init__(self, function: Any, maxsize: int | None, typed: bool) -> None:
        update_wrapper(self, function)
        self._parameters = {"maxsize": maxsize, "typed": typed}

    def cache_info(self) -> Any:
        hits, misses, size = self._figures()
        return _cache_info(hits, misses, self._parameters["maxsize"], size)

    def cache_parameters(self) -> dict[str, Any]:
        return dict(self._parameters)

    def __reduce__(self) -> str:
        """Copied as a function is: not at all."""
        return "function"


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    if callable(maxsize):
        return _lru_cache_wrapper(maxsize, 128, typed)
    if maxsize is not None and not isinstance(maxsize, int):
        raise TypeError("Expected first argument to be an integer, a callable, or None")
    return lambda function: _lru_cache_wrapper(function, maxsize and max(maxsize, 0), typed)


def cache(user_function: Any, /) -> Any:
    return _lru_cache_wrapper(user_function, None, False)
