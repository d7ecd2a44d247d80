//! Generators, coroutines and async generators, and delegating to one with `yield from` or `await`.

use crate::heap::GeneratorState;
use crate::interpreter::noun;
use crate::prelude::*;
use crate::value::Generator;

pub const SHARED: &[Member] = &[
    getter!("__name__", |vm: &mut Vm, this: Generator| vm
        .attribute(vm.heap.generator(this).function.into(), "__name__")),
    getter!("__qualname__", qualified_name),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Generator| {
        let name = qualified_name(vm, this).and_then(|name| vm.to_str(name))?;
        Ok(format!(
            "<{} object {} at {:#x}>",
            vm.heap.type_name(this.into()),
            vm.heap.str(name),
            Value::from(this).id()
        ))
    }),
];

pub const RESUMABLE: &[Member] = &[
    method!("send(self, value, /)", |vm: &mut Vm, this: Generator, value: Value| vm.resume(this, value, false)),
    method!("throw(self, type, value=, traceback=, /)", |vm: &mut Vm, this: Generator, class: Value, value: Value| {
        let exception = thrown(vm, class, value)?;
        vm.resume(this, exception, true)
    }),
    method!("close(self, /)", close),
];

pub const GENERATOR: &[Member] = &[
    method!("__iter__(self, /)", |_: &mut Vm, this: Value| Ok(this)),
    method!("__next__(self, /)", Vm::advance),
    getter!("gi_running", |vm: &mut Vm, this: Generator| Ok(vm.heap.generator(this).state == GeneratorState::Running)),
    getter!("gi_suspended", |vm: &mut Vm, this: Generator| Ok(
        vm.heap.generator(this).state == GeneratorState::Suspended
    )),
];

pub const COROUTINE: &[Member] =
    &[method!("__await__(self, /)", |vm: &mut Vm, this: Value| vm.call_library("_runtime", "delegate", &[this]))];

pub const ASYNC_GENERATOR: &[Member] = &[
    method!("__aiter__(self, /)", |_: &mut Vm, this: Value| Ok(this)),
    method!("__anext__(self, /)", |vm: &mut Vm, this: Value| send_async(vm, this, Value::None, false)),
    method!("asend(self, value, /)", |vm: &mut Vm, this: Value, value: Value| send_async(vm, this, value, false)),
    method!("athrow(self, type, value=, traceback=, /)", |vm: &mut Vm, this: Value, class: Value, value: Value| {
        let exception = thrown(vm, class, value)?;
        send_async(vm, this, exception, true)
    }),
    method!("aclose(self, /)", |vm: &mut Vm, this: Value| vm.call_library("_runtime", "close_async", &[this])),
];

fn qualified_name(vm: &mut Vm, this: Generator) -> Res<Value> {
    vm.attribute(vm.heap.generator(this).function.into(), "__qualname__")
}

/// The exception that the arguments of `throw` stand for.
fn thrown(vm: &mut Vm, class: Value, value: Value) -> Res<Value> {
    match class {
        Value::Class(class) if vm.heap.is_subclass(class, Ty::BaseException) => {
            let exception = match value {
                Value::None => class.into(),
                _ if vm.heap.is_instance(value, class) => value,
                _ => vm.call(class.into(), &[value])?,
            };
            vm.to_exception(exception).map(Value::Instance)
        }
        _ if vm.heap.as_exception(class).is_some() => Ok(class),
        _ => {
            let actual = vm.heap.type_name(class);
            raise!(TypeError, "exceptions must be classes or instances deriving from BaseException, not {actual}")
        }
    }
}

fn close(vm: &mut Vm, this: Generator) -> Res<()> {
    let exit = vm.once(|vm| match vm.heap.generator(this).state {
        GeneratorState::Created | GeneratorState::Finished => {
            vm.heap.generator_mut(this).state = GeneratorState::Finished;
            Ok(None)
        }
        _ => vm.heap.new_exception(Ty::GeneratorExit, Heap::EMPTY_TUPLE).map(Some),
    })?;
    match exit.map(|exit| vm.resume(this, exit.into(), true)) {
        Some(Ok(_)) => raise!(RuntimeError, "{} ignored GeneratorExit", noun(vm.heap.generator(this).kind)),
        Some(Err(fault)) if !vm.fault_is(&fault, Ty::GeneratorExit) && !vm.fault_is(&fault, Ty::StopIteration) => {
            Err(fault)
        }
        _ => Ok(()),
    }
}

fn send_async(vm: &mut Vm, this: Value, value: Value, throw: bool) -> Res<Value> {
    vm.call_library("_runtime", "send_async", &[this, value, Value::bool(throw)])
}

/// Resumes an async generator once, for the library. With the value it gives `True` for an item, `False` for something
/// that the generator awaits, and `None` at its end.
pub fn step_async(vm: &mut Vm, this: Generator, value: Value, throw: bool) -> Res<(Value, Value)> {
    let value = if throw { vm.to_exception(value)?.into() } else { value };
    Ok(match vm.catch(Ty::StopIteration, |vm| vm.resume(this, value, throw))? {
        Some(Value::Cell(item)) => (Value::True, vm.heap.cell(item)),
        Some(awaited) => (Value::False, awaited),
        None => (Value::None, Value::None),
    })
}

impl Vm {
    /// One round of `yield from` or `await`: what `source` yields, or with `true` what it returns.
    pub(crate) fn delegate(&mut self, source: Value, value: Value, throw: bool) -> Res<(Value, bool)> {
        let hook = |vm: &mut Vm, name| vm.optional_attribute(source, name);
        let outcome = if throw && self.heap.is_instance(value, Ty::GeneratorExit) {
            if let Some(close) = hook(self, "close")? {
                self.call(close, &[])?;
            }
            return Err(Fault::Raised(self.to_exception(value)?));
        } else if let Value::Generator(generator) = source {
            self.resume(generator, value, throw)
        } else if throw {
            let Some(throw) = hook(self, "throw")? else { return Err(Fault::Raised(self.to_exception(value)?)) };
            self.call(throw, &[value])
        } else if value.is_none() {
            self.advance(source)
        } else {
            self.call_method(source, "send", &[value])
        };
        match outcome {
            Ok(item) => Ok((item, false)),
            Err(Fault::Raised(stop)) if self.heap.is_instance(stop.into(), Ty::StopIteration) => {
                Ok((self.heap.exception_args(stop).first().copied().unwrap_or(Value::None), true))
            }
            Err(fault) if self.fault_is(&fault, Ty::StopIteration) => Ok((Value::None, true)),
            Err(fault) => Err(fault),
        }
    }
}
