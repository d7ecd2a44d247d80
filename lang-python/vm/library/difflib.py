"""Comparing sequences by Ratcliff and Obershelp's method: take the longest common run, then do the same on each side."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any, Self

    Opcode = tuple[str, int, int, int, int]
    Junk = Callable[[Any], object] | None

__all__ = [
    "IS_CHARACTER_JUNK",
    "IS_LINE_JUNK",
    "Differ",
    "Match",
    "SequenceMatcher",
    "context_diff",
    "diff_bytes",
    "get_close_matches",
    "ndiff",
    "restore",
    "unified_diff",
]

Match = namedtuple("Match", "a b size")

# From this length on, an item that makes up more than one percent of `b` cannot anchor a match.
_POPULARITY_LENGTH = 200
# Two lines at least this similar are shown as one line that was edited.
_EDITED_RATIO = 0.75


class SequenceMatcher:
    def __init__(
        self, isjunk: Junk = None, a: Sequence[Any] = "", b: Sequence[Any] = "", autojunk: bool = True
    ) -> None:
        self.isjunk, self.autojunk = isjunk, autojunk
        self.set_seqs(a, b)

    def __class_getitem__(cls, item: object) -> type[Self]:
        return cls

    def set_seqs(self, a: Sequence[Any], b: Sequence[Any]) -> None:
        self.set_seq1(a)
        self.set_seq2(b)

    def set_seq1(self, a: Sequence[Any]) -> None:
        self.a = a
        self._blocks: list[Match] | None = None

    def set_seq2(self, b: Sequence[Any]) -> None:
        self.b, self._blocks = b, None
        self._places: dict[Any, list[int]] = {}
        for index, item in enumerate(b):
            self._places.setdefault(item, []).append(index)
        self.bjunk = set(filter(self.isjunk, self._places)) if self.isjunk else set()
        most = len(b) // 100 + 1 if self.autojunk and len(b) >= _POPULARITY_LENGTH else len(b)
        self.bpopular = {item for item, places in self._places.items() if len(places) > most} - self.bjunk
        ignored = self.bjunk | self.bpopular
        self.b2j = {item: places for item, places in self._places.items() if item not in ignored}

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        a, b = self.a, self.b
        ahi, bhi = len(a) if ahi is None else ahi, len(b) if bhi is None else bhi
        i, j, size = self._longest_anchor(alo, ahi, blo, bhi)
        # The match grows over equal neighbours that could not anchor it: popular ones first, then junk.
        for junk in (False, True):
            while i > alo and j > blo and (b[j - 1] in self.bjunk) is junk and a[i - 1] == b[j - 1]:
                i, j, size = i - 1, j - 1, size + 1
            while i + size < ahi and j + size < bhi and a[i + size] == b[j + size]:
                if (b[j + size] in self.bjunk) is not junk:
                    break
                size += 1
        return Match(i, j, size)

    def _longest_anchor(self, alo: int, ahi: int, blo: int, bhi: int) -> tuple[int, int, int]:
        """The earliest of the longest runs without junk. A run is measured once, from its first item."""
        a, b, places = self.a, self.b, self.b2j
        best, longest, follows_anchor = (alo, blo, 0), 0, False
        for i in range(alo, ahi):
            starts = places.get(a[i], ())
            for j in starts:
                if j + longest >= bhi or i + longest >= ahi:
                    break
                if j < blo or (follows_anchor and j > blo and a[i - 1] == b[j - 1]):
                    continue
                size, room = 1, min(ahi - i, bhi - j)
                while size < room and a[i + size] == b[j + size] and a[i + size] in places:
                    size += 1
                if size > longest:
                    best, longest = (i, j, size), size
            follows_anchor = bool(starts)
        return best

    def get_matching_blocks(self) -> list[Match]:
        if self._blocks is None:
            self._blocks = []
            for block in sorted(self._matches()):
                last = self._blocks[-1] if self._blocks else None
                if last and (last.a + last.size, last.b + last.size) == (block.a, block.b):
                    self._blocks[-1] = Match(last.a, last.b, last.size + block.size)
                else:
                    self._blocks.append(block)
            self._blocks.append(Match(len(self.a), len(self.b), 0))
        return self._blocks

    def _matches(self) -> list[Match]:
        found, regions = [], [(0, len(self.a), 0, len(self.b))]
        for alo, ahi, blo, bhi in regions:
            if alo < ahi and blo < bhi:
                i, j, size = self.find_longest_match(alo, ahi, blo, bhi)
                if size:
                    found.append(Match(i, j, size))
                    regions += [(alo, i, blo, j), (i + size, ahi, j + size, bhi)]
        return found

    def get_opcodes(self) -> list[Opcode]:
        opcodes, i, j = [], 0, 0
        for block in self.get_matching_blocks():
            if (i, j) != (block.a, block.b):
                tag = "insert" if i == block.a else "delete" if j == block.b else "replace"
                opcodes.append((tag, i, block.a, j, block.b))
            i, j = block.a + block.size, block.b + block.size
            if block.size:
                opcodes.append(("equal", block.a, i, block.b, j))
        return opcodes

    def get_grouped_opcodes(self, n: int = 3) -> Iterator[list[Opcode]]:
        opcodes = self.get_opcodes()
        hunk: list[Opcode] = []
        for position, opcode in enumerate(opcodes):
            tag, i1, i2, j1, j2 = opcode
            first, last, context = position == 0, position == len(opcodes) - 1, min(n, i2 - i1)
            if tag != "equal" or not (first or last or i2 - i1 > 2 * n):
                hunk.append(opcode)
                continue
            if not first:
                yield [*hunk, (tag, i1, i1 + context, j1, j1 + context)]
            hunk = [] if last else [(tag, i2 - context, i2, j2 - context, j2)]
        if hunk:
            yield hunk

    def _share(self, common: int) -> float:
        total = len(self.a) + len(self.b)
        return 2 * common / total if total else 1.0

    def ratio(self) -> float:
        return self._share(sum([block.size for block in self.get_matching_blocks()]))

    def quick_ratio(self) -> float:
        counts: dict[Any, int] = {}
        for item in self.a:
            counts[item] = counts.get(item, 0) + 1
        return self._share(sum([min(count, len(self._places.get(item, ()))) for item, count in counts.items()]))

    def real_quick_ratio(self) -> float:
        return self._share(min(len(self.a), len(self.b)))


def _ratio_from(floor: float, matcher: SequenceMatcher, a: Sequence[Any]) -> float:
    """The ratio of `a` to the matcher's `b`, or -1 where a cheap bound shows that it is under `floor`."""
    matcher.set_seq1(a)
    return -1 if matcher.real_quick_ratio() < floor or matcher.quick_ratio() < floor else matcher.ratio()


