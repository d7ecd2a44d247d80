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
    /// The caller asked to stop.
    Interrupted,
}

/// Asks the caller, once in so many pieces of work, whether to stop compiling.
pub(crate) struct Patience<'a> {
    should_stop: &'a dyn Fn() -> bool,
    pieces: std::cell::Cell<usize>,
}

impl<'a> Patience<'a> {
    pub fn new(should_stop: &'a dyn Fn() -> bool) -> Self {
        Patience { should_stop, pieces: 0.into() }
    }

    pub fn check(&self) -> Result<(), Error> {
        self.pieces.update(|pieces| pieces + 1);
        let stops = self.pieces.get().is_multiple_of(512) && (self.should_stop)();
        if stops { Err(Error::new(ErrorKind::Interrupted, "compiling was interrupted")) } else { Ok(()) }
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error { kind, message: message.into(), position: None }
    }

    pub(crate) fn at(position: usize, message: impl Into<String>) -> Self {
        Error { position: Some(position), ..Error::new(ErrorKind::Syntax, message) }
    }
}
