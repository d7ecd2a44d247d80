"""The words that the language reserves."""

from _codegen import KEYWORDS

__all__ = ["iskeyword", "issoftkeyword", "kwlist", "softkwlist"]

kwlist = KEYWORDS.split()
softkwlist = ["_", "case", "match", "type"]
iskeyword = frozenset(kwlist).__contains__
issoftkeyword = frozenset(softkwlist).__contains__
