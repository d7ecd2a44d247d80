"""Streams that live in memory. There are no files, so there is no `open`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn, Self

__all__ = [
    "DEFAULT_BUFFER_SIZE",
    "SEEK_CUR",
    "SEEK_END",
    "SEEK_SET",
    "BufferedIOBase",
    "BytesIO",
    "IOBase",
    "RawIOBase",
    "StringIO",
    "TextIOBase",
    "TextIOWrapper",
    "UnsupportedOperation",
]

DEFAULT_BUFFER_SIZE = 8192
SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2
_NEWLINES = (None, "", "\n", "\r", "\r\n")


class UnsupportedOperation(OSError, ValueError):
    pass


def _integer(value: Any) -> int:
    return value if type(value) is int else range(value).stop


def _size(value: Any, default: int = -1) -> int:
    """An optional count."""
    if value is None:
        return default
    if type(value) is not int and not hasattr(value, "__index__"):
        raise TypeError(f"argument should be integer or None, not '{type(value).__name__}'")
    return _integer(value)


class IOBase:
    _closed = False
    _CLOSED_MESSAGE = "I/O operation on closed file."

    def _require_open(self, message: str = "") -> None:
        if self.closed:
            raise ValueError(message or self._CLOSED_MESSAGE)

    @property
    def closed(self) -> bool:
        return self._closed

    def close(self) -> None:
        if not self._closed:
            try:
                self.flush()
            finally:
                self._closed = True

    def flush(self) -> None:
        self._require_open()

    def __enter__(self) -> Self:
        self._require_open(IOBase._CLOSED_MESSAGE)
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        self._require_open(IOBase._CLOSED_MESSAGE)
        return self

    def __next__(self) -> Any:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def isatty(self) -> bool:
        self._require_open(IOBase._CLOSED_MESSAGE)
        return False

    def fileno(self) -> NoReturn:
        raise UnsupportedOperation("fileno")

    def readable(self) -> bool:
        return False

    def writable(self) -> bool:
        return False

    def seekable(self) -> bool:
        return False

    def seek(self, offset: int, whence: int = 0, /) -> int:
        raise UnsupportedOperation("seek")

    def tell(self) -> int:
        return self.seek(0, SEEK_CUR)

    def truncate(self, size: int | None = None, /) -> int:
        raise UnsupportedOperation("truncate")

    def read(self, size: int | None = -1, /) -> Any:
        raise UnsupportedOperation("read")

    def write(self, data: Any, /) -> int:
        raise UnsupportedOperation("write")

    def readline(self, size: int | None = -1, /) -> Any:
        size, line = _size(size), bytearray()
        while len(line) != size and not line.endswith(b"\n") and (byte := self.read(1)):
            line += byte
        return bytes(line)

    def readlines(self, hint: int | None = -1, /) -> list[Any]:
        hint, lines, total = _size(hint), [], 0
        for line in self:
            lines.append(line)
            total += len(line)
            if 0 < hint < total:
                break
        return lines

    def writelines(self, lines: Iterable[Any], /) -> None:
        self._require_open(IOBase._CLOSED_MESSAGE)
        for line in lines:
            self.write(line)


class RawIOBase(IOBase):
    def readinto(self, buffer: bytearray, /) -> int | None:
        raise NotImplementedError

    def read(self, size: int | None = -1, /) -> bytes | None:
        if _size(size) < 0:
            return self.readall()
        buffer = bytearray(_size(size))
        count = self.readinto(buffer)
        return None if count is None else bytes(buffer[:count])

    def readall(self) -> bytes:
        data = bytearray()
        while block := self.read(DEFAULT_BUFFER_SIZE):
            data += block
        return bytes(data)


class BufferedIOBase(IOBase):
    def detach(self) -> NoReturn:
        raise UnsupportedOperation("detach")

    def read1(self, size: int | None = -1, /) -> bytes:
        raise UnsupportedOperation("read1")

    def readinto(self, buffer: bytearray, /) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    readinto1 = readinto


class TextIOBase(IOBase):
    encoding: str | None = None
    errors: str | None = None
    _newlines: str | tuple[str, ...] | None = None

    @property
    def newlines(self) -> str | tuple[str, ...] | None:
        self._require_open()
        return self._newlines

    def detach(self) -> Any:
        raise UnsupportedOperation("detach")

    def readline(self, size: int | None = -1, /) -> str:
        raise UnsupportedOperation("readline")


class _InMemory(IOBase):
    """What the two buffers share: a position, and every capability for as long as they are open."""

    _position = 0

    def readable(self) -> bool:
        self._require_open()
        return True

    writable = seekable = readable

    def tell(self) -> int:
        self._require_open()
        return self._position


class BytesIO(_InMemory, BufferedIOBase):
    __module__ = "_io"

    def __init__(self, initial_bytes: bytes | None = b"") -> None:
        self._data = bytearray(b"" if initial_bytes is None else _as_bytes(initial_bytes))
        self._position = 0

    def getvalue(self) -> bytes:
        self._require_open()
        return bytes(self._data)

    def getbuffer(self) -> memoryview:
        self._require_open()
        return memoryview(self._data)

    def read(self, size: int | None = -1, /) -> bytes:
        size, start = _size(size), self._position
        self._require_open()
        data = bytes(self._data[start:] if size < 0 else self._data[start : start + size])
        self._position += len(data)
        return data

    read1 = read

    def readline(self, size: int | None = -1, /) -> bytes:
        size, start = _size(size), self._position
        end = self._data.find(b"\n", start, None if size < 0 else start + size)
        return BytesIO.read(self, size if end < 0 else end + 1 - start)

    def readlines(self, hint: int | None = -1, /) -> list[bytes]:
        # Unlike other streams, this one stops on reaching the hint, not on passing it.
        hint = _size(hint)
        return super().readlines(hint - 1) if hint != 1 else [line for line in [self.readline()] if line]

    def write(self, data: Any, /) -> int:
        self._require_open()
        data, start = _as_bytes(data), self._position
        if data:
            if start > len(self._data):
                self._data += bytes(start - len(self._data))
            self._position += len(data)
            self._data[start : self._position] = data
        return len(data)

    def seek(self, pos: int, whence: int = 0, /) -> int:
        pos, whence = _integer(pos), _integer(whence)
        self._require_open()
        if whence not in (0, 1, 2):
            raise ValueError(f"invalid whence ({whence}, should be 0, 1 or 2)")
        if pos < 0 and whence == SEEK_SET:
            raise ValueError(f"negative seek value {pos}")
        self._position = max(0, (0, self._position, len(self._data))[whence] + pos)
        return self._position

    def truncate(self, size: int | None = None, /) -> int:
        size = _size(size, self._position)
        self._require_open()
        if size < 0:
            raise ValueError(f"negative size value {size}")
        del self._data[size:]
        return size


def _as_bytes(data: Any) -> bytes:
    # Unlike `bytes()`, this refuses numbers and lists, and says that it wants something bytes-like.
    return data if type(data) is bytes else b"".replace(b"", data)


def _line_end(text: str, start: int, newline: str | None) -> int:
    """Where the line that begins at `start` ends, its terminator included."""
    if newline != "":
        at = text.find(newline or "\n", start)
        return len(text) if at < 0 else at + len(newline or "\n")
    # Either of two terminators may be absent, so search a growing window rather than the whole rest.
    window = 256
    while True:
        stop = start + window
        feed = text.find("\n", start, stop)
        at = text.find("\r", start, stop if feed < 0 else feed)
        if at >= 0:
            return at + (2 if text.startswith("\r\n", at) else 1)
        if feed >= 0 or stop >= len(text):
            return len(text) if feed < 0 else feed + 1
        window *= 2


def _newlines_after(seen: str | tuple[str, ...] | None, text: str) -> str | tuple[str, ...] | None:
    """The value of `newlines` once `text` has passed too."""
    known = [seen] if isinstance(seen, str) else seen or ()
    pairs = text.count("\r\n")
    found = (("\r", text.count("\r") - pairs), ("\n", text.count("\n") - pairs), ("\r\n", pairs))
    kinds = tuple([kind for kind, count in found if count or kind in known])
    return kinds[0] if len(kinds) == 1 else kinds or None


class StringIO(_InMemory, TextIOBase):
    __module__ = "_io"
    _CLOSED_MESSAGE = "I/O operation on closed file"
    line_buffering = False

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        if newline is not None and not isinstance(newline, str):
            raise TypeError(f"newline must be str or None, not {type(newline).__name__}")
        if newline not in _NEWLINES:
            raise ValueError(f"illegal newline value: {newline!r}")
        if initial_value is not None and not isinstance(initial_value, str):
            raise TypeError(f"initial_value must be str or None, not {type(initial_value).__name__}")
        self._newline = newline
        self._text = ""
        self._position = 0
        # Consecutive writes gather here, and are laid over `_text` at `_written_at` only when it is needed.
        self._written: list[str] = []
        self._written_at = 0
        if initial_value:
            StringIO.write(self, initial_value)
            self._settled()
            self._position = 0

    def _settled(self) -> str:
        self._require_open()
        if self._written:
            text, start, new = self._text, self._written_at, "".join(self._written)
            self._text = text[:start].ljust(start, "\0") + new + text[start + len(new) :]
            self._written = []
        return self._text

    def flush(self) -> None:
        """Does nothing, even when closed."""

    def getvalue(self) -> str:
        return self._settled()

    def write(self, s: str, /) -> int:
        if not isinstance(s, str):
            raise TypeError(f"string argument expected, got '{type(s).__name__}'")
        if self._closed:
            self._require_open()
        text = s if self._newline == "\n" else self._translated(s)
        if text:
            if not self._written:
                self._written_at = self._position
            self._written.append(text)
            self._position += len(text)
        return len(s)

    def _translated(self, text: str) -> str:
        if self._newline:
            return text.replace("\n", self._newline)
        self._newlines = _newlines_after(self._newlines, text)
        return text if self._newline == "" else text.replace("\r\n", "\n").replace("\r", "\n")

    def read(self, size: int | None = -1, /) -> str:
        size, start = _size(size), self._position
        text = self._settled()[start : None if size < 0 else start + size]
        self._position += len(text)
        return text

    def readline(self, size: int | None = -1, /) -> str:
        size, start, text = _size(size), self._position, self._settled()
        if size >= 0:
            text, start = text[start : start + size], 0
        line = text[start : _line_end(text, start, self._newline)]
        self._position += len(line)
        return line

    def seek(self, pos: int, whence: int = 0, /) -> int:
        pos, whence, text = _integer(pos), _integer(whence), self._settled()
        if whence not in (0, 1, 2):
            raise ValueError(f"Invalid whence ({whence}, should be 0, 1 or 2)")
        if pos < 0 and whence == SEEK_SET:
            raise ValueError(f"Negative seek position {pos}")
        if pos and whence != SEEK_SET:
            raise OSError("Can't do nonzero cur-relative seeks")
        self._position = (pos, self._position, len(text))[whence]
        return self._position

    def truncate(self, pos: int | None = None, /) -> int:
        size, text = _size(pos, self._position), self._settled()
        if size < 0:
            raise ValueError(f"Negative size value {size}")
        self._text = text[:size]
        return size


class TextIOWrapper(TextIOBase):
    """Text over a byte stream. The first read decodes all that the stream has left."""

    __module__ = "_io"
    encoding: str
    errors: str

    def __init__(
        self,
        buffer: Any,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        line_buffering: bool = False,
        write_through: bool = False,
    ) -> None:
        if newline not in _NEWLINES:
            raise ValueError(f"illegal newline value: {newline}")
        self.buffer, self.encoding, self.errors = buffer, encoding or "UTF-8", errors or "strict"
        self.line_buffering, self.write_through = line_buffering, write_through
        self._newline = newline
        self._byte_order_mark = "".encode(self.encoding)
        self._unsent: list[bytes] = []
        # Decoded text, and how much of it has been read.
        self._text, self._offset = "", 0

    def __repr__(self) -> str:
        return f"<_io.TextIOWrapper encoding={self.encoding!r}>"

    @property
    def closed(self) -> bool:
        if self.buffer is None:
            raise ValueError("underlying buffer has been detached")
        return bool(self.buffer.closed)

    def close(self) -> None:
        if not self.closed:
            self.flush()
            self.buffer.close()

    def flush(self) -> None:
        self._require_open()
        if self._unsent:
            mark = b"" if self.buffer.seekable() and self.buffer.tell() else self._byte_order_mark
            self.buffer.write(mark + b"".join(self._unsent))
            self._unsent = []

    def detach(self) -> Any:
        self.flush()
        buffer, self.buffer = self.buffer, None
        return buffer

    def readable(self) -> bool:
        return bool(self.buffer.readable())

    def writable(self) -> bool:
        return bool(self.buffer.writable())

    def seekable(self) -> bool:
        return bool(self.buffer.seekable())

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._require_open()
        data = text.replace("\n", self._newline or "\n").encode(self.encoding, self.errors)
        self._unsent.append(data.removeprefix(self._byte_order_mark))
        self._text, self._offset = "", 0
        if self.write_through or self.line_buffering and ("\n" in text or "\r" in text):
            self.flush()
        return len(text)

    def _take(self, size: int, one_line: bool) -> str:
        self.flush()
        if self._offset >= len(self._text):
            self._text, self._offset = self.buffer.read().decode(self.encoding, self.errors), 0
            if not self._newline:
                self._newlines = _newlines_after(self._newlines, self._text)
        text, start, translate = self._text, self._offset, self._newline is None
        end = _line_end(text, start, self._newline or "") if one_line else len(text)
        if size >= 0:
            stop = start
            for _ in range(min(size, end - start)):
                stop += 2 if translate and text.startswith("\r\n", stop) else 1
            end = min(end, stop)
        self._offset = end
        return text[start:end].replace("\r\n", "\n").replace("\r", "\n") if translate else text[start:end]

    def read(self, size: int | None = -1, /) -> str:
        return self._take(_size(size), one_line=False)

    def readline(self, size: int | None = -1, /) -> str:
        return self._take(_integer(size), one_line=True)

    def tell(self) -> int:
        self.flush()
        unread = self._text[self._offset :].encode(self.encoding, self.errors)
        return int(self.buffer.tell()) - len(unread) + len(self._byte_order_mark)

    def seek(self, cookie: int, whence: int = 0, /) -> int:
        if cookie and whence != SEEK_SET:
            raise UnsupportedOperation(f"can't do nonzero {'cur' if whence == SEEK_CUR else 'end'}-relative seeks")
        if cookie < 0:
            raise ValueError(f"negative seek position {cookie}")
        if whence == SEEK_CUR:
            return self.tell()
        self.flush()
        self._text, self._offset = "", 0
        return int(self.buffer.seek(cookie, whence))

    def truncate(self, pos: int | None = None, /) -> int:
        self.flush()
        return int(self.buffer.truncate(pos))
