"""The basic operations of the General Decimal Arithmetic Specification, on plain tuples.

A number is `(sign, coefficient, exponent, kind)`; the coefficient of a NaN is its payload. An operation works out its
result exactly, or with a last sticky digit standing for what was cut, and `fit` rounds it once. No cost grows with an
exponent.
"""

from __future__ import annotations

from _decimal_settings import (
    BY_ZERO,
    CLAMPED,
    INEXACT,
    INVALID,
    OVERFLOW,
    ROUND_05UP,
    ROUND_CEILING,
    ROUND_DOWN,
    ROUND_FLOOR,
    ROUND_HALF_DOWN,
    ROUND_HALF_EVEN,
    ROUND_HALF_UP,
    ROUND_UP,
    ROUNDED,
    SUBNORMAL,
    UNDERFLOW,
    DivisionImpossible,
    DivisionUndefined,
    InvalidOperation,
    Settings,
)
from _numerals import digit_count, to_digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    Parts = tuple[int, int, int, int]

__all__: list[str] = []

FINITE, INFINITE, QUIET, SIGNALLING = 0, 1, 2, 3
NAN = (0, 0, 0, QUIET)
ONE = (0, 1, 0, FINITE)


def invalid(context: Settings, cause: type[InvalidOperation] = InvalidOperation) -> Parts:
    context._signal(INVALID, cause)
    return NAN


def adjusted(a: Parts) -> int:
    return 0 if a[3] else a[2] + digit_count(a[1]) - 1


def is_zero(a: Parts) -> bool:
    return not (a[1] or a[3])


def with_sign(a: Parts, sign: int) -> Parts:
    return (sign, a[1], a[2], a[3])


def propagated_nan(context: Settings, *operands: Parts) -> Parts | None:
    """The result of an operation if one of its operands is a NaN."""
    sign, payload, _, kind = max(operands, key=lambda operand: operand[3])
    if kind < QUIET:
        return None
    if kind == SIGNALLING:
        context._signal(INVALID)
    room = context.prec - context.clamp
    return (sign, payload % 10**room if digit_count(payload) > room else payload, 0, QUIET)


def drop_digits(sign: int, coefficient: int, count: int, rounding: str) -> tuple[int, bool]:
    """Rounds away the last `count` digits, and tells whether anything was lost."""
    if count > coefficient.bit_length():
        kept, lost, unit = 0, min(coefficient, 1), 10
    else:
        unit = 10**count
        kept, lost = divmod(coefficient, unit)
    if not lost:
        return kept, False
    if rounding == ROUND_HALF_EVEN:
        away = 2 * lost + (kept & 1) > unit
    elif rounding == ROUND_HALF_UP:
        away = 2 * lost >= unit
    elif rounding == ROUND_HALF_DOWN:
        away = 2 * lost > unit
    elif rounding == ROUND_05UP:
        away = kept % 5 == 0
    else:
        away = rounding in (ROUND_UP, ROUND_FLOOR if sign else ROUND_CEILING)
    return kept + away, True


def rescaled(a: Parts, exponent: int, rounding: str) -> tuple[int, bool]:
    """The coefficient that `a` has with another exponent, and whether anything was lost."""
    if not a[1]:
        return 0, False
    if exponent <= a[2]:
        return a[1] * 10 ** (a[2] - exponent), False
    return drop_digits(a[0], a[1], exponent - a[2], rounding)


def without_zeros(coefficient: int, exponent: int, highest: int | None = None) -> tuple[int, int]:
    """Moves trailing zeros of a non-zero coefficient into the exponent, which may not pass `highest`."""
    if coefficient % 10:
        return coefficient, exponent
    digits = to_digits(coefficient)
    zeros = len(digits) - len(digits.rstrip("0"))
    if highest is not None:
        zeros = max(min(zeros, highest - exponent), 0)
    return coefficient // 10**zeros, exponent + zeros


def largest(sign: int, context: Settings) -> Parts:
    return (sign, 10**context.prec - 1, context.Etop(), FINITE)


