"""The parts of the interpreter that are best written in Python: loops over a program's code, and small generators."""

from __future__ import annotations

import _vm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from typing import Any


def call(function: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    """A call that starts with an empty native stack."""
    return function(*args, **keywords)


def iterate_by_index(sequence: Any) -> Iterator[Any]:
    index = 0
    while True:
        try:
            item = sequence[index]
        except (IndexError, StopIteration):
            return
        yield item
        index += 1


def iterate_until(function: Callable[[], Any], sentinel: Any) -> Iterator[Any]:
    while True:
        try:
            item = function()
        except StopIteration:
            return
        if item is sentinel or sentinel == item:
            return
        yield item


def resolve_bases(bases: tuple[Any, ...]) -> tuple[Any, ...]:
    resolved: list[Any] = []
    for base in bases:
        if isinstance(base, type) or not hasattr(base, "__mro_entries__"):
            resolved.append(base)
        elif isinstance(entries := base.__mro_entries__(bases), tuple):
            resolved += entries
        else:
            raise TypeError("__mro_entries__ must return a tuple")
    return tuple(resolved)


def os_error_text(error: OSError) -> str:
    text = f"[Errno {error.errno}] {error.strerror}"
    return text if error.filename is None else f"{text}: {error.filename!r}"


def delegate(source: Any) -> Generator[Any, Any, Any]:
    return (yield from source)


def ready(value: Any) -> Generator[Any, Any, Any]:
    """What awaiting the result of a tool that is not async comes to."""
    return value
    yield


def await_call(tool_call: _vm.ToolCall) -> Generator[Any, Any, Any]:
    while not tool_call.done():
        yield tool_call
    return tool_call.result()


def run_awaiting(body: Any) -> Any:
    """Runs a program that awaits at its top level."""
    import asyncio

    return asyncio.run(body)


class _Relay:
    """Passes what an async generator awaits on to the event loop."""

    def __init__(self, awaited: Any) -> None:
        self.awaited = awaited

    def __await__(self) -> Generator[Any, Any, Any]:
        return (yield self.awaited)


async def send_async(generator: Any, value: Any, throw: bool) -> Any:
    while True:
        is_item, value = _vm.step_async(generator, value, throw)
        if is_item:
            return value
        if is_item is None:
            raise StopAsyncIteration
        try:
            value, throw = await _Relay(value), False
        except BaseException as error:  # noqa: BLE001
            value, throw = error, True


async def close_async(generator: Any) -> None:
    try:
        await send_async(generator, GeneratorExit(), True)
    except (GeneratorExit, StopAsyncIteration):
        return
    raise RuntimeError("async generator ignored GeneratorExit")


async def next_async_or(awaitable: Any, default: Any) -> Any:
    try:
        return await awaitable
    except StopAsyncIteration:
        return default


class Globals(dict):  # type: ignore[type-arg]
    """What `globals()` gives: a copy of the variables, through which they can also be assigned and deleted."""

    def __setitem__(self, name: str, value: Any) -> None:
        _vm.set_main_global(name, value)
        dict.__setitem__(self, name, value)

    def __delitem__(self, name: str) -> None:
        dict.__delitem__(self, name)
        _vm.set_main_global(name)

    def update(self, *args: Any, **variables: Any) -> None:
        for name, value in dict(*args, **variables).items():
            self[name] = value


def crossable(value: Any, depth: int) -> Any:
    """`value` with the library's objects turned into plain data for the host. What has no such form is left as it is."""
    if depth < 0 or value is None or isinstance(value, (str, int, float)):
        return value
    depth -= 1
    kinds = {f"{base.__module__}.{base.__name__}" for base in type(value).__mro__}
    if "enum.Enum" in kinds:
        return crossable(value.value, depth)
    if "datetime.date" in kinds or "datetime.time" in kinds:
        return value.isoformat()
    if "decimal.Decimal" in kinds or "uuid.UUID" in kinds:
        return str(value)
    if hasattr(type(value), "__dataclass_fields__"):
        from dataclasses import fields

        return {field.name: crossable(getattr(value, field.name), depth) for field in fields(value)}
    if not kinds.isdisjoint(("builtins.dict", "builtins.mappingproxy", "collections.abc.Mapping")):
        return {crossable(key, 0): crossable(item, depth) for key, item in value.items()}
    arrays = ("list", "tuple", "set", "frozenset", "range", "deque", "dict_keys", "dict_values", "dict_items")
    if any(kind.removeprefix("builtins.").removeprefix("collections.") in arrays for kind in kinds):
        return [crossable(item, depth) for item in value]
    return value
