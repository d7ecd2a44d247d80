# ruff: noqa: UP008
def failure(action, *args):
    try:
        action(*args)
    except Exception as error:  # noqa: BLE001
        return f"{type(error).__name__}: {error}"


log = []


class Registry(type):
    @classmethod
    def __prepare__(cls, name, bases, **options):
        return {"prepared": options}

    def __new__(cls, name, bases, body, **options):
        return super().__new__(cls, name, bases, body, **options)

    def __call__(cls, *args):
        log.append(cls.__name__)
        return super().__call__(*args)

    def __len__(cls):
        return len(cls.__mro__)


class Base(metaclass=Registry):
    __secret = 1

    def __init_subclass__(cls, tag=None):
        cls.tag = tag

    def chain(self):
        return [self.__secret]


class Left(Base):
    def chain(self):
        return ["left", *super().chain()]


class Right(Base):
    def chain(self):
        return ["right", *super(Right, self).chain()]


class Both(Left, Right, tag="t"):
    def chain(self):
        return [__class__.__name__, *super().chain()]


assert Both().chain() == ["Both", "left", "right", 1] and log == ["Both"] and len(Both) == 5
assert (Both.tag, Both.prepared, Base._Base__secret) == ("t", {"tag": "t"}, 1) and type(
    type("Made", (Both,), {})
) is Registry
assert "consistent method resolution" in failure(type, "Bad", (Base, Left), {})
assert failure(type, "Bad", [], {}) == "TypeError: type.__new__() argument 2 must be tuple, not list"
assert failure(type, "Bad", (int, str), {}) == "TypeError: multiple bases have instance lay-out conflict"
assert failure(Left, 1) == "TypeError: Left() takes no arguments"

both = Both()
Both.chain, Both.__bool__ = lambda self: "replaced", lambda self: False
assert both.chain() == "replaced" and not both


class Meters(float):
    def __new__(cls, number, unit):
        made = super().__new__(cls, number)
        made.unit = unit
        return made


class Attributes(dict):
    __getattr__ = dict.get
    __setattr__ = dict.__setitem__

    def __missing__(self, key):
        return key


table = Attributes()
table.a = Meters(1.5, "m")
assert (
    table.a.unit == "m" and type(table.a * 2) is float and table["b"] == "b" and table.b is None and table == {"a": 1.5}
)
