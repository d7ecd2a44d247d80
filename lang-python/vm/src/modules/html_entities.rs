//! The hidden module `_html`: HTML's named character references.

use std::sync::LazyLock;

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[function!("entity(name, /)", entity)];

/// Each name, with its semicolon if it has one, and its text; sorted.
static ENTITIES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let mut all: Vec<_> = entities::ENTITIES.iter().map(|entity| (&entity.entity[1..], entity.characters)).collect();
    all.sort_unstable();
    all
});

fn entity(vm: &mut Vm, name: Str) -> Res<Option<&'static str>> {
    let found = ENTITIES.binary_search_by_key(&vm.heap.str(name), |entity| entity.0);
    Ok(found.ok().map(|index| ENTITIES[index].1))
}
