//! Describes a program to the judge. Each pass states one family of facts; none of them decides what is allowed.

mod constructs;
mod loops;
mod modules;
mod recursion;
mod refusal;
pub(crate) mod tool_call;
mod top_level_await;
mod uses;
pub(crate) mod variables;

use stelp_core::{Deadline, Fact, Findings, Judge, List, Rule, Source, Stop, TextRange, Violation};

use crate::ast::{Module, Span};
use crate::vocabulary::{Construct, judged_as};
use crate::{Mode, ParseError, ParseErrorKind, parse, weakness};
pub use refusal::Refusal;
use variables::Variables;

/// What can run the program. Whatever CPython has and this lacks is `unsupported`.
pub trait Backend {
    /// `module` is a whole dotted name.
    fn has_module(&self, module: &str) -> bool;

    /// Asked only about a module that it has, and about `builtins`.
    fn has_member(&self, module: &str, member: &str) -> bool;
}

/// What a program meets besides the policy.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub mode: Mode,
    /// The variables that exist before it starts: inputs, and those of a session or of the caller of `eval`.
    pub variables: &'a [&'a str],
    /// `None` stands for CPython, which lacks nothing.
    pub backend: Option<&'a dyn Backend>,
}

pub struct Checked {
    pub violations: Vec<Violation>,
    /// Present only if no violation is an error. Its spans are in [`Source::code`].
    pub module: Option<Module>,
}

/// Parses a program and finds all its violations. `judge` must have the vocabulary [`Python`](crate::Python).
pub fn check(judge: Judge<'_>, source: &Source, environment: &Environment<'_>, deadline: &Deadline) -> Checked {
    check_as(judge, source, environment, deadline, false)
}

/// Checks the argument of `eval` or `exec`. The run is under way, so an unknown name is left to raise `NameError`.
pub fn check_evaluated(
    judge: Judge<'_>,
    source: &Source,
    environment: &Environment<'_>,
    deadline: &Deadline,
) -> Checked {
    check_as(judge, source, environment, deadline, true)
}

fn check_as(
    judge: Judge<'_>,
    source: &Source,
    environment: &Environment<'_>,
    deadline: &Deadline,
    is_evaluated: bool,
) -> Checked {
    let mut findings = Findings::new(judge);
    let module = match parse(source.code(), environment.mode, &|| deadline.check().is_err()) {
        Ok(module) => describe(&module, environment, is_evaluated, deadline, &mut findings).map(|()| Some(module)),
        Err(error) => refuse(&error, deadline, &mut findings).map(|()| None),
    };
    match module {
        Ok(module) => {
            Checked { module: module.filter(|_| !findings.has_errors()), violations: findings.finish(source) }
        }
        Err(stop) => Checked { violations: vec![judge.stopped(stop)], module: None },
    }
}

fn refuse(error: &ParseError, deadline: &Deadline, findings: &mut Findings<'_>) -> Result<(), Stop> {
    let (rule, help) = match error.kind {
        ParseErrorKind::Syntax => (Rule::SyntaxError, "write valid Python 3.12"),
        ParseErrorKind::Indentation | ParseErrorKind::Tab => {
            (Rule::SyntaxError, "indent each block by four spaces more than its header")
        }
        ParseErrorKind::Limit => (Rule::InputLimit, "split it into smaller parts, with short names for them"),
        ParseErrorKind::Unsupported => (Rule::Unsupported, ""),
        ParseErrorKind::Internal => (Rule::InternalError, ""),
        ParseErrorKind::Interrupted => return deadline.check().and(Err(Stop::Time)),
    };
    findings.note(error.span, Fact::Found { rule, subject: "", message: &error.message, help });
    Ok(())
}

fn describe(
    module: &Module,
    environment: &Environment<'_>,
    is_evaluated: bool,
    deadline: &Deadline,
    findings: &mut Findings<'_>,
) -> Result<(), Stop> {
    let variables = Variables::of(module, environment.variables, findings.judge().policy());
    let mut notes = Notes::new(findings, deadline);
    if !top_level_await::describe(&variables, &mut notes) {
        return Ok(());
    }
    constructs::describe(module, &mut notes);
    uses::describe(&variables, environment.backend, is_evaluated, &mut notes);
    loops::describe(module, &mut notes);
    recursion::describe(&variables, &mut notes);
    weakness::describe(&variables, &mut notes);
    notes.outcome
}

/// Takes the facts of every pass, and watches the deadline meanwhile.
pub(crate) struct Notes<'a, 'p> {
    findings: &'a mut Findings<'p>,
    deadline: &'a Deadline,
    count: u32,
    outcome: Result<(), Stop>,
}

impl<'a, 'p> Notes<'a, 'p> {
    pub fn new(findings: &'a mut Findings<'p>, deadline: &'a Deadline) -> Self {
        Self { findings, deadline, count: 0, outcome: Ok(()) }
    }

    pub fn judge(&self) -> Judge<'p> {
        self.findings.judge()
    }

    /// Counts a small piece of work, and says whether to go on.
    pub fn proceed(&mut self) -> bool {
        self.count = self.count.wrapping_add(1);
        if self.count.is_multiple_of(256) && self.outcome.is_ok() {
            self.outcome = self.deadline.check();
        }
        self.outcome.is_ok()
    }

    /// Says whether the fact passes.
    pub fn note(&mut self, span: Span, fact: Fact<'_>) -> bool {
        self.proceed() && self.findings.note(span, fact)
    }

    /// Says whether the use of a name passes.
    fn uses(&mut self, span: Span, list: List, name: &str) -> bool {
        let (list, name) = judged_as(self.judge(), list, name);
        self.note(span, Fact::Uses(list, name))
    }

    fn construct(&mut self, span: Span, construct: Construct) -> bool {
        self.uses(span, List::Syntax, construct.name())
    }
}

impl From<Span> for TextRange {
    fn from(span: Span) -> Self {
        Self::new(span.start, span.end)
    }
}
