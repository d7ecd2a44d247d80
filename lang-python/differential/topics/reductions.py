"""sorted, min, max, sum, any, all, map, filter and reversed, over each kind of iterable, with and without keys."""

from random import Random

from topics import _operands
from topics._operands import MIXED, SMALL, fill, items, iterable

PRELUDE = _operands.PRELUDE
POOLS = [
    SMALL,
    MIXED,
    [*SMALL, "Like(1)", "Like(2)", "1.0", "2.0", "True"],
    ["0.1", "0.2", "1e100", "-1e100", "1", "-0.0", "2**62", "2**63", "1e308"],
    ["1.0", "2.0", "0.5", "float('nan')", "float('inf')"],
    ["'a'", "'B'", "'ab'", "''", "'é'", "'b'"],
    ["(1, 'a')", "(1, 'b')", "(0, 'z')", "(1.0, 'a')", "()", "(1,)"],
    ["[1]", "[]", "[1, 2]", "[0.5]"],
]
KEYS = ["None", "str", "abs", "len", "bool", "lambda x: 0", "lambda x: -x", "lambda x: (x, 1)", "Like"]
ACTIONS = """sorted($many); sorted($many, key=$key); sorted($many, key=$key, reverse=$flag); sorted($many, reverse=$flag);
min($many); max($many); min($many, key=$key); max($many, key=$key, default=9); min($item, $item); max($item, $item, $item);
max($item, $item, key=$key); min($item, $item, default=1); sum($many); sum($many, $item); sum($many, start=$item);
any($many); all($many); list(map($key, $many)); list(map(lambda a, b: (a, b), $many, $many)); list(filter($key, $many));
list(reversed($many)); sum(map($key, filter(None, $many)))"""


def case(rng: Random) -> str:
    pool = rng.choice(POOLS)
    many = [iterable(rng, items(rng, pool, rng.choice([3, 8, 40]))) for _ in range(2)]
    roles = {"many": many, "key": KEYS, "item": pool, "flag": ["True", "False", "2"]}
    return fill(rng, rng.choice(ACTIONS.split(";")).strip(), roles)
