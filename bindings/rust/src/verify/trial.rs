//! Executes a plan and interprets it: the control, then each payload until one shows the weakness in 3 of 5 runs.

use serde_json::Value;
use sha2::{Digest, Sha256};
use stelp_python_front::survey::Place;

use super::evidence::{self, Reading};
use super::plan::{MARKER, Observation, Plan, text_of};
use super::prober::{Conditions, Ending, Prober, Trace};

pub(super) const RUNS: u32 = 5;
const NEEDED: u32 = 3;
const MARKER_LETTERS: usize = 10;

/// What a plan comes to. Of two, the greater says more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    /// It did not come to the place.
    Missed(String),
    /// It came to the place, but the input was not seen there.
    Untouched(String),
    Held(String),
    /// The weakness may be there, so no other plan can refute it.
    Unclear(String),
    Confirmed {
        evidence: String,
        confirmations: u32,
        payload: usize,
    },
}

/// Probes of one candidate.
pub(super) struct Bench<'b, 'a> {
    pub prober: &'b mut Prober<'a>,
    pub place: &'b Place,
    /// The program, instrumented for the place.
    pub source: String,
    pub draws_randomness: bool,
    pub seed: u64,
}

/// One run with a payload, and what it can be compared with.
pub(super) struct Trial<'t> {
    pub place: &'t Place,
    pub conditions: &'t Conditions,
    pub trace: &'t Trace,
    /// Absent if the plan has no hole.
    pub control: Option<(&'t Conditions, &'t Trace)>,
    /// Runs the plan again.
    pub rerun: &'t mut dyn FnMut(&Conditions) -> Trace,
}

/// A number, also if it is written as text.
pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse::<u128>().ok().map(|whole| whole as f64))
}

pub(super) fn payloads(plan: &Plan) -> Vec<Value> {
    match &plan.payloads[..] {
        _ if !plan.has_hole() => vec![Value::Null],
        [] => (evidence::of(plan.observe).payloads)(),
        own => own.to_vec(),
    }
}

impl Bench<'_, '_> {
    pub fn attempt(&mut self, plan: &Plan) -> Outcome {
        let is_sized = plan.observe == Observation::BudgetExhausted;
        let control = (plan.has_hole() && evidence::of(plan.observe).needs_control).then(|| {
            let usual = if is_sized { 3.into() } else { MARKER.into() };
            let conditions = self.conditions(plan.control.as_ref().unwrap_or(&usual));
            let trace = self.prober.run(&self.source, self.place, plan, &conditions);
            (conditions, trace)
        });
        let control = control.as_ref().map(|(conditions, trace)| (conditions, trace));
        if let Some((_, Trace { ending: ending @ (Ending::Broken(_) | Ending::Exhausted(_)), .. })) = control {
            return Outcome::Missed(format!("a run with an ordinary input {}", ending.describe()));
        }
        let mut best = Outcome::Missed(String::new());
        for (index, payload) in payloads(plan).iter().enumerate() {
            best = match self.repeat(plan, payload, control) {
                Outcome::Confirmed { evidence, confirmations, .. } => {
                    return Outcome::Confirmed { evidence, confirmations, payload: index };
                }
                // These payloads differ only in what a program may accept.
                held @ Outcome::Held(_) if control.is_none() => return held,
                outcome => best.or(outcome),
            };
        }
        best
    }

    fn repeat(&mut self, plan: &Plan, payload: &Value, control: Option<(&Conditions, &Trace)>) -> Outcome {
        let (mut shown, mut otherwise) = (Vec::new(), Outcome::Missed(String::new()));
        for run in 1..=RUNS {
            match self.once(plan, payload, control) {
                Ok(evidence) => shown.push(evidence),
                Err(outcome) => otherwise = otherwise.or(outcome),
            }
            // Without randomness a run that showed nothing would only be repeated.
            if run - shown.len() as u32 > RUNS - NEEDED || shown.is_empty() && !self.draws_randomness {
                break;
            }
        }
        let confirmations = shown.len() as u32;
        match shown.into_iter().next() {
            Some(evidence) if confirmations >= NEEDED => Outcome::Confirmed { evidence, confirmations, payload: 0 },
            Some(evidence) => Outcome::Unclear(format!("in fewer than {NEEDED} of {RUNS} runs, {evidence}")),
            None => otherwise,
        }
    }

