"""Enumerations. Members are ordinary class attributes, so reading one costs no more than any other."""

# ruff: noqa: F822
from __future__ import annotations

import _vm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = [
    "CONFORM",
    "CONTINUOUS",
    "EJECT",
    "KEEP",
    "NAMED_FLAGS",
    "STRICT",
    "UNIQUE",
    "Enum",
    "EnumCheck",
    "EnumMeta",
    "EnumType",
    "Flag",
    "FlagBoundary",
    "IntEnum",
    "IntFlag",
    "ReprEnum",
    "StrEnum",
    "auto",
    "member",
    "nonmember",
    "property",
    "unique",
    "verify",
]

_ABSENT: Any = object()

if not TYPE_CHECKING:
    # `from enum import *` brings a `property`. The built-in one serves, since a member may have a property's name.
    property = _vm.member("builtins", "property")


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'enum' has no attribute {name!r}")
    is_check = name in ("CONTINUOUS", "EnumCheck", "NAMED_FLAGS", "UNIQUE", "verify")
    return _vm.member("_enum_checks" if is_check else "_flags", name)


class auto:
    def __init__(self, value: Any = _ABSENT) -> None:
        self.value = value


class member:
    def __init__(self, value: Any) -> None:
        self.value = value


class nonmember:
    def __init__(self, value: Any) -> None:
        self.value = value


class _Body(dict):
    """The namespace of an enumeration while its body runs. `auto()` is settled at once, for later lines to use."""

    def __init__(self, name: str, next_value: Any) -> None:
        self.private_prefix = f"_{name}__"
        self.next_value = next_value
        self.values_by_name: dict[str, Any] = {}

    def __setitem__(self, name: str, value: Any) -> None:
        if name in self.values_by_name:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        if name == "_generate_next_value_":
            self.next_value = getattr(value, "__func__", value)
        elif isinstance(value, nonmember):
            value = value.value
        elif self.is_member(name, value):
            value = value.value if isinstance(value, member) else value
            value = tuple([self.settled(name, part) for part in value]) if type(value) is tuple else value
            value = self.values_by_name[name] = self.settled(name, value)
        super().__setitem__(name, value)

    def is_member(self, name: str, value: Any) -> bool:
        if len(name) > 2 and name[0] == name[-1] == "_" or name.startswith(self.private_prefix):
            return False
        ignored = self.get("_ignore_", ())
        if name in (ignored.replace(",", " ").split() if isinstance(ignored, str) else ignored):
            return False
        return not hasattr(type(value), "__get__") and not hasattr(type(value), "__set__")

    def settled(self, name: str, value: Any) -> Any:
        if not isinstance(value, auto):
            return value
        if value.value is _ABSENT:
            value.value = self.next_value(name, 1, len(self.values_by_name), list(self.values_by_name.values()))
        return value.value


class _MemberOrProperty:
    """A member named like an inherited property: the class gives the member, and a member still gives the property."""

    def __init__(self, found: Any, inherited: property) -> None:
        self.found = found
        self.inherited = inherited

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self.found if instance is None else self.inherited.__get__(instance, owner)


def _add_member(cls: Any, name: str, value: Any) -> None:
    data_type = cls._member_type_
    args = value if isinstance(value, tuple) and data_type is not tuple else (value,)
    made = object.__new__(cls) if cls.__new__ is object.__new__ else cls.__new__(cls, *args)
    if not hasattr(made, "_value_"):
        made._value_ = value if data_type is object else data_type(*args)
    made._name_ = name
    if cls.__init__ is not object.__init__:
        made.__init__(*args)
    found = _find(cls, made._value_)
    if found is None:
        found = made
        cls._listed_.append(made)
        try:
            cls._value2member_map_[made._value_] = made
        except TypeError:
            pass  # `_find` searches for an unhashable value.
    inherited = _vm.get_unjudged(cls, name, None)
    _vm.set_unjudged(cls, name, _MemberOrProperty(found, inherited) if isinstance(inherited, property) else found)
    cls._member_map_[name] = found


def _find(cls: Any, value: Any) -> Any:
    try:
        return cls._value2member_map_.get(value)
    except TypeError:
        return next((found for found in cls._listed_ if found._value_ == value), None)


def _adopt_data_type(cls: Any) -> None:
    """Finds the mixed-in type of the values, and keeps its way of printing from hiding the enumeration's."""
    mixins = [base for base in cls.__mro__[:-1] if not isinstance(base, EnumType)]
    with_data = [base for base in mixins if "__new__" in base.__dict__ or "__dataclass_fields__" in base.__dict__]
    data_type = with_data[0] if with_data else object
    _vm.set_unjudged(cls, "_member_type_", data_type)
    if data_type is object:
        return
    if any(base.__name__ == "ReprEnum" for base in cls.__bases__) and "__str__" not in cls.__dict__:
        _vm.set_unjudged(cls, "__str__", str.__str__ if data_type is str else data_type.__repr__)
        _vm.set_unjudged(cls, "__format__", data_type.__format__)
    for name in ("__repr__", "__str__", "__format__"):
        owners = [base for base in cls.__mro__ if name in base.__dict__]
        if owners[0] in data_type.__mro__:
            _vm.set_unjudged(cls, name, next(base for base in owners if isinstance(base, EnumType)).__dict__[name])


