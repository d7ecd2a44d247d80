"""UUIDs as RFC 4122 has them. The node of a version 1 UUID is random: there is no network address to read."""

from __future__ import annotations

import _vm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

__all__ = [
    "NAMESPACE_DNS",
    "NAMESPACE_OID",
    "NAMESPACE_URL",
    "NAMESPACE_X500",
    "RESERVED_FUTURE",
    "RESERVED_MICROSOFT",
    "RESERVED_NCS",
    "RFC_4122",
    "UUID",
    "SafeUUID",  # noqa: F822 (made on first use)
    "getnode",
    "uuid1",
    "uuid3",
    "uuid4",
    "uuid5",
]

RESERVED_NCS = "reserved for NCS compatibility"
RFC_4122 = "specified in RFC 4122"
RESERVED_MICROSOFT = "reserved for Microsoft compatibility"
RESERVED_FUTURE = "reserved for future definition"

_FIELD_BITS = (32, 16, 16, 8, 8, 48)
# Version 1 counts tenths of a microsecond from 15 October 1582.
_TICKS_BEFORE_1970 = 122_192_928_000_000_000
_node = 0
_last_tick = 0


def __getattr__(name: str) -> Any:
    if name != "SafeUUID":
        raise AttributeError(f"module 'uuid' has no attribute {name!r}")
    from _uuid_safety import SafeUUID

    return SafeUUID


def _swapped(data: bytes) -> bytes:
    """Turns the first three fields between big-endian and little-endian."""
    return data[:4][::-1] + data[4:6][::-1] + data[6:8][::-1] + data[8:]


def _from_hex(text: str) -> int:
    digits = text.replace("urn:", "").replace("uuid:", "").strip("{}").replace("-", "")
    if len(digits) != 32:
        raise ValueError("badly formed hexadecimal UUID string")
    return int(digits, 16)


def _from_bytes(data: bytes, name: str) -> int:
    if len(data) != 16:
        raise ValueError(f"{name} is not a 16-char string")
    return int.from_bytes(data)


def _to_bytes(number: int) -> bytes:
    return number.to_bytes(16)


def _from_fields(fields: Sequence[int]) -> int:
    if len(fields) != 6:
        raise ValueError("fields is not a 6-tuple")
    number = 0
    for position, (field, bits) in enumerate(zip(fields, _FIELD_BITS), 1):
        if not 0 <= field < 1 << bits:
            raise ValueError(f"field {position} out of range (need {'an' if bits == 8 else 'a'} {bits}-bit value)")
        number = number << bits | field
    return number


def _bit_field(shift: int, bits: int) -> Any:
    return property(lambda self: self.int >> shift & ((1 << bits) - 1))


