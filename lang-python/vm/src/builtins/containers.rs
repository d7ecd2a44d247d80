//! The names of the containers, and the functions that make one iterator from others: `map`, `filter` and `reversed`.

use crate::heap::IterState;
use crate::prelude::*;
use crate::types::containers::sort;

pub const MEMBERS: &[Member] = &[
    Member::class("dict", Ty::Dict),
    Member::class("filter", Ty::Filter),
    Member::class("frozenset", Ty::FrozenSet),
    Member::class("list", Ty::List),
    Member::class("map", Ty::Map),
    Member::class("range", Ty::Range),
    Member::class("reversed", Ty::Reversed),
    Member::class("set", Ty::Set),
    Member::class("slice", Ty::Slice),
    Member::class("tuple", Ty::Tuple),
    function!("sorted(iterable, /, *, key=, reverse=)", sort::sorted),
];

/// A `map` or a `filter`.
struct Adapter {
    ty: Ty,
    function: Value,
    /// An iterator; or for a `map` over several, a tuple of them.
    source: Value,
}

impl Payload for Adapter {
    fn ty(&self) -> Ty {
        self.ty
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.function, self.source]);
    }
}

impl Vm {
    /// For a `map` or a `filter`, a generator of its items, which calls their function without a pause for each.
    /// Any other iterable is given back.
    #[inline]
    pub(crate) fn as_generator(&mut self, iterable: Value) -> Res<Value> {
        let Some(adapter) = self.heap.downcast::<Adapter>(iterable).filter(|_| matches!(iterable, Value::Ext(_)))
        else {
            return Ok(iterable);
        };
        let &Adapter { ty, function, source } = self.heap.object(adapter);
        // The generator keeps no state of its own, so the adapter carries on from wherever it is left.
        match (ty, source) {
            (Ty::Filter, Value::Iter(_) | Value::Generator(_)) => {
                self.call_library("_loops", "filtered", &[function, source])
            }
            (_, Value::Iter(_) | Value::Generator(_)) => self.call_library("_loops", "mapped", &[function, source]),
            _ => Ok(iterable),
        }
    }
}

const ITER: Member = method!("__iter__(self, /)", |_: &mut Vm, this: Value| Ok(this));

pub const MAP: &[Member] = &[
    function!("__new__(cls, function=, iterable=, /, *iterables)", new_map),
    ITER,
    method!("__next__(self, /)", next_mapped),
];

pub const FILTER: &[Member] = &[
    function!("__new__(cls, function, iterable, /)", |vm: &mut Vm, class: Class, function: Value, iterable: Value| {
        let source = vm.iter(iterable)?;
        let filter = vm.heap.new_object(Adapter { ty: Ty::Filter, function, source })?;
        vm.heap.wrap(class, filter)
    }),
    ITER,
    method!("__next__(self, /)", next_filtered),
];

pub const REVERSED: &[Member] = &[function!("__new__(cls, sequence, /)", reversed)];

fn new_map(vm: &mut Vm, class: Class, function: Value, first: Option<Value>, others: Tuple) -> Res<Value> {
    let Some(first) = first else { raise!(TypeError, "map() must have at least two arguments.") };
    let mut source = vm.iter(first)?;
    if !vm.heap.tuple(others).is_empty() {
        let others = vm.map(others.into(), Vm::iter)?;
        let all = Buf::collect(vm.meter(), std::iter::once(source).chain(vm.heap.list(others).iter().copied()))?;
        source = vm.heap.new_tuple(all)?.into();
    }
    let map = vm.heap.new_object(Adapter { ty: Ty::Map, function, source })?;
    vm.heap.wrap(class, map)
}

fn next_mapped(vm: &mut Vm, this: Handle<Adapter>) -> Res<Value> {
    let &Adapter { function, source, .. } = vm.heap.object(this);
    let Value::Tuple(sources) = source else {
        let item = vm.advance(source)?;
        return vm.call(function, &[item]);
    };
    if let [first, second] = *vm.heap.tuple(sources) {
        let items = [vm.advance(first)?, vm.advance(second)?];
        return vm.call(function, &items);
    }
    let items = vm.map(source, Vm::advance)?;
    let items = vm.to_tuple(items.into())?;
    vm.call_spread(function, &[], items, None)
}

fn next_filtered(vm: &mut Vm, this: Handle<Adapter>) -> Res<Value> {
    let &Adapter { function, source, .. } = vm.heap.object(this);
    vm.repeat((), |vm, ()| {
        let item = vm.advance(source)?;
        let verdict = if function.is_none() { item } else { vm.call(function, &[item])? };
        Ok(if vm.truth(verdict)? { Break(item) } else { Continue(()) })
    })
}

fn reversed(vm: &mut Vm, class: Class, sequence: Value) -> Res<Value> {
    let remaining = match sequence {
        Value::List(_) | Value::Tuple(_) | Value::Bytes(_) | Value::ByteArray(_) => vm.len(sequence)?,
        Value::Str(text) => vm.heap.str(text).len(),
        _ => return reversed_by_methods(vm, sequence),
    };
    let iterator = vm.heap.new_iterator(IterState::Reversed { source: sequence, remaining })?;
    if matches!(sequence, Value::List(_)) { Ok(iterator.into()) } else { vm.heap.wrap(class, iterator) }
}

fn reversed_by_methods(vm: &mut Vm, sequence: Value) -> Res<Value> {
    match vm.heap.special(sequence, name!("__reversed__")) {
        Some(method) if !method.is_none() => vm.call_member(method, sequence, Args::new(&[])),
        None if vm.heap.special(sequence, name!("__getitem__")).is_some() => {
            let length = vm.len(sequence)?;
            vm.call_library("_loops", "backwards", &[sequence, Value::size(length)])
        }
        _ => raise!(TypeError, "'{}' object is not reversible", vm.heap.type_name(sequence)),
    }
}
