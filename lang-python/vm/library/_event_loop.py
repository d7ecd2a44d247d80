"""The heart of `asyncio`: futures, tasks, and the one scheduler of a run.

Callbacks run in CPython's order, first come first served. Waiting is done by `_vm.wait`, which advances the virtual
clock or pauses the run for a tool, so no thread ever sleeps.
"""

from __future__ import annotations

from _collections import deque

from _vm import ToolCall, has_tools, monotonic_ns, wait

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

__name__ = "asyncio"
__all__ = [
    "CancelledError",
    "EventLoop",
    "Future",
    "Handle",
    "InvalidStateError",
    "Task",
    "TimerHandle",
    "ensure_future",
    "iscoroutine",
    "loop",
]

_NEVER_NS = 10**30


class CancelledError(BaseException):
    __module__ = "asyncio.exceptions"


class InvalidStateError(Exception):
    __module__ = "asyncio.exceptions"


class Handle:
    def __init__(self, callback: Any, args: tuple[Any, ...]) -> None:
        self._callback = callback
        self._args = args

    def cancel(self) -> None:
        self._callback = None

    def cancelled(self) -> bool:
        return self._callback is None

    def _run(self) -> None:
        try:
            if self._callback is not None:
                self._callback(*self._args)
        except Exception as error:  # noqa: BLE001
            import sys

            print(f"Exception in callback: {error!r}", file=sys.stderr)


class TimerHandle(Handle):
    _due_ns = 0

    def when(self) -> float:
        return self._due_ns / 1e9


class Future:
    _state = "pending"
    _result: Any = None
    _error: BaseException | None = None

    def __init__(self, *, loop: Any = None) -> None:
        self._callbacks: list[Callable[[Any], object]] = []

    def __class_getitem__(cls, item: Any) -> Any:
        from _generics import GenericAlias

        return GenericAlias(cls, item)

    def __repr__(self) -> str:
        outcome = f" result={self._result!r}" if self._error is None else f" exception={self._error!r}"
        return f"<{type(self).__name__} {self._state}{outcome if self._state == 'finished' else ''}>"

    def __await__(self) -> Generator[Any, None, Any]:
        if self._state == "pending":
            yield self
        return self.result()

    def get_loop(self) -> EventLoop:
        return loop

    def done(self) -> bool:
        return self._state != "pending"

    def cancelled(self) -> bool:
        return self._state == "cancelled"

    def result(self) -> Any:
        if self._state == "pending":
            raise InvalidStateError("Result is not set.")
        if self._error is not None:
            raise self._error
        return self._result

    def exception(self) -> BaseException | None:
        if self._state == "pending":
            raise InvalidStateError("Exception is not set.")
        return self.result() if self._state == "cancelled" else self._error

    def _settle(self, state: str, result: Any, error: BaseException | None) -> None:
        if self._state != "pending":
            raise InvalidStateError("invalid state")
        self._state, self._result, self._error = state, result, error
        for callback in self._callbacks:
            loop.call_soon(callback, self)
        self._callbacks = []

    def _wake(self, result: Any = None) -> None:
        """Finishes, unless the waiter has given up."""
        if self._state == "pending":
            self._settle("finished", result, None)

    def set_result(self, result: Any, /) -> None:
        self._settle("finished", result, None)

    def set_exception(self, exception: Any, /) -> None:
        self._settle("finished", None, exception() if isinstance(exception, type) else exception)

    def cancel(self, msg: Any = None) -> bool:
        if self._state != "pending":
            return False
        self._settle("cancelled", None, _cancellation(msg))
        return True

    def add_done_callback(self, fn: Callable[[Any], object], /, *, context: Any = None) -> None:
        if self._state == "pending":
            self._callbacks.append(fn)
        else:
            loop.call_soon(fn, self)

    def remove_done_callback(self, fn: Callable[[Any], object], /) -> int:
        before = len(self._callbacks)
        self._callbacks = [callback for callback in self._callbacks if callback != fn]
        return before - len(self._callbacks)


def _cancellation(message: Any) -> CancelledError:
    return CancelledError() if message is None else CancelledError(message)


