//! The built-in functions that ask an object about itself, and the names of the object model's types and constants.

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("len(obj, /)", Vm::len),
    function!("repr(obj, /)", Vm::repr),
    function!("hash(obj, /)", Vm::hash),
    function!("id(obj, /)", |_: &mut Vm, object: Value| Ok(object.id())),
    function!("callable(obj, /)", |vm: &mut Vm, object: Value| Ok(vm.is_callable(object))),
    function!("isinstance(obj, class_or_tuple, /)", Vm::isinstance),
    function!("issubclass(cls, class_or_tuple, /)", Vm::issubclass),
    function!(
        "getattr(object, name, default=, /)",
        |vm: &mut Vm, object: Value, name: Value, default: Option<Value>| {
            get_or(vm, object, vm.attribute_name(name)?, default)
        }
    ),
    function!("hasattr(obj, name, /)", |vm: &mut Vm, object: Value, name: Value| has(
        vm,
        object,
        vm.attribute_name(name)?
    )),
    function!("setattr(obj, name, value, /)", |vm: &mut Vm, object: Value, name: Value, value: Value| {
        vm.set_attribute(object, vm.attribute_name(name)?, value)
    }),
    function!("delattr(obj, name, /)", |vm: &mut Vm, object: Value, name: Value| {
        vm.set_attribute(object, vm.attribute_name(name)?, Value::Unbound)
    }),
    function!("dir(object=, /)", dir),
    function!("iter(object, sentinel=, /)", iter),
    function!("next(iterator, default=, /)", |vm: &mut Vm, iterator: Value, default: Option<Value>| match default {
        Some(default) => Ok(vm.next(iterator)?.unwrap_or(default)),
        None => vm.advance(iterator),
    }),
    function!("aiter(async_iterable, /)", |vm: &mut Vm, iterable: Value| {
        vm.call_special(iterable, name!("__aiter__"), &[])?
            .ok_or_else(|| error!(TypeError, "'{}' object is not an async iterable", vm.heap.type_name(iterable)))
    }),
    function!("anext(aiterator, default=, /)", next_async),
    Member::class("object", Ty::Object),
    Member::class("type", Ty::Type),
    Member::class("super", Ty::Super),
    Member::class("property", Ty::Property),
    Member::class("classmethod", Ty::ClassMethod),
    Member::class("staticmethod", Ty::StaticMethod),
    Member::class("enumerate", Ty::Enumerate),
    Member::class("zip", Ty::Zip),
    Member::constant("NotImplemented", Value::NotImplemented),
    Member::constant("Ellipsis", Value::Ellipsis),
    Member::constant("__debug__", Value::True),
];

pub fn get_or(vm: &mut Vm, object: Value, name: Str, default: Option<Value>) -> Res<Value> {
    match default {
        Some(default) => Ok(vm.catch(Ty::AttributeError, |vm| vm.get_attribute(object, name))?.unwrap_or(default)),
        None => vm.get_attribute(object, name),
    }
}

pub fn has(vm: &mut Vm, object: Value, name: Str) -> Res<bool> {
    Ok(vm.catch(Ty::AttributeError, |vm| vm.get_attribute(object, name))?.is_some())
}

fn dir(vm: &mut Vm, object: Option<Value>) -> Res<Value> {
    let names = match object {
        Some(object) => vm.call_special(object, name!("__dir__"), &[])?.unwrap_or(Value::None),
        None => vm.once(Vm::local_variables)?,
    };
    vm.call_library("builtins", "sorted", &[names])
}

fn iter(vm: &mut Vm, object: Value, sentinel: Option<Value>) -> Res<Value> {
    match sentinel {
        // `Vm::iter` would give a stand-in.
        None if matches!(vm.heap.class_of(object).builtin(), Some(Ty::Map | Ty::Filter)) => Ok(object),
        None => vm.iter(object),
        Some(_) if !vm.is_callable(object) => raise!(TypeError, "iter(v, w): v must be callable"),
        Some(sentinel) => vm.call_library("_runtime", "iterate_until", &[object, sentinel]),
    }
}

fn next_async(vm: &mut Vm, iterator: Value, default: Option<Value>) -> Res<Value> {
    let Some(awaitable) = vm.call_special(iterator, name!("__anext__"), &[])? else {
        raise!(TypeError, "'{}' object is not an async iterator", vm.heap.type_name(iterator));
    };
    default.map_or(Ok(awaitable), |default| vm.call_library("_runtime", "next_async_or", &[awaitable, default]))
}
