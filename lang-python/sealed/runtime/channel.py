"""The pipe to the host: a line of JSON for each message. `src/protocol.rs` says what they mean."""

import _thread
import json
import os
from typing import Any

CHANNEL = 3

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode
decode = json.JSONDecoder().decode
# A question and its answer belong together, whichever thread or process asks.
lock = _thread.RLock()


def send(message: object) -> None:
    data = memoryview((encode(message) + "\n").encode(errors="replace"))
    while data:
        data = data[os.write(CHANNEL, data) :]


def receive() -> Any:
    # The host sends nothing unasked, so no read goes past the end of a line.
    parts = [os.read(CHANNEL, 1 << 12)]
    while not parts[-1].endswith(b"\n"):
        if not parts[-1]:
            os._exit(0)
        parts.append(os.read(CHANNEL, 1 << 16))
    return decode(b"".join(parts).decode())


def exchange(message: object) -> Any:
    with lock:
        os.lockf(CHANNEL, os.F_LOCK, 0)
        try:
            send(message)
            return receive()
        finally:
            os.lockf(CHANNEL, os.F_ULOCK, 0)
