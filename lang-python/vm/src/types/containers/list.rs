//! `list`. Sorting is in [`super::sort`], and searching and comparing in [`super::sequence`].

use super::sequence::{Sequence, addend, find, insertion_point, item_at, iterate, joined, repetitions, subscript};
use super::{new_empty, sort};
use crate::heap::{IterState, Traits};
use crate::prelude::*;
use crate::protocol::{SliceBounds, Subscript, position};

pub const MEMBERS: &[Member] = &[
    function!(raw "__new__", |vm: &mut Vm, args| vm.heap.list_of(&[]).and_then(|list| new_empty(vm, args, list))),
    method!("__init__(self, iterable=, /)", init),
    method!("__repr__(self, /)", |vm: &mut Vm, this: List| {
        vm.repr_once(this.into(), "[...]", |vm| vm.repr_items("[", this.into(), "]"))
    }),
    method!("__iter__(self, /)", iterate),
    method!("__reversed__(self, /)", |vm: &mut Vm, this: List| {
        vm.heap.new_iterator(IterState::Reversed { source: this.into(), remaining: vm.heap.list(this).len() })
    }),
    method!("__getitem__(self, key, /)", get_item),
    method!("__setitem__(self, key, value, /)", set_item),
    method!("__delitem__(self, key, /)", delete_item),
    method!("__add__(self, value, /)", |vm: &mut Vm, this: List, other: Value| {
        let other = addend(&vm.heap, other)?;
        vm.heap.new_list(joined(vm.meter(), vm.heap.list(this), vm.heap.list(other))?)
    }),
    method!("__iadd__(self, value, /)", |vm: &mut Vm, this: Value, other: Value| {
        List::of(&vm.heap, this).map_or(Ok(()), |list| vm.extend(list, other)).map(|()| this)
    }),
    method!("__mul__(self, value, /)", repeated),
    method!("__rmul__(self, value, /)", repeated),
    method!("__imul__(self, value, /)", repeat_in_place),
    method!("append(self, object, /)", |vm: &mut Vm, this: List, item: Value| vm.heap.push(this, item)),
    method!("clear(self, /)", clear),
    method!("copy(self, /)", |vm: &mut Vm, this: List| vm.collect(this.into())),
    method!("extend(self, iterable, /)", Vm::extend),
    method!("insert(self, index, object, /)", |vm: &mut Vm, this: List, index: i64, item: Value| {
        let (items, meter) = vm.heap.list_mut(this);
        items.insert(meter, insertion_point(index, items.len()), item)
    }),
    method!("pop(self, index=, /)", pop),
    method!("remove(self, value, /)", remove),
    method!("reverse(self, /)", |vm: &mut Vm, this: List| {
        let (items, meter) = vm.heap.list_mut(this);
        meter.charge_bytes(size_of_val(&items[..])).map(|()| items.reverse())
    }),
    method!("sort(self, /, *, key=, reverse=)", sort::sort_in_place),
];

pub type Shared = super::sequence::Shared<List>;

impl Sequence for List {
    const NAME: &str = "list";

    #[inline]
    fn parts(self, heap: &Heap) -> (&[Value], &[Value]) {
        (heap.list(self), &[])
    }

    fn of(heap: &Heap, value: Value) -> Option<Self> {
        if let Value::List(list) = heap.payload(value) { Some(list) } else { None }
    }
}

impl Vm {
    /// `list.extend(iterable)`. A lazy iterable sees each item in the list before it is asked for the next.
    pub fn extend(&mut self, list: List, iterable: Value) -> Res<()> {
        let source = self.as_generator(self.heap.payload_unless(iterable, Traits::ITER))?;
        self.once(|vm| match source {
            Value::List(same) if same == list => {
                let copy = Buf::copy_of(vm.meter(), vm.heap.list(list))?;
                let (items, meter) = vm.heap.list_mut(list);
                items.extend(meter, &copy)
            }
            Value::List(_) | Value::Tuple(_) => {
                let mut items = std::mem::take(vm.heap.list_mut(list).0);
                let result = items.extend(vm.meter(), vm.heap.sequence(source).unwrap_or_default());
                *vm.heap.list_mut(list).0 = items;
                result
            }
            Value::Generator(_) => vm.call_library("_loops", "extend", &[list.into(), source]).map(drop),
            _ => vm.for_each(iterable, |vm, item| vm.heap.push(list, item)),
        })
    }
}

fn init(vm: &mut Vm, this: List, iterable: Option<Value>) -> Res<()> {
    vm.once(|vm| clear(vm, this))?;
    let Some(iterable) = iterable else { return Ok(()) };
    if let Some(items) = vm.heap.sequence(iterable) {
        *vm.heap.list_mut(this).0 = Buf::copy_of(vm.meter(), items)?;
        return Ok(());
    }
    let collected = vm.collect(iterable)?;
    *vm.heap.list_mut(this).0 = std::mem::take(vm.heap.list_mut(collected).0);
    Ok(())
}

