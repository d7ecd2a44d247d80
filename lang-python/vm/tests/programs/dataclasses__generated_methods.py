# ruff: noqa: BLE001
from dataclasses import KW_ONLY, InitVar, asdict, astuple, dataclass, field, fields, make_dataclass, replace
from typing import ClassVar


def failure(action, *args):
    try:
        action(*args)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


@dataclass(order=True)
class Item:
    made: ClassVar[int] = 0
    rank: int
    tags: list[str] = field(default_factory=list, compare=False)
    scale: InitVar[int] = 1
    _: KW_ONLY
    note: str = field(default="", repr=False, metadata={"a": 1})

    def __post_init__(self, scale):
        self.rank *= scale


assert repr(Item(2, scale=3)) == "Item(rank=6, tags=[])" and Item(1).tags is not Item(1).tags
assert Item(1, ["a"]) == Item(1) < Item(2) and Item(1) != (1,) and Item.__match_args__ == ("rank", "tags", "scale")
assert [each.name for each in fields(Item)] == ["rank", "tags", "note"] and fields(Item)[2].metadata["a"] == 1
assert failure(Item) == "TypeError: Item.__init__() missing 1 required positional argument: 'rank'"
assert failure(hash, Item(1)) == "TypeError: unhashable type: 'Item'"


@dataclass(frozen=True, slots=True)
class Box:
    items: tuple
    size: int = 1


box = Box((Item(1),))
assert asdict(box) == {"items": ({"rank": 1, "tags": [], "note": ""},), "size": 1}
assert astuple(replace(box, items=())) == ((), 1) and hash(Box(())) == hash(((), 1)) and not hasattr(box, "__dict__")
assert failure(setattr, box, "size", 2) == "FrozenInstanceError: cannot assign to field 'size'"

Node = make_dataclass("Node", ["self", ("next", object, None)])
node = Node(1)
node.next = node
assert repr(node) == "Node(self=1, next=...)"
assert (
    failure(make_dataclass, "X", [("a", int, 1), "b"]) == "TypeError: non-default argument 'b' follows default argument"
)
assert "use default_factory" in failure(make_dataclass, "X", [("a", list, [])])
assert failure(make_dataclass, "X", ["a=print()"]) == "TypeError: Field names must be valid identifiers: 'a=print()'"
