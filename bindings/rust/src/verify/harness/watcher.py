"""Runs one probe: loads the program, calls its entry, and tells the journal what passes the watched place."""

from __future__ import annotations

from typing import Any

from .digests import report_unfinished
from .journal import journal, plain
from .modules import load, read_line
from .paths import Path, open_file
from .stub import CONSTRAINTS, Overlay, Stub, may_be_refused

# What a generator is asked for.
MAX_ITEMS = 100


def sight(values: list[Any], everything: object, shell: bool = False) -> None:
    if journal.has_room():
        carries, doubt = journal.carries(everything), journal.doubt or journal.validator
        journal.write("sighting", values=plain(values), carries=carries, shell=shell, doubt=doubt, uses=journal.uses)


class Factor:
    def __init__(self, right: Any) -> None:
        self.right = right

    def __rmul__(self, left: Any) -> Any:
        for sequence, count in (left, self.right), (self.right, left):
            if isinstance(sequence, (str, bytes, bytearray, list, tuple)) and len(sequence):
                sight([count], count)
        return left * self.right


class Watcher:
    """The program's text calls these."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace

    load = staticmethod(load)
    factor = Factor

    def load_all(self, path: str) -> None:
        module = load(path)
        own = [name for name in vars(module) if not name.startswith("_")] if isinstance(module, Stub) else []
        if isinstance(module, Overlay) or not isinstance(module, Stub):
            exec(f"from {path} import *", self.namespace)  # noqa: S102
        self.namespace.update({name: getattr(module, name) for name in own})

    def value(self, value: Any) -> Any:
        sight([value], value)
        return value

    def call(self, callee: Any) -> Any:
        def watched(*arguments: Any, **keywords: Any) -> Any:
            given = [*arguments, *keywords.values()]
            receiver = getattr(callee, "__self__", None)
            values = [given[index] if index < len(given) else receiver for index in journal.job["operands"]]
            # A tool's guard may yet refuse the call, and then the run ends without a sighting.
            if not journal.job["is_tool"]:
                sight(values, [*given, receiver], bool(keywords.get("shell")))
            outer, journal.inside = journal.inside, True
            try:
                return callee(*arguments, **keywords)
            finally:
                journal.inside = outer
                if journal.job["is_tool"]:
                    sight(values, given)

        return watched if journal.armed and journal.events < 100 else callee

    def wait(self, awaitable: Any) -> Any:
        import asyncio

        async def outcome() -> Any:
            return await awaitable

        return asyncio.run(outcome())


def decode(value: Any) -> Any:
    """The Python value for a plan's JSON."""
    match value:
        case {"$bytes": text}:
            return str(text).encode()
        case {"$path": text}:
            return Path(text)
        case {"$object": attributes}:
            return Stub("object", **decode(attributes))
        case dict():
            return {key: decode(item) for key, item in value.items()}
        case list():
            return [decode(item) for item in value]
    return value


def note_types(entry: object, arguments: list[Any], namespace: dict[str, Any]) -> None:
    """Tells the journal if the entry's annotations, which are text, rule out what a plan passes."""
    objects = [vars(argument) for argument in arguments if isinstance(argument, Stub)]
    fields = {field: value for each in objects for field, value in each.items() if journal.carries(value)}
    if any(may_be_refused(field, value) for field, value in fields.items()):
        journal.validator = "pydantic.BaseModel"
    for text in map(str, getattr(entry, "__annotations__", {}).values()):
        is_enum = isinstance(kind := namespace.get(text), type) and hasattr(kind, "__members__")
        is_constrained = any(f"{before}{word}=" in text for word in CONSTRAINTS for before in "( ")
        if is_constrained or (is_enum and ("name" in fields or "value" in fields)):
            journal.validator = text


def call_entry(watcher: Watcher, plan: dict[str, Any]) -> None:
    name, _, method = plan["entry"].partition(".")
    target = watcher.namespace[name]
    if method and method != "__init__":
        target = getattr(target(*plan["constructor"]), method)
    note_types(target, [*plan["arguments"], *plan["keywords"].values()], watcher.namespace)
    result: Any = target(*plan["arguments"], **plan["keywords"]) if callable(target) else None
    if type(result).__name__ == "coroutine":
        result = watcher.wait(result)
    if type(result).__name__ == "generator":
        for _ in zip(result, range(MAX_ITEMS), strict=False):
            pass


def probe(job: dict[str, Any]) -> None:
    plan = decode(job["plan"])
    journal.job = job | {"found": plan["found"], "fields": plan["fields"]}
    namespace: dict[str, Any] = {"open": open_file, "input": read_line, "print": lambda *_, **__: None}
    namespace = {name: value for name, value in namespace.items() if name not in job["tools"]} | plan["inputs"]
    watcher = Watcher(namespace)
    namespace |= {job["watcher"]: watcher, "__file__": "/srv/app/program.py"}
    namespace["__name__"] = "program" if plan["entry"] else "__main__"
    if plan["argv"]:
        load("sys").argv = [str(argument) for argument in plan["argv"]]
    failures = []
    for step in ("load", "call") if plan["entry"] else ("run",):
        journal.armed = step != "load"
        if journal.armed:
            journal.work, journal.doubt = 0, None
            journal.write("begin")
        try:
            call_entry(watcher, plan) if step == "call" else exec(job["source"], namespace)  # noqa: S102
        except BaseException as error:  # noqa: BLE001
            failures.append(plain(f"{type(error).__name__}: {error}"))
            # A demonstration that fails after the definitions does not matter.
            if step == "load" and plan["entry"].partition(".")[0] in namespace:
                failures.clear()
    report_unfinished()
    unknown = {"work": journal.unknown_work, "text": journal.unknown_text}
    journal.write("end", error=failures[0] if failures else None, work=journal.work, unknown=unknown)
