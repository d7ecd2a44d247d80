import itertools as it


def traced(items, log):
    for item in items:
        log.append(item)
        yield item


log = []
assert list(it.islice(traced(range(9), log), 1, 6, 3)) == [1, 4] and log == [0, 1, 2, 3, 4, 5]
assert list(it.chain.from_iterable(traced(["ab", "", traced("c", [])], []))) == ["a", "b", "c"]
assert list(it.accumulate(traced([1, 2, 3], []), lambda a, b: a * b, initial=2)) == [2, 2, 4, 12]
assert list(it.zip_longest(traced("a", []), "xy", fillvalue="-")) == [("a", "x"), ("-", "y")]
assert list(it.batched(traced("abc", []), 2)) == [("a", "b"), ("c",)]
assert list(it.pairwise(traced("abc", []))) == [("a", "b"), ("b", "c")]
assert list(it.takewhile(lambda n: n < 2, it.count(0, 0.75))) == [0, 0.75, 1.5]
assert list(it.compress(it.cycle(traced("ab", [])), [1, 0, 1, 1])) == ["a", "a", "b"]
assert list(it.starmap(lambda a, b: a - b, it.dropwhile(all, [(1, 1), (0, 2), (5, 1)]))) == [-2, 4]

groups = it.groupby(traced("aAbBa", []), lambda letter: letter.lower())
(_, stale), (key, current) = next(groups), next(groups)
assert (list(stale), key, list(current)) == ([], "b", ["b", "B"])

log.clear()
ahead, behind = it.tee(traced("abc", log))
assert (next(ahead), next(ahead), list(behind), list(ahead), log) == ("a", "b", ["a", "b", "c"], ["c"], ["a", "b", "c"])


def words(selections):
    return " ".join(map("".join, selections))


assert words(it.permutations("abc", 2)) == "ab ac ba bc ca cb"
assert words(it.combinations("abcd", 3)) == "abc abd acd bcd"
assert words(it.combinations_with_replacement("ab", 2)) == "aa ab bb"
assert words(it.product("ab", "x", repeat=2)) == "axax axbx bxax bxbx"
assert list(it.product()) == [()] and list(it.permutations("a", 2)) == []
assert repr((it.count(2, 3), it.repeat("a", 2))) == "(count(2, 3), repeat('a', 2))"
