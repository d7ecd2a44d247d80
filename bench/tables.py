"""Prints measurements as the Markdown tables that the docs hold."""

import statistics
from collections.abc import Iterable


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def medians(pairs: Iterable[tuple[float, float]]) -> tuple[float, float, float]:
    """Of our times, of a peer's, and of the ratios within each pair, in which the machine's changing speed cancels."""
    ours, theirs, ratios = map(statistics.median, zip(*((a, b, a / b) for a, b in pairs), strict=True))
    return ours, theirs, ratios
