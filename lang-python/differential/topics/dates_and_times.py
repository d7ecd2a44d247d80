"""`datetime`, `time` and `calendar`. Nothing here depends on the local zone or the present."""

from random import Random

from topics._numbers import mangled, small

PRELUDE = "import calendar, time as clock\nfrom datetime import *"
OPERATORS = ["+", "-", "-", "<", "==", ">=", "*", "/", "//", "%"]
VIEWS = "isoformat() ctime() isocalendar() timetuple() weekday() toordinal() utctimetuple() timetz() tzname() __str__()"
ISO_TEXTS = ["2024-02-29", "20240229", "2020-W53-7", "2021W011", "2021-W05"]
ISO_CLOCKS = ["", "T07", " 07:08", "T070809", "T07:08:09.25", "T23:59:59,1234567Z", "T07:08-05:30", "T0708+0100"]


def zone(rng: Random) -> str:
    return rng.choice(["UTC", f"timezone(timedelta(seconds={rng.randint(-1440, 1440) * rng.choice([60, 60, 7])}))"])


def day(rng: Random) -> str:
    year = rng.choice([1, 9999, 1900, 2000, *[rng.randint(1950, 2050)] * 6])
    return f"{year}, {rng.choice([1, 2, 12, rng.randint(1, 12)])}, {rng.choice([1, 29, rng.randint(1, 31)])}"


def clock(rng: Random) -> str:
    fields = [rng.randrange(24), rng.randrange(60), rng.randrange(60), rng.randrange(10**6)][: rng.randint(1, 4)]
    return ", ".join(map(str, fields))


def duration(rng: Random) -> str:
    units = rng.sample(["weeks", "days", "hours", "minutes", "seconds", "milliseconds", "microseconds"], 2)
    return f"timedelta({', '.join(f'{unit}={rng.randint(-900, 900) / rng.choice([1, 2, 7])}' for unit in units)})"


def moment(rng: Random) -> str:
    return f"datetime({day(rng)}, {clock(rng)}, tzinfo={rng.choice(['None', zone(rng)])})"


def value(rng: Random) -> str:
    return rng.choice([moment(rng), moment(rng), duration(rng), f"date({day(rng)})", f"time({clock(rng)})"])


def pattern(rng: Random, codes: str, flags: list[str]) -> str:
    pieces = (
        f"%{rng.choice(flags)}{code}{rng.choice(['', ' ', '/'])}" for code in rng.sample(codes, rng.randint(1, 4))
    )
    return repr("".join(pieces))


def case(rng: Random) -> str:
    readable = pattern(rng, rng.choice(["YmdHMSfz", "ybdIMpa", "YUwBj", "GVu%"]), [""])
    month = f"{rng.randint(1, 2400)}, {rng.randint(1, 12)}"
    layout = f"calendar.TextCalendar({rng.randrange(7)})"
    return rng.choice(
        [
            f"{value(rng)} {rng.choice(OPERATORS)} {value(rng)}",
            f"{moment(rng)} {rng.choice(OPERATORS[:6])} {rng.choice([moment, duration])(rng)}",
            f"x = {duration(rng)} {rng.choice('*/')} {rng.choice([small(rng), rng.random()])}\nx, str(x), x.total_seconds()",
            f"{moment(rng)}.{rng.choice(VIEWS.split())}",
            f"x = datetime({day(rng)}, {clock(rng)}, tzinfo={zone(rng)})\nx.astimezone({zone(rng)}), x.timestamp()",
            f"datetime.fromtimestamp({rng.uniform(-1e10, 1e10) / rng.choice([1, 1e6])}, {zone(rng)})",
            f"{moment(rng)}.strftime({pattern(rng, 'aAbBcCdDeFgGhHIjklmMnpPrRStTuUVwWxXyY%', ['', '', '-', '_', '^', '6'])})",
            f"{value(rng)}.strftime('%f%z%:z %Z %c')",
            f"datetime.strptime({moment(rng)}.strftime({readable})[{rng.choice([0, 0, 1])}:], {readable})",
            f"clock.strptime({moment(rng)}.strftime({readable}), {readable})[:7]",
            f"datetime.fromisoformat({mangled(rng, rng.choice(ISO_TEXTS), 'x')} + {rng.choice(ISO_CLOCKS)!r})",
            f"date.fromisoformat({mangled(rng, rng.choice(ISO_TEXTS), 'x')}), time.fromisoformat({rng.choice(ISO_CLOCKS)!r})",
            f"date.fromisocalendar({rng.randint(1990, 2030)}, {rng.choice([0, 1, 52, 53])}, {rng.randint(0, 7)})",
            f"x = clock.gmtime({rng.uniform(-1e10, 1e10)})\nx, clock.asctime(x), calendar.timegm(x)",
            f"calendar.monthrange({month}), {layout}.formatmonth({month}, {rng.randint(0, 10)}, {rng.randint(0, 2)})",
            f"{layout}.formatyear(2023, m={rng.randint(1, 7)})[-600:], calendar.HTMLCalendar().formatyear(2024, 5)[::9]",
        ]
    )
