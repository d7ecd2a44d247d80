"""The class `date`, and the ordering and formatting that it shares with `time` and `datetime`."""

from __future__ import annotations

import _vm
from _civil import (
    EPOCH_DAY,
    broken_down,
    checked_timestamp,
    from_iso_week,
    from_ordinal,
    month_length,
    require,
    to_iso_week,
    to_ordinal,
    type_name,
    weekday_of,
    whole,
)
from _record import Record, fields
from _timedelta import DAY, SECOND, span, timedelta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

__all__: list[str] = []

MINYEAR = 1
MAXYEAR = 9999
_LAST_DAY = 3_652_059
# Stands for an argument of `replace` that was not given, where None is a value.
SAME: Any = object()


class IsoCalendarDate(Record):
    __module__ = "datetime"
    __slots__ = ()
    __match_args__ = ("year", "week", "weekday")
    _fields, _label = __match_args__, "datetime.IsoCalendarDate"
    year, week, weekday = fields(3)


def day_in_range(ordinal: int) -> tuple[int, int, int]:
    if not 1 <= ordinal <= _LAST_DAY:
        raise OverflowError("date value out of range")
    return from_ordinal(ordinal)


class Moment:
    """A date, a time or both. `_since(other, ordering)` is negative, zero or positive, or else NotImplemented."""

    __slots__ = ()
    _since: Any
    _wall_seconds: Any

    def __eq__(self, other: object) -> bool:
        distance = self._since(other, False)
        return distance if distance is NotImplemented else distance == 0

    def __lt__(self, other: object) -> bool:
        distance = self._since(other, True)
        return distance if distance is NotImplemented else distance < 0

    def __le__(self, other: object) -> bool:
        distance = self._since(other, True)
        return distance if distance is NotImplemented else distance <= 0

    def __gt__(self, other: object) -> bool:
        distance = self._since(other, True)
        return distance if distance is NotImplemented else distance > 0

    def __ge__(self, other: object) -> bool:
        distance = self._since(other, True)
        return distance if distance is NotImplemented else distance >= 0

    def _extra_state(self) -> dict[str, Any] | None:
        """The attributes that a subclass has added, for a copy."""
        return getattr(self, "__dict__", None)

    def _directive(self, code: str) -> str:
        return "000000" if code == "f" else ""

    def strftime(self, format: str) -> str:
        from _time_formatting import strftime

        require(format, str, "strftime() argument 1")
        return strftime(format, broken_down(self._wall_seconds()), self._directive)

    def __format__(self, spec: str) -> str:
        require(spec, str, "__format__() argument 1")
        return self.strftime(spec) if spec else str(self)


class date(Moment):
    """A day of the proleptic Gregorian calendar."""

    __module__ = "datetime"
    __type_name__ = "datetime.date"
    __slots__ = ("_day", "_month", "_ordinal", "_year")
    _year: int
    _month: int
    _day: int
    _ordinal: int
    _has_clock = False
    min: ClassVar[date]
    max: ClassVar[date]
    resolution: ClassVar[timedelta] = span(DAY)

    def __new__(cls, year: int, month: int, day: int) -> Self:
        if not type(year) is type(month) is type(day) is int:
            year, month, day = whole(year), whole(month), whole(day)
        if not MINYEAR <= year <= MAXYEAR:
            raise ValueError(f"year {year} is out of range")
        if not 1 <= month <= 12:
            raise ValueError("month must be in 1..12")
        if day < 1 or (day > 28 and day > month_length(year, month)):
            raise ValueError("day is out of range for month")
        self = object.__new__(cls)
        self._year = year
        self._month = month
        self._day = day
        self._ordinal = to_ordinal(year, month, day)
        return self

    @classmethod
    def today(cls) -> Self:
        return cls.fromtimestamp(_vm.now_ns() // 1000 / SECOND)

    @classmethod
    def fromtimestamp(cls, timestamp: float) -> Self:
        return cls(*from_ordinal(int(checked_timestamp(timestamp) // 86_400) + EPOCH_DAY))

    @classmethod
    def fromordinal(cls, ordinal: int, /) -> Self:
        if whole(ordinal) < 1:
            raise ValueError("ordinal must be >= 1")
        return cls(*from_ordinal(whole(ordinal)))

    @classmethod
    def fromisocalendar(cls, year: int, week: int, day: int) -> Self:
        return cls(*from_ordinal(from_iso_week(whole(year), whole(week), whole(day))))

    @classmethod
    def fromisoformat(cls, text: str, /) -> Self:
        from _iso_8601 import date_fields, read

        return cls(*read(text, date_fields))

    @property
    def year(self) -> int:
        return self._year

    @property
    def month(self) -> int:
        return self._month

    @property
    def day(self) -> int:
        return self._day

    def _replaced_day(self, year: int, month: int, day: int) -> tuple[int, int, int]:
        return (
            self._year if year is SAME else year,
            self._month if month is SAME else month,
            self._day if day is SAME else day,
        )

    def replace(self, year: int = SAME, month: int = SAME, day: int = SAME) -> Self:
        return date.__new__(type(self), *self._replaced_day(year, month, day))

    def toordinal(self) -> int:
        return self._ordinal

    def weekday(self) -> int:
        return weekday_of(self._ordinal)

    def isoweekday(self) -> int:
        return weekday_of(self._ordinal) + 1

    def isocalendar(self) -> IsoCalendarDate:
        return IsoCalendarDate(*to_iso_week(self._ordinal))

    def _wall_seconds(self) -> int:
        return (self._ordinal - EPOCH_DAY) * 86_400

    def timetuple(self) -> Any:
        from time import struct_time

        return struct_time((*broken_down(self._wall_seconds()), -1))

    def isoformat(self) -> str:
        return f"{self._year:04}-{self._month:02}-{self._day:02}"

    def ctime(self) -> str:
        return Moment.strftime(self, "%a %b %e %H:%M:%S ") + f"{self._year:04}"

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"{type_name(type(self))}({self._year}, {self._month}, {self._day})"

    def __reduce__(self) -> tuple[Any, ...]:
        return date.__new__, (type(self), self._year, self._month, self._day), self._extra_state()

    def __hash__(self) -> int:
        return self._ordinal

    def _since(self, other: object, ordering: bool) -> Any:
        return self._ordinal - other._ordinal if isinstance(other, date) and not other._has_clock else NotImplemented

    def __add__(self, other: object) -> Self:
        if not isinstance(other, timedelta):
            return NotImplemented
        return type(self)(*day_in_range(self._ordinal + other._total // DAY))

    __radd__ = __add__

    def __sub__(self, other: object) -> Any:
        if isinstance(other, timedelta):
            return type(self)(*day_in_range(self._ordinal - other._total // DAY))
        days = self._since(other, False)
        return days if days is NotImplemented else span(days * DAY)


date.min = date(MINYEAR, 1, 1)
date.max = date(MAXYEAR, 12, 31)
