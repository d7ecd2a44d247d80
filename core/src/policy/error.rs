//! What is wrong with a policy, on which line, and what was probably meant.

use std::fmt;
use std::path::Path;

use crate::wording::{did_you_mean, enumerate, inline};
use crate::{Source, TextRange};

const MESSAGE_BYTES: usize = 1_000;

/// A policy that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PolicyError {
    pub message: String,
    pub help: Option<String>,
    /// The file at fault, if the policy was read from files.
    pub file: Option<Box<Path>>,
    /// The line in the policy's text, from 1.
    pub line: Option<u32>,
    /// The keys that lead to the fault, and then perhaps the value at fault.
    pub path: Vec<String>,
}

#[doc(hidden)]
impl PolicyError {
    /// `path` is, for example, `["sql", "tables", "deny", "userz"]`; the line is found from it.
    pub fn new(path: &[&str], message: impl AsRef<str>) -> Self {
        let path = path.iter().map(|&key| key.to_owned()).collect();
        Self { message: inline(message.as_ref(), MESSAGE_BYTES), help: None, file: None, line: None, path }
    }

    #[must_use]
    pub fn with_help(mut self, help: impl AsRef<str>) -> Self {
        self.help = Some(inline(help.as_ref(), MESSAGE_BYTES));
        self
    }

    /// Helps with the closest of `candidates` to `name`, or else with all of them.
    #[must_use]
    pub fn suggesting<S: AsRef<str>>(self, name: &str, candidates: &[S]) -> Self {
        match did_you_mean(name, candidates) {
            None if candidates.is_empty() => self,
            help => self.with_help(help.unwrap_or_else(|| format!("expected one of: {}", enumerate(candidates)))),
        }
    }

    /// Sets the line, by following the path's words through the policy's text. That serves TOML and JSON alike.
    #[must_use]
    pub fn located_in(mut self, text: &str) -> Self {
        let found = self.path.iter().fold(None, |at, word| find_word(text, at.unwrap_or(0), word).or(at));
        self.line = self.line.or_else(|| found.map(|offset| line_at(text, offset)));
        self
    }

    /// From a deserialiser's message, in which serde lists the names that it expected between backticks.
    pub(super) fn from_serde(message: &str, line: Option<u32>) -> Self {
        let unknown = message.starts_with("unknown field") || message.starts_with("unknown variant");
        let error = match message.split_once(", expected").filter(|_| unknown) {
            Some((fault, expected)) => {
                let fault = fault.replacen("field", "key", 1).replacen("variant", "value", 1);
                let candidates: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
                let name = fault.split('`').nth(1).unwrap_or_default();
                Self::new(&[name], &fault).suggesting(name, &candidates)
            }
            None => Self::new(&[], message.replace("expected u64", "expected a whole number, 0 or more")),
        };
        Self { line, ..error }
    }
}

pub(super) fn line_at(text: &str, offset: usize) -> u32 {
    Source::verbatim(text).span(TextRange::from(offset..offset)).line
}

/// The first place from `from` on where `word` stands alone, outside a comment line.
fn find_word(text: &str, from: usize, word: &str) -> Option<usize> {
    let joins = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    let mut start = from;
    for line in text[from..].split_inclusive('\n') {
        let alone = |at: &usize| !line[..*at].ends_with(joins) && !line[at + word.len()..].starts_with(joins);
        if !line.trim_start().starts_with('#')
            && let Some(at) = line.match_indices(word).map(|(at, _)| at).find(alone)
        {
            return Some(start + at);
        }
        start += line.len();
    }
    None
}

impl fmt::Display for PolicyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for PolicyError {}
