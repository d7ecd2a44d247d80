//! `type`: what classes can do.

use stelp_core::List as PolicyList;
use stelp_python_front::denied_class_members;

use crate::heap::Object;
use crate::native::NativeId;
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("__new__(cls, name=, bases=, dict=, /, **keywords)", super::create::new_class),
    method!(raw "__init__", |_, _| Ok(Value::None)),
    method!(raw "__call__", call),
    class_method!(raw "__prepare__", |vm: &mut Vm, _| vm.heap.new_dict().map(Value::Dict)),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Class| Ok(format!("<class '{}'>", vm.heap.full_name(this)))),
    method!("__instancecheck__(self, instance, /)", |vm: &mut Vm, this: Class, value: Value| {
        Ok(vm.heap.is_instance(value, this))
    }),
    method!("__subclasscheck__(self, subclass, /)", |vm: &mut Vm, this: Class, other: Value| match other {
        Value::Class(other) => Ok(vm.heap.is_subclass(other, this)),
        _ => raise!(TypeError, "issubclass() arg 1 must be a class"),
    }),
    method!("__or__(self, value, /)", union),
    method!("__ror__(self, value, /)", |vm: &mut Vm, this: Value, other: Value| union(vm, other, this)),
    method!("__dir__(self, /)", |vm: &mut Vm, this: Class| {
        let names = vm.heap.new_dict()?;
        vm.heap.member_names(this, names)
    }),
    method!("mro(self, /)", |vm: &mut Vm, this: Class| vm.heap.new_list(mro(&vm.heap, this)?)),
    method!("__subclasses__(self, /)", subclasses),
    getter!("__mro__", |vm: &mut Vm, this: Class| vm.heap.new_tuple(mro(&vm.heap, this)?)),
    getter!("__bases__", bases),
    getter!("__base__", |vm: &mut Vm, this: Class| bases(vm, this).map(|bases| vm.heap.tuple(bases).first().copied())),
    getter!("__name__", |vm: &mut Vm, this: Class| Ok(vm.heap.class_name(this).to_owned())),
    setter!("__name__", |vm: &mut Vm, this: Class, name: Str| rename(vm, this, name, false)),
    getter!("__qualname__", |vm: &mut Vm, this: Class| Ok(vm.heap.qualified_name(this).to_owned())),
    setter!("__qualname__", |vm: &mut Vm, this: Class, name: Str| rename(vm, this, name, true)),
    getter!("__module__", |vm: &mut Vm, this: Class| match this.builtin() {
        Some(ty) => vm.heap.new_str(ty.module()).map(|module| Some(module.into())),
        None => Ok(vm.heap.own_member(this, name!("__module__"))),
    }),
    setter!("__module__", |vm: &mut Vm, this: Class, value: Value| store(vm, this, "__module__", value)),
    getter!("__doc__", |vm: &mut Vm, this: Class| Ok(this
        .address()
        .and_then(|_| vm.heap.own_member(this, name!("__doc__"))))),
    setter!("__doc__", |vm: &mut Vm, this: Class, value: Value| store(vm, this, "__doc__", value)),
    getter!("__annotations__", annotations),
    setter!("__annotations__", |vm: &mut Vm, this: Class, value: Value| store(vm, this, "__annotations__", value)),
    getter!("__dict__", namespace),
    Member::constant("__type_params__", Value::Tuple(Heap::EMPTY_TUPLE)),
];

fn call(vm: &mut Vm, args: Args) -> Res<Value> {
    match args.split_first(&vm.heap) {
        Some((Value::Class(class), args)) => vm.construct(class, args),
        _ => raise!(TypeError, "type.__call__() needs a class"),
    }
}

fn union(vm: &mut Vm, left: Value, right: Value) -> Res<Value> {
    vm.call_library("_generics", "union", &[left, right])
}

fn mro(heap: &Heap, class: Class) -> Res<Buf<Value>> {
    Buf::collect(&heap.meter, heap.mro(class).map(Value::Class))
}

fn bases(vm: &mut Vm, class: Class) -> Res<Tuple> {
    match vm.heap.class(class) {
        Some(data) => Ok(data.bases),
        None => vm.heap.tuple_of(class.builtin().and_then(Ty::base).map(Value::from).as_slice()),
    }
}

/// The classes of this run that are still in the heap.
fn subclasses(vm: &mut Vm, base: Class) -> Res<List> {
    let heap = &vm.heap;
    heap.meter.charge(heap.objects.len() / 8)?;
    let builtin = Ty::ALL.iter().filter(|ty| ty.base().map(Ty::class) == Some(base) && ty.module() == "builtins");
    let written = heap.objects.iter().enumerate().filter_map(|(at, object)| match object {
        Object::Class(data) if heap.tuple(data.bases).contains(&base.into()) => Some(Class::at(at as u64)),
        _ => None,
    });
    // The library's classes would be a way round the list of imports.
    let is_programs = |class: &Class| heap.full_name(*class).starts_with("__main__.");
    let classes = builtin.map(|ty| ty.class()).chain(written.filter(is_programs));
    vm.heap.new_list(Buf::collect(&vm.heap.meter, classes.map(Value::Class))?)
}

fn immutable(heap: &Heap, class: Class, name: &str) -> Fault {
    error!(TypeError, "cannot set '{name}' attribute of immutable type '{}'", heap.class_name(class))
}