def fit(sign: int, coefficient: int, exponent: int, context: Settings, rounding: str | None = None) -> Parts:
    """Rounds a finite result to the precision and range of the context, with the signals that this causes."""
    precision = context.prec
    if coefficient.bit_length() <= 3 * precision and context.Emin <= exponent <= context.Emax - precision:
        return (sign, coefficient, exponent, FINITE)
    length = digit_count(coefficient)
    top = context.Etop() if context.clamp else context.Emax
    signals = 0
    if coefficient:
        rounding = rounding or context.rounding
        if exponent + length <= context.Emin:
            signals = SUBNORMAL
        excess = context.Etiny() - exponent if signals else length - precision
        if excess > 0:
            coefficient, lost = drop_digits(sign, coefficient, excess, rounding)
            exponent += excess
            length = digit_count(coefficient)
            if length > precision:
                coefficient, exponent, length = coefficient // 10, exponent + 1, precision
            if lost:
                signals |= INEXACT | (UNDERFLOW if signals else 0) | (0 if coefficient else CLAMPED)
            signals |= ROUNDED
        if exponent + length - 1 > context.Emax:
            context._signal(OVERFLOW | INEXACT | ROUNDED)
            towards_zero = rounding in (ROUND_DOWN, ROUND_05UP, ROUND_CEILING if sign else ROUND_FLOOR)
            return largest(sign, context) if towards_zero else (sign, 0, 0, INFINITE)
    elif exponent < context.Etiny():
        exponent, signals = context.Etiny(), CLAMPED
    if exponent > top:
        coefficient, exponent = coefficient and coefficient * 10 ** (exponent - top), top
        signals |= CLAMPED
    if signals:
        context._signal(signals)
    return (sign, coefficient, exponent, FINITE)


def apply(a: Parts, context: Settings) -> Parts:
    if a[3]:
        return propagated_nan(context, a) or a
    return fit(a[0], a[1], a[2], context)


def plus(a: Parts, context: Settings) -> Parts:
    return apply(with_sign(a, 0) if is_zero(a) and context.rounding != ROUND_FLOOR else a, context)


def negated(a: Parts) -> Parts:
    return a if a[3] >= QUIET else with_sign(a, 1 - a[0])


def add(a: Parts, b: Parts, context: Settings) -> Parts:
    if a[3] or b[3]:
        if a[3] == b[3] == INFINITE and a[0] != b[0]:
            return invalid(context)
        return propagated_nan(context, a, b) or (a if a[3] else b)
    if a[2] < b[2]:
        a, b = b, a
    sign, high, high_exponent, _ = a
    other_sign, low, exponent, _ = b
    if high and high_exponent != exponent:
        # An operand wholly below this place only tips the rounding, and any other as small would do the same.
        place = high_exponent - context.prec - 2
        if exponent < place and exponent + digit_count(low) < place:
            low, exponent = min(low, 1), place
        high *= 10 ** (high_exponent - exponent)
    if sign == other_sign:
        return fit(sign, high + low, exponent, context)
    if high == low:
        return fit(int(context.rounding == ROUND_FLOOR), 0, exponent, context)
    return fit(sign if high > low else other_sign, abs(high - low), exponent, context)


def subtract(a: Parts, b: Parts, context: Settings) -> Parts:
    return add(a, negated(b), context)


def exact_product(a: Parts, b: Parts, context: Settings) -> Parts:
    if a[3] or b[3]:
        nan = propagated_nan(context, a, b)
        return nan or (invalid(context) if is_zero(a) or is_zero(b) else (a[0] ^ b[0], 0, 0, INFINITE))
    return (a[0] ^ b[0], a[1] * b[1], a[2] + b[2], FINITE)


def multiply(a: Parts, b: Parts, context: Settings) -> Parts:
    if a[3] or b[3]:
        return exact_product(a, b, context)
    return fit(a[0] ^ b[0], a[1] * b[1], a[2] + b[2], context)


def _undivided(a: Parts, b: Parts, context: Settings) -> Parts | None:
    """The quotient where no digits are divided: a NaN, an infinite dividend or a divisor of zero."""
    if a[3] or b[3] >= QUIET:
        nan = propagated_nan(context, a, b)
        return nan or (invalid(context) if b[3] else (a[0] ^ b[0], 0, 0, INFINITE))
    if not is_zero(b):
        return None
    if not a[1]:
        return invalid(context, DivisionUndefined)
    context._signal(BY_ZERO)
    return (a[0] ^ b[0], 0, 0, INFINITE)


