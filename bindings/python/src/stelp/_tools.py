"""The host's functions as the tools of a policy."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, final

from ._errors import PolicyError, RequestError
from ._values import write

if TYPE_CHECKING:
    from ._signature import Signature


@final
class Tool:
    """A function, with another `name` or with `settings`: the keys of a policy's `[tools]` entry, `async` as `async_`.

    Where neither is needed, the bare function will do.
    """

    def __init__(self, function: Callable[..., object], /, *, name: str | None = None, **settings: Any) -> None:
        if not callable(function):
            raise TypeError(f"a tool is a function, not {type(function).__name__}")
        name = name or getattr(getattr(function, "func", function), "__name__", "<")
        if name.startswith("<"):
            raise PolicyError(f"{function!r} has no name; pass it as `stelp.Tool(function, name=...)`")
        self._function, self._name = function, name
        self._settings = {key.removesuffix("_"): value for key, value in settings.items()}

    def __repr__(self) -> str:
        return f"<stelp.Tool {self._name}>"

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_signature"}

    @functools.cached_property
    def _signature(self) -> Signature:
        from ._signature import Signature

        return Signature(self._name, self._function)

    def _declaration(self, stated: Mapping[str, Any]) -> dict[str, Any]:
        """The keys to add to those that the policy has `stated`, which stand."""
        derived = self._signature.declaration()
        if "parameters" in stated or "parameters" in self._settings:
            del derived["positional"]
        adds_up = ("guards", "secret")
        return {key: value for key, value in (derived | self._settings).items() if key in adds_up or key not in stated}


Tools = Iterable[Tool | Callable[..., object]] | Mapping[str, Tool | Callable[..., object]]


class Toolbox:
    """The functions that a policy has for its tools."""

    def __init__(self, bound: Mapping[str, Tool] | None = None, names: frozenset[str] = frozenset()) -> None:
        self.bound = dict(bound or {})
        # Also those of tools that an overlay has removed: what a tenant writes must not make the host's call an error.
        self.names = names

    def declare(self, policy: Any, tools: Tools) -> tuple[Any, Toolbox]:
        """The native `policy` with `tools` in it, and its functions."""
        named = _by_name(tools)
        if named:
            stated = json.loads(policy.resolved()).get("tools", {})
            entries = {name: tool._declaration(stated.get(name, {})) for name, tool in named.items()}
            policy = policy.extend(write({"tools": entries}, "the policy"))
        return policy, Toolbox(self.bound | named, self.names.union(named, json.loads(policy.summary())["tools"]))

    def including(self, tools: Tools | None) -> Mapping[str, Tool]:
        if tools is None:
            return self.bound
        named = _by_name(tools)
        if unknown := named.keys() - self.names:
            raise RequestError(f"the policy has no tool `{min(unknown)}`; `with_tools` declares one")
        for name, tool in named.items():
            # The policy is made by now, so a guard or a quota given here would hold nothing back.
            if tool._settings and (name not in self.bound or tool._settings != self.bound[name]._settings):
                raise RequestError(f"a run cannot change the settings of `{name}`; give them to `with_tools`")
        return self.bound | named


def _renamed(given: Tool | Callable[..., object], name: str) -> Tool:
    return Tool(given._function, name=name, **given._settings) if isinstance(given, Tool) else Tool(given, name=name)


def _by_name(tools: Tools) -> dict[str, Tool]:
    if isinstance(tools, Mapping):
        tools = [_renamed(given, name) for name, given in tools.items()]
    named: dict[str, Tool] = {}
    for given in tools:
        tool = given if isinstance(given, Tool) else Tool(given)
        if named.setdefault(tool._name, tool) is not tool:
            raise PolicyError(f"two tools are named `{tool._name}`")
    return named
