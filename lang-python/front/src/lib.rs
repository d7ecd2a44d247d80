//! The Python 3.12 front-end: source text to a tree with resolved names, and from there to facts for the judge.

pub mod ast;
mod code_point;
mod error;
mod names;
pub mod scopes;

pub use code_point::{char_from_code_point, code_point_of};
pub use error::{ParseError, ParseErrorKind};
pub use names::{Name, Names};

/// How deep statements, expressions, targets and patterns may nest, all counted together. A pass that recurses over
/// the tree may spend 4 KiB of stack on each level, in a debug build too.
pub const MAX_NESTING: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A program, which may `await` at its top level.
    Module,
    /// The argument of `eval`.
    Expression,
}

/// Reads `source`, or gives its first error. `should_stop` is polled during long work.
pub fn parse(_source: &str, _mode: Mode, _should_stop: &dyn Fn() -> bool) -> Result<ast::Module, ParseError> {
    let message = "this build has no Python parser".to_owned();
    Err(ParseError { kind: ParseErrorKind::Unsupported, message, span: ast::Span::default() })
}
