import decimal
from decimal import ROUND_HALF_UP, Context, Decimal, InvalidOperation, getcontext, localcontext


def raises(kind, message, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert str(error) == message, str(error)
    else:
        raise AssertionError(message)


assert str(Decimal("1.10") + Decimal("2.205")) == "3.305"
assert str(Decimal("19.99") * 3) == "59.97" and str(1 - Decimal("0.50")) == "0.50"
assert str(Decimal(2) / 3) == "0.6666666666666666666666666667" and str(Decimal("6.00") / 2) == "3.00"
assert divmod(Decimal(-7), 2) == (-3, -1)
assert str(Decimal("1e999999") + 1) == "1.000000000000000000000000000E+999999"
assert str(Decimal("2.665").quantize(Decimal("0.01"))) == "2.66"
assert str(Decimal("2.665").quantize(Decimal("0.01"), ROUND_HALF_UP)) == "2.67"
assert repr(Decimal("100.00").normalize()) == "Decimal('1E+2')"
assert Decimal("1E+4").to_eng_string() == "10E+3" and Decimal("-1.50").as_tuple() == (1, (1, 5, 0), -2)
assert Decimal("0.5") == 0.5 and Decimal("0.1") < 0.1 and {2.5: "found"}[Decimal("2.50")] == "found"
assert f"{Decimal('-1234567.895'):>16,.2f}|{Decimal('0.125'):.1%}" == "   -1,234,567.90|12.5%"
assert len(str(Decimal("7" * 5000))) == 5000

with localcontext(prec=12) as context:
    assert str(Decimal(2).sqrt()) == "1.41421356237" and str(Decimal(1).exp()) == "2.71828182846"
    assert str(Decimal(10).ln()) == "2.30258509299" and str(Decimal(1000).log10()) == "3"
    assert str(Decimal(4) ** Decimal("0.5")) == "2.00000000000" and str(Decimal("1.05") ** 3) == "1.157625"
    assert context.flags[decimal.Inexact] and not context.flags[decimal.Overflow]
assert getcontext().prec == 28
assert str(Context(prec=decimal.MAX_PREC).divide(1, 64)) == "0.015625"
assert str(Context(prec=3, traps=[]).divide(-1, 0)) == "-Infinity"
assert str(Context(prec=3).next_plus(Decimal(1))) == "1.01"

raises(InvalidOperation, "[<class 'decimal.ConversionSyntax'>]", Decimal, "1,5")
raises(ZeroDivisionError, "[<class 'decimal.DivisionByZero'>]", lambda: Decimal(1) / 0)
raises(decimal.Overflow, "[<class 'decimal.Overflow'>]", lambda: Decimal(2) ** Decimal("1e30"))
raises(ValueError, "valid range for prec is [1, MAX_PREC]", Context, 0)

for a, b, expected in [("1", "sNaN1", "NaN1"), ("1", "NaN1", "-NaN2"), ("Inf", "0", "NaN"), ("1", "2", "-NaN2")]:
    assert str(Context(traps=[]).fma(Decimal(a), Decimal(b), Decimal("-sNaN2"))) == expected
