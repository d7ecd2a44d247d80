"""Reading and writing delimited text. Lines without quotes or escapes take a path made of `str` methods alone."""

from __future__ import annotations

from _vm import get_unjudged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any, Self

__all__ = [
    "QUOTE_ALL",
    "QUOTE_MINIMAL",
    "QUOTE_NONE",
    "QUOTE_NONNUMERIC",
    "QUOTE_NOTNULL",
    "QUOTE_STRINGS",
    "Dialect",
    "DictReader",
    "DictWriter",
    "Error",
    "Sniffer",
    "excel",
    "excel_tab",
    "field_size_limit",
    "get_dialect",
    "list_dialects",
    "reader",
    "register_dialect",
    "unix_dialect",
    "unregister_dialect",
    "writer",
]

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE, QUOTE_STRINGS, QUOTE_NOTNULL = range(6)

_ABSENT = object()
_DEFAULTS: dict[str, Any] = {
    "delimiter": ",",
    "doublequote": True,
    "escapechar": None,
    "lineterminator": "\r\n",
    "quotechar": '"',
    "quoting": QUOTE_MINIMAL,
    "skipinitialspace": False,
    "strict": False,
}
_field_limit = 131072


class Error(Exception):
    __module__ = "_csv"


class Dialect:
    delimiter: Any = None
    doublequote: Any = None
    escapechar: Any = None
    lineterminator: Any = None
    quotechar: Any = None
    quoting: Any = None
    skipinitialspace: Any = None

    def __init__(self) -> None:
        try:
            _Settings(self, {})
        except TypeError as error:
            raise Error(str(error)) from None


class excel(Dialect):
    delimiter, quotechar, lineterminator = ",", '"', "\r\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_MINIMAL


class excel_tab(excel):
    delimiter = "\t"


class unix_dialect(Dialect):
    delimiter, quotechar, lineterminator = ",", '"', "\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_ALL


def _character(settings: dict[str, Any], name: str, optional: bool) -> Any:
    value = settings[name]
    if value is None and optional:
        return None
    if not isinstance(value, str):
        raise TypeError(f'"{name}" must be string{" or None" if optional else ""}, not {type(value).__name__}')
    if len(value) != 1:
        raise TypeError(f'"{name}" must be a 1-character string')
    return value


class _Settings:
    """A dialect with its overrides applied, checked."""

    def __init__(self, dialect: Any, overrides: dict[str, Any]) -> None:
        for name in overrides:
            if name not in _DEFAULTS:
                raise TypeError(f"{name!r} is an invalid keyword argument for this function")
        if isinstance(dialect, str):
            dialect = get_dialect(dialect)
        found = {name: get_unjudged(dialect, name, _ABSENT) for name in _DEFAULTS}
        given = {name: value for name, value in found.items() if value is not _ABSENT} | overrides
        settings = _DEFAULTS | given
        self.delimiter: str = _character(settings, "delimiter", False)
        self.escapechar: str | None = _character(settings, "escapechar", True)
        self.lineterminator: str = settings["lineterminator"]
        if self.lineterminator is not None and not isinstance(self.lineterminator, str):
            raise TypeError('"lineterminator" must be a string')
        self.quotechar: str | None = _character(settings, "quotechar", True)
        self.quoting: int = given.get("quoting", QUOTE_NONE if self.quotechar is None else QUOTE_MINIMAL)
        self.doublequote, self.strict = bool(settings["doublequote"]), bool(settings["strict"])
        self.skipinitialspace = bool(settings["skipinitialspace"])
        if type(self.quoting) is not int:
            raise TypeError('"quoting" must be an integer')
        if not QUOTE_MINIMAL <= self.quoting <= QUOTE_NOTNULL:
            raise TypeError('bad "quoting" value')
        if self.quotechar is None and self.quoting != QUOTE_NONE:
            raise TypeError("quotechar must be set if quoting enabled")
        if self.lineterminator is None:
            raise TypeError("lineterminator must be set")


# The built-in dialects stay classes until they are first asked for.
_dialects: dict[str, Any] = {"excel": excel, "excel-tab": excel_tab, "unix": unix_dialect}


