//! `re.Pattern`: compiling, the cache of compiled patterns, and the methods.

use stelp_core::{Rule, Violation};
use stelp_python_regex::{Anchor, BYTES_PER_PATTERN_BYTE, Error, ErrorKind, Regex, Source, flags};

use super::scan::{self, Scanner};
use super::{content, substitute};
use crate::prelude::*;
use crate::text::names::character_named;

const CACHED_PATTERNS: usize = 512;
/// Emitting a pattern's code cannot be interrupted, and this much takes about 10 ms.
const LONGEST_PATTERN: usize = 200_000;
const STEPS_PER_PATTERN_BYTE: usize = 8;

pub(super) struct Pattern {
    pub regex: Regex,
    pub source: Value,
}

impl Payload for Pattern {
    fn ty(&self) -> Ty {
        Ty::RegexPattern
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.source);
    }

    fn size(&self) -> usize {
        self.regex.heap_size()
    }
}

/// A method that gives `$apply` a scanner over a part of the string.
macro_rules! windowed {
    ($name:literal, $apply:expr) => {
        method!(concat!($name, "(self, /, string, pos=, endpos=)"), |vm: &mut Vm, this, string, start, end| {
            let scanner = Scanner::new(vm, this, string, start, end)?;
            $apply(vm, scanner)
        })
    };
}

pub const MEMBERS: &[Member] = &[
    windowed!("search", |vm, scanner| scan::first(vm, scanner, Anchor::None)),
    windowed!("match", |vm, scanner| scan::first(vm, scanner, Anchor::Start)),
    windowed!("fullmatch", |vm, scanner| scan::first(vm, scanner, Anchor::Both)),
    windowed!("findall", scan::find_all),
    windowed!("finditer", scan::iterate),
    method!("split(self, /, string, maxsplit=)", |vm: &mut Vm, this, string, limit| {
        let scanner = Scanner::new(vm, this, string, None, None)?;
        scan::split(vm, scanner, limit)
    }),
    method!("sub(self, /, repl, string, count=)", |vm: &mut Vm, this, with, string, limit| {
        Ok(subn(vm, this, with, string, limit)?.0)
    }),
    method!("subn(self, /, repl, string, count=)", subn),
    getter!("pattern", |vm: &mut Vm, this: Handle<Pattern>| Ok(vm.heap.object(this).source)),
    getter!("flags", |vm: &mut Vm, this: Handle<Pattern>| Ok(i64::from(vm.heap.object(this).regex.flags()))),
    getter!("groups", |vm: &mut Vm, this: Handle<Pattern>| Ok(vm.heap.object(this).regex.groups())),
    getter!("groupindex", |vm: &mut Vm, this| by_name(&mut vm.heap, this, |_, group| Ok(Value::size(group)))),
    method!("__repr__(self, /)", repr),
    method!("__eq__(self, other, /)", equals),
    method!("__hash__(self, /)", |vm: &mut Vm, this: Handle<Pattern>| vm.hash(vm.heap.object(this).source)),
];

/// What patterns and matches have in common: they never change.
pub const IMMUTABLE: &[Member] = &[
    method!("__copy__(self, /)", |_: &mut Vm, this: Value| Ok(this)),
    method!("__deepcopy__(self, memo, /)", |_: &mut Vm, this: Value, _: Value| Ok(this)),
];

fn subn(vm: &mut Vm, this: Handle<Pattern>, with: Value, string: Value, limit: Option<i64>) -> Res<(Value, usize)> {
    let scanner = Scanner::new(vm, this, string, None, None)?;
    substitute::all(vm, scanner, with, limit)
}

fn cache(vm: &mut Vm) -> Res<Dict> {
    match vm.library_member("_regex_cache", "patterns")? {
        Value::Dict(cache) => Ok(cache),
        _ => raise!(SystemError, "the cache of patterns is no dict"),
    }
}

pub(super) fn purge(vm: &mut Vm) -> Res<()> {
    let cache = cache(vm)?;
    vm.heap.dict_mut(cache).0.clear();
    Ok(())
}

pub(super) fn compile(vm: &mut Vm, pattern: Value, flags: Option<i64>) -> Res<Handle<Pattern>> {
    let flags = flags.unwrap_or(0);
    let source = match (vm.heap.payload(pattern), vm.heap.downcast(pattern)) {
        (source @ (Value::Str(_) | Value::Bytes(_)), _) => source,
        (_, Some(compiled)) if flags == 0 => return Ok(compiled),
        (_, Some(_)) => raise!(ValueError, "cannot process flags argument with a compiled pattern"),
        _ => raise!(TypeError, "first argument must be string or compiled pattern"),
    };
    vm.once(|vm| {
        let cache = cache(vm)?;
        let key = if flags == 0 { source } else { vm.heap.pair(source, Value::Int(flags))?.into() };
        if let Some(compiled) = vm.dict_get(cache, key)?.and_then(|cached| vm.heap.downcast(cached)) {
            return Ok(compiled);
        }
        let compiled = build(vm, source, flags)?;
        if vm.heap.dict(cache).len() >= CACHED_PATTERNS {
            vm.heap.dict_mut(cache).0.clear();
        }
        vm.dict_set(cache, key, compiled.into()).map(|()| compiled)
    })
}

