"""Reads the dates and times that `fromisoformat` accepts. Only their shape is judged: the classes check the ranges."""

from __future__ import annotations

from _civil import from_iso_week, from_ordinal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

__all__: list[str] = []


def _digits(text: str, start: int, count: int) -> int:
    piece = text[start : start + count]
    if len(piece) != count or not piece.isdecimal() or not piece.isascii():
        raise ValueError(text)
    return int(piece)


def date_fields(text: str) -> tuple[int, int, int]:
    year, dash = _digits(text, 0, 4), "-" if text[4:5] == "-" else ""
    weekly = text.startswith(dash + "W", 4)
    start = 4 + len(dash) + weekly
    middle, rest = _digits(text, start, 2), text[start + 2 :]
    if weekly and not rest:
        rest = dash + "1"
    if len(rest) != len(dash) + 2 - weekly or not rest.startswith(dash):
        raise ValueError(text)
    last = _digits(rest, len(dash), 2 - weekly)
    return from_ordinal(from_iso_week(year, middle, last)) if weekly else (year, middle, last)


def _clock_fields(text: str) -> tuple[int, int, int, int]:
    clock, point, fraction = text.replace(",", ".").partition(".")
    stride = 3 if clock[2:3] == ":" else 2
    if len(clock) not in (2, 2 + stride, 2 + 2 * stride) or (stride == 3 and clock[5:6] not in ("", ":")):
        raise ValueError(text)
    if point and not (fraction.isdecimal() and fraction.isascii()):
        raise ValueError(text)
    hour, minute, second = [_digits(clock, at, 2) if at < len(clock) else 0 for at in (0, stride, 2 * stride)]
    return hour, minute, second, int(fraction[:6].ljust(6, "0"))


def _clock_and_offset(text: str) -> tuple[tuple[int, ...], int | None]:
    if text.endswith("Z"):
        text = text[:-1] + "+00"
    clock, sign, zone = text.partition("+" if "+" in text else "-")
    if not sign:
        return _clock_fields(clock), None
    hour, minute, second, microsecond = _clock_fields(zone)
    offset = (hour * 3600 + minute * 60 + second) * 1_000_000 + microsecond
    # CPython lets one stray character stand before the offset, as in '10:00:00 +01:00'.
    if len(clock) in (3, 6, 9) and not clock[-1].isdecimal():
        clock = clock[:-1]
    return _clock_fields(clock), offset if sign == "+" else -offset


def time_fields(text: str) -> tuple[tuple[int, ...], int | None]:
    """The fields of a time, and its offset in microseconds."""
    return _clock_and_offset(text.removeprefix("T"))


def datetime_fields(text: str) -> tuple[tuple[int, ...], int | None]:
    if text[4:6] == "-W":
        end = 10 if text[8:9] == "-" else 8
    elif text[4:5] == "W":
        end = 8 if text[7:8].isdecimal() else 7
    else:
        end = 10 if text[4:5] == "-" else 8
    clock, offset = _clock_and_offset(text[end + 1 :]) if len(text) > end else ((0, 0, 0, 0), None)
    return date_fields(text[:end]) + clock, offset


def read[Fields](text: object, reader: Callable[[str], Fields]) -> Fields:
    if not isinstance(text, str):
        raise TypeError("fromisoformat: argument must be str")
    try:
        return reader(text)
    except ValueError:
        pass
    raise ValueError(f"Invalid isoformat string: {text!r}")
