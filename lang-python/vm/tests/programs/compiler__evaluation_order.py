# ruff: noqa: B012, B023, PLW0128
log = []


def note(value):
    log.append(value)
    return value


def rebinding(a):
    items = [0, 0, 0]
    items[a], a = a + (a := 2) + a, 0
    b, b = 1, 2
    return items, a, b


assert rebinding(1) == ([0, 0, 5], 0, 2)


def failed_assignment_keeps_the_variable(a):
    try:
        a = [a, 1 // 0]
    except ZeroDivisionError:
        return a


assert failed_assignment_keeps_the_variable(3) == 3
dict(k=note(1), *[note([])], **note({}))  # noqa: B026
assert log == [[], 1, {}]


def cancelled_return():
    try:
        try:
            return 1
        finally:
            for _ in "x":
                try:
                    return 2
                finally:
                    break
    finally:
        note("last")


assert cancelled_return() == 1 and log[-1] == "last"


def unbound_in_a_later_round():
    x = 1
    for turn in range(2):
        try:
            yield x
        except UnboundLocalError:
            return turn
        del x


assert list(unbound_in_a_later_round()) == [1]


def fresh_cells():
    return [[lambda: item for item in row] for row in ("ab", "cd")]


assert [read() for row in fresh_cells() for read in row] == list("bbdd")


def partial_match(subject):
    first = "untouched"
    match subject:
        case [first, 0]:
            pass
        case [_, *middle, {"k": value, **rest}] | (value, middle, rest):
            return first, middle, value, rest


assert partial_match([1, 2, {"k": 3, "z": 4}]) == ("untouched", [2], 3, {"z": 4})
assert list({64, 8, 0, 32, 16}) == [64, 0, 32, 16, 8]


class Once:
    def __iter__(self):
        return note(self)

    def __next__(self):
        raise StopIteration


log.clear()
pending = (item for item in Once())
assert len(log) == 1 and list(pending) == [] and len(log) == 1
