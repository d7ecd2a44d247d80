//! The built-in descriptors: `property`, `classmethod`, `staticmethod`, and the members that `__slots__` makes.

use crate::prelude::*;
use crate::value::Function;

#[derive(Clone, Copy)]
pub struct Property {
    /// To get, to set and to delete; `None` where there is none.
    functions: [Value; 3],
    doc: Value,
    name: Value,
}

impl Payload for Property {
    fn ty(&self) -> Ty {
        Ty::Property
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&self.functions);
        tracer.values(&[self.doc, self.name]);
    }
}

const GET: usize = 0;
const SET: usize = 1;
const DELETE: usize = 2;

pub const PROPERTY: &[Member] = &[
    function!("__new__(cls, /, *args, **kwargs)", |vm: &mut Vm, class: Class| {
        let property =
            vm.heap.new_object(Property { functions: [Value::None; 3], doc: Value::None, name: Value::None })?;
        vm.heap.wrap(class, property)
    }),
    method!("__init__(self, /, fget=, fset=, fdel=, doc=)", init_property),
    method!("__get__(self, instance, owner=, /)", |vm: &mut Vm, this: Value, instance: Value| {
        if instance.is_none() { Ok(this) } else { access(vm, this, GET, &[instance]) }
    }),
    method!("__set__(self, instance, value, /)", |vm: &mut Vm, this: Value, instance: Value, value: Value| {
        access(vm, this, SET, &[instance, value]).map(drop)
    }),
    method!("__delete__(self, instance, /)", |vm: &mut Vm, this: Value, instance: Value| {
        access(vm, this, DELETE, &[instance]).map(drop)
    }),
    method!("__set_name__(self, owner, name, /)", |vm: &mut Vm, this: Handle<Property>, _: Value, name: Value| {
        vm.heap.object_mut(this).0.name = name;
        Ok(())
    }),
    method!("getter(self, function, /)", with_function::<GET>),
    method!("setter(self, function, /)", with_function::<SET>),
    method!("deleter(self, function, /)", with_function::<DELETE>),
    getter!("fget", function::<GET>),
    getter!("fset", function::<SET>),
    getter!("fdel", function::<DELETE>),
    getter!("__doc__", |vm: &mut Vm, this: Handle<Property>| match *vm.heap.object(this) {
        Property { doc: Value::None, functions: [get, ..], .. } => vm.optional_attribute(get, "__doc__"),
        Property { doc, .. } => Ok(Some(doc)),
    }),
    setter!("__doc__", |vm: &mut Vm, this: Handle<Property>, doc: Value| {
        vm.heap.object_mut(this).0.doc = doc;
        Ok(())
    }),
    getter!("__isabstractmethod__", |vm: &mut Vm, this: Handle<Property>| {
        let [get, set, delete] = vm.heap.object(this).functions;
        Ok(is_abstract(vm, get)? || is_abstract(vm, set)? || is_abstract(vm, delete)?)
    }),
];

fn init_property(vm: &mut Vm, this: Handle<Property>, get: Value, set: Value, delete: Value, doc: Value) -> Res<()> {
    let property = vm.heap.object_mut(this).0;
    let before = std::mem::replace(property, Property { functions: [get, set, delete], doc, name: Value::None });
    // A cache may hold the old function.
    vm.heap.class_epoch += u32::from(!before.functions[GET].is_none());
    Ok(())
}

fn property(heap: &Heap, this: Value) -> Res<Property> {
    heap.downcast::<Property>(this).map(|this| *heap.object(this)).ok_or_else(|| error!(TypeError, "not a property"))
}

fn function<const WHICH: usize>(vm: &mut Vm, this: Handle<Property>) -> Res<Value> {
    Ok(vm.heap.object(this).functions[WHICH])
}

fn with_function<const WHICH: usize>(vm: &mut Vm, this: Value, function: Value) -> Res<Value> {
    let Property { mut functions, doc, .. } = property(&vm.heap, this)?;
    functions[WHICH] = function;
    vm.call(vm.heap.class_of(this).into(), &[functions[GET], functions[SET], functions[DELETE], doc])
}

fn access(vm: &mut Vm, this: Value, which: usize, values: &[Value]) -> Res<Value> {
    let Property { functions, name, .. } = property(&vm.heap, this)?;
    if !functions[which].is_none() {
        return vm.call(functions[which], values);
    }
    let name = if let Value::Str(name) = name { format!("'{}' ", vm.heap.str(name)) } else { String::new() };
    let (class, role) = (vm.heap.qualified_name(vm.heap.class_of(values[0])), ["getter", "setter", "deleter"][which]);
    raise!(AttributeError, "property {name}of '{class}' object has no {role}")
}

fn is_abstract(vm: &mut Vm, function: Value) -> Res<bool> {
    let mark = vm.optional_attribute(function, "__isabstractmethod__")?;
    vm.truth(mark.unwrap_or(Value::False))
}

/// A `classmethod` or a `staticmethod`.
pub struct Decorated {
    pub ty: Ty,
    pub function: Value,
}

impl Payload for Decorated {
    fn ty(&self) -> Ty {
        self.ty
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.function);
    }
}

