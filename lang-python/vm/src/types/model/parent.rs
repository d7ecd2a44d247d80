//! `super`. The compiler gives a call without arguments its class and instance.

use crate::prelude::*;

pub struct Super {
    /// The search starts after this class, in the method resolution order of `owner`.
    after: Class,
    object: Value,
    owner: Class,
}

impl Payload for Super {
    fn ty(&self) -> Ty {
        Ty::Super
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.after.into(), self.object, self.owner.into()]);
    }
}

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, type=, object=, /)", new),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Handle<Super>| {
        let &Super { after, owner, .. } = vm.heap.object(this);
        Ok(format!("<super: <class '{}'>, <{} object>>", vm.heap.class_name(after), vm.heap.class_name(owner)))
    }),
    getter!("__thisclass__", |vm: &mut Vm, this: Handle<Super>| Ok(vm.heap.object(this).after)),
    getter!("__self__", |vm: &mut Vm, this: Handle<Super>| Ok(vm.heap.object(this).object)),
];

fn new(vm: &mut Vm, _: Class, after: Option<Class>, object: Option<Value>) -> Res<Handle<Super>> {
    let (Some(after), Some(object)) = (after, object) else { raise!(RuntimeError, "super(): no arguments") };
    let owner = match object {
        Value::Class(class) if vm.heap.is_subclass(class, after) => class,
        _ if vm.heap.is_instance(object, after) => vm.heap.class_of(object),
        _ => raise!(TypeError, "super(type, obj): obj must be an instance or subtype of type"),
    };
    vm.heap.new_object(Super { after, object, owner })
}

/// If `object` is a `super`: the member that it finds, and the instance (or unbound) and class to bind that to.
#[inline]
pub(crate) fn find_through_super(heap: &Heap, object: Value, name: Name) -> Option<(Value, Value, Class)> {
    let Value::Ext(_) = object else { return None };
    let &Super { after, object, owner } =
        heap.object(heap.downcast::<Super>(object).filter(|_| name.text != "__class__")?);
    let mut later = heap.mro(owner).skip_while(|&class| class != after).skip(1);
    let member = later.find_map(|class| heap.own_member(class, name))?;
    Some((member, if object == owner.into() { Value::Unbound } else { object }, owner))
}
