//! The front-end's tests that need no CPython; `differential/` has those that do.

#![cfg(test)]

mod harness;
mod limits;
mod policy;
mod scopes;
mod syntax;
mod weaknesses;
