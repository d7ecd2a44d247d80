//! `*` and `**` in displays and calls.

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("extend_list(list, iterable, /)", |vm: &mut Vm, list: List, iterable: Value| {
        if !vm.is_iterable(iterable) {
            raise!(TypeError, "Value after * must be an iterable, not {}", vm.heap.type_name(iterable));
        }
        vm.extend(list, iterable)
    }),
    function!("extend_set(set, iterable, /)", |vm: &mut Vm, set: Value, iterable: Value| {
        vm.call_special(set, name!("update"), &[iterable]).map(drop)
    }),
    function!("extend_dict(dict, mapping, /)", |vm: &mut Vm, dict: Dict, mapping: Value| {
        if !is_mapping(vm, mapping)? {
            raise!(TypeError, "'{}' object is not a mapping", vm.heap.type_name(mapping));
        }
        vm.update_dict(dict, mapping)
    }),
    function!("extend_keywords(dict, mapping, callee, /)", extend_keywords),
    function!("list_to_tuple(list, /)", |vm: &mut Vm, list: List| vm.heap.freeze(list)),
];

fn is_mapping(vm: &mut Vm, value: Value) -> Res<bool> {
    Ok(matches!(value, Value::Dict(_)) || vm.optional_attribute(value, "keys")?.is_some())
}

fn extend_keywords(vm: &mut Vm, keywords: Dict, mapping: Value, callee: Value) -> Res<()> {
    if !is_mapping(vm, mapping)? {
        let (callee, actual) = (vm.callee_name(callee)?, vm.heap.type_name(mapping));
        raise!(TypeError, "{callee} argument after ** must be a mapping, not {actual}");
    } else if vm.once(|vm| Ok(vm.heap.dict(keywords).is_empty()))? {
        return vm.update_dict(keywords, mapping);
    }
    let keys = if matches!(mapping, Value::Dict(_)) { mapping } else { vm.call_method(mapping, "keys", &[])? };
    vm.for_each(keys, |vm, key| {
        if vm.dict_get(keywords, key)?.is_some() {
            let (callee, key) = (vm.callee_name(callee)?, vm.shown(key)?);
            raise!(TypeError, "{callee} got multiple values for keyword argument {key}");
        }
        let value = vm.get_item(mapping, key)?;
        vm.dict_set(keywords, key, value)
    })
}
