"""The class `Decimal`: Python's operators and methods over the arithmetic of the other `_decimal_*` modules.

Powers and the operations on digits are imported when first used, so that plain sums of money start quickly.
"""

from __future__ import annotations

import numbers

import _decimal_arithmetic as arithmetic
import _decimal_conversion as conversion
from _decimal_arithmetic import FINITE, INFINITE, QUIET, SIGNALLING, with_sign
from _decimal_settings import (
    FLOAT,
    INVALID,
    MAX_EMAX,
    MIN_ETINY,
    ROUND_CEILING,
    ROUND_DOWN,
    ROUND_FLOOR,
    ROUND_HALF_EVEN,
    ConversionSyntax,
    Settings,
    checked_rounding,
    chosen,
    current,
)
from _numerals import HASH_MODULUS, HASH_OF_INFINITY, to_digits
from _record import Record, fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

    from _decimal_arithmetic import Parts

__all__: list[str] = []


class DecimalTuple(Record):
    __module__ = "decimal"
    __slots__ = ()
    __match_args__ = ("sign", "digits", "exponent")
    _fields, _label = __match_args__, "DecimalTuple"
    sign, digits, exponent = fields(3)


def wrap(parts: Parts) -> Decimal:
    number = object.__new__(Decimal)
    number._parts = parts
    return number


def operand(value: object) -> Parts:
    """The parts of a method's argument, which may be a Decimal or an int."""
    if isinstance(value, Decimal):
        return value._parts
    if isinstance(value, int):
        return (1, -value, 0, FINITE) if value < 0 else (0, int(value), 0, FINITE)
    raise TypeError(f"conversion from {type(value).__name__} to Decimal is not supported")


def convert(value: object, context: Settings) -> Parts:
    """The parts of anything that a Decimal can be made from, unrounded."""
    if isinstance(value, str):
        return conversion.parse(value) or arithmetic.invalid(context, ConversionSyntax)
    if isinstance(value, float):
        context._signal(FLOAT)
        return conversion.from_float(value)
    return conversion.from_tuple(value) if isinstance(value, (tuple, list)) else operand(value)


def _operators(operation: Callable[[Parts, Parts, Settings], Any], result: Callable[[Any], Any] = wrap) -> Any:
    def forward(self: Decimal, other: object) -> Any:
        if type(other) is Decimal:
            return result(operation(self._parts, other._parts, current.context))
        if isinstance(other, (int, Decimal)):
            return result(operation(self._parts, operand(other), current.context))
        return NotImplemented

    def reflected(self: Decimal, other: object) -> Any:
        if isinstance(other, (int, Decimal)):
            return result(operation(operand(other), self._parts, current.context))
        return NotImplemented

    return forward, reflected


def _ordering(*outcomes: int) -> Any:
    def compare(self: Decimal, other: object) -> Any:
        outcome = self._order(other, True)
        return outcome if outcome is NotImplemented else outcome in outcomes

    return compare


def _powers() -> Any:
    import _decimal_powers

    return _decimal_powers


def _representation() -> Any:
    import _decimal_representation

    return _decimal_representation


def _rounding(rounding: object, context: Settings) -> str:
    return context.rounding if rounding is None else checked_rounding(rounding)


def power(a: Parts, b: Parts, modulus: object, context: Settings) -> Decimal:
    if modulus is None:
        return wrap(_powers().power(a, b, context))
    return wrap(_powers().modular_power(a, b, operand(modulus), context))


