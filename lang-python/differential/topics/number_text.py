"""Numbers read from text, and written by `repr`, `format` and `%`."""

from random import Random

from topics import _numbers
from topics._numbers import imaginary, integer, mangled, number, real, spec

PRELUDE = _numbers.PRELUDE
NOISE = "_ +-.e0x9jJ()٣\n\0é"


def case(rng: Random) -> str:
    whole = rng.choice([str, hex, oct, bin, "{:_}".format])(rng.getrandbits(rng.choice([3, 30, 90])))
    decimal = number(rng).strip("()")
    hexadecimal = f"0x{rng.getrandbits(8):x}.{rng.getrandbits(rng.choice([4, 52, 70])):x}p{rng.randint(-1100, 1030)}"
    flags = "".join(rng.sample("-+ #0", rng.randint(0, 2))) + rng.choice(["", "8", "14.3", ".0", ".20"])
    return rng.choice(
        [
            f"int({mangled(rng, whole, NOISE)}, {rng.choice([0, 0, 2, 8, 10, 16, 36, 1])})",
            f"int({mangled(rng, whole, NOISE)}{rng.choice(['', '.encode()'])})",
            f"float({mangled(rng, decimal, NOISE)})",
            f"float.fromhex({mangled(rng, hexadecimal, NOISE)})",
            f"complex({mangled(rng, rng.choice([f'{decimal}j', f'({decimal}+1.5j)', '1-j', decimal]), NOISE)})",
            f"{real(rng)}, {imaginary(rng)}",
            f"format({integer(rng)}, {spec(rng, 'bdoxXnefg%s')})",
            f"format({rng.randint(-1, 200)}, {spec(rng, 'c')})",
            f"format({real(rng)}, {spec(rng, 'eEfFgGn%d')})",
            f"format({imaginary(rng)}, {spec(rng, 'eEfFgGn%')})",
            f"'%{flags}{rng.choice('dioxXeEfFgG')}' % {number(rng)}",
        ]
    )
