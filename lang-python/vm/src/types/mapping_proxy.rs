//! `mappingproxy`: a read-only view of a mapping. It never hands out the mapping itself, since a class's namespace may
//! change only through the class.

use crate::prelude::*;

pub struct MappingProxy {
    mapping: Value,
}

impl Payload for MappingProxy {
    fn ty(&self) -> Ty {
        Ty::MappingProxy
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.mapping);
    }
}

type This = Handle<MappingProxy>;

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, /, mapping)", new),
    method!("__getitem__(self, key, /)", |vm: &mut Vm, this: This, key: Value| vm.get_item(mapping(vm, this), key)),
    method!("__contains__(self, key, /)", |vm: &mut Vm, this: This, key: Value| vm.contains(mapping(vm, this), key)),
    method!("__len__(self, /)", |vm: &mut Vm, this: This| vm.len(mapping(vm, this))),
    method!("__iter__(self, /)", |vm: &mut Vm, this: This| vm.iter(mapping(vm, this))),
    method!("__reversed__(self, /)", |vm: &mut Vm, this: This| on_copy(vm, this, "__reversed__", &[])),
    method!("get(self, key, default=, /)", |vm: &mut Vm, this: This, key: Value, default: Value| {
        vm.call_method(mapping(vm, this), "get", &[key, default])
    }),
    method!("keys(self, /)", |vm: &mut Vm, this: This| vm.call_method(mapping(vm, this), "keys", &[])),
    method!("values(self, /)", |vm: &mut Vm, this: This| vm.call_method(mapping(vm, this), "values", &[])),
    method!("items(self, /)", |vm: &mut Vm, this: This| vm.call_method(mapping(vm, this), "items", &[])),
    method!("copy(self, /)", |vm: &mut Vm, this: This| vm.call_method(mapping(vm, this), "copy", &[])),
    method!("__or__(self, value, /)", |vm: &mut Vm, this: This, other: Value| {
        let copy = copy(vm, this)?;
        vm.binary(BinaryOp::Or, copy, other)
    }),
    method!("__ror__(self, value, /)", |vm: &mut Vm, this: This, other: Value| on_copy(vm, this, "__ror__", &[other])),
    method!("__eq__(self, value, /)", |vm: &mut Vm, this: This, other: Value| {
        let copy = copy(vm, this)?;
        vm.compare(CompareOp::Eq, copy, other)
    }),
    method!("__str__(self, /)", |vm: &mut Vm, this: This| vm.to_str(mapping(vm, this))),
    method!("__repr__(self, /)", |vm: &mut Vm, this: This| {
        let inner = vm.heap.list_of(&[mapping(vm, this)])?;
        vm.repr_items("mappingproxy(", inner.into(), ")")
    }),
    Member::constant("__hash__", Value::None),
];

pub(super) fn over_namespace(heap: &mut Heap, namespace: Dict) -> Res<Value> {
    heap.new_object(MappingProxy { mapping: namespace.into() }).map(Value::from)
}

fn new(vm: &mut Vm, _: Class, mapping: Value) -> Res<This> {
    if vm.heap.special(mapping, name!("__getitem__")).is_none() || vm.heap.sequence(vm.heap.payload(mapping)).is_some()
    {
        raise!(TypeError, "mappingproxy() argument must be a mapping, not {}", vm.heap.type_name(mapping));
    }
    vm.heap.new_object(MappingProxy { mapping })
}

fn mapping(vm: &Vm, this: This) -> Value {
    vm.heap.object(this).mapping
}

/// What may be shown to the other side of an operator.
fn copy(vm: &mut Vm, this: This) -> Res<Value> {
    match mapping(vm, this) {
        Value::Dict(dict) => vm.once(|vm| vm.heap.copy_dict(dict)).map(Value::Dict),
        other => Ok(other),
    }
}

fn on_copy(vm: &mut Vm, this: This, method: &str, values: &[Value]) -> Res<Value> {
    let copy = copy(vm, this)?;
    vm.call_method(copy, method, values)
}
