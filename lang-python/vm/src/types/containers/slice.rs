//! `slice`, which compares and hashes as the tuple of its three parts.

use super::{sequence, tuple};
use crate::native::comparisons;
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, first, stop=, step=, /)", |vm: &mut Vm, _: Value, first, stop: Option<Value>, step| {
        let (start, stop) = stop.map_or((Value::None, first), |stop| (first, stop));
        vm.heap.new_slice(start, stop, step)
    }),
    getter!("start", |vm: &mut Vm, this| part(vm, this, 0)),
    getter!("stop", |vm: &mut Vm, this| part(vm, this, 1)),
    getter!("step", |vm: &mut Vm, this| part(vm, this, 2)),
    method!("__repr__(self, /)", |vm: &mut Vm, this| vm.repr_items("slice(", parts(this).into(), ")")),
    method!("__hash__(self, /)", |vm: &mut Vm, this| tuple::hash(vm, parts(this))),
    method!("indices(self, length, /)", |vm: &mut Vm, this, length| {
        let length = vm.index(length)?;
        vm.call_library("_ranges", "indices", &[this, length])
    }),
];

pub const COMPARISONS: &[Member] = comparisons!(compare);

fn compare(vm: &mut Vm, op: CompareOp, this: Value, other: Value) -> Res<Value> {
    match other {
        Value::Slice(other) => sequence::compare(vm, op, parts(this), other.into()),
        _ => Ok(Value::NotImplemented),
    }
}

fn parts(slice: Value) -> Tuple {
    if let Value::Slice(parts) = slice { parts } else { Heap::EMPTY_TUPLE }
}

fn part(vm: &mut Vm, this: Value, index: usize) -> Res<Option<Value>> {
    Ok(vm.heap.tuple(parts(this)).get(index).copied())
}
