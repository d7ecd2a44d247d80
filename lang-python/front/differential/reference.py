"""What CPython makes of a source, in the form in which `examples/tree` shows what the front-end makes of it."""

import ast
import dis
import re
import struct
import warnings
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import Any

WORDS = {
    "Sub": "Subtract",
    "Mult": "Multiply",
    "MatMult": "MatrixMultiply",
    "Div": "Divide",
    "FloorDiv": "FloorDivide",
    "Mod": "Modulo",
    "Pow": "Power",
    "LShift": "ShiftLeft",
    "RShift": "ShiftRight",
    "USub": "Negate",
    "UAdd": "Plus",
    "Eq": "Equal",
    "NotEq": "NotEqual",
    "Lt": "Less",
    "LtE": "LessEqual",
    "Gt": "Greater",
    "GtE": "GreaterEqual",
    "ListComp": "List",
    "SetComp": "Set",
    "GeneratorExp": "Generator",
}
CONVERSIONS = {ord("s"): "Str", ord("r"): "Repr", ord("a"): "Ascii"}
PLACES = {
    "LOAD_FAST": "local",
    "LOAD_FAST_CHECK": "local",
    "LOAD_DEREF": "free",
    "LOAD_NAME": "class",
    "LOAD_GLOBAL": "global",
    "LOAD_FROM_DICT_OR_GLOBALS": "class",
    "LOAD_FROM_DICT_OR_DEREF": "class or free",
}


def word(node: ast.AST) -> str:
    name = type(node).__name__
    return WORDS.get(name, name)


def text(value: str) -> Any:
    return value if value.isascii() else [ord(c) for c in value]


def bits(value: float) -> int:
    return int.from_bytes(struct.pack(">d", value))


def constant(value: object) -> Any:
    match value:
        case bool():
            return ["Bool", value]
        case int():
            return ["Int", value]
        case float():
            return ["Float", bits(value)]
        case complex():
            return ["Imaginary", bits(value.imag)]
        case str():
            return ["Str", text(value)]
        case bytes():
            return ["Bytes", list(value)]
    return None if value is None else ["Ellipsis"]


