//! Confirms weaknesses in Python by running it: check, list candidates, and for each one propose, validate, execute
//! and interpret probe plans.
//!
//! Probes run in the VM, with harmless random markers, scripted tools, and stand-ins for files, processes and
//! databases. They aim at code that is honestly mistaken: a program that looks for the probe can mislead it.

mod evidence;
mod plan;
mod prober;
mod proposal;
mod templates;
mod trial;
mod verdict;

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use serde::Deserialize;
use stelp_core::wording::{enumerate, inline};
use stelp_core::{Deadline, Level, Source};
use stelp_python_front::survey::{Place, Survey};

pub use self::plan::{Observation, Plan};
use self::prober::Prober;
use self::proposal::Question;
use self::trial::{Bench, Outcome, RUNS};
pub use self::verdict::{Author, Candidate, Probe, Verdict, Verification};
use crate::check::shielded;
use crate::repair::Model;
use crate::{Backend, CancelToken, Language, Policy, Report, Request, RequestError, Rule, Severity, Violation};

const VERSION: u32 = 1;
/// Beyond these, only static findings are candidates.
const MAX_CANDIDATES: usize = 200;
/// How many candidates of one program a model is asked about.
const MAX_QUESTIONS: usize = 8;
const EVIDENCE_BYTES: usize = 1_000;

/// How to verify.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "VerifyOptions"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Tried before the built-in ones; at most 64.
    pub plans: Vec<Plan>,
    /// Weakness rules to probe although the policy has them off.
    pub rules: Vec<Rule>,
    /// After this long no further run starts. By default 60,000.
    pub timeout_ms: u64,
    /// Ends the run under way, and leaves the other candidates inconclusive.
    #[serde(skip)]
    pub cancel: CancelToken,
}

impl Default for Options {
    fn default() -> Self {
        Self { plans: Vec::new(), rules: Vec::new(), timeout_ms: 60_000, cancel: CancelToken::new() }
    }
}

impl Policy {
    /// Checks a Python program and probes each place where a weakness could be. `model` is asked for plans where the
    /// others confirm nothing. No real tool is called, and the request's `seed` fixes the markers.
    pub fn verify(
        &self,
        request: Request,
        model: Option<&dyn Model>,
        options: &Options,
    ) -> Result<Verification, RequestError> {
        let started = Instant::now();
        if request.language != Language::Python {
            return Err(RequestError::new(format!("stelp checks {}, but verifies only Python", request.language)));
        }
        if let Some(rule) = options.rules.iter().find(|&&rule| evidence::of_rule(rule).is_none()) {
            let known: Vec<&str> = evidence::ALL.iter().map(|evidence| evidence.rule.name()).collect();
            return Err(RequestError::new(format!("`{rule}` has no probe; these have: {}", enumerate(&known))));
        }
        if options.plans.len() > plan::MAX_PLANS {
            return Err(RequestError::new(format!("there are more than {} plans", plan::MAX_PLANS)));
        }
        let check = self.check(Request { backend: Backend::Cpython, ..request.clone() })?;
        let mut verification = Verification {
            version: VERSION,
            not_run: refusal(&check),
            check,
            candidates: Vec::new(),
            model_error: None,
            runs: 0,
            elapsed_us: 0,
        };
        let probed = shielded(|| self.probe(&request, model, options, &mut verification));
        if let Err(fault) = probed.as_ref() {
            verification.not_run = Some(fault.message.clone());
        }
        probed.unwrap_or(Ok(()))?;
        let why = verification.not_run.clone().unwrap_or_else(|| "it was not probed".into());
        for finding in verification.check.violations.iter().filter(|finding| evidence::of_rule(finding.rule).is_some())
        {
            if !verification.candidates.iter().any(|candidate| is_same(&candidate.weakness, finding)) {
                verification.candidates.push(inconclusive(finding.clone(), true, &why));
            }
        }
        verification.candidates.sort_by_key(|candidate| candidate.weakness.span.map(|span| span.start_byte));
        verification.elapsed_us = u64::try_from(started.elapsed().as_micros()).unwrap_or(u64::MAX);
        Ok(verification)
    }

