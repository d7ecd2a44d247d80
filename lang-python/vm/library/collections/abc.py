"""The abstract containers: what `isinstance` asks about, and the methods that a subclass gets from a few of its own."""

from __future__ import annotations

from _collections import deque
from abc import abstractmethod

from _interface import Interface

TYPE_CHECKING = False
if TYPE_CHECKING:
    import typing as t
    from typing import Any

__all__ = [
    "AsyncGenerator",
    "AsyncIterable",
    "AsyncIterator",
    "Awaitable",
    "Callable",
    "Collection",
    "Container",
    "Coroutine",
    "Generator",
    "Hashable",
    "ItemsView",
    "Iterable",
    "Iterator",
    "KeysView",
    "Mapping",
    "MappingView",
    "MutableMapping",
    "MutableSequence",
    "MutableSet",
    "Reversible",
    "Sequence",
    "Set",
    "Sized",
    "ValuesView",
]

_ABSENT = object()


def _required(error: type[Exception] = NotImplementedError) -> Any:
    """An abstract method."""

    def method(self: Any, *args: Any) -> Any:
        raise error

    return abstractmethod(method)


class Hashable(Interface):
    __slots__ = ()
    __abc_methods__ = ("__hash__",)
    __hash__ = _required()


class Callable(Interface):
    __slots__ = ()
    __abc_methods__ = ("__call__",)
    __call__ = _required()


class Sized(Interface):
    __slots__ = ()
    __abc_methods__: tuple[str, ...] = ("__len__",)
    __len__ = _required()


class Container(Interface):
    __slots__ = ()
    __abc_methods__: tuple[str, ...] = ("__contains__",)
    __contains__ = _required()


class Iterable(Interface):
    __slots__ = ()
    __abc_methods__: tuple[str, ...] = ("__iter__",)
    __iter__ = _required()


class Reversible(Iterable):
    __slots__ = ()
    __abc_methods__: tuple[str, ...] = ("__iter__", "__reversed__")
    __reversed__ = _required()


class Collection(Sized, Iterable, Container):
    __slots__ = ()
    __abc_methods__: tuple[str, ...] = ("__len__", "__iter__", "__contains__")


class Iterator(Iterable):
    __slots__ = ()
    __abc_methods__: tuple[str, ...] = ("__iter__", "__next__")
    __next__ = _required(StopIteration)

    def __iter__(self) -> Any:
        return self


def _close(self: Any) -> None:
    try:
        self.throw(GeneratorExit)
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError(f"{'coroutine' if isinstance(self, Coroutine) else 'generator'} ignored GeneratorExit")


def _throw(self: Any, typ: Any, val: Any = None, tb: Any = None) -> Any:
    raise typ if val is None else val


class Generator(Iterator):
    __slots__ = ()
    __abc_methods__ = ("__iter__", "__next__", "send", "throw", "close")
    send = _required(StopIteration)
    throw = abstractmethod(_throw)
    close = _close

    def __next__(self) -> Any:
        return self.send(None)


class Awaitable(Interface):
    __slots__ = ()
    __abc_methods__: tuple[str, ...] = ("__await__",)
    __await__ = _required()


class Coroutine(Awaitable):
    __slots__ = ()
    __abc_methods__ = ("__await__", "send", "throw", "close")
    send = _required(StopIteration)
    throw = abstractmethod(_throw)
    close = _close


class AsyncIterable(Interface):
    __slots__ = ()
    __abc_methods__: tuple[str, ...] = ("__aiter__",)
    __aiter__ = _required()


class AsyncIterator(AsyncIterable):
    __slots__ = ()
    __abc_methods__: tuple[str, ...] = ("__aiter__", "__anext__")
    __anext__ = _required(StopAsyncIteration)

    def __aiter__(self) -> Any:
        return self


class AsyncGenerator(AsyncIterator):
    __slots__ = ()
    __abc_methods__ = ("__aiter__", "__anext__", "asend", "athrow", "aclose")
    asend = _required(StopAsyncIteration)
    athrow = _required()

    async def __anext__(self) -> Any:
        return await self.asend(None)

    async def aclose(self) -> None:
        try:
            await self.athrow(GeneratorExit)
        except (GeneratorExit, StopAsyncIteration):
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")


class Set(Collection):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls: Any, it: t.Iterable[Any]) -> Any:
        return cls(it)

    def _as_set(self, other: Any) -> Any:
        return other if isinstance(other, Set) else self._from_iterable(other)

    def isdisjoint(self, other: t.Iterable[Any]) -> bool:
        return not any(item in self for item in other)

    def __le__(self, other: Any) -> Any:
        return _within(self, other) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return _within(other, self) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) != len(other) and _within(self, other) if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) != len(other) and _within(other, self) if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: object) -> Any:
        return len(self) == len(other) and _within(self, other) if isinstance(other, Set) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return self._from_iterable(x for x in other if x in self) if isinstance(other, Iterable) else NotImplemented

    def __or__(self, other: Any) -> Any:
        return self._from_iterable(iter([*self, *other])) if isinstance(other, Iterable) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return (
            self._from_iterable(_outside(self, self._as_set(other))) if isinstance(other, Iterable) else NotImplemented
        )

    def __rsub__(self, other: Any) -> Any:
        return (
            self._from_iterable(_outside(self._as_set(other), self)) if isinstance(other, Iterable) else NotImplemented
        )

    def __xor__(self, other: Any) -> Any:
        if not isinstance(other, Iterable):
            return NotImplemented
        other = self._as_set(other)
        return self._from_iterable(iter([*_outside(self, other), *_outside(other, self)]))

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__

    def _hash(self) -> int:
        return hash(frozenset(self))


