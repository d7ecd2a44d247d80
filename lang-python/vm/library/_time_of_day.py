"""The classes `tzinfo`, `timezone` and `time`, and the clock that `time` shares with `datetime`."""

from __future__ import annotations

from _civil import require, type_name, whole
from _date import SAME, Moment, date
from _timedelta import DAY, SECOND, span, timedelta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

__all__: list[str] = []

_OFFSET_RANGE = "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)"
_TEXT_LENGTHS = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}
_START_OF_1900 = -2_208_988_800


class tzinfo:
    """The base of time zones."""

    __module__ = "datetime"

    def utcoffset(self, dt: Any) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, dt: Any) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def tzname(self, dt: Any) -> str | None:
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def _require_own(self, dt: Any) -> None:
        if not (isinstance(dt, date) and isinstance(dt, Clock)):
            raise TypeError("fromutc: argument must be a datetime")
        if dt._tzinfo is not self:
            raise ValueError("fromutc: dt.tzinfo is not self")

    def fromutc(self, dt: Any) -> Any:
        self._require_own(dt)
        offset, saving = dt.utcoffset(), dt.dst()
        if offset is None or saving is None:
            raise ValueError(f"fromutc: non-None {'utcoffset' if offset is None else 'dst'}() result required")
        standard = dt + (offset - saving)
        if standard.dst() is None:
            raise ValueError("fromutc: tz.dst() gave inconsistent results; cannot convert")
        return standard + standard.dst()


class timezone(tzinfo):
    """A zone at a fixed offset from UTC."""

    __module__ = "datetime"
    __type_name__ = "datetime.timezone"
    _offset: timedelta
    _name: str | None
    utc: ClassVar[timezone]
    min: ClassVar[timezone]
    max: ClassVar[timezone]

    def __new__(cls, offset: timedelta, name: str = SAME) -> Any:
        require(offset, timedelta, "timezone() argument 1")
        if name is not SAME:
            require(name, str, "timezone() argument 2")
        if not -DAY < offset._total < DAY:
            raise ValueError(f"{_OFFSET_RANGE}, not {offset!r}.")
        if name is SAME and not offset:
            return timezone.utc
        return _fixed_zone(offset, None if name is SAME else name)

    def utcoffset(self, dt: Any) -> timedelta:
        _require_datetime_or_none(dt, "utcoffset")
        return self._offset

    def dst(self, dt: Any) -> None:
        _require_datetime_or_none(dt, "dst")

    def tzname(self, dt: Any) -> str:
        _require_datetime_or_none(dt, "tzname")
        return str(self)

    def fromutc(self, dt: Any) -> Any:
        self._require_own(dt)
        return dt + self._offset

    def __getinitargs__(self) -> tuple[Any, ...]:
        return (self._offset,) if self._name is None else (self._offset, self._name)

    def __reduce__(self) -> tuple[Any, ...]:
        return timezone, self.__getinitargs__()

    def __eq__(self, other: object) -> bool:
        return self._offset == other._offset if isinstance(other, timezone) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._offset)

    def __str__(self) -> str:
        return "UTC" + _offset_text(self._offset or None) if self._name is None else self._name

    def __repr__(self) -> str:
        if self is timezone.utc:
            return "datetime.timezone.utc"
        return f"datetime.timezone({', '.join(map(repr, self.__getinitargs__()))})"


def _require_datetime_or_none(dt: object, method: str) -> None:
    if dt is not None and not (isinstance(dt, date) and dt._has_clock):
        raise TypeError(f"{method}(dt) argument must be a datetime instance or None, not {type_name(type(dt))}")


def _fixed_zone(offset: timedelta, name: str | None) -> timezone:
    zone = object.__new__(timezone)
    zone._offset, zone._name = offset, name
    return zone


timezone.utc = _fixed_zone(span(0), None)
timezone.min = _fixed_zone(span(60 * SECOND - DAY), None)
timezone.max = _fixed_zone(span(DAY - 60 * SECOND), None)


