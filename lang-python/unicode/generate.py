"""Write src/tables.rs: the facts of Unicode 15.0 that neither Rust's library nor a small crate has.

Run it with CPython 3.12, whose `unicodedata` is the source. With --check it only says whether the file is current.
"""

from __future__ import annotations

import json
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path

TABLES = Path(__file__).parent / "src" / "tables.rs"
HEADER = "//! Facts from the Unicode Character Database 15.0. Written by generate.py; do not edit.\n"


def characters() -> Iterator[str]:
    return map(chr, range(sys.maxunicode + 1))


def table(name: str, element: str, doc: str, rows: Iterable[str]) -> str:
    body = textwrap.fill(" ".join(f"({row})," for row in rows), 120, initial_indent="    ", subsequent_indent="    ")
    return f"\n/// {doc}\n#[rustfmt::skip]\npub(crate) static {name}: &[({element})] = &[\n{body}\n];\n"


def runs(name: str, doc: str, value_of: Callable[[str], object]) -> str:
    """A property as the code points at which it changes, and the list of its values."""
    changes = [(ord(next(run)), value) for value, run in groupby(characters(), value_of)]
    values = list(dict.fromkeys(value for _, value in changes))
    rows = (f"{start:#x},{values.index(value)}" for start, value in changes)
    element = "&str" if isinstance(values[0], str) else "bool"
    listed = textwrap.fill(json.dumps(values), 116, subsequent_indent="    ")
    return (
        table(name, "u32, u8", f"{doc}: where each run starts, and its index in the list below.", rows)
        + f"#[rustfmt::skip]\npub(crate) static {name}_VALUES: &[{element}] =\n    &{listed};\n"
    )


def numbers() -> Iterator[str]:
    """Runs of consecutive characters whose values are consecutive too."""
    found: list[tuple[int, int, float, bool]] = []
    for character in filter(str.isnumeric, characters()):
        code, value, digit = ord(character), unicodedata.numeric(character), character.isdigit()
        start, length, first, digits = found[-1] if found else (0, 0, 0.0, False)
        if (start + length, first + length, digits) == (code, value, digit):
            found[-1] = (start, length + 1, first, digits)
        else:
            found.append((code, 1, value, digit))
    return (f"{start:#x},{length},{first},{str(digits).lower()}" for start, length, first, digits in found)


def exceptions(mapping: Callable[[str], str], usual: Callable[[str], str]) -> Iterator[str]:
    for character in characters():
        if mapping(character) != usual(character):
            escaped = "".join(f"\\u{{{ord(mapped):x}}}" for mapped in mapping(character))
            yield f'{ord(character):#x},"{escaped}"'


def main() -> int:
    if unicodedata.unidata_version != "15.0.0":
        raise SystemExit(f"this Python has Unicode {unicodedata.unidata_version}; use CPython 3.12")
    text = (
        HEADER
        + table("NUMBERS", "u32, u8, f64, bool", "Start, length, first value, and whether they are digits.", numbers())
        + table("TITLES", "u32, &str", "Where title case is not upper case.", exceptions(str.title, str.upper))
        + table("FOLDS", "u32, &str", "Where folding is not lower case.", exceptions(str.casefold, str.lower))
        + runs("WIDTHS", "East_Asian_Width", unicodedata.east_asian_width)
        + runs("DIRECTIONS", "Bidi_Class", unicodedata.bidirectional)
        + runs("MIRRORED", "Bidi_Mirrored", lambda character: bool(unicodedata.mirrored(character)))
    )
    if "--check" not in sys.argv:
        TABLES.write_text(text)
    elif TABLES.read_text() != text:
        raise SystemExit(f"{TABLES} is stale; run {__file__}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
