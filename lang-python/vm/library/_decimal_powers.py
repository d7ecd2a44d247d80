"""Roots, logarithms and powers of decimal numbers.

Logarithms and exponentials are summed in binary fixed point, where the integer `v` stands for `v / 2**bits`, and summed
again with more digits while the result is too near a rounding boundary to be sure of.
"""

from __future__ import annotations

from math import isqrt

from _decimal_arithmetic import (
    FINITE,
    INFINITE,
    ONE,
    adjusted,
    divide,
    fit,
    invalid,
    is_zero,
    order,
    propagated_nan,
    rescaled,
    with_sign,
    without_zeros,
)
from _decimal_settings import INEXACT, MAX_EMAX, ROUND_DOWN, ROUND_HALF_EVEN, ROUNDED, SUBNORMAL, UNDERFLOW, Settings
from _numerals import digit_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _decimal_arithmetic import Parts

__all__: list[str] = []

_GUARD_BITS = 32
# The exponential of a number with more digits than this before its point is outside the range of every context.
_HOPELESS_DIGITS = 20
# A power can lie exactly on a boundary, so that more digits never settle it.
_POWER_TRIES = 3


def sqrt(a: Parts, context: Settings) -> Parts:
    if nan := propagated_nan(context, a):
        return nan
    ideal = a[2] // 2
    if is_zero(a):
        return fit(a[0], 0, ideal, context)
    if a[0]:
        return invalid(context)
    if a[3]:
        return a
    square = a[1] * 10 ** (a[2] & 1)
    if isqrt(square) ** 2 == square:
        return fit(0, isqrt(square), ideal, context, ROUND_HALF_EVEN)
    places = max(context.prec + 1 - digit_count(square) // 2, 0)
    return fit(0, isqrt(square * 100**places) * 10 + 1, ideal - places - 1, context, ROUND_HALF_EVEN)


def _ln_of_small(value: int, bits: int) -> int:
    """The logarithm of a fixed-point number from 1 to 10."""
    roots = isqrt(bits) // 2 + 2
    spare = roots + _GUARD_BITS
    bits += spare
    value <<= spare
    for _ in range(roots):
        value = isqrt(value << bits)
    # ln x = 2 (t + t**3/3 + t**5/5 + ...) with t = (x - 1) / (x + 1)
    term = ((value - (1 << bits)) << bits) // (value + (1 << bits))
    step = term * term >> bits
    total, divisor = 0, 1
    while term:
        total += term // divisor
        term, divisor = term * step >> bits, divisor + 2
    return total >> (_GUARD_BITS - 1)


def _ln_of_ten(bits: int) -> int:
    return _ln_of_small(10 << bits, bits)


def _ln(a: Parts, bits: int) -> int:
    tens = adjusted(a)
    spare = tens.bit_length()
    bits += spare
    leading = (a[1] << bits) // 10 ** (tens - a[2])
    return (_ln_of_small(leading, bits) + (tens and tens * _ln_of_ten(bits))) >> spare


def _exp(value: int, bits: int, digits: int) -> tuple[int, int]:
    """The exponential of a fixed-point number, as a coefficient of `digits` + 1 digits and an exponent."""
    halvings = isqrt(bits)
    spare = halvings + _GUARD_BITS + 4 * _HOPELESS_DIGITS
    bits += spare
    tens, value = divmod(value << spare, _ln_of_ten(bits))
    value >>= halvings
    total, term, index = 0, 1 << bits, 0
    while term:
        total += term
        index += 1
        term = (term * value >> bits) // index
    for _ in range(halvings):
        total = total * total >> bits
    return total * 10**digits >> bits, tens - digits


def _times(value: int, a: Parts) -> int:
    """A fixed-point number times a decimal one."""
    product = rescaled((0, abs(value) * a[1], a[2], FINITE), 0, ROUND_DOWN)[0]
    return -product if a[0] != (value < 0) else product


def _settle(estimate: Callable[[int, int], tuple[int, int]], precision: int, tries: int = -1) -> tuple[int, int]:
    """A coefficient and exponent that round as the true value does.

    `estimate(digits, bits)` is off by less than two in its last digit. If the tries run out, the boundary is taken.
    """
    digits = precision + 8
    while True:
        value, exponent = estimate(digits, digits * 10 // 3 + _GUARD_BITS)
        size = abs(value)
        spare = digit_count(size) - precision
        tries -= 1
        if spare > 2:
            boundary = 5 * 10 ** (spare - 1)
            if (size - 2) // boundary == (size + 2) // boundary:
                return value, exponent
            if tries == 0:
                return (size + 2) // boundary * boundary, exponent
        digits *= 2


def _inexact(value: int, exponent: int, context: Settings, rounding: str = ROUND_HALF_EVEN) -> Parts:
    tiny = exponent + digit_count(abs(value)) <= context.Emin
    result = fit(int(value < 0), abs(value), exponent, context, rounding)
    context._signal(INEXACT | ROUNDED | (UNDERFLOW | SUBNORMAL if tiny else 0))
    return result


def _out_of_range(sign: int, huge: bool, context: Settings, rounding: str) -> Parts:
    return fit(sign, 1, 4 * MAX_EMAX if huge else -4 * MAX_EMAX, context, rounding)


def _padded_one(context: Settings) -> Parts:
    return _inexact(10 ** (context.prec - 1), 1 - context.prec, context)


def exp(a: Parts, context: Settings) -> Parts:
    if a[3]:
        return propagated_nan(context, a) or ((0, 0, 0, FINITE) if a[0] else a)
    if not a[1]:
        return ONE
    if adjusted(a) >= _HOPELESS_DIGITS:
        return _out_of_range(0, not a[0], context, ROUND_HALF_EVEN)
    if adjusted(a) < -context.prec - 1:
        return _padded_one(context)
    return _inexact(*_settle(lambda digits, bits: _exp(_times(1 << bits, a), bits, digits), context.prec), context)


def logarithm(a: Parts, base_ten: bool, context: Settings) -> Parts:
    if nan := propagated_nan(context, a):
        return nan
    if is_zero(a):
        return (1, 0, 0, INFINITE)
    if a[0]:
        return invalid(context)
    if a[3]:
        return a
    coefficient, tens = without_zeros(a[1], a[2])
    if coefficient == 1 and (base_ten or tens == 0):
        return fit(int(tens < 0), abs(tens), 0, context, ROUND_HALF_EVEN)

    def estimate(digits: int, bits: int) -> tuple[int, int]:
        bits += adjusted(a).bit_length()
        return _ln(a, bits) * 10**digits // (_ln_of_ten(bits) if base_ten else 1 << bits), -digits

    return _inexact(*_settle(estimate, context.prec), context)


def _whole(a: Parts) -> tuple[int, int] | None:
    """A finite whole number as its shortest coefficient and exponent; None for any other."""
    if a[3]:
        return None
    coefficient, exponent = without_zeros(a[1], a[2]) if a[1] else (0, 0)
    return None if exponent < 0 else (coefficient, exponent)


def _power_of_ten(sign: int, a: Parts, count: int, context: Settings) -> Parts:
    """`a ** count` where the coefficient of `a` is a one and zeros, which the result keeps as far as it can."""
    zeros = min(max((digit_count(a[1]) - 1) * count, 0), context.prec)
    return fit(sign, 10**zeros, adjusted(a) * count - zeros, context)


def _whole_power(sign: int, a: Parts, count: int, context: Settings) -> Parts | None:
    """`a ** count` where it can be had exactly; None if it has too many digits for that to be worth it."""
    coefficient, exponent = without_zeros(a[1], a[2])
    if coefficient == 1:
        return _power_of_ten(sign, a, count, context)
    if coefficient.bit_length() * abs(count) > 16 * context.prec + 4000:
        return None
    if count < 0:
        return divide((sign, 1, 0, FINITE), (0, coefficient**-count, exponent * -count, FINITE), context)
    zeros = min((exponent - a[2]) * count, context.prec)
    return fit(sign, coefficient**count * 10**zeros, exponent * count - zeros, context)


def power(a: Parts, b: Parts, context: Settings) -> Parts:
    if nan := propagated_nan(context, a, b):
        return nan
    whole = _whole(b)
    sign = a[0] & whole[0] if whole and whole[1] == 0 else 0
    if is_zero(b):
        return invalid(context) if is_zero(a) else ONE
    if a[0] and not whole and not is_zero(a):
        return invalid(context)
    size = order(with_sign(a, 0), ONE)
    if size == 0 and not whole:
        return _padded_one(context)
    huge = (size > 0) != b[0]
    if a[3] or b[3] or not a[1]:
        return (sign, 0, 0, INFINITE if huge else FINITE)
    # No logarithm but zero is nearer to zero than the last digit of a number near one.
    hopeless = adjusted(b) - digit_count(a[1]) > _HOPELESS_DIGITS
    if hopeless and size:
        return _out_of_range(sign, huge, context, context.rounding)
    if whole:
        count = context.prec if hopeless else whole[0] * 10 ** whole[1]
        if exact := _whole_power(sign, a, -count if b[0] else count, context):
            return exact
    spare = 4 * max(adjusted(b) + 1, 0)
    if abs(_times(_ln(a, spare + _GUARD_BITS), b)) >> (spare + _GUARD_BITS) > 10**_HOPELESS_DIGITS:
        return _out_of_range(sign, huge, context, context.rounding)

    def estimate(digits: int, bits: int) -> tuple[int, int]:
        return _exp(_times(_ln(a, bits + spare), b) >> spare, bits, digits)

    value, exponent = _settle(estimate, context.prec, _POWER_TRIES)
    return _inexact(-value if sign else value, exponent, context, context.rounding)


def modular_power(a: Parts, b: Parts, modulus: Parts, context: Settings) -> Parts:
    if nan := propagated_nan(context, a, b, modulus):
        return nan
    base, count, divisor = _whole(a), _whole(b), _whole(modulus)
    if not (base and count and divisor and modulus[1] and (a[1] or b[1])):
        return invalid(context)
    if (b[0] and b[1]) or adjusted(modulus) >= context.prec:
        return invalid(context)
    limit = divisor[0] * 10 ** divisor[1]
    result = pow(base[0] * pow(10, base[1], limit), count[0] * 10 ** count[1], limit)
    return (a[0] & count[0] if count[1] == 0 else 0, result, 0, FINITE)