    /// The evidence of one run, or what it comes to without any.
    fn once(
        &mut self,
        plan: &Plan,
        payload: &Value,
        control: Option<(&Conditions, &Trace)>,
    ) -> Result<String, Outcome> {
        let conditions = &self.conditions(payload);
        let rerun = &mut |conditions: &Conditions| self.prober.run(&self.source, self.place, plan, conditions);
        let trace = &rerun(conditions);
        let carries = |trace: &Trace| trace.sightings.iter().any(|sighting| sighting.carries);
        let is_tested = control.is_none_or(|(_, control)| carries(control) || carries(trace));
        if trace.sightings.is_empty() {
            let ending = trace.ending.describe();
            return Err(match (&trace.ending, control) {
                (Ending::Broken(_) | Ending::Exhausted(_), _) => Outcome::Missed(format!("the run {ending}")),
                (_, Some((_, control))) if !control.sightings.is_empty() => Outcome::Held(format!(
                    "an ordinary input reached the place, and with a payload the run {ending} before it"
                )),
                _ => {
                    let ending = control.map_or(ending, |(_, control)| control.ending.describe());
                    Outcome::Missed(format!("the run {ending} without reaching the place"))
                }
            });
        }
        let doubt = trace.doubt(control.map(|(_, control)| control));
        match (
            (evidence::of(plan.observe).read)(&mut Trial { place: self.place, conditions, trace, control, rerun }),
            doubt,
        ) {
            (Reading::Shown(evidence), Some(doubt)) if evidence::of(plan.observe).needs_control => {
                Err(Outcome::Unclear(format!(
                    "{evidence}, but the run met only a stand-in for `{doubt}`, and the real one may refuse the input"
                )))
            }
            (Reading::Shown(evidence), _) => Ok(evidence),
            (Reading::Held(why), _) if is_tested => Err(Outcome::Held(why)),
            (Reading::Held(_), _) => {
                Err(Outcome::Untouched("the place was reached, and no input was seen there".into()))
            }
            (Reading::Nothing(why), _) => Err(Outcome::Missed(why)),
        }
    }

    /// Each run has a marker and randomness of its own, which follow from the seed.
    fn conditions(&self, input: &Value) -> Conditions {
        let bytes = Sha256::digest([self.seed.to_le_bytes(), u64::from(self.prober.runs).to_le_bytes()].concat());
        let letters =
            bytes[8..].iter().take(MARKER_LETTERS).map(|byte| char::from(b"bcdfghjklmnpqstw"[usize::from(byte % 16)]));
        let marker: String = "zq".chars().chain(letters).collect();
        let word = |at: usize| u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
        let (input, needle) = match input.as_str().filter(|text| text.contains(MARKER)) {
            Some(text) => (text.replace(MARKER, &marker).into(), marker),
            None if input.is_null() => (Value::Null, marker),
            None => (input.clone(), text_of(input).to_lowercase()),
        };
        Conditions { input, needle, state: word(0), entropy: word(4) }
    }
}

impl Outcome {
    /// The one that says more, or else the earlier.
    fn or(self, later: Self) -> Self {
        if later.says_more_than(&self) { later } else { self }
    }

    pub fn says_more_than(&self, earlier: &Self) -> bool {
        let is_blank = matches!(earlier, Self::Missed(why) if why.is_empty());
        is_blank || std::mem::discriminant(self) != std::mem::discriminant(earlier) && self > earlier
    }
}
