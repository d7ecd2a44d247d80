//! From source to guarded code, by way of the check; and from a place in that code back to the source.

use std::sync::Arc;

use stelp_core::{Deadline, Judge, Rule, Source, Span, Violation};
use stelp_python_front::{Checked, Environment, Mode, check, check_evaluated};

use crate::generate::{self, Guarded, Purpose};
use crate::protocol::Position;

/// A program that has passed its check. It is immutable, and any number of runs may share it.
pub struct Program {
    code: Guarded,
    source: Arc<Source>,
    pub(crate) is_guarded: bool,
}

impl Program {
    /// Checks a program and generates its guarded code. `variables` are the names that exist before it starts. There
    /// is a program unless a violation is an error.
    pub fn compile(
        judge: Judge<'_>,
        source: &Arc<Source>,
        variables: &[&str],
        deadline: &Deadline,
    ) -> (Vec<Violation>, Option<Self>) {
        let (violations, code) = guard(judge, source, Purpose::Program, variables, deadline);
        (violations, code.map(|code| Self { code, source: Arc::clone(source), is_guarded: true }))
    }

    #[cfg(feature = "unguarded")]
    pub(crate) fn unguarded(text: &str) -> Self {
        Self { code: Guarded { text: text.into(), marks: Vec::new() }, source: Arc::default(), is_guarded: false }
    }

    /// What CPython runs.
    pub fn text(&self) -> &str {
        &self.code.text
    }

    /// The part of the source that the smallest piece of code around `position` was made from.
    pub(crate) fn span(&self, [line, end_line, column, end_column]: Position) -> Option<Span> {
        let offset = |line: usize, column: usize| {
            let before = self.code.text.split_inclusive('\n').take(line.checked_sub(1)?);
            before.map(str::len).sum::<usize>().checked_add(column)
        };
        let (start, end) = (offset(line, column)?, offset(end_line, end_column)?);
        let around = self.code.marks.iter().filter(|(range, _)| range.start <= start && end <= range.end);
        around.min_by_key(|(range, _)| range.len()).map(|&(_, span)| self.source.span(span.into()))
    }
}

pub(crate) fn guard(
    judge: Judge<'_>,
    source: &Source,
    purpose: Purpose,
    variables: &[&str],
    deadline: &Deadline,
) -> (Vec<Violation>, Option<Guarded>) {
    let mode = if purpose == Purpose::Eval { Mode::Expression } else { Mode::Module };
    let environment = Environment { mode, variables, backend: None };
    let check = if purpose == Purpose::Program { check } else { check_evaluated };
    let Checked { mut violations, module } = check(judge, source, &environment, deadline);
    let Some(module) = module else { return (violations, None) };
    let (name, span) = match generate::generate(&module, source, judge, purpose) {
        Ok(code) => match variables.iter().find(|name| name.starts_with(generate::PREFIX)) {
            None => return (violations, Some(code)),
            Some(name) => (*name, None),
        },
        Err((name, span)) => (name, Some(source.span(span.into()))),
    };
    let mut reserved = Violation::new(Rule::Unsupported, format!("the name `{name}` is reserved on this backend"));
    reserved.span = span;
    violations.push(reserved.with_subject(name).with_help("choose another name"));
    (violations, None)
}
