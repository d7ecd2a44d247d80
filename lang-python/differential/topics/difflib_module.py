"""Matching and every form of diff, on sequences that are edits of each other."""

from random import Random

from topics._draw import text

PRELUDE = "import difflib"


def edited(rng: Random, items: list[str]) -> list[str]:
    edits = [[[], [item, item], [item + "x"], ["b" + item[1:]], *[[item]] * 8] for item in items]
    return [item for choices in edits for item in rng.choice(choices)]


def case(rng: Random) -> str:
    letters = text(
        rng, rng.choice(["ab ", "abcdefg ", "aaaaaaaaaaaaaaaaaaaabbbbbbbbbbbbcdefghi"]), rng.choice([12, 260])
    )
    junk = rng.choice(["None", "str.isspace"])
    matcher = f"m = difflib.SequenceMatcher({junk}, {letters!r}, {''.join(edited(rng, list(letters)))!r})\n"
    lines = [text(rng, ["ab", "cde", " ", "\t"], 4) for _ in range(rng.randint(0, 12))]
    both, context = f"{lines}, {edited(rng, lines)}", rng.randint(0, 3)
    return rng.choice(
        [
            matcher + "m.get_opcodes(), m.ratio(), m.quick_ratio(), m.real_quick_ratio(), m.find_longest_match()",
            matcher + f"m.get_matching_blocks(), list(m.get_grouped_opcodes({context}))",
            f"list(difflib.unified_diff({both}, 'old', 'new', 'today', n={context}))",
            f"list(difflib.context_diff({both}, n={context}, lineterm=''))",
            f"list(difflib.ndiff({both}))",
            f"difflib.get_close_matches('abcde', {lines}, {context + 1}, {rng.choice([0, 0.4, 0.6])})",
        ]
    )
