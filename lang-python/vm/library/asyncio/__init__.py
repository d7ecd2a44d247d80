"""Running coroutines side by side, on a virtual clock. There are no sockets, subprocesses or threads."""

from __future__ import annotations

import _vm
from _event_loop import CancelledError, Future, Handle, InvalidStateError, Task, TimerHandle, ensure_future, iscoroutine
from _event_loop import EventLoop as AbstractEventLoop
from _event_loop import loop as _loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator
    from typing import Any

__all__ = [
    "ALL_COMPLETED",
    "FIRST_COMPLETED",
    "FIRST_EXCEPTION",
    "AbstractEventLoop",
    "Barrier",
    "BoundedSemaphore",
    "BrokenBarrierError",
    "CancelledError",
    "Condition",
    "Event",
    "Future",
    "Handle",
    "InvalidStateError",
    "LifoQueue",
    "Lock",
    "PriorityQueue",
    "Queue",
    "QueueEmpty",
    "QueueFull",
    "Semaphore",
    "Task",
    "TaskGroup",
    "Timeout",
    "TimeoutError",
    "TimerHandle",
    "all_tasks",
    "as_completed",
    "create_task",
    "current_task",
    "ensure_future",
    "gather",
    "get_event_loop",
    "get_running_loop",
    "iscoroutine",
    "iscoroutinefunction",
    "isfuture",
    "new_event_loop",
    "run",
    "set_event_loop",
    "shield",
    "sleep",
    "timeout",
    "timeout_at",
    "to_thread",
    "wait",
    "wait_for",
]

ALL_COMPLETED = "ALL_COMPLETED"
FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"


def __getattr__(name: str) -> Any:
    if name == "TimeoutError":
        return TimeoutError
    if name in ("TaskGroup", "Timeout", "timeout", "timeout_at"):
        return _vm.member("_task_scopes", name)
    if name in __all__:
        return _vm.member("_task_locks", name)
    raise AttributeError(f"module 'asyncio' has no attribute {name!r}")


def run(main: Any, *, debug: bool | None = None) -> Any:
    earlier = set(_loop._tasks)
    try:
        task = Task(main)
    except TypeError:
        raise ValueError(f"a coroutine was expected, got {main!r}") from None
    try:
        return _loop.run_until_complete(task)
    finally:
        left = [other for other in _loop._tasks if other not in earlier and other.cancel()]
        _loop._run_until(lambda: all(other.done() for other in left))


def get_running_loop() -> Any:
    if not _loop.is_running():
        raise RuntimeError("no running event loop")
    return _loop


def get_event_loop() -> Any:
    return _loop


def new_event_loop() -> Any:
    _loop._closed = False
    return _loop


def set_event_loop(loop: Any) -> None:
    """There is only one loop, so there is nothing to choose."""


def create_task(coro: Any, *, name: Any = None, context: Any = None) -> Any:
    return get_running_loop().create_task(coro, name=name)


def current_task(loop: Any = None) -> Any:
    return (loop or get_running_loop())._current


def all_tasks(loop: Any = None) -> set[Any]:
    return set((loop or get_running_loop())._tasks)


def isfuture(obj: Any) -> bool:
    return isinstance(obj, Future)


def iscoroutinefunction(func: Any) -> bool:
    from functools import partial

    func = func.func if isinstance(func, partial) else func
    return _vm.is_coroutine_function(getattr(func, "__func__", func))


class _Turn:
    """Awaited, lets every other ready task take a step."""

    def __await__(self) -> Generator[None, None, None]:
        yield


async def sleep(delay: float, result: Any = None) -> Any:
    if delay <= 0:
        await _Turn()
        return result
    alarm = Future()
    timer = get_running_loop().call_later(delay, alarm._wake)
    try:
        await alarm
    finally:
        timer.cancel()
    return result


async def to_thread(func: Any, /, *args: Any, **kwargs: Any) -> Any:
    await _Turn()
    return func(*args, **kwargs)


