"""Keyed hashes as RFC 2104 defines them."""

from __future__ import annotations

import hashlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["HMAC", "compare_digest", "digest", "new"]


def _start(digestmod: Any) -> Any:
    if isinstance(digestmod, str):
        return hashlib.new(digestmod)
    return digestmod() if callable(digestmod) else digestmod.new()


class HMAC:
    __slots__ = ("_inner", "_outer", "block_size", "digest_size")

    def __init__(self, key: bytes | bytearray, msg: Any = None, digestmod: Any = "") -> None:
        if not isinstance(key, (bytes, bytearray)):
            raise TypeError(f"key: expected bytes or bytearray, but got {type(key).__name__!r}")
        if not digestmod:
            raise TypeError("Missing required parameter 'digestmod'.")
        blank = _start(digestmod)
        self.block_size, self.digest_size = blank.block_size, blank.digest_size
        self._inner, self._outer = blank.copy(), blank.copy()
        if len(key) > self.block_size:
            blank.update(key)
            key = blank.digest()
        for hasher, pad in (self._inner, b"\x36"), (self._outer, b"\x5c"):
            padded = int.from_bytes(key, "little") ^ int.from_bytes(pad * self.block_size)
            hasher.update(padded.to_bytes(self.block_size, "little"))
        if msg is not None:
            self._inner.update(msg)

    @property
    def name(self) -> str:
        return f"hmac-{self._inner.name}"

    def update(self, msg: Any) -> None:
        self._inner.update(msg)

    def copy(self) -> HMAC:
        twin = object.__new__(type(self))
        twin.block_size, twin.digest_size = self.block_size, self.digest_size
        twin._inner, twin._outer = self._inner.copy(), self._outer
        return twin

    def digest(self) -> bytes:
        outer = self._outer.copy()
        outer.update(self._inner.digest())
        return outer.digest()

    def hexdigest(self) -> str:
        return self.digest().hex()


def new(key: bytes | bytearray, msg: Any = None, digestmod: Any = "") -> HMAC:
    return HMAC(key, msg, digestmod)


def digest(key: bytes | bytearray, msg: Any, digest: Any) -> bytes:
    return HMAC(key, msg, digest).digest()


def compare_digest(a: Any, b: Any, /) -> bool:
    """Compares hashes of the two, so that the time taken does not tell where they differ."""
    if isinstance(a, str) and isinstance(b, str):
        if not (a.isascii() and b.isascii()):
            raise TypeError("comparing strings with non-ASCII characters is not supported")
        a, b = a.encode(), b.encode()
    others = [type(x).__name__ for x in (a, b) if not isinstance(x, (bytes, bytearray, memoryview))]
    if len(others) == 2:
        raise TypeError(f"unsupported operand types(s) or combination of types: '{others[0]}' and '{others[1]}'")
    if others:
        raise TypeError(f"a bytes-like object is required, not '{others[0]}'")
    return hashlib.sha256(a).digest() == hashlib.sha256(b).digest()
