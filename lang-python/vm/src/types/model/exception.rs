//! The built-in exceptions. All are made alike; the further attributes of some are read from `args` until assigned.

use crate::heap::ExceptionField;
use crate::interpreter::Origin;
use crate::prelude::*;

pub const BASE: &[Member] = &[
    function!(raw "__new__", new),
    method!(
        "__init__(self, /, *args, **keywords)",
        |vm: &mut Vm, this: Instance, args: Tuple, keywords: Option<Dict>| {
            if keywords.is_some() {
                raise!(TypeError, "{}() takes no keyword arguments", vm.heap.type_name(this.into()));
            }
            vm.heap.set_exception_field(this, ExceptionField::Args, args.into());
            Ok(())
        }
    ),
    method!("__str__(self, /)", text),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Instance| {
        let open = format!("{}(", vm.heap.class_name(vm.heap.class_of(this.into())));
        vm.repr_items(&open, vm.heap.exception_field(this, ExceptionField::Args), ")")
    }),
    method!("__reduce__(self, /)", |vm: &mut Vm, this: Instance| {
        let (class, args) = (vm.heap.class_of(this.into()), vm.heap.exception_field(this, ExceptionField::Args));
        let state = vm.heap.copy_attributes(this)?;
        let count = if vm.heap.dict(state).is_empty() { 2 } else { 3 };
        vm.heap.tuple_of(&[class.into(), args, state.into()][..count])
    }),
    method!("with_traceback(self, traceback, /)", |vm: &mut Vm, this: Instance, traceback: Value| {
        set_traceback(vm, this, traceback).map(|()| this)
    }),
    method!("add_note(self, note, /)", add_note),
    getter!("args", |vm: &mut Vm, this: Instance| Ok(vm.heap.exception_field(this, ExceptionField::Args))),
    setter!("args", |vm: &mut Vm, this: Instance, args: Value| {
        vm.to_tuple(args).map(|args| vm.heap.set_exception_field(this, ExceptionField::Args, args.into()))
    }),
    getter!("__cause__", |vm: &mut Vm, this: Instance| Ok(vm.heap.exception_field(this, ExceptionField::Cause))),
    setter!("__cause__", |vm: &mut Vm, this: Instance, cause: Value| {
        link(&vm.heap, cause, "cause").map(|cause| vm.heap.set_cause(this, cause))
    }),
    getter!("__context__", |vm: &mut Vm, this: Instance| Ok(vm.heap.exception_field(this, ExceptionField::Context))),
    setter!("__context__", |vm: &mut Vm, this: Instance, context: Value| {
        link(&vm.heap, context, "context")
            .map(|context| vm.heap.set_exception_field(this, ExceptionField::Context, context))
    }),
    getter!("__suppress_context__", |vm: &mut Vm, this: Instance| {
        Ok(vm.heap.exception_field(this, ExceptionField::SuppressContext))
    }),
    setter!("__suppress_context__", |vm: &mut Vm, this: Instance, suppress: bool| {
        vm.heap.set_exception_field(this, ExceptionField::SuppressContext, Value::bool(suppress));
        Ok(())
    }),
    getter!("__traceback__", |vm: &mut Vm, this: Instance| vm.heap.traceback_object(this)),
    setter!("__traceback__", set_traceback),
];

fn new(vm: &mut Vm, args: Args) -> Res<Value> {
    let [Value::Class(class), values @ ..] = args.positional(&vm.heap) else {
        raise!(TypeError, "__new__() needs a class")
    };
    let class = match (class.builtin(), values) {
        (Some(Ty::OSError), [Value::Int(number), _, ..]) => os_error_class(*number).class(),
        _ => *class,
    };
    let values = vm.heap.tuple_of(values)?;
    vm.heap.new_exception(class, values).map(Value::Instance)
}

