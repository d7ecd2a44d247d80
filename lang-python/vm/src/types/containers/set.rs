//! `set` and `frozenset`. Their table is [`crate::heap::SetTable`], and their algebra is in [`super::set_algebra`].

use super::sequence::iterate;
use super::set_algebra::{
    add_all, any_hashed, clear, collect, compare_by_inclusion, difference, discard, includes, intersection,
    larger_and_smaller, remove_all, retain_all, symmetric_difference, toggle_all, union,
};
use super::{class_title, new_empty};
use crate::heap::Order;
use crate::native::{comparisons, operators};
use crate::prelude::*;

/// Makes a new set from a set and any iterable.
type Operation = fn(&mut Vm, Set, Value) -> Res<Set>;
/// Changes a set by any iterable.
type Change = fn(&mut Vm, Set, Value) -> Res<()>;

pub const SHARED: &[Member] = &[
    method!("__repr__(self, /)", repr),
    method!("__len__(self, /)", |vm: &mut Vm, this: Set| Ok(vm.heap.set(this).len())),
    method!("__iter__(self, /)", iterate),
    method!("__contains__(self, key, /)", |vm: &mut Vm, this: Set, item: Value| {
        let (hash, item) = sought(vm, item)?;
        Ok(vm.set_find(this, hash, item)?.is_some())
    }),
    method!("copy(self, /)", |vm: &mut Vm, this: Value| match this {
        Value::FrozenSet(_) => Ok(this),
        _ => collect(vm, this).map(|copy| like(&vm.heap, this, copy)),
    }),
    method!("union(self, other=, /, *others)", |vm: &mut Vm, this, other, others| {
        fold(vm, this, other, others, union, add_all)
    }),
    method!("intersection(self, other=, /, *others)", |vm: &mut Vm, this, other, others| {
        fold(vm, this, other, others, intersection, retain_all)
    }),
    method!("difference(self, other=, /, *others)", |vm: &mut Vm, this, other, others| {
        fold(vm, this, other, others, difference, remove_all)
    }),
    method!("symmetric_difference(self, other, /)", |vm: &mut Vm, this, other| {
        fold(vm, this, Some(other), Heap::EMPTY_TUPLE, symmetric_difference, toggle_all)
    }),
    method!("isdisjoint(self, other, /)", |vm: &mut Vm, this: Set, other: Value| {
        let (searched, walked) = larger_and_smaller(vm, this, other)?;
        Ok(!any_hashed(vm, walked, |vm, hash, item| Ok(vm.set_find(searched, hash, item)?.is_some()))?)
    }),
    method!("issubset(self, other, /)", |vm: &mut Vm, this: Set, other: Value| {
        let whole = as_set(&vm.heap, other).map_or_else(|| intersection(vm, this, other), Ok)?;
        includes(vm, whole, this.into())
    }),
    method!("issuperset(self, other, /)", includes),
];

pub const OPERATORS: &[Member] = operators!(operate: "or" Or, "and" And, "sub" Sub, "xor" Xor);
pub const COMPARISONS: &[Member] = comparisons!(compare);

pub const MUTABLE: &[Member] = &[
    function!(raw "__new__", |vm: &mut Vm, args| vm.heap.new_set().and_then(|set| new_empty(vm, args, set))),
    method!("__init__(self, iterable=, /)", |vm: &mut Vm, this: Set, iterable: Option<Value>| {
        vm.once(|vm| clear(vm, this))?;
        iterable.map_or(Ok(()), |iterable| add_all(vm, this, iterable))
    }),
    method!("__ior__(self, value, /)", |vm: &mut Vm, this, other| in_place(vm, this, other, add_all)),
    method!("__iand__(self, value, /)", |vm: &mut Vm, this, other| in_place(vm, this, other, retain_all)),
    method!("__isub__(self, value, /)", |vm: &mut Vm, this, other| in_place(vm, this, other, remove_all)),
    method!("__ixor__(self, value, /)", |vm: &mut Vm, this, other| in_place(vm, this, other, toggle_all)),
    method!("add(self, object, /)", Vm::set_add),
    method!("clear(self, /)", clear),
    method!("discard(self, object, /)", |vm: &mut Vm, this: Set, item: Value| take(vm, this, item).map(drop)),
    method!("remove(self, object, /)", |vm: &mut Vm, this: Set, item: Value| {
        if take(vm, this, item)? { Ok(()) } else { Err(vm.exception(Ty::KeyError, &[item])) }
    }),
    method!("pop(self, /)", |vm: &mut Vm, this: Set| {
        let (table, meter) = vm.heap.set_mut(this);
        table.pop(meter).ok_or_else(|| error!(KeyError, "pop from an empty set"))
    }),
    method!("update(self, /, *others)", |vm: &mut Vm, this, others| change_by_each(vm, this, others, add_all)),
    method!("intersection_update(self, /, *others)", |vm: &mut Vm, this, others| {
        change_by_each(vm, this, others, retain_all)
    }),
    method!("difference_update(self, /, *others)", |vm: &mut Vm, this, others| {
        change_by_each(vm, this, others, remove_all)
    }),
    method!("symmetric_difference_update(self, other, /)", toggle_all),
];

