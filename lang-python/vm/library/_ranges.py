"""The arithmetic of `range` and `slice` on integers of any size."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["backwards", "contains", "count", "essence", "index", "indices", "item", "length", "select", "walk"]


def length(numbers: range) -> int:
    return max(-((numbers.start - numbers.stop) // numbers.step), 0)


def essence(numbers: range) -> tuple[int, int | None, int | None]:
    """What ranges with the same items have in common."""
    size = length(numbers)
    return size, numbers.start if size else None, numbers.step if size > 1 else None


def walk(numbers: range) -> Iterator[int]:
    number, step = numbers.start, numbers.step
    end = number + step * length(numbers)
    while number != end:
        yield number
        number += step


def backwards(numbers: range) -> Iterator[int]:
    return iter(numbers[::-1])


def item(numbers: range, position: int) -> int:
    size = length(numbers)
    if not -size <= position < size:
        raise IndexError("range object index out of range")
    return numbers.start + position % size * numbers.step


def select(numbers: range, part: slice) -> range:
    start, stop, step = indices(part, length(numbers))
    return range(numbers.start + start * numbers.step, numbers.start + stop * numbers.step, step * numbers.step)


def _positions(numbers: range, value: Any) -> Iterator[int]:
    """Where `value` is. Only an int's place can be worked out; anything else may be equal to any item."""
    if type(value) in (int, bool):
        position, remainder = divmod(value - numbers.start, numbers.step)
        return iter([position] if not remainder and 0 <= position < length(numbers) else [])
    return (position for position, number in enumerate(numbers) if number == value)


def contains(numbers: range, value: Any) -> bool:
    return next(_positions(numbers, value), None) is not None


def count(numbers: range, value: Any) -> int:
    return sum(1 for _ in _positions(numbers, value))


def index(numbers: range, value: Any) -> int:
    for position in _positions(numbers, value):
        return position
    raise ValueError(
        f"{value} is not in range" if type(value) in (int, bool) else "sequence.index(x): x not in sequence"
    )


def _integer(value: Any) -> int:
    if not hasattr(type(value), "__index__"):
        raise TypeError("slice indices must be integers or None or have an __index__ method")
    return range(value).stop


def indices(part: slice, size: int) -> tuple[int, int, int]:
    if size < 0:
        raise ValueError("length should not be negative")
    step = 1 if part.step is None else _integer(part.step)
    if not step:
        raise ValueError("slice step cannot be zero")
    ends = (0, size) if step > 0 else (size - 1, -1)

    def clamped(bound: Any, default: int) -> int:
        if bound is None:
            return default
        position = _integer(bound)
        return max(position + size, min(ends)) if position < 0 else min(position, max(ends))

    return clamped(part.start, ends[0]), clamped(part.stop, ends[1]), step
