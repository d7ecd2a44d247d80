"""Holds `urllib.parse` alone: there is no network."""

__all__: list[str] = []
