"""Averages, spread and relations of numeric data."""

from __future__ import annotations

from math import erf, erfc, exp, fsum, hypot, log, sqrt, sumprod, tau

from _moments import Sample, StatisticsError
from _record import Record, fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, Self

__all__ = [
    "NormalDist",
    "StatisticsError",
    "correlation",
    "covariance",
    "fmean",
    "geometric_mean",
    "harmonic_mean",
    "linear_regression",
    "mean",
    "median",
    "median_grouped",
    "median_high",
    "median_low",
    "mode",
    "multimode",
    "pstdev",
    "pvariance",
    "quantiles",
    "stdev",
    "variance",
]


def _require_points(function: str, size: int, fewest: int) -> None:
    if size < fewest:
        raise StatisticsError(f"{function} requires at least {'one data point' if fewest == 1 else 'two data points'}")


def mean(data: Iterable[Any]) -> Any:
    sample = Sample(data)
    _require_points("mean", sample.size, 1)
    return sample.mean()


def fmean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> float:
    values = list(data)
    if weights is None:
        _require_points("fmean", len(values), 1)
        return fsum(values) / len(values)
    shares = list(weights)
    if len(shares) != len(values):
        raise StatisticsError("data and weights must be the same length")
    if not fsum(shares):
        raise StatisticsError("sum of weights must be non-zero")
    return sumprod(values, shares) / fsum(shares)


def geometric_mean(data: Iterable[Any]) -> float:
    values = list(data)
    if not values or any(value <= 0 for value in values):
        raise StatisticsError("geometric mean requires a non-empty dataset containing positive numbers")
    return exp(fmean(map(log, values)))


def harmonic_mean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> Any:
    values = list(data)
    _require_points("harmonic_mean", len(values), 1)
    shares = [1] * len(values) if weights is None else list(weights)
    if len(shares) != len(values):
        raise StatisticsError("Number of weights does not match data size")
    if any(number < 0 for number in shares + values):
        raise StatisticsError("harmonic mean does not support negative values")
    if len(values) == 1 and weights is None:
        return values[0]
    if any(share and not value for share, value in zip(shares, values)):
        return 0
    weight, reciprocals = Sample(shares), Sample([share and share / value for share, value in zip(shares, values)])
    if reciprocals.not_finite is None and sum(reciprocals.counts) <= 0:
        raise StatisticsError("Weighted sum must be positive")
    return reciprocals.number(sum(weight.counts) * reciprocals.scale, sum(reciprocals.counts) * weight.scale)


def _ordered(data: Iterable[Any]) -> list[Any]:
    values = sorted(data)
    if not values:
        raise StatisticsError("no median for empty data")
    return values


def median(data: Iterable[Any]) -> Any:
    values = _ordered(data)
    middle = len(values) // 2
    return values[middle] if len(values) % 2 else (values[middle - 1] + values[middle]) / 2


