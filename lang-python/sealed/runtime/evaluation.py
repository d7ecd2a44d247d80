"""`eval`, `exec` and `compile`, for a policy that allows them. The host checks the text, and its guarded code runs."""

import builtins
import sys
import warnings
from collections.abc import Mapping
from functools import cache
from types import CodeType
from typing import Any

from . import control

FILENAME = f"{control.PROGRAM} evaluated"


class Code:
    """What `compile` gives: text whose syntax is right. It is checked when it is run, among the names it then has."""

    __slots__ = ("_is_expression", "_text")

    def __init__(self, text: str, is_expression: bool) -> None:
        self._text, self._is_expression = text, is_expression


def compile_quietly(text: str, filename: str, mode: str, flags: int = 0) -> CodeType:
    # A warning would be about the guarded code, which the program's author has not seen.
    quiet = ("ignore", None, SyntaxWarning, None, 0)
    filters: Any = warnings.filters
    filters.insert(0, quiet)
    try:
        code: CodeType = builtins.compile(text, filename, mode, flags, dont_inherit=True)
        return code
    finally:
        filters.remove(quiet)


def compile(source: str, filename: str, mode: str) -> Code:
    compile_quietly(source, filename, mode)
    return Code(source, mode == "eval")


def checked(text: str, is_expression: bool, *scopes: Mapping[str, Any]) -> CodeType:
    names = [name for scope in scopes if isinstance(scope, dict) for name in scope if type(name) is str]
    text = text.lstrip(" \t") if is_expression else text
    answer = control.ask("evaluate", {"text": text, "is_expression": is_expression, "variables": names})
    if "syntax_error" in answer:
        raise SyntaxError(answer["syntax_error"])
    return compile_quietly(answer["code"], FILENAME, "eval" if is_expression else "exec")


def run(source: Any, is_expression: bool, globals: Any, locals: Any) -> Any:
    if isinstance(source, Code):
        source, is_expression = source._text, source._is_expression
    elif isinstance(source, (bytes, bytearray)):
        source = source.decode()
    elif not isinstance(source, str):
        raise TypeError(f"{'eval' if is_expression else 'exec'}() arg 1 must be a string or a code object")
    if globals is None:
        frame = control.caller()
        globals, locals = frame.f_globals, frame.f_locals if locals is None else locals
    elif not isinstance(globals, dict):
        raise TypeError("globals must be a dict")
    own = control.current.builtins
    given = dict.setdefault(globals, "__builtins__", own)
    if given is not own:
        given = given if isinstance(given, dict) else vars(given)
        guards = {name: value for name, value in own.items() if name.startswith(("_stelp", "__import__"))}
        globals["__builtins__"] = given | guards
    return builtins.eval(checked(source, is_expression, globals, locals), globals, locals)


def eval(source: Any, globals: Any = None, locals: Any = None, /) -> Any:
    return run(source, True, globals, locals)


def exec(source: Any, globals: Any = None, locals: Any = None, /) -> None:
    run(source, False, globals, locals)


@cache
def check_annotations() -> None:
    """`typing` evaluates an annotation that is a string. When it does so for the program, the text is checked."""
    import typing

    evaluate = typing.ForwardRef._evaluate

    def check_and_evaluate(reference: Any, globalns: Any, localns: Any, *rest: Any, **more: Any) -> Any:
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__") in ("typing", "functools", __name__):
            frame = frame.f_back
        if frame.f_code.co_filename.startswith(control.PROGRAM):
            text = f"[{reference.__forward_arg__}\n]"
            try:
                checked(text, True, globalns, localns)
            except SyntaxError:
                raise NameError(f"cannot evaluate {reference!r}") from None
        return evaluate(reference, globalns, localns, *rest, **more)

    typing.ForwardRef._evaluate = check_and_evaluate  # type: ignore[assignment]
