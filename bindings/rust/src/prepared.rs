//! A program that is checked and compiled once, and run often.

use std::sync::Arc;
use std::time::Instant;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::audit::Action;
use crate::check::{Inspection, Submission, Verdict, conclude};
use crate::{Policy, Report, Request, RequestError, Run, Timestamp, Tools};

/// A checked and compiled program. Any number of threads may run it at once.
pub struct Prepared {
    policy: Policy,
    submission: Submission,
    verdict: Verdict,
}

/// What differs from the prepared request in one run.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Overrides {
    /// New values for inputs that the prepared request has.
    pub inputs: Map<String, Value>,
    /// Replaces [`Request::stdin`].
    pub stdin: Option<String>,
    /// Replaces [`Request::seed`].
    pub seed: Option<u64>,
    /// Replaces [`Request::now`].
    pub now: Option<Timestamp>,
}

impl Overrides {
    /// Gives an input a new value.
    #[must_use]
    pub fn input(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.inputs.insert(name.into(), value.into());
        self
    }
}

impl Policy {
    /// Checks and compiles a program. If it is refused, every run of it gives that report.
    pub fn prepare(&self, request: Request) -> Result<Prepared, RequestError> {
        let started = Instant::now();
        let submission = self.runnable(request)?;
        let mut verdict = self.compiled.inspect(&submission, Inspection::of(Action::Run))?;
        conclude(&mut verdict.0, &submission.source, started.elapsed());
        Ok(Prepared { policy: self.clone(), submission, verdict })
    }
}

impl Prepared {
    /// The report of the check.
    pub fn report(&self) -> &Report {
        &self.verdict.0
    }

    /// As [`Policy::start`].
    pub fn start(&self, overrides: Overrides) -> Result<Run, RequestError> {
        let mut request = self.submission.request.clone();
        for (name, value) in overrides.inputs {
            let unknown = || RequestError::new(format!("the program was not prepared with an input `{name}`"));
            *request.inputs.get_mut(&name).ok_or_else(unknown)? = value;
        }
        request.stdin = overrides.stdin.unwrap_or(request.stdin);
        request.seed = overrides.seed.or(request.seed);
        request.now = overrides.now.or(request.now);
        request.validate()?;
        let submission = Submission { source: Arc::clone(&self.submission.source), request };
        Ok(Run::new(self.policy.clone(), submission, Some(self.verdict.clone()), None))
    }

    /// As [`Policy::run`].
    pub fn run(&self, overrides: Overrides, tools: impl Tools) -> Result<Report, RequestError> {
        Ok(self.start(overrides)?.finish(tools))
    }
}
