//! Why a source has no tree.

use crate::ast::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub kind: ParseErrorKind,
    /// In CPython's words where practical.
    pub message: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseErrorKind {
    /// CPython's `SyntaxError`.
    Syntax,
    /// CPython's `IndentationError`.
    Indentation,
    /// CPython's `TabError`.
    Tab,
    /// Past a stated limit on nesting or size.
    Limit,
    /// Valid, but this build cannot read it.
    Unsupported,
    /// The caller asked to stop.
    Interrupted,
    /// A fault of ours.
    Internal,
}

/// The error is boxed because every level of a recursive pass has room for several on its stack.
pub(crate) type Parsed<T> = Result<T, Box<ParseError>>;

impl ParseErrorKind {
    #[cold]
    pub(crate) fn at(self, span: Span, message: impl Into<String>) -> Box<ParseError> {
        Box::new(ParseError { kind: self, message: message.into(), span })
    }
}

pub(crate) fn invalid<T>(span: Span, message: impl Into<String>) -> Parsed<T> {
    Err(ParseErrorKind::Syntax.at(span, message))
}

pub(crate) fn too_deep<T>(span: Span) -> Parsed<T> {
    Err(ParseErrorKind::Limit.at(span, format!("the program nests more than {} levels deep", crate::MAX_NESTING)))
}

pub(crate) fn interrupted<T>() -> Parsed<T> {
    Err(ParseErrorKind::Interrupted.at(Span::default(), "parsing was stopped"))
}

/// The line, from 1, on which `offset` lies; for the few messages that name a second place.
pub(crate) fn line_of(source: &str, offset: u32) -> usize {
    let before = source.get(..offset as usize).unwrap_or(source);
    1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count()
}
