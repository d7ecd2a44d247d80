//! The tree that the resolver walks. It keeps names, scopes and control flow, and drops what has no bearing on them.
//!
//! Its depth is bounded by [`MAX_NESTING`](super::MAX_NESTING), so it can be walked and dropped by recursion.

use stelp_core::TextRange;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Name<'t> {
    pub text: &'t str,
    pub range: TextRange,
}

#[derive(Debug, Default)]
pub(crate) struct Unit<'t> {
    pub package: Vec<Name<'t>>,
    pub imports: Vec<Import<'t>>,
    /// For bare methods and statements, one class of the kind [`ClassKind::Snippet`].
    pub classes: Vec<ClassDecl<'t>>,
}

#[derive(Debug)]
pub(crate) struct Import<'t> {
    pub path: Vec<Name<'t>>,
    pub is_static: bool,
    pub is_star: bool,
    pub range: TextRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
    Anonymous,
    /// Stands for the class that the host will put around bare code.
    Snippet,
}

#[derive(Debug)]
pub(crate) struct ClassDecl<'t> {
    pub kind: ClassKind,
    pub name: Name<'t>,
    pub modifiers: Modifiers<'t>,
    pub generics: Vec<TypeParameter<'t>>,
    pub supertypes: Vec<TypeRef<'t>>,
    pub permits: Vec<TypeRef<'t>>,
    pub components: Vec<Variable<'t>>,
    pub members: Vec<Member<'t>>,
    /// From brace to brace; for a snippet, all of its code.
    pub body: TextRange,
    /// The offset at which a further member may be written.
    pub members_start: u32,
}

impl ClassDecl<'_> {
    pub fn new(kind: ClassKind) -> Self {
        Self {
            kind,
            name: Name::default(),
            modifiers: Modifiers::default(),
            generics: Vec::new(),
            supertypes: Vec::new(),
            permits: Vec::new(),
            components: Vec::new(),
            members: Vec::new(),
            body: TextRange::default(),
            members_start: 0,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Modifiers<'t> {
    pub keywords: Vec<Name<'t>>,
    pub annotations: Vec<Annotation<'t>>,
}

impl Modifiers<'_> {
    pub fn has(&self, keyword: &str) -> bool {
        self.keywords.iter().any(|written| written.text == keyword)
    }
}

#[derive(Debug)]
pub(crate) struct Annotation<'t> {
    pub path: Vec<Name<'t>>,
    pub values: Vec<Expr<'t>>,
}

#[derive(Debug)]
pub(crate) struct TypeParameter<'t> {
    pub name: Name<'t>,
    pub bounds: Vec<TypeRef<'t>>,
    pub annotations: Vec<Annotation<'t>>,
}

#[derive(Debug)]
pub(crate) enum Member<'t> {
    Fields(Box<Variable<'t>>),
    Method(Box<MethodDecl<'t>>),
    Class(Box<ClassDecl<'t>>),
    Initializer {
        is_static: bool,
        body: Block<'t>,
    },
    Constant(Box<EnumConstant<'t>>),
    /// The bare statements of a snippet.
    Statements(Vec<Stmt<'t>>),
}

#[derive(Debug)]
pub(crate) struct EnumConstant<'t> {
    pub modifiers: Modifiers<'t>,
    /// Its name, and the arguments for the constructor.
    pub call: Call<'t>,
    pub body: Option<Box<ClassDecl<'t>>>,
}

#[derive(Debug, Default)]
pub(crate) struct MethodDecl<'t> {
    pub modifiers: Modifiers<'t>,
    pub generics: Vec<TypeParameter<'t>>,
    /// None for a constructor.
    pub result: Option<TypeRef<'t>>,
    pub name: Name<'t>,
    pub parameters: Vec<Variable<'t>>,
    pub is_varargs: bool,
    /// A record's constructor that leaves its parameters unwritten.
    pub is_compact: bool,
    /// Types that are named but not part of the signature: those thrown, and that of an explicit `this`.
    pub mentions: Vec<TypeRef<'t>>,
    pub default: Option<Expr<'t>>,
    pub body: Option<Block<'t>>,
}

/// A declaration of fields or local variables, or of one parameter.
#[derive(Debug, Default)]
pub(crate) struct Variable<'t> {
    pub modifiers: Modifiers<'t>,
    /// Empty for `var` and for an untyped parameter; several in a `catch` with alternatives.
    pub types: Vec<TypeRef<'t>>,
    pub declarators: Vec<Declarator<'t>>,
}

#[derive(Debug, Default)]
pub(crate) struct Declarator<'t> {
    pub name: Name<'t>,
    pub dimensions: usize,
    pub value: Option<Expr<'t>>,
}

