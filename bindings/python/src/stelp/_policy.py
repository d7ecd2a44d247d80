"""The policy, and the two other things that run programs under it: a session and a prepared program."""

from __future__ import annotations

import inspect
import json
import os
from collections.abc import Callable, Mapping
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from typing_extensions import Unpack

from ._dispatch import Dispatch
from ._errors import RequestError
from ._glue import native
from ._job import Call, CancelToken, OnOutput, Output
from ._relay import Model, Relay
from ._run import Run
from ._tools import Tool, Tools, by_name
from ._types import Language, Overrides, Repair, RepairOptions, Report, Request, Verification, VerifyOptions
from ._values import write

AuditLog = str | os.PathLike[str] | Callable[[dict[str, Any]], object]


class _RepairRequest(Request, RepairOptions, total=False):
    pass


class _VerifyRequest(Request, VerifyOptions, total=False):
    pass


class _Runner:
    """Runs programs. Beside its source, each takes the other keys of a request as keywords."""

    _native: Any
    _functions: _Functions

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
        functions = self._functions.including(tools)
        run, output = _start(self._native, _request(source, request), on_output)
        return Dispatch(run, functions, output).wait(cancel)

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
        functions = self._functions.including(tools)
        run, output = _start(self._native, _request(source, request), on_output)
        return await Dispatch(run, functions, output).wait_async(cancel)

    def start(self, source: str, *, on_output: OnOutput | None = None, **request: Unpack[Request]) -> Run:
        """A run that has done nothing yet, for a host that answers tool calls itself."""
        return Run(*_start(self._native, _request(source, request), on_output))


