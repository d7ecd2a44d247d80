"""Random patterns, well formed and not, with every way of applying them."""

from random import Random

from topics._draw import text

PRELUDE = """
import re
def shown(match):
    return match and (match, match.regs, match.lastindex, match.lastgroup, match.groupdict(), match.pos, match.endpos)
"""
SUBJECT = [*"aaabbbcAB1_ -.\n", "ab", "ab"]
WIDE = [*"éÉßſKİı٣日😀\x1c\x85\ud800"]
ATOMS = [
    *"aaabbcA1 .",
    "ab",
    r"\d",
    r"\w",
    r"\W",
    r"\s",
    r"\S",
    r"\.",
    r"\n",
    "[ab]",
    "[^a]",
    "[a-c]",
    r"[\w-]",
    r"\x61",
]
WIDE_ATOMS = ["é", "s", "k", "i", "日", "[à-ÿ]", "[^é]", "[j-t]", r"[^\W\d]", r"\ud800", "[ſK]"]
ANCHORS = ["^", "$", r"\b", r"\B", r"\A", r"\Z"]
OPENINGS = ["(", "(", "(", "(?:", "(?:", "(?P<n>", "(?=", "(?>", "(?i:", "(?-i:", "(?s:"]
COUNTS = ["*", "*", "+", "+", "?", "?", "{2}", "{1,2}", "{,2}", "{2,}", "{0}"]
FRAGMENTS = [
    *"()[]{}|*+?^$\\-,:=!<>#12 0aiPxLu",
    "(?",
    "(?P",
    "(?P<n>",
    "(?(",
    "(?<=",
    r"\1",
    r"\x",
    r"\N",
    "(a)",
    "\n",
]
TEMPLATES = ["x", "-", r"\1", r"\2", r"\g<0>", r"\g<n>", r"\g<1>", r"\n", "\\\\", r"\.", r"\0", r"\101", r"\q", r"\g<"]


class Patterns:
    """Draws one pattern. Groups stay out of the places where CPython keeps captures from paths that failed."""

    def __init__(self, rng: Random, atoms: list[str]) -> None:
        self.rng, self.atoms, self.opened = rng, atoms, 0
        self.closed: list[int] = []

    def alternation(self, depth: int, captures: bool) -> str:
        count = self.rng.choice([1, 1, 1, 2, 3])
        return "|".join(self.sequence(depth, captures) for _ in range(count))

    def sequence(self, depth: int, captures: bool) -> str:
        return "".join(self.item(depth, captures) for _ in range(self.rng.choice([0, 1, 1, 2, 2, 3])))

    def item(self, depth: int, captures: bool) -> str:
        rng = self.rng
        if rng.random() < 0.1:
            return rng.choice(ANCHORS)
        count = rng.choice(COUNTS) + rng.choice(["", "", "", "?", "+"]) if rng.random() < 0.45 else ""
        is_possessive = len(count) > 1 and count.endswith("+")
        return self.atom(depth, captures and not is_possessive) + count

    def atom(self, depth: int, captures: bool) -> str:
        rng, roll = self.rng, self.rng.random()
        if depth == 0 or roll < 0.55:
            return rng.choice(self.atoms)
        if roll < 0.62:
            return rng.choice(["(?<=", "(?<!"]) + text(rng, self.atoms, 2) + ")"
        if roll < 0.66:
            return f"(?!{self.alternation(depth - 1, False)})"
        if roll < 0.74 and self.closed:
            group = rng.choice(self.closed)
            branches = f"{self.sequence(depth - 1, captures)}|{self.sequence(depth - 1, captures)}"
            return rng.choice([f"(?:\\{group})", f"(?({group}){branches})"])
        opening = rng.choice(OPENINGS) if captures else "(?:"
        number = self.opened = self.opened + (opening in ("(", "(?P<n>"))
        body = self.alternation(depth - 1, captures)
        self.closed += [number] if opening == "(" else []
        return f"{opening}{body})"


def case(rng: Random) -> str:
    kind = rng.choice(["ascii", "ascii", "wide", "bytes"])

    def literal(value: str) -> str:
        return ascii(value.encode() if kind == "bytes" else value)

    flags = "|".join(flag for flag in ["re.I", "re.M", "re.S", "re.A", "re.X"] if rng.random() < 0.12) or "0"
    if rng.random() < 0.15:
        return f"p = re.compile({literal(text(rng, FRAGMENTS, 6))}, {flags})\np, p.flags, p.groups, dict(p.groupindex)"
    pattern = Patterns(rng, ATOMS + WIDE_ATOMS * (kind == "wide")).alternation(3, True)
    subject = literal(text(rng, SUBJECT + WIDE * (kind == "wide"), 10))
    start = rng.randint(-1, 3)
    window = rng.choice(["", "", f", {start}", f", {start}, {start + rng.randint(1, 8)}"])
    template, limit = literal(text(rng, TEMPLATES, 2)), rng.choice([0, 0, 0, 1, 2, -1])
    use = rng.choice(
        [
            f"shown(p.{rng.choice(['search', 'match', 'fullmatch'])}({subject}{window}))",
            f"[shown(match) for match in p.finditer({subject}{window})]",
            f"p.findall({subject}{window})",
            f"p.split({subject}, {limit})",
            f"p.subn({template}, {subject}, {limit})",
            f"p.sub(lambda match: match[0] * 2 or None, {subject}, {limit})",
            f"[match.expand({template}) for match in p.finditer({subject})]",
        ]
    )
    return f"p = re.compile({literal(pattern)}, {flags})\n{use}"
