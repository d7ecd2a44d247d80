//! The Python 3.12 front-end: source text to a tree with resolved names, and from there to facts for the judge.

pub mod ast;
mod check;
mod diagnose;
mod error;
mod folds;
mod lex;
mod lower;
mod names;
mod outline;
mod places;
pub mod scopes;
mod skeleton;
mod stop;
pub mod survey;
pub mod visit;
mod vocabulary;
mod weakness;

pub use check::{Backend, Checked, Environment, Refusal, check, check_evaluated};
pub use error::{ParseError, ParseErrorKind};
pub use names::{Name, Names};
use outline::{Nodes, Outline};
pub use places::link_places;
use stop::Stop;
pub use vocabulary::{Construct, Python, denied_class_members, is_builtin, judged_as, standard_modules};
pub use weakness::{is_weak_hash, weak_hash_violation};

/// How deep statements, expressions, targets and patterns may nest, all counted together. A pass that recurses over
/// the tree may spend 4 KiB of stack on each level, in a debug build too.
pub const MAX_NESTING: usize = 100;

/// Whatever a policy allows, so that every offset fits in 32 bits.
const MAX_SOURCE_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A program, which may `await` at its top level.
    Module,
    /// The argument of `eval`.
    Expression,
}

/// Reads `source`, or gives its first error. `should_stop` is polled during long work.
pub fn parse(source: &str, mode: Mode, should_stop: &dyn Fn() -> bool) -> Result<ast::Module, ParseError> {
    read(source, mode, Stop::new(should_stop)).map_err(|error| *error)
}

/// Whether the word can never be a name. A soft keyword such as `match` can.
pub fn is_keyword(word: &str) -> bool {
    lex::Tok::of_word(word.as_bytes()) != lex::Tok::Name
}

fn read(source: &str, mode: Mode, stop: Stop) -> error::Parsed<ast::Module> {
    if source.len() > MAX_SOURCE_BYTES {
        let message = format!("the program is longer than {} MiB", MAX_SOURCE_BYTES >> 20);
        return Err(ParseErrorKind::Limit.at(ast::Span::default(), message));
    }
    let mut tokens = lex::tokenize(source, mode, stop)?;
    let entries = match outline::outline(&skeleton::spell(source, &mut tokens, stop)?, stop)? {
        Outline::Statements(entries) => entries,
        Outline::StuckAt(token) => return Err(diagnose::unexpected(source, &tokens, token)),
    };
    let mut module = lower::lower(source, &tokens, Nodes(&entries), mode, stop)?;
    scopes::analyse(&mut module, mode, stop)?;
    Ok(module)
}
