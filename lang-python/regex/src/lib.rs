//! Regular expressions with the syntax, semantics and error messages of Python 3.12's `re`.
//!
//! Backreferences and the order of alternatives rule out an automaton, so this engine backtracks. It is safe to run
//! on any pattern because it keeps its choices on the heap, and asks a [`Budget`] for all its time and memory.
//! Only compiling recurses, at most [`MAX_NESTING`] levels deep.

mod case;
mod class;
mod error;
mod first;
mod matcher;
mod program;
mod syntax;

pub use error::{Error, ErrorKind};
pub use matcher::{Anchor, Budget, Matcher, Subject};
pub use syntax::template::Piece;

/// How deep the groups of a pattern may nest.
pub const MAX_NESTING: usize = 32;

/// An upper bound on the memory that compiling takes, for each byte of a pattern.
pub const BYTES_PER_PATTERN_BYTE: usize = 512;

/// The bits of `re.RegexFlag`.
pub mod flags {
    pub const IGNORECASE: u32 = 2;
    pub const LOCALE: u32 = 4;
    pub const MULTILINE: u32 = 8;
    pub const DOTALL: u32 = 16;
    pub const UNICODE: u32 = 32;
    pub const VERBOSE: u32 = 64;
    pub const ASCII: u32 = 256;
}

/// A pattern or a replacement template.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    Str(&'a str),
    Bytes(&'a [u8]),
}

#[derive(Debug)]
pub struct Regex {
    program: program::Program,
    flags: u32,
    names: syntax::GroupNames,
}

impl Regex {
    /// `named_character` looks up the name in a `\N{...}`. `should_stop` is polled during long work.
    pub fn new(
        pattern: Source,
        flags: u32,
        named_character: fn(&str) -> Option<char>,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Regex, Error> {
        let patience = error::Patience::new(should_stop);
        let tree = syntax::parse(pattern, flags, named_character, &patience)?;
        let mut program = program::compile(tree.root, tree.groups, matches!(pattern, Source::Str(_)))?;
        first::add_guards(&mut program, &patience)?;
        Ok(Regex { program, flags: tree.flags, names: tree.names })
    }

    /// The flags given, with those that the pattern sets or implies.
    pub fn flags(&self) -> u32 {
        self.flags
    }

    /// How many groups capture, not counting the whole match.
    pub fn groups(&self) -> usize {
        self.program.groups
    }

    pub fn group_named(&self, name: &str) -> Option<usize> {
        self.names.get(name).copied()
    }

    /// The named groups and their numbers, in the order of the pattern.
    pub fn group_names(&self) -> Vec<(&str, usize)> {
        let mut names: Vec<_> = self.names.iter().map(|(name, &number)| (name.as_str(), number)).collect();
        names.sort_unstable_by_key(|&(_, number)| number);
        names
    }

    /// Reads the replacement of a `sub` with this pattern.
    pub fn template(&self, template: Source) -> Result<Vec<Piece>, Error> {
        syntax::template::parse(template, self)
    }

    /// The bytes that this holds on the heap.
    pub fn heap_size(&self) -> usize {
        self.program.heap_size() + self.names.keys().map(|name| name.len() + 64).sum::<usize>()
    }
}
