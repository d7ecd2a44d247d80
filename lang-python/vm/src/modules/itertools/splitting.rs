//! The iterators that split one source: `batched`, `groupby` and `tee`.

use super::{create, iterator, state, step_source};
use crate::heap::Step;
use crate::prelude::*;
use crate::value::Cell;

iterator!(Batched { source: Value; size: usize });

pub const BATCHED: &[Member] = &[
    function!("__new__(cls, /, iterable, n)", |vm: &mut Vm, class: Class, iterable: Value, size: i64| {
        let Ok(size @ 1..) = usize::try_from(size) else { raise!(ValueError, "n must be at least one") };
        let source = vm.iter(iterable)?;
        create(vm, class, Batched { source, size })
    }),
    method!("__next__(self, /)", next_batch),
];

fn next_batch(vm: &mut Vm, this: Handle<Batched>) -> Res<Tuple> {
    let Batched { source, size } = *vm.heap.object(this);
    let batch = vm.once(|vm| vm.heap.new_list(Buf::new()))?;
    vm.repeat((), |vm, ()| {
        let Some(item) = vm.next(source)? else { return Ok(Break(())) };
        vm.heap.push(batch, item)?;
        Ok(if vm.heap.list(batch).len() == size { Break(()) } else { Continue(()) })
    })?;
    if vm.heap.list(batch).is_empty() { Err(Fault::Exhausted) } else { vm.heap.freeze(batch) }
}

iterator!(GroupBy {
    source: Value,
    function: Value,
    /// The key of the latest group.
    group_key: Value,
    /// An item that has been read but not given out, if any, and its key.
    item: Value,
    key: Value;
    /// How often a group has been asked for. Only the latest group gives items.
    generation: u64
});

iterator!(Grouper { parent: Handle<GroupBy>; generation: u64 });

pub const GROUP_BY: &[Member] = &[
    function!("__new__(cls, /, iterable, key=)", |vm: &mut Vm, class: Class, iterable: Value, function: Value| {
        let (source, unset) = (vm.iter(iterable)?, Value::Unbound);
        create(vm, class, GroupBy { source, function, group_key: unset, item: unset, key: unset, generation: 0 })
    }),
    method!("__next__(self, /)", next_group),
];

pub const GROUPER: &[Member] = &[method!("__next__(self, /)", next_in_group)];

/// The item that waits to be given out, which is read if need be, and its key.
fn look_ahead(vm: &mut Vm, this: Handle<GroupBy>) -> Res<(Value, Value)> {
    vm.once(|vm| {
        let GroupBy { source, function, item, key, .. } = *vm.heap.object(this);
        if item != Value::Unbound {
            return Ok((item, key));
        }
        let item = vm.advance(source)?;
        let key = if function.is_none() { item } else { vm.call(function, &[item])? };
        let groups = state(vm, this);
        (groups.item, groups.key) = (item, key);
        Ok((item, key))
    })
}

fn next_group(vm: &mut Vm, this: Handle<GroupBy>) -> Res<Tuple> {
    // A replay counts again, which does no harm.
    state(vm, this).generation += 1;
    let key = vm.repeat((), |vm, ()| {
        let ((_, key), last_key) = (look_ahead(vm, this)?, vm.heap.object(this).group_key);
        if last_key == Value::Unbound || !vm.eq(last_key, key)? {
            return Ok(Break(key));
        }
        state(vm, this).item = Value::Unbound;
        Ok(Continue(()))
    })?;
    state(vm, this).group_key = key;
    let group = vm.heap.new_object(Grouper { parent: this, generation: vm.heap.object(this).generation })?;
    vm.heap.pair(key, group.into())
}

pub(super) fn step_in_group(heap: &mut Heap, this: Handle<Grouper>) -> Res<Step> {
    let Grouper { parent, generation } = *heap.object(this);
    let mut groups = *heap.object(parent);
    if groups.generation != generation {
        return Ok(Step::Done);
    } else if groups.item == Value::Unbound {
        let step = if groups.function.is_none() { step_source(heap, groups.source)? } else { Step::Unsure };
        let Some(item) = heap.item_of(step)? else { return Ok(step) };
        (groups.item, groups.key) = (item, item);
    }
    let belongs =
        if groups.group_key == groups.key { Some(true) } else { heap.plain_eq(groups.group_key, groups.key)? };
    let step = match belongs {
        Some(true) => Step::Item(std::mem::replace(&mut groups.item, Value::Unbound)),
        Some(false) => Step::Done,
        None => Step::Unsure,
    };
    *heap.object_mut(parent).0 = groups;
    Ok(step)
}

fn next_in_group(vm: &mut Vm, this: Handle<Grouper>) -> Res<Value> {
    let Grouper { parent, generation } = *vm.heap.object(this);
    if vm.heap.object(parent).generation != generation {
        return Err(Fault::Exhausted);
    }
    let (item, key) = look_ahead(vm, parent)?;
    if !vm.eq(vm.heap.object(parent).group_key, key)? {
        return Err(Fault::Exhausted);
    }
    state(vm, parent).item = Value::Unbound;
    Ok(item)
}

iterator!(
    /// The copies share a chain of cells, each empty or holding an item and the next cell. What all the copies have
    /// passed is garbage.
    Tee { source: Value, link: Cell }
);

pub const TEE: &[Member] = &[
    method!("__next__(self, /)", next_in_tee),
    method!("__copy__(self, /)", |vm: &mut Vm, this: Handle<Tee>| vm.heap.new_object(*vm.heap.object(this))),
];

pub(super) fn tee(vm: &mut Vm, iterable: Value, count: Option<i64>) -> Res<Tuple> {
    let Ok(count) = usize::try_from(count.unwrap_or(2)) else { raise!(ValueError, "n must be >= 0") };
    let source = vm.iter(iterable)?;
    let start = match vm.heap.downcast::<Tee>(source) {
        Some(other) => *vm.heap.object(other),
        None => Tee { source, link: vm.heap.new_cell(Value::Unbound)? },
    };
    let mut copies = Buf::with_capacity(vm.meter(), count)?;
    for _ in 0..count {
        vm.charge(1)?;
        let copy = vm.heap.new_object(start)?;
        copies.push(vm.meter(), copy.into())?;
    }
    vm.heap.new_tuple(copies)
}

fn next_in_tee(vm: &mut Vm, this: Handle<Tee>) -> Res<Value> {
    let Tee { source, link } = *vm.heap.object(this);
    if vm.heap.cell(link) == Value::Unbound {
        let (item, next) = (vm.advance(source)?, vm.heap.new_cell(Value::Unbound)?);
        let node = vm.heap.pair(item, next.into())?;
        vm.heap.set_cell(link, node.into());
    }
    let Some(&[item, Value::Cell(next)]) = vm.heap.sequence(vm.heap.cell(link)) else { return Err(Fault::Exhausted) };
    state(vm, this).link = next;
    Ok(item)
}
