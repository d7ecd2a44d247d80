"""`textwrap`, with every option, on text rich in hyphens and odd white space."""

from random import Random

from topics._draw import keywords, literal

PRELUDE = "import textwrap"
WORDS = ["a", "to", "long", "extraordinarily", "Hi.", 'so?"', "12", "_", "é", "\xa0", "-", "-", "--", ",", "\t", "\n"]
PIECES = [*WORDS, " ", " ", " ", " ", "  "]
SWITCHES = "expand_tabs replace_whitespace fix_sentence_endings break_long_words drop_whitespace break_on_hyphens"


def case(rng: Random) -> str:
    lines = literal(rng, ["a", " ", "  ", "\t", "\n", "\n  ", "\n\t", "\r\n", "\f"], 12)
    width, source = rng.randint(3, 24), literal(rng, PIECES, 20)
    options = keywords(rng, {name: [True, False] for name in SWITCHES.split()})
    options += keywords(rng, {"initial_indent": ["> "], "subsequent_indent": ["  "], "placeholder": ["~", " .."]})
    wrap = f"wrap({source}, {width}{options}{keywords(rng, {'max_lines': [0, 1, 2, 3]})})"
    others = [f"shorten({source}, {width}{options})", f"dedent({lines})", f"indent({lines}, '# ')"]
    return "textwrap." + (wrap if rng.random() < 0.7 else rng.choice(others))
