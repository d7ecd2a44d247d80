def failure(action, *args):
    try:
        action(*args)
    except Exception as error:  # noqa: BLE001
        return f"{type(error).__name__}: {error}"


class Key:
    def __init__(self, n):
        self.n = n

    def __hash__(self):
        return hash(self.n)

    def __eq__(self, other):
        return self.n == getattr(other, "n", other)


table = dict([(1, "a"), iter("bc")], d=4)
assert table[Key(1)] == table[1.0] == "a" and table.setdefault(Key(2), 5) == table.pop(2) == 5
assert table.popitem() == ("d", 4) and repr(table.items()) == "dict_items([(1, 'a'), ('b', 'c')])"
assert table.keys() & [1, 2] == {1} and ("b", "c") in table.items() and table.keys() == {1, "b"}
assert list(reversed(table | {1: 0, 2: 0})) == [2, "b", 1] and dict.fromkeys("aba") == {"a": None, "b": None}
assert failure(dict, [(1, 2, 3)]) == "ValueError: dictionary update sequence element #0 has length 3; 2 is required"
assert failure(lambda: [table.pop(key) for key in table]) == "RuntimeError: dictionary changed size during iteration"

assert list({n * 8 for n in range(6)}) == [0, 32, 8, 40, 16, 24]
assert list(set(range(20, 0, -3)) & set(range(0, 40, 2))) == [8, 2, 20, 14]
numbers = {Key(1), 2}
numbers ^= {1, 3}
numbers.difference_update(n for n in [Key(3)])
assert numbers == {2} < {1, 2} and {1} in {frozenset([1])} and failure(numbers.remove, 9) == "KeyError: 9"
