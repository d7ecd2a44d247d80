"""The loops of the builtins for when each turn runs the program's code, which is quicker from bytecode."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = [
    "add_all",
    "apply",
    "backwards",
    "best",
    "count",
    "extend",
    "filtered",
    "mapped",
    "store_pairs",
]


def apply(function: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    return [function(item) for item in items]


def extend(target: list[Any], items: Iterable[Any]) -> None:
    for item in items:
        target.append(item)  # noqa: PERF402


def add_all(target: set[Any], items: Iterable[Any]) -> None:
    for item in items:
        target.add(item)


def store_pairs(target: dict[Any, Any], pairs: Iterable[Any]) -> None:
    for index, pair in enumerate(pairs):
        if type(pair) is tuple and len(pair) == 2:
            target[pair[0]] = pair[1]
        else:
            from _collections import store_pair

            store_pair(target, index, pair)


def count(counts: dict[Any, Any], keys: Iterable[Any]) -> None:
    for key in keys:
        counts[key] = counts.get(key, 0) + 1


def mapped(function: Callable[[Any], Any], items: Iterator[Any]) -> Iterator[Any]:
    try:
        for item in items:
            yield function(item)
    except StopIteration:
        return


def filtered(test: Callable[[Any], Any] | None, items: Iterator[Any]) -> Iterator[Any]:
    try:
        for item in items:
            if item if test is None else test(item):
                yield item
    except StopIteration:
        return


def best(iterable: Iterable[Any], key: Callable[[Any], Any] | None, least: bool) -> tuple[Any, ...]:
    """The result of `min` or `max` in a tuple, which is empty if there are no items."""
    items = iter(iterable)
    for leader in items:
        record = leader if key is None else key(leader)
        for item in items:
            score = item if key is None else key(item)
            if score < record if least else score > record:
                leader, record = item, score
        return (leader,)
    return ()


def backwards(sequence: Any, length: int) -> Iterator[Any]:
    for index in range(length - 1, -1, -1):
        try:
            item = sequence[index]
        except (IndexError, StopIteration):
            return
        yield item
