"""The members of `heapq` that work on any iterables: `merge`, `nlargest` and `nsmallest`. All three are stable."""

from __future__ import annotations

from heapq import heapify, heappop, heapreplace
from itertools import batched
from operator import itemgetter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    type Key = Callable[[Any], Any] | None

__name__ = "heapq"

_BATCH = 1024


def _leaders(n: int, iterable: Iterable[Any], key: Key, descending: bool) -> list[Any]:
    """Sorts a batch at a time into the best so far, so that memory stays in proportion to `n`."""
    if n <= 0:
        return []
    if key is not None:
        pairs = ((key(item), item) for item in iterable)
        return [item for _, item in _best(n, pairs, itemgetter(0), descending)]
    return _best(n, iterable, None, descending)


def _best(n: int, iterable: Iterable[Any], key: Key, descending: bool) -> list[Any]:
    best: list[Any] = []
    for batch in batched(iterable, max(min(n, 1 << 40), _BATCH)):
        if len(best) == n:
            batch = _better(batch, best[-1], key, descending)
        best += batch
        best.sort(key=key, reverse=descending)
        del best[n:]
    return best


def _better(batch: Any, worst: Any, key: Key, descending: bool) -> Any:
    """The items that beat `worst`. After the first batch they are usually few."""
    if key is None:
        return [item for item in batch if (worst < item if descending else item < worst)]
    bar = worst[0]
    return [pair for pair in batch if (bar < pair[0] if descending else pair[0] < bar)]


def nsmallest(n: int, iterable: Iterable[Any], key: Key = None) -> list[Any]:
    return _leaders(n, iterable, key, False)


def nlargest(n: int, iterable: Iterable[Any], key: Key = None) -> list[Any]:
    return _leaders(n, iterable, key, True)


class _Descending:
    __slots__ = ("key",)

    def __init__(self, key: Any) -> None:
        self.key = key

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Descending) and self.key == other.key

    def __lt__(self, other: _Descending) -> Any:
        return other.key < self.key


def merge(*iterables: Iterable[Any], key: Key = None, reverse: bool = False) -> Iterator[Any]:
    def head(position: int, source: Iterator[Any]) -> tuple[Any, int, Any, Iterator[Any]] | None:
        for item in source:
            rank = item if key is None else key(item)
            return _Descending(rank) if reverse else rank, position, item, source
        return None

    heads = [first for position, items in enumerate(iterables) if (first := head(position, iter(items)))]
    heapify(heads)
    while heads:
        _, position, item, source = heads[0]
        yield item
        if following := head(position, source):
            heapreplace(heads, following)
        else:
            heappop(heads)
