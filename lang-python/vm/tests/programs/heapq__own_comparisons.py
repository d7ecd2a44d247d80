import bisect
import heapq
import operator


class Task:
    def __init__(self, rank, name):
        self.rank, self.name = rank, name

    def __lt__(self, other):
        return self.rank < other.rank


def names(tasks):
    return "".join(map(operator.attrgetter("name"), tasks))


tasks = [Task(rank, name) for rank, name in zip([3, 1, 3, 2, 1, 0, 2], "abcdefg")]
heap = tasks.copy()
heapq.heapify(heap)
heapq.heappush(heap, Task(1, "h"))
assert heapq.heappushpop(heap, Task(2, "i")).name == "f"
assert [heapq.heappop(heap).rank for _ in range(8)] == [1, 1, 1, 2, 2, 2, 3, 3] and not heap
assert names(heapq.nsmallest(3, tasks, key=operator.attrgetter("rank"))) == "fbe"
assert heapq.nlargest(2, (n % 1000 for n in range(1100)), key=lambda n: n // 10) == [990, 991]
assert list(heapq.merge([3, 1], [3.0, 2], reverse=True)) == [3, 3.0, 2, 1]

ordered = []
for task in tasks:
    bisect.insort(ordered, task)
assert names(ordered) == "fbedgac" and bisect.bisect_left(ordered, 2, key=lambda task: task.rank) == 3


class Meddler:
    def __lt__(self, other):
        heap.clear()
        return True


heap = [Meddler()]
try:
    heapq.heappush(heap, Meddler())
except RuntimeError as error:
    assert str(error) == "list changed size during iteration"
else:
    raise AssertionError

assert operator.itemgetter(1, -1)("abc") == ("b", "c") and operator.methodcaller("split", sep=",")("a,b") == ["a", "b"]
assert operator.attrgetter("rank.real", "name")(tasks[0]) == (3, "a") and operator.iadd([1], (2,)) == [1, 2]
