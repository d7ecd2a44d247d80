//! `weak-hash`: MD5, SHA-1 and their elders, in an HMAC too, unless the call says `usedforsecurity=False`.

use stelp_core::{Rule, Violation};

use super::value::{Call, Value};
use super::{Event, Watched, Weakness};
use crate::ast::Constant;

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::WeakHash,
    is_trigger: |name| matches!(name, "hashlib" | "hmac"),
    find,
    place,
    message: "is a hash function with known collisions",
    help: "use `hashlib.sha256`, or pass `usedforsecurity=False` if this is only a checksum",
};

/// The algorithm of a call that makes a hash, or the function's own name if the text does not tell.
pub(super) fn algorithm<'c>(call: &'c Call<'_>) -> Option<&'c str> {
    let named = |value: &'c Value<'_>| value.text().or_else(|| value.origin().strip_prefix("hashlib."));
    let origin = call.callee.origin();
    let given = match origin.split_once('.')? {
        ("hashlib", "new") => call.argument(0, "name"),
        ("hashlib", "file_digest") => call.argument(1, "digest"),
        ("hmac", "new" | "HMAC") => call.argument(2, "digestmod"),
        ("hmac", "digest") => call.argument(2, "digest"),
        ("hashlib", "?") => return Some("hashlib"),
        ("hashlib", name) => return Some(name).filter(|name| !name.contains('.')),
        _ => return None,
    };
    given.and_then(named).or(Some(origin))
}

/// Whether the algorithm of this name has known collisions.
pub fn is_weak_hash(algorithm: &str) -> bool {
    ["md2", "md4", "md5", "sha", "sha1", "sha-1"].iter().any(|weak| algorithm.eq_ignore_ascii_case(weak))
}

/// For run time: the violation, without a place, if the algorithm is weak.
pub fn weak_hash_violation(algorithm: &str) -> Option<Violation> {
    let violation =
        || Violation::new(RULE.rule, RULE.message_on(algorithm)).with_subject(algorithm).with_help(RULE.help);
    is_weak_hash(algorithm).then(violation)
}

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    let Event::Call(call) = event else { return None };
    let is_checksum = call.keyword("usedforsecurity").is_some_and(|flag| flag.constant == Some(&Constant::Bool(false)));
    algorithm(call).filter(|name| is_weak_hash(name) && !is_checksum)
}

fn place<'e>(event: &Event<'e, '_>) -> Option<Watched<'e>> {
    let Event::Call(call) = event else { return None };
    algorithm(call).filter(|name| !matches!(*name, "pbkdf2_hmac" | "scrypt")).map(|name| (name, Vec::new()))
}