def median_low(data: Iterable[Any]) -> Any:
    values = _ordered(data)
    return values[(len(values) - 1) // 2]


def median_high(data: Iterable[Any]) -> Any:
    values = _ordered(data)
    return values[len(values) // 2]


def median_grouped(data: Iterable[Any], interval: Any = 1.0) -> float:
    values = _ordered(data)
    middle = values[len(values) // 2]
    try:
        centre, width = float(middle), float(interval)
    except ValueError:
        raise TypeError("Value cannot be converted to a float") from None
    return centre - width / 2.0 + width * (len(values) / 2 - values.index(middle)) / values.count(middle)


def multimode(data: Iterable[Any]) -> list[Any]:
    tally: dict[Any, int] = {}
    for value in data:
        tally[value] = tally.get(value, 0) + 1
    most = max(tally.values(), default=0)
    return [value for value, count in tally.items() if count == most]


def mode(data: Iterable[Any]) -> Any:
    modes = multimode(data)
    if not modes:
        raise StatisticsError("no mode for empty data")
    return modes[0]


def quantiles(data: Iterable[Any], *, n: int = 4, method: str = "exclusive") -> list[Any]:
    if n < 1:
        raise StatisticsError("n must be at least 1")
    values = sorted(data)
    if len(values) < 2:
        raise StatisticsError("must have at least two data points")
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    cuts = []
    for cut in range(1, n):
        # In nths of the distance from one value to the next.
        position = cut * (len(values) - 1) if method == "inclusive" else cut * (len(values) + 1) - n
        below = min(max(position // n, 0), len(values) - 2)
        beyond = position - below * n
        cuts.append((values[below] * (n - beyond) + values[below + 1] * beyond) / n)
    return cuts


def _spread(function: str, data: Iterable[Any], centre: Any, used: int, rooted: bool) -> Any:
    """`used` is how many degrees of freedom the mean has taken."""
    sample = Sample(data if centre is None else [(value - centre) * (value - centre) for value in data])
    _require_points(function, sample.size, used + 1)
    ratio = sample.spread(centre, sample.size - used)
    return sample.root(*ratio) if rooted else sample.number(*ratio)


def variance(data: Iterable[Any], xbar: Any = None) -> Any:
    return _spread("variance", data, xbar, 1, False)


def pvariance(data: Iterable[Any], mu: Any = None) -> Any:
    return _spread("pvariance", data, mu, 0, False)


def stdev(data: Iterable[Any], xbar: Any = None) -> Any:
    return _spread("stdev", data, xbar, 1, True)


def pstdev(data: Iterable[Any], mu: Any = None) -> Any:
    return _spread("pstdev", data, mu, 0, True)


def _require_pairs(function: str, x: Sequence[Any], y: Sequence[Any]) -> None:
    if len(x) != len(y):
        raise StatisticsError(f"{function} requires that both inputs have same number of data points")
    _require_points(function, len(x), 2)


def _deviations(values: Sequence[Any]) -> list[float]:
    centre = fmean(values)
    return [value - centre for value in values]


def _ranks(values: Sequence[Any]) -> list[float]:
    """Equal values share the mean of their places."""
    from bisect import bisect_left, bisect_right

    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def covariance(x: Sequence[Any], y: Sequence[Any], /) -> float:
    _require_pairs("covariance", x, y)
    return sumprod(_deviations(x), _deviations(y)) / (len(x) - 1)


def correlation(x: Sequence[Any], y: Sequence[Any], /, *, method: str = "linear") -> float:
    _require_pairs("correlation", x, y)
    if method not in ("linear", "ranked"):
        raise ValueError(f"Unknown method: {method!r}")
    across, up = [_deviations(_ranks(values) if method == "ranked" else values) for values in (x, y)]
    scale = sqrt(sumprod(across, across) * sumprod(up, up))
    if not scale:
        raise StatisticsError("at least one of the inputs is constant")
    return sumprod(across, up) / scale


class LinearRegression(Record):
    __slots__ = ()
    __match_args__ = ("slope", "intercept")
    _fields, _label = __match_args__, "LinearRegression"
    slope, intercept = fields(2)


def linear_regression(x: Sequence[Any], y: Sequence[Any], /, *, proportional: bool = False) -> LinearRegression:
    _require_pairs("linear regression", x, y)
    across, up = (x, y) if proportional else (_deviations(x), _deviations(y))
    squares = sumprod(across, across)
    if not squares:
        raise StatisticsError("x is constant")
    slope = (sumprod(across, up) + 0.0) / squares
    return LinearRegression(slope, 0.0 if proportional else fmean(y) - slope * fmean(x))


def _standard_quantile(p: float) -> float:
    """Newton's method on the normal distribution function, in the form that keeps its digits in each region."""
    if 0.25 <= p <= 0.75:
        z = 0.0
        for _ in range(8):
            z -= (0.5 * erf(z / sqrt(2.0)) - (p - 0.5)) * sqrt(tau) * exp(z * z / 2)
        return z
    tail = min(p, 1.0 - p)
    z = sqrt(-2.0 * log(tail) - log(-tau * log(tail)))
    for _ in range(8):
        if beyond := 0.5 * erfc(z / sqrt(2.0)):
            z += log(beyond / tail) * beyond / exp(-z * z / 2) * sqrt(tau)
    return z if p > 0.5 else -z


class NormalDist:
    """A normal distribution, with the arithmetic of independent random variables."""

    __slots__ = ("_mu", "_sigma")

    def __init__(self, mu: float = 0.0, sigma: float = 1.0) -> None:
        if sigma < 0.0:
            raise StatisticsError("sigma must be non-negative")
        self._mu, self._sigma = float(mu), float(sigma)

    @classmethod
    def from_samples(cls, data: Iterable[Any]) -> Self:
        values = list(data)
        deviation = stdev(values)
        return cls(mean(values), deviation)

    mean = median = mode = property(lambda self: self._mu)
    stdev = property(lambda self: self._sigma)
    variance = property(lambda self: self._sigma * self._sigma)

    def _nonzero_sigma(self, method: str) -> float:
        if not self._sigma:
            raise StatisticsError(f"{method}() not defined when sigma is zero")
        return self._sigma

    def samples(self, n: int, *, seed: Any = None) -> list[float]:
        import random

        gauss = random.gauss if seed is None else random.Random(seed).gauss
        return [gauss(self._mu, self._sigma) for _ in range(n)]

    def zscore(self, x: float) -> float:
        return (x - self._mu) / self._nonzero_sigma("zscore")

    def pdf(self, x: float) -> float:
        square = self._nonzero_sigma("pdf") * self._sigma
        return exp((x - self._mu) * (x - self._mu) / (-2.0 * square)) / sqrt(tau * square)

    def cdf(self, x: float) -> float:
        return 0.5 * (1.0 + erf((x - self._mu) / (self._nonzero_sigma("cdf") * sqrt(2.0))))

    def inv_cdf(self, p: float) -> float:
        if not 0.0 < p < 1.0:
            raise StatisticsError("p must be in the range 0.0 < p < 1.0")
        return self._mu + _standard_quantile(p) * self._sigma

    def quantiles(self, n: int = 4) -> list[float]:
        return [self.inv_cdf(cut / n) for cut in range(1, n)]

    def overlap(self, other: object) -> float:
        if not isinstance(other, NormalDist):
            raise TypeError("Expected another NormalDist instance")
        narrow, wide = sorted((self, other), key=lambda curve: (curve._nonzero_sigma("overlap"), curve._mu))
        distance, excess = abs(wide._mu - narrow._mu), wide.variance - narrow.variance
        if not excess:
            return 1.0 - erf(distance / (2.0 * narrow._sigma * sqrt(2.0)))
        # The densities cross twice; the overlap is what the gaps between the distributions there leave over.
        middle = narrow._mu * wide.variance - wide._mu * narrow.variance
        reach = narrow._sigma * wide._sigma * sqrt(distance * distance + excess * log(wide.variance / narrow.variance))
        return 1.0 - fsum(
            [abs(wide.cdf(x / excess) - narrow.cdf(x / excess)) for x in (middle + reach, middle - reach)]
        )

    def __add__(self, other: Any) -> NormalDist:
        if isinstance(other, NormalDist):
            return NormalDist(self._mu + other._mu, hypot(self._sigma, other._sigma))
        return NormalDist(self._mu + other, self._sigma)

    def __mul__(self, factor: Any) -> NormalDist:
        return NormalDist(self._mu * factor, self._sigma * abs(factor))

    __radd__ = __add__
    __rmul__ = __mul__

    def __sub__(self, other: Any) -> NormalDist:
        return self + -other

    def __rsub__(self, other: Any) -> NormalDist:
        return -(self - other)

    def __truediv__(self, divisor: Any) -> NormalDist:
        return NormalDist(self._mu / divisor, self._sigma / abs(divisor))

    def __pos__(self) -> NormalDist:
        return self * 1

    def __neg__(self) -> NormalDist:
        return self * -1

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NormalDist):
            return NotImplemented
        return self._mu == other._mu and self._sigma == other._sigma

    def __hash__(self) -> int:
        return hash((self._mu, self._sigma))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mu={self._mu!r}, sigma={self._sigma!r})"
