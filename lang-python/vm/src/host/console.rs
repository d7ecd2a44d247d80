//! Standard input, output and error. Both outputs count towards one limit, and what fits is kept when it is reached.

use stelp_python_unicode::code_point_of;

use crate::meter::Limit;
use crate::prelude::*;

/// Hears standard output as it is written.
pub type OutputSink = Box<dyn FnMut(&str) + Send>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Channel {
    Input,
    Output,
    Error,
}

#[derive(Default)]
pub(crate) struct Console {
    pub input: String,
    /// How many bytes of it have been read.
    pub position: usize,
    pub output: String,
    pub error: String,
    /// How many more bytes may be written.
    pub room: usize,
    pub sink: Option<OutputSink>,
}

impl Console {
    pub fn write(&mut self, channel: Channel, text: &str) -> Res<()> {
        let kept = &text[..text.floor_char_boundary(self.room)];
        self.room -= kept.len();
        if channel == Channel::Error {
            self.error.push_str(kept);
        } else {
            self.output.push_str(kept);
            if let Some(sink) = self.sink.as_mut().filter(|_| !kept.is_empty()) {
                sink(kept);
            }
        }
        if kept.len() < text.len() { Err(Fault::Limit(Limit::Output)) } else { Ok(()) }
    }
}

impl Vm {
    pub(crate) fn write(&mut self, channel: Channel, text: Str) -> Res<()> {
        self.meter().charge_bytes(self.heap.str(text).len())?;
        let has_surrogate =
            || self.heap.str(text).chars().any(|character| code_point_of(character) != u32::from(character));
        if !self.heap.is_ascii(text) && has_surrogate() {
            // It raises what CPython's own stream would.
            self.call_method(text.into(), "encode", &[])?;
        }
        self.host.console.write(channel, self.heap.str(text))
    }

    /// Reads to the end of the line or of the input, but at most `most` characters. Line ends become `\n`.
    pub(crate) fn read_input(&mut self, one_line: bool, most: Option<i64>, binary: bool) -> Res<Value> {
        let (console, meter) = (&self.host.console, &self.heap.meter);
        let mut rest = console.input[console.position..].chars();
        let mut text = Text::new();
        for _ in 0..most.and_then(|most| usize::try_from(most).ok()).unwrap_or(usize::MAX) {
            let Some(mut character) = rest.next() else { break };
            if character == '\r' && !binary {
                (character, rest) = ('\n', rest.as_str().strip_prefix('\n').unwrap_or(rest.as_str()).chars());
            }
            text.push(meter, character)?;
            if one_line && character == '\n' {
                break;
            }
        }
        meter.charge_bytes(text.len() * 4)?;
        let position = console.input.len() - rest.as_str().len();
        let value = if binary { self.heap.bytes_of(text.as_bytes())?.into() } else { self.heap.new_text(text)?.into() };
        self.host.console.position = position;
        Ok(value)
    }
}

/// `sys.stdin`, `sys.stdout`, `sys.stderr`, or the `buffer` of one.
pub(crate) struct Stream {
    pub channel: Channel,
    pub binary: bool,
}

impl Stream {
    pub fn text_output(&self) -> Option<Channel> {
        (!self.binary && self.channel != Channel::Input).then_some(self.channel)
    }
}

impl Payload for Stream {
    fn ty(&self) -> Ty {
        Ty::Stream
    }

    fn trace(&self, _: &mut Tracer) {}
}

type This = Handle<Stream>;

pub(crate) const STREAM: &[Member] = &[
    method!("write(self, text, /)", write),
    method!("writelines(self, lines, /)", |vm: &mut Vm, this: This, lines: Value| {
        vm.for_each(lines, |vm, line| write(vm, this, line).map(drop))
    }),
    method!("read(self, size=, /)", |vm: &mut Vm, this: This, size: Nullable<i64>| read(vm, this, false, size.0)),
    method!("readline(self, size=, /)", |vm: &mut Vm, this: This, size: Nullable<i64>| read(vm, this, true, size.0)),
    method!("readlines(self, /)", Vm::collect),
    method!("__iter__(self, /)", |_: &mut Vm, this: Value| Ok(this)),
    method!("__next__(self, /)", |vm: &mut Vm, this: This| {
        let line = read(vm, this, true, None)?;
        if vm.truth(line)? { Ok(line) } else { Err(Fault::Exhausted) }
    }),
    method!("flush(self, /)", |_: &mut Vm| Ok(())),
    method!("reconfigure(self, /, **settings)", |_: &mut Vm| Ok(())),
    method!("isatty(self, /)", |_: &mut Vm| Ok(false)),
    method!("readable(self, /)", |vm: &mut Vm, this: This| Ok(vm.heap.object(this).channel == Channel::Input)),
    method!("writable(self, /)", |vm: &mut Vm, this: This| Ok(vm.heap.object(this).channel != Channel::Input)),
    getter!("buffer", |vm: &mut Vm, this: This| vm.heap.new_object(Stream { binary: true, ..*vm.heap.object(this) })),
    getter!("encoding", |_: &mut Vm| Ok("utf-8")),
    Member::constant("closed", Value::False),
];

fn write(vm: &mut Vm, this: This, data: Value) -> Res<usize> {
    let &Stream { channel, binary } = vm.heap.object(this);
    match vm.heap.payload(data) {
        _ if channel == Channel::Input => raise!(OSError, "not writable"),
        Value::Str(text) if !binary => vm.write(channel, text).map(|()| vm.heap.str_len(text)),
        Value::Bytes(bytes) | Value::ByteArray(bytes) if binary => {
            let bytes = vm.heap.bytes(bytes);
            vm.meter().reserve(bytes.len().saturating_mul(3))?;
            vm.host.console.write(channel, &String::from_utf8_lossy(bytes)).map(|()| bytes.len())
        }
        _ if binary => raise!(TypeError, "a bytes-like object is required, not '{}'", vm.heap.type_name(data)),
        _ => raise!(TypeError, "write() argument must be str, not {}", vm.heap.type_name(data)),
    }
}

fn read(vm: &mut Vm, this: This, one_line: bool, most: Option<i64>) -> Res<Value> {
    match *vm.heap.object(this) {
        Stream { channel: Channel::Input, binary } => vm.read_input(one_line, most, binary),
        _ => raise!(OSError, "not readable"),
    }
}
