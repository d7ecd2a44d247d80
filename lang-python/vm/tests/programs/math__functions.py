import cmath
import math


def raises(kind, message, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert str(error) == message, str(error)
    else:
        raise AssertionError(message)


class Half:
    def __float__(self):
        return 0.5

    def __floor__(self):
        return "floor"


assert (math.floor(-0.5), math.ceil(Half()), math.floor(Half()), math.trunc(1e20)) == (-1, 1, "floor", 10**20)
assert (math.gcd(-12, 18, 8), math.lcm(4, 6), math.gcd(6**60, 15**50), math.gcd()) == (2, 12, 3**50, 0)
assert math.factorial(25) == 15511210043330985984000000 == math.perm(25) and math.perm(5, 2) == 20
assert (math.comb(5, 7), math.comb(100, 50)) == (0, 100891344545564193334812497256)
assert math.isqrt(10**80 - 1) == 10**40 - 1 and math.log10(10**400) == 400 and math.log(81, 3) == 4
assert math.fsum([1e100, 1, -1e100]) == 1 and math.fsum(Half() for _ in range(5)) == 2.5
assert math.prod([0.5, 4], start=3) == 6 and math.sumprod([1, 0.1, 0.1], [2, 3.0, -3.0]) == 2
assert math.hypot(3e200, 4e200) == 4.9999999999999995e200 and math.dist((1, Half()), (4, 4.5)) == 5
assert math.nextafter(1, 2) - 1 == math.ulp(1) and math.frexp(8) == (0.5, 4) and math.gamma(6) == 120
assert math.isclose(0.1 + 0.2, 0.3) and not math.isclose(0, 1e-12) and math.degrees(math.pi) == 180
raises(ValueError, "math domain error", math.sqrt, -1)
raises(OverflowError, "math range error", math.exp, 1000)
raises(TypeError, "must be real number, not str", math.sin, "1")

assert (cmath.sqrt(-4), cmath.sqrt(complex(-4, -0.0)), cmath.polar(2j)) == (2j, -2j, (2, math.pi / 2))
assert cmath.isclose(cmath.exp(cmath.log(1 + 2j)), 1 + 2j) and cmath.isclose(cmath.sin(cmath.asin(2)), 2)
raises(ValueError, "math domain error", cmath.log, 0)
