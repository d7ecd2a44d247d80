//! `input-sized-work`: the input sets a size at the place, and the run then exhausts a budget that the control keeps to.

use stelp_core::Rule;
use stelp_python_front::survey::Hook;

use super::{Evidence, Observation, Reading, Trial};
use crate::verify::plan::text_of;
use crate::verify::prober::Ending;
use crate::verify::trial::number;

/// A program that lets this much through has no bound worth the name. One with a lower bound may well exceed a probe's
/// small budget, which is no evidence.
const UNBOUNDED: f64 = 1e9;

pub(super) const EXHAUSTED: Evidence = Evidence {
    observation: Observation::BudgetExhausted,
    rule: Rule::InputSizedWork,
    needs_input: true,
    needs_control: true,
    // The second is a prime whose square root is past the bound, so that no search for a divisor ends early.
    payloads: || vec![10_000_000_000u64.into(), 2_305_843_009_213_693_951u64.into()],
    read,
};

fn read(trial: &mut Trial<'_>) -> Reading {
    let (trace, input) = (trial.trace, &trial.conditions.input);
    let sizes = trace.sightings.iter().flat_map(|sighting| &sighting.values).filter_map(|size| size.as_f64());
    let Some(size) = sizes.map(f64::abs).reduce(f64::max) else { return Reading::Nothing("no size was seen".into()) };
    let is_recursive = matches!(trial.place.hook, Hook::Call { is_recursive: true, .. });
    let follows_input = size >= UNBOUNDED || is_recursive && number(input).is_some_and(|input| size * 2.0 >= input);
    let input = text_of(input);
    match &trace.ending {
        Ending::Exhausted(limit) if follows_input => Reading::Shown(format!(
            "the input {input} set a size of {size:e} and the run hit the probe's {limit}, which an ordinary input keeps to"
        )),
        Ending::Returned | Ending::Exhausted(_) if !follows_input => {
            Reading::Held(format!("with the input {input} the size was only {size}"))
        }
        Ending::Returned => Reading::Held(format!("with the input {input} the run ended within its budget")),
        ending => Reading::Nothing(format!("the run {}, which is no evidence", ending.describe())),
    }
}
