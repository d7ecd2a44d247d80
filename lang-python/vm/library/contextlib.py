"""Context managers: made from generators, stacked, or ready for use."""

from __future__ import annotations

from abc import ABC, abstractmethod

from _interface import Interface
from _vm import get_unjudged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "AbstractAsyncContextManager",
    "AbstractContextManager",
    "AsyncContextDecorator",
    "AsyncExitStack",
    "ContextDecorator",
    "ExitStack",
    "aclosing",
    "asynccontextmanager",
    "closing",
    "contextmanager",
    "nullcontext",
    "redirect_stderr",
    "redirect_stdout",
    "suppress",
]


class AbstractContextManager(Interface, ABC):
    __abc_methods__ = ("__enter__", "__exit__")

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, exc_type: object, exc_value: object, traceback: object) -> Any:
        pass


class AbstractAsyncContextManager(Interface, ABC):
    __abc_methods__ = ("__aenter__", "__aexit__")

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, exc_type: object, exc_value: object, traceback: object) -> Any:
        pass


def _named_after(wrapped: Any, wrapper: Any) -> Any:
    from functools import update_wrapper

    return update_wrapper(wrapper, wrapped)


class ContextDecorator:
    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        def managed(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwargs)

        return _named_after(func, managed)


class AsyncContextDecorator:
    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Any) -> Any:
        async def managed(*args: Any, **kwargs: Any) -> Any:
            async with self._recreate_cm():
                return await func(*args, **kwargs)

        return _named_after(func, managed)


class _FromGenerator:
    def __init__(self, start: Any) -> None:
        self._start = start
        self.gen = start()

    def _recreate_cm(self) -> Any:
        return type(self)(self._start)


def _passed_through(raised: BaseException, thrown: BaseException | None, traceback: Any) -> bool:
    """Whether the generator left `thrown` alone, in which case it gets back the traceback that it came with."""
    # A generator turns a `StopIteration` into a `RuntimeError` on the way.
    cause = raised.__cause__ if isinstance(thrown, (StopIteration, StopAsyncIteration)) else None
    if thrown is None or (raised is not thrown and cause is not thrown):
        return False
    thrown.__traceback__ = traceback
    return True


class _GeneratorContextManager(_FromGenerator, ContextDecorator):
    def __enter__(self) -> Any:
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, traceback: object) -> bool:
        try:
            next(self.gen) if kind is None else self.gen.throw(kind() if error is None else error)
        except BaseException as raised:
            if _passed_through(raised, error, traceback):
                return False
            if isinstance(raised, StopIteration):
                return kind is not None
            raise
        self.gen.close()
        raise RuntimeError("generator didn't stop" + ("" if kind is None else " after throw()"))


class _AsyncGeneratorContextManager(_FromGenerator, AsyncContextDecorator):
    async def __aenter__(self) -> Any:
        async for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    async def __aexit__(self, kind: type[BaseException] | None, error: BaseException | None, traceback: object) -> bool:
        try:
            await (self.gen.asend(None) if kind is None else self.gen.athrow(kind() if error is None else error))
        except BaseException as raised:
            if _passed_through(raised, error, traceback):
                return False
            if isinstance(raised, StopAsyncIteration):
                return kind is not None
            raise
        await self.gen.aclose()
        raise RuntimeError("generator didn't stop" + ("" if kind is None else " after athrow()"))


def contextmanager(func: Any) -> Any:
    return _named_after(func, lambda *args, **kwargs: _GeneratorContextManager(lambda: func(*args, **kwargs)))


def asynccontextmanager(func: Any) -> Any:
    return _named_after(func, lambda *args, **kwargs: _AsyncGeneratorContextManager(lambda: func(*args, **kwargs)))


class closing:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *details: object) -> None:
        self.thing.close()


class aclosing:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *details: object) -> None:
        await self.thing.aclose()


class nullcontext:
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *details: object) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *details: object) -> None:
        pass


