# ruff: noqa: C417, FURB192, RUF017
def failure(action, *args):
    try:
        action(*args)
    except Exception as error:  # noqa: BLE001
        return f"{type(error).__name__}: {error}"


class Card:
    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit

    def __lt__(self, other):
        return self.rank < other.rank


numbers = [(index * 37) % 101 for index in range(101)]
assert sorted(numbers) == list(range(101)) and sorted(numbers, key=lambda n: -n)[0] == 100
assert [card.rank for card in sorted(Card(n, "") for n in numbers)] == list(range(101))
hand = [Card(2, "a"), Card(1, "b"), Card(2, "c")]
assert [card.suit for card in sorted(hand, reverse=True)] == ["a", "c", "b"] and max(hand).suit == "a"
assert sorted(["b", "C", "a"], key=str.lower) == ["a", "b", "C"] and sorted([1.5, True, -2]) == [-2, True, 1.5]
assert failure(sorted, [1, "a"]) == "TypeError: '<' not supported between instances of 'str' and 'int'"
assert failure(lambda: numbers.sort(key=lambda n: numbers.append(n) or n)) == "ValueError: list modified during sort"
assert len(numbers) == 101

assert min([], default=3) == 3 and max(1, 2.5, key=lambda n: -n) == 1 and min(n for n in (2, 1)) == 1
assert failure(max, []) == "ValueError: max() iterable argument is empty"
assert sum([0.1] * 10) == sum(0.1 for _ in range(10)) == 1.0 and sum([2**63 - 1, 1]) == 2**63 and sum([[1]], []) == [1]
stream = iter([0, 1, 0])
assert any(stream) and list(stream) == [0] and all([]) and not all(n for n in (1, 0))
assert list(map(pow, [2, 3], [2, 2, 2])) == [4, 9] and list(filter(None, map(lambda n: n % 2, range(4)))) == [1, 1]