/// In the order of widening, from `Byte` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    /// Each with its keyword and its wrapper class, in the order of the variants.
    pub const ALL: [(Self, &str, &str); 8] = [
        (Self::Boolean, "boolean", "java.lang.Boolean"),
        (Self::Byte, "byte", "java.lang.Byte"),
        (Self::Short, "short", "java.lang.Short"),
        (Self::Char, "char", "java.lang.Character"),
        (Self::Int, "int", "java.lang.Integer"),
        (Self::Long, "long", "java.lang.Long"),
        (Self::Float, "float", "java.lang.Float"),
        (Self::Double, "double", "java.lang.Double"),
    ];

    pub fn from_keyword(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, keyword, _)| *keyword == word).map(|&(primitive, ..)| primitive)
    }

    pub fn keyword(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn widens_to(self, wider: Self) -> bool {
        self == wider || self != Self::Boolean && self < wider && wider != Self::Char
    }
}

#[derive(Debug, Default)]
pub(crate) struct TypeRef<'t> {
    pub base: BaseType<'t>,
    pub dimensions: usize,
    pub annotations: Vec<Annotation<'t>>,
}

#[derive(Debug, Default)]
pub(crate) enum BaseType<'t> {
    #[default]
    Void,
    Primitive(Primitive),
    /// `outer_arguments` are those written before the last name, as in `Outer<A>.Inner`.
    Named {
        path: Vec<Name<'t>>,
        arguments: Option<Vec<TypeRef<'t>>>,
        outer_arguments: Vec<TypeRef<'t>>,
    },
    Extends(Option<Box<TypeRef<'t>>>),
    Super(Box<TypeRef<'t>>),
}

#[derive(Debug, Default)]
pub(crate) struct Block<'t> {
    pub statements: Vec<Stmt<'t>>,
    pub range: TextRange,
    /// The offset of the closing brace.
    pub end_of_statements: u32,
}

#[derive(Debug)]
pub(crate) struct Stmt<'t> {
    pub kind: StmtKind<'t>,
    pub range: TextRange,
}

