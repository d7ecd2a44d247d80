"""What a probed program gets when it imports: the VM's own module, a stand-in that computes, or a stub."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .digests import hashlib_stand_in, hmac_stand_in
from .journal import journal
from .paths import (
    WORKING_FOLDER,
    Path,
    abspath,
    basename,
    commonpath,
    commonprefix,
    dirname,
    exists,
    expanduser,
    fspath,
    isabs,
    join,
    normpath,
    open_file,
    realpath,
    relpath,
    split,
    splitext,
)
from .stub import Overlay, Stub, export


def os_stand_in() -> Stub:
    import secrets

    names = export(abspath, basename, commonpath, commonprefix, dirname, expanduser, isabs, join, normpath, realpath)
    names |= export(relpath, split, splitext, exists) | {"isfile": exists, "isdir": exists, "normcase": fspath}
    names["samefile"] = lambda one, other: realpath(one) == realpath(other)
    constants = {"sep": "/", "altsep": None, "pardir": "..", "curdir": ".", "extsep": ".", "pathsep": ":"}
    path = Stub("os.path", **names, **constants, islink=lambda path: False, getsize=lambda path: 1)
    return Stub(
        "os",
        **constants,
        linesep="\n",
        name="posix",
        path=path,
        _exit=abort,
        abort=abort,
        fspath=fspath,
        PathLike=Path,
        environ=Environment(),
        getenv=Environment().get,
        getcwd=lambda: WORKING_FOLDER,
        getpid=lambda: 1,
        listdir=lambda path=".": ["sample.txt"],
        system=lambda command: 0,
        urandom=secrets.token_bytes,
    )


class Environment(dict[str, str]):
    """It is the owner's, so no probe goes through it. A variable without a default is set."""

    def __missing__(self, key: str) -> str:
        return "sample"

    def get(self, key: str, default: Any = "sample") -> Any:
        return super().get(key, default)


def quote(text: str) -> str:
    is_plain = text.isascii() and all(character.isalnum() or character in "%+,-./:=@_" for character in text)
    return text if text and is_plain else "'" + text.replace("'", "'\"'\"'") + "'"


def split_words(text: str) -> list[str]:
    import re

    def unquote(found: re.Match[str]) -> str:
        single, double, escaped = found.groups()
        return re.sub(r'\\(["\\])', r"\1", double) if double else single or escaped or ""

    quoted = r"""'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)"""
    word = re.compile(rf"""(?:{quoted}|[^\s'"\\])+""", re.DOTALL)
    if word.sub("", text).strip():
        raise ValueError("No closing quotation")
    return [re.sub(quoted, unquote, found[0], flags=re.DOTALL) for found in word.finditer(text)]


def random_stand_in() -> Stub:
    import random

    class Random(random.Random):
        """However a program seeds it, its state is one that the probe can repeat."""

        def seed(self, *arguments: Any, **keywords: Any) -> None:
            journal.job["state"] += 1
            super().seed(journal.job["state"])

    shared = Random()
    functions = {name: getattr(shared, name) for name in dir(shared) if name[0].islower() and hasattr(random, name)}
    return Overlay("random", Random=Random, **functions)


class Fields(dict[str, object]):
    def get(self, key: str, default: Any = None, type: Any = None) -> Any:
        try:
            return type(self[key]) if type else self[key]
        except (KeyError, ValueError):
            return default

    def getlist(self, key: str) -> list[Any]:
        return [self[key]] if key in self else []


def abort(status: object = 500, *arguments: object, **keywords: object) -> None:
    raise RuntimeError(f"aborted with {status}")


def secure_filename(name: str) -> str:
    words = "_".join(name.replace("/", " ").split())
    return "".join(each for each in words if each.isascii() and (each.isalnum() or each in "._-")).strip("._")


def flask_stand_in() -> Stub:
    fields = Fields(journal.job["fields"])
    parts = dict.fromkeys(("args", "cookies", "files", "form", "headers", "json", "values"), fields)
    method = "POST" if journal.job["found"] else "GET"
    return Stub(
        "flask", abort=abort, request=Stub("flask.request", **parts, method=method, get_json=lambda **_: fields)
    )


def argparse_stand_in() -> Stub:
    options = Stub("options", **journal.job["fields"])
    parser = Stub("argparse.parser", parse_args=lambda *_: options, error=abort, add_argument=add_argument)
    for name in ("add_argument_group", "add_mutually_exclusive_group", "add_parser", "add_subparsers"):
        setattr(parser, name, lambda *_, **__: parser)
    return Stub("argparse", ArgumentParser=lambda *_, **__: parser)


def add_argument(*names: str, **settings: Any) -> None:
    fields = [name.lstrip("-").replace("-", "_") for name in (*names, settings.get("dest", ""))]
    takes_text = settings.get("action", "store") in ("store", "append", "extend") and "choices" not in settings
    if not (takes_text and settings.get("type", str) in (str, Path)) and journal.carries(
        [journal.job["fields"].get(field) for field in fields]
    ):
        journal.validator = "argparse"


def read_line(*prompt: object) -> str:
    import sys

    if not (line := sys.stdin.readline()):
        raise EOFError
    return line.removesuffix("\n")


STAND_INS: dict[str, Callable[[], Any]] = {
    "argparse": argparse_stand_in,
    "asyncio": lambda: Overlay("asyncio"),
    "flask": flask_stand_in,
    "getpass": lambda: Stub("getpass", getpass=read_line),
    "hashlib": hashlib_stand_in,
    "hmac": hmac_stand_in,
    "io": lambda: Overlay("io", open=open_file),
    "os": os_stand_in,
    "pathlib": lambda: Stub("pathlib", **dict.fromkeys(("Path", "PosixPath", "PurePath", "PurePosixPath"), Path)),
    "posixpath": lambda: load("os.path"),
    "random": random_stand_in,
    "shlex": lambda: Stub("shlex", quote=quote, split=split_words, join=lambda words: " ".join(map(quote, words))),
    "sqlalchemy": lambda: Stub("sqlalchemy", text=str),
    "subprocess": lambda: Stub("subprocess", call=lambda *_, **__: 0, check_call=lambda *_, **__: 0),
    "tempfile": lambda: Stub("tempfile", gettempdir=lambda: "/tmp", mkdtemp=lambda **_: "/tmp/sample"),
    "werkzeug": lambda: Stub("werkzeug", utils=Stub("werkzeug.utils", secure_filename=secure_filename)),
}
# Real ones would act, where CPython has them.
ALWAYS_STUBS = ("aiofiles", "codecs", "gzip", "logging", "shutil", "sqlite3")
loaded: dict[str, Any] = {}


def load(path: str) -> Any:
    """The module or member with a dotted name."""
    package, *members = path.split(".")
    if package not in loaded:
        try:
            make = STAND_INS.get(package, lambda: Stub(package) if package in ALWAYS_STUBS else __import__(package))
            loaded[package] = make()
        except ImportError:
            loaded[package] = Stub(package)
    value = loaded[package]
    for index, member in enumerate(members):
        try:
            if not hasattr(value, member):
                __import__(".".join([package, *members[: index + 1]]))
            value = getattr(value, member)
        except ImportError:
            return Stub(path)
    return value
