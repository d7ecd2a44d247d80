"""Native work that runs on a worker while its caller, a thread or a coroutine, waits in a way that can be interrupted.

Python runs no signal handler and no event loop inside a native call. So the caller only waits, hands on the program's
output and keeps the time. Whatever ends its wait also stops the work, which is over before the exception travels on.
"""

import asyncio
import inspect
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar, final

from ._workers import schedule, submit

T = TypeVar("T")
OnOutput = Callable[[str], object]

# Ctrl-C does not end a wait on Windows, nor does a notebook's interrupt.
LONGEST_WAIT = 0.1


@final
class CancelToken:
    """Stops all the work that is given it, now or later. Any thread or signal handler may cancel it."""

    def __init__(self) -> None:
        self._cancelled = False
        self._jobs: set[Job[Any]] = set()

    @property
    def cancelled(self) -> bool:
        """Whether `cancel` has been called."""
        return self._cancelled

    def cancel(self) -> None:
        """Makes each run end as `halted`, with the rule `cancelled`. It does not wait for that."""
        self._cancelled = True
        for job in self._jobs.copy():
            job.stop()


class Output:
    """What a program has printed and the host has not got yet. The limit on output bounds it."""

    def __init__(self, sink: OnOutput) -> None:
        self.sink = sink
        self.pieces: list[str] = []
        self.ring: Callable[[], object] = lambda: None

    def write(self, text: str) -> None:
        self.pieces.append(text)
        if len(self.pieces) == 1:
            self.ring()


class Job(Generic[T]):
    """Work that is waited for once. A subclass says what it is, and calls `_end` when it is over."""

    def __init__(self, native: Any, output: Output | None = None) -> None:
        self._native, self._output = native, output
        self._context = copy_context()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._begun = self._stopped = self._over = False
        self._result: T
        self._error: BaseException | None = None
        self._ring: Callable[[], object]

    def _work(self) -> None:
        raise NotImplementedError

    def _keep_time(self) -> float:
        """Does what is due, and gives the seconds until it is to be called again."""
        return LONGEST_WAIT

    def _caught_up(self) -> None:
        """Called when the host has been given output."""

    def stop(self) -> None:
        """Never waits and takes no lock, as a signal handler may call it."""
        self._stopped = True
        self._native.cancel()

    def _submit(self, work: Callable[[], object]) -> None:
        submit(partial(self._guard, work))

    def _guard(self, work: Callable[[], object]) -> None:
        try:
            work()
        except BaseException as error:  # noqa: BLE001
            self._error = self._error or error
            self._native.cancel()
            self._end()

    def _end(self) -> None:
        self._over = True
        self._ring()

    def _begin(self, cancel: CancelToken | None) -> None:
        if self._output:
            self._output.ring = self._ring
        if cancel:
            cancel._jobs.add(self)
            if cancel.cancelled:
                self.stop()
        self._submit(self._work)
        self._begun = True

    def _outcome(self) -> T:
        if self._error:
            raise self._error
        return self._result

    def wait(self, cancel: CancelToken | None = None) -> T:
        bell: SimpleQueue[None] = SimpleQueue()
        self._ring = partial(bell.put, None)
        try:
            self._begin(cancel)
            self._watch(bell)
        except BaseException:
            self._output = None
            self.stop()
            if self._begun:
                self._watch(bell)
            raise
        finally:
            if cancel:
                cancel._jobs.discard(self)
        return self._outcome()

    def _watch(self, bell: SimpleQueue[None]) -> None:
        while not self._over or self._has_output():
            patience = self._keep_time()
            if self._output and (count := len(self._output.pieces)):
                handing = self._output.sink("".join(self._output.pieces[:count]))
                if inspect.isawaitable(handing):
                    _raise_if_error(schedule(handing, None).result())
                del self._output.pieces[:count]
                self._caught_up()
                continue
            try:
                bell.get(timeout=patience)
            except Empty:
                pass

    async def wait_async(self, cancel: CancelToken | None = None) -> T:
        loop = self._loop = asyncio.get_running_loop()
        bell = asyncio.Event()

        def ring() -> None:
            with suppress(RuntimeError):  # The loop has been closed, so nobody waits.
                loop.call_soon_threadsafe(bell.set)

        self._ring = ring
        try:
            self._begin(cancel)
            await self._watch_async(bell, loop)
        except BaseException as error:
            self._output = None
            self.stop()
            if self._begun and not isinstance(error, GeneratorExit):
                await self._watch_async(bell, loop)
            raise
        finally:
            if cancel:
                cancel._jobs.discard(self)
        return self._outcome()

    async def _watch_async(self, bell: asyncio.Event, loop: asyncio.AbstractEventLoop) -> None:
        while not self._over or self._has_output():
            patience = self._keep_time()
            if self._output and (count := len(self._output.pieces)):
                handing = self._output.sink("".join(self._output.pieces[:count]))
                await (handing if inspect.isawaitable(handing) else asyncio.sleep(0))
                del self._output.pieces[:count]
                self._caught_up()
                continue
            alarm = loop.call_later(patience, bell.set)
            try:
                await bell.wait()
            finally:
                alarm.cancel()
            bell.clear()

    def _has_output(self) -> bool:
        return bool(self._output and self._output.pieces)


def _raise_if_error(outcome: object) -> None:
    if isinstance(outcome, BaseException):
        raise outcome


class Call(Job[T]):
    """One native call, which `native.cancel()` cuts short."""

    def __init__(self, native: Any, call: Callable[[], T], output: Output | None = None) -> None:
        super().__init__(native, output)
        self._call = call

    def _work(self) -> None:
        self._result = self._call()
        self._end()
