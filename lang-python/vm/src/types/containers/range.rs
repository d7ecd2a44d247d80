//! `range`. One whose numbers fit in 64 bits is a [`Value::Range`]; any other is a [`Wide`].
//!
//! What programs do in loops is native for the first kind. All else is the library's `_ranges`, for both.

use crate::heap::{IterState, RangeData};
use crate::native::comparisons;
use crate::prelude::*;

/// Start, stop and step, of which at least one is a big int.
struct Wide([Value; 3]);

impl Payload for Wide {
    fn ty(&self) -> Ty {
        Ty::Range
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&self.0);
    }
}

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, first, stop=, step=, /)", new),
    getter!("start", |vm: &mut Vm, this| Ok(numbers(&vm.heap, this)[0])),
    getter!("stop", |vm: &mut Vm, this| Ok(numbers(&vm.heap, this)[1])),
    getter!("step", |vm: &mut Vm, this| Ok(numbers(&vm.heap, this)[2])),
    method!("__repr__(self, /)", |vm: &mut Vm, this| {
        let numbers = numbers(&vm.heap, this);
        let shown = vm.once(|vm| vm.heap.tuple_of(&numbers[..if numbers[2] == Value::Int(1) { 2 } else { 3 }]))?;
        vm.repr_items("range(", shown.into(), ")")
    }),
    method!("__len__(self, /)", |vm: &mut Vm, this| length(vm, this).and_then(|length| vm.to_i64(length))),
    method!("__bool__(self, /)", |vm: &mut Vm, this| Ok(length(vm, this)? != Value::Int(0))),
    method!("__hash__(self, /)", |vm: &mut Vm, this| twin(vm, "essence", &[this]).and_then(|essence| vm.hash(essence))),
    method!("__iter__(self, /)", |vm: &mut Vm, this| {
        vm.heap.plain_iter(this)?.map_or_else(|| twin(vm, "walk", &[this]), Ok)
    }),
    method!("__reversed__(self, /)", reversed),
    method!("__contains__(self, key, /)", contains),
    method!("__getitem__(self, key, /)", get_item),
    method!("count(self, value, /)", |vm: &mut Vm, this, item| twin(vm, "count", &[this, item])),
    method!("index(self, value, /)", |vm: &mut Vm, this, item| twin(vm, "index", &[this, item])),
];

pub const EQUALITY: &[Member] = comparisons!(compare: "eq" Eq, "ne" Ne);

fn twin(vm: &mut Vm, function: &str, values: &[Value]) -> Res<Value> {
    vm.call_library("_ranges", function, values)
}

fn narrow(heap: &Heap, this: Value) -> Option<RangeData> {
    if let Value::Range(range) = this { Some(heap.range(range)) } else { None }
}

fn numbers(heap: &Heap, this: Value) -> [Value; 3] {
    match narrow(heap, this) {
        Some(range) => [range.start, range.stop, range.step].map(Value::Int),
        None => heap.downcast::<Wide>(this).map_or([Value::None; 3], |wide| heap.object(wide).0),
    }
}

/// The item at an index that is known to be within the range. Intermediate overflows cancel out.
fn nth(range: RangeData, index: u64) -> i64 {
    range.start.wrapping_add(range.step.wrapping_mul(index as i64))
}

fn new(vm: &mut Vm, _: Value, first: Value, stop: Option<Value>, step: Option<Value>) -> Res<Value> {
    let (start, stop) = stop.map_or((Value::Int(0), first), |stop| (first, stop));
    let mut int = |value| if matches!(value, Value::Int(_)) { Ok(value) } else { vm.index(value) };
    match [int(start)?, int(stop)?, int(step.unwrap_or(Value::Int(1)))?] {
        [_, _, Value::Int(0)] => raise!(ValueError, "range() arg 3 must not be zero"),
        [Value::Int(start), Value::Int(stop), Value::Int(step)] => {
            vm.heap.new_range(RangeData { start, stop, step }).map(Value::Range)
        }
        numbers => vm.heap.new_object(Wide(numbers)).map(Value::from),
    }
}

fn length(vm: &mut Vm, this: Value) -> Res<Value> {
    match narrow(&vm.heap, this) {
        Some(range) => {
            i64::try_from(range.length()).map_or_else(|_| twin(vm, "length", &[this]), |n| Ok(Value::Int(n)))
        }
        None => twin(vm, "length", &[this]),
    }
}

fn reversed(vm: &mut Vm, this: Value) -> Res<Value> {
    let Some(range) = narrow(&vm.heap, this) else { return twin(vm, "backwards", &[this]) };
    let (remaining, step) = (range.length(), range.step.wrapping_neg());
    vm.heap
        .new_iterator(IterState::Range { next: nth(range, remaining.wrapping_sub(1)), step, remaining })
        .map(Value::Iter)
}

fn contains(vm: &mut Vm, this: Value, item: Value) -> Res<Value> {
    let Some((range, number)) = narrow(&vm.heap, this).zip(item.small_int()) else {
        return twin(vm, "contains", &[this, item]);
    };
    let RangeData { start, stop, step } = range;
    let between = if step > 0 { start <= number && number < stop } else { stop < number && number <= start };
    Ok(Value::bool(between && number.abs_diff(start).is_multiple_of(step.unsigned_abs())))
}

fn get_item(vm: &mut Vm, this: Value, key: Value) -> Res<Value> {
    if matches!(key, Value::Slice(_)) {
        return twin(vm, "select", &[this, key]);
    }
    let Some(index) = vm.try_index(key)? else {
        raise!(TypeError, "range indices must be integers or slices, not {}", vm.heap.type_name(key));
    };
    if let Some((range, index)) = narrow(&vm.heap, this).zip(index.small_int()) {
        let at = if index < 0 { range.length().checked_add_signed(index) } else { Some(index as u64) };
        if let Some(at) = at.filter(|&at| at < range.length()) {
            return Ok(Value::Int(nth(range, at)));
        }
    }
    twin(vm, "item", &[this, index])
}

fn compare(vm: &mut Vm, op: CompareOp, this: Value, other: Value) -> Res<Value> {
    if !vm.heap.is_instance(other, Ty::Range) {
        return Ok(Value::NotImplemented);
    }
    let (this, other) = (twin(vm, "essence", &[this])?, twin(vm, "essence", &[other])?);
    vm.compare(op, this, other)
}