def iscoroutine(obj: Any) -> bool:
    return hasattr(type(obj), "__await__") and hasattr(type(obj), "throw")


async def _outcome_of(source: Any) -> Any:
    return await source if hasattr(type(source), "__await__") else source


def _is_plain_result(value: Any) -> bool:
    """Whether `value` may be what an ordinary tool returned, which counts as work already done."""
    return has_tools() and (value is None or isinstance(value, (int, float, str, list, dict)))


def ensure_future(coro_or_future: Any, *, loop: Any = None) -> Future:
    if isinstance(coro_or_future, Future):
        return coro_or_future
    if iscoroutine(coro_or_future):
        return Task(coro_or_future)
    if hasattr(type(coro_or_future), "__await__") or _is_plain_result(coro_or_future):
        return Task(_outcome_of(coro_or_future))
    raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")


class Task(Future):
    _awaited: Future | None = None
    # A cancellation to throw in at the next step, because there was nothing to pass it on to.
    _interruption: CancelledError | None = None
    _cancel_requests = 0

    def __init__(self, coro: Any, *, loop: Any = None, name: Any = None, context: Any = None) -> None:
        if isinstance(coro, ToolCall) or _is_plain_result(coro):
            coro = _outcome_of(coro)
        elif not iscoroutine(coro):
            raise TypeError(f"a coroutine was expected, got {coro!r}")
        self._callbacks = []
        self._coro = coro
        self._name = name
        self.get_loop()._admit(self)

    def __repr__(self) -> str:
        return super().__repr__().replace(self._state, f"{self._state} name={self.get_name()!r}", 1)

    def get_name(self) -> str:
        return str(self._name)

    def set_name(self, value: Any, /) -> None:
        self._name = value

    def get_coro(self) -> Any:
        return self._coro

    def set_result(self, result: Any, /) -> None:
        raise RuntimeError("Task does not support set_result operation")

    def set_exception(self, exception: Any, /) -> None:
        raise RuntimeError("Task does not support set_exception operation")

    def cancel(self, msg: Any = None) -> bool:
        if self._state != "pending":
            return False
        self._cancel_requests += 1
        if self._awaited is None or not self._awaited.cancel(msg):
            self._interruption = _cancellation(msg)
        return True

    def cancelling(self) -> int:
        return self._cancel_requests

    def uncancel(self) -> int:
        self._cancel_requests = max(self._cancel_requests - 1, 0)
        return self._cancel_requests

    def _step(self, awaited: Future | None = None, error: BaseException | None = None) -> None:
        if self._interruption is not None:
            error, self._interruption = self._interruption, None
        elif awaited is not None:
            error = awaited._error
        self._awaited = None
        outer, loop._current = loop._current, self
        try:
            yielded = self._coro.send(None) if error is None else self._coro.throw(error)
        except StopIteration as returned:
            self._finish(returned.value, self._interruption)
        except BaseException as raised:  # noqa: BLE001
            self._finish(None, raised)
            if isinstance(raised, (SystemExit, KeyboardInterrupt)):
                loop._exit = raised
        else:
            self._suspend(yielded)
        finally:
            loop._current = outer

    def _finish(self, result: Any, error: BaseException | None) -> None:
        del loop._tasks[self]
        self._settle("cancelled" if isinstance(error, CancelledError) else "finished", result, error)

    def _suspend(self, yielded: Any) -> None:
        if isinstance(yielded, ToolCall):
            yielded = loop._future_of(yielded)
        if yielded is None:
            loop.call_soon(self._step)
        elif isinstance(yielded, Future) and yielded is not self:
            yielded.add_done_callback(self._step)
            self._awaited = yielded
            if self._interruption is not None and yielded.cancel(*self._interruption.args):
                self._interruption = None
        else:
            fault = "Task cannot await on itself" if yielded is self else "Task got bad yield"
            loop.call_soon(self._step, None, RuntimeError(f"{fault}: {yielded!r}"))


