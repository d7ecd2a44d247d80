"""The patterns that `re` has compiled in this run, by their source, or by their source and flags."""

patterns: dict[object, object] = {}
