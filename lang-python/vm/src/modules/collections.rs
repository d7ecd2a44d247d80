//! `_collections`: `deque`, and the native parts of `Counter`, `OrderedDict`, `defaultdict` and named tuples.
//!
//! The three mappings are classes of the library. Each derives from a type here that adds its hot methods to `dict`.

use crate::heap::Traits;
use crate::prelude::*;
use crate::types::containers::dict::store_pair;
use crate::types::containers::dict_view::view;
use crate::types::containers::tuple::Field;

pub const MEMBERS: &[Member] = &[
    Member::class("deque", Ty::Deque),
    Member::class("Counting", Ty::CountingDict),
    Member::class("Defaulting", Ty::DefaultingDict),
    Member::class("Reorderable", Ty::ReorderableDict),
    function!("count_elements(counter, iterable, /)", count_elements),
    function!("store_pair(mapping, index, pair, /)", store_pair),
    function!("tuple_field(index, /)", |vm: &mut Vm, index: i64| vm.heap.new_object(Field { index })),
];

pub const COUNTING: &[Member] = &[method!("__missing__(self, key, /)", |_: &mut Vm| Ok(Value::Int(0)))];

pub const DEFAULTING: &[Member] = &[method!("__missing__(self, key, /)", make_default)];

pub const REORDERABLE: &[Member] = &[
    method!("move_to_end(self, /, key, last=)", move_to_end),
    method!("popitem(self, /, last=)", pop_item),
    method!("items(self, /)", |vm: &mut Vm, this: Dict| view(vm, this, Ty::OrderedItems)),
    method!("keys(self, /)", |vm: &mut Vm, this: Dict| view(vm, this, Ty::OrderedKeys)),
    method!("values(self, /)", |vm: &mut Vm, this: Dict| view(vm, this, Ty::OrderedValues)),
];

fn make_default(vm: &mut Vm, this: Value, key: Value) -> Res<Value> {
    let Value::Instance(instance) = this else { return Err(vm.exception(Ty::KeyError, &[key])) };
    let factory = vm.once(|vm| Ok(vm.heap.own_attribute(instance, name!("default_factory")).unwrap_or(Value::None)))?;
    let value = match factory {
        Value::None => return Err(vm.exception(Ty::KeyError, &[key])),
        _ if factory == Ty::Int.into() => Value::Int(0),
        _ if factory == Ty::List.into() => vm.once(|vm| vm.heap.list_of(&[]))?.into(),
        _ => vm.call(factory, &[])?,
    };
    match vm.heap.payload_unless(this, Traits::SET_ITEM) {
        Value::Dict(dict) => vm.dict_set(dict, key, value)?,
        _ => vm.set_item(this, key, value)?,
    }
    Ok(value)
}

fn move_to_end(vm: &mut Vm, this: Dict, key: Value, last: Option<bool>) -> Res<()> {
    // An empty one does not hash the key, so even an unhashable key is only missing.
    if vm.once(|vm| Ok(vm.heap.dict(this).is_empty()))? {
        return Err(vm.exception(Ty::KeyError, &[key]));
    }
    let found = vm.with_dict_entry(this, key, |heap, _, position| {
        let Some(position) = position else { return Ok(false) };
        let (table, meter) = heap.dict_mut(this);
        match last {
            Some(false) => table.move_to_front(meter, position)?,
            _ => table.move_to_back(meter, position)?,
        }
        Ok(true)
    })?;
    if found { Ok(()) } else { Err(vm.exception(Ty::KeyError, &[key])) }
}

fn pop_item(vm: &mut Vm, this: Dict, last: Option<bool>) -> Res<Tuple> {
    let table = vm.heap.dict(this);
    let end = if last == Some(false) { table.next_from(0) } else { table.previous_from(usize::MAX) };
    let Some((position, entry)) = end else { raise!(KeyError, "dictionary is empty") };
    let item = vm.heap.pair(entry.key, entry.value)?;
    vm.heap.dict_mut(this).0.remove(position);
    Ok(item)
}

fn count_elements(vm: &mut Vm, counter: Value, iterable: Value) -> Res<()> {
    let iterable = vm.as_generator(iterable)?;
    if let (Value::Generator(_), dict @ Value::Dict(_)) = (iterable, vm.heap.payload_unless(counter, Traits::SET_ITEM))
    {
        return vm.call_library("_loops", "count", &[dict, iterable]).map(drop);
    }
    vm.for_each(iterable, |vm, key| {
        if let Value::Dict(dict) = vm.heap.payload_unless(counter, Traits::SET_ITEM)
            && vm.with_dict_entry(dict, key, |heap, hash, position| {
                let count = position.map_or(Value::Int(0), |position| heap.dict(dict).entry(position).value);
                let Some(next) = count.small_int().and_then(|count| count.checked_add(1)) else { return Ok(false) };
                heap.store_entry(dict, position, hash, key, Value::Int(next)).map(|()| true)
            })?
        {
            return Ok(());
        }
        let count = vm.call_method(counter, "get", &[key, Value::Int(0)])?;
        let count = vm.binary(BinaryOp::Add, count, Value::Int(1))?;
        vm.set_item(counter, key, count)
    })
}
