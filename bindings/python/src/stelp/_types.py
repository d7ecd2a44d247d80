"""Requests and reports. Generated from the JSON Schemas by `cargo xtask generate`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, TypedDict

# fmt: off

Language = Literal[
    "python",
    "java",
    "sql",
]
"""A language that stelp checks. More may be added."""

Backend = Literal[
    "vm",
    "cpython",
]
"""What runs Python. More may be added."""

Rule = Literal[
    "syntax-error",
    "syntax-not-allowed",
    "import-not-allowed",
    "attribute-not-allowed",
    "type-not-allowed",
    "call-not-allowed",
    "unknown-name",
    "unsupported",
    "endless-loop",
    "loop-depth",
    "complexity",
    "input-limit",
    "step-limit",
    "time-limit",
    "memory-limit",
    "stack-limit",
    "output-limit",
    "tool-call-limit",
    "cancelled",
    "tool-arguments-invalid",
    "statement-not-allowed",
    "multiple-statements",
    "table-not-allowed",
    "column-not-allowed",
    "row-filter-violation",
    "internal-error",
    "unfiltered-write",
    "weak-hash",
    "weak-random",
    "weak-password-hash",
    "sql-injection",
    "command-injection",
    "path-traversal",
    "input-sized-work",
]
"""Why a program is refused, stopped or warned about. More may be added."""

Status = Literal[
    "invalid",
    "blocked",
    "allowed",
    "completed",
    "failed",
    "halted",
]
"""What became of a program. The set is closed."""

Severity = Literal[
    "error",
    "warning",
]
"""Whether a violation stops the program. More may be added."""

Outcome = Literal[
    "ok",
    "error",
    "timeout",
    "denied",
    "unknown",
]
"""How a call ended. More may be added."""

Role = Literal[
    "system",
    "user",
    "assistant",
]
"""Who says a message. More may be added."""

Verdict = Literal[
    "confirmed",
    "refuted",
    "inconclusive",
]
"""What probes showed of a candidate. The set is closed."""

Author = Literal[
    "host",
    "template",
    "model",
]
"""Who wrote a plan. More may be added."""


class Request(TypedDict, total=False):
    """One program, and all that it is given."""

    language: Language
    """Python, unless it says otherwise."""
    inputs: Mapping[str, Any]
    """Global variables in Python; the values for row filters in SQL."""
    stdin: str
    """What `input()` and `sys.stdin` read."""
    seed: int | None
    """Fixes randomness."""
    now: datetime | str | float | None
    """Fixes the clock."""
    backend: Backend
    """What runs Python."""
    variables: bool
    """Asks for the global variables at the end, in the report and the feedback."""


class Overrides(TypedDict, total=False):
    """What differs from the prepared request in one run."""

    inputs: Mapping[str, Any]
    """New values for inputs that the prepared request has."""
    stdin: str | None
    """Replaces `Request.stdin`."""
    seed: int | None
    """Replaces `Request.seed`."""
    now: datetime | str | float | None
    """Replaces `Request.now`."""


class RepairOptions(TypedDict, total=False):
    """How to repair."""

    retries: int
    """How often the model is asked. By default 2."""
    task: str | None
    """What the program is meant to do, for the model."""
    check_only: bool
    """Check Python without running it, as is done for the other languages."""
    repeat_calls: bool
    """Make a tool call again even though it took effect and the tool is not idempotent."""


class VerifyOptions(TypedDict, total=False):
    """How to verify."""

    plans: list[Any]
    """Tried before the built-in ones; at most 64."""
    rules: list[Rule]
    """Weakness rules to probe although the policy has them off."""
    timeout_ms: int
    """After this long no further run starts. By default 60,000."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """All that became of one program."""

    version: int
    """The format's version."""
    language: Language
    status: Status
    violations: list[Violation]
    stdout: str | None
    """What the program printed, if it ran."""
    stderr: str | None
    """What the program wrote to `sys.stderr`."""
    value: Any
    """The value of the last expression."""
    value_repr: str | None
    """The `repr` of that value, if it has no JSON form."""
    error: ProgramError | None
    """The exception that the program did not catch."""
    variables: dict[str, str]
    """The `repr` of each global variable at the end, if the request asked for them."""
    tool_calls: list[ToolCall]
    """The calls that reached the host, in the order in which the program made them."""
    files: list[OutputFile]
    """The files that a program on sealed CPython left in `/output`, as far as the policy collects them."""
    usage: Usage
    sql: SqlReport | None
    transpiled: str | None
    """From `transpile`, if the program is allowed: the text to execute or compile in its place."""
    feedback: str
    """For the model: what happened, on which line, and what to do instead."""

    @staticmethod
    def _read(json: dict[str, Any]) -> Report:
        record = object.__new__(Report)
        vars(record).update(
            version=json["version"],
            language=json["language"],
            status=json["status"],
            violations=[Violation._read(each) for each in json.get("violations", [])],
            stdout=json.get("stdout"),
            stderr=json.get("stderr"),
            value=json.get("value"),
            value_repr=json.get("value_repr"),
            error=None if (found := json.get("error")) is None else ProgramError._read(found),
            variables=json.get("variables", {}),
            tool_calls=[ToolCall._read(each) for each in json.get("tool_calls", [])],
            files=[OutputFile._read(each) for each in json.get("files", [])],
            usage=Usage._read(json.get("usage", {})),
            sql=None if (found := json.get("sql")) is None else SqlReport._read(found),
            transpiled=json.get("transpiled"),
            feedback=json.get("feedback", ""),
        )
        return record


