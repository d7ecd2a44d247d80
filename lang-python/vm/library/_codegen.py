"""Functions whose parameters are only known at run time, such as a dataclass's `__init__`.

Generated source is not checked against the policy, so a program's text may enter it only through `identifier`.
"""

from __future__ import annotations

from _vm import define

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["KEYWORDS", "function", "identifier", "is_keyword"]

KEYWORDS = (
    " False None True and as assert async await break class continue def del elif else except finally for from global"
    " if import in is lambda nonlocal not or pass raise return try while with yield "
)


def is_keyword(name: str) -> bool:
    return f" {name} " in KEYWORDS


def identifier(name: Any) -> str:
    """`name`, once it is sure to be read as that one name, and to be an attribute that the policy allows."""
    if type(name) is not str or not name.isidentifier() or is_keyword(name) or not _is_normal(name):
        raise TypeError(f"Field names must be valid identifiers: {name!r}")
    getattr(None, name, None)
    return name


def _is_normal(name: str) -> bool:
    """The parser folds lookalike letters, which would turn `name` into another after it was judged."""
    if name.isascii():
        return True
    import unicodedata

    return unicodedata.normalize("NFKC", name) == name


def function(name: str, parameters: list[str], body: list[str], scope: dict[str, Any]) -> Any:
    """Defines a function that sees `scope` as its globals."""
    namespace = dict(scope)
    define(f"def {name}({', '.join(parameters)}):\n " + "\n ".join(body or ["pass"]) + "\n", namespace)
    return namespace[name]