class EnumType(type):
    _member_map_: dict[str, Any]
    _value2member_map_: dict[Any, Any]
    # What iteration gives: no aliases, and of flags only the single ones.
    _listed_: list[Any]
    _missing_: Any

    @classmethod
    def __prepare__(mcls, name: str, bases: tuple[type, ...], /, **options: Any) -> Any:
        for base in bases:
            if isinstance(base, EnumType) and base._member_map_:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        return _Body(name, getattr(bases[-1], "_generate_next_value_", None) if bases else None)

    def __new__(mcls, name: str, bases: tuple[type, ...], body: Any, *, boundary: Any = None, **options: Any) -> Any:
        values = body.values_by_name
        plain = {key: value for key, value in body.items() if key not in values}
        plain |= {"_member_map_": {}, "_value2member_map_": {}, "_listed_": []}
        if boundary is not None:
            plain["_boundary_"] = boundary
        cls: Any = super().__new__(mcls, name, bases, plain, **options)
        _adopt_data_type(cls)
        for key, value in values.items():
            _add_member(cls, key, value)
        cls._members_added_()
        return cls

    def __init__(cls, *args: Any, **options: Any) -> None:
        pass

    def __call__(cls, value: Any, *more: Any, **options: Any) -> Any:
        if not cls._member_map_ and (more or options):
            return cls._define_(value, *more, **options)
        if type(value) is cls:
            return value
        value = (value, *more) if more else value
        found = _find(cls, value)
        if found is None:
            found = cls._missing_(value)
        if found is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return found

    def _define_(
        cls, title: str, names: Any, *, module: Any = None, qualname: Any = None, start: int = 1, **options: Any
    ) -> Any:
        bases = (options.pop("type"), cls) if "type" in options else (cls,)
        body = type(cls).__prepare__(title, bases)
        body.update(__module__=module or "__main__", __qualname__=qualname or title)
        if isinstance(names, str):
            names = names.replace(",", " ").split()
        for index, item in enumerate(names.items() if hasattr(names, "items") else names):
            if isinstance(item, str):
                item = item, body.next_value(item, start, index, list(body.values_by_name.values()))
            body[item[0]] = item[1]
        return type(cls)(title, bases, body, **options)

    @property
    def __members__(cls) -> Any:
        return type(type.__dict__)(cls._member_map_)  # type: ignore[call-arg]

    @property
    def _member_names_(cls) -> list[str]:
        return [found._name_ for found in cls._listed_]

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __contains__(cls, value: Any) -> bool:
        return isinstance(value, cls) or _find(cls, value) is not None

    def __iter__(cls) -> Iterator[Any]:
        return iter(cls._listed_)

    def __reversed__(cls) -> Iterator[Any]:
        return reversed(cls._listed_)

    def __len__(cls) -> int:
        return len(cls._listed_)

    def __bool__(cls) -> bool:
        return True

    def __repr__(cls) -> str:
        return f"<{'flag' if hasattr(cls, '_all_bits_') else 'enum'} {cls.__name__!r}>"

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)


EnumMeta = EnumType


def _read_only(name: str) -> Any:
    def refuse(self: Any, value: Any) -> None:
        raise AttributeError(f"<enum 'Enum'> cannot set attribute {name!r}")

    return refuse


class Enum(metaclass=EnumType):
    _name_: Any
    _value_: Any

    name = property(lambda self: self._name_, _read_only("name"))
    value = property(lambda self: self._value_, _read_only("value"))

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return max((value + 1 for value in last_values if isinstance(value, (int, float))), default=start)

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    @classmethod
    def _members_added_(cls) -> None:
        pass

    def __repr__(self) -> str:
        shown = repr(self._value_)
        if hasattr(self, "__dataclass_fields__"):
            shown = shown.partition("(")[2][:-1]
        return f"<{type(self).__name__}.{self._name_}: {shown}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class ReprEnum(Enum):
    """A subclass prints as its values do, except in `repr`."""


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    def __new__(cls, *args: Any) -> Any:
        if len(args) == 1 and not isinstance(args[0], str):
            raise TypeError(f"{args[0]!r} is not a string")
        return str.__new__(cls, *args)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return name.lower()


def unique(enumeration: Any) -> Any:
    aliases = [f"{name} -> {found.name}" for name, found in enumeration._member_map_.items() if name != found.name]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration
