//! Operations on whole sets. Which side is walked, and when a table is copied or sized ahead, decide the order in which
//! the result prints; these choices give CPython's order. All follow the rules of [`Vm::repeat`].

use super::set::as_set;
use crate::heap::{Order, SetTable};
use crate::prelude::*;

/// Whether `test` holds for some item and its hash. A set or a dict gives the hashes that it has stored.
pub(super) fn any_hashed(
    vm: &mut Vm,
    source: Value,
    mut test: impl FnMut(&mut Vm, i64, Value) -> Res<bool>,
) -> Res<bool> {
    match (source, as_set(&vm.heap, source)) {
        (_, Some(set)) => vm.repeat(vm.heap.set(set).next_from(vm.meter(), 0), |vm, next| {
            let Some((at, hash, member)) = next else { return Ok(Break(false)) };
            Ok(if test(vm, hash, member)? {
                Break(true)
            } else {
                Continue(vm.heap.set(set).next_from(vm.meter(), at + 1))
            })
        }),
        (Value::Dict(dict), _) => vm.any_entry(dict, |vm, hash, key, _| test(vm, hash, key)),
        _ => vm.any(source, |vm, item| {
            let hash = vm.hash(item)?;
            test(vm, hash, item)
        }),
    }
}

fn each_hashed(vm: &mut Vm, source: Value, mut turn: impl FnMut(&mut Vm, i64, Value) -> Res<()>) -> Res<()> {
    any_hashed(vm, source, |vm, hash, item| turn(vm, hash, item).map(|()| false)).map(drop)
}

/// The size of a set or of exactly a dict.
fn table_size(heap: &Heap, value: Value) -> Option<usize> {
    match value {
        Value::Dict(dict) => Some(heap.dict(dict).len()),
        _ => as_set(heap, value).map(|set| heap.set(set).len()),
    }
}

#[inline]
fn add(vm: &mut Vm, set: Set, hash: i64, member: Value) -> Res<()> {
    if vm.set_find(set, hash, member)?.is_some() {
        return Ok(());
    }
    let (table, meter) = vm.heap.set_mut(set);
    table.insert(meter, hash, member)
}

/// Says whether it was there.
pub(super) fn discard(vm: &mut Vm, set: Set, hash: i64, member: Value) -> Res<bool> {
    Ok(vm.set_find(set, hash, member)?.map(|position| vm.heap.set_mut(set).0.remove(position)).is_some())
}

pub(super) fn clear(vm: &mut Vm, set: Set) -> Res<()> {
    vm.heap.set_mut(set).0.replace(SetTable::default());
    Ok(())
}

/// A new set of the items, which is the same one in a replay.
pub(super) fn collect(vm: &mut Vm, source: Value) -> Res<Set> {
    let set = vm.once(|vm| vm.heap.new_set())?;
    add_all(vm, set, source).map(|()| set)
}

pub(super) fn add_all(vm: &mut Vm, set: Set, source: Value) -> Res<()> {
    let is_done = vm.once(|vm| {
        match (as_set(&vm.heap, source), table_size(&vm.heap, source)) {
            (Some(other), size) if other == set || size == Some(0) => return Ok(true),
            (Some(other), _) if vm.heap.set(set).end() == 0 => {
                let copy = vm.heap.set(other).copy(vm.meter())?;
                vm.heap.set_mut(set).0.replace(copy);
                return Ok(true);
            }
            (_, Some(size)) => {
                let (table, meter) = vm.heap.set_mut(set);
                table.prepare_for(meter, size)?;
            }
            (_, None) => return add_plain_items(&mut vm.heap, set, source),
        }
        Ok(false)
    })?;
    match vm.as_generator(source)? {
        _ if is_done => Ok(()),
        items @ Value::Generator(_) => vm.call_library("_loops", "add_all", &[set.into(), items]).map(drop),
        items => each_hashed(vm, items, |vm, hash, item| add(vm, set, hash, item)),
    }
}

