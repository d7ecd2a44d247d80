"""Every method and operator of str, bytes and bytearray, with ordinary, extreme and wrongly typed arguments."""

from random import Random

from topics._draw import text

PRELUDE = """
class Text(str): pass
class Two:
    def __index__(self): return 2
"""
ASCII = [
    "a",
    "a",
    "b",
    "ab",
    "A",
    "Z",
    "1",
    " ",
    " ",
    "\t",
    "\n",
    "\r\n",
    "\x0b",
    "\x1c",
    "-",
    "+",
    "_",
    "'",
    '"',
    "\\",
]
WIDE = ["é", "É", "ß", "Σ", "ǆ", "İ", "ﬁ", "²", "٣", "½", "日", "😀", "\x85", "\xa0", "\u2028", "\u0301", "\ud800"]
NUMBERS = [*map(str, range(-4, 9)), "20", "True", "Two()"]
BOUNDS = [*NUMBERS, "None", "None", "10**20", "-(10**20)"]
WRONG = ["None", "1", "1.5", "'a'", "b'a'", "[]", "('a', 1)", "(b'a', 1)", "300"]

# The kinds of each method's arguments; those after `|` are optional.
SHARED = {
    "": "capitalize lower upper swapcase title isalnum isalpha isascii isdigit islower isspace istitle isupper",
    "part | bound bound": "find rfind index rindex count",
    "affix | bound bound": "startswith endswith",
    "| part": "strip lstrip rstrip",
    "part": "partition rpartition removeprefix removesuffix __contains__",
    "| separator number": "split rsplit",
    "part part | number": "replace",
    "number | fill": "center ljust rjust",
    "number": "zfill",
    "| number": "expandtabs splitlines",
    "parts": "join",
}
ONLY = {
    "str": {"": "casefold isdecimal isidentifier isnumeric isprintable", "table": "translate"},
    "bytes": {"": "hex", "fill | number": "hex", "table | part": "translate"},
    "bytearray": {
        "": "clear copy reverse",
        "byte": "append remove count find",
        "number byte": "insert",
        "| number": "pop",
        "part": "extend",
    },
}


def value(rng: Random, kind: str, most: int) -> str:
    if kind == "str":
        source = ascii(text(rng, rng.choice([ASCII, ASCII[:4], ASCII + WIDE]), most))
        return source if rng.random() < 0.95 else f"Text({source})"
    source = ascii(text(rng, rng.choice([ASCII[:4], [*ASCII, "\xe9", "\x85", "\0"]]), most).encode("latin-1"))
    return source if kind == "bytes" else f"bytearray({source})"


def argument(rng: Random, kind: str, role: str) -> str:
    part, other = value(rng, kind, 2), value(rng, kind, 2)
    tables = [f"{kind}.maketrans({part}, {other})", f"{kind}.maketrans({value(rng, kind, 0)}, {value(rng, kind, 0)})"]
    tables += ["{97: 'xy', 98: None, 233: 66}", "str.maketrans({'a': 1})", "['x'] * 98"] if kind == "str" else ["None"]
    choices = {
        "part": [part],
        "separator": [part, "None"],
        "affix": [part, f"({part}, {other})", "()"],
        "bound": BOUNDS,
        "number": NUMBERS,
        "byte": ["97", "98", "0", "-1", "256"],
        "fill": [part, "'é'" if kind == "str" else "b'*'"],
        "parts": [f"[{part}, {other}]", f"iter([{part}])", part, f"[{part}, 1]", "()"],
        "table": tables,
    }
    return rng.choice(choices[role] if rng.random() < 0.95 else WRONG)


def method_call(rng: Random, kind: str) -> str:
    methods = [(roles, name) for table in (SHARED, ONLY[kind]) for roles in table for name in table[roles].split()]
    roles, name = rng.choice(methods)
    required, _, optional = (part.split() for part in roles.partition("|"))
    given = required + optional[: rng.randint(0, len(optional))]
    return f"s.{name}({', '.join(argument(rng, kind, role) for role in given)}), s"


def operation(rng: Random, kind: str) -> str:
    part, number = argument(rng, kind, "part"), argument(rng, kind, "number")
    span = ":".join(rng.choice(["", rng.choice(BOUNDS)]) for _ in range(rng.randint(2, 3)))
    choices = [f"s[{span}]", f"s[{span}]", f"s[{number}]", f"s + {part}", f"s * {number}, {number} * s", f"{part} in s"]
    choices += [f"s == {part}, s < {part}, s >= {part}", "ascii(s), str(s), len(s), list(s), list(reversed(s))"]
    if kind == "bytearray":
        choices += [f"s[{span}] = {part}\ns", f"del s[{span}]\ns", f"s[{number}] = 65\ns", f"s += {part}\ns"]
    return rng.choice(choices)


def case(rng: Random) -> str:
    kind = rng.choice(["str", "str", "str", "bytes", "bytearray"])
    return f"s = {value(rng, kind, 8)}\n{(method_call if rng.random() < 0.75 else operation)(rng, kind)}"
