//! The tree of a valid Python 3.12 program, which the checker and the compiler both read.
//!
//! A tree from [`parse`](crate::parse) has none of CPython's compile-time errors. Whatever a program can repeat
//! without brackets or indentation (`elif`, operators, method chains, conditional expressions) is a flat list, and
//! statements, expressions, targets and patterns together nest at most [`MAX_NESTING`](crate::MAX_NESTING) deep, so
//! passes over the tree may recurse.

use crate::names::{Name, Names};
use crate::scopes::{ScopeId, Scopes, SymbolId};

/// A range of bytes in the source as given; the end is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
pub struct Module {
    /// In [`Mode::Expression`](crate::Mode::Expression), exactly one [`StmtKind::Expr`].
    pub body: Vec<Stmt>,
    pub names: Names,
    pub scopes: Scopes,
    /// `from __future__ import annotations`: annotations are kept as text and never evaluated.
    pub future_annotations: bool,
}

/// A name that is no variable: an attribute, a keyword argument, a module, or what `__name__` will say.
#[derive(Clone, Copy, Debug)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

/// One occurrence of a variable. [`Scopes::access`] says where it lives.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub symbol: SymbolId,
    pub span: Span,
}

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    /// Docstrings too.
    Expr(Expr),
    /// `a = b = value`.
    Assign {
        targets: Vec<Target>,
        value: Expr,
    },
    /// The target is a name, an attribute or a subscript.
    AugAssign {
        target: Box<Target>,
        op: BinaryOp,
        value: Expr,
    },
    AnnAssign(Box<AnnAssign>),
    Delete(Vec<Target>),
    Pass,
    Break,
    Continue,
    Return(Option<Expr>),
    Raise {
        exception: Option<Expr>,
        cause: Option<Box<Expr>>,
    },
    Assert {
        test: Expr,
        message: Option<Box<Expr>>,
    },
    /// Already applied to the scope table, as is `Nonlocal`.
    Global(Vec<Ident>),
    Nonlocal(Vec<Ident>),
    Import(Vec<Import>),
    ImportFrom(Box<ImportFrom>),
    /// The `if` and each `elif`.
    If {
        branches: Vec<Branch>,
        orelse: Vec<Stmt>,
    },
    While(Box<While>),
    For(Box<For>),
    With {
        is_async: bool,
        items: Vec<WithItem>,
        body: Vec<Stmt>,
    },
    Try(Box<Try>),
    Match {
        subject: Expr,
        cases: Vec<MatchCase>,
    },
    FunctionDef(Box<FunctionDef>),
    ClassDef(Box<ClassDef>),
    TypeAlias(Box<TypeAlias>),
}

#[derive(Debug)]
pub struct AnnAssign {
    /// A name, an attribute or a subscript.
    pub target: Target,
    pub annotation: Expr,
    pub value: Option<Expr>,
    /// The target is a name without brackets, so a module or class records it in `__annotations__`.
    pub simple: bool,
}

#[derive(Debug)]
pub struct Import {
    /// The whole dotted name.
    pub module: Ident,
    /// With `as`, receives the module itself; without, its top-level package.
    pub target: Variable,
    pub aliased: bool,
}

#[derive(Debug)]
pub struct ImportFrom {
    /// The dotted name after any leading dots; empty in `from . import x`.
    pub module: Ident,
    /// How many leading dots.
    pub level: u32,
    /// Empty for `*`, which occurs only at module level.
    pub members: Vec<ImportedMember>,
}

#[derive(Debug)]
pub struct ImportedMember {
    pub name: Ident,
    pub target: Variable,
    pub aliased: bool,
}

#[derive(Debug)]
pub struct Branch {
    pub test: Expr,
    pub body: Vec<Stmt>,
}

#[derive(Debug)]
pub struct While {
    pub test: Expr,
    pub body: Vec<Stmt>,
    pub orelse: Vec<Stmt>,
}

#[derive(Debug)]
pub struct For {
    pub is_async: bool,
    pub target: Target,
    pub iterable: Expr,
    pub body: Vec<Stmt>,
    pub orelse: Vec<Stmt>,
}

#[derive(Debug)]
pub struct WithItem {
    pub context: Expr,
    pub target: Option<Target>,
}