def divide(a: Parts, b: Parts, context: Settings) -> Parts:
    if special := _undivided(a, b, context):
        return special
    sign, ideal = a[0] ^ b[0], a[2] - b[2]
    if b[3]:
        context._signal(CLAMPED)
        return (sign, 0, context.Etiny(), FINITE)
    if not a[1]:
        return fit(sign, 0, ideal, context)
    # A quotient that ends at all ends within so many places, and then costs nothing for a high precision.
    places = b[1].bit_length()
    quotient, rest = divmod(a[1] * 10**places, b[1])
    if not rest:
        return fit(sign, *without_zeros(quotient, ideal - places, ideal), context)
    places = max(context.prec + 1 + digit_count(b[1]) - digit_count(a[1]), 0)
    return fit(sign, a[1] * 10**places // b[1] * 10 + 1, ideal - places - 1, context)


def _whole_division(a: Parts, b: Parts, context: Settings, nearest: bool) -> tuple[int, Parts] | None:
    """The whole quotient of finite numbers and the remainder, unrounded; None if the quotient is too long."""
    exponent = min(a[2], b[2])
    gap = adjusted(a) - adjusted(b)
    if not a[1] or gap < -1:
        return 0, (a[0], rescaled(a, exponent, ROUND_DOWN)[0], exponent, FINITE)
    if gap > context.prec:
        return None
    divisor = b[1] * 10 ** (b[2] - exponent)
    quotient, rest = divmod(a[1] * 10 ** (a[2] - exponent), divisor)
    sign = a[0]
    if nearest and 2 * rest + (quotient & 1) > divisor:
        quotient, rest, sign = quotient + 1, divisor - rest, 1 - sign
    return None if digit_count(quotient) > context.prec else (quotient, (sign, rest, exponent, FINITE))


def divide_int(a: Parts, b: Parts, context: Settings) -> Parts:
    if special := _undivided(a, b, context):
        return special
    if b[3]:
        return (a[0] ^ b[0], 0, 0, FINITE)
    result = _whole_division(a, b, context, False)
    return fit(a[0] ^ b[0], result[0], 0, context) if result else invalid(context, DivisionImpossible)


def remainder(a: Parts, b: Parts, context: Settings, nearest: bool = False) -> Parts:
    if a[3] or b[3]:
        return propagated_nan(context, a, b) or (invalid(context) if a[3] else apply(a, context))
    if not b[1]:
        return invalid(context, InvalidOperation if a[1] else DivisionUndefined)
    result = _whole_division(a, b, context, nearest)
    return apply(result[1], context) if result else invalid(context, DivisionImpossible)


def divide_with_remainder(a: Parts, b: Parts, context: Settings) -> tuple[Parts, Parts]:
    if is_zero(b) and a[1] and not a[3]:
        context._signal(INVALID | BY_ZERO)
    return divide_int(a, b, context), remainder(a, b, context)


def order(a: Parts, b: Parts) -> int:
    """-1, 0 or 1 as `a` is below, equal to or above `b`. Neither is a NaN."""
    left = 0 if not (a[1] or a[3]) else 1 - 2 * a[0]
    right = 0 if not (b[1] or b[3]) else 1 - 2 * b[0]
    if left != right or not left:
        return (left > right) - (left < right)
    if a[3] or b[3]:
        return left * (a[3] - b[3])
    gap = a[2] - b[2]
    if gap == 0:
        difference = a[1] - b[1]
    elif gap > 0:
        difference = 1 if gap > b[1].bit_length() else a[1] * 10**gap - b[1]
    else:
        difference = -1 if -gap > a[1].bit_length() else a[1] - b[1] * 10**-gap
    return left if difference > 0 else -left if difference else 0


def quantize(a: Parts, b: Parts, rounding: str, context: Settings) -> Parts:
    if a[3] or b[3]:
        return propagated_nan(context, a, b) or (a if a[3] == b[3] else invalid(context))
    exponent = b[2]
    if not context.Etiny() <= exponent <= context.Emax or (a[1] and adjusted(a) - exponent >= context.prec):
        return invalid(context)
    coefficient, lost = rescaled(a, exponent, rounding)
    length = digit_count(coefficient)
    if length > context.prec or exponent + length - 1 > context.Emax:
        return invalid(context)
    if a[1] and exponent > a[2]:
        context._signal(ROUNDED | INEXACT if lost else ROUNDED)
    return fit(a[0], coefficient, exponent, context)


def to_integral(a: Parts, rounding: str, context: Settings, signals: bool) -> Parts:
    if a[3] or a[2] >= 0:
        return propagated_nan(context, a) or a
    coefficient, lost = rescaled(a, 0, rounding)
    if signals and a[1]:
        context._signal(ROUNDED | INEXACT if lost else ROUNDED)
    return (a[0], coefficient, 0, FINITE)


def normalize(a: Parts, context: Settings) -> Parts:
    sign, coefficient, exponent, kind = apply(a, context)
    if kind or not coefficient:
        return (sign, coefficient, 0, kind)
    return (sign, *without_zeros(coefficient, exponent, context.Etop() if context.clamp else context.Emax), FINITE)
