# ruff: noqa: BLE001, RUF012
from enum import CONTINUOUS, UNIQUE, Enum, Flag, IntEnum, IntFlag, StrEnum, auto, unique, verify


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


class Color(Enum):
    RED = auto()
    GREEN = 5
    BLUE = auto()
    CRIMSON = 1
    name = [0]

    @classmethod
    def _missing_(cls, value):
        return cls.__members__.get(value)


assert (
    repr(list(Color)[:3]) == "[<Color.RED: 1>, <Color.GREEN: 5>, <Color.BLUE: 6>]" and repr(Color) == "<enum 'Color'>"
)
assert Color(1) is Color.CRIMSON is Color["RED"] is Color("RED") and Color([0]) is Color.name
assert f"{Color.RED} {Color.RED.name} {Color.RED.value}" == "Color.RED RED 1" and 5 in Color and Color.RED != 1
assert failure(Color, 9) == "ValueError: 9 is not a valid Color"
assert failure(setattr, Color, "RED", 2) == "AttributeError: cannot reassign member 'RED'"
assert failure(unique, Color) == "ValueError: duplicate values found in <enum 'Color'>: CRIMSON -> RED"


class Planet(Enum):
    EARTH = (6, 2)

    def __init__(self, mass, radius):
        self.density = mass / radius


class Coded(int, Enum):
    OK = 200, "fine"

    def __new__(cls, code, label):
        made = int.__new__(cls, code)
        made._value_, made.label = code, label
        return made


class Mode(str, Enum):
    FAST = "fast"


assert Planet.EARTH.density == 3 and Planet(6, 2) is Planet.EARTH and Coded(200).label == "fine"
assert (
    Mode.FAST == "fast" and f"{Mode.FAST} {Mode.FAST!r}" == "Mode.FAST <Mode.FAST: 'fast'>" and {"fast": 1}[Mode.FAST]
)
Level = IntEnum("Level", "LOW HIGH", start=3)
assert f"{Level.LOW} {Level.HIGH:03} {Level.LOW!r}" == "3 004 <Level.LOW: 3>" and Level.LOW + 1 == Level.HIGH
assert verify(UNIQUE, CONTINUOUS)(Level) is Level
assert (
    failure(verify(CONTINUOUS), Enum("Gap", {"A": 1, "B": 4})) == "ValueError: invalid enum 'Gap': missing values 2, 3"
)
assert str(StrEnum("Word", ["ONE"]).ONE) == "one"


class Access(Flag):
    R = auto()
    W = auto()
    X = auto()
    RW = R | W


assert repr([Access.R | Access.W, ~Access.W, Access(0)]) == "[<Access.RW: 3>, <Access.R|X: 5>, <Access: 0>]"
assert (
    list(Access.RW) == [Access.R, Access.W] and len(Access) == 3 and Access.R in Access.RW and not Access.R & Access.W
)
assert failure(Access, 8) == "ValueError: <flag 'Access'> invalid value 8\n    given 0b0 1000\n  allowed 0b0 0111"
Bits = IntFlag("Bits", "A B")
assert repr([Bits.A | 8, ~Bits.A, Bits(8)]) == "[<Bits.A|8: 9>, <Bits.B: 2>, <Bits: 8>]" and str(Bits.A | Bits.B) == "3"
