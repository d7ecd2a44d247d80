//! Python: checked by the front-end, and run by the VM unless the request asks for sealed CPython.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

use stelp_core::wording::printable;
use stelp_core::{Deadline, Judge, Language, List, Policy, Report, Violation};
use stelp_python_front::{Environment, Mode};
use stelp_python_vm::{Machine, Program, Setup, ThisVm};

use super::{Executable, Execution, Frontend, Job, Launch, Registration};
use crate::{Backend, CallId, NotWaiting, Reply, Request, RequestError, Step, describe};

pub(super) const LANGUAGE: Registration =
    Registration { vocabulary: &stelp_python_front::Python, build: |policy| Ok(Box::new(Python(Arc::clone(policy)))) };

struct Python(Arc<Policy>);

struct Compiled {
    policy: Arc<Policy>,
    program: Program,
}

pub(super) fn variables<'j>(job: &Job<'j>) -> Vec<&'j str> {
    job.request.inputs.keys().chain(job.known).map(String::as_str).collect()
}

impl Executable for Compiled {
    fn start(&self, launch: Launch) -> Box<dyn Execution> {
        let Launch { request, broker, output, previous, .. } = launch;
        let Request { inputs, stdin, seed, now, variables, .. } = request;
        let now = now.map(|now| now.unix_nanos());
        let setup = Setup { inputs, stdin, seed, now, variables, output, ..Setup::new(broker) };
        Box::new(match previous.and_then(|previous| (previous as Box<dyn Any>).downcast::<Machine>().ok()) {
            Some(previous) => previous.then(self.program.clone(), setup),
            None => Machine::new(Arc::clone(&self.policy), self.program.clone(), setup),
        })
    }
}

impl Execution for Machine {
    fn resume(&mut self, deadline: Deadline) -> Step {
        let Some(mut report) = Machine::resume(self, deadline) else { return Step::Calls(self.broker().take_due()) };
        report.error.iter_mut().for_each(super::python_errors::explain);
        Step::Done(report)
    }

    fn reply(&mut self, call: CallId, reply: Reply) -> Result<(), NotWaiting> {
        self.broker().reply(call, reply)
    }

    fn halt(&mut self, violation: Violation) -> Report {
        Machine::halt(self, violation)
    }

    fn global_names(&self) -> Vec<String> {
        Machine::global_names(self)
    }
}

impl Frontend for Python {
    fn check(&self, job: &Job<'_>) -> Result<Report, RequestError> {
        let backend = (job.request.backend == Backend::Vm).then_some(&ThisVm as _);
        let environment = Environment { mode: Mode::Module, variables: &variables(job), backend };
        let checked = stelp_python_front::check(job.judge, job.source, &environment, job.deadline);
        Ok(Report::checked(Language::Python, checked.violations))
    }

    #[cfg(feature = "cpython")]
    fn transpile(&self, job: &Job<'_>) -> Result<Report, RequestError> {
        Ok(super::cpython::transpile(job))
    }

    fn can_run(&self, request: &Request) -> Result<(), RequestError> {
        match request.backend {
            Backend::Vm => Ok(()),
            #[cfg(feature = "cpython")]
            Backend::Cpython => super::cpython::can_run(&self.0),
            #[cfg(not(feature = "cpython"))]
            _ => Err(RequestError::new("this build checks Python for the `cpython` backend, but runs it only on `vm`")),
        }
    }

    fn compile(&self, job: &Job<'_>) -> Result<(Report, Option<Arc<dyn Executable>>), RequestError> {
        #[cfg(feature = "cpython")]
        if job.request.backend == Backend::Cpython {
            return Ok(super::cpython::compile(&self.0, job));
        }
        let (violations, program) = Program::compile(job.judge, job.source, &variables(job), job.deadline);
        let compiled = program.map(|program| Arc::new(Compiled { policy: Arc::clone(&self.0), program }) as _);
        Ok((Report::checked(Language::Python, violations), compiled))
    }

    fn describe(&self, judge: Judge<'_>) -> Vec<String> {
        let mut lines = vec![
            format!("Use Python 3.12. {}", surroundings(judge.policy())),
            "The result is what the program prints, and the value of its last expression.".to_owned(),
            describe::allowed(judge, List::Imports, "modules"),
        ];
        lines.extend(describe::denied(judge, List::Imports, "modules and members"));
        lines.extend(describe::list(judge, List::Syntax, "constructs"));
        lines.extend(describe::list(judge, List::Builtins, "builtins"));
        // Attributes are an open set, of which only an `only` list can be told.
        if judge.allows(List::Attributes, "any_attribute") {
            lines.push(
                "Do not use attributes that lead to internals, such as `__globals__` or `__subclasses__`.".into(),
            );
            lines.extend(describe::denied(judge, List::Attributes, "attributes"));
        } else {
            lines.push(describe::allowed(judge, List::Attributes, "attributes"));
        }
        let limits = &judge.policy().limits;
        lines.push(format!("Every loop must end, and loops may nest {} deep.", limits.loop_depth));
        lines
    }
}

/// The files that a program has, which only sealed CPython can give it.
fn surroundings(policy: &Policy) -> String {
    let paths = |folder: &str, names: &mut dyn Iterator<Item = &str>| {
        let paths: BTreeSet<String> = names.map(|name| format!("`{folder}/{}`", printable(name, &[]))).collect();
        (!paths.is_empty()).then(|| Vec::from_iter(paths).join(", "))
    };
    let read = paths("/input", &mut policy.python.mounts.iter().map(|(name, _)| name));
    let written = paths("/output", &mut policy.python.output_patterns());
    if read.is_none() && written.is_none() {
        return "There are no files, processes or network.".to_owned();
    }
    let read = read.map(|folders| format!(" You can read the files in {folders}.")).unwrap_or_default();
    let written = written.map(|files| format!(" Files that you save as {files} are returned.")).unwrap_or_default();
    format!("There is no network.{read}{written}")
}
