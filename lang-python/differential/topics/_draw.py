"""Random pieces of source text that several topics need."""

from collections.abc import Sequence
from random import Random


def text(rng: Random, pieces: Sequence[str], most: int = 8) -> str:
    """Up to `most` of the pieces, joined."""
    return "".join(rng.choices(pieces, k=rng.randint(0, most)))


def literal(rng: Random, pieces: Sequence[str], most: int = 8) -> str:
    """The same, as a literal."""
    return ascii(text(rng, pieces, most))


def keywords(rng: Random, options: dict[str, Sequence[object]], chance: float = 0.3) -> str:
    """Some of the options, each with one of its values, as the end of an argument list."""
    return "".join(f", {name}={rng.choice(values)!a}" for name, values in options.items() if rng.random() < chance)
