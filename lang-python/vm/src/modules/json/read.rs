//! Reads a JSON document. It is a state machine with at most one effect a turn, so that a hook may pause it anywhere.

use super::MAX_DEPTH;
use super::scalar::{self, Flaw};
use crate::name::hash_bytes;
use crate::prelude::*;
use crate::replay::{Log, State};

#[derive(Clone, Copy)]
enum Expect {
    Value,
    Key,
    /// Nothing is read: the latest value goes into its container.
    Store,
    AfterItem,
    AfterMember,
}

impl State for Expect {
    fn save(self, log: &mut Log) {
        (self as usize).save(log);
    }

    fn load(log: &mut Log) -> Option<Self> {
        [Expect::Value, Expect::Key, Expect::Store, Expect::AfterItem, Expect::AfterMember]
            .get(usize::load(log)?)
            .copied()
    }
}

/// What comes next, from which byte on, and the latest value.
type Progress = (Expect, usize, Value);

/// Each is `None`, or the program's function.
#[derive(Clone, Copy)]
struct Hooks {
    object: Value,
    pairs: Value,
    float: Value,
    int: Value,
    constant: Value,
}

struct Reader {
    text: Str,
    is_strict: bool,
    hooks: Hooks,
    /// The open containers, an object with the key of its current member above it. For the hook of pairs, an object
    /// is a list of them.
    stack: List,
    /// Recent keys by their hash, so that the records of a table share them. No collection happens while this lives.
    keys: [Option<Str>; 64],
}

/// Reads the value at `start`, and gives it with the index after it. If `is_whole`, only space may surround it.
pub fn read(vm: &mut Vm, text: Str, start: i64, is_whole: bool, is_strict: bool, hooks: Tuple) -> Res<(Value, usize)> {
    let Ok(start) = usize::try_from(start) else { raise!(ValueError, "idx cannot be negative") };
    let hook = |index: usize| vm.heap.tuple(hooks).get(index).copied().unwrap_or(Value::None);
    let hooks = Hooks { object: hook(0), pairs: hook(1), float: hook(2), int: hook(3), constant: hook(4) };
    let stack = vm.once(|vm| vm.heap.new_list(Buf::new()))?;
    let mut reader = Reader { text, is_strict, hooks, stack, keys: [None; 64] };
    let start = vm.heap.byte_offset(text, start.min(vm.heap.str_len(text)))?;
    let start = if is_whole { reader.after_space(&vm.heap, start)?.0 } else { start };
    let (value, end) = vm.repeat((Expect::Value, start, Value::None), |vm, (expect, at, value)| {
        Ok(Continue(match expect {
            Expect::Value => reader.value(vm, at)?,
            Expect::Key => reader.key(vm, at)?,
            Expect::Store if vm.heap.list(stack).is_empty() => return Ok(Break((value, at))),
            Expect::Store => (reader.store(&mut vm.heap, value)?, at, Value::None),
            Expect::AfterItem => reader.separator(vm, at, b']')?,
            Expect::AfterMember => reader.separator(vm, at, b'}')?,
        }))
    })?;
    if is_whole && let (extra, Some(_)) = reader.after_space(&vm.heap, end)? {
        return Err(reader.fault(vm, ("Extra data", extra)));
    }
    Ok((value, vm.heap.char_index(text, end)?))
}

impl Reader {
    #[cold]
    fn fault(&self, vm: &mut Vm, (message, at): Flaw) -> Fault {
        match vm.heap.char_index(self.text, at).and_then(|index| Ok((vm.heap.new_str(message)?, index))) {
            Ok((message, index)) => {
                let args = [message.into(), self.text.into(), Value::size(index)];
                vm.library_exception("json.decoder", "JSONDecodeError", &args)
            }
            Err(fault) => fault,
        }
    }