pub const FROZEN: &[Member] = &[
    function!("__new__(cls, iterable=, /)", |vm: &mut Vm, class: Class, iterable: Option<Value>| {
        let set = match iterable {
            Some(Value::FrozenSet(same)) => same,
            _ => collect(vm, iterable.unwrap_or(Heap::EMPTY_TUPLE.into()))?,
        };
        vm.heap.wrap(class, Value::FrozenSet(set))
    }),
    method!("__hash__(self, /)", |vm: &mut Vm, this: Set| vm.heap.set(this).hash(vm.meter())),
];

pub(super) fn as_set(heap: &Heap, value: Value) -> Option<Set> {
    if let Value::Set(set) | Value::FrozenSet(set) = heap.payload(value) { Some(set) } else { None }
}

/// The result of an operation, which is frozen if its left side is.
fn like(heap: &Heap, model: Value, set: Set) -> Value {
    if matches!(heap.payload(model), Value::FrozenSet(_)) { Value::FrozenSet(set) } else { Value::Set(set) }
}

/// An item to look for, with its hash. A `set` has none, and stands for the equal `frozenset`.
fn sought(vm: &mut Vm, item: Value) -> Res<(i64, Value)> {
    let item = match vm.heap.payload(item) {
        Value::Set(_) if vm.heap.special(item, name!("__hash__")) == Some(Value::None) => {
            Value::FrozenSet(collect(vm, item)?)
        }
        _ => item,
    };
    Ok((vm.hash(item)?, item))
}

fn take(vm: &mut Vm, this: Set, item: Value) -> Res<bool> {
    let (hash, item) = sought(vm, item)?;
    discard(vm, this, hash, item)
}

fn operate(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res<Value> {
    let operation = match op {
        BinaryOp::Or => union,
        BinaryOp::And => intersection,
        BinaryOp::Sub => difference,
        _ => symmetric_difference,
    };
    match as_set(&vm.heap, left).zip(as_set(&vm.heap, right)) {
        Some((set, _)) => operation(vm, set, right).map(|result| like(&vm.heap, left, result)),
        None => Ok(Value::NotImplemented),
    }
}

fn in_place(vm: &mut Vm, this: Value, other: Value, change: Change) -> Res<Value> {
    match as_set(&vm.heap, this).zip(as_set(&vm.heap, other)) {
        Some((set, _)) => change(vm, set, other).map(|()| this),
        None => Ok(Value::NotImplemented),
    }
}

/// `operation` with the first operand, whose result the others then change.
fn fold(
    vm: &mut Vm,
    this: Value,
    first: Option<Value>,
    others: Tuple,
    operation: Operation,
    change: Change,
) -> Res<Value> {
    let result = match as_set(&vm.heap, this).zip(first) {
        Some((set, first)) => operation(vm, set, first)?,
        None => collect(vm, this)?,
    };
    change_by_each(vm, result, others, change).map(|()| like(&vm.heap, this, result))
}

fn change_by_each(vm: &mut Vm, this: Set, others: Tuple, change: Change) -> Res<()> {
    vm.for_each(others.into(), |vm, other| change(vm, this, other))
}

fn compare(vm: &mut Vm, op: CompareOp, this: Set, other: Value) -> Res<Value> {
    let Some(other) = as_set(&vm.heap, other) else { return Ok(Value::NotImplemented) };
    let sizes = Order::from(vm.heap.set(this).len().cmp(&vm.heap.set(other).len()));
    compare_by_inclusion(op, sizes, |reversed| {
        if reversed { includes(vm, this, other.into()) } else { includes(vm, other, this.into()) }
    })
}

fn repr(vm: &mut Vm, this: Value) -> Res<Str> {
    let title = class_title(&vm.heap, this)?;
    vm.repr_once(this, &format!("{title}(...)"), |vm| {
        let members = vm.collect(this)?;
        match this {
            _ if vm.heap.list(members).is_empty() => vm.heap.new_str(&format!("{title}()")),
            Value::Set(_) => vm.repr_items("{", members.into(), "}"),
            _ => vm.repr_items(&format!("{title}({{"), members.into(), "})"),
        }
    })
}
