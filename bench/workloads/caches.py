"""Memoised recursion, and a cache on an OrderedDict."""

# ruff: noqa: UP033
from collections import OrderedDict
from functools import lru_cache


@lru_cache(maxsize=None)
def partitions(total, largest):
    if total == 0:
        return 1
    return sum(partitions(total - part, part) for part in range(1, min(total, largest) + 1))


class Recent:
    def __init__(self, room):
        self.room, self.entries = room, OrderedDict()

    def touch(self, key):
        if key in self.entries:
            self.entries.move_to_end(key)
            return True
        self.entries[key] = key
        if len(self.entries) > self.room:
            self.entries.popitem(last=False)
        return False


recent = Recent(100)
print(partitions(130, 130), sum(recent.touch(i * i % 257) for i in range(60000)))
