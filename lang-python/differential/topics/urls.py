"""`urllib.parse` on well-formed and mangled URLs, and `html`'s escapes."""

from random import Random

from topics._draw import keywords, literal, text

PRELUDE = "import html\nfrom urllib.parse import *"
STARTS = ["", "", "http://", "HTTPS://", "//", "mailto:", "file:///", "x+1:", " git://", "1a:"]
HOSTS = [
    "",
    "a.example",
    "U:p@B.example:80",
    "h:",
    "h:x",
    "h:99999",
    "[::1]:8",
    "[1.2.3.4]",
    "[v1.x]",
    "[1::2::3]",
    "[",
]
PATHS = ["/", "/", "/", "a", "b.c", ".", "..", "../", ";p", "?", "q=1", "#", "f", "\n", ":"]
QUERIES = ["a", "b", "=", "=", "&", "&", ";", "+", "%", "%20", "%C3", "%a9", "%zz", "é", " ", "/", "~"]
REFERENCES = ["&", "&", ";", "amp", "lt", "not", "in", "eacute", "#", "#x", "0", "1", "65", "128", "D800", "FFFE", " "]


def url(rng: Random) -> str:
    return ascii(rng.choice(STARTS) + rng.choice(HOSTS) + text(rng, PATHS, 6))


def case(rng: Random) -> str:
    prefix, query = rng.choice(["", "", "", "b"]), literal(rng, QUERIES)
    split = f"u = {rng.choice(['urlsplit', 'urlparse'])}({prefix}{url(rng)}, allow_fragments={rng.random() < 0.8})\n"
    parsing = keywords(rng, {"keep_blank_values": [True], "strict_parsing": [True], "separator": [";"]})
    quoting = keywords(rng, {"safe": ["", "+é", b"&"], "encoding": ["latin-1", "ascii"]})
    return rng.choice(
        [
            split + "u, u.geturl(), u.hostname, u.username, u.password, u.port",
            f"urljoin({prefix}{url(rng)}, {prefix}{rng.choice([url(rng), literal(rng, PATHS, 5)])})",
            f"urljoin('http://h/a/b;c?d#e', {literal(rng, PATHS, 5)}), urldefrag({prefix}{url(rng)})",
            f"{rng.choice(['parse_qs', 'parse_qsl'])}({query}{parsing})",
            f"{rng.choice(['quote', 'quote_plus'])}({query}{quoting})",
            f"unquote({query}), unquote_plus({query}, 'latin-1'), unquote_to_bytes({query})",
            f"urlencode({{{query}: [1, {query}], b'k': None}}, {rng.random() < 0.5}{quoting})",
            f"html.unescape({literal(rng, REFERENCES)}), html.escape({literal(rng, '<>&a' + chr(34) + chr(39))})",
        ]
    )
