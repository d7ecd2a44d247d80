# ruff: noqa: BLE001
from abc import ABC, abstractmethod
from collections import abc, deque


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


class Shape(ABC):
    @abstractmethod
    def area(self): ...

    @property
    @abstractmethod
    def name(self): ...


class Half(Shape):
    name = "half"


class Square(Half):
    def area(self):
        return 4


assert Shape.__abstractmethods__ == {"area", "name"} and Square().area() == 4
assert (
    failure(Half)
    == "TypeError: Can't instantiate abstract class Half without an implementation for abstract method 'area'"
)
assert not isinstance(True, Shape) and Half.register(int) is int and isinstance(True, Shape)

samples = [[], (), "", {}, set(), range(0), deque(), {}.keys(), iter(()), (x for x in ()), len, 1]
for interface, wanted in [
    (abc.Sequence, "111001100000"),
    (abc.MutableSequence, "100000100000"),
    (abc.Mapping, "000100000000"),
    (abc.Set, "000010010000"),
    (abc.Iterable, "111111111100"),
    (abc.Collection, "111111110000"),
    (abc.Iterator, "000000001100"),
    (abc.Generator, "000000000100"),
    (abc.Hashable, "011001001111"),
    (abc.Callable, "000000000010"),
]:
    assert "".join(str(int(isinstance(sample, interface))) for sample in samples) == wanted, interface


class Store:
    def __init__(self, data):
        self.data = data

    def __getitem__(self, key):
        return self.data[key]

    def __setitem__(self, key, value):
        self.data[key] = value

    def __delitem__(self, key):
        del self.data[key]

    def __len__(self):
        return len(self.data)


class Table(Store, abc.MutableMapping):
    def __iter__(self):
        return iter(self.data)


class Row(Store, abc.MutableSequence):
    def insert(self, index, value):
        self.data.insert(index, value)


table = Table({})
table.update({"a": 1}, b=2)
assert table.setdefault("c", 3) == 3 and table.pop("a") == 1 and table.popitem() == ("b", 2)
assert table == {"c": 3} and ("c", 3) in table.items() and table.keys() | {"d"} == {"c", "d"}
row = Row([1])
row += [2, 3]
row.reverse()
assert list(row) == [3, 2, 1] and row.index(1) == 2 and row.pop() == 1 and 3 in row
match row, table:
    case [first, *_], {"c": value}:
        matched = first, value
assert matched == (3, 3)
