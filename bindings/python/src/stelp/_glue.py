"""The module that uniffi generates, adjusted in three places. Its version is pinned in the native library's manifest.

It raises this package's exceptions, so that no call needs a wrapper. Text crosses without its general buffer builder,
which costs as much as a short program's whole run. And its objects refuse to be copied or pickled.
"""

import ctypes
import re
from typing import Any, NoReturn

from ._errors import Error, PolicyError, RequestError
from ._native import stelp_native

native: Any = stelp_native

_lift_native_error = native._UniffiFfiConverterTypeStelpError.lift
_allocate = native._UniffiLib.ffi_stelp_native_rustbuffer_alloc
_free = native._UniffiLib.ffi_stelp_native_rustbuffer_free
_Status = native._UniffiRustCallStatus


def _lift_error(buffer: Any) -> Error:
    error = _lift_native_error(buffer)
    if isinstance(error, native.StelpError.Policy):
        return PolicyError(error.reason, line=error.line)
    # The place is in JSON that the caller never saw.
    reason = re.sub(r" at line 1 column \d+$", "", error.reason)
    return (RequestError if isinstance(error, native.StelpError.Request) else Error)(reason)


def _lower_text(text: str) -> Any:
    data = text.encode()
    if len(data) >= 2**31:
        raise RequestError("a text of 2 GiB or more cannot be passed to stelp")
    buffer = _allocate(len(data), _Status())
    ctypes.memmove(buffer.data, data, buffer.len)
    return buffer


def _lift_text(buffer: Any) -> str:
    data: bytes = buffer.data[: buffer.len]
    _free(buffer, _Status())
    return data.decode()


def _refuse_copy(handle: object) -> NoReturn:
    """A handle is an address, which a copy would free again and another process would follow."""
    raise TypeError(f"a stelp {type(handle).__name__} cannot be pickled or copied; make another from its `Policy`")


for _class in vars(native).values():
    if isinstance(_class, type) and hasattr(_class, "_uniffi_clone_handle"):
        _class.__reduce__ = _refuse_copy  # type: ignore[method-assign, assignment]
native._UniffiFfiConverterTypeStelpError.lift = staticmethod(_lift_error)
native._UniffiFfiConverterString.lower = staticmethod(_lower_text)
native._UniffiFfiConverterString.lift = staticmethod(_lift_text)
# What Python's zeroed structure holds already.
_Status.default = staticmethod(_Status)
