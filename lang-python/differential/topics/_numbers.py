"""Numbers as source text, drawn so that edges come up often: zeros, ties, and the limits of machine words and floats."""

import struct
from random import Random

PRELUDE = "inf, nan = float('inf'), float('nan')\n"
FLOAT_EDGES = "0.0 -0.0 1.0 -1.0 0.5 2.5 inf -inf nan 5e-324 2.2250738585072014e-308 1.7976931348623157e308 1e16 1e22"


def small(rng: Random, limit: int = 12) -> str:
    return f"({rng.randint(-limit, limit)})"


def integer(rng: Random) -> str:
    edge = (1 << rng.choice([31, 32, 53, 61, 62, 63, 63, 64, 127, 128, 1023, 1024])) + rng.randint(-2, 2)
    size = rng.choice([rng.randint(0, 3), rng.randint(0, 300), edge, rng.getrandbits(rng.randint(1, 200))])
    return rng.choice(["True", "False"]) if rng.random() < 0.04 else f"({size * rng.choice([1, 1, -1])})"


def real(rng: Random) -> str:
    choices = [
        rng.choice(FLOAT_EDGES.split()),
        struct.unpack("d", rng.randbytes(8))[0],
        rng.randint(-80, 80) / 8,
        round(rng.uniform(-2000, 2000), rng.randint(0, 4)),
        rng.uniform(-1, 1) * 10 ** rng.randint(-8, 20),
        rng.uniform(-2, 2),
    ]
    return f"({rng.choice(choices)})"


def imaginary(rng: Random) -> str:
    return f"complex({real(rng)}, {real(rng)})"


def number(rng: Random) -> str:
    return rng.choice([integer, real])(rng)


def spec(rng: Random, kinds: str) -> str:
    """A format spec, mostly well formed."""
    pieces = [
        (0.3, ["<", ">", "^", "=", "*<", "0=", "é^", "0>"]),
        (0.3, ["+", "-", " "]),
        (0.1, ["z"]),
        (0.15, ["#"]),
        (0.2, ["0"]),
        (0.5, [str(rng.randint(1, 24))]),
        (0.25, [",", ",", "_"]),
        (0.5, [f".{rng.randint(0, 6)}", f".{rng.randint(0, 30)}"]),
        (0.85, list(kinds)),
    ]
    return repr("".join(rng.choice(options) for chance, options in pieces if rng.random() < chance))


def mangled(rng: Random, text: str, alphabet: str) -> str:
    """`text` as a literal, now and then with a character added, dropped or changed."""
    if rng.random() < 0.4:
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(["", *alphabet]) + text[at + rng.randint(0, 1) :]
    return ascii(text)
