# ruff: noqa: BLE001, F821, PLC0105, UP006, UP007, UP035, UP045, UP046
import collections.abc
import typing
from typing import (
    Annotated,
    Any,
    Callable,
    ClassVar,
    Dict,
    Generic,
    Iterable,
    List,
    Literal,
    NewType,
    Optional,
    Tuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


T = TypeVar("T")
K = TypeVar("K", bound=str, covariant=True)
assert repr((T, K, K.__bound__)) == "(~T, +K, <class 'str'>)"
assert repr(Dict[str, List[Any]]) == "typing.Dict[str, typing.List[typing.Any]]"
assert repr(Union[int, None]) == "typing.Optional[int]"
assert repr(Union[int, str, None]) == "typing.Union[int, str, NoneType]"
assert repr(List[int] | None) == "typing.Optional[typing.List[int]]"
assert repr(Callable[[int], str]) == "typing.Callable[[int], str]"
assert repr(Callable[..., T][int]) == "typing.Callable[..., int]"
assert (
    repr((Tuple[()], Tuple[int, ...], List["X"]))
    == "(typing.Tuple[()], typing.Tuple[int, ...], typing.List[ForwardRef('X')])"
)
assert repr(Annotated[int, "m"]) == "typing.Annotated[int, 'm']"
assert repr(ClassVar[int]) == "typing.ClassVar[int]"
assert Union[int] is int and Union[int, str] == Union[str, int] == int | str
assert Dict[K, T][str, int] == Dict[str, int] and len({List[int], List[int]}) == 1
assert Literal[1, True].__args__ == (1, True)
assert get_origin(Iterable[int]) is collections.abc.Iterable and get_origin(int) is None
assert get_origin(Optional[int]) is Union and get_args(Callable[[int], str]) == ([int], str)
assert isinstance([], List) and isinstance(None, Optional[int]) and isinstance(len, Callable)
assert failure(lambda: List[int, str]) == "TypeError: Too many arguments for typing.List; actual 2, expected 1"
assert failure(List[int]) == "TypeError: Type List cannot be instantiated; use list() instead"
assert (
    failure(isinstance, [], List[int])
    == "TypeError: Subscripted generics cannot be used with class and instance checks"
)
assert typing.DefaultDict[str, int](int)["a"] == 0
assert NewType("Id", int)(3) == 3
assert all(hasattr(typing, name) for name in ("Self", "Deque", "Pattern", "TextIO", "SupportsAbs", "AnyStr"))


class Box(Generic[T]):
    def __init__(self, item: "list[T] | None", size: Annotated["int", 1] = 0) -> None:
        self.item = item


class Pair(Box[int], Generic[K, T]):
    pass


class Names(List[T]):
    pass


assert repr(Box[int]) == "__main__.Box[int]" and Box[int]([1]).__orig_class__ == Box[int]
assert Pair.__parameters__ == (K, T) and Names[str]("ab") == ["a", "b"]
assert get_type_hints(Box.__init__) == {"item": list[T] | None, "size": int, "return": type(None)}
