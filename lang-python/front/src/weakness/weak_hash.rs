//! `weak-hash`: MD5, SHA-1 and their elders, unless the call says `usedforsecurity=False`.

use stelp_core::Rule;

use super::value::Call;
use super::{Event, Weakness};
use crate::ast::Constant;

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::WeakHash,
    is_trigger: |name| name == "hashlib",
    find,
    message: "is a hash function with known collisions",
    help: "use `hashlib.sha256`, or pass `usedforsecurity=False` if this is only a checksum",
};

/// The algorithm of a call that makes a `hashlib` hash.
pub(super) fn algorithm<'c>(call: &'c Call<'_>) -> Option<&'c str> {
    match call.callee.origin().strip_prefix("hashlib.")? {
        "new" => call.argument(0, "name")?.text(),
        "file_digest" => call.argument(1, "digest")?.text(),
        name => Some(name).filter(|name| !name.contains('.')),
    }
}

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    let Event::Call(call) = event else { return None };
    let is_checksum = call.keyword("usedforsecurity").is_some_and(|flag| flag.constant == Some(&Constant::Bool(false)));
    let is_weak =
        |name: &&str| ["md2", "md4", "md5", "sha", "sha1", "sha-1"].iter().any(|weak| name.eq_ignore_ascii_case(weak));
    algorithm(call).filter(|name| is_weak(name) && !is_checksum)
}
