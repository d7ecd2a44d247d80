"""Stable sorting by keys whose `<` may be the program's own code.

Fewer than 64 keys are compared in the same pairs as CPython compares them, so errors name the same types, and keys with
no total order, such as NaNs and sets, end up in the same places.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["sort"]

_SHORT = 64


def sort(keys: list[Any], items: list[Any], reverse: bool) -> None:
    """Puts `items` in the order of their `keys`, or leaves them as they are if a comparison raises."""
    positions = list(range(len(keys)))
    order = _sorted(keys, positions[::-1])[::-1] if reverse else _sorted(keys, positions)
    items[:] = [items[position] for position in order]


def _sorted(keys: list[Any], positions: list[int]) -> list[int]:
    if len(positions) < _SHORT:
        return _inserted(keys, positions)
    middle = len(positions) // 2
    return _merged(keys, _sorted(keys, positions[:middle]), _sorted(keys, positions[middle:]))


def _leading_run(keys: list[Any], positions: list[int]) -> list[int]:
    """The positions up to the first change of direction, in order."""
    falling = bool(keys[positions[1]] < keys[positions[0]])
    end = 2
    while end < len(positions) and bool(keys[positions[end]] < keys[positions[end - 1]]) is falling:
        end += 1
    return positions[end - 1 :: -1] if falling else positions[:end]


def _inserted(keys: list[Any], positions: list[int]) -> list[int]:
    order = _leading_run(keys, positions)
    for position in positions[len(order) :]:
        key, low, high = keys[position], 0, len(order)
        while low < high:
            middle = (low + high) >> 1
            if key < keys[order[middle]]:
                high = middle
            else:
                low = middle + 1
        order.insert(low, position)
    return order


def _merged(keys: list[Any], left: list[int], right: list[int]) -> list[int]:
    if not keys[right[0]] < keys[left[-1]]:
        return left + right
    order = []
    taken, available, rival = 0, len(right), keys[right[0]]
    for position in left:
        key = keys[position]
        while taken < available and rival < key:
            order.append(right[taken])
            taken += 1
            if taken < available:
                rival = keys[right[taken]]
        order.append(position)
    return order + right[taken:]
