import unicodedata

text = "a€😀"
for encoding in ("utf-8", "utf-8-sig", "UTF-16", "utf_16_be", "utf-32", "unicode_escape"):
    assert str(text.encode(encoding), encoding) == text
assert text.encode("cp1252", "replace") == b"a\x80?"
assert text.encode("ascii", "xmlcharrefreplace") == b"a&#8364;&#128512;"
assert b"a\xff\xe2\x82".decode(errors="replace") == "a\ufffd\ufffd"
assert b"\xff".decode(errors="surrogateescape").encode(errors="surrogateescape") == b"\xff"
assert ("é" * 40_000).encode()[1:].decode(errors="ignore") == "é" * 39_999

try:
    text.encode("latin-1")
except UnicodeEncodeError as error:
    assert (error.encoding, error.object, error.start, error.end) == ("latin-1", text, 1, 3)
    assert str(error) == "'latin-1' codec can't encode characters in position 1-2: ordinal not in range(256)"
else:
    raise AssertionError
try:
    b"ab\xc3(".decode()
except UnicodeDecodeError as error:
    assert str(error) == "'utf-8' codec can't decode byte 0xc3 in position 2: invalid continuation byte"
else:
    raise AssertionError

assert unicodedata.normalize("NFKD", "é①") == "e\u03011" and unicodedata.is_normalized("NFC", "é")
assert [unicodedata.category(c) for c in "a1 \ud800"] == ["Ll", "Nd", "Zs", "Cs"]
assert (unicodedata.numeric("½"), unicodedata.decimal("²", None), unicodedata.east_asian_width("日")) == (
    0.5,
    None,
    "W",
)