#[derive(Debug)]
pub struct Try {
    pub body: Vec<Stmt>,
    pub handlers: Vec<Handler>,
    /// The handlers are `except*`.
    pub is_star: bool,
    pub orelse: Vec<Stmt>,
    pub finally: Vec<Stmt>,
}

#[derive(Debug)]
pub struct Handler {
    pub class: Option<Expr>,
    pub name: Option<Variable>,
    pub body: Vec<Stmt>,
    pub span: Span,
}

#[derive(Debug)]
pub struct FunctionDef {
    /// Not mangled, for `__name__`.
    pub name: Ident,
    pub target: Variable,
    pub is_async: bool,
    pub decorators: Vec<Expr>,
    /// If present, annotations belong to its scope, which encloses the function's. Decorators and defaults do not.
    pub type_params: Option<TypeParams>,
    pub parameters: Vec<Parameter>,
    pub returns: Option<Expr>,
    pub body: Vec<Stmt>,
    pub scope: ScopeId,
}

#[derive(Debug)]
pub struct Parameter {
    pub kind: ParameterKind,
    /// Its symbol's (mangled) name is the keyword that callers use.
    pub variable: Variable,
    /// May be [`ExprKind::Starred`] on `*args`.
    pub annotation: Option<Expr>,
    pub default: Option<Expr>,
}

/// In the order in which parameters come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ParameterKind {
    PositionalOnly,
    Positional,
    /// `*args`
    VarPositional,
    KeywordOnly,
    /// `**kwargs`
    VarKeyword,
}

#[derive(Debug)]
pub struct ClassDef {
    /// Not mangled, for `__name__`.
    pub name: Ident,
    pub target: Variable,
    pub decorators: Vec<Expr>,
    /// If present, the arguments belong to its scope, which encloses the class's.
    pub type_params: Option<TypeParams>,
    pub arguments: Vec<Argument>,
    pub body: Vec<Stmt>,
    pub scope: ScopeId,
}

#[derive(Debug)]
pub struct TypeAlias {
    /// Not mangled, for `__name__`.
    pub name: Ident,
    pub target: Variable,
    pub type_params: Option<TypeParams>,
    pub value: Lazy,
}

#[derive(Debug)]
pub struct TypeParams {
    pub params: Vec<TypeParam>,
    pub scope: ScopeId,
}

#[derive(Debug)]
pub struct TypeParam {
    pub kind: TypeParamKind,
    /// Not mangled, for `__name__`.
    pub name: Ident,
    pub target: Variable,
    /// A tuple here lists constraints.
    pub bound: Option<Lazy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeParamKind {
    TypeVar,
    TypeVarTuple,
    ParamSpec,
}

/// An expression that is evaluated on demand, as a function without parameters.
#[derive(Debug)]
pub struct Lazy {
    pub value: Expr,
    pub scope: ScopeId,
}

#[derive(Debug)]
pub struct MatchCase {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Vec<Stmt>,
}

#[derive(Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum PatternKind {
    /// A literal (`-1` and `1+2j` are operators on constants) or a dotted name. `None`, `True` and `False` compare
    /// by identity, all else by equality.
    Value(Expr),
    /// `_` has neither part, a capture only the name, and `pattern as name` both.
    As {
        pattern: Option<Box<Pattern>>,
        name: Option<Variable>,
    },
    Or(Vec<Pattern>),
    /// At most one item is a `Star`.
    Sequence(Vec<Pattern>),
    Star(Option<Variable>),
    Mapping {
        entries: Vec<(Expr, Pattern)>,
        rest: Option<Variable>,
    },
    Class {
        class: Box<Expr>,
        positional: Vec<Pattern>,
        keywords: Vec<(Ident, Pattern)>,
    },
}

