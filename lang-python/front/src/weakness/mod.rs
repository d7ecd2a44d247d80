//! Weaknesses in code that is otherwise allowed. Each rule is one file and one line in [`RULES`].
//!
//! A rule sees every call with what [`flow`] knows of its arguments. The rules are advisory, and aim at the forms
//! that programs really take: they prove nothing about code that hides what it does. A rule also names the places
//! where its weakness could be although it finds none, for a probe to try.

mod command_injection;
mod evaluation;
mod flow;
mod input_sized_work;
mod path_traversal;
mod place;
mod propagation;
mod sql_injection;
mod validation;
mod value;
mod weak_hash;
mod weak_password_hash;
mod weak_random;
pub(crate) mod words;

use stelp_core::Rule;

use crate::ast::{BinaryOp, Span};
use crate::check::Notes;
use crate::check::variables::Variables;
pub use place::{Hook, Place};
use value::{Call, Value};
pub use weak_hash::{is_weak_hash, weak_hash_violation};
pub use weak_password_hash::MIN_PBKDF2_ROUNDS;

const RULES: [Weakness; 7] = [
    command_injection::RULE,
    input_sized_work::RULE,
    path_traversal::RULE,
    sql_injection::RULE,
    weak_hash::RULE,
    weak_password_hash::RULE,
    weak_random::RULE,
];

/// What a rule is shown.
enum Event<'e, 'a> {
    Call(&'e Call<'a>),
    /// A value is given a name: assigned, passed by keyword, stored under a key, appended, or returned.
    Naming {
        name: &'e str,
        value: &'e Value<'a>,
        value_span: Span,
    },
    /// `left * right`, `left ** right` or `left << right`.
    Growth {
        left: &'e Value<'a>,
        right: &'e Value<'a>,
        op: BinaryOp,
        is_augmented: bool,
    },
    /// A value that the test of a `while` reads, or a test directly inside `while True`.
    LoopBound {
        value: &'e Value<'a>,
        /// The body adds to or subtracts from a variable of the test.
        counts: bool,
    },
}

/// The subject of a place, and which arguments a probe is shown.
type Watched<'e> = (&'e str, Vec<usize>);

struct Weakness {
    rule: Rule,
    /// Whether a name that occurs in the program, or the first part of it, could lead to a finding. Most programs
    /// have none for any rule, and are not analysed at all.
    is_trigger: fn(&str) -> bool,
    /// The subject of the finding, if there is one.
    find: for<'e> fn(&Event<'e, '_>) -> Option<&'e str>,
    /// Whether a probe could see the weakness here. It holds wherever `find` does.
    place: for<'e> fn(&Event<'e, '_>) -> Option<Watched<'e>>,
    /// What follows the subject in the message.
    message: &'static str,
    help: &'static str,
}

pub(crate) fn describe(variables: &Variables<'_>, notes: &mut Notes<'_, '_>) {
    let judge = notes.judge();
    let is_triggered = |weakness: &Weakness| {
        let mut names = variables.module.names.texts();
        // A tool of any name may run SQL or a command, or open a file.
        let concerns_tools = matches!(weakness.rule, Rule::SqlInjection | Rule::CommandInjection | Rule::PathTraversal);
        (concerns_tools && judge.policy().tools.iter().next().is_some())
            || names.any(|name| (weakness.is_trigger)(name.split('.').next().unwrap_or(name)))
    };
    let active: Vec<&Weakness> =
        RULES.iter().filter(|weakness| judge.minds(weakness.rule) && is_triggered(weakness)).collect();
    if !active.is_empty() {
        flow::follow(variables, &active, notes, None);
    }
}

/// The places of every rule, whatever its level, in the order of the text.
pub(crate) fn places(variables: &Variables<'_>, notes: &mut Notes<'_, '_>) -> Vec<Place> {
    let mut places = Vec::new();
    flow::follow(variables, &RULES.each_ref(), notes, Some(&mut places));
    places.sort_by_key(|place| (place.span.start, place.span.end, place.rule, !place.is_found));
    places.dedup_by_key(|place| (place.span, place.rule));
    places
}
