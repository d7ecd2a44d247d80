"""POSIX paths as `os.path` and `pathlib` compute them, over a file system without links that keeps nothing."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .journal import journal

WORKING_FOLDER = "/home/probe"


def fspath(path: Any) -> str:
    if isinstance(path, bytes):
        return path.decode()
    if path is None or isinstance(path, (int, float, list, dict)):
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(path).__name__}")
    return str(path)


def segments(path: Any) -> list[str]:
    return [segment for segment in fspath(path).split("/") if segment not in ("", ".")]


def isabs(path: Any) -> bool:
    return fspath(path).startswith("/")


def anchor_of(path: Any) -> str:
    """POSIX keeps exactly two leading slashes apart from one or three."""
    slashes = len(fspath(path)) - len(fspath(path).lstrip("/"))
    return "//" if slashes == 2 else "/" * min(slashes, 1)


def join(first: Any, *rest: Any) -> str:
    whole = fspath(first)
    for part in map(fspath, rest):
        whole = part if isabs(part) or not whole else f"{whole.removesuffix('/')}/{part}"
    return whole


def normpath(path: Any) -> str:
    kept: list[str] = []
    for segment in segments(path):
        if segment == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif segment != ".." or not isabs(path):
            kept.append(segment)
    return anchor_of(path) + "/".join(kept) or "."


def abspath(path: Any) -> str:
    return normpath(join(WORKING_FOLDER, path))


def realpath(path: Any, strict: bool = False) -> str:
    return "/" + abspath(path).lstrip("/")


def split(path: Any) -> tuple[str, str]:
    folder, slash, name = fspath(path).rpartition("/")
    return folder.rstrip("/") or folder + slash, name


def dirname(path: Any) -> str:
    return split(path)[0]


def basename(path: Any) -> str:
    return split(path)[1]


def splitext(path: Any) -> tuple[str, str]:
    _, dot, ending = basename(path).lstrip(".").rpartition(".")
    extension = dot and dot + ending
    return fspath(path).removesuffix(extension), extension


def shared_length(sequences: list[Any]) -> int:
    columns = list(zip(*sequences, strict=False))
    return next((index for index, column in enumerate(columns) if len(set(column)) > 1), len(columns))


def commonprefix(paths: Iterable[Any]) -> str:
    texts = [fspath(path) for path in paths]
    return texts[0][: shared_length(texts)] if texts else ""


def commonpath(paths: Iterable[Any]) -> str:
    paths = list(paths)
    if len({isabs(path) for path in paths}) != 1:
        raise ValueError("Can't mix absolute and relative paths")
    return "/" * isabs(paths[0]) + "/".join(segments(paths[0])[: shared_length(list(map(segments, paths)))])


def relpath(path: Any, start: Any = ".") -> str:
    target, origin = segments(abspath(path)), segments(abspath(start))
    shared = shared_length([target, origin])
    return "/".join([".."] * (len(origin) - shared) + target[shared:]) or "."


def expanduser(path: Any) -> str:
    text = fspath(path)
    return "/home/user" + text[1:] if text == "~" or text.startswith("~/") else text


def exists(path: Any) -> bool:
    return bool(journal.job["found"])


def open_file(file: Any, mode: str = "r", *arguments: object, **keywords: object) -> Any:
    import io

    fspath(file)
    contents = "{}" if "r" in mode else ""
    return io.BytesIO(contents.encode()) if "b" in mode else io.StringIO(contents)


class Path:
    def __init__(self, *parts: Any) -> None:
        whole = join("", *parts)
        self.anchor = self.root = anchor_of(whole)
        self.drive = ""
        self.parts = (*([self.anchor] if self.anchor else []), *segments(whole))
        self.name = "".join(segments(whole)[-1:])
        stem, _, ending = self.name.rpartition(".")
        self.stem, self.suffix = (stem, f".{ending}") if stem and ending else (self.name, "")

    def __str__(self) -> str:
        return join("", *self.parts) or "."

    as_posix = __fspath__ = __str__

    def __repr__(self) -> str:
        return f"PosixPath({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Path) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def joinpath(self, *parts: Any) -> Path:
        return Path(self, *parts)

    __truediv__ = joinpath

    def __rtruediv__(self, first: Any) -> Path:
        return Path(first, self)

    @staticmethod
    def cwd() -> Path:
        return Path(WORKING_FOLDER)

    @staticmethod
    def home() -> Path:
        return Path(expanduser("~"))

    @property
    def parents(self) -> list[Path]:
        return [Path(*self.parts[:end]) for end in reversed(range(bool(self.anchor), len(self.parts)))]

    @property
    def parent(self) -> Path:
        return [*self.parents, self][0]

    def with_name(self, name: str) -> Path:
        if not self.name or not name or "/" in name or name == ".":
            raise ValueError(f"Invalid name {name!r}")
        return self.parent / name

    def with_suffix(self, suffix: str) -> Path:
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return bool(self.anchor)

    def absolute(self) -> Path:
        return Path(WORKING_FOLDER, self)

    def resolve(self, strict: bool = False) -> Path:
        return Path(realpath(self))

    def expanduser(self) -> Path:
        return Path(expanduser(self))

    def is_relative_to(self, other: Any) -> bool:
        return Path(other) in (self, *self.parents)

    def relative_to(self, other: Any) -> Path:
        if not self.is_relative_to(other):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(other)!r}")
        return Path(*self.parts[len(Path(other).parts) :])

    is_file = is_dir = exists = exists
    open = open_file

    def is_symlink(self) -> bool:
        return False

    def read_text(self, *arguments: object, **keywords: object) -> Any:
        return self.open().read()

    def read_bytes(self) -> Any:
        return self.open("rb").read()

    def iterdir(self, *pattern: object) -> list[Path]:
        return [self / "sample.txt"]

    glob = rglob = iterdir

    def touch(self, *arguments: object, **keywords: object) -> None:
        return None

    write_text = write_bytes = mkdir = rmdir = unlink = rename = replace = chmod = touch
