"""A repair or a verification. Their loops are native, and call the model and the tools back.

A callback only waits here while the host's function runs on a worker. So a cancel can cut it short, and no native
thread is inside Python once the work is over.
"""

import json
import threading
import weakref
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from . import _replies
from ._errors import ToolTimeout
from ._glue import native
from ._job import Job, T
from ._tools import Tool
from ._types import Message
from ._workers import Errand, submit

Model = Callable[[list[Message]], str | Awaitable[str]]


class Relay(Job[T]):
    """Calls `work.finish` with the models and then, if there are any to give, the tools."""

    def __init__(
        self,
        work: Any,
        read: Callable[[Any], T],
        models: list[Model | None],
        tools: Mapping[str, Tool] | None = None,
    ) -> None:
        if unfit := [model for model in models if model is not None and not callable(model)]:
            raise TypeError(f"a model is a function from messages to text, not {type(unfit[0]).__name__}")
        super().__init__(work)
        self._read, self._models, self._tools = read, models, tools or {}
        self._takes_tools = tools is not None
        self._waiting: set[SimpleQueue[object]] = set()

    def _work(self) -> None:
        models = [None if model is None else _Callback(partial(self._ask, model)) for model in self._models]
        tools, released = _Callback(self._use_tool), threading.Event()
        weakref.finalize(tools, released.set)
        text = self._native.finish(*models, tools) if self._takes_tools else self._native.finish(*models)
        del tools
        self.stop()
        # The last native thread lets go of the tools as it ends. A traceback that someone keeps may hold them longer.
        released.wait(1)
        self._result = self._read(json.loads(text))
        self._end()

    def stop(self) -> None:
        super().stop()
        for answer in self._waiting.copy():
            answer.put(ConnectionAbortedError("cancelled"))

    def _relay(self, function: Callable[[], object], seconds: float | None) -> object:
        answer: SimpleQueue[object] = SimpleQueue()
        errand = Errand(function, self._context, self._loop)

        def make() -> None:
            if (outcome := errand.make(answer.put)) is not errand:
                answer.put(outcome)

        self._waiting.add(answer)
        try:
            if self._stopped:
                return ConnectionAbortedError("cancelled")
            submit(make)
            outcome = answer.get(timeout=seconds)
        except Empty:
            return ToolTimeout()
        finally:
            self._waiting.discard(answer)
            errand.drop()
        if isinstance(outcome, BaseException) and _replies.ends_the_run(outcome):
            self._error = outcome
            self.stop()
        return outcome

    def _use_tool(self, text: str) -> str:
        attempt = json.loads(text)
        seconds = min(attempt["timeout_ms"] / 1000, threading.TIMEOUT_MAX)
        return _replies.reply(self._relay(partial(_replies.call, self._tools, attempt), seconds))

    def _ask(self, model: Model, messages: str) -> str:
        answer = self._relay(partial(model, json.loads(messages)), None)
        if isinstance(answer, str):
            return answer
        if isinstance(answer, BaseException):
            raise native.StelpError.Host(f"{type(answer).__name__}: {answer}")
        raise native.StelpError.Host(f"the model must return a str, not {type(answer).__name__}")


class _Callback:
    """A function in the shape of the native library's `Tools` and `Model`."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self.call = self.complete = function
