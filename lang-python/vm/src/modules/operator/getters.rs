//! `itemgetter`, `attrgetter` and `methodcaller`. The policy judges an attribute's name when the object is made.

use crate::prelude::*;

#[derive(Clone, Copy)]
struct Getter {
    ty: Ty,
    /// As they were given, for `repr`.
    arguments: Tuple,
    keywords: Option<Dict>,
    /// For `attrgetter` a list of the parts of each dotted name, and for `methodcaller` the call's arguments.
    prepared: Tuple,
}

impl Payload for Getter {
    fn ty(&self) -> Ty {
        self.ty
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.arguments.into(), self.prepared.into(), self.keywords.map_or(Value::None, Value::Dict)]);
    }
}

pub const SHARED: &[Member] = &[method!("__repr__(self, /)", repr)];

pub const ITEM_GETTER: &[Member] = &[
    function!("__new__(cls, /, *items)", |vm: &mut Vm, _: Class, keys: Tuple| new(vm, Ty::ItemGetter, keys, keys)),
    method!("__call__(self, obj, /)", |vm: &mut Vm, this: Handle<Getter>, object: Value| {
        fetch(vm, this, |vm, key| item(vm, object, key))
    }),
];

pub const ATTR_GETTER: &[Member] = &[
    function!("__new__(cls, /, *attrs)", |vm: &mut Vm, _: Class, names: Tuple| {
        let paths = vm.map(names.into(), path)?;
        let paths = vm.heap.freeze(paths)?;
        new(vm, Ty::AttrGetter, names, paths)
    }),
    method!("__call__(self, obj, /)", |vm: &mut Vm, this: Handle<Getter>, object: Value| {
        fetch(vm, this, |vm, path| vm.fold(path, object, attribute))
    }),
];

pub const METHOD_CALLER: &[Member] = &[
    function!("__new__(cls, /, *args, **kwargs)", new_method_caller),
    method!("__call__(self, obj, /)", |vm: &mut Vm, this: Handle<Getter>, object: Value| {
        let Getter { arguments, keywords, prepared, .. } = *vm.heap.object(this);
        let method = attribute(vm, object, vm.heap.tuple(arguments)[0])?;
        vm.call_spread(method, &[], prepared, keywords)
    }),
];

fn new(vm: &mut Vm, ty: Ty, arguments: Tuple, prepared: Tuple) -> Res<Handle<Getter>> {
    if vm.heap.tuple(arguments).is_empty() {
        raise!(TypeError, "{} expected 1 argument, got 0", ty.name());
    }
    vm.heap.new_object(Getter { ty, arguments, keywords: None, prepared })
}

fn new_method_caller(vm: &mut Vm, _: Class, arguments: Tuple, keywords: Option<Dict>) -> Res<Handle<Getter>> {
    let Some((&name, rest)) = vm.heap.tuple(arguments).split_first() else {
        raise!(TypeError, "methodcaller needs at least one argument, the method name");
    };
    let Value::Str(name) = vm.heap.payload(name) else { raise!(TypeError, "method name must be a string") };
    vm.check_attribute(name)?;
    let prepared = vm.heap.new_tuple(Buf::copy_of(vm.meter(), rest)?)?;
    vm.heap.new_object(Getter { ty: Ty::MethodCaller, arguments, keywords, prepared })
}

/// The parts of a dotted name, all of which the policy allows.
fn path(vm: &mut Vm, name: Value) -> Res<Value> {
    let name @ Value::Str(_) = vm.heap.payload(name) else { raise!(TypeError, "attribute name must be a string") };
    let dot = vm.heap.new_char('.')?;
    let parts = vm.call_method(name, "split", &[dot.into()])?;
    vm.for_each(parts, |vm, part| if let Value::Str(part) = part { vm.check_attribute(part) } else { Ok(()) })?;
    Ok(parts)
}

fn attribute(vm: &mut Vm, object: Value, name: Value) -> Res<Value> {
    let Value::Str(name) = vm.heap.payload(name) else { raise!(TypeError, "attribute name must be a string") };
    vm.get_attribute(object, name)
}

fn item(vm: &mut Vm, object: Value, key: Value) -> Res<Value> {
    vm.heap.plain_item(object, key)?.map_or_else(|| vm.get_item(object, key), Ok)
}

/// What `get` makes of the one key, or a tuple of what it makes of each.
fn fetch(vm: &mut Vm, this: Handle<Getter>, mut get: impl FnMut(&mut Vm, Value) -> Res<Value>) -> Res<Value> {
    let keys = vm.heap.object(this).prepared;
    let found = match *vm.heap.tuple(keys) {
        [key] => return get(vm, key),
        [first, second] => {
            let (first, second) = (vm.once(|vm| get(vm, first))?, get(vm, second)?);
            vm.heap.pair(first, second)?
        }
        _ => {
            let found = vm.map(keys.into(), get)?;
            vm.heap.freeze(found)?
        }
    };
    Ok(found.into())
}

fn repr(vm: &mut Vm, this: Handle<Getter>) -> Res<Str> {
    let Getter { ty, arguments, keywords, .. } = *vm.heap.object(this);
    vm.repr_once(this.into(), &format!("{}(...)", ty.full_name()), |vm| {
        let parts = vm.map(arguments.into(), |vm, argument| vm.repr(argument).map(Value::Str))?;
        if let Some(keywords) = keywords {
            vm.for_each(keywords.into(), |vm, name| {
                let (value, name) = (vm.get_item(keywords.into(), name)?, vm.to_str(name)?);
                let shown = vm.shown(value)?;
                let part = vm.heap.new_str(&format!("{}={shown}", vm.heap.str(name)))?;
                vm.heap.push(parts, part.into())
            })?;
        }
        vm.heap.join(&format!("{}(", ty.full_name()), parts, ", ", ")")
    })
}
