"""Wrapping, indenting and dedenting plain text, without regular expressions."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["TextWrapper", "dedent", "fill", "indent", "shorten", "wrap"]

# Only ASCII white space separates words, so that a no-break space does its job.
_BLANKS = "\t\n\x0b\x0c\r "


def _is_wordlike(char: str) -> bool:
    return char.isalnum() or char == "_"


def _letters(word: str) -> str:
    """The word's shape: `a` for a letter, `-` for a hyphen, `.` for all else."""
    return "".join(["-" if c == "-" else "a" if _is_wordlike(c) and not c.isdecimal() else "." for c in word])


def _hyphen_parts(word: str) -> list[str]:
    """Cuts a word after each hyphen that joins syllables, and around each `--` that serves as a dash."""
    shape, parts, start = _letters(word), [], 0
    at = word.find("-", 1)
    while at > 0:
        end = at + 1
        while word.startswith("-", end):
            end += 1
        if end - at > 1:
            before = word[at - 1]
            if (_is_wordlike(before) or before in "!\"'&.,?") and _is_wordlike(word[end : end + 1]):
                parts += [word[start:at], word[at:end]]
                start = end
        elif shape.endswith(("aa", "a-a"), 0, at) and shape.startswith(("aa", "a-a"), end):
            parts.append(word[start:end])
            start = end
        at = word.find("-", end)
    parts.append(word[start:])
    return parts


def _runs(text: str) -> list[str]:
    """The text as alternating runs of blanks and of other characters."""
    flat = text
    for blank in _BLANKS:
        flat = flat.replace(blank, " ")
    runs, at, done = [], 0, 0
    for word in flat.split(" "):
        if word:
            if at > done:
                runs.append(text[done:at])
            runs.append(word)
            at = done = at + len(word)
        at += 1
    if done < len(text):
        runs.append(text[done:])
    return runs


def _ends_sentence(word: str) -> bool:
    if word[-1] in "\"'":
        word = word[:-1]
    return len(word) > 1 and word[-1] in ".!?" and "a" <= word[-2] <= "z"


class TextWrapper:
    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width, self.max_lines, self.placeholder = width, max_lines, placeholder
        self.initial_indent, self.subsequent_indent = initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize = expand_tabs, tabsize
        self.replace_whitespace, self.drop_whitespace = replace_whitespace, drop_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.fix_sentence_endings = fix_sentence_endings

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))

    def wrap(self, text: str) -> list[str]:
        pending = _Pieces(self._pieces(text))
        self._check_width()
        lines: list[str] = []
        while pending.left:
            margin = self.subsequent_indent if lines else self.initial_indent
            room = self.width - len(margin)
            if lines and self.drop_whitespace and pending.next_is_blank():
                pending.skip()
            line = self._take_line(pending, room)
            if not line:
                continue
            if len(lines) + 1 >= (self.max_lines if self.max_lines is not None else len(lines) + 2):
                finished = not pending.left or self.drop_whitespace and pending.left == 1 and pending.next_is_blank()
                if not finished or sum(map(len, line)) > room:
                    self._end_with_placeholder(lines, line, margin)
                    break
            lines.append(margin + "".join(line))
        return lines

    def _pieces(self, text: str) -> list[str]:
        """The parts of the text between which a line may end."""
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            text = text.translate({9: 32, 10: 32, 11: 32, 12: 32, 13: 32})
        pieces = _runs(text)
        if self.break_on_hyphens is True and "-" in text:
            pieces = [part for run in pieces for part in (_hyphen_parts(run) if "-" in run else (run,))]
        if self.fix_sentence_endings:
            for at in range(1, len(pieces)):
                if pieces[at] == " " and _ends_sentence(pieces[at - 1]):
                    pieces[at] = "  "
        return pieces

    def _check_width(self) -> None:
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            margin = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(margin + self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")

    def _take_line(self, pending: _Pieces, room: int) -> list[str]:
        line, spare = pending.take_fitting(room)
        if pending.left and pending.next_length() > room:
            if self.break_long_words:
                line.append(pending.take_start(spare if room > 0 else 1, self.break_on_hyphens))
            elif not line:
                line.append(pending.take_start(pending.next_length(), False))
                pending.skip()
        if self.drop_whitespace and line and not line[-1].strip():
            line.pop()
        return line

    def _end_with_placeholder(self, lines: list[str], line: list[str], margin: str) -> None:
        limit = self.width - len(self.placeholder)
        length = len(margin) + sum(map(len, line))
        while line and (length > limit or not line[-1].strip()):
            length -= len(line.pop())
        if line:
            lines.append(margin + "".join(line) + self.placeholder)
        elif lines and len(lines[-1].rstrip()) <= limit:
            lines[-1] = lines[-1].rstrip() + self.placeholder
        else:
            lines.append(margin + self.placeholder.lstrip())


class _Pieces:
    """A cursor over the pieces of a text. It may stand inside one, so that breaking a long word stays linear."""

    def __init__(self, pieces: list[str]) -> None:
        self.pieces = pieces
        self.left = len(pieces)
        self.offset = 0

    def next_length(self) -> int:
        return len(self.pieces[-self.left]) - self.offset

    def next_is_blank(self) -> bool:
        piece, offset = self.pieces[-self.left], self.offset
        return not piece[offset : offset + 1].strip() and not piece[offset:].strip()

    def skip(self) -> None:
        self.left -= 1
        self.offset = 0

    def take_fitting(self, room: int) -> tuple[list[str], int]:
        """As many whole pieces as fit, and the room that remains."""
        pieces, left, offset, taken = self.pieces, self.left, self.offset, []
        while left and (size := len(pieces[-left]) - offset) <= room:
            taken.append(pieces[-left][offset:])
            room, left, offset = room - size, left - 1, 0
        self.left, self.offset = left, offset
        return taken, room

    def take_start(self, count: int, prefer_hyphen: bool) -> str:
        start = self.pieces[-self.left][self.offset : self.offset + count]
        if prefer_hyphen and count < self.next_length():
            stem = start.rpartition("-")[0]
            if stem.strip("-"):
                start = stem + "-"
        self.offset += len(start)
        return start


def wrap(text: str, width: int = 70, **kwargs: Any) -> list[str]:
    return TextWrapper(width, **kwargs).wrap(text)


def fill(text: str, width: int = 70, **kwargs: Any) -> str:
    return TextWrapper(width, **kwargs).fill(text)


def shorten(text: str, width: int, **kwargs: Any) -> str:
    return fill(" ".join(text.split()), width, max_lines=1, **kwargs)


def dedent(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected string or bytes-like object, got '{type(text).__name__}'")
    lines = [line if line.strip(" \t") else "" for line in text.split("\n")]
    filled = [line for line in lines if line] or [""]
    # What all lines start with is what the least and the greatest of them start with.
    least, greatest, shared = min(filled), max(filled), 0
    while shared < len(least) and least[shared] in " \t" and least[shared] == greatest[shared]:
        shared += 1
    return "\n".join([line[shared:] for line in lines])


def indent(text: str, prefix: str, predicate: Callable[[str], object] | None = None) -> str:
    wanted = predicate or str.strip
    return "".join([prefix + line if wanted(line) else line for line in text.splitlines(True)])