fn clear(vm: &mut Vm, this: List) -> Res<()> {
    *vm.heap.list_mut(this).0 = Buf::new();
    Ok(())
}

fn get_item(vm: &mut Vm, this: List, key: Value) -> Res<Value> {
    match subscript::<List>(vm, key)? {
        Subscript::Index(index) => item_at(&vm.heap, this, index),
        Subscript::Slice(bounds) => {
            let items = vm.heap.list(this);
            vm.heap.new_list(bounds.within(items.len()).select(vm.meter(), items)?).map(Value::List)
        }
    }
}

fn assigned_position(index: i64, length: usize) -> Res<usize> {
    position(index, length).ok_or_else(|| error!(IndexError, "list assignment index out of range"))
}

fn set_item(vm: &mut Vm, this: List, key: Value, value: Value) -> Res<()> {
    match subscript::<List>(vm, key)? {
        Subscript::Index(index) => {
            let items = vm.heap.list_mut(this).0;
            assigned_position(index, items.len()).map(|at| items[at] = value)
        }
        Subscript::Slice(bounds) => set_slice(vm, this, bounds, value),
    }
}

fn set_slice(vm: &mut Vm, this: List, bounds: SliceBounds, iterable: Value) -> Res<()> {
    match (vm.is_iterable(iterable), bounds.step) {
        (true, _) => {}
        (false, 1) => raise!(TypeError, "can only assign an iterable"),
        (false, _) => raise!(TypeError, "must assign iterable to extended slice"),
    }
    let collected = vm.collect(iterable)?;
    let mut items = std::mem::take(vm.heap.list_mut(this).0);
    let result = replace(vm.meter(), &mut items, bounds, vm.heap.list(collected));
    *vm.heap.list_mut(this).0 = items;
    result
}

fn replace(meter: &Meter, items: &mut Buf<Value>, bounds: SliceBounds, new: &[Value]) -> Res<()> {
    let stride = bounds.within(items.len());
    if let Some(range) = stride.contiguous() {
        return items.splice(meter, range, new);
    } else if new.len() != stride.count {
        let (given, wanted) = (new.len(), stride.count);
        raise!(ValueError, "attempt to assign sequence of size {given} to extended slice of size {wanted}");
    }
    meter.charge(new.len() / 2)?;
    stride.positions().zip(new).for_each(|(at, &item)| items[at] = item);
    Ok(())
}

fn delete_item(vm: &mut Vm, this: List, key: Value) -> Res<()> {
    let key = subscript::<List>(vm, key)?;
    let (items, meter) = vm.heap.list_mut(this);
    let stride = match key {
        Subscript::Index(index) => return items.remove(meter, assigned_position(index, items.len())?).map(drop),
        Subscript::Slice(bounds) => bounds.within(items.len()),
    };
    if let Some(range) = stride.contiguous() {
        items.splice(meter, range, &[])?;
    } else if stride.count > 0 {
        meter.charge(items.len() / 2)?;
        stride.positions().for_each(|at| items[at] = Value::Unbound);
        items.retain(|item| item.bound().is_some());
    }
    items.shrink();
    Ok(())
}

fn repeated(vm: &mut Vm, this: List, times: Value) -> Res<List> {
    let times = repetitions(vm, times)?;
    vm.heap.new_list(Buf::repeated(vm.meter(), vm.heap.list(this), times)?)
}

fn repeat_in_place(vm: &mut Vm, this: Value, times: Value) -> Res<Value> {
    let times = repetitions(vm, times)?;
    if let Some(list) = List::of(&vm.heap, this) {
        *vm.heap.list_mut(list).0 = Buf::repeated(vm.meter(), vm.heap.list(list), times)?;
    }
    Ok(this)
}

fn pop(vm: &mut Vm, this: List, index: Option<i64>) -> Res<Value> {
    let (items, meter) = vm.heap.list_mut(this);
    match index {
        Some(index) if !items.is_empty() => {
            let at = position(index, items.len()).ok_or_else(|| error!(IndexError, "pop index out of range"))?;
            items.remove(meter, at)
        }
        _ => items.pop().ok_or_else(|| error!(IndexError, "pop from empty list")),
    }
}

fn remove(vm: &mut Vm, this: List, item: Value) -> Res<()> {
    let Some(at) = find(vm, this, item, 0..usize::MAX)? else { raise!(ValueError, "list.remove(x): x not in list") };
    let (items, meter) = vm.heap.list_mut(this);
    if at < items.len() {
        items.remove(meter, at)?;
    }
    Ok(())
}
