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
