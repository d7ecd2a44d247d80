"""Makes a tool call, and writes its value or its exception as a reply."""

import asyncio
import inspect
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from ._errors import RequestError, ToolDenied, ToolError, ToolTimeout
from ._tools import Tool
from ._values import write

_log = logging.getLogger("stelp")


def call(tools: Mapping[str, Tool], attempt: Mapping[str, Any]) -> str | Awaitable[str]:
    """Makes an attempt. The result is written as a reply at once, before anything else can change it."""
    if attempt["tool"] not in tools:
        raise ToolError(f"the host does not provide the tool `{attempt['tool']}`")
    signature = tools[attempt["tool"]]._signature
    result = signature.call(attempt["arguments"])
    return _awaited(result, signature.result) if inspect.isawaitable(result) else _made(signature.result(result))


async def _awaited(result: Awaitable[object], as_declared: Callable[[object], object]) -> str:
    return _made(as_declared(await result))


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
