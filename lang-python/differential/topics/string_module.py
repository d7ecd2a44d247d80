"""`string.Template`, `string.Formatter` and `capwords`."""

from random import Random

from topics._draw import literal

PRELUDE = """
import string
class Percent(string.Template):
    delimiter = "%"
    braceidpattern = "[a-z.]+"
"""


def case(rng: Random) -> str:
    template = literal(rng, ["$", "$", "%", "{", "}", "a", "b", "$a", "${a}", "%{a.b}", "1", " ", "\n", "é"])
    use = rng.choice(["substitute({'a': 1}, b=2)", "safe_substitute(a=[])", "is_valid()", "get_identifiers()"])
    fields = literal(rng, ["{", "}", "{}", "{0}", "{a", "{1", "[0]", ".real", "!r", "!", ":", ">4", "x", "[", "]"], 6)
    return rng.choice(
        [
            f"{rng.choice(['string.Template', 'Percent'])}({template}).{use}",
            f"string.Formatter().format({fields}, 3, 'xy', a=[5])",
            f"list(string.Formatter().parse({fields}))",
            f"string.capwords({literal(rng, 'aB é-')}, {rng.choice([None, '-'])!r})",
        ]
    )
