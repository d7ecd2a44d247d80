//! The host's tools as Python callables. The broker checks and carries each call; the run pauses until it has settled.

use serde_json::Value as Json;
use stelp_core::tools::{CallId, Failure, FailureKind};

use super::json::Uncrossable;
use crate::prelude::*;
use crate::replay::Request;

#[derive(Default)]
pub(crate) struct Calls {
    /// The calls of async tools that have not settled.
    awaited: Vec<(CallId, Handle<Call>)>,
    /// A result that has left the broker, and is kept here until there is room for it in the heap.
    arrived: Option<(CallId, Result<Json, Failure>)>,
}

impl Calls {
    pub(super) fn trace(&self, tracer: &mut Tracer) -> usize {
        self.awaited.iter().for_each(|&(_, call)| tracer.value(call));
        self.awaited.capacity() * size_of::<(CallId, Handle<Call>)>()
    }
}

pub struct Tool {
    identifier: Str,
}

impl Payload for Tool {
    fn ty(&self) -> Ty {
        Ty::Tool
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.identifier);
    }
}

pub const TOOL: &[Member] = &[
    method!(raw "__call__", call_tool),
    getter!("__name__", |vm: &mut Vm, this: Handle<Tool>| Ok(vm.heap.object(this).identifier)),
    getter!("__qualname__", |vm: &mut Vm, this: Handle<Tool>| Ok(vm.heap.object(this).identifier)),
    method!("__repr__(self, /)", |vm: &mut Vm, this: Handle<Tool>| {
        Ok(format!("<tool {}>", vm.heap.str(vm.heap.object(this).identifier)))
    }),
];

/// A call of an async tool.
pub struct Call {
    /// Once it has settled: its result, and whether that is an exception to raise.
    outcome: Option<(Value, bool)>,
}

impl Payload for Call {
    fn ty(&self) -> Ty {
        Ty::ToolCall
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.outcome.into_iter().for_each(|(value, _)| tracer.value(value));
    }
}

pub const CALL: &[Member] = &[
    method!("done(self, /)", |vm: &mut Vm, this: Handle<Call>| Ok(vm.heap.object(this).outcome.is_some())),
    method!("result(self, /)", |vm: &mut Vm, this: Handle<Call>| match vm.heap.object(this).outcome {
        Some((exception, true)) => Err(Fault::Raised(vm.to_exception(exception)?)),
        Some((value, false)) => Ok(value),
        None => raise!(RuntimeError, "the tool has not answered yet: await the call"),
    }),
    method!("__await__(self, /)", |vm: &mut Vm, this: Value| vm.call_library("_runtime", "await_call", &[this])),
];

fn call_tool(vm: &mut Vm, args: Args) -> Res<Value> {
    let this = args.split_first(&vm.heap).and_then(|(this, args)| Some((vm.heap.downcast::<Tool>(this)?, args)));
    let (this, args) = this.ok_or_else(|| error!(TypeError, "not a tool"))?;
    let identifier = vm.heap.object(this).identifier;
    let (id, call) = vm.once(|vm| {
        let is_async = vm.policy.tools.get(vm.heap.str(identifier)).is_some_and(|tool| tool.is_async);
        let call = is_async.then(|| vm.heap.new_object(Call { outcome: None })).transpose()?;
        let id = vm.start_call(identifier, args)?;
        vm.host.calls.awaited.extend(call.map(|call| (id, call)));
        Ok((id, call))
    })?;
    if let Some(call) = call {
        return Ok(call.into());
    }
    vm.take_result(id)?.ok_or_else(|| vm.pause(Request::Wait))
}

impl Vm {
    pub(crate) fn tool(&mut self, identifier: Str) -> Res<Value> {
        self.heap.new_object(Tool { identifier }).map(Value::from)
    }

    pub(crate) fn has_tools(&self) -> bool {
        self.policy.tools.iter().next().is_some()
    }

