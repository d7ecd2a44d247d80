"""Facts about months and weeks, and calendars as lists, text and HTML. Names are English."""

from __future__ import annotations

from enum import IntEnum

from _civil import (
    DAY_NAMES,
    MONTH_LENGTHS,
    MONTH_NAMES,
    from_ordinal,
    is_leap,
    month_length,
    to_epoch_seconds,
    to_ordinal,
    weekday_of,
    whole,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any, ClassVar

    Week = Sequence[tuple[int, int]]

__all__ = [
    "APRIL",
    "AUGUST",
    "DECEMBER",
    "FEBRUARY",
    "FRIDAY",
    "JANUARY",
    "JULY",
    "JUNE",
    "MARCH",
    "MAY",
    "MONDAY",
    "NOVEMBER",
    "OCTOBER",
    "SATURDAY",
    "SEPTEMBER",
    "SUNDAY",
    "THURSDAY",
    "TUESDAY",
    "WEDNESDAY",
    "Calendar",
    "Day",
    "HTMLCalendar",
    "IllegalMonthError",
    "IllegalWeekdayError",
    "Month",
    "TextCalendar",
    "calendar",
    "day_abbr",
    "day_name",
    "firstweekday",
    "isleap",
    "leapdays",
    "mdays",
    "month",
    "month_abbr",
    "month_name",
    "monthcalendar",
    "monthrange",
    "prcal",
    "prmonth",
    "setfirstweekday",
    "timegm",
    "weekday",
    "weekheader",
]


class _Constant(IntEnum):
    def __repr__(self) -> str:
        return f"calendar.{self.name}"


class Day(_Constant):
    MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)


class Month(_Constant):
    JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER = range(1, 13)


MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = Day
JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER = Month
mdays = list(MONTH_LENGTHS)
day_name = list(DAY_NAMES)
day_abbr = [name[:3] for name in day_name]
month_name = ["", *MONTH_NAMES]
month_abbr = [name[:3] for name in month_name]


class IllegalMonthError(ValueError):
    def __init__(self, month: object) -> None:
        self.month = month

    def __str__(self) -> str:
        return f"bad month number {self.month!r}; must be 1-12"


class IllegalWeekdayError(ValueError):
    def __init__(self, weekday: object) -> None:
        self.weekday = weekday

    def __str__(self) -> str:
        return f"bad weekday number {self.weekday!r}; must be 0 (Monday) to 6 (Sunday)"


def isleap(year: int) -> bool:
    return is_leap(year)


def leapdays(y1: int, y2: int) -> int:
    return to_ordinal(y2, 1, 1) - to_ordinal(y1, 1, 1) - 365 * (y2 - y1)


def weekday(year: int, month: int, day: int) -> Day:
    from _date import date

    # The calendar repeats every 400 years.
    return Day(date(year % 400 + 400, month, day).weekday())


def _extent(year: int, month: int) -> tuple[int, int]:
    """The ordinal of a month's first day, and its length."""
    if not 1 <= month <= 12:
        raise IllegalMonthError(month)
    return to_ordinal(whole(year), whole(month), 1), month_length(year, month)


def monthrange(year: int, month: int) -> tuple[Day, int]:
    first, length = _extent(year, month)
    return Day(weekday_of(first)), length


def timegm(tuple: Sequence[int]) -> int:
    from _date import date

    year, month, day, hour, minute, second = tuple[:6]
    first = date(year, month, 1)
    return to_epoch_seconds(first.year, first.month, day, hour, minute, second)


def _rows(items: Iterable[Any], width: int) -> list[list[Any]]:
    cells = list(items)
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _year(grid: Callable[[int, int], Any], year: int, width: int) -> list[list[Any]]:
    return _rows([grid(year, month) for month in range(1, 13)], width)


class Calendar:
    """Months as whole weeks, which start on `firstweekday`."""

    def __init__(self, firstweekday: int = 0) -> None:
        self.firstweekday = firstweekday

    def getfirstweekday(self) -> int:
        return self._opening_day % 7

    def setfirstweekday(self, firstweekday: int) -> None:
        self._opening_day = firstweekday

    firstweekday: Any = property(getfirstweekday, setfirstweekday)

    def iterweekdays(self) -> Iterator[int]:
        return ((self.firstweekday + column) % 7 for column in range(7))

    def itermonthdays4(self, year: int, month: int) -> Iterator[tuple[int, int, int, int]]:
        first, length = _extent(year, month)
        before = (weekday_of(first) - self.firstweekday) % 7
        for ordinal in range(first - before, first + length + -(before + length) % 7):
            yield (*from_ordinal(ordinal), weekday_of(ordinal))

    def itermonthdays3(self, year: int, month: int) -> Iterator[tuple[int, int, int]]:
        return (cell[:3] for cell in self.itermonthdays4(year, month))

    def itermonthdays2(self, year: int, month: int) -> Iterator[tuple[int, int]]:
        return ((cell[2] if cell[1] == month else 0, cell[3]) for cell in self.itermonthdays4(year, month))

    def itermonthdays(self, year: int, month: int) -> Iterator[int]:
        return (day for day, _ in self.itermonthdays2(year, month))

    def itermonthdates(self, year: int, month: int) -> Iterator[Any]:
        from _date import date

        return (date(*cell) for cell in self.itermonthdays3(year, month))

    def monthdatescalendar(self, year: int, month: int) -> list[list[Any]]:
        return _rows(self.itermonthdates(year, month), 7)

    def monthdays2calendar(self, year: int, month: int) -> list[list[tuple[int, int]]]:
        return _rows(self.itermonthdays2(year, month), 7)

    def monthdayscalendar(self, year: int, month: int) -> list[list[int]]:
        return _rows(self.itermonthdays(year, month), 7)

    def yeardatescalendar(self, year: int, width: int = 3) -> list[list[Any]]:
        return _year(self.monthdatescalendar, year, width)

    def yeardays2calendar(self, year: int, width: int = 3) -> list[list[Any]]:
        return _year(self.monthdays2calendar, year, width)

    def yeardayscalendar(self, year: int, width: int = 3) -> list[list[Any]]:
        return _year(self.monthdayscalendar, year, width)


