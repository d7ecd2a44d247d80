import numbers
from decimal import Decimal
from fractions import Fraction


def raises(kind, message, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert str(error) == message, str(error)
    else:
        raise AssertionError(message)


assert repr(Fraction(6, -8)) == "Fraction(-3, 4)" and str(Fraction(" 1.25e1 ")) == "25/2"
assert sum(Fraction(1, n) for n in range(1, 6)) == Fraction("137/60")
assert Fraction(2, 3) ** -2 == Fraction(9, 4) and Fraction(1, 2) + 0.25 == 0.75 and 2 / Fraction(4, 3) == 1.5
assert divmod(Fraction(-7, 2), 1) == (-4, Fraction(1, 2))
assert (round(Fraction(5, 2)), round(Fraction(1, 3), 2), int(Fraction(-7, 2))) == (2, Fraction(33, 100), -3)
assert Fraction(3.14159265).limit_denominator(1000) == Fraction(355, 113)
assert hash(Fraction(1, 2)) == hash(0.5) and Fraction(Decimal("0.1")) == Decimal("0.1") != Fraction(0.1)
assert f"{Fraction(10000, 3):,.2f} {Fraction(1, 3000000):.2g}" == "3,333.33 3.3e-07"
raises(ZeroDivisionError, "Fraction(1, 0)", Fraction, 1, 0)
raises(ValueError, "Invalid literal for Fraction: '1/-2'", Fraction, "1/-2")

tower = (numbers.Number, numbers.Complex, numbers.Real, numbers.Rational, numbers.Integral)
values = ("1", Decimal(1), 1j, 1.0, Fraction(1), True)
assert [sum(isinstance(value, kind) for kind in tower) for value in values] == [0, 1, 2, 3, 4, 5]
