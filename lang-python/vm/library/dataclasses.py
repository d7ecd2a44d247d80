"""Classes whose methods follow from their annotated fields.

Only `__init__` is compiled when a class is made. A comparison or a hash compiles the reading of the fields on first use.
"""

from __future__ import annotations

from _codegen import function, identifier
from _vm import caller_module, get_unjudged, set_unjudged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "KW_ONLY",
    "MISSING",
    "Field",
    "FrozenInstanceError",
    "InitVar",
    "asdict",
    "astuple",
    "dataclass",
    "field",
    "fields",
    "is_dataclass",
    "make_dataclass",
    "replace",
]

_MappingProxy: Any = type(type.__dict__)


class FrozenInstanceError(AttributeError):
    pass


class _Marker:
    def __init__(self, text: str) -> None:
        self._text = text

    def __repr__(self) -> str:
        return self._text


MISSING: Any = _Marker("MISSING")
KW_ONLY: Any = _Marker("KW_ONLY")
_FROM_FACTORY = _Marker("<factory>")


class InitVar:
    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, item: Any) -> InitVar:
        return InitVar(item)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"


class Field:
    name: Any = None
    type: Any = None
    # "field", or the pseudo-type that the annotation named: "ClassVar" or "InitVar".
    _role = "field"

    def __init__(
        self,
        *,
        default: Any = MISSING,
        default_factory: Any = MISSING,
        init: bool = True,
        repr: bool = True,
        hash: bool | None = None,
        compare: bool = True,
        metadata: Any = None,
        kw_only: Any = MISSING,
    ) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.default = default
        self.default_factory = default_factory
        self.init = init
        self.repr = repr
        self.hash = hash
        self.compare = compare
        self.metadata = _MappingProxy({} if metadata is None else metadata)
        self.kw_only = kw_only

    def __repr__(self) -> str:
        names = ("name", "type", "default", "default_factory", "init", "repr", "hash", "compare", "metadata", "kw_only")
        return f"Field({','.join(f'{name}={get_unjudged(self, name)!r}' for name in names)})"


def field(**options: Any) -> Any:
    return Field(**options)


def _role_of(hint: Any) -> str:
    if isinstance(hint, str):
        head = hint.partition("[")[0].rpartition(".")[2].strip()
    elif hint is KW_ONLY:
        head = "KW_ONLY"
    elif hint is InitVar or isinstance(hint, InitVar):
        head = "InitVar"
    else:
        head = getattr(hint, "_name", "") if type(hint).__module__ == "typing" else ""
    return head if head in ("ClassVar", "InitVar", "KW_ONLY") else "field"


def _own_fields(cls: type, kw_only: bool) -> list[Field]:
    """Reads the class body, and leaves each plain default as a class attribute."""
    hints = cls.__dict__.get("__annotations__", {})  # noqa: RUF063
    for name, value in cls.__dict__.items():
        if isinstance(value, Field) and name not in hints:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    found = []
    for name, hint in hints.items():
        role = _role_of(hint)
        if role == "KW_ONLY":
            kw_only = True
            continue
        entry = MISSING if name in cls.__dict__.get("__slots__", ()) else getattr(cls, name, MISSING)
        if not isinstance(entry, Field):
            entry = Field(default=entry)
        elif entry.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, entry.default)
        entry.name, entry.type, entry._role = name, hint, role
        if entry.kw_only is MISSING:
            entry.kw_only = kw_only
        if role != "field" and entry.default_factory is not MISSING:
            raise TypeError(f"field {name} cannot have a default factory")
        if role == "field" and entry.default is not MISSING and type(entry.default).__hash__ is None:
            raise ValueError(
                f"mutable default {type(entry.default)} for field {name} is not allowed: use default_factory"
            )
        found.append(entry)
    return found


def _make_init(cls: type, entries: list[Field], frozen: bool) -> Any:
    scope: dict[str, Any] = {"__unset__": _FROM_FACTORY, "__store__": object.__setattr__}
    me = "__self__" if any(entry.name == "self" for entry in entries) else "self"
    positional, keyword, body, passed_on = [me], ["*"], [], []
    for index, entry in enumerate(entries):
        name = value = parameter = identifier(entry.name)
        given = f"__default{index}__"
        if entry.default_factory is not MISSING:
            scope[given] = entry.default_factory
            parameter += "=__unset__"
            value = f"{given}() if {name} is __unset__ else {name}" if entry.init else f"{given}()"
        elif entry.default is not MISSING and (entry.init or "__slots__" in cls.__dict__):
            scope[given] = entry.default
            parameter += "=" + given
            value = name if entry.init else given
        elif not entry.init:
            continue
        if entry.init:
            if not entry.kw_only and "=" in positional[-1] and parameter == name:
                raise TypeError(f"non-default argument {name!r} follows default argument")
            (keyword if entry.kw_only else positional).append(parameter)
        if entry._role == "InitVar":
            passed_on.append(name)
        else:
            body.append(f"__store__({me}, '{name}', {value})" if frozen else f"{me}.{name} = {value}")
    if hasattr(cls, "__post_init__"):
        body.append(f"{me}.__post_init__({', '.join(passed_on)})")
    return function("__init__", positional + keyword if keyword[1:] else positional, body, scope)


