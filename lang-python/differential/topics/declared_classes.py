"""Dataclasses with each option, enumerations and flags of each base, and the printing and equality of type hints."""

from random import Random

from topics._draw import keywords

PRELUDE = """
import copy, dataclasses, enum
from dataclasses import InitVar, asdict, astuple, dataclass, field, replace
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto
from typing import *
T = TypeVar("T")
"""
FIELDS = ["int", "int", "int = 1", "list = field(default_factory=list)", "InitVar[int] = 2", "ClassVar[int] = 3"]
FIELDS += [
    f"int = field(default=4, {option})" for option in ("init=False", "repr=False", "compare=False", "kw_only=True")
]
RECORD = """x; x == R(1); x < R(2); x >= R(1, 2); hash(x) == hash(R(1)); asdict(x); astuple(x); replace(x, a=5); R(); R(1, b=2);
R.__match_args__; setattr(x, 'a', 2); delattr(x, 'a'); copy.deepcopy(x); [f.name for f in dataclasses.fields(x)]"""
MEMBER = """list(E); dict(E.__members__); x; str(x); f'{x:>9}'; x.name; x.value; E(1); E(2); E(7); E('a'); E['B']; x == 1;
x is E.B; 1 in E; bool(x); len(E); x < E.B; list(reversed(E)); copy.deepcopy(x) is x; x + x"""
FLAG = (
    "x | E.B; x & E.C; x ^ E.C; ~x; ~(x | E.B); list(x | E.C); x in E.C; E(0); E(6); E(-1); x | 8; str(x | E.B); len(x)"
)


def record(rng: Random) -> str:
    options = keywords(rng, dict.fromkeys(["order", "frozen", "slots", "unsafe_hash"], (True,)))
    fields = "".join(f" {name}: {rng.choice(FIELDS)}\n" for name in "abc"[: rng.randint(1, 3)])
    head = f"@dataclass(eq={rng.random() < 0.9}{options})\nclass R:\n __qualname__ = 'R'\n"
    actions = [action.strip() for action in RECORD.split(";")]
    if "frozen" in options and "slots" in options and not fields.startswith((" a: int", " a: list")):
        # CPython fails inside its own `super()` when the attribute is not a field: a known difference.
        actions = [action for action in actions if "attr(" not in action]
    return f"{head}{fields}x = R(1)\n{rng.choice(actions)}"


def enumeration(rng: Random) -> str:
    base = rng.choice(["Enum", "IntEnum", "StrEnum", "str, Enum", "int, Enum", "Flag", "IntFlag"])
    values = ["'a'", "'b'", "auto()"] if "tr" in base else ["auto()", "auto()", "1", "2", "4"]
    members = "".join(f" {name} = {rng.choice(values)}\n" for name in "ABC")
    action = rng.choice((FLAG if "Flag" in base and rng.random() < 0.7 else MEMBER).split(";")).strip()
    return f"class E({base}):\n{members}x = E.A\n{action}"


def hint(rng: Random, depth: int) -> str:
    if not depth:
        return rng.choice(["int", "str", "Any", "T", "List", "Literal[1, 'a']"])
    forms = (
        "List[{}];list[{}];Dict[{}, {}];tuple[{}, ...];Optional[{}];Union[{}, {}];({} | {});({} | None);Iterable[{}]"
    )
    forms += ";Callable[[{}], {}];Annotated[{}, 1];Type[{}]"
    return rng.choice(forms.split(";")).format(hint(rng, depth - 1), hint(rng, rng.randrange(depth)))


def case(rng: Random) -> str:
    if rng.random() < 0.7:
        return rng.choice([record, enumeration])(rng)
    action = rng.choice(
        ["h", "get_origin(h), get_args(h)", "h[int]", f"h == {hint(rng, 1)}", "getattr(h, '__parameters__', 0)"]
    )
    return f"h = {hint(rng, rng.randint(1, 2))}\n{action}"
