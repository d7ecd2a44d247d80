"""The containers of `collections` that keep their contents in others: `ChainMap` and the three `User` classes."""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping, MutableSequence, Sequence

from _vm import get_unjudged, set_unjudged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "collections"
__all__ = ["ChainMap", "UserDict", "UserList", "UserString"]


class ChainMap(MutableMapping):
    def __init__(self, *maps: Any) -> None:
        self.maps: list[Any] = list(maps or [{}])

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None, /) -> Any:
        return cls(dict.fromkeys(iterable, value))

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        ChainMap.pop(self, key)

    def __contains__(self, key: Any) -> bool:
        return any(key in layer for layer in self.maps)

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for layer in self.maps[::-1] for key in layer})

    def __len__(self) -> int:
        return len({key for layer in self.maps for key in layer})

    def __repr__(self) -> str:
        return f"{type(self).__name__}({repr(self.maps)[1:-1]})"

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def pop(self, key: Any, *default: Any) -> Any:  # type: ignore[override]
        if not default and key not in self.maps[0]:
            raise KeyError(f"Key not found in the first mapping: {key!r}")
        return self.maps[0].pop(key, *default)

    def popitem(self) -> Any:
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def new_child(self, m: Any = None, **named: Any) -> Any:
        front = {} if m is None else m
        if named:
            front.update(named)
        return type(self)(front, *self.maps)

    @property
    def parents(self) -> Any:
        return type(self)(*self.maps[1:])

    def copy(self) -> Any:
        return self.parents.new_child(self.maps[0].copy()) if self.maps[1:] else type(self)(self.maps[0].copy())

    __copy__ = copy

    def __ior__(self, other: Any) -> Any:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)({**other, **self}) if isinstance(other, Mapping) else NotImplemented


def _bare(value: Any) -> Any:
    return value.data if isinstance(value, _Wrapper) else value


def _forward(cls: type, names: str, rewrap: bool = False) -> None:
    """Gives `cls` methods that call those of its `data`, and with `rewrap` return the same class as the receiver."""

    def forwarder(name: str) -> Any:
        # What is stored or sought in a list stays as it is; an operand or a piece of text is unwrapped.
        unwrap = cls is UserString or name in ("__eq__", "__lt__", "__le__", "__gt__", "__ge__", "extend")

        def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
            result = get_unjudged(self.data, name)(*(map(_bare, args) if unwrap else args), **kwargs)
            return type(self)(result) if rewrap else result

        method.__name__ = name
        return method

    for name in names.split():
        set_unjudged(cls, name, forwarder(name))
    cls.__abstractmethods__ = frozenset()  # type: ignore[attr-defined]


class _Wrapper:
    data: Any

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __copy__(self) -> Any:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, data=type(self.data)(self.data))
        return twin


class UserDict(_Wrapper, MutableMapping):
    def __init__(self, dict: Any = None, /, **named: Any) -> None:
        self.data = {}
        if dict is not None or named:
            self.update(() if dict is None else dict, **named)

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None) -> Any:
        made = cls()
        made.update((key, value) for key in iterable)
        return made

    def __getitem__(self, key: Any) -> Any:
        if key not in self.data and hasattr(type(self), "__missing__"):
            return self.__missing__(key)  # type: ignore[attr-defined]
        return self.data[key]

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    get = ChainMap.get
    copy = _Wrapper.__copy__

    def __or__(self, other: Any) -> Any:
        return type(self)(self.data | _bare(other)) if isinstance(other, (dict, UserDict)) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)(_bare(other) | self.data) if isinstance(other, (dict, UserDict)) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.data |= _bare(other)
        return self


class UserList(_Wrapper, MutableSequence):
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, initlist: Any = None) -> None:
        self.data = [] if initlist is None else list(_bare(initlist))

    def __getitem__(self, i: Any) -> Any:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __add__(self, other: Any) -> Any:
        return type(self)([*self.data, *_bare(other)])

    def __radd__(self, other: Any) -> Any:
        return type(self)([*_bare(other), *self.data])

    def __iadd__(self, other: Any) -> Any:
        self.data += _bare(other)
        return self

    def __imul__(self, n: int) -> Any:
        self.data *= n
        return self


class UserString(_Wrapper, Sequence):
    maketrans = str.maketrans

    def __init__(self, seq: Any) -> None:
        self.data = str(seq)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __add__(self, other: Any) -> Any:
        return type(self)(self.data + str(other))

    def __radd__(self, other: Any) -> Any:
        return type(self)(str(other) + self.data)


_forward(UserList, "__eq__ __lt__ __le__ __gt__ __ge__ __contains__ __setitem__ __delitem__")
_forward(UserList, "append clear count extend index insert pop remove reverse sort")
_forward(UserList, "__mul__ __rmul__ copy", rewrap=True)
_forward(
    UserString,
    "__eq__ __lt__ __le__ __gt__ __ge__ __contains__ __hash__ __str__ count encode endswith find format format_map "
    "index isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle "
    "isupper join partition rfind rindex rpartition rsplit split splitlines startswith",
)
_forward(
    UserString,
    "__getitem__ __mod__ __mul__ __rmul__ capitalize casefold center expandtabs ljust lower lstrip removeprefix "
    "removesuffix replace rjust rstrip strip swapcase title translate upper zfill",
    rewrap=True,
)
