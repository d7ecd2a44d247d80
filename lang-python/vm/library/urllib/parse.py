"""Taking URLs apart, putting them together, and percent-encoding. Bytes are handled as ASCII text."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = [
    "DefragResult",
    "DefragResultBytes",
    "ParseResult",
    "ParseResultBytes",
    "SplitResult",
    "SplitResultBytes",
    "parse_qs",
    "parse_qsl",
    "quote",
    "quote_from_bytes",
    "quote_plus",
    "scheme_chars",
    "unquote",
    "unquote_plus",
    "unquote_to_bytes",
    "unwrap",
    "urldefrag",
    "urlencode",
    "urljoin",
    "urlparse",
    "urlsplit",
    "urlunparse",
    "urlunsplit",
    "uses_netloc",
    "uses_params",
    "uses_relative",
]

_ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
_UNRESERVED = (_ALPHANUMERIC + "_.-~").encode()
_HEX_DIGITS = "0123456789abcdefABCDEF"
_CONTROLS_AND_SPACE = bytes(range(33)).decode()
scheme_chars = _ALPHANUMERIC + "+-."

_WEB_SCHEMES = ["", "ftp", "http", "https", "imap", "mms", "prospero", "rtsp", "rtsps", "rtspu", "sftp", "shttp"]
uses_params = [*_WEB_SCHEMES, "hdl", "sip", "sips", "tel"]
uses_relative = [*_WEB_SCHEMES, "file", "gopher", "nntp", "svn", "svn+ssh", "wais", "ws", "wss"]
uses_netloc = [*uses_relative, "git", "git+ssh", "itms-services", "nfs", "rsync", "snews", "telnet"]


def _as_text(*values: Any) -> tuple[list[str], bool]:
    """The values as text, and whether the answer is to be bytes."""
    binary = not isinstance(values[0], str)
    if any(value and isinstance(value, str) == binary for value in values):
        raise TypeError("Cannot mix str and non-str arguments")
    return [value.decode("ascii") if value else "" for value in values] if binary else list(values), binary


def _answer(result: Any, binary: bool) -> Any:
    return result.encode("ascii") if binary and result is not None else result


class _Text:
    __slots__ = ()

    def encode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        return _TWINS[len(self)][1](*[part.encode(encoding, errors) for part in self])


class _Bytes:
    __slots__ = ()

    def decode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        return _TWINS[len(self)][0](*[part.decode(encoding, errors) for part in self])


def _authority(netloc: str) -> tuple[str | None, str | None, str | None, str | None]:
    """User name, password, host and port."""
    credentials, at, address = netloc.rpartition("@")
    user, colon, password = credentials.partition(":")
    if "[" in address:
        host, _, after = address.partition("[")[2].partition("]")
        port = after.partition(":")[2]
    else:
        host, _, port = address.partition(":")
    host, percent, zone = host.partition("%")
    return user if at else None, password if colon else None, host.lower() + percent + zone or None, port or None


class _Located:
    __slots__ = ()

    def _part(self: Any, index: int) -> Any:
        (netloc,), binary = _as_text(self.netloc)
        return _answer(_authority(netloc)[index], binary)

    @property
    def username(self) -> Any:
        return self._part(0)

    @property
    def password(self) -> Any:
        return self._part(1)

    @property
    def hostname(self) -> Any:
        return self._part(2)

    @property
    def port(self) -> int | None:
        digits = self._part(3)
        if digits is None:
            return None
        if not (digits.isascii() and digits.isdigit()):
            raise ValueError(f"Port could not be cast to integer value as {digits!r}")
        if int(digits) > 65535:
            raise ValueError("Port out of range 0-65535")
        return int(digits)


class _Defrag(namedtuple("_Defrag", "url fragment")):
    __slots__ = ()

    def geturl(self) -> Any:
        return self.url + _answer("#", isinstance(self, _Bytes)) + self.fragment if self.fragment else self.url


class _Split(namedtuple("_Split", "scheme netloc path query fragment"), _Located):
    __slots__ = ()

    def geturl(self) -> Any:
        return urlunsplit(self)


class _Parse(namedtuple("_Parse", "scheme netloc path params query fragment"), _Located):
    __slots__ = ()

    def geturl(self) -> Any:
        return urlunparse(self)


class DefragResult(_Defrag, _Text):
    __slots__ = ()


class DefragResultBytes(_Defrag, _Bytes):
    __slots__ = ()


class SplitResult(_Split, _Text):
    __slots__ = ()


class SplitResultBytes(_Split, _Bytes):
    __slots__ = ()


class ParseResult(_Parse, _Text):
    __slots__ = ()


class ParseResultBytes(_Parse, _Bytes):
    __slots__ = ()


# The text and bytes form of each result, by its number of parts.
_TWINS: dict[int, Any] = {
    2: (DefragResult, DefragResultBytes),
    5: (SplitResult, SplitResultBytes),
    6: (ParseResult, ParseResultBytes),
}


def _is_ipv4(text: str) -> bool:
    parts = text.split(".")
    return len(parts) == 4 and all(p.isascii() and p.isdigit() and p == str(int(p[:3]) & 255) for p in parts)


def _is_ipv6(text: str) -> bool:
    address, percent, zone = text.partition("%")
    front, colon, last = address.rpartition(":")
    if colon and _is_ipv4(last):
        address = front + ":0:0"
    left, gap, right = address.partition("::")
    groups = [group for side in (left, right) if side for group in side.split(":")]
    well_formed = all(0 < len(group) <= 4 and not group.strip(_HEX_DIGITS) for group in groups)
    return well_formed and (len(groups) < 8 if gap else len(groups) == 8) and bool(zone or not percent)


def _check_netloc(netloc: str) -> None:
    if ("[" in netloc) != ("]" in netloc):
        raise ValueError("Invalid IPv6 URL")
    if "[" in netloc:
        host = netloc.partition("[")[2].partition("]")[0]
        if host.startswith("v"):
            version, _, address = host[1:].partition(".")
            if not version or version.strip(_HEX_DIGITS) or not address:
                raise ValueError("IPvFuture address is invalid")
        elif _is_ipv4(host):
            raise ValueError("An IPv4 address cannot be in brackets")
        elif not _is_ipv6(host):
            raise ValueError(f"{host!r} does not appear to be an IPv4 or IPv6 address")
    if not netloc.isascii():
        from unicodedata import normalize

        # A client that normalises the host would otherwise see a different URL than the one that was checked.
        if set(normalize("NFKC", "".join([c for c in netloc if not c.isascii()]))) & set("/?#@:"):
            raise ValueError(f"netloc '{netloc}' contains invalid characters under NFKC normalization")


def _without_line_breaks(text: str) -> str:
    return text.replace("\t", "").replace("\r", "").replace("\n", "")


def urlsplit(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    (rest, scheme), binary = _as_text(url, scheme)
    rest = _without_line_breaks(rest.lstrip(_CONTROLS_AND_SPACE))
    scheme = _without_line_breaks(scheme.strip(_CONTROLS_AND_SPACE))
    head, colon, tail = rest.partition(":")
    if colon and head[:1].isalpha() and not head.strip(scheme_chars):
        scheme, rest = head.lower(), tail
    netloc = fragment = ""
    if rest.startswith("//"):
        netloc = rest[2:].partition("/")[0].partition("?")[0].partition("#")[0]
        rest = rest[2 + len(netloc) :]
        _check_netloc(netloc)
    if allow_fragments:
        rest, _, fragment = rest.partition("#")
    path, _, query = rest.partition("?")
    return _answer(SplitResult(scheme, netloc, path, query, fragment), binary)


def urlparse(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    (url, scheme), binary = _as_text(url, scheme)
    scheme, netloc, path, query, fragment = urlsplit(url, scheme, allow_fragments)
    params = ""
    if scheme in uses_params:
        folder, slash, name = path.rpartition("/")
        name, _, params = name.partition(";")
        path = folder + slash + name
    return _answer(ParseResult(scheme, netloc, path, params, query, fragment), binary)


def urlunsplit(components: Iterable[Any]) -> Any:
    (scheme, netloc, path, query, fragment), binary = _as_text(*components)
    if netloc or (scheme and scheme in uses_netloc and not path.startswith("//")):
        path = f"//{netloc or ''}{'/' if path and path[0] != '/' else ''}{path or ''}"
    url = (scheme + ":" if scheme else "") + path + ("?" + query if query else "")
    return _answer(url + "#" + fragment if fragment else url, binary)


def urlunparse(components: Iterable[Any]) -> Any:
    (scheme, netloc, path, params, query, fragment), binary = _as_text(*components)
    return _answer(urlunsplit((scheme, netloc, f"{path};{params}" if params else path, query, fragment)), binary)


def _resolve_path(base: str, path: str) -> str:
    if path.startswith("/"):
        steps = path.split("/")
    else:
        steps = (base[: base.rfind("/") + 1] + path if base else "/" + path).split("/")
        steps[1:-1] = [step for step in steps[1:-1] if step]
    kept: list[str] = []
    for step in steps:
        if step == "..":
            del kept[-1:]
        elif step != ".":
            kept.append(step)
    return "/".join([*kept, ""] if steps[-1] in (".", "..") else kept) or "/"


def urljoin(base: Any, url: Any, allow_fragments: bool = True) -> Any:
    if not base or not url:
        return url if not base else base
    (base_text, url_text), binary = _as_text(base, url)
    origin = urlparse(base_text, "", allow_fragments)
    target = urlparse(url_text, origin.scheme, allow_fragments)
    if target.scheme != origin.scheme or target.scheme not in uses_relative:
        return url
    if not (target.netloc and target.scheme in uses_netloc):
        if target.scheme in uses_netloc:
            target = target._replace(netloc=origin.netloc)
        if target.path or target.params:
            target = target._replace(path=_resolve_path(origin.path, target.path))
        else:
            target = target._replace(path=origin.path, params=origin.params, query=target.query or origin.query)
    return _answer(target.geturl(), binary)


def urldefrag(url: Any) -> Any:
    (text,), binary = _as_text(url)
    if "#" not in text:
        return _answer(DefragResult(text, ""), binary)
    parts = urlparse(text)
    return _answer(DefragResult(parts._replace(fragment="").geturl(), parts.fragment), binary)


def unwrap(url: object) -> str:
    text = str(url).strip()
    if text.startswith("<") and text.endswith(">"):
        text = text[1:-1].strip()
    return text.removeprefix("URL:").strip()


def unquote_to_bytes(string: str | bytes) -> bytes:
    first, *rest = (string.encode() if isinstance(string, str) else string).split(b"%")
    data, hex_digits = bytearray(first), _HEX_DIGITS.encode()
    for part in rest:
        if len(part) > 1 and part[0] in hex_digits and part[1] in hex_digits:
            data.append(int(part[:2], 16))
            data += part[2:]
        else:
            data += b"%" + part
    return bytes(data)


def unquote(string: str | bytes, encoding: str | None = "utf-8", errors: str | None = "replace") -> str:
    encoding, errors = encoding or "utf-8", errors or "replace"
    if isinstance(string, str) and "%" not in string:
        return string
    if isinstance(string, bytes) or string.isascii():
        return unquote_to_bytes(string).decode(encoding, errors)
    from itertools import groupby

    runs = ["".join(run) for _, run in groupby(string, str.isascii)]
    return "".join([unquote(run, encoding, errors) if run.isascii() else run for run in runs])


def unquote_plus(string: str, encoding: str = "utf-8", errors: str = "replace") -> str:
    return unquote(string.replace("+", " "), encoding, errors)


def quote_from_bytes(bs: bytes, safe: str | bytes = "/") -> str:
    if not isinstance(bs, (bytes, bytearray)):
        raise TypeError("quote_from_bytes() expected bytes")
    kept = _UNRESERVED + (safe if isinstance(safe, str) else safe.decode("latin-1")).encode("ascii", "ignore")
    return bs.decode("latin-1").translate({byte: f"%{byte:02X}" for byte in set(bs.translate(None, kept))})


def quote(string: Any, safe: str | bytes = "/", encoding: str | None = None, errors: str | None = None) -> str:
    if isinstance(string, str):
        string = string.encode(encoding or "utf-8", errors or "strict")
    elif encoding is not None or errors is not None:
        raise TypeError(f"quote() doesn't support '{'errors' if encoding is None else 'encoding'}' for bytes")
    return quote_from_bytes(string, safe)


def quote_plus(string: Any, safe: Any = "", encoding: str | None = None, errors: str | None = None) -> str:
    return quote(string, safe + (" " if isinstance(safe, str) else b" "), encoding, errors).replace(" ", "+")


def urlencode(
    query: Any,
    doseq: bool = False,
    safe: str | bytes = "",
    encoding: str | None = None,
    errors: str | None = None,
    quote_via: Callable[..., str] = quote_plus,
) -> str:
    def quoted(value: object) -> str:
        return quote_via(value, safe) if isinstance(value, bytes) else quote_via(str(value), safe, encoding, errors)

    if hasattr(query, "items"):
        query = query.items()
    elif not hasattr(query, "__len__") or len(query) and not isinstance(next(iter(query)), tuple):
        raise TypeError("not a valid non-string sequence or mapping object")
    pairs = []
    for key, value in query:
        several = doseq and hasattr(value, "__len__") and not isinstance(value, (str, bytes))
        pairs += [f"{quoted(key)}={quoted(item)}" for item in (value if several else [value])]
    return "&".join(pairs)


def parse_qsl(
    qs: Any,
    keep_blank_values: bool = False,
    strict_parsing: bool = False,
    encoding: str = "utf-8",
    errors: str = "replace",
    max_num_fields: int | None = None,
    separator: Any = "&",
) -> list[tuple[Any, Any]]:
    if not separator or not isinstance(separator, (str, bytes)):
        raise ValueError("Separator must be of type string or bytes.")
    (text,), binary = _as_text(qs)
    fields = text.split(_as_text(separator)[0][0]) if text else []
    if max_num_fields is not None and len(fields) > max_num_fields:
        raise ValueError("Max number of fields exceeded")
    pairs = []
    for field in fields:
        name, equals, value = field.partition("=")
        if strict_parsing and not equals:
            raise ValueError(f"bad query field: {field!r}")
        if value or (field and keep_blank_values):
            name, value = unquote_plus(name, encoding, errors), unquote_plus(value, encoding, errors)
            pairs.append((_answer(name, binary), _answer(value, binary)))
    return pairs


def parse_qs(qs: Any, *args: Any, **kwargs: Any) -> dict[Any, list[Any]]:
    """Takes the options of `parse_qsl`, and groups its values by name."""
    grouped: dict[Any, list[Any]] = {}
    for name, value in parse_qsl(qs, *args, **kwargs):
        grouped.setdefault(name, []).append(value)
    return grouped
