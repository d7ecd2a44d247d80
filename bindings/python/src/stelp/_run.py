"""A run that the host steps and answers itself."""

import json
from typing import Any, final

from typing_extensions import Self

from ._job import Call, Output
from ._replies import failure, success
from ._types import Attempt, Report


@final
class Run:
    """A program that works inside `next`, and is plain data between calls. `start` makes one.

    The host keeps each attempt's `delay_ms` and `timeout_ms`, and may answer in any order and from any thread.
    """

    def __init__(self, _native: Any, _output: Output | None) -> None:
        self._native, self._output = _native, _output

    def next(self) -> Report | list[Attempt]:
        """Works until the program is over or waits for tools. Attempts are given once, so there may be none."""
        return Call(self._native, self._step, self._output).wait()

    async def next_async(self) -> Report | list[Attempt]:
        """`next`, without holding up the event loop. Cancelling it cancels the run."""
        return await Call(self._native, self._step, self._output).wait_async()

    def _step(self) -> Report | list[Attempt]:
        step = json.loads(self._native.next())
        return Report._read(step["done"]) if "done" in step else [Attempt._read(each) for each in step["calls"]]

    def reply(self, attempt: Attempt, outcome: object) -> None:
        """Answers with what a tool would return, or with the exception that it would raise."""
        reply = failure(outcome) if isinstance(outcome, BaseException) else success(outcome)
        self._native.reply(attempt.call_id, reply)

    def cancel(self) -> None:
        """Makes the `next` under way, or else the next one, give a report with the rule `cancelled`."""
        self._native.cancel()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """Ends the run if it is not over, which frees its session."""
        self.cancel()
        self.next()
