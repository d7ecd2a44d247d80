"""Attributes by a computed name. Each road to one asks the host's judge first."""

import _string
import builtins
import collections
import functools
import operator
from collections.abc import Callable
from types import BuiltinMethodType, MappingProxyType, MethodWrapperType, WrapperDescriptorType
from typing import Any

from . import control

MISSING: Any = object()

passed = control.passed["attributes"]


def judged(name: Any) -> Any:
    """The name as a plain string, so that it cannot pass for another. What is no string fails where it is used."""
    if isinstance(name, str):
        name = str.__str__(name)
        if name not in passed:
            control.require("attributes", name)
    return name


def reviewed(name: Any, value: Any) -> Any:
    return REVIEWS[name](value) if name in REVIEWS else value


def attribute(owner: Any, name: str) -> Any:
    """The guard for a written name that has a review."""
    return REVIEWS[name](builtins.getattr(owner, name))


def getattr(owner: Any, name: str, default: Any = MISSING, /) -> Any:
    if type(name) is not str or name not in passed:
        name = judged(name)
    value = builtins.getattr(owner, name) if default is MISSING else builtins.getattr(owner, name, default)
    return REVIEWS[name](value) if name in REVIEWS else value


def hasattr(owner: Any, name: str, /) -> bool:
    return builtins.hasattr(owner, judged(name))


def setattr(owner: Any, name: str, value: Any, /) -> None:
    builtins.setattr(owner, judged(name), value)


def delattr(owner: Any, name: str, /) -> None:
    builtins.delattr(owner, judged(name))


def vars(owner: Any = MISSING, /) -> Any:
    return control.caller().f_locals if owner is MISSING else review_namespace(builtins.vars(owner))


def positional(kind: type, count: int) -> bool:
    """The guard for a class pattern, which has read attributes by the names in `__match_args__`."""
    for name in builtins.getattr(kind, "__match_args__", ())[:count]:
        judged(name)
    return True


@functools.lru_cache(256)
def judge_template(template: str) -> None:
    try:
        for _, field, spec, _ in _string.formatter_parser(template):
            for is_attribute, name in _string.formatter_field_name_split(field or "")[1]:
                if is_attribute:
                    judged(name)
            if spec and "{" in spec:
                judge_template(spec)
    except ValueError:
        # Formatting will fail at the same place, in its own words.
        pass


def review_format(method: Any) -> Any:
    if type(method) is BuiltinMethodType and isinstance(method.__self__, str):
        judge_template(str.__str__(method.__self__))
    elif method is str.format or method is str.format_map:
        return lambda template, /, *values, **named: review_format(method.__get__(template))(*values, **named)
    return method


def review_user_strings() -> None:
    """Their methods format with a template that no guard has seen."""
    kind: Any = collections.UserString
    kind.format = lambda self, /, *values, **named: review_format(self.data.format)(*values, **named)
    kind.format_map = lambda self, mapping: review_format(self.data.format_map)(mapping)


def review_access(method: Any) -> Any:
    """`object.__getattribute__`, `__setattr__` or `__delattr__`, or the same of another type in C."""
    if type(method) is WrapperDescriptorType:
        return lambda owner, name, /, *value: reviewed(name := judged(name), method(owner, name, *value))
    if type(method) is MethodWrapperType:
        return lambda name, /, *value: reviewed(name := judged(name), method(name, *value))
    return method


def review_fallback(method: Any) -> Any:
    """A `__getattr__`, bound or not. A library's, such as that of `typing`'s aliases, may pass any name on."""
    if not callable(method):
        return method
    return lambda *arguments: reviewed(name := judged(arguments[-1]), method(*arguments[:-1], name))


def review_namespace(namespace: Any) -> Any:
    """A class's `__dict__` leaves out what the policy denies. An instance's is the program's own data."""
    if type(namespace) is not MappingProxyType:
        return namespace
    shown = control.allowed("attributes", [name for name in namespace if type(name) is str])
    return MappingProxyType({name: reviewed(name, value) for name, value in namespace.items() if name in shown})


# `modules` adds `__self__`, and `src/generate/expressions.rs` has the same names.
REVIEWS: dict[str, Callable[[Any], Any]] = {
    "__dict__": review_namespace,
    "__getattr__": review_fallback,
    **dict.fromkeys(("__delattr__", "__getattribute__", "__setattr__"), review_access),
    **dict.fromkeys(("format", "format_map"), review_format),
}


class Getter:
    """It stands in for an object of `operator`, whose class would make others that nobody has judged."""

    __slots__ = ("_get", "_text")
    _get: Callable[[Any], Any]
    _text: Callable[[], str]

    def __call__(self, owner: Any, /) -> Any:
        return self._get(owner)

    def __repr__(self) -> str:
        return self._text()


def stand_in(getter: Getter, plain: Any, names: list[str], reviewing: Callable[[Any], Any]) -> None:
    """Only closures hold `plain`, so that the program cannot get at it."""
    getter._get = reviewing if any(name in REVIEWS for name in names) else lambda owner: plain(owner)
    getter._text = lambda: repr(plain)


class attrgetter(Getter):
    __module__, __slots__ = "operator", ()

    def __init__(self, /, *paths: str) -> None:
        plain = operator.attrgetter(*paths)
        chains = [[judged(name) for name in str.split(path, ".")] for path in paths]

        def get(owner: Any) -> Any:
            found = tuple(functools.reduce(getattr, chain, owner) for chain in chains)
            return found if len(found) > 1 else found[0]

        stand_in(self, plain, [name for chain in chains for name in chain], get)


class methodcaller(Getter):
    __module__, __slots__ = "operator", ()

    def __init__(self, name: str, /, *arguments: Any, **keywords: Any) -> None:
        plain = operator.methodcaller(name := judged(name), *arguments, **keywords)
        stand_in(self, plain, [name], lambda owner: getattr(owner, name)(*arguments, **keywords))


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Any = functools.WRAPPER_ASSIGNMENTS, updated: Any = functools.WRAPPER_UPDATES
) -> Any:
    usual = assigned is functools.WRAPPER_ASSIGNMENTS and updated is functools.WRAPPER_UPDATES
    names = (assigned, updated) if usual else (tuple(map(judged, assigned)), tuple(map(judged, updated)))
    return functools.update_wrapper(wrapper, wrapped, *names)


def wraps(wrapped: Any, *names: Any, **more: Any) -> Callable[[Any], Any]:
    return lambda wrapper: update_wrapper(wrapper, wrapped, *names, **more)


def judging_fields(make_dataclass: Callable[..., type]) -> Callable[..., type]:
    def make(cls_name: str, fields: Any, **options: Any) -> type:
        fields = list(fields)
        for field in fields:
            judged(field if isinstance(field, str) else field[0])
        return make_dataclass(cls_name, fields, **options)

    return make
