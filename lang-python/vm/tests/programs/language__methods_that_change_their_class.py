"""A special method may replace itself or change its object's class, and the operation that called it still ends well."""

import bisect
from collections import namedtuple

calls = []


class Spent:
    pass


class Single:
    def __add__(self, other):
        self.__class__ = Spent
        return "added"

    def __call__(self):
        self.__class__ = Spent
        return "called"

    def __hash__(self):
        Single.__hash__ = None
        return 1

    def __setattr__(self, name, value):
        calls.append(name)
        del Single.__setattr__


single = Single()
single.size = 1
assert calls == ["size"] and single.__dict__ == {}
assert sum([1], Single()) == "added" and next(map(lambda it: it(), [Single()])) == "called"  # noqa: C417
assert len({Single()}) == 1


class Shared:
    def __new__(cls):
        made = super().__new__(cls)
        cls.__new__ = lambda cls: made
        return made

    def __init__(self):
        calls.append("init")
        Shared.__init__ = lambda self: None


assert Shared() is Shared() and calls == ["size", "init"]


class Overwriting:
    def __lt__(self, other):
        calls.append(other)
        items[1] = 9
        return False

    def __eq__(self, other):
        items[0] = 5
        return True


items, calls = [1, 2, 3], []
assert bisect.bisect(items, Overwriting()) == 3 and calls == [2, 3]
items = [Overwriting(), 1]
assert items.count(1) == 2

Point = namedtuple("Point", "x y z", defaults=[9])
Point.__new__.__defaults__ = (1, 2, 3)
assert Point() == (1, 2, 3) and Point(7, 8) == (7, 8, 3) and Point(y=0) == (1, 0, 3)
assert Point.__new__.__defaults__ == (1, 2, 3)
