"""The loops of the builtins for when each turn runs the program's code, which is quicker from bytecode."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = [
    "add_all",
    "add_up",
    "apply",
    "backwards",
    "best",
    "count",
    "extend",
    "filtered",
    "has_false",
    "has_true",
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


def add_up(items: Iterator[Any], total: Any) -> Any:
    """`sum`, in the same three stages as the native one: ints, floats whose rounding is made up for, and all else."""
    if type(total) is int:
        for item in items:
            total = total + item
            if type(total) is not int:
                break
    if type(total) is float:
        error = 0.0
        for item in items:
            if type(item) is float:
                rounded = total + item
                share = rounded - total
                error += (total - (rounded - share)) + (item - share)
                total = rounded
            elif isinstance(item, int) and item.bit_length() < 64:
                total += item
            else:
                total = _corrected(total, error) + item
                break
        else:
            return _corrected(total, error)
    for item in items:
        total = total + item
    return total


def _corrected(total: float, error: float) -> float:
    return total + error if error and error - error == 0 else total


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
