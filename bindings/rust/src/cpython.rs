//! Setting up [`Backend::Cpython`](crate::Backend::Cpython): which interpreter is sealed, and whether it can be.

use std::path::PathBuf;

use serde::Serialize;

use crate::Policy;

/// Chooses the CPython 3.12 of all later runs in this process, and with it the packages that they can import.
///
/// Without it, that is the one which `STELP_PYTHON` names, or else `python3.12` on the `PATH`. It is started once
/// outside the seal, to ask where its files are, so no policy or request can choose it.
pub fn set_interpreter(path: impl Into<PathBuf>) {
    stelp_python_sealed::set_interpreter(path.into());
}

/// One thing that the backend needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Requirement {
    /// `bubblewrap`, `interpreter`, `seal`, or a module that the policy allows.
    pub name: String,
    /// Whether it is there, and works.
    pub available: bool,
    /// What was found, or what to do.
    pub detail: String,
}

/// Tries out all that running programs under `policy` needs. It starts a worker, which later runs will use.
pub fn examine(policy: &Policy) -> Vec<Requirement> {
    let requirement = |(name, found): (String, Result<String, stelp_python_sealed::Unavailable>)| Requirement {
        name,
        available: found.is_ok(),
        detail: found.unwrap_or_else(|unavailable| unavailable.to_string()),
    };
    stelp_python_sealed::examine(&policy.compiled.core).into_iter().map(requirement).collect()
}