def _title(year: int, month: int, with_year: bool) -> str:
    return f"{month_name[month]} {year}" if with_year else month_name[month]


def _page(lines: list[str], spacing: int) -> str:
    return "".join([line.rstrip() + "\n" * max(spacing, 1) for line in lines])


class TextCalendar(Calendar):
    """Calendars as plain text, in the manner of the `cal` command."""

    def formatday(self, day: int, weekday: int, width: int) -> str:
        return (f"{day:2}" if day else "").center(width)

    def formatweek(self, theweek: Week, width: int) -> str:
        return " ".join([self.formatday(*cell, width) for cell in theweek])

    def formatweekday(self, day: int, width: int) -> str:
        return day_name[day][: width if width >= 9 else min(width, 3)].center(width)

    def formatweekheader(self, width: int) -> str:
        return " ".join([self.formatweekday(day, width) for day in self.iterweekdays()])

    def formatmonthname(self, theyear: int, themonth: int, width: int, withyear: bool = True) -> str:
        return _title(theyear, themonth, withyear).center(width)

    def _month_lines(self, year: int, month: int, width: int, with_year: bool) -> list[str]:
        heading = [self.formatmonthname(year, month, 7 * width + 6, with_year), self.formatweekheader(width)]
        return heading + [self.formatweek(week, width) for week in self.monthdays2calendar(year, month)]

    def formatmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> str:
        return _page(self._month_lines(theyear, themonth, max(w, 2), True), l)

    def formatyear(self, theyear: int, w: int = 2, l: int = 1, c: int = 6, m: int = 3) -> str:
        width, gap = max(w, 2), " " * max(c, 2)
        column = 7 * width + 6
        lines = [str(theyear).center(m * (column + len(gap)) - len(gap))]
        for row in _year(lambda year, month: self._month_lines(year, month, width, False), theyear, m):
            lines.append("")
            for index in range(max(map(len, row))):
                lines.append(gap.join(["".join(month[index : index + 1]).center(column) for month in row]))
        return _page(lines, l)

    def prweek(self, theweek: Week, width: int) -> None:
        print(self.formatweek(theweek, width), end="")

    def prmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> None:
        print(self.formatmonth(theyear, themonth, w, l), end="")

    def pryear(self, theyear: int, w: int = 0, l: int = 0, c: int = 6, m: int = 3) -> None:
        print(self.formatyear(theyear, w, l, c, m), end="")


def _table(css_class: str, rows: str) -> str:
    return f'<table border="0" cellpadding="0" cellspacing="0" class="{css_class}">\n{rows}</table>'


def _banner(columns: int, css_class: str, text: object) -> str:
    return f'<tr><th colspan="{columns}" class="{css_class}">{text}</th></tr>'


class HTMLCalendar(Calendar):
    """Calendars as HTML tables."""

    cssclasses: ClassVar[list[str]] = [name.lower() for name in day_abbr]
    cssclasses_weekday_head = cssclasses
    cssclass_noday = "noday"
    cssclass_month = cssclass_month_head = "month"
    cssclass_year = cssclass_year_head = "year"

    def formatday(self, day: int, weekday: int) -> str:
        return f'<td class="{self.cssclasses[weekday] if day else self.cssclass_noday}">{day or "&nbsp;"}</td>'

    def formatweek(self, theweek: Week) -> str:
        return f"<tr>{''.join([self.formatday(*cell) for cell in theweek])}</tr>"

    def formatweekday(self, day: int) -> str:
        return f'<th class="{self.cssclasses_weekday_head[day]}">{day_abbr[day]}</th>'

    def formatweekheader(self) -> str:
        return f"<tr>{''.join([self.formatweekday(day) for day in self.iterweekdays()])}</tr>"

    def formatmonthname(self, theyear: int, themonth: int, withyear: bool = True) -> str:
        return _banner(7, self.cssclass_month_head, _title(theyear, themonth, withyear))

    def formatmonth(self, theyear: int, themonth: int, withyear: bool = True) -> str:
        rows = [self.formatmonthname(theyear, themonth, withyear=withyear), self.formatweekheader()]
        rows += map(self.formatweek, self.monthdays2calendar(theyear, themonth))
        return _table(self.cssclass_month, "\n".join(rows) + "\n") + "\n"

    def formatyear(self, theyear: int, width: int = 3) -> str:
        width = max(width, 1)
        rows = _year(lambda year, month: f"<td>{self.formatmonth(year, month, withyear=False)}</td>", theyear, width)
        body = "".join([f"<tr>{''.join(row)}</tr>" for row in rows])
        return _table(self.cssclass_year, _banner(width, self.cssclass_year_head, theyear) + body)


_shared = TextCalendar()
firstweekday = _shared.getfirstweekday
monthcalendar = _shared.monthdayscalendar
weekheader = _shared.formatweekheader
month = _shared.formatmonth
prmonth = _shared.prmonth
calendar = _shared.formatyear
prcal = _shared.pryear


def setfirstweekday(firstweekday: int) -> None:
    if not 0 <= firstweekday <= 6:
        raise IllegalWeekdayError(firstweekday)
    _shared.firstweekday = firstweekday
