"""What the language itself needs of types: `list[int]`, `int | None`, type parameters and `type` statements.

Nothing here checks a value against a type. The objects remember their parts, compare, print and substitute.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__name__ = "typing"
__all__ = [
    "Alias",
    "Generic",
    "GenericAlias",
    "NoneType",
    "ParamSpec",
    "ParamSpecArgs",
    "ParamSpecKwargs",
    "TypeAliasType",
    "TypeForm",
    "TypeVar",
    "TypeVarTuple",
    "UnionType",
    "as_tuple",
    "as_type",
    "describe",
    "distinct",
    "generic_base",
    "type_alias",
    "type_parameter",
    "union",
]

NoneType = type(None)


def describe(value: Any) -> str:
    """How `value` is written between the brackets of a type."""
    if isinstance(value, type):
        return value.__qualname__ if value.__module__ == "builtins" else f"{value.__module__}.{value.__qualname__}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(describe, value))}]"
    return "..." if value is ... else repr(value)


def as_tuple(subscript: Any) -> tuple[Any, ...]:
    return subscript if isinstance(subscript, tuple) else (subscript,)


def as_type(value: Any) -> Any:
    """Reads the two shorthands of `typing`: `None` for its class, and text for a forward reference."""
    if value is None:
        return NoneType
    if isinstance(value, str):
        from _hints import ForwardRef

        return ForwardRef(value)
    return value


def distinct(values: Iterable[Any]) -> tuple[Any, ...]:
    """Drops repeats without hashing, since the metadata of `Annotated` may be anything."""
    kept: list[Any] = []
    for value in values:
        if value not in kept:
            kept.append(value)
    return tuple(kept)


def _free_variables(args: Iterable[Any]) -> Iterator[Any]:
    for arg in args:
        if isinstance(arg, _Variable):
            yield arg
        elif isinstance(arg, _Applied):
            yield from _free_variables(arg.__args__)
        elif isinstance(arg, (list, tuple)):
            yield from _free_variables(arg)


def _bind(owner: Any, variables: tuple[Any, ...], values: tuple[Any, ...]) -> dict[Any, tuple[Any, ...]]:
    """Shares out `values`: one to each variable, and all that are left over to a `TypeVarTuple`."""
    if len(variables) == 1 and isinstance(variables[0], ParamSpec) and len(values) != 1:
        values = (values,)
    spare = len(values) - len(variables)
    if spare < -1 or spare and not any(isinstance(variable, TypeVarTuple) for variable in variables):
        amount = "many" if spare > 0 else "few"
        raise TypeError(f"Too {amount} arguments for {owner!r}; actual {len(values)}, expected {len(variables)}")
    bound = {}
    for variable in variables:
        width = spare + 1 if isinstance(variable, TypeVarTuple) else 1
        bound[variable], values = values[:width], values[width:]
    return bound


def _substitute(args: Iterable[Any], bound: dict[Any, tuple[Any, ...]]) -> tuple[Any, ...]:
    result: list[Any] = []
    for arg in args:
        if isinstance(arg, _Variable):
            result += bound[arg]
        elif isinstance(arg, Alias) and arg.__args__ and isinstance(arg.__args__[0], TypeVarTuple):
            result += bound[arg.__args__[0]]
        elif isinstance(arg, _Applied):
            result.append(arg.copy_with(_substitute(arg.__args__, bound)))
        elif isinstance(arg, (list, tuple)):
            result.append(_substitute(arg, bound))
        else:
            result.append(arg)
    return tuple(result)


class _Constant:
    """Types are never copied."""

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class TypeForm(_Constant):
    """An object of `typing` whose `|` makes a `typing.Union`."""

    def __or__(self, other: Any) -> Any:
        import typing

        return typing.Union[self, other]  # noqa: UP007

    def __ror__(self, other: Any) -> Any:
        import typing

        return typing.Union[other, self]  # noqa: UP007


class _PlainForm(_Constant):
    """An object whose `|` makes a `types.UnionType`, as a class's does."""

    def __or__(self, other: Any) -> Any:
        return union(self, other)

    def __ror__(self, other: Any) -> Any:
        return union(other, self)


class _Applied:
    """A type with arguments, whose variables a further subscript fills in."""

    __args__: tuple[Any, ...]
    copy_with: Any

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return distinct(_free_variables(self.__args__))

    def __getitem__(self, values: Any) -> Any:
        variables = self.__parameters__
        if not variables:
            raise TypeError(f"{self!r} is not a generic class")
        values = tuple(map(as_type, as_tuple(values)))
        return self.copy_with(_substitute(self.__args__, _bind(self, variables, values)))


