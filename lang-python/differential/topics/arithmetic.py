"""Operators, methods and builtins on bool, int, float and complex."""

from random import Random

from topics import _numbers
from topics._numbers import imaginary, integer, number, real, small

PRELUDE = _numbers.PRELUDE
OPERATORS = ["+", "-", "*", "/", "//", "%", "<", "<=", "==", "!=", ">", ">="]
METHODS = "add radd sub rsub mul truediv rtruediv floordiv rfloordiv mod rmod divmod rdivmod and ror eq lt ge"
PARTS = "real imag conjugate() is_integer() as_integer_ratio() bit_length() bit_count() numerator denominator hex()"


def case(rng: Random) -> str:
    a, b = (rng.choice([integer, integer, real, real, imaginary])(rng) for _ in range(2))
    order = f"{rng.choice(['big', 'little'])!r}, signed={rng.random() < 0.5}"
    return rng.choice(
        [
            f"{a} {rng.choice(OPERATORS)} {b}",
            f"{integer(rng)} {rng.choice([*OPERATORS, '&', '|', '^'])} {integer(rng)}",
            f"{integer(rng)} {rng.choice(['<<', '>>'])} {rng.randint(-1, 140)}",
            f"{a} ** {rng.choice([small(rng), '0.5', '-1.5', 'inf', 'nan', '2j'])}",
            f"{real(rng)} ** {number(rng)}",
            f"pow({integer(rng)}, {integer(rng)}, {integer(rng)})",
            f"divmod({a}, {b})",
            f"{rng.choice(['-', '+', '~', 'abs', 'round', 'int', 'float', 'complex', 'bool', 'hex', 'bin'])}({a})",
            f"round({number(rng)}, {small(rng, rng.choice([4, 30, 330]))})",
            f"{a} == {a} and hash({a})",
            f"{a}.__{rng.choice(METHODS.split())}__({b})",
            f"{a}.{rng.choice(PARTS.split())}",
            f"{integer(rng)}.to_bytes({rng.randint(0, 18)}, {order})",
            f"int.from_bytes({rng.randbytes(rng.randint(0, 12))!r}, {order})",
            f"complex({a}, {b})",
        ]
    )
