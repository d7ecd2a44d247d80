"""Decimal operations on how a number is written: its digits, its exponent, its neighbours and the total order."""

from __future__ import annotations

from _decimal_arithmetic import (
    FINITE,
    INFINITE,
    QUIET,
    SIGNALLING,
    add,
    adjusted,
    apply,
    fit,
    invalid,
    is_zero,
    largest,
    order,
    propagated_nan,
    with_sign,
)
from _decimal_settings import (
    BY_ZERO,
    CLAMPED,
    INEXACT,
    INVALID,
    OVERFLOW,
    ROUND_CEILING,
    ROUND_FLOOR,
    ROUNDED,
    SUBNORMAL,
    UNDERFLOW,
    Settings,
    SignalDict,
)
from _numerals import from_digits, to_digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _decimal_arithmetic import Parts

__all__: list[str] = []


def _small(value: int) -> Parts:
    return (int(value < 0), abs(value), 0, FINITE)


def compare(a: Parts, b: Parts, context: Settings, any_nan_signals: bool = False) -> Parts:
    if any_nan_signals and max(a[3], b[3]) >= QUIET:
        context._signal(INVALID)
    return propagated_nan(context, a, b) or _small(order(a, b))


def _total_order(a: Parts, b: Parts) -> int:
    if a[0] != b[0]:
        return b[0] - a[0]
    if not (a[3] or b[3]) and (by_value := order(a, b)):
        return by_value
    ranks = (FINITE, INFINITE, SIGNALLING, QUIET)
    left, right = (ranks.index(a[3]), a[2], a[1]), (ranks.index(b[3]), b[2], b[1])
    return ((left > right) - (left < right)) * (1 - 2 * a[0])


def compare_total(a: Parts, b: Parts) -> Parts:
    return _small(_total_order(a, b))


def extreme(a: Parts, b: Parts, direction: int, by_magnitude: bool, context: Settings) -> Parts:
    """The greater operand if `direction` is 1, the lesser if it is -1. A number wins over a quiet NaN."""
    if a[3] == QUIET and b[3] < QUIET:
        a = b
    elif b[3] == QUIET and a[3] < QUIET:
        b = a
    if nan := propagated_nan(context, a, b):
        return nan
    ranking = (by_magnitude and order(with_sign(a, 0), with_sign(b, 0))) or _total_order(a, b)
    return apply(a if ranking == direction else b, context)


def neighbour(a: Parts, downwards: int, context: Settings) -> Parts:
    if a[3]:
        return propagated_nan(context, a) or (a if a[0] == downwards else largest(a[0], context))
    quiet = Settings()
    quiet.prec, quiet.Emin, quiet.Emax, quiet.clamp = context.prec, context.Emin, context.Emax, context.clamp
    quiet.rounding = ROUND_FLOOR if downwards else ROUND_CEILING
    quiet.flags = quiet.traps = SignalDict(0)
    rounded = apply(a, quiet)
    return rounded if order(a, rounded) else add(a, (downwards, 1, context.Etiny() - 1, FINITE), quiet)


def next_toward(a: Parts, b: Parts, context: Settings) -> Parts:
    if nan := propagated_nan(context, a, b):
        return nan
    if order(a, b) == 0:
        return with_sign(a, b[0])
    result = neighbour(a, int(order(a, b) > 0), context)
    if result[3]:
        context._signal(OVERFLOW | INEXACT | ROUNDED)
    elif adjusted(result) < context.Emin:
        context._signal(UNDERFLOW | SUBNORMAL | INEXACT | ROUNDED | (0 if result[1] else CLAMPED))
    return result


def number_class(a: Parts, context: Settings) -> str:
    if a[3] >= QUIET:
        return "NaN" if a[3] == QUIET else "sNaN"
    name = "Infinity" if a[3] else "Zero" if not a[1] else "Subnormal" if adjusted(a) < context.Emin else "Normal"
    return "+-"[a[0]] + name


def logb(a: Parts, context: Settings) -> Parts:
    if a[3]:
        return propagated_nan(context, a) or with_sign(a, 0)
    if is_zero(a):
        context._signal(BY_ZERO)
        return (1, 0, 0, INFINITE)
    return apply(_small(adjusted(a)), context)


def _is_count(b: Parts, limit: int) -> bool:
    return not (b[3] or b[2]) and b[1] <= limit


def scaleb(a: Parts, b: Parts, context: Settings) -> Parts:
    if nan := propagated_nan(context, a, b):
        return nan
    if not _is_count(b, 2 * (context.Emax + context.prec)):
        return invalid(context)
    return a if a[3] else fit(a[0], a[1], a[2] + (-b[1] if b[0] else b[1]), context)


def shift(a: Parts, b: Parts, rotating: bool, context: Settings) -> Parts:
    if nan := propagated_nan(context, a, b):
        return nan
    width = context.prec
    if not _is_count(b, width):
        return invalid(context)
    digits = to_digits(a[1]).zfill(width)[-width:]
    beside = digits if rotating else "0" * width
    start = width - b[1] if b[0] else width + b[1]
    return (a[0], from_digits((beside + digits + beside)[start : start + width]), a[2], a[3])


def logical(a: Parts, b: Parts, combine: Callable[[int, int], int], context: Settings) -> Parts:
    """Combines numbers made of the digits 0 and 1 as if they were binary."""
    left, right = to_digits(a[1]), to_digits(b[1])
    if any((a[0], a[2], a[3], b[0], b[2], b[3])) or (left + right).strip("01"):
        return invalid(context)
    bits = combine(int(left, 2), int(right, 2)) & ((1 << context.prec) - 1)
    return (0, from_digits(f"{bits:b}"), 0, FINITE)
