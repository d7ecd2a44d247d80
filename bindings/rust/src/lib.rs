//! Check model-written Python, Java and SQL against a policy, run the Python under guard with the host's tools, and
//! tell the model how to repair what was refused.
//!
//! Everything starts from a [`Policy`]. A [`Request`] goes in and a [`Report`] comes out; a fault of stelp's own is a
//! report too, and never `allowed`.

#![warn(missing_docs)]
#![cfg_attr(not(feature = "python"), allow(dead_code, reason = "only Python's adapter runs programs"))]

pub mod audit;
mod check;
#[cfg(feature = "cpython")]
pub mod cpython;
mod describe;
mod languages;
mod policy;
mod prepared;
pub mod repair;
mod request;
mod run;
#[cfg(feature = "schema")]
pub mod schemas;
mod session;
#[cfg(feature = "python")]
pub mod verify;

pub use serde_json::{self, Value, json};
pub use stelp_core::tools::{Arguments, Attempt, CallId, NotWaiting, Outcome, Reply, ToolCall};
#[doc(hidden)]
pub use stelp_core::wording::printable;
pub use stelp_core::{
    CancelToken, Frame, Language, Limits, OutputFile, PolicyError, ProgramError, Report, Rule, Severity, Span,
    SqlReport, Status, Usage, Violation,
};

pub use crate::describe::Name;
pub use crate::policy::{Policy, ToolSpec};
pub use crate::prepared::{Overrides, Prepared};
pub use crate::request::{Backend, Request, RequestError, Timestamp};
pub use crate::run::{NoTools, Run, Step, Tools};
pub use crate::session::Session;

#[cfg(all(doctest, feature = "python"))]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "python", feature = "sql"))]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
