//! Functions and bound methods, whether written in Python or native. There are no code objects to reach from them.

use crate::interpreter::Variables;
use crate::native::NativeId;
use crate::prelude::*;
use crate::value::Function;

/// Positions in the list of what has been assigned to a function.
const DICT: usize = 0;
const NAME: usize = 1;
const QUALIFIED_NAME: usize = 2;
const DOC: usize = 3;
const MODULE: usize = 4;
const ANNOTATIONS: usize = 5;
const TYPE_PARAMETERS: usize = 6;
/// All the defaults, if there are more than the code has room for.
const DEFAULTS: usize = 7;

pub const FUNCTION: &[Member] = &[
    CALL,
    GET,
    method!("__repr__(self, /)", |vm: &mut Vm, this: Function| {
        let name = get::<QUALIFIED_NAME>(vm, this).and_then(|name| vm.to_str(name))?;
        Ok(format!("<function {} at {:#x}>", vm.heap.str(name), Value::from(this).id()))
    }),
    getter!("__name__", get::<NAME>),
    setter!("__name__", set::<NAME>),
    getter!("__qualname__", get::<QUALIFIED_NAME>),
    setter!("__qualname__", set::<QUALIFIED_NAME>),
    getter!("__doc__", get::<DOC>),
    setter!("__doc__", set::<DOC>),
    getter!("__module__", get::<MODULE>),
    setter!("__module__", set::<MODULE>),
    getter!("__annotations__", get::<ANNOTATIONS>),
    setter!("__annotations__", set::<ANNOTATIONS>),
    getter!("__type_params__", get::<TYPE_PARAMETERS>),
    setter!("__type_params__", set::<TYPE_PARAMETERS>),
    getter!("__dict__", |vm: &mut Vm, this: Function| vm.heap.function_dict(this)),
    getter!("__defaults__", defaults),
    setter!("__defaults__", set_defaults),
    getter!("__kwdefaults__", keyword_defaults),
];

const CALL: Member = method!(raw "__call__", |vm: &mut Vm, args: Args| {
    let (this, args) = args.split_first(&vm.heap).ok_or_else(|| error!(TypeError, "__call__() needs an object"))?;
    vm.call_with(this, args)
});

const GET: Member = method!(
    "__get__(self, instance, owner=, /)",
    |vm: &mut Vm, this: Value, instance: Value, owner: Nullable<Class>| {
        let owner = owner.0.unwrap_or(vm.heap.class_of(instance));
        vm.bind(this, if instance.is_none() { Value::Unbound } else { instance }, owner)
    }
);

fn get<const FIELD: usize>(vm: &mut Vm, this: Function) -> Res<Value> {
    if let Some(assigned) = vm.heap.assigned(this, FIELD) {
        return Ok(assigned);
    }
    let (code, data) = (vm.code_of(this), vm.heap.function(this));
    let unit = data.unit as usize;
    match FIELD {
        NAME => vm.constant(unit, code.name),
        QUALIFIED_NAME => vm.constant(unit, code.qualified_name),
        DOC => code.doc.map_or(Ok(Value::None), |doc| vm.constant(unit, doc)),
        MODULE => vm.module_name_of(unit),
        ANNOTATIONS if code.annotated => Ok(data.values[data.values.len() - code.captures.len() - 1]),
        ANNOTATIONS => {
            let annotations = vm.heap.new_dict()?.into();
            set::<ANNOTATIONS>(vm, this, annotations).map(|()| annotations)
        }
        _ => Ok(Heap::EMPTY_TUPLE.into()),
    }
}

fn set<const FIELD: usize>(vm: &mut Vm, this: Function, value: Value) -> Res<()> {
    if matches!(FIELD, NAME | QUALIFIED_NAME) && !matches!(value, Value::Str(_)) {
        raise!(TypeError, "{} must be set to a string object", if FIELD == NAME { "__name__" } else { "__qualname__" });
    }
    vm.heap.assign(this, FIELD, value)
}

fn defaults(vm: &mut Vm, this: Function) -> Res<Option<Tuple>> {
    if let Some(defaults) = vm.heap.widened_defaults(this) {
        return Ok(Some(defaults));
    }
    let defaults = &vm.heap.function(this).values[..usize::from(vm.code_of(this).parameters.defaults)];
    let defaults = Buf::copy_of(vm.meter(), defaults)?;
    (!defaults.is_empty()).then(|| vm.heap.new_tuple(defaults)).transpose()
}

