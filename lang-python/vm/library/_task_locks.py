"""How tasks of `asyncio` wait for each other: locks, events and queues. All serve their waiters in order of arrival."""

from __future__ import annotations

from _collections import deque

from _event_loop import CancelledError, Future
from _queues import FirstInFirstOut, LastInFirstOut, LowestFirst

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "asyncio"
__all__ = [
    "Barrier",
    "BoundedSemaphore",
    "BrokenBarrierError",
    "Condition",
    "Event",
    "LifoQueue",
    "Lock",
    "PriorityQueue",
    "Queue",
    "QueueEmpty",
    "QueueFull",
    "Semaphore",
]


class _Line:
    """Tasks that wait their turn."""

    def __init__(self) -> None:
        self.waiting: Any = deque()

    async def join(self, pass_on: Callable[[], object] | None = None) -> None:
        """Waits to be woken. A task that is cancelled just after that calls `pass_on`, so that the turn is not lost."""
        turn = Future()
        self.waiting.append(turn)
        try:
            await turn
        except CancelledError:
            if pass_on is not None and not turn.cancelled():
                pass_on()
            raise

    def wake_one(self) -> bool:
        while self.waiting:
            turn = self.waiting.popleft()
            if not turn.done():
                turn.set_result(None)
                return True
        return False

    def wake_all(self) -> None:
        while self.wake_one():
            pass


class _Held:
    acquire: Any
    release: Any

    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *details: object) -> None:
        self.release()


class _Permits(_Held):
    """A freed permit goes straight to the first waiter, so nobody can jump the line."""

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        self._value = self._initial = value
        self._line = _Line()

    def locked(self) -> bool:
        return not self._value

    async def acquire(self) -> bool:
        if self._value:
            self._value -= 1
        else:
            await self._line.join(self.release)
        return True

    def release(self) -> None:
        if not self._line.wake_one():
            self._value += 1


class Semaphore(_Permits):
    pass


class BoundedSemaphore(Semaphore):
    def release(self) -> None:
        if self._value >= self._initial:
            raise ValueError("BoundedSemaphore released too many times")
        super().release()


class Lock(_Permits):
    def __init__(self) -> None:
        super().__init__()

    def release(self) -> None:
        if self._value:
            raise RuntimeError("Lock is not acquired.")
        super().release()


class Event:
    def __init__(self) -> None:
        self._is_set = False
        self._line = _Line()

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        self._is_set = True
        self._line.wake_all()

    def clear(self) -> None:
        self._is_set = False

    async def wait(self) -> bool:
        if not self._is_set:
            await self._line.join()
        return True


class Condition(_Held):
    def __init__(self, lock: Any = None) -> None:
        lock = Lock() if lock is None else lock
        self.acquire, self.release, self.locked = lock.acquire, lock.release, lock.locked
        self._line = _Line()

    def _require_lock(self, action: str) -> None:
        if not self.locked():
            raise RuntimeError(f"cannot {action} on un-acquired lock")

    async def wait(self) -> bool:
        self._require_lock("wait")
        self.release()
        try:
            await self._line.join()
        finally:
            await self._reacquire()
        return True

    async def _reacquire(self) -> None:
        """The caller will release the lock, so even a cancellation has to wait until it is held."""
        try:
            await self.acquire()
        except CancelledError:
            await self._reacquire()
            raise

    async def wait_for(self, predicate: Callable[[], Any]) -> Any:
        while not (result := predicate()):
            await self.wait()
        return result

    def notify(self, n: int = 1) -> None:
        self._require_lock("notify")
        while n > 0 and self._line.wake_one():
            n -= 1

    def notify_all(self) -> None:
        self.notify(len(self._line.waiting))


class BrokenBarrierError(RuntimeError):
    pass


class Barrier:
    def __init__(self, parties: int) -> None:
        if parties < 1:
            raise ValueError("parties must be > 0")
        self.parties = parties
        self.broken = False
        self._arrived: list[Any] = []

    @property
    def n_waiting(self) -> int:
        return len(self._arrived)

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *details: object) -> None:
        pass

    async def wait(self) -> int:
        if self.broken:
            raise BrokenBarrierError("Barrier aborted")
        position = len(self._arrived)
        if position + 1 == self.parties:
            self._dismiss(True)
            return position
        turn = Future()
        self._arrived.append(turn)
        try:
            if not await turn:
                raise BrokenBarrierError("Abort or reset of barrier")
        finally:
            if turn in self._arrived:
                self._arrived.remove(turn)
        return position

    def _dismiss(self, passed: bool) -> None:
        while self._arrived:
            self._arrived.pop(0)._wake(passed)

    async def reset(self) -> None:
        self.broken = False
        self._dismiss(False)

    async def abort(self) -> None:
        self.broken = True
        self._dismiss(False)


class QueueEmpty(Exception):
    pass


class QueueFull(Exception):
    pass


class Queue(FirstInFirstOut):
    def __init__(self, maxsize: int = 0) -> None:
        super().__init__(maxsize)
        self._getters, self._putters, self._joiners = _Line(), _Line(), _Line()

    def put_nowait(self, item: Any) -> None:
        if self.full():
            raise QueueFull
        self._put(item)
        self.unfinished_tasks += 1
        self._getters.wake_one()

    def get_nowait(self) -> Any:
        if self.empty():
            raise QueueEmpty
        item = self._get()
        self._putters.wake_one()
        return item

    async def put(self, item: Any) -> None:
        while self.full():
            await self._putters.join(self._putters.wake_one)
        self.put_nowait(item)

    async def get(self) -> Any:
        while self.empty():
            await self._getters.join(self._getters.wake_one)
        return self.get_nowait()

    def task_done(self) -> None:
        super().task_done()
        if not self.unfinished_tasks:
            self._joiners.wake_all()

    async def join(self) -> None:
        if self.unfinished_tasks:
            await self._joiners.join()


class LifoQueue(LastInFirstOut, Queue):
    pass


class PriorityQueue(LowestFirst, Queue):
    pass
