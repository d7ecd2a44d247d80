//! The kinds of token, and how the fixed ones are written.

use crate::ast::{BinaryOp, CompareOp, Span};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Tok,
    pub span: Span,
}

/// An f-string is `FStringStart (Text | field)* FStringEnd`, and a field is
/// `FieldOpen tokens ValueEnd Debug? Conversion? (Spec (Text | field)*)? FieldClose`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tok {
    Name,
    Integer,
    Float,
    Imaginary,
    /// A whole string or bytes literal, with prefix and quotes.
    String,
    FStringStart,
    Text,
    FieldOpen,
    /// Empty.
    ValueEnd,
    /// The `=` of `{x = }` and the space after it.
    Debug,
    Conversion,
    Spec,
    FieldClose,
    FStringEnd,

    Newline,
    Indent,
    Dedent,
    End,

    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    /// The opening parenthesis of `with (a as b, c):`, which groups items and is no expression.
    OpenItems,
    Comma,
    Colon,
    Semicolon,
    Dot,
    Ellipsis,
    Arrow,
    Equal,
    Walrus,
    Tilde,
    Operator(BinaryOp),
    Augmented(BinaryOp),
    Compare(CompareOp),

    And,
    As,
    Assert,
    Async,
    Await,
    Break,
    Case,
    Class,
    Continue,
    Def,
    Del,
    Elif,
    Else,
    Except,
    False,
    Finally,
    For,
    From,
    Global,
    If,
    Import,
    In,
    Is,
    Lambda,
    Match,
    None,
    Nonlocal,
    Not,
    Or,
    Pass,
    Raise,
    Return,
    True,
    Try,
    Type,
    While,
    With,
    Yield,
}

impl Tok {
    pub const AT: Tok = Tok::Operator(BinaryOp::MatrixMultiply);
    pub const BAR: Tok = Tok::Operator(BinaryOp::BitOr);
    pub const DOUBLE_STAR: Tok = Tok::Operator(BinaryOp::Power);
    pub const MINUS: Tok = Tok::Operator(BinaryOp::Subtract);
    pub const PLUS: Tok = Tok::Operator(BinaryOp::Add);
    pub const SLASH: Tok = Tok::Operator(BinaryOp::Divide);
    pub const STAR: Tok = Tok::Operator(BinaryOp::Multiply);

    /// A reserved word, or else `Name`; soft keywords depend on their line.
    pub fn of_word(word: &[u8]) -> Tok {
        match word {
            b"and" => Tok::And,
            b"as" => Tok::As,
            b"assert" => Tok::Assert,
            b"async" => Tok::Async,
            b"await" => Tok::Await,
            b"break" => Tok::Break,
            b"class" => Tok::Class,
            b"continue" => Tok::Continue,
            b"def" => Tok::Def,
            b"del" => Tok::Del,
            b"elif" => Tok::Elif,
            b"else" => Tok::Else,
            b"except" => Tok::Except,
            b"False" => Tok::False,
            b"finally" => Tok::Finally,
            b"for" => Tok::For,
            b"from" => Tok::From,
            b"global" => Tok::Global,
            b"if" => Tok::If,
            b"import" => Tok::Import,
            b"in" => Tok::In,
            b"is" => Tok::Is,
            b"lambda" => Tok::Lambda,
            b"None" => Tok::None,
            b"nonlocal" => Tok::Nonlocal,
            b"not" => Tok::Not,
            b"or" => Tok::Or,
            b"pass" => Tok::Pass,
            b"raise" => Tok::Raise,
            b"return" => Tok::Return,
            b"True" => Tok::True,
            b"try" => Tok::Try,
            b"while" => Tok::While,
            b"with" => Tok::With,
            b"yield" => Tok::Yield,
            _ => Tok::Name,
        }
    }

