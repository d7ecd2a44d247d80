"""Type hints. Nearly every program imports this, so all but the commonest names are made on first use."""

# ruff: noqa: F822
from __future__ import annotations

import _vm
from _generics import (
    Alias,
    Generic,
    GenericAlias,
    NoneType,
    ParamSpec,
    ParamSpecArgs,
    ParamSpecKwargs,
    TypeAliasType,
    TypeForm,
    TypeVar,
    TypeVarTuple,
    UnionType,
    as_tuple,
    as_type,
    describe,
    distinct,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    import typing as t

__all__ = [
    "IO",
    "TYPE_CHECKING",
    "AbstractSet",
    "Annotated",
    "Any",
    "AnyStr",
    "AsyncContextManager",
    "AsyncGenerator",
    "AsyncIterable",
    "AsyncIterator",
    "Awaitable",
    "BinaryIO",
    "Callable",
    "ChainMap",
    "ClassVar",
    "Collection",
    "Concatenate",
    "Container",
    "ContextManager",
    "Coroutine",
    "Counter",
    "DefaultDict",
    "Deque",
    "Dict",
    "Final",
    "ForwardRef",
    "FrozenSet",
    "Generator",
    "Generic",
    "Hashable",
    "ItemsView",
    "Iterable",
    "Iterator",
    "KeysView",
    "List",
    "Literal",
    "LiteralString",
    "Mapping",
    "MappingView",
    "Match",
    "MutableMapping",
    "MutableSequence",
    "MutableSet",
    "NamedTuple",
    "Never",
    "NewType",
    "NoReturn",
    "NotRequired",
    "Optional",
    "OrderedDict",
    "ParamSpec",
    "ParamSpecArgs",
    "ParamSpecKwargs",
    "Pattern",
    "Protocol",
    "Required",
    "Reversible",
    "Self",
    "Sequence",
    "Set",
    "Sized",
    "SupportsAbs",
    "SupportsBytes",
    "SupportsComplex",
    "SupportsFloat",
    "SupportsIndex",
    "SupportsInt",
    "SupportsRound",
    "Text",
    "TextIO",
    "Tuple",
    "Type",
    "TypeAlias",
    "TypeAliasType",
    "TypeGuard",
    "TypeVar",
    "TypeVarTuple",
    "TypedDict",
    "Union",
    "Unpack",
    "ValuesView",
    "assert_never",
    "assert_type",
    "cast",
    "dataclass_transform",
    "final",
    "get_args",
    "get_origin",
    "get_type_hints",
    "is_typeddict",
    "no_type_check",
    "overload",
    "override",
    "reveal_type",
    "runtime_checkable",
]


class _AnyType(type):
    def __instancecheck__(cls, instance: object) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(instance)

    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else super().__repr__()


class Any(metaclass=_AnyType):
    pass


class _SpecialForm(TypeForm):
    """A name such as `Optional`. `apply` gives the meaning of a subscript, if it takes one."""

    def __init__(self, name: str, apply: t.Any = None) -> None:
        self._name = self.__name__ = name
        self._apply = apply

    def _origin(self) -> t.Any:
        return self

    def __repr__(self) -> str:
        return "typing." + self._name

    def __getitem__(self, subscript: t.Any) -> t.Any:
        if self._apply is None:
            raise TypeError(f"{self} is not subscriptable")
        return self._apply(self, subscript)

    def __call__(self, /, *args: t.Any, **kwargs: t.Any) -> t.Any:
        raise TypeError(f"Cannot instantiate {self!r}")

    def __mro_entries__(self, bases: tuple[t.Any, ...]) -> tuple[t.Any, ...]:
        raise TypeError(f"Cannot subclass {self!r}")

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __subclasscheck__(self, cls: type) -> bool:
        raise TypeError(f"{self} cannot be used with issubclass()")


class _ClassName(_SpecialForm):
    """A name such as `List`, which stands for a class. An `arity` of -1 takes any number of arguments."""

    def __init__(self, name: str, arity: int, cls: type | None = None) -> None:
        self._name = self.__name__ = name
        self._arity = arity
        self._class = cls

    def _origin(self) -> t.Any:
        return self._class or _find_class(self._name)

    __origin__ = property(_origin)

    def __getitem__(self, subscript: t.Any) -> t.Any:
        if self is Callable:
            return _callable(subscript)
        args = tuple(map(as_type, subscript)) if type(subscript) is tuple else (as_type(subscript),)
        if len(args) != self._arity >= 0:
            if not self._arity:
                raise TypeError(f"{self} is not a generic class")
            amount = "many" if len(args) > self._arity else "few"
            raise TypeError(f"Too {amount} arguments for {self}; actual {len(args)}, expected {self._arity}")
        return Alias(self, args)

    def __call__(self, /, *args: t.Any, **kwargs: t.Any) -> t.Any:
        if self._class is not None:
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self._class.__name__}() instead")
        return self._origin()(*args, **kwargs)

    def __mro_entries__(self, bases: tuple[t.Any, ...]) -> tuple[t.Any, ...]:
        last = bases[-1]
        is_last = last is self or isinstance(last, Alias) and last._head is self
        return (self._origin(), Generic) if is_last and Generic not in bases else (self._origin(),)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._origin())

    def __subclasscheck__(self, cls: t.Any) -> bool:
        return issubclass(cls._origin() if isinstance(cls, _ClassName) else cls, self._origin())


