"""Container types. Each one that is written in Python has a hidden module, which is run when it is first named."""

from __future__ import annotations

from _collections import deque

import _vm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "ChainMap",
    "Counter",
    "OrderedDict",
    "UserDict",
    "UserList",
    "UserString",
    "defaultdict",
    "deque",
    "namedtuple",
]


_HOMES = {"Counter": "_counter", "OrderedDict": "_ordered", "defaultdict": "_defaultdict", "namedtuple": "_namedtuple"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'collections' has no attribute {name!r}")
    return _vm.member(_HOMES.get(name, "_wrappers"), name)
