"""JSON text to and from Python values. The classes are loaded only if a program names or needs them."""

from __future__ import annotations

from _json import read, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from json.decoder import JSONDecodeError, JSONDecoder
    from json.encoder import JSONEncoder
    from typing import Any

__all__ = ["JSONDecodeError", "JSONDecoder", "JSONEncoder", "decoder", "dump", "dumps", "encoder", "load", "loads"]


def __getattr__(name: str) -> Any:
    if name in ("encoder", "JSONEncoder"):
        import json.encoder as writing

        return writing if name == "encoder" else writing.JSONEncoder
    import json.decoder as reading

    if name == "decoder":
        return reading
    return reading.JSONDecoder if name == "JSONDecoder" else reading.JSONDecodeError


def dumps(obj: Any, *, cls: Any = None, **kw: Any) -> str:
    if cls is None:
        if not kw and (text := write(obj, None, ", ", ": ", True, True, False)) is not None:
            return text
        from json.encoder import JSONEncoder as cls  # type: ignore[no-redef]
    else:
        kw = _encoder_defaults() | kw
    return cls(**kw).encode(obj)


def dump(obj: Any, fp: Any, *, cls: Any = None, **kw: Any) -> None:
    for chunk in [dumps(obj, **kw)] if cls is None else cls(**_encoder_defaults() | kw).iterencode(obj):
        fp.write(chunk)


def _encoder_defaults() -> dict[str, Any]:
    """A program's own encoder class is given every option."""
    flags = {"skipkeys": False, "ensure_ascii": True, "check_circular": True, "allow_nan": True, "sort_keys": False}
    return {**flags, "indent": None, "separators": None, "default": None}


def loads(s: Any, *, cls: Any = None, **kw: Any) -> Any:
    if isinstance(s, str):
        if s[:1] == "\ufeff":
            raise __getattr__("JSONDecodeError")("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    elif isinstance(s, (bytes, bytearray)):
        s = s.decode(_encoding(s), "surrogatepass")
    else:
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    if cls is None and not kw:
        return read(s, 0, True, True, ())[0]
    hooks = ("object_hook", "object_pairs_hook", "parse_float", "parse_int", "parse_constant")
    options = {name: value for name, value in kw.items() if value is not None or name not in hooks}
    return (cls or __getattr__("JSONDecoder"))(**options).decode(s)


def load(fp: Any, **kw: Any) -> Any:
    return loads(fp.read(), **kw)


def _encoding(data: bytes | bytearray) -> str:
    """A document starts with a byte order mark or an ASCII character, whose zero bytes give its encoding away."""
    if data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "utf-32"
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    if data.startswith(b"\0") and len(data) > 1:
        return "utf-16-be" if data[1] else "utf-32-be"
    if data[1:2] == b"\0":
        return "utf-32-le" if data[2:4] == b"\0\0" else "utf-16-le"
    return "utf-8-sig"
