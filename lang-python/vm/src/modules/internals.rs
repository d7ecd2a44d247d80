//! `_vm`: what the library needs of the VM and of its host. Its stub says what each function does.

use stelp_python_compiler::CodeKind;

use crate::namespace::MAIN;
use crate::prelude::*;

pub const MEMBERS: &[Member] = &[
    function!("now_ns()", |vm: &mut Vm| vm.heap.new_int(vm.host.clock.now(vm.meter().steps()).into())),
    function!("monotonic_ns()", |vm: &mut Vm| vm.heap.new_int(vm.host.clock.monotonic(vm.meter().steps()).into())),
    function!("sleep(seconds, /)", |vm: &mut Vm, seconds: f64| {
        vm.host.clock.sleep(seconds);
        Ok(())
    }),
    function!("entropy(count, /)", |vm: &mut Vm, count: i64| {
        let count = usize::try_from(count).map_err(|_| error!(ValueError, "negative argument not allowed"))?;
        let mut bytes = Buf::filled(vm.meter(), 0, count)?;
        vm.entropy(&mut bytes).and_then(|()| vm.heap.new_bytes(bytes))
    }),
    function!("has_tools()", |vm: &mut Vm| Ok(vm.has_tools())),
    function!("pending_calls()", Vm::pending_calls),
    function!("wait(timeout, /)", |vm: &mut Vm, timeout: Nullable<f64>| vm.wait_for_calls(timeout.0)),
    Member::class("ToolCall", Ty::ToolCall),
    function!("define(source, namespace, /)", Vm::define),
    function!("caller_module()", |vm: &mut Vm| vm.module_name_above(1)),
    function!("member(module, name, /)", |vm: &mut Vm, module: Str, name: Str| {
        let (module, name) =
            (Text::copy_of(vm.meter(), vm.heap.str(module))?, Text::copy_of(vm.meter(), vm.heap.str(name))?);
        vm.library_member(&module, &name)
    }),
    function!("get_unjudged(object, name, default=, /)", crate::builtins::inspect::get_or),
    function!("set_unjudged(object, name, value, /)", Vm::default_set_attribute),
    function!("main_global(name, /)", |vm: &mut Vm, name: Str| {
        vm.variable(MAIN, vm.heap.name(name)).ok_or_else(|| vm.undefined(name))
    }),
    function!("set_main_global(name, value=, /)", |vm: &mut Vm, name: Str, value: Option<Value>| {
        vm.set_variable(MAIN, name, value.unwrap_or(Value::Unbound))
    }),
    function!("is_coroutine_function(function, /)", |vm: &mut Vm, function: Value| {
        Ok(matches!(function, Value::Function(function) if vm.code_of(function).kind == CodeKind::Coroutine))
    }),
    function!("step_async(generator, value, throw, /)", crate::types::model::generator::step_async),
];
