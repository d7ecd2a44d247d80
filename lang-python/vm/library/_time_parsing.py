"""`strptime` in the C locale.

A format becomes a list of items. Each item offers its readings of the text, longest first, and the matcher backs up to
the next reading when a later item fails, so that '%d%m%Y' reads '1112020' as CPython does.
"""

from __future__ import annotations

from _civil import DAY_NAMES, MONTH_NAMES, from_iso_week, from_ordinal, month_length, to_ordinal, weekday_of
from _time_formatting import SHORTHANDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__: list[str] = []

# The fewest and most digits of a numeric directive, then its lowest and highest value.
_NUMBERS = {
    "Y": (4, 4, 0, 9999),
    "G": (4, 4, 0, 9999),
    "y": (2, 2, 0, 99),
    "m": (1, 2, 1, 12),
    "d": (1, 2, 1, 31),
    "H": (1, 2, 0, 23),
    "I": (1, 2, 1, 12),
    "M": (1, 2, 0, 59),
    "S": (1, 2, 0, 61),
    "f": (1, 6, 0, 999_999),
    "j": (1, 3, 1, 366),
    "U": (1, 2, 0, 53),
    "W": (1, 2, 0, 53),
    "V": (1, 2, 0, 53),
    "w": (1, 1, 0, 6),
    "u": (1, 1, 1, 7),
}
_WORDS = {"a": DAY_NAMES, "A": DAY_NAMES, "b": MONTH_NAMES, "B": MONTH_NAMES, "p": ("AM", "PM"), "Z": ("UTC", "GMT")}
_NEEDS_WEEKDAY = "and a weekday directive ('%A', '%a', '%w', or '%u')."
_MOST_KNOWN_FORMATS = 32
_known_formats: dict[str, list[str]] = {}


def _items(pattern: str) -> list[str]:
    """A directive is its percent sign and letter; any other item is one character, a space standing for many."""
    items: list[str] = []
    characters = iter(pattern)
    for character in characters:
        if character.isspace():
            if items[-1:] != [" "]:
                items.append(" ")
        elif character != "%":
            items.append(character.lower())
        elif (code := next(characters, "")) == "%":
            items.append(code)
        elif code in ("c", "x", "X"):
            items += _items(SHORTHANDS[code].replace("%e", "%d"))
        elif code in _NUMBERS or code in _WORDS or code == "z":
            items.append("%" + code)
        else:
            problem = f"'{code}' is a bad directive" if code else "stray %"
            raise ValueError(f"{problem} in format '{pattern}'")
    return items


def _offset_readings(text: str) -> list[tuple[int, Any]]:
    if text[:1] == "Z":
        return [(1, 0)]
    if text[:1] not in ("+", "-") or len(text) < 5 or not text[1:3].isdecimal():
        return []
    readings: list[tuple[int, Any]] = []
    sign, end, total = 1 if text[0] == "+" else -1, 3, int(text[1:3]) * 3_600_000_000
    for unit in (60_000_000, 1_000_000):
        start = end + (text[end : end + 1] == ":")
        digits = text[start : start + 2]
        if len(digits) < 2 or not digits.isdecimal() or int(digits) > 59:
            return readings
        end, total = start + 2, total + int(digits) * unit
        readings.append((end, sign * total))
    if text[end : end + 1] == ".":
        readings += [(end + 1 + size, sign * (total + value)) for size, value in _readings("%f", text, end + 1)]
    return readings


def _readings(item: str, text: str, at: int) -> list[tuple[int, Any]]:
    """The length and value of each way to read an item, the preferred one last."""
    if item == " ":
        end = at
        while text[end : end + 1].isspace():
            end += 1
        return [(end - at, None)] if end > at else []
    if item[0] != "%" or item == "%":
        return [(1, None)] if text[at : at + 1].lower() == item else []
    code = item[1]
    if code == "z":
        return _offset_readings(text[at : at + 16])
    readings: list[tuple[int, Any]] = []
    if code in _WORDS:
        for index, word in enumerate(_WORDS[code]):
            word = word[:3] if code in "ab" else word
            found = text[at : at + len(word)]
            if found.lower() == word.lower():
                readings.append((len(word), found if code == "Z" else index))
        return readings
    fewest, most, lowest, highest = _NUMBERS[code]
    for size in range(fewest, min(most, len(text) - at) + 1):
        digits = text[at : at + size]
        if (digits.removeprefix(" ") if code == "d" else digits).isdecimal() and lowest <= int(digits) <= highest:
            readings.append((size, int(digits) * (10 ** (6 - size) if code == "f" else 1)))
    return readings