class Decimal:
    """A decimal floating-point number."""

    __module__ = "decimal"
    __type_name__ = "decimal.Decimal"
    __slots__ = ("_parts",)
    _parts: Parts

    def __new__(cls, value: object = "0", context: object = None) -> Self:
        settings = chosen(context)
        parts = convert(value.strip().replace("_", "") if isinstance(value, str) else value, settings)
        if parts[2] < MIN_ETINY or (parts[2] > 0 and arithmetic.adjusted(parts) > MAX_EMAX):
            parts = arithmetic.invalid(settings)
        self = object.__new__(cls)
        self._parts = parts
        return self

    @classmethod
    def from_float(cls, value: object, /) -> Self:
        if not isinstance(value, (int, float)):
            raise TypeError("argument must be int or float")
        return cls(wrap(conversion.from_float(value)) if isinstance(value, float) else value)

    def __str__(self) -> str:
        return conversion.to_text(self._parts, current.context.capitals)

    def __repr__(self) -> str:
        return f"Decimal('{Decimal.__str__(self)}')"

    def __format__(self, spec: str) -> str:
        return conversion.formatted(self._parts, spec, current.context) if spec else Decimal.__str__(self)

    def to_eng_string(self, context: object = None) -> str:
        return conversion.to_text(self._parts, chosen(context).capitals, True)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (Decimal.__str__(self),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __bool__(self) -> bool:
        return not arithmetic.is_zero(self._parts)

    def __float__(self) -> float:
        sign, _, _, kind = self._parts
        if kind == SIGNALLING:
            raise ValueError("cannot convert signaling NaN to float")
        return float(conversion.to_text((sign, 0, 0, kind) if kind else self._parts, 0))

    def __complex__(self) -> complex:
        return complex(float(self))

    def _require_finite(self, target: str) -> None:
        if self._parts[3] == INFINITE:
            raise OverflowError(f"cannot convert Infinity to {target}")
        if self._parts[3]:
            raise ValueError(f"cannot convert NaN to {target}")

    def _to_int(self, rounding: str) -> int:
        self._require_finite("integer")
        size = arithmetic.rescaled(self._parts, 0, rounding)[0]
        return -size if self._parts[0] else size

    def __int__(self) -> int:
        return self._to_int(ROUND_DOWN)

    __trunc__ = __int__

    def __floor__(self) -> int:
        return self._to_int(ROUND_FLOOR)

    def __ceil__(self) -> int:
        return self._to_int(ROUND_CEILING)

    def __round__(self, places: object = None, /) -> int | Decimal:
        if places is None:
            return self._to_int(ROUND_HALF_EVEN)
        if not isinstance(places, int):
            raise TypeError("optional arg must be an integer")
        context = current.context
        return wrap(arithmetic.quantize(self._parts, (0, 1, -places, FINITE), context.rounding, context))

    def as_integer_ratio(self) -> tuple[int, int]:
        from math import gcd

        self._require_finite("integer ratio")
        sign, coefficient, exponent, _ = self._parts
        if exponent >= 0 or not coefficient:
            return int(self), 1
        scale = 10**-exponent
        common = gcd(coefficient, scale)
        return (-coefficient if sign else coefficient) // common, scale // common

    def as_tuple(self) -> DecimalTuple:
        sign, coefficient, exponent, kind = self._parts
        digits = to_digits(coefficient) if coefficient or kind < QUIET else ""
        return DecimalTuple(sign, tuple(map(int, digits)), conversion.KIND_LETTERS[kind] or exponent)

    def __hash__(self) -> int:
        sign, coefficient, exponent, kind = self._parts
        if kind == SIGNALLING:
            raise TypeError("Cannot hash a signaling NaN value")
        if kind == QUIET:
            return object.__hash__(self)
        size = HASH_OF_INFINITY if kind else coefficient * pow(10, exponent, HASH_MODULUS)
        return hash(-size if sign else size)

    def _order(self, other: Any, ordering: bool) -> Any:
        """-1, 0 or 1; None if a NaN takes part; NotImplemented if `other` is no number to compare with."""
        a, context = self._parts, current.context
        if isinstance(other, complex) and not ordering and other.imag == 0:
            other = other.real
        if isinstance(other, (Decimal, int)):
            b = operand(other)
        elif isinstance(other, float):
            context.flags._bits |= FLOAT
            if ordering:
                context._signal(FLOAT)
            b = conversion.from_float(other)
        elif isinstance(other, numbers.Rational):
            a, b = (a[0], a[1] * int(other.denominator), a[2], a[3]), operand(other.numerator)
        else:
            return NotImplemented
        if a[3] < QUIET and b[3] < QUIET:
            return arithmetic.order(a, b)
        if ordering or SIGNALLING in (a[3], b[3]):
            context._signal(INVALID)
        return None

    def __eq__(self, other: object) -> bool:
        outcome = self._order(other, False)
        return outcome if outcome is NotImplemented else outcome == 0

    __lt__ = _ordering(-1)
    __le__ = _ordering(-1, 0)
    __gt__ = _ordering(1)
    __ge__ = _ordering(1, 0)

    __add__, __radd__ = _operators(arithmetic.add)
    __sub__, __rsub__ = _operators(arithmetic.subtract)
    __mul__, __rmul__ = _operators(arithmetic.multiply)
    __truediv__, __rtruediv__ = _operators(arithmetic.divide)
    __floordiv__, __rfloordiv__ = _operators(arithmetic.divide_int)
    __mod__, __rmod__ = _operators(arithmetic.remainder)
    __divmod__, __rdivmod__ = _operators(arithmetic.divide_with_remainder, lambda pair: tuple(map(wrap, pair)))

    def __pow__(self, other: object, modulus: object = None) -> Decimal:
        if not isinstance(other, (int, Decimal)):
            return NotImplemented
        return power(self._parts, operand(other), modulus, current.context)

    def __rpow__(self, other: object, modulus: object = None) -> Decimal:
        if not isinstance(other, (int, Decimal)):
            return NotImplemented
        return power(operand(other), self._parts, modulus, current.context)

    def __pos__(self) -> Decimal:
        return wrap(arithmetic.plus(self._parts, current.context))

    def __neg__(self) -> Decimal:
        return wrap(arithmetic.plus(arithmetic.negated(self._parts), current.context))

    def __abs__(self) -> Decimal:
        return Decimal.__neg__(self) if self._parts[0] else Decimal.__pos__(self)

    @property
    def real(self) -> Self:
        return self

    @property
    def imag(self) -> Decimal:
        return Decimal(0)

    def conjugate(self) -> Self:
        return self

    def canonical(self) -> Self:
        return self

    def radix(self) -> Decimal:
        return Decimal(10)

    def adjusted(self) -> int:
        return arithmetic.adjusted(self._parts)

    def is_canonical(self) -> bool:
        return True

    def is_finite(self) -> bool:
        return self._parts[3] == FINITE

    def is_infinite(self) -> bool:
        return self._parts[3] == INFINITE

    def is_nan(self) -> bool:
        return self._parts[3] >= QUIET

    def is_qnan(self) -> bool:
        return self._parts[3] == QUIET

    def is_snan(self) -> bool:
        return self._parts[3] == SIGNALLING

    def is_signed(self) -> bool:
        return self._parts[0] == 1

    def is_zero(self) -> bool:
        return arithmetic.is_zero(self._parts)

    def is_normal(self, context: object = None) -> bool:
        return self.number_class(context)[1:] == "Normal"

    def is_subnormal(self, context: object = None) -> bool:
        return self.number_class(context)[1:] == "Subnormal"

    def number_class(self, context: object = None) -> str:
        return _representation().number_class(self._parts, chosen(context))

    def same_quantum(self, other: object, context: object = None) -> bool:
        a, b = self._parts, operand(other)
        return a[2] == b[2] and min(a[3], QUIET) == min(b[3], QUIET)

    def copy_abs(self) -> Decimal:
        return wrap(with_sign(self._parts, 0))

    def copy_negate(self) -> Decimal:
        return wrap(with_sign(self._parts, 1 - self._parts[0]))

    def copy_sign(self, other: object, context: object = None) -> Decimal:
        return wrap(with_sign(self._parts, operand(other)[0]))

    def quantize(self, exp: object, rounding: object = None, context: object = None) -> Decimal:
        settings = chosen(context)
        return wrap(arithmetic.quantize(self._parts, operand(exp), _rounding(rounding, settings), settings))

    def normalize(self, context: object = None) -> Decimal:
        return wrap(arithmetic.normalize(self._parts, chosen(context)))

    def to_integral_value(self, rounding: object = None, context: object = None) -> Decimal:
        settings = chosen(context)
        return wrap(arithmetic.to_integral(self._parts, _rounding(rounding, settings), settings, False))

    to_integral = to_integral_value

    def to_integral_exact(self, rounding: object = None, context: object = None) -> Decimal:
        settings = chosen(context)
        return wrap(arithmetic.to_integral(self._parts, _rounding(rounding, settings), settings, True))

    def remainder_near(self, other: object, context: object = None) -> Decimal:
        return wrap(arithmetic.remainder(self._parts, operand(other), chosen(context), True))

    def fma(self, other: object, third: object, context: object = None) -> Decimal:
        settings = chosen(context)
        a, b, c = self._parts, operand(other), operand(third)
        product = arithmetic.exact_product(a, b, settings)
        # An invalid product is the result, whatever was to be added.
        if product[3] == QUIET and max(a[3], b[3]) != QUIET:
            return wrap(product)
        return wrap(arithmetic.add(product, c, settings))

    def sqrt(self, context: object = None) -> Decimal:
        return wrap(_powers().sqrt(self._parts, chosen(context)))

    def exp(self, context: object = None) -> Decimal:
        return wrap(_powers().exp(self._parts, chosen(context)))

    def ln(self, context: object = None) -> Decimal:
        return wrap(_powers().logarithm(self._parts, False, chosen(context)))

    def log10(self, context: object = None) -> Decimal:
        return wrap(_powers().logarithm(self._parts, True, chosen(context)))

    def compare(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().compare(self._parts, operand(other), chosen(context)))

    def compare_signal(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().compare(self._parts, operand(other), chosen(context), True))

    def compare_total(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().compare_total(self._parts, operand(other)))

    def compare_total_mag(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().compare_total(with_sign(self._parts, 0), with_sign(operand(other), 0)))

    def max(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().extreme(self._parts, operand(other), 1, False, chosen(context)))

    def min(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().extreme(self._parts, operand(other), -1, False, chosen(context)))

    def max_mag(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().extreme(self._parts, operand(other), 1, True, chosen(context)))

    def min_mag(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().extreme(self._parts, operand(other), -1, True, chosen(context)))

    def next_minus(self, context: object = None) -> Decimal:
        return wrap(_representation().neighbour(self._parts, 1, chosen(context)))

    def next_plus(self, context: object = None) -> Decimal:
        return wrap(_representation().neighbour(self._parts, 0, chosen(context)))

    def next_toward(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().next_toward(self._parts, operand(other), chosen(context)))

    def logb(self, context: object = None) -> Decimal:
        return wrap(_representation().logb(self._parts, chosen(context)))

    def scaleb(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().scaleb(self._parts, operand(other), chosen(context)))

    def shift(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().shift(self._parts, operand(other), False, chosen(context)))

    def rotate(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().shift(self._parts, operand(other), True, chosen(context)))

    def logical_and(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().logical(self._parts, operand(other), int.__and__, chosen(context)))

    def logical_or(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().logical(self._parts, operand(other), int.__or__, chosen(context)))

    def logical_xor(self, other: object, context: object = None) -> Decimal:
        return wrap(_representation().logical(self._parts, operand(other), int.__xor__, chosen(context)))

    def logical_invert(self, context: object = None) -> Decimal:
        return wrap(_representation().logical(self._parts, self._parts, lambda bits, _: ~bits, chosen(context)))


numbers.Number.register(Decimal)
