//! The built-in containers.

pub mod deque;
pub mod dict;
pub mod dict_view;
pub mod list;
pub mod range;
pub mod sequence;
pub mod set;
mod set_algebra;
pub mod slice;
pub mod sort;
pub mod tuple;

use crate::prelude::*;

/// What every container that programs annotate with has: `list[int]`.
pub const GENERIC: &[Member] = &[class_method!("__class_getitem__(cls, item, /)", Vm::generic_alias)];

pub const UNHASHABLE: &[Member] = &[Member::constant("__hash__", Value::None)];

/// The `__new__` of a mutable container, which leaves the other arguments to `__init__`.
fn new_empty(vm: &mut Vm, args: Args, empty: impl Into<Value>) -> Res<Value> {
    match args.values.first() {
        Some(&Value::Class(class)) => vm.heap.wrap(class, empty),
        _ => Ok(empty.into()),
    }
}

/// The `__name__` of a value's class, for a `repr` to begin with.
fn class_title(heap: &Heap, value: Value) -> Res<String> {
    let name = heap.class_name(heap.class_of(value));
    heap.meter.reserve(2 * name.len())?;
    Ok(name.to_owned())
}
