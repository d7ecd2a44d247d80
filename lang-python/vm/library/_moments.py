"""Exact sums of data of one numeric type, for `statistics`: a mean or a variance is rounded only once, at the end."""

from __future__ import annotations

from math import gcd, isqrt, lcm, ldexp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__: list[str] = []


class StatisticsError(ValueError):
    __module__ = "statistics"


def _common_type(kinds: Iterable[type]) -> Any:
    common: type = int
    for kind in kinds:
        if kind in (int, bool) or (kind is not common and issubclass(common, kind)):
            continue
        if issubclass(common, int) or issubclass(kind, common) or (issubclass(kind, float) and _is_rational(common)):
            common = kind
        elif not (issubclass(kind, int) or (issubclass(common, float) and _is_rational(kind))):
            raise TypeError(f"don't know how to coerce {common.__name__} and {kind.__name__}")
    return common


def _is_rational(kind: type) -> bool:
    from numbers import Rational

    return issubclass(kind, Rational)


class Sample:
    """Data as whole `counts` of one common `unit`, which is `1 / scale`. NaNs and infinities are summed apart."""

    def __init__(self, data: Iterable[Any]) -> None:
        values = list(data)
        kinds = dict.fromkeys(map(type, values))
        self.size = len(values)
        self.not_finite: Any = None
        self.scale = 1
        self.counts = values
        if kinds.keys() != {int}:
            ratios = []
            for value in values:
                try:
                    ratios.append(value.as_integer_ratio())
                except AttributeError:
                    raise TypeError(f"can't convert type '{type(value).__name__}' to numerator/denominator") from None
                except (OverflowError, ValueError):
                    self.not_finite = value if self.not_finite is None else self.not_finite + value
            self.scale = lcm(*{denominator for _, denominator in ratios})
            self.counts = [numerator * (self.scale // denominator) for numerator, denominator in ratios]
        self.kind = _common_type(kinds)

    def number(self, numerator: int, denominator: int) -> Any:
        """A ratio in the type of the data, or as a float if that is int and cannot hold it."""
        if self.not_finite is not None:
            return self.kind(self.not_finite)
        if issubclass(self.kind, int):
            return numerator / denominator if numerator % denominator else self.kind(numerator // denominator)
        if issubclass(self.kind, float):
            return self.kind(numerator / denominator)
        common = gcd(numerator, denominator)
        return self.kind(numerator // common) / self.kind(denominator // common)

    def mean(self) -> Any:
        return self.number(sum(self.counts), self.size * self.scale)

    def spread(self, centre: Any, freedom: int) -> tuple[int, int]:
        """The ratio of the squared deviations to the degrees of freedom. A given centre was subtracted beforehand."""
        total = sum(self.counts)
        if centre is not None:
            return total, self.scale * freedom
        squares = sum([count * count for count in self.counts])
        return self.size * squares - total * total, self.size * self.scale * self.scale * freedom

    def root(self, numerator: int, denominator: int) -> Any:
        """The correctly rounded square root of a ratio: a Decimal for Decimals, and else a float."""
        if self.not_finite is not None:
            return abs(self.kind(self.not_finite))
        if issubclass(self.kind, (int, float)) or _is_rational(self.kind):
            shift = 56 - (numerator.bit_length() - denominator.bit_length()) // 2
            digits, exact = _scaled_root(numerator, denominator, 2, shift)
            return ldexp(2 * digits + (not exact), -shift - 1)
        from decimal import getcontext

        shift = getcontext().prec + 2 + denominator.bit_length() // 6
        digits, exact = _scaled_root(numerator, denominator, 10, shift)
        if not numerator:
            return self.kind("0.0")
        if exact:
            return self.number(numerator, denominator).sqrt()
        return self.kind(10 * digits + 1).scaleb(-shift - 1)


def _scaled_root(numerator: int, denominator: int, base: int, shift: int) -> tuple[int, bool]:
    """The whole part of `sqrt(numerator / denominator) * base**shift`, and whether that is all of it."""
    square, rest = divmod(numerator * base ** max(2 * shift, 0), denominator * base ** max(-2 * shift, 0))
    digits = isqrt(square)
    return digits, not rest and digits * digits == square