def _reader(names: list[str]) -> Callable[[Any], tuple[Any, ...]]:
    return function("read", ["self"], [f"return ({''.join([f'self.{identifier(name)}, ' for name in names])})"], {})


def _make_comparison(names: list[str], compare: Callable[[Any, Any], Any]) -> Any:
    read = None

    def method(self: Any, other: Any) -> Any:
        nonlocal read
        if type(other) is not type(self):
            return NotImplemented
        read = read or _reader(names)
        return compare(read(self), read(other))

    return method


def _make_hash(names: list[str]) -> Any:
    read = None

    def method(self: Any) -> int:
        nonlocal read
        read = read or _reader(names)
        return hash(read(self))

    return method


def _make_repr(names: list[str]) -> Any:
    being_shown: set[int] = set()

    def method(self: Any) -> str:
        if id(self) in being_shown:
            return "..."
        being_shown.add(id(self))
        try:
            return f"{type(self).__qualname__}({', '.join([f'{name}={getattr(self, name)!r}' for name in names])})"
        finally:
            being_shown.discard(id(self))

    return method


def _make_refusal(cls: type, names: list[str], method_name: str, verb: str) -> Any:
    def method(self: Any, name: str, *value: Any) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot {verb} field {name!r}")
        get_unjudged(super(cls, self), method_name)(name, *value)  # type: ignore[arg-type]

    return method


def _add(cls: type, name: str, method: Any, clash_advice: str | None = None) -> None:
    """Adds a method unless the class has its own, which is an error if there is `clash_advice`."""
    if name not in cls.__dict__:
        method.__name__, method.__qualname__ = name, f"{cls.__qualname__}.{name}"
        set_unjudged(cls, name, method)
    elif clash_advice is not None:
        raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{clash_advice}")


def _with_slots(cls: Any, names: list[str]) -> Any:
    """Slots are fixed when a class is made, so this is a new class."""
    if "__slots__" in cls.__dict__:
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    dropped = {"__dict__", "__weakref__", *names}
    inherited = {name for base in cls.__mro__ for name in base.__dict__.get("__slots__", ())}
    body = {name: value for name, value in cls.__dict__.items() if name not in dropped}
    body["__slots__"] = tuple(name for name in names if name not in inherited)
    body["__qualname__"] = cls.__qualname__
    return type(cls)(cls.__name__, cls.__bases__, body)


