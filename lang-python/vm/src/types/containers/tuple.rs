//! `tuple`, and the descriptor by which a named tuple reads a field.

use super::sequence::{Sequence, addend, item_at, iterate, joined, repetitions, subscript};
use crate::heap::TupleHasher;
use crate::prelude::*;
use crate::protocol::Subscript;

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, iterable=, /)", |vm: &mut Vm, class: Class, iterable: Option<Value>| {
        let tuple = iterable.map_or(Ok(Heap::EMPTY_TUPLE), |iterable| vm.to_tuple(iterable))?;
        vm.heap.wrap(class, tuple)
    }),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Tuple| {
        let close = if vm.heap.tuple(this).len() == 1 { ",)" } else { ")" };
        vm.repr_once(this.into(), "(...)", |vm| vm.repr_items("(", this.into(), close))
    }),
    method!("__hash__(self, /)", hash),
    method!("__iter__(self, /)", iterate),
    method!("__getitem__(self, key, /)", get_item),
    method!("__add__(self, value, /)", |vm: &mut Vm, this: Tuple, other: Value| {
        let other = addend(&vm.heap, other)?;
        vm.heap.new_tuple(joined(vm.meter(), vm.heap.tuple(this), vm.heap.tuple(other))?)
    }),
    method!("__mul__(self, value, /)", repeated),
    method!("__rmul__(self, value, /)", repeated),
];

pub type Shared = super::sequence::Shared<Tuple>;

impl Sequence for Tuple {
    const NAME: &str = "tuple";

    #[inline]
    fn parts(self, heap: &Heap) -> (&[Value], &[Value]) {
        (heap.tuple(self), &[])
    }

    fn of(heap: &Heap, value: Value) -> Option<Self> {
        if let Value::Tuple(tuple) = heap.payload(value) { Some(tuple) } else { None }
    }
}

pub(super) fn hash(vm: &mut Vm, this: Tuple) -> Res<i64> {
    let mixed =
        vm.fold(this.into(), TupleHasher::START.0, |vm, mixed, item| Ok(TupleHasher(mixed).add(vm.hash(item)?).0))?;
    Ok(TupleHasher(mixed).finish(vm.heap.tuple(this).len()))
}

fn get_item(vm: &mut Vm, this: Tuple, key: Value) -> Res<Value> {
    let bounds = match subscript::<Tuple>(vm, key)? {
        Subscript::Index(index) => return item_at(&vm.heap, this, index),
        Subscript::Slice(bounds) => bounds,
    };
    let items = vm.heap.tuple(this);
    let stride = bounds.within(items.len());
    if stride.contiguous() == Some(0..items.len()) {
        return Ok(this.into());
    }
    vm.heap.new_tuple(stride.select(vm.meter(), items)?).map(Value::Tuple)
}

fn repeated(vm: &mut Vm, this: Tuple, times: Value) -> Res<Tuple> {
    let times = repetitions(vm, times)?;
    vm.heap.new_tuple(Buf::repeated(vm.meter(), vm.heap.tuple(this), times)?)
}

/// A field of a named tuple.
pub struct Field {
    pub index: i64,
}

impl Payload for Field {
    fn ty(&self) -> Ty {
        Ty::TupleField
    }

    fn trace(&self, _: &mut Tracer) {}
}

pub const FIELD_MEMBERS: &[Member] = &[
    method!("__get__(self, instance, owner=, /)", |vm: &mut Vm, this: Handle<Field>, tuple: Nullable<Tuple>| {
        tuple.0.map_or(Ok(this.into()), |tuple| item_at(&vm.heap, tuple, vm.heap.object(this).index))
    }),
    method!("__set__(self, instance, value, /)", |_: &mut Vm| -> Res<()> {
        raise!(AttributeError, "can't set attribute")
    }),
    method!("__delete__(self, instance, /)", |_: &mut Vm| -> Res<()> {
        raise!(AttributeError, "can't delete attribute")
    }),
];