def get_close_matches(word: Sequence[Any], possibilities: Iterable[Any], n: int = 3, cutoff: float = 0.6) -> list[Any]:
    if not n > 0:
        raise ValueError(f"n must be > 0: {n!r}")
    if not 0.0 <= cutoff <= 1.0:
        raise ValueError(f"cutoff must be in [0.0, 1.0]: {cutoff!r}")
    matcher = SequenceMatcher(b=word)
    scored = [(ratio, option) for option in possibilities if (ratio := _ratio_from(cutoff, matcher, option)) >= cutoff]
    return [option for _, option in sorted(scored, reverse=True)[:n]]


def IS_LINE_JUNK(line: str) -> bool:
    return line.strip() in ("", "#")


def IS_CHARACTER_JUNK(ch: str, ws: str = " \t") -> bool:
    return ch in ws


def _marked(mark: str, lines: Sequence[str]) -> list[str]:
    return [f"{mark} {line}" for line in lines]


def _with_guide(mark: str, line: str, guide: str) -> list[str]:
    # The line's own white space is kept, so that tabs line the guide up.
    guide = "".join([char if sign == " " and char.isspace() else sign for char, sign in zip(line, guide)]).rstrip()
    return [f"{mark} {line}", f"? {guide}\n"] if guide else [f"{mark} {line}"]


