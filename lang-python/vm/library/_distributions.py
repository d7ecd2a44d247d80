"""Draws by rejection, for `random`. Each follows a published method, and takes uniform numbers from `draw` in the order
that gives CPython's sequences.
"""

from __future__ import annotations

from math import acos, cos, e, exp, floor, lgamma, log, log2, pi, sqrt, tau

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Draw = Callable[[], float]

__all__: list[str] = []


def standard_normal(draw: Draw) -> float:
    """Kinderman and Monahan's ratio of uniforms (1977)."""
    while True:
        across, height = draw() - 0.5, 1.0 - draw()
        ratio = 4 * exp(-0.5) / sqrt(2.0) * across / height
        if ratio * ratio / 4.0 <= -log(height):
            return ratio


def _gamma_above_one(draw: Draw, shape: float) -> float:
    """Cheng's method GB (1977)."""
    spread = sqrt(2.0 * shape - 1.0)
    while True:
        first = draw()
        if 1e-7 < first < 0.9999999:
            logistic = log(first / (1.0 - first)) / spread
            candidate = shape * exp(logistic)
            bound = shape - log(4.0) + (shape + spread) * logistic - candidate
            if bound >= log(first * first * (1.0 - draw())):
                return candidate


def _gamma_below_one(draw: Draw, shape: float) -> float:
    """Ahrens and Dieter's method GS (1974)."""
    mass = (e + shape) / e
    while True:
        point = mass * draw()
        in_tail = point > 1.0
        candidate = -log((mass - point) / shape) if in_tail else point ** (1.0 / shape)
        if draw() <= (candidate ** (shape - 1.0) if in_tail else exp(-candidate)):
            return candidate


def standard_gamma(draw: Draw, shape: float) -> float:
    if shape == 1.0:
        return -log(1.0 - draw())
    return _gamma_above_one(draw, shape) if shape > 1.0 else _gamma_below_one(draw, shape)


def von_mises(draw: Draw, centre: float, concentration: float) -> float:
    """Best and Fisher's wrapped Cauchy envelope (1979)."""
    if concentration <= 1e-6:
        return tau * draw()
    half = 0.5 / concentration
    radius = half + sqrt(1.0 + half * half)
    while True:
        cosine = cos(pi * draw())
        ratio = cosine / (radius + cosine)
        if draw() <= (1.0 - ratio) * exp(ratio):
            angle = acos((1.0 / radius + cosine) / (1.0 + 1.0 / radius * cosine))
            return (centre + (angle if draw() > 0.5 else -angle)) % tau


def _few_successes(draw: Draw, trials: int, chance: float) -> int:
    """Counts geometric waiting times until the trials are used up (Devroye, 1986)."""
    rate = log2(1.0 - chance)
    successes = 0
    while rate and (trials := trials - floor(log2(draw()) / rate) - 1) >= 0:
        successes += 1
    return successes


def binomial(draw: Draw, trials: int, chance: float) -> int:
    """Hörmann's transformed rejection with squeeze (1993), where enough successes are expected."""
    if chance > 0.5:
        return trials - binomial(draw, trials, 1.0 - chance)
    if trials * chance < 10.0:
        return _few_successes(draw, trials, chance)
    deviation = sqrt(trials * chance * (1.0 - chance))
    slope = 1.15 + 2.53 * deviation
    curve = -0.0873 + 0.0248 * slope + 0.01 * chance
    mode = floor((trials + 1) * chance)

    def log_weight(count: int) -> float:
        return count * log(chance / (1.0 - chance)) - lgamma(count + 1) - lgamma(trials - count + 1)

    while True:
        offset = draw() - 0.5
        margin = 0.5 - abs(offset)
        count = floor((2.0 * curve / margin + slope) * offset + (trials * chance + 0.5))
        if 0 <= count <= trials:
            height = draw()
            if margin >= 0.07 and height <= 0.92 - 4.2 / slope:
                return count
            height *= (2.83 + 5.1 / slope) * deviation / (curve / (margin * margin) + slope)
            if log(height) <= log_weight(count) - log_weight(mode):
                return count
