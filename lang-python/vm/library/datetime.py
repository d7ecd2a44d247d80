"""Dates and times: the class `datetime`, and the public names of the modules that hold the simpler classes.

Local time is UTC, and the present is what the host's clock says.
"""

from __future__ import annotations

import _vm
from _civil import EPOCH_DAY, broken_down, checked_timestamp, from_ordinal, require, type_name
from _date import MAXYEAR, MINYEAR, SAME, date, day_in_range
from _time_of_day import Clock, checked_zone, time, timezone, tzinfo, zone_of
from _timedelta import DAY, SECOND, span, timedelta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

__all__ = ["MAXYEAR", "MINYEAR", "UTC", "date", "datetime", "time", "timedelta", "timezone", "tzinfo"]

UTC = timezone.utc
_EPOCH = EPOCH_DAY * DAY


class datetime(Clock, date):
    """A date with a time of day."""

    __type_name__ = "datetime.datetime"
    __slots__ = ("_clock", "_fold", "_tzinfo")
    _has_clock = True
    min: ClassVar[datetime]
    max: ClassVar[datetime]
    resolution = timedelta.resolution

    def __new__(
        cls,
        year: int,
        month: int,
        day: int,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: object = None,
        *,
        fold: int = 0,
    ) -> Self:
        self = date.__new__(cls, year, month, day)
        self._set_clock(hour, minute, second, microsecond, tzinfo, fold)
        return self

    @classmethod
    def _at(cls, wall: int, zone: object) -> Any:
        """The datetime whose clock shows `wall`, in microseconds from the start of day 0."""
        ordinal = wall // DAY
        self = object.__new__(datetime)
        self._year, self._month, self._day = day_in_range(ordinal)
        self._ordinal = ordinal
        self._clock = wall % DAY
        self._tzinfo = zone
        self._fold = 0
        if cls is datetime:
            return self
        fields: tuple[Any, ...] = (self._year, self._month, self._day, *self._clock_fields(), zone)
        return cls(*fields)

    @classmethod
    def _from_epoch(cls, microseconds: int, tz: object) -> Self:
        zone = checked_zone(tz)
        # Refuses a year out of range with a ValueError, where arithmetic has an OverflowError.
        date(*from_ordinal(microseconds // DAY + EPOCH_DAY))
        universal = cls._at(_EPOCH + microseconds, zone)
        return universal if zone is None else zone.fromutc(universal)

    @classmethod
    def now(cls, tz: object = None) -> Self:
        return cls._from_epoch(_vm.now_ns() // 1000, tz)

    @classmethod
    def utcnow(cls) -> Self:
        return cls._from_epoch(_vm.now_ns() // 1000, None)

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: object = None) -> Self:
        timestamp = checked_timestamp(timestamp)
        return cls._from_epoch(int(timestamp) * SECOND + round((timestamp - int(timestamp)) * SECOND), tz)

    @classmethod
    def utcfromtimestamp(cls, timestamp: float, /) -> Self:
        return cls.fromtimestamp(timestamp)

    @classmethod
    def combine(cls, date: Any, time: Any, tzinfo: object = SAME) -> Self:
        _require_date_and_time(date, time)
        zone: Any = time._tzinfo if tzinfo is SAME else tzinfo
        fields = (date._year, date._month, date._day, *time._clock_fields(), zone)
        return cls(*fields, fold=1) if time._fold else cls(*fields)

    @classmethod
    def fromisoformat(cls, text: str, /) -> Self:
        from _iso_8601 import datetime_fields, read

        fields, offset = read(text, datetime_fields)
        arguments: tuple[Any, ...] = (*fields, zone_of(offset))
        return cls(*arguments)

    @classmethod
    def strptime(cls, text: str, pattern: str, /) -> Self:
        from _time_parsing import strptime

        require(text, str, "strptime() argument 1")
        require(pattern, str, "strptime() argument 2")
        fields, microsecond, offset, name = strptime(text, pattern)
        arguments: tuple[Any, ...] = (*fields[:6], microsecond, zone_of(offset, name))
        return cls(*arguments)

    def replace(
        self,
        year: int = SAME,
        month: int = SAME,
        day: int = SAME,
        hour: int = SAME,
        minute: int = SAME,
        second: int = SAME,
        microsecond: int = SAME,
        tzinfo: object = SAME,
        *,
        fold: int = SAME,
    ) -> Self:
        result = date.replace(self, year, month, day)
        result._copy_clock(self, hour, minute, second, microsecond, tzinfo, fold)
        return result

    def _zone_argument(self) -> Self:
        return self

    def _wall(self) -> int:
        return self._ordinal * DAY + self._clock

    def _wall_seconds(self) -> int:
        return (self._wall() - _EPOCH) // SECOND

    def timestamp(self) -> float:
        return (self._wall() - self._offset() - _EPOCH) / SECOND

    def astimezone(self, tz: object = None) -> Self:
        zone = checked_zone(tz) or timezone(span(0), "UTC")
        return self if zone is self._tzinfo else zone.fromutc(self._at(self._wall() - self._offset(), zone))

    def timetuple(self) -> Any:
        from time import struct_time

        saving = self.dst()
        return struct_time((*broken_down(self._wall_seconds()), -1 if saving is None else int(bool(saving))))

    def utctimetuple(self) -> Any:
        from time import struct_time

        return struct_time((*broken_down(self._at(self._wall() - self._offset(), None)._wall_seconds()), 0))

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        if not isinstance(sep, str) or len(sep) != 1:
            raise TypeError(f"isoformat() argument 1 must be a unicode character, not {type_name(type(sep))}")
        return date.isoformat(self) + sep + self._iso_clock(timespec)

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        clock, zone, fold = self._repr_pieces()
        return f"{type_name(type(self))}({self._year}, {self._month}, {self._day}, {clock}{fold}{zone})"

    def __hash__(self) -> int:
        return hash(self._wall() - (datetime.replace(self, fold=0) if self._fold else self)._offset())

    def _is_ambiguous(self) -> bool:
        return self._offset() != datetime.replace(self, fold=1 - self._fold)._offset()

    def _since(self, other: object, ordering: bool) -> Any:
        if not isinstance(other, datetime):
            if ordering and isinstance(other, date):
                raise TypeError(f"can't compare {type_name(type(self))} to {type_name(type(other))}")
            return NotImplemented
        distance = (self._ordinal - other._ordinal) * DAY + self._clock - other._clock
        if self._tzinfo is other._tzinfo:
            return distance
        gap = self._zone_gap(other)
        if ordering:
            if gap is None:
                raise TypeError("can't compare offset-naive and offset-aware datetimes")
            return distance - gap
        # A time that its zone repeats or skips equals nothing in another zone, so that equal times hash alike.
        return distance != gap or self._is_ambiguous() or other._is_ambiguous()

    def __add__(self, other: object) -> Self:
        return self._at(self._wall() + other._total, self._tzinfo) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: object) -> Any:
        if isinstance(other, timedelta):
            return self._at(self._wall() - other._total, self._tzinfo)
        if not isinstance(other, datetime):
            return NotImplemented
        gap = self._zone_gap(other)
        if gap is None:
            raise TypeError("can't subtract offset-naive and offset-aware datetimes")
        return span(self._wall() - other._wall() - gap)

    def timetz(self) -> Any:
        return time(*self._clock_fields(), self._tzinfo, fold=self._fold)

    def time(self) -> Any:
        return time(*self._clock_fields(), fold=self._fold)

    def date(self) -> Any:
        return date(self._year, self._month, self._day)


def _require_date_and_time(day: object, clock: object) -> None:
    require(day, date, "combine() argument 1")
    require(clock, time, "combine() argument 2")


datetime.min = datetime(MINYEAR, 1, 1)
datetime.max = datetime(MAXYEAR, 12, 31, 23, 59, 59, 999_999)
