//! The built-in functions that reduce many items to one: `any`, `all`, `min`, `max` and `sum`.

use crate::interpreter::Sink;
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("any(iterable, /)", |vm: &mut Vm, items: Value| has_item(vm, items, true)),
    function!("all(iterable, /)", |vm: &mut Vm, items: Value| Ok(!has_item(vm, items, false)?)),
    // Three items, as in the inner loop of an edit distance, need no tuple.
    function!("min(a, b=, c=, /, *others, key=, default=)", |vm: &mut Vm, a, b, c, others, key, default| {
        extreme(vm, CompareOp::Lt, (a, b, c, others), key, default)
    }),
    function!("max(a, b=, c=, /, *others, key=, default=)", |vm: &mut Vm, a, b, c, others, key, default| {
        extreme(vm, CompareOp::Gt, (a, b, c, others), key, default)
    }),
    function!("sum(iterable, /, start=)", sum),
];

/// Whether some item has this truth.
fn has_item(vm: &mut Vm, items: Value, truth: bool) -> Res<bool> {
    let items = vm.as_generator(items)?;
    if vm.is_generator(items) {
        return vm.repeat((), |vm, ()| match vm.drain(items, Sink::Skip(!truth))? {
            Some(item) => Ok(if vm.truth(item)? == truth { Break(true) } else { Continue(()) }),
            None => Ok(Break(false)),
        });
    }
    vm.any(items, |vm, item| Ok(vm.truth(item)? == truth))
}

type Candidates = (Value, Option<Value>, Option<Value>, Tuple);

/// The first item that no other beats by `op`.
#[inline]
fn extreme(vm: &mut Vm, op: CompareOp, given: Candidates, key: Nullable<Value>, default: Option<Value>) -> Res<Value> {
    let title = if op == CompareOp::Lt { "min" } else { "max" };
    let (first, Some(second), third, others) = given else {
        let best = best_of(vm, op, given.0, key.0)?;
        return best.or(default).ok_or_else(|| error!(ValueError, "{title}() iterable argument is empty"));
    };
    if default.is_some() {
        raise!(TypeError, "Cannot specify a default for {title}() with multiple positional arguments");
    }
    let leading = &[first, second, third.unwrap_or(Value::None)][..2 + usize::from(third.is_some())];
    if key.0.is_none()
        && others == Heap::EMPTY_TUPLE
        && let Some(best) = plain_best(&vm.heap, op, leading)?
    {
        return Ok(best);
    }
    let items = vm
        .once(|vm| vm.heap.new_list(Buf::collect(vm.meter(), leading.iter().chain(vm.heap.tuple(others)).copied())?))?;
    Ok(best_of(vm, op, items.into(), key.0)?.unwrap_or(first))
}

/// Nothing if there are no items, or if comparing them takes a method call.
#[inline]
fn plain_best(heap: &Heap, op: CompareOp, items: &[Value]) -> Res<Option<Value>> {
    let Some((&(mut best), rest)) = items.split_first() else { return Ok(None) };
    for &item in rest {
        heap.meter.charge(1)?;
        match heap.plain_order(item, best)? {
            Some(order) if order.satisfies(op) => best = item,
            Some(_) => {}
            None => return Ok(None),
        }
    }
    Ok(Some(best))
}

fn best_of(vm: &mut Vm, op: CompareOp, items: Value, key: Option<Value>) -> Res<Option<Value>> {
    if key.is_none()
        && let Some(best) = vm.once(|vm| plain_best(&vm.heap, op, vm.heap.sequence(items).unwrap_or_default()))?
    {
        return Ok(Some(best));
    }
    let items = vm.as_generator(items)?;
    if key.is_none() && vm.is_generator(items) {
        let Some(first) = vm.next(items)? else { return Ok(None) };
        let sink = if op == CompareOp::Lt { Sink::Least } else { Sink::Greatest };
        return vm.repeat(first, |vm, best| match vm.drain_into(items, best, sink)? {
            (best, Some(item)) => Ok(Continue(if vm.holds(op, item, best)? { item } else { best })),
            (best, None) => Ok(Break(Some(best))),
        });
    } else if matches!(items, Value::Generator(_)) || matches!(key, Some(Value::Function(_))) {
        let arguments = [items, key.unwrap_or(Value::None), Value::bool(op == CompareOp::Lt)];
        let found = vm.call_library("_loops", "best", &arguments)?;
        return Ok(vm.heap.sequence(found).and_then(|found| found.first().copied()));
    }
    let best = vm.fold(items, None, |vm, best: Option<(Value, Value)>, item| {
        let score = key.map_or(Ok(item), |key| vm.call(key, &[item]))?;
        Ok(match best {
            Some((_, best_score)) if !vm.holds(op, score, best_score)? => best,
            _ => Some((item, score)),
        })
    })?;
    Ok(best.map(|(item, _)| item))
}

