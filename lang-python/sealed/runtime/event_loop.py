"""Makes asyncio wait for tools: a loop that has nothing to do gives the host its turn."""

from collections.abc import Callable
from functools import cache
from typing import Any

from . import tools


@cache
def install() -> None:
    # Importing asyncio takes longer than most programs do.
    import asyncio
    import selectors

    class Selector(selectors.PollSelector):
        def select(self, timeout: float | None = None) -> Any:
            if tools.out and timeout != 0 and not super().select(0):
                tools.wait()
                timeout = 0
            return super().select(timeout)

    class Loop(asyncio.SelectorEventLoop):
        def create_task(self, coro: Any, **options: Any) -> Any:
            return super().create_task(tools.awaitable(coro), **options)

    class Policy(asyncio.DefaultEventLoopPolicy):
        def new_event_loop(self) -> Any:
            return Loop(Selector())

    asyncio.set_event_loop_policy(Policy())


def run(body: Any) -> None:
    """Runs a program that awaits at its top level."""
    import asyncio

    install()
    asyncio.run(body)


def of_all(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *items, **options: function(*map(tools.awaitable, items), **options)


def of_first(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda item, *rest, **options: function(tools.awaitable(item), *rest, **options)


def of_each(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda items, **options: function([tools.awaitable(item) for item in items], **options)


# What takes awaitables, and so has to take the results of tools too.
ADAPTED = {
    "gather": of_all,
    "as_completed": of_each,
    **dict.fromkeys(("ensure_future", "run", "shield", "wait_for"), of_first),
}
