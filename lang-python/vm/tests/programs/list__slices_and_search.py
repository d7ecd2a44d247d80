def failure(action, *args):
    try:
        action(*args)
    except Exception as error:  # noqa: BLE001
        return f"{type(error).__name__}: {error}"


class Even:
    def __eq__(self, other):
        return other % 2 == 0

    __hash__ = None


items = list(range(8))
assert items[::-3] == [7, 4, 1] and items[-100:2] == [0, 1] and items[5:2] == []
items[1:3] = (letter for letter in "abc")
del items[::4]
items[::-2] = [0, 0, 0]
assert items == ["a", 0, "c", 0, 5, 0]
assert (
    failure(items.__setitem__, slice(None, None, 2), [])
    == "ValueError: attempt to assign sequence of size 0 to extended slice of size 3"
)
assert failure(items.index, "z") == "ValueError: 'z' is not in list"
assert failure(items.pop, 9) == "IndexError: pop index out of range"

items = [1, 2, 3, 4]
items.remove(Even())
assert items.index(Even()) == 2 and tuple(items).count(Even()) == 1 and Even() in items
items += items
items.insert(-100, 0)
items *= 2
assert items == [0, 1, 3, 4, 1, 3, 4] * 2 and (1,) * 2 + (2,) == (1, 1, 2)

assert range(10)[::-3] == range(9, -1, -3) and range(0, 10**30, 10**29)[-1] == 9 * 10**29
assert list(reversed(range(1, 8, 3))) == [7, 4, 1] and 4.0 in range(5) and range(2, 9, 2).index(6) == 2
assert slice(None, -1, -2).indices(5) == (4, 4, -2) and repr(slice(1)) == "slice(None, 1, None)"
