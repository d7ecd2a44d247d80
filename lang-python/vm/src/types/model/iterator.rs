//! The methods of the iterators that the interpreter knows, with the cases of `enumerate` and `zip` that need calls.

use crate::heap::{IterState, Step};
use crate::prelude::*;
use crate::value::Iter;

pub const MEMBERS: &[Member] =
    &[method!("__iter__(self, /)", |_: &mut Vm, this: Value| Ok(this)), method!("__next__(self, /)", next)];

pub const ENUMERATE: &[Member] = &[function!(
    "__new__(cls, /, iterable, start=)",
    |vm: &mut Vm, class: Class, iterable: Value, start: Option<i64>| {
        let inner = vm.iter(iterable)?;
        let iterator = vm.heap.new_iterator(IterState::Enumerate { inner, count: start.unwrap_or(0) })?;
        vm.heap.wrap(class, iterator)
    }
)];

pub const ZIP: &[Member] = &[function!(
    "__new__(cls, /, *iterables, strict=)",
    |vm: &mut Vm, class: Class, iterables: Tuple, strict: Option<bool>| {
        let iterators = vm.map(iterables.into(), Vm::iter)?;
        let iterators = vm.heap.freeze(iterators)?;
        let iterator = vm.heap.new_iterator(IterState::Zip { iterators, strict: strict.unwrap_or(false) })?;
        vm.heap.wrap(class, iterator)
    }
)];

fn next(vm: &mut Vm, this: Iter) -> Res<Value> {
    match (vm.heap.step(this)?, *vm.heap.iterator(this)) {
        (Step::Unsure, IterState::Enumerate { inner, count }) => {
            let next =
                count.checked_add(1).ok_or_else(|| error!(OverflowError, "enumerate() counts only within 64 bits"))?;
            let item = vm.advance(inner)?;
            let pair = vm.heap.pair(Value::Int(count), item)?;
            *vm.heap.iterator_mut(this) = IterState::Enumerate { inner, count: next };
            Ok(pair.into())
        }
        (Step::Unsure, IterState::Zip { iterators, strict }) => next_of_zip(vm, iterators, strict),
        (step, _) => vm.heap.item_of(step)?.ok_or(Fault::Exhausted),
    }
}

fn next_of_zip(vm: &mut Vm, iterators: Tuple, strict: bool) -> Res<Value> {
    let count = vm.heap.tuple(iterators).len();
    let items = vm.once(|vm| vm.heap.new_list(Buf::with_capacity(&vm.heap.meter, count)?))?;
    let ended = vm.any(iterators.into(), |vm, iterator| match vm.next(iterator)? {
        Some(item) => vm.heap.push(items, item).map(|()| false),
        None => Ok(true),
    })?;
    let uneven = |index: usize, how: &str| {
        let others = if index == 1 { " 1".to_owned() } else { format!("s 1-{index}") };
        error!(ValueError, "zip() argument {} is {how} than argument{others}", index + 1)
    };
    match vm.heap.list(items).len() {
        _ if !ended && count > 0 => return vm.heap.freeze(items).map(Value::Tuple),
        0 if strict => {
            vm.fold(iterators.into(), 0, |vm, index: usize, iterator| {
                if index > 0 && vm.next(iterator)?.is_some() { Err(uneven(index, "longer")) } else { Ok(index + 1) }
            })?;
        }
        index if strict => return Err(uneven(index, "shorter")),
        _ => {}
    }
    Err(Fault::Exhausted)
}
