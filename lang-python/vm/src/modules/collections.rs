//! `_collections`: `deque`, and the native parts of `Counter`, `OrderedDict` and named tuples.

use crate::heap::Traits;
use crate::prelude::*;
use crate::types::containers::dict::store_pair;
use crate::types::containers::dict_view::view;
use crate::types::containers::tuple::Field;

pub const MEMBERS: &[Member] = &[
    Member::class("deque", Ty::Deque),
    function!("count_elements(counter, iterable, /)", count_elements),
    function!("move_to_end(mapping, key, last, /)", move_to_end),
    function!("ordered_items(mapping, /)", |vm: &mut Vm, dict: Dict| view(vm, dict, Ty::OrderedItems)),
    function!("ordered_keys(mapping, /)", |vm: &mut Vm, dict: Dict| view(vm, dict, Ty::OrderedKeys)),
    function!("ordered_values(mapping, /)", |vm: &mut Vm, dict: Dict| view(vm, dict, Ty::OrderedValues)),
    function!("store_pair(mapping, index, pair, /)", store_pair),
    function!("tuple_field(index, /)", |vm: &mut Vm, index: i64| vm.heap.new_object(Field { index })),
];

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

fn move_to_end(vm: &mut Vm, dict: Dict, key: Value, last: bool) -> Res<()> {
    let found = vm.with_dict_entry(dict, key, |heap, _, position| {
        let Some(position) = position else { return Ok(false) };
        let (table, meter) = heap.dict_mut(dict);
        if last { table.move_to_back(meter, position) } else { table.move_to_front(meter, position) }.map(|()| true)
    })?;
    if found { Ok(()) } else { Err(vm.exception(Ty::KeyError, &[key])) }
}
