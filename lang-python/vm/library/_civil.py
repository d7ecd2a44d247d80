"""The proleptic Gregorian calendar in whole numbers, shared by `datetime`, `time` and `calendar`.

Day 1 is Monday, 1 January of year 1. Weekdays count from Monday as 0. Years are not limited here.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__: list[str] = []

EPOCH_DAY = 719_163
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
MONTH_LENGTHS = (0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def whole(value: Any) -> int:
    """The int that a field stands for, or the TypeError of `operator.index`."""
    return value if type(value) is int else range(value).stop + 0


def is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def month_length(year: int, month: int) -> int:
    return 29 if month == 2 and is_leap(year) else MONTH_LENGTHS[month]


# The conversions count years from March, which puts the leap day last and gives every five months 153 days.


def to_ordinal(year: int, month: int, day: int) -> int:
    if month < 3:
        year, month = year - 1, month + 12
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month - 457) // 5 + day - 306


def from_ordinal(ordinal: int) -> tuple[int, int, int]:
    quarters = 4 * ordinal + 1223
    century, quarters = quarters // 146_097, quarters % 146_097 | 3
    year, day = 100 * century + quarters // 1461, quarters % 1461 // 4
    month = (5 * day + 461) // 153
    day -= (153 * month - 457) // 5 - 1
    return (year, month, day) if month < 13 else (year + 1, month - 12, day)


def weekday_of(ordinal: int) -> int:
    return (ordinal - 1) % 7


def to_iso_week(ordinal: int) -> tuple[int, int, int]:
    thursday = ordinal - weekday_of(ordinal) + 3
    year = from_ordinal(thursday)[0]
    return year, (thursday - to_ordinal(year, 1, 1)) // 7 + 1, weekday_of(ordinal) + 1


def from_iso_week(year: int, week: int, day: int) -> int:
    if not 1 <= year <= 9999:
        raise ValueError(f"Year is out of range: {year}")
    fourth = to_ordinal(year, 1, 4)
    monday = fourth - weekday_of(fourth) + 7 * (week - 1)
    if to_iso_week(monday)[0] != year:
        raise ValueError(f"Invalid week: {week}")
    if not 1 <= day <= 7:
        raise ValueError(f"Invalid day: {day} (range is [1, 7])")
    return monday + day - 1


def to_epoch_seconds(year: int, month: int, day: int, hour: int, minute: int, second: int) -> int:
    return ((to_ordinal(year, month, day) - EPOCH_DAY) * 24 + hour) * 3600 + minute * 60 + second


def broken_down(seconds: int) -> tuple[int, ...]:
    """The first eight fields of a `struct_time` for a time since the epoch."""
    ordinal, clock = seconds // 86_400 + EPOCH_DAY, seconds % 86_400
    year, month, day = from_ordinal(ordinal)
    day_of_year = ordinal - to_ordinal(year, 1, 0)
    return year, month, day, clock // 3600, clock // 60 % 60, clock % 60, weekday_of(ordinal), day_of_year


def checked_timestamp(value: Any) -> int | float:
    if not isinstance(value, float):
        value = whole(value)
    elif not (value < 0 or value >= 0):
        raise ValueError("Invalid value NaN (not a number)")
    if not -(1 << 63) <= value < 1 << 63:
        raise OverflowError("timestamp out of range for platform time_t")
    return value


def require(value: object, kind: type, argument: str) -> None:
    """Raises the TypeError that CPython's native functions give for an argument of the wrong type."""
    if not isinstance(value, kind):
        raise TypeError(
            f"{argument} must be {type_name(kind)}, not {'None' if value is None else type_name(type(value))}"
        )


def type_name(kind: type) -> str:
    return f"datetime.{kind.__name__}" if kind.__module__ == "datetime" else kind.__name__
