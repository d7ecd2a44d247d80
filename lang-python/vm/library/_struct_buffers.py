"""The members of the native module `struct` that add offsets, iteration or a class to `pack` and `unpack`."""

from __future__ import annotations

from operator import index
from struct import calcsize, pack, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "struct"


class error(Exception):
    pass


def _bytes(buffer: Any) -> Any:
    """Something to measure and slice by the byte."""
    if isinstance(buffer, (bytes, bytearray)):
        return buffer
    if not hasattr(buffer, "tobytes"):
        raise TypeError(f"a bytes-like object is required, not '{type(buffer).__name__}'")
    return buffer if isinstance(buffer, memoryview) and buffer.itemsize == 1 else buffer.tobytes()


def _window(function: str, verb: str, shortage: str, size: int, offset: int, length: int) -> slice:
    if offset < 0 < offset + size:
        raise error(f"{shortage} to {verb} {size} bytes at offset {offset}")
    if offset < -length:
        raise error(f"offset {offset} out of range for {length}-byte buffer")
    start = offset + length if offset < 0 else offset
    if start + size > length:
        raise error(
            f"{function} requires a buffer of at least {start + size} bytes for {verb}ing {size} bytes "
            f"at offset {start} (actual buffer size is {length})"
        )
    return slice(start, start + size)


def unpack_from(format: Any, /, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
    size, data = calcsize(format), _bytes(buffer)
    return unpack(format, data[_window("unpack_from", "unpack", "not enough data", size, index(offset), len(data))])


def pack_into(format: Any, buffer: Any, offset: int, /, *values: Any) -> None:
    size = calcsize(format)
    if not isinstance(buffer, (bytearray, memoryview)):
        raise TypeError(f"argument must be read-write bytes-like object, not {type(buffer).__name__}")
    if len(values) != (expected := len(unpack(format, bytes(size)))):
        raise error(f"pack_into expected {expected} items for packing (got {len(values)})")
    window = _window("pack_into", "pack", "no space", size, index(offset), len(buffer))
    buffer[window] = pack(format, *values)


def iter_unpack(format: Any, buffer: Any, /) -> Iterator[tuple[Any, ...]]:
    size = calcsize(format)
    if size == 0:
        raise error("cannot iteratively unpack with a struct of length 0")
    data = _bytes(buffer)
    if len(data) % size:
        raise error(f"iterative unpacking requires a buffer of a multiple of {size} bytes")
    return (unpack(format, data[start : start + size]) for start in range(0, len(data), size))


class Struct:
    __slots__ = ("_format",)

    def __init__(self, format: str | bytes) -> None:
        calcsize(format)
        self._format = format if isinstance(format, str) else format.decode()

    @property
    def format(self) -> str:
        return self._format

    @property
    def size(self) -> int:
        return calcsize(self._format)

    def pack(self, *values: Any) -> bytes:
        return pack(self._format, *values)

    def pack_into(self, buffer: Any, offset: int, /, *values: Any) -> None:
        pack_into(self._format, buffer, offset, *values)

    def unpack(self, buffer: Any, /) -> tuple[Any, ...]:
        return unpack(self._format, buffer)

    def unpack_from(self, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
        return unpack_from(self._format, buffer, offset)

    def iter_unpack(self, buffer: Any, /) -> Iterator[tuple[Any, ...]]:
        return iter_unpack(self._format, buffer)
