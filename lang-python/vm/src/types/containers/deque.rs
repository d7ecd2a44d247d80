//! `collections.deque`: a ring buffer, which past its `maxlen` drops from the other end.

use std::collections::VecDeque;

use super::sequence::{Sequence, addend, find, insertion_point, item_at, joined, repetitions};
use super::{class_title, new_empty};
use crate::buffer::block_size;
use crate::heap::Step;
use crate::prelude::*;
use crate::protocol::{Subscript, position};

#[derive(Default)]
pub struct Deque {
    items: VecDeque<Value>,
    maxlen: Option<usize>,
    /// Changes whenever items are added, removed or moved, which ends an iteration.
    version: u32,
}

type This = Handle<Deque>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Left,
    Right,
}

impl Heap {
    /// The deque, if the value is exactly one.
    #[inline]
    pub(crate) fn plain_deque(&self, value: Value) -> Option<&Deque> {
        let Value::Ext(_) = value else { return None };
        self.downcast(value).map(|deque| self.object(deque))
    }
}

impl Deque {
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn get(&self, index: i64) -> Option<Value> {
        position(index, self.items.len()).map(|at| self.items[at])
    }

    pub(crate) fn to_list(&self, meter: &Meter) -> Res<Buf<Value>> {
        let (front, back) = self.items.as_slices();
        joined(meter, front, back)
    }

    #[inline]
    fn reserve_one(&mut self, meter: &Meter) -> Res<()> {
        let capacity = self.items.capacity();
        if self.items.len() == capacity {
            let more = (capacity / 2).max(8);
            meter.reserve(block_size::<Value>(more))?;
            self.items.reserve_exact(more);
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, meter: &Meter, item: Value, end: End) -> Res<()> {
        self.reserve_one(meter)?;
        match end {
            End::Left => self.items.push_front(item),
            End::Right => self.items.push_back(item),
        }
        if self.maxlen.is_some_and(|maxlen| self.items.len() > maxlen) {
            self.pop(if end == End::Left { End::Right } else { End::Left });
        }
        Ok(())
    }

    #[inline]
    fn pop(&mut self, end: End) -> Option<Value> {
        if end == End::Left { self.items.pop_front() } else { self.items.pop_back() }
    }

    /// Charges for moving the items between a position and the nearer end.
    fn charge_shift(&self, meter: &Meter, at: usize) -> Res<()> {
        meter.charge(at.min(self.items.len().saturating_sub(at)) / 16)
    }
}

impl Payload for Deque {
    fn ty(&self) -> Ty {
        Ty::Deque
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.items.iter().for_each(|&item| tracer.value(item));
    }

    fn size(&self) -> usize {
        block_size::<Value>(self.items.capacity())
    }
}

pub type Shared = super::sequence::Shared<This>;

impl Sequence for This {
    const NAME: &str = "deque";

    #[inline]
    fn parts(self, heap: &Heap) -> (&[Value], &[Value]) {
        heap.object(self).items.as_slices()
    }

    fn of(heap: &Heap, value: Value) -> Option<Self> {
        heap.downcast(value)
    }

