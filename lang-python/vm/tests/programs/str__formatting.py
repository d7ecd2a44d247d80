# ruff: noqa: F507, F525, PLE1307, UP031

calls = []


class Own:
    size = 3

    def __format__(self, spec):
        calls.append(spec)
        return f"<{spec}>"

    def __str__(self):
        calls.append("str")
        return "own"


assert "{:*^7.2}|{!r:>{}}|{{}}".format("text", "é", 4) == "**te***| 'é'|{}"
assert "{0[k][1]} {a.size:03}".format({"k": "xy"}, a=Own()) == "y 003"
assert "{x}".format_map({"x": 1.5}) == "1.5"

# More fields than one turn takes, each calling the program's code exactly once.
assert "".join(f"{{0:{n}}}" for n in range(20)).format(Own()) == "".join(f"<{n}>" for n in range(20))
assert calls == [str(n) for n in range(20)]
calls.clear()
assert "%s," * 20 % ((Own(),) * 20) == "own," * 20 and len(calls) == 20

assert (
    "%5s|%-4d|%+.3d|%#06x|%.2f|%c|%%|%*r" % ("é", 7, 5, 255, 1.005, 65, 4, "a")
    == "    é|7   |+005|0x00ff|1.00|A|%| 'a'"
)
assert "%(a)s %(b)03d" % {"a": [1], "b": 2.9} == "[1] 002"
assert b"%s %d %a" * 4 % ((b"x", 1, "é") * 4) == b"x 1 '\\xe9'" * 4

for action, message in (
    (lambda: "{} {0}".format(1), "cannot switch from automatic field numbering to manual field specification"),
    (lambda: format("a", "+"), "Sign not allowed in string format specifier"),
    (lambda: "%d" % "a", "%d format: a real number is required, not str"),
    (lambda: "%s" % (1, 2), "not all arguments converted during string formatting"),
):
    try:
        action()
    except (TypeError, ValueError) as error:
        assert str(error) == message
    else:
        raise AssertionError(message)
