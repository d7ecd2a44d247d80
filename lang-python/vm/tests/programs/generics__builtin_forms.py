# ruff: noqa: BLE001, F821
import types


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


assert repr(dict[str, list[int | None]]) == "dict[str, list[int | None]]"
assert repr((tuple[()], tuple[int, ...], list["a"])) == "(tuple[()], tuple[int, ...], list['a'])"
assert list[int] == list[int] != list[str] and list[int]("a") == ["a"]
assert list[int].__origin__ is list and (int | str | int).__args__ == (int, str)
assert isinstance(list[int], types.GenericAlias) and isinstance(int | None, types.UnionType)
assert isinstance(1, str | int) and not isinstance(1, str | None) and issubclass(bool, int | str)
assert failure(isinstance, [], list[int]) == "TypeError: isinstance() argument 2 cannot be a parameterized generic"
assert failure(lambda: int | 3) == "TypeError: unsupported operand type(s) for |: 'type' and 'int'"

type Pair[T] = tuple[T, T]
type Later = list[Box]


class Box[T: Bound, *Ts, **P]:
    pass


class Bound(list[int]):
    pass


assert repr((Pair, Pair[int], Pair.__value__[int])) == "(Pair, Pair[int], tuple[int, int])"
assert Later.__value__ == list[Box] and repr(Box.__type_params__) == "(T, Ts, P)"
assert Box.__type_params__[0].__bound__ is Bound and Bound([1]) == [1]
