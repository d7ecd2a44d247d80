"""Encoding and decoding under every error handler, building bytes, and the properties of single characters."""

from random import Random

from topics._draw import literal

PRELUDE = """
import unicodedata as u
def details(action):
    try:
        return action()
    except UnicodeError as error:
        return str(error), error.encoding, error.object, error.start, error.end, error.reason
"""
ENCODINGS = "utf-8 UTF8 utf-8-sig ascii latin-1 cp1252 utf-16 utf-16-le utf-16-be utf-32 utf-32-be unicode_escape nope"
HANDLERS = "strict strict ignore replace backslashreplace xmlcharrefreplace surrogateescape surrogatepass nope"
CHARACTERS = ["a", "\n", "\\", "é", "€", "\x81", "日", "😀", "\ud800", "\udc80", "\ufeff"]
BYTES = [
    *"a\0\0\x80\x81\xa9\xc3\xe2\xed\xf0\x9f\xd8\xdc\xff",
    "\xff\xfe",
    "\xef\xbb\xbf",
    "\\",
    "\\x4",
    "\\u00e9",
    "\\n",
]
SOURCES = ["3", "-1", "'a'", "'é', 'utf-8'", "[1, 255]", "[256]", "['a']", "range(3)", "1.5", "None", "b'a', 'ascii'"]
PREDICATES = "isalpha isalnum isdecimal isdigit isnumeric isspace isprintable islower isupper istitle isidentifier"
MAPPINGS = "upper lower title casefold swapcase"
PROPERTIES = "category bidirectional combining east_asian_width mirrored"


def character_case(rng: Random) -> str:
    code = rng.randrange(rng.choice([0x250, 0x3400, 0x20000]))
    methods = ", ".join(f"c.{name}()" for name in f"{PREDICATES} {MAPPINGS}".split())
    properties = ", ".join(f"u.{name}(c)" for name in PROPERTIES.split())
    forms = "[u.normalize(form, c + '\\u0301') for form in ('NFC', 'NFKD')]"
    return f"c = chr({code})\nc, {methods}, {properties}, u.numeric(c, None), u.name(c, None), {forms}"


def case(rng: Random) -> str:
    codec = f"{rng.choice(ENCODINGS.split())!r}, {rng.choice(HANDLERS.split())!r}"
    kind = rng.choice(["bytes", "bytearray"])
    return rng.choice(
        [
            *[f"details(lambda: {literal(rng, CHARACTERS, 4)}.encode({codec}))"] * 3,
            *[f"details(lambda: b{literal(rng, BYTES, 6)}.decode({codec}))"] * 3,
            *[character_case(rng)] * 3,
            f"{kind}({rng.choice(SOURCES)})",
            f"{kind}.fromhex({literal(rng, ['0', 'a', 'Ff', '12', ' ', 'g'], 4)})",
        ]
    )
