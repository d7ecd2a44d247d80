//! The names that a program has without importing anything.

use super::Members;

/// The builtins that no preset holds: they run text as code, reach files or the terminal, or expose namespaces.
pub(super) const IMPURE: [&str; 17] = [
    "__build_class__",
    "__builtins__",
    "__import__",
    "__loader__",
    "__spec__",
    "breakpoint",
    "compile",
    "copyright",
    "credits",
    "eval",
    "exec",
    "globals",
    "help",
    "license",
    "locals",
    "open",
    "vars",
];

/// What a failed tool call raises.
const TOOL_ERRORS: [&str; 3] = ["ToolDenied", "ToolError", "ToolTimeout"];

pub(super) fn all() -> impl Iterator<Item = &'static str> {
    Members::of("builtins")
        .into_iter()
        .flat_map(Members::offered)
        .chain(IMPURE.into_iter().filter(|name| name.starts_with('_')))
        .chain(TOOL_ERRORS)
}

/// Whether CPython has this builtin, or stelp adds it.
pub fn is_builtin(name: &str) -> bool {
    Members::of("builtins").is_some_and(|members| members.offers(name))
        || IMPURE.contains(&name)
        || TOOL_ERRORS.contains(&name)
}
