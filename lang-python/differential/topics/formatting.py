"""The three formatting languages: format specs, `str.format` fields and `%`."""

from random import Random

from topics._draw import literal

PRELUDE = """
class Own:
    size = 3
    def __repr__(self): return "Öwn"
class Styled(Own):
    def __format__(self, spec): return f"<{spec}>"
"""
VALUES = ["'text'", "'é日'", "''", "'x'", "0", "65", "-1234567", "10**22", "True", "1.5", "-0.0", "12345.678", "1e-7"]
VALUES += ["float('inf')", "1+2j", "None", "[1, 'é']", "b'ab'", "Own()", "Styled()"]
FIELDS = ["{", "}", "{}", "{}", "{0}", "{1", "{a", "[0]", "[k]", ".size", ".", "!r", "!a", "!", ":", ">4", ":{b}", "é"]


def maybe(rng: Random, *choices: str) -> str:
    return rng.choice(choices) if rng.random() < 0.35 else ""


def spec(rng: Random) -> str:
    layout = maybe(rng, "<", ">", "^", "=", "*^", "é>", "0<") + maybe(rng, "+", "-", " ", "z", "#") + maybe(rng, "0")
    digits = maybe(rng, "1", "8", "13") + maybe(rng, ",", "_", "", ",_") + maybe(rng, ".0", ".1", ".3", ".")
    return layout + digits + rng.choice(["", "", "", *"ssdxXobcneEfFgG%?", "dd"])


def directive(rng: Random) -> str:
    flags = maybe(rng, "-", "0", "+", " ", "#", "-0", "#0", "+0")
    return f"%{flags}{maybe(rng, '1', '9', '*')}{maybe(rng, '.', '.2', '.7')}{rng.choice('sssraddiuxXocefgEG%by')}"


def case(rng: Random) -> str:
    first, second, percent = rng.choice(VALUES), rng.choice(VALUES), directive(rng)
    star, prefix = f"{rng.randint(-6, 6)}, " if "*" in percent else "", maybe(rng, "b")
    mangled = literal(rng, ["%", "%s", "%(k)s", "%(k", "%%", ")", "d", "l", " "], 4)
    return rng.choice(
        [
            f"format({first}, {spec(rng)!a})",
            f"value = {first}\nf'{{value{maybe(rng, '!r', '!s', '!a')}:{spec(rng)}}}'",
            f"{'[{:' + spec(rng) + '}]'!a}.format({first})",
            f"{literal(rng, FIELDS, 6)}.format({first}, {second}, a={{'k': Own(), 0: 1}}, b=6)",
            f"{literal(rng, FIELDS, 4)}.format_map({{'a': {first}}})",
            f"{prefix}'[{percent}]' % ({star}{first},)",
            f"{prefix}{mangled} % {rng.choice([f'({first})', '()', '(1, 2)', f'{{{prefix}{chr(39)}k{chr(39)}: {first}}}'])}",
        ]
    )
