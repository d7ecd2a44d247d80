from typing import Any

def read(text: str, start: int, whole: bool, strict: bool, hooks: tuple[Any, ...], /) -> tuple[Any, int]: ...
def write(
    value: object,
    indent: str | None,
    item_separator: str,
    key_separator: str,
    ensure_ascii: bool,
    allow_nan: bool,
    sort_keys: bool,
    /,
) -> str | None: ...
