//! From source to a compiled program, by way of the check.

use std::sync::Arc;

use stelp_core::{Deadline, Judge, Rule, Source, TextRange, Violation};
use stelp_python_compiler::{Error, Unit};
use stelp_python_front::{Backend, Checked, Environment, Mode, check};

use crate::catalogue;

/// A program that has passed its check. It is immutable, and any number of runs may share it.
#[derive(Clone)]
pub struct Program {
    pub(crate) unit: Arc<Unit>,
    pub(crate) source: Arc<Source>,
}

/// What this VM has, for the check.
pub struct ThisVm;

impl Backend for ThisVm {
    fn has_module(&self, module: &str) -> bool {
        catalogue::has_module(module)
    }

    fn has_member(&self, module: &str, member: &str) -> bool {
        catalogue::has_member(module, member)
    }
}

impl Program {
    /// Checks and compiles. `variables` are the names that exist before it starts. There is a program unless a
    /// violation is an error.
    pub fn compile(
        judge: Judge<'_>,
        source: &Arc<Source>,
        variables: &[&str],
        deadline: &Deadline,
    ) -> (Vec<Violation>, Option<Self>) {
        let environment = environment(Mode::Module, variables);
        let (violations, unit) = compile(check(judge, source, &environment, deadline), source);
        (violations, unit.map(|unit| Program { unit: Arc::new(unit), source: Arc::clone(source) }))
    }
}

pub(crate) fn environment<'a>(mode: Mode, variables: &'a [&'a str]) -> Environment<'a> {
    Environment { mode, variables, backend: Some(&ThisVm) }
}

pub(crate) fn compile(Checked { mut violations, module }: Checked, source: &Source) -> (Vec<Violation>, Option<Unit>) {
    let Some(module) = module else { return (violations, None) };
    match stelp_python_compiler::compile(&module, source.code(), stelp_python_compiler::Mode::Program) {
        Ok(unit) => return (violations, Some(unit)),
        Err(error @ Error::TooManyRegisters { span }) => {
            let place = source.span(TextRange::new(span.start, span.end));
            violations.push(
                Violation::new(Rule::InputLimit, error.to_string()).with_help("split it into functions").at(place),
            );
        }
        Err(error) => violations.push(Violation::new(Rule::InternalError, error.to_string())),
    }
    (violations, None)
}