fn build(vm: &mut Vm, source: Value, flags: i64) -> Res<Handle<Pattern>> {
    let Ok(flags @ 0..) = i32::try_from(flags) else {
        raise!(OverflowError, "Python int too large to convert to C int")
    };
    let length = content(&vm.heap, source).len();
    if length > LONGEST_PATTERN {
        let message = format!("a regular expression is longer than {LONGEST_PATTERN} bytes");
        return Err(Violation::new(Rule::InputLimit, message).with_help("look the words up in a set").into());
    }
    vm.meter().ensure_room(length * BYTES_PER_PATTERN_BYTE)?;
    vm.charge(length * STEPS_PER_PATTERN_BYTE)?;
    let should_stop = || vm.meter().poll().is_err();
    let regex = Regex::new(as_source(&vm.heap, source), flags.cast_unsigned(), character_named, &should_stop);
    let regex = regex.map_err(|error| fault(vm, error, source))?;
    vm.meter().reserve(regex.heap_size())?;
    vm.heap.new_object(Pattern { regex, source })
}

pub(super) fn as_source(heap: &Heap, string: Value) -> Source<'_> {
    match heap.payload(string) {
        Value::Str(text) => Source::Str(heap.str(text)),
        _ => Source::Bytes(content(heap, string)),
    }
}

/// The exception for an error in the pattern or template `source`.
pub(super) fn fault(vm: &mut Vm, Error { kind, message, position }: Error, source: Value) -> Fault {
    let class = match kind {
        ErrorKind::Value => Ty::ValueError,
        ErrorKind::Overflow => Ty::OverflowError,
        ErrorKind::Index => Ty::IndexError,
        ErrorKind::Recursion => Ty::RecursionError,
        ErrorKind::Interrupted => return vm.meter().poll().err().unwrap_or(Fault::new(Ty::SystemError, message)),
        ErrorKind::Syntax => {
            let [source, position] = position.map_or([Value::None; 2], |position| [source, Value::size(position)]);
            return match vm.heap.new_str(&message) {
                Ok(message) => vm.library_exception("_regex_error", "error", &[message.into(), source, position]),
                Err(fault) => fault,
            };
        }
    };
    Fault::new(class, message)
}

/// A dict with the `value` of each named group.
pub(super) fn by_name(
    heap: &mut Heap,
    pattern: Handle<Pattern>,
    mut value: impl FnMut(&mut Heap, usize) -> Res<Value>,
) -> Res<Dict> {
    let mut names = Buf::new();
    for (name, group) in heap.object(pattern).regex.group_names() {
        heap.meter.charge(1)?;
        names.push(&heap.meter, (Text::copy_of(&heap.meter, name)?, group))?;
    }
    let dict = heap.new_dict()?;
    for (name, group) in names.into_vec() {
        let (name, value) = (heap.new_text(name)?, value(heap, group)?);
        heap.set_str(dict, name, value)?;
    }
    Ok(dict)
}

fn equals(vm: &mut Vm, this: Handle<Pattern>, other: Value) -> Res<Value> {
    let Some(other) = vm.heap.downcast::<Pattern>(other) else { return Ok(Value::NotImplemented) };
    let [a, b] = [this, other].map(|pattern| vm.heap.object(pattern)).map(|it| (it.regex.flags(), it.source));
    Ok(Value::bool(a.0 == b.0 && vm.eq(a.1, b.1)?))
}

/// At most `length` characters of `repr(value)`.
pub(super) fn clipped(vm: &mut Vm, value: Value, length: usize) -> Res<String> {
    let shown = vm.repr(value)?;
    Ok(vm.heap.str(shown).chars().take(length).collect())
}

fn repr(vm: &mut Vm, this: Handle<Pattern>) -> Res<String> {
    const NAMES: [(u32, &str); 6] = [
        (flags::IGNORECASE, "re.IGNORECASE"),
        (flags::LOCALE, "re.LOCALE"),
        (flags::MULTILINE, "re.MULTILINE"),
        (flags::DOTALL, "re.DOTALL"),
        (flags::VERBOSE, "re.VERBOSE"),
        (flags::ASCII, "re.ASCII"),
    ];
    let Pattern { regex, source } = vm.heap.object(this);
    let mut names: Vec<_> =
        NAMES.iter().filter(|(flag, _)| regex.flags() & flag != 0).map(|(_, name)| name.to_string()).collect();
    let unnamed = NAMES.iter().fold(regex.flags() & !flags::UNICODE, |rest, (flag, _)| rest & !flag);
    names.extend((unnamed != 0).then(|| format!("{unnamed:#x}")));
    let separator = if names.is_empty() { "" } else { ", " };
    Ok(format!("re.compile({}{separator}{})", clipped(vm, *source, 200)?, names.join("|")))
}
