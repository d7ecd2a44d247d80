"""range and slice, with small, huge and wrongly typed bounds."""

from random import Random

from topics import _operands
from topics._operands import BOUNDS, NUMBERS, fill, span

PRELUDE = _operands.PRELUDE
ACTIONS = """r; len(r); bool(r); r[$bound]; r[$span]; $item in r; r.index($item); r.count($item); r == range($bound);
r == r[:]; hash(r) == hash(r[:]); (r.start, r.stop, r.step); list(r[:5]); list(zip('abc', reversed(r)));
list(zip('abc', r)); slice($bound); slice($bound, None, $bound).indices($number); slice($bound, $bound).indices(10**20);
slice($number, 2) == slice($number, 2); slice(1, 2) < slice($number, 3); {slice(1, 2): 0}[slice(1, 2)]"""


def case(rng: Random) -> str:
    bounds = rng.choice([NUMBERS, NUMBERS, [*BOUNDS, "2**63 - 1", "-(2**63)"]])
    roles = {"bound": bounds, "number": NUMBERS[:-1], "item": NUMBERS[:-1], "span": [span(rng)]}
    made = fill(rng, f"r = range({', '.join(['$bound'] * rng.randint(1, 3))})", roles)
    action = rng.choice(ACTIONS.split(";")).strip()
    # Anything but an int is sought one item at a time.
    action = action.replace("$item", rng.choice(roles["item"] + ["2.0", "Like(1)", "None"] * (bounds is NUMBERS)))
    return f"{made}\n{fill(rng, action, roles)}"
