def error(action, *args):
    try:
        action(*args)
    except (TypeError, ValueError) as caught:
        return f"{type(caught).__name__}: {caught}"


text = " añb, 日本 ,c\n"
assert text.split() == ["añb,", "日本", ",c"] and text.rsplit(None, 1) == [" añb, 日本", ",c"]
assert text.split(",", 1) == [" añb", " 日本 ,c\n"] and text.rpartition(",") == (" añb, 日本 ", ",", "c\n")
assert (text.find("本"), text.rfind(",", 0, -3), text.count(""), text.find("", 99)) == (7, 4, 13, -1)
assert text.strip(" a\n日") == "ñb, 日本 ,c" and text[::-3] == "\n  ñ"
assert "a\r\nb\x0bc\u2028".splitlines(True) == ["a\r\n", "b\x0b", "c\u2028"]
assert "é日".replace("", "-") == "-é-日-" and "aaaa".replace("aa", "b", 1) == "baa"
assert ("ab".center(5, "é"), "-7".zfill(4), "a\tb".expandtabs(4)) == ("ééabé", "-007", "a   b")
assert "-".join(c * 2 for c in "ab") == "aa-bb"
assert text.startswith(("x", "añ"), 1) and "tested".removesuffix("ed") == "test"

# Past the distances at which searches and scans change their method.
long = "é" * 3000 + "needle" + " " * 5000 + "x"
assert (long.find("needle"), long.rfind("éneedle"), long.rstrip(" x")[-1]) == (3000, 2999, "e")
assert ("a" * 262_170 + "bcd").find("a" * 20 + "bcd") == 262_150
assert ("dcb" + "a" * 262_170).rfind("b" + "a" * 20) == 2

assert ("ΟΔΟΣ Σ".lower(), "straße".upper(), "ǆa o'b".title(), "ẞ".casefold()) == ("οδος σ", "STRASSE", "ǅa O'B", "ss")
assert "²".isdigit() and not "²".isdecimal() and "½".isnumeric() and "é_1".isidentifier() and "Ab Cd".istitle()
assert repr("it's\n\x00é\u200b") == '"it\'s\\n\\x00é\\u200b"' and ascii("é😀") == "'\\xe9\\U0001f600'"
assert ord(chr(0xD800)) == 0xD800 and repr(chr(0xDFFF)) == "'\\udfff'"


class Shout(dict):
    def __missing__(self, code):
        return chr(code).upper() * 2


assert "abc".translate(str.maketrans("a", "é", "b")) == "éc" and "ab".translate(Shout()) == "AABB"
assert error("a".index, "b") == "ValueError: substring not found"
assert error("".join, ["a", 1]) == "TypeError: sequence item 1: expected str instance, int found"
assert error("a".split, "") == "ValueError: empty separator"
