# ruff: noqa: B019, BLE001
import functools
from collections.abc import Sequence


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


@functools.lru_cache(maxsize=2)
def double(x):
    """Twice."""
    return x * 2


assert [double(x) for x in (1, 2, 1, 3, 2)] == [2, 4, 2, 6, 4] and double.__doc__ == "Twice."
assert repr(double.cache_info()) == "CacheInfo(hits=1, misses=4, maxsize=2, currsize=2)"
assert failure(double, []) == "TypeError: unhashable type: 'list'"
double.cache_clear()
assert double(x=1) == 2 and double.cache_info().currsize == 1 and double.__wrapped__([1]) == [1, 1]

assert functools.reduce(lambda a, b: a * b, range(1, 5)) == 24 and functools.reduce(max, [], None) is None
assert failure(functools.reduce, max, []) == "TypeError: reduce() of empty iterable with no initial value"
assert repr(functools.partial(functools.partial(int, "11"), base=2)) == "functools.partial(<class 'int'>, '11', base=2)"
assert sorted(["3", "30", "9"], key=functools.cmp_to_key(lambda a, b: int(b + a) - int(a + b))) == ["9", "3", "30"]


@functools.total_ordering
class Size:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __hash__(self):
        return self.n

    def __ge__(self, other):
        return self.n >= other.n

    @functools.cached_property
    def items(self):
        return [self.n]

    @functools.cache
    def plus(self, k):
        return self.n + k

    successor = functools.partialmethod(plus, 1)

    @functools.singledispatchmethod
    def take(self, other):
        return "other"

    @take.register
    def _(self, other: int | float):
        return "number"


for a, b in [(1, 2), (2, 2), (3, 2)]:
    assert (Size(a) < Size(b), Size(a) <= Size(b), Size(a) > Size(b)) == (a < b, a <= b, a > b)
size = Size(1)
assert size.items is size.items and size.successor() == 2 and (size.take(1.5), size.take("")) == ("number", "other")

kind = functools.singledispatch(lambda x: "object")
kind.register(Sequence, lambda x: "sequence")
kind.register(str)(lambda x: "text")
assert [kind(x) for x in (1, [], "")] == ["object", "sequence", "text"]
