"""`math` and `cmath`. The few functions that do not come from the C library are compared to eleven digits."""

from random import Random

from topics import _numbers
from topics._numbers import imaginary, integer, number, real, small

PRELUDE = _numbers.PRELUDE + "import math, cmath"
UNARY = """acos acosh asin asinh atan atanh ceil cos cosh degrees exp exp2 expm1 fabs floor frexp isfinite
isinf isnan isqrt log log10 log1p log2 modf radians sin sinh sqrt tan tanh trunc ulp"""
BINARY = "atan2 copysign fmod hypot isclose ldexp log nextafter pow remainder gcd lcm"
COMPLEX = "acos acosh asin asinh atan atanh cos cosh exp log log10 sin sinh sqrt tan tanh"


def numbers(rng: Random, count: int) -> str:
    draw = rng.choice([real, real, number, small, lambda rng: repr(rng.random())])
    return f"[{', '.join(draw(rng) for _ in range(count))}]"


def case(rng: Random) -> str:
    count = rng.randint(0, 5)
    return rng.choice(
        [
            f"math.{rng.choice(UNARY.split())}({number(rng)})",
            f"math.{rng.choice(UNARY.split())}({real(rng)})",
            f"'%.11g' % math.{rng.choice(['gamma', 'lgamma', 'erf', 'erfc', 'cbrt'])}({real(rng)})",
            f"math.{rng.choice(BINARY.split())}({number(rng)}, {number(rng)})",
            f"math.{rng.choice(['gcd', 'lcm'])}({', '.join(integer(rng) for _ in range(count))})",
            f"math.{rng.choice(['comb', 'perm'])}({rng.choice([small(rng, 90), integer(rng)])}, {small(rng, 40)})",
            f"math.factorial({small(rng, 90)}), math.nextafter({real(rng)}, {real(rng)}, steps={small(rng)})",
            f"math.{rng.choice(['fsum', 'prod'])}({numbers(rng, count)})",
            f"math.{rng.choice(['dist', 'sumprod'])}({numbers(rng, count)}, {numbers(rng, rng.choice([count] * 5 + [1]))})",
            f"cmath.{rng.choice(COMPLEX.split())}({imaginary(rng)})",
            f"cmath.polar({imaginary(rng)}), cmath.rect({real(rng)}, {real(rng)})",
            f"cmath.sqrt({imaginary(rng)}), cmath.isclose({imaginary(rng)}, {number(rng)}, abs_tol=9)",
        ]
    )
