import pprint
from collections import Counter

assert pprint.pformat({"b": [1, 2], "a": (3,)}) == "{'a': (3,), 'b': [1, 2]}"
assert pprint.pformat({"b": [10, 20], 1: "x"}, width=12) == "{1: 'x',\n 'b': [10,\n       20]}"
assert pprint.pformat(list(range(8)), width=14, compact=True) == "[0, 1, 2, 3,\n 4, 5, 6, 7]"
assert pprint.pformat("some words here", width=14) == "('some words '\n 'here')"
assert pprint.pformat([[[1]], 2], depth=2) == "[[[...]], 2]"
assert pprint.pformat(Counter("abb"), width=10) == "Counter({'b': 2,\n         'a': 1})"

cycle = [1]
cycle.append(cycle)
assert pprint.isrecursive(cycle) and not pprint.isreadable(cycle)
assert pprint.saferepr(cycle) == f"[1, <Recursion on list with id={id(cycle)}>]"
