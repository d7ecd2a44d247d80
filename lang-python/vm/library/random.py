"""Pseudo-random numbers. After `seed`, every function gives the sequence that it gives on CPython 3.12."""

from __future__ import annotations

from _random import Twister
from math import ceil, cos, exp, isfinite, log, sin, sqrt, tau

import _vm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, MutableSequence, Sequence
    from typing import Any

__all__ = [
    "Random",
    "SystemRandom",
    "betavariate",
    "binomialvariate",
    "choice",
    "choices",
    "expovariate",
    "gammavariate",
    "gauss",
    "getrandbits",
    "getstate",
    "lognormvariate",
    "normalvariate",
    "paretovariate",
    "randbytes",
    "randint",
    "random",
    "randrange",
    "sample",
    "seed",
    "setstate",
    "shuffle",
    "triangular",
    "uniform",
    "vonmisesvariate",
    "weibullvariate",
]


def _seed_number(value: object, version: int) -> int:
    if value is None:
        return int.from_bytes(_vm.entropy(32))
    if isinstance(value, (int, float)):
        return abs(value) if isinstance(value, int) else hash(value) % (1 << 64)
    if not isinstance(value, (str, bytes, bytearray)):
        raise TypeError("The only supported seed types are: None,\nint, float, str, bytes, and bytearray.")
    if version == 1:
        codes = list(map(ord, value)) if isinstance(value, str) else value
        mixed = codes[0] << 7 if codes else 0
        for code in codes:
            mixed = (mixed * 1_000_003 ^ code) % (1 << 64)
        return mixed ^ len(codes)
    from hashlib import sha512

    data = value.encode() if isinstance(value, str) else bytes(value)
    return int.from_bytes(data + sha512(data).digest())


def _running_totals(weights: Iterable[Any]) -> list[Any]:
    from itertools import accumulate

    return list(accumulate(weights))


def _require_sequence(population: object) -> None:
    if not isinstance(population, (list, range, tuple, str)):
        from collections.abc import Sequence

        if not isinstance(population, Sequence):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")