class _Subscripted(_Applied):
    """`origin[args]`, which stands in for its origin when called, subclassed or asked for an attribute."""

    __origin__: Any

    def __hash__(self) -> int:
        return hash((self.__origin__, self.__args__))

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self.__origin__ == other.__origin__ and self.__args__ == other.__args__

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        instance = self.__origin__(*args, **kwargs)
        try:
            instance.__orig_class__ = self
        except (AttributeError, TypeError):
            pass
        return instance

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in ("__name__", "__qualname__", "__value__", "__type_params__"):
            raise AttributeError(name)
        return getattr(self.__origin__, name)


class GenericAlias(_Subscripted, _PlainForm):
    __module__ = "types"
    __unpacked__ = False

    def __init__(self, origin: Any, args: Any, /) -> None:
        self.__origin__ = origin
        self.__args__ = as_tuple(args)

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return type(self)(self.__origin__, args)

    def __repr__(self) -> str:
        inside = ", ".join(map(describe, self.__args__)) or "()"
        return f"{'*' if self.__unpacked__ else ''}{describe(self.__origin__)}[{inside}]"

    def __iter__(self) -> Iterator[Any]:
        starred = self.copy_with(self.__args__)
        starred.__unpacked__ = True
        yield starred

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return (self.__origin__,)

    def __instancecheck__(self, instance: Any) -> bool:
        raise TypeError("isinstance() argument 2 cannot be a parameterized generic")

    def __subclasscheck__(self, cls: Any) -> bool:
        raise TypeError("issubclass() argument 2 cannot be a parameterized generic")


