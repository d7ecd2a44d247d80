"""`asyncio.timeout` and `asyncio.TaskGroup`: blocks that cancel the task inside them, and then explain why."""

from __future__ import annotations

from _event_loop import CancelledError, Future, Task, loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__name__ = "asyncio"
__all__ = ["TaskGroup", "Timeout", "timeout", "timeout_at"]


class Timeout:
    _task: Any = None
    _timer: Any = None
    _expired = False

    def __init__(self, when: float | None) -> None:
        self._when = when

    def when(self) -> float | None:
        return self._when

    def expired(self) -> bool:
        return self._expired

    def reschedule(self, when: float | None) -> None:
        if self._task is None:
            raise RuntimeError("Timeout has not been entered")
        self._when = when
        self._disarm()
        if when is not None:
            self._timer = loop.call_soon(self._expire) if when <= loop.time() else loop.call_at(when, self._expire)

    def _disarm(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _expire(self) -> None:
        self._expired = True
        self._task.cancel()

    async def __aenter__(self) -> Self:
        if self._task is not None:
            raise RuntimeError("Timeout has already been entered")
        if loop._current is None:
            raise RuntimeError("Timeout should be used inside a task")
        self._task = loop._current
        self._earlier_requests = self._task.cancelling()
        self.reschedule(self._when)
        return self

    async def __aexit__(self, kind: type[BaseException] | None, error: BaseException | None, traceback: object) -> None:
        self._disarm()
        if self._expired and self._task.uncancel() <= self._earlier_requests and kind is CancelledError:
            raise TimeoutError from error


def timeout(delay: float | None) -> Timeout:
    return Timeout(None if delay is None else loop.time() + delay)


def timeout_at(when: float | None) -> Timeout:
    return Timeout(when)


class TaskGroup:
    _parent: Any = None
    # Set while the end of the block waits for the tasks.
    _emptied: Any = None
    _aborted = _interrupted_parent = False

    def __init__(self) -> None:
        self._tasks: dict[Any, None] = {}
        self._errors: list[BaseException] = []

    async def __aenter__(self) -> Self:
        if self._parent is not None:
            raise RuntimeError("TaskGroup has already been entered")
        self._parent = loop._current
        return self

    def create_task(self, coro: Any, *, name: Any = None, context: Any = None) -> Any:
        if self._parent is None:
            raise RuntimeError("TaskGroup has not been entered")
        if self._aborted or self._emptied is not None and not self._tasks:
            raise RuntimeError(f"TaskGroup is {'shutting down' if self._tasks else 'finished'}")
        task = Task(coro, name=name)
        self._tasks[task] = None
        task.add_done_callback(self._task_done)
        return task

    def _abort(self) -> None:
        if not self._aborted:
            self._aborted = True
            for task in self._tasks:
                task.cancel()

    def _task_done(self, task: Any) -> None:
        del self._tasks[task]
        if self._emptied is not None and not self._tasks:
            self._emptied._wake()
        if task._error is None or task.cancelled():
            return
        self._errors.append(task._error)
        body_is_running = self._emptied is None and not self._aborted
        self._abort()
        if body_is_running:
            self._interrupted_parent = self._parent.cancel()

    async def __aexit__(self, kind: type[BaseException] | None, error: BaseException | None, traceback: object) -> None:
        cancellation = error if isinstance(error, CancelledError) else None
        if self._interrupted_parent and not self._parent.uncancel():
            cancellation = None
        if error is not None:
            self._abort()
        self._emptied = Future()
        while self._tasks:
            try:
                await self._emptied
            except CancelledError as interruption:
                cancellation = interruption
                self._abort()
            self._emptied = Future()
        if error is not None and not isinstance(error, CancelledError):
            self._errors.append(error)
        for each in self._errors:
            if isinstance(each, (SystemExit, KeyboardInterrupt)):
                raise each
        if self._errors:
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", self._errors) from None
        if cancellation is not None:
            raise cancellation
