"""Printing data so that it fits a width: a value goes on one line if it can, or else one item to a line."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = ["PrettyPrinter", "isreadable", "isrecursive", "pformat", "pp", "pprint", "saferepr"]

_SCALARS = (str, int, float, bool, type(None), bytes, bytearray, complex)


class _AnyOrder:
    """A sort key for values that may not be comparable: those go by the name of their type."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __lt__(self, other: _AnyOrder) -> bool:
        try:
            return bool(self.value < other.value)
        except TypeError:
            return str(type(self.value)) < str(type(other.value))


def _in_order(values: Iterable[Any]) -> list[Any]:
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=_AnyOrder)


def _recursion(value: object) -> str:
    return f"<Recursion on {type(value).__name__} with id={id(value)}>"


def _prints_as(value: object, kind: type) -> bool:
    """Whether the value is of this kind, or of a subclass that has left `__repr__` alone."""
    return type(value) is kind or isinstance(value, kind) and type(value).__repr__ is kind.__repr__


class PrettyPrinter:
    def __init__(
        self,
        indent: int = 1,
        width: int = 80,
        depth: int | None = None,
        stream: Any = None,
        *,
        compact: bool = False,
        sort_dicts: bool = True,
        underscore_numbers: bool = False,
    ) -> None:
        self._indent, self._width, self._depth, self._stream = int(indent), int(width), depth, stream
        self._compact, self._sort_dicts, self._underscore_numbers = compact, sort_dicts, underscore_numbers
        if self._indent < 0:
            raise ValueError("indent must be >= 0")
        if depth is not None and depth <= 0:
            raise ValueError("depth must be > 0")
        if not self._width:
            raise ValueError("width must be != 0")

    def pformat(self, object: Any) -> str:
        return _Layout(self).value(object, 0, 0)

    def pprint(self, object: Any) -> None:
        print(self.pformat(object), file=self._stream)

    def isrecursive(self, object: Any) -> bool:
        return self.format(object, {}, 0, 0)[2]

    def isreadable(self, object: Any) -> bool:
        return self.format(object, {}, 0, 0)[1]

    def format(self, object: Any, context: dict[int, int], maxlevels: int | None, level: int) -> tuple[str, bool, bool]:
        """The value on one line, whether that is a valid expression, and whether the value contains itself."""
        if self._underscore_numbers and _prints_as(object, int):
            return f"{object:_d}", True, False
        if type(object) in _SCALARS:
            return repr(object), True, False
        is_dict = _prints_as(object, dict)
        if not (is_dict or _prints_as(object, list) or _prints_as(object, tuple)):
            text = repr(object)
            return text, text[:1] not in "<", False
        opening, closing = "{}" if is_dict else _brackets(object)
        if not object:
            return opening + closing, True, False
        if maxlevels and level >= maxlevels:
            return f"{opening}...{closing}", False, id(object) in context
        if id(object) in context:
            return _recursion(object), False, True
        context[id(object)] = 1
        children = [part for pair in self._pairs(object) for part in pair] if is_dict else object
        texts, readable, recursive = zip(*[self.format(child, context, maxlevels, level + 1) for child in children])
        del context[id(object)]
        items = [f"{key}: {value}" for key, value in zip(texts[::2], texts[1::2])] if is_dict else texts
        return opening + ", ".join(items) + closing, all(readable), any(recursive)

    def _pairs(self, mapping: Any) -> list[tuple[Any, Any]]:
        return [(key, mapping[key]) for key in _in_order(mapping)] if self._sort_dicts else list(mapping.items())


def _brackets(sequence: Any) -> tuple[str, str]:
    return ("[", "]") if isinstance(sequence, list) else ("(", ",)" if len(sequence) == 1 else ")")


def _packed(atoms: list[Any], room: int, last_room: int) -> list[str]:
    """Joins consecutive strings or bytes for as long as their repr fits, and gives those reprs."""
    lines, line = [], atoms[0]
    for number, atom in enumerate(atoms[1:], 2):
        if len(repr(line + atom)) <= (last_room if number == len(atoms) else room):
            line += atom
        else:
            lines.append(repr(line))
            line = atom
    return [*lines, repr(line)]


def _words(line: str) -> list[str]:
    """The words of a line, each with the white space that follows it."""
    starts = [0] + [at for at in range(1, len(line)) if line[at - 1].isspace() and not line[at].isspace()]
    return [line[start:end] for start, end in zip(starts, [*starts[1:], len(line)])]


