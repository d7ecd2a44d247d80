"""`itertools`, `heapq`, `bisect` and `operator`, over plain data, generators and objects that compare in Python."""

from random import Random

PRELUDE = """
import bisect, heapq, operator
from fractions import Fraction
from itertools import *
class Ranked:
    def __init__(self, rank, tag):
        self.rank, self.tag = rank, tag
    def __lt__(self, other):
        return self.rank < other.rank
    def __repr__(self):
        return f"{self.rank}{self.tag}"
def ranked(numbers):
    return [Ranked(number, "abcdefghijklmnop"[index]) for index, number in enumerate(numbers)]
"""
OPERATORS = """add sub mul truediv floordiv mod pow lshift and_ or_ xor lt le eq ne is_ contains concat getitem countOf
indexOf iadd imul iconcat delitem neg invert abs not_ truth index length_hint"""


def numbers(rng: Random, most: int = 5) -> list[int]:
    return [rng.randint(0, 4) for _ in range(rng.randint(0, most))]


def iterable(rng: Random) -> str:
    return rng.choice(["{}", "iter({})", "(x for x in {})", "map(lambda x: x, {})"]).format(numbers(rng))


def itertools_case(rng: Random) -> str:
    a, b, n = iterable(rng), iterable(rng), rng.choice([0, 1, 2, 2, 3, -1])
    test = rng.choice(["bool", "lambda x: x < 3", "lambda x: x % 2"])
    bounds = ", ".join(rng.choice(["None", "0", "1", "2", "3", "-1"]) for _ in range(rng.randint(1, 3)))
    calls = [
        f"{name}({a}, {n})" for name in ("permutations", "combinations", "combinations_with_replacement", "batched")
    ]
    calls += [f"{name}({test}, {a})" for name in ("takewhile", "dropwhile", "filterfalse")]
    calls += [f"{name}({a}, {b})" for name in ("chain", "product", "compress", "zip_longest")]
    calls += [f"{name}({a})" for name in ("cycle", "pairwise", "accumulate", "permutations", "chain.from_iterable")]
    calls += [f"islice({a}, {bounds})", f"product({a}, repeat={n})", f"repeat('x', {n})", f"count({n}, 0.5)"]
    calls += [f"accumulate({a}, {rng.choice(['max', 'operator.mul', 'lambda x, y: x - y'])}, initial={n or None})"]
    calls += [f"((k, list(g)) for k, g in groupby({a}, {test}))", f"(k for k, _ in groupby({a}))", f"count({n})"]
    calls += [f"starmap(pow, zip({a}, {b}))", f"map(list, tee({a}, {n}))", f"chain.from_iterable([{a}, {b}])"]
    calls += [f"(list(g) for _, g in groupby({a}))", f"accumulate({numbers(rng)} + [2**63, Fraction(1, 2), 1.5])"]
    calls += [f"(list(g) for _, g in groupby(list(map(Fraction, {a}))))"]
    calls += [f"chain.from_iterable(range(n % 3) for n in {a})"]
    return f"list(islice({rng.choice(calls)}, 30))"


def ordering_case(rng: Random) -> str:
    kind = rng.choice(["list({})", "ranked({})", "[(n, 'x') for n in {}]"])
    items, item, n = kind.format(numbers(rng, 12)), kind.format([rng.randint(0, 4)]) + "[0]", rng.randint(-1, 6)
    key = rng.choice(["", ", key=repr", ", key=lambda x: len(repr(x))"])
    search = rng.choice(["bisect_left", "bisect_right", "insort_left", "insort"])
    window = rng.choice(["", "", f", {n}", f", 1, {n}"])
    return rng.choice(
        [
            f"h = {items}\nheapq.heapify(h)\nheapq.{rng.choice(['heappush', 'heapreplace', 'heappushpop'])}(h, {item}), h",
            f"h = {items}\nheapq.heapify(h)\nheapq.heappop(h), h",
            f"heapq.{rng.choice(['nsmallest', 'nlargest'])}({n}, {rng.choice(['{}', 'iter({})']).format(numbers(rng, 9))}{key})",
            f"list(heapq.merge(sorted({numbers(rng)}), sorted(map(float, {numbers(rng)})){key}, reverse={n > 4}))",
            f"s = sorted({items})\nbisect.{search}(s, {item}{window}), s",
            f"s = sorted({numbers(rng, 9)})\nbisect.{search}(s, {n}, key=lambda x: x // 2), s",
        ]
    )


def operator_case(rng: Random) -> str:
    name, operands = rng.choice(OPERATORS.split()), ["0", "2", "-1.5", "'ab'", "[2, 0]", "(0,)", "{2: 1}", "None"]
    a, b = rng.choice(operands), rng.choice(operands)
    is_unary = name in OPERATORS.split()[-7:]
    getter = rng.choice(
        [f"itemgetter({b})", "itemgetter(0, -1)", "attrgetter('real.imag', 'imag')", "methodcaller('count', 0)"]
    )
    return rng.choice([f"operator.{name}({a}{'' if is_unary else ', ' + b})", f"g = operator.{getter}\ng, g({a})"])


def case(rng: Random) -> str:
    return rng.choice([itertools_case, ordering_case, operator_case])(rng)
