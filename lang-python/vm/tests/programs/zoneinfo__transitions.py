from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError


def raises(kind, message, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as error:
        assert str(error) == message, str(error)
    else:
        raise AssertionError(message)


zone = ZoneInfo("America/New_York")
assert zone is ZoneInfo("America/New_York") and repr(zone) == "zoneinfo.ZoneInfo(key='America/New_York')"
repeated = datetime(2021, 11, 7, 1, 30, tzinfo=zone)
assert (repeated.tzname(), repeated.dst(), repeated.replace(fold=1).tzname()) == ("EDT", timedelta(hours=1), "EST")
assert [datetime(2021, 11, 7, hour, 30, tzinfo=UTC).astimezone(zone).fold for hour in (5, 6, 7)] == [0, 1, 0]
skipped = datetime(2021, 3, 14, 2, 30, tzinfo=zone)
assert [f"{skipped.replace(fold=fold):%z}" for fold in (0, 1)] == ["-0500", "-0400"]
assert str(datetime.max.replace(tzinfo=zone)) == "9999-12-31 23:59:59.999999-05:00"
assert datetime(2024, 1, 1, tzinfo=ZoneInfo("Australia/Lord_Howe")).dst() == timedelta(minutes=30)
assert ZoneInfo("UTC").utcoffset(None) == timedelta(0) and zone.utcoffset(None) is None
raises(ZoneInfoNotFoundError, "'No time zone found with key Mars/Base'", ZoneInfo, "Mars/Base")
