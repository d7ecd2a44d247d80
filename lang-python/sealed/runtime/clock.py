"""A fixed clock and fixed randomness, for a request that asks for them.

As on the VM, the clock then moves only with the program's steps and sleeps, so that a run can be repeated.
"""

import ctypes
import gc
import sys
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from .control import current

NANOS_PER_STEP = 20
NANOS_PER_TICK = 1_000_000

real_time, real_sleep = time.time_ns, time.sleep
slept = 0


def time_ns() -> int:
    if current.job["now"] is None:
        return real_time()
    return int(current.job["now"] + current.steps_taken() * NANOS_PER_STEP // NANOS_PER_TICK * NANOS_PER_TICK + slept)


def seconds() -> float:
    return time_ns() / 1e9


def sleep(duration: float, /) -> None:
    global slept
    real_sleep(duration)
    slept += int(duration * 1e9)


def by_default_now(function: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda moment=None, /: function(seconds() if moment is None else moment)


@cache
def replace_clocks() -> None:
    from datetime import UTC, datetime

    strftime, asctime = time.strftime, time.asctime
    vars(time).update(
        {name: by_default_now(getattr(time, name)) for name in ("gmtime", "localtime", "ctime")},
        time=seconds,
        time_ns=time_ns,
        sleep=sleep,
        strftime=lambda form, moment=None, /: strftime(form, moment or time.localtime()),
        asctime=lambda moment=None, /: asctime(moment or time.localtime()),
    )
    # A subclass would show in every `repr` and `type`, so the class itself is changed.
    gc.get_referents(vars(datetime))[0].update(
        now=classmethod(lambda kind, tz=None: kind.fromtimestamp(seconds(), tz)),
        utcnow=classmethod(lambda kind: kind.fromtimestamp(seconds(), UTC).replace(tzinfo=None)),
    )
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(datetime))


def start(now: int | None, seed: int | None, is_first: bool) -> None:
    global slept
    slept = 0
    if now is not None:
        replace_clocks()
    if seed is not None:
        import random

        random.seed(seed)
    # Every cell would otherwise go on from the state that numpy had in the worker. `random` sees to that itself.
    if "numpy.random" in sys.modules and (is_first or seed is not None):
        sys.modules["numpy.random"].seed(None if seed is None else seed % (1 << 32))
