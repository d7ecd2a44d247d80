//! The policy, the judge and the report that all languages share.
//!
//! Front-ends describe a program as [`Fact`]s; the [`Judge`] holds them against a [`Policy`] and makes
//! [`Violation`]s. No parser lives here: a language brings its names and presets as a [`Vocabulary`].
//!
//! The crate `stelp` exports some of these types. What only our own crates may call on them is `#[doc(hidden)]`.

mod deadline;
pub mod feedback;
pub mod json;
mod judge;
mod language;
pub mod policy;
mod report;
mod rule;
mod source;
pub mod tools;
mod violation;
pub mod wording;

pub use deadline::{CancelToken, Deadline};
pub use judge::{Candidates, Fact, Findings, JavaFact, JavaMember, JavaType, Judge, Route, SqlFact, SqlName, Stop};
pub use language::{Language, Vocabulary};
pub use policy::{Level, Limits, List, NameList, Policy, PolicyError, Preset};
pub use report::{Frame, OutputFile, ProgramError, Report, SqlReport, Status, Usage};
pub use rule::Rule;
pub use source::{Source, Span, TextRange};
pub use violation::{Severity, Violation};
