"""Exact rational numbers, always held in lowest terms with a positive denominator."""

from __future__ import annotations

import numbers
from math import gcd, isfinite

from _numerals import HASH_MODULUS, HASH_OF_INFINITY, Layout, digit_count, nearest_quotient, split_sign

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

__all__ = ["Fraction"]


def _is_decimal(value: object) -> bool:
    from decimal import Decimal

    return isinstance(value, Decimal)


def _is_digits(text: str) -> bool:
    return all(group.isdecimal() for group in text.split("_"))


def _parse(text: str) -> tuple[int, int]:
    negative, body = split_sign(text.strip().lower())
    sign = -1 if negative else 1
    top, slash, bottom = body.partition("/")
    if slash and _is_digits(top.rstrip()) and _is_digits(bottom.lstrip()):
        return sign * int(top), int(bottom)
    mantissa, marker, power = body.partition("e")
    whole, _, fraction = mantissa.partition(".")
    pieces = [piece for piece in (whole, fraction) if piece]
    if not pieces or not all(map(_is_digits, pieces)) or (marker and not _is_digits(split_sign(power)[1])):
        raise ValueError(f"Invalid literal for Fraction: {text!r}")
    exponent = int(power or "0") - len(fraction.replace("_", ""))
    return sign * int(whole + fraction) * 10 ** max(exponent, 0), 10 ** max(-exponent, 0)


def _lowest(numerator: int, denominator: int) -> Fraction:
    """The fraction of terms that are known to be lowest."""
    fraction = object.__new__(Fraction)
    fraction._numerator = numerator
    fraction._denominator = denominator
    return fraction


# The operations on a/b and c/d. Common factors go first, so that greatest common divisors are taken of short numbers.


