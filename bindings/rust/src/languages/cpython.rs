//! Python on sealed CPython: the same check, and then guarded code in a process of its own.

use std::any::Any;
use std::sync::Arc;

use stelp_core::{Deadline, Language, Policy, Report, Violation};
use stelp_python_sealed::{Program, Run, Setup};

use super::python::variables;
use super::{Executable, Execution, Job, Launch};
use crate::check::Verdict;
use crate::{CallId, NotWaiting, Reply, Request, RequestError, Step};

struct Guarded {
    policy: Arc<Policy>,
    program: Arc<Program>,
}

/// Has a worker ready, so that starting one is no part of a program's time.
pub(super) fn can_run(policy: &Policy) -> Result<(), RequestError> {
    stelp_python_sealed::warm_up(policy)
        .map_err(|why| RequestError::new(format!("the `cpython` backend is not available: {why}")))
}

fn generate(job: &Job<'_>) -> (Report, Option<Program>) {
    let (violations, program) = Program::compile(job.judge, job.source, &variables(job), job.deadline);
    (Report::checked(Language::Python, violations), program)
}

pub(super) fn transpile(job: &Job<'_>) -> Report {
    let (mut report, program) = generate(job);
    report.transpiled = program.map(|program| program.text().to_owned());
    report
}

pub(super) fn compile(policy: &Arc<Policy>, job: &Job<'_>) -> Verdict {
    let (report, program) = generate(job);
    (report, program.map(|program| Arc::new(Guarded { policy: Arc::clone(policy), program: program.into() }) as _))
}

impl Executable for Guarded {
    fn start(&self, launch: Launch) -> Box<dyn Execution> {
        let Launch { request, broker, output, previous, in_session } = launch;
        let Request { inputs, stdin, seed, now, variables, .. } = request;
        let now = now.map(|now| now.unix_nanos());
        let setup = Setup { inputs, stdin, seed, now, variables, output, broker, in_session };
        let previous = previous.and_then(|previous| (previous as Box<dyn Any>).downcast::<Run>().ok());
        Box::new(Run::new(Arc::clone(&self.policy), Arc::clone(&self.program), setup, previous.map(|run| *run)))
    }
}

impl Execution for Run {
    fn resume(&mut self, deadline: Deadline) -> Step {
        let Some(mut report) = Run::resume(self, deadline) else { return Step::Calls(self.broker().take_due()) };
        report.error.iter_mut().for_each(super::python_errors::explain);
        Step::Done(report)
    }

    fn reply(&mut self, call: CallId, reply: Reply) -> Result<(), NotWaiting> {
        self.broker().reply(call, reply)
    }

    fn halt(&mut self, violation: Violation) -> Report {
        Run::halt(self, violation)
    }

    fn global_names(&self) -> Vec<String> {
        Run::global_names(self).to_vec()
    }
}
