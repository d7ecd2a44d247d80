import struct
from array import array

packed = struct.pack(">hI3s?e", -2, 7, b"ab", [0], 0.1)
assert packed == b"\xff\xfe\0\0\0\x07ab\0\x01\x2e\x66"
assert struct.unpack(">hI3s?e", packed) == (-2, 7, b"ab\0", True, 0.0999755859375)
assert struct.calcsize("bi") == 8 and struct.calcsize("=bi") == 5
assert list(struct.Struct("<H").iter_unpack(b"\1\0\2\0")) == [(1,), (2,)]
buffer = bytearray(3)
struct.pack_into("B", buffer, -1, 255)
assert struct.unpack_from("b", buffer, 2) == (-1,)
try:
    struct.pack("B", 256)
except struct.error as error:
    assert str(error) == "'B' format requires 0 <= number <= 255"
else:
    raise AssertionError

numbers = array("h", (n for n in range(6)))
numbers[::2] = array("h", [-1, -2, -3])
del numbers[1::4]
numbers += numbers[:1]
assert repr(numbers) == "array('h', [-1, -2, 3, -3, -1])" and numbers.count(-1) == 2 and numbers.pop(1) == -2
assert array("h", numbers.tobytes()) == numbers == array("d", numbers) and array("u", "é").tounicode() == "é"
