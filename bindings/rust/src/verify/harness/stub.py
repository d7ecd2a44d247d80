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
KEY_DERIVATIONS = ("bcrypt", "argon2", "scrypt", "passlib", "generate_password_hash")
RESULTS = {"returncode": 0, "stdout": "sample", "stderr": "", "st_size": 1, "rowcount": 1, "lastrowid": 1}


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
            # A decorator.
            return arguments[0]
        parts = self._name.split(".")
        if journal.carries([arguments, keywords]):
            if parts[0] not in TOLERANT_MODULES and parts[-1] not in TOLERANT_METHODS and not journal.inside:
                journal.doubt = journal.doubt or self._name
        elif any(name in self._name for name in KEY_DERIVATIONS) and arguments:
            journal.work += journal.job["rounds"]
        return Stub(f"{self._name}()")

    def __bool__(self) -> bool:
        return bool(journal.job["found"]) or not self._name.endswith(("fetchone()", "fetchall()", "first()"))

    def __iter__(self) -> Iterator[Any]:
        return iter([self[0]] if self else [])

    def __len__(self) -> int:
        return int(bool(self))

    def __getitem__(self, key: object) -> Any:
        return Stub(f"{self._name}[]")

    def __setitem__(self, key: object, value: object) -> None:
        return None

    def __str__(self) -> str:
        return "sample"

    def __index__(self) -> int:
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
        return ()

    def __lt__(self, other: object) -> bool:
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
