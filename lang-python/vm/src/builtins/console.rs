//! `print` and `input`, which use `sys.stdout` and `sys.stdin` if the program has replaced them.

use crate::host::{Channel, Stream};
use crate::prelude::*;

pub const MEMBERS: &[Member] =
    &[function!("print(*args, sep=, end=, file=, flush=)", print), function!("input(prompt=, /)", input)];

impl Vm {
    fn replaced_stream(&mut self, name: Name) -> Res<Option<Value>> {
        let Some(sys) = self.loaded_module("sys") else { return Ok(None) };
        Ok(self.variable(sys, name))
    }
}

fn print(
    vm: &mut Vm,
    values: Tuple,
    separator: Value,
    end: Value,
    file: Nullable<Value>,
    flush: Option<bool>,
) -> Res<()> {
    let text_or = |value: Value, name: &str| match vm.heap.payload(value) {
        Value::None => Ok(None),
        Value::Str(text) => Ok(Some(text)),
        _ => raise!(TypeError, "{name} must be None or a string, not {}", vm.heap.type_name(value)),
    };
    let (separator, end) = (text_or(separator, "sep")?, text_or(end, "end")?);
    let file = vm.once(|vm| file.0.map_or_else(|| vm.replaced_stream(name!("stdout")), |file| Ok(Some(file))))?;
    let channel = match file.map(|file| vm.heap.downcast::<Stream>(file)) {
        None => Some(Channel::Output),
        Some(stream) => stream.and_then(|stream| vm.heap.object(stream).text_output()),
    };
    let write = |vm: &mut Vm, text: Option<Str>, default: &str| match (channel, text) {
        (Some(channel), Some(text)) => vm.once(|vm| vm.write(channel, text)),
        (Some(channel), None) => vm.once(|vm| vm.host.console.write(channel, default)),
        (None, _) => {
            let text = text.map_or_else(|| vm.heap.new_str(default), Ok)?;
            vm.call_method(file.unwrap_or(Value::None), "write", &[text.into()]).map(drop)
        }
    };
    vm.fold(values.into(), true, |vm, is_first, value| {
        if !is_first {
            write(vm, separator, " ")?;
        }
        let text = vm.to_str(value)?;
        write(vm, Some(text), "").map(|()| false)
    })?;
    write(vm, end, "\n")?;
    if let (None, Some(file), Some(true)) = (channel, file, flush) {
        vm.call_method(file, "flush", &[])?;
    }
    Ok(())
}

fn input(vm: &mut Vm, prompt: Option<Value>) -> Res<Str> {
    if let Some(prompt) = prompt {
        let (prompt, end) = (vm.heap.tuple_of(&[prompt])?, vm.heap.new_str("")?);
        print(vm, prompt, Value::None, end.into(), Nullable(None), None)?;
    }
    let line = vm.once(|vm| match vm.replaced_stream(name!("stdin"))? {
        Some(stream) => vm.call_method(stream, "readline", &[]),
        None => vm.read_input(true, None, false),
    })?;
    let Value::Str(line) = line else { raise!(TypeError, "object.readline() returned non-string") };
    match vm.heap.str(line) {
        "" => raise!(EOFError, "EOF when reading a line"),
        text => vm.heap.substring(line, 0..text.strip_suffix('\n').unwrap_or(text).len()),
    }
}