class Differ:
    def __init__(self, linejunk: Junk = None, charjunk: Junk = None) -> None:
        self.linejunk, self.charjunk = linejunk, charjunk

    def compare(self, a: Sequence[str], b: Sequence[str]) -> Iterator[str]:
        for tag, i1, i2, j1, j2 in SequenceMatcher(self.linejunk, a, b).get_opcodes():
            yield from _marked(" ", a[i1:i2]) if tag == "equal" else self._changed(a[i1:i2], b[j1:j2])

    def _changed(self, old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
        """Aligns two stretches on their most similar lines, then what lies before and after those."""
        pending = [(old, new, False)]
        while pending:
            old, new, paired = pending.pop()
            if paired:
                yield from _marked(" ", old) if old[0] == new[0] else self._edited(old[0], new[0])
            elif pair := self._closest_pair(old, new):
                i, j = pair
                pending += [(old[i + 1 :], new[j + 1 :], False), ([old[i]], [new[j]], True), (old[:i], new[:j], False)]
            elif len(new) < len(old):
                yield from _marked("+", new) + _marked("-", old)
            else:
                yield from _marked("-", old) + _marked("+", new)

    def _closest_pair(self, old: Sequence[str], new: Sequence[str]) -> tuple[int, int] | None:
        edited = identical = None
        floor = _EDITED_RATIO
        for j, line in enumerate(new if old else ()):
            matcher = SequenceMatcher(self.charjunk, b=line)
            for i, candidate in enumerate(old):
                if candidate == line:
                    identical = identical or (i, j)
                elif (ratio := _ratio_from(floor, matcher, candidate)) > floor or (ratio == floor and not edited):
                    edited, floor = (i, j), ratio
        return edited or identical

    def _edited(self, old: str, new: str) -> list[str]:
        signs = {"equal": " ", "replace": "^", "delete": "-", "insert": "+"}
        opcodes = SequenceMatcher(self.charjunk, old, new).get_opcodes()
        old_guide = "".join([signs[tag] * (end - start) for tag, start, end, _, _ in opcodes])
        new_guide = "".join([signs[tag] * (end - start) for tag, _, _, start, end in opcodes])
        return _with_guide("-", old, old_guide) + _with_guide("+", new, new_guide)


def ndiff(
    a: Sequence[str], b: Sequence[str], linejunk: Junk = None, charjunk: Junk = IS_CHARACTER_JUNK
) -> Iterator[str]:
    return Differ(linejunk, charjunk).compare(a, b)


def restore(delta: Iterable[str], which: int) -> Iterator[str]:
    if int(which) not in (1, 2):
        raise ValueError(f"unknown delta choice (must be 1 or 2): {which!r}")
    marks = ("  ", "- " if int(which) == 1 else "+ ")
    yield from (line[2:] for line in delta if line.startswith(marks))


def _hunks(a: Sequence[str], b: Sequence[str], n: int, labels: Iterable[object]) -> list[list[Opcode]]:
    for lines in (a, b):
        if lines and not isinstance(lines[0], str):
            raise TypeError(f"lines to compare must be str, not {type(lines[0]).__name__} ({lines[0]!r})")
    for label in labels:
        if not isinstance(label, str):
            raise TypeError(f"all arguments must be str, not: {label!r}")
    return list(SequenceMatcher(None, a, b).get_grouped_opcodes(n))


def _heading(mark: str, name: str, date: str) -> str:
    return f"{mark} {name}\t{date}" if date else f"{mark} {name}"


def _start_and_count(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{min(start + 1, end)},{end - start}"


def _first_and_last(start: int, end: int) -> str:
    return str(end) if end - start <= 1 else f"{start + 1},{end}"


def unified_diff(
    a: Sequence[str],
    b: Sequence[str],
    fromfile: str = "",
    tofile: str = "",
    fromfiledate: str = "",
    tofiledate: str = "",
    n: int = 3,
    lineterm: str = "\n",
) -> Iterator[str]:
    hunks = _hunks(a, b, n, (fromfile, tofile, fromfiledate, tofiledate, lineterm))
    if hunks:
        yield _heading("---", fromfile, fromfiledate) + lineterm
        yield _heading("+++", tofile, tofiledate) + lineterm
    for hunk in hunks:
        old, new = _start_and_count(hunk[0][1], hunk[-1][2]), _start_and_count(hunk[0][3], hunk[-1][4])
        yield f"@@ -{old} +{new} @@{lineterm}"
        for tag, i1, i2, j1, j2 in hunk:
            yield from [(" " if tag == "equal" else "-") + line for line in a[i1:i2]]
            yield from ["+" + line for line in b[j1:j2] if tag != "equal"]


def context_diff(
    a: Sequence[str],
    b: Sequence[str],
    fromfile: str = "",
    tofile: str = "",
    fromfiledate: str = "",
    tofiledate: str = "",
    n: int = 3,
    lineterm: str = "\n",
) -> Iterator[str]:
    marks = {"equal": " ", "replace": "!", "delete": "-", "insert": "+"}
    hunks = _hunks(a, b, n, (fromfile, tofile, fromfiledate, tofiledate, lineterm))
    if hunks:
        yield _heading("***", fromfile, fromfiledate) + lineterm
        yield _heading("---", tofile, tofiledate) + lineterm
    for hunk in hunks:
        yield "*" * 15 + lineterm
        old = [(tag, start, end) for tag, start, end, _, _ in hunk]
        new = [(tag, start, end) for tag, _, _, start, end in hunk]
        for rule, lines, side in (("*", a, old), ("-", b, new)):
            yield f"{rule * 3} {_first_and_last(side[0][1], side[-1][2])} {rule * 4}{lineterm}"
            if any(tag != "equal" and start < end for tag, start, end in side):
                for tag, start, end in side:
                    yield from _marked(marks[tag], lines[start:end])


def diff_bytes(
    dfunc: Callable[..., Iterable[str]],
    a: Iterable[bytes],
    b: Iterable[bytes],
    fromfile: bytes = b"",
    tofile: bytes = b"",
    fromfiledate: bytes = b"",
    tofiledate: bytes = b"",
    n: int = 3,
    lineterm: bytes = b"\n",
) -> Iterator[bytes]:
    def texts(values: Iterable[bytes]) -> Iterator[str]:
        for value in values:
            if not isinstance(value, (bytes, bytearray)):
                raise TypeError(f"all arguments must be bytes, not {type(value).__name__} ({value!r})")
            yield value.decode("latin-1")

    labels = texts((fromfile, tofile, fromfiledate, tofiledate))
    for line in dfunc(list(texts(a)), list(texts(b)), *labels, n, *texts([lineterm])):
        yield line.encode("latin-1")