def zone_of(offset: int | None, name: str | None = None) -> timezone | None:
    """The fixed zone for an offset in microseconds that was read from text."""
    return None if offset is None else timezone(span(offset), name or SAME)


def checked_zone(zone: object) -> tzinfo | None:
    if zone is None or isinstance(zone, tzinfo):
        return zone
    raise TypeError(f"tzinfo argument must be None or of a tzinfo subclass, not type '{type_name(type(zone))}'")


def _checked_offset(offset: object, method: str) -> timedelta | None:
    if offset is None:
        return None
    if not isinstance(offset, timedelta):
        raise TypeError(f"tzinfo.{method}() must return None or timedelta, not '{type_name(type(offset))}'")
    if not -DAY < offset._total < DAY:
        raise ValueError(_OFFSET_RANGE + ".")
    return offset


def _clock_text(clock: int) -> str:
    seconds = clock // SECOND
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{clock % SECOND:06}"


def _offset_text(offset: timedelta | None) -> str:
    if offset is None:
        return ""
    size = abs(offset._total)
    length = 15 if size % SECOND else 8 if size % (60 * SECOND) else 5
    return ("-" if offset._total < 0 else "+") + _clock_text(size)[:length]


class Clock(Moment):
    """A time of day, as microseconds since midnight, with its zone and fold. A subclass holds the slots."""

    __slots__ = ()
    _clock: int
    _tzinfo: Any
    _fold: int

    def _set_clock(self: Any, hour: int, minute: int, second: int, microsecond: int, zone: object, fold: int) -> None:
        if not type(hour) is type(minute) is type(second) is type(microsecond) is type(fold) is int:
            hour, minute, second, microsecond, fold = map(whole, (hour, minute, second, microsecond, fold))
        if not 0 <= hour < 24:
            raise ValueError("hour must be in 0..23")
        if not 0 <= minute < 60:
            raise ValueError("minute must be in 0..59")
        if not 0 <= second < 60:
            raise ValueError("second must be in 0..59")
        if not 0 <= microsecond < SECOND:
            raise ValueError("microsecond must be in 0..999999")
        if not 0 <= fold <= 1:
            raise ValueError("fold must be either 0 or 1")
        self._clock = (hour * 3600 + minute * 60 + second) * SECOND + microsecond
        self._tzinfo = None if zone is None else checked_zone(zone)
        self._fold = fold

    @property
    def hour(self) -> int:
        return self._clock // 3_600_000_000

    @property
    def minute(self) -> int:
        return self._clock // 60_000_000 % 60

    @property
    def second(self) -> int:
        return self._clock // SECOND % 60

    @property
    def microsecond(self) -> int:
        return self._clock % SECOND

    @property
    def tzinfo(self) -> Any:
        return self._tzinfo

    @property
    def fold(self) -> int:
        return self._fold

    def _clock_fields(self) -> tuple[int, int, int, int]:
        seconds = self._clock // SECOND
        return seconds // 3600, seconds // 60 % 60, seconds % 60, self._clock % SECOND

    def _copy_clock(self, other: Clock, *changes: Any) -> None:
        """Takes the fields of `other`, but for the changes, which are in the order of `_set_clock`."""
        fields = (*other._clock_fields(), other._tzinfo, other._fold)
        self._set_clock(*[old if new is SAME else new for old, new in zip(fields, changes)])

    def _zone_argument(self) -> Any:
        return None

    def utcoffset(self) -> timedelta | None:
        if self._tzinfo is None:
            return None
        return _checked_offset(self._tzinfo.utcoffset(self._zone_argument()), "utcoffset")

    def dst(self) -> timedelta | None:
        return None if self._tzinfo is None else _checked_offset(self._tzinfo.dst(self._zone_argument()), "dst")

    def tzname(self) -> str | None:
        name = None if self._tzinfo is None else self._tzinfo.tzname(self._zone_argument())
        if name is None or isinstance(name, str):
            return name
        raise TypeError(f"tzinfo.tzname() must return None or a string, not '{type_name(type(name))}'")

    def _offset(self) -> int:
        offset = Clock.utcoffset(self)
        return 0 if offset is None else offset._total

    def _zone_gap(self, other: Clock) -> int | None:
        """How far this offset is ahead of the other's; None if only one of them has an offset."""
        if self._tzinfo is other._tzinfo:
            return 0
        own, theirs = Clock.utcoffset(self), Clock.utcoffset(other)
        if own is None or theirs is None:
            return 0 if own is theirs else None
        return own._total - theirs._total

    def _directive(self, code: str) -> str:
        if code == "f":
            return f"{self._clock % SECOND:06}"
        if code == "Z":
            return self.tzname() or ""
        text = _offset_text(self.utcoffset())
        return text.replace(":", "") if code == "z" else text

    def _iso_clock(self, timespec: str) -> str:
        if timespec == "auto":
            timespec = "microseconds" if self._clock % SECOND else "seconds"
        elif timespec not in _TEXT_LENGTHS:
            raise ValueError("Unknown timespec value")
        return _clock_text(self._clock)[: _TEXT_LENGTHS[timespec]] + _offset_text(Clock.utcoffset(self))

    def _repr_pieces(self) -> tuple[str, str, str]:
        fields = self._clock_fields()
        numbers = ", ".join(map(str, fields[: 4 if fields[3] else 3 if fields[2] else 2]))
        return numbers, "" if self._tzinfo is None else f", tzinfo={self._tzinfo!r}", ", fold=1" * self._fold

    def __reduce__(self) -> tuple[Any, ...]:
        day = (self._year, self._month, self._day) if isinstance(self, date) else ()
        clock = (*self._clock_fields(), self._tzinfo, self._fold)
        return rebuild, (type(self), day, clock), self._extra_state()