class UUID:
    """An immutable 128-bit identifier."""

    int: Any

    def __init__(
        self,
        hex: Any = None,
        bytes: Any = None,
        bytes_le: Any = None,
        fields: Any = None,
        int: Any = None,
        version: Any = None,
    ) -> None:
        if sum([source is not None for source in (hex, bytes, bytes_le, fields, int)]) != 1:
            raise TypeError("one of the hex, bytes, bytes_le, fields, or int arguments must be given")
        if hex is not None:
            int = _from_hex(hex)
        elif bytes is not None:
            int = _from_bytes(bytes, "bytes")
        elif bytes_le is not None:
            int = _from_bytes(_swapped(bytes_le), "bytes_le")
        elif fields is not None:
            int = _from_fields(fields)
        if not 0 <= int < 1 << 128:
            raise ValueError("int is out of range (need a 128-bit value)")
        if version is not None:
            if not 1 <= version <= 5:
                raise ValueError("illegal version number")
            int = int & ~(0xF << 76 | 0b11 << 62) | version << 76 | 0b10 << 62
        self.__dict__["int"] = int

    def __setattr__(self, name: str, value: object) -> None:
        raise TypeError("UUID objects are immutable")

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self.hex,)

    def __int__(self) -> Any:
        return self.int

    def __hash__(self) -> Any:
        return hash(self.int)

    def __eq__(self, other: object) -> bool:
        return self.int == other.int if isinstance(other, UUID) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return self.int < other.int if isinstance(other, UUID) else NotImplemented

    def __le__(self, other: object) -> bool:
        return self.int <= other.int if isinstance(other, UUID) else NotImplemented

    def __str__(self) -> str:
        digits = self.hex
        return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self}')"

    time_low = _bit_field(96, 32)
    time_mid = _bit_field(80, 16)
    time_hi_version = _bit_field(64, 16)
    clock_seq_hi_variant = _bit_field(56, 8)
    clock_seq_low = _bit_field(48, 8)
    clock_seq = _bit_field(48, 14)
    node = _bit_field(0, 48)

    @property
    def hex(self) -> str:
        return f"{self.int:032x}"

    @property
    def is_safe(self) -> Any:
        return __getattr__("SafeUUID").unknown

    @property
    def urn(self) -> str:
        return f"urn:uuid:{self}"

    @property
    def bytes(self) -> Any:
        return _to_bytes(self.int)

    @property
    def bytes_le(self) -> Any:
        return _swapped(self.bytes)

    @property
    def fields(self) -> tuple[Any, ...]:
        return (
            self.time_low,
            self.time_mid,
            self.time_hi_version,
            self.clock_seq_hi_variant,
            self.clock_seq_low,
            self.node,
        )

    @property
    def time(self) -> Any:
        return (self.time_hi_version & 0xFFF) << 48 | self.time_mid << 32 | self.time_low

    @property
    def variant(self) -> str:
        top = self.clock_seq_hi_variant >> 5
        return RESERVED_NCS if top < 4 else RFC_4122 if top < 6 else RESERVED_MICROSOFT if top == 6 else RESERVED_FUTURE

    @property
    def version(self) -> Any:
        return self.time_hi_version >> 12 if self.variant == RFC_4122 else None


def getnode() -> int:
    global _node
    # The multicast bit marks a node that is no real address.
    _node = _node or int.from_bytes(_vm.entropy(6)) | 1 << 40
    return _node


def uuid1(node: int | None = None, clock_seq: int | None = None) -> UUID:
    global _last_tick
    tick = _last_tick = max(_vm.now_ns() // 100 + _TICKS_BEFORE_1970, _last_tick + 1)
    sequence = int.from_bytes(_vm.entropy(2)) if clock_seq is None else clock_seq
    fields = (tick & 0xFFFF_FFFF, tick >> 32 & 0xFFFF, tick >> 48 & 0xFFF, sequence >> 8 & 0x3F, sequence & 0xFF)
    return UUID(fields=(*fields, getnode() if node is None else node), version=1)


def _named(namespace: UUID, name: str | bytes, version: int) -> UUID:
    import hashlib

    data = namespace.bytes + (name.encode() if isinstance(name, str) else name)
    digest = hashlib.new("md5" if version == 3 else "sha1", data, usedforsecurity=False).digest()
    return UUID(bytes=digest[:16], version=version)


def uuid3(namespace: UUID, name: str | bytes) -> UUID:
    return _named(namespace, name, 3)


def uuid4() -> UUID:
    return UUID(bytes=_vm.entropy(16), version=4)


def uuid5(namespace: UUID, name: str | bytes) -> UUID:
    return _named(namespace, name, 5)


NAMESPACE_DNS = UUID("6ba7b810-9dad-11d1-80b4-00c04fd430c8")
NAMESPACE_URL = UUID("6ba7b811-9dad-11d1-80b4-00c04fd430c8")
NAMESPACE_OID = UUID("6ba7b812-9dad-11d1-80b4-00c04fd430c8")
NAMESPACE_X500 = UUID("6ba7b814-9dad-11d1-80b4-00c04fd430c8")
