import copy
from datetime import UTC, date, datetime, time, timedelta, timezone


def raises(kind, message, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert str(error) == message, str(error)
    else:
        raise AssertionError(message)


assert date(2024, 2, 28) + timedelta(2) == date(2024, 3, 1) and date.fromordinal(730120) == date(2000, 1, 1)
assert repr(date(2024, 1, 1) - date(2023, 1, 1)) == "datetime.timedelta(days=365)"
assert date(2021, 1, 3).isocalendar() == (2020, 53, 7) and date.fromisoformat("2020-W53-7") == date(2021, 1, 3)
assert str(timedelta(hours=-1)) == "-1 day, 23:00:00" and str(timedelta(days=1.5) / 7) == "5:08:34.285714"
assert [timedelta(microseconds=n).microseconds for n in (0.5, 1.5, 2.5)] == [0, 2, 2]

moment = datetime.fromisoformat("2024-01-01T00:30:00.25+05:30")
assert moment.timestamp() == 1704049200.25 and moment.astimezone(UTC).isoformat() == "2023-12-31T19:00:00.250000+00:00"
assert moment == moment.astimezone(UTC) and hash(moment) == hash(moment.astimezone(UTC))
assert f"{moment:%a %-d %b %Y %I:%M %p %z %Z}" == "Mon 1 Jan 2024 12:30 AM +0530 UTC+05:30"
assert repr(moment.replace(tzinfo=None, microsecond=0)) == "datetime.datetime(2024, 1, 1, 0, 30)"
assert datetime.combine(moment.date(), moment.timetz()) == moment == copy.deepcopy(moment)
assert str(datetime.fromtimestamp(-0.5, timezone(timedelta(hours=-8)))) == "1969-12-31 15:59:59.500000-08:00"
assert datetime.strptime("05 mar 24 7:08 PM", "%d %b %y %I:%M %p") == datetime(2024, 3, 5, 19, 8)
assert datetime.strptime("1112020", "%d%m%Y") == datetime(2020, 1, 11)
assert time(1, 2) < time.fromisoformat("01:02:03") and date(2024, 1, 1) != datetime(2024, 1, 1)
assert datetime.now(UTC).utcoffset() == timedelta(0)

raises(ValueError, "day is out of range for month", date, 2023, 2, 29)
raises(ValueError, "time data 'x' does not match format '%Y'", datetime.strptime, "x", "%Y")
raises(OverflowError, "date value out of range", lambda: date.max + timedelta(1))
raises(TypeError, "can't compare offset-naive and offset-aware datetimes", lambda: moment < datetime.min)
