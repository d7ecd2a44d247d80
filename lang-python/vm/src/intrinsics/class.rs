//! The `class` statement.

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("__build_class__(body, name, /, *bases, metaclass=, **keywords)", build_class),
    function!("delete_name(namespace, name, /)", |vm: &mut Vm, namespace: Value, name: Str| vm.store_name(
        namespace,
        name,
        Value::Unbound
    )),
];

fn build_class(
    vm: &mut Vm,
    body: Value,
    name: Value,
    given: Tuple,
    metaclass: Option<Value>,
    keywords: Option<Dict>,
) -> Res<Value> {
    let bases = if vm.heap.tuple(given).iter().all(|base| matches!(base, Value::Class(_))) {
        given
    } else {
        let resolved = vm.call_library("_runtime", "resolve_bases", &[given.into()])?;
        vm.to_tuple(resolved)?
    };
    let metaclass = match metaclass {
        Some(Value::Class(metaclass)) => vm.heap.common_metaclass(metaclass, bases)?.into(),
        Some(function) => function,
        None => {
            let first = vm.heap.tuple(bases).first().map_or(Ty::Type.class(), |&base| vm.heap.class_of(base));
            vm.heap.common_metaclass(first, bases)?.into()
        }
    };
    let namespace = vm.once(|vm| {
        let prepare =
            if metaclass == Ty::Type.into() { None } else { vm.optional_attribute(metaclass, "__prepare__")? };
        match prepare {
            Some(prepare) => vm.call_spread(prepare, &[name, bases.into()], Heap::EMPTY_TUPLE, keywords),
            None => vm.heap.new_dict().map(Value::Dict),
        }
    })?;
    vm.call(body, &[namespace])?;
    if bases != given {
        let key = vm.heap.new_str("__orig_bases__")?;
        vm.set_item(namespace, key.into(), given.into())?;
    }
    vm.call_spread(metaclass, &[name, bases.into(), namespace], Heap::EMPTY_TUPLE, keywords)
}
