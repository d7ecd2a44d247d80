"""Every method and operator of set and frozenset, a few in a row. The order of the items is part of the answer."""

from random import Random

from topics import _operands
from topics._operands import MIXED, fill, items, iterable

PRELUDE = _operands.PRELUDE
READ = """s.union($many); s.union($many, $many); s.intersection($many); s.intersection($many, $many); s.difference($many);
s.difference($many, $many); s.symmetric_difference($many); s.issubset($many); s.issuperset($many); s.isdisjoint($many);
s | $same; s & $same; s - $same; s ^ $same; s <= $same; s > $same; s == $same; $item in s; s.copy(); set($many);
hash(frozenset(s)); {x for x in s}; {*s, $item}; s.union(); s.intersection(); s & s; s - s; {1} in s"""
CHANGE = """; s.add($item); s.add($item); s.discard($item); s.remove($item); s.pop(); s.pop(); s.update($many); s.clear();
s.update($many, $many); s.intersection_update($many); s.difference_update($many); s.symmetric_difference_update($many);
s.__ior__($same); s.__iand__($same); s.__isub__($same); s.__ixor__($same); s.__ixor__(s); s.__isub__(s); s.update(s)"""


def case(rng: Random) -> str:
    numbers = [str(rng.randrange(-limit, limit)) for limit in rng.choices([10, 100, 10**4, 2**62], k=40)]
    pool = rng.choice([numbers, numbers[:8], MIXED, [f"({n}, 1.5)" for n in numbers[:12]]])
    kind = rng.choice(["set", "set", "set", "Set", "frozenset"])
    same = [f"{maker}({items(rng, pool, rng.choice([4, 30]))})" for maker in ("set", "frozenset")]
    many = [*same, iterable(rng, items(rng, pool, 20)), f"dict.fromkeys({items(rng, pool, 20)})"]
    actions = rng.choices((READ if kind == "frozenset" else READ + CHANGE).split(";"), k=rng.randint(1, 4))
    calls = [fill(rng, action.strip(), {"item": pool, "same": same, "many": many}) for action in actions]
    return f"s = {kind}({items(rng, pool, rng.choice([4, 40]))})\n{', '.join(calls)}, s"
