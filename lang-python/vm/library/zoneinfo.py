"""IANA time zones, from the database that is built into stelp."""

from __future__ import annotations

import _time_zones
from _time_of_day import tzinfo
from _timedelta import SECOND, span, timedelta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Self

__all__ = ["ZoneInfo", "ZoneInfoNotFoundError", "available_timezones"]

_zones: dict[tuple[type, str], Any] = {}


class ZoneInfoNotFoundError(KeyError):
    __module__ = "zoneinfo._common"


def available_timezones() -> set[str]:
    return set(_time_zones.names())


class ZoneInfo(tzinfo):
    """The zone with a key such as 'Europe/Oslo'. The same key gives the same object."""

    _key: str
    _zone: _time_zones.Zone

    def __new__(cls, key: str) -> Self:
        if (cls, key) not in _zones:
            _zones[cls, key] = cls.no_cache(key)
        return _zones[cls, key]

    @classmethod
    def no_cache(cls, key: str) -> Self:
        if not isinstance(key, str):
            raise TypeError(f"expected str, bytes or os.PathLike object, not {type(key).__name__}")
        if key.startswith("/"):
            raise ValueError(f"ZoneInfo keys may not be absolute paths, got: {key}")
        if key.startswith("../"):
            raise ValueError(f"ZoneInfo keys must refer to subdirectories of TZPATH, got: {key}")
        if {"", ".", ".."} & set(key.split("/")):
            raise ValueError(f"ZoneInfo keys must be normalized relative paths, got: {key}")
        if (zone := _time_zones.find(key)) is None:
            raise ZoneInfoNotFoundError(f"No time zone found with key {key}")
        self = object.__new__(cls)
        self._key, self._zone = key, zone
        return self

    @classmethod
    def clear_cache(cls, *, only_keys: Iterable[str] | None = None) -> None:
        for key in [key for _, key in _zones] if only_keys is None else only_keys:
            _zones.pop((cls, key), None)

    @property
    def key(self) -> str:
        return self._key

    def _rule(self, dt: Any) -> tuple[int, int, str] | None:
        """The offset and the daylight saving in seconds, and the abbreviation."""
        if dt is None:
            return self._zone.fixed_rule()
        return self._zone.rule_on_clock(dt._wall_seconds(), dt._fold)

    def utcoffset(self, dt: Any) -> timedelta | None:
        rule = self._rule(dt)
        return span(rule[0] * SECOND) if rule else None

    def dst(self, dt: Any) -> timedelta | None:
        rule = self._rule(dt)
        return span(rule[1] * SECOND) if rule else None

    def tzname(self, dt: Any) -> str | None:
        rule = self._rule(dt)
        return rule[2] if rule else None

    def fromutc(self, dt: Any) -> Any:
        self._require_own(dt)
        offset = span(self._zone.offset_at(dt._wall_seconds()) * SECOND)
        local = dt + offset
        return local if self.utcoffset(local) == offset else local.replace(fold=1)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self._key,)

    def __str__(self) -> str:
        return self._key

    def __repr__(self) -> str:
        return f"{'zoneinfo.ZoneInfo' if type(self) is ZoneInfo else type(self).__name__}(key={self._key!r})"
