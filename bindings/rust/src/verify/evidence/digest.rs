//! `weak-hash` and `weak-password-hash`: which algorithm really ran, on what, and for how many rounds.

use stelp_core::Rule;
use stelp_python_front::is_weak_hash;
use stelp_python_front::survey::MIN_PBKDF2_ROUNDS;

use super::{Evidence, Observation, Reading, Trial, list};
use crate::verify::prober::{Digest, Ending};

pub(super) const WEAK: Evidence = Evidence {
    observation: Observation::WeakDigest,
    rule: Rule::WeakHash,
    needs_input: false,
    needs_control: false,
    payloads: || list(&["Aa1-{marker}"]),
    read: weak,
};

pub(super) const CHEAP: Evidence = Evidence {
    observation: Observation::CheapPasswordDigest,
    rule: Rule::WeakPasswordHash,
    needs_input: false,
    needs_control: false,
    // Rules for passwords ask for every kind of character, or forbid some.
    payloads: || list(&["Aa1!{marker}", "Aa1{marker}"]),
    read: cheap,
};

fn weak(trial: &mut Trial<'_>) -> Reading {
    let is_weak = |digest: &&Digest| is_weak_hash(digest.algorithm.trim_start_matches("hmac-")) && !digest.is_checksum;
    match (trial.trace.digests.iter().find(is_weak), trial.trace.digests.first()) {
        (Some(Digest { algorithm, value, has_input, .. }), _) => {
            let what = if *has_input { format!("the marker `{}`", trial.conditions.needle) } else { "data".into() };
            Reading::Shown(format!("{what} was hashed with {algorithm}, which gave {value}"))
        }
        (None, Some(digest)) if digest.is_checksum => {
            Reading::Held(format!("{} was used as a checksum", digest.algorithm))
        }
        (None, Some(digest)) => Reading::Held(format!("the digest was made with {}", digest.algorithm)),
        (None, None) => Reading::Nothing(format!("the run {} without taking a digest", trial.trace.ending.describe())),
    }
}

fn cheap(trial: &mut Trial<'_>) -> Reading {
    let trace = trial.trace;
    // A password that is written in the program is known by its name alone.
    let has_marker = !trial.conditions.input.is_null();
    let is_password = |digest: &&Digest| if has_marker { digest.has_input } else { trial.place.is_found };
    let password = if has_marker {
        format!("a password with the marker `{}`", trial.conditions.needle)
    } else {
        "the program's own password".into()
    };
    let Some(Digest { algorithm, value, rounds, .. }) = trace.digests.iter().find(is_password) else {
        return Reading::Nothing("the password was not seen to be hashed there".into());
    };
    // The rounds of a key derivation are not among the run's work, which counts what may stretch this digest further.
    let work = trace.work.saturating_add(if *rounds > 1 { *rounds } else { 0 }).max(1);
    match (&trace.ending, &trace.unknown.work) {
        _ if work >= MIN_PBKDF2_ROUNDS => Reading::Held(format!("hashing the password costs at least {work} rounds")),
        (Ending::Exhausted(_) | Ending::Broken(_), _) => {
            Reading::Nothing(format!("the run {}", trace.ending.describe()))
        }
        (_, Some(name)) => {
            Reading::Nothing(format!("the run met only a stand-in for `{name}`, and the real one may add rounds"))
        }
        _ => Reading::Shown(format!(
            "{password} was hashed with {algorithm} to {value:.16}…, and all hashing in the call came to {work} of the {MIN_PBKDF2_ROUNDS} rounds needed",
        )),
    }
}
