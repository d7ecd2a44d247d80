"""The class `timedelta`, held as one whole number of microseconds."""

from __future__ import annotations

from _civil import type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

__all__: list[str] = []

SECOND = 1_000_000
DAY = 86_400_000_000
_UNITS = (
    ("microseconds", 1),
    ("milliseconds", 1000),
    ("seconds", SECOND),
    ("minutes", 60_000_000),
    ("hours", 3_600_000_000),
    ("days", DAY),
    ("weeks", 604_800_000_000),
)


def span(total: int, cls: Any = None) -> Any:
    """The timedelta of `total` microseconds."""
    days = total // DAY
    if not -999_999_999 <= days <= 999_999_999:
        if not -(1 << 31) <= days < 1 << 31:
            raise OverflowError("Python int too large to convert to C int")
        raise OverflowError(f"days={days}; must have magnitude <= 999999999")
    self = object.__new__(cls or timedelta)
    self._total = total
    return self


def _rounded_total(amounts: tuple[Any, ...]) -> int:
    """Whole microseconds are summed exactly, and what is left of them is rounded once."""
    total, leftover = 0, 0.0
    for amount, (name, unit) in zip(amounts, _UNITS):
        if not isinstance(amount, (int, float)):
            raise TypeError(f"unsupported type for timedelta {name} component: {type_name(type(amount))}")
        part = (amount - int(amount)) * unit
        total += int(amount) * unit + int(part)
        leftover += part - int(part)
    if leftover % 1 == 0.5:
        total += int(leftover - 0.5)
        return total + (total & 1)
    return total + round(leftover)


def _scaled(total: int, numerator: int, denominator: int) -> timedelta:
    from _numerals import nearest_quotient

    return span(nearest_quotient(total * numerator, denominator))


class timedelta:
    """The difference between two dates or times."""

    __module__ = "datetime"
    __type_name__ = "datetime.timedelta"
    __slots__ = ("_total",)
    _total: int
    min: ClassVar[timedelta]
    max: ClassVar[timedelta]
    resolution: ClassVar[timedelta]

    def __new__(
        cls,
        days: Any = 0,
        seconds: Any = 0,
        microseconds: Any = 0,
        milliseconds: Any = 0,
        minutes: Any = 0,
        hours: Any = 0,
        weeks: Any = 0,
    ) -> Self:
        if (
            type(days) is type(seconds) is type(microseconds) is type(milliseconds) is int
            and type(minutes) is type(hours) is type(weeks) is int
        ):
            seconds += (weeks * 7 + days) * 86_400 + hours * 3600 + minutes * 60
            return span(seconds * SECOND + milliseconds * 1000 + microseconds, cls)
        return span(_rounded_total((microseconds, milliseconds, seconds, minutes, hours, days, weeks)), cls)

    @property
    def days(self) -> int:
        return self._total // DAY

    @property
    def seconds(self) -> int:
        return self._total % DAY // SECOND

    @property
    def microseconds(self) -> int:
        return self._total % SECOND

    def total_seconds(self) -> float:
        return self._total / SECOND

    def __repr__(self) -> str:
        fields = (("days", self.days), ("seconds", self.seconds), ("microseconds", self.microseconds))
        return f"{type_name(type(self))}({', '.join([f'{name}={value}' for name, value in fields if value]) or 0})"

    def __str__(self) -> str:
        days, seconds = self.days, self.seconds
        text = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        if self.microseconds:
            text += f".{self.microseconds:06}"
        return f"{days} {'day' if abs(days) == 1 else 'days'}, {text}" if days else text

    def __reduce__(self) -> tuple[type, tuple[int, int, int]]:
        return type(self), (self.days, self.seconds, self.microseconds)

    def __bool__(self) -> bool:
        return self._total != 0

    def __hash__(self) -> int:
        return hash((self.days, self.seconds, self.microseconds))

    def __eq__(self, other: object) -> bool:
        return self._total == other._total if isinstance(other, timedelta) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return self._total < other._total if isinstance(other, timedelta) else NotImplemented

    def __le__(self, other: object) -> bool:
        return self._total <= other._total if isinstance(other, timedelta) else NotImplemented

    def __gt__(self, other: object) -> bool:
        return self._total > other._total if isinstance(other, timedelta) else NotImplemented

    def __ge__(self, other: object) -> bool:
        return self._total >= other._total if isinstance(other, timedelta) else NotImplemented

    def __pos__(self) -> timedelta:
        return span(self._total)

    def __neg__(self) -> timedelta:
        return span(-self._total)

    def __abs__(self) -> timedelta:
        return span(abs(self._total))

    def __add__(self, other: object) -> timedelta:
        return span(self._total + other._total) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: object) -> timedelta:
        return span(self._total - other._total) if isinstance(other, timedelta) else NotImplemented

    def __mul__(self, other: object) -> timedelta:
        if isinstance(other, int):
            return span(self._total * other)
        return _scaled(self._total, *other.as_integer_ratio()) if isinstance(other, float) else NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, other: object) -> Any:
        if isinstance(other, timedelta):
            return self._total / other._total
        if isinstance(other, (int, float)):
            numerator, denominator = other.as_integer_ratio()
            return _scaled(self._total, denominator, numerator)
        return NotImplemented

    def __floordiv__(self, other: object) -> Any:
        if isinstance(other, timedelta):
            return self._total // other._total
        return span(self._total // other) if isinstance(other, int) else NotImplemented

    def __mod__(self, other: object) -> timedelta:
        return span(self._total % other._total) if isinstance(other, timedelta) else NotImplemented

    def __divmod__(self, other: object) -> tuple[int, timedelta]:
        return (self // other, self % other) if isinstance(other, timedelta) else NotImplemented


timedelta.min = span(-999_999_999 * DAY)
timedelta.max = span(1_000_000_000 * DAY - 1)
timedelta.resolution = span(1)