    /// The operator or separator that `text` starts with, and its length. Brackets are not among them.
    pub fn of_punctuation(text: &[u8]) -> Option<(Tok, usize)> {
        let (operator, length) = match text {
            [b',', ..] => return Some((Tok::Comma, 1)),
            [b':', b'=', ..] => return Some((Tok::Walrus, 2)),
            [b':', ..] => return Some((Tok::Colon, 1)),
            [b';', ..] => return Some((Tok::Semicolon, 1)),
            [b'.', b'.', b'.', ..] => return Some((Tok::Ellipsis, 3)),
            [b'.', ..] => return Some((Tok::Dot, 1)),
            [b'~', ..] => return Some((Tok::Tilde, 1)),
            [b'-', b'>', ..] => return Some((Tok::Arrow, 2)),
            [b'<', b'<', ..] => (BinaryOp::ShiftLeft, 2),
            [b'>', b'>', ..] => (BinaryOp::ShiftRight, 2),
            [b'=', b'=', ..] => return Some((Tok::Compare(CompareOp::Equal), 2)),
            [b'!', b'=', ..] => return Some((Tok::Compare(CompareOp::NotEqual), 2)),
            [b'<', b'=', ..] => return Some((Tok::Compare(CompareOp::LessEqual), 2)),
            [b'>', b'=', ..] => return Some((Tok::Compare(CompareOp::GreaterEqual), 2)),
            [b'<', ..] => return Some((Tok::Compare(CompareOp::Less), 1)),
            [b'>', ..] => return Some((Tok::Compare(CompareOp::Greater), 1)),
            [b'=', ..] => return Some((Tok::Equal, 1)),
            [b'*', b'*', ..] => (BinaryOp::Power, 2),
            [b'/', b'/', ..] => (BinaryOp::FloorDivide, 2),
            [b'+', ..] => (BinaryOp::Add, 1),
            [b'-', ..] => (BinaryOp::Subtract, 1),
            [b'*', ..] => (BinaryOp::Multiply, 1),
            [b'@', ..] => (BinaryOp::MatrixMultiply, 1),
            [b'/', ..] => (BinaryOp::Divide, 1),
            [b'%', ..] => (BinaryOp::Modulo, 1),
            [b'&', ..] => (BinaryOp::BitAnd, 1),
            [b'|', ..] => (BinaryOp::BitOr, 1),
            [b'^', ..] => (BinaryOp::BitXor, 1),
            _ => return None,
        };
        let augmented = text.get(length) == Some(&b'=');
        Some(if augmented { (Tok::Augmented(operator), length + 1) } else { (Tok::Operator(operator), length) })
    }

    /// A literal of one token, other than a string.
    pub fn is_constant(self) -> bool {
        matches!(self, Tok::Integer | Tok::Float | Tok::Imaginary | Tok::None | Tok::True | Tok::False)
    }

    pub fn starts_string(self) -> bool {
        matches!(self, Tok::String | Tok::FStringStart)
    }

    pub fn ends_string(self) -> bool {
        matches!(self, Tok::String | Tok::FStringEnd)
    }

    pub fn opens(self) -> bool {
        matches!(self, Tok::OpenParen | Tok::OpenBracket | Tok::OpenBrace | Tok::OpenItems | Tok::FieldOpen)
    }

    pub fn closes(self) -> bool {
        matches!(self, Tok::CloseParen | Tok::CloseBracket | Tok::CloseBrace | Tok::ValueEnd)
    }

    /// An operator after this token has a left operand.
    pub fn ends_operand(self) -> bool {
        matches!(self, Tok::Name | Tok::Ellipsis) || self.is_constant() || self.ends_string() || self.closes()
    }

    /// A line that starts with this token is the header of a block.
    pub fn starts_header(self) -> bool {
        use Tok::{Async, Case, Class, Def, Elif, Else, Except, Finally, For, If, Match, Try, While, With};
        matches!(
            self,
            Async | Case | Class | Def | Elif | Else | Except | Finally | For | If | Match | Try | While | With
        )
    }

    /// A header that starts with this token belongs to the statement before it.
    pub fn continues_statement(self) -> bool {
        matches!(self, Tok::Elif | Tok::Else | Tok::Except | Tok::Finally)
    }
}