/// What is assigned to or deleted.
#[derive(Debug)]
pub struct Target {
    pub kind: TargetKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum TargetKind {
    Name(Variable),
    /// The name is mangled.
    Attribute {
        object: Box<Expr>,
        name: Ident,
    },
    Subscript {
        object: Box<Expr>,
        index: Box<Expr>,
    },
    /// A tuple or a list. At most one item is `Starred`, and none under `del`.
    Sequence(Vec<Target>),
    Starred(Box<Target>),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Constant(Constant),
    FString(Vec<FStringPart>),
    Name(Variable),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    Dict(Vec<DictItem>),
    /// Only as an item of a tuple, list or set, or as the annotation of `*args`. The index of `a[*b]` is a tuple.
    Starred(Box<Expr>),
    /// Only as an index, or an item of a tuple that is one.
    Slice {
        lower: Option<Box<Expr>>,
        upper: Option<Box<Expr>>,
        step: Option<Box<Expr>>,
    },
    Comprehension(Box<Comprehension>),
    /// `base.a(b)[c]`: one or more links, applied from left to right.
    Chain {
        base: Box<Expr>,
        links: Vec<Link>,
    },
    /// Nothing is folded: `-1` is an operator on a constant.
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    /// `((first op a) op b) ...`: one or more steps, applied from left to right whatever their operators.
    Binary {
        first: Box<Expr>,
        rest: Vec<(BinaryOp, Expr)>,
    },
    /// Two or more operands.
    Bool {
        op: BoolOp,
        operands: Vec<Expr>,
    },
    /// `first < a <= b`, with Python's chaining.
    Compare {
        first: Box<Expr>,
        rest: Vec<(CompareOp, Expr)>,
    },
    /// `a if p else b if q else orelse`: the value of the first arm whose test holds.
    Conditional {
        arms: Vec<ConditionalArm>,
        orelse: Box<Expr>,
    },
    /// `target := value`
    Named {
        target: Variable,
        value: Box<Expr>,
    },
    Lambda(Box<Lambda>),
    Await(Box<Expr>),
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    None,
    Ellipsis,
    Bool(bool),
    /// Never negative.
    Int(i64),
    /// Too big for `Int`: lower-case digits without prefix or underscores, at most 4,300 of them if decimal.
    BigInt {
        radix: u32,
        digits: Box<str>,
    },
    Float(f64),
    Imaginary(f64),
    /// Lone surrogates are stored as [`char_from_code_point`](stelp_python_unicode::char_from_code_point) says.
    Str(Box<str>),
    Bytes(Box<[u8]>),
}

/// Neighbouring texts are joined and never empty. `{x=}` is already a text and a field.
#[derive(Debug)]
pub enum FStringPart {
    Text(String),
    Field { value: Expr, conversion: Option<Conversion>, spec: Option<Vec<FStringPart>> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Str,
    Repr,
    Ascii,
}

#[derive(Debug)]
pub struct DictItem {
    /// Absent in `**value`.
    pub key: Option<Expr>,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Comprehension {
    pub kind: ComprehensionKind,
    /// Present exactly in a dict comprehension.
    pub key: Option<Expr>,
    pub element: Expr,
    /// One or more, nested in this order; each counts towards the nesting limit. The first one's iterable belongs
    /// to the enclosing scope.
    pub clauses: Vec<ForClause>,
    pub scope: ScopeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComprehensionKind {
    List,
    Set,
    Dict,
    Generator,
}

#[derive(Debug)]
pub struct ForClause {
    pub is_async: bool,
    pub target: Target,
    pub iterable: Expr,
    pub conditions: Vec<Expr>,
}

#[derive(Debug)]
pub struct Link {
    pub kind: LinkKind,
    /// From the start of the chain to the end of this link.
    pub span: Span,
}

#[derive(Debug)]
pub enum LinkKind {
    /// The name is mangled.
    Attribute(Ident),
    Call(Vec<Argument>),
    Subscript(Expr),
}

/// In source order. `f(k=1, *a)` is valid, and evaluates positional and starred arguments before keywords.
#[derive(Debug)]
pub struct Argument {
    pub kind: ArgumentKind,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug)]
pub enum ArgumentKind {
    Positional,
    /// `*value`
    Starred,
    /// As in CPython, the name is not mangled.
    Keyword(Ident),
    /// `**value`
    DoubleStarred,
}

#[derive(Debug)]
pub struct ConditionalArm {
    pub test: Expr,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Lambda {
    pub parameters: Vec<Parameter>,
    pub body: Expr,
    pub scope: ScopeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Not,
    Negate,
    Plus,
    Invert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    MatrixMultiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoolOp {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Is,
    IsNot,
    In,
    NotIn,
}
