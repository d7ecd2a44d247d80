"""Generators of cases, one topic a file; compare.py says what a topic offers. A name with a leading `_` is no topic."""
