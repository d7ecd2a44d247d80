import statistics
from decimal import Decimal
from fractions import Fraction


def raises(kind, message, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert str(error) == message, str(error)
    else:
        raise AssertionError(message)


data = [2, 4, 4, 4, 5, 5, 7, 9]
assert repr(statistics.mean(data)) == "5" and statistics.mean([0.1, 0.2, 0.3]) == 0.2
assert statistics.mean([Fraction(1, 3), 1]) == Fraction(2, 3) and statistics.fmean([1, 3], [3, 1]) == 1.5
assert (statistics.median(data), statistics.median_low(data), statistics.mode(data)) == (4.5, 4, 4)
assert statistics.multimode("aabbc") == ["a", "b"] and statistics.quantiles(data) == [4.0, 4.5, 6.5]
assert (statistics.pstdev(data), statistics.stdev(data)) == (2.0, 2.138089935299395)
assert str(statistics.stdev([Decimal(1), Decimal(2)])) == "0.7071067811865475244008443621"
assert statistics.variance([1e9 + 1, 1e9 + 2, 1e9 + 3]) == 1.0 and statistics.harmonic_mean([40, 60]) == 48.0
assert repr(statistics.linear_regression([1, 2, 3], [3, 5, 7])) == "LinearRegression(slope=2.0, intercept=1.0)"
assert statistics.correlation([1, 2, 3], [1, 4, 90], method="ranked") == 1.0
normal = statistics.NormalDist(100, 15)
assert round(normal.cdf(115), 9) == 0.841344746 and round(normal.inv_cdf(0.975), 9) == 129.399459768
raises(statistics.StatisticsError, "stdev requires at least two data points", statistics.stdev, [1])
