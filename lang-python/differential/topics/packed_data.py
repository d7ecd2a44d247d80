"""`struct` formats with fitting and unfitting values, and the methods of `array`."""

from random import Random

from topics._draw import text

PRELUDE = "import struct\nfrom array import array"
INTEGERS = ["0", "1", "-1", "127", "128", "255", "-129", "65535", "2**31", "-2**31", "2**63", "2**64", "True"]
FLOATS = ["0.1", "-0.0", "1.5", "65504.0", "65520.0", "6e-8", "1e39", "float('inf')", "3"]
ANYTHING = [*INTEGERS, *FLOATS, "b'a'", "b'abc'", "'a'", "None"]


def fitting(rng: Random, code: str) -> str:
    if rng.random() < 0.08:
        return rng.choice(ANYTHING)
    if code in "csp":
        return "b'a'" if code == "c" else rng.choice(["b''", "b'ab'", "bytearray(b'abcde')"])
    return rng.choice(FLOATS if code in "efd" else INTEGERS[:4] * 4 + INTEGERS)


def struct_case(rng: Random) -> str:
    layout, values = rng.choice(["", "", "@", "<", ">", "=", "!"]), []
    for code in text(rng, "xcbB?hHiIlLqQnNefdsp", 4):
        count = rng.choice([1, 1, 1, 2, 3, 0 if code != "p" else 1])
        layout += rng.choice(["", "", " "]) + (str(count) if count != 1 else "") + code
        values += [fitting(rng, code) for _ in range(0 if code == "x" else 1 if code in "sp" else count)]
    layout += rng.choice([""] * 30 + ["2", "z"])
    data = f"{rng.randbytes(128)!r}[:struct.calcsize({layout!r}) + {rng.choice([0, 0, 0, 0, 1, 9])}]"
    offset, listed = rng.randint(-9, 9), ", ".join(values[: rng.choice([99] * 20 + [1])])
    return rng.choice(
        [
            f"struct.pack({layout!r}, {listed})",
            f"struct.unpack({layout!r}, {data})",
            f"struct.unpack_from({layout!r}, {data}, {offset})",
            f"list(struct.iter_unpack({layout!r}, {data} * 2))",
            f"b = bytearray(b'-' * 16)\nstruct.Struct({layout!r}).pack_into(b, {offset}, {listed}), b",
        ]
    )


def array_case(rng: Random) -> str:
    code = rng.choice("bBhHiIlLqQfd")

    def items() -> str:
        return "[" + ", ".join(fitting(rng, code) for _ in range(rng.randint(0, 3))) + "]"

    item, index = fitting(rng, code), rng.randint(-4, 4)
    other = rng.choice([f"array({code!r}, {items()})"] * 4 + ["array('h', [1])", "[1]"])
    span = ":".join(rng.choice(["", "", "1", "-1", "2"]) for _ in range(3))
    actions = [f"r = a.{method}({item})" for method in ("append", "count", "index", "remove", "__contains__")]
    actions += [f"r = a.{method}()" for method in ("tobytes", "tolist", "reverse", "byteswap", "pop")]
    actions += [f"r = a {operator} {other}" for operator in ("+", "==", "<", ">=")]
    actions += [
        f"a[{index}] = {item}",
        f"a.insert({index}, {item})",
        f"del a[{index}]",
        f"r = a[{index}], a.pop({index})",
    ]
    actions += [f"r = a[{span}]", f"a[{span}] = {other}", f"del a[{span}]", f"a.extend({other})", f"a += {other}"]
    actions += [f"a *= {index}", f"r = {index} * a", f"a.fromlist({items()})", f"a.frombytes({rng.randbytes(4)!r})"]
    return f"a, r = array({code!r}, {items()}), None\n{rng.choice(actions)}\nr, a, len(a), a.itemsize"


def case(rng: Random) -> str:
    return rng.choice([struct_case, array_case])(rng)
