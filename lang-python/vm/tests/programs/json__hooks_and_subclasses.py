import json
from collections import OrderedDict, namedtuple
from json.decoder import JSONDecodeError

document = '{"a": [1, 2.5, {"b": null}], "\\u00e9": "\\ud83d\\ude00", "big": 100000000000000000000}'
value = {"a": [1, 2.5, {"b": None}], "é": "😀", "big": 10**20}
assert json.loads(document) == value == json.loads(document.encode("utf-16")) and json.dumps(value) == document
assert json.loads(document, object_hook=lambda members: sorted(members)) == ["a", "big", "é"]
assert json.loads('[{"a": 1.5, "a": {}}]', object_pairs_hook=lambda p: p, parse_float=lambda t: t) == [
    [("a", "1.5"), ("a", [])]
]
assert json.dumps({"b": [], 1: (True,)}, indent=1) == '{\n "b": [],\n "1": [\n  true\n ]\n}'
assert json.dumps([OrderedDict(b=1, a=2), namedtuple("P", "x")(1)], sort_keys=True) == '[{"a": 2, "b": 1}, [1]]'


class Sets(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)


assert json.dumps({"s": {2, 1}}, cls=Sets, separators=(",", ":")) == '{"s":[1,2]}'

cycle = []
cycle.append({"self": cycle})
messages = []
for action in lambda: json.dumps(cycle), lambda: json.dumps(b"", cls=Sets), lambda: json.loads('["é",\n]'):
    try:
        action()
    except (JSONDecodeError, TypeError, ValueError) as error:
        messages.append(str(error))
assert messages == [
    "Circular reference detected",
    "Object of type bytes is not JSON serializable",
    "Expecting value: line 2 column 1 (char 6)",
]
