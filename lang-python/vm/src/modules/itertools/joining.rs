//! The iterators that join sources or neighbouring items.

use super::{create, iterator, next_of, state, step_source};
use crate::heap::Step;
use crate::prelude::*;
use crate::protocol::number_operation;

iterator!(Chain { iterables: Value, current: Value });

pub const CHAIN: &[Member] = &[
    function!("__new__(cls, /, *iterables)", |vm: &mut Vm, class: Class, all: Tuple| new_chain(vm, class, all.into())),
    class_method!("from_iterable(cls, iterable, /)", new_chain),
    method!("__next__(self, /)", next_in_chain),
];

fn new_chain(vm: &mut Vm, class: Class, iterables: Value) -> Res<Value> {
    let iterables = vm.iter(iterables)?;
    create(vm, class, Chain { iterables, current: Value::Unbound })
}

pub(super) fn step_chain(heap: &mut Heap, this: Handle<Chain>) -> Res<Step> {
    match step_source(heap, heap.object(this).current)? {
        Step::Done => {
            heap.object_mut(this).0.current = Value::Unbound;
            Ok(Step::Unsure)
        }
        step => Ok(step),
    }
}

fn next_in_chain(vm: &mut Vm, this: Handle<Chain>) -> Res<Value> {
    vm.repeat((), |vm, ()| {
        let Chain { iterables, current } = *vm.heap.object(this);
        if let Some(item) = next_of(vm, current)? {
            return Ok(Break(item));
        } else if current != Value::Unbound {
            // A turn of its own, or a replay would find that the stepper had taken this branch away.
            state(vm, this).current = Value::Unbound;
            return Ok(Continue(()));
        }
        let Some(iterable) = next_of(vm, iterables)? else {
            *state(vm, this) = Chain { iterables: Value::Unbound, current: Value::Unbound };
            return Err(Fault::Exhausted);
        };
        state(vm, this).current = vm.iter(iterable)?;
        Ok(Continue(()))
    })
}

iterator!(ZipLongest { sources: List, filler: Value; active: usize });

pub const ZIP_LONGEST: &[Member] = &[
    function!("__new__(cls, /, *iterables, fillvalue=)", |vm: &mut Vm, class: Class, all: Tuple, filler: Value| {
        let sources = vm.map(all.into(), Vm::iter)?;
        create(vm, class, ZipLongest { sources, filler, active: vm.heap.list(sources).len() })
    }),
    method!("__next__(self, /)", next_row),
];

fn next_row(vm: &mut Vm, this: Handle<ZipLongest>) -> Res<Tuple> {
    let ZipLongest { sources, filler, .. } = *vm.heap.object(this);
    let width = vm.heap.list(sources).len();
    let row = vm.once(|vm| vm.heap.new_list(Buf::filled(vm.meter(), filler, width)?))?;
    vm.repeat(0, |vm, column: usize| {
        if vm.heap.object(this).active == 0 {
            return Err(Fault::Exhausted);
        }
        let Some(&source) = vm.heap.list(sources).get(column) else { return Ok(Break(())) };
        if let Some(item) = next_of(vm, source)? {
            vm.heap.list_mut(row).0[column] = item;
        } else if std::mem::replace(&mut vm.heap.list_mut(sources).0[column], Value::Unbound) != Value::Unbound {
            state(vm, this).active -= 1;
        }
        Ok(Continue(column + 1))
    })?;
    vm.heap.freeze(row)
}

iterator!(Accumulate {
    source: Value,
    function: Value,
    total: Value,
    /// An item that the stepper has read but could not add.
    pending: Value;
    has_initial: bool,
    /// It has only added small numbers so far.
    is_plain: bool
});

pub const ACCUMULATE: &[Member] = &[
    function!("__new__(cls, /, iterable, func=, *, initial=)", new_accumulation),
    method!("__next__(self, /)", next_total),
];

fn new_accumulation(
    vm: &mut Vm,
    class: Class,
    iterable: Value,
    function: Value,
    initial: Nullable<Value>,
) -> Res<Value> {
    let (source, total) = (vm.iter(iterable)?, initial.0.unwrap_or(Value::Unbound));
    let (has_initial, is_plain) = (initial.0.is_some(), function.is_none());
    create(vm, class, Accumulate { source, function, total, pending: Value::Unbound, has_initial, is_plain })
}

pub(super) fn step_total(heap: &mut Heap, this: Handle<Accumulate>) -> Res<Step> {
    let Accumulate { source, total, has_initial, is_plain, .. } = *heap.object(this);
    let step = if is_plain && !has_initial { step_source(heap, source)? } else { Step::Unsure };
    let Some(item) = heap.item_of(step)? else { return Ok(step) };
    let sum = if total == Value::Unbound { Some(item) } else { number_operation(BinaryOp::Add, total, item) };
    let accumulation = heap.object_mut(this).0;
    match sum {
        Some(sum) => accumulation.total = sum,
        None => (accumulation.pending, accumulation.is_plain) = (item, false),
    }
    Ok(sum.map_or(Step::Unsure, Step::Item))
}

fn next_total(vm: &mut Vm, this: Handle<Accumulate>) -> Res<Value> {
    let Accumulate { source, function, total, has_initial, .. } = *vm.heap.object(this);
    if has_initial {
        state(vm, this).has_initial = false;
        return Ok(total);
    }
    let item = vm.once(|vm| match std::mem::replace(&mut state(vm, this).pending, Value::Unbound) {
        Value::Unbound => vm.advance(source),
        pending => Ok(pending),
    })?;
    let total = match (total, function) {
        (Value::Unbound, _) => item,
        (_, Value::None) => vm.binary(BinaryOp::Add, total, item)?,
        _ => vm.call(function, &[total, item])?,
    };
    state(vm, this).total = total;
    Ok(total)
}

iterator!(Pairwise { source: Value, previous: Value });

pub const PAIRWISE: &[Member] = &[
    function!("__new__(cls, iterable, /)", |vm: &mut Vm, class: Class, iterable: Value| {
        let source = vm.iter(iterable)?;
        create(vm, class, Pairwise { source, previous: Value::Unbound })
    }),
    method!("__next__(self, /)", |vm: &mut Vm, this: Handle<Pairwise>| {
        let Pairwise { source, previous } = *vm.heap.object(this);
        let first = if previous == Value::Unbound { vm.advance(source)? } else { previous };
        let second = vm.advance(source)?;
        let pair = vm.heap.pair(first, second)?;
        state(vm, this).previous = second;
        Ok(pair)
    }),
];

pub(super) fn step_pairwise(heap: &mut Heap, this: Handle<Pairwise>) -> Res<Step> {
    let Pairwise { source, previous } = *heap.object(this);
    let step = if previous == Value::Unbound { Step::Unsure } else { step_source(heap, source)? };
    let Some(item) = heap.item_of(step)? else { return Ok(step) };
    heap.object_mut(this).0.previous = item;
    Ok(Step::Pair(previous, item))
}

iterator!(StarMap { function: Value, source: Value });

pub const STAR_MAP: &[Member] = &[
    function!("__new__(cls, function, iterable, /)", |vm: &mut Vm, class: Class, function: Value, items: Value| {
        let source = vm.iter(items)?;
        create(vm, class, StarMap { function, source })
    }),
    method!("__next__(self, /)", |vm: &mut Vm, this: Handle<StarMap>| {
        let StarMap { function, source } = *vm.heap.object(this);
        let item = vm.advance(source)?;
        let arguments = vm.to_tuple(item)?;
        vm.call_spread(function, &[], arguments, None)
    }),
];
