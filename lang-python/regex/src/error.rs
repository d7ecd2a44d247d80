//! Why a pattern or a template is refused.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    /// In CPython's words, without the position.
    pub message: String,
    /// An index into the characters of the pattern or template.
    pub position: Option<usize>,
}

/// Which exception Python raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// `re.error`
    Syntax,
    Value,
    Overflow,
    Index,
    Recursion,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error { kind, message: message.into(), position: None }
    }

    pub(crate) fn at(position: usize, message: impl Into<String>) -> Self {
        Error { position: Some(position), ..Error::new(ErrorKind::Syntax, message) }
    }
}
