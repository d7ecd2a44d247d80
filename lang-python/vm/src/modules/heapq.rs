//! `heapq`. It compares the same items in the same order as CPython, so a heap has the same layout and ties fall alike.

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("heappush(heap, item, /)", push),
    function!("heappop(heap, /)", pop),
    function!("heapreplace(heap, item, /)", replace),
    function!("heappushpop(heap, item, /)", push_pop),
    function!("heapify(heap, /)", heapify),
    getter!("merge", |vm: &mut Vm| vm.library_member("_ranking", "merge")),
    getter!("nlargest", |vm: &mut Vm| vm.library_member("_ranking", "nlargest")),
    getter!("nsmallest", |vm: &mut Vm| vm.library_member("_ranking", "nsmallest")),
];

/// An item on its way to its place: where it is, whether it is still sinking, and the length of the heap.
type Journey = (usize, bool, usize);

/// Sinks an item to a leaf along the smaller children, and then raises it as far as it belongs, up to `root`.
fn sift(vm: &mut Vm, heap: List, root: usize, start: Journey) -> Res<()> {
    vm.repeat_in_place(start, |vm, (at, is_sinking, length)| {
        // Plain comparisons log nothing, so one turn can make any number of them.
        loop {
            let items = unchanged(&vm.heap, heap, *length)?;
            let child = 2 * *at + 1;
            *is_sinking &= child < *length;
            let (left, right) = match *is_sinking {
                true if child + 1 == *length => (child, child),
                true => (child, child + 1),
                false if *at <= root => return Ok(Some(())),
                false => (*at, (*at - 1) / 2),
            };
            let (a, b) = (items[left], items[right]);
            let plain = if left == right { Some(true) } else { vm.heap.plain_compare(CompareOp::Lt, a, b)? };
            let is_less = plain.map_or_else(|| vm.holds(CompareOp::Lt, a, b), Ok)?;
            let to = match (*is_sinking, is_less) {
                (false, false) => return Ok(Some(())),
                (true, true) => left,
                _ => right,
            };
            if plain.is_none() {
                unchanged(&vm.heap, heap, *length)?;
            }
            vm.heap.list_mut(heap).0.swap(std::mem::replace(at, to), to);
            if plain.is_none() {
                return Ok(None);
            }
            vm.charge(1)?;
        }
    })
}

fn unchanged(objects: &Heap, heap: List, length: usize) -> Res<&[Value]> {
    let items = objects.list(heap);
    if items.len() == length { Ok(items) } else { raise!(RuntimeError, "list changed size during iteration") }
}

fn push(vm: &mut Vm, heap: List, item: Value) -> Res<()> {
    let length = vm.once(|vm| vm.heap.push(heap, item).map(|()| vm.heap.list(heap).len()))?;
    sift(vm, heap, 0, (length - 1, false, length))
}

fn pop(vm: &mut Vm, heap: List) -> Res<Value> {
    let (smallest, length) = vm.once(|vm| {
        let items = vm.heap.list_mut(heap).0;
        let last = items.pop().ok_or_else(out_of_range)?;
        Ok((items.first_mut().map_or(last, |first| std::mem::replace(first, last)), items.len()))
    })?;
    sift(vm, heap, 0, (0, true, length)).map(|()| smallest)
}

fn replace(vm: &mut Vm, heap: List, item: Value) -> Res<Value> {
    let (smallest, length) = vm.once(|vm| {
        let items = vm.heap.list_mut(heap).0;
        Ok((std::mem::replace(items.first_mut().ok_or_else(out_of_range)?, item), items.len()))
    })?;
    sift(vm, heap, 0, (0, true, length)).map(|()| smallest)
}

fn push_pop(vm: &mut Vm, heap: List, item: Value) -> Res<Value> {
    let enters = vm.once(|vm| match vm.heap.list(heap).first() {
        Some(&smallest) => vm.holds(CompareOp::Lt, smallest, item),
        None => Ok(false),
    })?;
    if enters { replace(vm, heap, item) } else { Ok(item) }
}

fn heapify(vm: &mut Vm, heap: List) -> Res<()> {
    let length = vm.heap.list(heap).len();
    vm.repeat((length / 2, length), |vm, (parents, length)| {
        let Some(parent) = parents.checked_sub(1) else { return Ok(Break(())) };
        sift(vm, heap, parent, (parent, true, length))?;
        Ok(Continue((parent, length)))
    })
}

fn out_of_range() -> Fault {
    error!(IndexError, "index out of range")
}