@dataclass(frozen=True, kw_only=True)
class Violation:
    """One thing that is wrong with a program: what, where, and what to do instead."""

    rule: Rule
    severity: Severity
    subject: str | None
    """The name or construct at fault."""
    cwe: list[int]
    """Ids in the Common Weakness Enumeration."""
    message: str
    help: str | None
    span: Span | None

    @staticmethod
    def _read(json: dict[str, Any]) -> Violation:
        record = object.__new__(Violation)
        vars(record).update(
            rule=json["rule"],
            severity=json["severity"],
            subject=json.get("subject"),
            cwe=json.get("cwe", []),
            message=json["message"],
            help=json.get("help"),
            span=None if (found := json.get("span")) is None else Span._read(found),
        )
        return record


@dataclass(frozen=True, kw_only=True)
class Span:
    """A place in the text as given. Lines and columns start at 1 and count Unicode characters; ends are exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
    start_byte: int
    """Offset of the first byte, in UTF-8."""
    end_byte: int

    @staticmethod
    def _read(json: dict[str, Any]) -> Span:
        record = object.__new__(Span)
        vars(record).update(
            line=json["line"],
            column=json["column"],
            end_line=json["end_line"],
            end_column=json["end_column"],
            start_byte=json["start_byte"],
            end_byte=json["end_byte"],
        )
        return record


@dataclass(frozen=True, kw_only=True)
class ProgramError:
    """An exception that the program did not catch."""

    type: str
    """The name of the exception's class."""
    message: str
    span: Span | None
    """Where it was raised."""
    cwe: list[int]
    """Ids in the Common Weakness Enumeration."""
    help: str | None
    """What to do about it."""
    traceback: list[Frame]
    """The calls that led there, outermost first. The middle of a long one is left out."""

    @staticmethod
    def _read(json: dict[str, Any]) -> ProgramError:
        record = object.__new__(ProgramError)
        vars(record).update(
            type=json["type"],
            message=json["message"],
            span=None if (found := json.get("span")) is None else Span._read(found),
            cwe=json.get("cwe", []),
            help=json.get("help"),
            traceback=[Frame._read(each) for each in json.get("traceback", [])],
        )
        return record


@dataclass(frozen=True, kw_only=True)
class Frame:
    """One call in a traceback."""

    function: str
    span: Span | None
    """Absent for code that is not in this program's text, such as an earlier program of a session."""

    @staticmethod
    def _read(json: dict[str, Any]) -> Frame:
        record = object.__new__(Frame)
        vars(record).update(
            function=json["function"],
            span=None if (found := json.get("span")) is None else Span._read(found),
        )
        return record


@dataclass(frozen=True, kw_only=True)
class ToolCall:
    """A call that reached the host."""

    tool: str
    arguments: dict[str, Any]
    """With secret fields redacted, and very large values cut short."""
    attempts: int
    outcome: Outcome
    in_doubt: bool
    """The program got no result, yet the call may have taken effect."""

    @staticmethod
    def _read(json: dict[str, Any]) -> ToolCall:
        record = object.__new__(ToolCall)
        vars(record).update(
            tool=json["tool"],
            arguments=json["arguments"],
            attempts=json["attempts"],
            outcome=json["outcome"],
            in_doubt=json.get("in_doubt", False),
        )
        return record


@dataclass(frozen=True, kw_only=True)
class OutputFile:
    """A file that a program made."""

    name: str
    """Its path in `/output`: relative, with `/` between its parts, none of which starts with a dot."""
    base64: str
    """Its bytes, which JSON has in Base64."""

    @staticmethod
    def _read(json: dict[str, Any]) -> OutputFile:
        record = object.__new__(OutputFile)
        vars(record).update(
            name=json["name"],
            base64=json["base64"],
        )
        return record


@dataclass(frozen=True, kw_only=True)
class Usage:
    """What checking and running cost."""

    steps: int
    peak_memory_bytes: int
    elapsed_us: int
    """Time spent working, without waits for tools."""

    @staticmethod
    def _read(json: dict[str, Any]) -> Usage:
        record = object.__new__(Usage)
        vars(record).update(
            steps=json.get("steps", 0),
            peak_memory_bytes=json.get("peak_memory_bytes", 0),
            elapsed_us=json.get("elapsed_us", 0),
        )
        return record


