"""Every method and operator of list, tuple and deque."""

from random import Random

from topics import _operands
from topics._operands import BOUNDS, MIXED, NUMBERS, SMALL, fill, items, iterable, span

PRELUDE = _operands.PRELUDE
READ = """s.count($item); s.index($item); s.index($item, $bound); s.index($item, $bound, $bound); $item in s; s[$bound];
s + $same; s * $number; $number * s; s == $same; s != $same; s < $same; s >= $same; list(reversed(s)); len(s); bool(s);
s.__contains__($item); s.__eq__($same)"""
CHANGE = """s.append($item); s.extend($many); s.extend(s); s.insert($number, $item); s.remove($item); s.pop(); s.clear();
s.copy(); s.reverse(); s += $many; s += s; s *= $number; s[$bound] = $item; del s[$bound]; s.__init__($many)"""
ONLY = {
    "list": CHANGE + "; s.pop($bound); s[$span]; s[$span] = $many; s[$span] = s; del s[$span]; s.insert($bound, 1)",
    "tuple": "s[$span]; hash(s); s += $same; tuple($many)",
    "deque": CHANGE
    + "; s.appendleft($item); s.extendleft($many); s.popleft(); s.rotate($number); s.rotate(); s.maxlen",
}


def case(rng: Random) -> str:
    kind, pool = rng.choice(["list", "list", "tuple", "deque"]), rng.choice([SMALL, MIXED])
    maker = kind.title() if kind != "deque" and rng.random() < 0.1 else kind
    limit = f", {rng.randint(0, 6)}" if kind == "deque" and rng.random() < 0.4 else ""
    roles = {
        "item": pool,
        "bound": BOUNDS,
        "number": NUMBERS,
        "span": [span(rng)],
        "same": [f"{kind}({items(rng, pool)})", f"{kind}(s)"],
        "many": [iterable(rng, items(rng, pool))],
    }
    action = fill(rng, rng.choice(f"{READ}; {ONLY[kind]}".split(";")).strip(), roles)
    is_statement = action.startswith(("del", "s +=", "s *=")) or "] = " in action
    return f"s = {maker}({items(rng, pool)}{limit})\n{action}" + ("\ns" if is_statement else ", s")
