"""A tool's declaration, read from a function's signature and docstring, and its arguments as the types that it names.

Importing pydantic takes longer than importing stelp, so this module is loaded only once a tool is used.
"""

import functools
import inspect
import json
from collections.abc import Callable
from typing import Annotated, Any

import docstring_parser
from pydantic import ConfigDict, PydanticUserError, TypeAdapter, ValidationError, with_config
from pydantic.fields import FieldInfo
from typing_extensions import NotRequired, TypedDict

from ._errors import PolicyError, ToolError
from ._values import Typed

_BY_PLACE = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


class Signature:
    """What a program may pass to a function. What `functools.partial` has bound is the host's, and not among it."""

    def __init__(self, name: str, function: Callable[..., object]) -> None:
        self._name, self._function, self._inner = name, function, function
        self._bound: set[str] = set()
        while isinstance(self._inner, functools.partial):
            self._bound |= self._inner.keywords.keys()
            self._inner = self._inner.func
        try:
            signature = inspect.signature(function, eval_str=True)
        except (NameError, TypeError, ValueError) as error:
            raise PolicyError(f"tool `{name}`: cannot read the function's signature: {error}") from None
        self._returns = self._inner if inspect.isclass(self._inner) else signature.return_annotation
        given = [parameter for parameter in signature.parameters.values() if parameter.name not in self._bound]
        self._parameters = [each for each in given if each.kind in (*_BY_PLACE, each.KEYWORD_ONLY)]
        self._only_by_place = [each for each in given if each.kind == each.POSITIONAL_ONLY]
        # A `Field` is no default to the function itself.
        self._fields = {each.name: each.default for each in given if isinstance(each.default, FieldInfo)}
        self._is_open = any(each.kind == each.VAR_KEYWORD for each in given)
        self._converts = any(_type_of(each) is not Any for each in self._parameters)

    @functools.cached_property
    def _arguments(self) -> TypeAdapter[dict[str, Any]]:
        def field(parameter: inspect.Parameter) -> Any:
            default = parameter.default
            required = default.is_required() if isinstance(default, FieldInfo) else default is parameter.empty
            return _type_of(parameter) if required else NotRequired[_type_of(parameter)]

        # Unlike a model, a dict takes any names, and leaves the defaults to the function and out of the policy.
        make: Any = TypedDict
        record = make(self._name, {each.name: field(each) for each in self._parameters})
        return TypeAdapter(with_config(ConfigDict(extra="allow" if self._is_open else "forbid"))(record))

    @functools.cached_property
    def _keys(self) -> dict[str, str]:
        """What the policy calls each parameter: its alias, or else its name."""
        names, keys = (self._arguments.json_schema(by_alias=by_alias)["properties"] for by_alias in (False, True))
        if len(keys) < len(names):
            raise PolicyError(f"tool `{self._name}`: an alias gives two parameters the same name")
        return dict(zip(names, keys, strict=True))

    @functools.cached_property
    def _hidden(self) -> set[str]:
        """Names that `**keywords` must not let in: they would replace a bound value, or get round a guard."""
        if not (self._is_open and self._converts):
            return self._bound
        return self._bound | (self._keys.keys() - self._keys.values())

    @functools.cached_property
    def _serializer(self) -> Any:
        """For a result whose form only its annotation tells: one with aliases, or with keys such as dates or enums."""
        schema, unaliased = (_schema(self._returns, "serialization", by_alias=by_alias) for by_alias in (True, False))
        is_plain = schema == unaliased and '"propertyNames":' not in json.dumps(schema)
        return None if is_plain else TypeAdapter(self._returns).serializer

    def declaration(self) -> dict[str, Any]:
        """The keys of a `[tools]` entry."""
        doc = docstring_parser.parse(inspect.getdoc(self._inner) or "")
        try:
            parameters = self._arguments.json_schema()
        except PydanticUserError:
            raise PolicyError(f"tool `{self._name}`: {self._culprit()} has no JSON form") from None
        for note in doc.params:
            if note.description and note.arg_name in self._keys:
                parameters["properties"][self._keys[note.arg_name]].setdefault("description", note.description)
        returns = f"Returns: {doc.returns.description}" if doc.returns and doc.returns.description else None
        keys = {
            "description": "\n".join(filter(None, [(doc.description or "").strip(), returns])) or None,
            "parameters": parameters,
            "positional": [self._keys.get(each.name, each.name) for each in self._parameters if each.kind in _BY_PLACE],
            "returns": _schema(self._returns, "serialization"),
            "async": any(map(inspect.iscoroutinefunction, (self._inner, type(self._inner).__call__))),
        }
        return {key: value for key, value in keys.items() if value is not None}

    def _culprit(self) -> str:
        unfit = (each for each in self._parameters if _schema(_type_of(each), "validation") is None)
        return next((f"the parameter `{each}`" for each in unfit), "a parameter")

    def call(self, arguments: dict[str, Any]) -> object:
        if taken := self._hidden & arguments.keys():
            raise ToolError(f"there is no parameter `{min(taken)}`")
        if self._converts:
            arguments = self._converted(arguments)
        for name in self._fields.keys() - arguments.keys():
            arguments[name] = self._fields[name].get_default(call_default_factory=True)
        by_place = [arguments.pop(each.name, each.default) for each in self._only_by_place]
        return self._function(*by_place, **arguments)

    def _converted(self, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            return self._arguments.validate_json(json.dumps(arguments))
        except ValidationError as error:
            # pydantic's own text has links, and quotes values that may be secret.
            faults = (f"`{'.'.join(map(str, fault['loc']))}`: {fault['msg']}" for fault in error.errors())
            raise ToolError(f"the arguments do not fit: {'; '.join(faults)}") from None

    def result(self, value: object) -> object:
        """What the function gave, in the form that its declaration promises."""
        return value if self._serializer is None else Typed(value, self._serializer)


def _type_of(parameter: inspect.Parameter) -> Any:
    annotation = Any if parameter.annotation is parameter.empty else parameter.annotation
    return Annotated[annotation, parameter.default] if isinstance(parameter.default, FieldInfo) else annotation


def _schema(annotation: Any, mode: Any, *, by_alias: bool = True) -> dict[str, Any] | None:
    if annotation is inspect.Signature.empty:
        return None
    try:
        return TypeAdapter(annotation).json_schema(mode=mode, by_alias=by_alias)
    except PydanticUserError:
        return None
