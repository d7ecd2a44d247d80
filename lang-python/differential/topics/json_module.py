"""Encoding random values with every option, and decoding documents that are whole or damaged."""

from random import Random

from topics._draw import keywords, literal, text

PRELUDE = """
import json
class Tagged(json.JSONEncoder):
    def default(self, value):
        return sorted(value) if isinstance(value, set) else super().default(value)
"""
CHARACTERS = [*'ab "\\/\n\t\x00\x7fé😀', "\ud800"]
SCALARS = ["None", "True", "False", "0", "-7", "10**25", "1.5", "-0.0", "1e22", "1e-7", "float('nan')", "-float('inf')"]
TOKENS = [
    *'[]{},:"" \n-.eE0',
    "12",
    "1.5",
    "true",
    "null",
    "NaN",
    "-Infinity",
    '"a"',
    '"a":',
    r"\u00e9",
    r"\ud83d",
    "\\",
    "é",
]
ESCAPES = ["a", "é", r"\n", r"\/", r"\"", r"\u0041", r"\ud83d", r"\ude00", r"\ud83d\ude00", r"\u12", r"\x", "\t"]


def value(rng: Random, depth: int) -> str:
    roll = rng.random()
    if depth == 0 or roll < 0.4:
        return rng.choice([rng.choice(SCALARS), literal(rng, CHARACTERS, 4), rng.choice([*SCALARS, "{1}", "b''"])])
    items = [value(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    if roll < 0.7:
        return rng.choice(["[{}]", "tuple([{}])"]).format(", ".join(items))
    keys = ["'b'", "'a'", "'é'", "'c'"] * 6 + ["1", "2.5", "None", "True", "(1,)"]
    return "{" + ", ".join(f"{rng.choice(keys)}: {item}" for item in items) + "}"


def document(rng: Random, depth: int) -> str:
    roll, space = rng.random(), text(rng, " \n", 1)
    if depth == 0 or roll < 0.4:
        return rng.choice(
            ["1", "-0", "2.50", "1e3", "1E-2", "9" * 25, "null", "Infinity", f'"{text(rng, ESCAPES, 2)}"']
        )
    items = [document(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    if roll < 0.7:
        return f"[{space}{f',{space}'.join(items)}]"
    return "{" + ",".join(f'{space}"{rng.choice("abé")}"{space}:{space}{item}' for item in items) + space + "}"


def case(rng: Random) -> str:
    if rng.random() < 0.45:
        options = keywords(
            rng,
            {
                "indent": [0, 2, "\t"],
                "sort_keys": [True],
                "ensure_ascii": [False],
                "allow_nan": [False],
                "skipkeys": [True],
                "separators": [(",", ":"), (" ; ", " = ")],
            },
            0.2,
        )
        if "indent" in options:
            # CPython leaves a blank line in an object whose keys were all skipped.
            options = options.replace(", skipkeys=True", "")
        return f"json.dumps({value(rng, 3)}{options}{rng.choice(['', '', '', ', default=repr', ', cls=Tagged'])})"
    source = document(rng, 3)
    if rng.random() < 0.5:
        cut = rng.randint(0, len(source))
        source = source[:cut] + text(rng, TOKENS, 2) + source[cut + rng.choice([0, 1, 99]) :]
    hooks = ["strict=False", "object_hook=len", "object_pairs_hook=tuple", "parse_float=str", "parse_int=float"]
    option = rng.choice([""] * 6 + [*hooks, "parse_constant=str"])
    return rng.choice([f"json.loads({source!a}, {option})", f"json.JSONDecoder({option}).raw_decode({source!a})"])