def _find_class(name: str) -> t.Any:
    # A program can change an alias's name, and must not reach other members of these modules in that way.
    if type(name) is not str or name not in __all__:
        raise TypeError(f"{name!r} names no class")
    if name in ("ChainMap", "Counter", "OrderedDict", "DefaultDict", "Deque"):
        return _vm.member("collections", name.lower() if name.startswith("De") else name)
    if name in ("Match", "Pattern"):
        return _vm.member("re", name)
    if name.endswith("ContextManager"):
        return _vm.member("contextlib", "Abstract" + name)
    return _vm.member("collections.abc", name.removeprefix("Abstract"))


class _UnionGenericAlias(Alias):
    def copy_with(self, args: tuple[t.Any, ...]) -> t.Any:
        return _union(Union, args)

    def __hash__(self) -> int:
        return hash(frozenset(self.__args__))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (_UnionGenericAlias, UnionType)):
            return NotImplemented
        return len(self.__args__) == len(other.__args__) and all(arg in other.__args__ for arg in self.__args__)

    def __repr__(self) -> str:
        args = self.__args__
        if len(args) == 2 and NoneType in args:
            return f"typing.Optional[{describe(args[args[0] is NoneType])}]"
        return super().__repr__()

    def __subclasscheck__(self, cls: type) -> bool:
        return issubclass(cls, self.__args__)


class _LiteralGenericAlias(Alias):
    def _values(self) -> frozenset[tuple[type, t.Any]]:
        return frozenset((type(value), value) for value in self.__args__)

    def __hash__(self) -> int:
        return hash(self._values())

    def __eq__(self, other: object) -> bool:
        return self._values() == other._values() if isinstance(other, _LiteralGenericAlias) else NotImplemented


class _CallableGenericAlias(Alias):
    """Keeps the parameters and the result in one flat `__args__`."""

    def copy_with(self, args: tuple[t.Any, ...]) -> t.Any:
        return _callable((args[0] if isinstance(args[0], tuple) else args[:-1], args[-1]))

    def _written(self) -> tuple[t.Any, t.Any]:
        *params, result = self.__args__
        whole = len(params) == 1 and (
            params[0] is ... or isinstance(params[0], ParamSpec) or get_origin(params[0]) is Concatenate
        )
        return params[0] if whole else params, result

    def __repr__(self) -> str:
        return "typing.Callable" + describe(self._written())


class _AnnotatedAlias(Alias):
    __metadata__: tuple[t.Any, ...]

    @property
    def __origin__(self) -> t.Any:
        return self.__args__[0]

    def copy_with(self, args: tuple[t.Any, ...]) -> t.Any:
        return _annotated(Annotated, args + self.__metadata__)

    def __hash__(self) -> int:
        return hash((self.__args__, self.__metadata__))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _AnnotatedAlias) and get_args(self) == get_args(other)

    def __repr__(self) -> str:
        return f"typing.Annotated[{describe(self.__origin__)}, {', '.join(map(repr, self.__metadata__))}]"

    def __call__(self, /, *args: t.Any, **kwargs: t.Any) -> t.Any:
        return self.__origin__(*args, **kwargs)


def _union(form: t.Any, subscript: t.Any) -> t.Any:
    members: list[t.Any] = []
    for arg in as_tuple(subscript):
        members += arg.__args__ if isinstance(arg, (_UnionGenericAlias, UnionType)) else (as_type(arg),)
    if not members:
        raise TypeError("Cannot take a Union of no types.")
    kept = distinct(members)
    return kept[0] if len(kept) == 1 else _UnionGenericAlias(Union, kept)


def _optional(form: t.Any, subscript: t.Any) -> t.Any:
    if type(subscript) is tuple:
        raise TypeError(f"{form} requires a single type. Got {subscript!r}.")
    return _union(form, (subscript, NoneType))


def _literal(form: t.Any, subscript: t.Any) -> t.Any:
    values: list[t.Any] = []
    for arg in as_tuple(subscript):
        values += arg.__args__ if isinstance(arg, _LiteralGenericAlias) else (arg,)
    return _LiteralGenericAlias(form, tuple(value for _, value in distinct((type(v), v) for v in values)))


def _callable(subscript: t.Any) -> t.Any:
    if type(subscript) is not tuple or len(subscript) != 2:
        raise TypeError("Callable must be used as Callable[[arg, ...], result].")
    params, result = subscript
    flat = (*params, result) if isinstance(params, (list, tuple)) else subscript
    return _CallableGenericAlias(Callable, tuple(map(as_type, flat)))


