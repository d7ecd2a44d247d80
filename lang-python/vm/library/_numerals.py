"""Decimal digits of whole numbers, and their layout under a format spec, for `decimal` and `fractions`.

The conversions work at any length: the limit that `int` and `str` put on digits does not apply to these modules.
"""

from __future__ import annotations

__all__: list[str] = []

# Both are below the lowest digit limit that a program can set.
_SHORT_BITS = 2000
_SHORT_DIGITS = 600
HASH_MODULUS = (1 << 61) - 1
HASH_OF_INFINITY = 314159


def digit_count(number: int) -> int:
    bits = number.bit_length()
    if bits < _SHORT_BITS:
        return len(str(number))
    # The logarithm settles it unless a power of ten lies between the smallest and largest numbers of this length.
    fewest = int((bits - 1) * 0.30102999566398) + 1
    if fewest == int(bits * 0.30102999566399) + 1:
        return fewest
    return fewest + (number >= 10**fewest)


def to_digits(number: int) -> str:
    bits = number.bit_length()
    if bits < _SHORT_BITS:
        return str(number)
    half = bits * 3 // 20
    high, low = divmod(number, 10**half)
    return to_digits(high) + to_digits(low).zfill(half)


def from_digits(digits: str) -> int:
    if len(digits) < _SHORT_DIGITS:
        return int(digits)
    half = len(digits) // 2
    return from_digits(digits[:-half]) * 10**half + from_digits(digits[-half:])


def split_sign(text: str) -> tuple[bool, str]:
    """Whether `text` starts with a minus, and what follows its sign."""
    return text[:1] == "-", text[1:] if text[:1] in ("+", "-") else text


def nearest_quotient(dividend: int, divisor: int) -> int:
    """The whole number nearest to the quotient; a tie goes to the even one."""
    if divisor < 0:
        dividend, divisor = -dividend, -divisor
    quotient, rest = divmod(dividend, divisor)
    return quotient + (2 * rest + (quotient & 1) > divisor)


class Layout:
    """A format spec, read leniently: `kind` is whatever follows the precision, for the caller to judge."""

    def __init__(self, spec: str) -> None:
        self._rest = spec
        self.fill = " "
        if spec[1:2] in ("<", ">", "=", "^"):
            self.fill, self._rest = spec[0], spec[1:]
        self.align = self._take("<>=^")
        self.sign = self._take("+- ")
        self.unsigned_zero = self._take("z")
        self.alternate = self._take("#")
        self.zero_padded = self._take("0")
        self.width = self._take_number() or 0
        self.separator = self._take(",_")
        has_point = self._take(".")
        self.precision = self._take_number() if has_point else None
        self.kind = "." if has_point and self.precision is None else self._rest

    def _take(self, choices: str) -> str:
        first = self._rest[:1]
        if first not in choices:
            return ""
        self._rest = self._rest[1:]
        return first

    def _take_number(self) -> int | None:
        digits = self._rest.removesuffix(self._rest.lstrip("0123456789"))
        self._rest = self._rest[len(digits) :]
        return int(digits) if digits else None

    def render(self, negative: bool, whole: str, tail: str) -> str:
        """Lays out a number, given the digits before its point and all that follows them."""
        sign = "-" if negative else self.sign.strip("-")
        if self.zero_padded and whole:
            room = self.width - len(sign) - len(tail)
            whole = whole.zfill(room - (room - 1) // 4 if self.separator else room)
        if self.separator:
            ends = range((len(whole) - 1) % 3 + 1, len(whole) + 1, 3)
            whole = self.separator.join([whole[max(end - 3, 0) : end] for end in ends])
        padding = self.fill * (self.width - len(sign) - len(whole) - len(tail))
        if self.align == "=":
            return sign + padding + whole + tail
        before = 0 if self.align == "<" else len(padding) // 2 if self.align == "^" else len(padding)
        return padding[:before] + sign + whole + tail + padding[before:]
