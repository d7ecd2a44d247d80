//! The live views of a dict: `keys()`, `values()` and `items()`. Keys and items also behave as sets.

use super::set::as_set;
use super::{class_title, set_algebra};
use crate::heap::{DictPart, Order};
use crate::native::{comparisons, operators};
use crate::prelude::*;

pub struct View {
    dict: Dict,
    /// That of a dict's view or of an ordered dict's, which differ only in name.
    ty: Ty,
}

impl View {
    fn part(&self) -> DictPart {
        match self.ty {
            Ty::DictKeys | Ty::OrderedKeys => DictPart::Keys,
            Ty::DictValues | Ty::OrderedValues => DictPart::Values,
            _ => DictPart::Items,
        }
    }
}

impl Payload for View {
    fn ty(&self) -> Ty {
        self.ty
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.dict);
    }
}

pub fn view(vm: &mut Vm, dict: Dict, ty: Ty) -> Res<Handle<View>> {
    vm.heap.new_object(View { dict, ty })
}

pub const MEMBERS: &[Member] = &[
    method!("__len__(self, /)", |vm: &mut Vm, this: Handle<View>| Ok(length(&vm.heap, this))),
    method!("__iter__(self, /)", |vm: &mut Vm, this: Handle<View>| iterate(vm, this, false)),
    method!("__reversed__(self, /)", |vm: &mut Vm, this: Handle<View>| iterate(vm, this, true)),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Value| {
        let open = class_title(&vm.heap, this)? + "([";
        vm.repr_once(this, "...", |vm| vm.repr_items(&open, this, "])"))
    }),
    getter!("mapping", |vm: &mut Vm, this: Handle<View>| {
        vm.call_library("types", "MappingProxyType", &[vm.heap.object(this).dict.into()])
    }),
];

pub const SET_MEMBERS: &[Member] = &[
    method!("__contains__(self, key, /)", contains),
    method!("isdisjoint(self, other, /)", |vm: &mut Vm, this: Handle<View>, other: Value| {
        Ok(!vm.any(other, |vm, item| contains(vm, this, item))?)
    }),
];

pub const OPERATORS: &[Member] = operators!(operate: "or" Or, "and" And, "sub" Sub, "xor" Xor);
pub const COMPARISONS: &[Member] = comparisons!(compare);

fn length(heap: &Heap, this: Handle<View>) -> usize {
    heap.dict(heap.object(this).dict).len()
}

fn iterate(vm: &mut Vm, this: Handle<View>, reversed: bool) -> Res<Value> {
    let view = vm.heap.object(this);
    vm.heap.iterate_dict(view.dict, view.part(), reversed).map(Value::Iter)
}

fn contains(vm: &mut Vm, this: Handle<View>, item: Value) -> Res<bool> {
    let view = vm.heap.object(this);
    let dict = view.dict;
    if view.part() == DictPart::Keys {
        return Ok(vm.dict_get(dict, item)?.is_some());
    }
    let Value::Tuple(pair) = vm.heap.payload(item) else { return Ok(false) };
    let &[key, value] = vm.heap.tuple(pair) else { return Ok(false) };
    vm.once(|vm| vm.dict_get(dict, key))?.map_or(Ok(false), |stored| vm.eq(stored, value))
}

fn set_like_view(heap: &Heap, value: Value) -> Option<Handle<View>> {
    heap.downcast::<View>(value).filter(|&view| heap.object(view).part() != DictPart::Values)
}

/// One side is a view, and the other any iterable.
fn operate(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res<Set> {
    let change = match (op, set_like_view(&vm.heap, left), set_like_view(&vm.heap, right)) {
        (BinaryOp::And, Some(view), _) => return intersection(vm, view, right),
        (BinaryOp::And, _, Some(view)) => return intersection(vm, view, left),
        (BinaryOp::Or, ..) => set_algebra::add_all,
        (BinaryOp::Sub, ..) => set_algebra::remove_all,
        _ => set_algebra::toggle_all,
    };
    // The dict itself gives the order that CPython's set of these keys has.
    let keys = vm.heap.downcast::<View>(left).map(|view| vm.heap.object(view)).filter(|view| view.ty == Ty::DictKeys);
    let result = set_algebra::collect(vm, keys.map_or(left, |view| view.dict.into()))?;
    change(vm, result, right).map(|()| result)
}

fn intersection(vm: &mut Vm, this: Handle<View>, other: Value) -> Res<Set> {
    let (searched, walked) = match (other, set_like_view(&vm.heap, other)) {
        (Value::Set(set), _) if length(&vm.heap, this) <= vm.heap.set(set).len() => {
            return set_algebra::intersection(vm, set, this.into());
        }
        (_, Some(view)) if length(&vm.heap, view) > length(&vm.heap, this) => (view, this.into()),
        _ => (this, other),
    };
    let result = vm.once(|vm| vm.heap.new_set())?;
    vm.for_each(walked, |vm, item| if contains(vm, searched, item)? { vm.set_add(result, item) } else { Ok(()) })?;
    Ok(result)
}

fn compare(vm: &mut Vm, op: CompareOp, this: Value, other: Value) -> Res<Value> {
    if as_set(&vm.heap, other).is_none() && set_like_view(&vm.heap, other).is_none() {
        return Ok(Value::NotImplemented);
    }
    let sizes = Order::from(vm.len(this)?.cmp(&vm.len(other)?));
    set_algebra::compare_by_inclusion(op, sizes, |reversed| {
        let (part, whole) = if reversed { (other, this) } else { (this, other) };
        Ok(!vm.any(part, |vm, item| Ok(!vm.contains(whole, item)?))?)
    })
}