class _DataclassParams:
    def __init__(
        self,
        *,
        init: bool = True,
        repr: bool = True,
        eq: bool = True,
        order: bool = False,
        unsafe_hash: bool = False,
        frozen: bool = False,
        match_args: bool = True,
        kw_only: bool = False,
        slots: bool = False,
        weakref_slot: bool = False,
    ) -> None:
        self.init, self.repr, self.eq, self.order = init, repr, eq, order
        self.unsafe_hash, self.frozen, self.match_args = unsafe_hash, frozen, match_args
        self.kw_only, self.slots, self.weakref_slot = kw_only, slots, weakref_slot

    def _apply(self, cls: Any) -> Any:
        if self.order and not self.eq:
            raise ValueError("eq must be true if order is true")
        table = self._inherited_fields(cls) | {entry.name: entry for entry in _own_fields(cls, self.kw_only)}
        cls.__dataclass_params__, cls.__dataclass_fields__ = self, table
        stored = fields(cls)
        names = [entry.name for entry in stored]
        if self.slots:
            cls = _with_slots(cls, names)
        parameters = [entry for entry in table.values() if entry._role != "ClassVar"]
        if self.init:
            _add(cls, "__init__", _make_init(cls, parameters, self.frozen))
        if self.repr:
            _add(cls, "__repr__", _make_repr([entry.name for entry in stored if entry.repr]))
        self._add_hash(cls, [entry.name for entry in stored if (entry.compare if entry.hash is None else entry.hash)])
        self._add_comparisons(cls, [entry.name for entry in stored if entry.compare])
        if self.frozen:
            _add(cls, "__setattr__", _make_refusal(cls, names, "__setattr__", "assign to"), "")
            _add(cls, "__delattr__", _make_refusal(cls, names, "__delattr__", "delete"), "")
        if self.match_args and "__match_args__" not in cls.__dict__:
            positional = [entry.name for entry in parameters if entry.init and not entry.kw_only]
            cls.__match_args__ = tuple(positional)  # type: ignore[misc]
        if cls.__dict__.get("__abstractmethods__"):
            from abc import update_abstractmethods

            update_abstractmethods(cls)
        return cls

    def _inherited_fields(self, cls: type) -> dict[str, Field]:
        bases: list[Any] = [base for base in cls.__mro__[:0:-1] if "__dataclass_fields__" in base.__dict__]
        if bases and any(base.__dataclass_params__.frozen for base in bases) != bool(self.frozen):
            child, parent = ("frozen", "non-frozen") if self.frozen else ("non-frozen", "frozen")
            raise TypeError(f"cannot inherit {child} dataclass from a {parent} one")
        return {name: entry for base in bases for name, entry in base.__dataclass_fields__.items()}

    def _add_hash(self, cls: Any, names: list[str]) -> None:
        if cls.__dict__.get("__hash__") is not None:
            if self.unsafe_hash:
                raise TypeError(f"Cannot overwrite attribute __hash__ in class {cls.__name__}")
        elif self.unsafe_hash or self.eq:
            cls.__hash__ = _make_hash(names) if self.unsafe_hash or self.frozen else None

    def _add_comparisons(self, cls: type, names: list[str]) -> None:
        if self.eq:
            _add(cls, "__eq__", _make_comparison(names, lambda a, b: a == b))
        if self.order:
            advice = ". Consider using functools.total_ordering"
            _add(cls, "__lt__", _make_comparison(names, lambda a, b: a < b), advice)
            _add(cls, "__le__", _make_comparison(names, lambda a, b: a <= b), advice)
            _add(cls, "__gt__", _make_comparison(names, lambda a, b: a > b), advice)
            _add(cls, "__ge__", _make_comparison(names, lambda a, b: a >= b), advice)


def dataclass(cls: Any = None, /, **options: bool) -> Any:
    apply = _DataclassParams(**options)._apply
    return apply if cls is None else apply(cls)


def make_dataclass(
    cls_name: str,
    fields: Any,
    *,
    bases: tuple[type, ...] = (),
    namespace: Any = None,
    module: Any = None,
    **options: bool,
) -> Any:
    from types import new_class

    hints: dict[str, Any] = {}
    body = {"__module__": module or caller_module(), **(namespace or {}), "__annotations__": hints}
    for item in fields:
        name, hint, *default = (item, "typing.Any") if isinstance(item, str) else item
        if name in hints:
            raise TypeError(f"Field name duplicated: {name!r}")
        hints[identifier(name)] = hint
        if default:
            (body[name],) = default
    return dataclass(new_class(cls_name, bases, None, lambda prepared: prepared.update(body)), **options)


def is_dataclass(obj: Any) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([entry for entry in class_or_instance.__dataclass_fields__.values() if entry._role == "field"])


def _require_instance(obj: Any, caller: str) -> None:
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError(f"{caller}() should be called on dataclass instances")


def _plain(value: Any, build: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    """A deep copy of `value` in which `build` has replaced each dataclass, given its names and values."""
    cls: Any = type(value)
    if value is None or cls in (str, int, float, bool):
        return value
    if hasattr(cls, "__dataclass_fields__"):
        return build([(entry.name, _plain(getattr(value, entry.name), build)) for entry in fields(cls)])
    if isinstance(value, (list, tuple)):
        items = [_plain(item, build) for item in value]
        return cls(*items) if hasattr(cls, "_fields") else cls(items)
    if isinstance(value, dict):
        table = {_plain(key, build): _plain(item, build) for key, item in value.items()}
        return cls(value.default_factory, table) if hasattr(value, "default_factory") else cls(table)
    from copy import deepcopy

    return deepcopy(value)


def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    _require_instance(obj, "asdict")
    return _plain(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Any = tuple) -> Any:
    _require_instance(obj, "astuple")
    return _plain(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: Any, /, **changes: Any) -> Any:
    _require_instance(obj, "replace")
    for name, entry in obj.__dataclass_fields__.items():
        if name in changes and not entry.init:
            raise ValueError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        if name not in changes and entry.init and entry._role != "ClassVar":
            if entry._role == "InitVar" and entry.default is MISSING:
                raise ValueError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(obj, name)
    return type(obj)(**changes)
