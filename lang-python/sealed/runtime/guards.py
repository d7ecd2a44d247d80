"""What guarded code calls, and the builtins that it runs with. `src/generate` writes the calls."""

import builtins
import sys
from itertools import chain, compress, repeat
from operator import length_hint
from types import CodeType, SimpleNamespace
from typing import Any

from . import attributes, control, evaluation, modules, tools
from .control import current

# Room on the stack for the guards themselves.
SPARE_FRAMES = 10
# A number in `sys.monitoring` that no debugger or profiler uses.
MONITOR = 4
# The flags of the code of a generator and of an async one.
GENERATORS = 0x20 | 0x200

STAND_INS = {
    **{name: getattr(attributes, name) for name in ("getattr", "hasattr", "setattr", "delattr", "vars")},
    **{name: getattr(evaluation, name) for name in ("eval", "exec", "compile")},
    **tools.ERRORS,
}
results: list[Any] = []


def limit(steps: int, stack_depth: int) -> None:
    """Steps are drawn from an iterator in C, which is the cheapest counter that CPython has. It counts depth itself."""
    budget = repeat(True, steps := min(steps, sys.maxsize))

    def exhausted() -> Any:
        # A generator from an earlier program of the session goes on with the steps of this one.
        return control.halt("steps") if current.builtins["_stelp_step"] is step else current.builtins["_stelp_step"]()

    source = chain(budget, iter(exhausted, None))
    step = source.__next__
    current.steps_taken = lambda: steps - length_hint(budget)
    current.builtins.update(_stelp_step=step, _stelp_steps=source, _stelp_loop=compress)
    depth, frame = 0, sys._getframe().f_back
    while frame:
        depth, frame = depth + 1, frame.f_back
    sys.setrecursionlimit(min(depth + stack_depth + SPARE_FRAMES, control.NO_DEPTH_LIMIT))


def refuse_recursion() -> None:
    sys.monitoring.register_callback(MONITOR, sys.monitoring.events.PY_START, on_start)
    sys.monitoring.set_events(MONITOR, sys.monitoring.get_events(MONITOR) | sys.monitoring.events.PY_START)


def on_start(code: CodeType, _offset: int) -> object:
    """A generator starts only when it is first drawn on, perhaps by another of its kind, which is no recursion."""
    if not code.co_filename.startswith(control.PROGRAM) or code.co_flags & GENERATORS or code.co_name == "<module>":
        return sys.monitoring.DISABLE
    started, *outer = control.stack()
    # A frame does not tell its function. Two closures of one text, such as a decorator's wrappers, are two functions.
    for frame in outer:
        if frame.f_code is code and all(frame.f_locals.get(it) is started.f_locals.get(it) for it in code.co_freevars):
            control.require("syntax", "recursion")
    return None


GUARDS = SimpleNamespace(
    limit=limit,
    refuse_recursion=refuse_recursion,
    handle=control.handle,
    module=modules.leaf,
    package=modules.package,
    member=modules.member,
    everything=modules.everything,
    dynamic_import=modules.dynamic_import,
    attribute=attributes.attribute,
    positional=attributes.positional,
    awaitable=tools.awaitable,
    result=results.append,
)


def watch_exceptions() -> None:
    monitoring = sys.monitoring
    monitoring.use_tool_id(MONITOR, "stelp")
    monitoring.register_callback(MONITOR, monitoring.events.RAISE, control.on_raise)
    monitoring.set_events(MONITOR, monitoring.events.RAISE)


def program_builtins(job: Any) -> dict[str, Any]:
    names = vars(builtins) | STAND_INS
    for name in job["refused_builtins"]:
        names.pop(name, None)
    names.update({name: tools.Tool(name) for name in job["tools"]})
    return names | {"_stelp": GUARDS, "__import__": modules.import_for_c, "__build_class__": builtins.__build_class__}