/// A total, the rounding error that it has gathered, and whether it is still being added up without method calls.
///
/// As in CPython, a sum may pass from small ints to floats, whose error is then made up for (Neumaier's method), and
/// from either to ordinary `+`; but never back.
type Sum = (Value, f64, bool);

fn sum(vm: &mut Vm, items: Value, start: Option<Value>) -> Res<Value> {
    let start = start.unwrap_or(Value::Int(0));
    match vm.heap.payload(start) {
        Value::Str(_) => raise!(TypeError, "sum() can't sum strings [use ''.join(seq) instead]"),
        Value::Bytes(_) => raise!(TypeError, "sum() can't sum bytes [use b''.join(seq) instead]"),
        Value::ByteArray(_) => raise!(TypeError, "sum() can't sum bytearray [use b''.join(seq) instead]"),
        _ => {}
    }
    let items = vm.as_generator(items)?;
    let mut sum = (start, 0.0, matches!(start, Value::Int(_) | Value::Float(_)));
    if let Some(total) = vm.once(|vm| plain_sum(&vm.heap, sum, items))? {
        return Ok(total);
    }
    let add = |vm: &mut Vm, sum, item| {
        if let Some(sum) = add_number(sum, item) {
            return Ok(sum);
        }
        let total = vm.binary(BinaryOp::Add, settled(sum), item)?;
        Ok((total, 0.0, matches!((sum, total), ((Value::Int(_), _, true), Value::Float(_)))))
    };
    if matches!(start, Value::Int(_)) && vm.is_generator(items) {
        match vm.drain_into(items, start, Sink::Sum)? {
            (total, Some(item)) => sum = vm.once(|vm| add(vm, (total, 0.0, true), item))?,
            (total, None) => return Ok(total),
        }
    }
    vm.fold(items, sum, add).map(settled)
}

/// The sum of a list or a tuple of small ints and floats.
fn plain_sum(heap: &Heap, mut sum: Sum, items: Value) -> Res<Option<Value>> {
    let Some(items) = heap.sequence(items) else { return Ok(None) };
    for block in items.chunks(1_024) {
        heap.meter.charge(block.len() / 4)?;
        let Some(next) = block.iter().try_fold(sum, |sum, &item| add_number(sum, item)) else { return Ok(None) };
        sum = next;
    }
    Ok(Some(settled(sum)))
}

#[inline(always)]
fn add_number((total, error, is_plain): Sum, item: Value) -> Option<Sum> {
    let (total, error) = match (total, item) {
        _ if !is_plain => return None,
        (Value::Int(total), Value::Float(item)) => (Value::float(total as f64 + item.get()), error),
        (Value::Int(total), _) => (Value::Int(total.checked_add(item.small_int()?)?), error),
        (Value::Float(total), Value::Float(item)) => {
            let (total, item) = (total.get(), item.get());
            let (larger, smaller) = if total.abs() >= item.abs() { (total, item) } else { (item, total) };
            (Value::float(total + item), error + (larger - (total + item) + smaller))
        }
        (Value::Float(total), _) => (Value::float(total.get() + item.small_int()? as f64), error),
        _ => return None,
    };
    Some((total, error, true))
}

fn settled((total, error, _): Sum) -> Value {
    match total {
        Value::Float(total) if error != 0.0 && error.is_finite() => Value::float(total.get() + error),
        _ => total,
    }
}
