"""Stands in for whatever the VM lacks or a plan cannot write down: a module, a connection, a logger."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import Any

from .journal import journal

# These take any text without objection, so a stand-in for them hides no defence.
TOLERANT_MODULES = ("os", "shutil", "subprocess", "logging", "sqlite3", "asyncio", "flask", "gzip", "codecs")
TOLERANT_METHODS = (
    *("execute", "executemany", "executescript", "query", "fetch", "fetchrow", "fetchval", "connect", "add", "save"),
    *("debug", "info", "warning", "error", "exception", "critical", "log", "write", "send", "put", "set", "echo"),
)
# These leave a function's arguments as they are, unless they are given a type.
TOLERANT_DECORATORS = (
    *("route", "get", "post", "put", "patch", "delete", "command", "group", "option", "argument"),
    *("task", "shared_task", "tool", "retry", "login_required", "csrf_exempt"),
)
CONSTRAINTS = ("le", "lt", "max_value", "pattern", "regex")
FETCHES = ("fetch", "first", "one", "scalar")
KEY_DERIVATIONS = ("bcrypt", "argon2", "scrypt", "passlib", "generate_password_hash")
HASHING_WORDS = ("hash", "crypt", "derive", "kdf", "stretch")
RESULTS = {"returncode": 0, "stdout": "sample", "stderr": "", "st_size": 1, "rowcount": 1, "lastrowid": 1}


def is_tolerant(name: str) -> bool:
    parts = name.split(".")
    return (parts[0] in TOLERANT_MODULES or parts[-1] in TOLERANT_METHODS) and name != "shutil.which"


def count_use(name: str) -> None:
    if not is_tolerant(name) and not journal.inside:
        journal.uses[name] = journal.uses.get(name, 0) + 1


def suspect(name: str) -> None:
    if not journal.inside:
        journal.doubt = journal.doubt or name


def fields_of(value: object) -> list[object]:
    return [field for name, field in getattr(value, "__dict__", {}).items() if name != "_given"]


def note_call(name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
    """Tells the journal what the original might have done."""
    given, method = [*arguments, *keywords.values()], name.rpartition(".")[2].lower()
    count_use(name)
    if journal.carries(given):
        if not is_tolerant(name):
            suspect(name)
        elif method.startswith(("execute", "query", *FETCHES)) and not journal.carries(given[0]):
            journal.is_looked_up = True
    elif any(word in name for word in KEY_DERIVATIONS) and arguments:
        journal.work += journal.job["rounds"]
    elif not is_tolerant(name):
        if journal.carries([fields_of(value) for value in given]):
            suspect(name)
        if "valid" in method.replace("invalid", "") or any(key in CONSTRAINTS for key in keywords):
            journal.validator = name
        if given and journal.armed and any(word in method for word in HASHING_WORDS):
            journal.unknown_work = name
    # A real database might not have found the payload, and the program might have stopped at that.
    if journal.is_looked_up and journal.job["found"] and method.startswith(FETCHES):
        suspect(name)


def decorated(decorator: Stub, function: Any) -> Any:
    """The function, which tells the journal if the real decorator might have kept the input from it."""
    name = decorator._name.removesuffix("()")
    arguments, keywords = vars(decorator).get("_given", ((), {}))
    route = arguments[0] if arguments and isinstance(arguments[0], str) else ""
    converters = [part.partition(">")[0].rpartition(":")[0] or "string" for part in route.split("<")[1:]]
    is_known = is_tolerant(name) or name.rpartition(".")[2] in TOLERANT_DECORATORS
    checks = not is_known or keywords.get("type", str) is not str or "callback" in keywords

    def may_refuse(value: object) -> bool:
        return checks or (
            isinstance(value, str) and any(kind != "path" and (kind != "string" or "/" in value) for kind in converters)
        )

    def call(*given: Any, **named: Any) -> Any:
        if any(journal.carries(value) and may_refuse(value) for value in (*given, *named.values())):
            suspect(name)
        return function(*given, **named)

    if "valid" in name.rpartition(".")[2] and name.startswith("pydantic."):
        journal.validator = name
    call.__name__, call.__annotations__ = function.__name__, function.__annotations__
    return call


class Model:
    """The base of pydantic's models, which hold only what their annotations allow."""

    def __init_subclass__(cls, **settings: object) -> None:
        models.append(cls)


models: list[type] = []


def may_be_refused(field: str, value: object) -> bool:
    fitting = {type(value).__name__, "None", "Any"}
    annotations = [getattr(model, "__annotations__", {}).get(field, "Any") for model in models]
    words = [text.replace("Optional[", "").replace("|", " ").strip("]").split() for text in annotations]
    return any(not fitting.issuperset(each) for each in words)


class Stub:
    """Has every attribute, can be called, and gives more of its kind."""

    def __init__(self, name: str, /, **attributes: object) -> None:
        self._name = name
        for key, value in attributes.items():
            setattr(self, key, value)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name == "read":
            self.read = __import__("io").BytesIO(b"sample").read
            return self.read
        is_exception = name.endswith(("Error", "Exception", "Expired"))
        value = type(name, (Exception,), {}) if is_exception else RESULTS.get(name, Stub(f"{self._name}.{name}"))
        setattr(self, name, value)
        return value

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if len(arguments) == 1 and type(arguments[0]).__name__ in ("function", "type"):
            return arguments[0] if isinstance(arguments[0], type) else decorated(self, arguments[0])
        note_call(self._name, arguments, keywords)
        return Stub(f"{self._name}()", _given=(arguments, keywords))

    def __bool__(self) -> bool:
        return bool(journal.job["found"]) or not self._name.endswith(("fetchone()", "fetchall()", "first()"))

    def __iter__(self) -> Iterator[Any]:
        return iter([self[0]] if self else [])

    def __contains__(self, item: object) -> bool:
        count_use(self._name)
        return False

    def __len__(self) -> int:
        return int(bool(self))

    def __getitem__(self, key: object) -> Any:
        return Stub(f"{self._name}[]")

    def __setitem__(self, key: object, value: object) -> None:
        return None

    def __str__(self) -> str:
        if "()" in self._name and not self._name.startswith("object.") and not is_tolerant(self._name):
            journal.unknown_text = self._name
        return "sample"

    def __index__(self) -> int:
        if journal.armed or any(word in self._name.lower() for word in ("round", "iter")):
            journal.unknown_work = self._name
        return 1

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        return None

    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, *exception: object) -> None:
        return None

    def __await__(self) -> Generator[Any, Any, Any]:
        yield from ()
        return self

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (Model,) if self._name == "pydantic.BaseModel" else ()

    def __lt__(self, other: object) -> bool:
        # It may be a bound on the input, or on a size that follows from it.
        if journal.carries(other) or (isinstance(other, (int, float)) and abs(other) >= 1e9):
            suspect(self._name)
        return False

    __gt__ = __le__ = __ge__ = __lt__
    __add__ = __radd__ = __sub__ = __rsub__ = __or__ = __ror__ = __truediv__ = __getitem__


class Overlay(Stub):
    """A module that the VM has, with some members replaced."""

    def __getattr__(self, name: str) -> Any:
        try:
            return getattr(__import__(self._name), name)
        except AttributeError:
            return super().__getattr__(name)


def export(*functions: Any) -> dict[str, Any]:
    return {function.__name__: function for function in functions}
