"""`decimal`: every operation under small contexts, with the flags that it leaves."""

from random import Random

from topics import _numbers
from topics._numbers import mangled, number, real, small, spec

PRELUDE = (
    _numbers.PRELUDE
    + """
from decimal import *
from decimal import Decimal as D
def flagged(context, operation):
    with localcontext(context) as c:
        return operation(c), [signal.__name__ for signal, raised in c.flags.items() if raised]
"""
)
MODES = "UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN 05UP"
UNARY = """abs minus plus normalize sqrt exp ln log10 logb next_minus next_plus number_class to_eng_string to_sci_string
to_integral_exact to_integral_value logical_invert create_decimal is_normal is_subnormal"""
BINARY = """add subtract multiply divide divide_int divmod remainder remainder_near quantize compare compare_signal
compare_total compare_total_mag max min max_mag min_mag next_toward same_quantum copy_sign logical_xor"""
OPERATORS = ["+", "-", "*", "/", "//", "%", "<", "<=", "==", "!="]
SPECIAL = ["0", "0.00", "0E+7", "1", "1.0", "10", "101", "0.5", "2.5", "Inf", "NaN", "NaN12", "sNaN", "999.99"]


def text(rng: Random) -> str:
    digits = rng.randrange(10 ** rng.choice([1, 2, 4, 8, 30]))
    body = rng.choice(SPECIAL) if rng.random() < 0.25 else f"{digits}E{rng.choice([0, -2, rng.randint(-25, 15)])}"
    return rng.choice(["", "", "-"]) + body


def case(rng: Random) -> str:
    a, b, c = (f"D({text(rng)!r})" for _ in range(3))
    limit = rng.choice([12, 99, 999999])
    context = f"Context({rng.choice([1, 3, 9, 28])}, ROUND_{rng.choice(MODES.split())}, -{limit}, {limit}, traps=[])"
    operation = rng.choice(
        [
            f"c.{rng.choice(UNARY.split())}({a})",
            f"c.{rng.choice(BINARY.split())}({a}, {b})",
            f"{a} {rng.choice(OPERATORS)} {b}",
            f"c.{rng.choice(['scaleb', 'shift', 'rotate'])}({a}, {small(rng)}), c.fma({a}, {b}, {c})",
            f"format({a}, {spec(rng, 'eEfFgGn%').replace('z', '').replace('é', '*')})",
        ]
    )
    return rng.choice(
        [
            *[f"flagged({context}, lambda c: ({operation}))"] * 6,
            f"{a} {rng.choice(OPERATORS)} {rng.choice([b, number(rng)])}",
            f"{a} ** {rng.choice([b, small(rng, 40), 'D(1) / 4'])}",
            f"pow({a}, {small(rng, 400)}, {small(rng, 99)})",
            f"D({mangled(rng, text(rng), '_ .e+n٣')}), D({real(rng)})",
            f"x = {a}\nx.as_tuple(), float(x), int(x), round(x), hash(x), x.as_integer_ratio(), round(x, {small(rng)})",
        ]
    )