    /// The first position from `at` on that is not space, and its byte.
    #[inline]
    fn after_space(&self, heap: &Heap, at: usize) -> Res<(usize, Option<u8>)> {
        let bytes = heap.str(self.text).as_bytes();
        let at = scalar::skip(&heap.meter, bytes, at, |byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'))?;
        Ok((at, bytes.get(at).copied()))
    }

    fn string(&self, vm: &mut Vm, quote: usize) -> Res<(Text, usize)> {
        scalar::string(vm.meter(), vm.heap.str(self.text), quote, self.is_strict)?.map_err(|flaw| self.fault(vm, flaw))
    }

    fn value(&self, vm: &mut Vm, at: usize) -> Res<Progress> {
        let text = vm.heap.str(self.text);
        let rest = &text.as_bytes()[at..];
        let (value, end) = match rest {
            [b'[', ..] => return self.open(vm, at, b']'),
            [b'{', ..] => return self.open(vm, at, b'}'),
            [b'"', ..] => {
                let (text, end) = self.string(vm, at)?;
                (vm.heap.new_text(text)?.into(), end)
            }
            [b'n', b'u', b'l', b'l', ..] => (Value::None, at + 4),
            [b't', b'r', b'u', b'e', ..] => (Value::True, at + 4),
            [b'f', b'a', b'l', b's', b'e', ..] => (Value::False, at + 5),
            _ => match scalar::number(vm.meter(), text.as_bytes(), at)? {
                Some((end, true)) => (self.convert(vm, at..end, Ty::Float, self.hooks.float)?, end),
                Some((end, false)) => (self.convert(vm, at..end, Ty::Int, self.hooks.int)?, end),
                None => match ["NaN", "Infinity", "-Infinity"].iter().find(|name| rest.starts_with(name.as_bytes())) {
                    Some(name) => {
                        (self.convert(vm, at..at + name.len(), Ty::Float, self.hooks.constant)?, at + name.len())
                    }
                    None => return Err(self.fault(vm, ("Expecting value", at))),
                },
            },
        };
        Ok((Expect::Store, end, value))
    }

    fn convert(&self, vm: &mut Vm, range: std::ops::Range<usize>, ty: Ty, hook: Value) -> Res<Value> {
        let (literal, convert) =
            (&vm.heap.str(self.text)[range.clone()], if hook.is_none() { ty.into() } else { hook });
        let quick = match ty {
            _ if convert != ty.into() => None,
            Ty::Int => literal.parse().ok().map(Value::Int),
            _ => literal.parse().ok().map(Value::float),
        };
        if let Some(number) = quick {
            return Ok(number);
        }
        let literal = vm.heap.substring(self.text, range)?;
        vm.call(convert, &[literal.into()])
    }

    fn open(&self, vm: &mut Vm, at: usize, closer: u8) -> Res<Progress> {
        let is_object = closer == b'}';
        if vm.heap.list(self.stack).len() >= 2 * MAX_DEPTH {
            let kind = if is_object { "object" } else { "array" };
            raise!(
                RecursionError,
                "maximum recursion depth exceeded while decoding a JSON {kind} from a unicode string"
            );
        }
        let (inside, first) = self.after_space(&vm.heap, at + 1)?;
        let container = match is_object && self.hooks.pairs.is_none() {
            true => vm.heap.new_dict()?.into(),
            false => vm.heap.new_list(Buf::new())?.into(),
        };
        vm.heap.push(self.stack, container)?;
        let expect = match (is_object, first == Some(closer)) {
            (true, true) => Expect::AfterMember,
            (true, false) => Expect::Key,
            (false, true) => Expect::AfterItem,
            (false, false) => Expect::Value,
        };
        Ok((expect, inside, Value::None))
    }

    fn key(&mut self, vm: &mut Vm, at: usize) -> Res<Progress> {
        if vm.heap.str(self.text).as_bytes().get(at) != Some(&b'"') {
            return Err(self.fault(vm, ("Expecting property name enclosed in double quotes", at)));
        }
        let (text, end) = self.string(vm, at)?;
        let (colon, byte) = self.after_space(&vm.heap, end)?;
        if byte != Some(b':') {
            return Err(self.fault(vm, ("Expecting ':' delimiter", colon)));
        }
        let (start, _) = self.after_space(&vm.heap, colon + 1)?;
        let recent = &mut self.keys[hash_bytes(text.as_bytes()) as usize % 64];
        let key = match *recent {
            Some(key) if vm.heap.str(key) == &*text => key,
            _ => *recent.insert(vm.heap.new_text(text)?),
        };
        vm.heap.push(self.stack, key.into())?;
        Ok((Expect::Value, start, Value::None))
    }

    fn store(&self, heap: &mut Heap, value: Value) -> Res<Expect> {
        match *heap.list(self.stack) {
            [.., Value::List(items)] => return heap.push(items, value).map(|()| Expect::AfterItem),
            [.., Value::Dict(object), Value::Str(key)] => heap.set_str(object, key, value)?,
            [.., Value::List(pairs), key] => {
                let pair = heap.pair(key, value)?;
                heap.push(pairs, pair.into())?;
            }
            _ => raise!(SystemError, "a JSON value has no container"),
        }
        heap.list_mut(self.stack).0.pop();
        Ok(Expect::AfterMember)
    }

    fn separator(&self, vm: &mut Vm, at: usize, closer: u8) -> Res<Progress> {
        let (at, byte) = self.after_space(&vm.heap, at)?;
        let is_object = closer == b'}';
        if byte == Some(b',') {
            let (next, _) = self.after_space(&vm.heap, at + 1)?;
            return Ok((if is_object { Expect::Key } else { Expect::Value }, next, Value::None));
        } else if byte != Some(closer) {
            return Err(self.fault(vm, ("Expecting ',' delimiter", at)));
        }
        let container = vm.heap.list(self.stack).last().copied().unwrap_or(Value::None);
        let hook = [self.hooks.pairs, self.hooks.object].into_iter().find(|hook| is_object && !hook.is_none());
        let value = hook.map_or(Ok(container), |hook| vm.call(hook, &[container]))?;
        vm.heap.list_mut(self.stack).0.pop();
        Ok((Expect::Store, at + 1, value))
    }
}
