//! Checking a program, and the shield around all of stelp's own work: a panic is a violation, never `allowed`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Map, Value};
use stelp_core::tools::Vetter;
use stelp_core::{CancelToken, Deadline, Language, Report, Rule, Source, Status, Stop, Violation, feedback};

use crate::audit::{Action, Trail};
use crate::languages::{Executable, Job};
use crate::policy::Compiled;
use crate::{Policy, Request, RequestError};

/// Runs `work`, and turns a panic in it into an `internal-error`.
pub(crate) fn shielded<T>(work: impl FnOnce() -> T) -> Result<T, Box<Violation>> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        internal_error(text.unwrap_or("a panic"))
    })
}

pub(crate) fn internal_error(cause: &str) -> Box<Violation> {
    Box::new(Violation::new(Rule::InternalError, format!("stelp failed: {cause}")))
}

/// Adds what every report has, whatever its language.
pub(crate) fn conclude(report: &mut Report, source: &Source, worked: Duration) {
    // A whole block has been unwrapped, so a fence that is still there has prose around it, or no end.
    if report.status == Status::Invalid && source.code().lines().any(|line| line.starts_with("```")) {
        for violation in report.violations.iter_mut().filter(|violation| violation.rule == Rule::SyntaxError) {
            let own = violation.help.take().map(|help| format!("{help}; ")).unwrap_or_default();
            violation.help = Some(format!("{own}send the code alone, or one Markdown code block and nothing else"));
        }
    }
    report.feedback = shielded(|| feedback::write(report, source)).unwrap_or_else(|violation| violation.message);
    report.usage.elapsed_us = u64::try_from(worked.as_micros()).unwrap_or(u64::MAX);
}

/// A request whose text has become a [`Source`].
pub(crate) struct Submission {
    pub source: Arc<Source>,
    pub request: Request,
}

impl Submission {
    pub fn new(mut request: Request) -> Result<Self, RequestError> {
        request.validate()?;
        Ok(Self { source: Arc::new(Source::new(std::mem::take(&mut request.source))), request })
    }
}

/// What a check is for, and what else it must know.
pub(crate) struct Inspection<'a> {
    pub action: Action,
    pub cancel: Option<CancelToken>,
    pub known: &'a [String],
}

impl Inspection<'_> {
    pub fn of(action: Action) -> Self {
        Self { action, cancel: None, known: &[] }
    }
}

/// The report of a check, without feedback, and the program if it was asked for and is allowed.
pub(crate) type Verdict = (Report, Option<Arc<dyn Executable>>);

impl Policy {
    /// Judges a program without running it. All violations are reported together.
    pub fn check(&self, request: Request) -> Result<Report, RequestError> {
        self.report_on(request, Action::Check)
    }

    /// A check whose report has `transpiled` if the program is allowed: SQL with its cap and filters, Java with
    /// its guards, or the guarded Python that sealed CPython would run.
    pub fn transpile(&self, request: Request) -> Result<Report, RequestError> {
        self.report_on(request, Action::Transpile)
    }

    fn report_on(&self, request: Request, action: Action) -> Result<Report, RequestError> {
        let started = Instant::now();
        let submission = Submission::new(request)?;
        let (mut report, _) = self.compiled.inspect(&submission, Inspection::of(action))?;
        conclude(&mut report, &submission.source, started.elapsed());
        if let Some(mut trail) = Trail::of(self, None)
            && let Err(violation) = trail.start(action, &submission).and_then(|()| trail.end(&report))
        {
            report = Report::checked(report.language, vec![*violation]);
            conclude(&mut report, &submission.source, started.elapsed());
        }
        Ok(report)
    }
}

impl Compiled {
    pub fn inspect(self: &Arc<Self>, submission: &Submission, how: Inspection<'_>) -> Result<Verdict, RequestError> {
        let Submission { source, request } = submission;
        let (frontend, judge) = self.language(request.language)?;
        let refused = |violation| Ok((Report::checked(request.language, vec![violation]), None));
        if source.text().len() > self.core.limits.source_bytes() {
            return refused(judge.stopped(Stop::SourceSize));
        }
        let deadline = Deadline::after(self.core.limits.timeout(), how.cancel);
        let vetter = self.vetter(&request.inputs);
        let judge = judge.with_vetter(vetter.as_deref());
        let job = Job { judge, source, request, deadline: &deadline, known: how.known };
        let verdict = shielded(|| match how.action {
            Action::Check => Ok((frontend.check(&job)?, None)),
            Action::Transpile => Ok((frontend.transpile(&job)?, None)),
            Action::Run => frontend.compile(&job),
        });
        verdict.unwrap_or_else(|violation| refused(*violation))
    }

    /// What checks code that a program passes to a tool, if any tool takes code.
    pub fn vetter(self: &Arc<Self>, inputs: &Map<String, Value>) -> Option<Arc<dyn Vetter>> {
        self.core
            .tools
            .take_code()
            .then(|| Arc::new(CodeArguments { policy: Arc::clone(self), inputs: inputs.clone() }) as _)
    }
}

/// Row filters read the inputs as the host gave them, not the variables as the program left them.
struct CodeArguments {
    policy: Arc<Compiled>,
    inputs: Map<String, Value>,
}

impl Vetter for CodeArguments {
    fn vet(&self, language: Language, code: &str) -> Result<String, Box<Violation>> {
        let unusable = |error: RequestError| Box::new(Violation::new(Rule::ToolArgumentsInvalid, error.to_string()));
        let request = Request { inputs: self.inputs.clone(), ..Request::new(language, "") };
        let submission = Submission { source: Arc::new(Source::new(code)), request };
        let (report, _) = self.policy.inspect(&submission, Inspection::of(Action::Transpile)).map_err(unusable)?;
        match (report.violations.into_iter().find(Violation::is_error), report.transpiled) {
            (None, Some(text)) => Ok(text),
            (None, None) => Err(internal_error("allowed code has no text")),
            // The program around the argument is valid, whatever the argument is.
            (Some(mut violation), _) if violation.rule == Rule::SyntaxError => {
                violation.rule = Rule::ToolArgumentsInvalid;
                violation.message = format!("the argument is not valid {language}: {}", violation.message);
                Err(Box::new(violation))
            }
            (Some(violation), _) => Err(Box::new(violation)),
        }
    }
}
