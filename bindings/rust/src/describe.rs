//! What a policy allows, in words for a system prompt and as a table of names.

use serde::Serialize;
use stelp_core::{Judge, Language, List};

use crate::{Policy, RequestError};

/// A prompt with more names of one kind than this would drown the task.
const NAMES_IN_A_PROMPT: usize = 400;

/// A name that one of a policy's lists governs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Name {
    /// The list's key: `syntax`, `builtins`, `imports`, ...
    pub list: &'static str,
    /// As a policy writes it.
    pub name: String,
    /// Under this policy.
    pub allowed: bool,
}

impl Policy {
    /// What is allowed, and typed stubs of the tools, for a system prompt. It names no hidden table or column.
    pub fn describe(&self, language: Language) -> Result<String, RequestError> {
        let (frontend, judge) = self.compiled.language(language)?;
        let mut text =
            format!("Write {language}. It is checked before it runs, and refused unless it keeps to these rules.\n");
        text.extend(frontend.describe(judge).iter().map(|line| format!("\n- {line}")));
        let stubs: Vec<String> = self.compiled.core.tools.iter().map(|tool| tool.stub()).collect();
        if language == Language::Python && !stubs.is_empty() {
            text += "\n\nThese tools are already defined: call them, and do not import or define them. There are no \
                others. One that fails raises `ToolError`.\n\n```python\n";
            text += &stubs.join("\n\n");
            text += "\n```";
        }
        Ok(text + "\n")
    }

    /// Every name that the lists of a language are known to govern.
    pub fn names(&self, language: Language) -> Result<Vec<Name>, RequestError> {
        let (_, judge) = self.compiled.language(language)?;
        let names_of = |&list: &List| {
            let name = move |name: String| Name { list: list.key(), allowed: judge.allows(list, &name), name };
            judge.known_names(list).into_iter().map(name)
        };
        Ok(List::ALL.iter().flat_map(names_of).collect())
    }
}

/// "Allowed `noun`: a, b." It names nothing that is refused.
pub(crate) fn allowed(judge: Judge<'_>, list: List, noun: &str) -> String {
    match judge.allowed_names(list) {
        names if names.is_empty() => format!("No {noun} are allowed."),
        names => format!("Allowed {noun}: {}.", joined(&names)),
    }
}

/// The shorter of what a list allows and what it refuses, or nothing if it refuses nothing known.
pub(crate) fn list(judge: Judge<'_>, list: List, noun: &str) -> Option<String> {
    let (passing, refused): (Vec<_>, Vec<_>) =
        judge.known_names(list).into_iter().partition(|name| judge.allows(list, name));
    match refused.len() {
        0 => None,
        count if count <= passing.len() => Some(format!("Do not use these {noun}: {}.", joined(&refused))),
        _ => Some(allowed(judge, list, noun)),
    }
}

/// What a list denies by name or pattern, if anything.
pub(crate) fn denied(judge: Judge<'_>, list: List, noun: &str) -> Option<String> {
    let entries: Vec<String> =
        judge.policy().list(judge.language(), list)?.denied().iter().map(str::to_owned).collect();
    (!entries.is_empty()).then(|| format!("Do not use these {noun}: {}.", joined(&entries)))
}

fn joined(names: &[String]) -> String {
    let shown = stelp_core::wording::printable(&names[..names.len().min(NAMES_IN_A_PROMPT)].join(", "), &[]);
    if names.len() > NAMES_IN_A_PROMPT {
        format!("{shown} and {} more", names.len() - NAMES_IN_A_PROMPT)
    } else {
        shown
    }
}
