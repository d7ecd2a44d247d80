//! What list, tuple and deque have in common: searching, comparing, and the operands of `[]`, `+` and `*`.
//!
//! An item's `__eq__` may change the sequence, so a position is checked each time that it is used.

use std::marker::PhantomData;
use std::ops::Range;

use crate::heap::Order;
use crate::native::comparisons;
use crate::prelude::*;
use crate::protocol::{Subscript, position};

pub trait Sequence: Argument + Copy + Into<Value> + 'static {
    const NAME: &str;

    /// The items, in two parts because a deque's wrap around.
    fn parts(self, heap: &Heap) -> (&[Value], &[Value]);

    /// The value as a sequence of this type or of a subclass.
    fn of(heap: &Heap, value: Value) -> Option<Self>;

    /// Changes whenever the sequence does, if it forbids that during a search.
    #[inline]
    fn version(self, _heap: &Heap) -> u64 {
        0
    }

    #[inline]
    fn length(self, heap: &Heap) -> usize {
        let (front, back) = self.parts(heap);
        front.len() + back.len()
    }

    #[inline]
    fn get(self, heap: &Heap, index: usize) -> Option<Value> {
        let (front, back) = self.parts(heap);
        front.get(index).or_else(|| back.get(index - front.len())).copied()
    }
}

/// The members that are the same for each [`Sequence`].
pub struct Shared<S>(PhantomData<S>);

impl<S: Sequence> Shared<S> {
    pub const SEARCHES: &[Member] = &[
        method!("__len__(self, /)", |vm: &mut Vm, this: S| Ok(this.length(&vm.heap))),
        method!("__contains__(self, key, /)", |vm: &mut Vm, this: S, item: Value| {
            Ok(find(vm, this, item, 0..usize::MAX)?.is_some())
        }),
        method!("count(self, value, /)", count::<S>),
        method!("index(self, value, start=, stop=, /)", index::<S>),
    ];
    pub const COMPARISONS: &[Member] = comparisons!(compare::<S>);
}

/// How many items are compared with a number for one step.
const NUMBERS_PER_STEP: usize = 8;
const BLOCK: usize = 1_024;

/// The first item that is equal to `wanted`, or of which only a method can tell; and whether it is certain.
fn scan(heap: &Heap, items: &[Value], wanted: Value) -> Res<Option<(usize, bool)>> {
    let mut at = 0;
    while let Some(&item) = items.get(at) {
        if let (Value::Int(number), Value::Int(_)) = (wanted, item) {
            let block = &items[at..items.len().min(at + BLOCK)];
            let passed = block.iter().take_while(|item| matches!(item, Value::Int(other) if *other != number)).count();
            heap.meter.charge(1 + passed / NUMBERS_PER_STEP)?;
            if passed == 0 {
                return Ok(Some((at, true)));
            }
            at += passed;
            continue;
        }
        heap.meter.charge(1)?;
        match if item == wanted { Some(true) } else { heap.plain_eq(item, wanted)? } {
            Some(false) => at += 1,
            verdict => return Ok(Some((at, verdict.is_some()))),
        }
    }
    Ok(None)
}

/// Where `wanted` first is, among these positions.
pub fn find<S: Sequence>(vm: &mut Vm, this: S, wanted: Value, within: Range<usize>) -> Res<Option<usize>> {
    let next_candidate = |heap: &Heap, from: usize| -> Res<_> {
        let ((front, back), mut offset) = (this.parts(heap), 0);
        for part in [front, back] {
            let (start, end) = (from.saturating_sub(offset), within.end.saturating_sub(offset).min(part.len()));
            if let Some((at, certain)) = scan(heap, part.get(start..end).unwrap_or_default(), wanted)? {
                return Ok(Some((offset + start + at, part[start + at], certain)));
            }
            offset += part.len();
        }
        Ok(None)
    };
    let (first, version) = vm.once(|vm| Ok((next_candidate(&vm.heap, within.start)?, this.version(&vm.heap))))?;
    vm.repeat(first, |vm, candidate| {
        Ok(match candidate {
            None => Break(None),
            Some((at, item, certain)) if certain || vm.eq(item, wanted)? => Break(Some(at)),
            Some((at, ..)) => {
                require_unchanged(&vm.heap, this, version)?;
                Continue(next_candidate(&vm.heap, at + 1)?)
            }
        })
    })
}

fn require_unchanged<S: Sequence>(heap: &Heap, this: S, version: u64) -> Res<()> {
    if this.version(heap) != version {
        raise!(RuntimeError, "{} mutated during iteration", S::NAME);
    }
    Ok(())
}

fn count<S: Sequence>(vm: &mut Vm, this: S, wanted: Value) -> Res<usize> {
    let version = vm.once(|vm| Ok(this.version(&vm.heap)))?;
    // The item is part of the state, since its `__eq__` may take it out of the sequence.
    vm.repeat((0, 0, this.get(&vm.heap, 0)), |vm, (at, count, item): (usize, usize, _)| {
        let Some(item) = item else { return Ok(Break(count)) };
        let count = count + usize::from(vm.eq(item, wanted)?);
        require_unchanged(&vm.heap, this, version)?;
        Ok(Continue((at + 1, count, this.get(&vm.heap, at + 1))))
    })
}

