//! `weak-password-hash`: a password goes into a fast hash function, or into PBKDF2 with few rounds.

use stelp_core::Rule;

use super::value::Traits;
use super::{Event, Watched, Weakness, weak_hash};
use crate::ast::Constant;

pub const MIN_PBKDF2_ROUNDS: i64 = 100_000;

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::WeakPasswordHash,
    is_trigger: weak_hash::RULE.is_trigger,
    find,
    place,
    message: "hashes a password so fast that guessing it is cheap",
    help: "use `hashlib.pbkdf2_hmac` with a random salt and 600,000 rounds",
};

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    let (Event::Call(call), Some((algorithm, _))) = (event, place(event)) else { return None };
    let is_weak = match algorithm {
        "scrypt" => false,
        "pbkdf2_hmac" => matches!(call.argument(3, "iterations")?.constant, Some(Constant::Int(..MIN_PBKDF2_ROUNDS))),
        _ => call.all().has(Traits::PASSWORD),
    };
    is_weak.then_some(algorithm)
}

fn place<'e>(event: &Event<'e, '_>) -> Option<Watched<'e>> {
    let Event::Call(call) = event else { return None };
    let updated = || call.callee.origin().strip_prefix("hashlib.")?.strip_suffix("().update");
    let algorithm = weak_hash::algorithm(call).or_else(updated)?;
    (algorithm == "pbkdf2_hmac" || !call.is_constant()).then_some((algorithm, Vec::new()))
}
