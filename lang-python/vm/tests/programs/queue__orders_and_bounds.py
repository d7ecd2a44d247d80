# ruff: noqa: BLE001
import queue


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


for kind, wanted in [(queue.Queue, [2, 3, 1]), (queue.LifoQueue, [1, 3, 2]), (queue.PriorityQueue, [1, 2, 3])]:
    line = kind(3)
    for item in 2, 3, 1:
        line.put(item)
    assert line.full() and failure(line.put_nowait, 4) == "Full: "
    assert [line.get() for _ in range(line.qsize())] == wanted
    assert line.empty() and failure(line.get, True, 0.001) == "Empty: "
assert failure(queue.Queue().task_done) == "ValueError: task_done() called too many times"
