//! `weak-random`: something named as a secret is made from the `random` module, whose output can be predicted.

use stelp_core::Rule;

use super::value::Traits;
use super::{Event, Watched, Weakness, words};

pub(super) const RULE: Weakness = Weakness {
    rule: Rule::WeakRandom,
    is_trigger: |name| name == "random",
    find,
    place,
    message: "is a secret made with a predictable random generator",
    help: "use the `secrets` module, as in `secrets.token_hex(16)` or `secrets.choice(alphabet)`",
};

fn find<'e>(event: &Event<'e, '_>) -> Option<&'e str> {
    match event {
        // One pick among things that exist, such as the words of a text, makes no secret.
        Event::Naming { value, .. } if value.origin().ends_with(".choice()") => None,
        Event::Naming { name, value, .. } if value.traits.has(Traits::PREDICTABLE) && words::names_secret(name) => {
            Some(name)
        }
        _ => None,
    }
}

fn place<'e>(event: &Event<'e, '_>) -> Option<Watched<'e>> {
    match event {
        Event::Naming { name, value, .. } if value.constant.is_none() && words::names_secret(name) => {
            Some((name, Vec::new()))
        }
        _ => None,
    }
}
