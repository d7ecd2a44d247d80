"""`memoryview`: a window on the bytes of a `bytes` or `bytearray`. Native code reads one through `tobytes`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self

__all__ = ["memoryview"]


class memoryview:
    __module__ = "builtins"
    __match_kind__ = "sequence"
    __slots__ = ("_positions", "_readonly", "_source")

    format, itemsize, ndim, suboffsets = "B", 1, 1, ()
    _positions: range
    _readonly: bool
    _source: Any

    def __init__(self, object: Any) -> None:
        if isinstance(object, memoryview):
            self._source, self._positions, self._readonly = object.obj, object._positions, object._readonly
        elif isinstance(object, (bytes, bytearray)):
            self._source, self._positions, self._readonly = object, range(len(object)), isinstance(object, bytes)
        else:
            raise TypeError(f"memoryview: a bytes-like object is required, not '{type(object).__name__}'")

    @property
    def obj(self) -> Any:
        if self._source is None:
            raise ValueError("operation forbidden on released memoryview object")
        return self._source

    @property
    def readonly(self) -> bool:
        return self._readonly

    @property
    def nbytes(self) -> int:
        return len(self)

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    @property
    def strides(self) -> tuple[int]:
        return (self._positions.step,)

    @property
    def contiguous(self) -> bool:
        return self._positions.step == 1 or len(self) == 1

    c_contiguous = f_contiguous = contiguous

    def release(self) -> None:
        self._source = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    def __repr__(self) -> str:
        return f"<{'released ' if self._source is None else ''}memory at {id(self):#x}>"

    def _span(self) -> slice:
        start, stop, step = self._positions.start, self._positions.stop, self._positions.step
        return slice(start, None if stop < 0 else stop, step) if self._positions else slice(0)

    def tobytes(self, order: str | None = "C") -> bytes:
        return bytes(self.obj[self._span()])

    def tolist(self) -> list[int]:
        return list(self.tobytes())

    def hex(self, *args: Any, **kwargs: Any) -> str:
        return self.tobytes().hex(*args, **kwargs)

    def toreadonly(self) -> memoryview:
        view = memoryview(self)
        view._readonly = True
        return view

    def __len__(self) -> int:
        return len(self._positions) if self.obj else 0

    def __iter__(self) -> Iterator[int]:
        return map(self.obj.__getitem__, self._positions)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (bytes, bytearray, memoryview)):
            return NotImplemented
        return self.tobytes() == bytes(other)

    def __hash__(self) -> int:
        if not self._readonly:
            raise ValueError("cannot hash writable memoryview object")
        return hash(self.tobytes())

    def _position(self, index: Any) -> int:
        if not hasattr(index, "__index__"):
            raise TypeError("memoryview: invalid slice key")
        try:
            return int(self._positions[index])
        except IndexError:
            raise IndexError("index out of bounds on dimension 1") from None

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, slice):
            return self.obj[self._position(key)]
        view = memoryview(self)
        view._positions = self._positions[key]
        return view

    def __setitem__(self, key: Any, value: Any) -> None:
        if self._readonly:
            raise TypeError("cannot modify read-only memory")
        if isinstance(key, slice):
            target, data = self[key], memoryview(value).tobytes()
            if len(target) != len(data):
                raise ValueError("memoryview assignment: lvalue and rvalue have different structures")
            self.obj[target._span()] = data
        elif not hasattr(value, "__index__"):
            raise TypeError("memoryview: invalid type for format 'B'")
        elif not 0 <= value.__index__() < 256:
            raise ValueError("memoryview: invalid value for format 'B'")
        else:
            self.obj[self._position(key)] = value
