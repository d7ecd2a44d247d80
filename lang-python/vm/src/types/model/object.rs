//! `object`: what every value can do unless its class says otherwise.

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!(raw "__new__", new),
    method!(raw "__init__", init),
    class_method!(raw "__init_subclass__", init_subclass),
    class_method!(raw "__subclasshook__", |_, _| Ok(Value::NotImplemented)),
    method!("__repr__(self, /)", repr),
    method!("__str__(self, /)", Vm::repr),
    method!("__format__(self, format_spec, /)", format),
    method!("__hash__(self, /)", |_: &mut Vm, this: Value| Ok(this.id() >> 4)),
    method!("__eq__(self, value, /)", |_: &mut Vm, this: Value, other: Value| {
        Ok(if this == other { Value::True } else { Value::NotImplemented })
    }),
    method!("__ne__(self, value, /)", not_equal),
    method!("__lt__(self, value, /)", not_implemented),
    method!("__le__(self, value, /)", not_implemented),
    method!("__gt__(self, value, /)", not_implemented),
    method!("__ge__(self, value, /)", not_implemented),
    method!("__getattribute__(self, name, /)", |vm: &mut Vm, this: Value, name: Value| {
        let name = vm.attribute_name(name)?;
        vm.default_attribute(this, name)
    }),
    method!("__setattr__(self, name, value, /)", set),
    method!("__delattr__(self, name, /)", |vm: &mut Vm, this: Value, name: Value| set(vm, this, name, None)),
    method!("__getstate__(self, /)", |vm: &mut Vm, this: Value| vm.call_library("copy", "default_state", &[this])),
    method!("__dir__(self, /)", dir),
    getter!("__class__", |vm: &mut Vm, this: Value| Ok(vm.heap.class_of(this))),
    setter!("__class__", set_class),
    getter!("__dict__", dict),
    setter!("__dict__", set_dict),
    Member::constant("__doc__", Value::None),
];

/// Whether a class has a special method other than `object`'s.
fn overrides(heap: &Heap, class: Class, name: Name) -> bool {
    heap.lookup(class, name) != Ty::Object.index().own(name)
}

fn new(vm: &mut Vm, args: Args) -> Res<Value> {
    let Some(&Value::Class(class)) = args.values.first() else { raise!(TypeError, "object.__new__() needs a class") };
    if args.values.len() > 1 {
        if overrides(&vm.heap, class, name!("__new__")) {
            raise!(TypeError, "object.__new__() takes exactly one argument (the type to instantiate)");
        } else if !overrides(&vm.heap, class, name!("__init__")) {
            raise!(TypeError, "{}() takes no arguments", vm.heap.class_name(class));
        }
    }
    let Some(missing) = vm.heap.abstract_methods(class) else {
        return vm.heap.new_instance(class).map(Value::Instance);
    };
    let names = vm.call_library("builtins", "sorted", &[missing])?;
    let names = vm.collect(names)?;
    let plural = if vm.heap.list(names).len() == 1 { "" } else { "s" };
    let names = vm.heap.join("'", names, "', '", "'")?;
    let (class, names) = (vm.heap.class_name(class), vm.heap.str(names));
    raise!(
        TypeError,
        "Can't instantiate abstract class {class} without an implementation for abstract method{plural} {names}"
    )
}

fn init(vm: &mut Vm, args: Args) -> Res<Value> {
    if let [this, _, ..] = *args.values {
        let class = vm.heap.class_of(this);
        let is_overridden = overrides(&vm.heap, class, name!("__init__"));
        if is_overridden || !overrides(&vm.heap, class, name!("__new__")) {
            let class = if is_overridden { "object" } else { vm.heap.class_name(class) };
            raise!(TypeError, "{class}.__init__() takes exactly one argument (the instance to initialize)");
        }
    }
    Ok(Value::None)
}