def _match(text: str, pattern: str) -> dict[str, Any]:
    if pattern not in _known_formats:
        if len(_known_formats) >= _MOST_KNOWN_FORMATS:
            _known_formats.clear()
        _known_formats[pattern] = _items(pattern)
    items = _known_formats[pattern]
    # For each item matched so far: where it starts, and its readings, of which the last is in use.
    trail: list[tuple[int, list[tuple[int, Any]]]] = []
    at = 0
    while len(trail) < len(items):
        trail.append((at, _readings(items[len(trail)], text, at)))
        while not trail[-1][1]:
            trail.pop()
            if not trail:
                raise ValueError(f"time data {text!r} does not match format {pattern!r}")
            trail[-1][1].pop()
        at = trail[-1][0] + trail[-1][1][-1][0]
    if at < len(text):
        raise ValueError(f"unconverted data remains: {text[at:]}")
    found = {}
    for item, (_, readings) in zip(items, trail):
        code, value = item[1:], readings[-1][1]
        if code == "y":
            code, value = "Y", value + (2000 if value < 69 else 1900)
        elif code in ("b", "B"):
            code, value = "m", value + 1
        elif code in ("w", "u", "A"):
            code, value = "a", value if code == "A" else (value - 1) % 7
        found[code] = value
    return found


def _ordinal(found: dict[str, Any], year: int) -> int:
    if "G" in found:
        if "j" in found and "V" in found and "a" in found:
            raise ValueError(
                "Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead."
            )
        if "V" not in found or "a" not in found:
            raise ValueError(f"ISO year directive '%G' must be used with the ISO week directive '%V' {_NEEDS_WEEKDAY}")
        return from_iso_week(found["G"], found["V"], found["a"] + 1)
    if "V" in found and not ("U" in found or "W" in found):
        if "a" not in found:
            raise ValueError(f"ISO week directive '%V' must be used with the ISO year directive '%G' {_NEEDS_WEEKDAY}")
        raise ValueError(
            "ISO week directive '%V' is incompatible with the year directive '%Y'. Use the ISO year '%G' instead."
        )
    if year == 0:
        raise ValueError("year 0 is out of range")
    if "j" in found:
        return to_ordinal(year, 1, found["j"])
    if "a" in found and ("U" in found or "W" in found):
        week, opening_day = (found["U"], 6) if "U" in found else (found["W"], 0)
        new_year = to_ordinal(year, 1, 1)
        days_before = (weekday_of(new_year) - opening_day) % 7
        week -= days_before == 0 and week > 0
        return new_year - days_before + 7 * week + (found["a"] - opening_day) % 7
    month, day = found.get("m", 1), found.get("d", 1)
    if day > month_length(year, month):
        raise ValueError("day is out of range for month")
    return to_ordinal(year, month, day)


def strptime(text: object, pattern: object) -> tuple[tuple[int, ...], int, int | None, str | None]:
    """The first eight fields of a `struct_time`, the microseconds, the offset in microseconds and the zone's name."""
    if not (isinstance(text, str) and isinstance(pattern, str)):
        position, value = (1, pattern) if isinstance(text, str) else (0, text)
        raise TypeError(f"strptime() argument {position} must be str, not {type(value)}")
    found = _match(text, pattern)
    bare_leap_day = "Y" not in found and found.get("m") == 2 and found.get("d") == 29
    ordinal = _ordinal(found, found.get("Y", 1904 if bare_leap_day else 1900))
    year, month, day = from_ordinal(ordinal)
    hour = found["I"] % 12 + 12 * found.get("p", 0) if "I" in found else found.get("H", 0)
    days = found.get("a", weekday_of(ordinal)), found.get("j", ordinal - to_ordinal(year, 1, 0))
    fields = (1900 if bare_leap_day else year, month, day, hour, found.get("M", 0), found.get("S", 0), *days)
    return fields, found.get("f", 0), found.get("z"), found.get("Z")
