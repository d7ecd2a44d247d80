"""Holds the package's names and arguments to api/python.txt. `STELP_RECORD_API=1` adds lines, and never removes one."""

import dataclasses
import inspect
import os
import typing
from pathlib import Path

import typing_extensions

import stelp
import stelp.smolagents

SNAPSHOT = Path(__file__).parents[3] / "api" / "python.txt"
PROTOCOLS = {"__call__", "__enter__", "__exit__"}


def of_function(path, function):
    """Its own line has all that it requires, so a new required parameter loses that line."""
    required = []
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(parameters, 1):
        where = "keyword" if each.kind == each.KEYWORD_ONLY else f"parameter {place}"
        name = "_" if each.kind == each.POSITIONAL_ONLY else each.name
        if each.kind == each.VAR_KEYWORD:
            keys = typing.get_args(typing_extensions.get_type_hints(function)[each.name])
            yield from (f"{path}: keyword {key}" for key in (keys[0].__annotations__ if keys else ["of any name"]))
        elif each.default is not each.empty:
            yield f"{path}: {where} {name}={each.default!r}"
        elif each.kind != each.VAR_POSITIONAL:
            required.append(f"{name}=" if where == "keyword" else name)
    yield f"{path}({', '.join(required)})" + (" async" if inspect.iscoroutinefunction(function) else "")


def of_class(path, kind):
    yield f"{path} class"
    if typing.is_typeddict(kind) or dataclasses.is_dataclass(kind):
        # Only stelp makes a record, so its constructor is no promise.
        yield from (f"{path}.{name}: {of_type(hint)}" for name, hint in typing.get_type_hints(kind).items())
        return
    yield from (f"{path}: is a {base.__name__}" for base in kind.__mro__[1:-1] if is_for_users(base))
    ours = {name for base in kind.__mro__ if base.__module__.startswith("stelp") for name in vars(base)}
    if "__init__" in ours and not any(name.startswith("_") for name in inspect.signature(kind.__init__).parameters):
        yield from of_function(path, kind.__init__)
    for name in (name for name in ours if not name.startswith("_") or name in PROTOCOLS):
        member = getattr(kind, name)
        yield from of_function(f"{path}.{name}", member) if callable(member) else [f"{path}.{name}"]


def is_for_users(kind):
    return not kind.__module__.startswith("stelp._") and kind.__module__ != "abc"


def of_type(hint):
    """The same in every version of Python. An open set of names counts as text, so that it can grow."""
    origin, parts = typing.get_origin(hint), [of_type(part) for part in typing.get_args(hint)]
    if origin in (list, dict):
        return f"{origin.__name__}[{', '.join(parts)}]"
    if origin is typing.Literal or isinstance(hint, str):
        return "str"
    return " | ".join(parts) or hint.__name__.replace("NoneType", "None")


def declarations():
    for module in (stelp, stelp.smolagents):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            if typing.get_origin(value) is typing.Literal:
                yield from (f"{path}: may be {case}" for case in typing.get_args(value))
            else:
                yield from (of_class if inspect.isclass(value) else of_function)(path, value)
    for instance in (stelp.PolicyError(""), stelp.ToolError(), stelp.Tool(len), stelp.smolagents.StelpExecutor()):
        path = f"{type(instance).__module__}.{type(instance).__name__}"
        yield from (f"{path}.{name}" for name in vars(instance) if not name.startswith("_"))


def test_the_package_keeps_what_it_has_promised():
    found, recorded = set(declarations()), set(SNAPSHOT.read_text().splitlines())
    if os.environ.get("STELP_RECORD_API") == "1":
        recorded |= found
        SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(recorded)))
    lost, new = sorted(recorded - found), sorted(found - recorded)
    assert not lost, f"this breaks what api/python.txt promises: {lost}"
    assert not new, f"to promise these for good, run this test with STELP_RECORD_API=1: {new}"