def register_dialect(name: str, dialect: Any = None, /, **fmtparams: Any) -> None:
    if not isinstance(name, str):
        raise TypeError("dialect name must be a string")
    _dialects[name] = _Settings(dialect, fmtparams)


def get_dialect(name: str) -> Any:
    if name not in _dialects:
        raise Error("unknown dialect")
    if not isinstance(_dialects[name], _Settings):
        register_dialect(name, _dialects[name])
    return _dialects[name]


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del _dialects[name]


def list_dialects() -> list[str]:
    return list(_dialects)


def field_size_limit(new_limit: Any = ...) -> int:
    global _field_limit
    previous = _field_limit
    if new_limit is not ...:
        if type(new_limit) is not int:
            raise TypeError("limit must be an integer")
        _field_limit = new_limit
    return previous


class _Reader:
    def __init__(self, lines: Iterable[str], dialect: _Settings) -> None:
        self.dialect, self.line_num = dialect, 0
        self._lines = iter(lines)
        self._quote = None if dialect.quoting == QUOTE_NONE else dialect.quotechar
        # The line being parsed, how far, and where its terminator begins.
        self._line, self._at, self._end = "", 0, 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> list[Any]:
        if not self._next_line():
            raise StopIteration
        dialect, body = self.dialect, self._line[: self._end]
        if not body:
            return []
        plain = not (
            (self._quote and self._quote in body)
            or (dialect.escapechar and dialect.escapechar in body)
            or dialect.skipinitialspace
            or dialect.quoting == QUOTE_NONNUMERIC
            or "\n" in body
            or "\r" in body
            or len(body) > _field_limit
        )
        return body.split(dialect.delimiter) if plain else self._record()

    def _next_line(self) -> bool:
        for line in self._lines:
            if not isinstance(line, str):
                kind = type(line).__name__
                raise Error(f"iterator should return strings, not {kind} (the file should be opened in text mode)")
            self.line_num += 1
            self._line, self._at, self._end = line, 0, len(line.rstrip("\r\n"))
            return True
        self._line, self._at, self._end = "", 0, 0
        return False

    def _continue_field(self, parts: list[str]) -> bool:
        """Moves to the line in which an unfinished field goes on."""
        more = self._next_line()
        if not more and self.dialect.strict:
            raise Error("unexpected end of data")
        self._check_size(len(parts))
        return more

    def _check_size(self, size: int) -> None:
        if size > _field_limit:
            raise Error(f"field larger than field limit ({_field_limit})")

    def _record(self) -> list[Any]:
        dialect, fields = self.dialect, []
        while True:
            while dialect.skipinitialspace and self._line.startswith(" ", self._at):
                self._at += 1
            parts: list[str] = []
            quoted = self._quote is not None and self._line.startswith(self._quote, self._at)
            escaped = dialect.escapechar is not None and self._line.startswith(dialect.escapechar, self._at)
            if quoted:
                self._quoted(parts)
            self._bare(parts)
            field = "".join(parts)
            self._check_size(len(field))
            numeric = dialect.quoting == QUOTE_NONNUMERIC and field and not quoted and not escaped
            fields.append(float(field) if numeric else field)
            if self._at >= self._end:
                return fields
            self._at += 1

    def _escape_before(self, stop: int) -> int:
        escape = self.dialect.escapechar
        return -1 if escape is None else self._line.find(escape, self._at, stop)

    def _take_escaped(self, parts: list[str], escape: int) -> None:
        parts += [self._line[self._at : escape], self._line[escape + 1 : escape + 2] or "\n"]
        self._at = escape + 2

    def _quoted(self, parts: list[str]) -> None:
        """Reads from an opening quote to just after the closing one."""
        dialect, quote = self.dialect, self._quote or ""
        self._at += 1
        while True:
            line = self._line
            close = line.find(quote, self._at)
            escape = self._escape_before(len(line) if close < 0 else close)
            if escape >= 0:
                self._take_escaped(parts, escape)
            elif close < 0:
                parts.append(line[self._at :])
                if not self._continue_field(parts):
                    return
            else:
                parts.append(line[self._at : close])
                self._at = close + 1
                following = line[close + 1 : close + 2]
                if not dialect.doublequote or following in ("", "\r", "\n", dialect.delimiter):
                    return
                if following != quote and dialect.strict:
                    raise Error(f"'{dialect.delimiter}' expected after '{quote}'")
                parts.append(following)
                self._at += 1
                if following != quote:
                    return

    def _bare(self, parts: list[str]) -> None:
        """Reads up to the next delimiter, or the end of the record."""
        while self._at < self._end:
            stop = self._line.find(self.dialect.delimiter, self._at, self._end)
            stop = self._end if stop < 0 else stop
            escape = self._escape_before(stop)
            text = self._line[self._at : stop if escape < 0 else escape]
            if "\n" in text or "\r" in text:
                raise Error("new-line character seen in unquoted field - do you need to open the file with newline=''?")
            if escape < 0:
                parts.append(text)
                self._at = stop
                return
            self._take_escaped(parts, escape)
            if parts[-1] in "\r\n" and self._at >= len(self._line):
                self._continue_field(parts)