@dataclass(frozen=True, kw_only=True)
class SqlReport:
    """What a SQL statement uses, and what to execute."""

    text: str | None
    """What the gateway must execute, with the row cap and the row filters applied. Present only when allowed."""
    tables: list[str]
    """The real tables that the statement as given uses, spelled as in the schema."""
    columns: list[str]
    """The real columns that it uses, as `table.column`."""
    writes: list[str]
    """The tables that it changes."""

    @staticmethod
    def _read(json: dict[str, Any]) -> SqlReport:
        record = object.__new__(SqlReport)
        vars(record).update(
            text=json.get("text"),
            tables=json.get("tables", []),
            columns=json.get("columns", []),
            writes=json.get("writes", []),
        )
        return record


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """One attempt at a call, which the host must make and answer."""

    call_id: int
    tool: str
    """The tool's name in the policy."""
    arguments: dict[str, Any]
    """They fit the tool's schema and guards."""
    attempt: int
    """Counts from 1."""
    delay_ms: int
    """How long to wait before making it."""
    timeout_ms: int
    """How long to wait for it, before replying with a time-out."""

    @staticmethod
    def _read(json: dict[str, Any]) -> Attempt:
        record = object.__new__(Attempt)
        vars(record).update(
            call_id=json["call_id"],
            tool=json["tool"],
            arguments=json["arguments"],
            attempt=json["attempt"],
            delay_ms=json["delay_ms"],
            timeout_ms=json["timeout_ms"],
        )
        return record


@dataclass(frozen=True, kw_only=True)
class Repair:
    """How a repair went."""

    earlier: list[Round]
    """The programs that went wrong before the last, starting with the original."""
    last: Round
    """The last program that was tried."""
    asked: int
    """How often the model was asked."""
    model_error: str | None
    """Why the last request to the model gave no program, if it did not."""

    @staticmethod
    def _read(json: dict[str, Any]) -> Repair:
        record = object.__new__(Repair)
        vars(record).update(
            earlier=[Round._read(each) for each in json["earlier"]],
            last=Round._read(json["last"]),
            asked=json["asked"],
            model_error=json.get("model_error"),
        )
        return record


@dataclass(frozen=True, kw_only=True)
class Round:
    """One program that was tried."""

    source: str
    """The program."""
    report: Report
    """What became of it."""

    @staticmethod
    def _read(json: dict[str, Any]) -> Round:
        record = object.__new__(Round)
        vars(record).update(
            source=json["source"],
            report=Report._read(json["report"]),
        )
        return record


class Message(TypedDict):
    """One message of a chat. It serialises as chat APIs expect."""

    role: Role
    """Who says it."""
    content: str
    """The text."""


@dataclass(frozen=True, kw_only=True)
class Verification:
    """A program's check, and what probes showed of each candidate."""

    version: int
    """The format's version."""
    check: Report
    """The static check. A module that the VM lacks is no violation here, since probes have stand-ins."""
    candidates: list[Candidate]
    """In the order of the text."""
    not_run: str | None
    """Why nothing was run, if so."""
    model_error: str | None
    """Why the model gave no answer, if it did not. It was not asked again."""
    runs: int
    """How often the program was run."""
    elapsed_us: int
    """The time that all of it took."""

    @staticmethod
    def _read(json: dict[str, Any]) -> Verification:
        record = object.__new__(Verification)
        vars(record).update(
            version=json["version"],
            check=Report._read(json["check"]),
            candidates=[Candidate._read(each) for each in json["candidates"]],
            not_run=json.get("not_run"),
            model_error=json.get("model_error"),
            runs=json["runs"],
            elapsed_us=json["elapsed_us"],
        )
        return record


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A place where a weakness could be."""

    rule: Rule
    severity: Severity
    subject: str | None
    """The name or construct at fault."""
    cwe: list[int]
    """Ids in the Common Weakness Enumeration."""
    message: str
    help: str | None
    span: Span | None
    flagged: bool
    """The check reports it too."""
    verdict: Verdict
    """What the probes showed."""
    evidence: str
    """What was seen, or why nothing could be."""
    probe: Probe | None
    """Absent if the verdict is `inconclusive`."""

    @staticmethod
    def _read(json: dict[str, Any]) -> Candidate:
        record = object.__new__(Candidate)
        vars(record).update(
            rule=json["rule"],
            severity=json["severity"],
            subject=json.get("subject"),
            cwe=json.get("cwe", []),
            message=json["message"],
            help=json.get("help"),
            span=None if (found := json.get("span")) is None else Span._read(found),
            flagged=json["flagged"],
            verdict=json["verdict"],
            evidence=json["evidence"],
            probe=None if (found := json.get("probe")) is None else Probe._read(found),
        )
        return record


@dataclass(frozen=True, kw_only=True)
class Probe:
    """The probe that decided a verdict."""

    author: Author
    """Who wrote the plan."""
    plan: Any
    """Given back in the options, it repeats the probe. If it confirmed, it has only the payload that did."""
    runs: int
    """How often one payload was run."""
    confirmations: int
    """How many of those runs gave evidence."""

    @staticmethod
    def _read(json: dict[str, Any]) -> Probe:
        record = object.__new__(Probe)
        vars(record).update(
            author=json["author"],
            plan=json["plan"],
            runs=json["runs"],
            confirmations=json["confirmations"],
        )
        return record
