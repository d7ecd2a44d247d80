//! `with`, `yield from`, `await` and `async for`.

use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("bind_exit(manager, is_async, /)", bind_exit),
    function!("enter(manager, is_async, /)", |vm: &mut Vm, manager: Value, is_async: bool| {
        vm.call_special(manager, methods(is_async).0, &[])
    }),
    function!("exit_with_exception(exit, exception, /)", |vm: &mut Vm, exit: Value, exception: Instance| {
        let traceback = vm.heap.traceback_object(exception)?;
        vm.call(exit, &[vm.heap.class_of(exception.into()).into(), exception.into(), traceback])
    }),
    function!("yield_source(iterable, /)", |vm: &mut Vm, iterable: Value| {
        if vm.heap.class_of(iterable) == Ty::Coroutine.class() { Ok(iterable) } else { vm.iter(iterable) }
    }),
    function!("await_source(awaitable, /)", await_source),
    function!("async_iter(iterable, /)", async_iter),
    function!("async_next(iterator, /)", |vm: &mut Vm, iterator: Value| {
        let awaitable = vm.call_special(iterator, name!("__anext__"), &[])?;
        await_source(vm, awaitable.unwrap_or(Value::None))
    }),
    function!("async_yield(value, /)", |vm: &mut Vm, value: Value| vm.heap.new_cell(value).map(Value::Cell)),
];

fn methods(is_async: bool) -> (Name<'static>, Name<'static>) {
    if is_async { (name!("__aenter__"), name!("__aexit__")) } else { (name!("__enter__"), name!("__exit__")) }
}

fn bind_exit(vm: &mut Vm, manager: Value, is_async: bool) -> Res<Value> {
    let (enter, exit) = methods(is_async);
    let missed = match (vm.heap.special(manager, enter), vm.heap.special(manager, exit)) {
        (Some(_), Some(exit)) => return vm.bind(exit, manager, vm.heap.class_of(manager)),
        (Some(_), None) => format!(" (missed {exit} method)"),
        (None, _) => String::new(),
    };
    let (actual, kind) = (vm.heap.type_name(manager), if is_async { "asynchronous " } else { "" });
    raise!(TypeError, "'{actual}' object does not support the {kind}context manager protocol{missed}")
}

fn await_source(vm: &mut Vm, awaitable: Value) -> Res<Value> {
    if vm.heap.class_of(awaitable) == Ty::Coroutine.class() {
        return Ok(awaitable);
    }
    match vm.call_special(awaitable, name!("__await__"), &[])? {
        Some(source) if vm.heap.special(source, name!("__next__")).is_some() => Ok(source),
        Some(other) => raise!(TypeError, "__await__() returned non-iterator of type '{}'", vm.heap.type_name(other)),
        // Models await tools whether or not they are async, and a tool's result is plain data.
        None if vm.has_tools() && vm.heap.class_of(awaitable).builtin().is_some() && !vm.is_callable(awaitable) => {
            vm.call_library("_runtime", "ready", &[awaitable])
        }
        None => raise!(TypeError, "object {} can't be used in 'await' expression", vm.heap.type_name(awaitable)),
    }
}

fn async_iter(vm: &mut Vm, iterable: Value) -> Res<Value> {
    let Some(iterator) = vm.call_special(iterable, name!("__aiter__"), &[])? else {
        raise!(TypeError, "'async for' requires an object with __aiter__ method, got {}", vm.heap.type_name(iterable));
    };
    if vm.heap.special(iterator, name!("__anext__")).is_none() {
        let actual = vm.heap.type_name(iterator);
        raise!(TypeError, "'async for' received an object from __aiter__ that does not implement __anext__: {actual}");
    }
    Ok(iterator)
}
