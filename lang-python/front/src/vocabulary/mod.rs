//! Python's words in a policy, and what the presets `standard` and `strict` hold of them.

mod advice;
mod builtins;
mod catalogue;
mod construct;
mod synonyms;

use stelp_core::wording::closest;
use stelp_core::{Language, List, Policy, Preset, Vocabulary};

pub use builtins::is_builtin;
pub use construct::Construct;
pub use synonyms::{denied_class_members, judged_as};

/// Attributes that lead from ordinary objects to code, frames, globals or classes that a program was not given.
const INTERNAL_ATTRIBUTES: [&str; 23] = [
    "__base__",
    "__bases__",
    "__builtins__",
    "__closure__",
    "__code__",
    "__globals__",
    "__import__",
    "__loader__",
    "__mro__",
    "__spec__",
    "__subclasses__",
    "ag_code",
    "ag_frame",
    "cr_code",
    "cr_frame",
    "f_back",
    "f_builtins",
    "f_code",
    "f_globals",
    "f_locals",
    "gi_code",
    "gi_frame",
    "tb_frame",
];

/// What an action plan needs to shape its data, with `asyncio` to have several tool calls out at once.
const STRICT_MODULES: [&str; 8] = ["__future__", "asyncio", "datetime", "decimal", "json", "math", "re", "typing"];

/// The public names of a standard module, each list separated by spaces.
#[derive(Clone, Copy)]
pub(crate) struct Members {
    /// Its pure API.
    offered: &'static str,
    /// What is impure, and what the module only imported for its own use.
    withheld: &'static str,
}

impl Members {
    /// `None` for a module that is not in `standard`.
    pub fn of(module: &str) -> Option<Members> {
        catalogue::members(module)
    }

    pub fn offered(self) -> impl Iterator<Item = &'static str> {
        self.offered.split_ascii_whitespace()
    }

    pub fn offers(self, name: &str) -> bool {
        has_word(self.offered, name)
    }

    /// Whether CPython 3.12 has this public name.
    pub fn has(self, name: &str) -> bool {
        self.offers(name) || has_word(self.withheld, name)
    }

    /// A name that does not exist is not refused: it raises `AttributeError`, as it does on CPython.
    fn refuses(self, name: &str) -> bool {
        let is_private = name.starts_with('_') && !matches!(name, "__all__" | "__class__" | "__doc__" | "__name__");
        is_private || has_word(self.withheld, name)
    }
}

fn has_word(words: &str, word: &str) -> bool {
    let is_edge = |at: usize| words.as_bytes().get(at).is_none_or(|&byte| byte == b' ');
    !word.is_empty() && words.match_indices(word).any(|(at, _)| is_edge(at.wrapping_sub(1)) && is_edge(at + word.len()))
}

/// The modules of `standard`.
pub fn standard_modules() -> impl Iterator<Item = &'static str> {
    catalogue::MODULES.split(' ')
}

/// Divides a dotted name into the innermost standard module that it starts with, and the member after that.
pub(crate) fn split_standard(path: &str) -> Option<(&str, Members, Option<&str>)> {
    let ends = path.match_indices('.').map(|(dot, _)| dot).chain([path.len()]);
    let (end, members) = ends.map_while(|end| Some((end, Members::of(&path[..end])?))).last()?;
    Some((&path[..end], members, path[end..].split('.').nth(1)))
}

/// Python's [`Vocabulary`].
#[derive(Clone, Copy, Debug)]
pub struct Python;

impl Vocabulary for Python {
    fn language(&self) -> Language {
        Language::Python
    }

    fn is_run(&self) -> bool {
        true
    }

    fn names(&self, _policy: &Policy, list: List) -> Vec<String> {
        match list {
            List::Syntax => Construct::ALL.iter().map(|construct| construct.name().to_owned()).collect(),
            List::Builtins => builtins::all().map(str::to_owned).collect(),
            List::Imports => standard_modules().map(str::to_owned).collect(),
            List::Attributes => INTERNAL_ATTRIBUTES.map(str::to_owned).into(),
            _ => Vec::new(),
        }
    }

    fn is_closed(&self, list: List) -> bool {
        matches!(list, List::Syntax | List::Builtins)
    }

    fn mistaken_for(&self, list: List, entry: &str) -> Option<String> {
        let (module, members, member) = split_standard(entry).filter(|_| list == List::Imports)?;
        let member = member.filter(|name| !members.has(name) && !name.starts_with('_') && !name.contains('*'))?;
        // Only a near miss is a slip: a package may have a submodule that we do not know.
        match closest(member, members.offered()) {
            Some(meant) => Some(format!("{module}.{meant}")),
            None => (module == "datetime").then(|| format!("datetime.{entry}")),
        }
    }

    fn in_preset(&self, _policy: &Policy, list: List, preset: Preset, name: &str) -> bool {
        let standard = preset == Preset::Standard;
        match list {
            List::Syntax => standard || !matches!(name, "class" | "while" | "recursion"),
            List::Builtins => !builtins::IMPURE.contains(&name),
            List::Attributes => !INTERNAL_ATTRIBUTES.contains(&name),
            List::Imports => split_standard(name).is_some_and(|(module, members, member)| {
                let package = module.split('.').next().unwrap_or(module);
                (standard || STRICT_MODULES.contains(&package)) && !member.is_some_and(|member| members.refuses(member))
            }),
            _ => false,
        }
    }

    fn advice(&self, list: List, name: &str, allows: &dyn Fn(List, &str) -> bool) -> Option<String> {
        advice::instead_of(list, name, allows)
    }
}
