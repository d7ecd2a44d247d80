"""`enum.Flag` and `enum.IntFlag`. A combination of members is made when first asked for, and then kept."""

from __future__ import annotations

from _vm import set_unjudged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Enum: Any
    ReprEnum: Any
    StrEnum: Any
else:
    from enum import Enum, ReprEnum, StrEnum

__name__ = "enum"
__all__ = ["CONFORM", "EJECT", "KEEP", "STRICT", "Flag", "FlagBoundary", "IntFlag"]


class FlagBoundary(StrEnum):
    STRICT = "strict"
    CONFORM = "conform"
    EJECT = "eject"
    KEEP = "keep"


STRICT, CONFORM, EJECT, KEEP = FlagBoundary.STRICT, FlagBoundary.CONFORM, FlagBoundary.EJECT, FlagBoundary.KEEP


def _bits_of(flag: Any, other: Any) -> Any:
    if isinstance(other, type(flag)):
        return other._value_
    return int(other) if isinstance(flag, int) and isinstance(other, int) else None


def _invalid(cls: Any, value: int) -> ValueError:
    width = max(value.bit_length(), cls._all_bits_.bit_length())
    given = f"0b{int(value < 0)} {value % (1 << width):0{width}b}"
    return ValueError(f"{cls!r} invalid value {value}\n    given {given}\n  allowed 0b0 {cls._all_bits_:0{width}b}")


class Flag(Enum, boundary=STRICT):  # type: ignore[call-arg]
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _members_added_(cls) -> None:
        bits = 0
        for flag in cls._listed_:
            bits |= max(flag._value_, 0)
        set_unjudged(cls, "_all_bits_", bits)
        cls._listed_[:] = [flag for flag in cls._listed_ if flag._value_ > 0 and flag._value_.bit_count() == 1]

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        if not isinstance(value, int):
            return None
        span = 1 << cls._all_bits_.bit_length()
        bits = value + max(span, 1 << (~value).bit_length()) if value < 0 else value
        if bits & ~cls._all_bits_:
            if cls._boundary_ is STRICT:
                raise _invalid(cls, value)
            if cls._boundary_ is EJECT:
                return value
            if cls._boundary_ is CONFORM:
                bits &= cls._all_bits_
        if bits not in cls._value2member_map_:
            made = int.__new__(cls, bits) if issubclass(cls, int) else object.__new__(cls)
            made._value_ = bits
            names = [flag._name_ for flag in made]
            unnamed = bits - sum(flag._value_ for flag in made)
            made._name_ = "|".join(names + [str(unnamed)] * bool(unnamed)) if names else None
            cls._value2member_map_[bits] = made
        return cls._value2member_map_[bits]

    def __iter__(self) -> Iterator[Any]:
        return (flag for flag in self._listed_ if flag._value_ & self._value_)

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return self._value_ != 0

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, type(self)):
            kinds = f"{type(other).__qualname__!r} and {type(self).__qualname__!r}"
            raise TypeError(f"unsupported operand type(s) for 'in': {kinds}")
        return not other._value_ & ~self._value_

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._value_}>" if self._name_ is None else Enum.__repr__(self)

    def __str__(self) -> str:
        return f"{type(self).__name__}({self._value_})" if self._name_ is None else Enum.__str__(self)

    def __or__(self, other: Any) -> Any:
        bits = _bits_of(self, other)
        return NotImplemented if bits is None else type(self)(self._value_ | bits)

    def __and__(self, other: Any) -> Any:
        bits = _bits_of(self, other)
        return NotImplemented if bits is None else type(self)(self._value_ & bits)

    def __xor__(self, other: Any) -> Any:
        bits = _bits_of(self, other)
        return NotImplemented if bits is None else type(self)(self._value_ ^ bits)

    def __invert__(self) -> Any:
        return type(self)(~self._value_ if self._boundary_ in (KEEP, EJECT) else self._all_bits_ & ~self._value_)

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__


class IntFlag(int, ReprEnum, Flag, boundary=KEEP):  # type: ignore[call-arg]
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__ = Flag.__invert__