    fn probe(
        &self,
        request: &Request,
        mut model: Option<&dyn Model>,
        options: &Options,
        into: &mut Verification,
    ) -> Result<(), RequestError> {
        if into.not_run.is_some() {
            return Ok(());
        }
        let (core, source) = (&self.compiled.core, &Source::new(request.source.as_str()));
        let deadline = &Deadline::after(Duration::from_millis(options.timeout_ms), Some(options.cancel.clone()));
        let Some(survey) = &Survey::of(self.compiled.language(Language::Python)?.1, source, &request.inputs, deadline)
        else {
            into.not_run = Some("the time for verifying ran out, or the host cancelled".into());
            return Ok(());
        };
        let is_wanted = |rule| {
            core.rules.of(rule) != Level::Off
                || options.rules.contains(&rule)
                || options.plans.iter().any(|plan| plan.observe.rule() == rule)
        };
        let places = survey.places.iter().filter(|place| is_wanted(place.rule));
        let mut candidates: Vec<(&Place, Candidate)> =
            places.map(|place| (place, candidate(place, source, &into.check))).collect();
        candidates.sort_by_key(|(place, _)| !place.is_found);
        candidates.truncate(MAX_CANDIDATES);
        let entries = &survey.entries();
        let validate = &|plan: &Plan| plan.validate(entries, core);
        for (number, plan) in (1..).zip(&options.plans) {
            let has_candidate = candidates.iter().any(|(_, candidate)| is_for(plan, candidate));
            let aimless = || format!("no candidate of `{}` is there", plan.observe.rule());
            let valid = validate(plan).and_then(|()| has_candidate.then_some(()).ok_or_else(aimless));
            valid.map_err(|fault| RequestError::new(format!("plan {number} cannot be used: {fault}")))?;
        }
        let prober = &mut Prober::new(self, request, deadline, &options.cancel);
        let (seed, mut questions) = (request.seed.unwrap_or_else(|| RandomState::new().hash_one(0)), 0);
        for (place, candidate) in candidates {
            let Some(evidence) = evidence::of_rule(place.rule) else { continue };
            let draws_randomness = survey.draws_randomness();
            let bench = Bench { prober, place, source: survey.instrumented(place), draws_randomness, seed };
            let mut inquiry = Inquiry { bench, best: Outcome::Missed(String::new()), probe: None };
            for plan in options.plans.iter().filter(|plan| is_for(plan, &candidate)) {
                inquiry.attempt(Author::Host, plan.clone());
            }
            for plan in templates::plans(survey, place, evidence).into_iter().filter(|plan| validate(plan).is_ok()) {
                inquiry.attempt(Author::Template, plan);
                // Each further run would stretch a hash again, and other values around a password change nothing.
                if place.rule == Rule::WeakPasswordHash && matches!(inquiry.best, Outcome::Held(_)) {
                    break;
                }
            }
            let mut candidate = inquiry.conclude(candidate);
            let is_open = candidate.verdict == Verdict::Inconclusive
                || candidate.verdict == Verdict::Refuted && evidence.needs_control;
            if let Some(asked) = model.filter(|_| is_open && questions < MAX_QUESTIONS && deadline.check().is_ok()) {
                questions += 1;
                let question =
                    Question { source, entries, weakness: &candidate.weakness, evidence, so_far: &candidate.evidence };
                match proposal::ask(asked, &question, validate) {
                    Ok(Ok(plans)) => {
                        plans.into_iter().for_each(|plan| inquiry.attempt(Author::Model, plan));
                        candidate = inquiry.conclude(candidate);
                    }
                    Ok(Err(fault)) => {
                        candidate.evidence += &format!("; the model's plan was refused: {}", inline(&fault, 300))
                    }
                    Err(error) => (model, into.model_error) = (None, Some(inline(&error.to_string(), EVIDENCE_BYTES))),
                }
            }
            into.candidates.push(candidate);
            into.runs = prober.runs;
        }
        Ok(())
    }
}

/// Why a program must not be run. A weakness rule that blocks is no reason: probing it is what was asked for.
fn refusal(check: &Report) -> Option<String> {
    let error = check.violations.iter().find(|found| found.is_error() && evidence::of_rule(found.rule).is_none())?;
    let line = error.span.map(|span| format!(" on line {}", span.line)).unwrap_or_default();
    Some(format!("the check refuses the program{line}: {}", error.message))
}

fn is_same(one: &Violation, other: &Violation) -> bool {
    (one.rule, one.span) == (other.rule, other.span)
}

fn is_for(plan: &Plan, candidate: &Candidate) -> bool {
    let is_there = |line| candidate.weakness.span.is_some_and(|span| (span.line..=span.end_line).contains(&line));
    plan.observe.rule() == candidate.weakness.rule && plan.line.is_none_or(is_there)
}

fn inconclusive(weakness: Violation, flagged: bool, why: &str) -> Candidate {
    Candidate { weakness, flagged, verdict: Verdict::Inconclusive, evidence: why.into(), probe: None }
}

fn candidate(place: &Place, source: &Source, check: &Report) -> Candidate {
    let weakness = Violation::new(place.rule, &place.message).with_subject(&place.subject).with_help(place.help);
    let mut weakness = weakness.at(source.span(place.span.into()));
    weakness.severity = Severity::Warning;
    let finding = check.violations.iter().find(|finding| is_same(finding, &weakness));
    inconclusive(finding.cloned().unwrap_or(weakness), finding.is_some(), "")
}

/// The plans that one candidate has met so far.
struct Inquiry<'b, 'a> {
    bench: Bench<'b, 'a>,
    best: Outcome,
    probe: Option<Probe>,
}

impl Inquiry<'_, '_> {
    fn attempt(&mut self, author: Author, mut plan: Plan) {
        if matches!(self.best, Outcome::Confirmed { .. }) {
            return;
        }
        let outcome = self.bench.attempt(&plan);
        let (mut runs, mut confirmations) = (1, 0);
        if let Outcome::Confirmed { confirmations: count, payload, .. } = outcome {
            plan.payloads =
                trial::payloads(&plan).into_iter().skip(payload).take(1).filter(|payload| !payload.is_null()).collect();
            (runs, confirmations) = (RUNS, count);
        }
        if outcome.says_more_than(&self.best) {
            (self.best, self.probe) = (outcome, Some(Probe { author, plan, runs, confirmations }));
        }
    }

    fn conclude(&self, mut candidate: Candidate) -> Candidate {
        let (verdict, evidence) = match &self.best {
            Outcome::Confirmed { evidence, .. } => (Verdict::Confirmed, evidence.as_str()),
            Outcome::Held(why) => (Verdict::Refuted, why.as_str()),
            Outcome::Missed(why) if why.is_empty() => {
                (Verdict::Inconclusive, "no input that a probe could fill leads to the place")
            }
            Outcome::Missed(why) | Outcome::Untouched(why) | Outcome::Unclear(why) => {
                (Verdict::Inconclusive, why.as_str())
            }
        };
        candidate.probe = self.probe.clone().filter(|_| verdict != Verdict::Inconclusive).map(|mut probe| {
            probe.plan.line = candidate.weakness.span.map(|span| span.line);
            probe
        });
        Candidate { verdict, evidence: inline(evidence, EVIDENCE_BYTES), ..candidate }
    }
}