class Policy(_Runner):
    """Which part of each language a program may use, with which tools and limits.

    It never changes, threads may share it, and it pickles if its tools do.
    """

    _log: AuditLog | None

    def __init__(self, text: str | Mapping[str, Any] = "", *, tools: Tools = ()) -> None:
        """Reads TOML, JSON or a dict. An empty one is the `standard` preset. For `tools`, see `with_tools`."""
        self._native, self._functions = _Functions().declare(native.Policy.parse(_text(text)), tools)
        self._log = None

    @staticmethod
    def load(path: str | os.PathLike[str], *, tools: Tools = ()) -> Policy:
        """Reads a file, which may extend another."""
        return _policy(*_Functions().declare(native.Policy.load(os.fspath(path)), tools), None)

    def extend(self, text: str | Mapping[str, Any]) -> Policy:
        """The policy that `text` makes when it extends this one. It may allow more, but lifts no `deny`."""
        return _policy(*self._functions.declare(self._native.extend(_text(text)), ()), self._log)

    def narrow(self, overlay: str | Mapping[str, Any]) -> Policy:
        """What both this policy and `overlay` allow. An overlay can only take away, so a tenant may write it."""
        return _policy(self._native.narrow(_text(overlay)), self._functions, self._log)

    def mount(self, name: str, folder: str | os.PathLike[str]) -> Policy:
        """This policy with `folder` readable as `/input/NAME` on sealed CPython."""
        return _policy(self._native.mount(name, os.fspath(folder)), self._functions, self._log)

    def with_tools(self, tools: Tools) -> Policy:
        """This policy with functions, plain or async, as tools. What it already says of a tool stands."""
        return _policy(*self._functions.declare(self._native, tools), self._log)

    def with_audit(self, log: AuditLog) -> Policy:
        """This policy with every check and run appended to a file, or handed to a function record by record.

        What cannot be logged does not happen. The function runs on any thread, and must not use the policy.
        """
        if inspect.iscoroutinefunction(log):
            raise TypeError("an audit log cannot be an async function: a record is written before what it announces")
        if callable(log):
            return _policy(self._native.with_audit(_LogWriter(log)), self._functions, log)
        path = os.path.abspath(log)
        return _policy(self._native.with_audit_file(path), self._functions, path)

    @cached_property
    def _summary(self) -> dict[str, Any]:
        return dict(json.loads(self._native.summary()))

    @property
    def sha256(self) -> str:
        """The hash by which an audit log knows the policy."""
        return str(self._summary["sha256"])

    @property
    def tool_names(self) -> list[str]:
        """The tools that programs may call."""
        return list(self._summary["tools"])

    @property
    def limits(self) -> dict[str, int]:
        """The limits in force."""
        return dict(self._summary["limits"])

    def describe(self, language: Language = "python") -> str:
        """What is allowed, and typed stubs of the tools, for a system prompt."""
        return str(self._native.describe(language))

    def check(self, source: str, **request: Unpack[Request]) -> Report:
        """Judges a program without running it. All violations are reported together."""
        return self._judge(self._native.check, _request(source, request))

    def transpile(self, source: str, **request: Unpack[Request]) -> Report:
        """A check whose report has `transpiled` if the program is allowed: SQL with its filters, or guarded Java."""
        return self._judge(self._native.transpile, _request(source, request))

    def _judge(self, judge: Callable[[str], str], request: str) -> Report:
        # ctypes would swallow a `KeyboardInterrupt` in the log's callback, and the record with it.
        text = Call(_UNSTOPPABLE, lambda: judge(request)).wait() if callable(self._log) else judge(request)
        return Report._read(json.loads(text))

    def prepare(self, source: str, **request: Unpack[Request]) -> Prepared:
        """Checks and compiles a Python program once, to run it often."""
        return Prepared(self._native.prepare(_request(source, request)), self._functions)

    def session(self) -> Session:
        """A new session, with no variables."""
        return Session(self._native.session(), self._functions)

    def repair(
        self,
        source: str,
        model: Model,
        *,
        critic: Model | None = None,
        tools: Tools | None = None,
        cancel: CancelToken | None = None,
        **request: Unpack[_RepairRequest],
    ) -> Repair:
        """Tries a program, and has `model` mend it until it succeeds or the retries are spent.

        Args:
            model: A plain or async function from a chat's messages to the text of the next.
            critic: Another, which first turns each feedback into advice.
        """
        return self._repair(source, [model, critic], tools, request).wait(cancel)

    async def repair_async(
        self,
        source: str,
        model: Model,
        *,
        critic: Model | None = None,
        tools: Tools | None = None,
        cancel: CancelToken | None = None,
        **request: Unpack[_RepairRequest],
    ) -> Repair:
        """`repair`, with async functions on the running loop. Cancelling the task cancels the repair."""
        return await self._repair(source, [model, critic], tools, request).wait_async(cancel)

    def _repair(
        self, source: str, models: list[Model | None], tools: Tools | None, request: _RepairRequest
    ) -> Relay[Repair]:
        work = self._native.repair(*_request_and_options(source, request, RepairOptions))
        return Relay(work, Repair._read, models, self._functions.including(tools))

    def verify(
        self,
        source: str,
        model: Model | None = None,
        *,
        cancel: CancelToken | None = None,
        **request: Unpack[_VerifyRequest],
    ) -> Verification:
        """Checks a Python program, and runs probes to confirm its weaknesses. No real tool is called.

        Args:
            model: Is asked for plans where the others confirm nothing.
        """
        return self._verify(source, model, request).wait(cancel)

    async def verify_async(
        self,
        source: str,
        model: Model | None = None,
        *,
        cancel: CancelToken | None = None,
        **request: Unpack[_VerifyRequest],
    ) -> Verification:
        """`verify`, with an async model on the running loop. Cancelling the task cancels the probes."""
        return await self._verify(source, model, request).wait_async(cancel)

    def _verify(self, source: str, model: Model | None, request: _VerifyRequest) -> Relay[Verification]:
        work = self._native.verify(*_request_and_options(source, request, VerifyOptions))
        return Relay(work, Verification._read, [model])

    def __getstate__(self) -> dict[str, Any]:
        functions = self._functions
        return {"policy": self._native.save(), "tools": functions.bound, "names": functions.names, "log": self._log}

    def __setstate__(self, state: dict[str, Any]) -> None:
        policy = _policy(native.Policy.restore(state["policy"]), _Functions(state["tools"], state["names"]), None)
        vars(self).update(vars(policy if state["log"] is None else policy.with_audit(state["log"])))

    def __repr__(self) -> str:
        return f"<stelp.Policy {self.sha256[:12]} tools={self.tool_names}>"


class Session(_Runner):
    """Keeps variables, functions and classes from one program to the next, and runs one at a time.

    `Policy.session` makes one.
    """

    def __init__(self, native: Any, functions: _Functions) -> None:
        self._native, self._functions = native, functions


