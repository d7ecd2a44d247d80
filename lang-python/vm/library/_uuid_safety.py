"""`uuid.SafeUUID`, kept apart so that `uuid` need not import `enum`."""

from enum import Enum

__all__: list[str] = []


class SafeUUID(Enum):
    __module__ = "uuid"
    safe = 0
    unsafe = -1
    unknown = None
