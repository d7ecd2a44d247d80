"""The host's tools as callables. A call only asks: the broker outside checks it, counts it and has it made."""

from collections.abc import Callable, Generator
from typing import Any

from . import channel, control, values


class ToolError(Exception):
    __module__ = "builtins"


class ToolTimeout(ToolError):
    __module__ = "builtins"


class ToolDenied(ToolError):
    __module__ = "builtins"


ERRORS = {error.__name__: error for error in (ToolError, ToolTimeout, ToolDenied)}


class ToolCall:
    """A call that has been started."""

    __slots__ = ("_outcome", "_wakers")

    def __init__(self) -> None:
        self._outcome: tuple[str | None, Any] | None = None
        self._wakers: list[Callable[[], object]] = []

    def done(self) -> bool:
        return self._outcome is not None

    def result(self) -> Any:
        if self._outcome is None:
            raise RuntimeError("the tool has not answered yet: await the call")
        error, value = self._outcome
        if error:
            raise ERRORS[error](value)
        return value

    def __await__(self) -> Generator[Any, None, Any]:
        if not self.done():
            import asyncio

            loop, settled = asyncio.get_running_loop(), asyncio.Event()
            self._wakers.append(lambda: loop.is_closed() or loop.call_soon_threadsafe(settled.set))
            yield from settled.wait().__await__()
        return self.result()


# The calls that have not settled, by id.
out: dict[int, ToolCall] = {}


def wait() -> None:
    """Gives the host its turn, until at least one call has settled."""
    with channel.lock:
        for number, error, value in control.exchange("wait"):
            call = out.pop(number)
            call._outcome = error, value
            for wake in call._wakers:
                wake()


class Tool:
    def __init__(self, name: str) -> None:
        self.__name__ = self.__qualname__ = name

    def __repr__(self) -> str:
        return f"<tool {self.__name__}>"

    def __call__(self, /, *positional: Any, **keywords: Any) -> Any:
        encoder, job, tool = values.Encoder(control.current.job["memory_bytes"]), control.current.job, self.__name__
        try:
            plain = [encoder.plain(value) for value in positional]
            named = {name: encoder.plain(value) for name, value in keywords.items()}
        except values.Uncrossable as why:
            return control.ask("uncrossable", {"tool": tool, "why": str(why)})
        with channel.lock:
            call = out[control.ask("call", {"tool": tool, "positional": plain, "keywords": named})] = ToolCall()
            if job["tools"][tool]:
                return call
            while not call.done():
                wait()
        return call.result()


async def ready(value: Any) -> Any:
    return await value if isinstance(value, ToolCall) else value


def awaitable(value: Any) -> Any:
    """Where there are tools, what one returns may be awaited, whether it is async or not."""
    is_result = value is None or isinstance(value, (int, float, str, list, dict, ToolCall))
    return ready(value) if is_result and control.current.job["tools"] else value
