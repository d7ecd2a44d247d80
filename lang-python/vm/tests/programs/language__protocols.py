# ruff: noqa: PLR0124
from collections import OrderedDict, deque


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:  # noqa: BLE001
        return f"{type(error).__name__}: {error}"


class Two:
    __match_args__ = ("real",)
    real = 2

    def __index__(self):
        return 2

    def __add__(self, other):
        return NotImplemented

    def __radd__(self, other):
        return "reflected"

    def __gt__(self, other):
        return "greater"

    def __format__(self, spec):
        return spec

    def __getitem__(self, index):
        return "ab"[index]

    def __len__(self):
        return 2


two = Two()
assert (1 + two, [] + two, 1 < two, f"{two:>x}") == ("reflected", "reflected", "greater", ">x")
assert ("a" * two, "abc"[two], hex(two), float(two)) == ("aa", "c", "0x2", 2.0)
assert list(reversed(two)) == ["b", "a"] == sorted(two, reverse=True) and "b" in two
assert failure(lambda: two + two) == "TypeError: unsupported operand type(s) for +: 'Two' and 'Two'"
assert failure(lambda: two <= two) == "TypeError: '<=' not supported between instances of 'Two' and 'Two'"
assert failure(list, zip("ab", "a", strict=True)) == "ValueError: zip() argument 2 is shorter than argument 1"


def shape(subject):
    match subject:
        case bool():
            return "bool"
        case int(number) | Two(number) if number > 1:
            return number
        case [first, [*others]]:
            return first, others
        case {"a": 1, **rest}:
            return rest


subjects = [True, 1, two, deque([1, range(2)]), OrderedDict(a=1, b=2), "ab"]
assert list(map(shape, subjects)) == ["bool", None, 2, (1, [0, 1]), {"b": 2}, None]


class Reflecting(str):
    def __radd__(self, other):
        return "reflected" if self else NotImplemented


extended = original = [1]
extended += Reflecting("")
assert extended is original
extended += Reflecting("a")
assert (extended, original) == ("reflected", [1])
