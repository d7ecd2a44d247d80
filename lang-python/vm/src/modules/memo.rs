//! `_memo`: the call that `functools.lru_cache` answers from its table. The library's subclass adds the rest.

use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Memo {
    function: Value,
    /// By arguments. If there is a `capacity`, the least recently used is the first.
    results: Dict,
    capacity: Option<usize>,
    /// Arguments of different types are different, even if they are equal.
    typed: bool,
    hits: usize,
    misses: usize,
}

impl Payload for Memo {
    fn ty(&self) -> Ty {
        Ty::Memo
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.function, self.results.into()]);
    }
}

pub const MODULE: &[Member] = &[Member::class("Memo", Ty::Memo)];

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, function, capacity, typed, /)", new),
    method!(raw "__call__", call),
    method!("__get__(self, instance, owner=, /)", |vm: &mut Vm, this: Value, instance: Value| {
        if instance.is_none() { Ok(this) } else { vm.heap.new_method(this, instance) }
    }),
    method!("_figures(self, /)", |vm: &mut Vm, this: Handle<Memo>| {
        let memo = vm.heap.object(this);
        vm.heap.tuple_of(&[memo.hits, memo.misses, vm.heap.dict(memo.results).len()].map(Value::size))
    }),
    method!("cache_clear(self, /)", |vm: &mut Vm, this: Handle<Memo>| {
        let memo = vm.heap.object_mut(this).0;
        (memo.hits, memo.misses) = (0, 0);
        let results = memo.results;
        vm.heap.dict_mut(results).0.clear();
        Ok(())
    }),
];

fn new(vm: &mut Vm, class: Class, function: Value, capacity: Nullable<i64>, typed: bool) -> Res<Value> {
    let (results, capacity) = (vm.heap.new_dict()?, capacity.0.map(|capacity| capacity.max(0) as usize));
    let memo = vm.heap.new_object(Memo { function, results, capacity, typed, hits: 0, misses: 0 })?;
    vm.heap.wrap(class, memo)
}

fn key(heap: &mut Heap, args: Args, typed: bool) -> Res<Value> {
    match (args.values, args.names, typed) {
        (&[only @ (Value::Int(_) | Value::Str(_))], None, false) => return Ok(only),
        (values, None, false) => return heap.tuple_of(values).map(Value::Tuple),
        _ => {}
    }
    // In a slice, which no tuple of positional arguments is equal to.
    let types = args.values.iter().filter(|_| typed).map(|&value| heap.class_of(value).into());
    let types = heap.new_tuple(Buf::collect(&heap.meter, types)?)?;
    let values = heap.tuple_of(args.values)?;
    heap.new_slice(values.into(), args.names.map_or(Value::None, Value::Tuple), types.into())
}

fn call(vm: &mut Vm, args: Args) -> Res<Value> {
    let this = args.split_first(&vm.heap).and_then(|(this, args)| Some((vm.heap.downcast::<Memo>(this)?, args)));
    let (this, args) = this.ok_or_else(|| error!(TypeError, "not a cached function"))?;
    let Memo { function, results, capacity, typed, .. } = *vm.heap.object(this);
    let (key, known) = vm.once(|vm| {
        let key = vm.once(|vm| key(&mut vm.heap, args, typed))?;
        let known = if capacity == Some(0) { None } else { recall(vm, results, key, capacity.is_some())? };
        let memo = vm.heap.object_mut(this).0;
        *(if known.is_some() { &mut memo.hits } else { &mut memo.misses }) += 1;
        Ok((key, known))
    })?;
    if let Some(result) = known {
        return Ok(result);
    }
    let result = vm.call_with(function, args)?;
    if capacity != Some(0) {
        vm.dict_set(results, key, result)?;
        let table = vm.heap.dict_mut(results).0;
        if capacity.is_some_and(|capacity| table.len() > capacity) {
            table.remove(table.start());
        }
    }
    Ok(result)
}

#[inline]
fn recall(vm: &mut Vm, results: Dict, key: Value, keeps_order: bool) -> Res<Option<Value>> {
    vm.with_dict_entry(results, key, |heap, _, position| {
        let Some(position) = position else { return Ok(None) };
        let (table, meter) = heap.dict_mut(results);
        let result = table.entry(position).value;
        if keeps_order {
            table.move_to_back(meter, position)?;
        }
        Ok(Some(result))
    })
}
