"""What a probe has seen. Each event is printed at once, since a limit may end the run at any time."""

from __future__ import annotations

import json
from typing import Any

MAX_EVENTS = 40
MAX_TEXT = 8192


class Journal:
    def __init__(self) -> None:
        self.job: dict[str, Any] = {"needle": "", "found": True}
        # Until the entry is called, the program only sets itself up.
        self.armed = False
        # The call at the place is under way.
        self.inside = False
        # The first stand-in that was given the input, and whose original might have refused it.
        self.doubt: str | None = None
        # One that was told what inputs to refuse, which may have been while the program was loaded.
        self.validator: str | None = None
        # How often each stand-in whose original might have ended the run was used.
        self.uses: dict[str, int] = {}
        # The input was a bound parameter of a query.
        self.is_looked_up = False
        # Stand-ins whose originals might have hashed further or said how often, and might have drawn entropy.
        self.unknown_work: str | None = None
        self.unknown_text: str | None = None
        # Rounds of hashing so far.
        self.work = 0
        self.events = 0

    def write(self, event: str, **fields: object) -> None:
        print(f"\n{self.job['tag']}{json.dumps({event: fields})}")

    def has_room(self) -> bool:
        self.events += self.armed
        return self.armed and self.events <= MAX_EVENTS

    def carries(self, value: object) -> bool:
        return bool(self.job["needle"]) and self.job["needle"] in str(plain(value)).lower()


def plain(value: Any, depth: int = 3) -> Any:
    """A value as JSON. What has no plain form is null."""
    if isinstance(value, str):
        return value[:MAX_TEXT].encode(errors="replace").decode()
    if isinstance(value, (bytes, bytearray)):
        return value[:MAX_TEXT].decode("latin-1")
    if isinstance(value, int):
        return value if abs(value) < 1 << 63 else float(min(abs(value), 1 << 999))
    if isinstance(value, float):
        return value if abs(value) < 1e300 else None
    if isinstance(value, dict) and depth:
        return plain(list(value.values()), depth)
    if isinstance(value, (list, tuple, set)) and depth:
        return [plain(item, depth - 1) for item, _ in zip(value, range(64), strict=False)]
    return str(value) if type(value).__name__ in ("Path", "PosixPath", "UUID", "Decimal") else None


journal = Journal()
