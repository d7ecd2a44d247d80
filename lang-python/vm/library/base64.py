"""The encodings of RFC 4648, Ascii85 and Base85. Base64 and hexadecimal are done by `binascii`."""

from __future__ import annotations

import binascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "a85decode",
    "a85encode",
    "b16decode",
    "b16encode",
    "b32decode",
    "b32encode",
    "b32hexdecode",
    "b32hexencode",
    "b64decode",
    "b64encode",
    "b85decode",
    "b85encode",
    "decode",
    "decodebytes",
    "encode",
    "encodebytes",
    "standard_b64decode",
    "standard_b64encode",
    "urlsafe_b64decode",
    "urlsafe_b64encode",
]

_BASE32 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_BASE32_HEX = b"0123456789ABCDEFGHIJKLMNOPQRSTUV"
_BASE85 = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
_ASCII85 = bytes(range(33, 118))
_BYTES_PER_LINE = 57


def _encoded(data: Any) -> bytes:
    """The input of a decoder, which may also be ASCII text."""
    if isinstance(data, str):
        if not data.isascii():
            raise ValueError("string argument should contain only ASCII characters")
        return data.encode()
    return _raw(data, "argument should be a bytes-like object or ASCII string, not {!r}")


def _raw(data: Any, complaint: str = "memoryview: a bytes-like object is required, not {!r}") -> bytes:
    try:
        return b"".join((data,))
    except TypeError:
        raise TypeError(complaint.format(type(data).__name__)) from None


def b64encode(s: bytes, altchars: bytes | None = None) -> bytes:
    text = binascii.b2a_base64(s, newline=False)
    return text if altchars is None else text.translate(bytes.maketrans(b"+/", altchars))


def b64decode(s: bytes | str, altchars: bytes | str | None = None, validate: bool = False) -> bytes:
    text = _encoded(s)
    if altchars is not None:
        text = text.translate(bytes.maketrans(_encoded(altchars), b"+/"))
    return binascii.a2b_base64(text, strict_mode=validate)


def standard_b64encode(s: bytes) -> bytes:
    return b64encode(s)


def standard_b64decode(s: bytes | str) -> bytes:
    return b64decode(s)


def urlsafe_b64encode(s: bytes) -> bytes:
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: bytes | str) -> bytes:
    return b64decode(s, b"-_")


def encodebytes(s: bytes) -> bytes:
    data = _raw(s, "expected bytes-like object, not {}")
    return b"".join(map(binascii.b2a_base64, _groups(data, _BYTES_PER_LINE)))


def decodebytes(s: bytes) -> bytes:
    return binascii.a2b_base64(_raw(s, "expected bytes-like object, not {}"))


def encode(input: Any, output: Any) -> None:
    output.write(encodebytes(input.read()))


def decode(input: Any, output: Any) -> None:
    for line in input:
        output.write(binascii.a2b_base64(line))


def b16encode(s: bytes) -> bytes:
    return binascii.hexlify(s).upper()


def b16decode(s: bytes | str, casefold: bool = False) -> bytes:
    text = _encoded(s).upper() if casefold else _encoded(s)
    if text.strip(_BASE32_HEX[:16]):
        raise binascii.Error("Non-base16 digit found")
    return binascii.unhexlify(text)


