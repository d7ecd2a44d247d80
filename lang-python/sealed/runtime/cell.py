"""A cell: the process that runs one program, or the programs of one session."""

import builtins
import io
import os
import resource
import signal
import sys
from types import CodeType, ModuleType, TracebackType
from typing import Any, NoReturn

from . import channel, clock, control, evaluation, event_loop, guards, kernel, lines, tools, values
from .control import current

TOP_LEVEL_AWAIT = 0x2000
REPR_CHARACTERS = 8 << 10
RESERVE_BYTES = 2 << 20


def serve(address_space: int) -> NoReturn:
    job = channel.receive()
    # The worker counts a session's processor time, as this limit could never be raised again.
    cpu_seconds = None if job["in_session"] else job["timeout_ms"] // 1000 + 2
    kernel.limit(address_space + job["memory_bytes"] + RESERVE_BYTES, job["processes"], cpu_seconds)
    current.resident_kib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    main = sys.modules["__main__"] = ModuleType("__main__")
    current.namespace = vars(main)
    current.builtins = guards.program_builtins(job) if job["guarded"] else vars(builtins)
    current.namespace["__builtins__"] = current.builtins
    if not job["guarded"]:
        sys.monitoring.set_events(guards.MONITOR, 0)
    if job["in_session"]:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCONT])
    is_first = True
    while True:
        try:
            run(job, is_first)
        except control.Halt:
            pass
        except MemoryError:
            control.end("memory")
        end_other_processes()
        control.flush()
        channel.send({"ready": [name for name, _ in control.variables() if not name.startswith("_stelp")]})
        # The worker sends this when it has obeyed all the orders about the last program.
        signal.sigwait([signal.SIGCONT])
        job, is_first = channel.receive(), False


def run(job: Any, is_first: bool) -> None:
    current.job, current.steps_taken = job, int
    current.halted, current.interrupted = "", False
    tools.out.clear()
    guards.results.clear()
    sys.stdin = io.TextIOWrapper(io.BytesIO(job.pop("stdin").encode()), encoding="utf-8")
    sys.stdout, sys.stderr = control.streams
    current.namespace.update(job.pop("inputs"))
    clock.start(job["now"], job["seed"], is_first)
    sys.setrecursionlimit(1000)
    try:
        current.reserve = bytes(RESERVE_BYTES)
    except MemoryError:
        # A session that is full can still delete a variable.
        pass
    try:
        code = evaluation.compile_quietly(job["code"], control.PROGRAM, "exec", TOP_LEVEL_AWAIT)
        code = lines.renumber(code, job.pop("code")) if job["guarded"] else code
    except (MemoryError, RecursionError, SyntaxError) as error:
        current.running = True
        return control.end({"uncompilable": error.args[0]} if error.args else "memory")
    current.running = True
    execute(code)


def execute(code: CodeType) -> None:
    try:
        if (body := eval(code, current.namespace)) is not None:
            event_loop.run(body)
        if "threading" in sys.modules and not current.job["in_session"]:
            # CPython would wait for the program's threads as it exits.
            sys.modules["threading"]._shutdown()
        control.end(completed(guards.results.pop() if guards.results else None))
    except BaseException as error:  # noqa: BLE001
        if not current.running:
            return
        if isinstance(error, SystemExit) and (error.code is None or (isinstance(error.code, int) and error.code == 0)):
            return control.end({"value": None})
        raised = {"kind": type(error).__name__, "message": text_of(str, error)}
        control.end({"raised": raised}, places(error.__traceback__))


def text_of(form: Any, value: Any) -> str:
    try:
        return str.__str__(form(value))[: REPR_CHARACTERS + 1]
    except Exception:  # noqa: BLE001
        return "<exception str() failed>" if form is str else values.picture(value, REPR_CHARACTERS)


def completed(value: Any) -> object:
    encoder = values.Encoder(current.job["output_bytes"])
    try:
        return {"value": encoder.plain(value)}
    except Exception as error:  # noqa: BLE001
        is_huge = isinstance(error, values.Oversized)
        return {"repr": values.picture(value, REPR_CHARACTERS) if is_huge else text_of(repr, value)}


def places(traceback: TracebackType | None) -> list[control.Place]:
    found = []
    while traceback:
        found.append((traceback.tb_frame.f_code, traceback.tb_lasti))
        traceback = traceback.tb_next
    return found


def end_other_processes() -> None:
    """Those of this cell's namespace. The worker kills a cell that keeps any."""
    assert os.getpid() == 1
    try:
        os.kill(-1, signal.SIGKILL)
        while True:
            os.wait()
    except (ChildProcessError, ProcessLookupError):
        pass
