"""The records of `sys`, and its estimate of sizes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _record(title: str, **fields: Any) -> Any:
    def show(self: Any) -> str:
        return f"sys.{title}({', '.join([f'{name}={value!r}' for name, value in fields.items()])})"

    return type(title, (tuple,), {**fields, "__repr__": show, "__module__": "sys", "__slots__": ()})(fields.values())


version = _record("version_info", major=3, minor=12, micro=0, releaselevel="final", serial=0)
floats = _record(
    "float_info",
    max=1.7976931348623157e308,
    max_exp=1024,
    max_10_exp=308,
    min=2.2250738585072014e-308,
    min_exp=-1021,
    min_10_exp=-307,
    dig=15,
    mant_dig=53,
    epsilon=2.220446049250313e-16,
    radix=2,
    rounds=1,
)
ints = _record(
    "int_info", bits_per_digit=30, sizeof_digit=4, default_max_str_digits=4300, str_digits_check_threshold=640
)
hashes = _record("hash_info", width=64, modulus=(1 << 61) - 1, inf=314159, nan=0, imag=1000003)


def size_of(value: Any) -> int:
    """What 64-bit CPython would say for a value that has no spare capacity."""
    if isinstance(value, int):
        return 24 + 4 * max(1, (value.bit_length() + 29) // 30)
    if isinstance(value, str):
        widest = ord(max(value, default="a"))
        width = 1 if widest < 0x100 else 2 if widest < 0x10000 else 4
        return (40 if widest < 0x80 else 56) + width * (len(value) + 1)
    for kind, empty, each in ((tuple, 40, 8), (list, 56, 8), (bytes, 33, 1), (bytearray, 56, 1), (dict, 64, 40)):
        if isinstance(value, kind):
            return empty + each * len(value)
    if isinstance(value, (set, frozenset)):
        return 216 if len(value) < 5 else 216 + 64 * len(value)
    return 16 if value is None else 24 if isinstance(value, float) else 32 if isinstance(value, complex) else 48
