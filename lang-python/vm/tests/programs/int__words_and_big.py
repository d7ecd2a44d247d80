import sys


def raises(kind, message, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert str(error) == message, str(error)
    else:
        raise AssertionError(message)


top = 2**63 - 1
assert top + 1 == 9223372036854775808 and -top - 2 == -9223372036854775809 and top + 1 - 1 == top
assert (-top - 1) // -1 == abs(-top - 1) == top + 1 and (-top - 1) % -1 == 0
big = 10**30
assert divmod(-big, 7) == (-142857142857142857142857142858, 6) and -big >> 200 == -1 and ~big == -big - 1
assert (-big & 0xFFFFFFFFFF, big.bit_length(), big.bit_count()) == (93415538688, 100, 37)
assert (big + 1) / big == 1.0 and 10**400 / 10**399 == 10.0 and float(2**53 + 1) == 2**53
assert 2**53 + 1 > 2.0**53 and big != 1e30 and hash(2**100) == hash(2.0**100) and 10**400 < float("inf")
assert (pow(3, big, 1000003), pow(3, -1, 7), pow(2, 5, -7), 2**-2) == (143896, 5, -3, 0.25)
assert (round(25, -1), round(35, -1), round(-big - 500, -3), 7) == (20, 40, -big, 7)
assert (int(" -0x_ff ", 0), int("١٢"), int(b"z", 36), int(-2.9), int(1e20)) == (-255, 12, 35, -2, 10**20)
assert (-2).to_bytes(2, "little", signed=True) == b"\xfe\xff" and int.from_bytes([1, 0]) == 256
assert (bin(-5), oct(8), hex(big)) == ("-0b101", "0o10", "0xc9f2c9cd04674edea40000000")
assert f"{1234567:012,} {255:#06X} {65:c} {-big:_}" == "0,001,234,567 0X00FF A -1" + "_000" * 10
assert (True & True, True | 2, True + True, f"{True} {True:d}") == (True, 3, 2, "True 1") and type(+True) is int


class Count(int):
    def __rdivmod__(self, other):
        return "reflected"


assert type(Count(3) + 1) is int and type(Count.from_bytes(b"a")) is Count and divmod(1, Count(2)) == "reflected"
raises(ZeroDivisionError, "integer modulo by zero", lambda: big % 0)
raises(OverflowError, "int too large to convert to float", float, 10**400)
raises(ValueError, "invalid literal for int() with base 0: '010'", int, "010", 0)
raises(ValueError, "base is not invertible for the given modulus", pow, 2, -1, 4)

advice = "use sys.set_int_max_str_digits() to increase the limit"
raises(ValueError, f"Exceeds the limit (4300 digits) for integer string conversion; {advice}", str, 10**4300)
sys.set_int_max_str_digits(0)
assert int(str(7**9000)) == 7**9000
