"""Importing. A program gets a view of a module, which asks the host's judge before it shows a member.

What a library imports for itself is not judged.
"""

import builtins
import importlib
import sys
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

from . import attributes, control, evaluation, event_loop

# By the name under which the program reached it, as the check judges it.
views: dict[str, "module"] = {}
behind: dict[int, tuple[str, ModuleType]] = {}


def instead(value: Any) -> Callable[[Any], Any]:
    return lambda _: value


def set_recursion_limit(limit: int, /) -> None:
    """It is accepted, and lifts nothing."""
    if limit < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    replace(sys, "getrecursionlimit", lambda: limit)


@cache
def show_views_to_dataclasses() -> None:
    """It knows `typing.ClassVar` in an annotation that is text only if the program's `typing` is the module itself."""
    dataclasses: Any = sys.modules["dataclasses"]
    is_type = dataclasses._is_type

    def is_type_in_any(annotation: str, cls: type, real: ModuleType, kind: Any, test: Any) -> bool:
        shown = [view for view in views.values() if behind[id(view)][1] is real]
        return any(is_type(annotation, cls, owner, kind, lambda it, _: test(it, real)) for owner in (real, *shown))

    dataclasses._is_type = is_type_in_any


# For a member that would go round a guard: what makes its stand-in.
STAND_INS: dict[tuple[str, str], Callable[[Any], Any]] = {
    ("dataclasses", "make_dataclass"): attributes.judging_fields,
    ("functools", "update_wrapper"): instead(attributes.update_wrapper),
    ("functools", "wraps"): instead(attributes.wraps),
    ("operator", "attrgetter"): instead(attributes.attrgetter),
    ("operator", "methodcaller"): instead(attributes.methodcaller),
    ("sys", "getrecursionlimit"): instead(lambda: 1000),
    ("sys", "setrecursionlimit"): instead(set_recursion_limit),
    **{("asyncio", name): adapt for name, adapt in event_loop.ADAPTED.items()},
}
# What has to be done before a program uses a member.
PREPARATIONS: dict[tuple[str, str], Callable[[], object]] = {
    ("collections", "UserString"): attributes.review_user_strings,
    ("dataclasses", "dataclass"): show_views_to_dataclasses,
    ("functools", "singledispatch"): evaluation.check_annotations,
    ("functools", "singledispatchmethod"): evaluation.check_annotations,
    ("string", "Formatter"): lambda: setattr(sys.modules["string"], "getattr", attributes.getattr),
    ("typing", "ForwardRef"): evaluation.check_annotations,
    ("typing", "get_type_hints"): evaluation.check_annotations,
}


def replace(real: ModuleType, name: str, value: Any) -> None:
    STAND_INS[real.__name__, name] = instead(value)
    forget(real, name)


def forget(real: ModuleType, name: str) -> None:
    for view in list(views.values()):
        if behind[id(view)][1] is real:
            vars(view).pop(name, None)


class module(ModuleType):
    __module__ = "builtins"

    def __getattr__(self, name: str) -> Any:
        (path, real), name = behind[id(self)], str.__str__(name)
        if real is builtins and name in control.current.job["refused_builtins"]:
            control.require("builtins", name)
        own = control.current.builtins if real is builtins and not name.startswith("_stelp") else {}
        value = dynamic_import if own and name == "__import__" else own[name] if name in own else getattr(real, name)
        control.require("imports", f"{path}.{name}")
        if (real.__name__, name) in PREPARATIONS:
            PREPARATIONS[real.__name__, name]()
        if isinstance(value, ModuleType):
            value = view(f"{path}.{name}", value)
        elif (real.__name__, name) in STAND_INS:
            value = STAND_INS[real.__name__, name](value)
        # Anything else may be replaced behind the view, as `sys.stdout` is, and so may the clocks.
        if (callable(value) or type(value) in (float, module)) and real.__name__ != "time":
            vars(self)[name] = value
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        (path, real), name = behind[id(self)], str.__str__(name)
        control.require("imports", f"{path}.{name}")
        if real is builtins:
            control.require("builtins", name)
            if name.startswith("_stelp"):
                raise AttributeError(f"the name {name!r} is reserved")
            control.current.builtins[name] = value
        else:
            setattr(real, name, value)
            STAND_INS.pop((real.__name__, name), None)
        forget(real, name)

    def __delattr__(self, name: str) -> None:
        (path, real), name = behind[id(self)], str.__str__(name)
        control.require("imports", f"{path}.{name}")
        delattr(real, name)
        forget(real, name)

    def __dir__(self) -> list[str]:
        return members(self, dir(behind[id(self)][1]))


def members(of: module, names: list[str]) -> list[str]:
    path, real = behind[id(of)]
    shown = control.allowed("imports", [f"{path}.{name}" for name in names])
    refused = control.current.job["refused_builtins"] if real is builtins else ()
    return [name for name in names if f"{path}.{name}" in shown and name not in refused]


def view(path: str, real: ModuleType) -> module:
    if type(real) is module:
        return real
    if path not in views or behind[id(views[path])][1] is not real:
        views[path] = made = module(real.__name__, real.__doc__)
        # These come from the module itself, if they are allowed.
        del vars(made)["__spec__"], vars(made)["__loader__"], vars(made)["__package__"]
        behind[id(made)] = path, real
        if real.__name__ == "asyncio":
            event_loop.install()
    return views[path]


def review_owner(owner: Any) -> Any:
    """A function in C belongs to its module."""
    if type(owner) is not ModuleType:
        return owner
    control.require("imports", owner.__name__)
    return view(owner.__name__, owner)


attributes.REVIEWS["__self__"] = review_owner


def leaf(name: str) -> module:
    """`import a.b as c`"""
    if name.startswith("."):
        raise ImportError("attempted relative import with no known parent package")
    control.require("imports", name)
    return view(name, importlib.import_module(name))


def package(name: str) -> module:
    """`import a.b`"""
    leaf(name)
    top = name.partition(".")[0]
    return view(top, sys.modules[top])


def member(source: str, name: str) -> Any:
    """`from a import b`"""
    owner = leaf(source)
    real = behind[id(owner)][1]
    if not hasattr(real, name) and hasattr(real, "__path__"):
        control.require("imports", f"{source}.{name}")
        builtins.__import__(source, fromlist=[name])
    try:
        return attributes.reviewed(name, getattr(owner, name))
    except AttributeError:
        raise ImportError(f"cannot import name {name!r} from {source!r}", name=source) from None


def everything(source: str) -> None:
    """`from a import *`, which passes over the members that the policy refuses."""
    owner = leaf(source)
    real = behind[id(owner)][1]
    names = getattr(real, "__all__", None) or [name for name in vars(real) if not name.startswith("_")]
    scope = sys._getframe(1).f_locals
    for name in members(owner, list(names)):
        scope[name] = member(source, name)


def dynamic_import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> module:
    """The builtin `__import__`."""
    name = "." * level + str.__str__(name)
    return leaf(name) if fromlist else package(name)


def import_for_c(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
    """What CPython finds as `__import__` in a program's frame. Its C code then takes the module from `sys.modules`."""
    if name == "__future__":
        return leaf(name)
    builtins.__import__(name)
    return None
