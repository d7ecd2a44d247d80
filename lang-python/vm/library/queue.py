"""Queues. There is one thread, so a wait either runs out its time-out or could never end, which is an error."""

from __future__ import annotations

from _queues import FirstInFirstOut, LastInFirstOut, LowestFirst
from _vm import sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__all__ = ["Empty", "Full", "LifoQueue", "PriorityQueue", "Queue", "SimpleQueue"]


class Empty(Exception):
    __module__ = "_queue"


class Full(Exception):
    pass


def _give_up(error: type[Exception], block: bool, timeout: float | None) -> NoReturn:
    if block:
        if timeout is None:
            raise RuntimeError(
                f"the queue is {error.__name__.lower()} and no other thread exists: this would wait forever"
            )
        if timeout < 0:
            raise ValueError("'timeout' must be a non-negative number")
        sleep(timeout)
    raise error


class Queue(FirstInFirstOut):
    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        if self.maxsize and self.full():
            _give_up(Full, block, timeout)
        self._put(item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        if not self.queue:
            _give_up(Empty, block, timeout)
        return self._get()

    def put_nowait(self, item: Any) -> None:
        self.put(item, False)

    def get_nowait(self) -> Any:
        return self.get(False)

    def join(self) -> None:
        if self.unfinished_tasks:
            raise RuntimeError("the queue has unfinished tasks and no other thread exists: this would wait forever")


class LifoQueue(LastInFirstOut, Queue):
    pass


class PriorityQueue(LowestFirst, Queue):
    pass


class SimpleQueue(Queue):
    def __init__(self) -> None:
        super().__init__()
