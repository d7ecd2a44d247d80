//! The names of Python's constructs, which a policy's `syntax` list governs. Only variables and literals have none.

macro_rules! constructs {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Construct {
            $($(#[$doc])* $variant,)+
        }

        impl Construct {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }
        }
    };
}

constructs! {
    Annotation = "annotation",
    /// Unary and binary operators, other than `not`.
    Arithmetic = "arithmetic",
    Assert = "assert",
    /// With `=`, `+=` or `:=`.
    Assignment = "assignment",
    /// `async def`, `async for`, `async with` and `await`.
    Async = "async",
    Attribute = "attribute",
    AugmentedAssignment = "augmented_assignment",
    Await = "await",
    /// `and`, `or` and `not`.
    Boolean = "boolean",
    Break = "break",
    Call = "call",
    Class = "class",
    Comparison = "comparison",
    /// Generator expressions too.
    Comprehension = "comprehension",
    Conditional = "conditional",
    Continue = "continue",
    Decorator = "decorator",
    Del = "del",
    Dict = "dict",
    ExceptStar = "except_star",
    For = "for",
    FString = "fstring",
    Function = "function",
    GeneratorExpression = "generator_expression",
    Global = "global",
    If = "if",
    Import = "import",
    Lambda = "lambda",
    List = "list",
    Match = "match",
    Nonlocal = "nonlocal",
    Pass = "pass",
    Raise = "raise",
    /// A function that names itself, directly or through others.
    Recursion = "recursion",
    Return = "return",
    Set = "set",
    Slice = "slice",
    StarImport = "star_import",
    Subscript = "subscript",
    Try = "try",
    Tuple = "tuple",
    TypeAlias = "type_alias",
    TypeParameter = "type_parameter",
    /// `*` and `**` in calls and displays, and assignment to several targets.
    Unpacking = "unpacking",
    Walrus = "walrus",
    While = "while",
    With = "with",
    Yield = "yield",
}