class Random:
    """A generator with its own state. A subclass may bring its own `random` or `getrandbits`."""

    VERSION = 3
    gauss_next: float | None = None
    _twister: Twister
    # Draws an int from 0 up to a positive bound.
    _below: Any

    def __new__(cls, *arguments: object, **keywords: object) -> Any:
        self = object.__new__(cls)
        self._twister = Twister()
        if cls.getrandbits is not Random.getrandbits:
            self._below = self._below_from_bits
        else:
            self._below = self._twister.below if cls.random is Random.random else self._below_from_floats
        return self

    def __init__(self, x: object = None) -> None:
        self.seed(x)

    def seed(self, a: object = None, version: int = 2) -> None:
        self._twister.seed(_seed_number(a, version))
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        return self.VERSION, self._twister.state(), self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        if state[0] != self.VERSION:
            raise ValueError(f"state with version {state[0]} passed to Random.setstate() of version {self.VERSION}")
        _, words, self.gauss_next = state
        self._twister.restore(words)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.getstate()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.setstate(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.getstate()

    def random(self) -> float:
        return self._twister.random()

    def getrandbits(self, k: int, /) -> int:
        return self._twister.getrandbits(k)

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def _below_from_bits(self, bound: int) -> int:
        while (number := self.getrandbits(bound.bit_length())) >= bound:
            pass
        return number

    def _below_from_floats(self, bound: int) -> int:
        if bound >= 1 << 53:
            return int(self.random() * bound)
        while (number := int(self.random() * (1 << 53))) >= (1 << 53) // bound * bound:
            pass
        return number % bound

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is None:
            if step != 1:
                raise TypeError("Missing a non-None stop argument")
            if not (numbers := range(start)):
                raise ValueError("empty range for randrange()")
            return self._below(numbers.stop)
        if step == 0:
            raise ValueError("zero step for randrange()")
        if not (numbers := range(start, stop, step)):
            raise ValueError(f"empty range in randrange({start}, {stop}{'' if step == 1 else f', {step}'})")
        return numbers[self._below(-((numbers.start - numbers.stop) // numbers.step))]

    def randint(self, a: int, b: int) -> int:
        if type(a) is int and type(b) is int and a <= b:
            return a + self._below(b - a + 1)
        return self.randrange(a, b + 1)

    def choice(self, seq: Sequence[Any]) -> Any:
        if len(seq) == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        below = self._below
        for last in range(len(x) - 1, 0, -1):
            chosen = below(last + 1)
            x[last], x[chosen] = x[chosen], x[last]

    def _distinct_below(self, size: int, count: int) -> list[int]:
        if not 0 <= count <= size:
            raise ValueError("Sample larger than population or is negative")
        picked: dict[int, None] = {}
        # CPython draws again after a repeat when the population is large for the sample, and else closes each gap.
        if size > 21 + (4 ** ceil(log(3 * count, 4)) if count > 5 else 0):
            while len(picked) < count:
                picked[self._below(size)] = None
        else:
            moved: dict[int, int] = {}
            for last in range(size - 1, size - 1 - count, -1):
                place = self._below(last + 1)
                picked[moved.get(place, place)] = None
                moved[place] = moved.get(last, last)
        return list(picked)

    def sample(self, population: Sequence[Any], k: int, *, counts: Iterable[int] | None = None) -> list[Any]:
        _require_sequence(population)
        if counts is None:
            return [population[index] for index in self._distinct_below(len(population), range(k).stop)]
        from bisect import bisect

        totals = _running_totals(counts)
        if len(totals) != len(population):
            raise ValueError("The number of counts does not match the population")
        if not isinstance(totals[-1], int):
            raise TypeError("Counts must be integers")
        if totals[-1] <= 0:
            raise ValueError("Total of counts must be greater than zero")
        return [population[bisect(totals, index)] for index in self._distinct_below(totals[-1], range(k).stop)]

    def choices(
        self, population: Sequence[Any], weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        draw, size = self.random, len(population)
        if weights is None and cum_weights is None:
            return [population[int(draw() * size)] for _ in range(k)]
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        if isinstance(weights, int):
            raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
        from bisect import bisect

        totals = cum_weights if weights is None else _running_totals(weights)
        if len(totals) != size:
            raise ValueError("The number of weights does not match the population")
        total = totals[-1] + 0.0
        if total <= 0.0 or not isfinite(total):
            raise ValueError(f"Total of weights must be {'greater than zero' if total <= 0.0 else 'finite'}")
        return [population[bisect(totals, draw() * total, 0, size - 1)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        point = self.random()
        if mode is not None and high == low:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if point > peak:
            return high + (low - high) * sqrt((1.0 - point) * (1.0 - peak))
        return low + (high - low) * sqrt(point * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        # The Box-Muller transform gives two deviates at a time.
        deviate, self.gauss_next = self.gauss_next, None
        if deviate is None:
            angle, radius = self.random() * tau, sqrt(-2.0 * log(1.0 - self.random()))
            deviate, self.gauss_next = cos(angle) * radius, sin(angle) * radius
        return mu + deviate * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        from _distributions import standard_normal

        return mu + standard_normal(self.random) * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> float:
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * self.expovariate() ** (1.0 / beta)

    def gammavariate(self, alpha: float, beta: float) -> float:
        from _distributions import standard_gamma

        if alpha <= 0.0 or beta <= 0.0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        return standard_gamma(self.random, alpha) * beta

    def betavariate(self, alpha: float, beta: float) -> float:
        share = self.gammavariate(alpha, 1.0)
        return share and share / (share + self.gammavariate(beta, 1.0))

    def vonmisesvariate(self, mu: float, kappa: float) -> float:
        from _distributions import von_mises

        return von_mises(self.random, mu, kappa)

    def binomialvariate(self, n: int = 1, p: float = 0.5) -> int:
        from _distributions import binomial

        if n < 0:
            raise ValueError("n must be non-negative")
        if not 0.0 <= p <= 1.0:
            raise ValueError("p must be in the range 0.0 <= p <= 1.0")
        if p in (0.0, 1.0):
            return n if p else 0
        return int(self.random() < p) if n == 1 else binomial(self.random, n, p)


class SystemRandom(Random):
    """Draws from the host's entropy, and has no state to seed or save."""

    def random(self) -> float:
        return self.getrandbits(53) / (1 << 53)

    def getrandbits(self, k: int, /) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return int.from_bytes(self.randbytes((k + 7) // 8)) >> (-k % 8)

    def randbytes(self, n: int) -> bytes:
        if n < 0:
            raise ValueError("negative argument not allowed")
        return _vm.entropy(n)

    def seed(self, *arguments: object, **keywords: object) -> None:
        return None

    def getstate(self, *arguments: object) -> Any:
        raise NotImplementedError("System entropy source does not have state.")

    def setstate(self, state: object) -> None:
        self.getstate()


_shared = Random()
random = _shared._twister.random
getrandbits = _shared._twister.getrandbits
betavariate = _shared.betavariate
binomialvariate = _shared.binomialvariate
choice = _shared.choice
choices = _shared.choices
expovariate = _shared.expovariate
gammavariate = _shared.gammavariate
gauss = _shared.gauss
getstate = _shared.getstate
lognormvariate = _shared.lognormvariate
normalvariate = _shared.normalvariate
paretovariate = _shared.paretovariate
randbytes = _shared.randbytes
randint = _shared.randint
randrange = _shared.randrange
sample = _shared.sample
seed = _shared.seed
setstate = _shared.setstate
shuffle = _shared.shuffle
triangular = _shared.triangular
uniform = _shared.uniform
vonmisesvariate = _shared.vonmisesvariate
weibullvariate = _shared.weibullvariate
