//! The languages of this build. Each has one adapter file here, and one line in [`ALL`].

#[cfg(feature = "cpython")]
mod cpython;
#[cfg(feature = "java")]
mod java;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "python")]
mod python_errors;
#[cfg(feature = "sql")]
mod sql;

use std::any::Any;
use std::sync::Arc;

use stelp_core::tools::Broker;
use stelp_core::{Deadline, Judge, Policy, PolicyError, Report, Source, Violation, Vocabulary};

use crate::run::OutputSink;
use crate::{CallId, NotWaiting, Reply, Request, RequestError, Step};

pub(crate) static ALL: &[Registration] = &[
    #[cfg(feature = "python")]
    python::LANGUAGE,
    #[cfg(feature = "java")]
    java::LANGUAGE,
    #[cfg(feature = "sql")]
    sql::LANGUAGE,
];

/// A language's line in the table.
pub(crate) struct Registration {
    pub vocabulary: &'static dyn Vocabulary,
    /// Called once for every policy, so it must be cheap when the language's section is untouched.
    pub build: fn(&Arc<Policy>) -> Built,
}

type Built = Result<Box<dyn Frontend>, PolicyError>;

/// One program to check. Its size is within the limit.
pub(crate) struct Job<'a> {
    pub judge: Judge<'a>,
    pub source: &'a Arc<Source>,
    /// Its text has moved to `source`.
    pub request: &'a Request,
    pub deadline: &'a Deadline,
    /// The variables that earlier programs of a session left.
    pub known: &'a [String],
}

/// A language, set up for one policy. The caller catches panics, and adds feedback and timing to reports.
pub(crate) trait Frontend: Send + Sync {
    fn check(&self, job: &Job<'_>) -> Result<Report, RequestError>;

    /// A check whose report has `transpiled`, if the program is allowed.
    fn transpile(&self, job: &Job<'_>) -> Result<Report, RequestError> {
        Err(RequestError::new(format!("{} is not transpiled", job.judge.language())))
    }

    /// Whether [`compile`](Self::compile) can give a program for this request.
    fn can_run(&self, request: &Request) -> Result<(), RequestError> {
        Err(RequestError::new(format!("stelp checks {}, but runs only Python", request.language)))
    }

    /// A check that also gives the program, if it is allowed.
    fn compile(&self, job: &Job<'_>) -> Result<(Report, Option<Arc<dyn Executable>>), RequestError> {
        Ok((self.check(job)?, None))
    }

    /// For a system prompt: one sentence or list a line. `describe::list` words a list in the usual way.
    fn describe(&self, judge: Judge<'_>) -> Vec<String>;
}

/// What a run starts with.
pub(crate) struct Launch {
    pub request: Request,
    pub broker: Broker,
    pub output: Option<OutputSink>,
    /// The last run of the session, whose variables this one inherits.
    pub previous: Option<Box<dyn Execution>>,
    /// Whether a next program may inherit this one's variables.
    #[cfg_attr(not(feature = "cpython"), allow(dead_code, reason = "the VM's variables cost nothing to keep"))]
    pub in_session: bool,
}

/// A compiled program.
pub(crate) trait Executable: Send + Sync {
    fn start(&self, launch: Launch) -> Box<dyn Execution>;
}

/// A program under way, or the variables that it left.
pub(crate) trait Execution: Any + Send {
    /// Works until the program ends, or must wait for a tool.
    fn resume(&mut self, deadline: Deadline) -> Step;
    fn reply(&mut self, call: CallId, reply: Reply) -> Result<(), NotWaiting>;
    /// Ends a program that is not running, with its output and calls so far.
    fn halt(&mut self, violation: Violation) -> Report;
    fn global_names(&self) -> Vec<String>;
}
