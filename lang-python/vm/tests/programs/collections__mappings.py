# ruff: noqa: BLE001, C408
from collections import ChainMap, Counter, OrderedDict, UserDict, UserList, UserString, defaultdict, namedtuple


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


counts = Counter("abracadabra")
assert repr(counts) == "Counter({'a': 5, 'b': 2, 'r': 2, 'c': 1, 'd': 1})" and counts["z"] == 0
assert counts.most_common(1) == [("a", 5)] and counts.most_common(3)[1:] == [("b", 2), ("r", 2)]
assert counts - Counter(a=9, b=1) == Counter("brrcd") and counts & Counter("aaz") == {"a": 2}
assert Counter(a=0) == Counter() and Counter("a") < Counter("ab") and -Counter(a=-1) == {"a": 1}
counts.subtract("aaaaaz")
assert counts.total() == 5 and "".join(counts.elements()) == "bbrrcd"

ordered = OrderedDict(a=1, b=2, c=3)
ordered.move_to_end("a")
ordered.move_to_end("c", last=False)
assert (
    repr(ordered) == "OrderedDict({'c': 3, 'b': 2, 'a': 1})" and repr(ordered.keys()) == "odict_keys(['c', 'b', 'a'])"
)
assert ordered == dict(a=1, b=2, c=3) and ordered != OrderedDict(a=1, b=2, c=3)
assert ordered.popitem(last=False) == ("c", 3) and ordered.popitem() == ("a", 1)
assert failure(OrderedDict().popitem) == "KeyError: 'dictionary is empty'"

groups = defaultdict(list, a=[1])
groups["b"].append(2)
assert repr(groups) == "defaultdict(<class 'list'>, {'a': [1], 'b': [2]})" and groups.get("c") is None
assert groups.copy().default_factory is list and type(groups | {}) is defaultdict
assert defaultdict(lambda: defaultdict(int))[1][2] == 0 and failure(lambda: defaultdict()[1]) == "KeyError: 1"

chain = ChainMap({"a": 1}, {"a": 0, "b": 2})
chain["c"] = 3
assert dict(chain) == {"a": 1, "b": 2, "c": 3} and repr(chain.parents) == "ChainMap({'a': 0, 'b': 2})"
assert failure(chain.pop, "b") == "KeyError: \"Key not found in the first mapping: 'b'\""

Point = namedtuple("Point", "x, y", defaults=[0])
assert repr(Point(1)._replace(y=2)) == "Point(x=1, y=2)" and Point._make([1, 2]).y == 2 and Point(1) == (1, 0)
assert namedtuple("R", "a def a", rename=True)._fields == ("a", "_1", "_2")
assert failure(Point) == "TypeError: Point.__new__() missing 1 required positional argument: 'x'"
assert failure(setattr, Point(1), "x", 2) == "AttributeError: can't set attribute"
assert (
    failure(namedtuple, "P", ["a):pass#"])
    == "ValueError: Type names and field names must be valid identifiers: 'a):pass#'"
)


class Lower(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)


assert repr(Lower({"A": 1}, B=2) | {"C": 3}) == "{'a': 1, 'b': 2, 'c': 3}"
assert type(UserList([2, 1])[:1] + [3]) is UserList and sorted(UserList([2, 1]) * 2) == [1, 1, 2, 2]
assert UserString("ab").upper() + "c" == "ABc" and UserString("a b").split() == ["a", "b"]

for ordered, kind in [(OrderedDict(), KeyError), (OrderedDict(a=1), TypeError)]:
    try:
        ordered.move_to_end([])
    except kind:
        continue
    raise AssertionError(kind)
