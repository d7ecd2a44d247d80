"""The host's values as JSON text. What JSON would change is refused, and never rounded or guessed."""

import dataclasses
import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from ._errors import RequestError

# Every integer that is too large has as many digits, and few texts do.
_MANY_DIGITS = re.compile(r"[0-9]{19}")


def plain(value: Any) -> Any:
    """What stands in JSON for a value that `json` does not know."""
    if isinstance(value, Mapping):
        return dict(value)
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
            return pydantic_core.to_jsonable_python(value, by_alias=True, inf_nan_mode="constants")
        except pydantic_core.PydanticSerializationError:
            pass
    raise TypeError(f"a value of type `{type(value).__name__}` has no JSON form")


def writer(default: Callable[[object], Any]) -> Callable[[object, str], str]:
    """A function from a value, and its name in a message, to JSON text."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=default).encode

    def write(value: object, what: str) -> str:
        try:
            text = encode(value)
            text.encode()
            if _MANY_DIGITS.search(text):
                json.loads(text, parse_int=_refuse_large)
        except UnicodeEncodeError:
            raise RequestError(f"cannot pass {what} to stelp: a text has a lone surrogate") from None
        except (TypeError, ValueError, RecursionError) as error:
            raise RequestError(f"cannot pass {what} to stelp: {error}") from None
        return text

    return write


def _refuse_large(digits: str) -> None:
    if not -(2**63) <= int(digits) < 2**64:
        raise ValueError("an integer does not fit in 64 bits")


write = writer(plain)
