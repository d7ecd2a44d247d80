from collections.abc import Generator
from typing import Any

class ToolCall:
    """A call of an async tool. Awaiting it yields it to the event loop until it is done."""
    def done(self) -> bool: ...
    def result(self) -> Any: ...
    def __await__(self) -> Generator[Any, None, Any]: ...

def now_ns() -> int:
    """The host's clock in UTC, plus the time slept."""

def monotonic_ns() -> int: ...
def sleep(seconds: float, /) -> None:
    """Moves the clocks on, without blocking."""

def entropy(count: int, /) -> bytes:
    """Random bytes, from the request's seed if it has one."""

def has_tools() -> bool: ...
def pending_calls() -> int: ...
def wait(timeout: float | None, /) -> list[ToolCall]:
    """Pauses until some calls of async tools have settled, and gives those. With none out, it sleeps instead."""

def define(source: str, namespace: dict[str, Any], /) -> None:
    """Runs generated source with `namespace` as its globals. The policy judges it as it runs."""

def caller_module() -> str:
    """The `__name__` of the code that called the running function."""

def member(module: str, name: str, /) -> Any:
    """A variable of any module, which is imported if need be. The policy is not asked: pass only names of our own."""

def get_unjudged(object: Any, name: str, default: Any = ..., /) -> Any:
    """`getattr` for a name of our own that is no literal. The policy is not asked."""

def set_unjudged(object: Any, name: str, value: Any, /) -> None:
    """`setattr` for a name of our own, or one that a class body has assigned. No policy or `__setattr__` is asked."""

def main_global(name: str, /) -> Any:
    """A variable of the program, or `NameError`."""

def set_main_global(name: str, value: Any = ..., /) -> None:
    """Assigns a variable of the program, or without a value unbinds it."""

def is_coroutine_function(function: object, /) -> bool: ...
def step_async(generator: Any, value: Any, throw: bool, /) -> tuple[bool | None, Any]:
    """Resumes an async generator: `True` and an item, `False` and what it awaits, or `None` at its end."""
