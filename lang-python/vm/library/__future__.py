"""The features that `from __future__ import ...` may name. The compiler acts on `annotations`; the rest are history."""

__all__ = [
    "absolute_import",
    "annotations",
    "division",
    "generator_stop",
    "generators",
    "nested_scopes",
    "print_function",
    "unicode_literals",
    "with_statement",
]


class _Feature:
    pass


absolute_import = _Feature()
annotations = _Feature()
division = _Feature()
generator_stop = _Feature()
generators = _Feature()
nested_scopes = _Feature()
print_function = _Feature()
unicode_literals = _Feature()
with_statement = _Feature()