/// The subclass that `OSError(number, ...)` makes, by the numbers of Linux.
fn os_error_class(number: i64) -> Ty {
    match number {
        1 | 13 => Ty::PermissionError,
        2 => Ty::FileNotFoundError,
        3 => Ty::ProcessLookupError,
        4 => Ty::InterruptedError,
        10 => Ty::ChildProcessError,
        11 | 114 | 115 => Ty::BlockingIOError,
        17 => Ty::FileExistsError,
        20 => Ty::NotADirectoryError,
        21 => Ty::IsADirectoryError,
        32 | 108 => Ty::BrokenPipeError,
        103 => Ty::ConnectionAbortedError,
        104 => Ty::ConnectionResetError,
        110 => Ty::TimeoutError,
        111 => Ty::ConnectionRefusedError,
        _ => Ty::OSError,
    }
}

fn text(vm: &mut Vm, this: Instance) -> Res<Value> {
    match *vm.heap.exception_args(this) {
        [] => vm.heap.new_str("").map(Value::Str),
        // Through a call, since the argument may be an exception whose argument is an exception, and so on.
        [message] => vm.call(Ty::Str.into(), &[message]),
        _ => vm.repr(vm.heap.exception_field(this, ExceptionField::Args)).map(Value::Str),
    }
}

fn link(heap: &Heap, other: Value, role: &str) -> Res<Value> {
    if !other.is_none() && heap.as_exception(other).is_none() {
        raise!(TypeError, "exception {role} must be None or derive from BaseException");
    }
    Ok(other)
}

fn add_note(vm: &mut Vm, this: Instance, note: Value) -> Res<()> {
    if !vm.heap.is_instance(note, Ty::Str) {
        raise!(TypeError, "note must be a str, not '{}'", vm.heap.type_name(note));
    }
    match vm.heap.own_attribute(this, name!("__notes__")) {
        Some(Value::List(notes)) => vm.heap.push(notes, note),
        Some(_) => raise!(TypeError, "Cannot add note: __notes__ is not a list"),
        None => {
            let notes = vm.heap.list_of(&[note])?;
            store(vm, this, "__notes__", notes.into())
        }
    }
}

fn store(vm: &mut Vm, this: Instance, name: &str, value: Value) -> Res<()> {
    let name = vm.heap.new_str(name)?;
    vm.heap.set_own_attribute(this, name, value)
}

/// The places that an exception has passed through. A program can read their lines: there are no frames to reach.
pub struct Traceback(Value);

impl Payload for Traceback {
    fn ty(&self) -> Ty {
        Ty::Traceback
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.0);
    }
}

pub const TRACEBACK: &[Member] = &[
    getter!("tb_lineno", line_number),
    getter!("tb_next", |vm: &mut Vm, this: Handle<Traceback>| match vm.heap.sequence(vm.heap.object(this).0) {
        Some(&[_, inner @ Value::Tuple(_)]) => vm.heap.new_object(Traceback(inner)).map(Some),
        _ => Ok(None),
    }),
];

fn line_number(vm: &mut Vm, this: Handle<Traceback>) -> Res<Option<i64>> {
    let Some(&[Value::Int(place), _]) = vm.heap.sequence(vm.heap.object(this).0) else { return Ok(None) };
    let unit = (place >> 32) as usize;
    let Some(Origin::Program(source)) = vm.units.get(unit).map(|loaded| &loaded.origin) else { return Ok(None) };
    vm.meter().charge_bytes(source.text().len())?;
    Ok(vm.span_of(unit, place as u32, source).map(|span| span.line as i64))
}

fn set_traceback(vm: &mut Vm, this: Instance, traceback: Value) -> Res<()> {
    let places = match vm.heap.downcast::<Traceback>(traceback) {
        Some(traceback) => vm.heap.object(traceback).0,
        None if traceback.is_none() => Value::None,
        None => raise!(TypeError, "__traceback__ must be a traceback or None"),
    };
    vm.heap.set_exception_field(this, ExceptionField::Traceback, places);
    Ok(())
}

impl Heap {
    pub(crate) fn traceback_object(&mut self, exception: Instance) -> Res<Value> {
        match self.exception_field(exception, ExceptionField::Traceback) {
            Value::None => Ok(Value::None),
            places => self.new_object(Traceback(places)).map(Value::from),
        }
    }
}

