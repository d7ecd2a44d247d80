"""The host's values as JSON text. What JSON would change is refused, and never rounded or guessed."""

import dataclasses
import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from ._errors import RequestError

# Every integer that is too large has as many digits, and few texts do.
_MANY_DIGITS = re.compile(r"[0-9]{19}")
# Keys can clash only if one was a number, a bool or None before it became text.
_CONVERTED_KEY = re.compile(r'"(?:-?[0-9][-+.e0-9]*|true|false|null)":')


class Typed:
    """A value with the pydantic serializer that gives it its form."""

    def __init__(self, value: object, serializer: Any) -> None:
        self.value, self.serializer = value, serializer


def plain(value: Any) -> Any:
    """What stands in JSON for a value that `json` does not know."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Typed):
        return _serialized(value.value, value.serializer)
    if hasattr(type(value), "__pydantic_serializer__"):
        return _serialized(value, value.__pydantic_serializer__)
    if dataclasses.is_dataclass(type(value)):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(type(value))}
    if not isinstance(value, bytes | bytearray | memoryview | Iterator):
        if hasattr(value, "tolist"):  # NumPy's arrays and numbers
            return value.tolist()
        # A table that iterates over its column names, as those of pandas do, is no list.
        if isinstance(value, Collection) and type(value).__module__ in ("builtins", "collections"):
            return list(value)
        import pydantic_core

        try:
            return pydantic_core.to_jsonable_python(value, inf_nan_mode="constants")
        except pydantic_core.PydanticSerializationError:
            pass
    raise TypeError(f"a value of type `{type(value).__name__}` has no JSON form")


def _serialized(value: object, serializer: Any) -> Any:
    from pydantic_core import PydanticSerializationError

    options = {"by_alias": True, "warnings": False, "fallback": plain}
    try:
        form = serializer.to_python(value, mode="json", **options)
        # Only the text keeps keys that clash, and only the form keeps a NaN.
        json.loads(serializer.to_json(value, **options), object_pairs_hook=_refuse_clash)
    except PydanticSerializationError as error:
        raise TypeError(error) from None
    return form


def writer(default: Callable[[object], Any]) -> Callable[[object, str], str]:
    """A function from a value, and its name in a message, to JSON text."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=default).encode

    def write(value: object, what: str) -> str:
        try:
            text = encode(value)
            text.encode()
            if _MANY_DIGITS.search(text) or _CONVERTED_KEY.search(text):
                json.loads(text, parse_int=_refuse_large, object_pairs_hook=_refuse_clash)
        except UnicodeEncodeError:
            raise RequestError(f"cannot pass {what} to stelp: a text has a lone surrogate") from None
        except (TypeError, ValueError, RecursionError) as error:
            raise RequestError(f"cannot pass {what} to stelp: {error}") from None
        return text

    return write


def _refuse_large(digits: str) -> None:
    if not -(2**63) <= int(digits) < 2**64:
        raise ValueError("an integer does not fit in 64 bits")


def _refuse_clash(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"two keys of one mapping are both {key!r:.80} in JSON, where every key is a text")


write = writer(plain)


def write_request(source: object, rest: Mapping[str, object]) -> str:
    # A path has a JSON form, and its name would be judged in place of its program.
    if not isinstance(source, str):
        raise RequestError(f"expected a string with the program's text, not a value of type `{type(source).__name__}`")
    return write({"source": source, **rest}, "the request")