def reader(iterable: Iterable[str], /, dialect: Any = None, **fmtparams: Any) -> _Reader:
    return _Reader(iterable, _Settings(dialect, fmtparams))


def _is_number(value: object) -> bool:
    kind = type(value)
    return isinstance(value, complex) or hasattr(kind, "__float__") or hasattr(kind, "__int__")


class _Writer:
    def __init__(self, file: Any, dialect: _Settings) -> None:
        if not callable(getattr(file, "write", None)):
            raise TypeError('argument 1 must have a "write" method')
        self.dialect, self._write = dialect, file.write
        marks = (dialect.escapechar, dialect.quotechar, dialect.delimiter, *dialect.lineterminator)
        # The escape character comes first, so that the escapes put before the others are not escaped again.
        self._special = list({mark: None for mark in marks if mark})

    def writerow(self, row: Iterable[Any], /) -> Any:
        try:
            values = iter(row)
        except TypeError:
            raise Error(f"iterable expected, not {type(row).__name__}") from None
        dialect = self.dialect
        fields = [self._field(value) for value in values]
        if fields == [""]:
            if dialect.quoting == QUOTE_NONE:
                raise Error("single empty field record must be quoted")
            fields = [f"{dialect.quotechar}{dialect.quotechar}"]
        return self._write(dialect.delimiter.join(fields) + dialect.lineterminator)

    def writerows(self, rows: Iterable[Iterable[Any]], /) -> None:
        for row in rows:
            self.writerow(row)

    def _field(self, value: Any) -> str:
        dialect = self.dialect
        quoting, quote, escape = dialect.quoting, dialect.quotechar, dialect.escapechar
        text = value if isinstance(value, str) else "" if value is None else str(value)
        quoted = quoting != QUOTE_MINIMAL and (
            quoting == QUOTE_ALL
            or (quoting == QUOTE_NONNUMERIC and not _is_number(value))
            or (quoting == QUOTE_STRINGS and isinstance(value, str))
            or (quoting == QUOTE_NOTNULL and value is not None)
        )
        for mark in self._special:
            if mark not in text:
                continue
            if quoting == QUOTE_NONE or mark == escape or (mark == quote and not dialect.doublequote):
                if escape is None:
                    raise Error("need to escape, but no escapechar set")
                text = text.replace(mark, escape + mark)
            else:
                quoted = True
                if mark == quote:
                    text = text.replace(mark, mark + mark)
        return f"{quote}{text}{quote}" if quoted else text


def writer(fileobj: Any, /, dialect: Any = None, **fmtparams: Any) -> _Writer:
    return _Writer(fileobj, _Settings(dialect, fmtparams))


def _reusable(names: Any) -> Any:
    return list(names) if hasattr(names, "__next__") else names


class DictReader:
    def __init__(
        self,
        f: Iterable[str],
        fieldnames: Iterable[Any] | None = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self.reader = reader(f, dialect, *args, **kwds)
        self.dialect, self.restkey, self.restval, self.line_num = dialect, restkey, restval, 0
        self._fieldnames = _reusable(fieldnames)

    def __class_getitem__(cls, item: object) -> type[Self]:
        return cls

    @property
    def fieldnames(self) -> Any:
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
            self.line_num = self.reader.line_num
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, names: Sequence[Any] | None) -> None:
        self._fieldnames = names

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> dict[Any, Any]:
        names = self.fieldnames
        values: list[Any] = []
        while not values:
            values = next(self.reader)
            self.line_num = self.reader.line_num
        row = dict(zip(names, values))
        if len(values) > len(names):
            row[self.restkey] = values[len(names) :]
        elif len(values) < len(names):
            row.update(dict.fromkeys(names[len(values) :], self.restval))
        return row