#[derive(Debug)]
pub(crate) enum StmtKind<'t> {
    Block(Vec<Stmt<'t>>),
    Local(Box<Variable<'t>>),
    Class(Box<ClassDecl<'t>>),
    Expression(Expr<'t>),
    /// `if`, with each `else if` as a further arm.
    If {
        arms: Vec<(Expr<'t>, Stmt<'t>)>,
        otherwise: Option<Box<Stmt<'t>>>,
    },
    Loop(Box<Loop<'t>>),
    Switch(Box<Switch<'t>>),
    Try(Box<Try<'t>>),
    Labeled(Name<'t>, Box<Stmt<'t>>),
    Synchronized(Expr<'t>, Vec<Stmt<'t>>),
    Assert(Vec<Expr<'t>>),
    Break(Option<Name<'t>>),
    Continue(Option<Name<'t>>),
    Return(Option<Expr<'t>>),
    Yield(Expr<'t>),
    Throw(Expr<'t>),
    /// `this(..)` or `super(..)`, perhaps after an outer instance.
    Delegate {
        is_super: bool,
        outer: Option<Box<Expr<'t>>>,
        call: Box<Call<'t>>,
    },
}

#[derive(Debug)]
pub(crate) struct Loop<'t> {
    pub keyword: Name<'t>,
    pub start: Vec<Stmt<'t>>,
    pub condition: Option<Expr<'t>>,
    pub updates: Vec<Expr<'t>>,
    /// The variable and the source of an enhanced `for`.
    pub each: Option<(Variable<'t>, Expr<'t>)>,
    pub body: Stmt<'t>,
}

#[derive(Debug)]
pub(crate) struct Switch<'t> {
    pub keyword: TextRange,
    pub selector: Expr<'t>,
    pub cases: Vec<Case<'t>>,
}

#[derive(Debug, Default)]
pub(crate) struct Case<'t> {
    pub constants: Vec<Expr<'t>>,
    pub pattern: Option<Pattern<'t>>,
    pub guard: Option<Expr<'t>>,
    /// In a switch expression, `-> value;` is a [`StmtKind::Yield`].
    pub body: Vec<Stmt<'t>>,
}

#[derive(Debug)]
pub(crate) enum Pattern<'t> {
    /// Has no declarator in a plain `instanceof`.
    Type(Variable<'t>),
    Record(TypeRef<'t>, Vec<Pattern<'t>>, TextRange),
}

#[derive(Debug, Default)]
pub(crate) struct Try<'t> {
    /// Declarations, or expressions that name a variable.
    pub resources: Vec<Stmt<'t>>,
    pub body: Vec<Stmt<'t>>,
    pub catches: Vec<(Variable<'t>, Block<'t>)>,
    pub finally: Option<Block<'t>>,
}

/// Parentheses are dropped, and only widen the range.
#[derive(Debug)]
pub(crate) struct Expr<'t> {
    pub kind: ExprKind<'t>,
    pub range: TextRange,
}

impl<'t> Expr<'t> {
    pub fn simple_name(&self) -> Option<Name<'t>> {
        let ExprKind::Chain(None, links) = &self.kind else { return None };
        if let [Link::Name(name)] = links[..] { Some(name) } else { None }
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, ExprKind::Lambda(_) | ExprKind::Reference(..))
    }
}

#[derive(Debug)]
pub(crate) enum ExprKind<'t> {
    Literal(Primitive, &'t str),
    /// A string or a text block, with its quotes.
    Text(&'t str),
    Null,
    /// Selections from left to right. Without a head, the first link is looked up in the scope.
    Chain(Option<Box<Expr<'t>>>, Vec<Link<'t>>),
    /// A type before `.class` or `::` that cannot be mistaken for a variable.
    Type(Box<TypeRef<'t>>),
    /// Includes `++` and `--`, on either side.
    Unary(&'t str, Box<Expr<'t>>),
    /// Operators that apply from left to right: the first operand, and each operator with its right one.
    Binary(Box<Expr<'t>>, Vec<(&'t str, Expr<'t>)>),
    Assign(Box<[Expr<'t>; 2]>),
    /// `a ? b : c ? d : e` as the arms `(a, b)`, `(c, d)` and the last value.
    Conditional(Vec<(Expr<'t>, Expr<'t>)>, Box<Expr<'t>>),
    InstanceOf(Box<Expr<'t>>, Box<Pattern<'t>>),
    Cast(Vec<TypeRef<'t>>, Box<Expr<'t>>),
    Lambda(Box<Lambda<'t>>),
    /// A method or, with the name `new`, a constructor.
    Reference(Box<Expr<'t>>, Box<Call<'t>>),
    /// The array's whole type, and its lengths or its initializer.
    NewArray(Box<TypeRef<'t>>, Vec<Expr<'t>>),
    Elements(Vec<Expr<'t>>),
    Switch(Box<Switch<'t>>),
    Annotation(Box<Annotation<'t>>),
}

#[derive(Debug)]
pub(crate) enum Link<'t> {
    Name(Name<'t>),
    Call(Call<'t>),
    Index(Expr<'t>),
    New(Box<Creation<'t>>),
    This,
    Super,
    Class(TextRange),
}

#[derive(Debug, Default)]
pub(crate) struct Call<'t> {
    pub name: Name<'t>,
    pub generics: Vec<TypeRef<'t>>,
    pub arguments: Vec<Expr<'t>>,
}

#[derive(Debug)]
pub(crate) struct Creation<'t> {
    pub class: TypeRef<'t>,
    pub call: Call<'t>,
    pub body: Option<Box<ClassDecl<'t>>>,
}

#[derive(Debug)]
pub(crate) struct Lambda<'t> {
    pub parameters: Vec<Variable<'t>>,
    pub body: LambdaBody<'t>,
}

impl Lambda<'_> {
    pub fn has_written_types(&self) -> bool {
        self.parameters.iter().any(|parameter| !parameter.types.is_empty())
    }
}

#[derive(Debug)]
pub(crate) enum LambdaBody<'t> {
    Block(Block<'t>),
    /// `is_statement` if it could also be the body of a function that returns nothing.
    Value {
        value: Expr<'t>,
        is_statement: bool,
    },
}