def _futures(sources: Iterable[Any]) -> list[Any]:
    """A future for each source; one that is given twice is started once."""
    sources = list(sources)
    started = {key: ensure_future(source) for key, source in {id(source): source for source in sources}.items()}
    return [started[id(source)] for source in sources]


class _GatheringFuture(Future):
    _was_cancelled = False

    def __init__(self, children: list[Any], return_exceptions: bool) -> None:
        super().__init__()
        self._children = children
        self._return_exceptions = return_exceptions
        self._open = len(children)
        for child in children:
            if child.done():
                self._child_done(child)
            else:
                child.add_done_callback(self._child_done)
        if not children:
            self.set_result([])

    def cancel(self, msg: Any = None) -> bool:
        accepted = not self.done() and sum(child.cancel(msg) for child in dict.fromkeys(self._children)) > 0
        self._was_cancelled |= accepted
        return accepted

    def _child_done(self, child: Any) -> None:
        self._open -= 1
        if self.done():
            return
        if child._error is not None and not self._return_exceptions:
            self.set_exception(child._error)
        elif not self._open and self._was_cancelled:
            self.set_exception(CancelledError)
        elif not self._open:
            self.set_result([_result_or_error(each) for each in self._children])


def _result_or_error(future: Any) -> Any:
    if future.cancelled():
        return CancelledError("")
    return future._result if future._error is None else future._error


def gather(*coros_or_futures: Any, return_exceptions: bool = False) -> Any:
    return _GatheringFuture(_futures(coros_or_futures), return_exceptions)


def shield(arg: Any) -> Any:
    inner, outer = ensure_future(arg), Future()
    inner.add_done_callback(lambda _: outer.done() or outer._settle(inner._state, inner._result, inner._error))
    return inner if inner.done() else outer


async def wait_for(fut: Any, timeout: float | None) -> Any:
    import _task_scopes

    if not hasattr(type(fut), "__await__") or timeout is not None and timeout <= 0:
        fut = ensure_future(fut)
        if timeout is not None and timeout <= 0:
            fut.cancel()
            await wait([fut])
            if fut.cancelled():
                raise TimeoutError
    async with _task_scopes.timeout(timeout):
        return await fut


def _require_many(fs: Any, expected: str) -> None:
    if isfuture(fs) or iscoroutine(fs):
        raise TypeError(f"expect {expected} of futures, not {type(fs).__name__}")


async def wait(fs: Any, *, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> tuple[set[Any], set[Any]]:
    _require_many(fs, "a list")
    sources = list(fs)
    if not sources:
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in (ALL_COMPLETED, FIRST_COMPLETED, FIRST_EXCEPTION):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if any(map(iscoroutine, sources)):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    futures = set(_futures(sources))
    unheard, enough = set(futures), Future()

    def hear(future: Any) -> None:
        unheard.discard(future)
        failed = future._error is not None and not future.cancelled()
        if not unheard or return_when == FIRST_COMPLETED or return_when == FIRST_EXCEPTION and failed:
            enough._wake()

    timer = None if timeout is None else _loop.call_later(timeout, enough._wake)
    for future in futures:
        future.add_done_callback(hear)
    try:
        await enough
    finally:
        if timer is not None:
            timer.cancel()
        for future in unheard:
            future.remove_done_callback(hear)
    done = {future for future in futures if future.done()}
    return done, futures - done


def as_completed(fs: Any, *, timeout: float | None = None) -> Iterator[Any]:
    from _task_locks import Queue

    _require_many(fs, "an iterable")
    futures = _futures(fs)
    # A finished future for each, or `None` for each that was too late.
    arrivals = Queue()

    def expire() -> None:
        for future in futures:
            for _ in range(future.remove_done_callback(arrivals.put_nowait)):
                arrivals.put_nowait(None)

    async def next_result() -> Any:
        arrived = await arrivals.get()
        if arrived is None:
            raise TimeoutError
        return arrived.result()

    for future in futures:
        future.add_done_callback(arrivals.put_nowait)
    if timeout is not None:
        _loop.call_later(timeout, expire)
    return (next_result() for _ in futures)
