# ruff: noqa: C417
"""A container's own code may be interrupted by the program's, which is free to change the container."""


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:  # noqa: BLE001
        return f"{type(error).__name__}: {error}"


class Clearing:
    def __init__(self, container):
        self.container = container

    def __eq__(self, other):
        self.container.clear()
        return False

    def __index__(self):
        self.container.clear()
        return 1

    def __hash__(self):
        return 1


items = [1, 2, 3]
assert failure(items.remove, Clearing(items)) == "ValueError: list.remove(x): x not in list"
items += [1, 2, 3]
assert failure(items.pop, Clearing(items)) == "IndexError: pop from empty list"
items += [1, 2, 3]
assert items[Clearing(items) :] == [] and items.count(1) == 0
table, members = {1: 1}, {1}
assert table.get(Clearing(table), "gone") == "gone" and not members & {Clearing(members)}

items.extend(number for number in [1, 2, 1] if number not in items)
table.update((number, table.get(number - 1, 0) + 1) for number in range(3))
assert items == [1, 2] and table == {0: 1, 1: 2, 2: 3}

inverses = map(lambda number: 1 / number, [1, 0, 2])
assert iter(inverses) is inverses and failure(list, inverses) == "ZeroDivisionError: division by zero"
assert next(inverses) == 0.5 and list(map(next, [iter("a"), iter(""), iter("b")])) == ["a"]