    fn start_call(&mut self, identifier: Str, args: Args) -> Res<CallId> {
        self.charge(50)?;
        let mut values = Vec::with_capacity(args.values.len().min(64));
        for &value in args.values {
            let why = match self.to_json(value, usize::MAX) {
                Ok(json) => {
                    values.push(json);
                    continue;
                }
                Err(Uncrossable::Fault(fault)) => return Err(fault),
                Err(Uncrossable::Size) => "contains itself, or is nested too deeply".to_owned(),
                Err(Uncrossable::Part(part)) => format!("holds {}, which has no JSON form", self.preview(part, 80)),
                Err(Uncrossable::Clash(key)) => format!("has two keys that are both {} in JSON", self.preview(key, 80)),
            };
            let tool = self.policy.tools.get(self.heap.str(identifier)).ok_or_else(|| self.undefined(identifier))?;
            return Err(Fault::Refused(tool.misuse(&format!("an argument {why}"))));
        }
        let names = args.names.map_or(&[][..], |names| self.heap.tuple(names));
        let name =
            |name: &Value| if let Value::Str(name) = name { self.heap.str(*name).to_owned() } else { String::new() };
        let keywords = names.iter().map(name).zip(values.drain(args.values.len() - names.len()..)).collect();
        self.host.broker.call(self.heap.str(identifier), values, keywords).map_err(Fault::Refused)
    }

    /// A call's result, once, if it has settled. A failure is raised.
    fn take_result(&mut self, id: CallId) -> Res<Option<Value>> {
        let host = &mut self.host;
        if host.calls.arrived.as_ref().is_none_or(|(arrived, _)| *arrived != id) {
            let Some(result) = host.broker.take_result(id) else { return Ok(None) };
            host.calls.arrived = Some((id, result));
        }
        let result = match &host.calls.arrived {
            Some((_, Ok(json))) => Ok(Some(self.heap.value_of_json(json)?)),
            Some((_, Err(Failure { kind: FailureKind::Error, message }))) => Err(Fault::new(Ty::ToolError, message)),
            Some((_, Err(Failure { kind: FailureKind::Timeout, message }))) => {
                Err(Fault::new(Ty::ToolTimeout, message))
            }
            Some((_, Err(Failure { kind: FailureKind::Denied, message }))) => Err(Fault::new(Ty::ToolDenied, message)),
            None => Ok(None),
        };
        host.calls.arrived = None;
        result
    }

    pub(crate) fn pending_calls(&mut self) -> Res<usize> {
        Ok(self.host.calls.awaited.len())
    }

    /// For the event loop: the calls of async tools that have settled. If none has, it waits for the host, unless
    /// `timeout` is 0; if none is out, it sleeps for `timeout`.
    pub(crate) fn wait_for_calls(&mut self, timeout: Option<f64>) -> Res<List> {
        if self.once(|vm| Ok(vm.host.calls.awaited.is_empty()))? {
            self.host.clock.sleep(timeout.unwrap_or(0.0));
            return self.heap.new_list(Buf::new());
        }
        let settled =
            self.once(|vm| vm.heap.new_list(Buf::with_capacity(&vm.heap.meter, vm.host.calls.awaited.len())?))?;
        let mut index = 0;
        // A call leaves `awaited` as it enters the logged list, so a replay goes on from there.
        while let Some(&(id, call)) = self.host.calls.awaited.get(index) {
            self.charge(1)?;
            let outcome = match self.take_result(id) {
                Ok(value) => value.map(|value| (value, false)),
                Err(fault) => Some((self.exception_object(fault)?.into(), true)),
            };
            if outcome.is_none() {
                index += 1;
                continue;
            }
            self.heap.object_mut(call).0.outcome = outcome;
            self.host.calls.awaited.remove(index);
            self.heap.push(settled, call.into())?;
        }
        if self.heap.list(settled).is_empty() && timeout != Some(0.0) {
            Err(self.pause(Request::Wait))
        } else {
            Ok(settled)
        }
    }
}
