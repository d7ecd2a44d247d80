//! Reading, assigning and deleting attributes, with descriptors and the hooks that a class may define.
//!
//! Nothing here asks the policy. A name written in a program was judged before the run; whoever takes a name from a
//! program's data calls [`Vm::check_attribute`] first.

use crate::heap::Traits;
use crate::native::{Kind, NativeId};
use crate::prelude::*;

impl Heap {
    /// Whether a class's member decides assignments too, and so comes before an instance's own attribute.
    pub(crate) fn is_data_descriptor(&self, member: Value) -> bool {
        match member {
            Value::Native(native) => native.member().kind == Kind::Getter,
            Value::Instance(_) | Value::Ext(_) => {
                self.special(member, name!("__set__")).or_else(|| self.special(member, name!("__delete__"))).is_some()
            }
            _ => false,
        }
    }

    /// Whether a class's member is just a value, the same however it is reached.
    pub(crate) fn is_plain_member(&self, member: Value) -> bool {
        match member {
            Value::Function(_) => false,
            Value::Native(native) => native.member().kind == Kind::Function,
            Value::Instance(_) | Value::Ext(_) => self.special(member, name!("__get__")).is_none(),
            _ => true,
        }
    }

    #[cold]
    pub(crate) fn no_attribute(&self, object: Value, name: Str) -> Fault {
        let name = self.str(name);
        match object {
            Value::Class(class) => {
                error!(AttributeError, "type object '{}' has no attribute '{name}'", self.name_in_errors(class))
            }
            _ => error!(AttributeError, "'{}' object has no attribute '{name}'", self.type_name(object)),
        }
    }
}

impl Vm {
    /// `object.name` for a name of our own.
    pub fn attribute(&mut self, object: Value, name: &str) -> Res<Value> {
        let name = self.heap.new_str(name)?;
        self.get_attribute(object, name)
    }

    /// The same; nothing if there is no such attribute.
    pub fn optional_attribute(&mut self, object: Value, name: &str) -> Res<Option<Value>> {
        self.catch(Ty::AttributeError, |vm| vm.attribute(object, name))
    }

    pub fn get_attribute(&mut self, object: Value, name: Str) -> Res<Value> {
        self.once(|vm| {
            let class = vm.heap.class_of(object);
            let hooked = vm.heap.traits(class).has(Traits::GET_ATTRIBUTE);
            let found = match hooked.then(|| vm.heap.lookup(class, name!("__getattribute__"))).flatten() {
                Some(hook) => vm.call_member(hook, object, Args::new(&[name.into()])),
                None => vm.default_attribute(object, name),
            };
            match found {
                Err(fault) if vm.fault_is(&fault, Ty::AttributeError) => {
                    vm.call_special(object, name!("__getattr__"), &[name.into()])?.ok_or(fault)
                }
                found => found,
            }
        })
    }

    /// What `object.__getattribute__` and `type.__getattribute__` do.
    pub(crate) fn default_attribute(&mut self, object: Value, name: Str) -> Res<Value> {
        if let Value::Module(module) = object
            && self.heap.lookup(Ty::Module.class(), self.heap.name(name)).is_none()
        {
            return self.module_attribute(module, name);
        }
        match self.once(|vm| vm.find_attribute(object, name))? {
            (member, Some((instance, owner))) => self.bind(member, instance, owner),
            (value, None) => Ok(value),
        }
    }

    /// The attribute, and what it has to be bound to if it was found in a class.
    fn find_attribute(&self, object: Value, name: Str) -> Res<(Value, Option<(Value, Class)>)> {
        let (heap, key, class) = (&self.heap, self.heap.name(name), self.heap.class_of(object));
        if let Some((member, instance, owner)) = crate::types::find_through_super(heap, object, key) {
            return Ok((member, Some((instance, owner))));
        }
        let member = heap.lookup(class, key);
        let own = match object {
            _ if member.is_some_and(|member| heap.is_data_descriptor(member)) => None,
            Value::Instance(instance) => heap.own_attribute(instance, key).map(|value| (value, None)),
            Value::Class(owner) => heap.lookup(owner, key).map(|member| (member, Some((Value::Unbound, owner)))),
            Value::Function(function) => heap.function_attribute(function, key).map(|value| (value, None)),
            _ => None,
        };
        own.or(member.map(|member| (member, Some((object, class))))).ok_or_else(|| heap.no_attribute(object, name))
    }

