import calendar
import time


def raises(kind, message, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert str(error) == message, str(error)
    else:
        raise AssertionError(message)


assert (
    calendar.monthrange(2024, 2) == (calendar.THURSDAY, 29)
    and repr(calendar.weekday(2024, 7, 4)) == "calendar.THURSDAY"
)
assert not calendar.isleap(1900) and calendar.leapdays(2000, 2025) == 7 and calendar.month_abbr[3] == "Mar"
assert calendar.monthcalendar(2023, 2)[0] == [0, 0, 1, 2, 3, 4, 5]
assert calendar.Calendar(6).monthdatescalendar(2024, 1)[0][0].isoformat() == "2023-12-31"
assert calendar.month(2024, 2).splitlines()[:3] == ["   February 2024", "Mo Tu We Th Fr Sa Su", "          1  2  3  4"]
raises(ValueError, "bad month number 13; must be 1-12", calendar.monthrange, 2024, 13)

moment = time.gmtime(1e9)
assert moment == (2001, 9, 9, 1, 46, 40, 6, 252, 0) and moment.tm_yday == 252 and calendar.timegm(moment) == 10**9
assert time.asctime(moment) == "Sun Sep  9 01:46:40 2001" and time.strptime(time.asctime(moment))[:8] == moment[:8]
before = time.monotonic()
time.sleep(0.002)
assert time.clock_gettime(time.CLOCK_MONOTONIC) - before >= 0.001
raises(ValueError, "sleep length must be non-negative", time.sleep, -1)
