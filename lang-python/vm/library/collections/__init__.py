"""Container types. Each one that is written in Python has a hidden module, which is run when it is first named."""

from __future__ import annotations

from _collections import deque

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
    "abc",
    "defaultdict",
    "deque",
    "namedtuple",
]


def __getattr__(name: str) -> Any:
    if name == "Counter":
        import _counter as home
    elif name == "defaultdict":
        import _defaultdict as home
    elif name == "OrderedDict":
        import _ordered as home
    elif name == "namedtuple":
        import _namedtuple as home
    elif name in ("ChainMap", "UserDict", "UserList", "UserString"):
        import _wrappers as home
    elif name == "abc":
        import collections.abc as home

        return home
    else:
        raise AttributeError(f"module 'collections' has no attribute {name!r}")
    return getattr(home, name)
