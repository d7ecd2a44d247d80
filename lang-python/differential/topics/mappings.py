"""Every method and operator of dict, its views and its subclasses in `collections`, a few in a row."""

from random import Random

from topics import _operands
from topics._operands import MIXED, SMALL, fill, items, iterable

PRELUDE = _operands.PRELUDE
COMMON = """d[$key]; d.get($key); d.get($key, 9); d.pop($key); d.pop($key, 9); d.popitem(); d.setdefault($key, 1);
d.__setitem__($key, 2); d.__delitem__($key); $key in d; d.copy(); d.clear(); d == $same; d != $same; d | $same; len(d);
d.update($same); d.update(a=1); d.__ior__($same); dict(d); {**d}; d.keys(); d.values(); d.items(); list(reversed(d));
list(reversed(d.items())); $key in d.keys(); ($key, 1) in d.items(); $key in d.values(); d.keys() == $same.keys();
d.items() <= $same.items(); d.keys() > set($keys); d.keys().isdisjoint($keys); sorted(map(repr, d.keys() & $keys));
sorted(map(repr, $keys - d.keys())); sorted(map(repr, d.keys() ^ $keys)); sorted(map(repr, d.items() | $same.items()))"""
PLAIN = "; d.update($pairs); d.__init__($pairs); dict($pairs, a=1); d.fromkeys($keys, 0); {1: 0} | d"
ONLY = {
    "dict(": PLAIN,
    "Dict(": PLAIN,
    "defaultdict(int, ": "; d.update($pairs); {1: 0} | d; d.default_factory; d.__missing__($key)",
    "OrderedDict(": PLAIN + "; d.move_to_end($key); d.move_to_end($key, False); d.popitem(last=False)",
    "Counter(": "; d.update($keys); d.subtract($keys); d.most_common(); d.most_common(1); d.most_common(2); d + $same; "
    "d - $same; d & $same; -d; +d; d <= $same; d > $same; d.total(); list(d.elements()); d.__isub__($same)",
}


def case(rng: Random) -> str:
    maker, keys = rng.choice([*ONLY, "dict("]), rng.choice([SMALL, MIXED, ["'a'", "'b'", "'ab'[0]", "None", "b'a'"]])
    pairs = [f"({key}, {rng.randint(-1, 3)})" for key in keys]
    # An OrderedDict words this error as a dict does: a known difference.
    faulty = [] if maker == "OrderedDict(" else ["(1,)"]
    roles = {
        "keys": [iterable(rng, items(rng, keys))],
        "key": keys,
        "same": [f"({maker}dict({items(rng, pairs)})))", "d.copy()"],
        "pairs": [iterable(rng, items(rng, [*pairs, *pairs, "[1, 2]", "'ab'", "iter((3, 4))", *faulty]))],
    }
    actions = rng.choices((COMMON + ONLY[maker]).split(";"), k=rng.randint(1, 3))
    calls = [fill(rng, action.strip().replace("$same.", "($same)."), roles) for action in actions]
    # CPython takes None or a tuple for the `args` of this KeyError: a known difference.
    calls = [call for call in calls if not call.startswith(("d.move_to_end(None", "d.move_to_end(("))] or ["0"]
    return f"d = {maker}dict({items(rng, pairs)}))\n{', '.join(calls)}, d"