/// Attributes that can be assigned, and until then are what a function of the arguments gives, or `None`.
macro_rules! fields {
    ($($name:literal: $default:expr),* $(,)?) => {
        &[$(
            getter!($name, |vm: &mut Vm, this: Instance| {
                let default: fn(&[Value]) -> Option<&Value> = $default;
                Ok(vm.heap.own_attribute(this, name!($name)).or(default(vm.heap.exception_args(this)).copied()))
            }),
            setter!($name, |vm: &mut Vm, this: Instance, value: Value| store(vm, this, $name, value)),
        )*]
    };
}

pub const STOP_ITERATION: &[Member] = fields!("value": |args| args.first());
pub const SYSTEM_EXIT: &[Member] = fields!("code": |args| args.first());
pub const NAMED: &[Member] = fields!("name": |_| None);
pub const ATTRIBUTE_ERROR: &[Member] = fields!("obj": |_| None);
pub const IMPORT_ERROR: &[Member] = fields!("msg": |args| args.first(), "path": |_| None);
pub const SYNTAX_ERROR: &[Member] =
    fields!("msg": |args| args.first(), "filename": |_| None, "lineno": |_| None, "offset": |_| None, "text": |_| None);
pub const OS_ERROR: &[Member] = fields!(
    "errno": |args| args.first().filter(|_| args.len() > 1),
    "strerror": |args| args.get(1),
    "filename": |args| args.get(2),
);

/// The `__init__` of the exceptions that take `name=` and the like.
pub const WITH_KEYWORDS: &[Member] = &[method!("__init__(self, /, *args, name=, obj=, path=)", init_with_keywords)];

fn init_with_keywords(
    vm: &mut Vm,
    this: Instance,
    args: Tuple,
    name: Option<Value>,
    obj: Option<Value>,
    path: Option<Value>,
) -> Res<()> {
    vm.heap.set_exception_field(this, ExceptionField::Args, args.into());
    let given = [("name", name), ("obj", obj), ("path", path)];
    given.into_iter().try_for_each(|(field, value)| value.map_or(Ok(()), |value| store(vm, this, field, value)))
}

pub const KEY_ERROR_TEXT: &[Member] =
    &[method!("__str__(self, /)", |vm: &mut Vm, this: Instance| match *vm.heap.exception_args(this) {
        [key] => vm.repr(key).map(Value::Str),
        _ => text(vm, this),
    })];

pub const OS_ERROR_TEXT: &[Member] = &[
    method!("__init__(self, /, *args)", init_os_error),
    method!("__str__(self, /)", |vm: &mut Vm, this: Instance| match vm.heap.exception_args(this).len() {
        2 | 3 => vm.call_library("_runtime", "os_error_text", &[this.into()]),
        _ => text(vm, this),
    }),
];

/// A file name is kept apart from `args`.
fn init_os_error(vm: &mut Vm, this: Instance, mut args: Tuple) -> Res<()> {
    if let [number, message, filename] = *vm.heap.tuple(args) {
        args = vm.heap.pair(number, message)?;
        store(vm, this, "filename", filename)?;
    }
    vm.heap.set_exception_field(this, ExceptionField::Args, args.into());
    Ok(())
}

impl Vm {
    /// The test of an `except` clause.
    pub(crate) fn is_caught(&self, exception: Value, classes: Value) -> Res<bool> {
        let single = [classes];
        let classes = if let Value::Tuple(several) = classes { self.heap.tuple(several) } else { &single };
        self.charge(classes.len())?;
        classes.iter().try_fold(false, |caught, &class| match class {
            Value::Class(class) if self.heap.is_subclass(class, Ty::BaseException) => {
                Ok(caught || self.heap.is_instance(exception, class))
            }
            _ => raise!(TypeError, "catching classes that do not inherit from BaseException is not allowed"),
        })
    }

    /// What follows `from` in a `raise`.
    pub(crate) fn to_cause(&mut self, cause: Value) -> Res<Value> {
        match cause {
            Value::Class(class) if self.heap.is_subclass(class, Ty::BaseException) => {
                self.to_exception(cause).map(Value::Instance)
            }
            _ if cause.is_none() || self.heap.as_exception(cause).is_some() => Ok(cause),
            _ => raise!(TypeError, "exception causes must derive from BaseException"),
        }
    }
}