class Prepared:
    """A checked and compiled program, which any number of threads may run at once. `Policy.prepare` makes one.

    A run may give new values to its `inputs`, and replace its `stdin`, `seed` and `now`.
    """

    def __init__(self, native: Any, functions: _Functions) -> None:
        self._native, self._functions = native, functions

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
        return self._dispatch(tools, on_output, overrides).wait(cancel)

    async def run_async(
        self,
        *,
        tools: Tools | None = None,
        on_output: OnOutput | None = None,
        cancel: CancelToken | None = None,
        **overrides: Unpack[Overrides],
    ) -> Report:
        """As `Policy.run_async`."""
        return await self._dispatch(tools, on_output, overrides).wait_async(cancel)

    def start(self, *, on_output: OnOutput | None = None, **overrides: Unpack[Overrides]) -> Run:
        """As `Policy.start`."""
        return Run(*_start(self._native, write(overrides, "the request"), on_output))

    def _dispatch(self, tools: Tools | None, on_output: OnOutput | None, overrides: Overrides) -> Dispatch:
        functions = self._functions.including(tools)
        run, output = _start(self._native, write(overrides, "the request"), on_output)
        return Dispatch(run, functions, output)


class _Functions:
    """The functions that a policy has for its tools."""

    def __init__(self, bound: Mapping[str, Tool] | None = None, names: frozenset[str] = frozenset()) -> None:
        self.bound = dict(bound or {})
        # Also those of tools that an overlay has removed: what a tenant writes must not make the host's call an error.
        self.names = names

    def declare(self, policy: Any, tools: Tools) -> tuple[Any, _Functions]:
        """The native `policy` with `tools` in it, and its functions."""
        named = by_name(tools)
        if named:
            stated = json.loads(policy.resolved()).get("tools", {})
            entries = {name: tool._declaration(stated.get(name, {})) for name, tool in named.items()}
            policy = policy.extend(_text({"tools": entries}))
        return policy, _Functions(self.bound | named, self.names.union(named, json.loads(policy.summary())["tools"]))

    def including(self, tools: Tools | None) -> Mapping[str, Tool]:
        if tools is None:
            return self.bound
        named = by_name(tools)
        if unknown := named.keys() - self.names:
            raise RequestError(f"the policy has no tool `{min(unknown)}`; `with_tools` declares one")
        for name, tool in named.items():
            # The policy is made by now, so a guard or a quota given here would hold nothing back.
            if tool._settings and (name not in self.bound or tool._settings != self.bound[name]._settings):
                raise RequestError(f"a run cannot change the settings of `{name}`; give them to `with_tools`")
        return self.bound | named


class _LogWriter:
    def __init__(self, log: Callable[[dict[str, Any]], object]) -> None:
        self._log = log

    def write(self, line: str) -> None:
        try:
            # `with_audit` cannot see that a lambda or an object is async.
            if inspect.iscoroutine(unwritten := self._log(json.loads(line))):
                unwritten.close()
                raise TypeError("an audit log cannot be an async function")
        except BaseException as error:  # noqa: BLE001 - uniffi would take any but an `Exception` for a success.
            raise native.StelpError.Host(repr(error)) from None


_UNSTOPPABLE = SimpleNamespace(cancel=lambda: None)


def _policy(native_policy: Any, functions: _Functions, log: AuditLog | None) -> Policy:
    policy = Policy.__new__(Policy)
    policy._native, policy._functions, policy._log = native_policy, functions, log
    return policy


def _text(policy: str | Mapping[str, Any]) -> str:
    if not isinstance(policy, str | Mapping):
        raise TypeError(f"a policy is a text or a dict, not {type(policy).__name__}; `Policy.load` reads a file")
    return policy if isinstance(policy, str) else write(policy, "the policy")


def _request(source: str, rest: Mapping[str, object]) -> str:
    return write({"source": source, **rest}, "the request")


def _request_and_options(source: str, keywords: Mapping[str, object], options: type) -> tuple[str, str]:
    rest = dict(keywords)
    chosen = {key: rest.pop(key) for key in options.__annotations__ if key in rest}
    return _request(source, rest), write(chosen, "the options")


def _start(runner: Any, request: str, on_output: OnOutput | None) -> tuple[Any, Output | None]:
    run = runner.start(request)
    if on_output is None:
        return run, None
    output = Output(on_output)
    run.on_output(output)
    return run, output