    fn version(self, heap: &Heap) -> u64 {
        heap.object(self).version.into()
    }
}

pub const MEMBERS: &[Member] = &[
    function!(raw "__new__", |vm: &mut Vm, args| {
        vm.heap.new_object(Deque::default()).and_then(|deque| new_empty(vm, args, deque))
    }),
    method!("__init__(self, /, iterable=, maxlen=)", init),
    getter!("maxlen", |vm: &mut Vm, this: This| Ok(vm.heap.object(this).maxlen)),
    method!("__repr__(self, /)", repr),
    method!("__bool__(self, /)", |vm: &mut Vm, this: This| Ok(this.length(&vm.heap) > 0)),
    method!("__iter__(self, /)", |vm: &mut Vm, this: This| walk(vm, this, End::Left)),
    method!("__reversed__(self, /)", |vm: &mut Vm, this: This| walk(vm, this, End::Right)),
    method!("__getitem__(self, key, /)", |vm: &mut Vm, this: This, key: Value| {
        index(vm, key).and_then(|index| item_at(&vm.heap, this, index))
    }),
    method!("__setitem__(self, key, value, /)", |vm: &mut Vm, this: This, key: Value, value: Value| {
        place(vm, this, key).map(|at| vm.heap.object_mut(this).0.items[at] = value)
    }),
    method!("__delitem__(self, key, /)", |vm: &mut Vm, this: This, key: Value| {
        place(vm, this, key).and_then(|at| remove_at(vm, this, at))
    }),
    method!("__add__(self, value, /)", |vm: &mut Vm, this: Value, other: Value| {
        addend::<This>(&vm.heap, other)?;
        copy(vm, this).and_then(|copy| extend_in_place(vm, copy, other))
    }),
    method!("__iadd__(self, value, /)", extend_in_place),
    method!("__mul__(self, value, /)", repeated),
    method!("__rmul__(self, value, /)", repeated),
    method!("__imul__(self, value, /)", repeat_in_place),
    method!("__copy__(self, /)", copy),
    method!("copy(self, /)", copy),
    method!("append(self, item, /)", |vm: &mut Vm, this: This, item: Value| push(vm, this, item, End::Right)),
    method!("appendleft(self, item, /)", |vm: &mut Vm, this: This, item: Value| push(vm, this, item, End::Left)),
    method!("extend(self, iterable, /)", |vm: &mut Vm, this: This, items: Value| extend(vm, this, items, End::Right)),
    method!("extendleft(self, iterable, /)", |vm: &mut Vm, this: This, items: Value| extend(
        vm,
        this,
        items,
        End::Left
    )),
    method!("pop(self, /)", |vm: &mut Vm, this: This| pop(vm, this, End::Right)),
    method!("popleft(self, /)", |vm: &mut Vm, this: This| pop(vm, this, End::Left)),
    method!("clear(self, /)", clear),
    method!("insert(self, index, item, /)", insert),
    method!(
        "remove(self, value, /)",
        |vm: &mut Vm, this: This, item: Value| match find(vm, this, item, 0..usize::MAX)? {
            Some(at) => remove_at(vm, this, at),
            None => raise!(ValueError, "{} is not in deque", vm.shown(item)?),
        }
    ),
    method!("reverse(self, /)", |vm: &mut Vm, this: This| {
        let (deque, meter) = changed(vm, this);
        meter.charge(deque.items.len() / 4).map(|()| deque.items.make_contiguous().reverse())
    }),
    method!("rotate(self, n=, /)", rotate),
];

/// The deque, about to be changed.
#[inline]
fn changed(vm: &mut Vm, this: This) -> (&mut Deque, &Meter) {
    let (deque, meter) = vm.heap.object_mut(this);
    deque.version = deque.version.wrapping_add(1);
    (deque, meter)
}

fn init(vm: &mut Vm, this: This, iterable: Option<Value>, maxlen: Nullable<Value>) -> Res<()> {
    let maxlen = match maxlen.0 {
        None => None,
        Some(int) if !vm.heap.is_instance(int, Ty::Int) => raise!(TypeError, "an integer is required"),
        Some(int) => {
            Some(usize::try_from(vm.to_i64(int)?).map_err(|_| error!(ValueError, "maxlen must be non-negative"))?)
        }
    };
    vm.heap.object_mut(this).0.maxlen = maxlen;
    vm.once(|vm| clear(vm, this))?;
    iterable.map_or(Ok(()), |iterable| extend(vm, this, iterable, End::Right))
}

fn clear(vm: &mut Vm, this: This) -> Res<()> {
    changed(vm, this).0.items = VecDeque::new();
    Ok(())
}

fn push(vm: &mut Vm, this: This, item: Value, end: End) -> Res<()> {
    let (deque, meter) = changed(vm, this);
    deque.push(meter, item, end)
}

fn pop(vm: &mut Vm, this: This, end: End) -> Res<Value> {
    changed(vm, this).0.pop(end).ok_or_else(|| error!(IndexError, "pop from an empty deque"))
}

fn extend(vm: &mut Vm, this: This, iterable: Value, end: End) -> Res<()> {
    let items = if vm.heap.payload(iterable) == this.into() { vm.collect(iterable)?.into() } else { iterable };
    match vm.as_generator(items)? {
        items @ Value::Generator(_) if end == End::Right => {
            vm.call_library("_loops", "extend", &[this.into(), items]).map(drop)
        }
        items => vm.for_each(items, |vm, item| push(vm, this, item, end)),
    }
}

/// A deque that came from calling a class, which may have returned anything.
fn require(heap: &Heap, value: Value) -> Res<This> {
    heap.downcast(value).ok_or_else(|| error!(TypeError, "expected a deque, not {}", heap.type_name(value)))
}

fn extend_in_place(vm: &mut Vm, this: Value, iterable: Value) -> Res<Value> {
    extend(vm, require(&vm.heap, this)?, iterable, End::Right).map(|()| this)
}

fn copy(vm: &mut Vm, this: Value) -> Res<Value> {
    let class = vm.heap.class_of(this).into();
    match vm.heap.object(require(&vm.heap, this)?).maxlen {
        Some(maxlen) => vm.call(class, &[this, Value::size(maxlen)]),
        None => vm.call(class, &[this]),
    }
}

fn repeated(vm: &mut Vm, this: Value, times: Value) -> Res<Value> {
    copy(vm, this).and_then(|copy| repeat_in_place(vm, copy, times))
}

fn repeat_in_place(vm: &mut Vm, this: Value, times: Value) -> Res<Value> {
    let times = repetitions(vm, times)?;
    let (deque, meter) = changed(vm, require(&vm.heap, this)?);
    let (length, maxlen) = (deque.items.len().max(1), deque.maxlen.unwrap_or(usize::MAX));
    meter.charge(length / 4)?;
    let items = Buf::repeated(meter, deque.items.make_contiguous(), times.min(maxlen.div_ceil(length)))?;
    deque.items = items.into_vec().into();
    deque.items.drain(..deque.items.len().saturating_sub(maxlen));
    Ok(this)
}

fn index(vm: &mut Vm, key: Value) -> Res<i64> {
    match if matches!(key, Value::Slice(_)) { None } else { vm.subscript(key)? } {
        Some(Subscript::Index(index)) => Ok(index),
        _ => raise!(TypeError, "sequence index must be integer, not '{}'", vm.heap.type_name(key)),
    }
}

fn place(vm: &mut Vm, this: This, key: Value) -> Res<usize> {
    position(index(vm, key)?, this.length(&vm.heap)).ok_or_else(|| error!(IndexError, "deque index out of range"))
}

fn remove_at(vm: &mut Vm, this: This, at: usize) -> Res<()> {
    let (deque, meter) = changed(vm, this);
    deque.charge_shift(meter, at)?;
    deque.items.remove(at).map(drop).ok_or_else(|| error!(IndexError, "deque mutated during iteration"))
}

fn insert(vm: &mut Vm, this: This, index: i64, item: Value) -> Res<()> {
    let (deque, meter) = changed(vm, this);
    if deque.maxlen == Some(deque.items.len()) {
        raise!(IndexError, "deque already at its maximum size");
    }
    let at = insertion_point(index, deque.items.len());
    deque.reserve_one(meter)?;
    deque.charge_shift(meter, at).map(|()| deque.items.insert(at, item))
}

fn rotate(vm: &mut Vm, this: This, steps: Option<i64>) -> Res<()> {
    let (deque, meter) = changed(vm, this);
    let steps = steps.unwrap_or(1).checked_rem_euclid(deque.items.len() as i64).unwrap_or(0) as usize;
    deque.charge_shift(meter, steps).map(|()| deque.items.rotate_right(steps))
}

fn repr(vm: &mut Vm, this: Value) -> Res<Str> {
    let open = class_title(&vm.heap, this)? + "([";
    let maxlen = vm.heap.object(require(&vm.heap, this)?).maxlen;
    let close = maxlen.map_or("])".to_owned(), |maxlen| format!("], maxlen={maxlen})"));
    vm.repr_once(this, "[...]", |vm| {
        let items = vm.collect(this)?;
        vm.repr_items(&open, items.into(), &close)
    })
}

pub(crate) struct Walk {
    deque: This,
    version: u32,
    from: End,
    remaining: usize,
}

impl Payload for Walk {
    fn ty(&self) -> Ty {
        Ty::DequeIterator
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.deque);
    }
}

