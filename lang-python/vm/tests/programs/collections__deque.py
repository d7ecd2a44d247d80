from collections import deque


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:  # noqa: BLE001
        return f"{type(error).__name__}: {error}"


line = deque(range(5), maxlen=4)
line.rotate(1)
line.extendleft(letter for letter in "ab")
assert repr(line) == "deque(['b', 'a', 4, 1], maxlen=4)" and line[-1] == 1 and line.index(4) == 2
assert failure(line.insert, 0, 0) == "IndexError: deque already at its maximum size"
assert (line.popleft(), line.pop()) == ("b", 1) and list(reversed(line * 3)) == [4, "a", 4, "a"]
assert (
    deque([1, 2]) < deque([1, 3])
    and deque([1]) != [1]
    and failure(deque().pop) == "IndexError: pop from an empty deque"
)
assert failure(lambda: [line.append(item) for item in line]) == "RuntimeError: deque mutated during iteration"


class Growing:
    def __eq__(self, other):
        searched.append(0)
        return False


for search in (deque.__contains__, deque.count, deque.index):
    searched, message = deque([Growing(), 1]), None
    try:
        search(searched, 5)
    except RuntimeError as error:
        message = str(error)
    assert message == "deque mutated during iteration"
