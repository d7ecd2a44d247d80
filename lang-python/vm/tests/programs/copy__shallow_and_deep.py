from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from copy import copy, deepcopy
from types import SimpleNamespace

shared = [1]
cycle = {"a": shared, "b": (shared, "x")}
cycle["self"] = cycle
twin = deepcopy(cycle)
assert twin["self"] is twin and twin["a"] is twin["b"][0] is not shared and copy(cycle)["a"] is shared


class Slotted:
    __slots__ = ("__hidden", "unset")

    def __init__(self):
        self.__hidden = shared

    def get(self):
        return self.__hidden


class Cached:
    def __getstate__(self):
        return {"cache": None}


assert copy(Slotted()).get() is shared and deepcopy(Slotted().get)() is not shared and deepcopy(Cached()).cache is None
for value in [
    Counter("aab"),
    OrderedDict(a=shared),
    defaultdict(list, a=shared),
    deque([shared], 3),
    namedtuple("P", "x")(shared),
    SimpleNamespace(a=shared),
    {1, (2, 3)},
    bytearray(b"a"),
    ValueError(shared),
]:
    for made in copy(value), deepcopy(value):
        assert made is not value and type(made) is type(value) and repr(made) == repr(value)
assert deepcopy(deque([shared]))[0] is not shared
