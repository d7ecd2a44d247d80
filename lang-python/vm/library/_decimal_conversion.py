"""Decimal numbers to and from text, floats and tuples. Every conversion is exact unless a format spec says otherwise."""

from __future__ import annotations

from _decimal_arithmetic import FINITE, INFINITE, NAN, QUIET, SIGNALLING, drop_digits, rescaled
from _decimal_settings import Settings
from _numerals import Layout, digit_count, from_digits, split_sign, to_digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from _decimal_arithmetic import Parts

__all__: list[str] = []

_NAMES = ("", "Infinity", "NaN", "sNaN")
KIND_LETTERS = ("", "F", "n", "N")


def parse(text: str) -> Parts | None:
    negative, body = split_sign(text.lower())
    sign = int(negative)
    mantissa, marker, power = body.partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = whole + fraction
    if digits.isdecimal():
        exponent = 0
        if marker:
            negative, power = split_sign(power)
            if not power.isdecimal():
                return None
            exponent = -from_digits(power) if negative else from_digits(power)
        return (sign, from_digits(digits), exponent - len(fraction), FINITE)
    if body in ("inf", "infinity"):
        return (sign, 0, 0, INFINITE)
    prefix, nan, payload = body.partition("nan")
    if nan and prefix in ("", "s") and (payload or "0").isdecimal():
        return (sign, from_digits(payload or "0"), 0, SIGNALLING if prefix else QUIET)
    return None


def from_float(value: float) -> Parts:
    if value - value != 0:
        return (int(value < 0), 0, 0, INFINITE) if value > 0 or value < 0 else NAN
    numerator, denominator = float.as_integer_ratio(value)
    places = denominator.bit_length() - 1
    return (int(float.hex(value)[0] == "-"), abs(numerator) * 5**places, -places, FINITE)


def from_tuple(fields: Sequence[Any]) -> Parts:
    if len(fields) != 3:
        raise ValueError("argument must be a sequence of length 3")
    sign, digits, exponent = fields
    if not isinstance(sign, int) or sign not in (0, 1):
        raise ValueError("sign must be an integer with the value 0 or 1")
    kind = FINITE
    if isinstance(exponent, str):
        if exponent not in KIND_LETTERS[1:]:
            raise ValueError("string argument in the third position must be 'F', 'n' or 'N'")
        kind, exponent = KIND_LETTERS.index(exponent), 0
    elif not isinstance(exponent, int):
        raise ValueError("exponent must be an integer")  # noqa: TRY004 (CPython's choice of error)
    if not isinstance(digits, (tuple, list)) or not all(isinstance(d, int) and 0 <= d <= 9 for d in digits):
        raise ValueError("coefficient must be a tuple of digits")
    coefficient = 0 if kind == INFINITE else from_digits("0" + "".join([f"{digit:d}" for digit in digits]))
    return (int(sign), coefficient, exponent, kind)


def _name(a: Parts) -> str:
    return _NAMES[a[3]] + (to_digits(a[1]) if a[1] else "")


def _around_point(digits: str, point: int) -> tuple[str, str]:
    """The text before the point, and from the point on, when it comes after `point` digits."""
    if point <= 0:
        return "0", "." + "0" * -point + digits
    return digits[:point].ljust(point, "0"), "." + digits[point:] if point < len(digits) else ""


def to_text(a: Parts, capitals: int, engineering: bool = False) -> str:
    sign = "-" if a[0] else ""
    if a[3]:
        return sign + _name(a)
    digits = to_digits(a[1])
    magnitude = point = a[2] + len(digits)
    if a[2] > 0 or magnitude <= -6:
        point = 1 if not engineering else (magnitude - 1) % 3 + 1 if a[1] else (magnitude + 1) % 3 - 1
    whole, fraction = _around_point(digits, point)
    if point == magnitude:
        return sign + whole + fraction
    return f"{sign}{whole}{fraction}{'E' if capitals else 'e'}{magnitude - point:+}"


def _with_length(a: Parts, length: int, rounding: str) -> tuple[int, int]:
    """The coefficient and exponent of `a` when it has exactly `length` digits."""
    excess = digit_count(a[1]) - length
    if excess <= 0:
        return a[1] * 10**-excess, a[2] + excess
    coefficient = drop_digits(a[0], a[1], excess, rounding)[0]
    if digit_count(coefficient) > length:
        return coefficient // 10, a[2] + excess + 1
    return coefficient, a[2] + excess


def formatted(a: Parts, spec: str, context: Settings) -> str:
    layout = Layout(spec)
    kind, precision = layout.kind or "gG"[context.capitals], layout.precision
    if (
        kind not in ("e", "E", "f", "F", "g", "G", "n", "%")
        or layout.alternate
        or layout.separator == "_"
        or (layout.separator and kind == "n")
        or (layout.zero_padded and layout.align)
    ):
        raise ValueError("invalid format string")
    suffix = "%" if kind == "%" else ""
    if a[3]:
        return layout.render(a[0] == 1, "", _name(a) + suffix)
    sign, coefficient, exponent, _ = a
    if kind in "fF%":
        exponent += 2 * len(suffix)
        if precision is not None:
            coefficient = rescaled((sign, coefficient, exponent, FINITE), -precision, context.rounding)[0]
            exponent = -precision
        digits = to_digits(coefficient)
        point = len(digits) + (exponent if coefficient else min(exponent, 0))
    else:
        scientific = kind in "eE"
        length = 1
        if precision is not None:
            length = precision + 1 if scientific else min(max(precision, 1), digit_count(coefficient))
            if coefficient:
                coefficient, exponent = _with_length(a, length, context.rounding)
        digits = to_digits(coefficient).zfill(length)
        point = exponent + len(digits)
        if scientific or exponent > 0 or point <= -6:
            point, suffix = 1, f"{'E' if kind in 'EG' else 'e'}{point - 1:+}"
    whole, fraction = _around_point(digits, point)
    return layout.render(sign == 1 and bool(coefficient or not layout.unsigned_zero), whole, fraction + suffix)
