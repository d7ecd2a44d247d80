"""`collections.Counter`: a dict of counts, in which a missing key counts zero."""

from __future__ import annotations

from _collections import Counting, count_elements

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__name__ = "collections"
__all__ = ["Counter"]


def _is_mapping(source: Any) -> bool:
    return (
        isinstance(source, dict)
        or not isinstance(source, (str, list))
        and hasattr(source, "keys")
        and hasattr(source, "items")
    )


def _merged(left: Any, right: Any, merge: Callable[[Any, Any], Any]) -> Any:
    """The positive results of `merge` on the two counts of each key."""
    if not isinstance(right, Counter):
        return NotImplemented
    result = Counter()
    for key in {**left, **right}:
        count = merge(left.get(key, 0), right.get(key, 0))
        if count > 0:
            result[key] = count
    return result


def _merge_into(left: Any, right: Any, keys: Any, merge: Callable[[Any, Any], Any]) -> Any:
    for key in list(keys):
        left[key] = merge(left[key], right[key])
    for key in [key for key, count in left.items() if not count > 0]:
        del left[key]
    return left


def _holds(left: Any, right: Any, relation: Callable[[Any, Any], Any]) -> Any:
    if not isinstance(right, Counter):
        return NotImplemented
    return all(relation(left[key], right[key]) for key in {**left, **right})


class Counter(Counting):
    def __init__(self, iterable: Any = None, /, **counts: Any) -> None:
        if iterable is not None or counts:
            self.update(iterable, **counts)

    def __delitem__(self, key: Any) -> None:
        dict.pop(self, key, None)

    def update(self, iterable: Any = None, /, **counts: Any) -> None:  # type: ignore[override]
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            count_elements(self, iterable)
        elif self:
            for key, count in iterable.items():
                self[key] = count + self.get(key, 0)
        else:
            dict.update(self, iterable)
        if counts:
            self.update(counts)

    def subtract(self, iterable: Any = None, /, **counts: Any) -> None:
        for source in ({} if iterable is None else iterable, counts):
            for key, count in source.items() if _is_mapping(source) else ((key, 1) for key in source):
                self[key] = self.get(key, 0) - count

    def total(self) -> Any:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        items, counts = list(self.items()), list(self.values())
        if n == 1 and items:
            return [items[counts.index(max(counts))]]
        order = sorted(range(len(items)), key=counts.__getitem__, reverse=True)
        return [items[index] for index in (order if n is None else order[: max(n, 0)])]

    def elements(self) -> Iterator[Any]:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> Any:
        return type(self)(self)

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> Any:  # type: ignore[override]
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def __repr__(self) -> str:
        try:
            shown = dict(self.most_common())
        except TypeError:
            shown = dict(self)
        return f"{type(self).__name__}({shown or ''})"

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        if dict.__eq__(self, other):
            return True
        return (0 in self.values() or 0 in other.values()) and _holds(self, other, lambda a, b: a == b)

    def __ne__(self, other: object) -> Any:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return _holds(self, other, lambda a, b: a <= b)

    def __ge__(self, other: Any) -> Any:
        return _holds(self, other, lambda a, b: a >= b)

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def __add__(self, other: Any) -> Any:
        return _merged(self, other, lambda a, b: a + b)

    def __sub__(self, other: Any) -> Any:
        return _merged(self, other, lambda a, b: a - b)

    def __or__(self, other: Any) -> Any:
        return _merged(self, other, max)

    def __and__(self, other: Any) -> Any:
        return _merged(self, other, min)

    def __pos__(self) -> Any:
        return Counter() + self

    def __neg__(self) -> Any:
        return Counter() - self

    def __iadd__(self, other: Any) -> Any:
        return _merge_into(self, other, dict(other.items()), lambda a, b: a + b)

    def __isub__(self, other: Any) -> Any:
        return _merge_into(self, other, dict(other.items()), lambda a, b: a - b)

    def __ior__(self, other: Any) -> Any:  # type: ignore[override]
        return _merge_into(self, other, dict(other.items()), max)

    def __iand__(self, other: Any) -> Any:
        return _merge_into(self, other, self, min)