class DictWriter:
    def __init__(
        self,
        f: Any,
        fieldnames: Iterable[Any],
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        *args: Any,
        **kwds: Any,
    ) -> None:
        self.fieldnames, self.restval, self.extrasaction = _reusable(fieldnames), restval, extrasaction.lower()
        if self.extrasaction not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({self.extrasaction}) must be 'raise' or 'ignore'")
        self.writer = writer(f, dialect, *args, **kwds)

    def __class_getitem__(cls, item: object) -> type[Self]:
        return cls

    def writeheader(self) -> Any:
        return self.writerow({name: name for name in self.fieldnames})

    def writerow(self, rowdict: Mapping[Any, Any]) -> Any:
        if self.extrasaction == "raise" and (extras := rowdict.keys() - self.fieldnames):
            raise ValueError(f"dict contains fields not in fieldnames: {', '.join(map(repr, extras))}")
        return self.writer.writerow([rowdict.get(name, self.restval) for name in self.fieldnames])

    def writerows(self, rowdicts: Iterable[Mapping[Any, Any]]) -> None:
        for row in rowdicts:
            DictWriter.writerow(self, row)


def _column_kind(cell: str) -> int | None:
    """None for a number, or else the length of the text."""
    try:
        complex(cell)
    except (ValueError, OverflowError):
        return len(cell)
    return None


class Sniffer:
    """Guesses a dialect: the delimiter is the character that occurs equally often, outside quotes, in most lines."""

    def __init__(self) -> None:
        self.preferred = [",", "\t", ";", " ", ":"]

    def sniff(self, sample: str, delimiters: Iterable[str] | None = None) -> type[Dialect]:
        quote = "'" if self._quoted_fields(sample, "'") > self._quoted_fields(sample, '"') else '"'
        pieces = sample.split(quote)
        has_quotes = self._quoted_fields(sample, quote) > 0
        unquoted = "".join(pieces[::2]) if has_quotes else sample
        lines = [line for line in unquoted.splitlines() if line]
        candidates = [c for c in set(unquoted) if c.isascii() and (delimiters is None or c in delimiters)]
        best = max(candidates, key=lambda c: self._merit(c, lines), default="")
        if not best or not self._merit(best, lines)[0]:
            raise Error("Could not determine delimiter")

        class dialect(excel):
            delimiter, quotechar = best, quote
            doublequote = has_quotes and "" in pieces[2:-1:2]
            skipinitialspace = lines[0].count(best) == lines[0].count(best + " ")

        return dialect

    def _quoted_fields(self, sample: str, quote: str) -> int:
        """How many quoted stretches touch no letter or digit on either side."""
        from itertools import pairwise

        outside = sample.split(quote)[::2]
        return sum(not a[-1:].isalnum() and not b[:1].isalnum() for a, b in pairwise(outside))

    def _merit(self, char: str, lines: list[str]) -> tuple[float, int, int, str]:
        counts = sorted([line.count(char) for line in lines]) or [0]
        usual = counts[len(counts) // 2]
        agreement = counts.count(usual) / len(counts)
        rank = -self.preferred.index(char) if char in self.preferred else -len(self.preferred) - char.isalnum()
        return (agreement if usual and agreement >= 0.9 else 0), rank, usual, char

    def has_header(self, sample: str) -> bool:
        """Whether, in most columns whose cells are all numbers or all of one length, the first is different."""
        header, *rows = reader(sample.splitlines(True), self.sniff(sample))
        rows = [row for row in rows[:21] if len(row) == len(header)]
        votes = 0
        for column, title in enumerate(header):
            kinds = {_column_kind(row[column]) for row in rows}
            if len(kinds) <= 1:
                alike = _column_kind(title) is None if kinds == {None} else len(title) in kinds
                votes += -1 if alike else 1
        return votes > 0
