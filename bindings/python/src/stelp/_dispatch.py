"""Drives a run to its end: makes the attempts that it hands out, with their delays and time-outs.

Whichever worker has an answer resumes the program and makes the next call itself, so calls in sequence change no
thread, and a run that waits for async tools holds none. The caller keeps the time.
"""

import json
import threading
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from . import _replies
from ._errors import RequestError, ToolTimeout
from ._job import LONGEST_WAIT, Job, Output
from ._tools import Tool
from ._types import Report
from ._workers import Errand

CALLS_AT_ONCE = 64


class Dispatch(Job[Report]):
    def __init__(self, run: Any, output: Output | None, tools: Mapping[str, Tool]) -> None:
        super().__init__(run, output)
        self._tools = tools
        self._lock = threading.Lock()
        self._queue: deque[dict[str, Any]] = deque()
        # Each attempt under way, with its deadline. Whoever removes one replies to it.
        self._out: dict[Errand, tuple[dict[str, Any], float]] = {}
        self._alarm = 0.0

    def _work(self) -> None:
        self._go_on(self._native.next())

    def _go_on(self, text: str | None) -> None:
        while text is not None:
            step = json.loads(text)
            if "done" in step:
                self._result = Report._read(step["done"])
                return self._end()
            begun = self._admit(step["calls"])
            if not begun:
                return
            for other in begun[1:]:
                self._submit(partial(self._make_and_go_on, *other))
            text = self._make(*begun[0])

    def _admit(self, attempts: list[dict[str, Any]]) -> list[tuple[Errand, dict[str, Any]]]:
        """Those that may begin now. None does before the host has been given what the program printed."""
        begun = []
        with self._lock:
            self._queue.extend(attempts)
            while self._queue and len(self._out) < CALLS_AT_ONCE:
                if self._stopped or self._has_output():
                    break
                attempt = self._queue.popleft()
                errand = Errand(partial(_replies.call, self._tools, attempt), self._context, self._loop)
                deadline = time.monotonic() + (attempt["delay_ms"] + attempt["timeout_ms"]) / 1000
                self._out[errand] = attempt, deadline
                begun.append((errand, attempt))
                if deadline < self._alarm:
                    self._alarm = deadline
                    self._ring()
        return begun

    def _make_and_go_on(self, errand: Errand, attempt: dict[str, Any]) -> None:
        self._go_on(self._make(errand, attempt))

    def _make(self, errand: Errand, attempt: dict[str, Any]) -> str | None:
        if attempt["delay_ms"]:
            time.sleep(attempt["delay_ms"] / 1000)
        if self._stopped:
            return None
        outcome = errand.make(partial(self._answer_later, errand))
        return None if outcome is errand else self._answer(self._claim(errand), outcome)

    def _claim(self, errand: Errand) -> dict[str, Any] | None:
        with self._lock:
            return self._out.pop(errand, (None, 0))[0]

    def _answer_later(self, errand: Errand, outcome: object) -> None:
        if attempt := self._claim(errand):
            self._submit(lambda: self._go_on(self._answer(attempt, outcome)))

    def _answer(self, attempt: dict[str, Any] | None, outcome: object) -> str | None:
        """Replies and gives the next step, unless the attempt has timed out or the run is over."""
        if attempt is None:
            return None
        if isinstance(outcome, BaseException) and _replies.ends_the_run(outcome):
            self._error = self._error or outcome
            self.stop()
            return None
        step: str | None = None
        try:
            step = self._native.resume(attempt["call_id"], _replies.reply(outcome))
        except RequestError as error:
            # Either the library cannot read the result, or the run is over and refuses this reply too.
            with suppress(RequestError):
                step = self._native.resume(attempt["call_id"], _replies.lost(str(error)))
        return step

    def _keep_time(self) -> float:
        now = time.monotonic()
        with self._lock:
            late = [errand for errand, (_, deadline) in self._out.items() if deadline <= now]
            self._alarm = min([now + LONGEST_WAIT, *(deadline for _, deadline in self._out.values() if deadline > now)])
        for errand in late:
            self._answer_later(errand, ToolTimeout())
            errand.drop()
        return max(0.0, self._alarm - now)

    def _caught_up(self) -> None:
        for begun in self._admit([]):
            self._submit(partial(self._make_and_go_on, *begun))

    def stop(self) -> None:
        super().stop()
        # The program may be waiting for a tool, and then nobody would step it.
        self._submit(self._work)

    def _end(self) -> None:
        with self._lock:
            self._stopped = True
            unanswered, self._out = self._out, {}
        for errand in unanswered:
            errand.drop()
        super()._end()
