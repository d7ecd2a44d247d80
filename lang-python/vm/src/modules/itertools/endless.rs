//! `count`, `repeat` and `cycle`.

use super::{create, item_or_end, iterator, next_of, state};
use crate::heap::Step;
use crate::prelude::*;
use crate::protocol::number_operation;

iterator!(Count { next: Value, step: Value });

pub const COUNT: &[Member] = &[
    function!("__new__(cls, /, start=, step=)", new_count),
    method!("__next__(self, /)", |vm: &mut Vm, this: Handle<Count>| {
        let Count { next, step } = *vm.heap.object(this);
        state(vm, this).next = vm.binary(BinaryOp::Add, next, step)?;
        Ok(next)
    }),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Handle<Count>| {
        let Count { next, step } = *vm.heap.object(this);
        call_repr(vm, Ty::Count, &[next, step][..if step == Value::Int(1) { 1 } else { 2 }])
    }),
];

fn new_count(vm: &mut Vm, class: Class, start: Option<Value>, step: Option<Value>) -> Res<Value> {
    let [next, step] = [start.unwrap_or(Value::Int(0)), step.unwrap_or(Value::Int(1))]
        .map(|number| number.small_int().map_or(number, Value::Int));
    let is_number = |value| {
        let conversions = [name!("__index__"), name!("__int__"), name!("__float__"), name!("__complex__")];
        conversions.into_iter().any(|name| vm.heap.special(value, name).is_some())
    };
    if !is_number(next) || !is_number(step) {
        raise!(TypeError, "a number is required");
    }
    create(vm, class, Count { next, step })
}

pub(super) fn step_count(heap: &mut Heap, this: Handle<Count>) -> Step {
    let Count { next, step } = heap.object_mut(this).0;
    number_operation(BinaryOp::Add, *next, *step).map_or(Step::Unsure, |sum| Step::Item(std::mem::replace(next, sum)))
}

fn call_repr(vm: &mut Vm, ty: Ty, arguments: &[Value]) -> Res<Str> {
    let open = format!("{}(", ty.name());
    let arguments = vm.heap.tuple_of(arguments)?;
    vm.repr_items(&open, arguments.into(), ")")
}

iterator!(Repeat { item: Value; remaining: Option<i64> });

pub const REPEAT: &[Member] = &[
    function!("__new__(cls, /, object, times=)", |vm: &mut Vm, class: Class, item: Value, times: Option<i64>| {
        create(vm, class, Repeat { item, remaining: times.map(|times| times.max(0)) })
    }),
    method!("__next__(self, /)", |vm: &mut Vm, this| {
        let step = step_repeat(&mut vm.heap, this);
        item_or_end(&mut vm.heap, step)
    }),
    method!("__length_hint__(self, /)", |vm: &mut Vm, this: Handle<Repeat>| {
        vm.heap.object(this).remaining.ok_or_else(|| error!(TypeError, "len() of unsized object"))
    }),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Handle<Repeat>| match *vm.heap.object(this) {
        Repeat { item, remaining: Some(times) } => call_repr(vm, Ty::Repeat, &[item, Value::Int(times)]),
        Repeat { item, remaining: None } => call_repr(vm, Ty::Repeat, &[item]),
    }),
];

pub(super) fn step_repeat(heap: &mut Heap, this: Handle<Repeat>) -> Step {
    match heap.object_mut(this).0 {
        Repeat { remaining: Some(0), .. } => Step::Done,
        Repeat { item, remaining } => {
            *remaining = remaining.map(|remaining| remaining - 1);
            Step::Item(*item)
        }
    }
}

iterator!(Cycle { source: Value, saved: List; position: usize });

pub const CYCLE: &[Member] = &[
    function!("__new__(cls, iterable, /)", |vm: &mut Vm, class: Class, iterable: Value| {
        let (source, saved) = (vm.iter(iterable)?, vm.heap.new_list(Buf::new())?);
        create(vm, class, Cycle { source, saved, position: 0 })
    }),
    method!("__next__(self, /)", next_in_cycle),
];

fn next_in_cycle(vm: &mut Vm, this: Handle<Cycle>) -> Res<Value> {
    let Cycle { source, saved, position } = *vm.heap.object(this);
    if let Some(item) = next_of(vm, source)? {
        return vm.heap.push(saved, item).map(|()| item);
    }
    let items = vm.heap.list(saved);
    let (item, length) = (items.get(position).copied(), items.len().max(1));
    *state(vm, this) = Cycle { source: Value::Unbound, saved, position: (position + 1) % length };
    item.ok_or(Fault::Exhausted)
}