class EventLoop:
    """There is one, and it may be run again from inside itself."""

    def __init__(self) -> None:
        self._ready: Any = deque()
        # A heap of (due time, serial number, handle).
        self._timers: list[tuple[int, int, TimerHandle]] = []
        self._timer_count = self._task_count = self._depth = 0
        self._tasks: dict[Task, None] = {}
        self._tool_waiters: dict[Any, list[Future]] = {}
        self._current: Task | None = None
        self._exit: BaseException | None = None
        self._stopping = self._closed = False

    def time(self) -> float:
        return monotonic_ns() / 1e9

    def call_soon(self, callback: Any, *args: Any, context: Any = None) -> Handle:
        handle = Handle(callback, args)
        self._ready.append(handle)
        return handle

    call_soon_threadsafe = call_soon

    def call_later(self, delay: float, callback: Any, *args: Any, context: Any = None) -> TimerHandle:
        from heapq import heappush

        timer = TimerHandle(callback, args)
        timer._due_ns = monotonic_ns() + round(max(min(delay * 1e9, _NEVER_NS), -_NEVER_NS))
        self._timer_count += 1
        heappush(self._timers, (timer._due_ns, self._timer_count, timer))
        return timer

    def call_at(self, when: float, callback: Any, *args: Any, context: Any = None) -> TimerHandle:
        return self.call_later(when - self.time(), callback, *args)

    def create_future(self) -> Future:
        return Future()

    def create_task(self, coro: Any, *, name: Any = None, context: Any = None) -> Task:
        return Task(coro, name=name)

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> Future:
        async def call() -> Any:
            return func(*args)

        return Task(call(), name="executor")

    def run_until_complete(self, future: Any) -> Any:
        future = ensure_future(future)
        self._run_until(future.done)
        return future.result()

    def run_forever(self) -> None:
        self._run_until(lambda: self._stopping)
        self._stopping = False

    def stop(self) -> None:
        self._stopping = True

    def is_running(self) -> bool:
        return self._depth > 0

    def close(self) -> None:
        self._closed = True

    def is_closed(self) -> bool:
        return self._closed

    def _admit(self, task: Task) -> None:
        if task._name is None:
            self._task_count += 1
            task._name = f"Task-{self._task_count}"
        self._tasks[task] = None
        self.call_soon(task._step)

    def _future_of(self, call: Any) -> Future:
        future = Future()
        if call.done():
            future._wake()
        else:
            self._tool_waiters.setdefault(call, []).append(future)
        return future

    def _run_until(self, finished: Callable[[], bool]) -> None:
        self._depth += 1
        try:
            while not finished():
                if not self._ready:
                    self._idle()
                if self._timers:
                    self._release_timers(monotonic_ns())
                # What these callbacks schedule belongs to the next round.
                for _ in range(len(self._ready)):
                    if self._ready:
                        self._ready.popleft()._run()
                    if self._exit is not None:
                        leaving, self._exit = self._exit, None
                        raise leaving
        finally:
            self._depth -= 1

    def _release_timers(self, now_ns: int) -> None:
        """Makes ready what is due, and drops cancelled timers from the front."""
        from heapq import heappop

        timers = self._timers
        while timers and (timers[0][0] <= now_ns or timers[0][2].cancelled()):
            timer = heappop(timers)[2]
            if not timer.cancelled():
                self._ready.append(timer)

    def _idle(self) -> None:
        """Lets time pass until a timer is due or a tool has answered."""
        self._release_timers(monotonic_ns())
        if self._wake_tool_waiters() or self._ready:
            return
        due_ns = self._timers[0][0] if self._timers else _NEVER_NS
        if due_ns >= _NEVER_NS and not self._tool_waiters:
            raise RuntimeError("every task is waiting, and nothing is left that could wake one")
        if not wait(None if due_ns >= _NEVER_NS else max(due_ns - monotonic_ns(), 0) / 1e9):
            self._release_timers(due_ns)
        self._wake_tool_waiters()

    def _wake_tool_waiters(self) -> bool:
        settled = [call for call in self._tool_waiters if call.done()]
        for call in settled:
            for future in self._tool_waiters.pop(call):
                future._wake()
        return bool(settled)


loop = EventLoop()
