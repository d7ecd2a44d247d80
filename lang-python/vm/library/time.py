"""Clocks and broken-down time. The clocks are the host's, `sleep` only moves them on, and local time is UTC."""

from __future__ import annotations

import _vm
from _civil import broken_down, checked_timestamp, require, to_epoch_seconds, whole
from _record import Record
from _record import fields as record_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self

__all__ = [
    "CLOCK_MONOTONIC",
    "CLOCK_PROCESS_CPUTIME_ID",
    "CLOCK_REALTIME",
    "altzone",
    "asctime",
    "clock_gettime",
    "clock_gettime_ns",
    "ctime",
    "daylight",
    "gmtime",
    "localtime",
    "mktime",
    "monotonic",
    "monotonic_ns",
    "perf_counter",
    "perf_counter_ns",
    "process_time",
    "process_time_ns",
    "sleep",
    "strftime",
    "strptime",
    "struct_time",
    "thread_time",
    "thread_time_ns",
    "time",
    "time_ns",
    "timezone",
    "tzname",
]

CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID = range(3)
timezone = altzone = daylight = 0
tzname = ("UTC", "UTC")

_HIGHEST = (
    (1, 12, "month"),
    (2, 31, "day of month"),
    (3, 23, "hour"),
    (4, 59, "minute"),
    (5, 61, "seconds"),
    (7, 366, "day of year"),
)
_slept_ns = 0


class struct_time(Record):
    __match_args__ = ("tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst")
    _fields, _label = __match_args__, "time.struct_time"
    tm_year, tm_mon, tm_mday, tm_hour, tm_min, tm_sec, tm_wday, tm_yday, tm_isdst = record_fields(9)
    n_fields = 11
    n_sequence_fields = 9
    n_unnamed_fields = 0
    tm_zone: str | None
    tm_gmtoff: int | None

    def __new__(cls, sequence: Iterable[Any]) -> Self:
        values = tuple(sequence)
        if not 9 <= len(values) <= 11:
            bound = "least 9" if len(values) < 9 else "most 11"
            raise TypeError(f"time.struct_time() takes an at {bound}-sequence ({len(values)}-sequence given)")
        self = tuple.__new__(cls, values[:9])
        self.tm_zone, self.tm_gmtoff = (*values, None, None)[9:11]
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (tuple(self),)


def time_ns() -> int:
    return _vm.now_ns()


def time() -> float:
    return _vm.now_ns() / 1e9


def monotonic_ns() -> int:
    return _vm.monotonic_ns()


def monotonic() -> float:
    return _vm.monotonic_ns() / 1e9


def process_time_ns() -> int:
    return _vm.monotonic_ns() - _slept_ns


def process_time() -> float:
    return process_time_ns() / 1e9


perf_counter, perf_counter_ns = monotonic, monotonic_ns
thread_time, thread_time_ns = process_time, process_time_ns


def clock_gettime_ns(clock: int, /) -> int:
    if whole(clock) not in range(3):
        raise OSError(22, "Invalid argument")
    return (time_ns, monotonic_ns, process_time_ns)[clock]()


def clock_gettime(clock: int, /) -> float:
    return clock_gettime_ns(clock) / 1e9


def sleep(seconds: float, /) -> None:
    global _slept_ns
    seconds = checked_timestamp(seconds)
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _vm.sleep(seconds)
    _slept_ns += int(seconds * 1e9)


def _at(seconds: float | None, zone: str) -> struct_time:
    moment = time() if seconds is None else checked_timestamp(seconds)
    return struct_time((*broken_down(int(moment // 1)), 0, zone, 0))


def gmtime(seconds: float | None = None, /) -> struct_time:
    return _at(seconds, "GMT")


def localtime(seconds: float | None = None, /) -> struct_time:
    return _at(seconds, "UTC")


def _fields(moment: object, function: str) -> list[int]:
    if not isinstance(moment, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(moment) != 9:
        raise TypeError(f"{function}(): illegal time tuple argument")
    return [whole(field) for field in moment]


def _checked_fields(moment: object, function: str) -> list[int]:
    fields = _fields(moment, function)
    for index, highest, name in _HIGHEST:
        if not 0 <= fields[index] <= highest:
            raise ValueError(f"{name} out of range")
    if fields[6] < -1:
        raise ValueError("day of week out of range")
    fields[1], fields[2], fields[6], fields[7] = fields[1] or 1, fields[2] or 1, fields[6] % 7, fields[7] or 1
    return fields


def mktime(moment: object, /) -> float:
    year, month, *rest = _fields(moment, "mktime")[:6]
    return float(to_epoch_seconds(year + (month - 1) // 12, (month - 1) % 12 + 1, *rest))


def strftime(pattern: str, moment: object = None, /) -> str:
    import _time_formatting

    require(pattern, str, "strftime() argument 1")
    fields = _checked_fields(localtime() if moment is None else moment, "strftime")
    name, offset = (moment.tm_zone, moment.tm_gmtoff or 0) if isinstance(moment, struct_time) else (None, 0)
    minutes = abs(offset) // 60
    known = fields[8] >= 0
    zone = {"Z": name or "UTC" * known, "z": f"{'-' if offset < 0 else '+'}{minutes // 60:02}{minutes % 60:02}" * known}
    return _time_formatting.strftime(pattern, fields, zone.get)


def asctime(moment: object = None, /) -> str:
    return strftime("%c", tuple(_checked_fields(localtime() if moment is None else moment, "asctime")))


def ctime(seconds: float | None = None, /) -> str:
    return asctime(localtime(seconds))


def strptime(text: str, pattern: str = "%a %b %d %H:%M:%S %Y", /) -> struct_time:
    import _time_parsing

    fields, _, offset, name = _time_parsing.strptime(text, pattern)
    return struct_time((*fields, 0 if name else -1, name, None if offset is None else int(offset / 1e6)))