class _Layout:
    """One call of `pformat`. Each method lays out a value that starts at `column` with `trail` characters to follow."""

    def __init__(self, printer: PrettyPrinter) -> None:
        self.printer = printer
        self.width, self.step = printer._width, printer._indent
        self.enclosing: dict[int, int] = {}

    def flat(self, value: Any) -> str:
        return self.printer.format(value, self.enclosing, self.printer._depth, len(self.enclosing))[0]

    def value(self, value: Any, column: int, trail: int) -> str:
        if id(value) in self.enclosing:
            return _recursion(value)
        text = self.flat(value)
        if column + len(text) + trail <= self.width or not (spread := self.spreader(value)):
            return text
        self.enclosing[id(value)] = 1
        text = spread(value, column, trail) or text
        del self.enclosing[id(value)]
        return text

    def spreader(self, value: Any) -> Callable[[Any, int, int], str | None] | None:
        """The method that spreads this kind of value over lines. It returns None where one line is all there is."""
        for kind, method in (
            (dict, self.of_dict),
            (list, self.of_sequence),
            (tuple, self.of_sequence),
            (str, self.of_string),
            (set, self.of_set),
            (frozenset, self.of_set),
            (bytes, self.of_bytes),
            (bytearray, self.of_bytearray),
        ):
            if _prints_as(value, kind):
                return method
        if type(value) in _SCALARS:
            return None
        if hasattr(type(value), "__dataclass_fields__"):
            return self.of_dataclass
        return self.library_spreader(value)

    def library_spreader(self, value: Any) -> Callable[[Any, int, int], str | None] | None:
        import collections

        for kind, method in (
            (collections.OrderedDict, self.of_ordered_dict),
            (collections.defaultdict, self.of_default_dict),
            (collections.Counter, self.of_counter),
            (collections.deque, self.of_deque),
            (collections.ChainMap, self.of_chain_map),
            (collections.UserDict, self.of_wrapper),
            (collections.UserList, self.of_wrapper),
            (collections.UserString, self.of_wrapper),
        ):
            if _prints_as(value, kind):
                return method
        return {"mappingproxy": self.of_proxy, "SimpleNamespace": self.of_namespace}.get(type(value).__name__)

    def lines(self, entries: list[tuple[str, Any]], column: int, trail: int) -> str:
        """Labelled values, one to a line."""
        last = len(entries) - 1
        texts = [
            label + self.value(value, column + len(label), trail if at == last else 1)
            for at, (label, value) in enumerate(entries)
        ]
        return (",\n" + " " * column).join(texts)

    def pairs(self, pairs: Iterable[tuple[Any, Any]], column: int, trail: int) -> str:
        entries = [(self.flat(key) + ": ", value) for key, value in pairs]
        return "{" + " " * (self.step - 1) + self.lines(entries, column + self.step, trail + 1) + "}"

    def items(self, items: Iterable[Any], column: int, trail: int) -> str:
        column += self.step
        if self.printer._compact:
            return " " * (self.step - 1) + self.filled(list(items), column, trail)
        return " " * (self.step - 1) + self.lines([("", item) for item in items], column, trail)

    def filled(self, items: list[Any], column: int, trail: int) -> str:
        """As many items to a line as fit."""
        rows: list[list[str]] = [[]]
        used = column - 1
        for number, item in enumerate(items, 1):
            last = number == len(items)
            limit, text = self.width - (trail if last else 0), self.flat(item)
            if used + len(text) + 2 > limit:
                rows.append([])
                used = column - 1
            used += len(text) + 2
            if used <= limit:
                rows[-1].append(text)
            else:
                rows[-1].append(self.value(item, column, trail if last else 1))
                rows.append([])
                used = column - 1
        return (",\n" + " " * column).join([", ".join(row) for row in rows if row])

    def of_dict(self, value: Any, column: int, trail: int) -> str:
        return self.pairs(self.printer._pairs(value), column, trail)

    def of_sequence(self, value: Any, column: int, trail: int) -> str:
        opening, closing = _brackets(value)
        return opening + self.items(value, column, trail + len(closing)) + closing

    def of_set(self, value: Any, column: int, trail: int) -> str | None:
        opening, closing = ("{", "}") if type(value) is set else (type(value).__name__ + "({", "})")
        body = self.items(_in_order(value), column + len(opening) - 1, trail + len(closing))
        return opening + body + closing if value else None

    def literals(self, reprs: list[str], column: int) -> str:
        """Adjacent literals, which need parentheses unless they are inside some already."""
        if len(self.enclosing) > 1:
            return ("\n" + " " * column).join(reprs)
        return "(" + ("\n" + " " * (column + 1)).join(reprs) + ")"

    def of_string(self, value: str, column: int, trail: int) -> str | None:
        margin = int(len(self.enclosing) == 1)
        room, lines, reprs = self.width - column - margin, value.splitlines(True), []
        for number, line in enumerate(lines, 1):
            last_room = room - trail - margin if number == len(lines) else room
            reprs += [repr(line)] if len(repr(line)) <= last_room else _packed(_words(line), room, last_room)
        return self.literals(reprs, column) if len(reprs) > 1 else None

    def of_bytes(self, value: Any, column: int, trail: int) -> str | None:
        if len(value) <= 4:
            return None
        margin = int(len(self.enclosing) == 1)
        room = self.width - column - margin
        quads = [value[at : at + 4] for at in range(0, len(value), 4)]
        return self.literals(_packed(quads, room, room - trail - margin if len(value) % 4 else room), column)

    def call(self, name: str, arguments: list[tuple[str, Any]], column: int, trail: int) -> str:
        return f"{name}({self.lines(arguments, column + len(name) + 1, trail + 1)})"

    def of_bytearray(self, value: Any, column: int, trail: int) -> str:
        return self.call("bytearray", [("", bytes(value))], column, trail)

    def of_proxy(self, value: Any, column: int, trail: int) -> str:
        return self.call("mappingproxy", [("", value.copy())], column, trail)

    def of_ordered_dict(self, value: Any, column: int, trail: int) -> str | None:
        return self.call(type(value).__name__, [("", list(value.items()))], column, trail) if value else None

    def of_chain_map(self, value: Any, column: int, trail: int) -> str:
        return self.call(type(value).__name__, [("", mapping) for mapping in value.maps], column, trail)

    def of_default_dict(self, value: Any, column: int, trail: int) -> str | None:
        name = type(value).__name__
        column += len(name) + 1
        body = self.of_dict(value, column, trail + 1)
        return f"{name}({self.flat(value.default_factory)},\n{' ' * column}{body})" if value else None

    def of_counter(self, value: Any, column: int, trail: int) -> str | None:
        name = type(value).__name__
        return f"{name}({self.pairs(value.most_common(), column + len(name) + 1, trail + 1)})" if value else None

    def of_deque(self, value: Any, column: int, trail: int) -> str | None:
        name = type(value).__name__
        column += len(name) + 1
        if not value:
            return None
        if value.maxlen is None:
            return f"{name}([{self.items(value, column, trail + 2)}])"
        return f"{name}([{self.items(value, column, 2)}],\n{' ' * column}maxlen={value.maxlen})"

    def of_wrapper(self, value: Any, column: int, trail: int) -> str:
        del self.enclosing[id(value)]
        text = self.value(value.data, column, trail)
        self.enclosing[id(value)] = 1
        return text

    def fields(self, name: str, fields: Iterable[tuple[str, Any]], column: int, trail: int) -> str:
        entries = [(key + "=", _Cycle() if id(value) in self.enclosing else value) for key, value in fields]
        return self.call(name, entries, column, trail - 1)

    def of_namespace(self, value: Any, column: int, trail: int) -> str:
        return self.fields("namespace", value.__dict__.items(), column, trail)

    def of_dataclass(self, value: Any, column: int, trail: int) -> str | None:
        import dataclasses

        shown = [(field.name, getattr(value, field.name)) for field in dataclasses.fields(value) if field.repr]
        # A class that prints itself in some other way than the generated one keeps that way.
        generated = f"{type(value).__qualname__}({shown[0][0] + '=' if shown else ')'}"
        return self.fields(type(value).__name__, shown, column, trail) if repr(value).startswith(generated) else None


class _Cycle:
    """Stands for a field that holds one of the objects around it."""

    def __repr__(self) -> str:
        return "..."


def pformat(object: Any, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool) -> str:
    return PrettyPrinter(indent, width, depth, **options).pformat(object)


def pprint(
    object: Any, stream: Any = None, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool
) -> None:
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **kwargs: Any) -> None:
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)


def saferepr(object: Any) -> str:
    return PrettyPrinter().format(object, {}, None, 0)[0]


def isreadable(object: Any) -> bool:
    return PrettyPrinter().isreadable(object)


def isrecursive(object: Any) -> bool:
    return PrettyPrinter().isrecursive(object)
