data = bytes(n for n in (104, 105, 32, 255))
assert repr(data) == "b'hi \\xff'" and data[-1] == 255 and 32 in data and data.upper() == b"HI \xff"
assert data.split() == [b"hi", b"\xff"] and b"-".join([data[:1], bytearray(b"x")]) == b"h-x"
assert data.hex(":", 3) == "68:6920ff" and bytes.fromhex("68 69") == b"hi"
assert data.translate(bytes.maketrans(b"h", b"H"), b" ") == b"Hi\xff"

buffer = bytearray(3)
buffer += b"abc"
buffer.extend(range(2))
buffer[1:3] = b"xyz"
del buffer[::3]
buffer.insert(0, 65)
assert buffer == b"Axyab\0\1" and buffer.pop() == 1 and type(buffer.strip()) is bytearray
frozen = bytes(buffer)
buffer.reverse()
assert frozen == b"Axyab\0" and repr(buffer) == "bytearray(b'\\x00bayxA')"

view = memoryview(buffer)[1:5]
view[::2] = b"12"
assert bytes(view[::-1]) == b"x2a1" and buffer[1] == ord("1") and b"" + view == b"1a2x" and view == b"1a2x"