fn init_subclass(vm: &mut Vm, args: Args) -> Res<Value> {
    if let [Value::Class(class), _, ..] = *args.values {
        let what = if args.names.is_some() { "keyword arguments" } else { "arguments" };
        raise!(TypeError, "{}.__init_subclass__() takes no {what}", vm.heap.qualified_name(class));
    }
    Ok(Value::None)
}

pub fn repr(vm: &mut Vm, this: Value) -> Res<String> {
    Ok(format!("<{} object at {:#x}>", vm.heap.full_name(vm.heap.class_of(this)), this.id()))
}

fn format(vm: &mut Vm, this: Value, spec: Str) -> Res<Str> {
    if !vm.heap.str(spec).is_empty() {
        raise!(TypeError, "unsupported format string passed to {}.__format__", vm.heap.type_name(this));
    }
    vm.to_str(this)
}

fn not_equal(vm: &mut Vm, this: Value, other: Value) -> Res<Value> {
    match vm.call_special(this, name!("__eq__"), &[other])? {
        None | Some(Value::NotImplemented) => Ok(Value::NotImplemented),
        Some(equal) => vm.unary(UnaryOp::Not, equal),
    }
}

fn not_implemented(_: &mut Vm, _: Value, _: Value) -> Res<Value> {
    Ok(Value::NotImplemented)
}

fn set(vm: &mut Vm, this: Value, name: Value, value: Option<Value>) -> Res<()> {
    let name = vm.attribute_name(name)?;
    vm.default_set_attribute(this, name, value.unwrap_or(Value::Unbound))
}

fn dir(vm: &mut Vm, this: Value) -> Res<List> {
    let names = match this {
        Value::Instance(instance) => vm.heap.copy_attributes(instance)?,
        _ => vm.heap.new_dict()?,
    };
    vm.heap.member_names(vm.heap.class_of(this), names)
}

fn set_class(vm: &mut Vm, this: Value, class: Option<Value>) -> Res<()> {
    let Some(Value::Class(class)) = class else { raise!(TypeError, "__class__ must be set to a class") };
    let (Value::Instance(instance), Some(old), Some(new)) =
        (this, vm.heap.class(vm.heap.class_of(this)), vm.heap.class(class))
    else {
        raise!(TypeError, "__class__ assignment only supported for mutable types or ModuleType subclasses");
    };
    if (old.layout, old.has_dict) != (new.layout, new.has_dict) {
        let (new, old) = (vm.heap.class_name(class), vm.heap.type_name(this));
        raise!(TypeError, "__class__ assignment: '{new}' object layout differs from '{old}'");
    }
    vm.heap.instance_mut(instance).set_class(class);
    Ok(())
}

fn with_dict(vm: &mut Vm, this: Value) -> Res<Instance> {
    match this {
        Value::Instance(instance) if vm.heap.has_dict(instance) => Ok(instance),
        _ => raise!(AttributeError, "'{}' object has no attribute '__dict__'", vm.heap.type_name(this)),
    }
}

fn dict(vm: &mut Vm, this: Value) -> Res<Dict> {
    let instance = with_dict(vm, this)?;
    vm.heap.attribute_dict(instance)
}

fn set_dict(vm: &mut Vm, this: Value, dict: Option<Value>) -> Res<()> {
    let instance = with_dict(vm, this)?;
    let dict = match dict.map(|dict| vm.heap.payload(dict)) {
        Some(Value::Dict(dict)) => dict,
        Some(other) => raise!(TypeError, "__dict__ must be set to a dictionary, not a '{}'", vm.heap.type_name(other)),
        None => vm.heap.new_dict()?,
    };
    vm.heap.set_attribute_dict(instance, dict)
}

impl Vm {
    /// An attribute's name that comes from the program's data. It halts the run if the policy refuses it.
    pub(crate) fn attribute_name(&self, name: Value) -> Res<Str> {
        let Value::Str(name) = self.heap.payload(name) else {
            raise!(TypeError, "attribute name must be string, not '{}'", self.heap.type_name(name));
        };
        self.check_attribute(name).map(|()| name)
    }
}
