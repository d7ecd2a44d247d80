"""Character classes, `$`-templates and a customisable twin of `str.format`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any

__all__ = [
    "Formatter",
    "Template",
    "ascii_letters",
    "ascii_lowercase",
    "ascii_uppercase",
    "capwords",
    "digits",
    "hexdigits",
    "octdigits",
    "printable",
    "punctuation",
    "whitespace",
]

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
octdigits = digits[:8]
hexdigits = digits + "abcdefABCDEF"
punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
whitespace = " \t\n\r\x0b\x0c"
printable = digits + ascii_letters + punctuation + whitespace

# The flags of `re` as plain numbers: naming them there would import `enum`.
_IGNORECASE, _VERBOSE = 2, 64


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


class _Pattern:
    """`Template.pattern`, compiled on first use so that importing this module does not need `re`."""

    def __init__(self, source: Any = None) -> None:
        self._source = source
        self._compiled: re.Pattern[str] | None = None

    def __get__(self, instance: object, owner: type[Template]) -> re.Pattern[str]:
        if self._compiled is None:
            import re

            source = self._source
            if source is None:
                bare, braced = owner.idpattern, owner.braceidpattern or owner.idpattern
                mark = re.escape(owner.delimiter)
                source = f"{mark}(?:(?P<escaped>{mark})|(?P<named>{bare})|\\{{(?P<braced>{braced})\\}}|(?P<invalid>))"
            self._compiled = re.compile(source, owner.flags | _VERBOSE)
        return self._compiled


def _placeholder(match: re.Match[str]) -> str | None:
    """The name that a match stands for; None for an escape or a stray delimiter."""
    name = match["named"] or match["braced"]
    if name is None and match["escaped"] is None and match["invalid"] is None:
        raise ValueError("Unrecognized named group in pattern", match.re)
    return name


class Template:
    delimiter = "$"
    idpattern = "(?a:[_a-z][_a-z0-9]*)"
    braceidpattern: str | None = None
    flags = _IGNORECASE
    pattern = _Pattern()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        inherited = isinstance(cls.__dict__.get("pattern", _Pattern()), _Pattern)
        cls.pattern = _Pattern(None if inherited else cls.__dict__["pattern"])  # type: ignore[assignment]

    def __init__(self, template: str) -> None:
        self.template = template

    def substitute(self, mapping: Any = None, /, **kws: object) -> str:
        return self._fill(mapping, kws, strict=True)

    def safe_substitute(self, mapping: Any = None, /, **kws: object) -> str:
        return self._fill(mapping, kws, strict=False)

    def is_valid(self) -> bool:
        return all(_placeholder(m) or m["invalid"] is None for m in self.pattern.finditer(self.template))

    def get_identifiers(self) -> list[str]:
        names = map(_placeholder, self.pattern.finditer(self.template))
        return list({name: None for name in names if name is not None})

    def _fill(self, mapping: Any, keywords: dict[str, object], strict: bool) -> str:
        def replacement(match: re.Match[str]) -> str:
            name = _placeholder(match)
            if name is not None:
                try:
                    return str(keywords[name] if mapping is None or name in keywords else mapping[name])
                except KeyError:
                    if strict:
                        raise
            elif match["escaped"] is not None:
                return self.delimiter
            elif strict:
                before = self.template[: match.start("invalid")].splitlines(True) or ["$"]
                raise ValueError(f"Invalid placeholder in string: line {len(before)}, col {len(before[-1])}")
            return match[0]

        return self.pattern.sub(replacement, self.template)


class _Expansion:
    """One call of `Formatter.vformat`: its arguments, and how its fields have been numbered so far."""

    def __init__(self, formatter: Formatter, args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
        self.formatter, self.args, self.kwargs = formatter, args, kwargs
        self.used: set[int | str] = set()
        self.automatic = 0
        self.manual = False

    def numbered(self, field: str) -> str:
        if field == "":
            field = str(self.automatic)
            self.automatic += 1
        elif field.isdigit():
            self.manual = True
        if self.manual and self.automatic:
            raise ValueError("cannot switch from manual field specification to automatic field numbering")
        return field

    def expand(self, text: str, depth: int) -> str:
        if depth > 2:
            raise ValueError("Max string recursion exceeded")
        formatter, pieces = self.formatter, []
        for literal, field, spec, conversion in formatter.parse(text):
            pieces.append(literal or "")
            if field is not None:
                value, key = formatter.get_field(self.numbered(field), self.args, self.kwargs)
                self.used.add(key)
                value = formatter.convert_field(value, conversion)
                pieces.append(formatter.format_field(value, self.expand(spec, depth + 1)))
        return "".join(pieces)


class Formatter:
    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
        expansion = _Expansion(self, args, kwargs)
        text = expansion.expand(format_string, 0)
        self.check_unused_args(expansion.used, args, kwargs)
        return text

    def parse(self, format_string: str) -> Iterable[tuple[str, str | None, Any, str | None]]:
        import _string

        offset = 0
        while found := _string.piece(format_string, offset):
            piece, offset = found
            yield piece

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> tuple[Any, int | str]:
        import _string

        key, offset = _string.first_part(field_name)
        value = self.get_value(key, args, kwargs)
        while found := _string.accessor(field_name, offset):
            (is_attribute, step), offset = found
            value = getattr(value, step) if is_attribute else value[step]
        return value, key

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return args[key] if isinstance(key, int) else kwargs[key]

    def check_unused_args(self, used_args: set[int | str], args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
        """Accepts everything; a subclass may be stricter."""

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion is None:
            return value
        convert = {"s": str, "r": repr, "a": ascii}.get(conversion)
        if convert is None:
            raise ValueError(f"Unknown conversion specifier {conversion}")
        return convert(value)

    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec)
