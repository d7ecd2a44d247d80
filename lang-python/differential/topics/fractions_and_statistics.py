"""`fractions`, and `statistics` over ints, floats, fractions and decimals."""

from random import Random

from topics import _numbers
from topics._numbers import integer, mangled, number, real, small, spec

PRELUDE = (
    _numbers.PRELUDE + "from fractions import Fraction as F\nfrom decimal import Decimal as D\nfrom statistics import *"
)
OPERATORS = ["+", "-", "*", "/", "//", "%", "<", "<=", "==", "!=", ">"]
SUMMARIES = """mean fmean geometric_mean harmonic_mean median median_low median_high median_grouped mode multimode
quantiles variance pvariance stdev pstdev"""


def fraction(rng: Random) -> str:
    return f"F({rng.choice([integer, small])(rng)}, {rng.randint(1, rng.choice([4, 1000, 10**20]))})"


def data(rng: Random, count: int) -> str:
    kinds = ["{}", "{} / 7", "{} * 0.1", "F({}, 6)", "D({}) / 8"]
    kind = rng.choice(kinds)
    return f"[{', '.join(kind.format(rng.randint(-1, 30)) for _ in range(count))}]"


def case(rng: Random) -> str:
    a, b = rng.sample([fraction(rng), rng.choice([fraction, number])(rng)], 2)
    count = rng.randint(0, 7)
    x, y = ([rng.randint(0, 9) / rng.choice([1, 3]) for _ in range(count)] for _ in range(2))
    normal = f"NormalDist({rng.randint(-3, 3)}, {rng.randint(0, 9) / 2})"
    return rng.choice(
        [
            f"{a} {rng.choice(OPERATORS)} {b}",
            f"divmod({a}, {b}), {fraction(rng)} ** {small(rng, 4)}, {small(rng)} ** F({small(rng)}, 2)",
            f"x = {fraction(rng)}\nround(x), round(x, {small(rng)}), int(x), hash(x), x.limit_denominator({small(rng, 99)})",
            f"F({mangled(rng, rng.choice(['3/4', '-1_0.25', ' 7e-2', '.5']), '_ ./e-1')}), F({real(rng)})",
            f"format({fraction(rng)}, {spec(rng, 'eEfFgG%')})",
            *[f"{rng.choice(SUMMARIES.split())}({data(rng, count)})"] * 2,
            f"{rng.choice(['variance', 'pstdev'])}({data(rng, count)}, 3), quantiles({x}, n=5, method='inclusive')",
            f"{rng.choice(['fmean', 'harmonic_mean', 'covariance', 'correlation', 'linear_regression'])}({x}, {y})",
            f"correlation({x}, {y}, method='ranked'), linear_regression({x}, {y}, proportional=True)",
            f"n = {normal}\n2 - n * 3, n.pdf(1), n.cdf(1), '%.11g' % n.inv_cdf({rng.random() ** rng.choice([1, 90])})",
            f"'%.11g' % {normal}.overlap(NormalDist(1, 2))",
        ]
    )
