"""What runs programs: the methods that a policy shares with its sessions, and a prepared program."""

import json
from functools import cached_property
from typing import Any, final

from typing_extensions import Unpack

from ._dispatch import Dispatch
from ._job import CancelToken, OnOutput, Output
from ._run import Run
from ._tools import Toolbox, Tools
from ._types import Overrides, Report, Request
from ._values import write, write_request


class _Startable:
    """A native object that starts runs, with the functions for their tools."""

    def __init__(self, _native: Any, _toolbox: Toolbox) -> None:
        self._native, self._toolbox = _native, _toolbox

    def _start(self, request: str, on_output: OnOutput | None) -> tuple[Any, Output | None]:
        run = self._native.start(request)
        if on_output is None:
            return run, None
        output = Output(on_output)
        run.on_output(output)
        return run, output

    def _dispatch(self, request: str, tools: Tools | None, on_output: OnOutput | None) -> Dispatch:
        functions = self._toolbox.including(tools)
        return Dispatch(*self._start(request, on_output), functions)


class Runner(_Startable):
    """Runs programs. Beside its source, each takes the other keys of a request as keywords."""

    def run(
        self,
        source: str,
        *,
        tools: Tools | None = None,
        on_output: OnOutput | None = None,
        cancel: CancelToken | None = None,
        **request: Unpack[Request],
    ) -> Report:
        """Checks a Python program and, if it is allowed, runs it to its end.

        Args:
            tools: Functions for this run alone, for tools that the policy has.
            on_output: Gets what the program prints, as it does, on the calling thread.
            cancel: Stops the run from elsewhere. Ctrl-C stops it too.
        """
        return self._dispatch(write_request(source, request), tools, on_output).wait(cancel)

    async def run_async(
        self,
        source: str,
        *,
        tools: Tools | None = None,
        on_output: OnOutput | None = None,
        cancel: CancelToken | None = None,
        **request: Unpack[Request],
    ) -> Report:
        """`run`, with async tools and `on_output` on the running loop. Cancelling the task cancels the run."""
        return await self._dispatch(write_request(source, request), tools, on_output).wait_async(cancel)

    def start(self, source: str, *, on_output: OnOutput | None = None, **request: Unpack[Request]) -> Run:
        """A run that has done nothing yet, for a host that answers tool calls itself."""
        return Run(*self._start(write_request(source, request), on_output))


@final
class Session(Runner):
    """Keeps variables, functions and classes from one program to the next, and runs one at a time.

    `Policy.session` makes one.
    """


@final
class Prepared(_Startable):
    """A checked and compiled program, which any number of threads may run at once. `Policy.prepare` makes one.

    A run may give new values to its `inputs`, and replace its `stdin`, `seed` and `now`.
    """

    @cached_property
    def report(self) -> Report:
        """The report of the check. If the program was refused, every run gives it."""
        return Report._read(json.loads(self._native.report()))

    def run(
        self,
        *,
        tools: Tools | None = None,
        on_output: OnOutput | None = None,
        cancel: CancelToken | None = None,
        **overrides: Unpack[Overrides],
    ) -> Report:
        """As `Policy.run`."""
        return self._dispatch(write(overrides, "the request"), tools, on_output).wait(cancel)

    async def run_async(
        self,
        *,
        tools: Tools | None = None,
        on_output: OnOutput | None = None,
        cancel: CancelToken | None = None,
        **overrides: Unpack[Overrides],
    ) -> Report:
        """As `Policy.run_async`."""
        return await self._dispatch(write(overrides, "the request"), tools, on_output).wait_async(cancel)

    def start(self, *, on_output: OnOutput | None = None, **overrides: Unpack[Overrides]) -> Run:
        """As `Policy.start`."""
        return Run(*self._start(write(overrides, "the request"), on_output))
