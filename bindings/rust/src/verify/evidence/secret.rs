//! `weak-random`: the secret is predicted from the state of `random`, without the system's entropy.

use serde_json::Value;
use stelp_core::Rule;

use super::{Evidence, Observation, Reading, Trial, list, quoted};
use crate::verify::plan::text_of;
use crate::verify::prober::{Conditions, Trace};

pub(super) const PREDICTED: Evidence = Evidence {
    observation: Observation::PredictedSecret,
    rule: Rule::WeakRandom,
    needs_input: false,
    needs_control: false,
    payloads: || list(&["{marker}"]),
    read,
};

fn secrets(trace: &Trace) -> Vec<&Value> {
    trace.sightings.iter().flat_map(|sighting| &sighting.values).collect()
}

fn read(trial: &mut Trial<'_>) -> Reading {
    let (conditions, secret) = (trial.conditions, secrets(trial.trace));
    let Some(last) = secret.last().filter(|last| !last.is_null()) else {
        return Reading::Nothing("the value is no text or number".into());
    };
    let same_state = (trial.rerun)(&Conditions { entropy: !conditions.entropy, ..conditions.clone() });
    if secrets(&same_state) != secret {
        return Reading::Held(
            "the same state of `random` gave another value, so it draws on the system's entropy".into(),
        );
    }
    let other_state = (trial.rerun)(&Conditions { state: !conditions.state, ..conditions.clone() });
    if secrets(&other_state) == secret {
        return Reading::Held("the value does not depend on `random`".into());
    }
    if let Some(name) = &trial.trace.unknown.text {
        return Reading::Nothing(format!("the run met only a stand-in for `{name}`, and the real one may add entropy"));
    }
    let secret = quoted(&text_of(last));
    Reading::Shown(format!(
        "{secret} was predicted from the state of `random` alone, and another state gave another value"
    ))
}
