//! `product`, `permutations` and the two kinds of `combinations`: counters over the positions in their pools.

use super::{create, item_or_end};
use crate::heap::Step;
use crate::prelude::*;

pub(super) struct Selections {
    ty: Ty,
    /// Column `i` draws from pool `i % pools.len()`.
    pools: Buf<Tuple>,
    /// For each column, the position of its item. A permutation keeps the unused ones after them, ascending.
    positions: Buf<usize>,
    width: usize,
    is_done: bool,
}

impl Payload for Selections {
    fn ty(&self) -> Ty {
        self.ty
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.pools.iter().for_each(|&pool| tracer.value(pool));
    }

    fn size(&self) -> usize {
        self.pools.size() + self.positions.size()
    }
}

pub const SELECTIONS: &[Member] = &[method!("__next__(self, /)", |vm: &mut Vm, this| {
    let step = step(&mut vm.heap, this)?;
    item_or_end(&mut vm.heap, step)
})];
pub const PRODUCT: &[Member] = &[function!("__new__(cls, /, *iterables, repeat=)", product)];
pub const PERMUTATIONS: &[Member] = &[function!("__new__(cls, /, iterable, r=)", permutations)];
pub const COMBINATIONS: &[Member] = &[function!("__new__(cls, /, iterable, r)", combinations)];

fn product(vm: &mut Vm, class: Class, iterables: Tuple, repeat: Option<i64>) -> Res<Value> {
    let Ok(repeat) = usize::try_from(repeat.unwrap_or(1)) else {
        raise!(ValueError, "repeat argument cannot be negative")
    };
    let iterables = if repeat == 0 { Heap::EMPTY_TUPLE } else { iterables };
    let pools = vm.map(iterables.into(), |vm, iterable| vm.to_tuple(iterable).map(Value::Tuple))?;
    let tuples =
        vm.heap.list(pools).iter().map(|&pool| if let Value::Tuple(pool) = pool { pool } else { Heap::EMPTY_TUPLE });
    let pools = Buf::collect(vm.meter(), tuples)?;
    let (width, is_done) =
        (pools.len().saturating_mul(repeat), pools.iter().any(|&pool| vm.heap.tuple(pool).is_empty()));
    let positions = Buf::filled(vm.meter(), 0, width)?;
    create(vm, class, Selections { ty: Ty::Product, pools, positions, width, is_done })
}

fn permutations(vm: &mut Vm, class: Class, iterable: Value, width: Value) -> Res<Value> {
    let pool = vm.to_tuple(iterable)?;
    let width = match vm.heap.payload(width) {
        Value::None => vm.heap.tuple(pool).len() as i64,
        Value::Int(_) | Value::Big(_) | Value::True | Value::False => vm.to_i64(width)?,
        _ => raise!(TypeError, "Expected int as r"),
    };
    from_one_pool(vm, class, pool, width)
}

fn combinations(vm: &mut Vm, class: Class, iterable: Value, width: i64) -> Res<Value> {
    let pool = vm.to_tuple(iterable)?;
    from_one_pool(vm, class, pool, width)
}

fn from_one_pool(vm: &mut Vm, class: Class, pool: Tuple, width: i64) -> Res<Value> {
    let Ok(width) = usize::try_from(width) else { raise!(ValueError, "r must be non-negative") };
    let (ty, size, meter) = (vm.heap.layout(class), vm.heap.tuple(pool).len(), vm.meter());
    let is_done = width > size && (size == 0 || ty != Ty::CombinationsWithReplacement);
    let positions = match ty {
        _ if is_done => Buf::new(),
        Ty::Permutations => Buf::collect(meter, 0..size)?,
        Ty::Combinations => Buf::collect(meter, 0..width)?,
        _ => Buf::filled(meter, 0, width)?,
    };
    let pools = Buf::copy_of(meter, &[pool])?;
    create(vm, class, Selections { ty, pools, positions, width, is_done })
}

pub(super) fn step(heap: &mut Heap, this: Handle<Selections>) -> Res<Step> {
    let Selections { ty, ref pools, ref positions, width, is_done } = *heap.object(this);
    if is_done {
        return Ok(Step::Done);
    }
    heap.meter.charge(width / 4)?;
    let pool = |column: usize| heap.tuple(pools[if pools.len() == 1 { 0 } else { column % pools.len() }]);
    let item = |column: usize| pool(column)[positions[column]];
    // A column can move on if that leaves an item for itself, and in a combination for each column after it.
    let needed = |column: usize| if ty == Ty::Combinations { width - column } else { 1 };
    let movable = (0..width).rfind(|&column| positions[column] + needed(column) < pool(column).len());
    let selection = if width == 2 {
        Step::Pair(item(0), item(1))
    } else {
        let mut items = Buf::filled(&heap.meter, Value::None, width)?;
        items.iter_mut().enumerate().for_each(|(column, slot)| *slot = item(column));
        Step::Item(heap.new_tuple(items)?.into())
    };
    let (selections, meter) = heap.object_mut(this);
    let positions = &mut *selections.positions;
    selections.is_done = match (ty, movable) {
        (Ty::Permutations, _) => !permute(positions, width, meter)?,
        (_, None) => true,
        (_, Some(column)) => {
            positions[column] += 1;
            for later in column + 1..width {
                positions[later] =
                    if ty == Ty::Product { 0 } else { positions[later - 1] + usize::from(ty == Ty::Combinations) };
            }
            false
        }
    };
    Ok(selection)
}

/// Moves on to the next arrangement of the first `width` positions, and says whether there is one.
fn permute(positions: &mut [usize], width: usize, meter: &Meter) -> Res<bool> {
    // A column can move on if a greater position stands after it. The columns after that one descend.
    let greatest_unused = positions[width..].last().copied();
    let can_move = |&column: &usize| {
        let next = positions[..width].get(column + 1).copied();
        next.max(greatest_unused) > Some(positions[column])
    };
    let Some(column) = (0..width).rev().find(can_move) else { return Ok(false) };
    if column + 1 < width {
        meter.charge((positions.len() - column) / 16)?;
        positions[width..].reverse();
        positions[column + 1..].reverse();
    }
    let (head, ascending) = positions.split_at_mut(column + 1);
    let successor = ascending.partition_point(|&position| position < head[column]);
    std::mem::swap(&mut head[column], &mut ascending[successor]);
    Ok(true)
}
