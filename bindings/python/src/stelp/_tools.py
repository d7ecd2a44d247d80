"""The host's functions as tools, and what a call's value or exception is as a reply."""

from __future__ import annotations

import asyncio
import functools
import inspect
import json
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ._errors import PolicyError, RequestError, ToolDenied, ToolError, ToolTimeout
from ._values import write

if TYPE_CHECKING:
    from ._signature import Signature

_log = logging.getLogger("stelp")


class Tool:
    """A function, with another `name` or with `settings`: the keys of a policy's `[tools]` entry, `async` as `async_`.

    Where neither is needed, the bare function will do.
    """

    def __init__(self, function: Callable[..., object], /, name: str | None = None, **settings: Any) -> None:
        if not callable(function):
            raise TypeError(f"a tool is a function, not {type(function).__name__}")
        name = name or getattr(getattr(function, "func", function), "__name__", "<")
        if name.startswith("<"):
            raise PolicyError(f"{function!r} has no name; pass it as `stelp.Tool(function, name=...)`")
        self.function, self.name = function, name
        self._settings = {key.removesuffix("_"): value for key, value in settings.items()}

    def __repr__(self) -> str:
        return f"<stelp.Tool {self.name}>"

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_signature"}

    @functools.cached_property
    def _signature(self) -> Signature:
        from ._signature import Signature

        return Signature(self.name, self.function)

    def _declaration(self, stated: Mapping[str, Any]) -> dict[str, Any]:
        """The keys to add to those that the policy has `stated`, which stand."""
        derived = self._signature.declaration()
        if "parameters" in stated or "parameters" in self._settings:
            del derived["positional"]
        adds_up = ("guards", "secret")
        return {key: value for key, value in (derived | self._settings).items() if key in adds_up or key not in stated}


Tools = Iterable[Tool | Callable[..., object]] | Mapping[str, Tool | Callable[..., object]]


def by_name(tools: Tools) -> dict[str, Tool]:
    if isinstance(tools, Mapping):
        pairs = tools.items()
        tools = [Tool(t.function, name, **t._settings) if isinstance(t, Tool) else Tool(t, name) for name, t in pairs]
    named: dict[str, Tool] = {}
    for given in tools:
        tool = given if isinstance(given, Tool) else Tool(given)
        if named.setdefault(tool.name, tool) is not tool:
            raise PolicyError(f"two tools are named `{tool.name}`")
    return named


def call(tools: Mapping[str, Tool], attempt: Mapping[str, Any]) -> str | Awaitable[str]:
    """Makes an attempt. The result is written as a reply at once, before anything else can change it."""
    if attempt["tool"] not in tools:
        raise ToolError(f"the host does not provide the tool `{attempt['tool']}`")
    result = tools[attempt["tool"]]._signature.call(attempt["arguments"])
    return _awaited(result) if inspect.isawaitable(result) else _made(result)


async def _awaited(result: Awaitable[object]) -> str:
    return _made(await result)


def _made(result: object) -> str:
    try:
        return success(result)
    except RequestError as error:
        return lost(str(error))


def reply(outcome: object) -> str:
    """The reply for what `call` gave or raised."""
    return failure(outcome) if isinstance(outcome, BaseException) else str(outcome)


def ends_the_run(error: BaseException) -> bool:
    """Whether it is for the caller and not for the program, as `KeyboardInterrupt` and `SystemExit` are."""
    return not isinstance(error, Exception | asyncio.CancelledError)


def success(result: object) -> str:
    return write({"value": result}, "the tool's result")


def failure(error: BaseException) -> str:
    message = str(error).encode(errors="replace").decode()
    if not isinstance(error, ToolError):
        _log.info("a tool raised an exception", exc_info=error)
        message = ": ".join(filter(None, [type(error).__name__, message]))
    if isinstance(error, ToolTimeout | TimeoutError | asyncio.TimeoutError):
        return json.dumps("timeout")
    if isinstance(error, ToolDenied):
        return json.dumps({"denied": message})
    if isinstance(error, ConnectionError | asyncio.CancelledError):
        return lost(message)
    return json.dumps({"error": {"message": message, "retryable": isinstance(error, ToolError) and error.retryable}})


def lost(message: str) -> str:
    """The call may have taken effect, but there is no result."""
    return json.dumps({"lost": message})