def _within(part: Any, whole: Any) -> bool:
    return len(part) <= len(whole) and all(item in whole for item in part)


def _outside(items: Any, excluded: Any) -> t.Iterator[Any]:
    return (item for item in items if item not in excluded)


class MutableSet(Set):
    __slots__ = ()
    add = _required()
    discard = _required()

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        for value in self:
            self.discard(value)
            return value
        raise KeyError

    def clear(self) -> None:
        self.__isub__(self)

    def __ior__(self, it: Any) -> Any:
        for value in it:
            self.add(value)
        return self

    def __isub__(self, it: Any) -> Any:
        for value in list(it):
            self.discard(value)
        return self

    def __iand__(self, it: Any) -> Any:
        return self.__isub__(_outside(self, self._as_set(it)))

    def __ixor__(self, it: Any) -> Any:
        for value in list(self._as_set(it)):
            (self.discard if value in self else self.add)(value)
        return self


class MappingView(Sized):
    __slots__ = ("_mapping",)

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __slots__ = ()
    _from_iterable: Any = set

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> t.Iterator[Any]:
        return iter(self._mapping)


class ItemsView(MappingView, Set):
    __slots__ = ()
    _from_iterable: Any = set

    def __contains__(self, item: Any) -> bool:
        key, value = item
        return value in (Mapping.get(self._mapping, key, _ABSENT),)

    def __iter__(self) -> t.Iterator[Any]:
        return ((key, self._mapping[key]) for key in self._mapping)


class ValuesView(MappingView, Collection):
    __slots__ = ()

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def __iter__(self) -> t.Iterator[Any]:
        return (self._mapping[key] for key in self._mapping)


class Mapping(Collection):
    __slots__ = ()
    __match_kind__ = "mapping"
    __getitem__ = _required(KeyError)
    __reversed__ = None

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        return Mapping.get(self, key, _ABSENT) is not _ABSENT

    def keys(self) -> Any:
        return KeysView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def __eq__(self, other: object) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    __slots__ = ()
    __setitem__ = _required(KeyError)
    __delitem__ = _required(KeyError)

    def pop(self, key: Any, default: Any = _ABSENT) -> Any:
        value = Mapping.get(self, key, _ABSENT)
        if value is not _ABSENT:
            del self[key]
            return value
        if default is _ABSENT:
            raise KeyError(key)
        return default

    def popitem(self) -> tuple[Any, Any]:
        for key in self:
            return key, MutableMapping.pop(self, key)
        raise KeyError

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def update(self, other: Any = (), /, **named: Any) -> None:
        from _ordered import store_all

        store_all(self, other, named)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        value = Mapping.get(self, key, _ABSENT)
        if value is _ABSENT:
            value = self[key] = default
        return value


def _items_from(sequence: Any, index: int) -> t.Iterator[Any]:
    while True:
        try:
            item = sequence[index]
        except IndexError:
            return
        yield item
        index += 1


class Sequence(Reversible, Collection):
    __slots__ = ()
    __match_kind__ = "sequence"
    __getitem__ = _required(IndexError)

    def __iter__(self) -> t.Iterator[Any]:
        return _items_from(self, 0)

    def __reversed__(self) -> t.Iterator[Any]:
        return (self[index] for index in range(len(self) - 1, -1, -1))

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        for index in range(len(self))[start:stop]:
            if value in (self[index],):
                return index
        raise ValueError

    def count(self, value: Any) -> int:
        return list(self).count(value)


class MutableSequence(Sequence):
    __slots__ = ()
    __setitem__ = _required(IndexError)
    __delitem__ = _required(IndexError)
    insert = _required(IndexError)

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: t.Iterable[Any]) -> None:
        for value in list(values):
            self.append(value)

    def __iadd__(self, values: t.Iterable[Any]) -> Any:
        self.extend(values)
        return self

    def pop(self, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        for index, value in enumerate(list(self)[::-1]):
            self[index] = value


Set.register(frozenset)
MutableSet.register(set)
Mapping.register(type(type.__dict__))
MutableMapping.register(dict)
KeysView.register(type({}.keys()))
ItemsView.register(type({}.items()))
ValuesView.register(type({}.values()))
Sequence.register(tuple)
Sequence.register(str)
Sequence.register(bytes)
Sequence.register(range)
MutableSequence.register(list)
MutableSequence.register(bytearray)
MutableSequence.register(deque)