def _sum(a: int, b: int, c: int, d: int) -> Fraction:
    shared = gcd(b, d)
    numerator = a * (d // shared) + c * (b // shared)
    excess = gcd(numerator, shared)
    return _lowest(numerator // excess, b // shared * (d // excess))


def _product(a: int, b: int, c: int, d: int) -> Fraction:
    down, up = gcd(a, d), gcd(c, b)
    return _lowest((a // down) * (c // up), (b // up) * (d // down))


def _quotient(a: int, b: int, c: int, d: int) -> Fraction:
    if c == 0:
        raise ZeroDivisionError("Fraction(1, 0)")
    return _product(a, b, d, c) if c > 0 else _product(a, b, -d, -c)


def _division(a: int, b: int, c: int, d: int) -> tuple[int, Fraction]:
    whole, rest = divmod(a * d, c * b)
    return whole, Fraction(rest, b * d)


def _operators(exact: Callable[[int, int, int, int], Any], inexact: Callable[[Any, Any], Any]) -> Any:
    def forward(self: Fraction, other: Any) -> Any:
        if type(other) is Fraction:
            return exact(self._numerator, self._denominator, other._numerator, other._denominator)
        if isinstance(other, (int, Fraction)):
            return exact(self._numerator, self._denominator, other.numerator, other.denominator)
        return inexact(float(self), other) if isinstance(other, (float, complex)) else NotImplemented

    def reflected(self: Fraction, other: Any) -> Any:
        if isinstance(other, (int, numbers.Rational)):
            return exact(int(other.numerator), int(other.denominator), self._numerator, self._denominator)
        if isinstance(other, numbers.Real):
            return inexact(float(other), float(self))
        return inexact(complex(other), complex(self)) if isinstance(other, numbers.Complex) else NotImplemented

    return forward, reflected


def _comparison(holds: Callable[[Any, Any], bool]) -> Any:
    def compare(self: Fraction, other: Any) -> Any:
        if type(other) is Fraction or isinstance(other, (int, numbers.Rational)):
            return holds(self._numerator * int(other.denominator), int(other.numerator) * self._denominator)
        if isinstance(other, float):
            return compare(self, Fraction(other)) if isfinite(other) else holds(0.0, other)
        return NotImplemented

    return compare


_equals = _comparison(lambda a, b: a == b)


class Fraction(numbers.Rational):
    """A rational number, made from two integers, another number, or text such as '3/4' or '1.5e3'."""

    __slots__ = ("_denominator", "_numerator")
    _numerator: int
    _denominator: int

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Self:
        if denominator is not None:
            if type(numerator) is not int or type(denominator) is not int:
                if not (isinstance(numerator, numbers.Rational) and isinstance(denominator, numbers.Rational)):
                    raise TypeError("both arguments should be Rational instances")
                top, bottom = Fraction(numerator), Fraction(denominator)
                numerator, denominator = top._numerator * bottom._denominator, top._denominator * bottom._numerator
        elif isinstance(numerator, str):
            numerator, denominator = _parse(numerator)
        elif isinstance(numerator, (int, numbers.Rational)):
            numerator, denominator = numerator.numerator, numerator.denominator
        elif isinstance(numerator, float) or _is_decimal(numerator):
            numerator, denominator = numerator.as_integer_ratio()
        else:
            raise TypeError("argument should be a string or a Rational instance")
        if denominator == 0:
            raise ZeroDivisionError(f"Fraction({numerator}, 0)")
        common = gcd(numerator, denominator) if denominator > 0 else -gcd(numerator, denominator)
        self = object.__new__(cls)
        self._numerator = numerator // common
        self._denominator = denominator // common
        return self

    @classmethod
    def from_float(cls, f: Any) -> Self:
        if not isinstance(f, (float, numbers.Integral)):
            raise TypeError(f"{cls.__name__}.from_float() only takes floats, not {f!r} ({type(f).__name__})")
        return cls(f)

    @classmethod
    def from_decimal(cls, dec: Any) -> Self:
        if not (isinstance(dec, numbers.Integral) or _is_decimal(dec)):
            raise TypeError(f"{cls.__name__}.from_decimal() only takes Decimals, not {dec!r} ({type(dec).__name__})")
        return cls(dec)

    @property
    def numerator(self) -> int:
        return self._numerator

    @property
    def denominator(self) -> int:
        return self._denominator

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._numerator, self._denominator

    def is_integer(self) -> bool:
        return self._denominator == 1

    def limit_denominator(self, max_denominator: int = 1000000) -> Fraction:
        """The nearest fraction whose denominator is no greater; of two as near, the last convergent."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self._denominator <= max_denominator:
            return Fraction(self)
        earlier, latest = (0, 1), (1, 0)
        top, bottom = self._numerator, self._denominator
        while True:
            term, rest = divmod(top, bottom)
            allowed = min(term, (max_denominator - earlier[1]) // latest[1]) if latest[1] else term
            following = (earlier[0] + allowed * latest[0], earlier[1] + allowed * latest[1])
            if allowed < term:
                return min(_lowest(*latest), _lowest(*following), key=lambda near: abs(near - self))
            earlier, latest, top, bottom = latest, following, bottom, rest

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._numerator}, {self._denominator})"

    def __str__(self) -> str:
        return str(self._numerator) if self._denominator == 1 else f"{self._numerator}/{self._denominator}"

    def _scaled(self, places: int) -> int:
        """The whole number nearest to this times `10 ** places`."""
        return nearest_quotient(self._numerator * 10 ** max(places, 0), self._denominator * 10 ** max(-places, 0))

    def _significant(self, length: int) -> tuple[str, int]:
        """The first `length` digits, rounded, and the power of ten that the first stands for."""
        size = abs(self)
        power = digit_count(size._numerator) - digit_count(size._denominator) if size else 0
        if size and size < Fraction(10) ** power:
            power -= 1
        digits = str(size._scaled(length - 1 - power)).zfill(length)
        return digits[:length], power + len(digits) - length

    def __format__(self, spec: str) -> str:
        if not spec:
            return str(self)
        layout = Layout(spec)
        kind, precision = layout.kind, 6 if layout.precision is None else layout.precision
        complaint = f"Invalid format specifier {spec!r} for object of type {type(self).__name__!r}"
        if kind not in ("e", "E", "f", "F", "g", "G", "%"):
            raise ValueError(complaint)
        if layout.align and layout.zero_padded and layout.width:
            raise ValueError(complaint + "; can't use explicit alignment when zero-padding")
        suffix = "%" if kind == "%" else ""
        if kind in "fF%":
            digits, places = str(abs(self._scaled(precision + 2 * len(suffix)))), precision
        else:
            digits, power = self._significant(precision + 1 if kind in "eE" else max(precision, 1))
            places = len(digits) - 1
            if kind in "gG" and -4 <= power <= places:
                places -= power
            else:
                suffix = f"{'E' if kind in 'EG' else 'e'}{power:+03}"
        digits = digits.zfill(places + 1)
        whole, fraction = digits[: len(digits) - places], "." + digits[len(digits) - places :]
        if not layout.alternate:
            fraction = fraction.rstrip("0." if kind in "gG" else ".")
        negative = self._numerator < 0 and not (layout.unsigned_zero and not digits.strip("0"))
        return layout.render(negative, whole, fraction + suffix)

    __add__, __radd__ = _operators(_sum, lambda x, y: x + y)
    __sub__, __rsub__ = _operators(lambda a, b, c, d: _sum(a, b, -c, d), lambda x, y: x - y)
    __mul__, __rmul__ = _operators(_product, lambda x, y: x * y)
    __truediv__, __rtruediv__ = _operators(_quotient, lambda x, y: x / y)
    __floordiv__, __rfloordiv__ = _operators(lambda a, b, c, d: a * d // (c * b), lambda x, y: x // y)
    __mod__, __rmod__ = _operators(lambda a, b, c, d: Fraction(a * d % (c * b), b * d), lambda x, y: x % y)
    __divmod__, __rdivmod__ = _operators(_division, divmod)

    def __pow__(self, other: Any) -> Any:
        if not isinstance(other, (int, numbers.Rational)):
            return float(self) ** other
        if other.denominator != 1:
            return float(self) ** float(other)
        count = int(other.numerator)
        base = self if count >= 0 else _quotient(1, 1, self._numerator, self._denominator)
        return _lowest(base._numerator ** abs(count), base._denominator ** abs(count))

    def __rpow__(self, other: Any) -> Any:
        if self._denominator != 1:
            return other ** float(self)
        if self._numerator < 0 and isinstance(other, numbers.Rational):
            other = Fraction(other)
        return other**self._numerator

    def __pos__(self) -> Fraction:
        return _lowest(self._numerator, self._denominator)

    def __neg__(self) -> Fraction:
        return _lowest(-self._numerator, self._denominator)

    def __abs__(self) -> Fraction:
        return _lowest(abs(self._numerator), self._denominator)

    def __bool__(self) -> bool:
        return self._numerator != 0

    def __floor__(self) -> int:
        return self._numerator // self._denominator

    def __ceil__(self) -> int:
        return -(-self._numerator // self._denominator)

    def __trunc__(self) -> int:
        return self.__ceil__() if self._numerator < 0 else self.__floor__()

    __int__ = __trunc__

    def __round__(self, ndigits: int | None = None) -> Any:
        return self._scaled(0) if ndigits is None else self._scaled(ndigits) / Fraction(10) ** ndigits

    def __hash__(self) -> int:  # type: ignore[override]
        if self._denominator % HASH_MODULUS == 0:
            return HASH_OF_INFINITY if self._numerator > 0 else -HASH_OF_INFINITY
        return hash(self._numerator * pow(self._denominator, -1, HASH_MODULUS))

    def __eq__(self, other: object) -> bool:
        return _equals(self, other.real if isinstance(other, complex) and other.imag == 0 else other)

    __lt__ = _comparison(lambda a, b: a < b)
    __le__ = _comparison(lambda a, b: a <= b)
    __gt__ = _comparison(lambda a, b: a > b)
    __ge__ = _comparison(lambda a, b: a >= b)

    def __reduce__(self) -> tuple[type, tuple[int, int]]:
        return type(self), self.as_integer_ratio()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