def rebuild(cls: Any, day: tuple[int, ...], clock: tuple[Any, ...]) -> Any:
    """A time or a datetime, made without calling a subclass's constructor."""
    self: Any = date.__new__(cls, *day) if day else object.__new__(cls)
    self._set_clock(*clock)
    return self


class time(Clock):
    """A time of day, independent of any date."""

    __module__ = "datetime"
    __type_name__ = "datetime.time"
    __slots__ = ("_clock", "_fold", "_tzinfo")
    min: ClassVar[time]
    max: ClassVar[time]
    resolution = timedelta.resolution

    def __new__(
        cls,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: object = None,
        *,
        fold: int = 0,
    ) -> Self:
        return rebuild(cls, (), (hour, minute, second, microsecond, tzinfo, fold))

    @classmethod
    def fromisoformat(cls, text: str, /) -> Self:
        from _iso_8601 import read, time_fields

        (hour, minute, second, microsecond), offset = read(text, time_fields)
        return cls(hour, minute, second, microsecond, zone_of(offset))

    def replace(
        self,
        hour: int = SAME,
        minute: int = SAME,
        second: int = SAME,
        microsecond: int = SAME,
        tzinfo: object = SAME,
        *,
        fold: int = SAME,
    ) -> Self:
        result = object.__new__(type(self))
        result._copy_clock(self, hour, minute, second, microsecond, tzinfo, fold)
        return result

    def isoformat(self, timespec: str = "auto") -> str:
        return self._iso_clock(timespec)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"{type_name(type(self))}({''.join(self._repr_pieces())})"

    def __hash__(self) -> int:
        return hash(self._clock - self._offset())

    def _wall_seconds(self) -> int:
        return _START_OF_1900 + self._clock // SECOND

    def _since(self, other: object, ordering: bool) -> Any:
        if not isinstance(other, time):
            return NotImplemented
        gap = self._zone_gap(other)
        if gap is None and ordering:
            raise TypeError("can't compare offset-naive and offset-aware times")
        return 1 if gap is None else self._clock - other._clock - gap


time.min = time()
time.max = time(23, 59, 59, 999_999)
