//! The front-end's tests that need no CPython; `differential/` has those that do.

mod harness;
mod limits;
mod policy;
mod scopes;
mod syntax;
mod weaknesses;
