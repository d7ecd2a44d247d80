"""The program that is under way: asking the host about it, halting it, and telling how it ended.

A halt is reported at once, from where it happens. Outside a session the process then ends. In a session the stack is
unwound by `Halt`, which the guards keep out of the program's handlers and functions.
"""

import _thread
import opcode
import os
import resource
import signal
import sys
from collections.abc import Callable, Iterable
from itertools import islice
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any, NoReturn

from . import channel, files, lines, values

PROGRAM = "<program>"
FRAMES_AT_EACH_END = 32
SHOWN_VARIABLES, SHOWN_CHARACTERS = 200, 500
NO_DEPTH_LIMIT = 1 << 30
NESTED = channel.decode("[" * 40 + "]" * 40)
RAISE = opcode.opmap["RAISE_VARARGS"]

type Place = tuple[CodeType, int]


class Halt(SystemExit):
    """A kind of `SystemExit`, because event loops let that through."""


class Current:
    job: Any = None
    namespace: dict[str, Any] = {}  # noqa: RUF012
    # The program's own builtins, with the guards and the tools.
    builtins: dict[str, Any] = {}  # noqa: RUF012
    running = interrupted = False
    # Why, if it has been.
    halted = ""
    # The thread that is talking to the host, which an interruption must wait for.
    talking: int | None = None
    steps_taken: Callable[[], int] = int
    # Address space that is given back to report that there is none left.
    reserve = b""
    resident_kib = 0
    # A `MemoryError` or `RecursionError` that was raised by a `raise`, and is an ordinary exception.
    ordinary: object = None


current = Current()
passed: dict[str, set[str]] = {"attributes": set(), "builtins": set(), "imports": set(), "syntax": set()}
streams = sys.stdout, sys.stderr


def flush() -> None:
    for stream in streams:
        try:
            stream.flush()
        except (OSError, RuntimeError, ValueError):
            pass


def exchange(message: object) -> Any:
    """The host's answer, unless that is to stop."""
    flush()
    with channel.lock:
        if not current.running:
            raise Halt
        current.talking = _thread.get_ident()
        try:
            answer = channel.exchange(message)
        finally:
            current.talking = None
    if answer is None or current.interrupted:
        halt("stopped")
    return answer[0]


def ask(question: str, body: object) -> Any:
    return exchange({"ask": {question: body}})


def require(names: str, name: str) -> None:
    """Halts the run unless the policy's list of `names` allows this one."""
    if name not in passed[names]:
        ask("require", [names, name])
        passed[names].add(name)


def allowed(names: str, candidates: list[str]) -> set[str]:
    if unknown := [name for name in candidates if name not in passed[names]]:
        passed[names].update(name for name, yes in zip(unknown, ask("allows", [names, unknown]), strict=True) if yes)
    return passed[names].intersection(candidates)


def stack() -> list[FrameType]:
    """The program's frames that are under way, innermost first."""
    frames, frame = [], sys._getframe().f_back
    while frame:
        if frame.f_code.co_filename.startswith(PROGRAM):
            frames.append(frame)
        frame = frame.f_back
    return frames


def caller() -> FrameType:
    """The innermost of them."""
    frame = sys._getframe()
    while frame.f_back and not frame.f_code.co_filename.startswith(PROGRAM):
        frame = frame.f_back
    return frame


def describe(places: Iterable[Place]) -> list[object]:
    own = [place for place in places if place[0].co_filename.startswith(PROGRAM)]
    del own[FRAMES_AT_EACH_END:-FRAMES_AT_EACH_END]
    frames: list[object] = []
    for code, offset in own:
        # Code of an earlier program, or of `eval`, has no place in this one.
        positions = lines.originals[id(code)][1].co_positions() if id(code) in lines.originals else ()
        position = next(islice(positions, max(offset, 0) // 2, None), (None,))
        frames.append([code.co_name, None if None in position else position])
    return frames


def variables() -> list[tuple[str, Any]]:
    named = [(name, value) for name, value in list(current.namespace.items()) if type(name) is str]
    return [(name, value) for name, value in named if not name.startswith("__")]


def end(outcome: object, places: Iterable[Place] = ()) -> None:
    """Tells the host how the program ended, unless it has been told."""
    if os.getpid() != 1:
        # A process that the program forked has no say.
        flush()
        os._exit(0)
    if not current.running:
        return
    current.running, current.reserve = False, b""
    sys.setrecursionlimit(NO_DEPTH_LIMIT)
    flush()
    with channel.lock:
        try:
            if current.job["collects_files"] and not files.hand_over(value for _, value in variables()):
                outcome = "files"
        except MemoryError:
            outcome = "memory"
        code = (FunctionType, BuiltinFunctionType, type, ModuleType)
        data = (item for item in variables() if not issubclass(type(item[1]), code)) if current.job["variables"] else ()
        growth = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - current.resident_kib
        report = {
            "outcome": outcome,
            "frames": describe(places),
            "variables": [
                (name, values.picture(value, SHOWN_CHARACTERS)) for name, value in islice(data, SHOWN_VARIABLES)
            ],
            "steps": current.steps_taken(),
            "peak_memory_bytes": max(growth, 0) << 10,
        }
        channel.send({"end": report})
    if not current.job["in_session"]:
        os._exit(0)


def halt(why: str) -> NoReturn:
    sys.setrecursionlimit(NO_DEPTH_LIMIT)
    current.reserve = b""
    current.halted, current.builtins["_stelp_step"] = current.halted or why, handle
    # If the stack of C is too full to report, this raises, and `on_raise` tries again further out.
    repr(NESTED)
    end(current.halted, [(frame.f_code, frame.f_lasti) for frame in reversed(stack())])
    if _thread.get_native_id() != 1:
        _thread.interrupt_main(signal.SIGUSR1)
    raise Halt


def handle() -> bool:
    """The guard at the start of a handler. If the stack is full, calling it sends the error on to where it is seen."""
    if current.halted:
        raise Halt
    return True


def on_interrupt(_signal: int, _frame: object) -> None:
    if current.running and current.talking is None:
        halt("stopped")
    elif current.running:
        current.interrupted = True
    elif current.halted and stack():
        raise Halt


def on_raise(code: CodeType, offset: int, error: BaseException) -> None:
    """Sees every exception before any handler does, and halts at those that stand for a limit or a violation."""
    if current.halted and current.running:
        halt(current.halted)
    if not isinstance(error, (MemoryError, RecursionError, NameError)) or not current.running:
        return
    if code.co_code[offset] == RAISE:
        current.ordinary = error
    elif error is current.ordinary:
        pass
    elif not isinstance(error, NameError):
        sys.setrecursionlimit(NO_DEPTH_LIMIT)
        halt("memory" if isinstance(error, MemoryError) else "stack")
    elif error.name in current.job["refused_builtins"]:
        # The check took it for the program's own variable, which it has not become.
        require("builtins", str(error.name))