fn set_defaults(vm: &mut Vm, this: Function, defaults: Nullable<Tuple>) -> Res<()> {
    let (all, room) = (defaults.0.unwrap_or(Heap::EMPTY_TUPLE), usize::from(vm.code_of(this).parameters.defaults));
    let Some(added) = vm.heap.tuple(all).len().checked_sub(room) else {
        raise!(NotImplementedError, "a function's defaults cannot be taken away");
    };
    let last = Buf::copy_of(vm.meter(), &vm.heap.tuple(all)[added..])?;
    vm.heap.assign(this, DEFAULTS, if added > 0 { all.into() } else { Value::Unbound })?;
    vm.heap.function_mut(this).values[..room].copy_from_slice(&last);
    Ok(())
}

fn keyword_defaults(vm: &mut Vm, this: Function) -> Res<Option<Dict>> {
    let (parameters, unit) = (vm.code_of(this).parameters.clone(), vm.heap.function(this).unit as usize);
    let names = parameters.names[usize::from(parameters.positional)..].iter().zip(parameters.keyword_defaults);
    let dict = vm.heap.new_dict()?;
    for (index, (&name, _)) in names.filter(|(_, has_default)| *has_default).enumerate() {
        let (name, value) =
            (vm.constant_str(unit, name)?, vm.heap.function(this).values[usize::from(parameters.defaults) + index]);
        vm.heap.set_str(dict, name, value)?;
    }
    Ok((!vm.heap.dict(dict).is_empty()).then_some(dict))
}

impl Heap {
    fn assigned(&self, function: Function, field: usize) -> Option<Value> {
        self.sequence(self.assignments(function))?.get(field)?.bound()
    }

    /// The function's `__qualname__`, if that has been assigned.
    pub(crate) fn assigned_name(&self, function: Function) -> Option<&str> {
        if let Value::Str(name) = self.assigned(function, QUALIFIED_NAME)? { Some(self.str(name)) } else { None }
    }

    /// The function's `__defaults__`, if more have been assigned than it was defined with.
    pub(crate) fn widened_defaults(&self, function: Function) -> Option<Tuple> {
        if let Value::Tuple(defaults) = self.assigned(function, DEFAULTS)? { Some(defaults) } else { None }
    }

    fn assignments(&self, function: Function) -> Value {
        match self.function(function).attributes {
            0 => Value::None,
            at => List(at.into()).into(),
        }
    }

    fn assign(&mut self, function: Function, field: usize, value: Value) -> Res<()> {
        let list = match self.assignments(function) {
            Value::List(list) => list,
            _ => self.list_of(&[Value::Unbound; DEFAULTS + 1])?,
        };
        self.function_mut(function).attributes = list.0 as u32;
        self.list_mut(list).0[field] = value;
        Ok(())
    }

    pub(crate) fn function_attribute(&self, function: Function, name: Name) -> Option<Value> {
        if let Value::Dict(dict) = self.assigned(function, DICT)? { self.get_name(dict, name) } else { None }
    }

    pub(crate) fn function_dict(&mut self, function: Function) -> Res<Dict> {
        if let Some(Value::Dict(dict)) = self.assigned(function, DICT) {
            return Ok(dict);
        }
        let dict = self.new_dict()?;
        self.assign(function, DICT, dict.into()).map(|()| dict)
    }
}

impl Vm {
    /// The `__name__` that code of this unit sees.
    fn module_name_of(&mut self, unit: usize) -> Res<Value> {
        let module = match self.units[unit].variables {
            Variables::Module(module) => module,
            Variables::Mappings { .. } => crate::namespace::MAIN,
        };
        self.variable(module, name!("__name__")).map_or_else(|| self.module_name(module).map(Value::Str), Ok)
    }

    /// The `__name__` of the running code.
    pub(crate) fn caller_module(&mut self) -> Res<Value> {
        self.module_name_above(0)
    }

    /// The `__name__` of the code that is so many calls further out.
    pub(crate) fn module_name_above(&mut self, calls: usize) -> Res<Value> {
        let unit = self.frames.iter().rev().nth(calls).map(|frame| frame.unit as usize);
        unit.map_or(Ok(Value::None), |unit| self.module_name_of(unit))
    }