pub const DECORATED: &[Member] = &[
    function!("__new__(cls, /, *args, **kwargs)", |vm: &mut Vm, class: Class| {
        let decorated = vm.heap.new_object(Decorated { ty: vm.heap.layout(class), function: Value::None })?;
        vm.heap.wrap(class, decorated)
    }),
    method!("__init__(self, function, /)", |vm: &mut Vm, this: Handle<Decorated>, function: Value| {
        let before = std::mem::replace(&mut vm.heap.object_mut(this).0.function, function);
        vm.heap.class_epoch += u32::from(!before.is_none());
        Ok(())
    }),
    method!("__get__(self, instance, owner=, /)", bind_decorated),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Handle<Decorated>| {
        let function = vm.shown(vm.heap.object(this).function)?;
        Ok(format!("<{}({function})>", vm.heap.object(this).ty.name()))
    }),
    getter!("__func__", wrapped),
    getter!("__wrapped__", wrapped),
    getter!("__isabstractmethod__", |vm: &mut Vm, this: Handle<Decorated>| is_abstract(
        vm,
        vm.heap.object(this).function
    )),
    getter!("__name__", |vm: &mut Vm, this| borrowed(vm, this, "__name__")),
    getter!("__qualname__", |vm: &mut Vm, this| borrowed(vm, this, "__qualname__")),
    getter!("__doc__", |vm: &mut Vm, this| borrowed(vm, this, "__doc__")),
    getter!("__annotations__", |vm: &mut Vm, this| borrowed(vm, this, "__annotations__")),
];

/// An attribute of the function.
fn borrowed(vm: &mut Vm, this: Handle<Decorated>, name: &str) -> Res<Value> {
    vm.attribute(vm.heap.object(this).function, name)
}

pub const STATIC_METHOD: &[Member] = &[method!(raw "__call__", |vm: &mut Vm, args: Args| {
    let this = args.split_first(&vm.heap).and_then(|(this, args)| Some((vm.heap.downcast::<Decorated>(this)?, args)));
    let (this, args) = this.ok_or_else(|| error!(TypeError, "not a staticmethod"))?;
    vm.call_with(vm.heap.object(this).function, args)
})];

fn wrapped(vm: &mut Vm, this: Handle<Decorated>) -> Res<Value> {
    Ok(vm.heap.object(this).function)
}

fn bind_decorated(vm: &mut Vm, this: Handle<Decorated>, instance: Value, owner: Nullable<Class>) -> Res<Value> {
    let (&Decorated { ty, function }, owner) = (vm.heap.object(this), owner.0.unwrap_or(vm.heap.class_of(instance)));
    if ty == Ty::StaticMethod {
        Ok(function)
    } else if matches!(function, Value::Instance(_) | Value::Ext(_)) && !vm.heap.is_plain_member(function) {
        vm.bind(function, owner.into(), owner)
    } else {
        vm.heap.new_method(function, owner.into())
    }
}

/// What `__slots__` puts in a class. The value is kept like any other attribute of the instance.
pub struct Slot {
    pub name: Str,
    pub class_name: Str,
}

impl Payload for Slot {
    fn ty(&self) -> Ty {
        Ty::Slot
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.name.into(), self.class_name.into()]);
    }
}

pub const SLOT: &[Member] = &[
    method!("__get__(self, instance, owner=, /)", |vm: &mut Vm, this: Handle<Slot>, object: Value| {
        if object.is_none() {
            return Ok(this.into());
        }
        let (instance, name) = slot_of(vm, this, object)?;
        vm.heap.own_attribute(instance, vm.heap.name(name)).ok_or_else(|| vm.heap.no_attribute(object, name))
    }),
    method!("__set__(self, instance, value, /)", set_slot),
    method!("__delete__(self, instance, /)", |vm: &mut Vm, this: Handle<Slot>, object: Value| set_slot(
        vm, this, object, None
    )),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Handle<Slot>| {
        let &Slot { name, class_name } = vm.heap.object(this);
        Ok(format!("<member '{}' of '{}' objects>", vm.heap.str(name), vm.heap.str(class_name)))
    }),
    getter!("__name__", |vm: &mut Vm, this: Handle<Slot>| Ok(vm.heap.object(this).name)),
];

/// A slot reaches only instances of the class that has it, or it would read any attribute of any object.
fn slot_of(vm: &Vm, this: Handle<Slot>, object: Value) -> Res<(Instance, Str)> {
    let (heap, &Slot { name, class_name }) = (&vm.heap, vm.heap.object(this));
    let has_slot =
        heap.mro(heap.class_of(object)).any(|class| heap.own_member(class, heap.name(name)) == Some(this.into()));
    match object {
        Value::Instance(instance) if has_slot => Ok((instance, name)),
        _ => {
            let (name, class, actual) = (heap.str(name), heap.str(class_name), heap.type_name(object));
            raise!(TypeError, "descriptor '{name}' for '{class}' objects doesn't apply to a '{actual}' object")
        }
    }
}

fn set_slot(vm: &mut Vm, this: Handle<Slot>, object: Value, value: Option<Value>) -> Res<()> {
    let (instance, name) = slot_of(vm, this, object)?;
    vm.set_own(instance, name, value.unwrap_or(Value::Unbound))
}

impl Heap {
    pub(crate) fn is_slot_for(&self, member: Value, name: Name) -> bool {
        self.downcast::<Slot>(member).is_some_and(|slot| self.name(self.object(slot).name) == name)
    }

    /// The Python function that reading exactly a `property`, `classmethod` or `staticmethod` leads to.
    pub(crate) fn decorated_function(&self, member: Value) -> Option<(Ty, Function)> {
        let Value::Ext(_) = member else { return None };
        let property = self.downcast::<Property>(member).map(|it| (Ty::Property, self.object(it).functions[GET]));
        let decorated = || self.downcast::<Decorated>(member).map(|it| (self.object(it).ty, self.object(it).function));
        if let (ty, Value::Function(function)) = property.or_else(decorated)? { Some((ty, function)) } else { None }
    }
}
