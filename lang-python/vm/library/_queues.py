"""What the queues of `queue` and of `asyncio` share: a bounded store, in one of three orders, and a count of open work."""

from __future__ import annotations

from _collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["FirstInFirstOut", "LastInFirstOut", "LowestFirst"]


class FirstInFirstOut:
    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self.unfinished_tasks = 0
        self._init(maxsize)

    def __class_getitem__(cls, item: Any) -> Any:
        from _generics import GenericAlias

        return GenericAlias(cls, item)

    def _init(self, maxsize: int) -> None:
        self.queue: Any = deque()

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()

    def qsize(self) -> int:
        return len(self.queue)

    def empty(self) -> bool:
        return not self.queue

    def full(self) -> bool:
        return 0 < self.maxsize <= len(self.queue)

    def task_done(self) -> None:
        if not self.unfinished_tasks:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1


class LastInFirstOut(FirstInFirstOut):
    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


class LowestFirst(FirstInFirstOut):
    def _init(self, maxsize: int) -> None:
        import heapq

        self.queue = []
        self._heapq = heapq

    def _put(self, item: Any) -> None:
        self._heapq.heappush(self.queue, item)

    def _get(self) -> Any:
        return self._heapq.heappop(self.queue)