/// Adds the items of a list or a tuple, and says whether it got to their end. Adding some again later does no harm.
fn add_plain_items(heap: &mut Heap, set: Set, source: Value) -> Res<bool> {
    let Some(count) = heap.sequence(source).map(<[Value]>::len) else { return Ok(false) };
    for index in 0..count {
        heap.meter.charge(1)?;
        if !heap.add_plainly(set, heap.sequence(source).unwrap_or_default()[index])? {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn remove_all(vm: &mut Vm, set: Set, source: Value) -> Res<()> {
    let other = as_set(&vm.heap, source);
    if other == Some(set) {
        return vm.once(|vm| clear(vm, set));
    }
    let is_far_larger =
        vm.once(|vm| Ok(other.is_some_and(|other| vm.heap.set(other).len() / 8 > vm.heap.set(set).len())))?;
    let source = if is_far_larger { intersection(vm, set, source)?.into() } else { source };
    each_hashed(vm, source, |vm, hash, item| discard(vm, set, hash, item).map(drop))?;
    vm.once(|vm| {
        let (table, meter) = vm.heap.set_mut(set);
        table.tidy(meter)
    })
}

/// Removes the items that are there, and adds the others.
pub(super) fn toggle_all(vm: &mut Vm, set: Set, source: Value) -> Res<()> {
    if as_set(&vm.heap, source) == Some(set) {
        return vm.once(|vm| clear(vm, set));
    }
    let source = if table_size(&vm.heap, source).is_some() { source } else { collect(vm, source)?.into() };
    each_hashed(vm, source, |vm, hash, item| {
        if discard(vm, set, hash, item)? {
            return Ok(());
        }
        let (table, meter) = vm.heap.set_mut(set);
        table.insert(meter, hash, item)
    })
}

/// Keeps only the members that are in `source`.
pub(super) fn retain_all(vm: &mut Vm, set: Set, source: Value) -> Res<()> {
    vm.once(|vm| {
        let common = intersection(vm, set, source)?;
        let table = std::mem::take(vm.heap.set_mut(common).0);
        vm.heap.set_mut(set).0.replace(table);
        Ok(())
    })
}

pub(super) fn union(vm: &mut Vm, set: Set, other: Value) -> Res<Set> {
    let result = collect(vm, set.into())?;
    if as_set(&vm.heap, other) != Some(set) {
        add_all(vm, result, other)?;
    }
    Ok(result)
}

/// The set to search and what to walk, so that the smaller is walked where that is known.
pub(super) fn larger_and_smaller(vm: &mut Vm, set: Set, other: Value) -> Res<(Set, Value)> {
    vm.once(|vm| {
        let larger = as_set(&vm.heap, other).filter(|&other| vm.heap.set(other).len() > vm.heap.set(set).len());
        Ok(larger.map_or((set, other), |larger| (larger, set.into())))
    })
}

pub(super) fn intersection(vm: &mut Vm, set: Set, other: Value) -> Res<Set> {
    if as_set(&vm.heap, other) == Some(set) {
        return collect(vm, other);
    }
    let (searched, walked) = larger_and_smaller(vm, set, other)?;
    let result = vm.once(|vm| vm.heap.new_set())?;
    any_hashed(vm, walked, |vm, hash, item| {
        if vm.set_find(searched, hash, item)?.is_none() {
            return Ok(false);
        }
        add(vm, result, hash, item)?;
        Ok(vm.heap.set(result).len() >= vm.heap.set(searched).len())
    })?;
    Ok(result)
}

pub(super) fn difference(vm: &mut Vm, set: Set, other: Value) -> Res<Set> {
    if vm.once(|vm| Ok(table_size(&vm.heap, other).is_none_or(|size| vm.heap.set(set).len() / 4 > size)))? {
        let result = collect(vm, set.into())?;
        return remove_all(vm, result, other).map(|()| result);
    }
    let result = vm.once(|vm| vm.heap.new_set())?;
    each_hashed(vm, set.into(), |vm, hash, member| {
        let position = match vm.heap.payload(other) {
            Value::Dict(dict) => vm.dict_find(dict, hash, member)?,
            Value::Set(other) | Value::FrozenSet(other) => vm.set_find(other, hash, member)?,
            _ => None,
        };
        if position.is_none() { add(vm, result, hash, member) } else { Ok(()) }
    })?;
    Ok(result)
}

pub(super) fn symmetric_difference(vm: &mut Vm, set: Set, other: Value) -> Res<Set> {
    let result = collect(vm, other)?;
    toggle_all(vm, result, set.into()).map(|()| result)
}

/// Whether every item of `part` is in `whole`.
pub(super) fn includes(vm: &mut Vm, whole: Set, part: Value) -> Res<bool> {
    Ok(!any_hashed(vm, part, |vm, hash, item| Ok(vm.set_find(whole, hash, item)?.is_none()))?)
}

/// A comparison of two sets, given how their sizes compare. `within` tells whether the left is within the right, or
/// given `true`, the reverse.
pub(super) fn compare_by_inclusion(op: CompareOp, sizes: Order, within: impl FnOnce(bool) -> Res<bool>) -> Res<Value> {
    let asked = if op == CompareOp::Ne { CompareOp::Eq } else { op };
    let holds = sizes.satisfies(asked) && within(matches!(op, CompareOp::Gt | CompareOp::Ge))?;
    Ok(Value::bool(holds != (op == CompareOp::Ne)))
}
