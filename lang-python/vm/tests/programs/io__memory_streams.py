import io

text = io.StringIO("é1\nb2\nc3")
assert (text.readline(), text.tell(), list(text)) == ("é1\n", 3, ["b2\n", "c3"])
text.seek(1)
print("X", end="Y", file=text)
assert text.getvalue() == "éXYb2\nc3"
assert io.StringIO("a\r\nb\rc", newline=None).readlines() == ["a\n", "b\n", "c"]

with io.BytesIO(b"ab") as data:
    data.seek(4)
    assert data.write(bytearray(b"z")) == 1
    assert data.getvalue() == b"ab\0\0z"
try:
    data.read()
except ValueError as error:
    assert str(error) == "I/O operation on closed file."
else:
    raise AssertionError

wrapped = io.TextIOWrapper(io.BytesIO("é\r\nb".encode("utf-16")), "utf-16")
assert list(wrapped) == ["é\n", "b"]
assert isinstance(text, io.TextIOBase) and isinstance(data, io.IOBase)