class Reference:
    """Raises what `compile` raises if CPython refuses the source."""

    def __init__(self, source: str) -> None:
        with warnings.catch_warnings(action="ignore"):
            self.code = compile(source, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            self.module = ast.parse(source)
        self.line_starts = [0] + [line.end() for line in re.finditer(rb"\r\n?|\n", source.encode())]
        imports = [node for node in self.module.body if isinstance(node, ast.ImportFrom)]
        self.postponed = any(i.module == "__future__" and a.name == "annotations" for i in imports for a in i.names)
        self.private = ""

    def tree(self) -> Any:
        return self.block(self.module.body)

    def reads(self) -> dict[int, str]:
        """Where the compiled code looks for each name that it reads, by the name's offset."""
        names = [node for node in ast.walk(self.module) if isinstance(node, ast.Name)]
        at = {(node.lineno, node.col_offset, node.end_col_offset): node for node in names}
        found = {}
        for code, instruction, place in self.loads(self.code):
            line, _, start, end = instruction.positions or (0, 0, 0, 0)
            node = at.get((line or 0, start or 0, end))
            if node and instruction.argval.endswith(node.id):
                found[self.span(node)[0]] = "global" if place == "class" and code is self.code else place
        return found

    def loads(self, code: CodeType) -> Iterator[tuple[CodeType, dis.Instruction, str]]:
        for instruction in dis.get_instructions(code):
            place = PLACES.get(instruction.opname)
            if place and place.endswith("free") and instruction.argval in code.co_cellvars + code.co_varnames:
                # An inlined comprehension's own cell can share its name with a free variable.
                place = None if instruction.argval in code.co_freevars else "local"
            if place:
                yield code, instruction, place
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                yield from self.loads(inner)

    def span(self, node: ast.expr | ast.pattern) -> list[int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        first, last = self.line_starts[node.lineno - 1], self.line_starts[node.end_lineno - 1]
        return [first + node.col_offset, last + node.end_col_offset]

    def name(self, name: str | None) -> str | None:
        private = name and name.startswith("__") and not name.endswith("__") and self.private
        return f"_{self.private}{name}" if private else name

    def block(self, body: list[ast.stmt]) -> list[Any]:
        return [self.statement(node) for node in body]

    def exprs(self, *nodes: ast.expr | None) -> list[Any]:
        return [self.expr(node) for node in nodes if node]

    def annotations(self, node: ast.expr | None) -> list[Any]:
        return [[*self.span(node), None]] if node and self.postponed else self.exprs(node)

    def statement(self, node: ast.stmt) -> Any:
        kind = word(node)
        match node:
            case ast.Expr(value):
                return [kind, self.expr(value)]
            case ast.Assign(targets, value):
                return [kind, [self.target(each) for each in targets], self.expr(value)]
            case ast.AugAssign(target, op, value):
                return [kind, self.target(target), word(op), self.expr(value)]
            case ast.AnnAssign(target, annotation, given, simple):
                return [kind, self.target(target), self.annotations(annotation), self.exprs(given), bool(simple)]
            case ast.Delete(targets):
                return [kind, [self.target(each) for each in targets]]
            case ast.Return(given):
                return [kind, self.exprs(given)]
            case ast.Raise(first, second) | ast.Assert(first, second):
                return [kind, self.exprs(first, second)]
            case ast.Global(names) | ast.Nonlocal(names):
                return [kind, [self.name(name) for name in names]]
            case ast.Import(aliases):
                return [kind, self.aliases(aliases)]
            case ast.ImportFrom(module, aliases, level):
                return [kind, level, module or "", self.aliases(aliases)]
            case ast.If(test, body, orelse) | ast.While(test, body, orelse):
                return [kind, self.expr(test), self.block(body), self.block(orelse)]
            case ast.For(each, values, body, orelse) | ast.AsyncFor(each, values, body, orelse):
                return [
                    "For",
                    kind != "For",
                    self.target(each),
                    self.expr(values),
                    self.block(body),
                    self.block(orelse),
                ]
            case ast.With(items, body) | ast.AsyncWith(items, body):
                pairs = [
                    [self.expr(i.context_expr), [self.target(i.optional_vars)] if i.optional_vars else []]
                    for i in items
                ]
                return ["With", kind != "With", pairs, self.block(body)]
            case ast.Try(body, handlers, orelse, last) | ast.TryStar(body, handlers, orelse, last):
                clauses = [[self.exprs(each.type), self.name(each.name), self.block(each.body)] for each in handlers]
                return ["Try", kind != "Try", self.block(body), clauses, self.block(orelse), self.block(last)]
            case ast.Match(subject, cases):
                clauses = [
                    [self.pattern(each.pattern), self.exprs(each.guard), self.block(each.body)] for each in cases
                ]
                return [kind, self.expr(subject), clauses]
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                head = [
                    node.name,
                    self.name(node.name),
                    self.exprs(*node.decorator_list),
                    self.generic(node.type_params),
                ]
                signature = [self.parameters(node.args), self.annotations(node.returns)]
                return ["Function", head, kind != "FunctionDef", *signature, self.block(node.body)]
            case ast.ClassDef():
                return self.class_definition(node)
            case ast.TypeAlias(alias, params, value):
                return [kind, self.name(alias.id), self.generic(params), self.expr(value)]
        return kind

    def aliases(self, aliases: list[ast.alias]) -> list[Any]:
        named = [alias for alias in aliases if alias.name != "*"]
        return [[each.name, self.name(each.asname or each.name.split(".")[0]), bool(each.asname)] for each in named]

    def class_definition(self, node: ast.ClassDef) -> Any:
        head = [node.name, self.name(node.name), self.exprs(*node.decorator_list)]
        outer, inner = self.private, node.name.lstrip("_")
        self.private = inner if node.type_params else outer
        params, arguments = self.generic(node.type_params), self.arguments(node.bases, node.keywords)
        self.private = inner
        body = self.block(node.body)
        self.private = outer
        return ["Class", [*head, params], arguments, body]

    def generic(self, params: Iterable[Any]) -> list[Any]:
        return [[word(each), self.name(each.name), self.exprs(getattr(each, "bound", None))] for each in params]

    def parameters(self, node: ast.arguments) -> list[Any]:
        positional = node.posonlyargs + node.args
        defaults = dict(zip(reversed(positional), reversed(node.defaults), strict=False))
        keyword_defaults = dict(zip(node.kwonlyargs, node.kw_defaults, strict=True))
        kinds = {
            "PositionalOnly": node.posonlyargs,
            "Positional": node.args,
            "VarPositional": [node.vararg] if node.vararg else [],
            "KeywordOnly": node.kwonlyargs,
            "VarKeyword": [node.kwarg] if node.kwarg else [],
        }
        return [
            [
                kind,
                self.name(p.arg),
                self.annotations(p.annotation),
                self.exprs(defaults.get(p), keyword_defaults.get(p)),
            ]
            for kind, group in kinds.items()
            for p in group
        ]

    def arguments(self, positional: list[ast.expr], keywords: list[ast.keyword]) -> list[Any]:
        every: list[ast.expr | ast.keyword] = [*positional, *keywords]
        return [self.argument(node) for node in sorted(every, key=lambda node: (node.lineno, node.col_offset))]

    def argument(self, node: ast.expr | ast.keyword) -> Any:
        if isinstance(node, ast.keyword):
            return (
                ["Keyword", node.arg, self.expr(node.value)] if node.arg else ["DoubleStarred", self.expr(node.value)]
            )
        return ["Starred", self.expr(node.value)] if isinstance(node, ast.Starred) else ["Positional", self.expr(node)]

    def target(self, node: ast.expr) -> Any:
        match node:
            case ast.Tuple(items) | ast.List(items):
                return [*self.span(node), ["Sequence", [self.target(item) for item in items]]]
            case ast.Starred(inner):
                return [*self.span(node), ["Starred", self.target(inner)]]
        return self.expr(node)

    def expr(self, node: ast.expr) -> Any:
        """The front-end keeps the first five kinds as flat lists, so their inner nodes have no spans to compare."""
        match node:
            case ast.Attribute(value, name):
                return ["Attribute", self.expr(value), self.name(name)]
            case ast.Call(function, positional, keywords):
                return ["Call", self.expr(function), self.arguments(positional, keywords)]
            case ast.Subscript(value, index):
                return ["Subscript", self.expr(value), self.expr(index)]
            case ast.BinOp(left, op, right):
                return [word(op), self.expr(left), self.expr(right)]
            case ast.IfExp(test, value, orelse):
                return ["Conditional", *self.exprs(test, value, orelse)]
        return [*self.span(node), self.spanned(node)]

    def spanned(self, node: ast.expr) -> Any:
        kind = word(node)
        match node:
            case ast.Constant(literal):
                return constant(literal)
            case ast.JoinedStr():
                return ["FString", self.fstring(node)]
            case ast.Name(name):
                return self.name(name)
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return [kind, self.exprs(*items)]
            case ast.Dict(keys, values):
                return [kind, [self.exprs(*pair) for pair in zip(keys, values, strict=True)]]
            case ast.Starred(value) | ast.Await(value) | ast.YieldFrom(value):
                return [kind, self.expr(value)]
            case ast.Yield(given):
                return [kind, self.exprs(given)]
            case ast.Slice(lower, upper, step):
                return [kind, [self.exprs(bound) for bound in (lower, upper, step)]]
            case ast.ListComp(value, clauses) | ast.SetComp(value, clauses) | ast.GeneratorExp(value, clauses):
                return [kind, self.exprs(value), self.clauses(clauses)]
            case ast.DictComp(key, value, clauses):
                return ["Dict", self.exprs(key, value), self.clauses(clauses)]
            case ast.UnaryOp(op, value):
                return [word(op), self.expr(value)]
            case ast.BoolOp():
                return [word(node.op), self.exprs(*node.values)]
            case ast.Compare(left, ops, values):
                return [kind, self.expr(left), [[word(op), self.expr(v)] for op, v in zip(ops, values, strict=True)]]
            case ast.NamedExpr(target, value):
                return ["Named", self.name(target.id), self.expr(value)]
            case ast.Lambda(parameters, value):
                return [kind, self.parameters(parameters), self.expr(value)]
        raise NotImplementedError(kind)

    def clauses(self, clauses: list[ast.comprehension]) -> list[Any]:
        return [[bool(c.is_async), self.target(c.target), self.expr(c.iter), self.exprs(*c.ifs)] for c in clauses]

    def fstring(self, node: ast.expr | None) -> list[Any]:
        parts: list[Any] = []
        for part in node.values if isinstance(node, ast.JoinedStr) else [node]:
            if isinstance(part, ast.FormattedValue):
                parts.append([self.expr(part.value), CONVERSIONS.get(part.conversion), self.fstring(part.format_spec)])
            elif isinstance(part, ast.Constant) and isinstance(part.value, str) and part.value:
                parts.append((parts.pop() if parts and isinstance(parts[-1], str) else "") + part.value)
        return [text(part) if isinstance(part, str) else part for part in parts]

    def pattern(self, node: ast.pattern) -> Any:
        match node:
            case ast.MatchValue(value):
                return ["Value", self.expr(value)]
            case ast.MatchSingleton(literal):
                return ["Value", [*self.span(node), constant(literal)]]
            case ast.MatchAs(inner, name):
                return ["As", [self.pattern(inner)] if inner else [], self.name(name)]
            case ast.MatchOr(items) | ast.MatchSequence(items):
                return [word(node).removeprefix("Match"), [self.pattern(item) for item in items]]
            case ast.MatchStar(name):
                return ["Star", self.name(name)]
            case ast.MatchMapping(keys, items, name):
                entries = [[self.expr(key), self.pattern(item)] for key, item in zip(keys, items, strict=True)]
                return ["Mapping", entries, self.name(name)]
            case ast.MatchClass(value, items, names, named):
                keywords = [[key, self.pattern(item)] for key, item in zip(names, named, strict=True)]
                return ["Class", self.expr(value), [self.pattern(item) for item in items], keywords]
        raise NotImplementedError(word(node))
