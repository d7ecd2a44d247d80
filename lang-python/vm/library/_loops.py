"""The loops of the builtins for when each turn runs the program's code, which is quicker from bytecode."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = ["apply", "backwards", "best", "extend", "has_false", "has_true"]


def apply(function: Callable[[Any], Any], items: Iterable[Any]) -> list[Any]:
    return [function(item) for item in items]


def extend(target: list[Any], items: Iterable[Any]) -> None:
    for item in items:
        target.append(item)  # noqa: PERF402


def has_true(items: Iterable[Any]) -> bool:
    for item in items:
        if item:
            return True
    return False


def has_false(items: Iterable[Any]) -> bool:
    for item in items:
        if not item:
            return True
    return False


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