fn index<S: Sequence>(vm: &mut Vm, this: S, wanted: Value, start: Option<Value>, stop: Option<Value>) -> Res<usize> {
    let (start, stop) = (bound(vm, start)?.unwrap_or(0), bound(vm, stop)?.unwrap_or(i64::MAX));
    let length = this.length(&vm.heap) as i64;
    let resolve = |bound: i64| (if bound < 0 { (bound + length).max(0) } else { bound }) as usize;
    match find(vm, this, wanted, resolve(start)..resolve(stop))? {
        Some(at) => Ok(at),
        None if matches!(this.into(), Value::Tuple(_)) => raise!(ValueError, "tuple.index(x): x not in tuple"),
        None => raise!(ValueError, "{} is not in {}", vm.shown(wanted)?, S::NAME),
    }
}

fn bound(vm: &mut Vm, value: Option<Value>) -> Res<Option<i64>> {
    let Some(value) = value else { return Ok(None) };
    match vm.try_index(value)? {
        Some(int) => vm.to_clamped(int).map(Some),
        None => raise!(TypeError, "slice indices must be integers or have an __index__ method"),
    }
}

/// Compares by the first items that differ, or else by length.
pub(super) fn compare<S: Sequence>(vm: &mut Vm, op: CompareOp, this: S, other: Value) -> Res<Value> {
    let Some(other) = S::of(&vm.heap, other) else { return Ok(Value::NotImplemented) };
    let by_length = |heap: &Heap| Order::from(this.length(heap).cmp(&other.length(heap)));
    let is_equality = matches!(op, CompareOp::Eq | CompareOp::Ne);
    if is_equality && by_length(&vm.heap) != Order::Equal {
        return Ok(Value::bool(op == CompareOp::Ne));
    }
    let pair_at = |heap: &Heap, at| this.get(heap, at).zip(other.get(heap, at));
    let difference = vm.repeat((0, pair_at(&vm.heap, 0)), |vm, (at, pair): (usize, _)| {
        let Some((left, right)) = pair else { return Ok(Break(None)) };
        Ok(if vm.eq(left, right)? { Continue((at + 1, pair_at(&vm.heap, at + 1))) } else { Break(pair) })
    })?;
    match difference {
        None => Ok(Value::bool(by_length(&vm.heap).satisfies(op))),
        Some(_) if is_equality => Ok(Value::bool(op == CompareOp::Ne)),
        Some((left, right)) => vm.compare(op, left, right),
    }
}

/// The key of a list or a tuple.
pub(super) fn subscript<S: Sequence>(vm: &mut Vm, key: Value) -> Res<Subscript> {
    vm.subscript(key)?.ok_or_else(|| {
        error!(TypeError, "{} indices must be integers or slices, not {}", S::NAME, vm.heap.type_name(key))
    })
}

#[inline]
pub(super) fn item_at<S: Sequence>(heap: &Heap, this: S, index: i64) -> Res<Value> {
    let item = position(index, this.length(heap)).and_then(|at| this.get(heap, at));
    item.ok_or_else(|| error!(IndexError, "{} index out of range", S::NAME))
}

/// Where `insert` puts an item: an index past either end means that end.
pub fn insertion_point(index: i64, length: usize) -> usize {
    (if index < 0 { (index + length as i64).max(0) as usize } else { index as usize }).min(length)
}

/// The right side of `+`.
pub(super) fn addend<S: Sequence>(heap: &Heap, other: Value) -> Res<S> {
    S::of(heap, other).ok_or_else(|| {
        error!(TypeError, "can only concatenate {0} (not \"{1}\") to {0}", S::NAME, heap.type_name(other))
    })
}

/// The items of both, in a buffer of the exact size.
pub(super) fn joined(meter: &Meter, first: &[Value], second: &[Value]) -> Res<Buf<Value>> {
    let mut items = Buf::with_capacity(meter, first.len() + second.len())?;
    items.extend(meter, first)?;
    items.extend(meter, second)?;
    Ok(items)
}

/// The other side of `*`.
pub fn repetitions(vm: &mut Vm, times: Value) -> Res<usize> {
    match vm.try_index(times)? {
        Some(Value::Int(times)) => Ok(usize::try_from(times.max(0)).unwrap_or(usize::MAX)),
        Some(_) => raise!(OverflowError, "cannot fit '{}' into an index-sized integer", vm.heap.type_name(times)),
        None => raise!(TypeError, "can't multiply sequence by non-int of type '{}'", vm.heap.type_name(times)),
    }
}

/// The `__iter__` of a built-in container.
pub(super) fn iterate(vm: &mut Vm, this: Value) -> Res<Option<Value>> {
    vm.heap.plain_iter(vm.heap.payload(this))
}
