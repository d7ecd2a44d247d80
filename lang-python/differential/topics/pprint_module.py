"""`pprint` on nested data of every kind that it can spread over lines."""

from random import Random

from topics._draw import keywords, literal

PRELUDE = """
import pprint
from collections import ChainMap, Counter, OrderedDict, UserList, defaultdict, deque
from dataclasses import dataclass
@dataclass
class Pair:
    left: object
    right: object
"""


def value(rng: Random, depth: int) -> str:
    if depth == 0 or rng.random() < 0.2:
        words = literal(rng, ["word ", "a", "\n", "  ", "'"], 10)
        numbers = [rng.randrange(10**6) for _ in range(rng.randint(0, 6))]
        atoms = [words, words, "b" + words, f"bytearray(b{words})", "None", str(rng.randrange(10**6))]
        return rng.choice([*atoms, f"set({numbers})", f"frozenset({numbers})", f"Counter({numbers})"])
    children = [value(rng, depth - 1) for _ in range(rng.randint(0, 4))]
    items = "".join(child + ", " for child in children)
    pairs = "{" + "".join(f"{rng.choice([1, 20, 'k', 'name'])!r}: {child}, " for child in children) + "}"
    common = [f"[{items}]", f"({items})", pairs]
    library = [f"deque([{items}], {rng.choice([None, 9])})", f"UserList([{items}])", f"Pair([{items}], 1)"]
    library += [f"OrderedDict({pairs})", f"defaultdict(list, {pairs})", f"ChainMap({pairs}, {{}})"]
    return rng.choice(common if rng.random() < 0.8 else library)


def case(rng: Random) -> str:
    options = keywords(
        rng,
        {"indent": [0, 2, 4], "depth": [1, 2], "compact": [True], "sort_dicts": [False], "underscore_numbers": [True]},
    )
    return f"pprint.pformat({value(rng, rng.randint(0, 3))}, width={rng.randint(5, 70)}{options})"
