"""Dataclasses, an enum, properties and inheritance."""

from dataclasses import dataclass, field
from enum import Enum


class Kind(Enum):
    BOOK = 1
    FOOD = 2


@dataclass(frozen=True)
class Item:
    name: str
    kind: Kind
    cents: int


@dataclass
class Basket:
    owner: str
    items: list = field(default_factory=list)

    @property
    def total(self):
        return sum(item.cents for item in self.items)


class Gift(Basket):
    def __init__(self, owner):
        super().__init__(owner.upper())


def main(count):
    checksum, distinct = 0, set()
    for i in range(count):
        basket = Gift("ann") if i % 4 == 0 else Basket(owner="bob")
        for j in range(4):
            item = Item(f"n{j}", Kind.BOOK if j % 2 else Kind.FOOD, (i + j) % 50)
            basket.items.append(item)
            checksum += item.kind is Kind.BOOK
        distinct.add(basket.items[0])
        checksum += basket.total + isinstance(basket, Gift)
    return checksum, len(distinct)


print(main(8000))