    /// What a class's member gives when it is reached through `instance`, or through the class if that is unbound.
    pub fn bind(&mut self, member: Value, instance: Value, owner: Class) -> Res<Value> {
        match (member, instance.bound()) {
            (Value::Function(_), Some(instance)) => self.heap.new_method(member, instance),
            (Value::Native(native), instance) => match (native.member().kind, instance) {
                (Kind::ClassMethod, _) => self.heap.new_method(member, owner.into()),
                (Kind::Method, Some(instance)) => self.heap.new_method(member, instance),
                (Kind::Getter, Some(instance)) => self.call(member, &[instance]),
                _ => Ok(member),
            },
            (Value::Instance(_) | Value::Ext(_), instance) => match self.heap.special(member, name!("__get__")) {
                Some(get) => self.call(get, &[member, instance.unwrap_or(Value::None), owner.into()]),
                None => Ok(member),
            },
            _ => Ok(member),
        }
    }

    /// Assigns an attribute, or deletes it if `value` is unbound.
    pub fn set_attribute(&mut self, object: Value, name: Str, value: Value) -> Res<()> {
        self.once(|vm| {
            let class = vm.heap.class_of(object);
            let hook = vm.once(|vm| {
                Ok(match value {
                    Value::Unbound => vm.heap.lookup(class, name!("__delattr__")),
                    _ if vm.heap.traits(class).has(Traits::SET_ATTRIBUTE) => {
                        vm.heap.lookup(class, name!("__setattr__"))
                    }
                    _ => None,
                })
            })?;
            let values = [name.into(), value];
            match hook {
                Some(hook) => vm.call_member(hook, object, Args::new(without_unbound(&values))).map(drop),
                None => vm.default_set_attribute(object, name, value),
            }
        })
    }

    /// What `object.__setattr__` and `__delattr__` do, and those of `type`.
    pub(crate) fn default_set_attribute(&mut self, object: Value, name: Str, value: Value) -> Res<()> {
        let member = self.once(|vm| Ok(vm.heap.special(object, vm.heap.name(name))))?;
        if let Some(descriptor) = member.filter(|&member| self.heap.is_data_descriptor(member)) {
            return self.set_through(descriptor, object, value);
        }
        match object {
            Value::Instance(instance) if self.heap.has_dict(instance) => self.set_own(instance, name, value),
            Value::Function(function) => {
                let dict = self.heap.function_dict(function)?;
                self.set_in(dict, object, name, value)
            }
            Value::Module(module) => self.set_module_attribute(module, name, value),
            Value::Class(class) => {
                let Some(namespace) = self.heap.class(class).map(|data| data.namespace) else {
                    let (name, class) = (self.heap.str(name), self.heap.class_name(class));
                    raise!(TypeError, "cannot set '{name}' attribute of immutable type '{class}'");
                };
                if value == Value::Unbound && self.heap.get_name(namespace, self.heap.name(name)).is_none() {
                    return Err(self.heap.no_attribute(object, name));
                }
                self.heap.set_class_attribute(namespace, name, value)
            }
            _ if member.is_none() => Err(self.heap.no_attribute(object, name)),
            _ => {
                let (class, name) = (self.heap.type_name(object), self.heap.str(name));
                raise!(AttributeError, "'{class}' object attribute '{name}' is read-only")
            }
        }
    }

    pub(crate) fn set_own(&mut self, instance: Instance, name: Str, value: Value) -> Res<()> {
        if value != Value::Unbound {
            return self.heap.set_own_attribute(instance, name, value);
        }
        let dict = self.heap.dict_holding(instance, name)?;
        self.set_in(dict, instance.into(), name, value)
    }

    pub(crate) fn set_in(&mut self, dict: Dict, object: Value, name: Str, value: Value) -> Res<()> {
        match (value, self.heap.position_of_name(dict, self.heap.name(name))) {
            (Value::Unbound, Some(position)) => drop(self.heap.dict_mut(dict).0.remove(position)),
            (Value::Unbound, None) => return Err(self.heap.no_attribute(object, name)),
            _ => self.heap.set_str(dict, name, value)?,
        }
        Ok(())
    }

    fn set_through(&mut self, descriptor: Value, object: Value, value: Value) -> Res<()> {
        let values = [object, value];
        if let Value::Native(getter) = descriptor {
            let (name, owner) = (getter.member().name(), getter.owner().unwrap_or(Ty::Object));
            let is_setter = |native: &NativeId| native.member().kind == Kind::Setter && native.member().name() == name;
            let Some(setter) = NativeId::all_of(owner as usize).find(is_setter) else {
                raise!(AttributeError, "attribute '{name}' of '{}' objects is not writable", owner.full_name());
            };
            return self.call(Value::Native(setter), without_unbound(&values)).map(drop);
        }
        let hook = if value == Value::Unbound { name!("__delete__") } else { name!("__set__") };
        let result = self.call_special(descriptor, hook, without_unbound(&values))?;
        result.map(drop).ok_or_else(|| error!(AttributeError, "{hook}"))
    }
}

/// The arguments for an assignment's hook, or for a deletion's if the value is unbound.
fn without_unbound(values: &[Value; 2]) -> &[Value] {
    if values[1] == Value::Unbound { &values[..1] } else { values }
}