fn rename(vm: &mut Vm, class: Class, name: Str, qualified: bool) -> Res<()> {
    match vm.heap.class_mut(class) {
        Some(data) => *(if qualified { &mut data.qualified_name } else { &mut data.name }) = name,
        None => return Err(immutable(&vm.heap, class, if qualified { "__qualname__" } else { "__name__" })),
    }
    Ok(())
}

fn store(vm: &mut Vm, class: Class, name: &str, value: Value) -> Res<()> {
    let namespace = vm.heap.class(class).ok_or_else(|| immutable(&vm.heap, class, name))?.namespace;
    let name = vm.heap.new_str(name)?;
    vm.heap.set_class_attribute(namespace, name, value)
}

fn annotations(vm: &mut Vm, class: Class) -> Res<Value> {
    if class.builtin().is_some() {
        raise!(AttributeError, "type object '{}' has no attribute '__annotations__'", vm.heap.class_name(class));
    } else if let Some(annotations) = vm.heap.own_member(class, name!("__annotations__")) {
        return Ok(annotations);
    }
    let annotations = vm.heap.new_dict()?.into();
    store(vm, class, "__annotations__", annotations).map(|()| annotations)
}

/// A view of a class's namespace, which is no way round the list of attributes.
fn namespace(vm: &mut Vm, class: Class) -> Res<Value> {
    let dict = vm.once(|vm| {
        let for_library = vm.is_library_reading("__dict__");
        if let Some(data) = vm.heap.class(class) {
            return without_refused(vm, data.namespace, for_library);
        }
        let dict = vm.heap.new_dict()?;
        for native in class.builtin().into_iter().flat_map(|ty| NativeId::all_of(ty as usize)) {
            let name = Name::new(native.member().name());
            vm.charge(4)?;
            let Some(member) = vm.heap.own_member(class, name) else { continue };
            if vm.allows(PolicyList::Attributes, name.text) {
                vm.heap.set_name(dict, name, member)?;
            } else if for_library {
                // It has to know which methods a type defines, but not what they are.
                vm.heap.set_name(dict, name, if member.is_none() { member } else { Value::Ellipsis })?;
            }
        }
        Ok(dict)
    })?;
    crate::types::mapping_proxy::over_namespace(&mut vm.heap, dict)
}

/// A written class's namespace, or a part of it if the policy denies some of its names. The library, which finds
/// annotations and special methods here, keeps those.
fn without_refused(vm: &mut Vm, namespace: Dict, for_library: bool) -> Res<Dict> {
    if vm.policy.python.attributes.covers_a_preset() && denied_class_members(&vm.policy).next().is_none() {
        return Ok(namespace);
    }
    let shown = vm.heap.new_dict()?;
    for &(key, value) in Buf::collect(vm.meter(), vm.heap.dict(namespace).iter().map(|it| (it.key, it.value)))?.iter() {
        let Value::Str(name) = key else { continue };
        let text = vm.heap.str(name);
        vm.charge(4 + text.len() / 8)?;
        if (for_library && text.starts_with("__")) || vm.allows(PolicyList::Attributes, text) {
            vm.heap.set_str(shown, name, value)?;
        }
    }
    Ok(shown)
}

impl Heap {
    pub(crate) fn qualified_name(&self, class: Class) -> &str {
        self.class(class).map_or_else(|| self.class_name(class), |data| self.str(data.qualified_name))
    }

    /// With its module, unless that is `builtins`. Long names are cut, so that the result needs no charge.
    pub(crate) fn full_name(&self, class: Class) -> String {
        let clip = |text| stelp_core::wording::clip(text, 1_000);
        match (class.builtin(), self.own_member(class, name!("__module__"))) {
            (Some(ty), _) => ty.full_name().to_owned(),
            (_, Some(Value::Str(module))) if self.str(module) != "builtins" => {
                format!("{}.{}", clip(self.str(module)), clip(self.qualified_name(class)))
            }
            _ => clip(self.class_name(class)).into(),
        }
    }

    /// The names of the methods that keep a class from being instantiated, if there are any.
    pub(crate) fn abstract_methods(&self, class: Class) -> Option<Value> {
        let names = self.get_name(self.class(class)?.namespace, name!("__abstractmethods__"))?;
        self.plain_len(names).is_some_and(|count| count > 0).then_some(names)
    }

    /// Adds all that a class defines or inherits to the keys of `names`, and lists them.
    pub(super) fn member_names(&mut self, class: Class, names: Dict) -> Res<List> {
        for ancestor in Buf::collect(&self.meter, self.mro(class))?.iter() {
            for native in ancestor.builtin().into_iter().flat_map(|ty| NativeId::all_of(ty as usize)) {
                self.set_name(names, Name::new(native.member().name()), Value::None)?;
            }
            let written = self.class(*ancestor).into_iter().flat_map(|data| self.dict(data.namespace).iter());
            for &key in Buf::collect(&self.meter, written.map(|entry| entry.key))?.iter() {
                if let Value::Str(name) = key {
                    self.set_str(names, name, Value::None)?;
                }
            }
        }
        if self.class(class).is_none_or(|data| !data.has_dict) && !self.is_subclass(class, Ty::BaseException) {
            self.remove_name(names, name!("__dict__"));
        }
        self.new_list(Buf::collect(&self.meter, self.dict(names).iter().map(|entry| entry.key))?)
    }
}