def _groups(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def _to_base32(data: bytes, alphabet: bytes) -> bytes:
    text = bytearray()
    for group in _groups(data, 5):
        bits = int.from_bytes(group.ljust(5, b"\0"))
        digits = bytes([alphabet[bits >> shift & 31] for shift in range(35, -1, -5)])
        text += digits[: (len(group) * 8 + 4) // 5].ljust(8, b"=")
    return bytes(text)


def _from_base32(text: bytes, alphabet: bytes, casefold: bool) -> bytes:
    if len(text) % 8:
        raise binascii.Error("Incorrect padding")
    digits = (text.upper() if casefold else text).rstrip(b"=")
    if digits.strip(alphabet):
        raise binascii.Error("Non-base32 digit found")
    if len(text) - len(digits) not in (0, 1, 3, 4, 6):
        raise binascii.Error("Incorrect padding")
    size, spare_bits = divmod(len(digits) * 5, 8)
    number = int(digits.translate(bytes.maketrans(alphabet, _BASE32_HEX)) or b"0", 32)
    return (number >> spare_bits).to_bytes(size)


def b32encode(s: bytes) -> bytes:
    return _to_base32(_raw(s), _BASE32)


def b32hexencode(s: bytes) -> bytes:
    return _to_base32(_raw(s), _BASE32_HEX)


def b32decode(s: bytes | str, casefold: bool = False, map01: bytes | str | None = None) -> bytes:
    text = _encoded(s)
    if map01 is not None:
        text = text.translate(bytes.maketrans(b"01", b"O" + _encoded(map01)))
    return _from_base32(text, _BASE32, casefold)


def b32hexdecode(s: bytes | str, casefold: bool = False) -> bytes:
    return _from_base32(_encoded(s), _BASE32_HEX, casefold)


def _to_base85(data: bytes, alphabet: bytes, pad: bool, shorthands: dict[bytes, bytes]) -> bytes:
    text = bytearray()
    for group in _groups(data + bytes(-len(data) % 4) if pad else data, 4):
        number = int.from_bytes(group.ljust(4, b"\0"))
        digits = [alphabet[number // weight % 85] for weight in (85**4, 85**3, 85**2, 85, 1)]
        text += shorthands.get(group) or bytes(digits[: len(group) + 1])
    return bytes(text)


def _from_digits85(digits: list[int], overflow: str) -> bytes:
    """The bytes of one group, which may be a short last one."""
    number = 0
    for digit in digits + [84] * (5 - len(digits)):
        number = number * 85 + digit
    if number >> 32:
        raise ValueError(overflow)
    return number.to_bytes(4)[: len(digits) - 1]


def b85encode(b: bytes, pad: bool = False) -> bytes:
    return _to_base85(_raw(b), _BASE85, pad, {})


def b85decode(b: bytes | str) -> bytes:
    text, data = _encoded(b), bytearray()
    for at in range(0, len(text), 5):
        digits = [_BASE85.find(byte) for byte in text[at : at + 5]]
        if -1 in digits:
            raise ValueError(f"bad base85 character at position {at + digits.index(-1)}")
        data += _from_digits85(digits, f"base85 overflow in hunk starting at byte {at}")
    return bytes(data)


def a85encode(b: bytes, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False) -> bytes:
    shorthands = {b"\0\0\0\0": b"z", b"    ": b"y" if foldspaces else b""}
    text = (b"<~" if adobe else b"") + _to_base85(_raw(b), _ASCII85, pad, shorthands)
    if wrapcol:
        width = max(wrapcol, 2 if adobe else 1)
        lines = _groups(text, width)
        text = b"\n".join(lines) + (b"\n" if adobe and len(lines[-1]) + 2 > width else b"")
    return text + b"~>" if adobe else text


def a85decode(
    b: bytes | str, *, foldspaces: bool = False, adobe: bool = False, ignorechars: bytes = b" \t\n\r\v"
) -> bytes:
    text, data = _encoded(b), bytearray()
    if adobe:
        if not text.endswith(b"~>"):
            raise ValueError("Ascii85 encoded byte sequences must end with b'~>'")
        text = text[2 if text.startswith(b"<~") else 0 : -2]
    digits: list[int] = []
    for byte in text:
        if byte in _ASCII85:
            digits.append(byte - _ASCII85[0])
            if len(digits) == 5:
                data += _from_digits85(digits, "Ascii85 overflow")
                digits = []
        elif byte in (b"yz" if foldspaces else b"z"):
            if digits:
                raise ValueError(f"{chr(byte)} inside Ascii85 5-tuple")
            data += b"    " if byte in b"y" else bytes(4)
        elif byte not in ignorechars:
            raise ValueError(f"Non-Ascii85 digit found: {chr(byte)}")
    return bytes(data + _from_digits85(digits, "Ascii85 overflow") if digits else data)
