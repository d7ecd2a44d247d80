# ruff: noqa: BLE001
from typing import NamedTuple, NotRequired, Protocol, SupportsInt, TypedDict, is_typeddict, runtime_checkable


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


class Point(NamedTuple):
    x: int
    y: int = 2

    def total(self):
        return self.x + self.y


assert repr(Point(1)) == "Point(x=1, y=2)" and Point(y=5, x=1).total() == 6
assert Point.__annotations__ == {"x": int, "y": int} and Point._field_defaults == {"y": 2}
assert NamedTuple("Row", [("a", int)])(1)._asdict() == {"a": 1}


class User(TypedDict):
    name: str
    age: NotRequired[int]


class Admin(User, total=False):
    level: int


assert type(Admin(name="a")) is dict and is_typeddict(Admin) and not is_typeddict(dict)
assert Admin.__required_keys__ == {"name"} and Admin.__optional_keys__ == {"age", "level"}
assert TypedDict("Row", {"a-b": int}).__annotations__ == {"a-b": int}
assert failure(isinstance, {}, User) == "TypeError: TypedDict does not support instance and class checks"


@runtime_checkable
class Named(Protocol):
    name: str

    def greet(self):
        return "hello " + self.name


class Closable[T](Protocol):
    def close(self) -> T: ...


class Person(Named):
    def __init__(self, name):
        self.name = name


class Duck:
    name = "duck"
    greet = print


assert Person("a").greet() == "hello a" and isinstance(Duck(), Named) and not isinstance(1, Named)
assert isinstance(1.5, SupportsInt) and not isinstance("1", SupportsInt)
assert failure(Named) == "TypeError: Protocols cannot be instantiated"
assert "only be used with @runtime_checkable" in failure(isinstance, 1, Closable)
