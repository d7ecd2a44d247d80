import copy
import re

date = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)(?:-(\d\d))?")
found = date.search("née 2024-03, mariée")
assert found.span() == (4, 11) and found.group("year", 2) == ("2024", "03") and found[0] == "2024-03"
assert found.groups("?") == ("2024", "03", "?") and found.groupdict() == {"year": "2024", "month": "03"}
assert (found.lastindex, found.lastgroup, found.start(3)) == (2, "month", -1)
assert found.expand(r"\g<month>/\1\n") == "03/2024\n"
assert repr(found) == "<re.Match object; span=(4, 11), match='2024-03'>"
assert date.match("x2024-03") is None and date.match("x2024-03", 1) and not date.search("2024-03", 0, 6)
assert re.compile(date) is date is copy.deepcopy(date) and isinstance(found, re.Match)

assert re.findall(r"(a)|(b)", "ab") == [("a", ""), ("", "b")] and re.findall(r"\b|\w+", "a b") == ["", "a", ""] + [
    "",
    "b",
    "",
]
assert re.split(r"(,)\s*|;", "a, b;c") == ["a", ",", "b", None, "c"] and re.split("", "ab") == ["", "a", "b", ""]
assert re.subn("x*", "-", "abxd") == ("-a-b--d-", 5) and re.sub(rb"\d", rb"<\g<0>>", b"a1", count=1) == b"a<1>"
assert re.sub(r"\d+", lambda number: str(int(number[0]) * 2), "é1 é20") == "é2 é40"
assert [word.start() for word in re.finditer(r"(?i)straße", "STRAẞE straße")] == [0, 7]
assert re.fullmatch("a|ab", "ab") and re.escape("a.b c") == r"a\.b\ c"

assert repr(re.compile("a", re.IGNORECASE | re.MULTILINE)) == "re.compile('a', re.IGNORECASE|re.MULTILINE)"
assert f"{re.VERBOSE | re.ASCII}" == "re.ASCII|re.VERBOSE" and date.flags == re.UNICODE

try:
    re.compile("a\n(")
except re.error as error:
    assert str(error) == "missing ), unterminated subpattern at position 2 (line 2, column 1)" and error.pos == 2
else:
    raise AssertionError
