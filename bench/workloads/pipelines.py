"""itertools, map, filter and zip over plain data."""

# ruff: noqa: C417, RUF007
from functools import reduce
from itertools import accumulate, chain, combinations, groupby, product


def main(rounds):
    checksum = 0
    for turn in range(rounds):
        numbers = list(map(lambda n: (n * 37 + turn) % 101, range(300)))
        evens = list(filter(lambda n: n % 2 == 0, numbers))
        checksum += reduce(lambda a, b: a ^ b, accumulate(chain(numbers, evens)))
        checksum += sum(len(list(group)) ** 2 for _, group in groupby(sorted(numbers)))
        checksum += sum(1 for a, b in combinations(evens[:40], 2) if a + b > 100)
        checksum += max(a * b for a, b in product(numbers[:20], repeat=2))
        checksum += all(a != b for a, b in zip(numbers, numbers[1:])) + min(numbers, key=lambda n: abs(n - 50))
    return checksum


print(main(150))
