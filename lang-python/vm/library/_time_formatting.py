"""`strftime` as the GNU C library has it in the C locale, with its flags and widths."""

from __future__ import annotations

from _civil import DAY_NAMES, MONTH_NAMES, to_epoch_seconds, to_iso_week, to_ordinal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

__all__: list[str] = []

SHORTHANDS = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "T": "%H:%M:%S",
    "x": "%m/%d/%y",
    "X": "%H:%M:%S",
}
_PLAIN_FIELDS = {"Y": 0, "m": 1, "d": 2, "H": 3, "M": 4, "S": 5}
_CHARACTERS = {"n": "\n", "t": "\t", "%": "%"}
_MODIFIED = {"E": "cCxXyY", "O": "bBhdeHIklmMSuUVwWy"}


def _number(code: str, fields: Sequence[int]) -> tuple[int, int] | None:
    """The value of a numeric directive and its usual width."""
    year, month, day, hour, minute, second, weekday, day_of_year = fields[:8]
    if code in _PLAIN_FIELDS:
        return fields[_PLAIN_FIELDS[code]], 1 if code == "Y" else 2
    if code in "GgV":
        iso_year, week, _ = to_iso_week(to_ordinal(year, 1, day_of_year))
        return {"G": (iso_year, 1), "g": (iso_year % 100, 2), "V": (week, 2)}[code]
    if code == "s":
        return to_epoch_seconds(year, month, day, hour, minute, second), 1
    return {
        "y": (year % 100, 2),
        "C": (year // 100, 1),
        "e": (day, 2),
        "k": (hour, 2),
        "I": (hour % 12 or 12, 2),
        "l": (hour % 12 or 12, 2),
        "j": (day_of_year, 3),
        "u": (weekday + 1, 1),
        "w": ((weekday + 1) % 7, 1),
        "U": ((day_of_year + 6 - (weekday + 1) % 7) // 7, 2),
        "W": ((day_of_year + 6 - weekday) // 7, 2),
    }.get(code)


def _word(code: str, flags: str, fields: Sequence[int]) -> str | None:
    if code in "aAbBh":
        name = DAY_NAMES[fields[6]] if code in "aA" else MONTH_NAMES[fields[1] - 1]
        name = name if code in "AB" else name[:3]
        return name.upper() if "^" in flags or "#" in flags else name
    if code in "pP":
        half = "AM" if fields[3] < 12 else "PM"
        return half.lower() if code == "P" or "#" in flags else half
    if code in SHORTHANDS:
        text = strftime(SHORTHANDS[code], fields, lambda _: None)
        return text.upper() if "^" in flags else text
    return _CHARACTERS.get(code)


def _run_end(pattern: str, start: int, characters: str) -> int:
    while start < len(pattern) and pattern[start] in characters:
        start += 1
    return start


def strftime(pattern: str, fields: Sequence[int], special: Callable[[str], str | None]) -> str:
    """`fields` are those of a `struct_time`; `special` expands `f`, `z`, `:z` and `Z`, or declines."""
    pieces = []
    done = 0
    while (start := pattern.find("%", done)) >= 0:
        pieces.append(pattern[done:start])
        if (position := _PLAIN_FIELDS.get(pattern[start + 1 : start + 2])) is not None:
            pieces.append(f"{fields[position]:02}" if position else str(fields[0]))
            done = start + 2
            continue
        flags_end = _run_end(pattern, start + 1, "_-0^#")
        width_end = _run_end(pattern, flags_end, "0123456789")
        flags, width = pattern[start + 1 : flags_end], int(pattern[flags_end:width_end] or 0)
        done = width_end + 1
        code = pattern[width_end:done]
        if code in _MODIFIED and pattern[done : done + 1] in _MODIFIED[code]:
            code, done = pattern[done : done + 1], done + 1
        elif code == ":" and pattern[done : done + 1] == "z":
            code, done = ":z", done + 1
        padding = flags.replace("^", "").replace("#", "")[-1:]
        if not code:
            text = None
        elif code in ("f", "z", ":z", "Z"):
            text = special(code) if done == start + 1 + len(code) else None if code in ("f", ":z") else ""
        elif code not in "aAbBhpP" and (number := _number(code, fields)):
            padding = padding or ("_" if code in "ekls" else "0")
            text, width = str(number[0]), width if padding == "-" else max(width, number[1])
        else:
            text = _word(code, flags, fields)
        pieces.append((pattern[start:done] if text is None else text).rjust(width, "0" if padding == "0" else " "))
    pieces.append(pattern[done:])
    return "".join(pieces)
