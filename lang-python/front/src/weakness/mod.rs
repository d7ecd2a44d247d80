//! Weaknesses in code that is otherwise allowed. Each rule is one file and one line in [`RULES`].
//!
//! A rule sees every call with what [`flow`] knows of its arguments. The rules are advisory, and aim at the forms
//! that programs really take: they prove nothing about code that hides what it does.

mod command_injection;
mod evaluation;
mod flow;
mod input_sized_work;
mod path_traversal;
mod propagation;
mod sql_injection;
mod validation;
mod value;
mod weak_hash;
mod weak_password_hash;
mod weak_random;
mod words;

use stelp_core::Rule;

use crate::check::Notes;
use crate::check::variables::Variables;
use value::{Call, Value};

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
    /// A value is given a name: assigned, passed by keyword, stored under a key, or returned from a function.
    Naming {
        name: &'e str,
        value: &'e Value<'a>,
    },
    /// `left * right` or `left ** right`.
    Growth {
        left: &'e Value<'a>,
        right: &'e Value<'a>,
        is_power: bool,
    },
}

struct Weakness {
    rule: Rule,
    /// Whether a name that occurs in the program, or the first part of it, could lead to a finding. Most programs
    /// have none for any rule, and are not analysed at all.
    is_trigger: fn(&str) -> bool,
    /// The subject of the finding, if there is one.
    find: for<'e> fn(&Event<'e, '_>) -> Option<&'e str>,
    /// What follows the subject in the message.
    message: &'static str,
    help: &'static str,
}

pub(crate) fn describe(variables: &Variables<'_>, notes: &mut Notes<'_, '_>) {
    let judge = notes.judge();
    let is_triggered = |weakness: &Weakness| {
        let mut names = variables.module.names.texts();
        // SQL may be run by a tool of any name.
        (weakness.rule == Rule::SqlInjection && judge.policy().tools.iter().next().is_some())
            || names.any(|name| (weakness.is_trigger)(name.split('.').next().unwrap_or(name)))
    };
    let active: Vec<&Weakness> =
        RULES.iter().filter(|weakness| judge.minds(weakness.rule) && is_triggered(weakness)).collect();
    if !active.is_empty() {
        flow::follow(variables, &active, notes);
    }
}
