"""Reading and writing CSV in many dialects, malformed input included."""

from random import Random

from topics._draw import keywords, literal

PRELUDE = """
import csv, io
def written(rows, **options):
    out = io.StringIO()
    csv.writer(out, **options).writerows(rows)
    return out.getvalue()
"""
PIECES = ["a", "bc", "1", "2.5", ",", ",", ",", ";", '"', '"', '""', "'", "\\", " ", "\n", "\r\n"]


def case(rng: Random) -> str:
    options = keywords(
        rng,
        {
            "delimiter": [";", " "],
            "quotechar": ["'", None],
            "escapechar": ["\\"],
            "doublequote": [False],
            "skipinitialspace": [True],
            "quoting": range(6),
            "strict": [True],
            "dialect": ["unix", "excel-tab"],
        },
        0.2,
    )
    source = literal(rng, PIECES, 14)
    if "strict" in options and "escapechar" in options:
        # CPython's strict reader takes the data to have ended early if its last field has an escaped line break.
        source += " + ',; \\t'"
    row = ", ".join(rng.choice([literal(rng, PIECES, 3), "None", "1", "2.5", "''"]) for _ in range(rng.randint(0, 3)))
    return rng.choice(
        [
            f"list(csv.reader(io.StringIO({source}){options}))",
            f"list(csv.reader({source}.splitlines(){options}))",
            f"list(csv.DictReader(io.StringIO({source}), restkey='+'{options}))",
            f"written([[{row}]]{options})",
        ]
    )