pub const ITERATOR_MEMBERS: &[Member] =
    &[method!("__iter__(self, /)", |_: &mut Vm, this: Value| Ok(this)), method!("__next__(self, /)", next)];

fn walk(vm: &mut Vm, this: This, from: End) -> Res<Handle<Walk>> {
    let deque = vm.heap.object(this);
    vm.heap.new_object(Walk { deque: this, version: deque.version, from, remaining: deque.items.len() })
}

fn next(vm: &mut Vm, this: Handle<Walk>) -> Res<Value> {
    step(&mut vm.heap, this).and_then(|step| vm.heap.item_of(step))?.ok_or(Fault::Exhausted)
}

pub(crate) fn step(heap: &mut Heap, this: Handle<Walk>) -> Res<Step> {
    let walk = heap.object(this);
    let deque = heap.object(walk.deque);
    if deque.version != walk.version {
        raise!(RuntimeError, "deque mutated during iteration");
    }
    let Some(remaining) = walk.remaining.checked_sub(1) else { return Ok(Step::Done) };
    let at = if walk.from == End::Left { deque.items.len().wrapping_sub(walk.remaining) } else { remaining };
    let step = deque.items.get(at).copied().map_or(Step::Done, Step::Item);
    heap.object_mut(this).0.remaining = remaining;
    Ok(step)
}