class Alias(_Subscripted, TypeForm):
    """A subscript made by `typing`. `head` is what stood before the brackets: `List`, or a generic class."""

    __qualname__ = "_GenericAlias"

    def __init__(self, head: Any, args: tuple[Any, ...]) -> None:
        self._head = head
        self.__args__ = args

    @property
    def __origin__(self) -> Any:
        head = self._head
        return head if isinstance(head, type) else head._origin()

    @property
    def _name(self) -> str | None:
        return None if isinstance(self._head, type) else self._head._name

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return type(self)(self._head, args)

    def __repr__(self) -> str:
        return f"{describe(self._head)}[{', '.join(map(describe, self.__args__)) or '()'}]"

    def __getattr__(self, name: str) -> Any:
        return self._head.__name__ if name == "__name__" else super().__getattr__(name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return super().__call__(*args, **kwargs) if isinstance(self._head, type) else self._head(*args, **kwargs)

    def __iter__(self) -> Iterator[Any]:
        yield _unpack(self)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        head = self._head
        if not isinstance(head, type):
            return head.__mro_entries__(bases)
        if head is Generic:
            later = bases[bases.index(self) + 1 :]
            if any(isinstance(base, Alias) or getattr(base, "_is_protocol_root", None) is base for base in later):
                return ()
        return (head,)

    def __instancecheck__(self, instance: Any) -> bool:
        return self.__subclasscheck__(type(instance))

    def __subclasscheck__(self, cls: Any) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")


class UnionType(_Applied, _PlainForm):
    __module__ = "types"

    def __init__(self, members: tuple[Any, ...]) -> None:
        self.__args__ = members

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        result = args[0]
        for arg in args[1:]:
            result = result | arg
        return result

    def __repr__(self) -> str:
        return " | ".join("None" if arg is NoneType else describe(arg) for arg in self.__args__)

    def __hash__(self) -> int:
        return hash(frozenset(self.__args__))

    def __eq__(self, other: object) -> bool:
        return set(self.__args__) == set(other.__args__) if isinstance(other, UnionType) else NotImplemented

    def __instancecheck__(self, instance: Any) -> bool:
        return isinstance(instance, self.__args__)

    def __subclasscheck__(self, cls: Any) -> bool:
        return issubclass(cls, self.__args__)


def union(left: Any, right: Any) -> Any:
    """`left | right`, or `NotImplemented` unless both are types."""
    members: list[Any] = []
    for side in (left, right):
        if isinstance(side, UnionType):
            members += side.__args__
        elif side is None or isinstance(side, (type, _PlainForm)):
            members.append(as_type(side))
        else:
            return NotImplemented
    kept = distinct(members)
    return kept[0] if len(kept) == 1 else UnionType(kept)


def _unpack(form: Any) -> Any:
    import typing

    return typing.Unpack[form]


class _Variable(TypeForm):
    def __init__(
        self,
        name: str,
        *,
        bound: Any = None,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        self.__name__ = name
        self.__covariant__ = bool(covariant)
        self.__contravariant__ = bool(contravariant)
        self.__infer_variance__ = bool(infer_variance)
        self._limit = bound if bound is None else as_type(bound)
        self._delayed: Callable[[], Any] | None = None

    def _evaluated_limit(self) -> Any:
        """The bound, or a tuple of constraints. Those of `class C[T: B]` may name what is defined later."""
        if self._delayed is not None:
            self._limit, self._delayed = self._delayed(), None
        return self._limit

    @property
    def __bound__(self) -> Any:
        limit = self._evaluated_limit()
        return None if isinstance(limit, tuple) else limit

    def __repr__(self) -> str:
        if self.__infer_variance__:
            return self.__name__
        return ("+" if self.__covariant__ else "-" if self.__contravariant__ else "~") + self.__name__


class TypeVar(_Variable):
    def __init__(self, name: str, *constraints: Any, **options: Any) -> None:
        super().__init__(name, **options)
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints:
            if self._limit is not None:
                raise TypeError("Constraints cannot be combined with bound=...")
            self._limit = constraints

    @property
    def __constraints__(self) -> tuple[Any, ...]:
        limit = self._evaluated_limit()
        return limit if isinstance(limit, tuple) else ()


class _ParamSpecPart:
    _suffix = ""

    def __init__(self, origin: Any) -> None:
        self.__origin__ = origin

    def __repr__(self) -> str:
        return f"{self.__origin__.__name__}.{self._suffix}"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__origin__ is other.__origin__


class ParamSpecArgs(_ParamSpecPart):
    _suffix = "args"


class ParamSpecKwargs(_ParamSpecPart):
    _suffix = "kwargs"


class ParamSpec(_Variable):
    args = property(ParamSpecArgs)
    kwargs = property(ParamSpecKwargs)


class TypeVarTuple(_Variable):
    def __init__(self, name: str) -> None:
        super().__init__(name, infer_variance=True)

    def __iter__(self) -> Iterator[Any]:
        yield _unpack(self)


class TypeAliasType(_PlainForm):
    def __init__(self, name: str, value: Any, *, type_params: tuple[Any, ...] = ()) -> None:
        self.__name__ = name
        self.__type_params__ = self.__parameters__ = type_params
        self._value = value
        self._delayed: Callable[[], Any] | None = None

    @property
    def __value__(self) -> Any:
        if self._delayed is not None:
            self._value, self._delayed = self._delayed(), None
        return self._value

    def __repr__(self) -> str:
        return self.__name__

    def __getitem__(self, args: Any) -> GenericAlias:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return GenericAlias(self, args)


class Generic:
    __slots__ = ()
    __parameters__: tuple[Any, ...]

    def __class_getitem__(cls, subscript: Any) -> Alias:
        args = tuple(tuple(arg) if isinstance(arg, list) else as_type(arg) for arg in as_tuple(subscript))
        if _declares_variables(cls):
            if len(tuple(_free_variables(args))) != len(args):
                raise TypeError(
                    f"Parameters to {cls.__name__}[...] must all be type variables or parameter specification variables"
                )
        elif cls.__parameters__:
            _bind(cls, cls.__parameters__, args)
        else:
            raise TypeError(f"{cls} is not a generic class")
        return Alias(cls, args)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        written = cls.__dict__.get("__orig_bases__", ())
        declared = [base for base in written if isinstance(base, Alias) and _declares_variables(base._head)]
        cls.__parameters__ = distinct(_free_variables(declared or written))


def _declares_variables(cls: Any) -> bool:
    """Whether `cls` is `Generic` or `Protocol`, whose subscript lists a class's variables."""
    return cls is Generic or getattr(cls, "_is_protocol_root", None) is cls


def type_parameter(name: str, kind: int, bound: Callable[[], Any] | None) -> Any:
    """The object for `T`, `*Ts` or `**P` (kinds 0, 1 and 2) in a list of type parameters."""
    if kind == 1:
        return TypeVarTuple(name)
    variable = (ParamSpec if kind else TypeVar)(name, infer_variance=True)
    variable._delayed = bound
    return variable


def type_alias(name: str, params: tuple[Any, ...] | None, value: Callable[[], Any]) -> TypeAliasType:
    alias = TypeAliasType(name, None, type_params=params or ())
    alias._delayed = value
    return alias


def generic_base(params: tuple[Any, ...]) -> Alias:
    """The base that `class C[T]` gains."""
    return Alias(Generic, tuple(_unpack(param) if isinstance(param, TypeVarTuple) else param for param in params))
