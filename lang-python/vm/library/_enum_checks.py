"""`enum.verify`: rules that an enumeration's values can be held to."""

from __future__ import annotations

from enum import Flag, StrEnum, unique

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "enum"
__all__ = ["CONTINUOUS", "NAMED_FLAGS", "UNIQUE", "EnumCheck", "verify"]


class EnumCheck(StrEnum):
    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck


def _fault(enumeration: Any, check: EnumCheck) -> str | None:
    values, is_flag = {found.value for found in enumeration}, issubclass(enumeration, Flag)
    title = enumeration.__name__
    if check is UNIQUE:
        try:
            unique(enumeration)
        except ValueError as error:
            return str(error).replace("duplicate values", "aliases", 1)
    elif check is CONTINUOUS and values:
        low, high = min(values), max(values)
        wanted = (1 << bit for bit in range(low.bit_length(), high.bit_length())) if is_flag else range(low, high)
        if missing := [str(value) for value in wanted if value not in values]:
            return f"invalid {'flag' if is_flag else 'enum'} {title!r}: missing values {', '.join(missing)}"
    elif check is NAMED_FLAGS:
        for name, found in enumeration.__members__.items():
            if found.value > 0 and (unnamed := found.value & ~sum(values)):
                return f"invalid Flag {title!r}: alias {name} is missing value {unnamed:#x}"
    return None


def verify(*checks: EnumCheck) -> Any:
    def apply(enumeration: Any) -> Any:
        for check in checks:
            if fault := _fault(enumeration, check):
                raise ValueError(fault)
        return enumeration

    return apply