    /// A callee as the errors about `*` and `**` name it.
    pub(crate) fn callee_name(&mut self, callee: Value) -> Res<String> {
        let Some(Value::Str(name)) = self.optional_attribute(callee, "__qualname__")? else {
            return self.shown(callee);
        };
        Ok(match self.optional_attribute(callee, "__module__")? {
            Some(Value::Str(module)) if self.heap.str(module) != "builtins" => {
                format!("{}.{}()", self.heap.str(module), self.heap.str(name))
            }
            _ => format!("{}()", self.heap.str(name)),
        })
    }
}

/// The function and the receiver of a bound method. A module's native function has no receiver.
fn parts(heap: &Heap, this: Value) -> [Value; 2] {
    if let Value::Method(method) = this { heap.method(method) } else { [this, Value::None] }
}

pub const BOUND: &[Member] = &[
    CALL,
    getter!("__self__", |vm: &mut Vm, this: Value| Ok(parts(&vm.heap, this)[1])),
    method!("__eq__(self, value, /)", |vm: &mut Vm, this: Value, other: Value| {
        let is_alike = vm.heap.class_of(this) == vm.heap.class_of(other);
        Ok(if is_alike { Value::bool(parts(&vm.heap, this) == parts(&vm.heap, other)) } else { Value::NotImplemented })
    }),
    method!("__hash__(self, /)", |vm: &mut Vm, this: Value| {
        let [function, receiver] = parts(&vm.heap, this);
        Ok((function.id() >> 4) ^ (receiver.id() >> 2))
    }),
];

pub const METHOD: &[Member] = &[
    function!("__new__(cls, function, instance, /)", |vm: &mut Vm, _: Class, function: Value, receiver: Value| {
        if !vm.is_callable(function) {
            raise!(TypeError, "first argument must be callable");
        }
        vm.heap.new_method(function, receiver)
    }),
    getter!("__func__", |vm: &mut Vm, this: Value| Ok(parts(&vm.heap, this)[0])),
    getter!("__doc__", |vm: &mut Vm, this: Value| vm.attribute(parts(&vm.heap, this)[0], "__doc__")),
    method!("__getattr__(self, name, /)", |vm: &mut Vm, this: Value, name: Value| {
        let name = vm.attribute_name(name)?;
        vm.get_attribute(parts(&vm.heap, this)[0], name)
    }),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Value| {
        let [function, receiver] = parts(&vm.heap, this);
        let name = vm.optional_attribute(function, "__qualname__")?;
        let receiver = vm.shown(receiver)?;
        let name = if let Some(Value::Str(name)) = name { vm.heap.str(name) } else { "?" };
        Ok(format!("<bound method {name} of {receiver}>"))
    }),
];

pub const DESCRIPTOR: &[Member] = &[CALL, GET];

pub const NATIVE: &[Member] = &[
    getter!("__name__", |vm: &mut Vm, this: Value| Ok(native(vm, this)?.member().name())),
    getter!("__qualname__", |vm: &mut Vm, this: Value| {
        let native = native(vm, this)?;
        let owner = native.owner().map(|owner| format!("{}.", owner.name())).unwrap_or_default();
        Ok(owner + native.member().name())
    }),
    getter!("__module__", |vm: &mut Vm, this: Value| Ok(native(vm, this)?.module())),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Value| {
        let (native, receiver) = (native(vm, this)?, parts(&vm.heap, this)[1]);
        let name = native.member().name();
        Ok(match (this, native.owner()) {
            (Value::Method(_), _) => {
                format!("<built-in method {name} of {} object at {:#x}>", vm.heap.type_name(receiver), receiver.id())
            }
            (_, Some(owner)) => {
                let noun = if vm.heap.is_data_descriptor(this) { "attribute" } else { "method" };
                format!("<{noun} '{name}' of '{}' objects>", owner.full_name())
            }
            (_, None) => format!("<built-in function {name}>"),
        })
    }),
];

fn native(vm: &Vm, this: Value) -> Res<NativeId> {
    if let Value::Native(native) = parts(&vm.heap, this)[0] {
        Ok(native)
    } else {
        raise!(TypeError, "not a built-in function")
    }
}
