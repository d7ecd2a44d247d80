//! `re`, on the engine of `stelp-python-regex`. Its flags and its exception are classes of the library, made on first use.

pub mod found;
pub mod pattern;
pub mod scan;
mod substitute;

use stelp_python_regex::Anchor;

use crate::prelude::*;
use pattern::compile;
use scan::Scanner;

macro_rules! flag {
    ($name:literal) => {
        getter!($name, |vm: &mut Vm| {
            let flags = vm.library_member("_regex_flags", "RegexFlag")?;
            vm.attribute(flags, $name)
        })
    };
}

/// A function that compiles its pattern, and gives `$apply` a scanner over the whole string.
macro_rules! shortcut {
    ($name:literal, $apply:expr) => {
        function!(concat!($name, "(pattern, string, flags=)"), |vm: &mut Vm, pattern, string, flags| {
            let scanner = whole(vm, pattern, string, flags)?;
            $apply(vm, scanner)
        })
    };
}

pub const MEMBERS: &[Member] = &[
    Member::class("Pattern", Ty::RegexPattern),
    Member::class("Match", Ty::RegexMatch),
    function!("compile(pattern, flags=)", compile),
    shortcut!("search", |vm, scanner| scan::first(vm, scanner, Anchor::None)),
    shortcut!("match", |vm, scanner| scan::first(vm, scanner, Anchor::Start)),
    shortcut!("fullmatch", |vm, scanner| scan::first(vm, scanner, Anchor::Both)),
    shortcut!("findall", scan::find_all),
    shortcut!("finditer", scan::iterate),
    function!("split(pattern, string, maxsplit=, flags=)", |vm: &mut Vm, pattern, string, limit, flags| {
        let scanner = whole(vm, pattern, string, flags)?;
        scan::split(vm, scanner, limit)
    }),
    function!("sub(pattern, repl, string, count=, flags=)", |vm: &mut Vm, pattern, with, string, limit, flags| {
        let scanner = whole(vm, pattern, string, flags)?;
        Ok(substitute::all(vm, scanner, with, limit)?.0)
    }),
    function!("subn(pattern, repl, string, count=, flags=)", |vm: &mut Vm, pattern, with, string, limit, flags| {
        let scanner = whole(vm, pattern, string, flags)?;
        substitute::all(vm, scanner, with, limit)
    }),
    function!("escape(pattern)", escape),
    function!("purge()", pattern::purge),
    getter!("error", |vm: &mut Vm| vm.library_member("_regex_error", "error")),
    getter!("RegexFlag", |vm: &mut Vm| vm.library_member("_regex_flags", "RegexFlag")),
    flag!("NOFLAG"),
    flag!("ASCII"),
    flag!("DOTALL"),
    flag!("IGNORECASE"),
    flag!("LOCALE"),
    flag!("MULTILINE"),
    flag!("UNICODE"),
    flag!("VERBOSE"),
    flag!("A"),
    flag!("I"),
    flag!("L"),
    flag!("M"),
    flag!("S"),
    flag!("U"),
    flag!("X"),
];

fn whole(vm: &mut Vm, pattern: Value, string: Value, flags: Option<i64>) -> Res<Scanner> {
    let pattern = compile(vm, pattern, flags)?;
    Scanner::new(vm, pattern, string, None, None)
}

/// The bytes of a string of either kind; empty for anything else.
fn content(heap: &Heap, string: Value) -> &[u8] {
    match heap.payload(string) {
        Value::Str(text) => heap.str(text).as_bytes(),
        Value::Bytes(bytes) | Value::ByteArray(bytes) => heap.bytes(bytes),
        _ => &[],
    }
}

fn is_text(heap: &Heap, string: Value) -> bool {
    matches!(heap.payload(string), Value::Str(_))
}

/// A new `str` or `bytes`, of the same kind as `model`.
fn like(heap: &mut Heap, model: Value, bytes: Buf<u8>) -> Res<Value> {
    if !is_text(heap, model) {
        return heap.new_bytes(bytes).map(Value::Bytes);
    }
    let text = str::from_utf8(&bytes).map_err(|_| error!(SystemError, "a pattern split a character"))?;
    heap.new_str(text).map(Value::Str)
}

fn require_string(heap: &Heap, value: Value) -> Res<()> {
    match heap.payload(value) {
        Value::Str(_) | Value::Bytes(_) | Value::ByteArray(_) => Ok(()),
        _ => raise!(TypeError, "decoding to str: need a bytes-like object, {} found", heap.type_name(value)),
    }
}

fn escape(vm: &mut Vm, pattern: Value) -> Res<Value> {
    require_string(&vm.heap, pattern)?;
    let needs_escape = |byte: &u8| b"\t\n\x0b\x0c\r #$&()*+-.?[\\]^{|}~".contains(byte);
    let with_escape = |byte: &u8| needs_escape(byte).then_some(b'\\').into_iter().chain([*byte]);
    let escaped = Buf::collect(vm.meter(), content(&vm.heap, pattern).iter().flat_map(with_escape))?;
    like(&mut vm.heap, pattern, escaped)
}
