"""Values and arguments for the topics on containers, and the classes that make a builtin run the program's code."""

from collections.abc import Mapping, Sequence
from random import Random

PRELUDE = """
from collections import Counter, OrderedDict, defaultdict, deque
class Two:
    def __index__(self): return 2
    def __repr__(self): return "Two()"
class Like:
    def __init__(self, n): self.n = n
    def __eq__(self, other): return self.n == other
    def __lt__(self, other): return other > self.n
    def __gt__(self, other): return other < self.n
    def __hash__(self): return hash(self.n)
    def __bool__(self): return bool(self.n)
    def __radd__(self, other): return other + self.n
    def __repr__(self): return f"Like({self.n})"
class Stream:
    def __init__(self, items): self.source = items
    def __iter__(self): return iter(self.source)
class List(list): pass
class Tuple(tuple): pass
class Dict(dict): pass
class Set(set): pass
"""
NUMBERS = [*map(str, range(-7, 8)), "0", "1", "-1", "True", "Two()"]
BOUNDS = [*NUMBERS, "100", "10**20", "-(10**20)"]
WRONG = ["None", "1", "1.5", "[]", "[[]]", "()", "{}"]
SMALL = [*map(str, range(5))]
MIXED = [*SMALL, "1.0", "True", "2.5", "(1, 2)", "(1, Like(2))", "Like(1)", "Like(3)", "-1", "-2", "2**70"]


def items(rng: Random, pool: Sequence[str], most: int = 6) -> str:
    """A list display."""
    return f"[{', '.join(rng.choices(pool, k=rng.randint(0, most)))}]"


def iterable(rng: Random, source: str) -> str:
    """The same items, as one of the kinds of iterable that builtins treat differently."""
    forms = ["{}", "{}", "tuple({})", "iter({})", "(x for x in {})", "Stream({})", "deque({})", "List({})"]
    return rng.choice(forms).format(source)


def span(rng: Random) -> str:
    return ":".join(rng.choice(["", rng.choice(BOUNDS)]) for _ in range(rng.randint(2, 3)))


def fill(rng: Random, template: str, roles: Mapping[str, Sequence[str]]) -> str:
    """Replaces each `$role` with one of its values, or now and then with a wrong one."""
    head, *rest = template.split("$")
    for part in rest:
        role = next(role for role in roles if part.startswith(role))
        head += rng.choice(roles[role] if rng.random() < 0.96 else WRONG) + part.removeprefix(role)
    return head
