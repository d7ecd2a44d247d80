"""The threads on which programs and the host's functions run, and the event loop for async ones that have no other.

They are daemons of Python's own. A pool from `concurrent.futures` would keep the process alive for a tool that hangs,
and a native thread that is in a callback when Python exits aborts the process.
"""

import asyncio
import inspect
import os
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextvars import Context
from queue import Empty, SimpleQueue

_IDLE_SECONDS = 10

_idle: list[SimpleQueue[Callable[[], object]]] = []
_shared_loop: asyncio.AbstractEventLoop | None = None
_loop_lock = threading.Lock()


def submit(work: Callable[[], object]) -> None:
    """Starts `work` at once, on a thread that has nothing else to do. It takes no lock."""
    try:
        inbox = _idle.pop()
    except IndexError:
        inbox = SimpleQueue()
        threading.Thread(target=_serve, args=(inbox,), name="stelp", daemon=True).start()
    inbox.put(work)


def _serve(inbox: SimpleQueue[Callable[[], object]]) -> None:
    while True:
        try:
            work = inbox.get(timeout=_IDLE_SECONDS)
        except Empty:
            try:
                return _idle.remove(inbox)
            except ValueError:  # Someone has just taken this thread.
                continue
        work()
        del work
        _idle.append(inbox)


def schedule(awaitable: Awaitable[object], loop: asyncio.AbstractEventLoop | None) -> Future[object]:
    """Awaits on `loop`, or else on one that lasts, as the clients that a tool keeps are bound to their loop.

    The future's result is the value, or what was raised.
    """
    global _shared_loop

    async def outcome() -> object:
        try:
            return await awaitable
        except BaseException as error:  # noqa: BLE001
            return error

    if loop is None:
        with _loop_lock:
            if _shared_loop is None:
                _shared_loop = asyncio.new_event_loop()
                submit(_shared_loop.run_forever)
            loop = _shared_loop
    return asyncio.run_coroutine_threadsafe(outcome(), loop)


class Errand:
    """One call of a function of the host's, plain or async, that can be given up."""

    def __init__(self, function: Callable[[], object], context: Context, loop: asyncio.AbstractEventLoop | None):
        self._function, self._context, self._loop = function, context, loop
        self._task: Future[object] | None = None
        self._dropped = False

    def make(self, later: Callable[[object], object]) -> object:
        """Gives the value, or what was raised. For an async function it gives this errand, and `later` gets those."""
        if self._dropped:
            return self
        context = self._context.copy()
        try:
            result = context.run(self._function)
            if not inspect.isawaitable(result):
                return result
            self._task = context.run(schedule, result, self._loop)
        except BaseException as error:  # noqa: BLE001
            return error
        self._task.add_done_callback(
            lambda task: later(asyncio.CancelledError() if task.cancelled() else task.result())
        )
        if self._dropped:
            self._task.cancel()
        return self

    def drop(self) -> None:
        """Cancels an async function. A plain one that has begun is left behind."""
        self._dropped = True
        if self._task:
            self._task.cancel()


def _forget_threads() -> None:
    global _shared_loop, _loop_lock
    _idle.clear()
    _shared_loop, _loop_lock = None, threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_threads)
