"""Exception groups, and the two steps of `except*`: sharing a group among handlers and joining what they raise."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__name__ = "builtins"
__all__ = ["BaseExceptionGroup", "ExceptionGroup", "combine", "split_for_handler"]


class BaseExceptionGroup(BaseException):
    _message: str
    _exceptions: tuple[BaseException, ...]
    # The group that this one was split from. It tells a handler's re-raise from a new exception.
    _source: BaseExceptionGroup | None = None

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        if len(args) != 2:
            raise TypeError(f"BaseExceptionGroup.__new__() takes exactly 2 arguments ({len(args)} given)")
        message, members = args
        if not isinstance(message, str):
            raise TypeError(f"BaseExceptionGroup.__new__() argument 1 must be str, not {type(message).__name__}")
        if isinstance(members, dict) or not hasattr(members, "__getitem__"):
            raise TypeError("second argument (exceptions) must be a sequence")
        members = tuple(members)
        if not members:
            raise ValueError("second argument (exceptions) must be a non-empty sequence")
        for index, member in enumerate(members):
            if not isinstance(member, BaseException):
                raise ValueError(f"Item {index} of second argument (exceptions) is not an exception")  # noqa: TRY004
        all_ordinary = all(isinstance(member, Exception) for member in members)
        if not all_ordinary and issubclass(cls, Exception):
            where = "an ExceptionGroup" if cls is ExceptionGroup else repr(cls.__name__)
            raise TypeError(f"Cannot nest BaseExceptions in {where}")
        group: Any = BaseException.__new__(ExceptionGroup if all_ordinary and cls is BaseExceptionGroup else cls, *args)
        group._message, group._exceptions = message, members
        return group

    def __class_getitem__(cls, item: Any) -> Any:
        from _generics import GenericAlias

        return GenericAlias(cls, item)

    @property
    def message(self) -> str:
        return self._message

    @property
    def exceptions(self) -> tuple[BaseException, ...]:
        return self._exceptions

    def __str__(self) -> str:
        count = len(self._exceptions)
        return f"{self._message} ({count} sub-exception{'s' * (count > 1)})"

    def derive(self, excs: Any, /) -> Any:
        return BaseExceptionGroup(self._message, excs)

    def split(self, condition: Any, /) -> tuple[Any, Any]:
        return _split(self, _matcher(condition))

    def subgroup(self, condition: Any, /) -> Any:
        return _split(self, _matcher(condition))[0]


class ExceptionGroup(BaseExceptionGroup, Exception):
    pass


def _exception_classes(types: Any) -> tuple[Any, ...] | None:
    classes = types if isinstance(types, tuple) else (types,)
    return classes if all(isinstance(cls, type) and issubclass(cls, BaseException) for cls in classes) else None


def _matcher(condition: Any) -> Callable[[BaseException], Any]:
    if _exception_classes(condition) is not None:
        return lambda error: isinstance(error, condition)
    if callable(condition) and not isinstance(condition, type):
        return condition
    raise TypeError("expected a function, exception type or tuple of exception types")


def _split(error: BaseException, matches: Callable[[BaseException], Any]) -> tuple[Any, Any]:
    if matches(error):
        return error, None
    if not isinstance(error, BaseExceptionGroup):
        return None, error
    halves = [_split(member, matches) for member in error._exceptions]
    return _part(error, [half[0] for half in halves]), _part(error, [half[1] for half in halves])


def _part(group: BaseExceptionGroup, members: list[Any]) -> Any:
    members = [member for member in members if member is not None]
    if not members:
        return None
    part = group.derive(members)
    if not isinstance(part, BaseExceptionGroup):
        raise TypeError("derive must return an instance of BaseExceptionGroup")
    part._source = _root(group)
    part.__cause__, part.__context__ = group.__cause__, group.__context__
    if hasattr(group, "__notes__"):
        part.__notes__ = list(group.__notes__)
    return part.with_traceback(group.__traceback__)


def _root(error: BaseException) -> Any:
    return error._source if isinstance(error, BaseExceptionGroup) and error._source is not None else error


def _leaves(error: BaseException) -> Iterator[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        for member in error._exceptions:
            yield from _leaves(member)
    else:
        yield error


def split_for_handler(error: BaseException | None, types: Any) -> tuple[Any, Any]:
    """The group that `except* types` receives, and what is left for later handlers."""
    classes = _exception_classes(types)
    if classes is None:
        raise TypeError("catching classes that do not inherit from BaseException is not allowed")
    if any(issubclass(cls, BaseExceptionGroup) for cls in classes):
        raise TypeError("catching ExceptionGroups with except* is not allowed. Use except instead.")
    if isinstance(error, BaseExceptionGroup):
        matched, rest = error.split(classes)
        return matched, error if matched is None else rest
    return (BaseExceptionGroup("", (error,)), None) if isinstance(error, classes) else (None, error)


def combine(original: BaseException, raised: list[Any], rest: BaseException | None) -> Any:
    """What leaves the `try`. Unhandled and re-raised members keep the shape that they had in `original`."""
    leaving = [error for error in (*raised, rest) if error is not None]
    if isinstance(original, BaseExceptionGroup):
        kept = {id(leaf) for error in leaving if _root(error) is _root(original) for leaf in _leaves(error)}
        leaving = [error for error in leaving if _root(error) is not _root(original)]
        if kept:
            leaving.append(_split(original, lambda error: id(error) in kept)[0])
    if len(leaving) > 1:
        return BaseExceptionGroup("", leaving)
    return leaving[0] if leaving else None
