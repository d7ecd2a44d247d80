//! The core on its own, with a toy language in place of a front-end.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking, in its support code too")]

mod broker;
mod depth;
mod feedback;
mod guards;
mod judge;
mod policy;
mod source;

use stelp_core::{Judge, Language, List, Policy, PolicyError, Preset, Vocabulary};

/// Each name, with whether `standard` and `strict` hold it.
const NAMES: &[(List, &str, bool, bool)] = &[
    (List::Syntax, "for", true, true),
    (List::Syntax, "while", true, false),
    (List::Builtins, "print", true, true),
    (List::Builtins, "eval", false, false),
    (List::Imports, "math", true, true),
    (List::Imports, "json", true, false),
    (List::Imports, "os", false, false),
];

struct Toy;

impl Vocabulary for Toy {
    fn language(&self) -> Language {
        Language::Python
    }

    fn is_run(&self) -> bool {
        true
    }

    fn names(&self, _: &Policy, list: List) -> Vec<String> {
        NAMES.iter().filter(|entry| entry.0 == list).map(|entry| entry.1.to_owned()).collect()
    }

    fn in_preset(&self, _: &Policy, list: List, preset: Preset, name: &str) -> bool {
        let entry = NAMES.iter().find(|entry| entry.0 == list && Some(entry.1) == name.split('.').next());
        entry.is_some_and(|&(_, _, standard, strict)| if preset == Preset::Strict { strict } else { standard })
    }
}

fn parse(text: &str) -> Result<Policy, PolicyError> {
    Policy::parse(text, &[&Toy])
}

fn allows(policy: &Policy, list: List, name: &str) -> bool {
    Judge::new(policy, &Toy).allows(list, name)
}