class suppress:
    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, traceback: object) -> bool:
        if kind is None or issubclass(kind, self._exceptions):
            return kind is not None
        if not isinstance(error, BaseExceptionGroup):
            return False
        rest = error.split(self._exceptions)[1]
        if rest is not None:
            raise rest
        return True


class _Redirect:
    _stream = ""

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._replaced: list[Any] = []

    def _swap(self, stream: Any) -> Any:
        import sys

        # Spelled out, because a program can change `_stream`.
        if self._stream == "stdout":
            previous, sys.stdout = sys.stdout, stream
        else:
            previous, sys.stderr = sys.stderr, stream
        return previous

    def __enter__(self) -> Any:
        self._replaced.append(self._swap(self._target))
        return self._target

    def __exit__(self, *details: object) -> None:
        self._swap(self._replaced.pop())


class redirect_stdout(_Redirect):
    _stream = "stdout"


class redirect_stderr(_Redirect):
    _stream = "stderr"


def _require_manager(manager: Any, enter: str, leave: str, kind: str) -> None:
    cls = type(manager)
    if get_unjudged(cls, enter, None) is None or get_unjudged(cls, leave, None) is None:
        raise TypeError(f"'{cls.__module__}.{cls.__qualname__}' object does not support the {kind} protocol")


class _Stack:
    def __init__(self) -> None:
        # Each takes the arguments of `__exit__`, and is paired with whether its result is to be awaited.
        self._exits: list[tuple[Any, bool]] = []

    def enter_context(self, cm: Any) -> Any:
        _require_manager(cm, "__enter__", "__exit__", "context manager")
        entered = cm.__enter__()
        self.push(cm)
        return entered

    def push(self, exit: Any) -> Any:
        self._exits.append((exit.__exit__ if hasattr(type(exit), "__exit__") else exit, False))
        return exit

    def callback(self, callback: Any, /, *args: Any, **kwargs: Any) -> Any:
        def leave(*details: object) -> None:
            callback(*args, **kwargs)

        self.push(leave)
        return callback

    def pop_all(self) -> Any:
        successor = type(self)()
        successor._exits, self._exits = self._exits, []
        return successor

    async def _unwind(self, original: BaseException | None) -> tuple[BaseException | None, bool]:
        """Runs the exits as nested `with` statements would. Gives a new error to raise, and whether one was swallowed."""
        error = original
        while self._exits:
            leave, is_async = self._exits.pop()
            try:
                outcome = leave(None, None, None) if error is None else leave(type(error), error, error.__traceback__)
                if await outcome if is_async else outcome:
                    error = None
            except BaseException as raised:  # noqa: BLE001
                if raised is not error and raised is not original and raised.__context__ in (None, original):
                    raised.__context__ = error
                error = raised
        return None if error is original else error, error is None and original is not None


def _conclude(error: BaseException | None, swallowed: bool) -> bool:
    if error is None:
        return swallowed
    context = error.__context__
    try:
        raise error
    finally:
        error.__context__ = context


class ExitStack(_Stack):
    def __enter__(self) -> Any:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, traceback: object) -> Any:
        # With nothing to await, the coroutine finishes in its first step.
        try:
            self._unwind(error).send(None)
        except StopIteration as finished:
            outcome = finished.value
        return _conclude(*outcome)

    def close(self) -> None:
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack):
    async def enter_async_context(self, cm: Any) -> Any:
        _require_manager(cm, "__aenter__", "__aexit__", "asynchronous context manager")
        entered = await cm.__aenter__()
        self.push_async_exit(cm)
        return entered

    def push_async_exit(self, exit: Any) -> Any:
        self._exits.append((exit.__aexit__ if hasattr(type(exit), "__aexit__") else exit, True))
        return exit

    def push_async_callback(self, callback: Any, /, *args: Any, **kwargs: Any) -> Any:
        async def leave(*details: object) -> None:
            await callback(*args, **kwargs)

        self.push_async_exit(leave)
        return callback

    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, kind: type[BaseException] | None, error: BaseException | None, traceback: object) -> bool:
        return _conclude(*await self._unwind(error))

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)