def _annotated(form: t.Any, subscript: t.Any) -> t.Any:
    if type(subscript) is not tuple or len(subscript) < 2:
        raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
    if isinstance(subscript[0], _AnnotatedAlias):
        subscript = get_args(subscript[0]) + subscript[1:]
    alias = _AnnotatedAlias(form, (as_type(subscript[0]),))
    alias.__metadata__ = subscript[1:]
    return alias


def _single(form: t.Any, subscript: t.Any) -> t.Any:
    if type(subscript) is tuple:
        raise TypeError(f"{form} accepts only single type. Got {subscript!r}.")
    return Alias(form, (as_type(subscript),))


class Annotated:
    def __class_getitem__(cls, subscript: t.Any) -> t.Any:
        return _annotated(cls, subscript)


Concatenate = _SpecialForm("Concatenate", lambda form, subscript: Alias(form, as_tuple(subscript)))
Literal = _SpecialForm("Literal", _literal)
Optional = _SpecialForm("Optional", _optional)
Union = _SpecialForm("Union", _union)
Callable = _ClassName("Callable", 2)
Dict = _ClassName("Dict", 2, dict)
FrozenSet = _ClassName("FrozenSet", 1, frozenset)
List = _ClassName("List", 1, list)
Set = _ClassName("Set", 1, set)
Tuple = _ClassName("Tuple", -1, tuple)
Type = _ClassName("Type", 1, type)
Text = str


def __getattr__(name: str) -> t.Any:
    if name not in __all__:
        raise AttributeError(f"module 'typing' has no attribute {name!r}")
    if name in ("ClassVar", "Final", "NotRequired", "Required", "TypeGuard", "Unpack"):
        return _SpecialForm(name, _single)
    if name in ("LiteralString", "Never", "NoReturn", "Self", "TypeAlias"):
        return _SpecialForm(name)
    if name == "AnyStr":
        return TypeVar(name, bytes, str)
    if name in ("ForwardRef", "get_type_hints"):
        return _vm.member("_hints", name)
    if name in ("NamedTuple", "TypedDict", "is_typeddict"):
        return _vm.member("_records", name)
    if name in ("Protocol", "runtime_checkable") or name.startswith("Supports") or name.endswith("IO"):
        import _protocols

        return _protocols.member(name)
    if name in ("Hashable", "Sized"):
        return _ClassName(name, 0)
    if name in ("Coroutine", "Generator"):
        return _ClassName(name, 3)
    is_pair = name.endswith(("Dict", "Map", "Mapping")) or name in ("AsyncGenerator", "ItemsView")
    return _ClassName(name, 2 if is_pair else 1)


class NewType(TypeForm):
    def __init__(self, name: str, tp: t.Any) -> None:
        self.__name__ = self.__qualname__ = name
        self.__module__ = _vm.caller_module()
        self.__supertype__ = tp

    def __call__(self, value: t.Any, /) -> t.Any:
        return value

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"


def get_origin(tp: t.Any) -> t.Any:
    if isinstance(tp, _AnnotatedAlias):
        return Annotated
    if isinstance(tp, (Alias, GenericAlias, _ClassName, ParamSpecArgs, ParamSpecKwargs)):
        return tp.__origin__
    if isinstance(tp, UnionType):
        return UnionType
    return Generic if tp is Generic else None


def get_args(tp: t.Any) -> tuple[t.Any, ...]:
    if isinstance(tp, _AnnotatedAlias):
        return tp.__args__ + tp.__metadata__
    if isinstance(tp, _CallableGenericAlias):
        return tp._written()
    return tp.__args__ if isinstance(tp, (Alias, GenericAlias, UnionType)) else ()


def cast(typ: t.Any, val: t.Any) -> t.Any:
    return val


def assert_type(val: t.Any, typ: t.Any, /) -> t.Any:
    return val


def reveal_type(obj: t.Any, /) -> t.Any:
    import sys

    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj


def assert_never(arg: t.Any, /) -> t.NoReturn:
    text = repr(arg)
    raise AssertionError(f"Expected code to be unreachable, but got: {text[:100]}{'...' * (len(text) > 100)}")


def _mark(target: t.Any, name: str, value: t.Any = True) -> t.Any:
    try:
        _vm.set_unjudged(target, name, value)
    except (AttributeError, TypeError):
        pass
    return target


def final(f: t.Any) -> t.Any:
    return _mark(f, "__final__")


def override(method: t.Any, /) -> t.Any:
    return _mark(method, "__override__")


def no_type_check(arg: t.Any) -> t.Any:
    return _mark(arg, "__no_type_check__")


def dataclass_transform(**options: t.Any) -> t.Any:
    return lambda target: _mark(target, "__dataclass_transform__", options)


def _unimplemented_overload(*args: t.Any, **kwargs: t.Any) -> t.NoReturn:
    raise NotImplementedError("You should not call an overloaded function.")


def overload(func: t.Any) -> t.Any:
    return _unimplemented_overload
