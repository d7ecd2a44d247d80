"""The policy, from which everything starts."""

from __future__ import annotations

import inspect
import json
import os
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from types import SimpleNamespace
from typing import Any, final

from typing_extensions import Unpack

from ._audit import AuditLog, LogWriter
from ._errors import PolicyError
from ._glue import native
from ._job import Call, CancelToken
from ._relay import Model, Relay
from ._runners import Prepared, Runner, Session
from ._tools import Toolbox, Tools
from ._types import Language, Repair, RepairOptions, Report, Request, Verification, VerifyOptions
from ._values import write, write_request

_NAME = re.compile(r"standard|strict|none|[^=#\n]+\.(toml|json)")
_UNSTOPPABLE = SimpleNamespace(cancel=lambda: None)


class _RepairRequest(Request, RepairOptions, total=False):
    pass


class _VerifyRequest(Request, VerifyOptions, total=False):
    pass


@final
class Policy(Runner):
    """Which part of each language a program may use, with which tools and limits.

    It never changes, threads may share it, and it pickles if its tools do.
    """

    _log: AuditLog | None

    def __init__(self, text: str | Mapping[str, Any] = "", /, *, tools: Tools = ()) -> None:
        """Reads TOML, JSON or a dict. An empty one is the `standard` preset. For `tools`, see `with_tools`."""
        super().__init__(*Toolbox().declare(native.Policy.parse(_text(text)), tools))
        self._log = None

    @staticmethod
    def load(path: str | os.PathLike[str], *, tools: Tools = ()) -> Policy:
        """Reads a file, which may extend another."""
        return _policy(*Toolbox().declare(native.Policy.load(os.fspath(path)), tools), None)

    def extend(self, text: str | Mapping[str, Any], /) -> Policy:
        """The policy that `text` makes when it extends this one. It may allow more, but lifts no `deny`."""
        return _policy(*self._toolbox.declare(self._native.extend(_text(text)), ()), self._log)

    def narrow(self, overlay: str | Mapping[str, Any], /) -> Policy:
        """What both this policy and `overlay` allow. An overlay can only take away, so a tenant may write it."""
        return _policy(self._native.narrow(_text(overlay)), self._toolbox, self._log)

    def mount(self, name: str, folder: str | os.PathLike[str]) -> Policy:
        """This policy with `folder` readable as `/input/NAME` on sealed CPython."""
        return _policy(self._native.mount(name, os.fspath(folder)), self._toolbox, self._log)

    def with_tools(self, tools: Tools) -> Policy:
        """This policy with functions, plain or async, as tools. What it already says of a tool stands."""
        return _policy(*self._toolbox.declare(self._native, tools), self._log)

    def with_audit(self, log: AuditLog) -> Policy:
        """This policy with every check and run appended to a file, or handed to a function record by record.

        What cannot be logged does not happen. The function runs on any thread, and must not use the policy.
        """
        if inspect.iscoroutinefunction(log):
            raise TypeError("an audit log cannot be an async function: a record is written before what it announces")
        if callable(log):
            return _policy(self._native.with_audit(LogWriter(log)), self._toolbox, log)
        path = os.path.abspath(log)
        return _policy(self._native.with_audit_file(path), self._toolbox, path)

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
        return self._judge(self._native.check, write_request(source, request))

    def transpile(self, source: str, **request: Unpack[Request]) -> Report:
        """A check whose report has `transpiled` if the program is allowed: SQL with its filters, or guarded code."""
        return self._judge(self._native.transpile, write_request(source, request))

    def _judge(self, judge: Callable[[str], str], request: str) -> Report:
        # ctypes would swallow a `KeyboardInterrupt` in the log's callback, and the record with it.
        text = Call(_UNSTOPPABLE, lambda: judge(request)).wait() if callable(self._log) else judge(request)
        return Report._read(json.loads(text))

    def prepare(self, source: str, **request: Unpack[Request]) -> Prepared:
        """Checks and compiles a Python program once, to run it often."""
        return Prepared(self._native.prepare(write_request(source, request)), self._toolbox)

    def session(self) -> Session:
        """A new session, with no variables."""
        return Session(self._native.session(), self._toolbox)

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
        return Relay(work, Repair._read, models, self._toolbox.including(tools))

    def verify(
        self,
        source: str,
        *,
        model: Model | None = None,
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
        *,
        model: Model | None = None,
        cancel: CancelToken | None = None,
        **request: Unpack[_VerifyRequest],
    ) -> Verification:
        """`verify`, with an async model on the running loop. Cancelling the task cancels the probes."""
        return await self._verify(source, model, request).wait_async(cancel)

    def _verify(self, source: str, model: Model | None, request: _VerifyRequest) -> Relay[Verification]:
        work = self._native.verify(*_request_and_options(source, request, VerifyOptions))
        return Relay(work, Verification._read, [model])

    def __getstate__(self) -> dict[str, Any]:
        toolbox = self._toolbox
        return {"policy": self._native.save(), "tools": toolbox.bound, "names": toolbox.names, "log": self._log}

    def __setstate__(self, state: dict[str, Any]) -> None:
        policy = _policy(native.Policy.restore(state["policy"]), Toolbox(state["tools"], state["names"]), None)
        vars(self).update(vars(policy if state["log"] is None else policy.with_audit(state["log"])))

    def __repr__(self) -> str:
        return f"<stelp.Policy {self.sha256[:12]} tools={self.tool_names}>"


def _policy(native_policy: Any, toolbox: Toolbox, log: AuditLog | None) -> Policy:
    policy = Policy.__new__(Policy)
    policy._native, policy._toolbox, policy._log = native_policy, toolbox, log
    return policy


def _text(policy: str | Mapping[str, Any]) -> str:
    if not isinstance(policy, str | Mapping):
        raise TypeError(f"a policy is a text or a dict, not {type(policy).__name__}; `Policy.load` reads a file")
    if isinstance(policy, str) and _NAME.fullmatch(policy):
        raise PolicyError(f"{policy!r} is no policy's text; `Policy.load` reads a file, and `extends` names a preset")
    return policy if isinstance(policy, str) else write(policy, "the policy")


def _request_and_options(source: str, keywords: Mapping[str, object], options: type) -> tuple[str, str]:
    rest = dict(keywords)
    chosen = {key: rest.pop(key) for key in options.__annotations__ if key in rest}
    return write_request(source, rest), write(chosen, "the options")
