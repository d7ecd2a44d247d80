from math import copysign, inf


def raises(kind, message, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert str(error) == message, str(error)
    else:
        raise AssertionError(message)


assert (
    repr([0.1 + 0.2, 1e16, 1e15, 1e-5, -0.0, 2.0**-25])
    == "[0.30000000000000004, 1e+16, 1000000000000000.0, 1e-05, -0.0, 2.9802322387695312e-08]"
)
assert (round(2.675, 2), round(0.5), round(1.5), round(0.125, 2), round(1250.0, -2)) == (2.67, 0, 2, 0.12, 1200.0)
assert divmod(-7.5, 2) == (-4.0, 0.5) and copysign(1, 4.0 % -2) == -1 and 1 % 0.1 == 0.09999999999999995
assert float(" 1_0.5e1 ") == 105 and float("-Infinity") == -inf and len({float("nan"), float("nan")}) == 2
assert (
    (0.1).hex() == "0x1.999999999999ap-4" and float.fromhex("-0x.8p2") == -2 and (-0.75).as_integer_ratio() == (-3, 4)
)
assert f"{1234.5:*>+12,.2f} {0.256:.1%} {1e-7:.2E} {100.0:.3} {-0.001:z.1f}" == "***+1,234.50 25.6% 1.00E-07 1e+02 0.0"
raises(ValueError, "could not convert string to float: '1,5'", float, "1,5")
raises(OverflowError, "cannot convert float infinity to integer", round, inf)
raises(OverflowError, "(34, 'Numerical result out of range')", pow, 2.0, 5000)

assert repr([1j * 1j, (1 + 2j) / (3 - 4j), complex("-j"), complex(1, 2j)]) == "[(-1+0j), (-0.2+0.4j), -1j, (-1+0j)]"
assert (1 + 1j) ** 2 == 2j and abs(3 + 4j) == 5 and 2 + 0j == 2 and hash(2 + 0j) == 2 and ((-4) ** 0.5).imag == 2
assert f"{1.5 - 2j:>12.1f}|{1 + 1j:8}|" == "    1.5-2.0j|  (1+1j)|"
raises(ZeroDivisionError, "complex division by zero", lambda: 1j / 0)
