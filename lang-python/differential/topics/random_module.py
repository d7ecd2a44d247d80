"""`random` after a seed: each function's results, and the state that it leaves."""

from random import Random

from topics._numbers import integer, small

PRELUDE = """
import random
class FromFloats(random.Random):
    def random(self):
        return super().random()
def shuffled(r, count):
    items = list(range(count))
    r.shuffle(items)
    return items
"""
SHAPED = "uniform gauss normalvariate lognormvariate gammavariate betavariate vonmisesvariate weibullvariate triangular"


def case(rng: Random) -> str:
    seed = rng.choice([integer(rng), repr(rng.random()), repr(str(rng.random())), repr(rng.randbytes(3))])
    size, count = rng.choice([3, 25, 90, 400]), rng.randint(0, 30)
    shape = [rng.choice([1, 0.3, rng.uniform(0, 9)]) for _ in range(2)]
    call = rng.choice(
        [
            f"r.randint({small(rng)}, {small(rng, 10**20)}), r.getrandbits({rng.randint(0, 130)}), r.randbytes(5)",
            f"r.randrange({small(rng, 99)}, {small(rng, 99)}, {small(rng, 5)}), r.randrange({small(rng)})",
            f"r.choice('abcdefg'), shuffled(r, {count})",
            f"r.sample(range({size}), {count}), r.sample('abc', {count % 7}, counts=[3, 1, 2])",
            f"r.choices(range({size}), k=3), r.choices('ab', {shape}, k=4)",
            f"r.{rng.choice(SHAPED.split())}(*{shape})",
            f"r.expovariate({shape[0]}), r.paretovariate({shape[1]}), r.triangular(0, 9, {shape[0]})",
            f"r.binomialvariate({rng.choice([1, count, size])}, {rng.random()})",
        ]
    )
    return f"r = {rng.choice(['random.Random'] * 4 + ['FromFloats'])}({seed})\n[({call}) for _ in range(3)], r.random()"
