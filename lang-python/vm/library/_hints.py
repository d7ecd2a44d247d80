"""`typing.get_type_hints`, and the reading of annotations that were written as text.

Text is never run as code. A small parser reads names, attributes, subscripts, `|` and literals, and the attributes
that it follows obey the policy like any other.
"""

from __future__ import annotations

import typing

from _generics import Alias, GenericAlias, TypeForm, UnionType, as_type
from _vm import main_global

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping
    from typing import Any

__name__ = "typing"
__all__ = ["ForwardRef", "get_type_hints"]

_CONSTANTS = {"None": None, "True": True, "False": False, "...": ...}
_BUILTIN_TYPES = (
    *(bool, bytearray, bytes, complex, dict, float, frozenset, int, list, object, range, set, slice, str, tuple, type),
    *(BaseException, Exception),
)


class ForwardRef(TypeForm):
    def __init__(self, arg: str) -> None:
        if not isinstance(arg, str):
            raise TypeError(f"Forward reference must be a string -- got {arg!r}")
        self.__forward_arg__ = arg

    def __repr__(self) -> str:
        return f"ForwardRef({self.__forward_arg__!r})"

    def __hash__(self) -> int:
        return hash(self.__forward_arg__)

    def __eq__(self, other: object) -> bool:
        return self.__forward_arg__ == other.__forward_arg__ if isinstance(other, ForwardRef) else NotImplemented


def _tokens(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        first, end = text[start], start + 1
        if first in "'\"":
            end = text.find(first, end) + 1 or len(text)
        elif text.startswith("...", start):
            end += 2
        elif first.isalnum() or first in "_-":
            while end < len(text) and (text[end].isalnum() or text[end] == "_"):
                end += 1
        if not first.isspace():
            yield text[start:end]
        start = end


class _Reader:
    """Evaluates one type expression."""

    def __init__(self, text: str, scopes: list[Mapping[str, Any]]) -> None:
        self.text = text
        self.scopes = scopes
        self.ahead = ["", *reversed(list(_tokens(text)))]

    def refuse(self) -> SyntaxError:
        return SyntaxError(f"Forward reference must be a type expression -- got {self.text!r}")

    def skip(self, token: str) -> bool:
        return self.ahead[-1] == token and self.ahead.pop() == token

    def whole(self) -> Any:
        value = self.alternatives()
        if self.ahead != [""]:
            raise self.refuse()
        return value

    def alternatives(self) -> Any:
        value = self.operand()
        while self.skip("|"):
            value = value | self.operand()
        return value

    def items(self, closer: str) -> list[Any]:
        values = []
        while not self.skip(closer):
            values.append(self.alternatives())
            if not self.skip(",") and self.ahead[-1] != closer:
                raise self.refuse()
        return values

    def operand(self) -> Any:
        value = self.atom(self.ahead.pop())
        while True:
            if self.skip("."):
                value = getattr(value, self.ahead.pop())
            elif self.skip("["):
                args = self.items("]")
                value = value[args[0] if len(args) == 1 else tuple(args)]
            else:
                return value

    def atom(self, token: str) -> Any:
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if token == "[":
            return self.items("]")
        if token == "(":
            inside = self.items(")")
            return inside[0] if len(inside) == 1 else tuple(inside)
        if len(token) > 1 and token[0] == token[-1] in "'\"" and "\\" not in token:
            return token[1:-1]
        if token.removeprefix("-").isdecimal():
            return int(token)
        if token.isidentifier():
            return self.named(token)
        raise self.refuse()

    def named(self, name: str) -> Any:
        for scope in self.scopes:
            if name in scope:
                return scope[name]
        try:
            return main_global(name)
        except NameError:
            for cls in _BUILTIN_TYPES:
                if cls.__name__ == name:
                    return cls
            raise


def _resolve(hint: Any, scopes: list[Mapping[str, Any]], extras: bool, open_names: tuple[str, ...] = ()) -> Any:
    """Replaces the text within `hint`. An alias that mentions itself is expanded once."""
    if isinstance(hint, (str, ForwardRef)):
        text = hint if isinstance(hint, str) else hint.__forward_arg__
        if text in open_names:
            return as_type(hint)
        return _resolve(as_type(_Reader(text, scopes).whole()), scopes, extras, (*open_names, text))
    origin = typing.get_origin(hint)
    if origin is typing.Literal or not isinstance(hint, (Alias, GenericAlias, UnionType)):
        return hint
    args = tuple(_resolve(arg, scopes, extras, open_names) for arg in hint.__args__)
    if not extras and origin in (typing.Annotated, typing.Required, typing.NotRequired):
        return args[0]
    return hint if args == hint.__args__ else hint.copy_with(args)


def get_type_hints(obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False) -> dict[str, Any]:
    if getattr(obj, "__no_type_check__", False):
        return {}
    written: dict[str, Any] = {}
    if isinstance(obj, type):
        for cls in reversed(obj.__mro__):
            written.update(cls.__dict__.get("__annotations__", ()))  # noqa: RUF063
    elif hasattr(obj, "__annotations__"):
        written.update(obj.__annotations__)
    elif not callable(obj):
        raise TypeError(f"{obj!r} is not a module, class, method, or function.")
    variables = {variable.__name__: variable for variable in getattr(obj, "__type_params__", ())}
    scopes = [localns or {}, variables, globalns or {}]
    return {name: _resolve(as_type(hint), scopes, include_extras) for name, hint in written.items()}
